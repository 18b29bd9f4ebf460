package obstacle

import "slices"

// The lower bound counts the moves that no solution can do without.
//
// Each portion of a colour ends in one tube, its home. Only what has that colour
// from the far end of a home on can stay where it is. All else has to move, and a
// move carries one run at most, or under ball rules one cell.
//
//	b  r  .
//	b  b  .  .
//	r  r  .  .
//	1  2  3  4     tube 3 is fill-only, and tube 4 holds two cells
//
// This board has five runs. One of the two red ones at the bottom can stay, so it
// takes at least four moves. A home must have the portion's size, so pouring blue
// into tube 4 saves nothing, and pouring it into tube 3 saves a run. Pouring red
// into tube 3 makes that red's home for good, and then neither bottom run stays.
//
// Under ball rules a home saves the balls at its far end, less its other balls of
// that colour, which must move twice: out, to let the other colours go, and back.
// That second part is left out for a colour with several homes.
//
// A move lowers the bound by one at most. Its waste is how far it falls short of
// that. A solution's length is the bound at the start plus the waste of its moves,
// so the shortest solution is the one with the least waste.

// bound returns a number of moves that no solution can beat.
func (p *position) bound() int {
	n := 0
	for s := p.all &^ p.empty; s != 0; s = s.rest() {
		if tube := p.tubes[s.first()]; p.Ball {
			n += tube.fill()
		} else {
			n += tube.behind() + 1
		}
	}
	for c := range p.Portions {
		n -= p.saved(c, p.byEnd[c])
	}
	return n
}

// saved returns the most moves that a colour's homes can save, if it is at the far
// end of just these tubes.
func (p *position) saved(color int, ends set) (moves int) {
	info := &p.colors[color]
	ends &= info.homes
	if info.portions == 1 {
		if ends&p.clay != 0 {
			ends &= p.clay
		}
		for ; ends != 0; ends = ends.rest() {
			moves = max(moves, p.saving(ends.first(), color))
		}
		return moves
	}
	for s := ends & p.clay; s != 0; s = s.rest() {
		moves += p.saving(s.first(), color)
	}
	var buffer [maxTubes]uint8
	savings := buffer[:0]
	for s := ends &^ p.clay; s != 0; s = s.rest() {
		savings = append(savings, uint8(p.saving(s.first(), color)))
	}
	if unused := len(savings) - max(0, info.portions-(ends&p.clay).size()); unused > 0 {
		slices.Sort(savings)
		savings = savings[unused:]
	}
	for _, n := range savings {
		moves += int(n)
	}
	return moves
}

// saving returns the moves saved if tube t is a home of the colour at its far end.
func (p *position) saving(t, color int) int {
	s := p.tubes[t&63]
	switch {
	case s.behind() == 0 && p.Ball:
		return s.fill()
	case s.behind() == 0:
		return 1
	case !p.Ball:
		return min(s.behind()+1, int(p.stretch[t&63]))
	}
	r := &p.runs[t&63][s.behind()]
	staying := s.fill() - s.run() - int(r.between)
	if p.colors[color].portions > 1 {
		return staying
	}
	return max(0, staying-int(r.strays)-s.run()*bit(s.color() == color))
}

// waste returns that of a pour. Under ball rules each of its cells is a move.
func (p *position) waste(from, to, amount int) int {
	from, to = from&63, to&63
	source, target := p.tubes[from], p.tubes[to]
	waste := amount
	if !p.Ball {
		waste = bit(amount < source.run()) + bit(target == 0)
		if target != 0 && !p.plain(from) {
			return waste // no far end is involved
		}
	}
	c := source.color()
	ends := p.byEnd[c]
	waste += p.saved(c, ends)
	p.tubes[from], p.tubes[to] = p.after(from, amount), p.filled(to, c, amount)
	waste -= p.saved(c, ends&^onlyIf(from, p.tubes[from] == 0)|onlyIf(to, target == 0))
	p.tubes[from], p.tubes[to] = source, target
	return waste
}

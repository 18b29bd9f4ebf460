package search

// The lower bounds count the moves that no solution can do without.
//
// Each colour ends in one tube, its home. Only the bottom run of a home can stay
// where it is; everything else has to move.
//
//	b r .
//	b b .
//	r r .
//	1 2 3
//
// Under water rules a move carries one run at most. This board has five runs. One
// of the two red bottom runs can stay, and blue has none, so it takes at least
// 5 - 1 = 4 moves.
//
// Under ball rules a move carries one cell, and there are six. If red's home is
// tube 1, one ball stays, which saves a move. If it is tube 2, one ball stays too,
// but the red on top must move twice: out, to let the blue go, and back. That saves
// nothing. The bound takes the better home, so it is 6 - 1 = 5 moves.
//
// Marks limit the choice of homes. A tube marked to end empty is never one. Every
// tube marked to end full is one, which leaves only layout.optional homes among
// the unmarked tubes. The bounds take the best choice within those limits.
//
// Either bound is zero just when the board is solved, and a move lowers it by one
// at most. A move's waste is how far it falls short of that: 0 if it lowers the
// bound, 1 if it leaves it, 2 if it raises it by one. Pouring tube 2 into tube 3
// above leaves five runs, of which one can stay, so its waste is 1. A solution's
// length is the bound at the start plus the waste of its moves, so the shortest
// solution is the one with the least waste.

// bound returns a number of moves that no solution can beat.
func (p *position) bound() int {
	if p.ball {
		return p.colors*p.height - p.savings()
	}
	runs := 0
	for t, state := range p.tubes[:p.count] {
		if state.fill() > 0 {
			runs += 1 + int(p.floor(t, state.base()).borders)
		}
	}
	required, optional := p.homes()
	return runs - required - min(optional, p.optional)
}

// homes counts the colours at the bottom of a tube that must end full, and the
// others that are at the bottom of an unmarked tube.
func (p *position) homes() (required, optional int) {
	for _, bottoms := range p.byBottom[:p.colors] {
		r, o := p.homeIn(bottoms)
		required, optional = required+r, optional+o
	}
	return required, optional
}

func (p *position) homeIn(bottoms set) (required, optional int) {
	switch {
	case bottoms&p.endFull != 0:
		return 1, 0
	case bottoms&^p.endEmpty != 0:
		return 0, 1
	}
	return 0, 0
}

// saving returns the most moves that a colour can save, against moving each of its
// balls once, if its home is a new tube or one of the given ones, which have it at the
// bottom. The home's bottom run stays, but its balls of that colour higher up must
// move twice: out, to let the other colours go, and back.
func (p *position) saving(color int, homes set) int {
	best := 0
	for ; homes != 0; homes = homes.rest() {
		t := homes.first()
		state := p.tubes[t]
		n := state.fill()
		if state.base() > 0 {
			n = p.bottom[t].fill() - int(p.floor(t, state.base()).strays) - state.run()*bit(state.color() == color)
		}
		best = max(best, n)
	}
	return best
}

// savings is the most that all colours can save together.
func (p *position) savings() int {
	var byGain [MaxHeight + 1]int // colours, by what an unmarked home saves them on top
	total := 0
	for c, bottoms := range p.byBottom[:p.colors] {
		required := p.saving(c, bottoms&p.endFull)
		total += required
		byGain[max(0, p.saving(c, bottoms&^(p.endFull|p.endEmpty))-required)]++
	}
	for gain, left := p.height, p.optional; gain > 0; gain-- {
		n := min(left, byGain[gain])
		total, left = total+n*gain, left-n
	}
	return total
}

// saved returns what the homes take off the bound, but for a part that moves of
// this colour cannot change.
func (p *position) saved(color int) int {
	switch {
	case p.endFull == 0 && p.ball:
		return p.saving(color, p.byBottom[color]&^p.endEmpty)
	case p.endFull == 0:
		return bit(p.byBottom[color]&^p.endEmpty != 0)
	case p.ball:
		return p.savings()
	}
	required, optional := p.homes()
	return required + min(optional, p.optional)
}

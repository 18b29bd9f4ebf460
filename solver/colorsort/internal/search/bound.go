package search

// The lower bounds. Each colour ends in one tube, its home. Whatever is not in
// the bottom run of its home has to move, and a move carries one run at most
// (water) or one cell (ball). A home cannot be marked to end empty, and since
// every tube marked to end full is a home, only layout.optional homes are
// unmarked. Both bounds take the best choice of homes under those limits, so
// they are zero just when the board is solved, and one move lowers them by one
// at most. The waste of a move is by how much less than one it lowers the bound;
// a solution's length is the bound at the start plus its moves' waste.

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

// saving returns how many moves fewer than one a ball a colour needs at best, if
// its home is one of the given tubes, which have it at the bottom, or a new one.
// The home's bottom run stays, but its balls of that colour higher up must move
// twice: out, to let the other colours go, and back.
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

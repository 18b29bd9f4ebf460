package search

// The exact search postpones a clearing that uncovers nothing of use.
//
//	. . . .
//	b b r .    (part of a board, whose other tubes have no green
//	g r b b     on top or just under it)
//	1 2 3 4
//
// Clearing tube 1 uncovers a green that has nowhere to go, and that nothing can go
// on to. Clearing tube 2 uncovers a red, which tube 3's red can join. Tube 1 can be
// cleared just as well when its green is of some use, so only tube 2 is tried now.
//
// The rule is used where every step clears a run, and only without marks: under
// ball rules while no tube is empty, and under water rules once the budget is 0.
//
// Why a shortest solution remains: take any solution, and in it the first step that
// pours from or into a tube that was cleared earlier. Call that step the use.
//
//  1. The steps before the use touch only runs that are on top now. They gather
//     those runs in fewer tubes. Sending each run straight to where it is gathered
//     takes no more moves, and can be done in any order.
//
//  2. So the clearings that the use needs can come first, and the others after it.
//     It needs its source cleared, or its target, or both.
//
//  3. The solution then starts with a clearing that is of use in one of four ways.
//     It empties its tube. Or it uncovers a run that can be poured to or from one
//     that is on top now. Or it uncovers a run that can start a home in an empty
//     tube. Or it uncovers the colour that another possible clearing uncovers too;
//     then either can go first, and the tube with the higher number does.
//
// If a solution has no use at all, nothing that it uncovers ever moves or is added
// to. Each of its clearings must then empty its tube, which is the first way.

// postpone drops the choices from start on whose clearing can wait, and returns
// their tubes, which have not failed.
func (e *exact) postpone(start int) (a awake) {
	kept := start
	for _, ch := range e.choices[start:] {
		if e.uncoversUsable(ch.from(), ch.to()) {
			e.choices[kept] = ch
			kept++
		} else {
			a = a.with(ch, e.empty)
		}
	}
	e.choices = e.choices[:kept]
	return a
}

// uncoversUsable reports whether a clearing is of use in one of the four ways.
func (p *position) uncoversUsable(from, to int) bool {
	under := p.floor(from, p.tubes[from].base()).under
	c := under.color()
	if p.pure.has(from) || p.empty&^only(to) != 0 && p.byBottom[c] == 0 {
		return true
	}
	for tops := p.byTop[c]; tops != 0; tops = tops.rest() {
		if top := p.tubes[tops.first()]; p.ball || min(under.run()+top.fill(), top.run()+under.fill()) <= p.height {
			return true
		}
	}
	others := p.paired
	if p.empty != 0 {
		others = p.all
	}
	for others &= p.mixed() & (only(from) - 1); others != 0; others = others.rest() {
		if t := others.first(); p.floor(t, p.tubes[t].base()).under.color() == c {
			return true
		}
	}
	return false
}

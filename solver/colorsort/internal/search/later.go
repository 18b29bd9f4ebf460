package search

// Where every step clears a run, the exact search puts off a clearing that uncovers
// nothing of use. That is so without marks: under ball rules while no tube is empty,
// and under water rules once no waste is left.
//
// Take a solution's first step that touches a tube cleared earlier; if there is
// none, all its clearings empty their tubes. The steps before it only gather runs
// that are on top now, and sending each straight to where it ends up takes no more
// moves, in any order. So the clearings that this step needs can come first, and
// the others after it. Some solution therefore starts by emptying a tube, or by
// uncovering a run that can join one on top, or may open an empty tube, or has its
// colour under another run that can be cleared. In that last case either tube can
// go first, so the one with the higher number does.

// putOff drops the choices from start on whose clearing can wait, and returns
// their tubes, which have not failed.
func (e *exact) putOff(start int) (a awake) {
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

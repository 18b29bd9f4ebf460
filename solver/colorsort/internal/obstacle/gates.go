package obstacle

// gates is what follows from the set of barriers that are still up.
type gates struct {
	up      set
	waiting set // the barriers of up that have a condition
	shut    set // tubes that take nothing
	sealed  set // tubes that give nothing
	keyed   set // tubes that hold a key which is still wanted
	// special are the tubes that wait or are waited for, which have no twins.
	special set
	// awkward are those of them where it can matter which colour stands there
	// alone: frozen tubes, tubes whose finish is awaited, and a key's tube if the key
	// lies within the run at its far end.
	awkward set
}

func (p *position) setGates(up set) {
	g := gates{up: up, waiting: up &^ p.permanent, shut: up & p.closed, sealed: up & (p.closed | p.fillOnly)}
	g.awkward = g.waiting & p.fillOnly
	for s := g.waiting; s != 0; s = s.rest() {
		until := &p.Tubes[s.first()].Barrier.Until
		g.awkward |= set(until.Tubes)
		if t := until.KeyTube; until.KeyCells > 0 {
			g.keyed |= only(t)
			g.awkward |= onlyIf(t, until.KeyCells < int(p.runs[t][0].length))
		}
	}
	g.special = g.waiting | g.keyed | g.awkward
	p.gates = g
}

// openGates removes the barriers whose condition holds, until none does.
func (p *position) openGates() {
	for {
		var opening set
		for s := p.waiting; s != 0; s = s.rest() {
			opening |= onlyIf(s.first(), p.holds(&p.Tubes[s.first()].Barrier.Until))
		}
		if opening == 0 {
			return
		}
		p.setGates(p.up &^ opening)
		for s := opening & p.full; s != 0; s = s.rest() {
			p.finished |= onlyIf(s.first(), p.isFinished(s.first()))
		}
	}
}

func (p *position) holds(c *Condition) bool {
	switch {
	case c.Colors != 0:
		return p.finished&p.byEnd[set(c.Colors).first()] != 0
	case c.More > 0:
		return p.finished.size()-p.finishedAtStart >= c.More
	case c.KeyCells > 0:
		return !p.shut.has(c.KeyTube) && p.tubes[c.KeyTube].fill() <= c.KeyCells
	}
	return p.finished&set(c.Tubes) != 0
}

// hopeless reports whether the barriers rule out any solution from the start,
// however much room there is to pour.
//
//	r b [closed until r]
//	b r
//	*
//
// Here red cannot be finished without the cell behind the curtain, so the curtain
// stays, and its tube is never finished. The test supposes that every cell in an
// open tube can go anywhere, removes the barriers that could then open, and
// repeats. What is still sealed in the end must be fit to stay as it is.
func (p *position) hopeless() bool {
	up := p.up
	for {
		opening := p.mayOpen(up)
		if opening == 0 {
			break
		}
		up &^= opening
	}
	var taken [colorSlots]uint8 // by colour, the homes that sealed tubes must be
	for s := up & (p.closed | p.fillOnly) &^ p.empty; s != 0; s = s.rest() {
		t := s.first()
		c := p.tubes[t].color()
		if taken[c]++; p.closed.has(t) || !p.plain(t) || !p.colors[c].homes.has(t) || int(taken[c]) > p.colors[c].portions {
			return true
		}
	}
	return false
}

// mayOpen returns the barriers that could open while all of up stand.
func (p *position) mayOpen(up set) (opening set) {
	if up&^p.permanent == 0 {
		return 0
	}
	shut := up & p.closed
	var outOfReach [colorSlots]int16
	var usable set // the tubes that could be finished
	for s := p.all; s != 0; s = s.rest() {
		t := s.first()
		if !shut.has(t) && (p.plain(t) || !(up & p.fillOnly).has(t)) {
			usable |= only(t)
			continue
		}
		for _, c := range p.Tubes[t].Cells {
			outOfReach[c]++
		}
	}
	var colors set // that could be finished
	finishes := 0
	for c, portion := range p.Portions {
		n := p.colors[c].portions - (int(outOfReach[c])+portion-1)/portion
		colors |= onlyIf(c, n > 0)
		finishes += n
	}
	for s := up &^ p.permanent; s != 0; s = s.rest() {
		until := &p.Tubes[s.first()].Barrier.Until
		opening |= onlyIf(s.first(), colors&set(until.Colors) != 0 || usable&set(until.Tubes) != 0 && finishes > 0 ||
			until.More > 0 && finishes-p.finishedAtStart >= until.More || until.KeyCells > 0 && !shut.has(until.KeyTube))
	}
	return opening
}

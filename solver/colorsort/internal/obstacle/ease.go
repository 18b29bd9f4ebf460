package obstacle

// The points of ease, tuned on random boards of 17 to 44 tubes.
const (
	sparePoints     = 16 // for a tube that no colour needs
	firstSpareBonus = 8  // without one, few runs can move
	barrierPoints   = 8  // against a barrier that has yet to open
	borderPoints    = 4  // against a run that lies on another
)

// ease guesses how freely play can go on. A colour needs a tube to itself if its
// cells at the outlets would not fit onto the other tubes that have it there.
func (p *position) ease() int {
	var overflow [colorSlots]int16
	var colors set
	borders := 0
	spare := (p.empty&^(p.up&p.tagged) | p.pure) &^ (p.sealed | p.finished | p.blind())
	for s := p.all &^ (p.empty | p.finished); s != 0; s = s.rest() {
		t := s.first()
		tube := p.tubes[t]
		borders += tube.behind()
		if (p.shut | p.blind()).has(t) {
			continue
		}
		colors |= only(tube.color())
		if tube.behind() == 0 {
			overflow[tube.color()] += int16(tube.fill())
		} else {
			overflow[tube.color()] -= int16(p.room(t))
		}
	}
	spares := spare.size()
	for ; colors != 0; colors = colors.rest() {
		c := colors.first()
		spares -= bit(overflow[c] > 0 && p.byEnd[c]&p.pure&p.sealed&^p.shut == 0)
	}
	return sparePoints*spares + firstSpareBonus*min(spares, 1) - barrierPoints*p.waiting.size() - borderPoints*(borders+p.inTheWay())
}

// inTheWay counts the runs that lie on a colour or a key which a barrier waits for.
func (p *position) inTheWay() (runs int) {
	for s := p.waiting; s != 0; s = s.rest() {
		for _, spot := range p.wanted[s.first()] {
			runs += max(0, p.tubes[spot.tube].behind()-int(spot.behind))
		}
	}
	return runs
}

// A spot is a tube's original run, by the number of runs behind it.
type spot struct{ tube, behind uint8 }

// findWanted lists, for each barrier, the deepest run in each tube that it waits for.
func (l *layout) findWanted() {
	for t := range l.Tubes {
		until := &l.Tubes[t].Barrier.Until
		l.wanted[t] = l.wanted[t][:0]
		for other, s := range l.start[:len(l.Tubes)] {
			cells := 0
			for i, r := range l.runs[other][:s.behind()] {
				cells += int(r.length)
				if r.color != Unknown && set(until.Colors).has(int(r.color)) || other == until.KeyTube && 0 < until.KeyCells && until.KeyCells <= cells {
					l.wanted[t] = append(l.wanted[t], spot{uint8(other), uint8(i)})
					break
				}
			}
		}
	}
}

// outline hashes what can never be taken back: which runs and barriers are gone,
// and which colours are in clay. Positions with one outline tend to share their
// fate, so the beam keeps only the best of them in a round.
func (p *position) outline() uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := uint64(p.up)
	for t, s := range p.tubes[:len(p.Tubes)] {
		word := s.behind()
		if p.clay.has(t) && s != 0 {
			word = maxSize + s.color()
		}
		h = (h ^ h>>29 + uint64(word)) * odd
	}
	return h
}

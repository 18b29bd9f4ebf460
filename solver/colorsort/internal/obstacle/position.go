package obstacle

import "github.com/unstuck/unstuck/solver/colorsort/internal/search"

// A position is a board that changes in place, with the indexes that make its
// moves cheap to find. Its trail records how to take them back.
type position struct {
	layout
	summary
	gates
	tubes [maxTubes]state
	// By colour, the tubes that have it at the outlet, and at the far end.
	byOutlet, byEnd [colorSlots]set
	hold            [colorSlots]int16
	trail           []change
	// finishedAtStart is what counters count from.
	finishedAtStart int
}

// A summary is the part of a position that undo restores by copying.
type summary struct {
	empty, pure, full, finished set
}

// A change is one pour, with its two tubes and the barriers as they were before.
type change struct {
	summary
	up               set
	source, target   state
	from, to, amount uint8
}

func (p *position) begin(problem *Problem) {
	p.read(problem)
	p.restart()
	p.finishedAtStart = p.finished.size()
}

func (p *position) restart() { p.load(p.start[:len(p.Tubes)], p.closed|p.fillOnly|p.tagged) }

// load sets the tubes and the barriers that are up, and forgets the trail.
func (p *position) load(tubes []state, up set) {
	p.summary, p.trail = summary{}, p.trail[:0]
	p.setGates(up)
	colors := len(p.Portions)
	clear(p.byOutlet[:colors])
	clear(p.byEnd[:colors])
	p.byOutlet[Unknown], p.byEnd[Unknown] = 0, 0
	copy(p.hold[:colors], p.startHold[:])
	copy(p.tubes[:], tubes)
	for t, s := range tubes {
		for i := p.start[t].behind(); i > s.behind(); i-- {
			p.countOut(t, i, 1)
		}
		if s == 0 {
			p.empty |= only(t)
			continue
		}
		p.byOutlet[s.color()] |= only(t)
		p.byEnd[p.endColor(t)] |= only(t)
		p.pure |= onlyIf(t, s.behind() == 0)
		p.full |= onlyIf(t, s.fill() == int(p.size[t]))
		p.finished |= onlyIf(t, p.isFinished(t))
	}
}

// endColor returns the colour at the far end of a tube that is not empty.
func (p *position) endColor(t int) int {
	if s := p.tubes[t&63]; s.behind() == 0 {
		return s.color()
	}
	return int(p.runs[t&63][0].color) & (colorSlots - 1)
}

// plain reports whether a tube holds one colour at most, covered or not.
func (p *position) plain(t int) bool {
	behind := p.tubes[t&63].behind()
	return behind == 0 || behind < int(p.stretch[t&63])
}

func (p *position) isFinished(t int) bool {
	s := p.tubes[t&63]
	return p.full.has(t) && s.fill() == p.colors[s.color()].portion && p.plain(t) && !p.shut.has(t)
}

func (p *position) solved() bool {
	return p.finished|p.empty == p.all && p.finished&p.endEmpty == 0 && p.empty&p.endFull == 0
}

func (p *position) room(t int) int { return int(p.size[t&63]) - p.tubes[t&63].fill() }

// givers returns the tubes that may be poured from.
func (p *position) givers() set {
	givers := p.all &^ (p.empty | p.sealed | p.byOutlet[Unknown])
	if !p.marked() {
		givers &^= p.finished
	}
	return givers
}

// admitting returns the tubes with room whose barrier, if any, lets a colour in.
func (p *position) admitting(color int) set {
	return p.all &^ (p.full | p.shut | p.up&p.tagged&^p.colors[color].tagged)
}

// topped returns the tubes that have a colour on top.
func (p *position) topped(color int) set {
	if p.Drain {
		return p.byEnd[color]
	}
	return p.byOutlet[color]
}

// after returns a tube once it has given that many cells.
func (p *position) after(t, amount int) state {
	s := p.tubes[t&63]
	if amount < s.run() {
		return s - state(amount)*outletCell
	}
	fill := s.fill() - amount
	if fill == 0 {
		return 0
	}
	behind := s.behind() - 1
	next := &p.runs[t&63][behind&(maxSize-1)]
	if behind == 0 {
		return makeState(fill, fill, int(next.color), 0) // when tubes drain, it may have grown
	}
	return makeState(fill, int(next.length), int(next.color), behind)
}

// filled returns a tube once it has taken that many cells.
func (p *position) filled(t, color, amount int) state {
	switch s := p.tubes[t&63]; {
	case s == 0:
		return makeState(amount, amount, color, 0)
	case p.Drain && s.behind() > 0:
		return s + state(amount)*farCell
	default:
		return s + state(amount)*outletCell
	}
}

// pour moves cells without checking the rules.
func (p *position) pour(from, to, amount int) {
	from, to = from&63, to&63
	source, target := p.tubes[from], p.tubes[to]
	p.trail = append(p.trail, change{})
	ch := &p.trail[len(p.trail)-1]
	ch.summary, ch.up, ch.source, ch.target = p.summary, p.up, source, target
	ch.from, ch.to, ch.amount = uint8(from), uint8(to), uint8(amount)

	c, drained := source.color(), p.after(from, amount)
	p.tubes[from], p.tubes[to] = drained, p.filled(to, c, amount)
	if target == 0 {
		p.empty &^= only(to)
		p.pure |= only(to)
		p.byOutlet[c] |= only(to)
		p.byEnd[c] |= only(to)
	}
	if amount == source.run() {
		p.byOutlet[c] &^= only(from)
		if drained == 0 {
			p.empty |= only(from)
			p.pure &^= only(from)
			p.byEnd[c] &^= only(from)
		} else {
			p.byOutlet[drained.color()] |= only(from)
			p.pure |= onlyIf(from, drained.behind() == 0)
			p.countOut(from, source.behind(), 1)
		}
	}
	p.full &^= only(from)
	p.finished &^= only(from)
	if p.room(to) == 0 {
		p.full |= only(to)
		p.finished |= onlyIf(to, p.isFinished(to))
		if p.marked() && p.finished.has(to) {
			// It may be poured from again, and the game has uncovered all its cells.
			size := int(p.size[to])
			p.tubes[to], p.pure = makeState(size, size, c, 0), p.pure|only(to)
		}
	}
	if p.waiting != 0 && (p.finished != ch.finished || p.keyed.has(from)) {
		p.openGates()
	}
}

// countOut takes a tube's ith run out of the hold, or with sign -1 puts it back.
func (p *position) countOut(t, i int, sign int16) {
	runs := &p.runs[t&63]
	r := &runs[i&(maxSize-1)]
	p.hold[r.color&(colorSlots-1)] -= sign * int16(r.loss)
	if i == 1 {
		p.hold[runs[0].color&(colorSlots-1)] -= sign * int16(runs[0].loss)
	}
}

// undo takes back the last pour.
func (p *position) undo() {
	ch := &p.trail[len(p.trail)-1]
	p.trail = p.trail[:len(p.trail)-1]
	from, to, c := int(ch.from&63), int(ch.to&63), ch.source.color()
	if int(ch.amount) == ch.source.run() {
		if drained := p.tubes[from]; drained == 0 {
			p.byEnd[c] |= only(from)
		} else {
			p.byOutlet[drained.color()] &^= only(from)
			p.countOut(from, ch.source.behind(), -1)
		}
		p.byOutlet[c] |= only(from)
	}
	opened := ch.empty & only(to)
	p.byOutlet[c] &^= opened
	p.byEnd[c] &^= opened
	p.summary, p.tubes[from], p.tubes[to] = ch.summary, ch.source, ch.target
	if ch.up != p.up {
		p.setGates(ch.up)
	}
}

// rewind takes back all but the first n pours.
func (p *position) rewind(n int) {
	for len(p.trail) > n {
		p.undo()
	}
}

// twins returns the tubes that can stand in for t while they are pure or empty.
func (p *position) twins(t int) set {
	if p.special.has(t) {
		return only(t)
	}
	return p.like[t&63] &^ p.special
}

// key is the same for positions that differ only by swapping twins.
func (p *position) key() search.Key {
	const own = 1 << 6 // beyond any tube's number
	// A tube's word has 39 bits, so the set of barriers gets words of its own.
	var k search.Key
	if p.waiting != 0 {
		k = k.With(1<<62 | uint64(p.up)>>32).With(1<<63 | uint64(uint32(p.up)))
	}
	for t, s := range p.tubes[:len(p.Tubes)] {
		if s == 0 {
			continue // the others say which these are
		}
		name := own | t
		if s.behind() == 0 && !p.special.has(t) {
			name = p.like[t].first()
		}
		k = k.With(uint64(name)<<32 | uint64(s))
	}
	return k
}

// moves spells out the trail.
func (p *position) moves() []search.Move {
	moves := make([]search.Move, 0, len(p.trail))
	for i := range p.trail {
		ch := &p.trail[i]
		moves = append(moves, search.Move{From: ch.from, To: ch.to})
		for n := uint8(1); p.Ball && n < ch.amount; n++ {
			moves = append(moves, search.Move{From: ch.from, To: ch.to})
		}
	}
	return moves
}

package search

import "slices"

// A position is a board that changes in place, with the indexes that make its
// moves cheap to find. Its trail records how to take them back.
type position struct {
	*layout
	summary
	tubes    [MaxTubes]tube
	byTop    [MaxTubes]set // by colour, the tubes that have it on top
	byBottom [MaxTubes]set // and at the bottom
	hold     [MaxTubes]int16
	trail    []change
}

// A summary is the part of a position that undo restores by copying.
type summary struct {
	empty, pure, full set
	paired            set // tubes that share their top colour with another
}

// A change is one pour, with its two tubes before and after.
type change struct {
	summary
	source, target   tube
	drained, filled  tube
	from, to, amount uint8
}

func newPosition(l *layout) *position {
	p := new(position)
	p.begin(l)
	return p
}

func (p *position) begin(l *layout) {
	p.layout, p.trail = l, slices.Grow(p.trail[:0], l.count*l.height)
	p.restart()
}

func (p *position) restart() { p.load(p.start[:p.count], p.layout.hold[:]) }

// load sets the position and forgets the trail.
func (p *position) load(tubes []tube, hold []int16) {
	p.summary, p.trail = summary{}, p.trail[:0]
	clear(p.byTop[:p.colors])
	clear(p.byBottom[:p.colors])
	copy(p.hold[:], hold)
	for t, state := range tubes {
		p.tubes[t] = state
		if state.fill() == 0 {
			p.empty |= only(t)
			continue
		}
		p.addTop(t, state.color())
		if state.fill() == p.height {
			p.full |= only(t)
		}
		if state.base() == 0 {
			p.pure |= only(t)
			p.byBottom[state.color()] |= only(t)
		} else {
			p.byBottom[p.bottom[t].color()] |= only(t)
		}
	}
}

func (p *position) addTop(t, color int) {
	tops := p.byTop[color] | only(t)
	p.byTop[color] = tops
	p.paired |= tops.ifSeveral()
}

func (p *position) mixed() set { return p.all &^ (p.empty | p.pure) }

func (p *position) solved() bool {
	return p.pure&p.full|p.empty == p.all && p.pure&p.endEmpty == 0 && p.empty&p.endFull == 0
}

func (p *position) room(t int) int { return p.height - p.tubes[t&63].fill() }

func (p *position) roomIn(tubes set) int {
	room := 0
	for ; tubes != 0; tubes = tubes.rest() {
		room += p.room(tubes.first())
	}
	return room
}

// anchored reports whether a colour has a pure tube now and in every position that
// can follow, because the mixed tubes can never hold all its cells at once.
//
// A mixed tube holds the most red when one of its red runs is on top and has grown
// to the brim. In a tube of 5 that holds, from the bottom, red, blue, green, red and
// blue, that is 3: one at the bottom, and two from the upper red's place up. A
// colour's hold is the sum of these limits, and falls as its runs are cleared.
func (p *position) anchored(color int) bool { return int(p.hold[color]) < p.height }

// pour moves cells without checking the rules.
func (p *position) pour(from, to, amount int) {
	from, to = from&63, to&63
	source, target := p.tubes[from], p.tubes[to]
	// Field by field: a copy of a whole struct stalls on the stores that built it.
	n := len(p.trail)
	if n == cap(p.trail) {
		p.trail = slices.Grow(p.trail, 1)
	}
	p.trail = p.trail[:n+1]
	ch := &p.trail[n]
	ch.empty, ch.pure, ch.full, ch.paired = p.empty, p.pure, p.full, p.paired
	ch.source, ch.target, ch.from, ch.to, ch.amount = source, target, uint8(from), uint8(to), uint8(amount)
	c, drained, filled := source.color(), source-tube(amount), target+tube(amount)
	if target.fill() == 0 {
		filled |= makeTube(0, c, 0, 0)
		p.empty &^= only(to)
		p.pure |= only(to)
		p.byBottom[c] |= only(to)
		p.byTop[c] |= only(to)
	}
	p.full = p.full&^only(from) | set(bit(filled.fill() == p.height))<<to
	tops := p.byTop[c]
	p.paired &^= tops
	if amount == source.run() {
		tops &^= only(from)
		p.byTop[c] = tops
		f := p.floor(from, source.base())
		p.hold[c] -= int16(f.loss)
		drained = f.under
		if source.base() == 0 {
			p.empty |= only(from)
			p.pure &^= only(from)
			p.byBottom[c] &^= only(from)
		} else {
			bottom := bit(drained.base() == 0)
			p.addTop(from, drained.color())
			p.pure |= set(bottom) << from
			p.hold[drained.color()] -= int16(bottom * drained.fill())
		}
	}
	p.paired |= tops.ifSeveral()
	p.tubes[from], p.tubes[to] = drained, filled
	ch.drained, ch.filled = drained, filled
}

// undo takes back the last pour.
func (p *position) undo() {
	ch := &p.trail[len(p.trail)-1]
	p.trail = p.trail[:len(p.trail)-1]
	from, to, c := int(ch.from&63), int(ch.to&63), ch.source.color()
	if int(ch.amount) == ch.source.run() {
		if under := ch.drained; under.fill() == 0 {
			p.byBottom[c] |= only(from)
		} else {
			p.byTop[under.color()] &^= only(from)
			p.hold[c] += int16(p.floor(from, ch.source.base()).loss)
			p.hold[under.color()] += int16(bit(under.base() == 0) * under.fill())
		}
		p.byTop[c] |= only(from)
	}
	p.empty, p.pure, p.full, p.paired = ch.empty, ch.pure, ch.full, ch.paired
	opened := p.empty & only(to)
	p.byTop[c] &^= opened
	p.byBottom[c] &^= opened
	p.tubes[from], p.tubes[to] = ch.source, ch.target
}

// keySince returns what the pours from the nth on add to the position's key.
func (p *position) keySince(n int) key {
	var k key
	for i := n; i < len(p.trail); i++ {
		ch := &p.trail[i]
		k = k.plus(ch.drained.key()).plus(ch.filled.key()).minus(ch.source.key()).minus(ch.target.key())
	}
	return k
}

// rewind takes back all but the first n pours.
func (p *position) rewind(n int) {
	for len(p.trail) > n {
		p.undo()
	}
}

// cost counts the moves that the trail amounts to.
func (p *position) cost() int {
	if !p.ball {
		return len(p.trail)
	}
	moves := 0
	for i := range p.trail {
		moves += int(p.trail[i].amount)
	}
	return moves
}

// moves spells out the trail.
func (p *position) moves() []Move {
	moves := make([]Move, 0, p.cost())
	for i := range p.trail {
		ch := &p.trail[i]
		moves = append(moves, Move{ch.from, ch.to})
		for n := uint8(1); p.ball && n < ch.amount; n++ {
			moves = append(moves, Move{ch.from, ch.to})
		}
	}
	return moves
}

package search

// A position is a board that changes in place, with the indexes that make its
// moves cheap to find. Its trail records how to take them back.
type position struct {
	*layout
	summary
	tubes    [MaxTubes]tube
	keys     [MaxTubes]key // of each tube
	byTop    [MaxTubes]set // by colour, the tubes that have it on top
	byBottom [MaxTubes]set // and at the bottom
	hold     [MaxTubes]int16
	trail    []change
}

// A summary is the part of a position that undo restores by copying.
type summary struct {
	key               key
	empty, pure, full set // tubes
	paired            set // colours that are on top of several tubes
}

// A change is one pour, with what it overwrote.
type change struct {
	summary
	sourceKey, targetKey key
	source, target       tube
	from, to, amount     uint8
}

func newPosition(l *layout) *position {
	p := &position{layout: l, trail: make([]change, 0, l.count*l.height)}
	p.restart()
	return p
}

func (p *position) restart() { p.load(p.start[:p.count], p.layout.hold[:]) }

// load sets the position and forgets the trail.
func (p *position) load(tubes []tube, hold []int16) {
	p.summary, p.trail = summary{}, p.trail[:0]
	clear(p.byTop[:p.colors])
	clear(p.byBottom[:p.colors])
	copy(p.hold[:], hold)
	for t, state := range tubes {
		p.tubes[t], p.keys[t] = state, keyOf(uint32(state))
		p.key = p.key.plus(p.keys[t])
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
	if p.byTop[color] != 0 {
		p.paired |= only(color)
	}
	p.byTop[color] |= only(t)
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

// anchored reports whether a colour has a pure tube now and in every position
// that can follow. Without one, all its cells lie in mixed tubes, and no mixed
// tube can take more of them than it has below one of its remaining runs of that
// colour plus what fits from that run's floor up. The hold adds those limits up.
func (p *position) anchored(color int) bool { return int(p.hold[color]) < p.height }

// pour moves cells without checking the rules.
func (p *position) pour(from, to, amount int) {
	from, to = from&63, to&63
	source, target := p.tubes[from], p.tubes[to]
	p.trail = append(p.trail, change{})
	ch := &p.trail[len(p.trail)-1]
	ch.summary, ch.sourceKey, ch.targetKey = p.summary, p.keys[from], p.keys[to]
	ch.source, ch.target, ch.from, ch.to, ch.amount = source, target, uint8(from), uint8(to), uint8(amount)
	c := source.color()
	if target.fill() == 0 {
		target |= makeTube(0, c, 0, 0)
		p.empty &^= only(to)
		p.pure |= only(to)
		p.byBottom[c] |= only(to)
		p.addTop(to, c)
	}
	target += tube(amount)
	if target.fill() == p.height {
		p.full |= only(to)
	}
	p.full &^= only(from)
	if amount < source.run() {
		source -= tube(amount)
	} else {
		if p.byTop[c] &^= only(from); p.byTop[c].rest() == 0 {
			p.paired &^= only(c)
		}
		f := p.floor(from, source.base())
		p.hold[c] -= int16(f.loss)
		if source = f.under; source.fill() == 0 {
			p.empty |= only(from)
			p.pure &^= only(from)
			p.byBottom[c] &^= only(from)
		} else if p.addTop(from, source.color()); source.base() == 0 {
			p.pure |= only(from)
			p.hold[source.color()] -= int16(source.fill())
		}
	}
	sourceKey, targetKey := keyOf(uint32(source)), keyOf(uint32(target))
	p.key = p.key.minus(p.keys[from]).minus(p.keys[to]).plus(sourceKey).plus(targetKey)
	p.tubes[from], p.keys[from] = source, sourceKey
	p.tubes[to], p.keys[to] = target, targetKey
}

// undo takes back the last pour.
func (p *position) undo() {
	ch := &p.trail[len(p.trail)-1]
	p.trail = p.trail[:len(p.trail)-1]
	from, to, c := int(ch.from&63), int(ch.to&63), ch.source.color()
	if int(ch.amount) == ch.source.run() {
		if under := p.tubes[from]; under.fill() == 0 {
			p.byBottom[c] |= only(from)
		} else {
			p.byTop[under.color()] &^= only(from)
			p.hold[c] += int16(p.floor(from, ch.source.base()).loss)
			if under.base() == 0 {
				p.hold[under.color()] += int16(under.fill())
			}
		}
		p.byTop[c] |= only(from)
	}
	if ch.target.fill() == 0 {
		p.byTop[c] &^= only(to)
		p.byBottom[c] &^= only(to)
	}
	p.summary = ch.summary
	p.tubes[from], p.keys[from] = ch.source, ch.sourceKey
	p.tubes[to], p.keys[to] = ch.target, ch.targetKey
}

// rewind takes back all but the first n pours.
func (p *position) rewind(n int) {
	for len(p.trail) > n {
		p.undo()
	}
}

// cost counts the moves that the pours from the nth on amount to.
func (p *position) cost(n int) int {
	if !p.ball {
		return len(p.trail) - n
	}
	moves := 0
	for i := n; i < len(p.trail); i++ {
		moves += int(p.trail[i].amount)
	}
	return moves
}

// moves spells out the trail.
func (p *position) moves() []Move {
	moves := make([]Move, 0, p.cost(0))
	for i := range p.trail {
		ch := &p.trail[i]
		moves = append(moves, Move{ch.from, ch.to})
		for n := uint8(1); p.ball && n < ch.amount; n++ {
			moves = append(moves, Move{ch.from, ch.to})
		}
	}
	return moves
}

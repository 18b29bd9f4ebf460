package search

import "context"

// The border search decides whether a board can be solved at all, after Ito et
// al., "Sorting Balls and Water: Equivalence and Computational Complexity". It
// does not count moves, so it need not know where each cell is.
//
// Call a cell loose if no border is above it. Under either rules, a colour's loose
// cells can be shifted among the tubes that have it on top, until the mixed ones
// among them take no more. If some are left over, the colour needs one tube without
// borders; if none are, it needs none. So all that matters is how many borders each
// tube has left. A tube can be cleared just if, without the space above its top
// border, no more colours need a tube than there are tubes without borders.
//
//	b r .
//	b b .
//	r r .
//	1 2 3
//
// Here each colour's loose cells fit where they are, and tube 3 is spare. Without
// the space in tube 1, blue needs a tube. There is one, so tube 1 can be cleared.
// That makes two tubes without borders, and two colours that need one, as red now
// has two loose cells and space for one in tube 2. Clearing tube 2 of its red, and
// then of its blue, adds no need, so the board can be solved. Marks play no part:
// see marksFit.
//
// One shortcut keeps the search small. A colour is anchored if it will need its tube
// whatever happens (see position.anchored). Clearing a run of such a colour takes
// nothing from any later step. What it uncovers only adds space, or adds a tube along
// with at most one need. So that clearing is the only one tried.

// What the table of a border search says of a state.
const (
	dead = 1 + iota
	alive
)

// A skeleton is a position reduced to its borders.
type skeleton struct {
	*layout
	key   key
	mixed set
	// spare is the tubes without borders less the colours that need one.
	spare int
	// tubes has each tube's top run as it was at the start.
	tubes [MaxTubes]tube
	// overflow is, by colour, the loose cells less the space on mixed tubes.
	overflow [MaxTubes]int16
	hold     [MaxTubes]int16
}

func (s *skeleton) restart(l *layout) {
	*s = skeleton{layout: l, tubes: l.start, hold: l.hold}
	for t, state := range s.tubes[:l.count] {
		if state.base() > 0 {
			s.mixed |= only(t)
		}
		s.uncover(state, 1)
	}
}

// uncover counts a run in as a top run, or with sign -1 out again.
func (s *skeleton) uncover(state tube, sign int) {
	if state.base() > 0 {
		s.spill(state.color(), sign*(state.fill()-s.height))
	} else {
		s.spare += sign
		s.spill(state.color(), sign*state.fill())
	}
}

func (s *skeleton) spill(color, cells int) {
	before := s.overflow[color]
	s.overflow[color] += int16(cells)
	s.spare += bit(before > 0) - bit(s.overflow[color] > 0)
}

// needsTube reports whether clearing a tube makes its colour need a tube.
func (s *skeleton) needsTube(t int) bool {
	state := s.tubes[t&63]
	overflow := int(s.overflow[state.color()])
	return overflow <= 0 && overflow+s.height-state.base() > 0
}

func (s *skeleton) canClear(t int) bool { return s.spare > 0 || !s.needsTube(t) }

// clear removes a tube's top border and returns what restore needs.
func (s *skeleton) clear(t int) tube {
	state := s.tubes[t&63]
	s.tubes[t&63] = s.shift(t, state, 1)
	s.key = s.key.plus(state.key())
	return state
}

func (s *skeleton) restore(t int, state tube) {
	s.shift(t, state, -1)
	s.tubes[t&63] = state
	s.key = s.key.minus(state.key())
}

func (s *skeleton) shift(t int, state tube, sign int) (under tube) {
	f := s.floor(t, state.base())
	s.spill(state.color(), sign*(s.height-state.base()))
	s.hold[state.color()] -= int16(sign * int(f.loss))
	s.uncover(f.under, sign)
	if f.under.base() == 0 {
		s.mixed ^= only(t)
		s.hold[f.under.color()] -= int16(sign * f.under.fill())
	}
	return f.under
}

// A borderSearch looks for an order in which to clear the mixed tubes.
type borderSearch struct {
	skeleton
	*meter
	known table
	// tracing makes a success leave in cleared the tubes to clear, last first.
	tracing bool
	cleared []uint8
	// blindGoal makes the goal any hidden cell, instead of the last border.
	blindGoal bool
	choices   []uint16 // a stack of rank<<8 | tube
}

// solvable reports whether the goal can be reached, and leaves the skeleton as it
// was. A no means nothing if the meter has halted.
func (b *borderSearch) solvable() bool {
	if b.mixed == 0 {
		return !b.blindGoal
	}
	if !b.tick() {
		return false
	}
	for s := b.mixed; s != 0; s = s.rest() {
		if t := s.first(); int(b.hold[b.tubes[t].color()]) < b.height && !b.blindGoal {
			return b.solvableAfter(t)
		}
	}
	if verdict := b.known.get(b.key); verdict == dead || verdict == alive && !b.tracing {
		return verdict == alive
	}
	start := len(b.choices)
	b.listClearings()
	verdict := uint8(dead)
	for i, end := start, len(b.choices); i < end && verdict == dead && !b.halted; i++ {
		if b.solvableAfter(int(uint8(b.choices[i]))) {
			verdict = alive
		}
	}
	b.choices = b.choices[:start]
	if !b.halted {
		b.known.put(b.key, verdict)
	}
	return verdict == alive
}

func (b *borderSearch) solvableAfter(t int) bool {
	found := b.blindGoal && b.floor(t, b.tubes[t].base()).blind
	if !found {
		state := b.clear(t)
		found = b.solvable()
		b.restore(t, state)
	}
	if found && b.tracing {
		b.cleared = append(b.cleared, uint8(t))
	}
	return found
}

// listClearings lists the tubes that can be cleared, first those that leave the
// most tubes spare, then those nearest to having no border.
func (b *borderSearch) listClearings() {
	start := len(b.choices)
	for s := b.mixed; s != 0; s = s.rest() {
		t := s.first()
		if !b.canClear(t) {
			continue
		}
		f := b.floor(t, b.tubes[t].base())
		rank := 64 + int(f.borders) + 16*bit(b.needsTube(t))
		if overflow := int(b.overflow[f.under.color()]); overflow > 0 {
			rank -= 4
			if f.under.base() == 0 || overflow <= b.height-f.under.fill() {
				rank -= 12
			}
		}
		ch := uint16(rank<<8 | t)
		b.choices = append(b.choices, ch)
		i := len(b.choices) - 1
		for ; i > start && b.choices[i-1] > ch; i-- {
			b.choices[i] = b.choices[i-1]
		}
		b.choices[i] = ch
	}
}

// Solvable reports whether a board without marks or hidden cells is found to be
// solvable within a number of nodes.
func Solvable(ctx context.Context, p *Problem, nodes int64) bool {
	var l layout
	l.read(p)
	m := &meter{ctx: ctx, memory: unlimited}
	b := borderSearch{meter: m, known: newTable(m)}
	b.restart(&l)
	m.allow(nodes)
	return b.solvable()
}

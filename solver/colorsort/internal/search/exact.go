package search

// The exact search decides whether a position can be solved within a budget of
// waste (see bound.go). It tries moves depth first, takes each one's waste off the
// budget, and turns back when that would go below zero. If a budget fails, every
// solution has more waste. So a solution with one more than a failed budget is a
// shortest one.
//
//	b r .
//	b b .
//	r r .
//	1 2 3
//
// Under water rules and with a budget of 0, it may not pour 2 into 3, whose waste
// is 1. It pours 1 into 3, 2 into 1, 2 into 3 and 2 into 1, none of which has any
// waste, and that proves four moves the fewest.
//
// It skips the moves that water.go, ball.go and postpone.go rule out, and three
// more kinds. None of them can lose a solution.
//
//   - Moves that only rename tubes. Of the empty tubes with one mark it uses only
//     the first, and it never pours a pure tube into an empty one with the same mark.
//
//   - Moves to a position that has already failed with the same budget or more.
//
//   - Clearings that are asleep. Say that clearing tube A has failed, and the search
//     tries a move B instead, between tubes that have nothing to do with A's. B and
//     then A leads to the same position as A and then B, in as many moves, and all
//     that follows A has failed. So A sleeps until one of its tubes changes.

// maxWaste is the largest budget, so that one more fits a byte.
const maxWaste = 254

// An exact is the state of the exact search.
type exact struct {
	*position
	*meter
	// failed has one more than the greatest budget with which a position failed.
	failed table
	// choices is a stack of the moves that each open node has yet to try.
	choices []choice
	// optionalHomes is the second result of homes, kept up only under marks.
	optionalHomes int
	// salt, unless zero, shakes up the order of moves.
	salt uint64
}

// A choice packs a pour into a word: from the lowest byte up, its two tubes and
// its waste, and in the upper half its rank among the node's moves.
type choice int64

func (c choice) from() int  { return int(c) & 63 }
func (c choice) to() int    { return int(c>>8) & 63 }
func (c choice) waste() int { return int(uint8(c >> 16)) }
func (c choice) rank() int  { return int(c >> 32) }

// awake lists the tubes with clearings that may not have failed yet.
type awake struct {
	merging, opening set // onto their colour, and into an empty tube
}

// A past is what a node hands down to its children.
type past struct {
	awake
	postponed awake // the clearings that can wait, which have not failed
	key       key
	pours     int // the length of the trail
}

// solvableWithin reports whether the start can be solved with at most that much
// waste. If so the trail holds the solution; otherwise the position is unchanged.
// A no means nothing if the meter has halted.
func (e *exact) solvableWithin(budget int) bool {
	e.choices = e.choices[:0]
	return e.visit(budget, &past{awake: awake{e.all, e.all}})
}

// visit does the work of solvableWithin for any position.
func (e *exact) visit(budget int, parent *past) bool {
	if !e.tick() {
		return false
	}
	entry, start := len(e.trail), len(e.choices)
	var postponed awake
	if e.ball {
		e.dropForced(budget)
		e.listClearings(budget, e.wake(parent))
		if e.empty == 0 && !e.marked {
			postponed = e.postpone(start)
		}
	} else {
		e.pourForced(budget)
		e.listPours(budget, e.wake(parent), e.all)
		if budget == 0 && !e.marked {
			postponed = e.postpone(start)
		}
	}
	if e.solved() {
		return true
	}
	// A position without moves is as quick to refute as to look up.
	if len(e.choices) > start {
		here := past{postponed: postponed, key: parent.key.plus(e.keySince(parent.pours)), pours: len(e.trail)}
		if int(e.failed.get(here.key)) <= budget {
			e.rank(start)
			if e.ball && e.tryClearings(start, budget, &here) || !e.ball && e.tryPours(start, budget, &here) {
				return true
			}
			if !e.halted {
				e.failed.put(here.key, uint8(budget+1))
			}
		}
		e.choices = e.choices[:start]
	}
	e.rewind(entry)
	return false
}

// wake adds the tubes whose clearings involve one that has changed since the parent.
func (e *exact) wake(parent *past) awake {
	a, changed := parent.awake, set(0)
	for i := parent.pours; i < len(e.trail); i++ {
		changed |= only(int(e.trail[i].from)) | only(int(e.trail[i].to))
	}
	a.opening |= changed
	if changed&e.empty != 0 {
		a.opening = e.all
	}
	for changed &= e.paired; changed != 0; changed = changed.rest() {
		a.merging |= e.byTop[e.tubes[changed.first()].color()]
	}
	return a
}

func (e *exact) offer(from, to, waste int) {
	e.choices = append(e.choices, choice(from|to<<8|int(uint8(waste))<<16))
}

// rank sorts the choices from start on, best first.
func (e *exact) rank(start int) {
	choices := e.choices[start:]
	if len(choices) == 1 {
		return
	}
	for i, ch := range choices {
		rank := e.promise(ch.from(), ch.to()) - 10*ch.waste()
		if e.salt != 0 {
			rank += int(mix(e.salt+uint64(e.tubes[ch.from()])) % 8)
		}
		for ; i > 0 && choices[i-1].rank() < rank; i-- {
			choices[i] = choices[i-1]
		}
		choices[i] = ch | choice(rank)<<32
	}
}

// untried adds to a the tubes that the choices from the ith on clear.
func (e *exact) untried(i int, a awake) awake {
	for _, ch := range e.choices[i:] {
		a = a.with(ch, e.empty)
	}
	return a
}

// with adds the tube that a choice clears.
func (a awake) with(ch choice, empty set) awake {
	opens := empty >> ch.to() & 1
	return awake{merging: a.merging | (opens^1)<<ch.from(), opening: a.opening | opens<<ch.from()}
}

// promise guesses how much clearing one tube into another helps. The weights were
// fitted to the nodes that random boards take.
func (p *position) promise(from, to int) int {
	source := p.tubes[from&63]
	if source.base() == 0 || source.run() > p.room(to) {
		return 0
	}
	f := p.floor(from, source.base())
	next, bottoms := p.byTop[f.under.color()], p.byBottom[p.bottom[from&63].color()]
	n := 8*bit(p.pure.has(to)) - 4*bit(bottoms.rest() != 0)
	c := source.color()
	if p.empty.has(to) {
		n -= int(6*uint16(p.hold[c])/uint16(p.height)) + 12
	}
	if p.ball {
		n += 8*source.run() - 5*int(f.borders) + 8*bit(next&p.pure != 0) + 4*bit(next&^p.full != 0) - 4*f.under.run()
		if p.empty.has(to) {
			return n + 6*p.byTop[c].size() - 24*bit(p.byBottom[c] != 0)
		}
		return n - 4*int(p.floor(to, p.tubes[to&63].base()).borders)
	}
	n += 2*source.run() - int(f.borders) + 4*bit(next&p.pure != 0) + 2*bit(next&^p.full != 0)
	if p.empty.has(to) {
		n += 8*p.byTop[c].size() + 8*bit(p.byBottom[c] != 0)
	}
	return n
}

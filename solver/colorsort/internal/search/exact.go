package search

// The exact search goes depth first and decides whether a position can be solved
// within a budget of waste (see bound.go). Besides the moves that water.go and
// ball.go rule out, it skips three kinds, none of which can lose a solution.
//
//   - Of the empty tubes with one mark it uses only the first, and it never pours
//     a pure tube into an empty one with the same mark. Those moves only rename
//     tubes.
//
//   - A position that has failed is not tried again with the same budget or less.
//
//   - A clearing that has failed sleeps while only other tubes change: made later,
//     it leads where making it first and the other moves afterwards would, in as
//     many moves, and that is known to fail.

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
}

// A choice is a pour with its waste and its rank among the node's moves.
type choice struct {
	from, to, waste uint8
	rank            int8
}

// awake lists the tubes with clearings that may not have failed yet.
type awake struct {
	merging, opening set // onto their colour, and into an empty tube
}

func (e *exact) everything() awake { return awake{e.all, e.all} }

// solvableWithin reports whether the position can be solved with at most that
// much waste. If so the trail holds the solution; otherwise the position is
// unchanged. A no means nothing if the meter has halted.
func (e *exact) solvableWithin(budget int) bool {
	e.choices = e.choices[:0]
	return e.visit(budget, e.everything(), len(e.trail))
}

// visit does the work of solvableWithin. The pours from the nth on may have woken
// more tubes than a has.
func (e *exact) visit(budget int, a awake, n int) bool {
	if !e.tick() {
		return false
	}
	entry := len(e.trail)
	if e.ball {
		e.dropForced(budget)
	} else {
		e.pourForced(budget)
	}
	if e.solved() {
		return true
	}
	if int(e.failed.get(e.key)) <= budget {
		a = e.wake(a, n)
		if e.ball && e.tryClearings(budget, a) || !e.ball && e.tryPours(budget, a, e.all) {
			return true
		}
		if !e.halted {
			e.failed.put(e.key, uint8(budget+1))
		}
	}
	e.rewind(entry)
	return false
}

// wake adds the tubes whose clearings involve one that has changed since the nth pour.
func (e *exact) wake(a awake, n int) awake {
	var changed set
	for i := n; i < len(e.trail); i++ {
		changed |= only(int(e.trail[i].from)) | only(int(e.trail[i].to))
	}
	if a.opening |= changed; changed&e.empty != 0 {
		a.opening = e.all
	}
	for changed &^= e.empty; changed != 0; changed = changed.rest() {
		a.merging |= e.byTop[e.tubes[changed.first()].color()]
	}
	return a
}

// offer inserts a move among the choices from start on, best first.
func (e *exact) offer(start, from, to, waste int) {
	ch := choice{uint8(from), uint8(to), uint8(waste), int8(e.promise(from, to) - K[30]*min(waste, 4))}
	e.choices = append(e.choices, ch)
	i := len(e.choices) - 1
	for ; i > start && e.choices[i-1].rank < ch.rank; i-- {
		e.choices[i] = e.choices[i-1]
	}
	e.choices[i] = ch
}

// untried returns the tubes that the choices from the ith on clear.
func (e *exact) untried(i int) awake {
	var a awake
	for _, ch := range e.choices[i:] {
		if e.empty.has(int(ch.to)) {
			a.opening |= only(int(ch.from))
		} else {
			a.merging |= only(int(ch.from))
		}
	}
	return a
}

var K = [60]int{8, 6, 4, 3, 2, 1, 4, 2, 16, 4, 12, 256, 384, 256, 16, 0, 192, -32, 16, 32, 0, 0, 0, 4, 0, 0, 0, 0, 160, 0,
	8, 0, 1, 4, 4, 8, -8, 4, -4, 12, 6, 0}

// promise guesses how much clearing one tube into another helps. The weights were
// fitted to the nodes that random boards take.
func (p *position) promise(from, to int) int {
	source := p.tubes[from&63]
	if source.base() == 0 {
		return K[31]
	}
	f := p.floor(from, source.base())
	n := K[33]*bit(p.byTop[f.under.color()]&p.pure != 0) - K[32]*int(f.borders)
	if bottoms := p.byBottom[p.bottom[from&63].color()]; bottoms&p.pure != 0 {
		n += K[34]
	}
	if p.pure.has(to) {
		n += K[35]
	} else if c := source.color(); p.empty.has(to) {
		n += K[36] + K[37]*min(p.byTop[c].size()-1, 4) - K[39]*min(int(p.hold[c])/p.height, 3)
	}
	return n
}

package search

// Under ball rules the exact search leaves out three more kinds of move. Each time
// an equally short solution remains.
//
// # Rule 1: a ball moves only when its tube is being cleared
//
//	r . .
//	r r r    (part of a board)
//	b g g
//	1 2 3
//
// Moving one red from tube 1 to tube 2 uncovers nothing, so it can wait until the
// other red leaves too. Two things might happen meanwhile, and as balls of one
// colour are alike, neither makes waiting cost a move. Some red might use the room
// made in tube 1: send that one to tube 2 instead. Or tube 2 might be cleared: send
// the waiting ball from tube 1 to where it would have gone from tube 2.
//
// So one step of the search shares a whole top run among its targets, in every way
// that fits. Here that is one ball to tube 2 and one to tube 3.
//
// # Rule 2: a colour does not start a second pure tube
//
// No ball goes into an empty tube while a pure tube with the same mark has its
// colour. One tube has room for the whole colour, so it can stand in for both: make
// every later move from or to either of them from or to that one.
//
// # Rule 3: a run joins a pure tube that is there to stay
//
// This holds without marks. Suppose that a colour has a pure tube at every point of
// every solution within the budget, and that no other home would save it more moves
// than that tube does. Then clearing a run of the colour into that tube is the only
// step tried. Take any such solution, and move each ball of the colour straight into
// that tube as soon as it is on top. The colour then takes up one pure tube where
// the solution gives it at least one, so the other colours' moves stay legal, and
// its own moves are as few as its bound.

// listClearings lists the tubes that may be cleared within the budget, each with
// its likeliest target and waste.
func (e *exact) listClearings(budget int, a awake) {
	sources := a.merging & e.paired
	if e.empty != 0 {
		sources = a.merging | a.opening
	}
	for sources &^= e.empty; sources != 0; sources = sources.rest() {
		from := sources.first()
		source := e.tubes[from]
		targets, run := e.byTop[source.color()]&^(e.full|only(from)), source.run()
		if e.empty != 0 {
			targets = e.targets(from)
		}
		if clean := targets & (e.pure | e.empty); clean != 0 {
			e.offer(from, clean.first(), 0)
		} else if targets != 0 && run+e.headStart(from) <= budget && e.roomIn(targets) >= run {
			e.offer(from, targets.first(), run)
		}
	}
}

// tryClearings tries the choices from start on.
func (e *exact) tryClearings(start, budget int, node *past) bool {
	for i := start; i < len(e.choices) && !e.halted; i++ {
		from := e.choices[i].from()
		source := e.tubes[from&63]
		node.awake = node.postponed
		for _, later := range e.choices[i+1:] {
			node.merging |= only(later.from())
		}
		c := clearing{from: from, budget: budget, par: source.run() + e.saved(source.color()), node: node}
		if e.share(&c, e.targets(from), e.headStart(from)) {
			return true
		}
	}
	return false
}

// headStart returns, as a negative number, how many balls may go from a tube to
// mixed ones without waste. Only those that leave a possible home can.
func (p *position) headStart(from int) int {
	if source := p.tubes[from&63]; source.base() > 0 && p.byBottom[source.color()].has(from) {
		return -source.run()
	}
	return 0
}

// A clearing is a step under way.
type clearing struct {
	from, budget int
	// The step's waste is by how much saved stays below par.
	par  int
	node *past
}

// share tries every way to finish a step among targets. The balls moved so far
// make at least sure waste.
func (e *exact) share(c *clearing, targets set, sure int) bool {
	source := e.tubes[c.from&63]
	for room := e.roomIn(targets); room >= source.run() && !e.halted; {
		to := targets.first()
		if clean := targets & (e.pure | e.empty); clean != 0 {
			to = clean.first()
		}
		targets &^= only(to)
		room -= e.room(to)
		each, most := 0, min(source.run(), e.room(to))
		if e.tubes[to].base() > 0 {
			each, most = 1, min(most, c.budget-sure)
		}
		for n := most; n >= max(1, source.run()-room); n-- {
			e.pour(c.from, to, n)
			if n < source.run() {
				if e.tick() && e.share(c, targets, sure+n*each) {
					return true
				}
			} else if waste := c.par - e.saved(source.color()); waste <= c.budget && e.visit(c.budget-waste, c.node) {
				return true
			}
			e.undo()
		}
	}
	return false
}

// targets returns the tubes that a run may be shared among.
func (p *position) targets(from int) set {
	source := p.tubes[from]
	targets := p.byTop[source.color()] &^ (p.full | only(from))
	empty := p.empty
	if pure := p.byTop[source.color()] & p.pure; pure != 0 {
		empty &^= p.like(pure.first())
	}
	for ; empty != 0; empty &^= p.like(empty.first()) {
		targets |= only(empty.first())
	}
	return targets
}

// dropForced makes the steps that rule 3 forces. They have no waste.
func (p *position) dropForced(budget int) {
	for open := p.pure & p.paired; open != 0 && !p.marked; {
		to := open.first()
		open = open.rest()
		c, size := p.tubes[to].color(), p.tubes[to].fill()
		// The homes that are still mixed. A fuller pure tube takes the run in its own turn.
		buried := p.saving(c, p.byBottom[c]&^p.pure)
		if others := p.byBottom[c] & p.pure &^ only(to); buried > size || others != 0 && p.saving(c, others) > size {
			continue
		}
		// To do without a pure tube, this one's balls must move twice, and the
		// colour has to make do with a home that is still mixed.
		if p.anchored(c) || 2*size-buried > budget {
			from := (p.byTop[c] &^ only(to)).first()
			p.pour(from, to, p.tubes[from].run())
			open = p.pure & p.paired
		}
	}
}

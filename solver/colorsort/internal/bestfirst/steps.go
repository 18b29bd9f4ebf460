package bestfirst

import "math/bits"

// A step clears a slot or empties a main tube, as rules 1 and 2 in package search's
// ball.go allow. Its rule 3 needs a budget of waste, which this search lacks, so here
// that rule takes another form.
//
//	r . .
//	g . .    (part of a board)
//	b r b
//	1 2 3
//
// To drop a run is to clear it into its colour's main tube. If some shortest solution
// lets red keep a pure tube to the end, then by rule 3 one of them starts by dropping
// tube 1's run. If none does, the ball in tube 2 has to move out to a mixed tube and on
// again, though the bound counts on its staying. That waste of 2 is red's debt.
//
// So the search goes both ways. It makes the drop at once, without storing the
// position before it. And it declines the drop, and adds the debt to the position's
// rank. In a stored position, every drop that could be made has been declined. Those
// colours stay in debt in the positions that follow, and are not asked again there.

// unpayable is the debt of an anchored colour.
const unpayable = noLimit

// debt returns the waste that it takes a colour to give up its main tube. It returns
// zero if a buried home is better than that tube, as rule 3 then does not hold.
func (l *layout) debt(u *unpacked, color field) int {
	size, buried := u.main.at(color), l.buried(u, color)
	switch {
	case buried > size || size == 0:
		return 0
	case u.hold.at(color) < l.height:
		return unpayable
	}
	return 2*size - buried
}

// nextDrop returns a slot that can be dropped, of one of the given colours, and
// that colour's debt. The debt is zero if there is none.
func (l *layout) nextDrop(u *unpacked, among row) (slot field, debt int) {
	live := u.runs.nonzero()
	for colors := u.main.nonzero() & among; colors != 0; colors = colors.rest() {
		if slots := u.tops.equal(colors.first()) & live; slots != 0 {
			if debt := l.debt(u, colors.first()); debt > 0 {
				return slots.first(), debt
			}
		}
	}
	return 0, 0
}

// colorAt returns the set of just the colour of a slot's run.
func (u *unpacked) colorAt(slot field) row { return fieldOf(u.tops.at(slot)).row(1) }

// maxFound is where a stepper stops listing, and the search gives up. A long run can be
// shared among many tubes in millions of ways, which suits a depth-first search better.
const maxFound = 1 << 15

// A stepper lists the nodes that follow from others. Each thread has its own.
type stepper struct {
	*layout
	// limit is the least rank that is not worth listing.
	limit int
	// bare lists the position right after each step, without any drops.
	bare  bool
	found []node
	// paid is the length of found that the search has been charged for.
	paid int

	// These describe the node in hand.
	from  node
	here  unpacked
	rooms row // by slot, how many more balls a mixed tube takes
	// declined has the colours that are in debt, and debts is the sum.
	declined row
	debts    int

	// These describe the step under way. Its waste is by how much the colour's
	// saving stays below par.
	color      field
	balls, par int
	// touched has the colours that the step may give a drop.
	touched row
	// toMain says that the colour has a main tube to take balls, or can start one.
	toMain bool
}

// expand lists the nodes that follow from one.
func (s *stepper) expand(e node) {
	u := &s.here
	s.from, s.declined, s.debts = e, 0, 0
	paired := s.unpack(u, e.position)
	if e.declined != 0 {
		s.resume()
		return
	}
	for e.rank > e.waste { // otherwise it has no debts
		slot, debt := s.nextDrop(u, ^s.declined)
		if debt == 0 {
			break
		}
		s.declined, s.debts = s.declined|u.colorAt(slot), s.debts+debt
	}
	live, mixed, pure := u.runs.nonzero(), u.bases.nonzero(), u.main.nonzero()
	s.rooms = (everyField*row(s.height) - u.bases - u.runs) & (mixed * 15)
	roomy, sources := s.rooms.nonzero(), live
	someEmpty := s.tubes > live.size()+pure.size()
	if !someEmpty {
		sources = s.worthClearing(paired)
	}
	for ; sources != 0; sources = sources.rest() {
		slot, after := sources.first(), *u
		s.begin(fieldOf(u.tops.at(slot)), u.runs.at(slot))
		s.toMain = someEmpty || u.main.at(s.color) > 0
		s.touched |= s.takeRun(&after, slot)
		s.share(&after, s.balls, u.tops.equal(s.color)&roomy&^slot.row(1))
	}
	for ; pure != 0; pure = pure.rest() {
		color := pure.first()
		slots := u.tops.equal(color) & live
		if slots != 0 && slots&^mixed == 0 && s.rooms.sum(slots) >= u.main.at(color) {
			after := *u
			s.begin(color, u.main.at(color))
			s.toMain = false
			after.main -= color.row(s.balls)
			s.share(&after, s.balls, slots&roomy)
		}
	}
}

func (s *stepper) begin(color field, balls int) {
	s.color, s.balls, s.par = color, balls, balls+s.saved(&s.here, color)
	s.touched = color.row(1)
}

// worthClearing returns the slots that can be cleared while no tube is empty, less
// those that can wait by the argument in package search's postpone.go.
func (s *stepper) worthClearing(paired row) (worth row) {
	u := &s.here
	live, pure := u.runs.nonzero(), u.main.nonzero()
	var clearable row
	for colors := paired &^ pure; colors != 0; colors = colors.rest() {
		// A run fits on the others if they and its own tube have room down to its base.
		slots := u.tops.equal(colors.first()) & live
		clearable |= u.bases.atLeast(s.height-s.rooms.sum(slots)) & slots
	}
	for colors := pure; colors != 0; colors = colors.rest() {
		clearable |= u.tops.equal(colors.first()) & live
	}
	// Clearing a side tube empties it.
	worth = live &^ u.bases.nonzero()
	clearable &^= worth
	// wanted has the colours with a main tube, or that an earlier slot would uncover.
	wanted := pure
	for ; clearable != 0; clearable = clearable.rest() {
		slot := clearable.first()
		shelf := s.shelf(u.position, slot)
		color := field(shelf.underColor)
		// What it uncovers is of use if it fits on its partners, or lets one of them be cleared.
		partners := u.tops.equal(color) & live
		room := s.rooms.sum(partners)
		useful := bit(room >= int(shelf.underRun)) | bit(u.bases.atLeast(u.bases.at(slot)-room)&partners != 0)
		worth |= slot.row(useful | wanted.at(color))
		wanted |= color.row(1)
	}
	return worth
}

// share tries every way to put some of the step's balls on the targets, and the
// rest in the main tube.
func (s *stepper) share(u *unpacked, balls int, targets row) {
	if balls == 0 || targets == 0 && s.toMain {
		s.finish(*u, balls)
		return
	}
	if targets == 0 || len(s.found) >= maxFound {
		return
	}
	slot, runs, least := targets.first(), u.runs, 0
	if targets = targets.rest(); targets == 0 && !s.toMain {
		least = balls
	}
	for n := min(balls, s.rooms.at(slot)); n >= least; n-- {
		u.runs = runs + slot.row(n)
		s.share(u, balls-n, targets)
	}
}

// finish ends a step by putting its last balls in the main tube.
func (s *stepper) finish(u unpacked, balls int) {
	u.main += s.color.row(balls)
	waste := int(s.from.waste) + s.par - s.saved(&u, s.color)
	declined, debts := s.declined, s.debts
	// Parking only a part of the run, where all of it would fit, declines a drop too.
	if was := declined.at(s.color) != 0; was || balls > 0 && balls < s.balls {
		if was {
			debts -= s.debt(&s.here, s.color)
		}
		debt := s.debt(&u, s.color)
		declined, debts = declined&^s.color.row(1)|s.color.row(bit(debt > 0)), debts+debt
	}
	switch {
	case s.bare:
		s.list(&u, waste, 0, 0)
	case waste+debts < s.limit:
		s.settle(&u, waste, debts, declined, s.touched)
	}
}

// settle makes the drops of the touched colours, and of those that they uncover, and
// lists the result. For each drop it also lists the position that declines it, whose
// other drops are left until its rank comes up. It changes u.
func (s *stepper) settle(u *unpacked, waste, debts int, declined, touched row) {
	for {
		slot, debt := s.nextDrop(u, touched&^declined)
		if debt == 0 {
			s.list(u, waste, debts, 0)
			return
		}
		if waste+debts+debt < s.limit {
			more := declined | u.colorAt(slot)
			if _, next := s.nextDrop(u, touched&^more); next == 0 {
				more = 0
			}
			s.list(u, waste, debts+debt, more)
		}
		touched |= s.drop(u, slot)
	}
}

// resume settles the node in hand, which was listed with drops left.
func (s *stepper) resume() {
	var declined row
	debts := 0
	for colors := s.from.declined; colors != 0; colors &= colors - 1 {
		color := fieldOf(bits.TrailingZeros16(colors))
		declined, debts = declined|color.row(1), debts+s.debt(&s.here, color)
	}
	if waste := int(s.from.waste); waste+debts < s.limit {
		s.settle(&s.here, waste, debts, declined, everyField)
	}
}

func (s *stepper) list(u *unpacked, waste, debts int, declined row) {
	n := node{position: u.position, parent: s.from.parent, waste: uint8(waste), rank: max(s.from.rank, uint8(waste+debts))}
	for ; declined != 0; declined = declined.rest() {
		n.declined |= 1 << declined.first().index()
	}
	s.found = append(s.found, n)
}

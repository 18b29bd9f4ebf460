package obstacle

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// A route pours only cells whose colour is known, and only onto such cells, so it
// is legal however the hidden ones are coloured. A tube that shows a hidden cell is
// blind, and the route leaves it alone while it goes on to uncover others.
//
//	r r b . .        . . . . .
//	? ? ? . .        ? ? ? r .
//	? ? ? . .        ? ? ? r b
//	1 2 3 4 5        1 2 3 4 5
//
// Here three pours uncover three cells. Some games pour a hidden cell along with its
// like above it, and a route is legal in those too. Tube 4 may then hold more red than
// it seems to, so it is unsure: nothing is poured from it, and into it only because it
// is pure and has room for all the red there is.

// A Route is a way to learn something about the hidden cells.
type Route struct {
	last  *waypoint
	pours []change
	// Cells is how many it uncovers. A route with none fills a tube that may turn out
	// finished, where that would open a barrier or solve the board.
	Cells int
	// Ease guesses how freely play can go on after it.
	Ease int
	// Lasting is set if it removes a run or a barrier, and so cannot go in circles.
	Lasting bool
	// Moves are its moves, and End each tube's cells after them unless tubes drain.
	Moves []search.Move
	End   [][]byte
}

// A waypoint is a position on some routes.
type waypoint struct {
	parent      *waypoint
	tubes       []state
	up, unsure  set
	from, to    uint8
	cells, ease int
	score       int // higher is better
}

// An Explorer lists the routes of a board with hidden cells.
type Explorer struct {
	exact
	// visits counts the waypoints of each outline.
	visits map[uint64]int
	// doubtfulAtStart are the tubes that only seem as if they may be finished: the
	// game would have uncovered their cells.
	doubtfulAtStart set
}

const (
	// routeWidth is how many waypoints are kept for each number of pours.
	routeWidth = 384
	// extraPours is how far a route may go beyond the nearest hidden cell.
	extraPours = 32
	// visitsPerOutline leaves room for the partial pours that prepare a run's removal.
	visitsPerOutline = 16
	// cellPoints weighs an uncovered cell against ease, and nearPoints a run that
	// lies on the nearest hidden cell.
	cellPoints = 12
	nearPoints = 8
)

// NewExplorer returns an explorer that works on a meter.
func NewExplorer(m *search.Meter, p *Problem) *Explorer {
	e := &Explorer{visits: map[uint64]int{}}
	e.meter = m
	e.entered.Reuse(m)
	e.begin(p)
	e.doubtfulAtStart = e.doubtful()
	return e
}

// blind returns the tubes that show a hidden cell.
func (p *position) blind() set {
	return (p.byOutlet[Unknown] | p.byEnd[Unknown]&p.draining()) &^ p.shut
}

func (p *position) draining() set { return -set(bit(p.Drain)) }

// doubtful returns the full tubes that are finished in some colourings only.
func (p *position) doubtful() (tubes set) {
	for s := p.full &^ (p.finished | p.shut); s != 0; s = s.rest() {
		t := s.first()
		tube := p.tubes[t]
		info := &p.colors[tube.color()]
		mayBe, inside := info.portion == 0 || info.portion == tube.fill(), tube.run()
		for _, r := range p.runs[t][:tube.behind()] {
			mayBe = mayBe && (r.color == Unknown || int(r.color) == tube.color())
			inside += int(r.length) * bit(r.color != Unknown)
		}
		tubes |= onlyIf(t, mayBe && (p.Repeats || inside == info.known))
	}
	return tubes
}

// MayBeSolved reports whether some colouring may be solved as it stands.
func (e *Explorer) MayBeSolved() bool {
	return e.doubtful()|e.finished|e.empty == e.all
}

// suspenseful reports whether a tube has been filled whose finish would matter.
func (e *Explorer) suspenseful() bool {
	fresh := e.doubtful() &^ e.doubtfulAtStart
	if fresh == 0 {
		return false
	}
	sure := e.finished
	defer func() { e.finished = sure }()
	e.finished |= fresh
	for s := e.waiting; s != 0; s = s.rest() {
		until := &e.Tubes[s.first()].Barrier.Until
		if e.holds(until) || until.Colors != 0 && fresh&e.byOutlet[set(until.Colors).first()] != 0 {
			return true
		}
	}
	e.finished = sure
	return e.MayBeSolved()
}

// frozen returns the tubes that may be finished although all their cells are in
// view, because hidden cells leave the portion open.
func (e *Explorer) frozen() (tubes set) {
	for s := e.full &^ e.finished; s != 0; s = s.rest() {
		t := s.first()
		info := &e.colors[e.tubes[t].color()]
		tubes |= onlyIf(t, e.plain(t) && info.portion == 0 && info.known == e.tubes[t].fill() && !e.shut.has(t))
	}
	return tubes
}

// Routes returns a route for each of many outlines, the shorter first. It drops
// positions on a guess, so an empty list proves nothing.
func (e *Explorer) Routes(memory int64) (routes []Route) {
	var arrivals []*waypoint
	round := []*waypoint{{tubes: e.start[:len(e.Tubes)], up: e.up}}
	last := e.beamRounds()
	memory /= int64(4*len(e.Tubes) + 256) // in waypoints, with their share of the map
	for pours := 0; pours < last && len(round) > 0 && !e.meter.Halted() && memory > 0; pours++ {
		var next []*waypoint
		for _, w := range round {
			next = e.appendNext(next, w)
		}
		slices.SortStableFunc(next, func(x, y *waypoint) int { return cmp.Compare(y.score, x.score) })
		round = next[:min(len(next), routeWidth)]
		memory -= int64(len(next))
		for _, w := range round {
			e.load(w.tubes, w.up)
			if w.cells > w.parent.cells {
				arrivals, last = append(arrivals, w), min(last, pours+1+extraPours)
			} else if w.cells == 0 && e.suspenseful() {
				arrivals = append(arrivals, w)
			}
		}
	}
	seen := map[uint64]bool{}
	for _, w := range arrivals {
		e.load(w.tubes, w.up)
		if !seen[e.outline()] {
			seen[e.outline()] = true
			routes = append(routes, Route{last: w, Cells: w.cells, Ease: w.ease})
		}
	}
	return routes
}

// appendNext appends the waypoints one pour after w that are new.
func (e *Explorer) appendNext(next []*waypoint, w *waypoint) []*waypoint {
	e.load(w.tubes, w.up)
	idle := e.blind() | e.frozen()
	e.choices = e.appendChoices(e.choices[:0], maxWaste, wholeRun)
	for _, c := range e.choices {
		from, to := c.from(), c.to()
		if (idle | w.unsure).has(from) || idle.has(to) || w.unsure.has(to) && !e.hasRoomForAll(to) || !e.meter.Tick() {
			continue
		}
		e.pour(from, to, e.amount(from, to, wholeRun))
		if k, outline := e.key(), e.outline(); e.entered.Get(k) == 0 && e.visits[outline] < visitsPerOutline {
			e.entered.Put(k, 1)
			e.visits[outline]++
			n := &waypoint{
				parent: w, tubes: slices.Clone(e.tubes[:len(e.Tubes)]), up: e.up, from: uint8(from), to: uint8(to),
				unsure: w.unsure | onlyIf(to, !e.Ball && e.blind().has(from) && !e.full.has(to)),
				cells:  e.blind().size(), ease: e.ease(),
			}
			n.score = n.ease + cellPoints*n.cells - nearPoints*e.nearest()
			next = append(next, n)
		}
		e.undo()
	}
	return next
}

func (p *position) hasRoomForAll(t int) bool {
	return p.pure.has(t) && !p.Repeats && p.colors[p.tubes[t].color()].portion == int(p.size[t])
}

// nearest returns the fewest runs that lie on a hidden cell which is not in view.
func (p *position) nearest() int {
	fewest := maxSize
	for s := p.all &^ (p.empty | p.pure | p.sealed | p.blind()); s != 0; s = s.rest() {
		t := s.first()
		behind := p.tubes[t].behind()
		for n := 1; n <= behind && n < fewest; n++ {
			if p.runs[t][behind-n].color == Unknown {
				fewest = n
			}
		}
	}
	return fewest
}

// Spell fills in a route's moves and its end.
func (e *Explorer) Spell(r *Route) {
	var moves []search.Move
	for w := r.last; w.parent != nil; w = w.parent {
		moves = append(moves, search.Move{From: w.from, To: w.to})
	}
	e.restart()
	for _, m := range slices.Backward(moves) {
		e.pour(int(m.From), int(m.To), e.amount(int(m.From), int(m.To), wholeRun))
	}
	e.describe(r)
}

// describe takes a route from the trail.
func (e *Explorer) describe(r *Route) {
	r.pours, r.Moves, r.Cells = slices.Clone(e.trail), e.moves(), e.blind().size()
	r.End = make([][]byte, len(e.Tubes))
	for t, s := range e.tubes[:len(e.Tubes)] {
		if under := s.fill() - s.run(); !e.Drain {
			r.End[t] = append(slices.Clip(e.Tubes[t].Cells[:under]), slices.Repeat([]byte{byte(s.color())}, s.run())...)
		}
	}
	outline := e.outline()
	e.restart()
	r.Lasting = outline != e.outline()
}

// Follow returns the route that moves of the classic search amount to.
func (e *Explorer) Follow(moves []search.Move) (r Route) {
	e.restart()
	e.follow(moves)
	e.describe(&r)
	return r
}

// AnyRoute tries every position. If it returns no route but a proof, then no colouring
// can be solved, unless one of the tubes that seem finished at the start is so. For
// until something new is seen, the game goes exactly as the explorer has it.
func (e *Explorer) AnyRoute() (routes []Route, proved bool) {
	e.restart()
	e.entered.Reset()
	e.choices, e.cutShort = e.choices[:0], e.frozen() != 0
	if !e.arrives() {
		return nil, !e.cutShort && !e.meter.Halted()
	}
	var r Route
	e.describe(&r)
	return []Route{r}, false
}

func (e *Explorer) arrives() bool {
	if e.blind() != 0 || e.suspenseful() {
		return true
	}
	e.cutShort = e.cutShort || len(e.trail) >= maxDepth
	k := e.key()
	if e.entered.Get(k) != 0 || len(e.trail) >= maxDepth || !e.meter.Tick() {
		return false
	}
	e.entered.Put(k, 1)
	start, frozen := len(e.choices), e.frozen()
	e.cutShort = e.cutShort || frozen != 0
	e.choices = e.appendChoices(e.choices, maxWaste, oneMove)
	defer func() { e.choices = e.choices[:start] }()
	for i, end := start, len(e.choices); i < end && !e.meter.Halted(); i++ {
		if c := e.choices[i]; !frozen.has(c.from()) {
			e.pour(c.from(), c.to(), e.amount(c.from(), c.to(), oneMove))
			if e.arrives() {
				return true
			}
			e.undo()
		}
	}
	return false
}

package search

import "context"

// The planner for hidden cells lists the ways to reach one by clearing known
// runs, nearest first. Whether a board can be solved after such a route depends
// only on the borders left (see border.go), so it fills in the hidden cells in
// many ways and counts, for each route, the completions that stay solvable.
//
// It calls a board unsolvable in two cases, both of which hold for every
// completion. It may have tried them all. Or no hidden cell can be reached: a
// solution leaves an empty tube, with which any tube can be cleared, so a
// solvable board has a route. For the same reason a player who restarts a
// solvable level with all that was seen always gets to see another cell.

const (
	maxRoutes = 1 << 11 // nodes in the tree of routes
	// choiceSamples solvable completions pick the route. If it loses none of them,
	// it faces riskSamples in all before it is called no gamble.
	choiceSamples = 128
	riskSamples   = 1024
	maxSamples    = 4096    // solvable or not
	sampleNodes   = 1 << 15 // for one completion
	planNodes     = 1 << 20 // for all of them
)

// A Plan says how to go on with a board that has hidden cells. If neither Found
// nor Unsolvable is set, the planner gave up.
type Plan struct {
	// Found means that Moves leaves a hidden cell on top of a tube.
	Found bool
	Moves []Move
	// Gamble is set unless Moves kept every solvable completion solvable, of all
	// of them if they are few and of a large sample otherwise.
	Gamble     bool
	Unsolvable bool
}

// A route is a node in a tree of clearings, listed breadth first.
type route struct {
	parent     int
	first, end int // its children
	// run is what the route clears last, from the given tube.
	run  tube
	tube uint8
	// arrives means that the run lies on a hidden cell.
	arrives bool
	// spare is the skeleton's before the hidden cell is counted in.
	spare int
	// wanted means that the route is, or leads to, one that is being scored.
	wanted bool
	kept   int // completions that stay solvable
}

type planner struct {
	borderSearch
	routes []route
	// viable counts the completions that were found solvable as they stand.
	viable int
	// undecided is set once a completion has been left without a verdict.
	undecided bool
}

// Uncover plans the way to a hidden cell.
func Uncover(ctx context.Context, p *Problem, memory int64) Plan {
	if !p.marksFit() {
		return Plan{Unsolvable: true}
	}
	for _, cells := range p.Tubes {
		if len(cells) > 0 && cells[len(cells)-1] == Unknown {
			return Plan{Found: true}
		}
	}
	if p.Colors == len(p.Tubes) {
		return Plan{Unsolvable: !p.maySortItself()}
	}
	var known layout
	known.read(p)
	m := &meter{ctx: ctx, memory: memory}
	pl := &planner{borderSearch: borderSearch{meter: m, known: newTable(m)}}
	pl.restart(&known)
	if m.allow(unlimited); !pl.listRoutes() && !pl.addDistantRoute() {
		return Plan{Unsolvable: !m.halted}
	}

	deck := newCompletions(p)
	pl.want(func(i int) bool { return pl.routes[i].arrives })
	pl.score(deck, choiceSamples)
	best := pl.best()
	if deck.exhaustive && !pl.undecided && pl.viable == 0 {
		return Plan{Unsolvable: true}
	}
	if !deck.exhaustive && pl.viable == choiceSamples && pl.routes[best].kept == pl.viable {
		pl.want(func(i int) bool { return i == best })
		pl.score(deck, riskSamples)
	}
	board := newPosition(&known)
	board.follow(pl.order(best))
	tested := pl.viable >= choiceSamples || deck.exhaustive && !pl.undecided
	return Plan{Found: true, Moves: board.moves(), Gamble: !tested || pl.routes[best].kept < pl.viable}
}

// order returns the tubes that a route clears, last first.
func (pl *planner) order(i int) []uint8 {
	var tubes []uint8
	for ; i > 0; i = pl.routes[i].parent {
		tubes = append(tubes, pl.routes[i].tube)
	}
	return tubes
}

// listRoutes grows the tree up to its limit, and reports whether a route arrives.
func (pl *planner) listRoutes() (arrives bool) {
	start := pl.skeleton
	pl.routes = []route{{}}
	for i := 0; i < len(pl.routes) && len(pl.routes) < maxRoutes && !pl.halted; i++ {
		if pl.routes[i].arrives {
			continue
		}
		pl.skeleton = start
		pl.walk(i)
		pl.routes[i].first = len(pl.routes)
		for s := pl.mixed; s != 0; s = s.rest() {
			t := s.first()
			if k := pl.key.plus(pl.tubes[t].key()); pl.canClear(t) && pl.known.get(k) == 0 {
				pl.known.put(k, alive)
				arrives = pl.addRoute(i, t) || arrives
			}
		}
		pl.routes[i].end = len(pl.routes)
	}
	pl.skeleton = start
	return arrives
}

func (pl *planner) walk(i int) {
	if i > 0 {
		pl.walk(pl.routes[i].parent)
		pl.clear(int(pl.routes[i].tube))
	}
}

// addRoute extends the route at which the skeleton stands, and reports whether that arrives.
func (pl *planner) addRoute(parent, t int) bool {
	run := pl.tubes[t]
	arrives := pl.floor(t, run.base()).blind
	pl.routes = append(pl.routes, route{
		parent: parent, run: run, tube: uint8(t), arrives: arrives, spare: pl.spare - bit(pl.needsTube(t)),
	})
	return arrives
}

// addDistantRoute replaces the tree by any one route, if there is one.
func (pl *planner) addDistantRoute() bool {
	pl.known.reset()
	pl.allow(unlimited)
	pl.blindGoal, pl.tracing = true, true
	if !pl.solvable() {
		return false
	}
	pl.blindGoal, pl.tracing = false, false
	pl.routes = []route{{}}
	for i := range pl.cleared {
		t := int(pl.cleared[len(pl.cleared)-1-i])
		pl.routes[i].first, pl.routes[i].end = i+1, i+2
		if !pl.addRoute(i, t) {
			pl.clear(t)
		}
	}
	return true
}

// want chooses the routes to score.
func (pl *planner) want(chosen func(i int) bool) {
	for i := len(pl.routes) - 1; i > 0; i-- {
		r := &pl.routes[i]
		r.wanted = chosen(i)
		for _, child := range pl.routes[r.first:r.end] {
			r.wanted = r.wanted || child.wanted
		}
	}
}

// score tries the wanted routes on all completions, or until enough were solvable.
func (pl *planner) score(deck *completions, enough int) {
	var filled layout
	var kept []int
	for limit := pl.nodes + planNodes; (deck.exhaustive || pl.viable < enough) && deck.next(); {
		if pl.nodes > limit || deck.dealt > maxSamples || pl.ctx.Err() != nil {
			pl.undecided = true
			return
		}
		filled.read(&deck.board)
		pl.restart(&filled)
		pl.known.reset()
		pl.allow(sampleNodes)
		viable := pl.solvable()
		if kept = kept[:0]; viable {
			kept = pl.keepers(kept, 0)
		}
		if pl.halted {
			pl.undecided = true
			continue
		}
		pl.viable += bit(viable)
		for _, i := range kept {
			pl.routes[i].kept++
		}
	}
}

// keepers appends the arriving routes below this one that keep the skeleton solvable.
func (pl *planner) keepers(kept []int, parent int) []int {
	for i := pl.routes[parent].first; i < pl.routes[parent].end; i++ {
		r := &pl.routes[i]
		t := int(r.tube)
		if !r.wanted {
			continue
		}
		if pl.tubes[t].base() != r.run.base() {
			// The hidden cell has the run's own colour, so no border goes.
			kept = append(kept, i)
			continue
		}
		run := pl.clear(t)
		if solvable := pl.solvable(); solvable && r.arrives {
			kept = append(kept, i)
		} else if solvable {
			kept = pl.keepers(kept, i)
		}
		pl.restore(t, run)
	}
	return kept
}

// best returns the arriving route that keeps the most completions, then the one
// that leaves the most tubes spare, then the nearest.
func (pl *planner) best() int {
	best := 0
	for i, r := range pl.routes {
		b := pl.routes[best]
		if r.arrives && (best == 0 || r.kept > b.kept || r.kept == b.kept && r.spare > b.spare) {
			best = i
		}
	}
	return best
}

// Package uncover plans a round on a colour-sort board with hidden cells: the
// steps that the player makes before reporting what has appeared.
//
// Each round is a switch between apps, so it should uncover many cells. But each
// cell uses up room, and a dead end costs a restart. The planner lists routes (see
// [obstacle.Route]), colours the hidden cells in many ways, and counts for each route
// the colourings that it leaves solvable.
//
//	r r b . .
//	? ? ? . .
//	? ? ? . .
//	1 2 3 4 5
//
// Pouring both reds into tube 4 uncovers two cells and keeps tube 5 free. Pouring the
// blue as well uncovers a third, which is worth it unless too many colourings are then
// lost. Once no colouring seems solvable anyway, nothing can be lost, so the planner
// uncovers all that it can for the next attempt. On classic tubes it also rehearses
// the rounds that would follow each route.
//
// It calls a board unsolvable in two cases, both of which hold for every colouring.
// It may have tried them all. Or nothing new can ever be seen, and without that the
// board cannot be solved. So a player who restarts a solvable level with all that was
// seen always gets to see more.
package uncover

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort/internal/obstacle"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

const (
	// routesPerCount routes compete for each number of cells uncovered.
	routesPerCount = 16
	// They face firstSamples solvable colourings. Then the worse half drops out and
	// the samples double, up to choiceSamples. If the winner has lost none, it faces
	// riskSamples in all before it is called no gamble.
	firstSamples  = 16
	choiceSamples = 128
	riskSamples   = 1024
	maxSamples    = 4096    // solvable or not
	sampleNodes   = 1 << 14 // for one colouring
	planNodes     = 1 << 19 // for all of them
	unlimited     = 1 << 60
	// Each route is rehearsed on this many colourings, on boards with at most
	// maxRehearsedCells hidden: the work grows with the square of that.
	rehearsals        = 96
	maxRehearsedCells = 64
)

// What a route is worth, in cells uncovered. Tuned on levels of 12 colours, where
// more care saves restarts and costs rounds.
const (
	// survivalWorth is for keeping every solvable colouring solvable. A rehearsal
	// charges for dead ends itself, so less is left to add.
	survivalWorth          = 4
	rehearsedSurvivalWorth = 1.5
	moveCost               = 0.01 // which only breaks ties
)

// A Plan says how to go on. With neither moves nor a verdict, the planner gave up.
type Plan struct {
	Moves []search.Move
	// Gamble is set unless Moves kept every solvable colouring solvable, of all of
	// them if they are few and of a large sample otherwise.
	Gamble     bool
	Unsolvable bool
}

// A candidate is a route with the number of colourings that it has kept solvable.
type candidate struct {
	obstacle.Route
	kept int
	// future is the mean worth of its rehearsals.
	future float64
}

type planner struct {
	ctx        context.Context
	meter      *search.Meter
	dealer     *dealer
	solvable   judge
	candidates []candidate
	// viable counts the colourings that were found solvable as they stand.
	viable int
	// undecided is set once a colouring has been left without a verdict.
	undecided     bool
	survivalWorth float64
}

// Make plans a round on a board whose hidden cells are all out of view.
func Make(ctx context.Context, p *obstacle.Problem, decks Decks, memory int64) Plan {
	pl := &planner{ctx: ctx, meter: search.NewMeter(ctx, memory/4), dealer: newDealer(decks), survivalWorth: survivalWorth}
	classic, isClassic := p.Classic()
	if isClassic {
		pl.solvable = classicJudge(pl.meter, classic)
	} else {
		pl.solvable = obstacleJudge(pl.meter, p)
	}
	proved := pl.findRoutes(p, memory*3/4)
	if len(pl.candidates) == 0 {
		// The proof takes a tube that only seems finished not to be. Where it can be
		// checked, it has to hold without that.
		if pl.dealer.exhaustive {
			pl.score(1)
			proved = pl.viable == 0 && (proved || !pl.undecided)
		}
		return Plan{Unsolvable: proved}
	}
	if isClassic && len(pl.candidates) > 1 && len(decks.List[0].Cells) <= maxRehearsedCells {
		pl.rehearse(&rehearsal{tubes: len(classic.Tubes), height: classic.Height}, newDealer(decks))
	}
	for samples := firstSamples; samples <= choiceSamples; samples *= 2 {
		pl.score(samples)
		slices.SortStableFunc(pl.candidates, func(x, y candidate) int { return cmp.Compare(pl.worth(y), pl.worth(x)) })
		pl.candidates = pl.candidates[:(len(pl.candidates)+1)/2]
	}
	pl.candidates = pl.candidates[:1]
	best, complete := &pl.candidates[0], pl.dealer.exhaustive && !pl.undecided
	switch {
	case complete && pl.viable == 0:
		return Plan{Unsolvable: true}
	case best.Cells == 0 && !best.Lasting && best.kept == 0:
		return Plan{}
	case pl.viable >= choiceSamples && best.kept == pl.viable:
		pl.score(riskSamples)
	}
	return Plan{Moves: best.Moves, Gamble: !complete && pl.viable < choiceSamples || best.kept < pl.viable}
}

// findRoutes lists the candidates. If there are none, it reports whether that is
// a proof that the board is unsolvable.
func (pl *planner) findRoutes(p *obstacle.Problem, memory int64) (proved bool) {
	meter := search.NewMeter(pl.ctx, memory/2)
	meter.Allow(unlimited)
	explorer := obstacle.NewExplorer(meter, p)
	mayBeSolved := explorer.MayBeSolved()
	routes := shortlist(explorer.Routes(memory / 2))
	for i := range routes {
		explorer.Spell(&routes[i])
	}
	meter.Allow(unlimited)
	switch classic, isClassic := p.Classic(); {
	case len(routes) > 0 && routes[0].Cells > 0:
	case isClassic && classic.Colors == len(classic.Tubes):
		proved = true // nothing can move
	case isClassic:
		classic.Tubes = slices.Clone(classic.Tubes)
		for t, cells := range classic.Tubes {
			classic.Tubes[t] = bytes.ReplaceAll(cells, []byte{obstacle.Unknown}, []byte{search.Unknown})
		}
		routes = nil
		if moves := search.Reach(meter, classic); moves != nil {
			routes = append(routes, explorer.Follow(moves))
		}
		proved = !meter.Halted()
	case len(routes) == 0:
		routes, proved = explorer.AnyRoute()
	}
	for _, r := range routes {
		pl.candidates = append(pl.candidates, candidate{Route: r})
	}
	return proved && !mayBeSolved
}

// shortlist returns the easiest routes for each number of cells, the most cells first.
// Those that uncover none are a last resort.
func shortlist(routes []obstacle.Route) (chosen []obstacle.Route) {
	slices.SortStableFunc(routes, func(x, y obstacle.Route) int {
		return cmp.Or(cmp.Compare(y.Cells, x.Cells), cmp.Compare(y.Ease, x.Ease))
	})
	for i, r := range routes {
		if (i < routesPerCount || routes[i-routesPerCount].Cells != r.Cells) && (r.Cells > 0 || routes[0].Cells == 0) {
			chosen = append(chosen, r)
		}
	}
	return chosen
}

// rehearse fills in each candidate's future.
func (pl *planner) rehearse(r *rehearsal, colorings *dealer) {
	for colorings.dealt < rehearsals && pl.ctx.Err() == nil {
		coloring, ok := colorings.next()
		if !ok {
			break
		}
		for i := range pl.candidates {
			c := &pl.candidates[i]
			c.future += (r.play(c.End, coloring.Cells) - c.future) / float64(colorings.dealt)
		}
	}
	pl.survivalWorth = rehearsedSurvivalWorth
}

// score tries the candidates on all colourings, or until enough were solvable.
func (pl *planner) score(enough int) {
	for pl.viable < enough || pl.dealer.exhaustive && len(pl.candidates) > 0 {
		if pl.meter.Nodes() > planNodes || pl.dealer.dealt >= maxSamples || pl.ctx.Err() != nil {
			pl.undecided = true
			return
		}
		coloring, ok := pl.dealer.next()
		if !ok {
			return
		}
		pl.meter.Allow(sampleNodes)
		if !pl.solvable(coloring, nil) {
			pl.undecided = pl.undecided || pl.meter.Halted()
			continue
		}
		pl.viable++
		for i := range pl.candidates {
			pl.meter.Allow(sampleNodes)
			if pl.solvable(coloring, &pl.candidates[i].Route) {
				pl.candidates[i].kept++
			}
		}
	}
}

// worth values a candidate in cells.
func (pl *planner) worth(c candidate) float64 {
	if pl.dealer.exhaustive && c.kept == 0 {
		return math.Inf(-1)
	}
	return float64(c.Cells) + c.future + pl.survivalWorth*float64(c.kept)/float64(max(pl.viable, 1)) - moveCost*float64(len(c.Moves))
}

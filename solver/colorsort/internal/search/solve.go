package search

import (
	"context"
	"math"
	"sync"

	"github.com/unstuck/unstuck/solver/colorsort/internal/bestfirst"
	"github.com/unstuck/unstuck/solver/internal/crew"
)

// Options steer [Solve].
type Options struct {
	// Fast stops at the first good solution.
	Fast bool
	// Memory is the most bytes that tables may take.
	Memory int64
	// Progress, if set, hears of each better solution or bound.
	Progress func(best, bound int)
	// Borrow, if set, lends more threads; see package crew.
	Borrow func(work func(context.Context)) bool
}

// An Outcome is what a search has established.
type Outcome struct {
	// Moves is the best solution found, or nil.
	Moves []Move
	// Bound is a length that no solution can beat.
	Bound int
	// Unsolvable is set only on proof.
	Unsolvable bool
}

const (
	// firstTurn is enough nodes to settle most levels of real games.
	firstTurn = 1 << 14
	fastTurn  = 1 << 12
	// Turns double up to longestTurn, which takes some tens of milliseconds at most.
	// Shorter ones are not worth another thread.
	longestTurn = 1 << 16
	// The exact search starts afresh, in another order, after this many nodes. That
	// costs little, as its table stays, and an unlucky first move cannot hold it long.
	probeNodes = 1 << 14
	// Under ball rules it raises the budget in strides and then comes back down,
	// because one more unit of waste adds few positions to those searched before.
	ballStride = 6
	// A board that fails with this much waste may well be unsolvable.
	doubtfulWaste = 2
	// The best-first search takes over at once on a board with at most tightSpares spare
	// tubes for tightColors or more. On others it does so after trialRounds, unless they
	// found a solution with less than muchWaste.
	tightSpares, tightColors = 2, 8
	trialRounds, muchWaste   = 2, 5
	// If after hopefulRounds more than wideGap moves lie between the bound and the best
	// solution, a proof is unlikely and the beams get most of the work. The best-first
	// search closes wider gaps.
	hopefulRounds    = 10
	wideGap          = 4
	wideGapBestFirst = 14
	// The beams may take one part in this many of the memory. The best-first search
	// leaves them one part in bestFirstLeaves, and about as much to the border search.
	beamShare       = 3
	bestFirstLeaves = 10
)

// A race runs the searches in rounds. In each, the search for a proof, the border
// search and the shorteners get a turn of so many nodes, and then learn what the
// others have found. Each picks up about where it stopped.
type race struct {
	Options
	Outcome
	problem *Problem
	layout  layout
	crew    crew.Crew
	rounds  int
	floor   int // the bound at the start, to which waste adds
	// guide is the order in which Moves removes the borders.
	guide []border

	// The exact search and the border search share these, and so a thread.
	meter meter
	board position

	exact exact
	// bestFirst, unless nil, takes the exact search's place for as long as it can go on.
	bestFirst      *bestfirst.Search
	mayGoBestFirst bool
	border         *borderSearch
	// probe is for the exact search, and dive for the border search.
	probe, dive ration

	shorteners []*shortener
	beamMemory int64
}

// A ration is how many nodes a depth-first search gets before it starts afresh.
type ration struct {
	nodes int64
	puts  int // what its table had learnt when it last did
	used  bool
}

// next returns the next ration, which is at least the given nodes. Passing over what
// has failed before takes nodes too, so a search that got no further with its last
// ration gets a larger one.
func (r *ration) next(least int64, t *table) int64 {
	if r.used && t.puts == r.puts {
		r.nodes *= 2
	}
	r.nodes, r.puts, r.used = max(r.nodes, least), t.puts, true
	return r.nodes
}

// Solve searches an unsolved board without hidden cells, until it has a proof or
// runs out of time or memory.
func Solve(ctx context.Context, p *Problem, opts Options) Outcome {
	if !p.marksFit() {
		return Outcome{Unsolvable: true}
	}
	r := newRace(ctx, p, opts)
	turn := int64(firstTurn)
	if opts.Fast {
		turn = fastTurn
	}
	defer r.retire()
	for ctx.Err() == nil && r.round(turn) {
		if turn = min(2*turn, longestTurn); turn == longestTurn {
			r.crew.Borrow = opts.Borrow
		}
	}
	if opts.Fast && r.Moves != nil {
		r.polish()
	}
	return r.Outcome
}

// retired holds races for their buffers. On an everyday level, allocating those
// would take a fifth of the time.
var retired = sync.Pool{New: func() any { return new(race) }}

func newRace(ctx context.Context, p *Problem, opts Options) *race {
	r := retired.Get().(*race)
	r.Options, r.problem, r.beamMemory = opts, p, opts.Memory/beamShare
	r.layout.read(p)
	// The best-first search has no solution until it has the best, so it is not for fast mode.
	if r.mayGoBestFirst = p.Ball && !r.layout.marked && !opts.Fast && bestfirst.Fits(p.Colors, p.Height); r.mayGoBestFirst {
		r.beamMemory = opts.Memory / bestFirstLeaves
	}
	r.meter = meter{ctx: ctx, memory: opts.Memory - r.beamMemory}
	r.board.begin(&r.layout)
	r.floor = r.board.bound()
	r.Bound = r.floor
	first := r.exact.failed.directory
	r.exact.position, r.exact.meter, r.exact.failed = &r.board, &r.meter, newTable(&r.meter)
	r.exact.failed.directory = first
	return r
}

// retire forgets all but the small buffers, and offers those to the next race.
func (r *race) retire() {
	r.crew.Dismiss()
	if r.bestFirst != nil {
		r.bestFirst.Close()
	}
	floors, trail, choices, first := r.layout.floors, r.board.trail, r.exact.choices, r.exact.failed.firstPage()
	*r = race{}
	r.layout.floors, r.board.trail, r.exact.choices, r.exact.failed.directory = floors, trail, choices, first
	retired.Put(r)
}

// round gives each search a turn and reports whether another round could help.
func (r *race) round(turn int64) bool {
	if r.mayGoBestFirst && r.seemsWasteful() {
		r.goBestFirst()
	}
	proofTurn, beamTurn := turn, turn/48
	if r.rounds++; r.rounds > hopefulRounds && r.proofUnlikely() {
		proofTurn, beamTurn = turn/4, turn/3
	}
	if r.rounds > 1 && r.bestFirst == nil {
		var hopeful bool
		shortening := r.shorten(beamTurn, func() { hopeful = r.proveAndDecide(proofTurn, turn) })
		return !r.over() && (hopeful || shortening)
	}
	// The first turn settles most boards, and the best-first search can use all the
	// threads by itself, so the shorteners wait for those.
	hopeful := r.proveAndDecide(proofTurn, turn)
	return !r.over() && (r.shorten(beamTurn) || hopeful) && !r.over()
}

// seemsWasteful reports whether the shortest solution is likely to have much waste.
// With little, the exact search is quicker, as its order leads it straight to the goal.
func (r *race) seemsWasteful() bool {
	if r.layout.count-r.layout.colors <= tightSpares && r.layout.colors >= tightColors {
		return true
	}
	return r.rounds >= trialRounds && r.most() >= muchWaste
}

func (r *race) goBestFirst() {
	p, memory := r.problem, r.meter.memory-r.meter.memory/bestFirstLeaves
	if r.mayGoBestFirst, r.bestFirst = false, bestfirst.New(p.Tubes, p.Colors, p.Height, memory); r.bestFirst != nil {
		r.meter.memory -= memory
	}
}

func (r *race) proofUnlikely() bool {
	gap := wideGap
	if r.bestFirst != nil {
		gap = wideGapBestFirst
	}
	return r.Moves == nil || len(r.Moves)-r.Bound > gap
}

func (r *race) settled() bool { return r.Unsolvable || r.Moves != nil && len(r.Moves) == r.Bound }

func (r *race) over() bool { return r.settled() || r.Fast && r.Moves != nil }

// proveAndDecide reports whether either could go on.
func (r *race) proveAndDecide(proofTurn, borderTurn int64) bool {
	proving := r.prove(proofTurn)
	return r.Moves == nil && !r.Unsolvable && r.decide(borderTurn) || proving
}

// prove closes the gap between the bound and the best solution, and reports
// whether it could go on.
func (r *race) prove(turn int64) bool {
	if r.bestFirst != nil {
		if hopeful := r.proveBestFirst(turn); hopeful || r.settled() {
			return hopeful
		}
		r.meter.memory += r.bestFirst.Close()
		r.bestFirst = nil
		return true
	}
	end := r.meter.nodes + turn
	r.meter.halt()
	for !r.settled() && !r.exact.failed.full && r.Bound-r.floor <= maxWaste {
		if r.meter.halted {
			if r.meter.nodes >= end || r.meter.ctx.Err() != nil {
				return true
			}
			r.exact.salt = uint64(r.meter.nodes) << 32
			r.meter.allow(r.probe.next(min(turn, probeNodes), &r.exact.failed))
		}
		budget := r.Bound - r.floor
		if r.layout.ball && budget > 0 {
			budget = min(budget+ballStride, r.most(), maxWaste)
		}
		if r.exact.solvableWithin(budget) {
			r.record(&r.board)
		} else if !r.meter.halted {
			r.Bound = r.floor + budget + 1
			r.report()
			if r.border == nil && r.Moves == nil && budget >= doubtfulWaste {
				r.decide(probeNodes)
			}
		}
	}
	return false
}

func (r *race) proveBestFirst(turn int64) bool {
	hopeful := r.bestFirst.Run(r.meter.ctx, &r.crew, int(turn), r.most()+1)
	if bound := r.floor + r.bestFirst.LeastWaste(); bound > r.Bound {
		r.Bound = bound
		r.report()
	}
	if r.bestFirst.Solved() {
		for _, p := range r.bestFirst.Solution(r.problem.Tubes) {
			r.board.pour(p.From, p.To, p.Balls)
		}
		r.record(&r.board)
	}
	return hopeful
}

// most returns the greatest waste with which a solution would be the best so far.
func (r *race) most() int {
	if r.Moves == nil {
		return math.MaxInt16
	}
	return len(r.Moves) - 1 - r.floor
}

// decide looks for any solution, or a proof that there is none. It reports
// whether it should go on.
func (r *race) decide(turn int64) bool {
	if r.border == nil {
		r.border = &borderSearch{meter: &r.meter, known: newTable(&r.meter), tracing: true}
		r.border.restart(&r.layout)
	}
	if r.border.known.full {
		return false
	}
	r.meter.allow(r.dive.next(turn, &r.border.known))
	if r.border.solvable() {
		r.board.follow(r.border.cleared)
		r.board.meetMarks()
		r.record(&r.board)
		return false
	}
	if !r.meter.halted {
		r.Outcome = Outcome{Unsolvable: true}
	}
	return !r.Unsolvable
}

// record takes the solution in a board's trail, if it is the best so far, and takes
// the board back to the start if there is more to do.
func (r *race) record(board *position) {
	if r.Moves == nil || board.cost() < len(r.Moves) {
		r.Moves = board.moves()
		r.report()
		if r.settled() {
			return
		}
		// A new list, since the beams that are under way follow the old one.
		r.guide = board.bordersRemoved(make([]border, 0, r.layout.borders()))
	}
	board.restart()
}

func (r *race) report() {
	if r.Progress != nil {
		r.Progress(len(r.Moves), r.Bound)
	}
}

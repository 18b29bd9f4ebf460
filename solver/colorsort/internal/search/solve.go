package search

import (
	"context"
	"math"
	"sync"
)

// Options steer [Solve].
type Options struct {
	// Fast stops at the first good solution.
	Fast bool
	// Memory is the most bytes that tables may take.
	Memory int64
	// Progress, if set, hears of each better solution or bound.
	Progress func(best, bound int)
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
	// The exact search starts afresh, in another order, after this many nodes. That
	// costs little, as its table stays, and an unlucky first move cannot hold it long.
	probeNodes = 1 << 14
	// Under ball rules it raises the budget in strides and then comes back down,
	// because one more unit of waste adds few positions to those searched before.
	ballStride = 6
	// A board that fails with this much waste may well be unsolvable.
	doubtfulWaste = 2
	// Once turns are this long and more than wideGap moves lie between the bound
	// and the best solution, a proof is unlikely and the beam gets most of the time.
	longTurn = 1 << 18
	wideGap  = 4
	// The beams, which double in width, may take one part in this many of the memory.
	beamShare = 3
	minWidth  = 4
	// A wider beam would take more than a few milliseconds to sort its leads, and
	// could not be stopped meanwhile.
	maxWidth = 1 << 14
	// nodesPerLead is roughly what a beam spends on a position, over all its tolls.
	nodesPerLead = 24
)

// A race gives turns to the three searches, each twice as long as the last. The
// exact search and the border search keep their tables between turns, so they
// pick up about where they stopped.
type race struct {
	Options
	Outcome
	layout layout
	meter  meter
	board  position
	floor  int // the bound at the start, to which waste adds
	// guide is the order in which Moves removes the borders.
	guide []border
	// probe is how many nodes the exact search gets before it starts afresh, and
	// failures how many it had recorded when it last did.
	probe    int64
	failures int

	exact      exact
	border     *borderSearch
	beam       *beam
	beamMemory int64 // left for wider beams
}

// Solve searches an unsolved board without hidden cells, until it has a proof or
// runs out of time or memory.
func Solve(ctx context.Context, p *Problem, opts Options) Outcome {
	if !p.marksFit() {
		return Outcome{Unsolvable: true}
	}
	r := newRace(ctx, p, opts)
	defer r.retire()
	turn := int64(firstTurn)
	if opts.Fast {
		turn = fastTurn
	}
	for ctx.Err() == nil && r.round(turn) {
		turn = min(2*turn, math.MaxInt32)
	}
	return r.Outcome
}

// retired holds races for their buffers. On an everyday level, allocating those
// would take a fifth of the time.
var retired = sync.Pool{New: func() any { return new(race) }}

func newRace(ctx context.Context, p *Problem, opts Options) *race {
	r := retired.Get().(*race)
	r.Options, r.beamMemory, r.probe = opts, opts.Memory/beamShare, probeNodes
	r.layout.read(p)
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
	floors, trail, choices, first := r.layout.floors, r.board.trail, r.exact.choices, r.exact.failed.firstPage()
	*r = race{}
	r.layout.floors, r.board.trail, r.exact.choices, r.exact.failed.directory = floors, trail, choices, first
	retired.Put(r)
}

// round gives each search a turn and reports whether another round could help.
func (r *race) round(turn int64) bool {
	proofTurn, beamTurn := turn, turn/16
	if turn >= longTurn && (r.Moves == nil || len(r.Moves)-r.Bound > wideGap) {
		proofTurn, beamTurn = turn/8, turn/2
	}
	proving := r.prove(proofTurn)
	deciding := r.Moves == nil && !r.Unsolvable && r.decide(turn)
	if r.settled() {
		return false
	}
	shortening := r.shorten(beamTurn)
	if r.settled() || r.Fast && r.Moves != nil {
		return false
	}
	return proving || deciding || shortening
}

func (r *race) settled() bool { return r.Unsolvable || r.Moves != nil && len(r.Moves) == r.Bound }

// prove closes the gap between the bound and the best solution, and reports
// whether it could go on.
func (r *race) prove(turn int64) bool {
	end := r.meter.nodes + turn
	r.meter.allow(min(turn, r.probe))
	for !r.settled() && !r.exact.failed.full && r.Bound-r.floor <= maxWaste {
		if r.meter.halted {
			if r.exact.salt = uint64(r.meter.nodes) << 32; r.meter.nodes >= end || r.meter.ctx.Err() != nil {
				return true
			}
			r.nextProbe()
		}
		budget := r.Bound - r.floor
		if r.layout.ball && budget > 0 {
			budget = min(budget+ballStride, r.most(), maxWaste)
		}
		if r.exact.solvableWithin(budget) {
			r.record()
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

// nextProbe starts one. Going over what has failed before takes nodes too, and a
// run of balls can be shared out in more ways than a probe has nodes, so one that
// got no further is followed by a longer one.
func (r *race) nextProbe() {
	if r.exact.failures == r.failures {
		r.probe *= 2
	}
	r.failures = r.exact.failures
	r.meter.allow(r.probe)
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
	if r.meter.allow(turn); r.border.solvable() {
		r.board.follow(r.border.cleared)
		r.board.meetMarks()
		r.record()
		return false
	}
	if !r.meter.halted {
		r.Outcome = Outcome{Unsolvable: true}
	}
	return !r.Unsolvable
}

// shorten runs a beam as wide as the turn and the memory allow, and reports
// whether a later one could do better.
func (r *race) shorten(turn int64) bool {
	width, bytes := 0, r.layout.beamBytes()
	if r.beam != nil {
		width = r.beam.width
	}
	affordable := int(min(r.beamMemory/bytes, maxWidth))
	if wider := min(affordable, max(minWidth, int(turn)/(nodesPerLead*max(1, r.layout.borders())))); wider > width {
		r.beam = newBeam(&r.board, &r.meter, wider)
		r.beamMemory -= int64(wider) * bytes
	}
	if r.beam == nil {
		return false
	}
	before := len(r.Moves)
	r.meter.allow(unlimited)
	// A toll polishes the best solution, and a negative one looks for a different one.
	for _, toll := range [...]int{0, wastePoints, -wastePoints * 3 / 8} {
		if r.settled() || r.meter.halted || r.Moves == nil && toll != 0 {
			break
		}
		if r.beam.run(r.most(), r.guide, toll) {
			r.record()
		} else {
			r.board.restart()
		}
	}
	return affordable > width || len(r.Moves) != before
}

// record takes the solution in the trail, if it is the best so far, and goes back
// to the start if there is more to do.
func (r *race) record() {
	if r.Moves == nil || r.board.cost() < len(r.Moves) {
		r.Moves = r.board.moves()
		if r.report(); r.settled() {
			return
		}
		r.guide = r.board.bordersRemoved(r.guide[:0])
	}
	r.board.restart()
}

func (r *race) report() {
	if r.Progress != nil {
		r.Progress(len(r.Moves), r.Bound)
	}
}

package search

import (
	"context"
	"math"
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
	firstTurn = 1 << 13 // nodes; enough to settle most levels of real games
	// Once turns are this long and more than wideGap moves lie between the bound
	// and the best solution, a proof is unlikely and the beam gets most of the time.
	longTurn = 1 << 19
	wideGap  = 4
	// The beams, which double in width, may take one part in this many of the memory.
	beamShare = 3
	// nodesPerLead is roughly what a beam spends on one position.
	nodesPerLead = 8
)

// A race gives turns to the three searches, each twice as long as the last. The
// exact search and the border search keep their tables between turns, so they
// pick up about where they stopped.
type race struct {
	Options
	Outcome
	layout     layout
	meter      meter
	board      *position
	exact      exact
	border     *borderSearch
	floor      int   // the bound at the start, to which waste adds
	width      int   // of the last beam
	beamMemory int64 // left for beams
}

// Solve searches an unsolved board without hidden cells, until it has a proof or
// runs out of time or memory.
func Solve(ctx context.Context, p *Problem, opts Options) Outcome {
	if !p.marksFit() {
		return Outcome{Unsolvable: true}
	}
	r := &race{Options: opts, beamMemory: opts.Memory / beamShare}
	r.layout.read(p)
	r.meter = meter{ctx: ctx, memory: opts.Memory - r.beamMemory}
	r.board = newPosition(&r.layout)
	r.floor = r.board.bound()
	r.Bound = r.floor
	r.exact = exact{position: r.board, meter: &r.meter, failed: newTable(&r.meter), choices: make([]choice, 0, 128)}
	for turn := int64(firstTurn); ctx.Err() == nil; turn *= 2 {
		if !r.round(turn) {
			break
		}
	}
	return r.Outcome
}

// round gives each search a turn and reports whether another round could help.
func (r *race) round(turn int64) bool {
	proofTurn, beamTurn := turn, turn/8
	if turn >= longTurn && (r.Moves == nil || len(r.Moves)-r.Bound > wideGap) {
		proofTurn, beamTurn = turn/8, turn/2
	}
	proving := r.prove(proofTurn)
	deciding := r.Moves == nil && r.decide(turn)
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
	for r.meter.allow(turn); !r.settled() && !r.exact.failed.full && r.Bound-r.floor <= maxWaste; {
		if r.meter.halted {
			return true
		}
		if len(r.board.trail) > 0 {
			r.board.restart()
		}
		budget := r.Bound - r.floor
		if r.layout.ball && budget > 0 {
			budget = min(budget+K[40], r.most(), maxWaste)
		}
		if r.exact.solvableWithin(budget) {
			r.record()
		} else if !r.meter.halted {
			r.Bound = r.floor + budget + 1
			r.report()
		}
	}
	return false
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
		r.board.restart()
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

// shorten runs a wider beam than the last, if the turn is long enough for one,
// and reports whether there is memory for more.
func (r *race) shorten(turn int64) bool {
	bytes := r.layout.beamBytes()
	widest := int(r.beamMemory / bytes)
	if widest <= r.width {
		return false
	}
	width := min(widest, max(K[23], int(turn)/(nodesPerLead*max(1, r.layout.borders()))))
	if width <= r.width {
		return true
	}
	r.width, r.beamMemory = width, r.beamMemory-int64(width)*bytes
	r.meter.allow(unlimited)
	if newBeam(r.board, &r.meter, width).run(r.most(), nil, 0) {
		r.record()
	}
	r.board.restart()
	return true
}

// record takes the solution in the trail, if it is the best so far.
func (r *race) record() {
	if r.Moves == nil || r.board.cost(0) < len(r.Moves) {
		r.Moves = r.board.moves()
		r.report()
	}
}

func (r *race) report() {
	if r.Progress != nil {
		r.Progress(len(r.Moves), r.Bound)
	}
}

package obstacle

import (
	"context"
	"math"
	"sync"

	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

const (
	// firstTurn is enough nodes to settle most levels of real games.
	firstTurn = 1 << 15
	fastTurn  = 1 << 12
	// A board that fails with this much waste may well be unsolvable, and gets a
	// turn of doubtTurn nodes to show it.
	doubtfulWaste = 2
	doubtTurn     = 1 << 12
	// Once more than wideGap moves lie between the bound and the best solution, a
	// proof is unlikely and the beam gets most of the time.
	wideGap = 4
	// The beams, which double in width, may take one part in beamShare of the memory.
	// The tables that start afresh each turn get as much, and the proof the rest.
	beamShare = 4
	minWidth  = 8
	// A wider beam would take more than a few milliseconds to sort its leads, and
	// could not be stopped meanwhile.
	maxWidth = 1 << 14
	// nodesPerLead is roughly what a beam spends on a position.
	nodesPerLead = 8
	// Under ball rules one pour can waste many moves, so ease has to weigh more.
	ballCaution = 2
)

// A race gives turns to the three searches, each twice as long as the last.
type race struct {
	search.Options
	search.Outcome
	exact
	ctx   context.Context
	floor int // the bound at the start, to which waste adds
	// proofMeter holds the memory of the table of failures, and trialMeter that of
	// the table which the beam and the search without a budget share.
	proofMeter, trialMeter *search.Meter
	// undecidable is set once the search without a budget has run out of memory.
	undecidable bool
	// beamSolved is set once there is a solution good enough for fast mode.
	beamSolved bool
	beam       *beam
	beamMemory int64 // left for wider beams
}

// retired holds races for their buffers, which take longer to allocate than an
// everyday level takes to solve.
var retired = sync.Pool{New: func() any { return new(race) }}

// Solve searches an unsolved board without hidden cells, until it has a proof or
// runs out of time or memory.
func Solve(ctx context.Context, p *Problem, opts search.Options) search.Outcome {
	r := newRace(ctx, p, opts)
	defer r.retire()
	if r.hopeless() {
		return search.Outcome{Unsolvable: true}
	}
	turn := int64(firstTurn)
	if opts.Fast {
		turn = fastTurn
	}
	for first := true; ctx.Err() == nil && r.round(turn, first); first = false {
		turn = min(2*turn, math.MaxInt32)
	}
	return r.Outcome
}

func newRace(ctx context.Context, p *Problem, opts search.Options) *race {
	r := retired.Get().(*race)
	share := opts.Memory / beamShare
	r.Options, r.Outcome, r.ctx, r.beamMemory, r.undecidable, r.beamSolved = opts, search.Outcome{}, ctx, share, false, false
	r.proofMeter, r.trialMeter = search.NewMeter(ctx, opts.Memory-2*share), search.NewMeter(ctx, share)
	r.failed.Reuse(r.proofMeter)
	r.entered.Reuse(r.trialMeter)
	r.begin(p)
	r.floor = r.bound()
	r.Bound = r.floor
	return r
}

// retire forgets all but the small buffers, and offers those to the next race.
func (r *race) retire() {
	r.failed.Release()
	r.entered.Release()
	r.Options, r.Outcome, r.Problem, r.ctx, r.beam = search.Options{}, search.Outcome{}, nil, nil, nil
	r.meter, r.proofMeter, r.trialMeter = nil, nil, nil
	retired.Put(r)
}

// round gives each search a turn and reports whether another round could help.
func (r *race) round(turn int64, first bool) bool {
	proofTurn, beamTurn := turn, turn/4
	if !first && (r.Moves == nil || len(r.Moves)-r.Bound > wideGap) {
		proofTurn, beamTurn = turn/4, turn
	}
	proving := r.prove(proofTurn)
	if first && !r.settled() {
		r.askClassic()
	}
	shortening := !r.settled() && r.shorten(beamTurn)
	foundNow := r.Moves == nil
	deciding := r.Moves == nil && !r.Unsolvable && r.findAny(turn/2)
	// A solution of the search without a budget may ramble, so a beam gets to try first.
	if r.settled() || r.Fast && r.Moves != nil && (r.beamSolved || !first && !foundNow) {
		return false
	}
	return proving || deciding || shortening
}

func (r *race) settled() bool { return r.Unsolvable || r.Moves != nil && len(r.Moves) == r.Bound }

// prove raises the bound until it finds a solution, and reports whether it could go on.
func (r *race) prove(turn int64) bool {
	r.proofMeter.Allow(turn)
	for !r.settled() && !r.failed.Full() && r.Bound-r.floor <= maxWaste {
		budget := r.Bound - r.floor
		r.meter = r.proofMeter
		if r.solvableWithin(budget) {
			r.record()
		} else if r.proofMeter.Halted() {
			return !r.failed.Full()
		} else {
			r.Bound++
			r.report()
			if budget == doubtfulWaste && r.Moves == nil {
				r.findAny(doubtTurn)
			}
		}
	}
	return false
}

// findAny looks for any solution, or a proof that there is none. It reports
// whether a longer turn could help.
func (r *race) findAny(turn int64) bool {
	if r.undecidable {
		return false
	}
	r.meter = r.trialMeter
	r.meter.Allow(turn)
	solvable, proved := r.decide(wholeRun)
	if !proved && !r.meter.Halted() && r.Ball {
		solvable, proved = r.decide(oneMove)
	}
	switch {
	case solvable:
		r.record()
	case proved:
		r.Outcome = search.Outcome{Unsolvable: true}
	default:
		r.undecidable = r.entered.Full() || !r.meter.Halted()
	}
	return !proved && !r.undecidable
}

// shorten runs a beam as wide as the turn and the memory allow, and reports
// whether a later one could do better.
func (r *race) shorten(turn int64) bool {
	width, bytes := 0, r.beamBytes()
	if r.beam != nil {
		width = r.beam.width
	}
	affordable := int(min(r.beamMemory/bytes, maxWidth))
	wider := min(affordable, max(minWidth, int(turn)/(nodesPerLead*max(1, r.floor))))
	if wider <= width {
		return affordable > width
	}
	r.beam = newBeam(&r.position, r.trialMeter, &r.entered, wider)
	r.beamMemory -= int64(wider) * bytes
	r.runBeam(usualCaution)
	if r.beamSolved {
		r.runBeam(littleCaution)
	} else {
		r.runBeam(greatCaution)
	}
	if r.Ball && !r.beamSolved {
		r.askWater(turn)
	}
	return true
}

// A beam's caution weighs ease against waste. The usual gets through most boards,
// less finds a shorter way on those, and more is for the rest.
const (
	littleCaution = 5
	usualCaution  = 12
	greatCaution  = 40
)

func (r *race) runBeam(caution int) {
	if r.Ball {
		caution *= ballCaution
	}
	r.trialMeter.Allow(math.MaxInt64 / 2)
	if !r.settled() && r.beam.run(r.most(), caution) {
		r.beamSolved = true
		r.record()
	}
}

// most returns the greatest waste with which a solution would be the best so far.
func (r *race) most() int {
	if r.Moves == nil {
		return math.MaxInt16 - maxWaste
	}
	return len(r.Moves) - 1 - r.floor
}

// record takes the solution in the trail, if it is the best so far, and goes back
// to the start.
func (r *race) record() {
	if moves := r.moves(); r.Moves == nil || len(moves) < len(r.Moves) {
		r.Moves = moves
		r.report()
	}
	if !r.settled() {
		r.restart()
	}
}

func (r *race) report() {
	if r.Progress != nil {
		r.Progress(len(r.Moves), r.Bound)
	}
}

// Package race shares a Sokoban level out among the searches: the exact one, its
// scouts, the fast ones of package fess, and the shortener.
//
// They work in rounds. In each, every search gets a turn of a fixed amount of work, on
// any thread, and touches nothing but its own. Between rounds they pass on their
// solutions and the deadlocks that they have learnt, and look for positions that one
// has reached from the start and another from the goals. So neither the clock nor the
// number of threads decides anything but where it all stops.
package race

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/crew"
	"github.com/unstuck/unstuck/solver/sokoban/internal/exact"
	"github.com/unstuck/unstuck/solver/sokoban/internal/fess"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
	"github.com/unstuck/unstuck/solver/sokoban/internal/shorten"
)

// An Outcome is what the searches have established.
type Outcome struct {
	// Pushes is the best solution found, or nil.
	Pushes []maze.Push
	// Bound is a length that no solution can beat.
	Bound int
	// Unsolvable is set only on proof.
	Unsolvable bool
}

// A desk is what the searches that share a turn have to themselves.
type desk struct {
	m      *maze.Maze
	meter  *maze.Meter
	detect *prune.Detector
}

type race struct {
	ctx    context.Context
	m      *maze.Maze
	opts   solver.Options
	shares shares
	crew   crew.Crew
	// meter is for the work between rounds, and for the shortener.
	meter     *maze.Meter
	detectors []*prune.Detector

	exact  *exact.Search
	scouts []*exact.Scout
	fast   []*fess.Search
	short  *shorten.Shortener

	// shared is set once the level has proved hard enough to repay more threads.
	shared bool
	// turns are those of the coming round.
	turns []*turn
	// proved is set as soon as the exact search has the last word.
	proved   atomic.Bool
	best     []maze.Push
	refuted  bool
	reported solver.Progress
}

// A turn is a task in a round, and the solution that it found.
type turn struct {
	work  maze.Work
	run   func(maze.Work) ([]maze.Push, bool)
	found []maze.Push
}

// Run searches an unsolved maze until it has a proof, or with opts.Fast a solution, or
// until time or memory runs out.
func Run(ctx context.Context, m *maze.Maze, opts solver.Options) Outcome {
	r := &race{ctx: ctx, m: m, opts: opts, shares: sharesFor(m, opts), meter: maze.NewMeter(ctx)}
	r.crew.Borrow = opts.Borrow
	defer r.crew.Dismiss()
	d := r.newDesk()
	r.exact = exact.New(d.m, d.meter, d.detect, r.shares.exactMemory)
	r.book(firstTry, r.prove)
	r.round()
	if r.best == nil && !r.over() {
		d := r.newDesk()
		r.scouts = r.exact.Scouts(d.meter, d.detect, r.shares.scoutMemory)
		r.find()
	}
	r.fast, r.detectors = nil, slices.Delete(r.detectors, len(r.detectors)-len(r.fast), len(r.detectors))
	r.exact.Grant(fess.Searches*(r.shares.fastMemory+r.shares.deskMemory) - r.shares.shortMemory)
	r.shared = true
	r.improve()
	return Outcome{Pushes: r.best, Bound: r.exact.LowerBound(), Unsolvable: r.best == nil && (r.refuted || r.exact.Proved())}
}

func (r *race) newDesk() desk {
	d := desk{m: r.m.Fork(), meter: maze.NewMeter(r.ctx)}
	d.detect = prune.New(d.m, d.meter, r.shares.deskMemory)
	r.detectors = append(r.detectors, d.detect)
	return d
}

func (r *race) over() bool {
	return r.refuted || r.exact.Proved() || r.opts.Fast && r.best != nil || r.ctx.Err() != nil
}

// find plays rounds until some search has a solution, or the fast ones give up.
func (r *race) find() {
	for round := 0; r.best == nil && !r.over(); round++ {
		if r.wantsAnotherFast(round) {
			d := r.newDesk()
			r.fast = append(r.fast, fess.New(d.m, d.meter, d.detect, len(r.fast), r.shares.fastMemory))
		}
		work := r.shares.finding
		if r.shared = len(r.fast) > 1; !r.shared {
			work = r.shares.solo
		}
		for i, fast := range r.fast {
			if fast.Finished() {
				continue
			}
			if r.shared && r.fast[0].OnFirstAttempt() {
				r.book(r.shares.favouring[min(i, 1)], fast.Run)
			} else {
				r.book(work.fast, fast.Run)
			}
		}
		if len(r.turns) == 0 {
			return
		}
		r.bookExact(work)
		r.round()
		if !r.exact.Proved() {
			r.refuted = slices.ContainsFunc(r.fast, (*fess.Search).Refuted)
			r.meet()
		}
	}
}

// wantsAnotherFast reports whether one more fast search should join. The first solves most
// levels at its first attempt, and the next few attempts most of the rest, so they join one
// by one, or a single thread would be spread thin.
func (r *race) wantsAnotherFast(round int) bool {
	n := len(r.fast)
	if n == 0 || n == fess.Searches {
		return n == 0
	}
	return round >= n*joinRounds || r.fast[n-1].Finished() || n == 1 && !r.fast[0].OnFirstAttempt()
}

// improve plays rounds of shortening the solution, if there is one, and of proving.
func (r *race) improve() {
	for !r.over() {
		if r.short == nil && r.best != nil {
			r.short = shorten.New(r.m, r.meter, r.best, r.shares.shortMemory)
		}
		r.bookExact(r.shares.improving)
		if r.short != nil && !r.short.Finished() {
			r.book(r.shares.improving.short, r.shorten)
		}
		if len(r.turns) == 0 {
			return
		}
		r.round()
	}
}

// bookExact books the turns of the exact search, which inherits the memory of each
// scout that has finished, and of the scouts.
func (r *race) bookExact(work workShares) {
	r.scouts = slices.DeleteFunc(r.scouts, func(scout *exact.Scout) bool {
		if scout.Finished() {
			r.exact.Grant(scout.Memory())
		}
		return scout.Finished()
	})
	if !r.exact.Finished() {
		r.book(work.exact, r.prove)
	}
	if len(r.scouts) > 0 {
		beat := r.exact.Best()
		r.book(work.scouts, func(work maze.Work) ([]maze.Push, bool) {
			for _, scout := range r.scouts {
				if pushes, ok := scout.Run(work/maze.Work(len(r.scouts)), beat); ok {
					return pushes, true
				}
			}
			return nil, false
		})
	}
}

func (r *race) book(work maze.Work, run func(maze.Work) ([]maze.Push, bool)) {
	r.turns = append(r.turns, &turn{work: work, run: run})
}

func (r *race) prove(work maze.Work) ([]maze.Push, bool) {
	before := r.exact.Best()
	r.exact.Run(work)
	r.proved.Store(r.exact.Proved())
	if r.exact.Best() == before {
		return nil, false
	}
	return r.exact.Solution()
}

func (r *race) shorten(work maze.Work) ([]maze.Push, bool) {
	r.short.Run(work)
	return r.short.Solution(), true
}

// round runs the turns that are booked, the longest first, and takes in what they found.
func (r *race) round() {
	slices.SortStableFunc(r.turns, func(a, b *turn) int { return int(b.work - a.work) })
	tasks := make([]func(), len(r.turns))
	for i, t := range r.turns {
		tasks[i] = func() {
			if r.proved.Load() {
				return
			}
			if pushes, ok := t.run(t.work); ok {
				t.found = pushes
			}
		}
	}
	if r.shared {
		r.crew.Run(tasks...)
	} else {
		// These rounds never borrow a thread, so the first solution can end one.
		for i := 0; i < len(tasks) && (i == 0 || r.turns[i-1].found == nil); i++ {
			tasks[i]()
		}
	}
	if r.exact.Proved() {
		// Whether the other turns ran depends on the threads, so they must not count.
		r.turns = nil
		pushes, _ := r.exact.Solution()
		r.accept(pushes)
	}
	for _, t := range r.turns {
		r.accept(t.found)
	}
	r.turns = nil
	prune.Share(r.detectors)
	r.report()
}

// meet accepts a solution of which a fast search knows one part, and any search the other.
func (r *race) meet() {
	atlases := []fess.Atlas{r.exact}
	for _, scout := range r.scouts {
		atlases = append(atlases, scout)
	}
	for _, fast := range r.fast {
		atlases = append(atlases, fast)
	}
	for i := 0; i < len(r.fast) && r.best == nil; i++ {
		if pushes, ok := r.fast[i].Meet(atlases); ok {
			r.accept(pushes)
			r.report()
		}
	}
}

// accept takes a solution, which may be nil, if it is the best so far.
func (r *race) accept(pushes []maze.Push) {
	if pushes == nil || r.best != nil && len(pushes) >= len(r.best) {
		return
	}
	if r.short != nil && !slices.Equal(pushes, r.short.Solution()) {
		r.short = nil // it was working on a worse one
	}
	tidy := shorten.New(r.m, r.meter, pushes, r.shares.shortMemory)
	tidy.Join()
	r.best = tidy.Solution()
	r.exact.Beat(len(r.best))
}

func (r *race) report() {
	now := solver.Progress{Best: len(r.best), LowerBound: r.exact.LowerBound()}
	if r.opts.Progress != nil && now != r.reported && now.LowerBound != exact.Unbounded {
		r.reported = now
		r.opts.Progress(now)
	}
}

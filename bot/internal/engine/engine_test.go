package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/guard"
	"github.com/unstuck/unstuck/bot/internal/metrics"
	"github.com/unstuck/unstuck/solver"
)

// A riddle is solved by the move "go", which its search takes a set time to
// prove shortest.
type riddle struct {
	name     string
	takes    time.Duration
	searches *atomic.Int32
	solved   bool
}

func newRiddle(name string, takes time.Duration) riddle {
	return riddle{name: name, takes: takes, searches: new(atomic.Int32)}
}

func (riddle) Kind() string     { return "riddle" }
func (r riddle) String() string { return r.name }
func (r riddle) Solved() bool   { return r.solved }

func (r riddle) Apply(m solver.Move) (solver.Puzzle, error) {
	r.solved = m == "go"
	return r, nil
}

func (r riddle) Search(ctx context.Context, opts solver.Options) solver.Result {
	r.searches.Add(1)
	found := solver.Result{Status: solver.Solved, Moves: []solver.Move{"go"}}
	switch {
	case r.name == "panics":
		panic("a person's words")
	case r.name == "lies":
		found.Moves[0] = "a person's words"
		return found
	case opts.Fast:
		return found
	}
	select {
	case <-time.After(r.takes):
		found.Optimal = true
		return found
	case <-ctx.Done():
		return solver.Result{Status: solver.GaveUp}
	}
}

func trial() Allowance {
	return Allowance{Budget: 40 * time.Millisecond, Trial: true, Asked: time.Now()}
}
func full() Allowance { return Allowance{Budget: 5 * time.Second, Asked: time.Now()} }

func solve(t *testing.T, e chat.Engine, p solver.Puzzle) chat.Outcome {
	t.Helper()
	outcome, err := e.Solve(t.Context(), p, false)
	if err != nil {
		t.Error(err)
	}
	return outcome
}

func bubble(t *testing.T, test func(*testing.T, *Engine)) {
	m := metrics.New()
	synctest.Test(t, func(t *testing.T) { test(t, New(m, 100<<20)) })
}

func TestAProofIsFoundOnceAndThenNeedsNoTime(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		p := newRiddle("hard", time.Second)
		if _, err := e.For(trial()).Solve(t.Context(), p, false); !errors.Is(err, chat.ErrNeedsTime) {
			t.Errorf("the trial: %v", err)
		}
		var askers sync.WaitGroup
		for range 5 {
			askers.Go(func() { solve(t, e.For(full()), p) })
		}
		synctest.Wait()
		start := time.Now()
		if _, err := e.For(trial()).Solve(t.Context(), p, false); !errors.Is(err, chat.ErrNeedsTime) || time.Since(start) > 0 {
			t.Errorf("a trial beside the search waited %s and said %v", time.Since(start), err)
		}
		askers.Wait()
		time.Sleep(time.Hour)
		if got := solve(t, e.For(trial()), p); !got.Optimal || p.searches.Load() != 2 {
			t.Errorf("got %+v after %d searches", got, p.searches.Load())
		}
	})
}

func TestGivingUpServesOnlyThoseWhoWereWaiting(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		p, queued := newRiddle("too hard", time.Hour), full()
		solve(t, e.For(full()), p)
		if got := solve(t, e.For(queued), p); got.Status != solver.GaveUp || got.Budget != 5*time.Second || p.searches.Load() != 1 {
			t.Errorf("got %+v after %d searches", got, p.searches.Load())
		}
		p.takes = time.Second
		if got := solve(t, e.For(full()), p); !got.Optimal {
			t.Errorf("a later request got %+v", got)
		}
	})
}

func TestAFastAnswerUnderLoadIsNotKeptForLater(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		p, loaded := newRiddle("hard", time.Second), full()
		loaded.Fast = true
		if got := solve(t, e.For(loaded), p); got.Status != solver.Solved || got.Optimal {
			t.Errorf("under load: %+v", got)
		}
		if got := solve(t, e.For(full()), p); !got.Optimal {
			t.Errorf("afterwards: %+v", got)
		}
		if got, err := e.For(trial()).Solve(t.Context(), p, true); err != nil || got.Status != solver.Solved {
			t.Errorf("a fast trial: %+v, %v", got, err)
		}
	})
}

func TestSearchesShareTheBudget(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		s, start := e.For(full()), time.Now()
		solve(t, s, newRiddle("first", 3*time.Second))
		if got := solve(t, s, newRiddle("second", 3*time.Second)); got.Status != solver.GaveUp || time.Since(start) != 5*time.Second {
			t.Errorf("got %+v after %s", got, time.Since(start))
		}
		if got := solve(t, s, newRiddle("easy", time.Millisecond)); !got.Optimal {
			t.Errorf("an easy one at the end: %+v", got)
		}
	})
}

func TestStoppingIsNoVerdict(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if _, err := e.For(full()).Solve(ctx, newRiddle("hard", time.Hour), false); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestFaultsQuoteNobodyAndFreeTheKey(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		for _, name := range []string{"panics", "lies"} {
			for _, a := range []Allowance{trial(), full(), full()} {
				_, err := guard.Call(func() (chat.Outcome, error) { return e.For(a).Solve(t.Context(), newRiddle(name, 0), false) })
				if err == nil || strings.Contains(err.Error(), "words") {
					t.Errorf("%s: got %v", name, err)
				}
			}
		}
	})
}

func TestABadEntryIsNotUsed(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		p := newRiddle("easy", 0)
		e.cache.add(keyOf(p, false), chat.Outcome{Result: solver.Result{Status: solver.Solved, Optimal: true, Moves: []solver.Move{"stay"}}}, true)
		if got := solve(t, e.For(trial()), p); got.Moves[0] != "go" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		e.cache = newCache(2000)
		kept := newRiddle("kept", 0)
		for i := range 100 {
			solve(t, e.For(trial()), kept)
			solve(t, e.For(trial()), newRiddle(fmt.Sprint(i), 0))
		}
		if kept.searches.Load() != 1 || len(e.cache.results) > 6 {
			t.Errorf("%d searches, %d entries", kept.searches.Load(), len(e.cache.results))
		}
	})
}

func TestGenerate(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		kind := solver.Kind{Generate: func(ctx context.Context, seconds uint64, _ solver.Difficulty) (solver.Puzzle, error) {
			select {
			case <-time.After(time.Duration(seconds) * time.Second):
				return newRiddle("new", 0), nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}}
		if _, err := e.For(trial()).Generate(t.Context(), kind, 1, solver.Easy); !errors.Is(err, chat.ErrNeedsTime) {
			t.Errorf("the trial: %v", err)
		}
		if p, err := e.For(full()).Generate(t.Context(), kind, 1, solver.Easy); p == nil || err != nil {
			t.Errorf("within the budget: %v, %v", p, err)
		}
		if p, err := e.For(full()).Generate(t.Context(), kind, 60, solver.Easy); p != nil || err != nil {
			t.Errorf("past the budget: %v, %v", p, err)
		}
	})
}

// Package engine runs the conversation's searches and other costly work within a
// request's allowance, and remembers what the searches prove.
package engine

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/metrics"
	"github.com/unstuck/unstuck/solver"
)

const (
	// minSearch is what a search gets when earlier ones have used up the
	// request's budget. It settles most real levels.
	minSearch = 50 * time.Millisecond
	// A search as long as this may have filled large tables.
	longSearch = 500 * time.Millisecond
)

// An Allowance is what one request may spend on all its searches together.
type Allowance struct {
	Budget time.Duration
	Memory int64
	// Trial marks the short first try that a request gets in the quick lane. A result
	// that more time could improve then becomes [chat.ErrNeedsTime].
	Trial bool
	// Fast makes every search a fast one.
	Fast bool
	// Asked is when the request arrived.
	Asked time.Time
	// Borrow, if set, lends threads to the searches.
	Borrow func(work func(context.Context)) bool
}

// An Engine holds what the requests of one process share.
type Engine struct {
	cache   *cache
	metrics *metrics.Set
	// pool is the memory that all work but trials shares.
	pool     *semaphore.Weighted
	poolSize int64
}

// New returns an engine that remembers nothing yet. Its long searches and large
// pictures together keep within memory bytes.
func New(m *metrics.Set, memory int64) *Engine {
	return &Engine{cache: newCache(cacheBytes), metrics: m, pool: semaphore.NewWeighted(memory), poolSize: memory}
}

// For returns the chat.Engine of one request. It is not for concurrent use.
func (e *Engine) For(a Allowance) chat.Engine { return &session{Engine: e, Allowance: a} }

type session struct {
	*Engine
	Allowance
	spent time.Duration
}

func (s *session) Solve(ctx context.Context, p solver.Puzzle, fast bool) (chat.Outcome, error) {
	key := keyOf(p, fast)
	outcome, hit, err := s.cache.claim(ctx, key, s.Allowance)
	if err != nil {
		return chat.Outcome{}, err
	}
	if hit && replays(p, outcome.Result) {
		s.metrics.CacheHits.Inc()
	} else {
		if !hit {
			defer s.cache.release(key)
		}
		if outcome, err = s.search(ctx, key, p, fast); err != nil {
			return chat.Outcome{}, err
		}
	}
	s.metrics.Verdicts.WithLabelValues(p.Kind(), verdict(outcome.Result)).Inc()
	return outcome, nil
}

func (s *session) search(ctx context.Context, key key, p solver.Puzzle, fast bool) (chat.Outcome, error) {
	outcome := chat.Outcome{Budget: s.Budget}
	before := s.spent
	cutShort, err := s.spend(ctx, func(ctx context.Context) (err error) {
		if outcome.Result, err = solver.Solve(ctx, p, solver.Options{Fast: fast || s.Fast, Memory: s.Memory, Borrow: s.Borrow}); err != nil {
			// The cause quotes a move, which may hold a person's words.
			return fmt.Errorf("the %s search gave an answer that does not replay", p.Kind())
		}
		return nil
	})
	if err != nil {
		return outcome, err
	}
	final := isFinal(outcome.Result, fast, cutShort || s.Fast && !fast)
	if !final && s.Trial {
		return outcome, chat.ErrNeedsTime
	}
	s.metrics.Solve.WithLabelValues(p.Kind()).Observe((s.spent - before).Seconds())
	s.cache.add(key, outcome, final)
	return outcome, nil
}

// isFinal reports whether another search, with more time, would be of no use. fast
// is the mode that was asked for. hurried says that the search got less than that:
// its time ran out, or load forced it into fast mode.
func isFinal(res solver.Result, fast, hurried bool) bool {
	switch {
	case res.Status == solver.Uncover:
		return !hurried
	case res.Optimal || res.Status == solver.Unsolvable:
		return true
	}
	return fast && res.Status == solver.Solved && !hurried
}

func (s *session) Generate(ctx context.Context, kind solver.Kind, seed uint64, d solver.Difficulty) (solver.Puzzle, error) {
	var made solver.Puzzle
	_, err := s.spend(ctx, func(ctx context.Context) error {
		p, err := kind.Generate(ctx, seed, d)
		if err == nil {
			made = p
		} else if ctx.Err() == nil {
			return err
		}
		return nil
	})
	if err == nil && made == nil && s.Trial {
		err = chat.ErrNeedsTime
	}
	return made, err
}

// spend runs work on what is left of the budget, and reports whether that ran
// out. If ctx ends first, what work found is not the request's answer.
func (s *session) spend(ctx context.Context, work func(context.Context) error) (cutShort bool, err error) {
	left := s.Budget - s.spent
	if !s.Trial {
		left = max(left, min(s.Budget, minSearch))
		release, err := s.reserve(ctx, s.Memory)
		if err != nil {
			return false, err
		}
		defer release()
	}
	start := time.Now()
	limited, cancel := context.WithTimeout(ctx, left)
	defer cancel()
	err = work(limited)
	cutShort = limited.Err() != nil
	took := time.Since(start)
	s.spent += took
	if took > longSearch {
		// Otherwise the next search's tables would pile up on these.
		debug.FreeOSMemory()
	}
	if err == nil {
		err = ctx.Err()
	}
	return cutShort, err
}

// replays checks a remembered result against the puzzle that it is to answer.
func replays(p solver.Puzzle, res solver.Result) bool {
	if res.Status == solver.Unsolvable || res.Status == solver.GaveUp {
		return true
	}
	solves := func(moves []solver.Move) bool {
		end, err := solver.Replay(p, moves)
		return err == nil && (res.Status == solver.Uncover || end.Solved())
	}
	for i := range res.Solutions {
		if !solves(res.Solutions[i : i+1]) {
			return false
		}
	}
	return len(res.Solutions) > 0 || solves(res.Moves)
}

func verdict(res solver.Result) string {
	switch {
	case res.Status != solver.Solved:
		return string(res.Status)
	case res.Optimal:
		return "shortest"
	}
	return "found"
}

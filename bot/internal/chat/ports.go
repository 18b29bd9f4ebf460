package chat

import (
	"context"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat/txn"
	"github.com/unstuck/unstuck/solver"
)

// A Store keeps the conversation's records. An owner is a message.Origin's Person.
type Store = txn.Store

// An Engine keeps searches and other costly work within the operator's budgets.
// Each method may refuse with [ErrNeedsTime].
type Engine interface {
	Solve(ctx context.Context, p solver.Puzzle, fast bool) (Outcome, error)
	// Generate returns nil and no error if the budget ran out.
	Generate(ctx context.Context, kind solver.Kind, seed uint64, d solver.Difficulty) (solver.Puzzle, error)
	// Admit waits until there is room for work that is no search. The work must
	// stop when the returned context ends, with its cause, and then call done.
	Admit(ctx context.Context, cost Cost) (_ context.Context, done func(), _ error)
}

// An Outcome is a search's result and the time that it was allowed.
type Outcome struct {
	solver.Result
	Budget time.Duration
}

// searches are one event's use of the engine. They keep their outcomes, so that
// a handler that runs again after a conflict does not search again.
type searches struct {
	Engine
	done map[searchKey]Outcome
	// spent is set when a sequel runs again after a conflict. If its position has
	// changed meanwhile, the new search is refused, so that the sequel starts over
	// with a whole budget.
	spent bool
}

type searchKey struct {
	kind, text string
	fast       bool
}

func (s searches) Solve(ctx context.Context, p solver.Puzzle, fast bool) (Outcome, error) {
	key := searchKey{p.Kind(), p.String(), fast}
	if out, ok := s.done[key]; ok {
		return out, nil
	}
	if s.spent {
		return Outcome{}, ErrNeedsTime
	}
	out, err := s.Engine.Solve(ctx, p, fast)
	if err == nil {
		s.done[key] = out
	}
	return out, err
}

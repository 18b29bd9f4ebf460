// Package chat is the conversation, written once for every platform: it turns
// a [message.Event] into replies. It reaches storage and the solvers through
// interfaces, and knows nothing of queues or delivery.
package chat

import (
	"context"
	"time"

	"github.com/unstuck/unstuck/solver"
)

// A Store keeps the conversation's records until they expire. Keys and owners
// are any strings; an owner is a [message.Origin.Person].
type Store interface {
	// Get returns nil and no error if there is no such record.
	Get(ctx context.Context, key string) ([]byte, error)
	// Put writes a record. A key always has the same owner.
	Put(ctx context.Context, key, owner string, value []byte) error
	// Update replaces a record with what change makes of it, atomically.
	// change gets nil for a missing record, returns nil to write nothing, and
	// may be called again. Its error is returned as it is.
	Update(ctx context.Context, key, owner string, change func(old []byte) ([]byte, error)) error
	// Forget deletes all of an owner's records.
	Forget(ctx context.Context, owner string) error
}

// An Engine runs searches within the operator's budgets. The conversation
// passes its errors up before it has changed any record, so an engine may
// refuse a long search and have the event handled again elsewhere.
type Engine interface {
	Solve(ctx context.Context, p solver.Puzzle, fast bool) (Outcome, error)
	// Generate returns nil and no error if the budget ran out.
	Generate(ctx context.Context, kind solver.Kind, seed uint64, d solver.Difficulty) (solver.Puzzle, error)
}

// An Outcome is a search's result and the time that it was allowed.
type Outcome struct {
	solver.Result
	Budget time.Duration
}

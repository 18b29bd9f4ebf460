package engine

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
)

const (
	// A trial admits only work that is estimated to cost no more than reading a
	// screenshot.
	cheapTime   = 250 * time.Millisecond
	cheapMemory = 72 << 20
	// Work is stopped after these times, whatever the estimate was. They leave room
	// for a slow or crowded machine.
	trialWorkLimit = 2 * time.Second
	workLimit      = 20 * time.Second
)

// Admit implements chat.Engine.
func (s *session) Admit(ctx context.Context, cost chat.Cost) (_ context.Context, done func(), _ error) {
	cheap := cost.Time <= cheapTime && cost.Memory <= cheapMemory
	if s.Trial {
		if !cheap {
			return nil, nil, chat.ErrNeedsTime
		}
		ctx, cancel := context.WithTimeoutCause(ctx, trialWorkLimit, chat.ErrNeedsTime)
		return ctx, cancel, nil
	}
	release, err := s.reserve(ctx, cost.Memory)
	if err != nil {
		return nil, nil, err
	}
	if cost.Memory > cheapMemory {
		// Storing a large file leaves garbage of its size in the queue's pooled
		// buffers, and it takes two collections to empty a pool.
		runtime.GC()
		runtime.GC()
		debug.FreeOSMemory()
	}
	ctx, cancel := context.WithTimeoutCause(ctx, max(workLimit, s.Budget), chat.ErrTooCostly)
	return ctx, func() {
		cancel()
		if cost.Memory > cheapMemory {
			debug.FreeOSMemory() // so that the next picture does not come on top of this one's garbage
		}
		release()
	}, nil
}

// reserve waits for memory from the slow lane's pool. What needs more than the
// whole pool runs alone.
func (e *Engine) reserve(ctx context.Context, bytes int64) (release func(), _ error) {
	if bytes = min(bytes, e.poolSize); bytes == 0 {
		return func() {}, nil // Acquire would make even a request for nothing wait its turn
	}
	if err := e.pool.Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	return func() { e.pool.Release(bytes) }, nil
}

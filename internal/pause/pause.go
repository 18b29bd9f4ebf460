// Package pause has the ways of waiting that the bot shares: within a context,
// between attempts, and for work in hand after a call to stop.
package pause

import (
	"context"
	"math/rand/v2"
	"time"
)

// For waits for d, and reports false if ctx ended first.
func For(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

// Backoff doubles first with each attempt up to limit, and takes off up to a
// quarter so that those who failed together do not return together.
func Backoff(attempt int, first, limit time.Duration) time.Duration {
	wait := min(first<<min(attempt, 20), limit)
	return wait - rand.N(wait/4+1)
}

// Linger returns a context that ends grace after ctx, for work in hand.
func Linger(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		For(later, grace)
		cancel()
	})
	return later, func() { stop(); cancel() }
}

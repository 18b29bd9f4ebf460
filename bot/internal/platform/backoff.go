package platform

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/unstuck/unstuck/internal/pause"
)

// A Backoff spaces out attempts: each wait is about twice the last, from Min
// up to Max.
type Backoff struct {
	Min, Max time.Duration
	last     time.Duration
}

// Wait sleeps after an attempt that failed with cause, for longer if the
// platform demanded it. It reports false if ctx ended first.
func (b *Backoff) Wait(ctx context.Context, cause error) bool {
	b.last = min(max(2*b.last, b.Min), b.Max)
	wait := b.last + rand.N(b.last/4+1)
	if limited := (*RetryAfterError)(nil); errors.As(cause, &limited) {
		wait = max(wait, limited.Wait)
	}
	return pause.For(ctx, wait)
}

// Reset makes the next wait the shortest again.
func (b *Backoff) Reset() { b.last = 0 }

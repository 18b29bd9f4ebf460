package worker

import (
	"context"
	"slices"
	"sync"
)

// A crew knows how many workers are idle. It lends them to long searches, and
// takes them back as other requests begin. It is safe for concurrent use.
type crew struct {
	size int

	mu   sync.Mutex
	busy int
	// loans are those that have not been called in, oldest first.
	loans []*loan
}

type loan struct{ callIn context.CancelFunc }

// occupy counts a request as a worker's, until release is called.
func (c *crew) occupy() (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.busy++
	if len(c.loans) > 0 && c.busy+len(c.loans) > c.size {
		c.loans[0].callIn()
		c.loans = c.loans[1:]
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.busy--
	}
}

// lend is a [solver.Options.Borrow].
func (c *crew) lend(work func(context.Context)) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.busy+len(c.loans) >= c.size {
		return false
	}
	ctx, cancel := context.WithCancel(context.Background())
	lent := &loan{callIn: cancel}
	c.loans = append(c.loans, lent)
	go func() {
		defer cancel()
		yieldThread()
		work(ctx)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.loans = slices.DeleteFunc(c.loans, func(l *loan) bool { return l == lent })
	}()
	return true
}

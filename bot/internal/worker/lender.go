package worker

import (
	"context"
	"slices"
	"sync"
)

// A lender knows how many workers are idle. It lends them to long searches, and
// takes them back as other requests begin. It is safe for concurrent use.
type lender struct {
	size int

	mu   sync.Mutex
	busy int
	// loans are those that have not been called in, oldest first.
	loans []*loan
}

type loan struct{ callIn context.CancelFunc }

// occupy counts a request as a worker's, until release is called.
func (l *lender) occupy() (release func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.busy++
	if len(l.loans) > 0 && l.busy+len(l.loans) > l.size {
		l.loans[0].callIn()
		l.loans = l.loans[1:]
	}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.busy--
	}
}

// lend is a [solver.Options.Borrow].
func (l *lender) lend(work func(context.Context)) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.busy+len(l.loans) >= l.size {
		return false
	}
	ctx, cancel := context.WithCancel(context.Background())
	lent := &loan{callIn: cancel}
	l.loans = append(l.loans, lent)
	go func() {
		defer cancel()
		yieldThread()
		work(ctx)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.loans = slices.DeleteFunc(l.loans, func(other *loan) bool { return other == lent })
	}()
	return true
}

package queue

import "context"

// A Gate bounds how many jobs do something at once, and keeps a reserve that
// the jobs of backlogged parties never get. It is safe for concurrent use.
type Gate struct{ all, backlogged chan struct{} }

// NewGate returns a gate for size jobs, the reserve included.
func NewGate(size, reserve int) *Gate {
	return &Gate{all: make(chan struct{}, size), backlogged: make(chan struct{}, size-reserve)}
}

// Enter waits for room. After success the caller must call leave.
func (g *Gate) Enter(ctx context.Context, backlogged bool) (leave func(), err error) {
	if !backlogged {
		return enter(ctx, g.all, func() {})
	}
	if leave, err = enter(ctx, g.backlogged, func() {}); err != nil {
		return nil, err
	}
	return enter(ctx, g.all, leave)
}

// enter takes a token. It calls then once the token has been given back, or at once if
// ctx ends first.
func enter(ctx context.Context, tokens chan struct{}, then func()) (leave func(), err error) {
	select {
	case tokens <- struct{}{}:
		return func() { <-tokens; then() }, nil
	case <-ctx.Done():
		then()
		return nil, ctx.Err()
	}
}

// Package solver holds what every kind of puzzle shares: positions, moves,
// search options and verdicts. Each kind lives in a package below this one, and
// package kinds tells them apart in text.
package solver

import (
	"context"
	"fmt"
)

// A Move is one move in its puzzle's notation, such as "(04) -> (05)".
type Move string

// A Puzzle is an immutable position, safe for concurrent use.
type Puzzle interface {
	// Kind names the puzzle's kind, such as "colorsort".
	Kind() string
	// String returns text that the kind's Parse reads back as this position.
	String() string
	// Solved reports whether this position is a goal.
	Solved() bool
	// Apply returns the position after m, or an error that tells a player why
	// m is illegal. It is the plain statement of the rules.
	Apply(m Move) (Puzzle, error)
	// Search looks for a solution until ctx ends. Call [Solve] instead: it
	// enforces the budget, fills in defaults and checks the answer.
	Search(ctx context.Context, opts Options) Result
}

// Replay returns the position that moves lead to from p. A puzzle can speed
// that up with a method ApplyAll, which does what Apply does for each move.
func Replay(p Puzzle, moves []Move) (Puzzle, error) {
	if quick, ok := p.(interface{ ApplyAll([]Move) (Puzzle, error) }); ok {
		if end, err := quick.ApplyAll(moves); err == nil {
			return end, nil
		}
	}
	for i, m := range moves {
		next, err := p.Apply(m)
		if err != nil {
			return nil, fmt.Errorf("move %d, %q: %w", i+1, m, err)
		}
		p = next
	}
	return p, nil
}

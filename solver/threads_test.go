package solver_test

import (
	"context"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

func TestThreadsLendsAllButTheSearchsOwn(t *testing.T) {
	for threads, want := range map[int]int{-1: 0, 0: 0, 1: 0, 2: 1, 5: 4} {
		borrow, lent := solver.Threads(threads), 0
		for lent < 10 && borrow(func(context.Context) { <-t.Context().Done() }) {
			lent++
		}
		if lent != want {
			t.Errorf("Threads(%d) lent %d", threads, lent)
		}
	}
}

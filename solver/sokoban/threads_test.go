package sokoban

import (
	"context"
	"reflect"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

// Each search is stopped at its fifth report, which no clock decides. With little memory
// the first attempts fail, so that all the fast searches get to run.
func TestThreadsChangeNothing(t *testing.T) {
	for _, memory := range []int64{1 << 20, 1 << 16} {
		run := func(borrow func(func(context.Context)) bool) (reports []solver.Progress, res solver.Result) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			opts := solver.Options{Memory: memory, Borrow: borrow, Progress: func(p solver.Progress) {
				if reports = append(reports, p); len(reports) == 5 {
					cancel()
				}
			}}
			res, err := solver.Solve(ctx, mustParse(t, warehouse), opts)
			if err != nil {
				t.Fatal(err)
			}
			return reports, res
		}
		asked, lend := 0, solver.Threads(4)
		alone, want := run(nil)
		// This lender takes each thread back at once, or keeps it, by turns.
		shared, got := run(func(work func(context.Context)) bool {
			if asked++; asked%2 == 0 {
				return lend(work)
			}
			ctx, takeBack := context.WithCancel(t.Context())
			go work(ctx)
			go takeBack()
			return true
		})
		if asked == 0 || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(shared, alone) {
			t.Errorf("asked for %d threads, and got %+v by %v instead of %+v by %v", asked, got, shared, want, alone)
		}
	}
}

func TestAnEasyLevelBorrowsNoThread(t *testing.T) {
	solve(t, mustParse(t, example), solver.Options{Borrow: func(func(context.Context)) bool {
		t.Error("it asked for one")
		return false
	}})
}

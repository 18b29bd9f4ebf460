package colorsort

import (
	"context"
	"reflect"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

// Memory, not the clock, ends the searches that prove nothing.
func TestThreadsChangeNothing(t *testing.T) {
	tall := cases.Load(t, "colorsort-tall.tsv")
	for name, c := range map[string]struct {
		board  *Board
		memory int64
	}{
		"best first, proved":   {boardOf(t, tall[11]), 64 << 20},
		"best first, unproved": {boardOf(t, tall[32]), 1 << 20},
		"depth first":          {unprovable(t), 1 << 19},
	} {
		if testing.Short() && c.memory > 1<<19 {
			continue
		}
		var alone, shared []solver.Progress
		asked, lend := 0, solver.Threads(3)
		want := mustSolve(t, c.board, solver.Options{Memory: c.memory, Progress: func(p solver.Progress) { alone = append(alone, p) }})
		got := mustSolve(t, c.board, solver.Options{
			Memory: c.memory, Progress: func(p solver.Progress) { shared = append(shared, p) },
			Borrow: func(work func(context.Context)) bool { asked++; return lend(work) },
		})
		if asked == 0 || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(shared, alone) {
			t.Errorf("%s: asked for %d threads, and got %+v by %v instead of %+v by %v", name, asked, got, shared, want, alone)
		}
	}
}

func TestEasyBoardsBorrowNoThread(t *testing.T) {
	for _, file := range []string{"colorsort-water.tsv", "colorsort-ball.tsv"} {
		for _, c := range cases.Load(t, file)[:15] {
			mustSolve(t, boardOf(t, c), solver.Options{Borrow: func(func(context.Context)) bool {
				t.Errorf("%s asked for a thread", c.Puzzle)
				return false
			}})
		}
	}
}

func TestTallBoardsKeepWithinMemory(t *testing.T) {
	const memory = 4 << 20
	var res solver.Result
	b := boardOf(t, cases.Load(t, "colorsort-tall.tsv")[32])
	if testing.Short() {
		t.Skip("too slow under the race detector")
	}
	bytes := allocated(func() { res = b.Search(t.Context(), solver.Options{Memory: memory, Borrow: solver.Threads(4)}) })
	if res.Status != solver.Solved || res.Optimal || res.LowerBound <= b.LowerBound() || bytes > memory*5/4 {
		t.Errorf("allocated %d bytes with a limit of %d, for %+v", bytes, memory, res)
	}
}

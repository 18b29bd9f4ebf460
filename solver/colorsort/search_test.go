package colorsort

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

func mustParse(tb testing.TB, text string) *Board {
	tb.Helper()
	b, err := Parse(text)
	if err != nil {
		tb.Fatalf("%s: %v", text, err)
	}
	return b
}

func mustSolve(tb testing.TB, b *Board, opts solver.Options) solver.Result {
	tb.Helper()
	res, err := solver.Solve(context.Background(), b, opts)
	if err != nil {
		tb.Fatalf("%v\n%v", err, b)
	}
	return res
}

func mustGenerate(tb testing.TB, size Size, seed uint64) *Board {
	tb.Helper()
	b, err := Generate(context.Background(), size, seed)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func boardOf(tb testing.TB, c cases.Case) *Board {
	tb.Helper()
	b := mustParse(tb, c.Puzzle)
	if strings.Contains(c.Name, ":ball") {
		return b.WithRules(Ball)
	}
	return b
}

// someRows returns a case file's rows by index: all of them, or one in nine with -short.
func someRows(tb testing.TB, file string) iter.Seq2[int, cases.Case] {
	rows := cases.Load(tb, file)
	return func(yield func(int, cases.Case) bool) {
		for i, c := range rows {
			if (!testing.Short() || i%9 == 0) && !yield(i, c) {
				return
			}
		}
	}
}

// agrees reports whether a result is a verdict that fits a case's answer.
func agrees(res solver.Result, answer string) bool {
	if answer == "none" {
		return res.Status == solver.Unsolvable
	}
	if res.Status != solver.Solved && res.Status != solver.AlreadySolved || res.Optimal != (res.LowerBound == len(res.Moves)) {
		return false
	}
	known, err := strconv.Atoi(strings.TrimPrefix(answer, "<="))
	if err != nil {
		return answer == "some"
	}
	return res.LowerBound <= known && (strings.HasPrefix(answer, "<=") || len(res.Moves) >= known)
}

func TestKnownAnswers(t *testing.T) {
	for _, file := range []string{"water", "traps", "real", "ball"} {
		t.Run(file, func(t *testing.T) {
			for i, c := range someRows(t, "colorsort-"+file+".tsv") {
				b := boardOf(t, c)
				if res := mustSolve(t, b, solver.Options{}); !agrees(res, c.Answer) || res.Optimal == (c.Answer == "none") {
					t.Errorf("row %d (%s): want %s, got %+v", i+1, c.Name, c.Answer, res)
				}
				if res := mustSolve(t, b, solver.Options{Fast: true}); !agrees(res, c.Answer) {
					t.Errorf("row %d (%s), fast: want %s, got %+v", i+1, c.Name, c.Answer, res)
				}
			}
		})
	}
}

func TestFastModeAnswersLargeBoards(t *testing.T) {
	for i, c := range someRows(t, "colorsort-large.tsv") {
		if res := mustSolve(t, boardOf(t, c), solver.Options{Fast: true}); !agrees(res, c.Answer) {
			t.Errorf("row %d (%s): want %s, got %+v", i+1, c.Name, c.Answer, res)
		}
	}
}

// fastExcess returns by how many per cent the fast mode's solutions exceed the shortest, on average.
func fastExcess(tb testing.TB, file string) float64 {
	var excess, boards float64
	for _, c := range someRows(tb, file) {
		if shortest, err := strconv.Atoi(c.Answer); err == nil && shortest > 0 {
			res := mustSolve(tb, boardOf(tb, c), solver.Options{Fast: true})
			excess += float64(len(res.Moves))/float64(shortest) - 1
			boards++
		}
	}
	return 100 * excess / boards
}

func TestFastModeIsNearlyShortest(t *testing.T) {
	for _, file := range []string{"colorsort-water.tsv", "colorsort-ball.tsv"} {
		if excess := fastExcess(t, file); excess > 5 {
			t.Errorf("%s: solutions are %.1f%% too long", file, excess)
		}
	}
}

// unprovable returns a board that is quick to solve and far too hard to prove.
func unprovable(tb testing.TB) *Board {
	return mustGenerate(tb, Size{Colors: 20, Empty: 4, Height: 8}, 1).WithRules(Ball)
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestSearchEndsWhenMemoryDoes(t *testing.T) {
	b := unprovable(t)
	const memory = 1 << 20
	var res solver.Result
	bytes := allocated(func() { res = b.Search(t.Context(), solver.Options{Memory: memory}) })
	if res.Status != solver.Solved || res.Optimal || res.LowerBound >= len(res.Moves) || res.LowerBound < b.LowerBound() {
		t.Errorf("want a solution that is not proved, got %+v", res)
	}
	if bytes > memory*5/4 {
		t.Errorf("allocated %d bytes, garbage included, with a limit of %d", bytes, memory)
	}
	if fast := mustSolve(t, b, solver.Options{Fast: true}); len(res.Moves) >= len(fast.Moves) {
		t.Errorf("the first solution has %d moves and the last %d", len(fast.Moves), len(res.Moves))
	}
}

func TestLackOfMemoryProvesNothing(t *testing.T) {
	for i, c := range someRows(t, "colorsort-large.tsv") {
		if res := mustSolve(t, boardOf(t, c), solver.Options{Memory: 1}); res.Status != solver.GaveUp && !agrees(res, c.Answer) {
			t.Errorf("row %d (%s): want %s, got %+v", i+1, c.Name, c.Answer, res)
		}
	}
}

func TestSmallBoardsStaySmall(t *testing.T) {
	for _, c := range someRows(t, "colorsort-water.tsv") {
		b := boardOf(t, c)
		if bytes := allocated(func() { mustSolve(t, b, solver.Options{}) }); bytes > 2<<20 {
			t.Errorf("%s: allocated %d bytes", c.Puzzle, bytes)
		}
	}
}

func TestCancelledSearchGivesUp(t *testing.T) {
	b := unprovable(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if res, err := solver.Solve(ctx, b, solver.Options{}); err != nil || res.Status != solver.GaveUp || res.LowerBound < b.LowerBound() {
		t.Errorf("got %+v, %v", res, err)
	}
	if _, err := Generate(ctx, Size{Colors: 4, Empty: 2, Height: 4}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("Generate: got %v", err)
	}
}

// A fuse is a context that ends when it has been asked a number of times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAnywhereProvesNothingFalse(t *testing.T) {
	rows := append(cases.Load(t, "colorsort-ball.tsv")[15:21], cases.Load(t, "colorsort-large.tsv")[:6]...)
	if testing.Short() {
		rows = rows[5:7]
	}
	for _, c := range rows {
		for polls := 0; polls < 40; polls += 1 + polls/8 {
			ctx := &fuse{Context: t.Context(), left: polls}
			res, err := solver.Solve(ctx, boardOf(t, c), solver.Options{})
			if err != nil || res.Status != solver.GaveUp && !agrees(res, c.Answer) {
				t.Fatalf("%s after %d polls: want %s, got %+v, %v", c.Puzzle, polls, c.Answer, res, err)
			}
			if ctx.left < -8 {
				t.Fatalf("%s: polled %d times after the end", c.Puzzle, -ctx.left)
			}
		}
	}
}

func TestProgressOnlyImproves(t *testing.T) {
	var last solver.Progress
	calls := 0
	res := mustSolve(t, unprovable(t), solver.Options{Memory: 1 << 18, Progress: func(p solver.Progress) {
		if p == last || p.LowerBound < last.LowerBound || last.Best > 0 && p.Best > last.Best {
			t.Errorf("%+v came after %+v", p, last)
		}
		last = p
		calls++
	}})
	if calls < 3 || last.Best != len(res.Moves) || last.LowerBound != res.LowerBound {
		t.Errorf("the last of %d calls was %+v, for %d moves and a bound of %d", calls, last, len(res.Moves), res.LowerBound)
	}
}

func TestLargestBoards(t *testing.T) {
	sizes := []Size{{62, 2, 2}, {2, 62, 16}, {52, 12, 16}}
	if testing.Short() {
		sizes = sizes[:2]
	}
	for _, size := range sizes {
		for _, rules := range []Rules{Water, Ball} {
			d := mustGenerate(t, size, 1).WithRules(rules).Draft()
			d.Tubes[0].Mark, d.Tubes[maxTubes-1].Mark = EndEmpty, EndFull
			if res := mustSolve(t, build(d), solver.Options{Fast: true}); res.Status != solver.Solved {
				t.Errorf("%+v, %s: got %+v", size, rules, res)
			}
		}
	}
}

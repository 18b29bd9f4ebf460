package rushhour

import (
	"strconv"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

func mustParse(tb testing.TB, s string) *Board {
	tb.Helper()
	b, err := Parse(s)
	if err != nil {
		tb.Fatalf("Parse(%q): %v", s, err)
	}
	return b
}

func mustSolve(tb testing.TB, p solver.Puzzle, opts solver.Options) solver.Result {
	tb.Helper()
	res, err := solver.Solve(tb.Context(), p, opts)
	if err != nil {
		tb.Fatalf("%v\n%v", err, p)
	}
	return res
}

func TestPublishedLengths(t *testing.T) {
	for _, c := range cases.Load(t, "rushhour.tsv") {
		res := mustSolve(t, mustParse(t, c.Puzzle), solver.Options{Memory: 32 << 20})
		if got := strconv.Itoa(len(res.Moves)); got != c.Answer || !res.Optimal || res.LowerBound != len(res.Moves) {
			t.Errorf("%s: got %s moves, optimal %v, bound %d; want %s", c.Puzzle, got, res.Optimal, res.LowerBound, c.Answer)
		}
		if got := score(c.Puzzle); got < 90 {
			t.Errorf("%s scores %d", c.Puzzle, got)
		}
	}
}

func TestExampleIsSolvable(t *testing.T) {
	if res := mustSolve(t, mustParse(t, Kind().Example), solver.Options{}); res.Status != solver.Solved {
		t.Errorf("got %+v", res)
	}
}

// BenchmarkHardest solves the 100 hardest published boards in each round.
func BenchmarkHardest(b *testing.B) {
	var boards []*Board
	for _, c := range cases.Load(b, "rushhour.tsv") {
		if c.Name == "hardest" {
			boards = append(boards, mustParse(b, c.Puzzle))
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, board := range boards {
			mustSolve(b, board, solver.Options{})
		}
	}
}

// BenchmarkLarge counts the verdicts on 60 random, crowded 8 by 8 boards.
func BenchmarkLarge(b *testing.B) {
	verdicts := map[string]float64{}
	for b.Loop() {
		for seed := range 60 {
			board := randomBoard(uint64(seed), maxSize, maxSize, 18+seed%6, 0)
			res := mustSolve(b, board, solver.Options{Budget: 5 * time.Second})
			verdicts[pick(res.Optimal, "shortest", string(res.Status))]++
		}
	}
	for verdict, n := range verdicts {
		b.ReportMetric(n/float64(b.N), verdict)
	}
}

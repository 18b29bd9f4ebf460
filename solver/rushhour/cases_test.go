package rushhour

import (
	"strconv"
	"testing"

	"github.com/unstuck/unstuck/internal/cases"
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
	} else {
		t.Log(res.Moves)
	}
}

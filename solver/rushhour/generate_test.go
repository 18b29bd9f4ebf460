package rushhour

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/solver"
)

func mustGenerate(tb testing.TB, seed uint64, d solver.Difficulty) solver.Puzzle {
	tb.Helper()
	p, err := Kind().Generate(tb.Context(), seed, d)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestGeneratedBoardsHaveTheirGrade(t *testing.T) {
	for d, want := range map[solver.Difficulty][2]int{solver.Easy: {6, 10}, solver.Medium: {14, 22}, solver.Hard: {30, 60}} {
		seen := map[string]bool{}
		for seed := range pick[uint64](testing.Short(), 1, 5) {
			text := mustGenerate(t, seed, d).String()
			if moves := len(mustSolve(t, mustParse(t, text), solver.Options{}).Moves); moves < want[0] || moves > want[1] || seen[text] {
				t.Errorf("%s seed %d takes %d moves, or is a repeat:\n%s", d, seed, moves, text)
			}
			seen[text] = true
		}
	}
}

// People share seeds, so a seed must give the same board on every machine.
func TestSeedsAreStable(t *testing.T) {
	for d, want := range map[solver.Difficulty]string{
		solver.Easy: "ABBBCCADDEFFGGGEHIXX..HIJJKLL.MMK.NN",
		solver.Hard: ".AAA.B.CCC.B.DDEFFXXGE..H.GIIIHJJKKK",
	} {
		if got := oneLine(mustGenerate(t, 1, d).String()); got != want {
			t.Errorf("%s: got %s, want %s", d, got, want)
		}
	}
}

func TestStockIsHard(t *testing.T) {
	if testing.Short() {
		t.Skip("solves every board of the stock")
	}
	for _, text := range strings.Fields(stock) {
		if res := mustSolve(t, mustParse(t, text), solver.Options{}); len(res.Moves) < hardMoves {
			t.Errorf("%s takes %d moves", text, len(res.Moves))
		}
	}
}

func TestGenerateStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, d := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
		if p, err := generate(ctx, 1, d); p != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, %v", d, p, err)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, d := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
		b.Run(string(d), func(b *testing.B) {
			distinct, moves := map[string]bool{}, 0
			var slowest time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				began := time.Now()
				p := mustGenerate(b, seed, d)
				slowest = max(slowest, time.Since(began))
				distinct[p.String()] = true
				moves += len(mustSolve(b, p, solver.Options{}).Moves)
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
			b.ReportMetric(float64(len(distinct)), "distinct")
			b.ReportMetric(float64(moves)/float64(b.N), "moves")
		})
	}
}

// BenchmarkStock logs a hard board in each round. Those of 111 rounds, without
// their repeats, are stock.txt.
func BenchmarkStock(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		board := climb(b.Context(), newDice(seed), hardMoves+2, unreached)
		board.rename()
		b.Log(oneLine(board.String()))
	}
}

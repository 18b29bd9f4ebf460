package sokoban

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

// Run the sweeps with -benchtime 1x. Add -v to list the slow levels.

func BenchmarkMicroban(b *testing.B) {
	sweep(b, "sokoban-microban.tsv", solver.Options{Budget: 2 * time.Second})
}

func BenchmarkXSokobanFast(b *testing.B) {
	sweep(b, "sokoban-xsokoban.tsv", solver.Options{Budget: 5 * time.Second, Fast: true})
}

func BenchmarkXSokobanShortened(b *testing.B) {
	sweep(b, "sokoban-xsokoban.tsv", solver.Options{Budget: time.Second})
}

func sweep(b *testing.B, file string, opts solver.Options) {
	levels := cases.Load(b, file)
	var solved, proved, pushes, bounds float64
	for b.Loop() {
		for _, c := range levels {
			start := time.Now()
			res := solve(b, mustParse(b, c.Puzzle), opts)
			if took := time.Since(start); took > opts.Budget/10 && testing.Verbose() {
				b.Logf("%s: %s, %d pushes, at least %d, %v", c.Name, res.Status, len(res.Moves), res.LowerBound, took.Round(time.Millisecond))
			}
			want, err := strconv.Atoi(c.Answer)
			if res.Status == solver.Unsolvable || err == nil && (res.LowerBound > want || res.Optimal && len(res.Moves) != want) {
				b.Errorf("%s: %s, %d pushes, at least %d; want %s", c.Name, res.Status, len(res.Moves), res.LowerBound, c.Answer)
			}
			if res.Status == solver.Solved {
				solved, pushes, bounds = solved+1, pushes+float64(len(res.Moves)), bounds+float64(res.LowerBound)
			}
			if res.Optimal {
				proved++
			}
		}
	}
	b.ReportMetric(solved/float64(b.N), "solved")
	b.ReportMetric(proved/float64(b.N), "proved")
	b.ReportMetric(pushes/bounds, "pushes/bound")
}

// watch is a context that records the longest time between two polls.
type watch struct {
	context.Context
	last    time.Time
	longest time.Duration
}

func (w *watch) Err() error {
	now := time.Now()
	w.last, w.longest = now, max(w.longest, now.Sub(w.last))
	return w.Context.Err()
}

// BenchmarkCancel reports the longest that a search of the largest level goes
// without noticing that it was cancelled, from its first step to its last.
func BenchmarkCancel(b *testing.B) {
	l, w := mustParse(b, hall(6)), &watch{}
	for b.Loop() {
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		w.Context, w.last = ctx, time.Now()
		l.Search(w, solver.Options{Memory: 256 << 20})
		_ = w.Err()
		cancel()
	}
	b.ReportMetric(w.longest.Seconds()*1000, "ms-unpolled")
}

func BenchmarkGenerate(b *testing.B) {
	for _, d := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
		b.Run(string(d), func(b *testing.B) {
			var slowest time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				start := time.Now()
				if _, err := generate(context.Background(), seed, d); err != nil {
					b.Fatal(err)
				}
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
		})
	}
}

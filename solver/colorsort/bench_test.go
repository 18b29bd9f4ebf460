package colorsort

import (
	"context"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// typicalTime returns the median seconds of as many calls as fit in 20 ms, and at least one.
func typicalTime(f func()) float64 {
	var times []float64
	for begin := time.Now(); len(times) == 0 || time.Since(begin) < 20*time.Millisecond; {
		start := time.Now()
		f()
		times = append(times, time.Since(start).Seconds())
	}
	return median(times)
}

// allRows stands for every class but those with marks, which the baseline lacks.
const allRows = "all"

// compare times solver.Solve, set-up and replay included, beside the baseline on
// every board of a class, and reports medians over the boards.
func compare(b *testing.B, file, class string) {
	var ratios, ours, theirs []float64
	rows := cases.Load(b, file)
	for b.Loop() {
		for _, c := range rows {
			if c.Name != class && (class != allRows || strings.HasSuffix(c.Name, ":marks")) {
				continue
			}
			board := boardOf(b, c)
			var res solver.Result
			var length int
			baseline := typicalTime(func() { length = textbookAStar(board) })
			tuned := typicalTime(func() { res, _ = solver.Solve(context.Background(), board, solver.Options{}) })
			if !agrees(res, c.Answer) || length >= 0 && (strconv.Itoa(length) != c.Answer || !res.Optimal) {
				b.Fatalf("%s: want %s, the baseline has %d and the search %+v", c.Puzzle, c.Answer, length, res)
			}
			ratios, ours, theirs = append(ratios, baseline/tuned), append(ours, tuned), append(theirs, baseline)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ratios), "x-baseline")
	b.ReportMetric(median(ours)*1e6, "µs/board")
	b.ReportMetric(median(theirs)*1e6, "baseline-µs/board")
}

func BenchmarkWater(b *testing.B) {
	for _, class := range []string{"12x4+2", "12x5+2", "10x6+2", "16x4+2"} {
		b.Run(class, func(b *testing.B) { compare(b, "colorsort-water.tsv", class) })
	}
}

func BenchmarkBall(b *testing.B) {
	for _, class := range []string{"7x4+2:ball", "12x4+2:ball", "9x5+2:ball", "9x4+2:ball:mid", allRows} {
		b.Run(class, func(b *testing.B) { compare(b, "colorsort-ball.tsv", class) })
	}
}

func BenchmarkLarge(b *testing.B) { sweep(b, "colorsort-large.tsv") }
func BenchmarkTall(b *testing.B)  { sweep(b, "colorsort-tall.tsv") }

// sweep gives each board 2 s, on as many threads as -cpu says.
func sweep(b *testing.B, file string) {
	rows := cases.Load(b, file)
	opts := solver.Options{Budget: 2 * time.Second, Borrow: solver.Threads(runtime.GOMAXPROCS(0))}
	for b.Loop() {
		var answered, proved, slowest, most float64
		for i, c := range rows {
			var res solver.Result
			board, start := boardOf(b, c), time.Now()
			bytes := allocated(func() { res = mustSolve(b, board, opts) })
			took := time.Since(start)
			slowest, most = max(slowest, took.Seconds()), max(most, float64(bytes))
			if took > opts.Budget/2 {
				b.Logf("row %d (%s): %d moves, at least %d, in %v", i+1, c.Name, len(res.Moves), res.LowerBound, took)
			}
			if res.Status == solver.GaveUp {
				continue
			}
			if !agrees(res, c.Answer) {
				b.Fatalf("row %d: want %s, got %+v", i+1, c.Answer, res)
			}
			if answered++; res.Optimal || res.Status == solver.Unsolvable {
				proved++
			}
		}
		b.ReportMetric(answered, "answered")
		b.ReportMetric(proved, "proved")
		b.ReportMetric(slowest, "slowest-s")
		b.ReportMetric(most/(1<<20), "most-MiB")
	}
}

// BenchmarkFast solves a whole case file an iteration.
func BenchmarkFast(b *testing.B) {
	for _, file := range []string{"water", "ball"} {
		b.Run(file, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(fastExcess(b, "colorsort-"+file+".tsv"), "%-over-shortest")
			}
		})
	}
}

// BenchmarkCancel reports how long a search of a 63-tube board outlasts a 2 s budget.
func BenchmarkCancel(b *testing.B) {
	board := mustGenerate(b, Size{Colors: 57, Empty: 6, Height: 12}, 1)
	for _, rules := range []Rules{Water, Ball} {
		b.Run(string(rules), func(b *testing.B) {
			const budget = 2 * time.Second
			for b.Loop() {
				var res solver.Result
				start := time.Now()
				bytes := allocated(func() { res = mustSolve(b, board.WithRules(rules), solver.Options{Budget: budget}) })
				b.ReportMetric((time.Since(start)-budget).Seconds()*1e3, "ms-over")
				b.ReportMetric(float64(bytes)/(1<<20), "MiB")
				b.ReportMetric(float64(len(res.Moves)), "moves")
				b.ReportMetric(float64(res.LowerBound), "bound")
			}
		})
	}
}

package sokoban

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

// Run the sweeps with -benchtime 1x. They use as many threads as -cpu says. Add -v to
// list the slow levels.

var collections = flag.String("collections", "", "a folder of Sokoban collections, for BenchmarkCollections")

func BenchmarkMicroban(b *testing.B) {
	sweep(b, cases.Load(b, "sokoban-microban.tsv"), solver.Options{Budget: 2 * time.Second}, false)
}

func BenchmarkXSokobanFast(b *testing.B) {
	sweep(b, cases.Load(b, "sokoban-xsokoban.tsv"), solver.Options{Budget: 5 * time.Second, Fast: true}, false)
}

func BenchmarkXSokobanShortened(b *testing.B) {
	sweep(b, cases.Load(b, "sokoban-xsokoban.tsv"), solver.Options{Budget: time.Second}, false)
}

// BenchmarkCollections takes every level in a folder. First is the default mode, stopped
// at its first solution, which counts the solved levels in a fraction of Shortest's time.
func BenchmarkCollections(b *testing.B) {
	if *collections == "" {
		b.Skip("name a folder of .xsb, .sok or .slc files with -collections")
	}
	const budget = 5 * time.Second
	levels := loadFolder(b, *collections)
	b.Run("Fast", func(b *testing.B) { sweep(b, levels, solver.Options{Budget: budget, Fast: true}, false) })
	b.Run("First", func(b *testing.B) { sweep(b, levels, solver.Options{Budget: budget}, true) })
	b.Run("Shortest", func(b *testing.B) { sweep(b, levels, solver.Options{Budget: budget}, false) })
}

func loadFolder(b *testing.B, folder string) (levels []cases.Case) {
	files, err := os.ReadDir(folder)
	if err != nil {
		b.Fatal(err)
	}
	for _, file := range files {
		if !slices.Contains([]string{".xsb", ".sok", ".slc", ".txt"}, strings.ToLower(filepath.Ext(file.Name()))) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			b.Fatal(err)
		}
		found := split(string(data))
		if found == nil {
			found = []solver.Level{{Text: string(data)}}
		}
		for i, level := range found {
			name := fmt.Sprint(file.Name(), ":", i+1)
			if readings, err := Kind().Read(level.Text); err != nil {
				b.Logf("%s is left out: %v", name, err)
			} else {
				levels = append(levels, cases.Case{Name: name, Puzzle: readings[0].Puzzle.String()})
			}
		}
	}
	return levels
}

func sweep(b *testing.B, levels []cases.Case, opts solver.Options, firstOnly bool) {
	opts.Borrow = solver.Threads(runtime.GOMAXPROCS(0))
	var solved, proved, pushes, bounds, worst float64
	for b.Loop() {
		for _, c := range levels {
			ctx, cancel := context.WithCancel(b.Context())
			opts.Progress = func(p solver.Progress) {
				if firstOnly && p.Best > 0 {
					cancel()
				}
			}
			start := time.Now()
			res, err := solver.Solve(ctx, mustParse(b, c.Puzzle), opts)
			if cancel(); err != nil {
				b.Fatalf("%s: %v", c.Name, err)
			}
			if took := time.Since(start); took > opts.Budget/10 && testing.Verbose() {
				b.Logf("%s: %s, %d pushes, at least %d, %v", c.Name, res.Status, len(res.Moves), res.LowerBound, took.Round(time.Millisecond))
			}
			want, err := strconv.Atoi(c.Answer)
			if res.Status == solver.Unsolvable || err == nil && (res.LowerBound > want || res.Optimal && len(res.Moves) != want) {
				b.Errorf("%s: %s, %d pushes, at least %d; want %s", c.Name, res.Status, len(res.Moves), res.LowerBound, c.Answer)
			}
			if res.Status == solver.Solved {
				solved, pushes, bounds = solved+1, pushes+float64(len(res.Moves)), bounds+float64(res.LowerBound)
				worst = max(worst, float64(len(res.Moves))/float64(res.LowerBound))
			}
			if res.Optimal {
				proved++
			}
		}
	}
	b.ReportMetric(float64(len(levels)), "levels")
	b.ReportMetric(solved/float64(b.N), "solved")
	if !firstOnly {
		b.ReportMetric(proved/float64(b.N), "proved")
		b.ReportMetric(pushes/bounds, "pushes/bound")
		b.ReportMetric(worst, "worst-pushes/bound")
	}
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

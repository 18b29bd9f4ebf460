package edgematch

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

// BenchmarkPublished solves the whole file with both solvers in each round, and
// reports how many times faster the search is, in all and on the 3 by 3 sets.
func BenchmarkPublished(b *testing.B) {
	var sets []*Set
	for _, c := range cases.Load(b, "edgematch.tsv") {
		sets = append(sets, mustParse(b, c.Puzzle))
	}
	var ours, plain, oursSmall, plainSmall time.Duration
	for b.Loop() {
		for _, set := range sets {
			cards := plainCards(set, map[string]int{})
			began := time.Now()
			res, err := solver.Solve(b.Context(), set, solver.Options{})
			between := time.Now()
			want := backtrack(cards, set.size, math.MaxInt)
			took, plainTook := between.Sub(began), time.Since(between)
			if err != nil || len(res.Solutions) != len(want) {
				b.Fatalf("got %d solutions, %v; want %d", len(res.Solutions), err, len(want))
			}
			if ours, plain = ours+took, plain+plainTook; set.size == 3 {
				oursSmall, plainSmall = oursSmall+took, plainSmall+plainTook
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.Seconds()*1000/float64(b.N), "search-ms")
	b.ReportMetric(plain.Seconds()*1000/float64(b.N), "plain-ms")
	b.ReportMetric(float64(plain)/float64(ours), "times-faster")
	b.ReportMetric(float64(plainSmall)/float64(oursSmall), "times-faster-3x3")
}

// BenchmarkFirst counts how many of five random solvable sets give a first
// solution within a second.
func BenchmarkFirst(b *testing.B) {
	for _, size := range []int{6, 7, 8} {
		for _, colors := range []int{2, 3, 4, 5, 6, 8, 10, 12} {
			b.Run(fmt.Sprintf("%dx%d/%d-colours", size, size, colors), func(b *testing.B) {
				solved := 0
				for b.Loop() {
					for seed := range uint64(5) {
						set := planted(b, rand.New(rand.NewPCG(seed, 1)), size, colors, sides)
						res, err := solver.Solve(b.Context(), set, solver.Options{Fast: true, Budget: time.Second})
						if err != nil {
							b.Fatal(err)
						}
						solved += len(res.Solutions)
					}
				}
				b.ReportMetric(float64(solved)/float64(b.N), "solved")
			})
		}
	}
}

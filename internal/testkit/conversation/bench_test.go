package conversation

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// BenchmarkTaps times, on each platform and for a new 14-tube level each
// round, the way from a message to its picture, from a tap on Next to the
// edited step viewer, and from a move to the edited game. It reports medians.
func BenchmarkTaps(b *testing.B) {
	s := newStage(b, fake.Options{Lean: true})
	seed := uint64(0)
	for _, p := range s.platforms() {
		b.Run(p.name, func(b *testing.B) {
			var replies, steps, moves []time.Duration
			timed := func(times *[]time.Duration, do func()) {
				start := time.Now()
				do()
				*times = append(*times, time.Since(start))
			}
			for b.Loop() {
				seed++
				board, err := colorsort.Generate(b.Context(), colorsort.Size{Colors: 12, Empty: 2, Height: 4}, seed)
				if err != nil {
					b.Fatal(err)
				}
				ann := fake.Sit(b, p.Private("ann"+strconv.FormatUint(seed, 10)))
				settle(ann)
				timed(&replies, func() {
					ann.Say(board.String())
					ann.AwaitMessage("the picture", func(m fake.Message) bool { return len(m.Files) > 0 })
				})
				viewer := ann.Tap("Step by step").AwaitText("Steps 1–4")
				timed(&steps, func() { ann.TapOn(viewer, "Next").AwaitEdit(viewer) })
				game := playPours(ann.Tap("Play"), "1")
				timed(&moves, func() { ann.TapOn(game, "13").AwaitEdit(game) })
			}
			reply, step, move := median(replies), median(steps), median(moves)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(reply, "reply-ms")
			b.ReportMetric(step, "step-ms")
			b.ReportMetric(move, "move-ms")
			b.ReportMetric(step/reply, "step/reply")
			b.ReportMetric(move/step, "move/step")
		})
	}
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

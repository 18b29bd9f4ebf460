package exact

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver/sokoban/internal/mazetest"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

func TestSearchFindsFewestPushes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, meter := mazetest.Random(rapid.Uint64().Draw(t, "seed")), mazetest.Meter()
		start := mazetest.Explore(m)[0]
		want, s := start.Distance, New(m, meter, prune.New(m, meter, mazetest.Memory), mazetest.Memory)
		if want == mazetest.Unsolvable {
			want = Unbounded
		} else if rapid.Bool().Draw(t, "told of a longer solution") {
			s.Beat(want + 2)
		}
		for !s.Finished() {
			if s.Run(1); s.LowerBound() > want {
				t.Fatalf("lower bound %d, but %d pushes do", s.LowerBound(), want)
			}
		}
		pushes, ok := s.Solution()
		if !s.Proved() || s.Best() != want || ok != (want != Unbounded) {
			t.Fatalf("best %d, proved %v; want %d", s.Best(), s.Proved(), want)
		}
		if err := mazetest.Check(start, pushes); ok && (err != nil || len(pushes) != want) {
			t.Fatalf("%d pushes, want %d: %v", len(pushes), want, err)
		}
	})
}

// cheapest tries every matching of rows to the columns not in taken.
func cheapest(rows [][]int32, taken uint) int32 {
	if len(rows) == 0 {
		return 0
	}
	best := int32(Unbounded)
	for column, cost := range rows[0] {
		if taken>>column&1 == 0 {
			best = min(best, cost+cheapest(rows[1:], taken|1<<column))
		}
	}
	return best
}

func TestBoundIsTheCheapestMatching(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, meter := mazetest.Random(rapid.Uint64().Draw(t, "seed")), mazetest.Meter()
		s := New(m, meter, prune.New(m, meter, mazetest.Memory), mazetest.Memory)
		b := s.ahead[forward]
		s.board.Load(m.Start)
		s.number()
		if got, want := b.solve(s.slots), cheapest(b.rows, 0); got != want {
			t.Fatalf("solve = %d, want %d", got, want)
		}
		for _, slot := range m.Graph.SlotsOf(m.Floor) {
			box := int(slot) % len(s.slots)
			rows := append([][]int32{}, b.rows...)
			rows[box] = b.row(slot)
			if got, want := b.after(box, slot), cheapest(rows, 0); got != want {
				t.Fatalf("after(%d, %d) = %d, want %d", box, slot, got, want)
			}
		}
	})
}

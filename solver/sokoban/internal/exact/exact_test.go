package exact

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/mazetest"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

func anyMaze(t *rapid.T) *maze.Maze {
	seed := rapid.Uint64().Draw(t, "seed")
	if rapid.Bool().Draw(t, "symmetric") {
		return mazetest.Symmetric(seed)
	}
	return mazetest.Random(seed)
}

func TestSearchFindsFewestPushes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, meter := anyMaze(t), mazetest.Meter()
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

// The ways in and out must fit the position asked for, not an image of it.
func TestWaysOnSymmetricMazes(t *testing.T) {
	folded := 0
	for seed := range uint64(40) {
		m, meter := mazetest.Symmetric(seed), mazetest.Meter()
		s, b := New(m, meter, prune.New(m, meter, mazetest.Memory), mazetest.Memory), m.NewBoard()
		s.Run(100 * maze.Millisecond)
		states, known := mazetest.Explore(m), 0
		for _, state := range states {
			b.Load(state.Position)
			k := m.Encode(m.NewKey(), b.Boxes, b.Reach.First())
			if pushes, ok := s.WayOut(k); ok && mazetest.Check(state, pushes) != nil {
				t.Fatalf("seed %d: %v does not solve%s", seed, pushes, mazetest.Format(m, state.Position))
			}
			pushes, ok := s.WayIn(k)
			if !ok {
				continue
			}
			at := states[0]
			for i := 0; i < len(pushes) && at != nil; i++ {
				at = at.Next[pushes[i]]
			}
			if known++; at != state {
				t.Fatalf("seed %d: %v does not lead to%s", seed, pushes, mazetest.Format(m, state.Position))
			}
		}
		if known > s.nodes.Len() {
			folded++
		}
	}
	if folded == 0 {
		t.Error("no node stood for more than one position")
	}
}

func TestScoutsFindSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, meter := anyMaze(t), mazetest.Meter()
		start := mazetest.Explore(m)[0]
		for _, scout := range New(m, meter, prune.New(m, meter, mazetest.Memory), mazetest.Memory).Scouts(meter, prune.New(m, meter, mazetest.Memory), mazetest.Memory) {
			best := Unbounded
			for !scout.Finished() {
				if pushes, ok := scout.Run(maze.Millisecond, best); ok {
					if err := mazetest.Check(start, pushes); err != nil || len(pushes) >= best {
						t.Fatalf("%d pushes after %d: %v", len(pushes), best, err)
					}
					best = len(pushes)
				}
			}
			if (best == Unbounded) != (start.Distance == mazetest.Unsolvable) {
				t.Fatalf("found %d pushes, and the fewest are %d", best, start.Distance)
			}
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

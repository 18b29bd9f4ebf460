package prune_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/mazetest"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

// Every rule is held against the truth in every position of each maze.
func TestPruningKeepsAShortestSolution(t *testing.T) {
	var unsolvable, caught, fenced int
	rapid.Check(t, func(t *rapid.T) {
		m := mazetest.Random(rapid.Uint64().Draw(t, "seed"))
		d, b := prune.New(m, mazetest.Meter(), rapid.SampledFrom([]int64{1 << 10, mazetest.Memory}).Draw(t, "memory")), m.NewBoard()
		for i, s := range mazetest.Explore(m) {
			if b.Load(s.Position); d.Stuck(b) || d.Pinned(b) {
				t.Fatalf("pushes lead here, but it is called stuck:%s", mazetest.Format(m, s.Position))
			}
			alive, dead := d.Dead(b, [2]maze.Cell{maze.None, s.Moved}[i%2])
			if s.Distance == mazetest.Unsolvable {
				if unsolvable++; dead {
					caught++
				}
				continue
			}
			if dead {
				t.Fatalf("solvable, but called dead:%s", mazetest.Format(m, s.Position))
			}
			urgent, kept := d.Urgent(b, alive), s.Distance == 0
			for _, push := range b.Pushes(nil, alive) {
				kept = kept || urgent.Has(push.From) && s.Next[push].Distance == s.Distance-1
			}
			if !kept {
				t.Fatalf("no best push is left:%s", mazetest.Format(m, s.Position))
			}
			if !b.Boxes.Within(urgent) {
				fenced++
			}
			// With a box taken away, it is still solvable.
			b.LoadMove(s.Boxes, s.Boxes.First(), maze.None, s.Pusher)
			if _, dead := d.Dead(b, maze.None); dead {
				t.Fatalf("part of a solvable position is called dead:%s", mazetest.Format(m, b.Position))
			}
		}
	})
	if caught < unsolvable*9/10 || fenced == 0 {
		t.Errorf("caught %d of %d dead positions, and found %d fences", caught, unsolvable, fenced)
	}
}

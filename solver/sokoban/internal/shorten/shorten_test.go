package shorten_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/mazetest"
	"github.com/unstuck/unstuck/solver/sokoban/internal/shorten"
)

// ramble returns a solution that starts with up to 30 aimless pushes.
func ramble(t *rapid.T, s *mazetest.State) (pushes []maze.Push) {
	for s.Distance > 0 {
		choices := slices.SortedFunc(maps.Keys(s.Next), func(a, b maze.Push) int {
			return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Dir, b.Dir))
		})
		choices = slices.DeleteFunc(choices, func(p maze.Push) bool {
			left := s.Next[p].Distance
			return left == mazetest.Unsolvable || len(pushes) >= 30 && left >= s.Distance
		})
		push := rapid.SampledFrom(choices).Draw(t, "push")
		pushes, s = append(pushes, push), s.Next[push]
	}
	return pushes
}

// On a small maze the widest window is the whole solution, so it ends shortest.
func TestShortenerKeepsASolutionAndEndsShortest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mazetest.Random(rapid.Uint64().Draw(t, "seed"))
		start := mazetest.Explore(m)[0]
		if start.Distance == mazetest.Unsolvable {
			t.Skip()
		}
		pushes := ramble(t, start)
		s := shorten.New(m, mazetest.Meter(), pushes, mazetest.Memory)
		for s.Join(); !s.Finished(); s.Run(1) {
			next := s.Solution()
			if err := mazetest.Check(start, next); err != nil || len(next) > len(pushes) {
				t.Fatalf("from %d pushes to %d: %v", len(pushes), len(next), err)
			}
			pushes = next
		}
		// A box that the solution never moves is a wall in every window.
		still := m.Start.Boxes.Clone()
		for _, push := range pushes {
			still.Remove(push.From)
		}
		if still.Len() == 0 && len(pushes) != start.Distance {
			t.Fatalf("ended at %d pushes, want %d", len(pushes), start.Distance)
		}
	})
}

package design

import (
	"math/rand/v2"
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// newRoom returns a connected floor within width by height squares. It has no
// dead end, where a box is lost and the pusher has nothing to do, and no wide
// hall, where boxes pass each other without a thought.
func newRoom(rng *rand.Rand, width, height int) maze.Set {
	floor := make(maze.Set, height+2)
	for {
		for y := 1; y <= height; y++ {
			floor[y] = (1<<width - 1) << 1
		}
		for walls := 0; walls < width*height/7 || hasHall(floor); walls++ {
			c := maze.Cell((1+rng.IntN(height))*maze.Stride + 1 + rng.IntN(width))
			floor.Remove(c)
			if rng.IntN(3) == 0 {
				floor.Remove(c + maze.Dir(rng.IntN(int(maze.Dirs))).Step())
			}
		}
		fillDeadEnds(floor)
		if floor.Len()*5 >= width*height*3 && floor.Within(floor.Clone().Flood(floor, floor.First())) {
			return floor
		}
	}
}

// hasHall reports whether floor holds a rectangle of 3 by 4 squares.
func hasHall(floor maze.Set) bool {
	for y := 3; y < len(floor)-1; y++ {
		rows := floor[y-2] & floor[y-1] & floor[y]
		square := rows & (rows >> 1) & (rows >> 2)
		if square&(square>>1|floor[y+1]&(floor[y+1]>>1)&(floor[y+1]>>2)) != 0 {
			return true
		}
	}
	return false
}

func fillDeadEnds(floor maze.Set) {
	for changed := true; changed; {
		changed = false
		for c := range floor.Clone().All() {
			ways := 0
			for d := range maze.Dirs {
				if floor.Has(c + d.Step()) {
					ways++
				}
			}
			if ways < 2 {
				floor.Remove(c)
				changed = true
			}
		}
	}
}

// placeGoals picks n squares of floor, most of them side by side, since goals
// that get in each other's way make the order matter.
func placeGoals(rng *rand.Rand, floor maze.Set, n int) maze.Set {
	goals, near := make(maze.Set, len(floor)), make(maze.Set, len(floor))
	for range n {
		near.Minus(near.Touching(goals, floor), goals)
		if near.Len() == 0 || rng.IntN(3) == 0 {
			near.Minus(floor, goals)
		}
		goals.Add(pick(rng, near))
	}
	return goals
}

func pick(rng *rand.Rand, s maze.Set) maze.Cell {
	cells := slices.Collect(s.All())
	return cells[rng.IntN(len(cells))]
}

// Package design makes Sokoban levels.
//
// It pulls boxes off the goals of a random room, breadth first, so that every
// position it meets is solvable and its depth is its fewest pushes. Of many
// rooms it keeps the level that takes most thought: the one whose solution
// changes box most often, and strays furthest from pushing each straight home.
package design

import (
	"math/rand/v2"

	"github.com/unstuck/unstuck/solver/sokoban/internal/exact"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
	"github.com/unstuck/unstuck/solver/sokoban/internal/shorten"
)

const (
	// maxPositions cuts the exploration of one room short.
	maxPositions = 20_000
	memory       = 32 << 20
)

// A Spec says what level to make.
type Spec struct {
	// Width and Height bound the floor.
	Width, Height, Boxes int
	// The shortest solution has MinPushes to MaxPushes pushes.
	MinPushes, MaxPushes int
	// Choices is how many such levels to choose from.
	Choices int
}

// Make returns the level for a seed, or nil if the meter stops first.
func Make(meter *maze.Meter, seed uint64, spec Spec) *maze.Maze {
	d := designer{Spec: spec, meter: meter, rng: rand.New(rand.NewPCG(seed, uint64(spec.MinPushes)))}
	var best *maze.Maze
	most := -1
	for found := 0; found < spec.Choices && meter.Spend(5000); {
		if m := d.scatter(); m != nil {
			found++
			if thought := d.thought(m); thought > most {
				best, most = m, thought
			}
		}
	}
	if meter.Stopped() {
		return nil
	}
	return best
}

type designer struct {
	Spec
	meter *maze.Meter
	rng   *rand.Rand
	// depths has the fewest pushes of each position of the current room.
	depths maze.Table[int]
}

// scatter returns a level in a new room, if that has one of the right length.
func (d *designer) scatter() *maze.Maze {
	floor := newRoom(d.rng, d.Width, d.Height)
	goals := placeGoals(d.rng, floor, d.Boxes)
	m := maze.New(floor, goals, maze.Position{Boxes: goals, Pusher: floor.Clone().Minus(floor, goals).First()}, maze.None)
	board, child, key := m.NewBoard(), m.NewBoard(), m.NewKey()
	d.depths.Reset()
	for _, end := range m.Ends() {
		board.Load(end)
		d.depths.Insert(m.Encode(key, goals, board.Reach.First()), 0)
	}
	anywhere := &maze.Sides{floor, floor, floor, floor}
	nearest := m.Graph.Distances(nil, m.Graph.SlotsOf(goals), false)
	chosen, most := int32(-1), -1
	var pulls []maze.Push
	for id := int32(0); int(id) < d.depths.Len() && d.meter.Spend(500); id++ {
		depth := *d.depths.At(id)
		m.Decode(board, d.depths.Key(id))
		if depth >= d.MinPushes && !board.Boxes.Meets(goals) {
			detour := depth
			for c := range board.Boxes.All() {
				detour -= int(nearest[m.Graph.Slot(c, board.Pusher)])
			}
			if detour > most {
				chosen, most = id, detour
			}
		}
		if depth == d.MaxPushes || d.depths.Len() > maxPositions {
			continue
		}
		pulls = board.Pulls(pulls[:0], anywhere)
		for _, pull := range pulls {
			child.LoadStep(board, pull, pull.To()+pull.Dir.Step())
			d.depths.Insert(m.Encode(key, child.Boxes, child.Reach.First()), depth+1)
		}
	}
	if chosen < 0 {
		return nil
	}
	m.Decode(board, d.depths.Key(chosen))
	return maze.New(floor, goals, maze.Position{Boxes: board.Boxes, Pusher: pick(d.rng, board.Reach)}, maze.None)
}

// thought rates how far m is from solving itself.
func (d *designer) thought(m *maze.Maze) int {
	search := exact.New(m, d.meter, prune.New(m, d.meter, memory), memory)
	straight := search.LowerBound()
	search.Run(1000 * maze.Millisecond)
	pushes, _ := search.Solution()
	short := shorten.New(m, d.meter, pushes, memory)
	short.Join()
	return 2*short.Runs() + len(pushes) - straight
}

package prune

import (
	"math/bits"
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// A view is the maze with some boxes frozen on goals, where they act as walls.
type view struct {
	alive *maze.Sides
	// goals has, for each floor cell, the open goals that a box there can reach.
	// It is nil if they are too many for a mask.
	goals []uint64
	// unfillable has, for each area that the pusher may end in, the goals on to
	// which no box can be the last to be pushed, which must be filled already.
	unfillable []maze.Set
}

type viewCache struct {
	table        maze.Table[view]
	graph        *maze.Graph
	board        *maze.Board
	floor, goals maze.Set
	ends         []maze.Position
	dist         []uint16
	scratch      []uint64
}

func (c *viewCache) init(m *maze.Maze) {
	c.graph, c.board, c.floor, c.goals, c.ends = m.NewGraph(), m.NewBoard(), m.NewSet(), m.NewSet(), m.Ends()
}

func (d *Detector) view(frozen maze.Set) *view {
	m, c := d.m, &d.views
	if id, ok := c.table.Find(m.Encode(d.key, frozen, maze.None)); ok {
		return c.table.At(id)
	}
	size := 8*len(m.Cells) + (4+len(c.ends))*(8*len(frozen)+24) + 8*len(d.key) + 100
	if int64(c.table.Len()*size) > d.cacheBytes {
		c.table.Reset()
	}
	d.meter.Spend(120 * len(m.Cells))
	c.graph.Build(c.floor.Minus(m.Floor, frozen))
	c.dist = c.graph.Distances(c.dist, c.graph.SlotsOf(c.goals.Minus(m.Goals, frozen)), false)
	v := view{alive: c.graph.Alive(c.dist)}
	if c.goals.Len() <= 64 {
		v.goals = make([]uint64, len(m.Cells))
		c.scratch = c.graph.Targets(v.goals, c.scratch, c.goals, false)
	}
	for _, end := range c.ends {
		c.board.Load(maze.Position{Boxes: c.goals, Pusher: end.Pusher})
		c.board.Reach.Flood(c.board.Free.Minus(c.floor, c.goals), end.Pusher)
		left := d.peel(c.board).Boxes
		v.unfillable = append(v.unfillable, left.Clone())
		if left.First() == maze.None {
			break
		}
	}
	id, _ := c.table.Insert(d.key, v)
	return c.table.At(id)
}

// unfilled reports an empty goal that can no longer be filled.
func (v *view) unfilled(boxes maze.Set) bool {
	return !slices.ContainsFunc(v.unfillable, func(goals maze.Set) bool { return goals.Within(boxes) })
}

// unmatched reports that the boxes that are not frozen cannot each have a goal.
func (v *view) unmatched(m *maze.Maze, boxes, frozen maze.Set) bool {
	if v.goals == nil {
		return false
	}
	var match Matcher
	for c := range boxes.All() {
		if !frozen.Has(c) && !match.Add(v.goals[m.Index[c]]) {
			return true
		}
	}
	return false
}

// A Matcher gives each of up to 64 boxes a target of its own.
type Matcher struct {
	// wants holds, for each taken target, the choices of the box that has it.
	wants        [64]uint64
	taken, tried uint64
}

// Add reports whether there is room for one more box, which can go to the
// targets in choices.
func (m *Matcher) Add(choices uint64) bool {
	m.tried = 0
	return m.seat(choices)
}

// seat finds a box a target, if need be by moving the boxes that have them on to others.
func (m *Matcher) seat(choices uint64) bool {
	if open := choices &^ m.taken; open != 0 {
		m.taken |= open & -open
		m.wants[bits.TrailingZeros64(open)] = choices
		return true
	}
	for choices&^m.tried != 0 {
		target := bits.TrailingZeros64(choices &^ m.tried)
		m.tried |= 1 << target
		if m.seat(m.wants[target]) {
			m.wants[target] = choices
			return true
		}
	}
	return false
}

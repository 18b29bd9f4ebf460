package fess

import (
	"math/bits"
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// A step brings a box to a square: from an earlier step's, or if from is None,
// from anywhere.
type step struct{ from, to maze.Cell }

// A plan is an order in which to fill the targets, with parking on the way.
type plan struct {
	steps []step
	// opening counts the first steps, which may be done in any order.
	opening int
	// stages are made on demand; stages[k] applies once k steps are done.
	stages []*stage
}

// A stage is what a plan asks for next.
type stage struct {
	// stranded is where a box would be of no use after the next steps.
	stranded maze.Set
	// escape counts the moves out from stranded, and approach the steps from the
	// next target, by Maze.Index.
	escape, approach []uint16
}

// readPlan reverses the unpacking that led to a planner's node.
func readPlan(t *tree, id int32) *plan {
	p := &plan{}
	// Boxes that the planner left behind go first.
	t.m.Decode(t.board, t.nodes.Key(id))
	for c := range t.board.Boxes.All() {
		p.steps = append(p.steps, step{to: c})
	}
	p.opening = len(p.steps)
	for _, n := range t.path(id) {
		s := step{n.to, n.from}
		if n.leaves {
			s.from = maze.None
		}
		if last := len(p.steps) - 1; last >= p.opening && p.steps[last].to == s.from {
			s.from, p.steps = p.steps[last].from, p.steps[:last]
		}
		if s.from != s.to {
			p.steps = append(p.steps, s)
		}
	}
	p.stages = make([]*stage, len(p.steps)+1)
	return p
}

// withoutParking returns only the order in which p fills the targets.
func (p *plan) withoutParking() *plan {
	var steps []step
	for _, s := range p.steps {
		steps = append(slices.DeleteFunc(steps, func(t step) bool { return t.to == s.from }), step{to: s.to})
	}
	return &plan{steps: steps, stages: make([]*stage, len(steps)+1)}
}

// A gain says that one more box, at cell, would complete a plan's first steps.
type gain struct {
	cell maze.Cell
	done int
}

// progress returns the most steps whose boxes are all in place, and appends
// the ways to improve on that to gains.
func (p *plan) progress(boxes maze.Set, gains []gain) (int, []gain) {
	done, missing, cell := 0, 0, maze.None
	for k, s := range p.steps {
		if !boxes.Has(s.to) {
			missing, cell = missing+1, cell^s.to
		}
		if k < p.opening {
			if k+1 == p.opening {
				done = p.opening - missing
				for _, s := range p.steps[:p.opening] {
					if !boxes.Has(s.to) {
						gains = append(gains, gain{s.to, done + 1})
					}
				}
			}
			continue
		}
		if s.from != maze.None && !boxes.Has(s.from) {
			missing, cell = missing-1, cell^s.from
		}
		switch missing {
		case 0:
			done, gains = k+1, gains[:0]
		case 1:
			gains = append(gains, gain{cell, k + 1})
		}
	}
	return done, gains
}

func (f *follower) stage(done int) *stage {
	if f.plan.stages[done] == nil {
		f.plan.stages[done] = f.newStage(done)
	}
	return f.plan.stages[done]
}

func (f *follower) newStage(done int) *stage {
	m, g, steps := f.m, f.graph, f.plan.steps
	f.meter.Spend(200 * len(m.Cells))
	ahead := max(min(done+f.lookahead, len(steps)-1), 0)
	placed, wanted := m.NewSet(), m.NewSet()
	for _, s := range steps[:ahead] {
		placed.Move(s.from, s.to)
	}
	// Parked boxes move on, so only the others count as walls.
	walls := placed.Clone()
	for _, s := range steps[ahead:] {
		walls.Remove(s.from)
		wanted.Add(s.to)
	}
	for _, s := range steps[min(done, ahead):ahead] {
		placed.Add(s.from)
	}
	floor := m.NewSet().Minus(m.Floor, walls)
	g.Build(floor)
	st := &stage{stranded: m.NewSet()}
	for i, d := range byCell(m, g, g.Distances(nil, g.SlotsOf(wanted), f.way.pull)) {
		if c := m.Cells[i]; done >= f.plan.opening && d == maze.Far && f.way.reaches[i] != 0 && !placed.Has(c) {
			st.stranded.Add(c)
		}
	}
	st.escape = byCell(m, m.Graph, m.Graph.Distances(nil, m.Graph.SlotsOf(st.stranded), !f.way.pull))
	st.approach = walkDistances(m, steps[min(done, len(steps)-1)].to)
	return st
}

func walkDistances(m *maze.Maze, from maze.Cell) []uint16 {
	dist, left := make([]uint16, len(m.Cells)), m.Floor.Clone()
	left.Remove(from)
	for queue := append(make([]maze.Cell, 0, len(dist)), from); len(queue) > 0; queue = queue[1:] {
		for d := range maze.Dirs {
			if c := queue[0] + d.Step(); left.Has(c) {
				left.Remove(c)
				dist[m.Index[c]] = dist[m.Index[queue[0]]] + 1
				queue = append(queue, c)
			}
		}
	}
	return dist
}

func common(a, b maze.Set) int {
	n := 0
	for y, row := range a {
		n += bits.OnesCount64(row & b[y])
	}
	return n
}

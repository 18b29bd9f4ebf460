// Package fess looks for some solution of a maze, by feature-space search
// (Shoham and Schaeffer, "The FESS Algorithm").
//
// A move takes one box any distance. Positions are sorted into cells by their
// features, such as how much of a packing order is done and into how many areas
// the boxes cut the floor, and the cells take turns, so that progress in any
// feature earns time. Within a cell, the position with the fewest moves that no
// advisor chose comes first.
//
// The search proves nothing: it finds a solution, made of legal moves, or not.
package fess

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

// roundLength is how many attempts get the same work before it is doubled.
const roundLength = 12

// An Atlas knows the way between some positions and either end, as another
// search of the same maze does. Reaching any of them is as good as the end.
type Atlas interface {
	WayIn(maze.Key) ([]maze.Push, bool)
	WayOut(maze.Key) ([]maze.Push, bool)
}

// A Search makes attempts on one maze.
type Search struct {
	m      *maze.Maze
	meter  *maze.Meter
	detect *prune.Detector
	atlas  Atlas
	memory int64

	push, pull *course
	tree       *tree
	learner    *learner
	attempts   int
	// spent counts the latest attempts that more work would not have helped.
	spent int

	mover    *mover
	hotspots hotspots
	graph    *maze.Graph
	trial    *maze.Board
}

// New prepares a search whose tables stay within memory bytes.
func New(m *maze.Maze, meter *maze.Meter, detect *prune.Detector, atlas Atlas, memory int64) *Search {
	s := &Search{
		m: m, meter: meter, detect: detect, atlas: atlas, memory: memory, tree: newTree(m, meter),
		push:  newCourse(m, false, []maze.Position{m.Start}, m.Goals, detect.Forward),
		pull:  newCourse(m, true, m.Ends(), m.Start.Boxes, detect.Backward),
		mover: newMover(m, meter), graph: m.NewGraph(), trial: m.NewBoard(),
	}
	s.learner = newLearner(s)
	s.push.other, s.pull.other = s.pull, s.push
	return s
}

// Finished reports whether more attempts would be of no use.
func (s *Search) Finished() bool { return s.spent >= roundLength || s.meter.Stopped() }

// Attempt makes a plan and follows it for a while.
func (s *Search) Attempt() (solution []maze.Push, ok bool) {
	st, way, t := styleOf(s.attempts, s.m.Small()), s.push, s.tree
	if st.pull {
		way = s.pull
	}
	// Even a level that puts up no fight takes a look at each box for each box.
	boxes := maze.Work(s.m.Goals.Len())
	round := roundLength
	if s.m.Small() {
		round = 2
	}
	work := max(10*maze.Millisecond, 100*boxes*boxes*maze.Work(len(s.m.Cells))) << min(s.attempts/round, 20)
	s.attempts++
	s.spent++

	t.plant(&planner{Search: s, style: st, way: way.other, sources: s.m.NewSet()}, way.other.roots, st.planDraws)
	if t.grow(work/2, s.memory); t.best == noNode {
		return nil, false
	}
	p := readPlan(t, t.best, way)
	if !st.parking {
		p = p.withoutParking()
	}
	way.findHotspots(s.graph, s.meter)
	f := &follower{Search: s, style: st, way: way, plan: p, boxes: s.m.NewSet()}
	t.plant(f, way.roots, st.draws)
	if s.follow(way, work) {
		s.spent = 0
	}
	if t.goal == noNode {
		return nil, false
	}
	if solution, ok = s.pushes(way); way.pull {
		return append(f.rest, solution...), ok
	}
	return append(solution, f.rest...), ok
}

// follow grows the tree, and now and then looks into whether it is stuck for
// good. It reports whether more work might help.
func (s *Search) follow(way *course, work maze.Work) bool {
	t := s.tree
	if way.pull || 1 == 0 {
		return t.grow(work, s.memory)
	}
	slice := max(work/64, maze.Millisecond/2)
	var credit maze.Work
	for end, turn := s.meter.Spent()+work, 0; s.meter.Spent() < end; turn++ {
		best := t.best
		if !t.grow(slice, s.memory) || t.best == noNode {
			return false
		}
		if credit += slice * 50 / 100; credit < 0 || t.best != best {
			continue
		}
		start := s.meter.Spent()
		for _, id := range [2]int32{t.best, t.latest} {
			for id != noNode && !t.nodes.At(id).dead && s.meter.Spent()-start < credit {
				s.m.Decode(t.board, t.nodes.Key(id))
				pattern := s.learner.explain(t.board)
				if pattern == nil {
					break
				}
				t.bury(pattern)
				for id != noNode && t.nodes.At(id).dead {
					id = t.nodes.At(id).parent
				}
			}
		}
		credit -= s.meter.Spent() - start
	}
	return true
}

// pushes spells out the moves that lead to the tree's goal.
func (s *Search) pushes(way *course) (pushes []maze.Push, ok bool) {
	t := s.tree
	var path []int32
	for id := t.goal; t.nodes.At(id).parent != noNode; id = t.nodes.At(id).parent {
		path = append(path, id)
	}
	if !way.pull {
		slices.Reverse(path)
	}
	router := s.m.NewRouter(s.meter)
	for _, id := range path {
		n, before, after := t.nodes.At(id), t.parent, t.board
		s.m.Decode(before, t.nodes.Key(n.parent))
		s.m.Decode(after, t.nodes.Key(id))
		from, to := n.from, n.to
		if way.pull {
			before, after, from, to = after, before, to, from
		}
		if pushes, ok = router.Route(pushes, before.Position, from, to, after.Pusher); !ok {
			return nil, false
		}
	}
	return pushes, true
}

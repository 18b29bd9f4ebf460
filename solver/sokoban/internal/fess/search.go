// Package fess looks for some solution of a maze, by feature-space search (Shoham
// and Schaeffer, "The FESS Algorithm"). Package maze has the rules and the symbols.
//
//	#########
//	####    #
//	#..  $  #
//	####  $ #
//	####   @#
//	#########
//
// An attempt first makes a plan, by pulling the boxes off the goals. Here the right
// goal's box has to leave first, so the plan is to fill the left goal first. The
// attempt then searches from the start, with moves that take one box any distance.
//
// It has no good estimate of the pushes that are left. Instead it describes each
// position by a few features: how many steps of the plan are done, into how many
// areas the boxes cut the floor, how many boxes are in others' way. Positions with
// the same features share a cell, and the cells take turns. So a box on the left
// goal opens a new cell, which gets as much time as all the positions that merely
// shuffle boxes about the room. Within a cell, advisors each pick the move that is
// best for one feature, and the position with the fewest unadvised moves comes first.
//
// Plans, features and advisors only set the order. No move is dropped but by the tests
// of package prune and the learner, which keep a solution if there is one. So a search
// that runs out of moves has proved that there is none.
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
	// futile counts the latest attempts that more work would not have helped.
	futile  int
	refuted bool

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
func (s *Search) Finished() bool { return s.refuted || s.futile >= roundLength || s.meter.Stopped() }

// Refuted reports a proof that the maze has no solution.
func (s *Search) Refuted() bool { return s.refuted }

// Attempt makes a plan and follows it for a while.
func (s *Search) Attempt() (solution []maze.Push, ok bool) {
	st, work, way, t := styleOf(s.attempts, s.m.Small()), s.Allowance(), s.push, s.tree
	if st.pull {
		way = s.pull
	}
	s.attempts++
	s.futile++

	t.plant(&planner{Search: s, style: st, way: way.other, sources: s.m.NewSet()}, way.other.roots, st.planDraws)
	// Where a plan is hard to find, it is most of the solution.
	planning := 2 * work
	if st.pull || st.quota == never {
		planning = work / 2
	}
	if t.grow(planning, s.memory); t.best == noNode {
		return nil, false
	}
	if t.goal == noNode && planning > work {
		work /= 2
	}
	f := &follower{Search: s, style: st, way: way, plan: readPlan(t, t.best), boxes: s.m.NewSet()}
	if !st.parking {
		f.plan = f.plan.withoutParking()
	}
	way.findHotspots(s.graph, s.meter)
	t.plant(f, way.roots, st.draws)
	if s.follow(way, work) {
		s.futile = 0
	}
	if t.goal == noNode {
		s.refuted = t.exhausted() && !f.skipped
		return nil, false
	}
	if solution, ok = s.pushes(way); way.pull {
		return append(f.rest, solution...), ok
	}
	return append(solution, f.rest...), ok
}

// Allowance returns the work for the next attempt.
func (s *Search) Allowance() maze.Work {
	round := roundLength
	if s.m.Small() {
		round = 2
	}
	// Even a level that puts up no fight takes a look at each box for each box.
	boxes := maze.Work(s.m.Goals.Len())
	return max(10*maze.Millisecond, 100*boxes*boxes*maze.Work(len(s.m.Cells))) << min(s.attempts/round, 20)
}

// follow grows the tree, and while it makes no headway, gives up to a third of
// the work to finding out why. It reports whether more work might help.
func (s *Search) follow(way *course, work maze.Work) bool {
	t := s.tree
	if way.pull {
		return t.grow(work, s.memory)
	}
	slice := max(work/64, maze.Millisecond/2)
	var credit maze.Work
	for end := s.meter.Spent() + work; s.meter.Spent() < end; {
		best := t.best
		if !t.grow(slice, s.memory) {
			return false
		}
		if credit += slice / 2; t.best == best {
			until := s.meter.Spent() + credit
			for _, id := range [...]int32{t.best, t.latest, 0} {
				s.investigate(id, until)
			}
			credit = until - s.meter.Spent()
		}
	}
	return true
}

// investigate buries node id if the learner shows it dead, and then goes on to
// what led to it.
func (s *Search) investigate(id int32, until maze.Work) {
	t := s.tree
	for id != noNode && !t.nodes.At(id).dead && s.meter.Spent() < until {
		s.m.Decode(t.board, t.nodes.Key(id))
		pattern := s.learner.explain(t.board)
		if pattern == nil {
			return
		}
		for t.bury(pattern); id != noNode && t.nodes.At(id).dead; {
			id = t.nodes.At(id).parent
		}
	}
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

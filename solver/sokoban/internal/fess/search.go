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
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

// Searches is how many searches share out the attempts on a maze.
const Searches = 3

// roundLength is how many attempts, of all the searches, get the same work before it
// is doubled.
const roundLength = 12

// A Search makes attempts on one maze, some work at a time.
type Search struct {
	m      *maze.Maze
	meter  *maze.Meter
	detect *prune.Detector
	memory int64

	push, pull *course
	tree       *tree
	learner    *learner
	// now is the attempt that the tree belongs to, and next the number of the one after it.
	now  attempt
	next int
	// futile counts the latest attempts that more work would not have helped.
	futile  int
	refuted bool

	mover    *mover
	hotspots hotspots
	graph    *maze.Graph
	trial    *maze.Board
}

// An attempt makes a plan and follows it for a while.
type attempt struct {
	style
	way *course
	// follower is nil while the plan is being made.
	follower *follower
	// allowance is the work for following, and left what the present stage still has.
	allowance, left maze.Work
	// credit is the work that the learner is owed.
	credit maze.Work
	going  bool
	// real is the tree's direction if its nodes are whole positions, and else nil.
	// Meet has looked up the first few of them.
	real   *course
	looked int32
}

// New prepares search number n, counting from 0, whose tables stay within memory bytes.
func New(m *maze.Maze, meter *maze.Meter, detect *prune.Detector, n int, memory int64) *Search {
	s := &Search{
		m: m, meter: meter, detect: detect, next: n, memory: memory, tree: newTree(m, meter),
		push:  newCourse(m, false, []maze.Position{m.Start}, m.Goals, detect.Forward),
		pull:  newCourse(m, true, m.Ends(), m.Start.Boxes, detect.Backward),
		mover: newMover(m, meter), graph: m.NewGraph(), trial: m.NewBoard(),
	}
	s.learner = newLearner(s)
	s.push.other, s.pull.other = s.pull, s.push
	return s
}

// Finished reports whether more work would be of no use.
func (s *Search) Finished() bool {
	return s.refuted || s.futile >= roundLength/Searches && !s.now.going || s.meter.Stopped()
}

// Refuted reports a proof that the maze has no solution.
func (s *Search) Refuted() bool { return s.refuted }

// OnFirstAttempt reports whether no attempt has failed yet.
func (s *Search) OnFirstAttempt() bool {
	return s.next < Searches || s.next < 2*Searches && s.now.going
}

// Run does about the given work, or less if it has positions for Meet that it is
// about to forget.
func (s *Search) Run(work maze.Work) (solution []maze.Push, ok bool) {
	a, t, end := &s.now, s.tree, s.meter.Spent()+work
	switch {
	case !a.going:
		s.beginPlan()
	case a.follower == nil && a.left <= 0:
		s.beginFollowing()
	}
	for a.going && s.meter.Spent() < end {
		start := s.meter.Spent()
		more := s.advance(min(a.left, end-start))
		if a.left -= s.meter.Spent() - start; more && a.left > 0 {
			continue
		}
		a.left = 0
		switch {
		case a.real != nil && t.goal != noNode:
			a.going = false
			return s.pushes(t.goal)
		case a.follower != nil:
			a.going, s.refuted = false, t.exhausted() && !a.follower.skipped
			if more {
				s.futile = 0
			}
		case a.real != nil:
			return nil, false
		default:
			s.beginFollowing()
		}
	}
	return nil, false
}

func (s *Search) beginPlan() {
	a := &s.now
	*a = attempt{style: styleOf(s.next, s.m.Small()), way: s.push, allowance: s.allowance(), going: true}
	if a.pull {
		a.way = s.pull
	}
	s.next += Searches
	s.futile++
	// Where a plan is hard to find, it is most of the solution.
	a.left = 2 * a.allowance
	if a.pull || a.quota == never {
		a.left = a.allowance / 2
	}
	if a.planless {
		a.left = 0 // the tree stays at its root, which reads as any order
	} else if a.quota == never && !a.way.many {
		a.real = a.way.other
	}
	s.tree.plant(&planner{Search: s, style: a.style, way: a.way.other, sources: s.m.NewSet()}, a.way.other.roots, a.planDraws, maxWeight)
}

func (s *Search) beginFollowing() {
	a, t := &s.now, s.tree
	if a.going = t.best != noNode; !a.going {
		return
	}
	if t.goal == noNode && !a.pull && a.quota != never && !a.planless {
		a.allowance /= 2
	}
	a.follower = &follower{Search: s, style: a.style, way: a.way, plan: readPlan(t, t.best), boxes: s.m.NewSet()}
	if !a.parking && !a.planless {
		a.follower.plan = a.follower.plan.withoutParking()
	}
	a.way.findHotspots(s.graph, s.meter)
	a.left, a.real, a.looked = a.allowance, a.way, 0
	t.plant(a.follower, a.way.roots, a.draws, a.heaviest)
}

// allowance returns the work for the next attempt.
func (s *Search) allowance() maze.Work {
	round := roundLength
	if s.m.Small() {
		round = 2
	}
	// Even the easiest level takes work for each pair of boxes: one move a box, and a
	// look at every box before each move.
	boxes := maze.Work(s.m.Goals.Len())
	return max(10*maze.Millisecond, 100*boxes*boxes*maze.Work(len(s.m.Cells))) << min(s.next/round, 20)
}

// advance grows the tree by at most about the given work. While a follower that pushes
// makes no headway, up to a third of the work goes to finding out why. It reports
// whether more work might help.
func (s *Search) advance(work maze.Work) bool {
	a, t := &s.now, s.tree
	if a.follower == nil || a.pull {
		return t.grow(work, s.memory)
	}
	best, slice := t.best, min(max(a.allowance/64, maze.Millisecond/2), work)
	if !t.grow(slice, s.memory) {
		return false
	}
	a.credit += slice / 2
	if t.best == best {
		start := s.meter.Spent()
		for _, id := range [...]int32{t.best, t.latest, 0} {
			s.investigate(id, start+min(a.credit, work))
		}
		a.credit -= s.meter.Spent() - start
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

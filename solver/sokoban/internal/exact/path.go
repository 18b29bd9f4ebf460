package exact

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// Solution returns a solution no longer than Best, unless that came from Beat.
func (s *Search) Solution() (pushes []maze.Push, ok bool) {
	if s.meeting == noParent {
		return nil, false
	}
	return append(s.path(forward, s.meeting), s.path(backward, s.meeting)...), true
}

// WayIn returns pushes from the start to a position, if the search knows any.
func (s *Search) WayIn(k maze.Key) (pushes []maze.Push, ok bool) { return s.way(forward, k) }

// WayOut returns pushes that solve a position, if the search knows any.
func (s *Search) WayOut(k maze.Key) (pushes []maze.Push, ok bool) { return s.way(backward, k) }

func (s *Search) way(side int, k maze.Key) ([]maze.Push, bool) {
	id, ok := s.nodes.Find(k)
	if !ok || s.nodes.At(id).depth[side] == unreached {
		return nil, false
	}
	return s.path(side, id), true
}

// path returns the pushes between a position and one side's root, in the order
// in which they are played.
func (s *Search) path(side int, id int32) []maze.Push {
	var ids []int32
	for ; id != noParent; id = s.nodes.At(id).parent[side] {
		ids = append(ids, id)
	}
	if side == forward {
		slices.Reverse(ids)
	}
	var pushes []maze.Push
	before, after, diff := s.board, s.child, s.m.NewSet()
	s.m.Decode(before, s.nodes.Key(ids[0]))
	for _, id := range ids[1:] {
		s.m.Decode(after, s.nodes.Key(id))
		push := maze.Push{From: diff.Minus(before.Boxes, after.Boxes).First()}
		for to := diff.Minus(after.Boxes, before.Boxes).First(); push.To() != to; {
			push.Dir++
		}
		pushes = append(pushes, push)
		before, after = after, before
	}
	return pushes
}

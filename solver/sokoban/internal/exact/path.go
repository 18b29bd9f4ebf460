package exact

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// Solution returns the best solution that this search has found, if any. It is longer
// than Best if Beat has told of a shorter one.
func (s *Search) Solution() (pushes []maze.Push, ok bool) {
	if s.meeting == noParent {
		return nil, false
	}
	k := s.nodes.Key(s.meeting)
	return append(s.path(forward, k, s.meeting), s.path(backward, k, s.meeting)...), true
}

// WayIn returns pushes from the start to a position, if the search knows any.
func (s *Search) WayIn(k maze.Key) (pushes []maze.Push, ok bool) { return s.way(forward, k) }

// WayOut returns pushes that solve a position, if the search knows any.
func (s *Search) WayOut(k maze.Key) (pushes []maze.Push, ok bool) { return s.way(backward, k) }

func (s *Search) way(side int, k maze.Key) ([]maze.Push, bool) {
	folded := k
	if s.folder.Symmetries() > 0 {
		s.m.Decode(s.board, k)
		folded = s.folder.Key(s.key, s.board)
	}
	id, ok := s.nodes.Find(folded)
	if !ok || s.nodes.At(id).depth[side] == unreached {
		return nil, false
	}
	return s.path(side, k, id), true
}

// path returns the pushes between position k, whose node is id, and one side's
// root, in the order in which they are played. A node may stand for a mirror
// image, so each step is found anew, as a move that leads to the node's parent.
func (s *Search) path(side int, k maze.Key, id int32) []maze.Push {
	anywhere, movers := &maze.Sides{s.m.Floor, s.m.Floor, s.m.Floor, s.m.Floor}, s.m.NewSet()
	var pushes []maze.Push
	s.m.Decode(s.board, k)
	for id = s.nodes.At(id).parent[side]; id != noParent; id = s.nodes.At(id).parent[side] {
		if side == forward {
			s.moves = s.board.Pulls(s.moves[:0], anywhere)
		} else {
			s.moves = s.board.Pushes(s.moves[:0], anywhere)
		}
		s.folder.Load(s.m.Encode(s.key, s.board.Boxes, maze.None), s.board.Boxes)
		s.folder.Movers(movers, s.board.Boxes, s.nodes.Key(id))
		for _, move := range s.moves {
			if !movers.Has(move.From) {
				continue
			}
			s.play(1-side, move)
			if slices.Equal(s.key, s.nodes.Key(id)) {
				if side == forward {
					move = maze.Push{From: move.To(), Dir: move.Dir.Back()}
				}
				pushes = append(pushes, move)
				break
			}
		}
		s.board, s.child = s.child, s.board
	}
	if side == forward {
		slices.Reverse(pushes)
	}
	return pushes
}

package fess

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// An Atlas knows the way between some positions and either end, as another search
// of the same maze does. Reaching any of them is as good as the end.
type Atlas interface {
	WayIn(maze.Key) ([]maze.Push, bool)
	WayOut(maze.Key) ([]maze.Push, bool)
}

// Meet looks the positions of the last Run up in some atlases, none of which may be
// running, and returns a solution if one of them knows the rest of the way.
func (s *Search) Meet(atlases []Atlas) (solution []maze.Push, ok bool) {
	a, t := &s.now, s.tree
	for ; a.real != nil && int(a.looked) < t.nodes.Len(); a.looked++ {
		if t.nodes.At(a.looked).dead {
			continue
		}
		for _, atlas := range atlases {
			known := atlas.WayOut
			if a.real.pull {
				known = atlas.WayIn
			}
			if rest, found := known(t.nodes.Key(a.looked)); found {
				solution, ok = s.pushes(a.looked)
				if a.real.pull {
					return append(rest, solution...), ok
				}
				return append(solution, rest...), ok
			}
		}
	}
	return nil, false
}

// WayIn returns pushes from the start to a position, if the present attempt knows any.
func (s *Search) WayIn(k maze.Key) ([]maze.Push, bool) { return s.way(s.push, k) }

// WayOut returns pushes that solve a position, if the present attempt knows any.
func (s *Search) WayOut(k maze.Key) ([]maze.Push, bool) { return s.way(s.pull, k) }

func (s *Search) way(way *course, k maze.Key) ([]maze.Push, bool) {
	if s.now.real == way {
		if id, ok := s.tree.nodes.Find(k); ok {
			return s.pushes(id)
		}
	}
	return nil, false
}

// pushes spells out the moves between the tree's root and a node, in the order of play.
func (s *Search) pushes(end int32) (pushes []maze.Push, ok bool) {
	t, pull := s.tree, s.now.real.pull
	var path []int32
	for id := end; t.nodes.At(id).parent != noNode; id = t.nodes.At(id).parent {
		path = append(path, id)
	}
	if !pull {
		slices.Reverse(path)
	}
	router := s.m.NewRouter(s.meter)
	for _, id := range path {
		n, before, after := t.nodes.At(id), t.parent, t.board
		s.m.Decode(before, t.nodes.Key(n.parent))
		s.m.Decode(after, t.nodes.Key(id))
		from, to := n.from, n.to
		if pull {
			before, after, from, to = after, before, to, from
		}
		if pushes, ok = router.Route(pushes, before.Position, from, to, after.Pusher); !ok {
			return nil, false
		}
	}
	return pushes, true
}

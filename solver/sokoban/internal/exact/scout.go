package exact

import (
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

// farthestScouting is the greatest bound at which scouts still set out. Their
// queues have a bucket for every priority from zero up.
const farthestScouting = 1 << 12

// A Scout is the same search in an order that trusts the bound ahead more than
// it deserves. That proves nothing, but it soon solves crowded levels whose boxes
// have not far to go, on which a packing order says little.
type Scout struct{ search *Search }

// Scouts returns a careful scout and a greedy one, which share memory bytes, or
// none if they would be of no use. With a meter and a detector of their own, they can
// run beside s.
func (s *Search) Scouts(meter *maze.Meter, detect *prune.Detector, memory int64) []*Scout {
	if s.blocked || s.meter.Stopped() || s.lower > farthestScouting {
		return nil
	}
	orders := []order{{depth: 1, ahead: 2}, {ahead: 1}}
	var scouts []*Scout
	for _, o := range orders {
		search := newSearch(s.m, meter, detect, o)
		search.memory = memory / int64(len(orders))
		search.ahead = [2]*bound{s.ahead[forward].fork(meter), s.ahead[backward].fork(meter)}
		search.addRoots()
		scouts = append(scouts, &Scout{search})
	}
	return scouts
}

// Finished reports whether more work would be of no use.
func (s *Scout) Finished() bool { return s.search.Finished() }

// Memory returns the bytes that the scout was given.
func (s *Scout) Memory() int64 { return s.search.memory }

// WayIn is [Search.WayIn].
func (s *Scout) WayIn(k maze.Key) ([]maze.Push, bool) { return s.search.WayIn(k) }

// WayOut is [Search.WayOut].
func (s *Scout) WayOut(k maze.Key) ([]maze.Push, bool) { return s.search.WayOut(k) }

// Run looks for a solution of fewer than beat pushes, for at most the given work.
func (s *Scout) Run(work maze.Work, beat int) (pushes []maze.Push, ok bool) {
	search := s.search
	search.Beat(beat)
	for end := search.meter.Spent() + work; !search.Finished() && search.meter.Spent() < end; {
		search.Run(1)
		if search.Best() < beat {
			return search.Solution()
		}
	}
	return nil, false
}

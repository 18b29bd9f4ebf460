package prune

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// A corral is floor that boxes close off from the pusher. The corral test keeps
// only the boxes around one, and searches for a way to open it. A box that
// leaves the corral is taken away. If no pushes open it, or settle its boxes on
// goals with no goal left empty inside, the position is dead.

const (
	// corralNodes is the size of a first search. One that it cuts short runs
	// again, larger, if the same corral keeps coming up.
	corralNodes    = 24
	maxCorralNodes = 4096
	maxCorralBoxes = 14
)

type verdict uint8

const (
	undecided verdict = iota
	opens
	sealed
)

type finding struct {
	verdict verdict
	asked   uint32
}

// A corralEntry holds two findings. The strict one counts on the goals inside
// being empty, which they may not be once other boxes have been taken away.
type corralEntry struct{ lenient, strict finding }

type corralSearch struct {
	cache maze.Table[corralEntry]
	seen  maze.Table[struct{}]
	stack []int32
	key   maze.Key
	// wanted are the goals inside that still need a box.
	wanted maze.Set

	board, child                *maze.Board
	closed, area, fence, merged maze.Set
	solid, inside, zone, frozen maze.Set
	pushes                      []maze.Push
}

func (s *corralSearch) init(m *maze.Maze) {
	s.key, s.board, s.child = m.NewKey(), m.NewBoard(), m.NewBoard()
	for _, set := range []*maze.Set{&s.closed, &s.area, &s.fence, &s.merged, &s.solid, &s.inside, &s.zone, &s.frozen, &s.wanted} {
		*set = m.NewSet()
	}
}

// corralled tests each corral near moved, first with the boxes that touch it,
// and then with all the boxes and corrals that those lean on.
func (d *Detector) corralled(b *maze.Board, moved maze.Cell) bool {
	s := &d.corrals
	if s.closed.Minus(b.Free, b.Reach).First() == maze.None {
		return false
	}
	s.solid.Minus(d.m.Floor, b.Reach)
	if moved != maze.None {
		return d.clusterSealed(b, moved)
	}
	for c := s.closed.First(); c != maze.None; c = s.closed.First() {
		if d.clusterSealed(b, c) {
			return true
		}
	}
	return false
}

// clusterSealed tests the corrals among the unreachable squares joined to c.
func (d *Detector) clusterSealed(b *maze.Board, c maze.Cell) bool {
	s := &d.corrals
	s.merged.Flood(s.solid, c)
	for y := 1; y < len(s.merged)-1; y++ {
		// A box also closes a gap with a diagonal neighbour.
		if row := s.merged[y-1] | s.merged[y+1]; (row<<1|row>>1)&s.solid[y]&^s.merged[y] != 0 {
			s.merged[y] |= (row<<1 | row>>1) & s.solid[y]
			s.merged.Spread(s.solid, 1<<y)
			y = 0
		}
	}
	corrals := 0
	for c := range s.merged.All() {
		if !s.closed.Has(c) {
			continue
		}
		corrals++
		s.closed.Minus(s.closed, s.area.Flood(b.Free, c))
		if d.sealed(b, s.fence.Touching(s.area, b.Boxes)) {
			return true
		}
	}
	if corrals == 0 || corrals == 1 && slices.Equal(s.merged, s.area.Union(s.area, s.fence)) {
		return false
	}
	return d.sealed(b, s.fence.Minus(s.merged, b.Free))
}

// sealed reports whether some of b's boxes, with the frozen ones, make it dead.
func (d *Detector) sealed(b *maze.Board, boxes maze.Set) bool {
	s := &d.corrals
	if !d.meter.Spend(25*len(boxes)) || s.zone.Minus(boxes, d.frozen).Len() > maxCorralBoxes {
		return false
	}
	s.board.Load(maze.Position{Boxes: s.zone.Union(boxes, d.frozen), Pusher: b.Pusher})
	if s.cache.Bytes() > d.cacheBytes {
		s.cache.Reset()
	}
	id, _ := s.cache.Insert(d.m.Encode(s.key, s.board.Boxes, s.board.Reach.First()), corralEntry{})
	s.inside.Minus(s.board.Free, s.board.Reach)
	for y, row := range s.inside {
		s.wanted[y] = row & d.m.Goals[y]
	}
	e := &s.cache.At(id).strict
	if s.wanted.Meets(b.Boxes) || s.wanted.First() == maze.None || !d.whole(b) {
		e = &s.cache.At(id).lenient
		clear(s.wanted)
	}
	if e.verdict == undecided {
		if e.asked++; e.asked == 1 || e.asked >= 8 && e.asked&(e.asked-1) == 0 && e.asked*8 <= maxCorralNodes {
			e.verdict = d.searchCorral(max(corralNodes, int(e.asked)*8))
		}
	}
	return e.verdict == sealed
}

// searchCorral searches depth first from the position in board and key.
func (d *Detector) searchCorral(limit int) verdict {
	m, s := d.m, &d.corrals
	s.zone.Union(s.inside, s.board.Boxes)
	if s.settled(m, s.board) {
		return opens
	}
	s.seen.Reset()
	s.seen.Insert(s.key, struct{}{})
	for s.stack = append(s.stack[:0], 0); len(s.stack) > 0; {
		if s.seen.Len() > limit {
			return undecided
		}
		m.Decode(s.board, s.seen.Key(s.stack[len(s.stack)-1]))
		s.stack = s.stack[:len(s.stack)-1]
		s.pushes = s.board.Pushes(s.pushes[:0], d.Forward)
		if !d.meter.Spend((1 + len(s.pushes)) * 22 * len(s.zone)) {
			return undecided
		}
		// Taking a box away never makes the rest harder, so if one can leave,
		// no other push needs trying.
		if i := slices.IndexFunc(s.pushes, d.leaves); i >= 0 {
			s.pushes = append(s.pushes[:0], s.pushes[i])
		}
		for _, p := range s.pushes {
			if d.tryCorralPush(p) {
				return opens
			}
		}
	}
	return sealed
}

// leaves reports whether p takes its box out of the corral without freezing it.
func (d *Detector) leaves(p maze.Push) bool {
	return !d.corrals.zone.Has(p.To()) && !d.corralFreezes(p)
}

func (d *Detector) corralFreezes(p maze.Push) bool {
	s := &d.corrals
	copy(s.child.Boxes, s.board.Boxes)
	s.child.Boxes.Move(p.From, p.To())
	freeze(s.frozen, d.m.Floor, s.child.Boxes, d.Forward)
	return !s.frozen.Within(d.m.Goals)
}

// tryCorralPush reports whether p ends the search, and else queues its result.
func (d *Detector) tryCorralPush(p maze.Push) bool {
	s := &d.corrals
	if d.corralFreezes(p) {
		return false
	}
	if s.zone.Has(p.To()) {
		s.child.LoadStep(s.board, p, p.From)
	} else {
		s.child.LoadMove(s.board.Boxes, p.From, maze.None, p.From)
	}
	for y, inside := range s.inside {
		// A square that is closed off again may have been given a box meanwhile,
		// and then settled would be wrong to wait for it.
		if inside&s.board.Reach[y]&s.child.Free[y]&^s.child.Reach[y] != 0 {
			return true
		}
	}
	if s.settled(d.m, s.child) {
		return true
	}
	d.m.Encode(s.key, s.child.Boxes, s.child.Reach.First())
	if id, ok := s.cache.Find(s.key); ok && s.cache.At(id).lenient.verdict == sealed {
		return false
	}
	if id, added := s.seen.Insert(s.key, struct{}{}); added {
		s.stack = append(s.stack, id)
	}
	return false
}

// settled reports whether the corral is gone, or could be part of a solved level.
func (s *corralSearch) settled(m *maze.Maze, b *maze.Board) bool {
	var closed, unfinished uint64
	for y, inside := range s.inside {
		inside &= b.Free[y] &^ b.Reach[y]
		closed |= inside
		unfinished |= inside&s.wanted[y] | b.Boxes[y]&^m.Goals[y]
	}
	return closed == 0 || unfinished == 0
}

// Package prune recognises Sokoban positions that have no solution, and pushes that
// can wait. Package maze has the rules and the symbols.
//
//	######    ######    ######
//	#$   #    # $$ #    # $ .#
//	#  @.#    #.@ .#    #$ @ #
//	#    #    #    #    #.   #
//	######    ######    ######
//
// On the left, a box in a corner can never move. In the middle, each box could only
// be pushed along the wall, and the other is in its way: they are frozen. On the
// right, the boxes close off a corner, which is a corral, and the only pushes
// there are wedge one of them in it.
//
// Each test solves an easier problem, with boxes taken away or allowed through each
// other. A solution of the real position would solve that one too, so a position is
// only ever called dead if it is.
package prune

import (
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// A Detector tests the positions of one maze, and remembers what it learns.
type Detector struct {
	m     *maze.Maze
	meter *maze.Meter
	// cacheBytes limits each of the views, the corrals and the patterns.
	cacheBytes int64
	// Forward and Backward are where a lone box can be pushed on to a goal, and
	// pulled back to a starting square.
	Forward, Backward *maze.Sides

	// boxes is how many a position has before any is taken away.
	boxes int

	patterns patternStore
	views    viewCache
	corrals  corralSearch
	fences   fenceFinder
	peeled   *maze.Board
	frozen   maze.Set
	key      maze.Key
}

// New returns a detector whose caches stay within memory bytes.
func New(m *maze.Maze, meter *maze.Meter, memory int64) *Detector {
	d := &Detector{m: m, meter: meter, cacheBytes: memory / 3, peeled: m.NewBoard(), frozen: m.NewSet(), key: m.NewKey()}
	d.boxes = m.Goals.Len()
	var starts []maze.Slot
	for c := range m.Start.Boxes.All() {
		starts = append(starts, m.Graph.Slot(c, m.Start.Pusher))
	}
	d.Backward = m.Graph.Alive(m.Graph.Distances(nil, starts, true))
	d.Forward = m.Graph.Alive(m.Graph.Distances(nil, m.Graph.SlotsOf(m.Goals), false))
	d.views.init(m)
	d.corrals.init(m)
	d.fences.init(m)
	return d
}

// Dead reports a proof that the boxes on b, which may be fewer than the goals,
// cannot all get to goals. It looks for corrals and patterns around the box at
// moved only, or everywhere if that is None. If b may be alive, it returns
// where boxes can still go.
func (d *Detector) Dead(b *maze.Board, moved maze.Cell) (alive *maze.Sides, dead bool) {
	d.meter.Spend(20 * len(b.Boxes))
	if d.Freezes(b.Boxes, d.Forward) || d.known(b, moved) {
		return nil, true
	}
	alive = d.Forward
	if d.frozen.First() != maze.None {
		v := d.view(d.frozen)
		if d.whole(b) && v.unfilled(b.Boxes) || v.unmatched(d.m, b.Boxes, d.frozen) || d.Freezes(b.Boxes, v.alive) {
			return nil, true
		}
		alive = v.alive
	}
	return alive, d.corralled(b, moved)
}

// whole reports whether b has a box for every goal. If not, an empty goal is no fault.
func (d *Detector) whole(b *maze.Board) bool { return b.Boxes.Len() == d.boxes }

// Frozen returns the boxes that can never move. The set is valid until the next call.
func (d *Detector) Frozen(boxes maze.Set) maze.Set {
	d.Freezes(boxes, d.Forward)
	return d.frozen
}

// Freezes reports whether a box that is off the goals can never move again.
// The frozen boxes are the largest set in which none can be pushed on to alive
// while the others stand: none of them can be the first to move.
func (d *Detector) Freezes(boxes maze.Set, alive *maze.Sides) bool {
	freeze(d.frozen, d.m.Floor, boxes, alive)
	return !d.frozen.Within(d.m.Goals)
}

func freeze(frozen, floor, boxes maze.Set, alive *maze.Sides) {
	copy(frozen, boxes)
	for y := 1; y < len(frozen)-1; y++ {
		row := frozen[y]
		if row == 0 {
			continue
		}
		open := floor[y] &^ row
		across := open << 1 & (open >> 1) & (alive[0][y]>>1 | alive[2][y]<<1)
		along := floor[y-1] &^ frozen[y-1] & floor[y+1] &^ frozen[y+1] & (alive[1][y+1] | alive[3][y-1])
		if loose := row & (across | along); loose != 0 {
			frozen[y] &^= loose
			y = max(y-2, 0) // the row above may have come loose too
		}
	}
}

// Stuck is Dead for a search that runs backwards: it reports a proof that no
// pulls lead from b to the start.
func (d *Detector) Stuck(b *maze.Board) bool {
	p := d.peel(b)
	return !p.Boxes.Within(d.m.Start.Boxes) || !p.Reach.Has(d.m.Start.Pusher) || d.sealsStart(p)
}

// Pinned reports a box on b that can never be pulled, and is not on a starting
// square. Unlike Stuck, it holds even if other boxes are missing.
func (d *Detector) Pinned(b *maze.Board) bool { return !d.peel(b).Boxes.Within(d.m.Start.Boxes) }

// sealsStart reports an empty starting square that no pull can ever reach.
func (d *Detector) sealsStart(p *maze.Board) bool {
	for y, row := range d.m.Start.Boxes {
		if row&^p.Boxes[y]&^p.Reach[y] != 0 {
			return true
		}
	}
	return false
}

// peel takes away each box that can be pulled, until those that are left never
// can be.
func (d *Detector) peel(b *maze.Board) *maze.Board {
	p := d.peeled
	copy(p.Boxes, b.Boxes)
	copy(p.Free, b.Free)
	copy(p.Reach, b.Reach)
	for last := len(p.Boxes) - 1; ; {
		d.meter.Spend(8 * last)
		var rows uint64
		for y := 1; y < last; y++ {
			if p.Boxes[y] == 0 {
				continue
			}
			r := p.Reach
			gone := p.Boxes[y] & (r[y]<<1&(r[y]<<2) | r[y]>>1&(r[y]>>2) | r[y-1]&r[max(y-2, 0)] | r[y+1]&r[min(y+2, last)])
			if gone != 0 {
				p.Boxes[y] &^= gone
				p.Free[y] |= gone
				rows |= 1 << y
			}
		}
		if rows == 0 {
			return p
		}
		p.Reach.Spread(p.Free, rows)
	}
}

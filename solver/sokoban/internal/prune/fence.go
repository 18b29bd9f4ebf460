package prune

import "github.com/unstuck/unstuck/solver/sokoban/internal/maze"

// A fence (in the literature, the boxes of a PI-corral) is a set of boxes that closes
// off some floor, such that every push that could be the first to move one of them
// goes inwards and can be made now.
//
//	##########
//	####     #
//	#. $ @ $.#
//	####     #
//	##########
//
// The left box is a fence. If a fence box is off the goals, or a goal inside is empty,
// every solution makes one of those pushes sooner or later. Making it now frees a
// square outside, and fills one that nothing could have reached before that push. So
// the solution's other pushes stay legal, and it is just as long. Here the search
// need not try the right box until the left one has moved.

type fenceFinder struct {
	closed, area, members, boxes, best maze.Set
	queue                              []maze.Cell
}

func (f *fenceFinder) init(m *maze.Maze) {
	for _, set := range []*maze.Set{&f.closed, &f.area, &f.members, &f.boxes, &f.best} {
		*set = m.NewSet()
	}
}

// Urgent returns boxes such that, if b has a solution, a shortest one starts by
// pushing one of them. The set is valid until the next call.
func (d *Detector) Urgent(b *maze.Board, alive *maze.Sides) maze.Set {
	f := &d.fences
	urgent, fewest := b.Boxes, len(d.m.Cells)*int(maze.Dirs)
	f.closed.Minus(b.Free, b.Reach)
	for c := f.closed.First(); c != maze.None && fewest > 0 && d.meter.Spend(20*len(b.Boxes)); c = f.closed.First() {
		clear(f.members)
		f.queue = f.queue[:0]
		f.enclose(b, c)
		f.closed.Minus(f.closed, f.area)
		if pushes, ok := f.complete(d.m, b, alive); ok && d.unfinished(b) && pushes < fewest {
			urgent, fewest = f.best.Minus(f.members, b.Free), pushes
		}
	}
	return urgent
}

// enclose adds the box at c, or the corral that holds c and the boxes around it.
func (f *fenceFinder) enclose(b *maze.Board, c maze.Cell) {
	if b.Boxes.Has(c) {
		f.members.Add(c)
		f.queue = append(f.queue, c)
		return
	}
	f.members.Union(f.members, f.area.Flood(b.Free, c))
	for box := range f.boxes.Touching(f.area, b.Boxes).All() {
		if !f.members.Has(box) {
			f.enclose(b, box)
		}
	}
}

// complete grows the members into a fence, if it can, and counts
// the pushes that it allows.
func (f *fenceFinder) complete(m *maze.Maze, b *maze.Board, alive *maze.Sides) (pushes int, ok bool) {
	for i := 0; i < len(f.queue); i++ {
		for d := range maze.Dirs {
			p := maze.Push{From: f.queue[i], Dir: d}
			stand, to := p.Stand(), p.To()
			switch {
			case !m.Floor.Has(stand) || f.members.Has(stand) || !alive[d.Back()].Has(to):
			case b.Boxes.Has(to) && f.members.Has(to):
			case !b.Reach.Has(stand):
				f.enclose(b, stand)
			case b.Reach.Has(to):
				return 0, false
			default:
				if !f.members.Has(to) {
					f.enclose(b, to)
				}
				if b.Free.Has(to) {
					pushes++
				}
			}
		}
	}
	return pushes, true
}

// unfinished reports whether every solution must move a box of the fence.
func (d *Detector) unfinished(b *maze.Board) bool {
	var loose, empty uint64
	for y, members := range d.fences.members {
		loose |= members & b.Boxes[y] &^ d.m.Goals[y]
		empty |= members & d.m.Goals[y] &^ b.Boxes[y]
	}
	return loose != 0 || empty != 0 && d.whole(b)
}

package prune

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// maxPatternsACell keeps the matching of patterns cheap, and their memory small.
const maxPatternsACell = 512

// A pattern is some boxes that cannot all get to goals, even with no others on
// the floor, while the pusher is in area.
type pattern struct {
	boxes []maze.Cell
	area  maze.Set
}

func (p *pattern) matches(b *maze.Board) bool {
	for _, c := range p.boxes {
		if !b.Boxes.Has(c) {
			return false
		}
	}
	return p.area.Has(b.Pusher)
}

type patternStore struct {
	// byCell lists, by Maze.Index, the patterns with a box on each cell.
	byCell [][]pattern
	bytes  int64
	// news has the patterns that other detectors have not been told of.
	news []pattern
}

// Learn records that the boxes on b cannot all get to goals, so that Dead knows
// any position that holds them.
func (d *Detector) Learn(b *maze.Board) {
	if s := &d.patterns; s.bytes <= d.cacheBytes {
		p := pattern{slices.Collect(b.Boxes.All()), b.Reach.Clone()}
		d.add(p)
		s.news = append(s.news, p)
	}
}

// Share tells each of some detectors of one maze what the others have learnt.
func Share(detectors []*Detector) {
	for _, teacher := range detectors {
		for _, d := range detectors {
			for _, p := range teacher.patterns.news {
				if d != teacher && d.patterns.bytes <= d.cacheBytes {
					d.add(p)
				}
			}
		}
		teacher.patterns.news = teacher.patterns.news[:0]
	}
}

func (d *Detector) add(p pattern) {
	s := &d.patterns
	if s.byCell == nil {
		s.byCell = make([][]pattern, len(d.m.Cells))
	}
	s.bytes += int64(8*len(p.area) + 100*len(p.boxes))
	for _, c := range p.boxes {
		if list := &s.byCell[d.m.Index[c]]; len(*list) < maxPatternsACell {
			*list = append(*list, p)
		}
	}
}

// known reports a learnt pattern on b that has the box at moved, or any box if
// that is None.
func (d *Detector) known(b *maze.Board, moved maze.Cell) bool {
	if d.patterns.byCell == nil {
		return false
	}
	if moved == maze.None {
		for c := range b.Boxes.All() {
			if d.known(b, c) {
				return true
			}
		}
		return false
	}
	list := d.patterns.byCell[d.m.Index[moved]]
	d.meter.Spend(6 * len(list))
	for i := range list {
		if list[i].matches(b) {
			return true
		}
	}
	return false
}

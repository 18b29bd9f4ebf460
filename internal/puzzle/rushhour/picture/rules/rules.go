// Package rules reads a board of plain sliding blocks by what all such games share:
//
//  1. Blocks lie on a square grid, so straight edges recur at one pitch, and few
//     run through the middle of a square (lattice.go).
//  2. The board has a frame, or the picture ends with it (frame.go).
//  3. A seam parts each block from its neighbours (survey.go). What is not straight
//     is floor, and a lone square that is unlike the floor is a fixed block (layout.go).
//  4. The target is red or unlike the rest, and the frame is marked where it
//     leaves (goal.go).
package rules

import (
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

// leastVotes is how many seam limits must agree for a layout to be sure.
const leastVotes = 3

// Read looks for a board on the lines of a grid from [FindGrids].
func Read(pic *vision.Picture, grid board.Grid) (r board.Reading, found bool) {
	s := newSurvey(pic, grid)
	f, found := s.findBoard()
	if !found {
		return r, false
	}
	corner := f.first.point()
	r = board.Reading{Grid: grid.Part(f.rectangle()), Whole: f.whole(), Clear: f.clear()}
	for _, block := range f.blocks {
		r.Blocks = append(r.Blocks, block.bounds.rectangle().Sub(corner))
	}
	for _, wall := range f.walls {
		r.Walls = append(r.Walls, wall.bounds.first.point().Sub(corner))
	}
	for _, at := range f.disputed() {
		r.Disputed = append(r.Disputed, at.point().Sub(corner))
	}
	target, sure := s.target(f.layout)
	r.Target, r.SureOfTarget, r.Marks = r.Blocks[target], sure, s.marks(f.area, f.blocks[target])
	return r, true
}

// A finding is the area that looks most like a board.
type finding struct {
	poll
	// outgrown is set if another area holds more blocks.
	outgrown bool
}

// findBoard tries each way of parting squares, and keeps the first of the best.
func (s *survey) findBoard() (best finding, found bool) {
	if s.tints() < leastTints {
		return finding{}, false
	}
	areas := s.framedAreas()
	if len(areas) == 0 && s.standsAlone(window) {
		areas = []area{window}
	}
	for _, parted := range s.partings() {
		f := s.bestArea(areas, parted)
		if f.size(xAxis) == board.UsualSize && f.whole() && f.clear() {
			return f, true
		}
		if f.merit() > best.merit() || f.merit() == best.merit() && f.clear() && !best.clear() {
			best = f
		}
	}
	return best, best.votes > 0
}

// bestArea lays out each area. A part of a board can be framed by its own blocks,
// so the area with the most blocks wins, if it has a usual shape.
func (s *survey) bestArea(areas []area, parted parting) finding {
	var best poll
	mostBlocks := 0
	for _, r := range areas {
		p := s.poll(r, parted)
		if p.votes > 0 && p.clear() {
			mostBlocks = max(mostBlocks, len(p.blocks))
		}
		if p.merit() > best.merit() {
			best = p
		}
	}
	return finding{best, len(best.blocks) < mostBlocks}
}

// merit counts blocks, and takes a usual shape and a clear layout for a few more.
func (p poll) merit() int {
	if p.votes == 0 {
		return 0
	}
	merit := len(p.blocks)
	if p.size(xAxis) == p.size(yAxis) {
		merit += 2
		if p.size(xAxis) == board.UsualSize {
			merit++
		}
	}
	if len(p.unclear) == 0 {
		merit += 2
	}
	return merit
}

// clear reports whether the blocks are beyond doubt.
func (p poll) clear() bool { return p.votes >= leastVotes && len(p.disputed()) == 0 }

// whole reports whether the area is likely to be all of the board.
func (f finding) whole() bool { return !f.outgrown && f.size(xAxis) == f.size(yAxis) }

// disputed returns the squares that may be misread: the unclear ones, those of a
// block so long that it may be two, and those that a strong rival lays out
// otherwise.
func (p poll) disputed() []square {
	squares := slices.Clone(p.unclear)
	strongRival := 2*p.rivalVotes > p.votes
	rivals := slices.Concat(p.rival.blocks, p.rival.walls)
	for _, own := range slices.Concat(p.blocks, p.walls) {
		i := slices.IndexFunc(rivals, func(q patch) bool { return q.bounds == own.bounds })
		if i >= 0 {
			rivals = slices.Delete(rivals, i, i+1)
		}
		if i < 0 && strongRival || len(own.squares) > board.UsualLongest {
			squares = append(squares, own.squares...)
		}
	}
	for _, theirs := range rivals {
		if strongRival {
			squares = append(squares, theirs.squares...)
		}
	}
	slices.SortFunc(squares, func(a, b square) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(squares)
}

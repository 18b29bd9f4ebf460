package model

import (
	"cmp"
	"image"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
)

const (
	// A clue is trusted if it is believed at least this much, and standsOut times as
	// much as the next best.
	leastClue, standsOut = 0.5, 3
	// faintMark is the least belief in an exit's mark that is worth a doubt.
	faintMark = 0.2
)

func trusted(best, next float64) bool { return best >= max(leastClue, standsOut*next) }

// target returns the block that has to leave.
func (s survey) target(blocks []image.Rectangle) (target image.Rectangle, sure bool) {
	belief := func(block image.Rectangle) (mean float64) {
		for at := range board.Within(block) {
			mean += s.believes(at, func(c *cell) float64 { return c.target }).mean() / float64(block.Dx()*block.Dy())
		}
		return mean
	}
	ranked := slices.SortedStableFunc(slices.Values(blocks), func(a, b image.Rectangle) int { return cmp.Compare(belief(b), belief(a)) })
	return ranked[0], trusted(belief(ranked[0]), belief(ranked[1]))
}

// marks judges the cells beyond both ends of the target's lane.
func (s survey) marks(target image.Rectangle) (marks [2]board.Mark) {
	ends := [2]image.Point{{s.Size[0], target.Min.Y}, {-1, target.Min.Y}}
	if axisOf(target) == 1 {
		ends = [2]image.Point{{target.Min.X, s.Size[1]}, {target.Min.X, -1}}
	}
	belief := func(end int) float64 { return s.believes(ends[end], func(c *cell) float64 { return c.exit }).mean() }
	for end := range ends {
		switch own, other := belief(end), belief(1-end); {
		case trusted(own, other):
			marks[end] = board.Plain
		case own >= max(faintMark, other):
			marks[end] = board.Faint
		}
	}
	return marks
}

package picture

import (
	"image"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
)

// weigh makes one reading of two. Where they find the same pieces, what either is
// sure of counts. Where each is sure of something else, neither does.
func weigh(a, b board.Reading) board.Reading {
	if rank(b) > rank(a) {
		a, b = b, a
	}
	a.Hidden = a.Hidden || b.Hidden
	if a.Size != b.Size {
		a.Whole = a.Whole && (!b.Whole || !b.Clear)
		return a
	}
	differing := slices.DeleteFunc(slices.Collect(board.Within(a.Squares())), func(at image.Point) bool { return a.PieceAt(at) == b.PieceAt(at) })
	if len(differing) > 0 {
		if b.Whole && b.Clear {
			a.Clear, a.Disputed = false, differing
		}
		return a
	}
	a.Disputed = slices.DeleteFunc(slices.Clone(a.Disputed), func(at image.Point) bool { return !slices.Contains(b.Disputed, at) })
	a.Whole, a.Clear = a.Whole || b.Whole, len(a.Disputed) == 0
	switch {
	case a.Target == b.Target:
		a.SureOfTarget, a.Marks = a.SureOfTarget || b.SureOfTarget, [2]board.Mark{max(a.Marks[0], b.Marks[0]), max(a.Marks[1], b.Marks[1])}
	case b.SureOfTarget:
		a.Target, a.SureOfTarget, a.Marks = b.Target, !a.SureOfTarget, b.Marks
	}
	return a
}

// rank is higher for a reading with less in doubt.
func rank(r board.Reading) int {
	rank := -len(r.Disputed)
	for _, sure := range []bool{r.Whole, r.Clear} {
		if sure {
			rank += board.MostSize * board.MostSize
		}
	}
	return rank
}

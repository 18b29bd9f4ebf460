package model

import (
	"context"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// leastBelief is how sure a cell must be that it is on a board, to say where that lies.
	leastBelief = 0.25
	// sameBoard is how far apart two guesses at one board's side may be, as a share
	// of its width.
	sameBoard = 0.3
)

// A guess is where one cell puts the board.
type guess struct {
	cell
	// sides are where it begins and ends on each axis, in cells of the view.
	sides [2][2]float64
}

func (g guess) agrees(other guess) bool {
	for axis, own := range g.sides {
		if max(math.Abs(own[0]-other.sides[axis][0]), math.Abs(own[1]-other.sides[axis][1])) > sameBoard*(own[1]-own[0]) {
			return false
		}
	}
	return true
}

// guesses returns the largest group of cells that agree on a board.
func (s sight) guesses() (largest []guess) {
	var all []guess
	for i, c := range s.cells {
		g := guess{cell: c}
		for axis, at := range [2]int{i % s.Size[0], i / s.Size[0]} {
			middle := float64(at) + 0.5
			g.sides[axis] = [2]float64{middle - c.reach[axis][0], middle + c.reach[axis][1]}
		}
		if c.onBoard >= leastBelief {
			all = append(all, g)
		}
	}
	for _, g := range all {
		if group := slices.DeleteFunc(slices.Clone(all), func(other guess) bool { return !g.agrees(other) }); len(group) > len(largest) {
			largest = group
		}
	}
	return largest
}

// Locate returns roughly where a board is, if one shows through a grid. It finds
// none once the context has ended.
func Locate(ctx context.Context, pic *vision.Picture, through board.Grid) (rough board.Grid, found bool) {
	if ctx.Err() != nil {
		return rough, false
	}
	s := look(pic, through, false)
	guesses := s.guesses()
	if len(guesses) == 0 {
		return rough, false
	}
	for axis := range rough.Size {
		var sums, weights [2]float64
		votes := make([]float64, len(guesses[0].sizes[axis]))
		for _, g := range guesses {
			for end, at := range g.sides[axis] {
				// A cell judges a near side best.
				weight := g.onBoard / math.Pow(1+math.Abs(g.reach[axis][end]), 3)
				sums[end], weights[end] = sums[end]+weight*at, weights[end]+weight
			}
			for i, share := range g.sizes[axis] {
				votes[i] += g.onBoard * share
			}
		}
		first, last := s.At(axis, sums[0]/weights[0]), s.At(axis, sums[1]/weights[1])
		rough.Size[axis] = board.LeastSize + slices.Index(votes, slices.Max(votes))
		rough.Origin[axis], rough.Pitch[axis] = first, (last-first)/float64(rough.Size[axis])
	}
	return rough, min(rough.Pitch[0], rough.Pitch[1]) >= 1
}

// closerLooks is how often [Guesses] betters a rough grid.
const closerLooks = 3

// Guesses yields the grids that are worth a [Read]: first some that are known,
// and then a rough one, each time as a look through it has bettered it.
func Guesses(ctx context.Context, pic *vision.Picture, known []board.Grid, rough board.Grid) iter.Seq[board.Grid] {
	return func(yield func(board.Grid) bool) {
		for _, grid := range known {
			if !yield(grid) {
				return
			}
		}
		for range closerLooks {
			var found bool
			if rough, found = Locate(ctx, pic, rough.Padded()); !found || !yield(rough) {
				return
			}
		}
	}
}

// boardCells returns the cells that are a board's squares: the rectangle that best
// parts those from the rest. It is empty unless the grid's lines are the board's.
func (s sight) boardCells() (best image.Rectangle) {
	var most float64
	for left := range s.Size[0] {
		gains := make([]float64, s.Size[1]) // of each row, from left to right
		for right := left; right < s.Size[0]; right++ {
			top, sum := 0, 0.0
			for row := range gains {
				if gains[row] += 0.5 - s.cell(right, row).roles[Outside]; sum <= 0 {
					top, sum = row, 0
				}
				if sum += gains[row]; sum > most {
					best, most = image.Rect(left, top, right+1, row+1), sum
				}
			}
		}
	}
	return best
}

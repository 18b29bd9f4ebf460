package model

import (
	"context"
	"image"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// mostMoves bounds the looks that it may take to find a board's sides.
	mostMoves = 3
	// sureOfCover is high, since a white floor among blocks is much like an advert.
	sureOfCover = 0.9
)

// Read starts from a grid whose lines may be a board's, and moves its sides until
// they are the board's too. It finds nothing once the context has ended.
func Read(ctx context.Context, pic *vision.Picture, grid board.Grid) (r board.Reading, found bool) {
	for moves := 0; moves < mostMoves && ctx.Err() == nil; moves++ {
		first := look(pic, grid.Padded(), false)
		seen := first.boardCells()
		if min(seen.Dx(), seen.Dy()) < board.LeastSize || max(seen.Dx(), seen.Dy()) > board.MostSize {
			break
		}
		if seen == first.Squares().Inset(1) {
			return survey{grid, pic, [2]sight{first, look(pic, grid.Padded(), true)}}.read()
		}
		grid = first.Part(seen)
	}
	return r, false
}

// A survey is two opinions on the squares of a board, and on those around it.
type survey struct {
	board.Grid
	pic    *vision.Picture
	sights [2]sight
}

func (s survey) read() (r board.Reading, plausible bool) {
	r = board.Reading{Grid: s.Grid, Whole: s.Size[0] == s.Size[1]}
	for at := range board.Within(s.Squares().Inset(-1)) {
		r.Whole = r.Whole && (at.In(s.Squares()) || s.plays(at, Outside).mean() > 0.5)
		r.Hidden = r.Hidden || at.In(s.Squares()) && s.plays(at, Spoilt).low >= sureOfCover
	}
	r.Blocks, r.Walls, r.Disputed = s.layOut()
	r.Clear = len(r.Disputed) == 0
	var lying [2]int
	for _, block := range r.Blocks {
		lying[axisOf(block)]++
	}
	// Blocks that all lie one way are more likely a row of tubes or buttons.
	if len(r.Blocks) < board.LeastBlocks || min(lying[0], lying[1]) == 0 || 2*len(r.Disputed) >= r.Size[0]*r.Size[1] {
		return r, false
	}
	r.Target, r.SureOfTarget = s.target(r.Blocks)
	r.Marks = s.marks(r.Target)
	return r, true
}

// A belief is the lower and the higher of the two opinions on something.
type belief struct{ low, high float64 }

func (b belief) mean() float64 { return (b.low + b.high) / 2 }

// believes returns the opinions on a square of the board, or one beside it.
func (s survey) believes(at image.Point, about func(*cell) float64) belief {
	first, second := about(s.sights[0].cell(at.X+1, at.Y+1)), about(s.sights[1].cell(at.X+1, at.Y+1))
	return belief{min(first, second), max(first, second)}
}

func (s survey) plays(at image.Point, role Role) belief {
	return s.believes(at, func(c *cell) float64 { return c.roles[role] })
}

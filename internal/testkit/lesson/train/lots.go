package main

import (
	"image"
	"math"

	sliding "github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	blocks "github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
	"github.com/unstuck/unstuck/internal/testkit/lesson"
	"github.com/unstuck/unstuck/internal/vision"
)

// lotCells is the side of every view that the sliding-block network trains on.
const lotCells = 8

// A lotLabel is the truth about a view. blocks.py reads the same fields.
type lotLabel struct {
	// Sides are the board's left, top, right and bottom, in cells.
	Sides [4]float32
	// Size is its columns and rows, or zeros if there is no board.
	Size [2]float32
	// Aligned is 1 if the cells are the board's squares. Only then do the other
	// fields count.
	Aligned             float32
	Roles, Target, Exit [lotCells][lotCells]float32
}

// lotExamples returns the views of a scene and their labels: one of the whole
// picture, and one through a grid that nearly fits the board.
func lotExamples(seed uint64) ([]any, error) {
	lot, err := lesson.NewLot(seed)
	if err != nil {
		return nil, err
	}
	r, pic := easel.NewDice(seed, 4), vision.NewPhoto(lot.Image).Shrink(1)
	whole, near := overview(r, pic, lot.Board), closeUp(r, pic, lot.Board)
	return []any{append(blocks.View(pic, whole), blocks.View(pic, near)...), []lotLabel{labelLot(lot, whole), labelLot(lot, near)}}, nil
}

// overview is a part of the reader's first view, mostly about the board.
func overview(r easel.Dice, pic *vision.Picture, board sliding.Grid) sliding.Grid {
	g, zoom := blocks.Overview(pic), r.Between(0.85, 1.15)
	for axis, pixels := range [2]int{pic.W, pic.H} {
		middle := float64(pixels) / 2
		g.Pitch[axis] *= zoom
		if g.Size[axis] > lotCells+1 && board.Size[axis] > 0 {
			middle = board.At(axis, float64(board.Size[axis])/2) + r.Between(-1, 1)*g.Pitch[axis]
		}
		g.Origin[axis], g.Size[axis] = middle-(lotCells/2+r.Between(-0.5, 0.5))*g.Pitch[axis], lotCells
	}
	return g
}

// closeUp is a later view. It errs as the guess from an earlier one may.
func closeUp(r easel.Dice, pic *vision.Picture, board sliding.Grid) sliding.Grid {
	if board.Size[0] == 0 {
		pitch := float64(min(pic.W, pic.H)) * r.Between(0.08, 0.17)
		board = sliding.Grid{Origin: [2]float64{float64(pic.W)/2 - 3*pitch, float64(pic.H)/2 - 3*pitch}, Pitch: [2]float64{pitch, pitch}, Size: [2]int{6, 6}}
	}
	g, slip, miscounted := board, easel.Pick(r, 0.03, 0.03, 0.05, 0.05, 0.07, 0.07, 0.1, 0.1, 0.15, 0.4), r.Chance(0.04)
	for axis, size := range board.Size {
		first, last := board.At(axis, slip*r.NormFloat64()), board.At(axis, float64(size)+slip*r.NormFloat64())
		if miscounted {
			size = easel.Pick(r, 6, 6, 5, 7)
		}
		g.Pitch[axis], g.Size[axis] = (last-first)/float64(size), lotCells
		// A larger board than the view is seen in part.
		skipped := r.IntN(max(size+2-lotCells, 0)+1) - 1
		if r.Chance(0.17) {
			skipped += easel.Pick(r, -1, -1, -1, 1, 1, 1, -2, 2)
		}
		g.Origin[axis] = first + float64(skipped)*g.Pitch[axis]
	}
	return g
}

func labelLot(lot lesson.Lot, view sliding.Grid) lotLabel {
	const mostSlip = 0.3 // of a square
	label := lotLabel{Aligned: 1}
	if lot.Board.Size[0] == 0 {
		return label
	}
	var corner [2]int
	for axis, size := range lot.Board.Size {
		first := (lot.Board.Origin[axis] - view.Origin[axis]) / view.Pitch[axis]
		last := first + float64(size)*lot.Board.Pitch[axis]/view.Pitch[axis]
		label.Sides[axis], label.Sides[axis+2], label.Size[axis] = float32(first), float32(last), float32(min(size, sliding.MostSize+1))
		corner[axis] = int(math.Round(first))
		if max(math.Abs(first-float64(corner[axis])), math.Abs(last-float64(corner[axis]+size))) > mostSlip {
			label.Aligned = 0
		}
	}
	for row := range lotCells {
		for column := range lotCells {
			at := image.Pt(column-corner[0], row-corner[1])
			label.Roles[row][column] = float32(lot.Roles[at])
			if at.In(lot.Target) {
				label.Target[row][column] = 1
			}
			if lot.Marked && at == image.Pt(lot.Board.Size[0], lot.Target.Min.Y) {
				label.Exit[row][column] = 1
			}
		}
	}
	return label
}

package model

import (
	"math"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// cellPixels is the side of a cell: the part of a view that the network gives
	// one answer for.
	cellPixels = 16
	// channels is the number of bytes in a view's pixel: red, green, blue, and the
	// strength of the edge there, amplified so that a hairline shows.
	channels = 4
	// overviewCells is about how many cells show a whole picture.
	overviewCells = 64
)

// Overview returns the grid through which a whole picture is seen.
func Overview(pic *vision.Picture) board.Grid {
	pitch := math.Sqrt(float64(pic.W*pic.H) / overviewCells)
	var g board.Grid
	for axis, pixels := range [2]float64{float64(pic.W), float64(pic.H)} {
		g.Pitch[axis], g.Size[axis] = pitch, int(math.Ceil(pixels/pitch))
		g.Origin[axis] = (pixels - float64(g.Size[axis])*pitch) / 2
	}
	return g
}

// View returns the pixels that the network sees through g, row by row. Beyond
// the picture they are grey.
func View(pic *vision.Picture, g board.Grid) []uint8 {
	columns, rows := spans(g, 0, pic.W), spans(g, 1, pic.H)
	colors := make([]vision.RGB, 0, len(columns)*len(rows))
	for _, ys := range rows {
		for _, xs := range columns {
			colors = append(colors, meanColor(pic, xs, ys))
		}
	}
	// A step of this size, out of 255, gives half the greatest strength.
	const halfStrength = 16
	view, width := make([]uint8, 0, len(colors)*channels), len(columns)
	for i, c := range colors {
		step := 0
		if (i+1)%width > 0 {
			step += vision.Step(&c, &colors[i+1])
		}
		if i+width < len(colors) {
			step += vision.Step(&c, &colors[i+width])
		}
		view = append(view, c[0], c[1], c[2], uint8(255*step/(step+halfStrength)))
	}
	return view
}

// spans lists the picture's pixels in each of a view's, on one axis.
func spans(g board.Grid, axis, limit int) []vision.Run {
	spans := make([]vision.Run, g.Size[axis]*cellPixels)
	border := func(i int) int { return int(math.Round(g.At(axis, float64(i)/cellPixels))) }
	for i := range spans {
		spans[i] = vision.Run{Start: max(border(i), 0), End: min(max(border(i+1), border(i)+1), limit)}
	}
	return spans
}

func meanColor(pic *vision.Picture, xs, ys vision.Run) vision.RGB {
	if xs.Len() <= 0 || ys.Len() <= 0 {
		return vision.RGB{128, 128, 128}
	}
	var r, g, b int
	for y := ys.Start; y < ys.End; y++ {
		for _, c := range pic.Pix[y*pic.W:][xs.Start:xs.End] {
			r, g, b = r+int(c[0]), g+int(c[1]), b+int(c[2])
		}
	}
	count := xs.Len() * ys.Len()
	return vision.RGB{uint8(r / count), uint8(g / count), uint8(b / count)}
}

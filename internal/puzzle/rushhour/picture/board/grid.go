package board

import (
	"image"
	"iter"
)

// A Grid is equal squares that are laid over a picture. Each pair is for x, then y.
type Grid struct {
	// Origin is its top left corner, and Pitch the size of a square, in pixels.
	Origin, Pitch [2]float64
	Size          [2]int
}

// Squares returns its columns and rows.
func (g Grid) Squares() image.Rectangle { return image.Rect(0, 0, g.Size[0], g.Size[1]) }

// At returns the position, in pixels, that is so many squares from the origin.
func (g Grid) At(axis int, squares float64) float64 { return g.Origin[axis] + squares*g.Pitch[axis] }

// Part returns the grid of some columns and rows, which may reach beyond g.
func (g Grid) Part(squares image.Rectangle) Grid {
	origin := [2]float64{g.At(0, float64(squares.Min.X)), g.At(1, float64(squares.Min.Y))}
	return Grid{origin, g.Pitch, [2]int{squares.Dx(), squares.Dy()}}
}

// Padded returns g with one more square on every side.
func (g Grid) Padded() Grid { return g.Part(g.Squares().Inset(-1)) }

// Within yields the points of r in reading order.
func Within(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

package model

import (
	"math"

	"github.com/unstuck/unstuck/internal/vision"
)

// Channels is the number of bytes in a view's pixel: red, green, blue, and the
// strength of the edge there, amplified so that faint glass shows.
const Channels = 4

// The size of the view of one tube, in pixels.
const (
	TubeColumns = 32
	TubeRows    = 128
)

// That view is so many tube widths wide, and reaches so many lengths above and
// below the foot. This leaves room for the finder's errors, and for obstacles.
const viewWidths, viewAbove, viewBelow = 1.7, 1.15, 0.13

// A Frame is a part of a picture, and the size at which a network sees it.
type Frame struct {
	Left, Top float64
	// StepX and StepY are the picture's pixels to one of the view.
	StepX, StepY  float64
	Columns, Rows int
}

// TubeFrame is the frame for the place at x and foot, on a board whose tubes have
// that width and at most that length. All tubes of a board get the same size,
// so that their cells line up.
func TubeFrame(x, foot, width, length float64) Frame {
	return Frame{
		Left: x - viewWidths*width/2, Top: foot - viewAbove*length, Columns: TubeColumns, Rows: TubeRows,
		StepX: viewWidths * width / TubeColumns, StepY: (viewAbove + viewBelow) * length / TubeRows,
	}
}

// View returns the frame's pixels, row by row. Beyond the picture they are grey.
func (f Frame) View(pic *vision.Picture) []uint8 {
	const grey = 128
	view := make([]uint8, f.Columns*f.Rows*Channels)
	across, down := taps(f.Left, f.StepX, f.Columns, pic.W), taps(f.Top, f.StepY, f.Rows, pic.H)
	for y, rows := range down {
		for x, columns := range across {
			sum := [3]float32{grey, grey, grey}
			if len(rows) > 0 && len(columns) > 0 {
				sum = [3]float32{0.5, 0.5, 0.5}
			}
			for _, row := range rows {
				line := pic.Pix[row.at*pic.W:][:pic.W]
				for _, column := range columns {
					c, weight := line[column.at], row.weight*column.weight
					sum = [3]float32{sum[0] + weight*float32(c[0]), sum[1] + weight*float32(c[1]), sum[2] + weight*float32(c[2])}
				}
			}
			out := view[(y*f.Columns+x)*Channels:]
			out[0], out[1], out[2] = uint8(sum[0]), uint8(sum[1]), uint8(sum[2])
		}
	}
	f.addEdges(view)
	return view
}

// A tap is a pixel of the picture, and its share in one of a view.
type tap struct {
	at     int
	weight float32
}

// taps lists, for each of a view's rows or columns, those of the picture that it
// overlaps. It is taken to be at least one pixel wide, which interpolates.
func taps(start, step float64, count, limit int) [][]tap {
	all := make([][]tap, count)
	for i := range all {
		middle, half := start+(float64(i)+0.5)*step, max(step, 1)/2
		if middle < 0 || middle >= float64(limit) {
			continue
		}
		from, to := max(middle-half, 0), min(middle+half, float64(limit))
		for at := math.Floor(from); at < to; at++ {
			all[i] = append(all[i], tap{int(at), float32((min(at+1, to) - max(at, from)) / (to - from))})
		}
	}
	return all
}

func (f Frame) addEdges(view []uint8) {
	// A step of this size, out of 255, gives half the greatest strength.
	const halfStrength = 16
	pixel := func(x, y int) *vision.RGB {
		return (*vision.RGB)(view[(min(max(y, 0), f.Rows-1)*f.Columns+min(max(x, 0), f.Columns-1))*Channels:])
	}
	for y := range f.Rows {
		for x := range f.Columns {
			step := vision.Step(pixel(x-1, y), pixel(x+1, y)) + vision.Step(pixel(x, y-1), pixel(x, y+1))
			view[(y*f.Columns+x)*Channels+3] = uint8(255 * step / (step + halfStrength))
		}
	}
}

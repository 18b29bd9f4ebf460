package vision

import (
	"iter"
)

// A Mask marks the pixels of a picture that belong to things, and not to the
// background.
type Mask struct {
	W, H int
	On   []bool
}

// At reports whether (x, y) is in the picture and marked.
func (m *Mask) At(x, y int) bool {
	return x >= 0 && y >= 0 && x < m.W && y < m.H && m.On[y*m.W+x]
}

// A Run is the marked pixels of one row or column, from Start up to End.
type Run struct{ Start, End int }

// Len is the number of pixels.
func (r Run) Len() int { return r.End - r.Start }

// Row yields the runs of row y, from the left.
func (m *Mask) Row(y int) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		row := m.On[y*m.W:][:m.W]
		for x := 0; x < len(row); x++ {
			start := x
			for x < len(row) && row[x] {
				x++
			}
			if x > start && !yield(Run{start, x}) {
				return
			}
		}
	}
}

// Columns yields every upright run, with its x, in the order in which they end.
func (m *Mask) Columns() iter.Seq2[int, Run] {
	return func(yield func(int, Run) bool) {
		starts, blank := make([]int, m.W), make([]bool, m.W)
		above := blank
		for y := 0; y <= m.H; y++ {
			row := blank
			if y < m.H {
				row = m.On[y*m.W:][:m.W]
			}
			for x, on := range row {
				if on == above[x] {
					continue
				}
				if on {
					starts[x] = y
				} else if !yield(x, Run{starts[x], y}) {
					return
				}
			}
			above = row
		}
	}
}

package vision

import (
	"math"
	"slices"
)

// A Figure is an upright silhouette that is its own mirror image.
type Figure struct {
	// Axis is the x of its middle, and Run its rows.
	Axis float64
	Run
	// Widths has the width of each row from the top. It is twice the nearer
	// side's distance, so a shadow or a neighbour on one side does not count.
	Widths []float64
	// Girth is the usual width of the rows that are symmetric.
	Girth float64
	// Symmetry is the share of its rows that end as far left as right.
	Symmetry float64
}

const (
	// shortestFigure is in pixels. Anything shorter shows no detail.
	shortestFigure = 8
	// leastSymmetry is low because shadows and neighbours spoil most rows.
	leastSymmetry = 0.1
	// lean is how far a row's middle may be off the axis, as a share of the row:
	// in perspective, things at the side of a picture lean outwards.
	lean = 0.07
	// maxFigures bounds the work on a picture that is all detail.
	maxFigures = 300
)

// Figures returns the mask's figures, the most symmetric rows first. Each row
// of the mask votes for its middle, and a figure is a column with many votes.
func (m *Mask) Figures() []Figure {
	const fullVote = 16
	votes := make([]uint8, len(m.On))
	for y := range m.H {
		for run := range m.Row(y) {
			middle, reach := float64(run.Start+run.End-1)/2, 1+lean*float64(run.Len())
			for x := max(int(middle-reach+1), run.Start); x <= min(int(middle+reach), run.End-1); x++ {
				votes[y*m.W+x] = uint8(fullVote * (1 - math.Abs(float64(x)-middle)/(2*reach)))
			}
		}
	}
	type column struct {
		x, votes int
		Run
	}
	var columns []column
	for x, run := range m.Columns() {
		c := column{x: x, Run: run}
		for y := run.Start; y < run.End && run.Len() >= shortestFigure; y++ {
			c.votes += int(votes[y*m.W+x])
		}
		if float64(c.votes) > leastSymmetry*fullVote*float64(run.Len()) {
			columns = append(columns, c)
		}
	}
	slices.SortStableFunc(columns, func(a, b column) int { return b.votes - a.votes })
	var figures []Figure
	for _, c := range columns {
		if len(figures) >= maxFigures || slices.ContainsFunc(figures, func(f Figure) bool { return f.holds(c.x, (c.Start+c.End)/2) }) {
			continue
		}
		for _, rows := range m.measure(c.x, c.Run).parts() {
			if part := m.measure(c.x, rows); !slices.ContainsFunc(figures, func(f Figure) bool { return f.holds(c.x, (rows.Start+rows.End)/2) }) {
				figures = append(figures, part)
			}
		}
	}
	return figures
}

// parts divides a figure at its waists, where one thing stands on or behind
// another: it narrows there to much less than it was, and goes on for long.
func (f Figure) parts() []Run {
	var parts []Run
	start := 0
	for i := range len(f.Widths) - int(f.Girth) {
		if float64(i-start) > f.Girth && f.hasWaistAt(i) {
			parts, start = append(parts, Run{f.Start + start, f.Start + i + 1}), i+1
		}
	}
	return append(parts, Run{f.Start + start, f.End})
}

// hasWaistAt reports whether row i is much narrower than the rows just above it,
// and no wider than those just below.
func (f Figure) hasWaistAt(i int) bool {
	// waist is the most of the width above that a waist keeps.
	const waist = 0.62
	reach := max(int(f.Girth/3), 2)
	above, below := f.Widths[max(i-reach, 0):i+1], f.Widths[i:min(i+reach/2+1, len(f.Widths))]
	return f.Widths[i] < waist*min(slices.Max(above), f.Girth) && f.Widths[i] <= slices.Min(below)
}

func (f Figure) holds(x, y int) bool {
	return y >= f.Start && y < f.End && 2*math.Abs(float64(x)-f.Axis) <= f.Widths[y-f.Start]
}

func (m *Mask) measure(x int, rows Run) Figure {
	f := Figure{Axis: float64(x), Run: rows, Widths: make([]float64, rows.Len())}
	var symmetric []float64
	for i := range f.Widths {
		row, left, right := m.On[(rows.Start+i)*m.W:][:m.W], 0, 0
		for x-left > 0 && row[x-left-1] {
			left++
		}
		for x+right < m.W-1 && row[x+right+1] {
			right++
		}
		// A row that only leans keeps its whole width.
		width := float64(left + right + 1)
		if math.Abs(float64(left-right)) > 2*(1+lean*width) {
			width = float64(2*min(left, right) + 1)
		} else {
			symmetric = append(symmetric, width)
		}
		f.Widths[i] = width
	}
	// Above the median, since grooves and a round top are narrower than the rest.
	const usual = 0.6
	f.Girth, f.Symmetry = Quantile(append(symmetric, 0), usual), float64(len(symmetric))/float64(rows.Len())
	return f
}

package screenshot

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// A place is where a game has put a tube, whether or not it can be seen into.
type place struct {
	// x is its axis, and foot the y of its base, in pixels.
	x, width float64
	foot     int
	// tube is its index among the tubes whose cells are read, or noTube.
	tube int
	// cover is set if something hides the tube.
	cover *cover
	// unbought marks the extra tube that a game sells, and unnamed a tube with
	// an obstacle that the player must name.
	unbought, unnamed bool
}

const noTube = -1

// A layout is the places of a board, in rows from the top and then from the left.
type layout struct {
	rows [][]place
	// width and height are those of one tube.
	width, height float64
}

const (
	// placeSlack is how far a tube may be off its place, in widths, beyond the two
	// pixels that rounding costs.
	placeSlack = 0.2
	// widestRowPitch is the furthest that one row stands from the next, in heights.
	widestRowPitch = 2.5
)

func newLayout(places []place, width, height float64) layout {
	l := layout{width: width, height: height}
	places = slices.Clone(places)
	slices.SortStableFunc(places, func(a, b place) int { return a.foot - b.foot })
	for len(places) > 0 {
		// A selected tube is lifted a little, and stays in its row.
		n := 1
		for n < len(places) && float64(places[n].foot-places[0].foot) < height/2 {
			n++
		}
		slices.SortStableFunc(places[:n], func(a, b place) int { return cmp.Compare(a.x, b.x) })
		l.rows, places = append(l.rows, places[:n]), places[n:]
	}
	return l
}

// places returns a copy of the places, in reading order.
func (l layout) places() []place { return slices.Concat(l.rows...) }

func (l layout) with(more ...place) layout {
	return newLayout(append(l.places(), more...), l.width, l.height)
}

func (l layout) rowLengths() []int {
	var lengths []int
	for _, row := range l.rows {
		lengths = append(lengths, len(row))
	}
	return lengths
}

// count returns the number of places that pass a test.
func (l layout) count(test func(place) bool) int {
	return countIf(l.places(), test)
}

// spacing returns the usual distance between neighbours in row, or in the whole
// layout if row has one place.
func (l layout) spacing(row []place) float64 {
	// Somewhat under the median, since a missed tube doubles a gap.
	const usualGap = 0.4
	if len(row) < 2 {
		row = l.places()
	}
	var gaps []float64
	for i, p := range row[1:] {
		if gap := p.x - row[i].x; gap > l.width {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return 2 * l.width
	}
	return vision.Quantile(gaps, usualGap)
}

// next returns the place that would follow the last one.
func (l layout) next() place {
	row := l.rows[len(l.rows)-1]
	last := row[len(row)-1]
	return place{x: last.x + l.spacing(row), width: l.width, foot: last.foot, tube: noTube}
}

// leavesRowAt reports whether a further row could stand that far from the nearest.
func (l layout) leavesRowAt(distance float64) bool {
	if len(l.rows) < 2 {
		return distance > l.height && distance < widestRowPitch*l.height
	}
	return math.Abs(distance-float64(l.rows[1][0].foot-l.rows[0][0].foot)) < l.height/4
}

// regular reports whether each row is evenly spaced, and all are centred on one
// axis or start in one column. The colour counts are blind to a missed tube
// that is empty or finished, but it leaves a hole in the layout.
func (l layout) regular() bool {
	longest := slices.MaxFunc(l.rows, func(a, b []place) int { return len(a) - len(b) })
	near := func(a, b float64) bool { return math.Abs(a-b) <= 2+placeSlack*l.width }
	centred, flush := true, true
	for i, row := range l.rows {
		spacing := l.spacing(row)
		for j, p := range row[1:] {
			if !near(p.x-row[j].x, spacing) {
				return false
			}
		}
		centred = centred && near(middleOf(row), middleOf(longest))
		flush = flush && near(row[0].x, longest[0].x) && (i == len(l.rows)-1 || len(row) == len(longest))
		if i > 0 && float64(row[0].foot-l.rows[i-1][0].foot) > widestRowPitch*l.height {
			return false
		}
	}
	return centred || flush
}

// orderly is a laxer regular, for a board whose vacant places were looked at. It
// allows for perspective, and for rows of any length that start in one column.
func (l layout) orderly() bool {
	// A missed tube moves a row's middle by half a spacing.
	const slack = 0.3 // spacings
	longest := slices.MaxFunc(l.rows, func(a, b []place) int { return len(a) - len(b) })
	near := func(a, b float64) bool { return math.Abs(a-b) <= slack*l.spacing(longest) }
	centred, flush := true, true
	for _, row := range l.rows {
		for j, p := range row[1:] {
			if !near(p.x-row[j].x, l.spacing(row)) {
				return false
			}
		}
		centred, flush = centred && near(middleOf(row), middleOf(longest)), flush && near(row[0].x, longest[0].x)
	}
	return centred || flush
}

func middleOf(row []place) float64 { return (row[0].x + row[len(row)-1].x) / 2 }

// occupies reports whether any place overlaps the area.
func (l layout) occupies(area image.Rectangle) bool {
	const margin = 2 // pixels, for the blur of a wall
	for _, row := range l.rows {
		for _, p := range row {
			if area.Overlaps(image.Rect(round(p.x-p.width/2)-margin, p.foot-round(l.height), round(p.x+p.width/2)+margin+1, p.foot)) {
				return true
			}
		}
	}
	return false
}

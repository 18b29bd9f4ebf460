// Package tubes draws colour-sort boards: glass tubes in rows, and the pours
// between them.
package tubes

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// The fewest pixels across a tube, a step's number and an arrow that keep them
// legible.
const (
	smallestWidth = 32
	smallestBadge = 23
	smallestArrow = 4.5
)

// Lengths in tube widths.
const (
	pitch     = 1.4  // from one tube to the next
	wall      = 0.07 // the glass
	headroom  = 0.34 // from the mouth to a full tube's top cell
	footing   = 0.8  // below a tube, for its number
	plateRoom = 0.7  // between a tube and its number, for a tag or a sign
	clearance = 0.68 // from the mouth to the lowest arrow
	laneGap   = 0.36 // from one arrow to the next above it
	ceiling   = 0.2  // above the highest arrow
	margin    = 0.1  // beside the outer tubes

	waterCell = 0.78
	ballCell  = 0.84
	// longestRow and maxRows reject given rows that no picture has room for.
	longestRow = 32
	maxRows    = 6
)

// A Rack is the arrangement and the colours of one level's tubes.
type Rack struct {
	sizes []int
	// tallest exceeds every size if a draft has an overfull tube.
	tallest      int
	balls, drain bool
	// ruled asks for a mark at each slot, since the tubes differ in size.
	ruled bool
	// footing is the room below the tubes, in tube widths.
	footing  float64
	rows     []int
	keys     []colorsort.Cell
	swatches []palette.Swatch
	// index finds a colour's name in swatches.
	index map[string]int
}

// ColorNames returns a board's colours in order of first appearance, followed by
// those that only a barrier names.
func ColorNames(d colorsort.Draft) (names []string) {
	add := func(more ...string) {
		for _, name := range more {
			if name != "" && name != colorsort.Hidden && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, tube := range d.Tubes {
		add(tube.Colors...)
	}
	for _, tube := range d.Tubes {
		add(tube.Barrier.Color, tube.Barrier.Until.Color)
	}
	return names
}

// Size returns how many cells tube t holds.
func Size(d colorsort.Draft, t int) int { return cmp.Or(max(d.Tubes[t].Size, 0), d.Height) }

// Covered reports whether the game covers a tube's i-th cell from the top,
// though its colour is known.
func Covered(tube colorsort.Tube, i int) bool {
	return i < len(tube.Covered) && tube.Covered[i] && tube.Colors[i] != colorsort.Hidden
}

// NewRack prepares to draw d and the positions that follow from it. Rows that
// do not suit d are ignored.
func NewRack(d colorsort.Draft, colors map[string]color.RGBA, rows []int) *Rack {
	r := &Rack{balls: d.Rules == colorsort.Ball, drain: d.Drain, footing: footing, index: map[string]int{}}
	for t, tube := range d.Tubes {
		r.sizes = append(r.sizes, Size(d, t))
		r.tallest, r.ruled = max(r.tallest, r.sizes[t], len(tube.Colors)), r.ruled || r.sizes[t] != r.sizes[0]
		if key := tube.Barrier.Until.Key; key != nil && !slices.Contains(r.keys, *key) {
			r.keys = append(r.keys, *key)
		}
		if hasPlate(tube.Barrier) {
			r.footing = footing + plateRoom
		} else if d.Drain || !tube.Barrier.IsZero() {
			r.footing = max(r.footing, footing+overhang)
		}
	}
	swatches := palette.Assign(ColorNames(d), colors)
	for i, name := range slices.Sorted(maps.Keys(swatches)) {
		r.index[name], r.swatches = i, append(r.swatches, swatches[name])
	}
	if r.rows = givenRows(rows, len(d.Tubes)); r.rows == nil {
		r.rows = r.evenRows(len(d.Tubes))
	}
	return r
}

// Relabel gives the level's colours other labels, by their names.
func (r *Rack) Relabel(labels map[string]string) {
	for name, label := range labels {
		r.swatches[r.index[name]].Label = label
	}
}

// Swatch returns how a colour of the level looks.
func (r *Rack) Swatch(name string) palette.Swatch { return r.swatches[r.index[name]] }

func givenRows(rows []int, tubes int) []int {
	if len(rows) == 0 || len(rows) > maxRows || slices.Min(rows) < 1 || slices.Max(rows) > longestRow {
		return nil
	}
	for _, n := range rows {
		tubes -= n
	}
	if tubes != 0 && tubes != 1 {
		return nil
	}
	rows = slices.Clone(rows)
	rows[len(rows)-1] += tubes
	return rows
}

// evenRows does as games do: a few tubes stand in one row, and more in rows of
// one length, with the odd ones at the top.
func (r *Rack) evenRows(tubes int) []int {
	const maxInOneRow = 6
	count := 1
	if tubes > maxInOneRow {
		count = max(2, int(math.Round(math.Sqrt(float64(tubes)*pitch/r.rowHeight(1)))))
	}
	rows := make([]int, count)
	for i := range tubes {
		rows[i%count]++
	}
	return rows
}

func (r *Rack) cellHeight() float64 {
	if r.balls {
		return ballCell
	}
	return waterCell
}

// rowHeight includes room above the tubes for the arrows of some pours. They
// spread over the rows, and move closer where a row has more than its share.
func (r *Rack) rowHeight(pours int) float64 {
	lanes := min(pours/2, 3)
	if len(r.rows) == 1 {
		lanes = pours * 3 / 4
	}
	sky := ceiling + laneGap*float64(lanes) + clearance
	return sky + headroom + float64(r.tallest)*r.cellHeight() + wall + r.footing
}

func (r *Rack) width() float64 { return float64(slices.Max(r.rows))*pitch + 2*margin }

// Size returns the fewest pixels that show the rack with some pours marked.
func (r *Rack) Size(pours int) (width, height float64) {
	return r.width() * smallestWidth, float64(len(r.rows)) * r.rowHeight(pours) * smallestWidth
}

// A layout places a rack's tubes on a canvas. Its lengths are whole pixels, so
// that equal tubes come out equal and cells have sharp borders.
type layout struct {
	*Rack
	area canvas.Rect
	// unit is a tube's width, cell the height of a cell and glass the thickness
	// of the wall.
	unit, cell, glass float64
	// lanes is the room between the lowest and the highest arrow above a row.
	lanes  float64
	stands []stand
	// dim is set while a dimmed tube is drawn.
	dim bool
}

// A stand is where one tube is, and how many cells it holds.
type stand struct {
	canvas.Rect
	row, size int
	// top is the mouth of the rack's tallest tube, were it in this row.
	top float64
}

func (r *Rack) layout(area canvas.Rect) layout {
	scale := area.W / r.width()
	l := layout{Rack: r, area: area, unit: math.Round(scale), cell: math.Floor(scale * r.cellHeight()), glass: math.Round(scale * wall)}
	rowHeight := area.H / float64(len(r.rows))
	l.lanes = rowHeight - r.rowHeight(0)*scale
	height := func(size int) float64 { return math.Round(scale*headroom) + float64(size)*l.cell + l.glass }
	for row, count := range r.rows {
		bottom := math.Round(area.Y + float64(row+1)*rowHeight - r.footing*scale)
		for i := range count {
			x := area.Center().X + (float64(i)-float64(count-1)/2)*pitch*scale - l.unit/2
			size := r.sizes[len(l.stands)]
			at := canvas.Rect{X: math.Round(x), Y: bottom - height(size), W: l.unit, H: height(size)}
			l.stands = append(l.stands, stand{at, row, size, bottom - height(slices.Max(r.sizes))})
		}
	}
	return l
}

// slot returns the cell at a level of a tube, counted from the bottom.
func (l layout) slot(tube canvas.Rect, level int) canvas.Rect {
	return canvas.Rect{X: tube.X + l.glass, Y: tube.Y + tube.H - l.glass - float64(level+1)*l.cell, W: tube.W - 2*l.glass, H: l.cell}
}

// has reports whether a cell lies on the rack, as one of a draft need not.
func (l layout) has(cell colorsort.Cell) bool {
	return cell.Tube >= 0 && cell.Tube < len(l.stands) && cell.Level >= 0 && cell.Level < l.tallest
}

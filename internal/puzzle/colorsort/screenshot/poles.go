package screenshot

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// Nuts on bolts and hoops on poles have no glass to give them an outline. They
// are found as silhouettes instead, each its own mirror image:
//
//	      ||        <- tip: the pole, where it is bare
//	    .-||-.      <- shoulder: where the silhouette gets as wide as a piece
//	   (  ''  )        the top piece's upper face, which is no cell
//	   |'-..-'|     <- cell 1
//	   |'-..-'|     <- cell 0
//	  ( '-..-' )
//	   '--..--'     <- foot
//
// Lengths are in widths of a piece, measured in each row, because a camera that
// looks down makes the nearer rows larger.

// A pole is one silhouette of a board.
type pole struct {
	vision.Figure
	// foot is the y of its row's base, and width that of its row's pieces.
	foot  int
	width float64
	// sums are the running totals of the colour on its axis, from the foot up.
	sums []moments
}

const (
	// broadShare is the share of a piece's width that no bare pole reaches. Flat
	// bolts come nearest, at 0.7.
	broadShare = 0.8
	// A stack is at least leastSlender times as high as wide, and a button less.
	leastSlender = 1.15
	// Rows differ in scale by less than this factor.
	maxPerspective = 1.45
	// A pole is tall from tallShare of the leading stack's height, and a smaller
	// thing than stubShare is lettering or a sparkle.
	tallShare, stubShare = 0.72, 0.15
	// rowSlack is how far a pole's foot may be off its row's, in heights.
	rowSlack = 0.2
	// boundaryStep is a change of colour that only another piece brings.
	boundaryStep = 50
)

// height returns how far the silhouette reaches above the foot.
func (p *pole) height() float64 { return float64(p.foot-p.Start) / p.width }

// shoulder returns how far above the foot the silhouette is as wide as a piece.
func (p *pole) shoulder() float64 {
	i := slices.IndexFunc(p.Widths, func(w float64) bool { return w >= broadShare*p.width })
	if i < 0 {
		return 0
	}
	return float64(p.foot-p.Start-i) / p.width
}

// bareLength returns the length of pole that shows above the pieces.
func (p *pole) bareLength() float64 {
	// A crown narrows too, but only the pole keeps one width.
	const steady = 0.12
	// Anything thinner and without a base is the wall of a tube, or a line in the
	// background.
	const thinnestPole = 0.2
	above := p.Widths[:min(round((p.height()-p.shoulder())*p.width), len(p.Widths))]
	if len(above) == 0 {
		return 0
	}
	shaft, rows := vision.Quantile(slices.Clone(above), median), 0
	for _, w := range above {
		if (shaft >= thinnestPole*p.width || !p.isRod()) && math.Abs(w-shaft) <= max(steady*shaft, 2) {
			rows++
		}
	}
	return float64(rows) / p.width
}

// isBare reports whether the pole has room on it that shows.
func (p *pole) isBare() bool { return p.bareLength() >= leastBare }

// isRod reports whether the silhouette is a bare bolt with no base: narrower than
// a piece all the way.
func (p *pole) isRod() bool { return p.shoulder() == 0 }

// variety counts the changes of colour down a figure's axis.
func (p *picture) variety(f vision.Figure) int {
	const samples = 8
	changes, previous := 0, rgb{}
	for i := range samples {
		c := p.colorOf(f.Axis, float64(f.Start)+float64(f.Len()*(2*i+1))/(2*samples), f.Girth/2, 2)
		if i > 0 && vision.Step(&c, &previous) > boundaryStep && max(c.Lab().Chroma(), previous.Lab().Chroma()) > greyChroma {
			changes++
		}
		previous = c
	}
	return changes
}

// leadingStack returns the figure that is most like a full stack: large, many
// coloured and with others of its size.
func (p *picture) leadingStack(figures []vision.Figure) (lead vision.Figure, found bool) {
	const alike = 0.2
	var stacks []vision.Figure
	var girths, weights []float64
	for _, f := range figures {
		if w := f.Girth; w >= minTubeWidth && float64(f.Len()) >= leastSlender*w && float64(f.Len()) <= maxLevels*w {
			stacks, girths, weights = append(stacks, f), append(girths, w), append(weights, float64(f.Len()*p.variety(f))*min(w, float64(f.Len())/2)*f.Symmetry)
		}
	}
	best := 0.0
	for i, f := range stacks {
		score := weights[i]
		for j, other := range stacks {
			if math.Abs(girths[j]/girths[i]-1) < alike && math.Abs(float64(other.Len())/float64(f.Len())-1) < alike {
				score += weights[j]
			}
		}
		if score > best {
			lead, best = f, score
		}
	}
	return lead, best > 0
}

// A crowd is the silhouettes of about a board's scale, among which its rows are
// looked for.
type crowd struct {
	figures []vision.Figure
	// width and height are those of the leading stack, in pixels.
	width, height float64
}

// findPoles returns the rows of silhouettes around the leading stack, each from
// the left, or nil.
func (p *picture) findPoles(mask *vision.Mask) [][]*pole {
	figures := mask.Figures()
	lead, found := p.leadingStack(figures)
	if !found {
		return nil
	}
	c := crowd{width: lead.Girth, height: float64(lead.Len())}
	c.figures = slices.DeleteFunc(figures, func(f vision.Figure) bool {
		return float64(f.Len()) < stubShare*c.height || float64(f.Len()) > 2*c.height || f.Girth > 2*c.width || slices.Max(f.Widths) < c.width/6
	})
	rows := [][]*pole{c.rowAt(lead.End)}
	if rows[0] == nil {
		return nil
	}
	for _, direction := range []int{-1, 1} {
		for last := rows[0]; len(rows) <= maxRows; {
			row := c.nextRow(last, direction)
			if row == nil || len(rows) > 1 && !c.keepsPitch(rows[0], rows[1], last, row) {
				break
			}
			rows, last = append(rows, row), row
		}
	}
	slices.SortFunc(rows, func(a, b []*pole) int { return a[0].foot - b[0].foot })
	if stub := c.loneStub(rows); stub != nil {
		rows = append(rows, []*pole{stub})
	}
	scaleRows(rows)
	return rows
}

// isPole reports whether f is a whole pole, bare or not, and no button.
func (c crowd) isPole(f vision.Figure) bool {
	// A fifth of the way down, a bare pole is still clear of its base.
	upper := f.Widths[f.Len()/5]
	return float64(f.Len()) >= tallShare*c.height && float64(f.Len()) >= leastSlender*upper && upper < maxPerspective*c.width
}

// rowAt returns the poles that stand at about a y, with one foot for all, or nil
// if there is no whole one. Smaller things count if they stand on that foot.
func (c crowd) rowAt(y int) []*pole {
	var feet []int
	for _, f := range c.figures {
		if c.isPole(f) && math.Abs(float64(f.End-y)) <= rowSlack*c.height {
			feet = append(feet, f.End)
		}
	}
	if len(feet) == 0 {
		return nil
	}
	foot := vision.Quantile(feet, median)
	var row []*pole
	for _, f := range c.figures {
		if off := math.Abs(float64(f.End - foot)); off <= 2+placeSlack*c.width && f.Girth > c.width/6 || off <= rowSlack*c.height && c.isPole(f) {
			row = append(row, &pole{Figure: f, foot: foot, width: c.width})
		}
	}
	slices.SortFunc(row, func(a, b *pole) int { return cmp.Compare(a.Axis, b.Axis) })
	// Where a piece is lost in the background, one pole gives two figures.
	for i := len(row) - 1; i > 0; i-- {
		if row[i].Axis-row[i-1].Axis < c.width/2 {
			row[i-1] = slices.MaxFunc(row[i-1:i+1], func(a, b *pole) int { return cmp.Compare(a.Symmetry*float64(a.Len()), b.Symmetry*float64(b.Len())) })
			row = slices.Delete(row, i, i+1)
		}
	}
	return c.withoutScraps(row)
}

// withoutScraps leaves out the small things that stand where no pole would: too
// near to a whole one, or off the row's spacing.
func (c crowd) withoutScraps(row []*pole) []*pole {
	whole := slices.DeleteFunc(slices.Clone(row), func(p *pole) bool { return !c.isPole(p.Figure) })
	spacing := math.Inf(1)
	for i := 1; i < len(whole); i++ {
		spacing = min(spacing, whole[i].Axis-whole[i-1].Axis)
	}
	return slices.DeleteFunc(row, func(p *pole) bool {
		nearest := math.Inf(1)
		for _, other := range whole {
			nearest = min(nearest, math.Abs(p.Axis-other.Axis))
		}
		offSpacing := len(whole) > 2 && math.Abs(math.Remainder(nearest, spacing)) > 2+placeSlack*c.width
		return !c.isPole(p.Figure) && (nearest < broadShare*c.width || offSpacing)
	})
}

// nextRow returns the row above (-1) or below (1) another, or nil.
func (c crowd) nextRow(row []*pole, direction int) []*pole {
	nearest := widestRowPitch * c.height
	for _, f := range c.figures {
		if d := float64(direction * (f.End - row[0].foot)); c.isPole(f) && d > tallShare*c.height {
			nearest = min(nearest, d)
		}
	}
	if nearest == widestRowPitch*c.height {
		return nil
	}
	next := c.rowAt(row[0].foot + direction*int(nearest))
	// Lettering and the tiles of an advert stand closer than pieces could.
	crowded := 0
	for i := 1; i < len(next); i++ {
		if next[i].Axis-next[i-1].Axis < broadShare*c.width {
			crowded++
		}
	}
	if crowded > 1 {
		return nil
	}
	return next
}

// keepsPitch reports whether rows y and z are about as far apart as a and b.
func (c crowd) keepsPitch(a, b, y, z []*pole) bool {
	return math.Abs(float64(abs(a[0].foot-b[0].foot)-abs(y[0].foot-z[0].foot))) < c.height/2
}

// loneStub returns the short extra pole if it has a last row to itself, or nil.
func (c crowd) loneStub(rows [][]*pole) *pole {
	if len(rows) < 2 {
		return nil
	}
	row := rows[len(rows)-1]
	foot, middle := 2*row[0].foot-rows[len(rows)-2][0].foot, (row[0].Axis+row[len(row)-1].Axis)/2
	there := slices.DeleteFunc(slices.Clone(c.figures), func(f vision.Figure) bool { return math.Abs(float64(f.End-foot)) > rowSlack*c.height })
	for _, f := range there {
		if len(there) == 1 && f.Widths[f.Len()/5] < broadShare*c.width &&
			min(math.Abs(f.Axis-middle), math.Abs(f.Axis-row[0].Axis)) < placeSlack*c.width {
			return &pole{Figure: f, foot: f.End, width: c.width}
		}
	}
	return nil
}

// pieceWidth measures the top piece of a stack, which is clear of its base and
// of shadows. It reports false for a pole with too few pieces for that.
func (p *pole) pieceWidth() (float64, bool) {
	// The first guess at a width may include a base or a shadow, so the top piece
	// starts at a small share of it, and is the widest thing in a part of it.
	const start, reach, nearlyWidest = 0.72, 0.5, 0.85
	from := slices.IndexFunc(p.Widths, func(w float64) bool { return w >= start*p.width })
	if from < 0 || float64(len(p.Widths)-from) < leastSlender*p.width {
		return 0, false
	}
	widths := slices.DeleteFunc(slices.Clone(p.Widths[from:from+round(reach*p.width)]), func(w float64) bool { return w > (1+placeSlack)*p.Girth })
	if len(widths) == 0 {
		return 0, false
	}
	return vision.Quantile(widths, nearlyWidest), true
}

// scaleRows measures the pieces of each row. A row of bare poles takes the
// scale of the nearest that has some.
func scaleRows(rows [][]*pole) {
	scales := make([]float64, len(rows))
	for i, row := range rows {
		var widths []float64
		for _, p := range row {
			if w, ok := p.pieceWidth(); ok && !p.isRod() {
				widths = append(widths, w)
			}
		}
		if len(widths) > 0 {
			scales[i] = vision.Quantile(widths, median)
		}
	}
	for i, row := range rows {
		for d := range len(rows) {
			if scale := max(scales[max(i-d, 0)], scales[min(i+d, len(rows)-1)]); scale > 0 {
				for _, p := range row {
					p.width = scale
				}
				break
			}
		}
	}
}

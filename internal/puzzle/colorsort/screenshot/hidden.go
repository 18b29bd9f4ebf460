package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// A mark is what is drawn in the middle of a cell.
type mark struct {
	// ink is the share of the cell's middle that is much lighter or darker.
	ink float64
	// query is the correlation with the best fitting "?", from 0 to 1.
	query float64
	// contrast is that of the "?" with the cell, in steps of brightness.
	contrast float64
	// offset is how far its middle is below the cell's, in pitches.
	offset float64
}

const (
	// A patch samples a cell this finely, which is about a pixel a sample.
	patchColumns, patchRows = 21, 36
	// It reaches this many pitches above and below the cell's middle, and this many
	// widths of a tube aside.
	patchReach, patchAside  = 0.55, 0.36
	glyphColumns, glyphRows = 7, 10
	// glyphAspect is the width of a "?" with its margins, over its height.
	glyphAspect = 0.8
	// A sample is ink if its brightness is inkContrast off the cell's. A share of
	// less than someInk is noise.
	someInk, inkContrast = 0.03, 30
	// A mark that is poorer or fainter than this is no "?".
	leastQuery, leastContrast = 0.4, 25
	// A mark may be poorerMark worse than the one above it, since a round base
	// distorts it.
	poorerMark = 0.15
)

// questionMark is a "?" with a margin on either side, in tenths of ink.
const questionMark = "" +
	"0388830" +
	"0840580" +
	"0300390" +
	"0002750" +
	"0018500" +
	"0028200" +
	"0014100" +
	"0001000" +
	"0027200" +
	"0027200"

// A patch holds a cell's brightness, less that of its colour, as sums over the
// rectangles that start at its top left corner.
type patch [patchRows + 1][patchColumns + 1]float32

// findMark fits a "?" of any size, light or dark, to the cell.
func (pic *picture) findMark(c cell, tubeWidth, pitch float64) mark {
	rx, ry := math.Min(patchAside*tubeWidth, insideBall*pitch), patchReach*pitch
	var columns [patchColumns]int
	for i := range columns {
		columns[i] = min(max(round(c.x+(2*(float64(i)+halfway)/patchColumns-1)*rx), 0), pic.W-1)
	}
	row := func(j int) []rgb {
		y := round(c.y + (2*(float64(j)+halfway)/patchRows-1)*ry)
		return pic.Pix[min(max(y, 0), pic.H-1)*pic.W:]
	}
	base, inked, seen := c.rgb.Brightness(), 0, 0
	for j := patchRows / 4; j < patchRows*3/4; j++ {
		pixels := row(j)
		for _, x := range columns[patchColumns/3 : patchColumns*2/3] {
			if seen++; abs(pixels[x].Brightness()-base) > inkContrast {
				inked++
			}
		}
	}
	best := mark{ink: float64(inked) / float64(seen)}
	if best.ink < someInk {
		return best
	}
	var p patch
	for j := range patchRows {
		pixels, sum := row(j), 0
		for i, x := range columns {
			sum += pixels[x].Brightness() - base
			p[j+1][i+1] = p[j][i+1] + float32(sum)
		}
	}
	for _, rows := range []int{11, 13, 15, 17, 20, 23, 26, 30} {
		width := min(glyphAspect*float64(rows)*(ry/patchRows)/(rx/patchColumns), patchColumns)
		const shift = patchRows / 6 // how far off the middle a mark may be
		middle := (patchRows - rows) / 2
		for top := max(middle-shift, 0); top <= min(middle+shift, patchRows-rows) && width >= glyphColumns; top++ {
			if query, contrast := p.correlate(top, rows, width); query > best.query {
				best.query, best.contrast = query, contrast
				best.offset = patchReach * float64(2*top+rows-patchRows) / patchRows
			}
		}
	}
	return best
}

// correlate compares a centred part of the patch with questionMark.
func (p *patch) correlate(top, rows int, width float64) (query, contrast float64) {
	var xs [glyphColumns + 1]int
	var shares [glyphColumns]float32
	for i := range xs {
		if xs[i] = round(patchColumns*halfway + width*(float64(i)/glyphColumns-halfway)); i > 0 {
			shares[i-1] = 1 / float32(max(xs[i]-xs[i-1], 1))
		}
	}
	var sumA, sumB, sumAA, sumBB, sumAB float32
	for j := range glyphRows {
		y0, y1 := top+(j*rows+glyphRows/2)/glyphRows, top+((j+1)*rows+glyphRows/2)/glyphRows
		upper, lower, share := &p[y0], &p[y1], 1/float32(y1-y0)
		for i, across := range shares {
			a := (lower[xs[i+1]] - lower[xs[i]] - upper[xs[i+1]] + upper[xs[i]]) * share * across
			b := float32(questionMark[j*glyphColumns+i] - '0')
			sumA, sumB, sumAA, sumBB, sumAB = sumA+a, sumB+b, sumAA+a*a, sumBB+b*b, sumAB+a*b
		}
	}
	const n = glyphColumns * glyphRows
	covariance, spreadA, spreadB := float64(sumAB-sumA*sumB/n), float64(sumAA-sumA*sumA/n), float64(sumBB-sumB*sumB/n)
	return math.Abs(covariance) / math.Sqrt(max(spreadA, 1)*spreadB), 10 * covariance / spreadB
}

func (m mark) likeQuery() bool { return m.query >= leastQuery && math.Abs(m.contrast) >= leastContrast }

// sameCover is the most that hidden cells differ in colour, without gloss.
const sameCover = 5

// hiddenAlike reports whether c is hidden if the model is. A cell of the same
// colour needs only a trace of the mark. One that gloss has lightened must show
// it almost as well.
func hiddenAlike(model, c cell) bool {
	const (
		traceQuery, traceBoldness = 0.24, 0.4
		// Gloss changes lightness by up to glossLight, and little else.
		glossLight, glossChroma = 16, 9
		// These are shares of the model's correlation and contrast.
		nearQuery, nearBoldness = 0.72, 0.62
	)
	d, boldness := model.color.Minus(c.color), c.mark.contrast/model.mark.contrast
	if model.color.Distance(c.color) < sameCover {
		return c.mark.query > traceQuery && boldness > traceBoldness
	}
	return d.Chroma() < glossChroma && math.Abs(d[0]) < glossLight && c.mark.query > nearQuery*model.mark.query && boldness > nearBoldness
}

// splitHidden separates the cells that show a question mark from the others.
// An icon may look somewhat like "?", but hidden cells are all of one colour,
// usually a dull one, and lie under other cells.
func splitHidden(cells []cell, counts []int) (shown, hidden []cell) {
	const (
		// A cell's score is the mean correlation of the marks like its own, less the
		// share of them that lie on top, plus these: for each such mark up to a dozen,
		// for a dull colour, and for other cells being mostly unmarked.
		forEachMark, dozen, forDull, forUnique = 1.0 / 150, 12, 0.1, 0.12
		hiddenChroma                           = 18
		// leastScore lies above that of every icon tried.
		leastScore = 0.78
	)
	var model cell
	best := 0.0
	for _, c := range cells {
		if !c.mark.likeQuery() {
			continue
		}
		var n, onTop, query, othersMarked float64
		for _, d := range cells {
			if hiddenAlike(c, d) {
				n, query = n+1, query+d.mark.query
				if d.level == counts[d.tube]-1 {
					onTop++
				}
			} else if d.mark.ink > c.mark.ink/2 {
				othersMarked++
			}
		}
		score := query/n - onTop/n + min(n, dozen)*forEachMark
		if c.color.Chroma() < hiddenChroma {
			score += forDull
		}
		if othersMarked <= (float64(len(cells))-n)/4 {
			score += forUnique
		}
		if score >= leastScore && score+c.mark.query/10 > best {
			model, best = c, score+c.mark.query/10
		}
	}
	if best == 0 {
		return cells, nil
	}
	for _, c := range cells {
		// A mark that the base or the gloss spoils is known by its neighbours.
		if slices.ContainsFunc(cells, func(d cell) bool {
			return hiddenAlike(model, d) && (d == c || hiddenAlike(d, c) && d.color.Distance(c.color) < sameCover)
		}) {
			hidden = append(hidden, c)
		} else {
			shown = append(shown, c)
		}
	}
	return shown, hidden
}

// reviewHidden makes up for the checksum, which hidden cells weaken.
func (g *grid) reviewHidden(result *guess) {
	const (
		// A further mark would lie from nearestMark pitches below the lowest one, and
		// leave room for its own cell.
		nearestMark, ownCell, markStep = 0.7, 0.9, 0.25
		// The curve of a base alone reaches this correlation.
		poorQuery = 0.62
	)
	result.reviewMarks()
	for _, c := range result.hidden {
		base := float64(g.tubes[c.tube].Y + g.shape.height())
		for below := c; c.level == 0 && below.y < base-ownCell*g.pitch; {
			below.y = max(below.y+markStep*g.pitch, c.y+nearestMark*g.pitch)
			if g.pic.findMark(below, float64(g.shape.width()), g.pitch).query > max(poorQuery, c.mark.query-poorerMark) {
				result.suspect(say.New("screenshot.hidden_count"), c)
			}
		}
	}
}

// reviewMarks checks that the question marks sit alike at every level. If the
// cells are wrongly spaced, the marks drift, or some level has only half of one.
func (g *guess) reviewMarks() {
	const (
		maxDrift = 0.2 // pitches
		// A level's marks may be this much poorer than the better ones.
		maxLoss, betterMarks = 0.3, 0.75
	)
	var offsets, queries []float64
	levels := make([][]cell, slices.Max(g.counts))
	for _, c := range g.hidden {
		levels[c.level] = append(levels[c.level], c)
		offsets, queries = append(offsets, c.mark.offset), append(queries, c.mark.query)
	}
	for _, cells := range levels {
		var offset, query float64
		for _, c := range cells {
			offset, query = offset+c.mark.offset/float64(len(cells)), query+c.mark.query/float64(len(cells))
		}
		if len(cells) > 0 && (math.Abs(offset-vision.Quantile(offsets, median)) > maxDrift || query < vision.Quantile(queries, betterMarks)-maxLoss) {
			g.suspect(say.New("screenshot.hidden_count"), cells...)
		}
	}
}

// reviewColors looks for the wrong groups that a weak checksum lets through.
func (g *guess) reviewColors() {
	const (
		// Cells of one colour differ by up to noiseRadii times a usual group's radius.
		noiseRadii, usualGroup = 4, 0.6
		// A missed mark is nearly as good as the usual one, and its cell is within
		// coverShade of the hidden ones.
		nearlyAsGood, coverShade = 0.1, 12
	)
	queries := []float64{clearQuery}
	for _, c := range g.hidden {
		queries = append(queries, c.mark.query)
		if c.level == g.counts[c.tube]-1 {
			g.suspect(say.New("screenshot.hidden_top"), c)
		}
	}
	var radii []float64
	for _, shade := range g.groups {
		radii = append(radii, shade.radius())
	}
	noise, usualQuery := max(sameShade, noiseRadii*vision.Quantile(radii, usualGroup)), vision.Quantile(queries, median)
	for _, shade := range g.groups {
		// If the board has room for another colour, this may be two near ones.
		if len(g.groups) < g.total()/g.height+g.covered && shade.spread() > noise {
			g.suspect(say.New("screenshot.close_shades"), shade.cells...)
		}
	}
	// A hidden cell whose mark was missed would pass for a colour. Ink is a sign of that
	// only where the other colours have less, and so no gloss or icons of their own.
	var inks []float64
	for _, shade := range g.groups {
		inks = append(inks, shade.usualMark().ink)
	}
	usualInk := vision.Quantile(inks, median)
	for _, shade := range g.groups {
		own := shade.usualMark()
		likeHidden := slices.ContainsFunc(g.hidden, func(c cell) bool { return c.color.Distance(shade.center) < coverShade })
		inked := own.ink >= someInk && (likeHidden || shade.center.Chroma() < greyChroma && own.ink > 2*usualInk)
		// Where most colours have icons, some icon will be a little like a "?".
		marked := own.query > usualQuery-nearlyAsGood && (likeHidden || usualInk < iconInk || len(g.hidden) == 0 && shade.center.Chroma() < dullChroma)
		if shade.buried(g.counts) && (marked || inked) {
			g.suspect(say.New("screenshot.maybe_hidden"), shade.cells...)
		}
	}
}

// usualMark returns the median ink and the median likeness to a "?" of a colour's cells.
func (g group) usualMark() mark {
	var inks, queries []float64
	for _, c := range g.cells {
		inks, queries = append(inks, c.mark.ink), append(queries, c.mark.query)
	}
	return mark{ink: vision.Quantile(inks, median), query: vision.Quantile(queries, median)}
}

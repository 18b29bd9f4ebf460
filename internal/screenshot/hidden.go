package screenshot

import "math"

// A mark is what is drawn in the middle of a cell.
type mark struct {
	// ink is the share of the cell's middle that the mark covers.
	ink float64
	// query is how much it looks like "?", from -1 to 1.
	query float64
}

const (
	markColumns, markRows = 17, 25
	// someInk is the least ink of a thin "?".
	someInk = 0.035
)

// findMark looks for pixels much lighter, or much darker, than the cell.
func (g *grid) findMark(c cell) mark {
	rx, ry := math.Min(0.27*float64(g.shape.width()), 0.3*g.pitch), 0.4*g.pitch
	var contrast [markRows][markColumns]int
	base, lightest, darkest := c.rgb.brightness(), 0, 0
	for j := range markRows {
		v := 2*float64(j)/(markRows-1) - 1
		y := round(c.y + v*ry)
		for i := range markColumns {
			// The corners lie outside a ball.
			if u := 2*float64(i)/(markColumns-1) - 1; u*u*0.45+v*v <= 1.05 {
				d := g.pic.at(round(c.x+u*rx), y).brightness() - base
				contrast[j][i] = d
				if abs(j-markRows/2) < markRows/3 && abs(i-markColumns/2) < markColumns/3 {
					lightest, darkest = max(lightest, d), min(darkest, d)
				}
			}
		}
	}
	peak := lightest
	if -darkest > lightest {
		peak = darkest
	}
	if abs(peak) < 40 {
		return mark{}
	}
	var ink [markRows][markColumns]bool
	for i := range markColumns {
		n := 0
		for j := range markRows {
			if ink[j][i] = 5*contrast[j][i]*peak > 2*peak*peak; ink[j][i] {
				n++
			}
		}
		// A stripe of gloss runs from top to bottom at one side.
		if abs(i-markColumns/2) > 2 && n > markRows*2/3 {
			for j := range markRows {
				ink[j][i] = false
			}
		}
	}
	return describe(&ink)
}

// describe compares the ink, within its bounding box, to a question mark.
func describe(ink *[markRows][markColumns]bool) mark {
	const columns, rows = 5, 8
	question := [rows]string{"28982", "94049", "30059", "00594", "02920", "01510", "01310", "02920"}
	x0, y0, x1, y1, n := markColumns, markRows, 0, 0, 0
	for j, row := range ink {
		for i, set := range row {
			if set {
				x0, y0, x1, y1, n = min(x0, i), min(y0, j), max(x1, i+1), max(y1, j+1), n+1
			}
		}
	}
	if y1-y0 < markRows/3 || x1-x0 < 3 {
		return mark{}
	}
	var sumA, sumB, sumAA, sumBB, sumAB float64
	for j := range rows {
		for i := range columns {
			a, b := 0.0, float64(question[j][i]-'0')
			for k := range 9 {
				if ink[y0+(6*j+2*(k/3)+1)*(y1-y0)/(6*rows)][x0+(6*i+2*(k%3)+1)*(x1-x0)/(6*columns)] {
					a++
				}
			}
			sumA, sumB, sumAA, sumBB, sumAB = sumA+a, sumB+b, sumAA+a*a, sumBB+b*b, sumAB+a*b
		}
	}
	const count = columns * rows
	spread := math.Sqrt((sumAA-sumA*sumA/count)*(sumBB-sumB*sumB/count)) + 1
	return mark{ink: float64(n) / (markRows * markColumns), query: (sumAB - sumA*sumB/count) / spread}
}

// splitHidden separates the cells that show a question mark from the others.
// Icons and gloss are marks too, but hidden cells are all of one colour, lie
// under other cells, and are either the only marked ones or shaped like "?".
func splitHidden(cells []cell, counts []int) (shown, hidden []cell) {
	alike := func(a, b cell) bool { return b.mark.ink >= someInk && a.color.distance(b.color) < 14 }
	var model cell
	best := 0.0
	for _, c := range cells {
		if c.mark.ink < someInk {
			continue
		}
		var n, onTop, query, others, othersMarked float64
		for _, d := range cells {
			switch {
			case !alike(c, d):
				others++
				if d.mark.ink > c.mark.ink/2 {
					othersMarked++
				}
			case d.level == counts[d.tube]-1:
				onTop++
				fallthrough
			default:
				n, query = n+1, query+d.mark.query
			}
		}
		score := query/n - onTop/n/2
		if othersMarked <= others/6 && c.color.chroma() < 25 {
			score += 0.3
		}
		if score >= 0.45 && score+n/100 > best {
			model, best = c, score+n/100
		}
	}
	for _, c := range cells {
		if best > 0 && alike(model, c) && c.mark.ink > model.mark.ink/3 {
			hidden = append(hidden, c)
		} else {
			shown = append(shown, c)
		}
	}
	return shown, hidden
}

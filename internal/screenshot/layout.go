package screenshot

import (
	"image"
	"slices"
)

const (
	minTubes = 3
	maxTubes = 64
	maxRows  = 6
)

// A rack is the tubes of one picture.
type rack struct {
	pic   *picture
	shape *outline
	tubes []match // in reading order
	rows  []int   // the number of tubes in each row
}

// arrange sorts tubes into rows. It returns nil if they cannot be a board.
func arrange(p *picture, shape *outline, tubes []match) *rack {
	if len(tubes) < minTubes || len(tubes) > maxTubes {
		return nil
	}
	r := &rack{pic: p, shape: shape, tubes: tubes}
	slices.SortStableFunc(tubes, func(a, b match) int { return a.Y - b.Y })
	for len(tubes) > 0 {
		// A selected tube is lifted a little, and stays in its row.
		n := 1
		for n < len(tubes) && 2*(tubes[n].Y-tubes[0].Y) < shape.height() {
			n++
		}
		row, level := tubes[:n], tubes[n/2].Y
		for i := range row {
			if abs(row[i].Y-level) <= 2+shape.width()/10 {
				row[i].Y = level
			} else if m, ok := shape.fit(p, image.Pt(row[i].X, level), sureMatch); ok {
				// A boundary between two colours had passed for the base.
				row[i] = m
			}
		}
		slices.SortStableFunc(row, func(a, b match) int { return a.X - b.X })
		r.rows, tubes = append(r.rows, n), tubes[n:]
	}
	if len(r.rows) > maxRows {
		return nil
	}
	return r
}

// same reports whether two racks have their tubes within a pixel of each other.
func (r *rack) same(other *rack) bool {
	near := func(a, b image.Point) bool { return abs(a.X-b.X) <= 1 && abs(a.Y-b.Y) <= 1 }
	return near(r.shape.size, other.shape.size) &&
		slices.EqualFunc(r.tubes, other.tubes, func(a, b match) bool { return near(a.Point, b.Point) })
}

func (r *rack) eachRow() [][]match {
	var rows [][]match
	rest := r.tubes
	for _, n := range r.rows {
		rows, rest = append(rows, rest[:n]), rest[n:]
	}
	return rows
}

// middle returns the x of the axis of tube t.
func (r *rack) middle(t int) float64 { return float64(r.tubes[t].X) + float64(r.shape.width())/2 }

// spacing returns the usual distance between neighbours in row, or in the whole
// rack if row has one tube.
func (r *rack) spacing(row []match) int {
	if len(row) < 2 {
		row = r.tubes
	}
	var gaps []int
	for i, t := range row[1:] {
		if gap := t.X - row[i].X; gap > r.shape.width() {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return 2 * r.shape.width()
	}
	return quantile(gaps, 0.4)
}

// rimStrength is the step across the top of a tube's walls, above its contents.
func (r *rack) rimStrength(tube match) float64 {
	_, left := r.pic.cover(r.shape.left[len(r.shape.left)-3:], tube.Point, true, 0)
	_, right := r.pic.cover(r.shape.right[len(r.shape.right)-3:], tube.Point, true, 0)
	return (left + right) / 2
}

// faintest returns the least step that the wall of a missed tube could have.
func (r *rack) faintest() float64 {
	var rims []float64
	for _, tube := range r.tubes {
		rims = append(rims, r.rimStrength(tube))
	}
	return min(max(0.35*quantile(rims, 0.25), 4), 25)
}

// doubt says why the set of tubes may be wrong, or is empty. The checksum is
// blind to empty and finished tubes, so this rests on the layout alone.
func (r *rack) doubt() string {
	switch {
	case r.hasStray():
		return "There seems to be a tube that is cut off, covered or of another size, and I left it out."
	case !r.regular():
		return "The tubes are unevenly placed, so I may have missed one or seen one too many."
	}
	return ""
}

// regular reports whether each row is evenly spaced, and all are centred on one
// axis or start in one column.
func (r *rack) regular() bool {
	rows := r.eachRow()
	longest := slices.MaxFunc(rows, func(a, b []match) int { return len(a) - len(b) })
	slack := 2 + r.shape.width()/5
	centred, flush := true, true
	for i, row := range rows {
		spacing := r.spacing(row)
		for j, t := range row[1:] {
			if abs(t.X-row[j].X-spacing) > slack {
				return false
			}
		}
		offset := row[0].X + row[len(row)-1].X - longest[0].X - longest[len(longest)-1].X
		centred = centred && abs(offset) <= 2*slack
		flush = flush && abs(row[0].X-longest[0].X) <= slack && (i == len(rows)-1 || len(row) == len(longest))
		if i > 0 && row[0].Y-rows[i-1][0].Y > 5*r.shape.height()/2 {
			return false
		}
	}
	return centred || flush
}

// hasStray looks for part of a tube where none was found: in the next place of
// each row, and wherever two walls stand a tube's width apart.
func (r *rack) hasStray() bool {
	for _, row := range r.eachRow() {
		spacing := image.Pt(r.spacing(row), 0)
		if r.partAt(row[0].Sub(spacing)) || r.partAt(row[len(row)-1].Add(spacing)) {
			return true
		}
		for i, t := range row[1:] {
			if t.X-row[i].X > 2*r.shape.width()+8 && r.partAt(t.Add(row[i].Point).Div(2)) {
				return true
			}
		}
	}
	w, h, faintest := r.shape.width(), r.shape.height(), r.faintest()
	for i, left := range r.pic.lines {
		for _, right := range r.pic.lines[i+1:] {
			if right.x-left.x > w+1 {
				break
			}
			y0, y1 := max(left.y0, right.y0), min(left.y1, right.y1)
			if right.x-left.x < w-1 || 5*(y1-y0) < 2*h || max(left.length(), right.length()) > h+2 ||
				min(left.strength, right.strength) < int(faintest) {
				continue
			}
			cutOff := y0 <= 2 || y1 >= r.pic.h-3
			inRow := func(t match) bool { return y0 > t.Y-w/2 && y1 < t.Y+h+w/2 }
			if !cutOff && 3*(y1-y0) < 2*h && !slices.ContainsFunc(r.tubes, inRow) {
				continue
			}
			touches := func(t match) bool { return abs(t.X-left.x) <= w+2 && y1 > t.Y && y0 < t.Y+h }
			near := func(t match) bool { return abs(t.X-left.x) < 4*w && abs(t.Y-y0) < 2*h }
			if !slices.ContainsFunc(r.tubes, touches) && slices.ContainsFunc(r.tubes, near) {
				return true
			}
		}
	}
	return false
}

// partAt reports whether something like a tube stands at place: a faint one, a
// short one, or one that the edge of the picture cuts.
func (r *rack) partAt(place image.Point) bool {
	p, o, faintest := r.pic, r.shape, r.faintest()
	// A wall must stand out from the background beside it.
	wall := func(points []image.Point, at image.Point) bool {
		_, a := p.cover(points, at.Add(image.Pt(o.width()/4, 0)), true, 0)
		_, b := p.cover(points, at.Sub(image.Pt(o.width()/4, 0)), true, 0)
		share, strength := p.cover(points, at, true, uint8(min(max(2*min(a, b)+3, faintest), 255)))
		return share >= 0.7 && !r.runsOn(at, points[len(points)/2].X, strength/2)
	}
	for dx := -2; dx <= 2; dx++ {
		at := place.Add(image.Pt(dx, 0))
		left, right := wall(o.left, at), wall(o.right, at)
		base, _ := p.cover(o.base, at, false, uint8(faintest))
		switch {
		case left && right,
			(left || right) && base >= sureMatch,
			left && at.X+o.width() >= p.w-1 && at.X < p.w-4,
			right && at.X <= 0 && at.X+o.width() > 3,
			base >= sureMatch && wall(o.left[:len(o.left)/4], at) && wall(o.right[:len(o.right)/4], at):
			return true
		}
	}
	return false
}

// runsOn reports whether an edge, x to the right of a tube's place, carries on
// beyond the rim and the base, like a window's frame or a line of a pattern.
func (r *rack) runsOn(place image.Point, x int, threshold float64) bool {
	var beyond []image.Point
	for d := 3; d < 3+r.shape.width()/3; d++ {
		beyond = append(beyond, image.Pt(x, -d), image.Pt(x, r.shape.height()+d))
	}
	for dx := -2; dx <= 2; dx++ {
		if share, _ := r.pic.cover(beyond, place.Add(image.Pt(dx, 0)), true, uint8(threshold)); share > 0.6 {
			return true
		}
	}
	return false
}

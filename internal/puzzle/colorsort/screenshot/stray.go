package screenshot

import (
	"image"
	"slices"
)

// hasStray looks for part of a tube where none was found: in the next place of
// each row, in its gaps, and wherever two walls stand a tube's width apart.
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
	faintest := int(1.5 * r.faintest())
	for i, left := range r.pic.lines {
		for j, right := range r.pic.lines[i+1:] {
			if 2*(right.X-left.X) > 3*r.shape.width() {
				break
			}
			if min(left.Strength, right.Strength) >= faintest && r.strayWalls(left, right) &&
				!divided(left, right, r.pic.lines[i+1:][:j]) {
				return true
			}
		}
	}
	return false
}

// divided reports whether lines as bold as left and right run between them, as
// in an advertisement's lettering or tiles.
func divided(left, right line, between []line) bool {
	bold := slices.DeleteFunc(slices.Clone(between), func(l line) bool { return 2*l.Strength < min(left.Strength, right.Strength) })
	return box{x0: left.X, x1: right.X, y0: max(left.Y0, right.Y0), y1: min(left.Y1, right.Y1)}.walls(bold) > 0
}

// strayWalls reports whether two lines are those of a tube that was not found,
// or of something that covers one.
func (r *rack) strayWalls(left, right line) bool {
	w, h := r.shape.width(), r.shape.height()
	width, y0, y1 := right.X-left.X, max(left.Y0, right.Y0), min(left.Y1, right.Y1)
	if width < w-1 || 3*(y1-y0) < h || 5*max(left.Length(), right.Length()) > 6*h {
		return false
	}
	near, inRow := false, false
	for _, t := range r.tubes {
		if left.X <= t.X+w+2 && right.X >= t.X-2 && y1 > t.Y && y0 < t.Y+h {
			return false
		}
		near = near || abs(t.X-left.X) < 4*w && abs(t.Y-y0) < 2*h
		inRow = inRow || y0 > t.Y-w/2 && y1 < t.Y+h+w/2
	}
	cutOff, long := y0 <= 2 || y1 >= r.pic.H-3, 5*(y1-y0) >= 3*h
	return near && (inRow && (long || width <= w+1) || r.inNextRow(y0, y1) && (long || cutOff && width <= w+1))
}

// inNextRow reports whether y0 to y1 is where a further row of tubes would be.
func (r *rack) inNextRow(y0, y1 int) bool {
	if len(r.rows) < 2 {
		return true
	}
	first, last := r.tubes[0].Y, r.tubes[len(r.tubes)-1].Y
	pitch, w, h := (last-first)/(len(r.rows)-1), r.shape.width(), r.shape.height()
	for _, rim := range []int{first - pitch, last + pitch} {
		within := y0 > rim-w && y1 < rim+h+w
		if within && (y0 < rim+w && y0 > 2 || y1 > rim+h-w && y1 < r.pic.H-3) {
			return true
		}
	}
	return false
}

// partAt reports whether something like a tube stands at place: a faint one, a
// short one, or one that the edge of the picture cuts.
func (r *rack) partAt(place image.Point) bool {
	p, o := r.pic, r.shape
	hasBase := false
	for dy := -1; dy <= 2; dy++ {
		share, _ := p.cover(o.base, place.Add(image.Pt(0, dy)), image.Point{}, false, uint8(r.faintest()))
		hasBase = hasBase || share >= sureMatch
	}
	left, right := r.wallAt(o.left, place), r.wallAt(o.right, place)
	foot := *o
	low := min(max(len(o.left)*o.width()*3/(5*o.height()), 3), len(o.left), len(o.right))
	foot.left, foot.right, foot.threshold = o.left[:low], o.right[:low], uint8(r.faintest())
	hasFoot := false
	for dx := -1; dx <= 1; dx++ {
		m, ok := foot.fit(p, place.Add(image.Pt(dx, 0)))
		hasFoot = hasFoot || ok && m.share > 0.85
	}
	return left && right || hasFoot ||
		hasBase && (left || right || r.wallAt(o.left[:len(o.left)/4], place) && r.wallAt(o.right[:len(o.right)/4], place)) ||
		left && place.X+o.width() >= p.W-1 && place.X < p.W-4 ||
		right && place.X <= 0 && place.X+o.width() > 3
}

// wallAt reports whether a wall, moved to about place, stands out from the
// background beside it and belongs to no tube that was found.
func (r *rack) wallAt(wall []image.Point, place image.Point) bool {
	var exact image.Point
	aside, faintest, x := image.Pt(r.shape.width()/4, 0), r.faintest(), wall[len(wall)/2].X
	for dx := -2; dx <= 2; dx++ {
		at := place.Add(image.Pt(dx, 0))
		if slices.ContainsFunc(r.tubes, func(t match) bool {
			return at.X+x >= t.X-2 && at.X+x <= t.X+r.shape.width()+2 && 2*abs(t.Y-at.Y) < r.shape.height()
		}) {
			continue
		}
		_, a := r.pic.cover(wall, at.Add(aside), exact, true, 0)
		_, b := r.pic.cover(wall, at.Sub(aside), exact, true, 0)
		share, strength := r.pic.cover(wall, at, exact, true, uint8(min(max(2*min(a, b)+3, faintest), 255)))
		if share >= 0.7 && !r.runsOn(at, x, strength/2) {
			return true
		}
	}
	return false
}

// runsOn reports whether an edge, x to the right of a tube's place, carries on
// beyond the rim or the base, like a window's frame or a line of a pattern.
func (r *rack) runsOn(place image.Point, x int, threshold float64) bool {
	var above, below []image.Point
	for d := 3; d < 5+r.shape.width()/4; d++ {
		above, below = append(above, image.Pt(x, -d)), append(below, image.Pt(x, r.shape.height()+d))
	}
	for dx := -2; dx <= 2; dx++ {
		for _, beyond := range [][]image.Point{above, below} {
			if share, _ := r.pic.cover(beyond, place.Add(image.Pt(dx, 0)), image.Point{}, true, uint8(threshold)); share > 0.7 {
				return true
			}
		}
	}
	return false
}

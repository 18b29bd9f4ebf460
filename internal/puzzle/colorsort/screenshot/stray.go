package screenshot

import (
	"image"
	"math"
	"slices"
)

// hasStray looks for part of a tube where none was found: in the next place of
// each row, in its gaps, and wherever two walls stand a tube's width apart.
func (r *rack) hasStray(l layout) bool {
	// room is the least gap, in pixels, that leaves a tube between two others.
	const room = 8
	for _, row := range l.rows {
		if slices.ContainsFunc(r.beside(row, l), func(at image.Point) bool { return r.partAt(at, l) }) {
			return true
		}
		for i, p := range row[1:] {
			if p.x-row[i].x > p.width+row[i].width+room && r.partAt(r.corner(p).Add(r.corner(row[i])).Div(2), l) {
				return true
			}
		}
	}
	return len(r.strayWalls(l)) > 0
}

// beside returns the places before and after a row.
func (r *rack) beside(row []place, l layout) []image.Point {
	spacing := image.Pt(round(l.spacing(row)), 0)
	return []image.Point{r.corner(row[0]).Sub(spacing), r.corner(row[len(row)-1]).Add(spacing)}
}

// cutOff reports whether the edge of the picture runs through a tube.
func (r *rack) cutOff(l layout) bool {
	inner := image.Rect(0, 0, r.pic.W, r.pic.H).Inset(3)
	for _, row := range l.rows {
		for _, at := range r.beside(row, l) {
			if (at.X <= 0 || at.X+r.shape.width() >= r.pic.W-1) && r.partAt(at, l) {
				return true
			}
		}
	}
	return slices.ContainsFunc(r.strayWalls(l), func(walls image.Rectangle) bool { return !walls.In(inner) })
}

// strayWalls returns the pairs of lines that are those of a tube that was not
// found, or of something that covers one.
func (r *rack) strayWalls(l layout) []image.Rectangle {
	// Lines are looked for everywhere, so they must be bolder than a tube's
	// parts need be in its expected place.
	const bolder = 1.5
	var found []image.Rectangle
	for i, left := range r.pic.lines {
		for j, right := range r.pic.lines[i+1:] {
			if 2*(right.X-left.X) > 3*r.shape.width() {
				break
			}
			walls := image.Rectangle{image.Pt(left.X, max(left.Y0, right.Y0)), image.Pt(right.X, min(left.Y1, right.Y1))}
			if min(left.Strength, right.Strength) >= int(bolder*r.faintest) && 5*max(left.Length(), right.Length()) <= 6*r.shape.height() &&
				r.couldBeTube(walls, l) && !divided(left, right, r.pic.lines[i+1:][:j]) {
				found = append(found, walls)
			}
		}
	}
	return found
}

// divided reports whether lines as bold as left and right run between them, as
// in an advertisement's lettering or tiles.
func divided(left, right line, between []line) bool {
	bold := slices.DeleteFunc(slices.Clone(between), func(l line) bool { return 2*l.Strength < min(left.Strength, right.Strength) })
	return box{x0: left.X, x1: right.X, y0: max(left.Y0, right.Y0), y1: min(left.Y1, right.Y1)}.walls(bold) > 0
}

// couldBeTube reports whether two walls stand near the board, where a tube of
// one of its rows or of a further row would. The less of a tube's length they
// have, the more exactly they must have its width.
func (r *rack) couldBeTube(walls image.Rectangle, l layout) bool {
	w, h := r.shape.width(), r.shape.height()
	if walls.Dx() < w-1 || 3*walls.Dy() < h || l.occupies(walls) {
		return false
	}
	near, inRow := false, false
	for _, p := range l.places() {
		at := r.corner(p)
		near = near || abs(at.X-walls.Min.X) < 4*w && abs(at.Y-walls.Min.Y) < 2*h
		inRow = inRow || walls.Min.Y > at.Y-w/2 && walls.Max.Y < at.Y+h+w/2
	}
	cutOff, long, asWide := walls.Min.Y <= 2 || walls.Max.Y >= r.pic.H-3, 5*walls.Dy() >= 3*h, walls.Dx() <= w+1
	return near && (inRow && (long || asWide) || r.inNextRow(walls.Min.Y, walls.Max.Y, l) && (long || cutOff && asWide))
}

// inNextRow reports whether y0 to y1 is where a further row of tubes would be.
func (r *rack) inNextRow(y0, y1 int, l layout) bool {
	if len(l.rows) < 2 {
		return true
	}
	first, last := r.corner(l.rows[0][0]).Y, r.corner(l.rows[len(l.rows)-1][0]).Y
	pitch, w, h := (last-first)/(len(l.rows)-1), r.shape.width(), r.shape.height()
	for _, rim := range []int{first - pitch, last + pitch} {
		within := y0 > rim-w && y1 < rim+h+w
		if within && (y0 < rim+w && y0 > 2 || y1 > rim+h-w && y1 < r.pic.H-3) {
			return true
		}
	}
	return false
}

// partAt reports whether something like a tube stands at a place: a faint one,
// a short one, or one that the edge of the picture cuts.
func (r *rack) partAt(at image.Point, l layout) bool {
	p, o := r.pic, r.shape
	hasBase := false
	for dy := -1; dy <= 2; dy++ {
		share, _ := p.cover(o.base, at.Add(image.Pt(0, dy)), image.Point{}, false, uint8(r.faintest))
		hasBase = hasBase || share >= sureMatch
	}
	foot, hasFoot := o.foot(uint8(r.faintest)), false
	for dx := -1; dx <= 1; dx++ {
		m, ok := foot.fit(p, at.Add(image.Pt(dx, 0)))
		hasFoot = hasFoot || ok && m.share > footMatch
	}
	left, right := r.wallAt(o.left, at, l), r.wallAt(o.right, at, l)
	return left && right || hasFoot ||
		hasBase && (left || right || r.wallAt(o.left[:len(o.left)/4], at, l) && r.wallAt(o.right[:len(o.right)/4], at, l)) ||
		left && at.X+o.width() >= p.W-1 && at.X < p.W-4 ||
		right && at.X <= 0 && at.X+o.width() > 3
}

// mostOfWall is the share of a wall's points that must lie on an edge.
const mostOfWall = 0.7

// wallAt reports whether a wall, moved to about a place, stands out from the
// background beside it and belongs to no tube that was found.
func (r *rack) wallAt(wall []image.Point, near image.Point, l layout) bool {
	var exact image.Point
	aside, x := image.Pt(r.shape.width()/4, 0), wall[len(wall)/2].X
	for dx := -2; dx <= 2; dx++ {
		at := near.Add(image.Pt(dx, 0))
		if middle := at.Add(image.Pt(x, r.shape.height()/2)); l.occupies(image.Rectangle{middle, middle.Add(image.Pt(1, 1))}) {
			continue
		}
		_, a := r.pic.cover(wall, at.Add(aside), exact, true, 0)
		_, b := r.pic.cover(wall, at.Sub(aside), exact, true, 0)
		share, strength := r.pic.cover(wall, at, exact, true, uint8(min(max(2*min(a, b)+3, r.faintest), math.MaxUint8)))
		if share >= mostOfWall && !r.runsOn(at, x, strength/2) {
			return true
		}
	}
	return false
}

// runsOn reports whether an edge, x to the right of a tube's place, carries on
// beyond the rim or the base, like a window's frame or a line of a pattern.
func (r *rack) runsOn(at image.Point, x int, threshold float64) bool {
	var above, below []image.Point
	for d := 3; d < 5+r.shape.width()/4; d++ {
		above, below = append(above, image.Pt(x, -d)), append(below, image.Pt(x, r.shape.height()+d))
	}
	for dx := -2; dx <= 2; dx++ {
		for _, beyond := range [][]image.Point{above, below} {
			if share, _ := r.pic.cover(beyond, at.Add(image.Pt(dx, 0)), image.Point{}, true, uint8(threshold)); share > mostOfWall {
				return true
			}
		}
	}
	return false
}

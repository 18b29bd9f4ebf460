package screenshot

import (
	"cmp"
	"image"
	"slices"
)

// sureMatch is the share of each part of the outline that a tube must show.
const sureMatch = 0.75

// A match is a place where the outline fits.
type match struct {
	image.Point
	// share is the part found of the left wall, right wall or base, whichever
	// is least complete.
	share float64
	// strength is the mean step across the walls.
	strength float64
}

// cover returns the share of points, moved to at, that lie on an edge, and the
// mean step there. Points outside the picture do not count.
func (p *picture) cover(points []image.Point, at image.Point, upright bool, threshold uint8) (share, strength float64) {
	across, along := p.gx, p.gy
	if !upright {
		across, along = along, across
	}
	seen, hits, sum := 0, 0, 0
	for _, pt := range points {
		pt = pt.Add(at)
		if !p.inside(pt.X, pt.Y) {
			continue
		}
		seen++
		i := pt.Y*p.w + pt.X
		sum += int(across[i])
		if across[i] >= threshold && across[i] >= along[i]/2 {
			hits++
		}
	}
	if 5*seen < 4*len(points) || seen == 0 {
		return 0, 0
	}
	return float64(hits) / float64(seen), float64(sum) / float64(len(points))
}

// fit measures the outline at one place, and gives up on a share below least.
func (o *outline) fit(p *picture, at image.Point, least float64) (match, bool) {
	base, baseStrength := p.cover(o.base, at, false, o.threshold)
	if base < least {
		return match{}, false
	}
	left, leftStrength := p.cover(o.left, at, true, o.threshold)
	if left < least {
		return match{}, false
	}
	right, rightStrength := p.cover(o.right, at, true, o.threshold)
	return match{at, min(base, left, right), (leftStrength + rightStrength + baseStrength) / 3}, right >= least
}

// findAll returns every place where the outline fits, without overlaps.
func (o *outline) findAll(p *picture) []match {
	// Nearly all places fail on two points of the left wall.
	a, b := o.left[len(o.left)/5], o.left[len(o.left)*2/5]
	c, d := o.right[len(o.right)/4], o.right[len(o.right)/2]
	var found []match
	for y := -min(b.Y, d.Y); y < p.h-o.height()+2 && y+max(a.Y, c.Y) < p.h; y++ {
		n := p.w - o.width() - 2
		if n <= 0 {
			break
		}
		row := func(pt image.Point) []uint8 { return p.gx[(y+pt.Y)*p.w+pt.X+1:][:n] }
		ra, rb, rc, rd := row(a), row(b), row(c), row(d)
		for x := range n {
			if (ra[x] < o.threshold && rb[x] < o.threshold) || (rc[x] < o.threshold && rd[x] < o.threshold) {
				continue
			}
			if m, ok := o.fit(p, image.Pt(x+1, y), sureMatch); ok {
				found = append(found, m)
			}
		}
	}
	rank := func(m match) float64 { return m.share * m.share * m.share * m.strength }
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(rank(b), rank(a)) })
	var tubes []match
	for _, m := range found {
		if !slices.ContainsFunc(tubes, func(t match) bool { return o.overlaps(t.Point, m.Point) }) {
			if tubes = append(tubes, m); len(tubes) > maxTubes {
				break
			}
		}
	}
	return tubes
}

// overlaps reports whether tubes at a and b would share a wall or more.
func (o *outline) overlaps(a, b image.Point) bool {
	return abs(a.X-b.X) <= o.width()+1 && 10*abs(a.Y-b.Y) < 9*o.height()
}

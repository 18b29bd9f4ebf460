package screenshot

import (
	"cmp"
	"image"
	"slices"
)

const (
	// sureMatch is the share of each part of the outline that a tube must show.
	sureMatch = 0.75
	// maxTrials ends the search of a picture that has edges everywhere.
	maxTrials = 150_000
)

// A match is a place where the outline fits.
type match struct {
	image.Point
	// share is the part found of the left wall, right wall or base, whichever
	// is least complete.
	share float64
	// strength is the mean step across the walls.
	strength float64
	// drop is how many pixels below the top of the outline the tube's own rim is.
	drop int
}

// cover returns the share of points, moved to at, that lie on an edge, and the
// mean step there. The edge may also be further out by up to slack.
func (p *picture) cover(points []image.Point, at, slack image.Point, upright bool, threshold uint8) (share, strength float64) {
	across, along := p.GX, p.GY
	if !upright {
		across, along = along, across
	}
	seen, hits, sum := 0, 0, 0
	for _, pt := range points {
		pt = pt.Add(at)
		if !p.Inside(pt.X, pt.Y) {
			continue
		}
		seen++
		i := pt.Y*p.W + pt.X
		sum += int(across[i])
		if out := pt.Add(slack); across[i] < threshold && p.Inside(out.X, out.Y) {
			i = out.Y*p.W + out.X
		}
		if across[i] >= threshold && across[i] >= along[i]/2 {
			hits++
		}
	}
	// A crop may cut off the rim, but not much more.
	if 5*seen < 4*len(points) || seen == 0 {
		return 0, 0
	}
	return float64(hits) / float64(seen), float64(sum) / float64(len(points))
}

// fit measures the outline at one place, and reports whether it is a tube.
func (o *outline) fit(p *picture, at image.Point) (match, bool) {
	base, baseStrength := p.cover(o.base, at, image.Pt(0, o.slack), false, o.threshold)
	if base < sureMatch {
		return match{}, false
	}
	left, leftStrength := p.cover(o.left, at, image.Pt(-o.slack, 0), true, o.threshold)
	if left < sureMatch {
		return match{}, false
	}
	right, rightStrength := p.cover(o.right, at, image.Pt(o.slack, 0), true, o.threshold)
	return match{Point: at, share: min(base, left, right), strength: (leftStrength + rightStrength + baseStrength) / 3}, right >= sureMatch
}

// findAll returns every place where the outline fits, without overlaps.
func (o *outline) findAll(p *picture) []match {
	// Nearly all places fail on two points of the base, and most others on two
	// of each wall.
	base0, base1 := o.base[len(o.base)/2], o.base[len(o.base)/4].Add(image.Pt(0, o.slack))
	left0, left1 := o.left[len(o.left)/5], o.left[len(o.left)*2/5].Sub(image.Pt(o.slack, 0))
	right0, right1 := o.right[len(o.right)/4], o.right[len(o.right)/2].Add(image.Pt(o.slack, 0))
	var found []match
	trials := 0
	for y := -o.height() / 5; y < p.H-o.height()+2; y++ {
		row := func(pt image.Point) int { return min(max(y+pt.Y, 0), p.H-1)*p.W + pt.X }
		misses := func(i, j int) bool {
			return i >= 0 && j >= 0 && max(i, j) < len(p.GX) && max(p.GX[i], p.GX[j]) < o.threshold
		}
		n := max(p.W-o.width()-1, 0)
		first, second := p.GY[row(base0):][:n], p.GY[row(base1):][:n]
		for x := range n {
			if first[x] < o.threshold && second[x] < o.threshold ||
				misses(row(left0)+x, row(left1)+x) || misses(row(right0)+x, row(right1)+x) {
				continue
			}
			if trials++; trials > maxTrials {
				return nil
			}
			if m, ok := o.fit(p, image.Pt(x, y)); ok && !p.isVeiled(image.Rectangle{m.Point, m.Add(o.size)}) {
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

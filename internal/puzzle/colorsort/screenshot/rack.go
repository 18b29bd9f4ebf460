package screenshot

import (
	"image"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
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
	// others are the places whose tubes do not show the outline.
	others []place
	// faintest is the least step that the wall of a missed tube could have.
	faintest float64
}

// arrange sorts tubes into rows, without the matches that are far poorer than
// the rest. It returns nil if they cannot be a board.
func arrange(p *picture, shape *outline, tubes []match) *rack {
	const (
		// A tube is this much bolder than the faintest wall that is looked for.
		boldEnough = 1.3
		// In an irregular rack, a row must fit the outline nearly as well as the best.
		nearlyAsWell = 0.9
	)
	r := newRack(p, shape, tubes)
	if r == nil {
		return nil
	}
	var shares []float64
	for _, row := range r.eachRow() {
		mean := 0.0
		for _, t := range row {
			mean += t.share / float64(len(row))
		}
		shares = append(shares, mean)
	}
	regular, best := r.layout().regular(), slices.Max(shares)
	var kept []match
	for i, row := range r.eachRow() {
		for _, t := range row {
			if t.strength >= boldEnough*r.faintest && (regular || shares[i] > nearlyAsWell*best) {
				kept = append(kept, t)
			}
		}
	}
	if r = newRack(p, shape, kept); r == nil || len(r.rows) > maxRows {
		return nil
	}
	return r
}

func newRack(p *picture, shape *outline, tubes []match) *rack {
	if len(tubes) < minTubes || len(tubes) > maxTubes {
		return nil
	}
	r := &rack{pic: p, shape: shape, tubes: tubes}
	r.sortTubes()
	r.faintest = r.faintestWall()
	return r
}

// sortTubes puts the tubes in reading order, and levels each row.
func (r *rack) sortTubes() {
	r.rows = nil
	slices.SortStableFunc(r.tubes, func(a, b match) int { return a.Y - b.Y })
	for tubes := r.tubes; len(tubes) > 0; {
		// A selected tube is lifted a little, and stays in its row.
		n := 1
		for n < len(tubes) && 2*(tubes[n].Y-tubes[0].Y) < r.shape.height() {
			n++
		}
		row, level := tubes[:n], tubes[n/2].Y
		for i := range row {
			if abs(row[i].Y-level) <= r.shape.levelSlack() {
				row[i].Y = level
			} else if m, ok := r.shape.fit(r.pic, image.Pt(row[i].X, level)); ok {
				// A boundary between two colours had passed for the base.
				row[i] = m
			}
		}
		slices.SortStableFunc(row, func(a, b match) int { return a.X - b.X })
		r.rows, tubes = append(r.rows, n), tubes[n:]
	}
}

// levelSlack is how many pixels the tubes of one row may be out of level.
func (o *outline) levelSlack() int { return 2 + o.width()/10 }

// completed returns the rack with what the outline alone does not find. The
// riskier steps are taken only while the layout shows that something is missing.
func (r rack) completed() *rack {
	r.tubes = slices.Clone(r.tubes)
	r.addCurtains()
	r.addUnbought()
	for _, add := range []func(){r.addShortTubes, r.addUnnamedCovers} {
		if r.doubt().IsZero() {
			break
		}
		add()
	}
	r.measureRims()
	return &r
}

func (r *rack) layout() layout {
	places := slices.Clone(r.others)
	for t, tube := range r.tubes {
		places = append(places, place{x: r.middle(t), width: float64(r.shape.width()), foot: tube.Y + r.shape.height(), tube: t})
	}
	return newLayout(places, float64(r.shape.width()), float64(r.shape.height()))
}

// corner returns where the outline would lie for a tube at p.
func (r *rack) corner(p place) image.Point {
	return image.Pt(round(p.x-float64(r.shape.width())/2), p.foot-r.shape.height())
}

// same reports whether two racks have their tubes within a pixel of each other.
func (r *rack) same(other *rack) bool {
	near := func(a, b image.Point) bool { return abs(a.X-b.X) <= 1 && abs(a.Y-b.Y) <= 1 }
	return near(r.shape.size, other.shape.size) &&
		slices.EqualFunc(r.tubes, other.tubes, func(a, b match) bool { return near(a.Point, b.Point) })
}

// within reports whether r has only some of the tubes of an orderly rack.
func (r *rack) within(other *rack) bool {
	d := r.shape.size.Sub(other.shape.size)
	return len(r.tubes)+len(r.others) < len(other.tubes)+len(other.others) &&
		4*abs(d.X) < r.shape.width() && 4*abs(d.Y) < r.shape.height() && other.doubt().IsZero()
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

// clearance returns the distance from a tube's axis to plain background.
func (r *rack) clearance() float64 {
	// Beyond a lip, a glow or a shadow, in widths.
	const wellClear = 0.75
	l := r.layout()
	return min(wellClear*l.width, l.spacing(nil)/2)
}

// rimStrength is the step across the top of a tube's walls, above its contents.
func (r *rack) rimStrength(tube match) float64 {
	const topPoints = 3
	_, left := r.pic.cover(r.shape.left[len(r.shape.left)-topPoints:], tube.Point, image.Point{}, true, 0)
	_, right := r.pic.cover(r.shape.right[len(r.shape.right)-topPoints:], tube.Point, image.Point{}, true, 0)
	return (left + right) / 2
}

func (r *rack) faintestWall() float64 {
	const (
		// A ghosted tube has about a third of the contrast of the fainter rims.
		ghostShare, fainterRims = 0.35, 0.25
		// Below the first is a JPEG's noise, and above the second any wall shows.
		noiseStep, plainStep = 4, 35
	)
	var rims []float64
	for _, tube := range r.tubes {
		rims = append(rims, r.rimStrength(tube))
	}
	return min(max(ghostShare*vision.Quantile(rims, fainterRims), noiseStep), plainStep)
}

// oddOneIsRaised reports whether a tube of another length stands higher than its
// row. Its real base is then under something, whose edge passed for one.
func (r *rack) oddOneIsRaised(l layout) bool {
	return slices.ContainsFunc(l.rows, func(row []place) bool {
		lowest := slices.MaxFunc(row, func(a, b place) int { return a.foot - b.foot })
		return slices.ContainsFunc(row, func(p place) bool {
			return p.tube != noTube && lowest.tube != noTube && r.tubes[p.tube].drop != r.tubes[lowest.tube].drop && lowest.foot-p.foot > r.shape.levelSlack()
		})
	})
}

// doubt says why the set of tubes may be wrong, or is empty. The checksum is
// blind to empty and finished tubes, so this rests on the layout alone.
func (r *rack) doubt() say.Text {
	switch l := r.layout(); {
	case r.hasStray(l) || r.oddOneIsRaised(l):
		return say.New("screenshot.stray_tube")
	case !l.regular():
		return say.New("screenshot.uneven")
	}
	return say.Text{}
}

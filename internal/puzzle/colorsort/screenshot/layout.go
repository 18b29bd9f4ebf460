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

	maxRows = 6
)

// A rack is the tubes of one picture.
type rack struct {
	pic   *picture
	shape *outline
	tubes []match // in reading order
	rows  []int   // the number of tubes in each row
}

// arrange sorts tubes into rows, without the matches that are far poorer than
// the rest. It returns nil if they cannot be a board.
func arrange(p *picture, shape *outline, tubes []match) *rack {
	r := newRack(p, shape, tubes)
	if r == nil {
		return nil
	}
	faintest, regular, best := r.faintest(), r.regular(), 0.0
	var shares []float64
	for _, row := range r.eachRow() {
		sum := 0.0
		for _, t := range row {
			sum += t.share
		}
		shares, best = append(shares, sum/float64(len(row))), max(best, sum/float64(len(row)))
	}
	var kept []match
	for i, row := range r.eachRow() {
		for _, t := range row {
			if t.strength >= 1.3*faintest && (regular || shares[i] > 0.9*best) {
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
			} else if m, ok := shape.fit(p, image.Pt(row[i].X, level)); ok {
				// A boundary between two colours had passed for the base.
				row[i] = m
			}
		}
		slices.SortStableFunc(row, func(a, b match) int { return a.X - b.X })
		r.rows, tubes = append(r.rows, n), tubes[n:]
	}
	return r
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
	return len(r.tubes) < len(other.tubes) && 4*abs(d.X) < r.shape.width() && 4*abs(d.Y) < r.shape.height() &&
		other.regular() && !other.hasStray()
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
	return vision.Quantile(gaps, 0.4)
}

// rimStrength is the step across the top of a tube's walls, above its contents.
func (r *rack) rimStrength(tube match) float64 {
	_, left := r.pic.cover(r.shape.left[len(r.shape.left)-3:], tube.Point, image.Point{}, true, 0)
	_, right := r.pic.cover(r.shape.right[len(r.shape.right)-3:], tube.Point, image.Point{}, true, 0)
	return (left + right) / 2
}

// faintest returns the least step that the wall of a missed tube could have.
func (r *rack) faintest() float64 {
	var rims []float64
	for _, tube := range r.tubes {
		rims = append(rims, r.rimStrength(tube))
	}
	return min(max(0.35*vision.Quantile(rims, 0.25), 4), 35)
}

// doubt says why the set of tubes may be wrong, or is empty. The checksum is
// blind to empty and finished tubes, so this rests on the layout alone.
func (r *rack) doubt() say.Text {
	switch {
	case r.hasStray():
		return say.New("screenshot.stray_tube")
	case !r.regular():
		return say.New("screenshot.uneven")
	}
	return say.Text{}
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

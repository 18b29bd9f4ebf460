package screenshot

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// A cover is something that hides a whole tube. A curtain is a cover of one
// cloth, with a badge in the colour that opens it:
//
//	=======
//	|  :  |
//	| (R) |   <- badge
//	|     |
//	|_____|
//	  \_/     <- the tube's lowest cell may peep out
type cover struct {
	area  image.Rectangle
	cloth lab
	// badge and peep are nil if there is none.
	badge, peep *rgb
}

const (
	// The bounds of a cover's size, in widths and heights of a tube.
	narrowestCover, widestCover = 0.9, 2
	shortestCover, tallestCover = 0.7, 1.45
	// Folds keep a cloth within clothShade of its colour, and a badge is further.
	clothShade = 20
)

// coverThresholds are those of the masks in which covers are looked for. The
// second is for a background with a bold pattern.
var coverThresholds = []uint8{12, 26}

// addCurtains adds the covers that have a badge. They may fill a whole row, and
// then leave no hole in the layout, so every picture is searched for them.
func (r *rack) addCurtains() {
	// The folds of a curtain can pass for a tube's walls, but for poor ones.
	const nearlyAsWell = 0.9
	best := slices.MaxFunc(r.tubes, func(a, b match) int { return cmp.Compare(a.share, b.share) })
	for _, threshold := range coverThresholds {
		certain := *r
		certain.tubes = slices.DeleteFunc(slices.Clone(r.tubes), func(t match) bool { return t.share < nearlyAsWell*best.share })
		for _, slab := range certain.findCovers(threshold) {
			// One part of an advert may look like a curtain, but not most parts.
			if curtains := slices.DeleteFunc(slices.Clone(slab), func(p place) bool { return p.cover.badge == nil }); 2*len(curtains) > len(slab) {
				r.addCovers(slab)
			}
		}
		if r.doubt().IsZero() {
			return
		}
	}
}

// veil notes which of the seeds' boxes are curtains, whose folds spoil the
// search for tubes.
func (p *picture) veil(seeds []seed) {
	for _, s := range seeds {
		for _, left := range s.lefts {
			area := image.Rect(left, s.y0, left+s.width+1, s.y1)
			if c := p.examineCover(area, s.y1, float64(s.width)); c.badge != nil && c.badge.Lab().Chroma() > dullChroma {
				p.veiled = append(p.veiled, area)
			}
		}
	}
}

// addCovers adds places, instead of any tubes that were seen there.
func (r *rack) addCovers(covers []place) {
	covered := layout{rows: [][]place{covers}, height: float64(r.shape.height())}
	rest := slices.DeleteFunc(slices.Clone(r.tubes), func(t match) bool {
		return covered.occupies(image.Rectangle{t.Point, t.Add(r.shape.size)}.Inset(r.shape.width() / 4))
	})
	if len(rest) >= 2 {
		r.tubes, r.others = rest, slices.Concat(r.others, covers)
		r.sortTubes()
	}
}

// addUnnamedCovers adds the other covers, if that completes the layout.
func (r *rack) addUnnamedCovers() {
	known := r.others
	for _, threshold := range coverThresholds {
		if r.others = slices.Concat(known, slices.Concat(r.findCovers(threshold)...)); r.doubt().IsZero() {
			return
		}
		r.others = known
	}
}

// findCovers returns the things of about a tube's size that stand in the rows,
// or in rows next to them, and are not in the layout yet. Those that touch come together.
func (r *rack) findCovers(threshold uint8) [][]place {
	l := r.layout()
	var found [][]place
	for _, slab := range r.findSlabs(r.pic.foreground(threshold), l) {
		foot, near := slab.Max.Y, false
		for _, row := range l.rows {
			distance := math.Abs(float64(slab.Max.Y - row[0].foot))
			if distance < l.height/4 {
				foot = row[0].foot
			}
			near = near || distance < l.height/4 || slab.Dy() >= int(l.height) && l.leavesRowAt(distance)
		}
		if !near {
			continue
		}
		var touching []place
		for _, area := range r.pic.splitSlab(slab, l.width) {
			x := float64(area.Min.X+area.Max.X-1) / 2
			touching = append(touching, place{x: x, width: float64(area.Dx()), foot: foot, tube: noTube, cover: r.pic.examineCover(area, foot, l.width)})
		}
		found = append(found, touching)
	}
	return found
}

// findSlabs returns the blocks of foreground that are about as high as a tube.
func (r *rack) findSlabs(mask *vision.Mask, l layout) []image.Rectangle {
	var columns []image.Rectangle
	for x, run := range mask.Columns() {
		column := image.Rect(x, run.Start, x+1, run.End)
		if n := float64(run.Len()); n > shortestCover*l.height && n < tallestCover*l.height && !l.occupies(column) {
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	var slabs []image.Rectangle
	for _, column := range columns {
		i := slices.IndexFunc(slabs, func(slab image.Rectangle) bool {
			return column.Min.X <= slab.Max.X+1 && float64(abs(column.Max.Y-slab.Max.Y)) < l.height/3
		})
		if i < 0 {
			slabs = append(slabs, column)
		} else {
			slabs[i] = slabs[i].Union(column)
		}
	}
	return slices.DeleteFunc(slabs, func(slab image.Rectangle) bool { return float64(slab.Dx()) < narrowestCover*l.width })
}

// splitSlab divides a slab into the covers that touch in it: into as many as
// makes each the most nearly its own mirror image.
func (p *picture) splitSlab(slab image.Rectangle, tubeWidth float64) []image.Rectangle {
	var best []image.Rectangle
	least := math.Inf(1)
	for n := int(math.Ceil(float64(slab.Dx()) / (widestCover * tubeWidth))); float64(slab.Dx()) >= float64(n)*narrowestCover*tubeWidth; n++ {
		var parts []image.Rectangle
		asymmetry := 0.0
		for i := range n {
			part := image.Rect(slab.Min.X+i*slab.Dx()/n, slab.Min.Y, slab.Min.X+(i+1)*slab.Dx()/n, slab.Max.Y)
			part, more := p.centre(part, int(tubeWidth/6))
			parts, asymmetry = append(parts, part), asymmetry+more/float64(n)
		}
		if asymmetry < least {
			best, least = parts, asymmetry
		}
	}
	return best
}

// centre moves an area sideways by up to reach, to where it is most symmetric,
// and returns it with the mean step between its mirrored points.
func (p *picture) centre(area image.Rectangle, reach int) (image.Rectangle, float64) {
	const rows, columns = 24, 6
	best, least := area, math.MaxInt
	for dx := -reach; dx <= reach; dx++ {
		total := abs(dx)
		for j := range rows {
			y := area.Min.Y + area.Dy()*(2*j+1)/(2*rows)
			for i := range columns {
				inset := area.Dx() * (i + 1) / (2*columns + 2)
				left, right := p.At(area.Min.X+dx+inset, y), p.At(area.Max.X-1+dx-inset, y)
				total += vision.Step(&left, &right)
			}
		}
		if total < least {
			best, least = area.Add(image.Pt(dx, 0)), total
		}
	}
	return best, float64(least) / (rows * columns)
}

func (p *picture) examineCover(area image.Rectangle, foot int, tubeWidth float64) *cover {
	const (
		// The cloth is sampled this far from the axis, in its widths, to miss the badge.
		aside = 0.33
		// samplesDown is how often, and the first and last are left out as hems.
		samplesDown = 10
		// A peeping cell is sampled this far above the glass, in widths of a tube.
		peepHeight = 0.08
	)
	c := &cover{area: area}
	x, w, h := float64(area.Min.X+area.Max.X-1)/2, float64(area.Dx()), float64(area.Dy())
	var samples []rgb
	for i := 1; i < samplesDown-1; i++ {
		for _, side := range []float64{-aside, aside} {
			samples = append(samples, p.colorOf(x+side*w, float64(area.Min.Y)+h*(float64(i)+halfway)/samplesDown, w/10, h/samplesDown))
		}
	}
	c.cloth = vision.MedianColor(samples).Lab()
	plain := slices.DeleteFunc(slices.Clone(samples), func(s rgb) bool { return s.Lab().Distance(c.cloth) > clothShade })
	// Through a missed tube, the background would pass for cloth and a ball for a badge.
	behind := p.colorOf(x, float64(area.Max.Y)+3, w, 2).Lab()
	if 4*len(plain) < 3*len(samples) || behind.Distance(c.cloth) < standsOut {
		return c
	}
	c.badge = p.findBadge(c, tubeWidth)
	if peep := p.colorOf(x, float64(foot)-2-peepHeight*tubeWidth, tubeWidth/3, 1); peep.Lab().Distance(c.cloth) > clothShade && peep.Lab().Distance(behind) > standsOut {
		c.peep = &peep
	}
	return c
}

// findBadge returns the colour of the largest solid patch on a cover's axis, if
// it is shaped like a badge. A padlock is wider than high and has a keyhole,
// and a digit is thin.
func (p *picture) findBadge(c *cover, tubeWidth float64) *rgb {
	const (
		// The bounds of a badge, in widths of a tube and of the cover.
		smallestBadge, widestBadge = 0.16, 0.8
		// beside is a distance from the axis, in widths of the cover, that is clear of it.
		beside = 0.33
		// flattestBadge is its least height over its width.
		flattestBadge = 0.8
		// solid is the most that a badge's colour varies, in steps.
		solid = 36
	)
	x := (c.area.Min.X + c.area.Max.X - 1) / 2
	var best *rgb
	largest, shapely := smallestBadge*tubeWidth, false
	for y := c.area.Min.Y + c.area.Dy()/8; y < c.area.Max.Y-c.area.Dy()/8; y++ {
		color := p.colorOf(float64(x), float64(y), 2, 2)
		if color.Lab().Distance(c.cloth) < clothShade {
			continue
		}
		reach := func(dx, dy int) (n float64) {
			for pt := image.Pt(x+dx, y+dy); pt.In(c.area); pt, n = pt.Add(image.Pt(dx, dy)), n+1 {
				if next := p.At(pt.X, pt.Y); vision.Step(&color, &next) > solid {
					break
				}
			}
			return n
		}
		up, down, width := reach(0, -1), reach(0, 1), reach(-1, 0)+reach(1, 0)+1
		// The nearer end counts double, so that the middle of a patch wins.
		if size := min(width, 2*min(up, down)+1) + min(up, down)/100; size > largest {
			best, largest = &color, size
			// A layer in a missed tube reaches the sides, where a badge leaves cloth.
			onCloth := all([]float64{-beside, beside}, func(side float64) bool {
				return p.colorOf(float64(x)+side*float64(c.area.Dx()), float64(y), 2, 2).Lab().Distance(color.Lab()) > clothShade/2
			})
			shapely = onCloth && up+down+1 >= flattestBadge*width && width < widestBadge*float64(c.area.Dx())
		}
	}
	if !shapely {
		return nil
	}
	return best
}

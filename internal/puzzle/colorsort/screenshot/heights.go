package screenshot

import (
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// leastStagger is the least difference in length, in widths, that means
	// another size of tube. A cork or a lip adds less, and a cell more.
	leastStagger = 0.42
	// footLength is the part of a tube, in widths, that even a one-cell tube has.
	footLength = 0.6
	// footMatch is stricter than sureMatch, because a foot has few points.
	footMatch = 0.85
)

// foot returns the lowest part of the outline.
func (o *outline) foot(threshold uint8) *outline {
	const fewestPoints = 3
	foot := *o
	low := min(max(int(footLength*float64(len(o.left)*o.width())/float64(o.height())), fewestPoints), len(o.left), len(o.right))
	foot.left, foot.right, foot.threshold = o.left[:low], o.right[:low], threshold
	return &foot
}

// addShortTubes adds the tubes that stand in a row and have the others' foot,
// but not their length.
func (r *rack) addShortTubes() {
	foot, l := r.shape.foot(r.wallStep()), r.layout()
	var found []match
	for _, row := range l.rows {
		spacing := l.spacing(row)
		for x := math.Mod(row[0].x, spacing); x < float64(r.pic.W); x += spacing {
			at := r.corner(place{x: x, foot: row[0].foot})
			if l.occupies(image.Rectangle{at, at.Add(r.shape.size)}.Inset(r.shape.width() / 4)) {
				continue
			}
			var best match
			for dx := -3; dx <= 3; dx++ {
				if m, ok := foot.fit(r.pic, at.Add(image.Pt(dx, 0))); ok && m.share > footMatch && m.strength > best.strength {
					best = m
				}
			}
			if best.share > 0 && r.shortBy(best.Point) > 0 && r.hasRim(best.Point) {
				found = append(found, best)
			}
		}
	}
	r.tubes = append(r.tubes, found...)
	r.sortTubes()
}

// hasRim reports whether a short tube's walls end together, in the open. Those
// of a tube that is partly covered end at whatever covers it.
func (r *rack) hasRim(at image.Point) bool {
	left, right := r.wallTops(at)
	w, clearance := float64(r.shape.width()), r.clearance()
	x, y := float64(at.X)+w/2, float64(min(left, right))
	above, beside := r.pic.colorOf(x, y-w/2, w/2, w/4), r.pic.colorOf(x+clearance, y+w/4, 1, w/4)
	return math.Abs(float64(left-right)) < w/4 && vision.Step(&above, &beside) < boldStep
}

// boldStep is a difference in colour that no drift of a background makes over a
// tube's width.
const boldStep = 45

// wallTops follows the walls of a tube up from its foot, and returns the y at
// which each ends.
func (r *rack) wallTops(at image.Point) (left, right int) {
	const maxGap = 3 // pixels: a wall may vanish against one colour of a pattern
	o, reach := r.shape, r.shape.wallPlay()
	follow := func(x int) int {
		top := at.Y + o.height() - o.width()/2
		for y := top; y > 0 && top-y <= maxGap+1; y-- {
			for dx := -reach; dx <= reach; dx++ {
				if i := y*r.pic.W + x + dx; r.pic.Inside(x+dx, y) && r.pic.GX[i] >= r.wallStep() && r.pic.GX[i] >= r.pic.GY[i] {
					top = y
				}
			}
		}
		return top
	}
	return follow(at.X), follow(at.X + o.width())
}

// wallPlay is how far a wall may be off the straight, in pixels.
func (o *outline) wallPlay() int { return 2 + o.width()/16 }

// neck returns the length of the outline's narrow top.
func (o *outline) neck() int {
	for _, pt := range slices.Backward(o.left) {
		if pt.X <= o.wallPlay() {
			return pt.Y
		}
	}
	return 0
}

// shortBy returns how many pixels shorter than the outline the tube at a place
// is, or a negative number if it is longer, or 0 if that is not plain.
func (r *rack) shortBy(at image.Point) int {
	o := r.shape
	left, right := r.wallTops(at)
	expected, least := at.Y+o.neck(), int(leastStagger*float64(o.width()))
	short := 0
	switch {
	case max(left, right) < expected-least && max(left, right) > max(1, at.Y-o.height()):
		short = max(left, right) - expected
	case min(left, right) > expected+least:
		short = min(left, right) - expected
	default:
		return 0
	}
	// A faint wall may be broken, and a cork or a line in the background may carry
	// one on. But only the true rim has the shape of the others'.
	const reach = 3 // pixels
	there, here := 0.0, r.headShare(at)
	for dy := -reach; dy <= reach; dy++ {
		there = max(there, r.headShare(at.Add(image.Pt(0, short+dy))))
	}
	if there < sureMatch || short > 0 && here > there-(1-sureMatch) {
		return 0
	}
	return short
}

// headShare returns the share of the top of the outline that shows at a place,
// on the side where less does.
func (r *rack) headShare(at image.Point) float64 {
	o, least := r.shape, 1.0
	for _, wall := range [][]image.Point{o.left, o.right} {
		head := slices.DeleteFunc(slices.Clone(wall), func(pt image.Point) bool { return pt.Y > o.neck()+o.width()/2 })
		most := 0.0
		for dx := -1; dx <= 1; dx++ {
			share, _ := r.pic.cover(head, at.Add(image.Pt(dx, 0)), image.Point{}, true, r.wallStep())
			most = max(most, share)
		}
		least = min(least, most)
	}
	return least
}

// wallStep is the least step of a wall. A line in the background is fainter.
func (r *rack) wallStep() uint8 { return max(r.shape.threshold, uint8(r.faintest)) }

// measureRims makes the outline as long as the longest tube, and notes how far
// below that the rim of each is.
func (r *rack) measureRims() {
	longer := 0
	for t, tube := range r.tubes {
		r.tubes[t].drop = r.shortBy(tube.Point)
		longer = max(longer, -r.tubes[t].drop)
	}
	if longer == 0 {
		return
	}
	shape, down := *r.shape, image.Pt(0, longer)
	shape.size = shape.size.Add(down)
	for _, points := range []*[]image.Point{&shape.left, &shape.right, &shape.base} {
		*points = slices.Clone(*points)
		for i := range *points {
			(*points)[i] = (*points)[i].Add(down)
		}
	}
	r.shape = &shape
	for t := range r.tubes {
		r.tubes[t].Y, r.tubes[t].drop = r.tubes[t].Y-longer, r.tubes[t].drop+longer
	}
}

// shortfalls returns how many cells each tube holds fewer than the tallest, and
// whether the tubes' lengths do differ by whole cells.
func (g *grid) shortfalls() (cells []int, whole bool) {
	const slack = 0.25 // of a cell
	whole = true
	for _, tube := range g.tubes {
		n := float64(tube.drop) / g.pitch
		cells, whole = append(cells, round(n)), whole && math.Abs(n-float64(round(n))) < slack
	}
	return cells, whole
}

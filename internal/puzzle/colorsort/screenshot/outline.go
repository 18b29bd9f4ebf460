package screenshot

import (
	"image"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// An outline is the silhouette that all tubes share. Its points are relative
// to a tube's place: the top of its bounding box, on the left wall.
type outline struct {
	left, right []image.Point // from the bottom up
	base        []image.Point
	size        image.Point // from wall to wall, and from rim to base
	// threshold is the least step that counts as one of its edges.
	threshold uint8
	// slack is how far outside its points an edge may lie. Glass without a line
	// around it shows only the edge of its contents, until it is empty.
	slack int
}

func (o *outline) width() int  { return o.size.X }
func (o *outline) height() int { return o.size.Y }

// A stencil holds the edges that most tubes of a seed have in the same place.
// Contents and background differ from tube to tube, so they largely drop out.
type stencil struct {
	w, h   int
	gx, gy []uint8
}

// newStencil covers area, whose x is relative to each of lefts.
func newStencil(p *picture, lefts []int, area image.Rectangle) *stencil {
	s := &stencil{w: area.Dx(), h: area.Dy()}
	s.gx, s.gy = make([]uint8, s.w*s.h), make([]uint8, s.w*s.h)
	for y := range s.h {
		row := (area.Min.Y + y) * p.W
		for x := range s.w {
			// Of four tubes or more, one may lack the edge.
			gx, gy := [2]uint8{255, 255}, [2]uint8{255, 255}
			n := 0
			for _, left := range lefts {
				if px := left + area.Min.X + x; px >= 0 && px < p.W {
					a, b := int(p.GX[row+px]), int(p.GY[row+px])
					gx = [2]uint8{uint8(min(int(gx[0]), a)), uint8(min(int(gx[1]), max(int(gx[0]), a)))}
					gy = [2]uint8{uint8(min(int(gy[0]), b)), uint8(min(int(gy[1]), max(int(gy[0]), b)))}
					n++
				}
			}
			if n > 0 {
				s.gx[y*s.w+x], s.gy[y*s.w+x] = gx[min(n/4, 1)], gy[min(n/4, 1)]
			}
		}
	}
	return s
}

// traceOutline returns the outline of the seed's tubes, or nil if they have no
// closed base.
func traceOutline(p *picture, sd seed, threshold uint8) *outline {
	margin := sd.width/3 + 2
	for i, left := range sd.lefts[1:] {
		margin = min(margin, (left-sd.lefts[i]-sd.width)/2)
	}
	length := sd.y1 - sd.y0
	area := image.Rect(-margin, max(sd.y0-max(length, 2*sd.width), 0), sd.width+margin+1, min(sd.y1+max(sd.width, length/2)+1, p.H))
	s := newStencil(p, sd.lefts, area)
	y0, y1 := sd.y0-area.Min.Y, sd.y1-area.Min.Y
	left, right := s.outerWalls(margin, margin+sd.width, y0, y1, threshold)

	// Nearly all of a wall is bolder than this quantile, and a third of that step
	// still finds it where it is empty.
	const faintPart = 0.08
	var strengths []uint8
	for y := y0; y <= y1; y++ {
		strengths = append(strengths, min(s.crest(left, y), s.crest(right, y)))
	}
	o := &outline{threshold: min(max(vision.Quantile(strengths, faintPart)/3, threshold*2/3), threshold*3/2)}
	if threshold == faintEdge {
		o.slack = 2
	}
	glass := s.connected(left, right, y0, y1, o.threshold)
	first, last := slices.Index(glass, true), len(glass)-1
	if first < 0 {
		return nil
	}
	for !glass[last] {
		last--
	}
	top, bottom := first/s.w, last/s.w
	o.size = image.Pt(right-left, bottom-top)
	origin := image.Pt(left, top)
	for y := bottom; y >= top; y -= max(o.height()/32, 1) {
		if pt, ok := s.firstEdge(glass, image.Pt(max(left-1, 0), y), image.Pt(1, 0), o.width()/3); ok {
			o.left = append(o.left, pt.Sub(origin))
		}
		if pt, ok := s.firstEdge(glass, image.Pt(min(right+1, s.w-1), y), image.Pt(-1, 0), o.width()/3); ok {
			o.right = append(o.right, pt.Sub(origin))
		}
	}
	for x := left + o.width()/5; x <= right-o.width()/5; x += max(o.width()/16, 1) {
		if pt, ok := s.firstEdge(glass, image.Pt(x, bottom), image.Pt(0, -1), o.width()/2); ok {
			o.base = append(o.base, pt.Sub(origin))
		}
	}
	// Fewer points would fit anything, and a squatter shape is a button.
	const wallPoints, basePoints, squattest = 8, 3, 1.3
	if len(o.left) < wallPoints || len(o.right) < wallPoints || len(o.base) < basePoints || float64(o.height()) < squattest*float64(o.width()) {
		return nil
	}
	return o
}

// crest returns the strongest upright edge within a pixel of (x, y).
func (s *stencil) crest(x, y int) uint8 {
	return slices.Max(s.gx[y*s.w+max(x-1, 0) : y*s.w+min(x+2, s.w)])
}

// outerWalls moves from the seed's walls, which may be the edges of the liquid,
// out to those of the glass, which empty tubes have too.
func (s *stencil) outerWalls(left, right, y0, y1 int, threshold uint8) (int, int) {
	// A wall runs most of the length, so it shows even at this low quantile.
	const maxRows = 0.3
	strength := make([]uint8, s.w)
	column := make([]uint8, y1-y0+1)
	for x := range strength {
		for y := range column {
			column[y] = s.gx[(y0+y)*s.w+x]
		}
		strength[x] = vision.Quantile(column, maxRows)
	}
	outermost := func(from, direction int) int {
		wall := from
		for x := from + direction; x >= 0 && x < s.w; x += direction {
			if strength[x] >= max(threshold, strength[from]/6) && strength[x] > strength[x-direction] {
				wall = x
			}
		}
		return wall
	}
	return outermost(left, -1), outermost(right, 1)
}

// connected marks the edges that join the walls: the glass, and what touches it.
func (s *stencil) connected(left, right, y0, y1 int, threshold uint8) []bool {
	marked := make([]bool, len(s.gx))
	var stack []int32
	visit := func(x, y int) {
		if x < max(left-1, 0) || x > min(right+1, s.w-1) || y < 0 || y >= s.h {
			return
		}
		if i := y*s.w + x; !marked[i] && max(s.gx[i], s.gy[i]) >= threshold {
			marked[i] = true
			stack = append(stack, int32(i))
		}
	}
	for y := y0; y <= y1; y++ {
		visit(left, y)
		visit(right, y)
	}
	for len(stack) > 0 {
		i := int(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		x, y := i%s.w, i/s.w
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				visit(x+dx, y+dy)
			}
		}
	}
	return marked
}

// firstEdge walks from pt to the crest of the first edge of the glass, and
// reports whether there is one and it lies across the way.
func (s *stencil) firstEdge(glass []bool, pt, direction image.Point, reach int) (image.Point, bool) {
	across, along := s.gx, s.gy
	if direction.X == 0 {
		across, along = along, across
	}
	bounds := image.Rect(0, 0, s.w, s.h)
	for ; reach >= 0 && pt.In(bounds); pt, reach = pt.Add(direction), reach-1 {
		i, next := pt.Y*s.w+pt.X, pt.Add(direction)
		if glass[i] && (!next.In(bounds) || across[next.Y*s.w+next.X] <= across[i]) {
			return pt, across[i] >= along[i]
		}
	}
	return pt, false
}

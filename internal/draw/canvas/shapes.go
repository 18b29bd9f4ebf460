package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// Rect fills r.
func (c *Canvas) Rect(r Rect, col color.RGBA) {
	area, p := r.pixels().Intersect(c.clip), c.colors.paint(col)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		c.run(p, y, area.Min.X, area.Max.X, full)
	}
}

// RoundRect fills r with its corners rounded.
func (c *Canvas) RoundRect(r Rect, radius float64, col color.RGBA) { c.Cup(r, radius, radius, col) }

// Cup fills r with one radius for its top corners and one for its bottom ones.
func (c *Canvas) Cup(r Rect, top, bottom float64, col color.RGBA) {
	area := r.pixels()
	if !area.Overlaps(c.clip) {
		return
	}
	half := float64(min(area.Dx(), area.Dy())) / 2
	key := boxKey{size: area.Size(), top: max(min(top, half), 0), bottom: max(min(bottom, half), 0)}
	c.stamp(c.box(key), area.Min, col)
}

// Circle fills a disc.
func (c *Canvas) Circle(center Point, radius float64, col color.RGBA) {
	size := math.Round(2 * radius)
	c.RoundRect(Around(center, size, size), size, col)
}

// Ring draws a circle's outline, with its middle at radius.
func (c *Canvas) Ring(center Point, radius, width float64, col color.RGBA) {
	c.Outline(Around(center, 2*radius+width, 2*radius+width), radius+width/2, width, col)
}

// Outline draws the border of a rounded rectangle, inside r.
func (c *Canvas) Outline(r Rect, radius, width float64, col color.RGBA) {
	hole := roundedCorners(r.Inset(width), radius-width)
	slices.Reverse(hole)
	c.Polygons(col, roundedCorners(r, radius), hole)
}

func roundedCorners(r Rect, radius float64) []Point {
	radius = max(min(radius, r.W/2, r.H/2), 0)
	centers := r.Inset(radius)
	var points []Point
	for i, center := range []Point{centers.At(1, 1), centers.At(0, 1), centers.At(0, 0), centers.At(1, 0)} {
		points = append(points, Arc(center, radius, float64(i)*math.Pi/2, float64(i+1)*math.Pi/2)...)
	}
	return points
}

// Polygon fills the shape with the given corners; see [Arc] and [Curve] for
// round sides.
func (c *Canvas) Polygon(points []Point, col color.RGBA) { c.Polygons(col, points) }

// Polygons fills the union of outlines that all turn the same way. One that
// turns the other way cuts a hole.
func (c *Canvas) Polygons(col color.RGBA, outlines ...[]Point) {
	var area image.Rectangle
	for _, points := range outlines {
		for _, p := range points {
			x, y := int(math.Floor(p.X)), int(math.Floor(p.Y))
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if area = area.Intersect(c.clip); area.Empty() {
		return
	}
	raster, origin := &c.scratch.raster, Point{float64(area.Min.X), float64(area.Min.Y)}
	raster.Reset(area.Dx(), area.Dy())
	for _, points := range outlines {
		for i, p := range points {
			p = p.Sub(origin)
			if i == 0 {
				raster.MoveTo(float32(p.X), float32(p.Y))
			} else {
				raster.LineTo(float32(p.X), float32(p.Y))
			}
		}
		raster.ClosePath()
	}
	shape := &c.scratch.shape
	shape.spans = shape.spans[:0]
	c.scratch.trace(shape, area.Min)
	c.stamp(shape, image.Point{}, col)
}

// Line draws a path with round ends and corners. The colour should be opaque,
// since long paths are drawn in pieces that overlap.
func (c *Canvas) Line(points []Point, width float64, col color.RGBA) {
	// The rasterizer's time goes by the area of a shape's bounds, so each long
	// segment is filled apart from the short ones between.
	const long = 48
	var outlines [][]Point
	flush := func() {
		c.Polygons(col, outlines...)
		outlines = outlines[:0]
	}
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		alone := b.Sub(a).Len() > long
		if alone {
			flush()
		}
		outlines = append(outlines, capsule(a, b, width/2))
		if alone {
			flush()
		}
	}
	flush()
}

func capsule(a, b Point, radius float64) []Point {
	angle := math.Atan2(b.Y-a.Y, b.X-a.X)
	return append(Arc(a, radius, angle+math.Pi/2, angle+3*math.Pi/2), Arc(b, radius, angle-math.Pi/2, angle+math.Pi/2)...)
}

// An arrow's head, in widths of its line.
const (
	headLength = 3
	headSpread = 2
)

// Arrow draws a path that ends in a head with its tip at the last point.
func (c *Canvas) Arrow(points []Point, width float64, col color.RGBA) {
	c.arrow(points, width, 0, col)
}

// EdgedArrow draws an arrow with a border, to stand out from what it crosses.
func (c *Canvas) EdgedArrow(points []Point, width float64, col color.RGBA, border float64, edge color.RGBA) {
	c.arrow(points, width, border, edge)
	c.arrow(points, width, 0, col)
}

func (c *Canvas) arrow(points []Point, width, grow float64, col color.RGBA) {
	length := Length(points)
	if length == 0 {
		return
	}
	shaft := Cut(points, 0, length-headLength*width)
	base, tip := shaft[len(shaft)-1], points[len(points)-1]
	along := base.Toward(tip, headSpread*width).Sub(base)
	across := Point{-along.Y, along.X}
	head := []Point{tip, base.Add(across), base.Sub(across)}
	c.Line(shaft, width+2*grow, col)
	c.Polygon(head, col)
	if grow > 0 {
		c.Line(append(head, tip), 2*grow, col)
	}
}

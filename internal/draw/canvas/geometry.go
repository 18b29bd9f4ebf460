package canvas

import (
	"image"
	"math"
)

// A Point is a place or an offset.
type Point struct{ X, Y float64 }

// Pt is short for Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Len returns the length of the offset p.
func (p Point) Len() float64 { return math.Hypot(p.X, p.Y) }

// Lerp returns the point a fraction t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Toward returns the point at a distance from p in the direction of q.
func (p Point) Toward(q Point, distance float64) Point {
	if p == q {
		return p
	}
	return p.Lerp(q, distance/q.Sub(p).Len())
}

// A Rect is a top left corner and a size. It is drawn at whole pixels.
type Rect struct{ X, Y, W, H float64 }

// Around returns the rectangle of the given size with its centre at p.
func Around(p Point, w, h float64) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// Center returns the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// At returns the point at fractions of r's width and height.
func (r Rect) At(x, y float64) Point { return Point{r.X + r.W*x, r.Y + r.H*y} }

// Inset returns r with each side moved in by d, or out if d is negative.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Add returns r moved by p.
func (r Rect) Add(p Point) Rect { return Rect{r.X + p.X, r.Y + p.Y, r.W, r.H} }

func (r Rect) pixels() image.Rectangle {
	return image.Rectangle{Min: image.Pt(round(r.X), round(r.Y)), Max: image.Pt(round(r.X+r.W), round(r.Y+r.H))}
}

func round(v float64) int { return int(math.Floor(v + 0.5)) }

// Arc returns points along a circle from one angle to another, in radians
// clockwise from the right.
func Arc(center Point, radius, from, to float64) []Point {
	segments := 2 + int(math.Abs(to-from)*math.Sqrt(math.Abs(radius)))
	points := make([]Point, segments+1)
	for i := range points {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/float64(segments))
		points[i] = center.Add(Point{cos, sin}.Mul(radius))
	}
	return points
}

// Curve returns points along the quadratic Bézier curve from a to b.
func Curve(a, control, b Point) []Point {
	segments := 2 + int(math.Sqrt(control.Sub(a).Len()+b.Sub(control).Len()))
	points := make([]Point, segments+1)
	for i := range points {
		t := float64(i) / float64(segments)
		points[i] = a.Lerp(control, t).Lerp(control.Lerp(b, t), t)
	}
	return points
}

// Smooth returns the open path through points with its corners rounded.
func Smooth(points []Point, radius float64) []Point {
	if len(points) < 3 {
		return points
	}
	path := []Point{points[0]}
	for i := 1; i < len(points)-1; i++ {
		before, corner, after := points[i-1], points[i], points[i+1]
		r := min(radius, corner.Sub(before).Len()/2, after.Sub(corner).Len()/2)
		path = append(path, Curve(corner.Toward(before, r), corner, corner.Toward(after, r))...)
	}
	return append(path, points[len(points)-1])
}

// Length returns the length of the path through points.
func Length(points []Point) float64 {
	total := 0.0
	for i := 1; i < len(points); i++ {
		total += points[i].Sub(points[i-1]).Len()
	}
	return total
}

// Cut returns the part of a path between two distances from its start. It has
// at least one point if the path has.
func Cut(points []Point, from, to float64) []Point {
	var part []Point
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		length := b.Sub(a).Len()
		if part == nil && from <= length {
			part = append(part, a.Toward(b, max(from, 0)))
		}
		if part != nil && to <= length {
			return append(part, a.Toward(b, max(to, from, 0)))
		}
		if part != nil {
			part = append(part, b)
		}
		from, to = from-length, to-length
	}
	if part == nil && len(points) > 0 {
		return points[len(points)-1:]
	}
	return part
}

package tubes

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// drawFlight shows the cells of the first pour on their way, one by one, as
// balls or as drops that drain.
func (l layout) drawFlight(c *canvas.Canvas, v View) {
	pour := v.Pours[0]
	from, to := l.stands[pour.From], l.stands[pour.To]
	whole, part := math.Modf(v.Progress * float64(pour.Cells))
	left, landed := v.Tubes[pour.From], topUp(v, int(whole))
	gone, path := int(whole)+1, l.routes(v.Pours)[0]
	if l.drain {
		left.Colors = left.Colors[:len(left.Colors)-gone]
	} else {
		left.Colors, left.Covered = left.Colors[gone:], left.Covered[min(gone, len(left.Covered)):]
		path[0] = l.slot(from.Rect, len(left.Colors)).Center()
	}
	l.drawTube(c, from, left, picked)
	l.drawTube(c, to, landed, picked)
	l.drawBarrier(c, from.Rect, left)
	l.drawBarrier(c, to.Rect, landed)

	path[len(path)-1] = l.slot(to.Rect, len(landed.Colors)).Center()
	path = canvas.Smooth(path, l.unit*0.5)
	along := part * canvas.Length(path)
	l.drawBall(c, canvas.Cut(path, along, along)[0], pour.Color)
}

// topUp returns the first pour's target after some cells have arrived.
func topUp(v View, cells int) colorsort.Tube {
	tube := v.Tubes[v.Pours[0].To]
	tube.Colors = append(slices.Repeat([]string{v.Pours[0].Color}, cells), tube.Colors...)
	tube.Covered = append(make([]bool, cells), tube.Covered...)
	return tube
}

// A tube travels to its target, pours between these two points of its
// progress, and travels back.
const (
	pourStart = 0.3
	pourEnd   = 0.8
)

// drawPouring shows the first pour as games do: one tube tips over the other.
func (l layout) drawPouring(c *canvas.Canvas, v View) {
	pour := v.Pours[0]
	from, to := l.stands[pour.From].Rect, l.stands[pour.To].Rect
	poured := float64(pour.Cells) * min(max((v.Progress-pourStart)/(pourEnd-pourStart), 0), 1)
	away := min(v.Progress/pourStart, (1-v.Progress)/(1-pourEnd), 1)

	col := l.Swatch(pour.Color).Color
	arrived := topUp(v, int(poured))
	l.drawTube(c, l.stands[pour.To], arrived, picked)
	rising := l.slot(to, len(arrived.Colors))
	rising.Y, rising.H = rising.Y+rising.H, rising.H*(poured-math.Floor(poured))
	rising.Y -= rising.H
	l.drawLiquid(c, to, rising, col)
	l.drawBarrier(c, to, arrived)

	// The tube leans in from its own side, unless it would leave the picture.
	side := math.Copysign(1, to.X-from.X)
	if tail := to.Center().X - side*from.H; tail < l.area.X || tail > l.area.X+l.area.W {
		side = math.Copysign(1, to.X-l.area.Center().X)
	}
	colors := slices.Clone(v.Tubes[pour.From].Colors)
	for i := range colors {
		if Covered(v.Tubes[pour.From], i) {
			colors[i] = colorsort.Hidden
		}
	}
	level := float64(len(colors)) - poured
	t := tippedTube{layout: l, height: from.H, side: side}
	t.angle = t.spillAngle(level) * away * away
	home := from.At(0.5, 0).Add(canvas.Pt(side*(l.unit/2-l.glass), 0))
	t.spout = home.Lerp(to.At(0.5, 0).Add(canvas.Pt(0, -l.unit*0.3)), away)
	t.draw(c, colors, level)
	if away == 1 {
		c.Line([]canvas.Point{t.spout, canvas.Pt(t.spout.X, rising.Y-l.unit*0.03)}, l.unit*0.14, col)
	}
}

// A tippedTube leans toward one side: 1 is right and -1 left.
type tippedTube struct {
	layout
	height, side, angle float64
	// spout is the lower corner of its mouth.
	spout canvas.Point
}

// turn maps a point of the upright tube, with the spout at the origin and the
// tube to the left of it, onto the canvas.
func (t tippedTube) turn(p canvas.Point) canvas.Point {
	sin, cos := math.Sincos(t.angle)
	return t.spout.Add(canvas.Pt(t.side*(p.X*cos-p.Y*sin), p.X*sin+p.Y*cos))
}

// outline returns the inside of the tube, grown by a thickness.
func (t tippedTube) outline(grow float64) []canvas.Point {
	radius := t.unit/2 - t.glass
	points := canvas.Arc(canvas.Pt(-radius, t.height-t.glass-radius), radius+grow, 0, math.Pi)
	points = append(points, canvas.Pt(-2*radius-grow, 0), canvas.Pt(grow, 0))
	for i, p := range points {
		points[i] = t.turn(p)
	}
	return points
}

// volume returns the area that liquid up to a level takes.
func (t tippedTube) volume(level float64) float64 {
	t.angle, t.spout = 0, canvas.Point{}
	return area(below(t.outline(0), t.height-t.glass-level*t.cell))
}

// spillAngle returns the angle at which liquid up to a level reaches the spout.
func (t tippedTube) spillAngle(level float64) float64 {
	volume := t.volume(level)
	return bisect(0, math.Pi/2, func(angle float64) bool {
		t.angle = angle
		return area(below(t.outline(0), t.spout.Y)) > volume
	})
}

func (t tippedTube) draw(c *canvas.Canvas, colors []string, level float64) {
	inside := t.outline(0)
	c.Polygon(t.outline(t.glass), theme.Text)
	c.Polygon(inside, airColor)
	for i, name := range colors {
		if i > 0 && name == colors[i-1] && level >= float64(len(colors)-i) {
			continue
		}
		volume := t.volume(min(level, float64(len(colors)-i)))
		surface := bisect(t.spout.Y-t.unit, t.spout.Y+t.height, func(y float64) bool { return area(below(inside, y)) > volume })
		c.Polygon(below(inside, surface), t.Swatch(name).Color)
	}
	c.Line([]canvas.Point{t.turn(canvas.Pt(t.glass, 0)), t.turn(canvas.Pt(t.glass-t.unit, 0))}, 2*t.glass, theme.Text)
}

// bisect returns where tooLow turns false between low and high.
func bisect(low, high float64, tooLow func(float64) bool) float64 {
	for range 12 {
		if mid := (low + high) / 2; tooLow(mid) {
			low = mid
		} else {
			high = mid
		}
	}
	return high
}

// below returns the part of a convex polygon that lies below a level line.
func below(polygon []canvas.Point, y float64) []canvas.Point {
	part := make([]canvas.Point, 0, len(polygon)+1)
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if a.Y >= y {
			part = append(part, a)
		}
		if (a.Y >= y) != (b.Y >= y) {
			part = append(part, a.Lerp(b, (y-a.Y)/(b.Y-a.Y)))
		}
	}
	return part
}

func area(polygon []canvas.Point) float64 {
	twice := 0.0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		twice += a.X*b.Y - a.Y*b.X
	}
	return math.Abs(twice) / 2
}

package tubes

import (
	"math"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A Pour carries some cells of one colour between two tubes, counted from zero.
type Pour struct {
	From, To int
	Color    string
	Cells    int
	// Number is the step's number.
	Number int
	// Opens has the tubes whose barrier it removes.
	Opens []int
}

// A View is a position and what to show on it. Its suspects are ringed.
type View struct {
	colorsort.Draft
	// Pours are drawn as arrows. The first starts from this position.
	Pours []Pour
	// Numbered puts each pour's number on its arrow.
	Numbered bool
	// Focus dims the tubes that the first pour leaves alone.
	Focus bool
	// Progress above 0 and below 1 shows the first pour under way.
	Progress float64
	// Selected is the number of a tube to lift, counted from 1.
	Selected int
}

// Draw draws v into area, which has the proportions of Size for at least as many
// pours as v has.
func (r *Rack) Draw(c *canvas.Canvas, area canvas.Rect, v View) {
	for _, s := range r.swatches {
		c.Reserve(s.Color)
	}
	l := r.layout(area)
	for i, tube := range v.Tubes {
		at, e := &l.stands[i], plain
		switch {
		case i+1 == v.Selected:
			e = picked
		case len(v.Pours) > 0 && (i == v.Pours[0].From || i == v.Pours[0].To):
			e = picked
		case v.Focus && len(r.swatches) <= maxGlossy:
			e = dimmed
		}
		l.drawNumber(c, i, tube.Mark, e)
		if i+1 == v.Selected {
			at.Y -= math.Round(l.unit * 0.6)
		}
		if e != picked || v.Progress == 0 {
			l.drawTube(c, *at, tube, e)
		}
	}
	l.drawObstacles(c, v)
	l.drawRings(c, v.Suspects)
	switch {
	case len(v.Pours) == 0:
	case v.Progress == 0:
		l.drawLanding(c, v)
		l.drawArrows(c, v)
	case l.balls || l.drain:
		l.drawFlight(c, v)
	default:
		l.drawPouring(c, v)
	}
}

// drawObstacles draws over the tubes, since the sprites of those need a plain
// background.
func (l layout) drawObstacles(c *canvas.Canvas, v View) {
	for t, tube := range v.Tubes {
		if v.Progress == 0 || t != v.Pours[0].To && t != v.Pours[0].From {
			l.drawBarrier(c, l.stands[t].Rect, tube)
		}
	}
	for _, tube := range v.Tubes {
		if key := tube.Barrier.Until.Key; key != nil && l.has(*key) && (v.Progress == 0 || key.Tube != v.Pours[0].From) {
			l.drawKey(c, l.stands[key.Tube].Rect, *key)
		}
	}
	for _, pour := range v.Pours {
		for _, t := range pour.Opens {
			l.drawBurst(c, l.stands[t].Rect)
		}
	}
}

// drawLanding dots the slots that the first pour fills.
func (l layout) drawLanding(c *canvas.Canvas, v View) {
	first := v.Pours[0]
	for i := range first.Cells {
		slot := l.slot(l.stands[first.To].Rect, len(v.Tubes[first.To].Colors)+i)
		radius := math.Round(l.unit * 0.16)
		c.Circle(slot.Center(), radius+math.Ceil(l.unit*0.03), theme.Text)
		c.Circle(slot.Center(), radius, l.Swatch(first.Color).Color)
	}
}

func (l layout) drawArrows(c *canvas.Canvas, v View) {
	routes := l.routes(v.Pours)
	if !v.Numbered {
		c.EdgedArrow(canvas.Smooth(routes[0], l.unit*0.3), l.unit*0.15, theme.Accent, l.unit*0.05, theme.Panel)
		return
	}
	// Each arrow has the colour that it carries, and earlier ones lie on top.
	for i := len(routes) - 1; i >= 0; i-- {
		col, edge := l.Swatch(v.Pours[i].Color).Color, theme.Page
		if palette.Ink(col) == theme.Text {
			edge = canvas.Mix(col, theme.Text, 0.7)
		}
		c.EdgedArrow(canvas.Smooth(routes[i], l.unit*0.3), max(l.unit*0.1, smallestArrow), col, l.unit*0.025, edge)
	}
	size := max(l.unit*0.5, smallestBadge)
	for i, at := range l.badgeSpots(routes, theme.BadgeWidth(v.Pours[len(routes)-1].Number, size)) {
		theme.Badge(c, v.Pours[i].Number, at, size, theme.Text)
	}
}

// badgeSpots finds a spot on each route, near its start, where a badge of the
// given width hides little of the other routes and none of the other badges.
func (l layout) badgeSpots(routes [][]canvas.Point, width float64) []canvas.Point {
	var spots []canvas.Point
	for i, route := range routes {
		best, least := route[1], math.Inf(1)
		half, corner := canvas.Length(route)/2, canvas.Length(route[:2])
		if l.drain {
			corner = 0 // on the tap, since the gap belongs to two tubes
		}
		for along := min(width*0.8, corner); along <= max(half, corner); along += width / 8 {
			at := canvas.Cut(route, along, along)[0]
			cost := math.Abs(along-corner) / width * 0.2
			for _, other := range spots {
				cost += 8 * max(0, 1.15-other.Sub(at).Len()/width)
			}
			for j, other := range routes {
				if j != i {
					cost += 2 * max(0, 0.7-distanceTo(other, at)/width)
				}
			}
			if cost < least {
				best, least = at, cost
			}
		}
		spots = append(spots, best)
	}
	return spots
}

// distanceTo measures from p to a route, whose parts are level or upright.
func distanceTo(route []canvas.Point, p canvas.Point) float64 {
	least := math.Inf(1)
	for i := 1; i < len(route); i++ {
		a, b := route[i-1], route[i]
		nearest := canvas.Pt(min(max(p.X, min(a.X, b.X)), max(a.X, b.X)), min(max(p.Y, min(a.Y, b.Y)), max(a.Y, b.Y)))
		least = min(least, nearest.Sub(p).Len())
	}
	return least
}

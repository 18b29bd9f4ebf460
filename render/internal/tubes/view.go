package tubes

import (
	"math"

	"github.com/unstuck/unstuck/render/internal/canvas"
	"github.com/unstuck/unstuck/render/internal/theme"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A Pour carries some cells of one colour between two tubes, counted from zero.
type Pour struct {
	From, To int
	Color    string
	Cells    int
	// Number is the step's number.
	Number int
}

// A View is a position and what to show on it. Its suspects are ringed.
type View struct {
	colorsort.Draft
	// Pours are drawn as arrows. The first starts from this position.
	Pours    []Pour
	Numbered bool
	// Progress above 0 and below 1 shows the first pour under way.
	Progress float64
	// Selected is the number of a tube to lift, counted from 1.
	Selected int
}

// Draw draws v into area, which has the proportions of Size(len(v.Pours)).
func (r *Rack) Draw(c *canvas.Canvas, area canvas.Rect, v View) {
	for _, s := range r.swatches {
		c.Reserve(s.Color)
	}
	l := r.layout(area, len(v.Pours))
	for i, tube := range v.Tubes {
		at, picked := l.places[i].Rect, i+1 == v.Selected
		if picked {
			at.Y -= math.Round(l.unit * 0.5)
		}
		if len(v.Pours) > 0 && (i == v.Pours[0].From || i == v.Pours[0].To) {
			picked = true
		}
		l.drawTube(c, at, tube.Colors, picked)
		l.drawNumber(c, i, tube.Mark, picked)
	}
	for _, cell := range v.Suspects {
		l.ring(c, cell)
	}
	if len(v.Pours) > 0 {
		l.drawPours(c, v)
	}
}

func (l layout) drawPours(c *canvas.Canvas, v View) {
	// Dots show how far the first pour fills its tube.
	first := v.Pours[0]
	for i := range first.Cells {
		slot := l.slot(l.places[first.To].Rect, len(v.Tubes[first.To].Colors)+i)
		c.Circle(slot.Center(), l.unit*0.17, theme.Text)
		c.Circle(slot.Center(), l.unit*0.13, l.Swatch(first.Color).Color)
	}

	routes := l.routes(v.Pours)
	width := l.unit * 0.13
	if len(routes) > 1 {
		width = l.unit * 0.09
	}
	// Earlier pours lie on top.
	for i := len(routes) - 1; i >= 0; i-- {
		c.EdgedArrow(canvas.Smooth(routes[i], l.unit*0.35), width, theme.Series(i), l.unit*0.04, theme.Panel)
	}
	for i := len(routes) - 1; i >= 0 && v.Numbered; i-- {
		theme.Badge(c, v.Pours[i].Number, routes[i][1], l.unit*0.46, theme.Series(i))
	}
}

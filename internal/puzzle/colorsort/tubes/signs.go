package tubes

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// drawSign shows what removes a barrier, in a badge of the given height: the
// colour to finish, the tubes to finish, a counter, or a padlock.
func (l layout) drawSign(c *canvas.Canvas, center canvas.Point, size float64, until colorsort.Condition) {
	switch {
	case until.Color != "":
		swatch := l.Swatch(until.Color)
		c.Circle(center, size*0.56, theme.Page)
		c.Circle(center, size*0.5, theme.Text)
		c.Circle(center, size*0.43, swatch.Color)
		c.Label(swatch.Label, center, c.Fit(swatch.Label, size*0.62, size*0.66), palette.Ink(swatch.Color))
	case until.More != 0:
		// A square display, since a round number is a step's.
		display, count := canvas.Around(center, size*1.1, size*0.95), strconv.Itoa(until.More)
		c.RoundRect(display, size*0.1, theme.Accent)
		c.RoundRect(display.Inset(size*0.07), size*0.05, theme.Page)
		c.Label(count, center, c.Fit(count, size*0.8, size*0.85), theme.Accent)
	case len(until.Tubes) > 0:
		drawNeighbours(c, center, size, until.Tubes)
	case until.Key != nil:
		drawPadlock(c, center, size, l.keyColor(*until.Key))
	default:
		drawPadlock(c, center, size, theme.Muted)
	}
}

// drawNeighbours lists the tubes of which one must be finished.
func drawNeighbours(c *canvas.Canvas, center canvas.Point, size float64, tubes []int) {
	const maxListed = 3
	var numbers []string
	for _, t := range tubes[:min(len(tubes), maxListed)] {
		numbers = append(numbers, strconv.Itoa(t+1))
	}
	text := strings.Join(numbers, "/")
	if len(tubes) > maxListed {
		text += "…"
	}
	letters := c.Fit(text, size*0.62, size*1.6)
	plate := canvas.Around(center, max(c.TextWidth(text, letters)+size*0.24, size*0.8), size*0.8)
	c.RoundRect(plate.Inset(-size*0.06), size*0.22, theme.Page)
	c.RoundRect(plate, size*0.16, theme.Text)
	c.Label(text, center, letters, theme.Page)
}

// keyColor pairs a key with its padlocks.
func (r *Rack) keyColor(key colorsort.Cell) color.RGBA {
	return theme.Series(max(slices.Index(r.keys, key), 0))
}

func drawPadlock(c *canvas.Canvas, center canvas.Point, size float64, col color.RGBA) {
	body := canvas.Around(center.Add(canvas.Pt(0, size*0.16)), size*0.86, size*0.66)
	shackle := body.At(0.5, -0.08)
	c.Ring(shackle, size*0.26, size*0.26, theme.Page)
	c.RoundRect(body.Inset(-size*0.07), size*0.19, theme.Page)
	c.Ring(shackle, size*0.26, size*0.13, col)
	c.RoundRect(body, size*0.12, col)
	c.Circle(body.At(0.5, 0.42), size*0.1, theme.Page)
	c.Rect(canvas.Around(body.At(0.5, 0.62), size*0.08, size*0.24), theme.Page)
}

// drawKey stands a key at the side of the cell that holds it.
func (l layout) drawKey(c *canvas.Canvas, at canvas.Rect, key colorsort.Cell) {
	center := canvas.Pt(at.X+at.W-l.unit*0.03, l.slot(at, key.Level).Center().Y)
	pt := func(x, y float64) canvas.Point { return center.Add(canvas.Pt(x, y).Mul(l.unit)) }
	stroke := func(width float64, col color.RGBA) {
		c.Ring(pt(0, -0.2), l.unit*0.13, width, col)
		c.Line([]canvas.Point{pt(0, -0.05), pt(0, 0.33), pt(0.15, 0.33)}, width, col)
		c.Line([]canvas.Point{pt(0, 0.16), pt(0.13, 0.16)}, width, col)
	}
	stroke(l.unit*0.21, theme.Page)
	stroke(l.unit*0.1, l.keyColor(key))
}

// drawBurst marks a tube that one of the steps in the picture opens.
func (l layout) drawBurst(c *canvas.Canvas, at canvas.Rect) {
	const rays = 4
	center := at.At(1.05, 0).Add(canvas.Pt(0, l.unit*0.25))
	star := func(size float64) (points []canvas.Point) {
		for i := range 2 * rays {
			sin, cos := math.Sincos(float64(i) * math.Pi / rays)
			points = append(points, center.Add(canvas.Pt(cos, sin).Mul(l.unit*size/float64(1+2*(i%2)))))
		}
		return points
	}
	c.Polygon(star(0.42), theme.Page)
	c.Polygon(star(0.32), theme.Good)
}

package tubes

import (
	"encoding/binary"
	"image/color"
	"math"
	"strconv"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/render/internal/canvas"
	"github.com/unstuck/unstuck/render/internal/theme"
	"github.com/unstuck/unstuck/solver/colorsort"
)

var (
	glassColor = canvas.Hex(0x7f8bb8)
	airColor   = canvas.Hex(0x2a3152)
	haloColor  = canvas.Hex(0x46528f)
)

// mostGlossy is how many colours leave room in the palette for highlights.
const mostGlossy = 32

// A tubeKey determines the picture of a tube.
type tubeKey struct {
	cells  string
	picked bool
}

// drawTube draws a tube that holds colors, top first. A picked tube stands out.
func (l layout) drawTube(c *canvas.Canvas, at canvas.Rect, colors []string, picked bool) {
	var cells []byte
	for _, name := range colors {
		cells = binary.AppendUvarint(cells, uint64(l.index[name]))
	}
	halo := at.Inset(-math.Floor(l.unit * (pitch - 1) * 0.45))
	overflow := float64(max(len(colors)-l.height, 0)) * l.cell
	bounds := canvas.Rect{X: halo.X, Y: halo.Y - overflow, W: halo.W, H: halo.H + overflow}
	c.Sprite(tubeKey{string(cells), picked}, bounds, func() {
		glass := glassColor
		if picked {
			glass = theme.Text
			c.Cup(halo, l.unit*0.25, halo.W, haloColor)
		}
		c.Cup(at, 0, l.unit, glass)
		c.Cup(l.inside(at), 0, l.unit, airColor)
		c.RoundRect(l.lip(at), l.unit, glass)
		if l.balls {
			for i, name := range colors {
				l.drawBall(c, l.slot(at, len(colors)-1-i).Center(), name)
			}
		} else {
			l.drawWater(c, at, colors)
		}
	})
}

func (l layout) inside(at canvas.Rect) canvas.Rect {
	return canvas.Rect{X: at.X + l.glass, Y: at.Y, W: at.W - 2*l.glass, H: at.H - l.glass}
}

func (l layout) lip(at canvas.Rect) canvas.Rect {
	out := math.Round(l.unit * 0.1)
	return canvas.Rect{X: at.X - out, Y: at.Y - l.glass, W: at.W + 2*out, H: math.Round(l.unit * 0.14)}
}

func (l layout) drawWater(c *canvas.Canvas, at canvas.Rect, colors []string) {
	for i, name := range colors {
		level := len(colors) - 1 - i
		slot, swatch := l.slot(at, level), l.Swatch(name)
		l.drawLiquid(c, at, slot, swatch.Color)
		if name == colorsort.Hidden && i > 0 {
			c.Rect(canvas.Rect{X: slot.X, Y: slot.Y, W: slot.W, H: max(l.glass/2, 1)}, airColor)
		}
		center := slot.Center()
		if level == 0 {
			center.Y -= l.cell * 0.07 // clear of the round bottom
		}
		l.drawLabel(c, center, swatch)
	}
}

// drawLiquid fills the part of a tube that lies in band.
func (l layout) drawLiquid(c *canvas.Canvas, at, band canvas.Rect, col color.RGBA) {
	inside := l.inside(at)
	if band.Y < inside.Y {
		c.Rect(band, col)
		return
	}
	c.Clipped(band, func() {
		c.Cup(inside, 0, l.unit, col)
		if len(l.swatches) <= mostGlossy {
			streak := canvas.Rect{X: inside.X + l.glass*0.8, Y: inside.Y, W: l.glass, H: inside.H - l.unit*0.4}
			c.Rect(streak, canvas.Mix(col, theme.Text, 0.35))
		}
	})
}

func (l layout) drawBall(c *canvas.Canvas, center canvas.Point, name string) {
	swatch := l.Swatch(name)
	radius := (min(l.cell, l.unit-2*l.glass) - max(1, math.Round(l.unit*0.03))) / 2
	if len(l.swatches) > mostGlossy {
		c.Circle(center, radius, swatch.Color)
	} else {
		c.Circle(center, radius, canvas.Mix(swatch.Color, theme.Page, 0.25))
		c.Circle(center.Add(canvas.Pt(-0.05, -0.07).Mul(radius)), radius*0.9, swatch.Color)
		c.Circle(center.Add(canvas.Pt(-0.42, -0.58).Mul(radius)), radius*0.15, canvas.Mix(swatch.Color, theme.Text, 0.6))
	}
	l.drawLabel(c, center, swatch)
}

func (l layout) drawLabel(c *canvas.Canvas, center canvas.Point, s palette.Swatch) {
	c.Label(s.Label, center, c.Fit(s.Label, l.unit*0.52, l.unit*0.64), palette.Ink(s.Color))
}

// drawNumber writes a tube's number below it, with its mark.
func (l layout) drawNumber(c *canvas.Canvas, tube int, mark colorsort.Mark, picked bool) {
	center := l.places[tube].At(0.5, 1).Add(canvas.Pt(0, l.unit*0.5))
	text, size, ink := strconv.Itoa(tube+1), l.unit*0.54, theme.Muted
	if picked {
		ink = theme.Text
		size *= 1.15
	}
	if mark == colorsort.Unmarked {
		c.Label(text, center, size, ink)
		return
	}
	radius := l.unit * 0.22
	width := c.TextWidth(text, size) + 2.3*radius
	c.Text(text, canvas.Pt(center.X-width/2, center.Y), size, ink)
	center.X += width/2 - radius
	long, short := math.Round(radius*1.3), math.Round(radius*0.36)
	if mark == colorsort.EndFull {
		c.Circle(center, radius, theme.Good)
		c.Rect(canvas.Around(center, short, long), theme.Page)
	} else {
		c.Circle(center, radius, theme.Bad)
	}
	c.Rect(canvas.Around(center, long, short), theme.Page)
}

// ring draws attention to a cell.
func (l layout) ring(c *canvas.Canvas, cell colorsort.Cell) {
	if cell.Tube < 0 || cell.Tube >= len(l.places) || cell.Level < 0 || cell.Level >= l.tallest {
		return
	}
	around := canvas.Around(l.slot(l.places[cell.Tube].Rect, cell.Level).Center(), l.unit*1.3, l.cell+l.unit*0.12)
	c.Outline(around.Inset(-l.unit*0.035), l.unit*0.4, l.unit*0.16, theme.Page)
	c.Outline(around, l.unit*0.365, l.unit*0.09, theme.Text)
}

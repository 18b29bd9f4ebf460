package tubes

import (
	"encoding/binary"
	"image/color"
	"math"
	"strconv"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver/colorsort"
)

var (
	glassColor = canvas.Hex(0x7f8bb8)
	airColor   = canvas.Hex(0x2a3152)
	haloColor  = canvas.Hex(0x46528f)
)

// maxGlossy is how many colours leave room in the palette for highlights and
// dimmed tubes.
const maxGlossy = 24

// dimming is how far the tubes outside a step fade into the panel.
const dimming = 0.3

// look returns how a colour is drawn, and the ink of its label.
func (l layout) look(name string) (s palette.Swatch, ink color.RGBA) {
	s = l.Swatch(name)
	ink = palette.Ink(s.Color)
	if l.dim {
		s.Color = canvas.Mix(s.Color, theme.Panel, dimming)
		if ink == theme.Text {
			ink = canvas.Mix(ink, theme.Panel, dimming/2)
		}
	}
	return s, ink
}

// An emphasis is how much a tube draws the eye.
type emphasis int

const (
	plain emphasis = iota
	picked
	dimmed
)

// A tubeKey determines the picture of a tube.
type tubeKey struct {
	cells string
	size  int
	emphasis
}

// drawTube draws a tube and its cells, without its barrier.
func (l layout) drawTube(c *canvas.Canvas, s stand, tube colorsort.Tube, e emphasis) {
	at, colors := s.Rect, tube.Colors
	var cells []byte
	for i, name := range colors {
		if Covered(tube, i) {
			cells = binary.AppendUvarint(cells, uint64(len(l.index)))
		}
		cells = binary.AppendUvarint(cells, uint64(l.index[name]))
	}
	halo := at.Inset(-math.Floor(l.unit * (pitch - 1) * 0.45))
	overflow := float64(max(len(colors)-s.size, 0)) * l.cell
	bounds := canvas.Rect{X: halo.X, Y: halo.Y - overflow, W: halo.W, H: halo.H + overflow}
	c.Sprite(tubeKey{string(cells), s.size, e}, bounds, func() {
		glass := glassColor
		switch e {
		case picked:
			glass = theme.Text
			c.Cup(halo, l.unit*0.2, halo.W, haloColor)
		case dimmed:
			glass, l.dim = canvas.Mix(glass, theme.Panel, dimming), true
		}
		c.Cup(at, 0, l.unit, glass)
		c.Cup(l.inside(at), 0, l.unit, airColor)
		l.drawMouth(c, at, glass)
		if l.drain {
			l.drawTap(c, at, glass)
		}
		for level := 1; l.ruled && level <= s.size; level++ {
			line := l.slot(at, level-1)
			line.W, line.H = line.W*0.35, max(l.glass*0.7, 1)
			c.Rect(line, glass)
		}
		for i, name := range colors {
			switch level := len(colors) - 1 - i; {
			case Covered(tube, i):
				l.drawCovered(c, at, level, name)
			case l.balls:
				l.drawBall(c, l.slot(at, level).Center(), name)
			default:
				l.drawWater(c, at, level, name)
				l.drawLabel(c, l.middle(at, level), name)
			}
		}
	})
}

func (l layout) inside(at canvas.Rect) canvas.Rect {
	return canvas.Rect{X: at.X + l.glass, Y: at.Y, W: at.W - 2*l.glass, H: at.H - l.glass}
}

// drawMouth draws the rim as a ring seen from a little above, so that the tube
// is plainly open at this end.
func (l layout) drawMouth(c *canvas.Canvas, at canvas.Rect, glass color.RGBA) {
	out, up := math.Round(l.unit*0.09), math.Round(l.unit*0.11)
	rim := canvas.Rect{X: at.X - out, Y: at.Y - up, W: at.W + 2*out, H: 2*l.glass + up}
	c.RoundRect(rim, l.unit, glass)
	c.RoundRect(rim.Inset(l.glass), l.unit, theme.Page)
}

func (l layout) drawWater(c *canvas.Canvas, at canvas.Rect, level int, name string) {
	slot := l.slot(at, level)
	swatch, _ := l.look(name)
	l.drawLiquid(c, at, slot, swatch.Color)
	if name == colorsort.Hidden { // which never runs into its neighbour
		c.Rect(canvas.Rect{X: slot.X, Y: slot.Y, W: slot.W, H: max(l.glass/2, 1)}, airColor)
	}
}

// middle returns where a cell's label goes, clear of the round bottom.
func (l layout) middle(at canvas.Rect, level int) canvas.Point {
	center := l.slot(at, level).Center()
	if level == 0 && !l.balls {
		center.Y -= l.cell * 0.07
	}
	return center
}

// drawCovered draws a cell as the game does, with a question mark, and on it a
// patch of the colour that is known to be there.
func (l layout) drawCovered(c *canvas.Canvas, at canvas.Rect, level int, name string) {
	center := l.middle(at, level)
	cover, mark := l.look(colorsort.Hidden)
	if l.balls {
		c.Circle(center, l.cell*0.48, cover.Color)
	} else {
		l.drawWater(c, at, level, colorsort.Hidden)
	}
	swatch, ink := l.look(name)
	patch := canvas.Around(center.Add(canvas.Pt(l.unit*0.12, 0)), l.unit*0.54, l.unit*0.52)
	c.RoundRect(patch, l.unit*0.18, swatch.Color)
	c.Label(swatch.Label, patch.Center(), c.Fit(swatch.Label, l.unit*0.42, patch.W*0.88), ink)
	c.Label(colorsort.Hidden, center.Add(canvas.Pt(-l.unit*0.28, 0)), l.unit*0.4, mark)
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
		if len(l.swatches) <= maxGlossy && !l.dim {
			streak := canvas.Rect{X: inside.X, Y: inside.Y, W: l.glass * 1.4, H: inside.H}
			c.Clipped(streak, func() { c.Cup(inside, 0, l.unit, canvas.Mix(col, theme.Text, 0.3)) })
			streak.X += inside.W - streak.W
			c.Clipped(streak, func() { c.Cup(inside, 0, l.unit, canvas.Mix(col, theme.Page, 0.18)) })
		}
	})
}

func (l layout) drawBall(c *canvas.Canvas, center canvas.Point, name string) {
	swatch, _ := l.look(name)
	radius := (min(l.cell, l.unit-2*l.glass) - max(1, math.Round(l.unit*0.03))) / 2
	if len(l.swatches) > maxGlossy || l.dim {
		c.Circle(center, radius, swatch.Color)
	} else {
		c.Circle(center, radius, canvas.Mix(swatch.Color, theme.Page, 0.25))
		c.Circle(center.Add(canvas.Pt(-0.05, -0.07).Mul(radius)), radius*0.91, canvas.Mix(swatch.Color, theme.Text, 0.4))
		c.Circle(center, radius*0.87, swatch.Color)
	}
	l.drawLabel(c, center, name)
}

func (l layout) drawLabel(c *canvas.Canvas, center canvas.Point, name string) {
	s, ink := l.look(name)
	width := l.unit * 0.66
	if l.balls {
		width = l.unit * 0.56
	}
	c.Label(s.Label, center, c.Fit(s.Label, l.unit*0.52, width), ink)
}

// drawNumber writes a tube's number below it, with its mark.
func (l layout) drawNumber(c *canvas.Canvas, tube int, mark colorsort.Mark, e emphasis) {
	center := l.stands[tube].At(0.5, 1).Add(canvas.Pt(0, l.unit*(l.footing-0.3)))
	text, size, ink := strconv.Itoa(tube+1), l.unit*0.54, theme.Muted
	if e == picked {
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

// drawRings draws attention to cells, and ignores those off the rack.
func (l layout) drawRings(c *canvas.Canvas, cells []colorsort.Cell) {
	var rings []canvas.Rect
	for _, cell := range cells {
		if l.has(cell) {
			center := l.slot(l.stands[cell.Tube].Rect, cell.Level).Center()
			rings = append(rings, canvas.Around(center, l.unit*1.3, l.cell+l.unit*0.09))
		}
	}
	// The dark borders go first, so that neighbouring rings join.
	for _, r := range rings {
		c.Outline(r.Inset(-l.unit*0.035), l.unit*0.335, l.unit*0.16, theme.Page)
	}
	for _, r := range rings {
		c.Outline(r, l.unit*0.3, l.unit*0.09, theme.Text)
	}
}

package render

import (
	"image/color"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
)

// Sizes within a line, as fractions of its height.
const (
	lineText    = 0.7
	lineGap     = 0.28
	smallestFit = 0.42
)

// drawCaption writes a step's number and caption on one line.
func drawCaption(c *canvas.Canvas, line canvas.Rect, number int, what caption) {
	tint := theme.Accent
	if what.label != "" {
		tint = theme.Text // not to be taken for a second chip
	} else if what.color.A != 0 {
		tint = what.color
	}
	advance := func(width float64) canvas.Rect {
		taken := canvas.Rect{X: line.X, Y: line.Y, W: width, H: line.H}
		line.X, line.W = line.X+width+lineGap*line.H, line.W-width-lineGap*line.H
		return taken
	}
	theme.Badge(c, number, advance(theme.BadgeWidth(number, line.H)).Center(), line.H, tint)
	if what.label != "" {
		chip := advance(line.H * 1.05).Inset(line.H * 0.06)
		c.RoundRect(chip.Inset(-max(line.H*0.03, 1)), line.H*0.23, canvas.Mix(what.color, theme.Text, 0.3))
		c.RoundRect(chip, line.H*0.2, what.color)
		c.Label(what.label, chip.Center(), c.Fit(what.label, line.H*0.58, chip.W*0.8), palette.Ink(what.color))
	}
	drawLine(c, line, what.text, theme.Text)
}

// drawLine writes text from the left of line. Text that is too wide shrinks,
// and is cut where it would become too small to read.
func drawLine(c *canvas.Canvas, line canvas.Rect, text string, col color.RGBA) {
	size := max(c.Fit(text, lineText*line.H, line.W), smallestFit*line.H)
	for runes := []rune(text); len(runes) > 1 && c.TextWidth(text, size) > line.W+1; {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	c.Text(text, line.At(0, 0.5), size, col)
}

// A heading says what a picture or a panel shows.
type heading struct {
	title, detail string
	color         color.RGBA
}

// headingHeight is the height of a heading on a picture frameWidth wide.
const headingHeight = 132

func drawHeading(c *canvas.Canvas, area canvas.Rect, h heading) {
	top := canvas.Rect{X: area.X, Y: area.Y, W: area.W, H: area.H * 0.56}
	drawLine(c, top, h.title, h.color)
	drawLine(c, canvas.Rect{X: area.X, Y: top.Y + top.H, W: area.W, H: area.H * 0.32}, h.detail, theme.Muted)
}

package draw

import (
	"image/color"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// Sizes within a line, as fractions of its height.
const (
	lineText    = 0.7
	lineGap     = 0.28
	smallestFit = 0.42
	chipWidth   = 1.05
)

// An artist paints one puzzle, and writes in one language.
type artist struct {
	puzzle.Painter
	say.Language
	proceed func(pixels int) error
}

// ask is [Options.Proceed].
func (a artist) ask(pixels int) error {
	if a.proceed == nil {
		return nil
	}
	return a.proceed(pixels)
}

// A caption is a [puzzle.Caption] in the reader's language.
type caption struct {
	text, label string
	color       color.RGBA
}

func (a artist) caption(s puzzle.MarkedStep) caption {
	what := puzzle.Caption{Text: s.Text}
	if own, ok := a.Painter.(puzzle.Captioner); ok {
		what = own.Caption(s)
	}
	return caption{strings.ReplaceAll(a.Say(what.Text), "->", "→"), what.Label, what.Color}
}

// short reports whether the caption may stand beside another on a sheet.
func (c caption) short() bool { return utf8.RuneCountInString(c.text) <= 13 }

// width returns the room that drawCaption would like, in heights of its line.
func (c caption) width(number int) float64 {
	width := theme.BadgeWidth(number, 1) + lineGap + lineText*canvas.Measure(c.text)
	if c.label != "" {
		width += chipWidth + lineGap
	}
	return width
}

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
		chip := advance(line.H * chipWidth).Inset(line.H * 0.06)
		c.RoundRect(chip.Inset(-max(line.H*0.03, 1)), line.H*0.23, canvas.Mix(what.color, theme.Text, 0.3))
		c.RoundRect(chip, line.H*0.2, what.color)
		c.Label(what.label, chip.Center(), c.Fit(what.label, line.H*0.58, chip.W*0.8), palette.Ink(what.color))
	}
	drawLine(c, line, what.text, theme.Text)
}

// drawLine writes text from the left of line. Text that is too wide shrinks. Where
// it would become too small to read it breaks in two, and what still does not
// fit is cut.
func drawLine(c *canvas.Canvas, line canvas.Rect, text string, col color.RGBA) {
	size := max(c.Fit(text, lineText*line.H, line.W), smallestFit*line.H)
	parts := breakInTwo(text, func(part string) bool { return c.TextWidth(part, size) <= line.W+1 })
	for i, part := range parts {
		c.Text(part, line.At(0, (float64(i)+0.5)/float64(len(parts))), size, col)
	}
}

// breakInTwo returns text if it fits, and else two lines that do.
func breakInTwo(text string, fits func(string) bool) []string {
	if fits(text) {
		return []string{text}
	}
	var lines []string
	for i := strings.LastIndexByte(text, ' '); i > 0; i = strings.LastIndexByte(text[:i], ' ') {
		if fits(text[:i]) {
			lines, text = append(lines, text[:i]), text[i+1:]
			break
		}
	}
	for runes := []rune(text); len(runes) > 1 && !fits(text); {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return append(lines, text)
}

// A heading says what a picture or a panel shows.
type heading struct {
	title, detail say.Text
	color         color.RGBA
}

// headingHeight is the height of a heading on a picture frameWidth wide.
const headingHeight = 148

// The parts of that height that its two lines take.
const titleShare, detailShare = 0.52, 0.38

func (a artist) drawHeading(c *canvas.Canvas, area canvas.Rect, h heading) {
	top := canvas.Rect{X: area.X, Y: area.Y, W: area.W, H: area.H * titleShare}
	drawLine(c, top, a.Say(h.title), h.color)
	drawLine(c, canvas.Rect{X: area.X, Y: top.Y + top.H, W: area.W, H: area.H * detailShare}, a.Say(h.detail), theme.Muted)
}

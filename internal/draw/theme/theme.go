// Package theme holds the look that the pictures of all puzzles share.
package theme

import (
	"image/color"
	"strconv"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/palette"
)

// The colours of everything but the puzzles' own pieces.
var (
	Page  = canvas.Hex(0x0f1326)
	Panel = canvas.Hex(0x1c2240)
	Text  = canvas.Hex(0xffffff)
	Muted = canvas.Hex(0xa3add1)
	// Accent picks out what a step or a player has chosen.
	Accent = canvas.Hex(0xffd166)
	Good   = canvas.Hex(0x5ee0a0)
	Bad    = canvas.Hex(0xff6b7a)
)

var series = [...]color.RGBA{
	Accent, canvas.Hex(0x5cd6ff), canvas.Hex(0xff8ad0), canvas.Hex(0xa8f05a),
	canvas.Hex(0xc0a2ff), canvas.Hex(0xff9257), Text, canvas.Hex(0x4be8cd),
}

// Series returns a bright colour for the i-th of several steps in one picture,
// counted from zero. The first is Accent.
func Series(i int) color.RGBA { return series[i%len(series)] }

// Badge draws a step's number on a disc, which widens for a long number.
func Badge(c *canvas.Canvas, number int, center canvas.Point, height float64, fill color.RGBA) {
	text := strconv.Itoa(number)
	r := canvas.Around(center, BadgeWidth(number, height), height)
	c.RoundRect(r.Inset(-height/14), height, Page)
	c.RoundRect(r, height, fill)
	c.Label(text, center, c.Fit(text, height*0.68, r.W-height*0.24), palette.Ink(fill))
}

// BadgeWidth returns how wide Badge draws a number.
func BadgeWidth(number int, height float64) float64 {
	return height * max(1, 0.28+0.36*float64(len(strconv.Itoa(number))))
}

// Package canvas draws anti-aliased shapes and text straight into a paletted
// image, which takes a quarter of the memory of RGBA and encodes far faster.
//
// Coordinates are pixels from the top left. A colour may be translucent; see
// [Fade]. A Canvas is not safe for concurrent use, but separate ones are.
package canvas

import (
	"image"
	"image/color"
	"sync"
)

// A Canvas is a picture being drawn.
type Canvas struct {
	pix    []uint8
	bounds image.Rectangle
	clip   image.Rectangle
	colors colorTable

	boxes   map[boxKey]*mask
	glyphs  map[glyphKey]*glyph
	sprites map[spriteKey][]uint8
	// spriteBytes counts the pixels that sprites holds.
	spriteBytes int
	scratch     *scratch
}

// maxSpriteBytes bounds the memory of one canvas's sprites.
const maxSpriteBytes = 4 << 20

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// New returns a canvas filled with an opaque background.
func New(width, height int, background color.RGBA) *Canvas {
	c := &Canvas{
		bounds:  image.Rect(0, 0, width, height),
		boxes:   map[boxKey]*mask{},
		glyphs:  map[glyphKey]*glyph{},
		sprites: map[spriteKey][]uint8{},
		scratch: scratches.Get().(*scratch),
	}
	c.clip = c.bounds
	c.scratch.pix = resize(c.scratch.pix, width*height)
	c.pix = c.scratch.pix
	c.Reserve(background)
	clear(c.pix)
	return c
}

// Release lets another canvas reuse this one's memory. Neither the canvas nor
// its Image may be used afterwards.
func (c *Canvas) Release() {
	scratches.Put(c.scratch)
	*c = Canvas{}
}

// Image returns the picture so far. It shares the canvas's pixels. Its palette
// only ever grows, and leaves the last of the 256 entries free.
func (c *Canvas) Image() *image.Paletted {
	palette := make(color.Palette, len(c.colors.entries))
	for i, entry := range c.colors.entries {
		palette[i] = entry
	}
	return &image.Paletted{Pix: c.pix, Stride: c.bounds.Dx(), Rect: c.bounds, Palette: palette}
}

// Reserve makes sure that opaque colours come out exactly. A picture with more
// than about thirty of them must reserve them before edges fill the palette.
func (c *Canvas) Reserve(colors ...color.RGBA) {
	for _, col := range colors {
		c.colors.paint(col)
	}
}

// Clipped calls draw, and lets it change only the pixels in r.
func (c *Canvas) Clipped(r Rect, draw func()) {
	outer := c.clip
	c.clip = outer.Intersect(r.pixels())
	draw()
	c.clip = outer
}

type spriteKey struct {
	name any
	size image.Point
}

// Sprite calls draw to paint r, or copies the pixels that it painted for an
// equal key and size before. The key must be comparable, and must determine
// what lies behind the drawing too.
func (c *Canvas) Sprite(key any, r Rect, draw func()) {
	area := r.pixels()
	if area.Empty() || !area.In(c.clip) {
		c.Clipped(r, draw)
		return
	}
	id, width := spriteKey{key, area.Size()}, area.Dx()
	if saved, ok := c.sprites[id]; ok {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			saved = saved[copy(c.row(y)[area.Min.X:area.Max.X], saved):]
		}
		return
	}
	c.Clipped(r, draw)
	size := width * area.Dy()
	if size > maxSpriteBytes {
		return
	}
	if c.spriteBytes+size > maxSpriteBytes {
		// Positions come in order, so the old sprites are the least needed.
		clear(c.sprites)
		c.spriteBytes = 0
	}
	saved := c.scratch.sprite(c.spriteBytes, size)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		saved = append(saved, c.row(y)[area.Min.X:area.Max.X]...)
	}
	c.sprites[id] = saved
	c.spriteBytes += size
}

func (c *Canvas) row(y int) []uint8 {
	width := c.bounds.Dx()
	return c.pix[y*width : (y+1)*width]
}

func resize(buf []uint8, size int) []uint8 {
	if cap(buf) < size {
		return make([]uint8, size)
	}
	return buf[:size]
}

package canvas

import (
	"image/color"
	"math"
)

const (
	// full is the coverage of a pixel inside a shape; edges have 1 to full-1.
	full = 6
	// maxColors leaves one palette entry for a GIF's transparency.
	maxColors = 255
	// maxWithEdges stops edges from taking the last entries, which are kept
	// for the insides of shapes, where a wrong colour would show.
	maxWithEdges = 224
)

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

// Mix returns the colour a fraction t of the way from a to b.
func Mix(a, b color.RGBA, t float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(round(float64(a) + (float64(b)-float64(a))*t)) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// Fade returns c with an opacity from 0 to 1.
func Fade(c color.RGBA, opacity float64) color.RGBA { return Mix(color.RGBA{}, c, opacity) }

// A colorTable is a palette that grows as colours are needed.
type colorTable struct {
	entries []color.RGBA
	paints  map[color.RGBA]*paint
}

// A paint remembers what one colour makes of each palette entry under it.
type paint struct {
	color  color.RGBA
	opaque bool
	index  uint8 // of the colour itself, if it is opaque
	// ramps holds a palette index plus one for each coverage and each index
	// underneath, or zero before it is needed.
	ramps [full][256]uint8
}

func (t *colorTable) paint(c color.RGBA) *paint {
	p := t.paints[c]
	if p == nil {
		p = &paint{color: c, opaque: c.A == 0xff}
		if p.opaque {
			p.index = t.index(c, 0, maxColors)
		}
		if t.paints == nil {
			t.paints = map[color.RGBA]*paint{}
		}
		t.paints[c] = p
	}
	return p
}

// blend works out an entry of p.ramps.
func (t *colorTable) blend(p *paint, coverage, under uint8) uint8 {
	top, below := Fade(p.color, float64(coverage)/full), t.entries[under]
	over := func(a, b uint8) uint8 { return uint8(min(0xff, int(a)+(int(b)*int(0xff-top.A)+0x7f)/0xff)) }
	mixed := color.RGBA{R: over(top.R, below.R), G: over(top.G, below.G), B: over(top.B, below.B), A: 0xff}

	// A near colour serves an edge well enough, the more so as space runs out.
	tolerance, most := 8+len(t.entries)/10, maxWithEdges
	if coverage == full {
		tolerance, most = 3+len(t.entries)/24, maxColors-8
	}
	entry := t.index(mixed, tolerance, most) + 1
	p.ramps[coverage-1][under] = entry
	return entry
}

// index returns the entry nearest to c. It adds c if none is within tolerance
// and the palette has fewer than most entries.
func (t *colorTable) index(c color.RGBA, tolerance, most int) uint8 {
	best, least := 0, math.MaxInt
	for i, e := range t.entries {
		r, g, b := int(e.R)-int(c.R), int(e.G)-int(c.G), int(e.B)-int(c.B)
		if d := 3*r*r + 5*g*g + b*b; d < least {
			best, least = i, d
		}
	}
	if least > 9*tolerance*tolerance && len(t.entries) < most {
		best = len(t.entries)
		t.entries = append(t.entries, c)
	}
	return uint8(best)
}

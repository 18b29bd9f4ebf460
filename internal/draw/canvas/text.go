package canvas

import (
	"image"
	"image/color"
	"math"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// capHeight is the height of capitals and digits, as a fraction of the size.
const capHeight = 0.73

var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		panic("the embedded font is damaged: " + err.Error())
	}
	return f
})

// HasGlyph reports whether text can show r. Other characters come out as "?".
func HasGlyph(r rune) bool {
	index, err := typeface().GlyphIndex(nil, r)
	return err == nil && index != 0
}

type glyphKey struct {
	r    rune
	size int
}

type glyph struct {
	mask
	advance float64
}

// Text draws one line that starts at p.X, with its capitals centred on p.Y,
// and returns its width.
func (c *Canvas) Text(text string, p Point, size float64, col color.RGBA) float64 {
	x, baseline := p.X, round(p.Y+capHeight*math.Round(size)/2)
	for _, r := range text {
		g := c.glyph(r, size)
		c.stamp(&g.mask, image.Pt(round(x), baseline), col)
		x += g.advance
	}
	return x - p.X
}

// Label draws one line centred on p.
func (c *Canvas) Label(text string, p Point, size float64, col color.RGBA) {
	c.Text(text, Point{p.X - c.TextWidth(text, size)/2, p.Y}, size, col)
}

// TextWidth returns how wide text is at a size.
func (c *Canvas) TextWidth(text string, size float64) float64 {
	width := 0.0
	for _, r := range text {
		width += c.glyph(r, size).advance
	}
	return width
}

// Measure returns how wide text is at size 1, for layout before there is a canvas.
func Measure(text string) (width float64) {
	const size = 1000
	var buffer sfnt.Buffer
	for _, r := range text {
		index, _ := typeface().GlyphIndex(&buffer, r) // a missing glyph is about as wide as its stand-in
		advance, _ := typeface().GlyphAdvance(&buffer, index, fixed.I(size), font.HintingNone)
		width += float64(advance) / 64 / size
	}
	return width
}

// Fit returns the largest size, up to the given one, at which text is no wider
// than width.
func (c *Canvas) Fit(text string, size, width float64) float64 {
	if natural := c.TextWidth(text, size); natural > width {
		return max(math.Floor(math.Round(size)*width/natural), 1)
	}
	return size
}

func (c *Canvas) glyph(r rune, size float64) *glyph {
	key := glyphKey{r, max(round(size), 1)}
	g := c.glyphs[key]
	if g == nil {
		g = c.scratch.rasterize(key)
		c.glyphs[key] = g
	}
	return g
}

func (s *scratch) rasterize(key glyphKey) *glyph {
	f, size := typeface(), fixed.I(key.size)
	index, err := f.GlyphIndex(&s.font, key.r)
	if index == 0 && key.r != ' ' && unicode.IsSpace(key.r) { // as French puts before a colon
		return s.rasterize(glyphKey{' ', key.size})
	} else if err != nil || index == 0 {
		return s.rasterize(glyphKey{'?', key.size})
	}
	g := new(glyph)
	if advance, err := f.GlyphAdvance(&s.font, index, size, font.HintingNone); err == nil {
		g.advance = float64(advance) / 64
	}
	segments, err := f.LoadGlyph(&s.font, index, size, nil)
	if err != nil || len(segments) == 0 {
		return g
	}
	bounds := segments.Bounds()
	area := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
	s.raster.Reset(area.Dx(), area.Dy())
	for _, segment := range segments {
		var x, y [3]float32
		for i, p := range segment.Args {
			x[i], y[i] = float32(p.X)/64-float32(area.Min.X), float32(p.Y)/64-float32(area.Min.Y)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			s.raster.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			s.raster.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			s.raster.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			s.raster.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	s.trace(&g.mask, area.Min)
	return g
}

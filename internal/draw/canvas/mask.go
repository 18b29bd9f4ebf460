package canvas

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"
)

// scratch is the memory that one canvas hands on to the next.
type scratch struct {
	pix, alpha, sprites []uint8
	shape               mask
	raster              vector.Rasterizer
	font                sfnt.Buffer
}

// sprite returns an empty slice with room for size pixels, at an offset that
// no other sprite of this canvas uses.
func (s *scratch) sprite(offset, size int) []uint8 {
	s.sprites = resize(s.sprites, maxSpriteBytes)
	return s.sprites[offset : offset : offset+size]
}

// A span is a run of pixels in one row that a shape covers equally.
type span struct {
	y, from, to int32
	coverage    uint8
}

// A mask is a shape ready to be painted anywhere.
type mask struct{ spans []span }

func (m *mask) add(y, from, to int, coverage uint8) {
	if coverage > 0 && from < to {
		m.spans = append(m.spans, span{int32(y), int32(from), int32(to), coverage})
	}
}

// trace adds what the rasterizer holds to m, with its corner at origin.
func (s *scratch) trace(m *mask, origin image.Point) {
	bounds := s.raster.Bounds()
	width := bounds.Dx()
	s.alpha = resize(s.alpha, width*bounds.Dy())
	clear(s.alpha)
	s.raster.Draw(&image.Alpha{Pix: s.alpha, Stride: width, Rect: bounds}, bounds, image.Opaque, image.Point{})
	for y := range bounds.Dy() {
		row := s.alpha[y*width : (y+1)*width]
		for x := 0; x < width; {
			from, alpha := x, row[x]
			for x < width && row[x] == alpha {
				x++
			}
			m.add(origin.Y+y, origin.X+from, origin.X+x, uint8((int(alpha)*full+0x7f)/0xff))
		}
	}
}

// stamp paints m with its origin at a pixel.
func (c *Canvas) stamp(m *mask, at image.Point, col color.RGBA) {
	p := c.colors.paint(col)
	for _, s := range m.spans {
		c.run(p, at.Y+int(s.y), at.X+int(s.from), at.X+int(s.to), s.coverage)
	}
}

func (c *Canvas) run(p *paint, y, from, to int, coverage uint8) {
	from, to = max(from, c.clip.Min.X), min(to, c.clip.Max.X)
	if y < c.clip.Min.Y || y >= c.clip.Max.Y || from >= to {
		return
	}
	pix := c.row(y)[from:to]
	if coverage == full && p.opaque {
		fill(pix, p.index)
		return
	}
	ramp := &p.ramps[coverage-1]
	for i, under := range pix {
		entry := ramp[under]
		if entry == 0 {
			entry = c.colors.blend(p, coverage, under)
		}
		pix[i] = entry - 1
	}
}

func fill(pix []uint8, index uint8) {
	const seed = 16
	for i := range pix[:min(seed, len(pix))] {
		pix[i] = index
	}
	for done := seed; done < len(pix); done *= 2 {
		copy(pix[done:], pix[:done])
	}
}

// A boxKey is a rounded rectangle's size and the radii of its top and bottom
// corners.
type boxKey struct {
	size        image.Point
	top, bottom float64
}

func (c *Canvas) box(key boxKey) *mask {
	if m := c.boxes[key]; m != nil {
		return m
	}
	width, height := key.size.X, key.size.Y
	m := &mask{spans: make([]span, 0, height+6*int(key.top+key.bottom))}
	for y := range height {
		// rise is how far the row lies beyond the centres of its corners.
		radius, rise := key.top, key.top-(float64(y)+0.5)
		if rise <= 0 {
			radius, rise = key.bottom, key.bottom-(float64(height-y)-0.5)
		}
		x := 0
		for ; rise > 0 && 2*x < width; x++ {
			run := max(radius-(float64(x)+0.5), 0)
			coverage := uint8(round(full * min(max(radius+0.5-math.Sqrt(run*run+rise*rise), 0), 1)))
			if coverage == full {
				break
			}
			m.add(y, x, x+1, coverage)
			m.add(y, max(width-x-1, x+1), width-x, coverage)
		}
		m.add(y, x, width-x, full)
	}
	c.boxes[key] = m
	return m
}

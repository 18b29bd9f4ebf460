package vision

import (
	"image"
	"image/color"
)

// A Picture is the small copy of a screenshot that all stages work on.
type Picture struct {
	W, H int
	Pix  []RGB
	// GX and GY are the steps in colour across each pixel, from left to right
	// and from top to bottom. An upright edge has a large GX.
	GX, GY []uint8
}

// At returns the pixel nearest to (x, y).
func (p *Picture) At(x, y int) RGB {
	return p.Pix[min(max(y, 0), p.H-1)*p.W+min(max(x, 0), p.W-1)]
}

// Inside reports whether (x, y) has neighbours on all sides, and so has edges.
func (p *Picture) Inside(x, y int) bool {
	return x >= 1 && y >= 1 && x < p.W-1 && y < p.H-1
}

// shrink averages blocks of factor by factor pixels, so thin lines fade but do
// not vanish.
func shrink(img image.Image, factor int) *Picture {
	bounds := img.Bounds()
	p := &Picture{W: bounds.Dx() / factor, H: bounds.Dy() / factor}
	p.Pix = make([]RGB, p.W*p.H)
	if ycc, ok := img.(*image.YCbCr); ok && bounds.Min == (image.Point{}) {
		p.shrinkYCbCr(ycc, factor)
	} else {
		p.shrinkRows(rowReader(img), factor)
	}
	return p
}

func (p *Picture) image() image.Image {
	img := image.NewRGBA(image.Rect(0, 0, p.W, p.H))
	for i, c := range p.Pix {
		*(*[4]uint8)(img.Pix[4*i:]) = [4]uint8{c[0], c[1], c[2], 0xff}
	}
	return img
}

// divider returns a multiplier m such that sum*m>>32 is sum/n for the sum of n
// bytes.
func divider(n int) uint64 { return 1<<32/uint64(n) + 1 }

// shrinkYCbCr averages the brightness only: colour is stored more coarsely, so
// two opposite corners of a block stand for it.
func (p *Picture) shrinkYCbCr(img *image.YCbCr, factor int) {
	if factor == 2 && img.SubsampleRatio == image.YCbCrSubsampleRatio420 {
		p.halve(img)
		return
	}
	sums := make([]uint32, p.W*factor)
	first, last := make([]int32, p.W), make([]int32, p.W)
	for x := range first {
		first[x], last[x] = int32(img.COffset(x*factor, 0)), int32(img.COffset((x+1)*factor-1, 0))
	}
	scale := divider(factor * factor)
	for y := range p.H {
		clear(sums)
		for dy := range factor {
			for x, v := range img.Y[(y*factor+dy)*img.YStride:][:len(sums)] {
				sums[x] += uint32(v)
			}
		}
		upper, lower := img.COffset(0, y*factor), img.COffset(0, (y+1)*factor-1)
		out := p.Pix[y*p.W:][:p.W]
		for x := range out {
			var sum uint32
			for _, v := range sums[x*factor:][:factor] {
				sum += v
			}
			i, j := upper+int(first[x]), lower+int(last[x])
			out[x][0], out[x][1], out[x][2] = color.YCbCrToRGB(uint8(uint64(sum)*scale>>32),
				uint8((int(img.Cb[i])+int(img.Cb[j]))/2), uint8((int(img.Cr[i])+int(img.Cr[j]))/2))
		}
	}
}

// halve is the quick way for a messenger's JPEG, whose colour is already stored
// at half the size.
func (p *Picture) halve(img *image.YCbCr) {
	for y := range p.H {
		upper, lower := img.Y[2*y*img.YStride:][:2*p.W], img.Y[(2*y+1)*img.YStride:][:2*p.W]
		out, cb, cr := p.Pix[y*p.W:][:p.W], img.Cb[y*img.CStride:][:p.W], img.Cr[y*img.CStride:][:p.W]
		for x := range out {
			sum := uint(upper[2*x]) + uint(upper[2*x+1]) + uint(lower[2*x]) + uint(lower[2*x+1])
			out[x][0], out[x][1], out[x][2] = color.YCbCrToRGB(uint8(sum/4), cb[x], cr[x])
		}
	}
}

// shrinkRows adds up the three channels at once, in 21 bits each.
func (p *Picture) shrinkRows(row func(y int) []uint8, factor int) {
	const mask = 1<<21 - 1
	sums := make([]uint64, p.W*factor)
	scale := divider(factor * factor)
	for y := range p.H {
		clear(sums)
		for dy := range factor {
			src := row(y*factor + dy)
			for x := range sums {
				s := src[4*x : 4*x+3 : 4*x+3]
				sums[x] += uint64(s[0]) | uint64(s[1])<<21 | uint64(s[2])<<42
			}
		}
		out := p.Pix[y*p.W:][:p.W]
		for x := range out {
			var sum uint64
			for _, v := range sums[x*factor:][:factor] {
				sum += v
			}
			out[x] = RGB{uint8(sum & mask * scale >> 32), uint8(sum >> 21 & mask * scale >> 32), uint8(sum >> 42 * scale >> 32)}
		}
	}
}

// rowReader returns a function that gives a row of img at four bytes a pixel,
// valid until the next call. Transparent parts are black.
func rowReader(img image.Image) func(y int) []uint8 {
	bounds := img.Bounds()
	buffer := make([]uint8, 4*bounds.Dx())
	put := func(x int, r, g, b uint32) {
		buffer[4*x], buffer[4*x+1], buffer[4*x+2] = uint8(r>>8), uint8(g>>8), uint8(b>>8)
	}
	switch img := img.(type) {
	case *image.RGBA:
		return func(y int) []uint8 { return img.Pix[y*img.Stride:] }
	case *image.NRGBA:
		if img.Opaque() {
			return func(y int) []uint8 { return img.Pix[y*img.Stride:] }
		}
		return func(y int) []uint8 {
			for x := range bounds.Dx() {
				s := img.Pix[y*img.Stride+4*x:][:4]
				alpha := uint32(s[3]) + 1
				put(x, uint32(s[0])*alpha, uint32(s[1])*alpha, uint32(s[2])*alpha)
			}
			return buffer
		}
	case *image.Paletted:
		var table [256][4]uint8
		for i, c := range img.Palette[:min(len(img.Palette), len(table))] {
			r, g, b, _ := c.RGBA()
			table[i] = [4]uint8{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8)}
		}
		return func(y int) []uint8 {
			for x, i := range img.Pix[y*img.Stride:][:bounds.Dx()] {
				*(*[4]uint8)(buffer[4*x:]) = table[i]
			}
			return buffer
		}
	}
	at := func(x, y int) (r, g, b, a uint32) { return img.At(x, y).RGBA() }
	if direct, ok := img.(image.RGBA64Image); ok {
		at = func(x, y int) (r, g, b, a uint32) { return direct.RGBA64At(x, y).RGBA() }
	}
	return func(y int) []uint8 {
		for x := range bounds.Dx() {
			r, g, b, _ := at(bounds.Min.X+x, bounds.Min.Y+y)
			put(x, r, g, b)
		}
		return buffer
	}
}

func (p *Picture) findEdges() {
	p.GX, p.GY = make([]uint8, len(p.Pix)), make([]uint8, len(p.Pix))
	if p.W < 3 {
		return
	}
	// Each row is spread over 16 bits a channel, so that one word holds a pixel.
	above, row, below := make([]uint64, p.W), make([]uint64, p.W), make([]uint64, p.W)
	for y := range p.H {
		above, row, below = row, below, above
		for x := range below {
			c := &p.Pix[y*p.W+x]
			below[x] = uint64(c[0]) | uint64(c[1])<<16 | uint64(c[2])<<32
		}
		if y < 2 {
			continue
		}
		n := p.W - 2
		gx, gy := p.GX[(y-1)*p.W+1:][:n], p.GY[(y-1)*p.W+1:][:n]
		left, right, up, down := row[:n], row[2:][:n], above[1:][:n], below[1:][:n]
		for x := range n {
			gx[x], gy[x] = wordStep(left[x], right[x]), wordStep(up[x], down[x])
		}
	}
}

// wordStep is Step for pixels with 16 bits a channel, without branches.
func wordStep(a, b uint64) uint8 {
	const ones = 1 | 1<<16 | 1<<32
	d := (a | ones<<8) - b
	negative := ^d >> 8 & ones
	d = (d ^ negative*0xff) + negative
	return uint8(max(d&0xff, d>>16&0xff, d>>32&0xff))
}

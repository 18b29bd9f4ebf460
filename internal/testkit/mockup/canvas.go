package mockup

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A paint is red, green and blue, each from 0 to 1.
type paint [3]float64

func grey(v float64) paint { return paint{v, v, v} }

func hsv(hue, saturation, value float64) paint {
	channel := func(n float64) float64 {
		k := math.Mod(n+hue/60, 6)
		return value * (1 - saturation*clamp(min(k, 4-k)))
	}
	return paint{channel(5), channel(3), channel(1)}
}

func (p paint) mix(q paint, t float64) paint {
	return paint{p[0] + (q[0]-p[0])*t, p[1] + (q[1]-p[1])*t, p[2] + (q[2]-p[2])*t}
}

// distance is a rough perceptual one, on purpose not the reader's.
func (p paint) distance(q paint) float64 {
	r, g, b := p[0]-q[0], p[1]-q[1], p[2]-q[2]
	return math.Sqrt(0.8*r*r + 1.4*g*g + 0.6*b*b)
}

func (p paint) RGBA() (r, g, b, a uint32) {
	return uint32(p[0] * 0xffff), uint32(p[1] * 0xffff), uint32(p[2] * 0xffff), 0xffff
}

func clamp(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

// roundBox is the distance outside a box with rounded corners about the origin.
func roundBox(x, y, halfWidth, halfHeight, radius float64) float64 {
	x, y = math.Abs(x)-halfWidth+radius, math.Abs(y)-halfHeight+radius
	if x > 0 && y > 0 {
		return math.Sqrt(x*x+y*y) - radius
	}
	return max(x, y) - radius
}

type canvas struct{ *image.RGBA }

// shade replaces each pixel within the given reach of (cx, cy) by what f makes
// of it. The coordinates that f gets are relative to that point.
func (c canvas) shade(cx, cy, reachX, reachY float64, f func(x, y float64, under paint) paint) {
	area := image.Rect(int(cx-reachX-1), int(cy-reachY-1), int(cx+reachX+2), int(cy+reachY+2)).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			px := c.Pix[c.PixOffset(x, y):][:4]
			p := f(float64(x)+0.5-cx, float64(y)+0.5-cy, paint{float64(px[0]) / 255, float64(px[1]) / 255, float64(px[2]) / 255})
			px[0], px[1], px[2], px[3] = uint8(255*clamp(p[0])+0.5), uint8(255*clamp(p[1])+0.5), uint8(255*clamp(p[2])+0.5), 255
		}
	}
}

func (c canvas) box(cx, cy, halfWidth, halfHeight, radius float64, p paint, opacity float64) {
	c.shade(cx, cy, halfWidth, halfHeight, func(x, y float64, under paint) paint {
		return under.mix(p, opacity*clamp(0.5-roundBox(x, y, halfWidth, halfHeight, radius)))
	})
}

func (c canvas) frame(cx, cy, halfWidth, halfHeight, radius, stroke float64, p paint, opacity float64) {
	c.shade(cx, cy, halfWidth+stroke, halfHeight+stroke, func(x, y float64, under paint) paint {
		return under.mix(p, opacity*clamp(0.5+stroke/2-math.Abs(roundBox(x, y, halfWidth, halfHeight, radius))))
	})
}

// text centres s on (cx, cy).
func (c canvas) text(ttf []byte, s string, cx, cy, size float64, p paint) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	bounds, _ := font.BoundString(face, s)
	dot := fixed.Point26_6{X: fixed.Int26_6(cx * 64), Y: fixed.Int26_6(cy * 64)}.Sub(bounds.Min.Add(bounds.Max).Div(fixed.I(2)))
	(&font.Drawer{Dst: c.RGBA, Src: image.NewUniform(p), Face: face, Dot: dot}).DrawString(s)
}

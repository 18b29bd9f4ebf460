// Package easel has the paints, shapes and dice with which imaginary games are drawn.
package easel

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// RoundBox is the distance outside a box with rounded corners about the origin.
func RoundBox(x, y, halfWidth, halfHeight, radius float64) float64 {
	x, y = math.Abs(x)-halfWidth+radius, math.Abs(y)-halfHeight+radius
	if x > 0 && y > 0 {
		return math.Sqrt(x*x+y*y) - radius
	}
	return max(x, y) - radius
}

// level has each byte as a share of 255, which saves a division for every pixel.
var level = func() (shares [256]float64) {
	for i := range shares {
		shares[i] = float64(i) / 255
	}
	return shares
}()

// A Canvas is a picture being drawn.
type Canvas struct{ *image.RGBA }

// Shade replaces each pixel within the given reach of (cx, cy) by what f makes
// of it. The coordinates that f gets are relative to that point.
func (c Canvas) Shade(cx, cy, reachX, reachY float64, f func(x, y float64, under Paint) Paint) {
	area := image.Rect(int(cx-reachX-1), int(cy-reachY-1), int(cx+reachX+2), int(cy+reachY+2)).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			px := c.Pix[c.PixOffset(x, y):][:4]
			p := f(float64(x)+0.5-cx, float64(y)+0.5-cy, Paint{level[px[0]], level[px[1]], level[px[2]]})
			px[0], px[1], px[2], px[3] = uint8(255*Clamp(p.R)+0.5), uint8(255*Clamp(p.G)+0.5), uint8(255*Clamp(p.B)+0.5), 255
		}
	}
}

// Box fills a rounded box about (cx, cy).
func (c Canvas) Box(cx, cy, halfWidth, halfHeight, radius float64, p Paint, opacity float64) {
	c.Shade(cx, cy, halfWidth, halfHeight, func(x, y float64, under Paint) Paint {
		return under.Mix(p, opacity*Clamp(0.5-RoundBox(x, y, halfWidth, halfHeight, radius)))
	})
}

// Frame outlines a rounded box about (cx, cy).
func (c Canvas) Frame(cx, cy, halfWidth, halfHeight, radius, stroke float64, p Paint, opacity float64) {
	c.Shade(cx, cy, halfWidth+stroke, halfHeight+stroke, func(x, y float64, under Paint) Paint {
		return under.Mix(p, opacity*Clamp(0.5+stroke/2-math.Abs(RoundBox(x, y, halfWidth, halfHeight, radius))))
	})
}

// Text centres s on (cx, cy).
func (c Canvas) Text(ttf []byte, s string, cx, cy, size float64, p Paint) {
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

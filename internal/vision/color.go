package vision

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

// An RGB is a colour in sRGB.
type RGB [3]uint8

// Step is the largest difference in any channel: a quick measure for edges.
func Step(a, b *RGB) int {
	return max(abs(int(a[0])-int(b[0])), abs(int(a[1])-int(b[1])), abs(int(a[2])-int(b[2])))
}

// RGBA returns c for drawing.
func (c RGB) RGBA() color.RGBA { return color.RGBA{R: c[0], G: c[1], B: c[2], A: 0xff} }

// Brightness is a quick luma, from 0 to 255.
func (c RGB) Brightness() int { return (2*int(c[0]) + 5*int(c[1]) + int(c[2])) / 8 }

// Hue returns the angle of c on the colour wheel, from 0 to 360 degrees.
func (c RGB) Hue() float64 {
	r, g, b := float64(c[0]), float64(c[1]), float64(c[2])
	return 180 + math.Atan2(math.Sqrt(3)*(b-g), g+b-2*r)*180/math.Pi
}

// Lab is a colour in CIELAB, with vividness damped because that space overrates
// differences between vivid colours. Distances then follow perception: 2 is
// just noticeable, and a game's nearest shades are 10 to 20 apart.
type Lab [3]float64

// Lab converts c.
func (c RGB) Lab() Lab {
	linear := func(v uint8) float64 {
		// A cubic within 0.002 of the sRGB curve.
		s := float64(v) / 255
		return s * (s*(s*0.305306011+0.682171111) + 0.012522878)
	}
	compress := func(t float64) float64 {
		if t > 0.008856 {
			return math.Cbrt(t)
		}
		return 7.787*t + 16.0/116
	}
	r, g, b := linear(c[0]), linear(c[1]), linear(c[2])
	x := compress(0.4339*r + 0.3762*g + 0.1899*b)
	y := compress(0.2126*r + 0.7152*g + 0.0722*b)
	z := compress(0.0178*r + 0.1095*g + 0.8727*b)
	v := Lab{116*y - 16, 500 * (x - y), 200 * (y - z)}
	// The numbers above are CIELAB's own. At this chroma, differences count 0.7 times.
	const dampedChroma = 40
	damping := 1 / math.Sqrt(1+v.Chroma()/dampedChroma)
	return Lab{v[0], v[1] * damping, v[2] * damping}
}

// Plus adds d to c.
func (c Lab) Plus(d Lab) Lab { return Lab{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }

// Minus takes d from c.
func (c Lab) Minus(d Lab) Lab { return Lab{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

// Times scales c.
func (c Lab) Times(k float64) Lab { return Lab{c[0] * k, c[1] * k, c[2] * k} }

// Chroma is how vivid c is: 0 for grey, and about 55 at most.
func (c Lab) Chroma() float64 { return math.Sqrt(c[1]*c[1] + c[2]*c[2]) }

// Distance is how different two colours look.
func (c Lab) Distance(d Lab) float64 {
	e := c.Minus(d)
	return math.Sqrt(e[0]*e[0] + e[1]*e[1] + e[2]*e[2])
}

// MedianColor takes the median of each channel, which ignores gloss and marks
// that cover less than half of the samples. There must be at least one.
func MedianColor(samples []RGB) RGB {
	var c RGB
	for channel := range c {
		// The median is built from its highest bit down, which needs no sorting.
		for bit := uint8(0x80); bit > 0; bit >>= 1 {
			trial, below := int(c[channel]|bit), 0
			for i := range samples {
				below -= (int(samples[i][channel]) - trial) >> 8
			}
			if below <= len(samples)/2 {
				c[channel] |= bit
			}
		}
	}
	return c
}

// MeanColor averages the samples, of which there must be at least one.
func MeanColor(samples []RGB) RGB {
	var sum [3]int
	for _, s := range samples {
		sum[0], sum[1], sum[2] = sum[0]+int(s[0]), sum[1]+int(s[1]), sum[2]+int(s[2])
	}
	n := len(samples)
	return RGB{uint8(sum[0] / n), uint8(sum[1] / n), uint8(sum[2] / n)}
}

// Quantile sorts values, of which there must be at least one, and returns the
// one that is the share q of the way up.
func Quantile[T cmp.Ordered](values []T, q float64) T {
	slices.Sort(values)
	return values[min(int(q*float64(len(values))), len(values)-1)]
}

func abs(n int) int { return max(n, -n) }

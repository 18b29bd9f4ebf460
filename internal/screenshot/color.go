package screenshot

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

type rgb [3]uint8

// step is the largest difference in any channel: a quick measure for edges.
func step(a, b *rgb) int {
	return max(abs(int(a[0])-int(b[0])), abs(int(a[1])-int(b[1])), abs(int(a[2])-int(b[2])))
}

func (c rgb) rgba() color.RGBA { return color.RGBA{R: c[0], G: c[1], B: c[2], A: 0xff} }

func (c rgb) brightness() int { return (2*int(c[0]) + 5*int(c[1]) + int(c[2])) / 8 }

// lab is a colour in CIELAB, with vividness damped because that space overrates
// differences between vivid colours. Distances then follow perception: 2 is
// just noticeable, and a game's nearest shades are 10 to 20 apart.
type lab [3]float64

func (c rgb) lab() lab {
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
	v := lab{116*y - 16, 500 * (x - y), 200 * (y - z)}
	damping := 1 / math.Sqrt(1+v.chroma()/40)
	return lab{v[0], v[1] * damping, v[2] * damping}
}

func (c lab) plus(d lab) lab      { return lab{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }
func (c lab) minus(d lab) lab     { return lab{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }
func (c lab) times(k float64) lab { return lab{c[0] * k, c[1] * k, c[2] * k} }
func (c lab) chroma() float64     { return math.Sqrt(c[1]*c[1] + c[2]*c[2]) }

func (c lab) distance(d lab) float64 {
	e := c.minus(d)
	return math.Sqrt(e[0]*e[0] + e[1]*e[1] + e[2]*e[2])
}

// medianColor takes the median of each channel, which ignores gloss and marks
// that cover less than half of the samples. There must be at least one.
func medianColor(samples []rgb) rgb {
	var c rgb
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

func meanColor(samples []rgb) rgb {
	var sum [3]int
	for _, s := range samples {
		sum[0], sum[1], sum[2] = sum[0]+int(s[0]), sum[1]+int(s[1]), sum[2]+int(s[2])
	}
	n := len(samples)
	return rgb{uint8(sum[0] / n), uint8(sum[1] / n), uint8(sum[2] / n)}
}

// quantile sorts values, of which there must be at least one, and returns the
// one that is the share q of the way up.
func quantile[T cmp.Ordered](values []T, q float64) T {
	slices.Sort(values)
	return values[min(int(q*float64(len(values))), len(values)-1)]
}

func abs(n int) int { return max(n, -n) }

func round(v float64) int { return int(math.Floor(v + 0.5)) }

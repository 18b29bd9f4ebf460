package easel

import "math"

// A Paint is red, green and blue, each from 0 to 1.
type Paint struct{ R, G, B float64 }

// Grey is black at 0 and white at 1.
func Grey(v float64) Paint { return Paint{v, v, v} }

// HSV takes the hue in degrees.
func HSV(hue, saturation, value float64) Paint {
	channel := func(n float64) float64 {
		k := math.Mod(n+hue/60, 6)
		return value * (1 - saturation*Clamp(min(k, 4-k)))
	}
	return Paint{channel(5), channel(3), channel(1)}
}

// Mix goes the share t of the way from p to q.
func (p Paint) Mix(q Paint, t float64) Paint {
	return Paint{p.R + (q.R-p.R)*t, p.G + (q.G-p.G)*t, p.B + (q.B-p.B)*t}
}

// Distance is a rough perceptual one, on purpose not the reader's.
func (p Paint) Distance(q Paint) float64 {
	r, g, b := p.R-q.R, p.G-q.G, p.B-q.B
	return math.Sqrt(0.8*r*r + 1.4*g*g + 0.6*b*b)
}

// RGBA makes a Paint an opaque [image/color.Color].
func (p Paint) RGBA() (r, g, b, a uint32) {
	return uint32(Clamp(p.R) * 0xffff), uint32(Clamp(p.G) * 0xffff), uint32(Clamp(p.B) * 0xffff), 0xffff
}

// Clamp brings v into the range from 0 to 1.
func Clamp(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

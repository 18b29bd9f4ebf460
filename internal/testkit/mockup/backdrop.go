package mockup

import (
	"fmt"
	"math"
)

func (sc *scene) paintBackdrop() {
	r, s := sc.dice, sc.style
	accent := s.ground.mix(s.wallColor, r.between(0.05, 0.2))
	far := s.ground.mix(hsv(r.between(0, 360), 0.7, s.ground[1]), r.between(0.3, 0.8))
	size := sc.unit * r.between(0.4, 1.6)
	slant := r.between(0.4, 1.5)
	square := func(v float64) float64 { return clamp(0.5 + (math.Abs(v-2*size*math.Floor(v/(2*size))-size) - size/2)) }
	hills := make([]float64, int(sc.w)+2)
	for x := range hills {
		hills[x] = sc.h * (0.06*math.Sin(float64(x)/size/2) + 0.02*math.Sin(float64(x)/size*slant*2))
	}
	sc.shade(0, 0, sc.w, sc.h, func(x, y float64, _ paint) paint {
		graded := s.ground.mix(far, y/sc.h)
		switch s.backdrop {
		case "flat", "doodles":
			return s.ground
		case "stripes":
			return s.ground.mix(accent, square(x+slant*y))
		case "grid":
			return graded.mix(accent, clamp(1.2-min(x-size*math.Floor(x/size), y-size*math.Floor(y/size))))
		case "landscape":
			ridge := hills[int(x)]
			return graded.mix(accent, clamp(y-0.35*sc.h-ridge)).mix(far, 0.8*clamp(y-0.6*sc.h+ridge)).mix(s.wallColor, 0.04*r.Float64())
		case "checks":
			return s.ground.mix(accent, 0.6*math.Abs(square(x)-square(y)))
		case "planks":
			plank := math.Floor(y / size / 2)
			grain := 0.3 + 0.2*math.Sin(y/2+hills[int(x)]/9) + 0.3*math.Sin(plank*7)
			return s.ground.mix(accent, grain).mix(grey(0), 0.3*clamp(2-(y-2*size*plank)))
		case "rays":
			return graded.mix(accent, 0.7*clamp(0.5+8*math.Sin(14*math.Atan2(y-sc.h/2, x-sc.w/2))))
		}
		return graded
	})
	switch s.backdrop {
	case "doodles":
		for range 150 {
			a, b := size*r.between(0.1, 0.5), size*r.between(0.1, 0.5)
			sc.frame(r.between(0, sc.w), r.between(0, sc.h), a, b, min(a, b)*r.Float64(), 1.5, accent, 1)
		}
	case "bokeh":
		for range 40 {
			a := size * r.between(0.1, 0.9)
			sc.box(r.between(0, sc.w), r.between(0, sc.h), a, a, a, hsv(r.between(0, 360), 0.5, 0.9), r.between(0.04, 0.14))
		}
	}
}

// paintClutter adds a title, buttons and an advertisement outside the board.
func (sc *scene) paintClutter() {
	r, s := sc.dice, sc.style
	size := min(sc.w*0.06, sc.h*0.03)
	sc.text(s.font, fmt.Sprint("LEVEL ", 1+r.IntN(2000)), sc.w/2, sc.h*0.12, 1.3*size, s.wallColor)
	color, radius, stretch := hsv(r.between(0, 360), 0.7, 0.9), size*r.between(0.1, 1), r.between(1, 1.5)
	for _, y := range []float64{0.05, 0.865} {
		n := r.IntN(6)
		for i := range n {
			x := sc.w * (float64(i) + 0.5) / float64(n)
			sc.box(x, y*sc.h, size*stretch, size, radius, color, 1)
			sc.text(s.font, pick(r, "+", "?", "5", "<", "II", "="), x, y*sc.h, 1.4*size, grey(1))
		}
	}
	if r.chance(0.5) {
		sc.box(sc.w/2, sc.h*0.96, sc.w*0.48, sc.h*0.04, 0, grey(r.Float64()), 1)
		for i := range 18 {
			x, y := sc.w*0.1+float64(i/3)*size*1.2, sc.h*0.94+float64(i%3)*size*0.7
			sc.box(x, y, size*0.35, size*0.35, 0, hsv(float64(60*r.IntN(6)), 0.8, 0.9), 1)
		}
		sc.text(s.font, "PLAY NOW", sc.w*0.75, sc.h*0.96, size, color)
	}
}

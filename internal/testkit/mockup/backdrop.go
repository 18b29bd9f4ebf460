package mockup

import (
	"fmt"
	"math"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

func (sc *scene) paintBackdrop() {
	r, s := sc.dice, sc.style
	accent := s.ground.Mix(s.wallColor, r.Between(0.05, 0.2))
	far := s.ground.Mix(easel.HSV(r.Between(0, 360), 0.7, s.ground.G), r.Between(0.3, 0.8))
	size := sc.unit * r.Between(0.4, 1.6)
	slant := r.Between(0.4, 1.5)
	square := func(v float64) float64 {
		return easel.Clamp(0.5 + (math.Abs(v-2*size*math.Floor(v/(2*size))-size) - size/2))
	}
	hills := make([]float64, int(sc.w)+2)
	for x := range hills {
		hills[x] = sc.h * (0.06*math.Sin(float64(x)/size/2) + 0.02*math.Sin(float64(x)/size*slant*2))
	}
	sc.Shade(0, 0, sc.w, sc.h, func(x, y float64, _ easel.Paint) easel.Paint {
		graded := s.ground.Mix(far, y/sc.h)
		switch s.backdrop {
		case "flat", "doodles":
			return s.ground
		case "stripes":
			return s.ground.Mix(accent, square(x+slant*y))
		case "grid":
			return graded.Mix(accent, easel.Clamp(1.2-min(x-size*math.Floor(x/size), y-size*math.Floor(y/size))))
		case "landscape":
			ridge := hills[int(x)]
			return graded.Mix(accent, easel.Clamp(y-0.35*sc.h-ridge)).Mix(far, 0.8*easel.Clamp(y-0.6*sc.h+ridge)).Mix(s.wallColor, 0.04*r.Float64())
		case "checks":
			return s.ground.Mix(accent, 0.6*math.Abs(square(x)-square(y)))
		case "planks":
			plank := math.Floor(y / size / 2)
			grain := 0.3 + 0.2*math.Sin(y/2+hills[int(x)]/9) + 0.3*math.Sin(plank*7)
			return s.ground.Mix(accent, grain).Mix(easel.Grey(0), 0.3*easel.Clamp(2-(y-2*size*plank)))
		case "rays":
			return graded.Mix(accent, 0.7*easel.Clamp(0.5+8*math.Sin(14*math.Atan2(y-sc.h/2, x-sc.w/2))))
		}
		return graded
	})
	switch s.backdrop {
	case "doodles":
		for range 150 {
			a, b := size*r.Between(0.1, 0.5), size*r.Between(0.1, 0.5)
			sc.Frame(r.Between(0, sc.w), r.Between(0, sc.h), a, b, min(a, b)*r.Float64(), 1.5, accent, 1)
		}
	case "bokeh":
		for range 40 {
			a := size * r.Between(0.1, 0.9)
			sc.Box(r.Between(0, sc.w), r.Between(0, sc.h), a, a, a, easel.HSV(r.Between(0, 360), 0.5, 0.9), r.Between(0.04, 0.14))
		}
	}
}

// paintClutter adds a title, buttons and an advertisement outside the board.
func (sc *scene) paintClutter() {
	r, s := sc.dice, sc.style
	size := min(sc.w*0.06, sc.h*0.03)
	sc.Text(s.font, fmt.Sprint("LEVEL ", 1+r.IntN(2000)), sc.w/2, sc.h*0.12, 1.3*size, s.wallColor)
	color, radius, stretch := easel.HSV(r.Between(0, 360), 0.7, 0.9), size*r.Between(0.1, 1), r.Between(1, 1.5)
	for _, y := range []float64{0.05, 0.865} {
		n := r.IntN(6)
		for i := range n {
			x := sc.w * (float64(i) + 0.5) / float64(n)
			sc.Box(x, y*sc.h, size*stretch, size, radius, color, 1)
			sc.Text(s.font, easel.Pick(r, "+", "?", "5", "<", "II", "="), x, y*sc.h, 1.4*size, easel.Grey(1))
		}
	}
	if r.Chance(0.5) {
		sc.Box(sc.w/2, sc.h*0.96, sc.w*0.48, sc.h*0.04, 0, easel.Grey(r.Float64()), 1)
		for i := range 18 {
			x, y := sc.w*0.1+float64(i/3)*size*1.2, sc.h*0.94+float64(i%3)*size*0.7
			sc.Box(x, y, size*0.35, size*0.35, 0, easel.HSV(float64(60*r.IntN(6)), 0.8, 0.9), 1)
		}
		sc.Text(s.font, "PLAY NOW", sc.w*0.75, sc.h*0.96, size, color)
	}
}

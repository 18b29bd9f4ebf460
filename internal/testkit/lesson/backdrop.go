package lesson

import (
	"math"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A noise is a smooth random field from -1 to 1, with bumps a unit apart.
type noise [32][32]float64

func newNoise(r easel.Dice) *noise {
	var n noise
	for i := range 32 * 32 {
		n[i/32][i%32] = r.Between(-1, 1)
	}
	return &n
}

func (n *noise) at(x, y float64) float64 {
	x, y = x+4096, y+4096
	i, j := int(x), int(y)
	x, y = x-float64(i), y-float64(j)
	upper, lower := &n[j&31], &n[(j+1)&31]
	return (upper[i&31]*(1-x)+upper[(i+1)&31]*x)*(1-y) + (lower[i&31]*(1-x)+lower[(i+1)&31]*x)*y
}

func (s *studio) paintBackdrop() {
	s.ground = easel.Pick(s.Dice,
		easel.Grey(s.Between(0, 0.22)), easel.Grey(min(s.Between(0.82, 1.08), 1)), s.anyPaint(), s.anyPaint(),
		easel.HSV(s.Between(180, 300), s.Between(0.3, 0.9), s.Between(0.08, 0.45)), easel.HSV(s.Between(180, 300), s.Between(0.3, 0.9), s.Between(0.08, 0.45)),
		easel.HSV(s.Between(15, 45), s.Between(0.2, 0.7), s.Between(0.3, 0.95)), easel.HSV(s.Between(0, 360), s.Between(0.03, 0.3), s.Between(0.8, 1)))
	far := s.ground.Mix(s.anyPaint(), sometimes(s.Dice, 0.5, 0.1, 0.8))
	round, slant, texture := s.Chance(0.3), sometimes(s.Dice, 0.3, -1, 1), s.newTexture()
	s.Shade(s.width/2, s.height/2, s.width/2, s.height/2, func(x, y float64, _ paint) paint {
		share := 0.5 + y/s.height + slant*x/s.width
		if round {
			share = 1.5 * hypot(x/s.width, y/s.height)
		}
		return texture(x, y, s.ground.Mix(far, easel.Clamp(share)))
	})
	if s.Chance(0.25) {
		s.paintDoodles()
	}
	if s.Chance(0.2) {
		s.paintScenery()
	}
}

// newTexture returns what a surface does to the colour at each point.
func (s *studio) newTexture() func(x, y float64, p paint) paint {
	n, strength, size := newNoise(s.Dice), s.Between(0.02, 0.2), s.Between(12, 70)
	tint, angle := s.anyPaint(), easel.Pick(s.Dice, 0, math.Pi/2, s.Between(0, 3))
	sin, cos := math.Sincos(angle)
	switch s.IntN(12) {
	case 0: // planks
		return func(x, y float64, p paint) paint {
			u, v := x*cos+y*sin+4096, y*cos-x*sin
			plank, within := math.Modf(u / size / 1.5)
			return lit(p, strength*(n.at(u/2.5, v/60)/2+n.at(plank, 0)/2-2*inside(within*size-1)))
		}
	case 1: // clouds, or a blurred photo
		return func(x, y float64, p paint) paint {
			return lit(p.Mix(tint, easel.Clamp(3*strength*n.at(y/size/2, x/size/2))), strength*(n.at(x/size, y/size)+n.at(4*x/size, 4*y/size)/2))
		}
	case 2: // stripes or checks
		checks := float64(s.IntN(2))
		return func(x, y float64, p paint) paint {
			return lit(p, strength/2*float64((int((x*cos+y*sin+4096)/size)+int(checks*(y*cos-x*sin+4096)/size))%2))
		}
	case 3: // tiles or bricks
		shift := float64(s.IntN(2)) / 2
		return func(x, y float64, p paint) paint {
			row, v := math.Modf((y + 4096) / size)
			_, u := math.Modf((x+4096)/size/(1+2*shift) + row*shift)
			return p.Mix(tint, 2*strength*inside(min(u, v)*size-1))
		}
	case 4: // grain
		return func(x, y float64, p paint) paint { return lit(p, strength/2*n.at(x/1.7, y/1.9)) }
	}
	return func(_, _ float64, p paint) paint { return p }
}

// paintDoodles scatters faint drawings, stars or bubbles.
func (s *studio) paintDoodles() {
	ink, opacity, size := s.against(s.ground, 0.3), s.Between(0.04, 0.3), easel.Pick(s.Dice, s.Between(1, 4), s.Between(6, 22), s.Between(6, 22))
	outlined := s.Chance(0.6)
	for range 20 + s.IntN(int(900/(size+2))) {
		sh := newShape(s.Dice)
		sh.outlined = outlined
		sh.draw(s, s.Between(0, s.width), s.Between(0, s.height), size*s.Between(0.6, 1.3), ink, opacity+easel.Clamp(1-size/4))
	}
}

// paintScenery adds large shapes: hills, trees, buildings.
func (s *studio) paintScenery() {
	opacity := s.Between(0.1, 0.9)
	for range 2 + s.IntN(9) {
		x, y, p := s.Between(0, s.width), s.Between(0, s.height), s.ground.Mix(s.anyPaint(), s.Float64())
		if s.Chance(0.5) {
			s.Box(x, y, s.Between(4, 70), s.Between(10, 130), s.Between(0, 4), p, opacity)
		} else {
			newShape(s.Dice).draw(s, x, y, s.Between(25, 80), p, opacity)
		}
	}
}

// An extent is a box, by its middle and half its sides.
type extent struct{ x, y, halfWidth, halfHeight float64 }

func extentOf(places []Place) extent {
	left, right, top, foot := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, p := range places {
		left, right, top, foot = min(left, p.X-p.Width/2), max(right, p.X+p.Width/2), min(top, p.Top), max(foot, p.Foot)
	}
	return extent{(left + right) / 2, (top + foot) / 2, (right - left) / 2, (foot - top) / 2}
}

// paintFurniture adds what the tubes stand on or in.
func (s *studio) paintFurniture(places []Place) {
	if len(places) == 0 {
		return
	}
	all, unit := extentOf(places), places[0].Width
	if s.Chance(0.25) {
		halfWidth, halfHeight, radius := all.halfWidth+unit*s.Between(0.2, 2), all.halfHeight+unit*s.Between(0.3, 3), s.Between(0, 15)
		s.Box(all.x, all.y, halfWidth, halfHeight, radius, lit(s.ground, s.Between(-0.4, 0.25)), s.Between(0.5, 1))
		s.Frame(all.x, all.y, halfWidth, halfHeight, radius, s.Between(1, 5), s.anyPaint(), sometimes(s.Dice, 0.5, 0.3, 1))
	}
	wood, thickness, rise := s.anyPaint(), unit*s.Between(0.04, 0.3), s.Between(-1, 0.6)
	shelves, cards, shadow := s.Chance(0.12), sometimes(s.Dice, 0.05, 0.04, 0.2), sometimes(s.Dice, 0.35, 0.1, 0.65)
	shadowX, shadowHeight := sometimes(s.Dice, 0.5, -0.5, 0.5), easel.Pick(s.Dice, 0.15, 0.25, s.Between(0.2, 0.9))
	slant := sometimes(s.Dice, 0.4, -1.3, 1.3)
	for i, p := range places {
		if shelves && (i == 0 || p.X < places[i-1].X) {
			s.Box(all.x, p.Foot-rise*thickness, all.halfWidth+unit, thickness, 2, wood, 1)
			s.Box(all.x, p.Foot+(1.4-rise)*thickness, all.halfWidth+unit, 0.4*thickness, 0, lit(wood, -0.4), 1)
		}
		if cards > 0 {
			s.Box(p.X, (p.Top+p.Foot)/2, 0.68*p.Width, (p.Foot-p.Top)/2+0.3*p.Width, 4, wood, cards)
		}
		if shadow > 0 {
			s.Shade(p.X+shadowX*p.Width, p.Foot-(shadowHeight-0.2)*p.Width, (0.7+math.Abs(slant)*shadowHeight)*p.Width, shadowHeight*p.Width, func(x, y float64, under paint) paint {
				return lit(under, -shadow*easel.Clamp(3-3*hypot((x+slant*y)/0.7, y/shadowHeight)/p.Width))
			})
		}
	}
}

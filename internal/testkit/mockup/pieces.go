package mockup

import (
	"math"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A piece is the look of a game of nuts or hoops. Lengths are in its widths.
type piece struct {
	shape string
	// tilt is how far the camera looks down, and nearness how much larger each row
	// and each level is for being nearer to it.
	tilt, nearness float64
	rod, base      float64 // their radii; there may be no base
	plinth         float64 // the thickness of the base
	tip            float64 // the length of rod above a full stack
	metal          easel.Paint
	threaded       bool
	shine          float64
	light          [3]float64
	// shadowSlant is how far a shadow falls aside for each unit of height.
	shadowSlant, shadowBlur float64
}

func (s *style) usePieces(r easel.Dice, set Set) {
	p := &piece{
		shape: easel.Pick(r, "hoop", "hoop", "nut", "nut", "pointed nut"), tilt: r.Between(0.25, 0.8),
		rod: r.Between(0.11, 0.22), base: easel.Pick(r, 0, r.Between(0.52, 0.68), r.Between(0.52, 0.68), r.Between(0.52, 0.68)),
		plinth: r.Between(0.08, 0.22), tip: r.Between(0.05, 0.4), threaded: r.Chance(0.5), shine: r.Between(0, 0.7),
		light:       [3]float64{r.Between(-0.6, 0.6), r.Between(0.5, 1), r.Between(0.4, 1)},
		shadowSlant: easel.Pick(r, 0, r.Between(-0.6, 0.6)), shadowBlur: r.Between(0.05, 0.3), nearness: easel.Pick(r, 0, r.Between(0.03, 0.1)),
	}
	s.backdrop = easel.Pick(r, "flat", "gradient", "gradient", "gradient", "landscape", "doodles")
	if set == HeldOut {
		p.shape, s.backdrop = easel.Pick(r, "washer", "square nut", "bead"), easel.Pick(r, "planks", "bokeh", "rays", "gradient")
	}
	if r.Chance(0.15) {
		p.tilt, p.nearness, p.shadowSlant = 0, 0, 0
	}
	for p.metal = s.ground; p.metal.Distance(s.ground) < 0.35; {
		p.metal = easel.Pick(r, easel.Grey(r.Between(0.4, 0.95)), easel.Grey(0.9), easel.HSV(35, 0.45, r.Between(0.5, 0.8)))
	}
	s.piece, s.balls, s.pitch, s.finish, s.tint = p, true, r.Between(0.3, 0.52), p.shape, 0
	if p.shape == "hoop" {
		s.pitch = r.Between(0.28, 0.37)
	}
}

// stackLength is the height on the screen of a pole for so many pieces.
func (s style) stackLength(height int) float64 {
	p := s.piece
	return (p.plinth+float64(height)*s.pitch+p.tip)*math.Cos(p.tilt) + (0.5+max(p.base, 0.5))*math.Sin(p.tilt)
}

// distance returns how far a point is outside a piece that lies on y = 0.
func (p *piece) distance(x, y, z, thickness float64) float64 {
	y -= thickness / 2
	radius := math.Sqrt(x*x + z*z)
	ring := func(outside, bevel float64) float64 {
		return max(easel.RoundBox(outside+1, y, 1, 0.49*thickness, min(bevel, 0.49*thickness)), p.rod+0.03-radius)
	}
	hexagon := func(a, b float64) float64 {
		return max(math.Abs(b), 0.866*math.Abs(a)+0.5*math.Abs(b))
	}
	switch p.shape {
	case "hoop":
		return math.Hypot(radius-0.5+thickness/2, y) - thickness/2
	case "nut":
		return ring(max(hexagon(x, z)-0.44, radius-0.52+0.3*math.Abs(y)), 0.03)
	case "pointed nut":
		return ring(hexagon(z, x)-0.5, 0.05)
	case "square nut":
		return ring(easel.RoundBox(x, z, 0.5, 0.45, 0.2), 0.06)
	case "bead":
		return ring(radius-0.5, 0.5)
	}
	return ring(radius-0.5, 0.04)
}

// A texel is one point of a sprite.
type texel struct {
	solid, colored bool
	light, glint   float64
}

const (
	// A sprite covers spriteReach widths each way from its origin.
	spriteSide, spriteReach = 128, 0.9
)

type sprite [spriteSide][spriteSide]texel

// render marches a ray through each texel. The shape returns the distances to
// its metal and its coloured parts.
func (p *piece) render(shape func(x, y, z float64) (metal, colored float64)) *sprite {
	const near = 0.004
	var s sprite
	sin, cos := math.Sincos(p.tilt)
	length := math.Sqrt(p.light[0]*p.light[0] + p.light[1]*p.light[1] + p.light[2]*p.light[2])
	nearest := func(x, y, z float64) float64 { a, b := shape(x, y, z); return min(a, b) }
	for j := range spriteSide {
		for i := range spriteSide {
			x, up := spriteReach*(float64(2*i+1)/spriteSide-1), spriteReach*(1-float64(2*j+1)/spriteSide)
			for depth := 1.0; depth > -1; {
				y, z := up*cos+depth*sin, depth*cos-up*sin
				metal, colored := shape(x, y, z)
				d := min(metal, colored)
				if depth -= d; d > near {
					continue
				}
				nx, ny, nz := nearest(x+near, y, z)-d, nearest(x, y+near, z)-d, nearest(x, y, z+near)-d
				lit := easel.Clamp((nx*p.light[0] + ny*p.light[1] + nz*p.light[2]) / length / math.Sqrt(nx*nx+ny*ny+nz*nz+1e-12))
				s[j][i] = texel{true, colored < metal, 0.58 + 0.5*lit, p.shine * math.Pow(lit, 40)}
				if p.threaded && metal <= colored && x*x+z*z < 1.2*p.rod*p.rod {
					s[j][i].light *= 0.88 + 0.12*math.Sin(60*y)
				}
				break
			}
		}
	}
	return &s
}

func (sc *scene) stamp(s *sprite, cx, cy, unit float64, color easel.Paint, opacity float64) {
	reach := spriteReach * unit
	sc.Shade(cx, cy, reach, reach, func(x, y float64, under easel.Paint) easel.Paint {
		var mean easel.Paint
		for _, offset := range [4][2]float64{{-0.25, -0.25}, {0.25, -0.25}, {-0.25, 0.25}, {0.25, 0.25}} {
			i, j := int(((x+offset[0])/reach+1)*spriteSide/2), int(((y+offset[1])/reach+1)*spriteSide/2)
			p := under
			if i >= 0 && j >= 0 && i < spriteSide && j < spriteSide && s[j][i].solid {
				t := &s[j][i]
				if p = sc.style.piece.metal; t.colored {
					p = color
				}
				p = under.Mix(easel.Grey(0).Mix(p, t.light).Mix(easel.Grey(1), t.glint), opacity)
			}
			mean = easel.Paint{R: mean.R + p.R/4, G: mean.G + p.G/4, B: mean.B + p.B/4}
		}
		return mean
	})
}

// paintPoles draws the board as pieces on poles.
func (sc *scene) paintPoles() {
	s, p := sc.style, sc.style.piece
	const far = 9 // stands for a part that a sprite lacks
	rod := func(x, y, z, length float64) float64 {
		return easel.RoundBox(math.Sqrt(x*x+z*z), y-length/2, p.rod, length/2+0.01, 0.01)
	}
	base := p.render(func(x, y, z float64) (float64, float64) {
		return easel.RoundBox(math.Sqrt(x*x+z*z), y-p.plinth/2, max(p.base, p.rod), p.plinth/2, 0.03), far
	})
	bare := p.render(func(x, y, z float64) (float64, float64) { return rod(x, y, z, s.pitch), far })
	tip := p.render(func(x, y, z float64) (float64, float64) { return rod(x, y, z, p.tip), far })
	laden := p.render(func(x, y, z float64) (float64, float64) { return rod(x, y, z, s.pitch), p.distance(x, y, z, s.pitch) })
	sin, cos := math.Sincos(p.tilt)
	for _, shadows := range []bool{true, false} {
		for t, rim := range sc.rims {
			scale := 1 - p.nearness*(sc.rims[len(sc.rims)-1][1]-rim[1])/(sc.unit*(s.length(sc.board.height)+1))
			u, cells := sc.unit*scale, sc.board.tubes[t]
			x, y := sc.w/2+(rim[0]-sc.w/2)*scale, rim[1]+sc.unit*(s.length(sc.board.height)-max(p.base, 0.5)*sin)
			if shadows {
				sc.paintShadow(x, y, u, float64(len(cells))*s.pitch)
				continue
			}
			size, opacity := sc.board.size(t), 1.0
			if sc.board.unbought && t == len(sc.rims)-1 {
				size, opacity = 1, 0.4
			}
			sc.stamp(base, x, y, u, easel.Paint{}, opacity)
			y -= p.plinth * cos * u
			for level := range size {
				if level >= len(cells) {
					sc.stamp(bare, x, y, u, easel.Paint{}, opacity)
				} else if sc.stamp(laden, x, y, u, sc.color(cells[level]), 1); cells[level] == hidden {
					sc.Text(s.font, "?", x, y+u*(0.46*sin-s.pitch*cos/2), u*s.pitch*cos, easel.Grey(0.95))
				}
				x, y, u = x+(x-sc.w/2)*p.nearness/12, y-s.pitch*cos*u, u*(1+p.nearness/4)
			}
			sc.stamp(tip, x, y, u, easel.Paint{}, opacity)
		}
	}
}

func (sc *scene) paintShadow(x, y, u, height float64) {
	p := sc.style.piece
	if p.shadowSlant == 0 {
		return
	}
	dx, dy := p.shadowSlant*height, -0.3*height
	sc.Shade(x, y, u*(math.Abs(dx)+1), u*(math.Abs(dy)+1), func(x, y float64, under easel.Paint) easel.Paint {
		x, y = x/u, y/u
		along := easel.Clamp((x*dx + y*dy) / (dx*dx + dy*dy + 1e-9))
		outside := math.Hypot(x-along*dx, (y-along*dy)/math.Sin(p.tilt)) - 0.5
		return under.Mix(easel.Grey(0), 0.2*easel.Clamp(0.5-outside/p.shadowBlur))
	})
}

package lesson

import (
	"math"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A glass is the shape and finish of a tube or bottle. Lengths are in its widths.
type glass struct {
	// bottom and top are the radii of its corners. It narrows to the share neck
	// over the length shoulder, which ends neckLength below the top.
	bottom, top, neck, shoulder, neckLength float64
	// taper is how much narrower it is at the bottom, or if negative at the top.
	taper float64
	// lip is how far the rim sticks out, and oval how deep a level circle looks.
	lip, lipHeight, oval float64
	wall                 float64
	closed               bool

	wallPaint, lipPaint, tintPaint paint
	wallOpacity, tint, glow, haze  float64
	// hollow darkens the inside along the upper left, as in a groove.
	hollow  float64
	streaks []streak
}

// A streak is gloss or shadow along a tube.
type streak struct{ x, halfWidth, from, to, light, blur float64 }

func newGlass(r easel.Dice) glass {
	g := glass{
		bottom: easel.Pick(r, 0.5, 0.5, 0.5, r.Between(0.1, 0.45), r.Between(0.1, 0.3), 0), top: sometimes(r, 0.25, 0.03, 0.3), neck: 1,
		lip: sometimes(r, 0.5, 0.02, 0.16), lipHeight: r.Between(0.05, 0.25), oval: sometimes(r, 0.3, 0.04, 0.17),
		wall: easel.Pick(r, r.Between(0.015, 0.05), r.Between(0.03, 0.1)), closed: r.Chance(0.6), taper: sometimes(r, 0.06, -0.25, 0.25),
	}
	if r.Chance(0.27) {
		g.neck, g.shoulder, g.neckLength, g.bottom = r.Between(0.35, 0.8), r.Between(0.15, 0.6), r.Between(0.1, 0.5), r.Between(0.1, 0.4)
		g.top, g.lipHeight = 0, min(g.lipHeight, g.neckLength)
	}
	if g.neck < 1 && r.Chance(0.25) { // a round flask
		g.bottom, g.shoulder, g.neck = 0.5, r.Between(0.4, 0.8), r.Between(0.3, 0.5)
	}
	for range easel.Pick(r, 0, 0, 1, 1, 2, 3) {
		g.streaks = append(g.streaks, streak{
			x: easel.Pick(r, -1.0, 1) * r.Between(0.12, 0.38), halfWidth: r.Between(0.02, 0.1), from: r.Between(0, 0.35), to: r.Between(0.65, 1),
			light: easel.Pick(r, r.Between(0.08, 0.35), r.Between(0.2, 0.8), -r.Between(0.05, 0.25)), blur: sometimes(r, 0.5, 0, 0.12),
		})
	}
	return g
}

// colorFor chooses paints that show on the scene's backdrop, if only just.
func (g *glass) colorFor(s *studio) {
	g.wallPaint, g.wallOpacity = s.against(s.ground, 0.45), easel.Pick(s.Dice, 1, 1, s.Between(0.3, 1), s.Between(0.12, 0.4))
	g.lipPaint, g.tintPaint = easel.Pick(s.Dice, g.wallPaint, g.wallPaint, g.wallPaint, s.anyPaint()), easel.Pick(s.Dice, g.wallPaint, easel.Grey(1), easel.Grey(0), s.against(s.ground, 0.3))
	g.tint, g.glow, g.haze = sometimes(s.Dice, 0.6, 0.03, 0.3), sometimes(s.Dice, 0.12, 0.1, 0.5), sometimes(s.Dice, 0.3, 0.1, 0.5)
	switch {
	case s.Chance(0.1): // opaque
		g.tint, g.tintPaint = 1, easel.Pick(s.Dice, easel.Grey(s.Between(0.85, 1)), easel.Grey(s.Between(0, 0.25)), lit(s.ground, s.Between(-0.5, 0.4)))
	case s.Chance(0.06): // with no wall
		g.tint, g.tintPaint, g.wallOpacity = s.Between(0.08, 0.35), g.wallPaint, 0
	case s.Chance(0.09): // barely there
		g.tint, g.wallOpacity, g.glow, g.haze = sometimes(s.Dice, 0.7, 0.03, 0.1), s.Between(0.08, 0.2), 0, 0
	case s.Chance(0.05): // a groove in a tray
		g.tint, g.tintPaint, g.wallOpacity, g.glow, g.haze = s.Between(0.05, 0.3), s.against(s.ground, 0.45), sometimes(s.Dice, 0.5, 0.05, 0.3), 0, 0
		g.hollow = s.Between(0.05, 0.45)
	}
}

// outside is the distance outside a glass of some length, at a height above its foot.
func (g *glass) outside(x, height, length float64) float64 {
	half := 0.5 * (1 - max(g.taper, 0)*(1-height/length) + min(g.taper, 0)*height/length)
	slope := 0.0
	if into := (height - (length - g.neckLength - g.shoulder)) / g.shoulder; g.neck < 1 && into > 0 {
		into = min(into, 1)
		half *= 1 - (1-g.neck)*into*into*(3-2*into)
		slope = 3 * (1 - g.neck) * into * (1 - into) / g.shoulder
	}
	radius := g.top
	if height < length/2 {
		radius = g.bottom
	}
	return easel.RoundBox(x, height-length/2, half, length/2, min(radius, half, length/2)) / hypot(1, slope)
}

// behind paints the glass as it looks when empty.
func (g *glass) behind(s *studio, x, foot, unit, length float64) {
	s.Shade(x, foot-length*unit/2, 0.7*unit, (length/2+0.2)*unit, func(dx, dy float64, under paint) paint {
		d := g.outside(dx/unit, length/2-dy/unit, length)
		if d > 0 && g.glow > 0 {
			return under.Mix(g.tintPaint, g.glow*easel.Clamp(1-d/0.18))
		}
		under = under.Mix(g.tintPaint, g.tint*inside(d*unit))
		if g.hollow > 0 && d < 0 {
			under = lit(under, -g.hollow*easel.Clamp(1+g.outside(dx/unit-0.05, length/2-dy/unit+0.05, length)/0.12))
		}
		return under
	})
}

// before paints the walls, the gloss and the rim over the contents.
func (g *glass) before(s *studio, x, foot, unit, length float64) {
	wall := max(g.wall*unit, 0.8)
	s.Shade(x, foot-length*unit/2, 0.5*unit, length*unit/2, func(dx, dy float64, under paint) paint {
		u, height := dx/unit, length/2-dy/unit
		d := g.outside(u, height, length) * unit
		if d > 0.5 {
			return under
		}
		for _, st := range g.streaks {
			along := easel.RoundBox(u-st.x, height-(st.from+st.to)*length/2, st.halfWidth, (st.to-st.from)*length/2, st.halfWidth)
			under = lit(under, st.light*inside(along/(1/unit+st.blur))*inside(d+wall))
		}
		if !g.closed && height > length/2 {
			d = g.outside(u, min(height, length-0.15), length) * unit
		}
		under = under.Mix(g.wallPaint, g.haze*easel.Clamp(1+d/unit/0.2)*inside(d))
		return under.Mix(g.wallPaint, g.wallOpacity*inside(math.Abs(d+wall/2)-wall/2))
	})
	half, y := (g.neck*(1+min(g.taper, 0))/2+g.lip)*unit, foot-(length-g.lipHeight/2)*unit
	switch {
	case g.oval > 0:
		s.Shade(x, y, half+wall, g.oval*unit+wall, func(dx, dy float64, under paint) paint {
			d := (hypot(dx/half, dy/(g.oval*unit)) - 1) * (g.oval*unit + dx*dx/half/2)
			return under.Mix(g.lipPaint, max(g.wallOpacity, 0.2)*inside(math.Abs(d)-wall/2))
		})
	case g.lip > 0:
		s.Box(x, y, half, g.lipHeight*unit/2, g.lipHeight*unit/2, g.lipPaint, max(g.wallOpacity, 0.2)*min(g.tint*4+g.haze, 1))
		s.Frame(x, y, half, g.lipHeight*unit/2, g.lipHeight*unit/2, wall, g.lipPaint, g.wallOpacity)
	}
}

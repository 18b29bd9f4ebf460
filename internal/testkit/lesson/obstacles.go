package lesson

import (
	"image"
	"image/draw"
	"math"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// obstacles is how a game draws what is on its tubes. Lengths are in tube widths.
type obstacles struct {
	cloth, plate, metal paint
	// A curtain leaves bare the share hem of a cell at the foot, and neck at the top.
	halfWidth, hem, neck, flare, folds, foldDepth, scallop, rounding float64
	cord, ornament                                                   float64
	trimmed, boxed                                                   bool
	// badgeAt is the share of the way down at which the badge hangs.
	badgeAt, badgeWidth, badgeHeight, badgeRadius, plateMargin float64
	bottleBadge                                                bool

	// ghost is the opacity of a tube that is for sale, and sign what is on it.
	ghost, dash, signAt, signSize float64
	// stub says that its lowest cell is drawn in full.
	stub bool
	sign int
}

func newObstacles(s *studio) obstacles {
	o := obstacles{
		cloth: s.anyPaint(), metal: s.against(s.ground, 0.4), halfWidth: s.Between(0.48, 0.68), hem: sometimes(s.Dice, 0.65, 0.14, easel.Pick(s.Dice, 0.4, 0.85)), neck: sometimes(s.Dice, 0.4, 0, 0.6),
		flare: sometimes(s.Dice, 0.5, 0, 0.25), folds: s.Between(8, 30), foldDepth: sometimes(s.Dice, 0.85, 0.05, 0.4), scallop: sometimes(s.Dice, 0.6, 0.02, 0.08), rounding: s.Between(0.02, 0.4),
		trimmed: s.Chance(0.4), boxed: s.Chance(0.22), badgeAt: s.Between(0.3, 0.65), badgeWidth: s.Between(0.13, 0.3), plateMargin: sometimes(s.Dice, 0.8, 0.03, 0.16), bottleBadge: s.Chance(0.45),
		ghost: easel.Pick(s.Dice, 1, s.Between(0.2, 0.5), s.Between(0.25, 0.8)), signAt: easel.Pick(s.Dice, 0.5, s.Between(0.3, 0.65), s.Between(0.15, 0.9)), signSize: s.Between(0.14, 0.42), sign: easel.Pick(s.Dice, 0, 0, 1, 1, 2, 3, 4),
		dash: sometimes(s.Dice, 0.15, 0.06, 0.2), cord: sometimes(s.Dice, 0.35, 0.015, 0.04), ornament: sometimes(s.Dice, 0.25, 0.1, 0.4),
	}
	for o.cloth.Distance(s.ground) < 0.2 {
		o.cloth = s.anyPaint()
	}
	if s.Chance(0.2) { // faded with the tube
		o.metal = o.metal.Mix(s.ground, s.Between(0.2, 0.55))
	}
	o.plate = easel.Pick(s.Dice, easel.Grey(s.Between(0.8, 1)), lit(o.cloth, s.Between(-0.6, 0.7)), s.anyPaint())
	o.badgeHeight, o.badgeRadius = o.badgeWidth, o.badgeWidth*easel.Pick(s.Dice, 1, 1, s.Float64())
	if o.bottleBadge {
		o.badgeWidth = s.Between(0.08, 0.2)
		o.badgeHeight, o.badgeRadius = o.badgeWidth*s.Between(1.3, 2.8), o.badgeWidth*s.Between(0.3, 1)
	}
	if o.stub = o.sign != 0 && s.Chance(0.2); o.stub {
		o.ghost, o.signAt = s.Between(0.05, 0.35), s.Between(0.8, 0.92)
	}
	if o.sign == 0 { // none
		o.ghost = s.Between(0.18, 0.42)
	}
	return o
}

// draw paints a tube with whatever is on it.
func (o obstacles) draw(s *studio, l look, t tube, p *Place) {
	if t.kind == model.Unbought {
		o.drawUnbought(s, l, t, p)
		return
	}
	l.draw(s, t, p)
	switch t.kind {
	case model.Covered:
		o.drawCover(s, p)
	case model.Marked:
		drawBarrier(s, p)
	default:
	}
}

func (o obstacles) drawUnbought(s *studio, l look, t tube, p *Place) {
	area := image.Rect(int(p.X-p.Width), int(p.Top-p.Width/2), int(p.X+p.Width), int(p.Foot+p.Width/2))
	before := image.NewRGBA(area)
	draw.Draw(before, area, s.RGBA, area.Min, draw.Src)
	l.draw(s, t, p)
	if o.sign == 0 && t.size == 1 { // a stub needs less fading to look out of use
		o.ghost *= 1.5
	}
	draw.DrawMask(s.RGBA, area, before, area.Min, image.NewUniform(alpha(1-o.ghost)), image.Point{}, draw.Over)

	for y := p.Top; o.dash > 0 && y < p.Foot; y += 2 * max(o.dash*p.Width, 1) {
		draw.Draw(s.RGBA, image.Rect(area.Min.X, int(y), area.Max.X, int(y+max(o.dash*p.Width, 1))), before, image.Pt(area.Min.X, int(y)), draw.Src)
	}

	if o.stub {
		stub := *p
		l.draw(s, tube{size: 1}, &stub)
	}

	y, size := p.Top+o.signAt*(p.Foot-p.Top), o.signSize*p.Width
	face := s.anyPaint()
	switch o.sign {
	case 1:
		drawPadlock(s, p.X, y, size, o.metal)
	case 2:
		s.Text(s.font, "+", p.X, y, 4*size, o.metal)
	case 3:
		s.Box(p.X, y, size, size, size*s.Between(0.2, 1), face, 1)
		s.Text(s.font, easel.Pick(s.Dice, "+", "+", "AD", "+1", "$"), p.X, y, 1.5*size, s.against(face, 0.5))
	case 4: // a video to watch
		s.Box(p.X, y, size, 0.75*size, 0.2*size, face, 1)
		shape{lobes: 3, depth: 0.5, squeeze: 1, pointed: true}.draw(s, p.X, y, 0.6*size, s.against(face, 0.5), 1)
		s.Text(s.font, easel.Pick(s.Dice, "+", "", "FREE", "900"), p.X, y+1.6*size, size, o.metal)
	}
}

// alpha is a colour with nothing but an opacity.
type alpha float64

func (a alpha) RGBA() (r, g, b, opacity uint32) {
	v := uint32(a * 0xffff)
	return v, v, v, v
}

func drawPadlock(s *studio, x, y, size float64, metal paint) {
	s.Frame(x, y-0.5*size, 0.5*size, 0.7*size, 0.5*size, 0.25*size, easel.Pick(s.Dice, metal, easel.Grey(0.75)), 1)
	s.Box(x, y+0.25*size, 0.85*size, 0.65*size, 0.2*size, metal, 1)
	s.Box(x, y+0.25*size, 0.13*size, 0.28*size, 0.13*size, s.against(metal, 0.4), 1)
}

// drawCover hangs a curtain over a tube, or puts it in a box.
func (o obstacles) drawCover(s *studio, p *Place) {
	unit, lowest := p.Width, p.Cells[0]
	top, hem := p.Top+min(o.neck*unit, (p.Foot-p.Top)/6)-0.08*unit, p.Foot+0.04*unit
	if o.hem > 0 && !o.boxed {
		hem = lowest.Y + (0.5-o.hem)*p.Pitch
	}
	half := (hem - top) / 2
	s.Shade(p.X, top+half, (o.halfWidth+0.1)*unit, half+0.1*unit, func(x, y float64, under paint) paint {
		down := (y + half) / (2 * half)
		x /= 1 + o.flare*(down-0.75)
		fold := math.Sin(o.folds*x/unit + 1.5*math.Sin(3*down+x/unit))
		c := lit(o.cloth, o.foldDepth*(fold-0.4)-0.5*x*x/unit/unit)
		d := easel.RoundBox(x, y, o.halfWidth*unit, half+o.scallop*unit*fold*down*down, min(o.rounding*unit*(1-0.8*down), half))
		if o.boxed {
			d = easel.RoundBox(x, y, o.halfWidth*unit, half, 0.08*unit)
			c = lit(o.cloth, -o.foldDepth*math.Abs(math.Mod((y+half)*o.folds/10/unit, 1))-0.3*inside(-d-0.1*unit))
		}
		if o.trimmed && (down < 0.07 || down > 0.95) {
			c = o.metal
		}
		return under.Mix(c, inside(d))
	})
	if o.cord > 0.025 { // a rod
		s.Box(p.X, top, (o.halfWidth+0.04)*unit, 1.5*o.cord*unit, 1, o.metal, 1)
	}
	p.Cells = nil
	if visible := lowest.Y + p.Pitch/2 - hem; o.hem > 0 && visible > 1+o.scallop*unit && !o.boxed && !lowest.Hidden {
		p.Peep = &Cell{X: lowest.X, Y: hem + 0.55*visible}
	}
	for range int(30 * o.ornament) {
		newShape(s.Dice).draw(s, p.X+s.Between(-0.35, 0.35)*unit, top+half*s.Between(0.1, 1.9), 0.12*unit, o.metal, o.ornament)
	}
	y := top + 2*half*o.badgeAt
	s.Box(p.X, (top+y)/2, o.cord*unit, (y-top)/2, 0, o.metal, min(100*o.cord, 1))
	if o.boxed || s.Chance(0.08) {
		if s.Chance(0.5) {
			drawPadlock(s, p.X, y, 0.3*unit, s.against(o.cloth, 0.4))
		} else {
			s.Text(s.font, easel.Pick(s.Dice, "", "", "1", "2", "3", "5"), p.X, y, 0.7*unit, s.against(o.cloth, 0.5))
		}
		return
	}
	color, halfWidth, halfHeight, margin := easel.Pick(s.Dice, s.palette...), o.badgeWidth*unit, o.badgeHeight*unit, o.plateMargin*unit
	plateWidth := halfWidth + margin
	if o.plateMargin > 0.13 {
		plateWidth = min(halfHeight+margin, 0.48*unit)
	}
	s.Box(p.X, y, plateWidth, halfHeight+margin, min(o.badgeRadius*unit+2*margin, plateWidth), o.plate, 1)
	if o.cord > 0 || o.trimmed {
		s.Frame(p.X, y, plateWidth, halfHeight+margin, min(o.badgeRadius*unit+2*margin, plateWidth), 0.06*unit, o.metal, 1)
	}
	s.Box(p.X, y, halfWidth, halfHeight, o.badgeRadius*unit, color, 1)
	if o.bottleBadge {
		s.Box(p.X, y-0.85*halfHeight, halfWidth, 0.15*halfHeight, 0, easel.Grey(o.signAt+0.1), 10*o.scallop)
		s.Box(p.X, y-1.1*halfHeight, 0.55*halfWidth, 0.2*halfHeight, 1, o.metal, 1)
		s.Box(p.X-halfWidth/2, y, 0.12*halfWidth, 0.6*halfHeight, 0, easel.Grey(1), 2*o.foldDepth)
	}
	p.Badge = &Cell{X: p.X, Y: y}
}

// drawBarrier adds an obstacle through which the cells still show.
func drawBarrier(s *studio, p *Place) {
	unit, length := p.Width, p.Foot-p.Top
	y, metal := p.Top+length*s.Between(0.25, 0.8), easel.Pick(s.Dice, easel.HSV(s.Between(35, 55), s.Between(0.6, 1), 1), easel.Grey(s.Between(0.5, 0.9)), s.anyPaint())
	kind := s.IntN(6)
	if len(p.Cells) == 0 { // a padlock on an empty tube means that it is for sale
		kind = easel.Pick(s.Dice, 1, 3, 3)
	}
	switch kind {
	case 0: // ice
		ice, opacity, facets, half := easel.HSV(s.Between(180, 215), s.Between(0.1, 0.5), 1), s.Between(0.35, 0.7), newNoise(s.Dice), length*s.Between(0.25, 0.55)
		halfWidth := unit * s.Between(0.55, 0.68)
		s.Shade(p.X, p.Foot-half+0.1*unit, halfWidth+3, half+3, func(x, y float64, under paint) paint {
			facet := facets.at(3*x/unit, 2*y/unit)
			return under.Mix(lit(ice, inside(math.Abs(facet)*unit/3)), (opacity+0.15*facet)*inside(easel.RoundBox(x, y, halfWidth, half, 0.15*unit)+2*facet))
		})
	case 1: // clay, or a clamp
		half := unit * s.Between(0.25, 0.5)
		clay := easel.Pick(s.Dice, easel.HSV(s.Between(15, 40), s.Between(0.3, 0.7), s.Between(0.4, 0.8)), easel.Grey(s.Between(0.35, 0.7)))
		for range 5 {
			s.Box(p.X+s.Between(-0.35, 0.35)*unit, p.Foot-half*s.Between(0.4, 0.9), 0.38*unit, half, 0.24*unit, lit(clay, s.Between(-0.2, 0.2)), 1)
		}
	case 2: // a key
		drawKey(s, p.X, easel.Pick(s.Dice, p.Cells...).Y, unit*s.Between(0.3, 0.48), metal)
	case 3: // a tag
		x, size := p.X+sometimes(s.Dice, 0.6, -0.4, 0.4)*unit, unit*s.Between(0.2, 0.34)
		y = easel.Pick(s.Dice, p.Top+s.Between(0.1, 0.6)*unit, p.Foot-s.Between(0, 0.2)*unit)
		radius := size * s.Float64()
		s.Box(p.X, y-size, 0.5*unit, 0.03*unit, 0, metal, sometimes(s.Dice, 0.5, 0.9, 1))
		s.Box(x, y, size+0.05*unit, size+0.05*unit, radius, easel.Pick(s.Dice, easel.Grey(1), metal), 1)
		s.Box(x, y, size, size, radius, easel.Pick(s.Dice, s.palette...), 1)
	case 4: // chains
		for _, slope := range []float64{s.Between(0, 0.9), -s.Between(0, 0.9)} {
			for x := -0.55; x < 0.6; x += 0.18 {
				s.Frame(p.X+x*unit, y+slope*x*unit, 0.1*unit, 0.08*unit, 0.07*unit, 0.06*unit, metal, 1)
			}
		}
	default:
		drawPadlock(s, p.X, y, unit*s.Between(0.3, 0.5), metal)
	}
}

func drawKey(s *studio, cx, cy, size float64, metal paint) {
	sin, cos := math.Sincos(easel.Pick(s.Dice, 0, math.Pi/2, s.Between(0, 7)))
	s.Shade(cx, cy, 1.2*size, 1.2*size, func(dx, dy float64, under paint) paint {
		x, y := (dx*cos+dy*sin)/size, (dy*cos-dx*sin)/size
		d := size * min(math.Abs(hypot(x+0.55, y)-0.3)-0.13, easel.RoundBox(x-0.35, y, 0.62, 0.11, 0), easel.RoundBox(x-0.7, y-0.2, 0.2, 0.2, 0))
		return under.Mix(lit(metal, -0.6), inside(d-1)).Mix(metal, inside(d))
	})
}

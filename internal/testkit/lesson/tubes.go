package lesson

import (
	"math"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// tubes is the look of liquid, blocks or balls in glass.
type tubes struct {
	glass
	balls bool
	// floor is the height of the lowest cell's underside, inset how far the
	// contents keep from the outside, and headroom the length above a full tube's.
	floor, inset, pitch, headroom float64
	// firstCell is how much taller the lowest cell of liquid is than the others.
	firstCell float64
	// gap parts the cells, rounding turns them to blocks, and line outlines them.
	gap, rounding, line float64
	// The liquid is shaded by roundness across the tube, by depth along it, and by
	// fade within each cell. Its top is lighter by surface.
	roundness, lightX, depth, fade, surface, wave float64
	// slots is the opacity with which free cells are outlined, and ticks that of a scale.
	slots, ticks, bubbles float64
	// dimple is the size of the dent that stands for a missing ball, in a tray with no tubes.
	dimple float64
	// stand is the thickness of what a tube stands on, stem below its foot.
	stand, stem         float64
	corked, clearHidden bool

	ballSize, pattern float64
	ball              *sprite
	prepared          bool
}

func newTubes(r easel.Dice, height int) *tubes {
	l := &tubes{
		glass: newGlass(r), balls: r.Chance(0.36), corked: r.Chance(0.35), clearHidden: r.Chance(0.25),
		stand: sometimes(r, 0.1, 0.08, 0.3), stem: sometimes(r, 0.4, 0.1, 0.5),
		slots: sometimes(r, 0.08, 0.15, 0.8), ticks: sometimes(r, 0.05, 0.3, 0.8),
	}
	l.inset = l.wall + sometimes(r, 0.45, 0, 0.09)
	l.floor = l.inset + sometimes(r, 0.2, 0, 0.15)
	if l.balls {
		l.taper, l.neck = 0, easel.Pick(r, 1, 1, max(l.neck, 0.75))
		l.ballSize = 1 - 2*l.inset - easel.Pick(r, 0, 0, 0, r.Between(0, 0.16), r.Between(0, 0.16), r.Between(0, 0.35))
		l.pitch = l.ballSize * (r.Between(0.96, 1.04) + easel.Pick(r, 0, 0, r.Between(0, 0.25), sometimes(r, 0.3, 0.2, 0.5), r.Between(-0.12, 0)))
		l.pattern = sometimes(r, 0.12, -0.6, 0.9)
		l.dimple = sometimes(r, 0.1, 0.55, 1)
	} else {
		l.pitch = easel.Pick(r, r.Between(0.55, 1), r.Between(0.6, 0.95), r.Between(0.28, 1.35)) * min(1, 0.35+3.5/float64(height))
		l.firstCell = sometimes(r, 0.3, -0.15, 0.35) * l.pitch
		l.roundness, l.lightX, l.depth = sometimes(r, 0.45, 0.1, 0.55), r.Between(-0.25, 0.25), sometimes(r, 0.15, 0, 0.2)
		l.fade, l.line, l.bubbles = sometimes(r, 0.17, -0.25, 0.25), sometimes(r, 0.2, -1, 0.6), sometimes(r, 0.1, 0.2, 0.6)
		l.surface, l.wave = sometimes(r, 0.3+5*l.oval, -0.2, 0.45), sometimes(r, 0.05, 0.01, 0.05)
		if r.Chance(0.18) {
			l.gap, l.rounding, l.oval, l.firstCell = r.Between(0.01, 0.1)*l.pitch, sometimes(r, 0.6, 0.03, 0.17)*min(l.pitch, 1), 0, 0
		}
	}
	l.headroom = easel.Pick(r, l.wall, r.Between(0.1, 0.5), r.Between(0.2, 0.7), r.Between(0.3, 1.1)*l.pitch)
	if l.balls && r.Chance(0.08) { // the top ball stands out of the tube
		l.headroom = -r.Between(0, 0.3)
	}
	if l.neck < 1 {
		l.headroom = l.neckLength + l.shoulder*r.Between(0.4, 1.2)
	}
	if l.dimple > 0 {
		l.neck, l.floor, l.headroom = 1, l.inset, l.inset+l.ballSize-l.pitch
		l.closed, l.top, l.corked, l.stand, l.ticks = true, l.bottom, false, 0, 0
	}
	return l
}

func (l *tubes) style() model.Style {
	if l.balls {
		return model.Balls
	}
	return model.Liquid
}

func (l *tubes) margin() float64 { return max(l.neck+2*l.lip-1, 0) }

func (l *tubes) length(size int) float64 {
	return l.floor + l.firstCell + float64(size)*l.pitch + l.headroom
}

// middle is the height of a cell's middle, on the tube's axis.
func (l *tubes) middle(level int) float64 {
	if l.balls {
		return l.floor + l.ballSize/2 + float64(level)*l.pitch
	}
	return l.floor + l.firstCell + (float64(level)+0.5)*l.pitch - l.oval/2
}

func (l *tubes) draw(s *studio, t tube, p *Place) {
	if !l.prepared {
		if l.colorFor(s); l.dimple > 0 {
			l.slots, l.hollow = s.Between(0.12, 0.45), 0
			l.tint, l.wallOpacity, l.haze, l.glow, l.streaks, l.oval, l.lip = 0, sometimes(s.Dice, 0.4, 0.1, 0.3), 0, 0, nil, 0, 0
		}
		if l.prepared = true; l.balls {
			l.ball = newLighting(s.Dice, 0).render(sphere(l.ballSize/2), l.ballSize/2, l.ballSize, min(1.5*p.Width, 64))
		}
	}
	unit, length := p.Width, l.length(t.size)
	if l.stand > 0 {
		s.Box(p.X, p.Foot+l.stem*unit/2, 0.12*unit, l.stem*unit/2+1, 0, l.lipPaint, 1)
		s.Box(p.X, p.Foot+(l.stem+l.stand/2)*unit, (0.35+l.stand)*unit, l.stand*unit/2, l.stand*unit/3, l.lipPaint, 1)
	}
	l.behind(s, p.X, p.Foot, unit, length)
	if !l.balls {
		l.pour(s, t, p)
	}
	p.Pitch = l.pitch * unit
	for level := range t.size {
		y := p.Foot - l.middle(level)*unit
		if level >= len(t.cells) {
			l.drawSlot(s, p.X, y, unit)
			continue
		}
		if l.balls {
			l.drawBall(s, t.cells[level], p.X, y, unit)
		}
		s.mark(t.cells[level], p.X, y, min(l.pitch, 0.9)*unit)
		for range int(l.bubbles * s.Between(0, 8)) {
			radius := s.Between(0.02, 0.07) * unit
			s.Box(p.X+s.Between(-0.3, 0.3)*unit, y+s.Between(-0.5, 0.5)*p.Pitch, radius, radius, radius, easel.Grey(1), l.bubbles)
		}
		p.Cells = append(p.Cells, Cell{X: p.X, Y: y, Hidden: t.cells[level] == hidden})
	}
	for height := 0.5; l.ticks > 0 && height < length-0.4; height += 0.3 {
		s.Box(p.X+0.33*unit, p.Foot-height*unit, 0.1*unit, 0.5, 0, l.wallPaint, l.ticks)
	}
	l.before(s, p.X, p.Foot, unit, length)
	if l.corked && t.finished() {
		cork := easel.Pick(s.Dice, easel.HSV(30, 0.55, 0.7), s.paintOf(t.cells[0]), l.wallPaint)
		s.Box(p.X, p.Top-s.Between(0, 0.1)*unit, l.neck*unit*s.Between(0.38, 0.6), unit*s.Between(0.1, 0.22), 0.07*unit, cork, 1)
	}
}

func (l *tubes) drawSlot(s *studio, x, y, unit float64) {
	switch {
	case l.slots == 0:
	case l.dimple > 0:
		radius := l.dimple * l.ballSize * unit / 2
		s.Shade(x, y, radius, radius, func(dx, dy float64, under paint) paint {
			return lit(under, l.slots*(dy/radius-0.6)*inside(hypot(dx, dy)-radius))
		})
	case l.balls:
		s.Frame(x, y, l.ballSize*unit/2-1, l.ballSize*unit/2-1, l.ballSize*unit/2-1, 1, l.wallPaint, l.slots)
	default:
		s.Frame(x, y, (0.5-l.inset)*unit, (l.pitch-l.gap)*unit/2, l.rounding*unit, 1, l.wallPaint, l.slots)
	}
}

func (l *tubes) drawBall(s *studio, color int, x, y, unit float64) {
	radius := l.ballSize * unit / 2
	l.ball.stamp(s, stamping{x: x, y: y + radius, unit: unit, paint: s.paintOf(color)})
	if l.pattern != 0 && color != hidden {
		sin, cos := math.Sincos(float64(color))
		s.Shade(x, y, radius, radius, func(dx, dy float64, under paint) paint {
			stripe := math.Sin((dx*cos + dy*sin + dx*dy/radius/2) / radius * float64(3+color%4))
			return lit(under, l.pattern*inside(hypot(dx, dy)-radius+1)*easel.Clamp(4*stripe-2))
		})
	}
}

// pour paints a tube's liquid or blocks.
func (l *tubes) pour(s *studio, t tube, p *Place) {
	if len(t.cells) == 0 {
		return
	}
	unit, length, count := p.Width, l.length(t.size), float64(len(t.cells))
	paintAt := func(level int, under paint) paint {
		color := t.cells[min(max(level, 0), len(t.cells)-1)]
		if color == hidden && l.clearHidden {
			return under.Mix(s.marks.unknown, 0.3)
		}
		return s.paintOf(color)
	}
	s.Shade(p.X, p.Foot-length*unit/2, unit/2, length*unit/2, func(dx, dy float64, under paint) paint {
		x, height := dx/unit, length/2-dy/unit
		// A level circle sags in front, and bulges as much behind.
		sag := l.oval * math.Sqrt(max(1-4*x*x, 0))
		cells := (height - l.floor - l.firstCell + sag - l.oval/2) / l.pitch
		above := (cells-count)*l.pitch - 2*sag
		if l.wave > 0 {
			above += l.wave * math.Sin(9*x+p.X)
		}
		opacity := inside(max(l.outside(x, height, length)+l.inset, l.floor-height, above) * unit)
		if opacity == 0 {
			return under
		}
		level := min(max(math.Floor(cells), 0), count-1)
		within := cells - level - 0.5
		c := paintAt(int(level), under)
		if level > 0 {
			c = c.Mix(paintAt(int(level)-1, under), inside((within+0.5)*p.Pitch-0.5))
		}
		if l.gap > 0 {
			opacity *= inside(easel.RoundBox(x, within*l.pitch, 0.5-l.inset, (l.pitch-l.gap)/2, l.rounding) * unit)
		}
		c = lit(c, -4*l.roundness*(x-l.lightX)*(x-l.lightX)-l.depth*(1-height/length))
		c = lit(c, l.fade*min(max(within, -0.5), 0.5))
		c = lit(c, l.line*inside(math.Abs((0.5-math.Abs(within))*l.pitch-l.gap/2)*unit-0.4))
		c = lit(c, l.surface*inside(((count-cells)*l.pitch-max(0.08-l.oval, 0))*unit))
		return under.Mix(c, opacity)
	})
}

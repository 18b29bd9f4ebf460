package lesson

import (
	"math"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// poles is the look of nuts on bolts, hoops on poles and their like.
type poles struct {
	lighting
	piece, base prism
	// step is the height from one piece to the next, and tip that of the pole
	// above a full stack.
	step, tip                 float64
	radius, thread, threadGap float64
	// lean is how far the outermost poles lean outwards, and taper how much each
	// piece is smaller than the one below.
	lean, taper, shadow float64
	turned, capped      bool
	// A stack casts a shadow of this darkness, castX and castY for each width of height.
	cast, castX, castY float64
	// groove darkens the thread of a bolt, and twist slants it.
	groove, twist float64

	polePaint, basePaint paint
	pieces               []*sprite
	baseSprite           *sprite
	poleSprites          map[int]*sprite
}

func newPoles(r easel.Dice, height int) *poles {
	l := &poles{
		lighting: newLighting(r, easel.Pick(r, 0, r.Between(0.1, 0.45), r.Between(0.3, 0.7), r.Between(0.5, 1))),
		radius:   r.Between(0.06, 0.2), thread: sometimes(r, 0.3, 0.008, 0.025), threadGap: r.Between(0.07, 0.16),
		tip: easel.Pick(r, r.Between(-0.2, 0.15), r.Between(0.05, 0.55), r.Between(0.05, 0.55)), shadow: sometimes(r, 0.3, 0, 0.04), capped: r.Chance(0.25), poleSprites: map[int]*sprite{},
	}
	l.cast, l.castX, l.castY = sometimes(r, 0.3, 0.15, 0.75), r.Between(-1, 1), r.Between(-0.5, 0.5)
	l.groove, l.twist = sometimes(r, 0.5, 0.2, 0.8), r.Between(-0.5, 0.5)
	l.piece = prism{radius: 0.5, height: r.Between(0.22, 0.55) * min(1, 0.5+3/float64(height))}
	switch r.IntN(5) {
	case 0, 1: // nuts
		l.piece.sides, l.piece.turn = easel.Pick(r, 6, 6, 6, 6, 6, 8, 4), easel.Pick(r, 0, math.Pi/6, math.Pi/6, r.Between(0, 1))
		l.piece.rounding, l.piece.chamfer, l.turned = r.Between(0.01, 0.09), sometimes(r, 0.6, 0.03, 0.12), r.Chance(0.1)
		l.piece.height += sometimes(r, 0.3, 0, 0.15)
		l.piece.chamfer += sometimes(r, 0.2, 0, 0.06)
		l.radius, l.thread = r.Between(0.1, 0.35), sometimes(r, 0.85, 0.008, 0.03)
	case 2, 3: // hoops
		l.piece.height = min(l.piece.height, r.Between(0.24, 0.4))
		if r.Chance(0.25) { // thin
			l.piece.height = r.Between(0.15, 0.26)
		}
		l.piece.rounding, l.taper = l.piece.height*r.Between(0.38, 0.5), sometimes(r, 0.12, 0.05, 0.3)/float64(height)
	default: // discs and beads
		l.piece.height += sometimes(r, 0.25, 0.1, 0.4)
		l.piece.rounding = l.piece.height * r.Between(0.05, 0.5)
	}
	l.piece.holeSize = min(l.radius+r.Between(0, 0.1)+sometimes(r, 0.15, 0, 0.15), 0.5-2*l.piece.rounding)
	l.step = l.piece.height * (r.Between(0.92, 1.02) + sometimes(r, 0.35, 0, 0.25))
	if l.tilt == 0 && l.shade < 0.3 && l.line == 0 {
		l.step = max(l.step, 1.1*l.piece.height)
	}
	if l.tilt > 0 {
		l.lean, l.shade = sometimes(r, 0.35, 0, 0.16), max(l.shade, 0.25)
	}
	l.base = prism{sides: easel.Pick(r, 0, 0, 0, l.piece.sides, 4), turn: 0, radius: easel.Pick(r, r.Between(0.42, 0.58), r.Between(0.42, 0.72)), height: r.Between(0.05, 0.36)}
	l.base.rounding = l.base.height * r.Between(0.1, 0.5)
	if r.Chance(0.08) || l.tilt == 0 && r.Chance(0.4) {
		l.base = prism{radius: l.radius, height: 0.02}
	}
	return l
}

func (l *poles) style() model.Style { return model.Poles }

func (l *poles) margin() float64 { return max(2*l.base.radius-1, 0) }

func (l *poles) poleHeight(size int) float64 { return float64(size)*l.step + l.tip }

// front is how far the base reaches below its middle, in the picture.
func (l *poles) front() float64 { return l.base.radius * math.Sin(l.tilt) }

func (l *poles) length(size int) float64 {
	return l.front() + (l.base.height+l.poleHeight(size))*math.Cos(l.tilt) + l.radius*math.Sin(l.tilt)
}

// prepare renders the sprites, once the size of the scene is known.
func (l *poles) prepare(s *studio, unit float64) {
	scale := min(1.5*unit, 64)
	for piece := l.piece; len(l.pieces) == 0 || l.turned && len(l.pieces) < 3; piece.turn += 0.35 {
		l.pieces = append(l.pieces, l.render(piece.solid(), piece.radius, piece.height, scale))
	}
	l.baseSprite = l.render(l.base.solid(), l.base.radius, l.base.height, scale)
	for l.polePaint = s.ground; l.polePaint.Distance(s.ground) < 0.1; {
		l.polePaint = easel.Pick(s.Dice, easel.Grey(s.Between(0.4, 1)), easel.Grey(s.Between(0.7, 1)), easel.HSV(s.Between(20, 50), s.Between(0.1, 0.7), s.Between(0.4, 1)), lit(s.ground, s.Between(-0.5, 0.6)), s.anyPaint())
	}
	l.basePaint = easel.Pick(s.Dice, l.polePaint, l.polePaint, l.polePaint, lit(l.polePaint, s.Between(-0.5, 0.5)), s.anyPaint())
}

func (l *poles) pole(size int) *sprite {
	if l.poleSprites[size] == nil {
		height := l.poleHeight(size)
		shaft := prism{radius: l.radius, height: height + 1, rounding: l.radius * (1 - min(30*l.thread, 0.8))}.solid()
		l.poleSprites[size] = l.render(func(x, y, z float64) float64 {
			_, phase := math.Modf((z + l.twist*x + 8) / l.threadGap)
			return max(shaft(x, y, z+1)+2*l.thread*math.Abs(2*phase-1), -z)
		}, l.radius, height, l.baseSprite.scale)
		for i, sp := 0, l.poleSprites[size]; l.thread > 0 && i < len(sp.texels); i++ {
			t := &sp.texels[i]
			if _, phase := math.Modf((t.z + l.twist*float64(i%sp.columns)/sp.scale + 8) / l.threadGap); phase < 0.35 && t.z < height-0.03 {
				t.dark = max(t.dark, l.groove)
			}
		}
	}
	return l.poleSprites[size]
}

func (l *poles) castShadow(s *studio, t tube, x, y, unit float64) {
	if l.cast == 0 || l.tilt == 0 {
		return
	}
	stack, pole := float64(len(t.cells))*l.step, l.poleHeight(t.size)
	flat := max(math.Sin(l.tilt), 0.3)
	dx, dy := l.castX*0.6, l.castY*0.6/flat
	// along is the distance from the shadow of the axis, up to some height.
	along := func(x, y, height float64) float64 {
		z := min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), height)
		return hypot(x-z*dx, y-z*dy)
	}
	s.Shade(x+dx*pole*unit/2, y+dy*flat*pole*unit/2, (math.Abs(dx)*pole/2+0.6)*unit, (math.Abs(dy)*pole/2+0.6)*flat*unit, func(px, py float64, under paint) paint {
		px, py = px/unit+dx*pole/2, py/unit/flat+dy*pole/2
		return lit(under, -l.cast*inside(12*min(along(px, py, stack)-0.48, along(px, py, pole)-l.radius)))
	})
}

func (l *poles) draw(s *studio, t tube, p *Place) {
	if l.pieces == nil {
		l.prepare(s, p.Width)
	}
	sin, cos := math.Sincos(l.tilt)
	lean, ground := l.lean*(2*p.X/s.width-1), p.Foot-l.front()*p.Width
	at := func(z float64, c paint) stamping {
		rise := z * cos * p.Width
		return stamping{x: p.X + lean*(rise-(ground-p.Top)/2), y: ground - rise, unit: p.Width, lean: lean, paint: c}
	}
	l.castShadow(s, t, p.X, ground, p.Width)
	l.baseSprite.stamp(s, at(0, l.basePaint))
	pole := at(l.base.height, l.polePaint)
	l.pole(t.size).stamp(s, pole)
	p.Pitch = l.step * cos * p.Width
	for level, color := range t.cells {
		piece := at(l.base.height+float64(level)*l.step, lit(s.paintOf(color), -l.shadow*float64(len(t.cells)-1-level)))
		piece.unit *= 1 - l.taper*float64(level)
		easel.Pick(s.Dice, l.pieces...).stamp(s, piece)
		// A cell is where the piece's side faces the player: all that shows of it
		// under another.
		rise := l.piece.height/2*cos - (0.48-l.piece.rounding)*sin
		cell := Cell{X: piece.x + lean*rise*piece.unit, Y: piece.y - rise*piece.unit, Hidden: color == hidden}
		s.mark(color, cell.X, cell.Y, 1.05*p.Pitch)
		p.Cells = append(p.Cells, cell)
	}
	if len(t.cells) > 0 {
		pole.above = float64(len(t.cells)-1)*l.step + l.piece.height - l.piece.rounding*min(sin, 0.5)
		l.pole(t.size).stamp(s, pole)
	}
	if l.capped && t.finished() {
		knob := at(l.base.height+l.poleHeight(t.size)-l.piece.height/3, easel.Pick(s.Dice, l.polePaint, s.paintOf(t.cells[0])))
		knob.unit *= 0.55
		l.pieces[0].stamp(s, knob)
	}
}

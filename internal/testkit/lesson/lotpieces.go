package lesson

import (
	"math"
	"slices"
	"strconv"

	sliding "github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A painter draws a block in some colour. The target is the block numbered 0.
type painter func(number int, p piece, color paint)

// paintPieces chooses a look, and draws the walls and the blocks in it.
func (y *yard) paintPieces() {
	var draw painter
	// Where nothing else parts two blocks, their colours must.
	unparted, gridOver := false, false
	switch kind := y.IntN(100); {
	case kind < 45:
		draw = y.newVehicles()
	case kind < 50:
		draw = y.newOutlines()
	case kind < 53:
		draw, unparted = y.newTiles(), true
	case kind < 58:
		draw = func(_ int, p piece, color paint) { y.fill(y.placeOf(p), 0, color, 1) }
		unparted, gridOver = true, y.Chance(0.7)
	default:
		draw = y.newSlabs()
	}
	colors, drawWall := y.choosePaints(unparted), y.newWalls()
	for _, i := range y.Perm(len(y.pieces)) {
		if p := y.pieces[i]; p.wall {
			drawWall(y.placeOf(p))
		} else {
			draw(i, p, colors[i])
		}
	}
	if gridOver {
		y.paintGridLines()
	}
	if y.Chance(0.08) { // the block that was last touched
		y.outline(y.placeOf(y.pieces[y.IntN(2)*y.IntN(len(y.pieces))]), 2, y.Between(0.7, 2), lit(y.anyPaint(), 0.5), 1)
	}
	for range int(sometimes(y.Dice, 0.08, 1, 3)) { // a pointer, a hint or a sparkle
		e := y.placeOf(easel.Pick(y.Dice, y.pieces...))
		newShape(y.Dice).draw(y.studio, e.x+y.Between(-1, 1)*e.halfWidth, e.y+y.Between(-1, 1)*e.halfHeight, y.unit*y.Between(0.1, 0.3), y.anyPaint(), y.Between(0.5, 1))
	}
}

func (y *yard) placeOf(p piece) extent {
	slid := [2]float64{}
	slid[p.axis()] = p.slid * y.unit
	return y.extentOf(p.Rectangle).moved(slid[0], slid[1])
}

// choosePaints returns a colour for each piece. The target is red, or the rest
// are so alike that any colour stands out.
func (y *yard) choosePaints(distinct bool) []paint {
	target := easel.HSV(math.Mod(y.Between(345, 372), 360), y.Between(0.6, 1.1), y.Between(0.55, 1.05))
	scheme := y.IntN(5)
	if distinct {
		scheme = 4
	}
	if scheme < 2 && y.Chance(0.3) || target.Distance(y.floor) < 0.15 {
		target = y.against(y.floor, 0.3)
	}
	pastel := sometimes(y.Dice, 0.15, 0.3, 0.6)
	colors := []paint{target}
	fresh := func() paint {
		for tries := 0.0; ; tries++ {
			p := easel.Pick(y.Dice, y.anyPaint(), easel.Grey(y.Float64()), easel.HSV(y.Between(15, 335), y.Between(0.6, 1), y.Between(0.6, 1)), easel.HSV(y.Between(15, 335), 1, 1))
			if scheme < 3 && y.Chance(0.35) {
				p = y.woodPaint(0.45, 1)
			}
			p, slack := lit(p, pastel), 1-tries/300
			near := func(q paint) bool { return distinct && p.Distance(q) < 0.17*slack }
			if p.Distance(y.floor) > 0.12*slack && p.Distance(target) > 0.23*slack && !slices.ContainsFunc(colors, near) {
				return p
			}
		}
	}
	shared := [4]paint{fresh(), fresh(), fresh(), fresh()}
	if scheme < 2 && y.Chance(0.06) { // all are red but the target
		colors[0], shared[0] = shared[0], colors[0]
	}
	for _, p := range y.pieces[1:] {
		switch scheme {
		case 0, 1:
			colors = append(colors, shared[0])
		case 2: // by length, or by direction too
			colors = append(colors, shared[p.length()%2+2*p.axis()*(len(y.pieces)%2)])
		default:
			colors = append(colors, fresh())
		}
	}
	return colors
}

// A body is a block as it is seen by a shader: u runs along it, and v across.
type body struct {
	extent
	axis int
	// facing is 1 or -1.
	facing float64
}

func (y *yard) bodyOf(p piece, e extent) body {
	return body{e, p.axis(), easel.Pick(y.Dice, 1.0, -1)}
}

func (b body) halves() (length, width float64) {
	if b.axis == 1 {
		return b.halfHeight, b.halfWidth
	}
	return b.halfWidth, b.halfHeight
}

func (s *studio) shadeBody(b body, reach float64, f func(u, v float64, under paint) paint) {
	s.Shade(b.x, b.y, b.halfWidth+reach, b.halfHeight+reach, func(u, v float64, under paint) paint {
		if b.axis == 1 {
			u, v = v, u
		}
		return f(b.facing*u, v, under)
	})
}

// newSlabs returns a painter of blocks of wood, stone, glass or plain colour.
func (y *yard) newSlabs() painter {
	gap, radius := y.unit*sometimes(y.Dice, 0.75, 0.01, easel.Pick(y.Dice, 0.05, 0.08, 0.16)), y.unit*sometimes(y.Dice, 0.75, 0.02, easel.Pick(y.Dice, 0.15, 0.2, 0.5))
	stroke, ink, inked := y.unit*sometimes(y.Dice, 0.45, 0.01, easel.Pick(y.Dice, 0.04, 0.12)), easel.Pick(y.Dice, easel.Grey(0), easel.Grey(1), y.anyPaint()), y.Between(0.3, 1.3)
	if gap == 0 {
		stroke, ink, inked = max(stroke, 0.3), easel.Pick(y.Dice, easel.Grey(0), easel.Grey(0), ink), y.Between(0.25, 1.2)
	}
	bevel, relief, gloss := y.unit*y.Between(0.04, 0.22), sometimes(y.Dice, 0.45, 0.1, 0.55), sometimes(y.Dice, 0.3, -0.4, 0.4)
	shadowX, shadowY, shadow := y.unit*y.Between(-0.06, 0.08), y.unit*y.Between(0, 0.13), sometimes(y.Dice, 0.5, 0.3, 0.9)
	surface, decorate, variety := y.newSurface(), y.newDecoration(), sometimes(y.Dice, 0.2, 0, 0.15)
	return func(number int, p piece, color paint) {
		b, shift := y.bodyOf(p, y.placeOf(p).grown(-gap)), y.Between(0, 30)
		b.facing, color = 1, lit(color, y.Between(-variety, variety))
		length, width := b.halves()
		corner, rim := min(radius, width), ink
		if rim.Distance(color) < 0.25 {
			rim = easel.Grey(math.Round(1 - color.G))
		}
		y.fill(b.moved(shadowX, shadowY), corner, lit(color, -0.75), shadow)
		y.shadeBody(b, 0, func(u, v float64, under paint) paint {
			outside := easel.RoundBox(u, v, length, width, corner)
			face := lit(color, surface((u+length)/y.unit, v/y.unit, shift)+gloss*v/width)
			if outside > -bevel {
				slope := v
				if math.Abs(u)-length > math.Abs(v)-width {
					slope = u
				}
				face = lit(face, -math.Copysign(relief, slope)*easel.Clamp(bevel+outside))
			}
			return under.Mix(face, inside(outside))
		})
		if stroke > 0 {
			y.outline(b.grown(-min(gap, stroke/2)), corner, stroke, rim, min(inked, 1))
		}
		decorate(number, p, color)
	}
}

// newSurface returns how much a block's material lightens each point. Its lengths
// are in squares, and shift tells one block from another.
func (y *yard) newSurface() func(u, v, shift float64) float64 {
	n, strength, fineness := newNoise(y.Dice), y.Between(0.04, 0.3), y.Between(4, 16)
	switch y.IntN(10) {
	case 0, 1, 2: // grain
		return func(u, v, shift float64) float64 { return strength * n.at(u+shift, v*fineness+n.at(u, shift)) }
	case 3: // stone
		return func(u, v, shift float64) float64 { return strength * n.at(u*fineness/2+shift, v*fineness/2) }
	case 4: // stripes or checks
		slant := easel.Pick(y.Dice, 0, 1.0)
		return func(u, v, _ float64) float64 { return strength * (float64(int((u+slant*v+9)*fineness/2)%2) - 0.5) }
	}
	return func(_, _, _ float64) float64 { return 0 }
}

// newDecoration returns what is written or drawn on blocks.
func (y *yard) newDecoration() painter {
	kind, size, aside := y.IntN(14), y.unit*y.Between(0.25, 0.6), sometimes(y.Dice, 0.2, 0.5, 1)
	emblem, ink, starred := newShape(y.Dice), easel.Pick(y.Dice, easel.Grey(1), easel.Grey(0), y.anyPaint()), y.Chance(0.2)
	return func(number int, p piece, color paint) {
		e := y.placeOf(p)
		switch {
		case number == 0 && starred, kind == 0:
			for range 1 + y.IntN(4) {
				emblem.draw(y.studio, e.x+y.Between(-0.6, 0.6)*e.halfWidth, e.y+y.Between(-0.6, 0.6)*e.halfHeight, size*y.Between(0.4, 0.8), easel.Pick(y.Dice, ink, ink, y.anyPaint()), 1)
			}
		case kind < 4:
			label := easel.Pick(y.Dice, strconv.Itoa(number), string(rune('A'+number%26)), [2]string{"↔", "↕"}[p.axis()])
			y.Text(y.font, label, e.x-aside*(e.halfWidth-size), e.y-aside*(e.halfHeight-size), size, ink)
		case kind == 4: // an inlay
			y.outline(e.grown(-0.22*y.unit), 2, size/10, color.Mix(ink, 0.5), 1)
		case kind == 5: // a stud on each square
			for at := range sliding.Within(p.Rectangle) {
				emblem.draw(y.studio, y.square(at).x, y.square(at).y, size/2, color.Mix(ink, 0.4), 1)
			}
		}
	}
}

// newOutlines returns a painter of blocks that are only a line, or glow in one.
func (y *yard) newOutlines() painter {
	gap, radius, stroke := y.unit*y.Between(0.05, 0.18), y.unit*sometimes(y.Dice, 0.6, 0, 0.3), y.unit*y.Between(0.01, 0.08)
	ink, plain, tint := y.against(y.floor, 0.5), y.Chance(0.6), sometimes(y.Dice, 0.4, 0, 0.3)
	return func(number int, p piece, color paint) {
		if plain && number > 0 {
			color = ink
		}
		y.fill(y.placeOf(p).grown(-gap), radius, color, tint)
		y.outline(y.placeOf(p).grown(-gap), radius, stroke, color, 1)
	}
}

// newTiles returns a painter that colours each square of a block by itself.
func (y *yard) newTiles() painter {
	gap, radius, size := y.unit*y.Between(0.01, 0.09), y.unit*sometimes(y.Dice, 0.6, 0, 0.25), y.unit*y.Between(0.3, 0.6)
	lettered, ink := y.Chance(0.7), easel.Grey(float64(y.IntN(2)))
	return func(number int, p piece, color paint) {
		for at := range sliding.Within(p.Rectangle) {
			e := y.square(at)
			y.fill(e.grown(-gap), radius, color, 1)
			if lettered {
				y.Text(y.font, string(rune('A'+(number+len(y.pieces))%26)), e.x, e.y, size, ink)
			}
		}
	}
}

// newWalls returns a painter of fixed blocks.
func (y *yard) newWalls() func(extent) {
	color := easel.Pick(y.Dice, easel.Grey(y.Between(0.1, 0.7)), easel.Grey(y.Between(0.3, 0.7)), y.woodPaint(0.2, 1), y.anyPaint())
	if color.Distance(y.floor) < 0.16 {
		color = y.against(y.floor, 0.25)
	}
	gap, radius, kind := y.unit*y.Between(0.01, 0.1), y.unit*y.Between(0, 0.3), y.IntN(9)
	screws := y.unit * y.Between(0.22, 0.34)
	ink, emblem, rim := y.against(color, 0.2), newShape(y.Dice), sometimes(y.Dice, 0.6, 0.3, 1)
	return func(e extent) {
		if kind == 0 { // a rock, a bush or a cone
			emblem.draw(y.studio, e.x, e.y, y.unit/2-gap/2, color, 1)
			emblem.draw(y.studio, e.x, e.y, y.unit/4, ink, 1)
			return
		}
		y.fill(e.grown(-gap), radius, color, 1)
		y.outline(e.grown(-gap-0.5), radius, 1, lit(color, -0.5), rim)
		switch kind {
		case 1, 2: // screws
			for i := range 4 {
				y.fill(extent{e.x + float64(i%2*2-1)*screws, e.y + float64(i/2*2-1)*screws, y.unit / 14, y.unit / 14}, y.unit, ink, 1)
			}
		case 3:
			y.Text(y.font, "X", e.x, e.y, 0.8*y.unit, ink)
		case 4:
			emblem.draw(y.studio, e.x, e.y, y.unit/3, ink, 1)
		}
	}
}

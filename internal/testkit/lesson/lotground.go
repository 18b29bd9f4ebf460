package lesson

import (
	"image"
	"math"
	"strconv"

	sliding "github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

func (s *studio) woodPaint(low, high float64) paint {
	return easel.HSV(s.Between(18, 42), s.Between(0.35, 0.95), s.Between(low, high))
}

// paintSurroundings chooses the floor's colour, and draws what is around the board.
func (y *yard) paintSurroundings() {
	y.floor = easel.Pick(y.Dice, y.ground, y.ground, lit(y.ground, y.Between(-0.6, 0.4)), lit(y.ground, y.Between(-0.6, -0.3)), y.woodPaint(0.2, 0.55),
		easel.Grey(y.Between(0, 0.6)), easel.Grey(min(y.Between(0.75, 1.1), 1)), y.anyPaint().Mix(easel.Grey(y.Float64()), y.Float64()))
	all := y.extentOf(y.Board.Squares())
	y.paintClutter([]Place{{X: all.x, Width: 2 * all.halfWidth, Top: all.y - all.halfHeight, Foot: all.y + all.halfHeight}})
	if y.Chance(0.3) { // the game's own panel
		panel := all.grown(y.unit * y.Between(0.2, 1))
		panel.halfHeight += y.unit * sometimes(y.Dice, 0.6, 0, 2.5)
		y.fill(panel, y.Between(0, 8), easel.Pick(y.Dice, y.anyPaint(), y.woodPaint(0.5, 0.9), lit(y.ground, y.Between(-0.3, 0.3))), 1)
	}
	for _, side := range []float64{-1, 1} {
		half := y.unit * y.Between(0.2, 1.1)
		e := extent{all.x, all.y + side*(all.halfHeight+half+y.unit*y.Between(0, 0.6)), all.halfWidth, half}
		switch y.IntN(7) {
		case 0, 1:
			e.halfHeight = min(half, y.unit/2)
			y.paintButtons(e.grown(-2))
		case 2, 3: // a score panel, like the floor and in line with it
			y.fill(e.grown(-1), y.Between(0, 5), y.floor, 1)
			y.Text(y.font, y.word(), e.x, e.y, 0.6*half, y.against(y.floor, 0.4))
			y.fill(extent{e.x + y.Between(-0.6, 0.6)*e.halfWidth, e.y, y.unit / 10, half}, 0, y.ground, float64(y.IntN(2)))
		case 4: // a title bar
			y.paintPanel(extent{y.width / 2, e.y, y.width / 2, half})
		}
	}
}

// paintGround draws the frame, the floor and the exit.
func (y *yard) paintGround() {
	padding, radius := y.unit*sometimes(y.Dice, 0.55, 0, easel.Pick(y.Dice, 0.1, 0.3)), y.unit*sometimes(y.Dice, 0.5, 0, 0.3)
	floor := y.extentOf(y.Board.Squares()).grown(padding)
	thickness := y.unit * easel.Pick(y.Dice, 0, 0, y.Between(0.02, 0.08), y.Between(0.02, 0.08), y.Between(0.08, 0.5), y.Between(0.1, 0.3))
	if thickness > 0 {
		y.paintFrame(floor, radius, thickness)
	}
	bare := y.floor == y.ground
	if !bare {
		texture, far := y.newTexture(), lit(y.floor, sometimes(y.Dice, 0.35, -0.6, 0.25))
		n, mural, painted := newNoise(y.Dice), y.floor.Mix(y.anyPaint(), 0.5), sometimes(y.Dice, 0.15, 0.3, 1.2)
		y.Shade(floor.x, floor.y, floor.halfWidth, floor.halfHeight, func(u, v float64, under paint) paint {
			p := texture(2*u, 2*v, y.floor.Mix(far, (u*u+v*v)/(2*floor.halfWidth*floor.halfHeight)))
			if painted > 0 {
				p = p.Mix(mural, easel.Clamp(painted*(n.at(u/40, v/40)+n.at(v/9, u/9)/3)))
			}
			return under.Mix(p, inside(easel.RoundBox(u, v, floor.halfWidth, floor.halfHeight, radius)))
		})
	}
	y.paintTiling()
	y.paintRoadMarks()
	y.paintExit(floor, thickness, thickness > 0 || y.floor.Distance(y.ground) > 0.15)
}

func (y *yard) paintFrame(floor extent, radius, thickness float64) {
	rim, middle := easel.Pick(y.Dice, y.against(y.floor, 0.2), y.against(y.floor, 0.3), lit(y.floor, y.Between(0.15, 0.4))), floor.grown(thickness/2)
	if rim.Distance(y.floor) < 0.1 {
		rim = lit(y.floor, -0.3)
	}
	y.outline(middle, radius, thickness+0.5, rim, 1)
	if y.Chance(0.4) {
		y.outline(floor.grown(thickness*float64(y.IntN(2))), radius, y.Between(0.5, 2), lit(rim, y.Between(-0.7, 0.6)), 1)
	}
	if y.Chance(0.2) { // hazard stripes, or bricks
		stripe, size, slant := y.against(rim, 0.2), y.unit*y.Between(0.08, 0.5), float64(y.IntN(2))
		y.Shade(floor.x, floor.y, middle.halfWidth+thickness, middle.halfHeight+thickness, func(u, v float64, under paint) paint {
			if math.Abs(easel.RoundBox(u, v, middle.halfWidth, middle.halfHeight, radius)) > thickness/2 {
				return under
			}
			return under.Mix(stripe, float64((int((u+slant*v+999)/size)+int((1-slant)*(v+999)/size))%2))
		})
	}
}

// paintTiling marks out the floor's squares, or leaves it plain.
func (y *yard) paintTiling() {
	tile := easel.Pick(y.Dice, lit(y.floor, y.Between(0.04, 0.25)), lit(y.floor, y.Between(-0.3, -0.04)))
	gap, radius, relief, kind := y.unit*y.Between(0.02, 0.17), y.unit*sometimes(y.Dice, 0.6, 0, 0.25), y.Between(0.2, 0.7), y.IntN(12)
	if kind >= 9 {
		y.paintGridLines()
	}
	for at := range sliding.Within(y.Board.Squares()) {
		e := y.square(at)
		switch kind {
		case 0, 1:
			y.fill(e.grown(-gap), radius, tile, 1)
		case 2, 3: // raised studs
			y.fill(e.grown(-gap).moved(1, 1), radius, lit(y.floor, -relief), 1)
			y.fill(e.grown(-gap).moved(-0.7, -0.7), radius, lit(y.floor, relief/2), 1)
			y.fill(e.grown(-gap-0.3), radius, y.floor.Mix(tile, 0.5), 1)
		case 4:
			if radius > 0 {
				y.outline(e.grown(-gap/2), radius, 1, tile, 1)
			} else {
				y.fill(e, 0, tile, float64((at.X+at.Y)%2))
			}
		}
	}
}

func (y *yard) paintGridLines() {
	all, ink := y.extentOf(y.Board.Squares()), y.against(y.floor, 0.2)
	stroke, opacity, dash := y.unit*y.Between(0.01, easel.Pick(y.Dice, 0.04, 0.12)), y.Between(0.15, 1), y.unit*sometimes(y.Dice, 0.2, 0.1, 0.3)
	y.Shade(all.x, all.y, all.halfWidth, all.halfHeight, func(u, v float64, under paint) paint {
		u, v = u+all.halfWidth, v+all.halfHeight
		away := func(at, pitch float64) float64 { return math.Abs(at - pitch*math.Floor(at/pitch+0.5)) }
		if dash > 0 && int((u+v)/dash)%2 == 0 {
			return under
		}
		return under.Mix(ink, opacity*inside(min(away(u, y.Board.Pitch[0]), away(v, y.Board.Pitch[1]))-stroke/2))
	})
}

// paintRoadMarks may paint the target's lane, crossings and stains on the floor.
func (y *yard) paintRoadMarks() {
	if !y.Chance(0.25) {
		return
	}
	lane, ink := y.extentOf(image.Rect(0, y.Target.Min.Y, y.Board.Size[0], y.Target.Max.Y)), easel.Pick(y.Dice, easel.Grey(1), easel.Grey(1), y.anyPaint())
	y.fill(lane, 0, ink, sometimes(y.Dice, 0.5, 0.05, 0.35))
	for range y.IntN(3) {
		step, opacity := y.unit*y.Between(0.25, 0.9), y.Between(0.15, 0.8)
		dash := extent{0, lane.y + y.unit*easel.Pick(y.Dice, 0, 0, -0.5, 0.5, -0.8, 0.8), step / 4, y.unit * easel.Pick(y.Dice, 0.03, 0.05, 0.25)}
		for dash.x = lane.x - lane.halfWidth + step/2; dash.x < lane.x+lane.halfWidth; dash.x += step {
			y.fill(dash, 0, ink, opacity/(1+dash.halfHeight/4))
		}
	}
	all := y.extentOf(y.Board.Squares())
	for range y.IntN(6) {
		newShape(y.Dice).draw(y.studio, all.x+y.Between(-0.9, 0.9)*all.halfWidth, all.y+y.Between(-0.9, 0.9)*all.halfHeight, y.unit*y.Between(0.1, 0.4), y.anyPaint(), y.Between(0.1, 0.35))
	}
}

// paintExit may mark the exit. A gap needs a frame, or a floor unlike the backdrop.
func (y *yard) paintExit(floor extent, thickness float64, framed bool) {
	edge, lane := floor.x+floor.halfWidth, y.extentOf(y.Target)
	room := y.width - edge
	if room < 1.5 || y.Chance(0.18) {
		return
	}
	y.Marked = true
	ink := easel.Pick(y.Dice, y.against(y.ground, 0.35), easel.HSV(easel.Pick(y.Dice, 0.0, 120, 50), y.Between(0.7, 1), y.Between(0.6, 1)))
	depth := max(thickness+1, y.unit*sometimes(y.Dice, 0.6, 0.15, 1))
	mouth := extent{edge + depth/2 - 0.5, lane.y, depth/2 + 0.5, lane.halfHeight * y.Between(0.8, 1.05)}
	kind := y.IntN(5)
	if framed && y.Chance(0.6) {
		gap := y.floor
		if thickness > 0 && y.Chance(0.3) {
			gap = y.floor.Mix(y.ground, y.Between(0, 0.6))
		}
		y.fill(mouth, 0, gap, 1)
		if y.Chance(0.5) {
			return
		}
		ink = easel.Pick(y.Dice, ink, y.ground).Mix(y.floor, y.Between(0, 0.7))
	}
	beyond := min(y.unit*y.Between(0, 0.5), room/3)
	switch kind {
	case 0: // a strip
		y.fill(extent{edge + min(beyond, thickness/2), lane.y, y.unit * y.Between(0.04, 0.14), mouth.halfHeight}, y.Between(0, 2), ink, 1)
	case 1: // a square of its own
		half := y.unit * y.Between(0.2, 0.48)
		y.fill(extent{edge + half + beyond/4, lane.y, half, mouth.halfHeight}, y.Between(0, 4), ink, 1)
		y.Text(y.font, easel.Pick(y.Dice, "", "K", "Exit"), edge+half, lane.y, 0.7*half, y.against(ink, 0.3))
	case 2: // gateposts
		for _, side := range []float64{-1, 1} {
			y.fill(extent{edge + beyond/2, lane.y + side*lane.halfHeight, y.unit * 0.15, y.unit * 0.12}, 3, ink, 1)
		}
	default: // an arrow
		half, hollow := y.unit*y.Between(0.12, 0.4), sometimes(y.Dice, 0.4, 0.4, 0.8)
		y.Shade(edge+beyond, lane.y, half, half, func(u, v float64, under paint) paint {
			outside := u + math.Abs(v) - half/2
			if hollow > 0 { // a chevron
				outside = max(outside, -outside-hollow*half)
			}
			return under.Mix(ink, inside(max(outside, -half/2-u)))
		})
	}
}

// paintOtherGame fills the squares with tiles, discs or numbers, or leaves them bare.
func (y *yard) paintOtherGame() {
	y.choosePalette(2 + y.IntN(7))
	share, gap, radius, kind := easel.Pick(y.Dice, 0, y.Float64(), y.Between(0.4, 1), 1), y.unit*y.Between(0, 0.15), y.unit*y.Between(0, 0.5), y.IntN(4)
	for at := range sliding.Within(y.Board.Squares()) {
		if !y.Chance(share) {
			continue
		}
		e, p := y.square(at), easel.Pick(y.Dice, y.palette...)
		if kind < 2 {
			y.fill(e.grown(-gap-0.5), radius, p, 1)
		}
		switch kind {
		case 1, 2:
			y.Text(y.font, strconv.Itoa(y.IntN(16)), e.x, e.y, y.unit/2, y.against(p, 0.4))
		case 3:
			newShape(y.Dice).draw(y.studio, e.x, e.y, y.unit/2-gap, p, 1)
		}
	}
}

package edgematch

import (
	"math"
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/edgematch"
)

var (
	cardColor = canvas.Hex(0xf6efdd)
	cardInk   = theme.Panel
)

const (
	quarterTurn = math.Pi / 2
	// halfCard is half of a card's side, as a fraction of the grid's pitch.
	halfCard = 0.492
)

type painter struct {
	across   int
	swatches map[string]palette.Swatch
}

func newPainter(p solver.Puzzle, _ puzzle.Look) puzzle.Painter {
	set := p.(*edgematch.Set)
	return painter{set.Size(), palette.Assign(sideColors(set), nil)}
}

func (p painter) Size(int) (width, height float64) {
	side := max(float64(p.across)*130, 480)
	return side, side
}

func (p painter) Frames(puzzle.MarkedStep) int { return 18 }

func (p painter) Paint(c *canvas.Canvas, area canvas.Rect, s puzzle.Scene) {
	cards := s.Position.(*edgematch.Set).Cards()
	for _, card := range cards {
		for _, side := range card.Sides {
			c.Reserve(p.swatches[side.Color].Color)
		}
	}
	pitch := math.Floor(area.W / float64(p.across))
	center := func(index int) canvas.Point {
		offset := canvas.Pt(float64(2*(index%p.across)-p.across+1), float64(2*(index/p.across)-p.across+1))
		return area.Center().Add(offset.Mul(pitch / 2))
	}
	after := cards
	if s.Progress > 0 {
		after = s.Steps[0].After.(*edgematch.Set).Cards()
	}
	eased := s.Progress * s.Progress * (3 - 2*s.Progress)
	for index, card := range cards {
		// In a film each card shrinks, to pass the others, and takes the short way round.
		to := slices.IndexFunc(after, func(c edgematch.Card) bool { return c.Number == card.Number })
		turns := (after[to].Turns-card.Turns+5)%4 - 1
		pen := cardPen{
			Canvas: c, flying: s.Progress > 0, center: center(index).Lerp(center(to), eased),
			pitch: pitch * (1 - 1.6*eased*(1-eased)), angle: float64(turns) * quarterTurn * eased,
		}
		pen.drawCard(card, p.swatches)
	}
}

// A cardPen draws in a card's own units: the centre is 0, the top side lies at
// y = -0.5, and all is turned by angle.
type cardPen struct {
	*canvas.Canvas
	center       canvas.Point
	pitch, angle float64
	flying       bool
}

func (p cardPen) at(x, y float64) canvas.Point {
	sin, cos := math.Sincos(p.angle)
	return p.center.Add(canvas.Pt(x*cos-y*sin, x*sin+y*cos).Mul(p.pitch))
}

func (p cardPen) square(half float64) []canvas.Point {
	return []canvas.Point{p.at(-half, -half), p.at(half, -half), p.at(half, half), p.at(-half, half)}
}

func (p cardPen) drawCard(card edgematch.Card, swatches map[string]palette.Swatch) {
	if p.flying { // with an edge, since it passes over others
		p.Polygon(p.square(0.51), cardInk)
		p.Polygon(p.square(halfCard), cardColor)
	} else {
		p.RoundRect(canvas.Around(p.center, 2*halfCard*p.pitch, 2*halfCard*p.pitch), p.pitch*0.06, cardColor)
	}
	for i, side := range card.Sides {
		edge := p
		edge.angle += float64(i) * quarterTurn
		edge.drawHalfTurtle(side.Head, swatches[side.Color])
	}
	p.Circle(p.center, p.pitch*0.098, cardInk)
	number := strconv.Itoa(card.Number)
	p.Label(number, p.center, p.Fit(number, p.pitch*0.15, p.pitch*0.145), theme.Text)
	if card.Turns != 0 {
		p.drawTurn(card.Turns)
	}
}

// drawTurn draws an arrow round the number, from the top to where the card's
// typed top has gone.
func (p cardPen) drawTurn(turns int) {
	sweep := float64((turns+1)%4-1) * quarterTurn
	const overshoot = 0.3 // a head needs room, and a short arc would be all head
	from := p.angle - quarterTurn - math.Copysign(overshoot, sweep)
	arc := canvas.Arc(p.center, p.pitch*0.135, from, from+sweep+math.Copysign(2*overshoot, sweep))
	p.Arrow(arc, p.pitch*0.018, cardInk)
}

// An oval is part of a turtle: its centre and its half axes, tilted.
type oval struct{ x, y, across, along, tilt float64 }

// outline returns the part of o that lies on the card, grown by a margin.
func (p cardPen) outline(o oval, margin float64) []canvas.Point {
	points := make([]canvas.Point, 20+int(o.across*p.pitch))
	tiltSin, tiltCos := math.Sincos(o.tilt)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		x, y := (o.across+margin)*cos, (o.along+margin)*sin
		points[i] = p.at(o.x+x*tiltCos-y*tiltSin, max(o.y+x*tiltSin+y*tiltCos, -halfCard))
	}
	return points
}

// drawHalfTurtle draws the front or the back of a turtle at the top side. The
// shell is cut at the edge, where the neighbour's half completes it.
func (p cardPen) drawHalfTurtle(head bool, swatch palette.Swatch) {
	const line = 0.009
	limbs := []oval{{0, -0.33, 0.017, 0.075, 0}, {-0.125, -0.35, 0.032, 0.058, 0.5}, {0.125, -0.35, 0.032, 0.058, -0.5}}
	if head {
		limbs = []oval{{0, -0.268, 0.062, 0.072, 0}, {-0.175, -0.395, 0.036, 0.078, 1.25}, {0.175, -0.395, 0.036, 0.078, -1.25}}
	}
	shell := oval{0, -0.5, 0.165, 0.19, 0}
	var edges, skin [][]canvas.Point
	for _, limb := range limbs {
		edges, skin = append(edges, p.outline(limb, line)), append(skin, p.outline(limb, 0))
	}
	p.Polygons(cardInk, edges...)
	p.Polygons(swatch.Color, skin...)
	p.Polygon(p.outline(shell, line), cardInk)
	p.Polygon(p.outline(shell, 0), swatch.Color)
	ink := palette.Ink(swatch.Color)
	if head {
		p.Circle(p.at(-0.026, -0.245), p.pitch*0.012, ink)
		p.Circle(p.at(0.026, -0.245), p.pitch*0.012, ink)
	}
	p.Label(swatch.Label, p.at(0, -0.412), p.Fit(swatch.Label, p.pitch*0.135, p.pitch*0.135), ink)
}

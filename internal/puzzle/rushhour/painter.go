package rushhour

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

var (
	kerbColor    = canvas.Hex(0x5a669b)
	asphaltColor = canvas.Hex(0x232a4e)
	bayColor     = canvas.Hex(0x2b335c)
	targetColor  = canvas.Hex(0xf5303f)
	// carColors stay clear of red, so that the target stands out.
	carColors = [...]color.RGBA{
		canvas.Hex(0x4f9df7), canvas.Hex(0xf5cb4c), canvas.Hex(0x4cc98a), canvas.Hex(0xa98bf5),
		canvas.Hex(0x55d3e3), canvas.Hex(0xd9deee), canvas.Hex(0xb3d957), canvas.Hex(0x8093e0), canvas.Hex(0xd9b98f),
		canvas.Hex(0xe7b3f0), canvas.Hex(0x2aa7a0), canvas.Hex(0xa6d2ff), canvas.Hex(0xf2a33c), canvas.Hex(0xb8efd0),
	}
)

// The widths of the kerb, of the road beyond the exit and of a ruler, in squares.
const (
	kerbWidth  = 0.16
	exitWidth  = 0.44
	rulerWidth = 0.45
)

type painter struct {
	// floor is where the squares lie within whole. Both are measured in squares.
	floor canvas.Rect
	whole canvas.Point
	// ruled asks for the numbers of the rows and columns, by which steps name the
	// cars of a pictured board.
	ruled bool
	// ringed are squares to check.
	ringed []puzzle.Spot
}

func newPainter(p solver.Puzzle, look puzzle.Look) puzzle.Painter {
	return painterFor(p.(*rushhour.Board), look.Pictured())
}

func painterFor(board *rushhour.Board, ruled bool) painter {
	margin := func(side rushhour.Direction) float64 {
		width := kerbWidth
		if side == board.Exit() {
			width = exitWidth
		}
		if ruled && (side == rushhour.Left || side == rushhour.Up) {
			width += rulerWidth
		}
		return width
	}
	columns, rows := board.Size()
	floor := canvas.Rect{X: margin(rushhour.Left), Y: margin(rushhour.Up) + kerbWidth/2, W: float64(columns), H: float64(rows)}
	whole := floor.At(1, 1).Add(canvas.Pt(margin(rushhour.Right), margin(rushhour.Down)+kerbWidth/2))
	return painter{floor: floor, whole: whole, ruled: ruled}
}

func (p painter) Size(int) (width, height float64) {
	const square = 36
	return p.whole.X * square, p.whole.Y * square
}

func (p painter) Caption(s puzzle.MarkedStep) puzzle.Caption {
	t := tripOf(s)
	slide, _ := rushhour.ParseSlide(s.Moves[0]) // a step is legal
	return puzzle.Caption{
		Text:  puzzle.Heading(string(slide.Direction), slide.Squares),
		Label: carLabel(t.car, t.from.Name), Color: carColor(t.car),
	}
}

func (p painter) Frames(s puzzle.MarkedStep) int { return 3 + 2*int(tripOf(s).way().Len()) }

func carColor(car int) color.RGBA {
	if car == 0 {
		return targetColor
	}
	return carColors[(car-1)%len(carColors)]
}

// receded is a car's colour while others move. The target stays clearly red.
func receded(car int) color.RGBA {
	if car == 0 {
		return canvas.Mix(targetColor, asphaltColor, 0.25)
	}
	return canvas.Mix(carColor(car), asphaltColor, 0.55)
}

// A trip is one car before and after a step.
type trip struct {
	car      int
	from, to rushhour.Car
}

func tripOf(s puzzle.MarkedStep) trip {
	before, after := s.Before.(*rushhour.Board).Cars(), s.After.(*rushhour.Board).Cars()
	i := 0
	for before[i] == after[i] {
		i++
	}
	return trip{i, before[i], after[i]}
}

// way returns the trip as an offset, in squares.
func (t trip) way() canvas.Point {
	return canvas.Pt(float64(t.to.Col-t.from.Col), float64(t.to.Row-t.from.Row))
}

func (p painter) Paint(c *canvas.Canvas, area canvas.Rect, s puzzle.Scene) {
	square := math.Floor(area.W / p.whole.X)
	corner := area.Center().Sub(p.whole.Mul(square / 2))
	floor := canvas.Rect{X: math.Round(corner.X + p.floor.X*square), Y: math.Round(corner.Y + p.floor.Y*square), W: p.floor.W * square, H: p.floor.H * square}
	lot := parkingLot{Canvas: c, board: s.Position.(*rushhour.Board), floor: floor, square: square}
	cars := lot.board.Cars()
	c.Sprite(lotKey{}, area, func() {
		lot.drawGround()
		lot.drawExit(cars[0])
		if p.ruled {
			lot.drawRulers(corner)
		}
	})

	trips := make([]trip, len(s.Steps))
	for i, st := range s.Steps {
		trips[i] = tripOf(st)
	}
	if len(trips) > 0 {
		lot.drawTrail(trips[0])
	}
	selected := slices.IndexFunc(cars, func(c rushhour.Car) bool { return c.Name == s.Selected })
	if selected < 0 {
		selected = slices.IndexFunc(cars, func(c rushhour.Car) bool { return strings.EqualFold(c.Name, s.Selected) })
	}
	for i, car := range cars {
		body, paint := lot.body(car), carColor(i)
		if i == selected {
			c.Outline(body.Inset(-square*0.09), square*0.3, square*0.07, theme.Text)
		}
		if len(trips) > 0 && trips[0].car == i {
			body = body.Add(trips[0].way().Mul(square * s.Progress * s.Progress * (3 - 2*s.Progress)))
		}
		if len(trips) > 0 && !s.Film && !slices.ContainsFunc(trips, func(t trip) bool { return t.car == i }) {
			paint = receded(i)
		}
		lot.drawCar(body, car, carLabel(i, car.Name), paint)
	}
	lot.drawRings(p.ringed)
	if s.Progress == 0 {
		lot.drawArrows(trips, s)
	}
}

// lotKey names the ground, which is the same in every panel of a picture.
type lotKey struct{}

// A parkingLot draws one position.
type parkingLot struct {
	*canvas.Canvas
	board  *rushhour.Board
	floor  canvas.Rect
	square float64
}

func (l parkingLot) bay(row, col int) canvas.Rect {
	return canvas.Rect{X: l.floor.X + float64(col)*l.square, Y: l.floor.Y + float64(row)*l.square, W: l.square, H: l.square}
}

func (l parkingLot) body(car rushhour.Car) canvas.Rect {
	r := l.bay(car.Row, car.Col)
	if car.Vertical {
		r.H *= float64(car.Length)
	} else {
		r.W *= float64(car.Length)
	}
	return r.Inset(math.Round(l.square * 0.09))
}

func (l parkingLot) drawGround() {
	kerb := math.Floor(l.square * kerbWidth)
	l.RoundRect(l.floor.Inset(-kerb), l.square*0.3, kerbColor)
	l.RoundRect(l.floor.Inset(-math.Floor(kerb/4)), l.square*0.18, asphaltColor)
	columns, rows := l.board.Size()
	for row := range rows {
		for col := range columns {
			if bay := l.bay(row, col).Inset(math.Round(l.square * 0.04)); l.board.Wall(row, col) {
				l.drawWall(bay)
			} else {
				l.RoundRect(bay, l.square*0.12, bayColor)
			}
		}
	}
}

// drawExit opens the kerb at the end of the target's lane.
func (l parkingLot) drawExit(target rushhour.Car) {
	lane := l.bay(target.Row, target.Col).Center()
	mouth, out := canvas.Pt(l.floor.X+l.floor.W, lane.Y), canvas.Pt(1, 0)
	switch l.board.Exit() {
	case rushhour.Left:
		mouth, out = canvas.Pt(l.floor.X, lane.Y), canvas.Pt(-1, 0)
	case rushhour.Up:
		mouth, out = canvas.Pt(lane.X, l.floor.Y), canvas.Pt(0, -1)
	case rushhour.Down:
		mouth, out = canvas.Pt(lane.X, l.floor.Y+l.floor.H), canvas.Pt(0, 1)
	}
	// at goes a fraction of the way along the road, and some squares to its side.
	length, across := math.Floor(exitWidth*l.square)-1, canvas.Pt(-out.Y, out.X)
	at := func(along, aside float64) canvas.Point {
		return mouth.Add(out.Mul(along * length)).Add(across.Mul(aside * l.square))
	}
	l.Polygon([]canvas.Point{at(0, -0.5), at(1, -0.5), at(1, 0.5), at(0, 0.5)}, asphaltColor)
	for _, x := range []float64{0.14, 0.52} {
		l.Line([]canvas.Point{at(x, -0.2), at(x+0.32, 0), at(x, 0.2)}, l.square*0.075, targetColor)
	}
	for _, side := range []float64{-0.5 - kerbWidth/2, 0.5 + kerbWidth/2} {
		l.Line([]canvas.Point{at(0.28, side), at(0.82, side)}, l.square*kerbWidth, kerbColor)
	}
}

// drawRulers numbers the columns and rows, along the edges that meet in corner.
func (l parkingLot) drawRulers(corner canvas.Point) {
	columns, rows := l.board.Size()
	middle := corner.Add(canvas.Pt(1, 1).Mul(rulerWidth * l.square / 2))
	for col := range columns {
		l.Label(strconv.Itoa(col+1), canvas.Pt(l.bay(0, col).Center().X, middle.Y), l.square*0.4, theme.Muted)
	}
	for row := range rows {
		l.Label(strconv.Itoa(row+1), canvas.Pt(middle.X, l.bay(row, 0).Center().Y), l.square*0.4, theme.Muted)
	}
}

// drawRings rings squares. A car that has all of its own among them gets one ring,
// since two would cross its letter.
func (l parkingLot) drawRings(spots []puzzle.Spot) {
	ring := func(r canvas.Rect) { l.Outline(r, l.square*0.2, l.square*0.07, theme.Text) }
	var squares []square
	for _, at := range spots {
		if at.Part >= 0 && at.Cell >= 0 {
			squares = append(squares, square{at.Part, at.Cell})
		}
	}
	for _, car := range l.board.Cars() {
		own := squaresOf(car)
		if !slices.ContainsFunc(own, func(at square) bool { return !slices.Contains(squares, at) }) {
			ring(l.body(car).Inset(-math.Round(l.square * 0.09)))
			squares = slices.DeleteFunc(squares, func(at square) bool { return slices.Contains(own, at) })
		}
	}
	for _, at := range squares {
		ring(l.bay(at.row, at.col))
	}
}

// drawWall draws a striped block.
func (l parkingLot) drawWall(r canvas.Rect) {
	l.RoundRect(r, l.square*0.1, kerbColor)
	inner := r.Inset(l.square * 0.1)
	l.Clipped(inner, func() {
		for x := -0.8; x < 1; x += 0.533 {
			l.Line([]canvas.Point{inner.At(x, 1), inner.At(x+1, 0)}, l.square*0.13, asphaltColor)
		}
	})
}

// drawCar draws a car from above, facing right or down, unless the exit lies the
// other way along its lane. A long one is a lorry.
func (l parkingLot) drawCar(body canvas.Rect, car rushhour.Car, label string, paint color.RGBA) {
	length := max(body.W, body.H) / l.square
	// part returns a band of the body, by its distances from the rear in squares
	// and its margin from the sides.
	part := func(from, to, margin float64) canvas.Rect {
		if exit := l.board.Exit(); car.Vertical && exit == rushhour.Up || !car.Vertical && exit == rushhour.Left {
			from, to = length-to, length-from
		}
		if car.Vertical {
			return canvas.Rect{X: body.X + margin*l.square, Y: body.Y + from*l.square, W: body.W - 2*margin*l.square, H: (to - from) * l.square}
		}
		return canvas.Rect{X: body.X + from*l.square, Y: body.Y + margin*l.square, W: (to - from) * l.square, H: body.H - 2*margin*l.square}
	}
	glass, roof := canvas.Mix(paint, theme.Page, 0.68), canvas.Mix(paint, theme.Text, 0.14)
	for _, axle := range []float64{0.4, length - 0.4} {
		l.RoundRect(part(axle-0.16, axle+0.16, -0.045), l.square*0.06, theme.Page)
	}
	top := part(0.5, length-0.68, 0.1)
	if car.Length == 2 {
		l.RoundRect(body, l.square*0.26, paint)
		l.RoundRect(part(0.3, length-0.4, 0.1), l.square*0.2, glass)
	} else {
		top = part(0.14, length-0.74, 0.13)
		l.RoundRect(body, l.square*0.17, paint)
		l.RoundRect(top.Inset(-max(l.square*0.035, 1)), l.square*0.1, canvas.Mix(paint, theme.Page, 0.25))
		l.RoundRect(part(length-0.4, length-0.17, 0.1), l.square*0.09, glass)
	}
	l.RoundRect(top, l.square*0.07, roof)
	l.Label(label, top.Center(), l.Fit(label, l.square*0.54, top.W*0.9), palette.Ink(paint))
}

// drawTrail tints the squares that a car sweeps, and outlines where it stops.
func (l parkingLot) drawTrail(t trip) {
	from, to := l.body(t.from), l.body(t.to)
	swept := canvas.Rect{X: min(from.X, to.X), Y: min(from.Y, to.Y), W: from.W + math.Abs(to.X-from.X), H: from.H + math.Abs(to.Y-from.Y)}
	edge := max(math.Round(l.square*0.04), 2)
	l.RoundRect(swept, l.square*0.26, canvas.Mix(bayColor, carColor(t.car), 0.2))
	l.RoundRect(to, l.square*0.26, carColor(t.car))
	l.RoundRect(to.Inset(edge), l.square*0.26-edge, canvas.Mix(bayColor, carColor(t.car), 0.35))
}

// drawArrows leads from each car's front square to where that square goes.
// Arrows in one row or column lie side by side.
func (l parkingLot) drawArrows(trips []trip, s puzzle.Scene) {
	starts := make([]canvas.Point, len(trips))
	for i, t := range trips {
		way, body := t.way(), l.body(t.from)
		heading := way.Mul(l.square / way.Len())
		front := body.Center().Add(heading.Mul(float64(t.from.Length-1) / 2))
		rank, sharing := 0.0, 0.0
		for j, other := range trips {
			if sameLane(t.from, other.from) {
				sharing++
				if j < i {
					rank++
				}
			}
		}
		aside := canvas.Pt(math.Abs(heading.Y), math.Abs(heading.X)).Mul((rank - (sharing-1)/2) * 0.64 / max(sharing-1, 1))
		starts[i] = front.Add(aside).Add(heading.Mul(0.26))
		end := front.Add(aside).Add(way.Mul(l.square)).Add(heading.Mul(0.2))
		width, tint := l.square*0.17, theme.Text
		if len(trips) > 1 {
			width, tint = l.square*0.1, canvas.Mix(carColor(t.car), theme.Text, 0.4)
		}
		l.EdgedArrow([]canvas.Point{starts[i], end}, width, tint, l.square*0.035, theme.Page)
	}
	if s.Numbered {
		for i, st := range slices.Backward(s.Steps) {
			theme.Badge(l.Canvas, st.Number, starts[i], l.square*0.38, theme.Text)
		}
	}
}

func sameLane(a, b rushhour.Car) bool {
	return a.Vertical == b.Vertical && (a.Vertical && a.Col == b.Col || !a.Vertical && a.Row == b.Row)
}

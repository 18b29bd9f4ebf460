package sokoban

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

var (
	floorColors = [2]color.RGBA{canvas.Hex(0x2b335c), canvas.Hex(0x303a67)}
	brickColor  = canvas.Hex(0x7683b8)
	mortarColor = canvas.Hex(0x606ca3)
	wallFront   = canvas.Hex(0x4f5a90)
	crateColor  = canvas.Hex(0xdd9140)
	storedColor = canvas.Hex(0x3fbf7f)
	skinColor   = canvas.Hex(0xffdfc0)
	capColor    = canvas.Hex(0xef4452)
)

// rulerWidth is the room for the names of rows and columns, in squares.
const rulerWidth = 0.7

type painter struct{ columns, rows int }

func newPainter(p solver.Puzzle, _ puzzle.Look) puzzle.Painter {
	columns, rows := p.(*sokoban.Level).Size()
	return painter{columns, rows}
}

func (p painter) Size(int) (width, height float64) {
	square := min(max(520/float64(max(p.columns, p.rows)), 18), 32)
	return (float64(p.columns) + rulerWidth) * square, (float64(p.rows) + rulerWidth) * square
}

func (p painter) Caption(s puzzle.MarkedStep) puzzle.Caption {
	return puzzle.Caption{Text: s.Text, Color: theme.Series(s.Index)}
}

// Frames gives a stride two frames, or one on a long way round.
func (p painter) Frames(s puzzle.MarkedStep) int {
	strides := len(stridesOf(s))
	return strides + min(strides, 20)
}

func stridesOf(s puzzle.MarkedStep) []stride {
	return walk(image.Pt(s.Before.(*sokoban.Level).Pusher()), s.Moves...)
}

func (p painter) Paint(c *canvas.Canvas, area canvas.Rect, s puzzle.Scene) {
	square := math.Floor(area.W / (float64(p.columns) + rulerWidth))
	used := canvas.Around(area.Center(), (float64(p.columns)+rulerWidth)*square, (float64(p.rows)+rulerWidth)*square)
	w := warehouse{
		Canvas: c, level: s.Position.(*sokoban.Level), square: square,
		origin: canvas.Pt(math.Round(used.X+rulerWidth*square), math.Round(used.Y+rulerWidth*square)),
	}
	boxes, pusher := map[image.Point]bool{}, w.center(image.Pt(w.level.Pusher()))
	for at := range w.squares {
		boxes[at] = w.level.Box(at.X, at.Y)
	}
	for at := range w.squares {
		w.drawGround(at)
	}
	w.drawRulers()

	var moving []canvas.Point
	if s.Progress > 0 {
		pusher, moving = w.advance(boxes, stridesOf(s.Steps[0]), s.Progress)
	} else if len(s.Steps) > 0 {
		w.drawWalk(stridesOf(s.Steps[0]))
	}
	for at := range w.squares {
		if boxes[at] {
			w.Sprite(tileKey{w.tile(at), true}, w.rect(at), func() { w.drawCrate(w.center(at), w.level.At(at.X, at.Y) == sokoban.Goal) })
		}
	}
	for _, st := range slices.Backward(s.Steps) {
		w.drawDestination(st)
	}
	for _, at := range moving {
		w.drawCrate(at, false)
	}
	w.drawPusher(pusher)
	if s.Progress > 0 {
		return
	}
	for _, st := range slices.Backward(s.Steps) {
		w.drawPath(st, len(s.Steps))
	}
	if s.Numbered {
		w.drawNumbers(s.Steps)
	}
}

// A warehouse draws one position.
type warehouse struct {
	*canvas.Canvas
	level  *sokoban.Level
	origin canvas.Point
	square float64
}

func (w warehouse) squares(yield func(image.Point) bool) {
	columns, rows := w.level.Size()
	for i := range columns * rows {
		if !yield(image.Pt(i%columns, i/columns)) {
			return
		}
	}
}

func (w warehouse) rect(at image.Point) canvas.Rect {
	return canvas.Rect{X: float64(at.X) * w.square, Y: float64(at.Y) * w.square, W: w.square, H: w.square}.Add(w.origin)
}

func (w warehouse) center(at image.Point) canvas.Point { return w.rect(at).Center() }

// A tile is all that decides how a square's ground looks.
type tile struct {
	square sokoban.Square
	dark   bool
	// above and below say where walls adjoin.
	above, below bool
}

type tileKey struct {
	tile
	box bool
}

func (w warehouse) tile(at image.Point) tile {
	return tile{
		square: w.level.At(at.X, at.Y), dark: (at.X+at.Y)%2 == 0,
		above: w.level.At(at.X, at.Y-1) == sokoban.Wall, below: w.level.At(at.X, at.Y+1) == sokoban.Wall,
	}
}

func (w warehouse) drawGround(at image.Point) {
	t, r := w.tile(at), w.rect(at)
	if t.square == sokoban.Outside {
		return
	}
	w.Sprite(tileKey{tile: t}, r, func() {
		if t.square == sokoban.Wall {
			w.drawWall(r, t)
			return
		}
		floor := floorColors[(at.X+at.Y)%2]
		w.Rect(r, floor)
		if t.above {
			w.Rect(canvas.Rect{X: r.X, Y: r.Y, W: r.W, H: r.H * 0.12}, canvas.Mix(floor, theme.Page, 0.45))
		}
		if t.square == sokoban.Goal {
			w.Circle(r.Center(), r.W*0.27, theme.Good)
			w.Circle(r.Center(), r.W*0.27-max(math.Round(r.W*0.06), 1), floor)
			w.Circle(r.Center(), r.W*0.1, theme.Good)
		}
	})
}

// drawWall lays two courses of bricks. Where the wall ends, the lower one is
// its shaded front.
func (w warehouse) drawWall(r canvas.Rect, t tile) {
	w.Rect(r, mortarColor)
	joint := max(math.Round(r.W*0.04), 1)
	brick := canvas.Rect{X: r.X, Y: r.Y, W: r.W - joint, H: r.H/2 - joint}
	for _, offset := range []canvas.Point{{}, {X: -0.5, Y: 0.5}, {X: 0.5, Y: 0.5}} {
		w.RoundRect(brick.Add(offset.Mul(r.W)), r.W*0.06, brickColor)
	}
	if !t.below {
		w.Rect(canvas.Rect{X: r.X, Y: r.Y + r.H*0.78, W: r.W, H: r.H * 0.22}, wallFront)
	}
}

func (w warehouse) drawRulers() {
	columns, rows := w.level.Size()
	size := w.square * 0.44
	for x := range columns {
		w.Label(columnName(x), w.rect(image.Pt(x, 0)).At(0.5, -rulerWidth/2), size, theme.Muted)
	}
	for y := range rows {
		w.Label(strconv.Itoa(y+1), w.rect(image.Pt(0, y)).At(-rulerWidth*0.55, 0.5), size, theme.Muted)
	}
}

// drawCrate draws a box: braced, or green and ticked once it is on a goal.
func (w warehouse) drawCrate(center canvas.Point, stored bool) {
	wood := crateColor
	if stored {
		wood = storedColor
	}
	side := w.square - 2*max(math.Round(w.square*0.06), 1)
	r := canvas.Around(center, side, side)
	light, dark := canvas.Mix(wood, theme.Text, 0.22), canvas.Mix(wood, theme.Page, 0.24)
	w.RoundRect(r, side*0.14, canvas.Mix(wood, theme.Page, 0.5))
	r.H -= math.Round(side * 0.07)
	w.RoundRect(r, side*0.14, light)
	inner := r.Inset(math.Round(side * 0.13))
	w.RoundRect(inner, side*0.04, dark)
	if stored {
		w.Line([]canvas.Point{inner.At(0.22, 0.52), inner.At(0.43, 0.74), inner.At(0.8, 0.27)}, side*0.11, theme.Text)
		return
	}
	w.Clipped(inner, func() {
		w.Line([]canvas.Point{inner.At(0, 0), inner.At(1, 1)}, side*0.13, wood)
		w.Line([]canvas.Point{inner.At(0, 1), inner.At(1, 0)}, side*0.13, light)
	})
}

// drawPusher draws a face under a cap, in a green ring if it stands on a goal.
func (w warehouse) drawPusher(center canvas.Point) {
	at := func(x, y float64) canvas.Point { return center.Add(canvas.Pt(x, y).Mul(w.square)) }
	cell := center.Sub(w.origin).Mul(1 / w.square)
	if w.level.At(int(cell.X), int(cell.Y)) == sokoban.Goal {
		w.Circle(center, w.square*0.49, theme.Good)
	}
	w.Circle(center, w.square*0.41, theme.Page)
	w.Circle(center, w.square*0.37, skinColor)
	w.Polygon(canvas.Arc(at(0, -0.09), w.square*0.35, math.Pi, 2*math.Pi), capColor)
	w.Line([]canvas.Point{at(-0.37, -0.11), at(0.37, -0.11)}, w.square*0.1, canvas.Mix(capColor, theme.Page, 0.2))
	w.Circle(at(-0.13, 0.06), w.square*0.05, theme.Page)
	w.Circle(at(0.13, 0.06), w.square*0.05, theme.Page)
	w.Line(canvas.Arc(at(0, 0.09), w.square*0.15, 0.28*math.Pi, 0.72*math.Pi), w.square*0.04, theme.Page)
}

// advance plays a fraction of strides on boxes. It returns where the pusher is
// then, and the box that is between two squares, if one is.
func (w warehouse) advance(boxes map[image.Point]bool, strides []stride, progress float64) (canvas.Point, []canvas.Point) {
	done, part := math.Modf(progress * float64(len(strides)))
	for _, s := range pushesIn(strides[:int(done)]) {
		boxes[s.To], boxes[s.Beyond()] = false, true
	}
	now := strides[int(done)]
	pusher := w.center(now.From).Lerp(w.center(now.To), part)
	if !now.Push {
		return pusher, nil
	}
	boxes[now.To] = false
	return pusher, []canvas.Point{w.center(now.To).Lerp(w.center(now.Beyond()), part)}
}

// drawWalk dots the way that the pusher goes between pushes.
func (w warehouse) drawWalk(strides []stride) {
	for _, s := range strides {
		if !s.Push {
			w.Circle(w.center(s.From).Lerp(w.center(s.To), 0.5), w.square*0.06, theme.Text)
			w.Circle(w.center(s.To), w.square*0.06, theme.Text)
		}
	}
}

func (w warehouse) drawDestination(st puzzle.MarkedStep) {
	if pushes := pushesIn(stridesOf(st)); len(pushes) > 0 {
		end := w.rect(pushes[len(pushes)-1].Beyond())
		w.Outline(end.Inset(w.square*0.03), w.square*0.14, w.square*0.07, theme.Series(st.Index))
	}
}

// drawPath draws the way that a step's box goes, one of several in the picture.
func (w warehouse) drawPath(st puzzle.MarkedStep, steps int) {
	width := w.square * 0.14
	if steps > 1 {
		width = w.square * 0.1
	}
	for _, path := range w.boxPaths(pushesIn(stridesOf(st)), w.lane(st.Index, steps)) {
		w.EdgedArrow(canvas.Smooth(path, w.square*0.3), width, theme.Series(st.Index), w.square*0.04, theme.Page)
	}
}

// lane returns the offset that keeps a step's path beside the others where they
// share a corridor.
func (w warehouse) lane(order, steps int) canvas.Point {
	offset := (float64(order) - float64(steps-1)/2) * min(0.15, 0.66/float64(steps)) * w.square
	return canvas.Pt(offset, offset)
}

// boxPaths returns the corners of each box's path. Where a box is pushed back
// the way it came, the path steps aside, so that both ways show.
func (w warehouse) boxPaths(pushes []stride, offset canvas.Point) [][]canvas.Point {
	sidesteps := [...]float64{0, 0.27, -0.27}
	var paths [][]canvas.Point
	var aside canvas.Point
	reversals := 0
	for i, s := range pushes {
		way := s.To.Sub(s.From)
		along := canvas.Pt(float64(way.X), float64(way.Y)).Mul(w.square)
		if i == 0 || s.To != pushes[i-1].Beyond() {
			paths, aside = append(paths, []canvas.Point{w.center(s.To).Add(offset)}), canvas.Point{}
		} else if path, last := &paths[len(paths)-1], pushes[i-1].To.Sub(pushes[i-1].From); last == way {
			*path = (*path)[:len(*path)-1]
		} else if last == way.Mul(-1) {
			reversals++
			if by := sidesteps[reversals%len(sidesteps)] * w.square; way.X == 0 {
				aside.X = by
			} else {
				aside.Y = by
			}
			*path = append(*path, w.center(s.To).Add(offset).Add(aside))
		} else if way.X == 0 {
			aside.Y = 0 // after a turn, the next corner is back on the centre line
		} else {
			aside.X = 0
		}
		end := w.center(s.Beyond()).Add(offset).Add(aside)
		if i == len(pushes)-1 {
			end = end.Add(along.Mul(w.overshoot(s.Beyond())))
		}
		paths[len(paths)-1] = append(paths[len(paths)-1], end)
	}
	return paths
}

// overshoot returns how far past the middle of its last square an arrow goes.
// It stops short of the pusher, whose face it would hide.
func (w warehouse) overshoot(end image.Point) float64 {
	if end == image.Pt(w.level.Pusher()) {
		return -0.3
	}
	return 0.15
}

// drawNumbers puts each step's number in a corner of the square where its box
// starts, and in another corner if an earlier step starts there too.
func (w warehouse) drawNumbers(steps []puzzle.MarkedStep) {
	corners := [...]canvas.Point{{X: 0.1, Y: 0.1}, {X: 0.9, Y: 0.1}, {X: 0.1, Y: 0.9}, {X: 0.9, Y: 0.9}}
	taken := map[image.Point]int{}
	for _, st := range steps {
		if pushes := pushesIn(stridesOf(st)); len(pushes) > 0 {
			at := pushes[0].To
			corner := corners[taken[at]%len(corners)]
			size := max(w.square*0.46, min(w.square*0.66, 36), 18)
			theme.Badge(w.Canvas, st.Number, w.rect(at).At(corner.X, corner.Y), size, theme.Series(st.Index))
			taken[at]++
		}
	}
}

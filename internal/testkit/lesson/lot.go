package lesson

import (
	"image"
	"math"

	sliding "github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	blocks "github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A Lot is a picture of a sliding-block game, and the truth about it. The target
// always leaves to the right, since the trainer turns and mirrors what it learns from.
type Lot struct {
	Image image.Image
	// Board has no cells if the picture shows no such game.
	Board sliding.Grid
	// Roles has every square of the board, by column and row.
	Roles  map[image.Point]blocks.Role
	Target image.Rectangle
	// Marked says that the picture shows where the exit is.
	Marked bool
}

// A piece is a block or a wall. Its squares are by column and row.
type piece struct {
	image.Rectangle
	wall bool
	// foreign is a piece that Rush Hour does not have, and slid how far a block
	// that is being dragged is from its squares.
	foreign bool
	slid    float64
}

// A yard is a lot being drawn.
type yard struct {
	*studio
	Lot
	// pieces begins with the target.
	pieces []piece
	// unit is the side of a square, in pixels.
	unit  float64
	floor paint
	// margins are the squares from the board to the picture's left, top, right and bottom.
	margins [4]float64
}

// NewLot draws the sliding-block scene that a seed determines.
func NewLot(seed uint64) (Lot, error) {
	y := &yard{studio: &studio{Dice: easel.NewDice(seed, 3)}}
	if y.Chance(0.04) {
		if tubes, err := New(seed); err != nil || len(tubes.Places) > 0 {
			return Lot{Image: tubes.Image}, err
		}
	}
	y.deal()
	y.arrangeBoard()
	y.font = easel.Pick(y.Dice, fonts...)
	y.paintBackdrop()
	if y.Chance(0.15) {
		y.ground = easel.Pick(y.Dice, y.woodPaint(0.5, 0.85), easel.Grey(1))
		y.fill(extent{0, 0, y.width, y.height}, 0, y.ground, 1)
	}
	y.choosePalette(4)
	y.paintSurroundings()
	y.paintGround()
	if y.Chance(0.06) {
		y.paintOtherGame()
		y.Lot = Lot{}
	} else {
		y.paintPieces()
		y.spoilBoard()
	}
	var err error
	y.Image, err = y.compress()
	return y.Lot, err
}

// deal fills the board at random. It need not have a solution.
func (y *yard) deal() {
	side := easel.Pick(y.Dice, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 4, 5, 5, 7, 7, 8, 9+y.IntN(2)*y.IntN(4))
	y.Board.Size = [2]int{side, side}
	if y.Chance(0.08) {
		y.Board.Size[y.IntN(2)] = max(side+easel.Pick(y.Dice, -1, -1, -2, 1), sliding.LeastSize)
	}
	columns, rows := y.Board.Size[0], y.Board.Size[1]
	lane, length := easel.Pick(y.Dice, (rows-1)/2, (rows-1)/2, rows/2, y.IntN(rows)), 2+int(sometimes(y.Dice, 0.05, 1, 2))
	start := y.IntN(columns - length + y.IntN(2))
	y.Target, y.Roles = image.Rect(start, lane, start+length, lane+1), map[image.Point]blocks.Role{}
	y.place(piece{Rectangle: y.Target})

	anywhere := func(width, height int) image.Rectangle {
		return image.Rect(0, 0, width, height).Add(image.Pt(y.IntN(columns-width+1), y.IntN(rows-height+1)))
	}
	for range int(sometimes(y.Dice, 0.4, 1, 4)) {
		// Walls side by side must not be taken for a block.
		for at := range sliding.Within(easel.Pick(y.Dice, anywhere(1, 1), anywhere(1, 1), anywhere(2, 1), anywhere(1, 2))) {
			y.place(piece{Rectangle: image.Rectangle{at, at.Add(image.Pt(1, 1))}, wall: true})
		}
	}
	for range int(sometimes(y.Dice, 0.025, 1, 4)) {
		y.place(piece{Rectangle: anywhere(2, 2), foreign: true})
	}
	filled := float64(columns*rows) * easel.Pick(y.Dice, y.Between(0.25, 0.6), y.Between(0.5, 0.9), y.Between(0.6, 0.9))
	for tries := 0; tries < 400 && float64(len(y.Roles)) < filled; tries++ {
		length := easel.Pick(y.Dice, 2, 2, 3) + int(sometimes(y.Dice, 0.015, 1, 2))
		p := piece{Rectangle: easel.Pick(y.Dice, anywhere(length, 1), anywhere(1, length))}
		if p.Dy() > 1 || p.Min.Y != lane || p.Min.X < start && y.Chance(0.2) {
			y.place(p)
		}
	}
	for at := range sliding.Within(image.Rect(0, 0, columns, rows)) {
		if y.Roles[at] == blocks.Outside {
			y.Roles[at] = blocks.Floor
		}
	}
	if y.Chance(0.04) {
		y.drag(&y.pieces[y.IntN(len(y.pieces))])
	}
}

func (p piece) axis() int {
	if p.Dy() > p.Dx() {
		return 1
	}
	return 0
}

func (p piece) length() int { return max(p.Dx(), p.Dy()) }

// place adds a piece, if its squares are free.
func (y *yard) place(p piece) {
	for _, other := range y.pieces {
		if other.Overlaps(p.Rectangle) {
			return
		}
	}
	y.pieces = append(y.pieces, p)
	for at := range sliding.Within(p.Rectangle) {
		switch {
		case p.wall:
			y.Roles[at] = blocks.Wall
		case p.foreign:
			y.Roles[at] = blocks.Spoilt
		default:
			y.Roles[at] = blocks.BlockRole(p.Rectangle, at)
		}
	}
}

// drag leaves a block between two places, if it has room to move.
func (y *yard) drag(p *piece) {
	ahead := p.Add(image.Pt(1-p.axis(), p.axis()))
	if p.wall || p.foreign || y.Roles[ahead.Max.Sub(image.Pt(1, 1))] != blocks.Floor {
		return
	}
	p.slid = y.Between(0.38, 0.62)
	for at := range sliding.Within(p.Union(ahead)) {
		y.Roles[at] = blocks.Spoilt
	}
}

// arrangeBoard chooses the picture's size, and the board's place in it.
func (y *yard) arrangeBoard() {
	y.unit = y.Between(18, 34)
	within := func(low, high float64) (margins [4]float64) {
		for i := range margins {
			margins[i] = y.Between(low, high)
		}
		return margins
	}
	switch y.IntN(10) {
	case 0: // cropped to the board
		y.margins = within(-0.06, 0.12)
	case 1, 2: // a window of its own
		side := easel.Pick(y.Dice, 0, y.Between(0, 0.4), y.Between(0.2, 1.2))
		y.margins = [4]float64{side, side + sometimes(y.Dice, 0.6, 0, 1.5), side + sometimes(y.Dice, 0.3, 0, 1), side + sometimes(y.Dice, 0.5, 0, 1.5)}
	case 3:
		y.margins = within(0.1, 2)
	case 4, 5: // a part of a desktop
		y.unit = y.Between(13, 22)
		reach := y.Between(2, 11)
		y.margins = within(0.2, reach)
		y.margins[y.IntN(4)] += y.Between(0, 6)
	default: // a phone
		y.unit = y.Between(16, 29)
		side, rest, above := y.Between(0.12, easel.Pick(y.Dice, 0.3, 0.4, 1)), y.Between(2.5, 9.5), y.Between(0.3, 0.7)
		y.margins = [4]float64{side, rest * above, side, rest * (1 - above)}
		if y.Chance(0.15) {
			y.margins = [4]float64{rest * above, side, rest * (1 - above), side}
		}
	}
	if y.Chance(0.03) { // cut through a line of squares
		y.margins[y.IntN(4)] = -y.Between(0.35, 0.7)
	}
	y.Board.Pitch = [2]float64{y.unit, y.unit}
	y.Board.Pitch[y.IntN(2)] *= 1 + sometimes(y.Dice, 0.12, 0, 0.35)
	var size [2]float64
	for axis, pitch := range y.Board.Pitch {
		y.Board.Origin[axis] = y.margins[axis] * pitch
		size[axis] = math.Round(y.Board.At(axis, float64(y.Board.Size[axis])+y.margins[axis+2]))
	}
	y.width, y.height = size[0], size[1]
	y.Canvas = easel.Canvas{RGBA: image.NewRGBA(image.Rect(0, 0, int(y.width), int(y.height)))}
}

// extentOf returns where some squares are in the picture.
func (y *yard) extentOf(r image.Rectangle) extent {
	return extent{
		y.Board.At(0, float64(r.Min.X+r.Max.X)/2), y.Board.At(1, float64(r.Min.Y+r.Max.Y)/2),
		float64(r.Dx()) * y.Board.Pitch[0] / 2, float64(r.Dy()) * y.Board.Pitch[1] / 2,
	}
}

func (y *yard) square(at image.Point) extent {
	return y.extentOf(image.Rectangle{at, at.Add(image.Pt(1, 1))})
}

func (e extent) grown(by float64) extent {
	return extent{e.x, e.y, e.halfWidth + by, e.halfHeight + by}
}

func (e extent) moved(x, y float64) extent {
	return extent{e.x + x, e.y + y, e.halfWidth, e.halfHeight}
}

// shareIn returns how much of e lies in other.
func (e extent) shareIn(other extent) float64 {
	overlap := func(a, halfA, b, halfB float64) float64 {
		return max(min(a+halfA, b+halfB)-max(a-halfA, b-halfB), 0) / (2 * halfA)
	}
	return overlap(e.x, e.halfWidth, other.x, other.halfWidth) * overlap(e.y, e.halfHeight, other.y, other.halfHeight)
}

func (s *studio) fill(e extent, radius float64, p paint, opacity float64) {
	s.Box(e.x, e.y, e.halfWidth, e.halfHeight, min(radius, e.halfWidth, e.halfHeight), p, opacity)
}

func (s *studio) outline(e extent, radius, stroke float64, p paint, opacity float64) {
	s.Frame(e.x, e.y, e.halfWidth, e.halfHeight, min(radius, e.halfWidth, e.halfHeight), stroke, p, opacity)
}

// spoilBoard may lay an advert or a dialogue over the board. It marks the squares
// that this or the picture's edge hides.
func (y *yard) spoilBoard() {
	all, cover := y.extentOf(y.Board.Squares()), extent{x: -y.width}
	if y.Chance(0.06) {
		cover = extent{all.x, all.y + y.Between(-1.1, 1.1)*all.halfHeight, all.halfWidth * easel.Pick(y.Dice, y.Between(0.3, 0.9), y.Between(0.95, 1.2)), y.unit * y.Between(0.45, 1.4)}
		if y.Chance(0.2) {
			cover = y.square(image.Pt(y.IntN(y.Board.Size[0]), y.IntN(y.Board.Size[1]))).grown(y.unit*y.Between(0.3, 0.8)).moved(y.unit/3, y.unit/3)
		}
		y.fill(cover, y.Between(0, 8), easel.Pick(y.Dice, easel.Grey(0.96), easel.Grey(0.2), y.anyPaint()), 1)
		y.paintPanel(cover.grown(-3))
	}
	picture := extent{y.width / 2, y.height / 2, y.width / 2, y.height / 2}
	for at := range y.Roles {
		if e := y.square(at); e.shareIn(cover) > 0.4 || e.shareIn(picture) < 0.7 {
			y.Roles[at] = blocks.Spoilt
		}
	}
}

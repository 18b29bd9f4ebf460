// Package mockup draws screenshots of imaginary colour-sort games, with their
// boards, to test the reader. Only tests import it.
package mockup

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"slices"

	"golang.org/x/image/draw"

	"github.com/unstuck/unstuck/internal/testkit/easel"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A Set is a family of styles.
type Set uint64

const (
	// Tuning has the styles that the reader was developed on.
	Tuning Set = iota
	// HeldOut has other tube shapes, backgrounds, finishes and fonts. It
	// measures the reader, and is not for tuning it.
	HeldOut
)

// A Flaw makes a screenshot unfit to solve from, so a reader must not be sure.
type Flaw string

// The flaws. All but WrongCell leave the count of each colour intact.
const (
	Flawless  Flaw = ""
	WrongCell Flaw = "wrong cell"
	CutTube   Flaw = "cut tube"
	Covered   Flaw = "covered tube"
	// NoEmptyTubes is a picture from which they were cropped.
	NoEmptyTubes Flaw = "no empty tubes"
	// A Notification lies over the first row, and an Advert over the last.
	Notification Flaw = "notification"
	Advert       Flaw = "advert"
	// Ice, Key and Box are obstacles on the [FlawedTube] that no reader can name.
	Ice Flaw = "ice"
	Key Flaw = "key"
	Box Flaw = "box"
	// NoBoard leaves out the tubes altogether.
	NoBoard Flaw = "no board"
)

// FlawedTube is the tube that an obstacle is on, counted from 0.
const FlawedTube = 1

// A Shot is a screenshot and the truth about it.
type Shot struct {
	// File is a PNG or a JPEG.
	File []byte
	// Draft names its colours c0, c1 and so on.
	Draft colorsort.Draft
	Rows  []int
	// Style describes the look, for a test's failure message.
	Style string
}

// New draws the screenshot of plain tubes that the arguments determine.
func New(set Set, seed uint64, flaw Flaw) (Shot, error) { return NewOf(Plain, set, seed, flaw) }

// NewOf is [New] for any kind of game.
func NewOf(kind Kind, set Set, seed uint64, flaw Flaw) (Shot, error) {
	r := easel.NewDice(seed, uint64(set))
	s := newStyle(r, set)
	s.restyle(r, kind, set)
	b := newBoardOf(r, kind, s, flaw)
	sc := newScene(r, s, b, flaw)
	if kind == Twins {
		sc.palette[1] = sc.palette[0].Mix(easel.Grey(0), 0.02)
	}
	file, how, err := encode(r, sc.paint())
	if sc.lifted >= 0 {
		how += ", a ball lifted"
	}
	return Shot{File: file, Draft: b.draft(s), Rows: sc.rows, Style: fmt.Sprintf("%v, %s", s, how)}, err
}

// encode saves img as a phone or a messenger might.
func encode(r easel.Dice, img image.Image) (file []byte, how string, err error) {
	if r.Chance(0.3) {
		scale := r.Between(0.7, 0.95)
		small := image.NewRGBA(image.Rect(0, 0, int(scale*float64(img.Bounds().Dx())), int(scale*float64(img.Bounds().Dy()))))
		draw.ApproxBiLinear.Scale(small, small.Bounds(), img, img.Bounds(), draw.Src, nil)
		img = small
	}
	var out bytes.Buffer
	if r.Chance(0.25) {
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img)
		return out.Bytes(), fmt.Sprintf("PNG %v", img.Bounds().Size()), err
	}
	quality := 55 + r.IntN(40)
	err = jpeg.Encode(&out, img, &jpeg.Options{Quality: quality})
	return out.Bytes(), fmt.Sprintf("JPEG %d %v", quality, img.Bounds().Size()), err
}

const hidden = -1

// A board lists each tube's colours from the bottom.
type board struct {
	tubes          [][]int
	colors, height int
	// sizes is nil if every tube has the height.
	sizes []int
	// curtains has the colour that opens each closed tube.
	curtains map[int]int
	// unbought says that the last tube is for sale.
	unbought, repeats bool
}

func newBoard(r easel.Dice, balls bool, flaw Flaw) board {
	b := board{colors: 3 + r.IntN(12), height: easel.Pick(r, 3, 4, 4, 4, 4, 4, 5, 5, 6, 7, 8)}
	var cells []int
	for color := range b.colors {
		cells = append(cells, slices.Repeat([]int{color}, b.height)...)
	}
	finished := 0
	midGame := r.Chance(0.45) && flaw == Flawless
	if midGame {
		finished = r.IntN(b.colors/3 + 1)
	}
	mixed := cells[finished*b.height:]
	r.Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
	hide := r.Chance(0.2) && flaw != WrongCell
	for tube := range slices.Chunk(cells, b.height) {
		if hide && len(b.tubes) >= finished {
			for level := range easel.Pick(r, b.height-1, b.height-1, r.IntN(b.height)) {
				tube[level] = hidden
			}
		}
		b.tubes = append(b.tubes, slices.Clone(tube))
	}
	b.tubes = append(b.tubes, make([][]int, easel.Pick(r, 1, 2, 2, 2, 2, 3))...)
	if flaw == WrongCell {
		cell := &b.tubes[r.IntN(b.colors)][r.IntN(b.height)]
		*cell = (*cell + 1 + r.IntN(b.colors-1)) % b.colors
	}
	if midGame {
		b.play(r, finished, balls)
	}
	return b
}

// play makes random moves among the tubes after the first few, but uncovers no
// hidden cell, and then shuffles the tubes.
func (b board) play(r easel.Dice, first int, balls bool) {
	open := b.tubes[first:]
	for range r.IntN(25 * len(open)) {
		from, to := &open[r.IntN(len(open))], &open[r.IntN(len(open))]
		for from != to && len(*from) > 0 && len(*to) < b.height {
			top := len(*from) - 1
			if len(*to) > 0 && (*to)[len(*to)-1] != (*from)[top] || top > 0 && (*from)[top-1] == hidden {
				break
			}
			*to, *from = append(*to, (*from)[top]), (*from)[:top]
			if balls {
				break
			}
		}
	}
	r.Shuffle(len(b.tubes), func(i, j int) { b.tubes[i], b.tubes[j] = b.tubes[j], b.tubes[i] })
}

// showsHeight reports whether anyone could tell the height of b drawn as liquid.
// They could not if all its runs were, say, of even length.
func (b board) showsHeight() bool {
	divisor := 0
	for t, tube := range b.tubes {
		if _, closed := b.curtains[t]; closed {
			continue
		}
		for level, color := range tube {
			if color == hidden || level == len(tube)-1 || tube[level+1] != color {
				for n := level + 1; n > 0; {
					divisor, n = n, divisor%n
				}
			}
		}
	}
	return divisor == 1
}

func (b board) draft(s style) colorsort.Draft {
	d := colorsort.Draft{Height: b.height, Rules: colorsort.Water, Repeats: b.repeats, Tubes: make([]colorsort.Tube, len(b.tubes))}
	switch {
	case s.piece != nil:
		d.Rules = ""
	case s.balls:
		d.Rules = colorsort.Ball
	}
	if b.unbought {
		d.Tubes[len(d.Tubes)-1].Barrier.Kind = colorsort.Closed
	}
	for t, tube := range b.tubes {
		if b.size(t) != b.height {
			d.Tubes[t].Size = b.size(t)
		}
		if color, closed := b.curtains[t]; closed {
			d.Tubes[t].Barrier = colorsort.Barrier{Kind: colorsort.Closed, Until: colorsort.Condition{Color: fmt.Sprint("c", color)}}
			tube = slices.Repeat([]int{hidden}, b.height)
		}
		for _, color := range slices.Backward(tube) {
			name := colorsort.Hidden
			if color != hidden {
				name = fmt.Sprint("c", color)
			}
			d.Tubes[t].Colors = append(d.Tubes[t].Colors, name)
		}
	}
	return d
}

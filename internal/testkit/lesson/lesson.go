// Package lesson draws the scenes that the screenshot model learns from: boards
// of imaginary colour-sort games, with the place of every tube and cell.
//
// The files named lot draw sliding-block games, for that reader's model.
//
// The scenes need not be handsome. They vary far more than real games do, so
// that a real game is just one more variation. Nearly every number here is the
// end of a range that a die is thrown over.
//
// The model is tested on package mockup, which shares only the easel with this.
package lesson

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"

	"golang.org/x/image/draw"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

type paint = easel.Paint

// A Scene is a picture and the truth about it.
type Scene struct {
	Image  image.Image
	Style  model.Style
	Places []Place
	// Decoys are buttons that have about the size of a short tube.
	Decoys []Place
}

// A Place is a tube or a pole. Its lengths are in pixels.
type Place struct {
	// X is its axis, and Width that of the tube, or of a piece on the pole.
	X, Width, Top, Foot float64
	Kind                model.Kind
	// Short says that it holds fewer cells than the board's tallest.
	Short bool
	// Cells are listed from the bottom, Pitch apart.
	Cells []Cell
	Pitch float64
	// Badge is the patch of colour on a curtain, and Peep the cell that shows
	// below its hem. Either may be nil.
	Badge, Peep *Cell
}

// A Cell is the point at which a colour shows best.
type Cell struct {
	X, Y   float64
	Hidden bool
}

// A studio is a scene being drawn.
type studio struct {
	easel.Canvas
	easel.Dice
	width, height float64
	// ground is the backdrop's main colour.
	ground  paint
	palette []paint
	font    []byte
	marks   marks
}

// A look is a way to draw tubes or poles. Its lengths are in tube widths.
type look interface {
	style() model.Style
	// length is from the foot to the top of a tube that holds so many cells.
	length(size int) float64
	// margin is how far a tube reaches beyond its width, both sides together.
	margin() float64
	// draw paints a tube at its place, and records its top and its cells there.
	draw(s *studio, t tube, p *Place)
}

// New draws the scene that a seed determines.
func New(seed uint64) (Scene, error) {
	s := &studio{Dice: easel.NewDice(seed, 1)}
	b := newBoard(s.Dice)
	var l look
	if s.Chance(0.45) {
		l = newPoles(s.Dice, b.height)
	} else {
		l = newTubes(s.Dice, b.height)
	}
	places := s.arrange(b, l)
	s.Canvas = easel.Canvas{RGBA: image.NewRGBA(image.Rect(0, 0, int(s.width), int(s.height)))}
	s.font = easel.Pick(s.Dice, fonts...)
	s.paintBackdrop()
	s.choosePalette(b.colors)
	s.marks = newMarks(s, b.colors)

	if s.Chance(0.05) {
		places = nil
		s.paintOtherThings()
	}
	s.paintFurniture(places)
	s.paintClutter(places)
	decoys := s.paintBoosters(places)
	obstacles := newObstacles(s)
	for i := range places {
		obstacles.draw(s, l, b.tubes[i], &places[i])
	}
	s.paintLabels(places)
	s.spoil(places)
	s.dull()
	img, err := s.compress()
	return Scene{Image: img, Style: l.style(), Places: places, Decoys: decoys}, err
}

// anyPaint is a colour of any kind, dull ones included.
func (s *studio) anyPaint() paint {
	return easel.HSV(s.Between(0, 360), math.Pow(s.Float64(), 0.8), s.Between(0.1, 1))
}

// against returns a colour at least some distance from p. Black or white is 0.7
// from any colour, so that is the most that can be asked.
func (s *studio) against(p paint, distance float64) paint {
	for {
		q := easel.Pick(s.Dice, easel.Grey(1), easel.Grey(s.Float64()), easel.Grey(0.05), s.anyPaint())
		if q.Distance(p) >= distance {
			return q
		}
	}
}

func (s *studio) choosePalette(colors int) {
	lowSaturation, lowValue := easel.Pick(s.Dice, 0.2, 0.45, 0.6, 0.9), easel.Pick(s.Dice, 0.3, 0.5, 0.7, 0.85)
	for tries := 0; len(s.palette) < colors; tries++ {
		p := easel.HSV(s.Between(0, 360), s.Between(lowSaturation, 1), s.Between(lowValue, 1))
		if s.Chance(0.12) {
			p = easel.Grey(easel.Pick(s.Dice, s.Between(0.1, 1), s.Between(0.4, 0.7), 0.97))
		}
		if s.Chance(0.08) { // pastel
			p = lit(p, 0.6)
		}
		distinct := p.Distance(s.ground) > 0.14
		for _, q := range s.palette {
			distinct = distinct && p.Distance(q) > 0.22-float64(tries)/2000
		}
		if distinct {
			s.palette = append(s.palette, p)
		}
	}
}

// dull may dim the picture, darken its corners or soften it.
func (s *studio) dull() {
	if dim, corners := sometimes(s.Dice, 0.05, 0.1, 0.45), sometimes(s.Dice, 0.05, 0.2, 0.6); dim+corners > 0 {
		s.Shade(s.width/2, s.height/2, s.width/2, s.height/2, func(x, y float64, under paint) paint {
			return lit(lit(under, -dim), -2*corners*(x*x/s.width/s.width+y*y/s.height/s.height))
		})
	}
	if s.Chance(0.12) {
		share := s.Between(0.55, 0.9)
		small := image.NewRGBA(image.Rect(0, 0, int(share*s.width), int(share*s.height)))
		draw.ApproxBiLinear.Scale(small, small.Rect, s.RGBA, s.Rect, draw.Src, nil)
		draw.ApproxBiLinear.Scale(s.RGBA, s.Rect, small, small.Rect, draw.Src, nil)
	}
}

// compress does to the picture what a messenger might.
func (s *studio) compress() (image.Image, error) {
	if s.Chance(0.07) { // dithered, as in a GIF
		strength := 3 + s.IntN(14)
		for i := 0; i < len(s.Pix); i += 4 {
			s.Pix[i+i/4%3] = uint8(min(max(int(s.Pix[i+i/4%3])+s.IntN(2*strength+1)-strength, 0), 255))
		}
	}
	if s.Chance(0.6) {
		return s.RGBA, nil
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, s.RGBA, &jpeg.Options{Quality: 50 + s.IntN(48)}); err != nil {
		return nil, err
	}
	return jpeg.Decode(&file)
}

// lit lightens p by a share from 0 to 1, or darkens it by one from 0 to -1.
func lit(p paint, share float64) paint {
	if share < 0 {
		return p.Mix(easel.Grey(0), min(-share, 1))
	}
	return p.Mix(easel.Grey(1), min(share, 1))
}

// sometimes is a number from low to high with the probability p, or else 0.
func sometimes(r easel.Dice, p, low, high float64) float64 {
	if r.Chance(p) {
		return r.Between(low, high)
	}
	return 0
}

// inside is how much of a pixel lies inside a shape, given its distance outside.
func inside(distance float64) float64 { return easel.Clamp(0.5 - distance) }

func hypot(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

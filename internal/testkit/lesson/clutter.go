package lesson

import (
	"math"
	"strconv"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

var fonts = [][]byte{gobold.TTF, gobold.TTF, gomedium.TTF, goregular.TTF, gomonobold.TTF, gomono.TTF, gobolditalic.TTF}

func (s *studio) word() string {
	const letters = "ABCDEFGHIJKLMNOPRSTUUVWabdeghilmnopstu0011234567889+!|  "
	word := make([]byte, 1+s.IntN(11))
	for i := range word {
		word[i] = letters[s.IntN(len(letters))]
	}
	return string(word)
}

// paintClutter puts a game's buttons, texts and adverts around the places.
func (s *studio) paintClutter(places []Place) {
	board := extent{x: -s.width}
	if len(places) > 0 {
		board = extentOf(places)
	}
	for range s.IntN(26) {
		size := easel.Pick(s.Dice, s.Between(4, 12), s.Between(8, 24), s.Between(10, 36))
		e := extent{s.Between(0, s.width), s.Between(0, s.height), size * s.Between(1, 6), size}
		kind := s.IntN(9)
		switch kind {
		case 0:
			e.x, e.halfWidth = s.width/2, s.width/2
		case 1:
			e.halfWidth, e.halfHeight = s.Between(2, 50), s.Between(30, 200)
		}
		if math.Abs(e.x-board.x) < e.halfWidth+board.halfWidth+6 && math.Abs(e.y-board.y) < e.halfHeight+board.halfHeight+6 {
			continue
		}
		switch kind {
		case 0, 1:
			s.paintPanel(e)
		case 2, 3, 4:
			s.paintButtons(e)
		case 5:
			s.paintSwatches(e)
		default:
			word := s.word()
			s.Text(s.font, word, e.x, e.y, min(2*size, 3.2*e.halfWidth/float64(len(word))), s.against(s.ground, 0.3))
		}
	}
}

// paintPanel draws a bar, a side panel or an advert.
func (s *studio) paintPanel(e extent) {
	face := easel.Pick(s.Dice, s.anyPaint(), easel.Grey(0), easel.Grey(1))
	s.Box(e.x, e.y, e.halfWidth, e.halfHeight, 0, face, s.Between(0.5, 1))
	size := min(e.halfWidth, e.halfHeight)
	for range s.IntN(7) {
		x, y := e.x+s.Between(-1, 1)*(e.halfWidth-size), e.y+s.Between(-1, 1)*(e.halfHeight-size/2)
		if s.Chance(0.5) {
			newShape(s.Dice).draw(s, x, y, size*s.Between(0.2, 0.5), s.anyPaint(), 1)
		} else {
			s.Text(s.font, s.word(), x, y, size*s.Between(0.2, 0.4), s.against(face, 0.4))
		}
	}
}

func (s *studio) paintButtons(e extent) {
	count, face, radius := max(int(e.halfWidth/e.halfHeight/s.Between(1, 2.5)), 1), s.anyPaint(), e.halfHeight*s.Between(0, 0.8)
	half, ink, frame, opacity := e.halfWidth/float64(count), s.against(face, 0.4), sometimes(s.Dice, 0.5, 1, 3), easel.Pick(s.Dice, 1, 1, 0.2)
	for i := range count {
		x := e.x + float64(2*i+1-count)*half
		if s.Chance(0.3) {
			face = s.anyPaint()
		}
		s.Box(x, e.y+3, 0.85*half, e.halfHeight, radius, lit(face, -0.4), opacity)
		s.Box(x, e.y, 0.85*half, e.halfHeight, radius, face, opacity)
		s.Frame(x, e.y, 0.85*half, e.halfHeight, radius, frame, ink, min(frame, 1))
		switch s.IntN(4) {
		case 0: // the button that adds a tube
			s.Frame(x+0.2*half, e.y, 0.2*e.halfHeight, 0.65*e.halfHeight, 0.15*e.halfHeight, 1.5, ink, 1)
			s.Text(s.font, "+", x-0.35*half, e.y, e.halfHeight, ink)
		case 1:
			s.Text(s.font, s.word(), x, e.y, min(half/4, e.halfHeight), ink)
		default:
			newShape(s.Dice).draw(s, x, e.y, 0.6*e.halfHeight, ink, 1)
		}
	}
}

// paintBoosters may draw a row of large buttons above or below the board, and
// returns where they are.
func (s *studio) paintBoosters(places []Place) (buttons []Place) {
	if len(places) == 0 || s.Chance(0.4) {
		return nil
	}
	board, half := extentOf(places), places[0].Width*s.Between(0.35, 0.8)
	y := board.y + easel.Pick(s.Dice, 1.0, 1, -1)*(board.halfHeight+half*s.Between(1.8, 6))
	count, tall, radius := 1+s.IntN(4), half*easel.Pick(s.Dice, 1, s.Between(0.6, 1.3)), s.Between(0.2, 1)
	spacing := min(half*s.Between(2.2, 4.5)+sometimes(s.Dice, 0.3, 0, s.width/2), s.width/float64(count)*s.Between(0.9, 1.4))
	face, rim, opacity, counter := s.anyPaint(), s.Between(-0.5, 0.8), easel.Pick(s.Dice, 1, 1, 1, 0.25), s.Chance(0.6)
	for i := range count {
		x := s.width/2 + (float64(i)-float64(count-1)/2)*spacing
		if s.Chance(0.3) {
			face = s.anyPaint()
		}
		ink := easel.Pick(s.Dice, easel.Grey(1), s.against(face, 0.4))
		s.Box(x, y+0.15*tall, half, tall, radius*min(half, tall), lit(face, -0.4), opacity)
		s.Box(x, y, half, tall, radius*min(half, tall), face, opacity)
		s.Frame(x, y, half, tall, radius*min(half, tall), half/8, lit(face, rim), opacity)
		switch s.IntN(4) {
		case 0:
			s.Frame(x+0.15*half, y, 0.18*half, 0.55*tall, 0.15*half, half/8, ink, 1)
			s.Text(s.font, "+", x-0.4*half, y, half, ink)
		case 1:
			s.Text(s.font, easel.Pick(s.Dice, "+", "←", "↔", "C", "Ω", "≡", "?", "$", "5"), x, y, 1.6*half, ink)
		default:
			newShape(s.Dice).draw(s, x, y, 0.65*min(half, tall), ink, 1)
		}
		if counter {
			s.Box(x+0.8*half, y-0.8*tall, 0.35*half, 0.35*half, 0.3*half, s.anyPaint(), 1)
			s.Text(s.font, strconv.Itoa(s.IntN(10)), x+0.8*half, y-0.8*tall, 0.5*half, easel.Grey(1))
		}
		buttons = append(buttons, Place{X: x, Foot: y + tall})
	}
	return buttons
}

// paintSwatches draws the board's colours in a row, as an editor does.
func (s *studio) paintSwatches(e extent) {
	half := min(e.halfHeight, e.halfWidth/float64(len(s.palette)))
	side := half * s.Between(0.7, 1)
	radius := side * float64(s.IntN(3)) / 2
	for i, p := range s.palette {
		s.Box(e.x+float64(2*i+1-len(s.palette))*half, e.y, side, side, radius, p, 1)
	}
}

// paintOtherThings draws what is no board: sliding blocks, tiles or a page of text.
func (s *studio) paintOtherThings() {
	const side = 6
	square := min(s.width, s.height) * s.Between(0.6, 0.95) / side
	left, top := (s.width-side*square)/2, (s.height-side*square)/2
	if s.Chance(0.25) {
		ink, size := s.against(s.ground, 0.4), s.Between(8, 40)
		for y := size; y < s.height; y += 2 * size {
			s.Text(s.font, s.word()+s.word()+s.word(), s.width/2, y, size, ink)
		}
		return
	}
	s.Box(s.width/2, s.height/2, side*square/2+4, side*square/2+4, 4, s.anyPaint(), 1)
	var taken [side + 2][side + 2]bool
	longest, colors, gap, radius := easel.Pick(s.Dice, 0, 2, 2, 2), easel.Pick(s.Dice, 1, 2, len(s.palette)), s.Between(0.5, 4), s.Between(0, 8)
	for range 60 {
		x, y, dx := s.IntN(side), s.IntN(side), s.IntN(2)
		more := min(longest, 1+s.IntN(2))
		endX, endY := x+dx*more, y+(1-dx)*more
		if endX >= side || endY >= side || taken[y][x] || taken[endY][endX] || taken[(y+endY)/2][(x+endX)/2] {
			continue
		}
		taken[y][x], taken[endY][endX], taken[(y+endY)/2][(x+endX)/2] = true, true, true
		e := extent{left + float64(x+endX+1)*square/2, top + float64(y+endY+1)*square/2, float64(endX-x+1)*square/2 - gap, float64(endY-y+1)*square/2 - gap}
		face := s.palette[s.IntN(colors)]
		s.Box(e.x, e.y, e.halfWidth, e.halfHeight, radius, face, 1)
		s.Frame(e.x, e.y, e.halfWidth, e.halfHeight, radius, 2, lit(face, -0.4), 1)
	}
}

// paintLabels numbers the tubes, as solvers and some games do, and adds sparkles.
func (s *studio) paintLabels(places []Place) {
	if len(places) > 0 && s.Chance(0.06) {
		all := extentOf(places)
		for range 5 + s.IntN(25) {
			newShape(s.Dice).draw(s, all.x+s.Between(-1, 1)*all.halfWidth, all.y+s.Between(-1, 1)*all.halfHeight, places[0].Width*s.Between(0.03, 0.1), lit(s.anyPaint(), 0.6), 0.8)
		}
	}
	if !s.Chance(0.14) {
		return
	}
	ink, size, above, prefix := s.against(s.ground, 0.3), s.Between(0.2, 0.5), s.Chance(0.35), easel.Pick(s.Dice, "", "", "", "#", "Tube ")
	distance, disc := size*s.Between(0.6, 1.3), sometimes(s.Dice, 0.2, 0.2, 0.5)
	for i, p := range places {
		y := p.Foot + distance*p.Width
		if above {
			y = p.Top - distance*p.Width
		}
		s.Box(p.X, y, 0.6*size*p.Width, 0.6*size*p.Width, 0.6*size*p.Width, ink, disc)
		s.Text(s.font, prefix+strconv.Itoa(i+1), p.X, y, size*p.Width, ink)
	}
}

// spoil may lay a notification or an advert over the board. It marks the places
// that this or the picture's edge cuts, and those that are lost altogether.
func (s *studio) spoil(places []Place) {
	banner := extent{x: -s.width}
	if len(places) > 0 && s.Chance(0.05) {
		all := extentOf(places)
		banner = extent{s.width / 2, all.y + easel.Pick(s.Dice, -1, 1, s.Between(-1, 1))*all.halfHeight, s.width * s.Between(0.42, 0.52), s.Between(15, 60)}
		s.Box(banner.x, banner.y, banner.halfWidth, banner.halfHeight, s.Between(0, 12), easel.Pick(s.Dice, easel.Grey(0.95), easel.Grey(0.2), s.anyPaint()), 1)
		s.paintPanel(extent{banner.x, banner.y, banner.halfWidth - 4, banner.halfHeight - 4})
	}
	for i := range places {
		p := &places[i]
		length, covered := p.Foot-p.Top, 0.0
		if math.Abs(p.X-banner.x) < banner.halfWidth {
			covered = max(min(p.Foot, banner.y+banner.halfHeight)-max(p.Top, banner.y-banner.halfHeight), 0)
		}
		lost := max((covered+max(-p.Top, 0)+max(p.Foot-s.height, 0))/length, 0.5-min(p.X, s.width-p.X)/p.Width-0.1)
		switch {
		case lost > 0.7:
			p.Kind = model.Nothing
		case lost > 0.1:
			p.Kind = model.Spoilt
		}
	}
}

package lesson

import (
	"math"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A shape is a star, flower, polygon, ring or blot: a stand-in for any icon.
type shape struct {
	lobes, depth, turn, squeeze, hole float64
	pointed, outlined                 bool
}

func newShape(r easel.Dice) shape {
	return shape{
		lobes: float64(1 + r.IntN(7)), depth: sometimes(r, 0.8, 0.1, 0.6), turn: r.Between(0, 7), squeeze: 1 + sometimes(r, 0.3, 0, 1.2),
		hole: sometimes(r, 0.2, 0.2, 0.6), pointed: r.Chance(0.5), outlined: r.Chance(0.2),
	}
}

func (sh shape) draw(s *studio, cx, cy, radius float64, p paint, opacity float64) {
	s.Shade(cx, cy, radius, radius, func(x, y float64, under paint) paint {
		x *= sh.squeeze
		distance := hypot(x, y)
		if distance > radius+1 {
			return under
		}
		_, phase := math.Modf((math.Atan2(y, x) + sh.turn + math.Pi) * sh.lobes / (2 * math.Pi))
		dent := math.Abs(2*phase - 1)
		if !sh.pointed {
			dent *= dent
		}
		outside := max(distance-radius*(1-sh.depth*dent), sh.hole*radius-distance-0.5)
		if sh.outlined {
			outside = math.Abs(outside+0.5) - max(0.5, radius/20)
		}
		return under.Mix(p, min(opacity, 1)*inside(outside))
	})
}

// marks are what a game draws on its cells.
type marks struct {
	// icons or letters has an entry for each colour, or both are nil.
	icons   []shape
	letters []string
	// iconLight is how much lighter an icon is than its cell, and faces gives it eyes.
	iconSize, iconLight float64
	faces               bool
	// gaudy icons have two colours of their own, as emoji do.
	gaudy [][2]paint
	// tile is the colour of every cell, if only its icon or letter has its own.
	tile *paint

	// unknown is the colour of a hidden cell, and queryInk that of its question mark.
	unknown, queryInk    paint
	querySize, queryDisc float64
}

func newMarks(s *studio, colors int) marks {
	m := marks{
		iconSize: s.Between(0.18, 0.38), iconLight: easel.Pick(s.Dice, 1, s.Between(0.25, 0.9), -s.Between(0.2, 0.9)), faces: s.Chance(0.25),
		querySize: s.Between(0.55, 1.05), queryDisc: sometimes(s.Dice, 0.15, 0.15, 0.4),
		unknown: easel.Pick(s.Dice, easel.Grey(s.Between(0.03, 0.3)), easel.Grey(s.Between(0.2, 0.8)), lit(s.ground, s.Between(-0.4, 0.2)), easel.HSV(s.Between(190, 290), s.Between(0.1, 0.6), s.Between(0.15, 0.5))),
	}
	m.queryInk = easel.Pick(s.Dice, s.against(m.unknown, 0.5), s.against(m.unknown, 0.7).Mix(m.unknown, s.Between(0, 0.6)))
	if m.unknown.Distance(easel.Grey(1)) > 0.6 && s.Chance(0.5) {
		m.queryInk = easel.Grey(1)
	}
	icons, letters, alike := s.Chance(0.22), s.Chance(0.07), s.Chance(0.15)
	alphabet := easel.Pick(s.Dice, "1234567890ABCDEF", "RGBYOPCMWKLTSAVN")
	if (letters || icons) && s.Chance(0.12) {
		m.tile = new(lit(s.ground, easel.Pick(s.Dice, -1.0, 1)*s.Between(0.2, 0.6)))
	}
	gaudy := icons && m.tile == nil && s.Chance(0.25)
	for i := range colors {
		if gaudy {
			m.gaudy = append(m.gaudy, [2]paint{s.anyPaint(), s.anyPaint()})
		}
		switch {
		case letters:
			m.letters = append(m.letters, alphabet[i:i+1])
		case icons && alike && i > 0:
			m.icons = append(m.icons, m.icons[0])
		case icons:
			m.icons = append(m.icons, newShape(s.Dice))
		}
	}
	return m
}

// paintOf returns the colour of a cell, which may be hidden.
func (s *studio) paintOf(color int) paint {
	switch {
	case color == hidden:
		return s.marks.unknown
	case s.marks.tile != nil:
		return *s.marks.tile
	}
	return s.palette[color]
}

// mark draws whatever belongs on a cell whose lesser side is size.
func (s *studio) mark(color int, x, y, size float64) {
	m := s.marks
	ink := lit(s.paintOf(color), m.iconLight)
	if m.tile != nil && color != hidden {
		ink = s.palette[color]
	}
	switch {
	case color == hidden:
		s.Box(x, y, 0.42*size, 0.42*size, 0.42*size, m.queryInk, m.queryDisc)
		s.Text(s.font, "?", x, y, m.querySize*size, m.queryInk)
	case m.letters != nil:
		s.Text(s.font, m.letters[color], x, y, 2*m.iconSize*size, ink)
	case m.gaudy != nil:
		m.icons[color].draw(s, x, y, m.iconSize*size, m.gaudy[color][0], 1)
		m.icons[0].draw(s, x, y-0.3*m.iconSize*size, m.iconSize*size/2, m.gaudy[color][1], 1)
	case m.icons != nil:
		m.icons[color].draw(s, x, y, m.iconSize*size, ink, 1)
		if m.faces {
			for _, side := range []float64{-1, 1} {
				s.Box(x+side*0.14*size, y-0.1*size, 0.05*size, 0.07*size, 0.05*size, easel.Grey(0.1), 1)
			}
		}
	}
}

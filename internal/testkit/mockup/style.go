package mockup

import (
	"fmt"
	"math"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomediumitalic"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A style is the look of one game. Lengths are in tube widths.
type style struct {
	shape, backdrop, finish string
	font                    []byte
	balls, light            bool
	ground                  easel.Paint // the backdrop's main colour

	wall, wallOpacity float64 // no wall leaves only the tint
	wallColor         easel.Paint
	tint              float64 // the opacity of the glass
	inset             float64 // between the wall and the contents
	pitch, headroom   float64
	ballSize          float64 // in pitches
	lowest            float64 // the lowest band of liquid, in pitches
	gloss             float64 // the opacity of a stripe on the glass
	shadow, corks     bool
	openTop           bool
	cover             easel.Paint // of hidden cells
	// piece is set for nuts and hoops, which have no tubes.
	piece *piece
}

func newStyle(r easel.Dice, set Set) style {
	s := style{
		shape:    easel.Pick(r, "round", "round", "beaker", "lipped", "bottle", "tapered"),
		backdrop: easel.Pick(r, "flat", "gradient", "doodles", "landscape", "stripes", "grid"),
		font:     easel.Pick(r, gobold.TTF, goregular.TTF, gomedium.TTF),
		balls:    r.Chance(0.4), light: r.Chance(0.35),
		wall: r.Between(0.025, 0.09), wallOpacity: r.Between(0.45, 1),
		tint: easel.Pick(r, 0, 0, r.Between(0.04, 0.25)), inset: easel.Pick(r, 0, 0, r.Between(0.02, 0.07)),
		pitch: r.Between(0.55, 1.05), headroom: r.Between(0.15, 0.7), lowest: easel.Pick(r, 1, 1, r.Between(0.85, 1.25)),
		ballSize: easel.Pick(r, 1, r.Between(0.82, 1)), gloss: easel.Pick(r, 0, r.Between(0.15, 0.7)),
		shadow: r.Chance(0.25), corks: r.Chance(0.4), openTop: r.Chance(0.3),
		cover: easel.HSV(r.Between(180, 260), r.Between(0, 0.2), r.Between(0.18, 0.5)),
	}
	s.finish = easel.Pick(r, "flat", "flat", "cylinder", "ellipse", "lines", "icons")
	if s.balls {
		s.finish = easel.Pick(r, "flat", "outlined", "shiny", "shiny", "icons")
	}
	if set == HeldOut {
		s.shape = easel.Pick(r, "pointed", "waisted", "jar", "flared")
		s.backdrop = easel.Pick(r, "checks", "bokeh", "planks", "rays")
		s.font = easel.Pick(r, gomonobold.TTF, gomediumitalic.TTF)
		s.finish = easel.Pick(r, "graded", "bubbles", "wavy")
		if s.balls {
			s.finish = easel.Pick(r, "banded", "ringed", "toplit")
		}
	}
	s.ground, s.wallColor = easel.HSV(r.Between(0, 360), r.Between(0, 0.7), r.Between(0.06, 0.35)), easel.HSV(r.Between(0, 360), r.Between(0, 0.3), r.Between(0.75, 1))
	if s.light {
		s.ground, s.wallColor = easel.HSV(r.Between(0, 360), r.Between(0, 0.3), r.Between(0.85, 1)), easel.HSV(r.Between(0, 360), r.Between(0, 0.4), r.Between(0.1, 0.55))
	}
	if r.Chance(0.12) {
		s.wall, s.tint = 0, r.Between(0.18, 0.4)
	}
	if s.balls {
		s.pitch = (1 - 2*s.wall - 2*s.inset) * r.Between(0.88, 1)
		s.lowest = 1
	}
	return s
}

func (s style) String() string {
	if s.piece != nil {
		return fmt.Sprintf("%ss, %s", s.finish, s.backdrop)
	}
	contents := "liquid"
	if s.balls {
		contents = "balls"
	}
	return fmt.Sprintf("%s %s, %s tubes, %s", s.finish, contents, s.shape, s.backdrop)
}

// neck is the length of the part above the headroom.
func (s style) neck() float64 {
	switch s.shape {
	case "bottle":
		return 0.7
	case "jar":
		return 0.3
	case "lipped", "flared":
		return 0.12
	}
	return 0
}

// foot is the thickness of the base.
func (s style) foot() float64 {
	if s.shape == "jar" {
		return s.wall + s.inset + 0.12
	}
	if s.shape == "pointed" && s.balls {
		return s.wall + s.inset + 0.08
	}
	return s.wall + s.inset
}

// length is that of a tube that holds height cells.
func (s style) length(height int) float64 {
	if s.piece != nil {
		return s.stackLength(height)
	}
	return s.neck() + s.headroom + (float64(height-1)+s.lowest)*s.pitch + s.foot()
}

// glass returns the distance outside a tube of the point x from its axis and y
// below its rim; it is negative inside.
func (s style) glass(x, y, length float64) float64 {
	x = math.Abs(x)
	body := func(top, half, above, below float64) float64 {
		radius := below
		if y < (top+length)/2 {
			radius = above
		}
		return easel.RoundBox(x, y-(top+length)/2, half, (length-top)/2, min(radius, half))
	}
	lip := func(half float64) float64 { return easel.RoundBox(x, y-0.08, half, 0.08, 0.06) }
	switch s.shape {
	case "beaker":
		return body(0, 0.5, 0.03, 0.16)
	case "lipped":
		return min(body(0, 0.5, 0, 0.35), lip(0.59))
	case "bottle":
		return min(body(0.4, 0.5, 0.4, 0.22), easel.RoundBox(x, y-0.4, 0.22, 0.4, 0), lip(0.28))
	case "tapered":
		return body(0, 0.54-0.05*y/length, 0.02, 0.4)
	case "pointed":
		return max(body(0, 0.5, 0.03, 0), (y-length+0.6*x)/math.Hypot(1, 0.6))
	case "waisted":
		return body(0, 0.52+0.025*math.Cos(2*math.Pi*y/length), 0.05, 0.3)
	case "jar":
		return min(body(0.2, 0.5, 0.18, 0.12), easel.RoundBox(x, y-0.2, 0.4, 0.2, 0.04))
	case "flared":
		return body(0, 0.5+0.1*math.Exp(-5*max(y, 0)), 0.02, 0.5)
	}
	return body(0, 0.5, 0.02, 0.5)
}

// newPalette returns n colours that a player could tell apart, some only just.
func newPalette(r easel.Dice, n int, s style) []easel.Paint {
	var colors []easel.Paint
	for least := r.Between(0.2, 0.32); len(colors) < n; least *= 0.999 {
		c := easel.HSV(r.Between(0, 360), r.Between(0.35, 1), r.Between(0.4, 1))
		if r.Chance(0.06) {
			c = easel.HSV(0, 0, r.Between(0.35, 1))
		}
		apart := c.Distance(s.ground) > 0.25 && c.Distance(s.ground.Mix(s.wallColor, s.tint)) > 0.25
		for _, other := range colors {
			apart = apart && c.Distance(other) > least
		}
		if apart {
			colors = append(colors, c)
		}
	}
	return colors
}

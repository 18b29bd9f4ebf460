package mockup

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A Kind is what a game adds to plain tubes.
type Kind string

// The kinds.
const (
	Plain Kind = "plain"
	// Poles are nuts or hoops, and Curtains hide some tubes.
	Poles    Kind = "poles"
	Curtains Kind = "curtains"
	// Unbought adds a last tube with a padlock, or a ghost of one.
	Unbought Kind = "unbought"
	// Uneven gives the tubes different sizes.
	Uneven Kind = "uneven"
	// Repeats has colours that fill two tubes.
	Repeats Kind = "repeats"
	// Twins has two colours of nearly one shade, with different icons.
	Twins Kind = "twins"
	// DimBalls are deeply shaded, in a dark scene.
	DimBalls Kind = "dim balls"
)

// restyle changes a plain style to suit a kind.
func (s *style) restyle(r easel.Dice, kind Kind, set Set) {
	switch kind {
	case Poles:
		s.usePieces(r, set)
	case Twins:
		s.finish, s.corks = "icons", false
	case DimBalls:
		s.balls, s.finish, s.lowest, s.pitch = true, "dim", 1, (1-2*s.wall-2*s.inset)*r.Between(0.88, 1)
		s.ground, s.wallColor = easel.HSV(r.Between(0, 360), r.Between(0, 0.7), r.Between(0.03, 0.12)), easel.Grey(r.Between(0.4, 0.8))
	}
}

// newBoardOf deals a board that shows a kind.
func newBoardOf(r easel.Dice, kind Kind, s style, flaw Flaw) board {
	for {
		b := newBoard(r, s.balls, flaw)
		last := len(b.tubes) - 1
		hides := slices.Contains(slices.Concat(b.tubes...), hidden)
		switch kind {
		case Poles:
			if b.unbought = r.Chance(0.3) && flaw == Flawless; hides && s.pitch*math.Cos(s.piece.tilt) < 0.3 {
				continue // no game prints "?" on so thin a piece
			}
		case Unbought:
			b.unbought = true
		case Curtains:
			if !b.drawCurtains(r) {
				continue
			}
		case Uneven:
			if hides || len(b.tubes[last]) > 0 || len(b.tubes[0]) < b.height {
				continue
			}
			b.stagger(r)
		case Repeats, Twins:
			if hides || b.colors < 4 {
				continue
			}
			b.repeats = kind == Repeats
			for _, tube := range b.tubes {
				for level := range tube {
					if b.repeats && tube[level] == b.colors-1 {
						tube[level] = 0
					}
				}
			}
		}
		if flaw == NoEmptyTubes {
			b.tubes = b.tubes[:b.colors]
		}
		if b.unbought {
			b.tubes = append(b.tubes, nil)
		}
		if s.balls || b.showsHeight() {
			return b
		}
	}
}

// drawCurtains closes some full tubes until a colour that shows elsewhere is
// finished, and reports whether the board has such tubes.
func (b *board) drawCurtains(r easel.Dice) bool {
	b.curtains = map[int]int{}
	full := slices.DeleteFunc(r.Perm(len(b.tubes)), func(t int) bool { return len(b.tubes[t]) < b.height })
	if len(full) < 5 {
		return false
	}
	closed := full[:1+r.IntN(min(len(full)/3, 4))]
	for _, t := range closed {
		b.curtains[t] = b.tubes[full[len(closed)+r.IntN(len(full)-len(closed))]][b.height-1]
	}
	return true
}

// stagger makes a spare tube short, or deals the board again in tubes of three sizes.
func (b *board) stagger(r easel.Dice) {
	b.sizes = slices.Repeat([]int{b.height}, len(b.tubes))
	if r.Chance(0.4) || b.height < 4 || b.colors < 5 {
		b.tubes, b.sizes = append(b.tubes, nil), append(b.sizes, 1+r.IntN(2))
		return
	}
	var cells []int
	b.sizes[0], b.sizes[1] = b.height+1, b.height-1
	r.Shuffle(b.colors, func(i, j int) { b.sizes[i], b.sizes[j] = b.sizes[j], b.sizes[i] })
	for color := range b.colors {
		cells = append(cells, slices.Repeat([]int{color}, b.sizes[color])...)
	}
	r.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for t := range b.tubes {
		if b.tubes[t] = nil; t < b.colors {
			b.tubes[t], cells = cells[:b.sizes[t]], cells[b.sizes[t]:]
		}
	}
}

func (b board) size(t int) int {
	if b.sizes == nil {
		return b.height
	}
	return b.sizes[t]
}

// paintCurtains hangs a cloth with a badge over each closed tube.
func (sc *scene) paintCurtains(length float64) {
	r, u := sc.dice, sc.unit
	cloth := sc.style.ground
	apart := func(c easel.Paint) bool { return c.Distance(cloth) > 0.35 }
	for !apart(sc.style.ground) || slices.ContainsFunc(slices.Collect(maps.Values(sc.board.curtains)), func(c int) bool { return !apart(sc.palette[c]) }) {
		cloth = easel.HSV(r.Between(0, 360), r.Between(0, 0.8), r.Between(0.3, 1))
	}
	half, folds, deep := r.Between(0.55, 0.62)*u, r.Between(8, 20), r.Between(0.05, 0.2)
	wide, tall, height := r.Between(0.14, 0.26)*u, r.Between(1, 1.8), r.Between(0.35, 0.55)
	trim := easel.Pick(r, easel.Grey(1), easel.HSV(45, 0.8, 0.95))
	for t, rim := range sc.rims {
		color, closed := sc.board.curtains[t]
		if !closed {
			continue
		}
		sc.Shade(rim[0], rim[1]+length*u/2, half, (length/2+0.1)*u, func(x, y float64, under easel.Paint) easel.Paint {
			folded := cloth.Mix(easel.Grey(0), deep*(0.5+0.5*math.Cos(folds*x/u)))
			return under.Mix(folded, easel.Clamp(0.5-easel.RoundBox(x, y, half, (length/2+0.06)*u, 0.08*u)))
		})
		sc.Box(rim[0], rim[1]-0.05*u, half, 0.04*u, 0.02*u, trim, 1)
		sc.Box(rim[0], rim[1]+height*length*u, wide+0.05*u, tall*wide+0.05*u, wide, trim, 1)
		sc.Box(rim[0], rim[1]+height*length*u, wide, tall*wide, 0.8*wide, sc.palette[color], 1)
	}
}

func (sc *scene) paintPadlock(x, y, size float64) {
	sc.Frame(x, y-0.15*size, 0.14*size, 0.2*size, 0.14*size, 0.06*size, sc.style.wallColor, 1)
	sc.Box(x, y+0.08*size, 0.25*size, 0.2*size, 0.05*size, sc.style.wallColor, 1)
}

// paintUnbought draws the tube that a game sells: locked, short and locked, or faint.
func (sc *scene) paintUnbought(x, top, length float64) {
	u, plain := sc.unit, sc.style
	switch easel.Pick(sc.dice, "locked", "short", "faint") {
	case "locked":
		sc.paintTube(nil, x, top, length)
		sc.paintPadlock(x, top+length*u/2, u)
	case "short":
		sc.paintTube(nil, x, top+(length-plain.length(1))*u, plain.length(1))
		sc.paintPadlock(x, top+(length-plain.foot()-plain.pitch/2-0.08)*u, 0.7*u)
	default:
		sc.style.wallOpacity, sc.style.tint, sc.style.gloss, sc.style.shadow = 0.3*plain.wallOpacity, 0.3*plain.tint, 0.3*plain.gloss, false
		sc.paintTube(nil, x, top, length)
		sc.style = plain
	}
}

// paintFlaw spoils a finished scene, and returns the part of it that is sent.
func (sc *scene) paintFlaw(length float64) image.Image {
	r, u, last := sc.dice, sc.unit, sc.rims[len(sc.rims)-1]
	x, y := sc.rims[FlawedTube][0], sc.rims[FlawedTube][1]
	switch sc.flaw {
	case Covered:
		sc.Box(last[0]+0.2*u, last[1]+length*u, 0.8*u, 0.8*u, 0.8*u, easel.HSV(r.Between(0, 360), 0.6, 0.8), 1)
	case CutTube:
		return sc.SubImage(image.Rect(0, 0, int(last[0]), int(sc.h)))
	case Notification:
		edge := sc.rims[0][1] + length*u*r.Between(0.4, 0.7)
		sc.Box(sc.w/2, edge-0.07*sc.h, 0.49*sc.w, 0.07*sc.h, 0.02*sc.w, easel.Grey(easel.Pick(r, 0.97, 0.25)).Mix(sc.style.wallColor, 0.6), 1)
		sc.Text(sc.style.font, "Are you coming to dinner?", sc.w/2, edge-0.07*sc.h, 0.03*sc.h, sc.style.ground)
	case Advert:
		edge := last[1] + length*u*r.Between(0.4, 0.7)
		sc.Box(sc.w/2, (edge+sc.h)/2, sc.w/2, (sc.h-edge)/2, 0, easel.HSV(r.Between(0, 360), 0.5, 0.6).Mix(sc.style.wallColor, 0.5), 1)
		sc.Text(sc.style.font, "INSTALL", sc.w/2, (edge+sc.h)/2, 0.05*sc.h, easel.Grey(1))
	case Ice:
		sc.Box(x, y+0.7*length*u, 0.72*u, (0.3*length+0.1)*u, 0.1*u, easel.Paint{R: 0.6, G: 0.85, B: 1}.Mix(sc.style.wallColor, 0.4), 0.6)
	case Key:
		y += (length - sc.style.foot() - (0.5+sc.style.lowest)*sc.style.pitch) * u
		color := easel.Grey(0.05)
		if sc.color(sc.board.tubes[FlawedTube][1]).Distance(color) < 0.8 {
			color = easel.Paint{R: 1, G: 0.95, B: 0.6}
		}
		sc.Frame(x-0.13*u, y, 0.09*u, 0.09*u, 0.09*u, 0.08*u, color, 1)
		sc.Box(x+0.12*u, y, 0.17*u, 0.04*u, 0, color, 1)
		sc.Box(x+0.2*u, y+0.06*u, 0.04*u, 0.07*u, 0, color, 1)
	case Box:
		sc.Box(x, y+length*u/2, 0.58*u, (length/2+0.05)*u, 0.1*u, easel.HSV(30, 0.6, 0.55), 1)
		sc.paintPadlock(x, y+length*u/2, u)
	}
	if r.Chance(0.25) && sc.style.piece == nil {
		return sc.SubImage(sc.crop(length))
	}
	return sc.RGBA
}

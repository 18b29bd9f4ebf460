package mockup

import (
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A scene is a board laid out on a screen. Its lengths are in pixels.
type scene struct {
	easel.Canvas
	dice    easel.Dice
	style   style
	board   board
	flaw    Flaw
	palette []easel.Paint
	w, h    float64
	unit    float64 // the width of a tube
	rows    []int
	rims    [][2]float64 // the middle of each tube's rim
	lifted  int          // the tube whose top ball hovers over it, or -1
}

func newScene(r easel.Dice, s style, b board, flaw Flaw) *scene {
	sc := &scene{dice: r, style: s, board: b, flaw: flaw, palette: newPalette(r, b.colors, s)}
	size := easel.Pick(r, [2]int{591, 1280}, [2]int{591, 1280}, [2]int{720, 1280}, [2]int{750, 1334}, [2]int{828, 1792}, [2]int{960, 1280}, [2]int{1280, 720})
	sc.Canvas = easel.Canvas{RGBA: image.NewRGBA(image.Rect(0, 0, size[0], size[1]))}
	sc.w, sc.h = float64(size[0]), float64(size[1])

	// Take the number of rows that gives about the largest tubes.
	n, length := len(b.tubes), s.length(b.height)
	across, down := r.Between(1.25, 1.9), length+r.Between(0.6, 1.3)
	if b.sizes != nil {
		down += s.pitch
	}
	if s.piece != nil {
		across = max(across, 2.2*s.piece.base)
	}
	rows, best := 1, 0.0
	for trial := 1; trial <= min(4, n/2); trial++ {
		unit := min(0.97*sc.w/(across*math.Ceil(float64(n)/float64(trial))), 0.67*sc.h/(down*float64(trial)), 0.13*sc.w)
		if score := unit * r.Between(0.85, 1); score > best {
			rows, best, sc.unit = trial, score, unit
		}
	}
	longest, flush, spread := (n+rows-1)/rows, r.Chance(0.2), r.Chance(0.25)
	for left := n; left > 0; {
		count := (left + rows - len(sc.rows) - 1) / (rows - len(sc.rows))
		gap, columns := across*sc.unit, count
		switch {
		case flush:
			count, columns = min(left, longest), longest
		case spread:
			gap *= float64(longest+1) / float64(count+1)
		}
		y := 0.495*sc.h + sc.unit*(down*(float64(len(sc.rows))-float64(rows-1)/2)-length/2)
		for i := range count {
			sc.rims = append(sc.rims, [2]float64{sc.w/2 + gap*(float64(i)-float64(columns-1)/2), y})
		}
		sc.rows, left = append(sc.rows, count), left-count
	}
	sc.lifted = -1
	if selected := r.IntN(n); r.Chance(0.1) && len(b.tubes[selected]) > 0 && s.piece == nil && b.curtains == nil && b.sizes == nil {
		if !s.balls {
			sc.rims[selected][1] -= 0.4 * sc.unit
		} else if selected < sc.rows[0] && !slices.Contains(b.tubes[selected], hidden) {
			sc.lifted = selected
		}
	}
	return sc
}

func (sc *scene) paint() image.Image {
	sc.paintBackdrop()
	sc.paintClutter()
	if sc.flaw == NoBoard {
		return sc.RGBA
	}
	s, last := sc.style, len(sc.rims)-1
	length := s.length(sc.board.height)
	if s.piece != nil {
		sc.paintPoles()
		return sc.paintFlaw(length)
	}
	for t, rim := range sc.rims {
		if t == last && sc.board.unbought {
			sc.paintUnbought(rim[0], rim[1], length)
			continue
		}
		cells := sc.board.tubes[t]
		if t == sc.lifted {
			pitch, top := s.pitch*sc.unit, cells[len(cells)-1:]
			sc.Shade(rim[0], rim[1]-0.6*pitch, pitch/2, pitch/2, func(x, y float64, p easel.Paint) easel.Paint {
				return sc.ball(p, top, x/pitch, 0.5-y/pitch)
			})
			cells = cells[:len(cells)-1]
		}
		own := s.length(sc.board.size(t))
		sc.paintTube(cells, rim[0], rim[1]+(length-own)*sc.unit, own)
	}
	if sc.board.curtains != nil {
		sc.paintCurtains(length)
	}
	return sc.paintFlaw(length)
}

func (sc *scene) crop(length float64) image.Rectangle {
	var area image.Rectangle
	for _, rim := range sc.rims {
		if sc.lifted >= 0 || sc.board.sizes != nil {
			area = area.Union(image.Rect(int(rim[0]), int(rim[1]-1.2*sc.unit), int(rim[0])+1, int(rim[1])))
		}
		area = area.Union(image.Rect(int(rim[0]-0.6*sc.unit), int(rim[1]), int(rim[0]+0.6*sc.unit), int(rim[1]+length*sc.unit)))
	}
	margin := func() int { return 3 + sc.dice.IntN(int(sc.unit)) }
	return image.Rect(area.Min.X-margin(), area.Min.Y-margin(), area.Max.X+margin(), area.Max.Y+margin())
}

func (sc *scene) paintTube(cells []int, cx, top, length float64) {
	s, u := sc.style, sc.unit
	floor := length - s.foot()
	// inside is how much of a pixel lies where the distance d is negative.
	inside := func(d float64) float64 { return easel.Clamp(0.5 - d*u) }
	sc.Shade(cx, top+length*u/2, 0.75*u, (length/2+0.2)*u, func(x, y float64, p easel.Paint) easel.Paint {
		x, y = x/u, y/u+length/2
		d := s.glass(x, y, length)
		if s.shadow && d > 0 {
			p = p.Mix(easel.Grey(0), 0.3*easel.Clamp(0.5-s.glass(x-0.05, y-0.07, length)/0.12))
		}
		if d*u > 1 {
			return p
		}
		p = p.Mix(s.wallColor, s.tint*inside(d))
		// rise counts cells from the bottom, so its whole part is the level.
		rise := (floor-y)/s.pitch + 1 - s.lowest
		if s.balls {
			p = sc.ball(p, cells, x/s.pitch, rise)
		} else {
			p = p.Mix(sc.liquid(p, cells, x, rise), inside(max(d+s.wall+s.inset, y-floor)))
		}
		p = p.Mix(easel.Grey(1), s.gloss*inside(easel.RoundBox(x+0.26, y-length/2, 0.045, length/2-0.45-s.neck()/2, 0.045)))
		if s.wall > 0 && (!s.openTop || y > s.wall+1/u) {
			p = p.Mix(s.wallColor, s.wallOpacity*inside(d)*inside(-d-s.wall))
		}
		return p
	})
	for level, color := range cells {
		y := top + u*(floor-s.pitch*(float64(level)-0.5+s.lowest))
		if size := 0.75 * u * min(s.pitch, 0.9); color == hidden {
			sc.Text(s.font, "?", cx, y, size, easel.Grey(0.95))
		} else if s.finish == "icons" {
			sc.Text(s.font, string([]rune("♠♣♥♦▲●■♪☼+×AS7")[color]), cx, y, 0.8*size, sc.palette[color].Mix(easel.Grey(1), 0.7))
		}
	}
	if s.corks && len(cells) == sc.board.height && slices.Min(cells) == slices.Max(cells) {
		sc.Box(cx, top, u*(0.45-s.neck()/4), 0.16*u, 0.06*u, easel.HSV(30, 0.55, 0.7), 1)
	}
}

func (sc *scene) color(cell int) easel.Paint {
	if cell == hidden {
		return sc.style.cover
	}
	return sc.palette[cell]
}

func (sc *scene) liquid(under easel.Paint, cells []int, x, rise float64) easel.Paint {
	s := sc.style
	if len(cells) == 0 {
		return under
	}
	surface := float64(len(cells)) // where the liquid ends
	switch bulge := 0.1 / s.pitch * math.Sqrt(max(1-4*x*x, 0)); s.finish {
	case "ellipse":
		rise, surface = rise+bulge, surface+2*bulge
	case "wavy":
		rise += 0.05 * math.Sin(7*x)
	}
	level := min(max(int(rise), 0), len(cells)-1)
	p, within := sc.color(cells[level]), rise-float64(level)
	switch s.finish {
	case "ellipse", "cylinder":
		if within > 1 {
			p = p.Mix(easel.Grey(1), 0.3)
		}
		p = p.Mix(easel.Grey(0), 1.3*x*x)
	case "lines":
		p = p.Mix(easel.Grey(0), 0.4*easel.Clamp((0.03-math.Abs(within-1))*s.pitch*sc.unit))
	case "graded":
		p = p.Mix(easel.Grey(0), 0.2*easel.Clamp(1-within))
	case "bubbles":
		bubble := math.Sin(17*x+3*float64(cells[level]+level)) * math.Sin(13*rise+5*x)
		p = p.Mix(easel.Grey(1), 0.35*easel.Clamp(12*(bubble-0.82)))
	}
	return under.Mix(p, easel.Clamp(0.5+(surface-rise)*s.pitch*sc.unit))
}

// ball takes x in pitches.
func (sc *scene) ball(under easel.Paint, cells []int, x, rise float64) easel.Paint {
	s, level := sc.style, int(rise)
	if rise < 0 || level >= len(cells) {
		return under
	}
	x, y := 2*x/s.ballSize, 2*(float64(level)+0.5-rise)/s.ballSize
	p, radius := sc.color(cells[level]), math.Hypot(x, y)
	pixels := s.ballSize * s.pitch * sc.unit / 2
	switch s.finish {
	case "outlined":
		p = p.Mix(s.wallColor, easel.Clamp((radius-0.92)*pixels))
	case "shiny":
		spot := math.Hypot(x+0.35, y+0.4)
		p = p.Mix(easel.Grey(0), 0.25*spot*spot).Mix(easel.Grey(1), 0.85*easel.Clamp(1.4-5*spot))
	case "dim":
		lit := easel.Clamp(0.7*math.Sqrt(max(1-radius*radius, 0)) - 0.35*x - 0.45*y)
		p = easel.Grey(0).Mix(p, 0.12+0.6*lit).Mix(easel.Grey(1), 0.5*math.Pow(lit, 12))
	case "banded":
		p = p.Mix(easel.Grey(1), 0.3*easel.Clamp((0.2-math.Abs(x+y))*pixels))
	case "ringed":
		p = p.Mix(easel.Grey(0), 0.3*easel.Clamp((0.07-math.Abs(radius-0.75))*pixels))
	case "toplit":
		p = p.Mix(easel.Grey(0), 0.18*(y+1)).Mix(easel.Grey(1), 0.5*easel.Clamp((1-math.Hypot(x/0.5, (y+0.62)/0.24))*4))
	}
	return under.Mix(p, easel.Clamp(0.5+(1-radius)*pixels))
}

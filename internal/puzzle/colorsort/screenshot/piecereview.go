package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// review looks for the mistakes that a checksum lets through.
func (s piledStand) review(g *guess) {
	if cells := outliers(g.distinctShades()); len(cells) > 0 {
		g.suspect(say.New("screenshot.close_shades"), cells...)
	}
	for _, shade := range g.groups {
		// Light differs from pole to pole, but by less than this.
		const samePiece = 9
		if !all(shade.cells, func(c cell) bool { return flatten(c.color).Distance(flatten(shade.center)) < samePiece }) {
			g.suspect(say.New("screenshot.close_shades"), shade.cells...)
		}
	}
	// A row of like icons has its colours in sets too, but each at one level.
	oneLevel := func(c group) bool {
		return all(c.cells, func(other cell) bool { return other.level == c.cells[0].level })
	}
	if g.total() < fewestPieces || slices.Max(g.counts) < minHeight || len(g.hidden) == 0 && all(g.groups, oneLevel) {
		g.suspect(say.New("screenshot.too_small"))
	}
	for _, part := range []float64{lowerPart, upperPart} {
		strangers := s.strangers(g, func(c cell) (rgb, bool) { return s.colorAt(c.tube, float64(c.level)+part, thinSample), true })
		if len(strangers) > 0 {
			g.suspect(say.New("screenshot.two_colors"), strangers...)
		}
	}
	if slices.ContainsFunc(g.groups, func(c group) bool { return s.isPoleItself(c, g) }) {
		g.suspect(say.New("screenshot.free_space"))
	}
	if g.hasPointlessSize() || !s.crownsMatch(g) || !s.basesAlike() || len(g.hidden) == 0 && commonRun(g) > 1 || float64(s.room()-g.height)*s.pitch > longestTip {
		g.suspect(say.New("screenshot.unclear_height"))
	}
	if len(g.hidden) > 0 {
		g.reviewMarks()
		if !s.marksRepeat(g.hidden) || slices.ContainsFunc(g.hidden, s.hasHiddenBelow) {
			g.suspect(say.New("screenshot.hidden_count"))
		}
	}
	if g.weakChecksum() {
		g.reviewColors()
	}
	// The upper face in front of the pole is thinner than this, from any angle.
	const thickestFace = 0.27
	g.wholeTops = s.pitch > thickestFace && len(s.strangers(g, func(c cell) (rgb, bool) {
		return s.colorAt(c.tube, float64(c.level+1)-thinSample/2, thinSample), c.level == g.counts[c.tube]-1
	})) == 0
}

// isPoleItself reports whether a colour is that of the poles and is never with
// another. Bare poles then passed for finished stacks.
func (s piledStand) isPoleItself(c group, g *guess) bool {
	alone := all(g.groups, func(other group) bool {
		return other.center == c.center || all(other.cells, func(a cell) bool { return all(c.cells, func(b cell) bool { return a.tube != b.tube }) })
	})
	return alone && len(c.cells) >= g.height && slices.ContainsFunc(indexes(len(s.poles)), func(t int) bool {
		return s.poles[t].isBare() && flatten(s.shaftColor(t)).Distance(flatten(c.center)) < otherMetal
	})
}

// lowerPart and upperPart are heights within a piece, just clear of its grooves.
const lowerPart, upperPart = 0.25, 0.75

// crownsMatch reports whether there is only more of the top piece above the top
// cell. Upper faces catch the light, so a quarter may look otherwise.
func (s piledStand) crownsMatch(g *guess) bool {
	tops := 0
	strangers := s.strangers(g, func(c cell) (rgb, bool) {
		if c.level < g.counts[c.tube]-1 {
			return rgb{}, false
		}
		tops++
		return s.crownColor(c.tube), true
	})
	return 4*len(strangers) <= tops
}

func (s piledStand) crownColor(t int) rgb {
	// These distances from the axis lie between the pole and the piece's edge.
	asides := []float64{-0.34, -0.3, -0.22, 0.22, 0.3, 0.34}
	p := s.poles[t]
	y := float64(p.foot) - (s.shoulders[t]-s.pitch/3)*p.width
	var samples []rgb
	for _, aside := range asides {
		samples = append(samples, s.pic.colorOf(p.Axis+aside*p.width, y, 1, s.pitch*p.width/4))
	}
	return vision.MedianColor(samples)
}

const (
	// A base that is roomForPiece pitches high may be a piece that was missed. It
	// is sampled at the level underneath.
	roomForPiece, underneath = 0.65, -0.45
	// sameBase is the most that two bases differ, in different light.
	sameBase = 20
)

// basesAlike reports whether the stacks look alike just below their lowest cell.
func (s piledStand) basesAlike() bool {
	var colors []lab
	for t, n := range s.counts {
		if n > 0 && s.stackings[t].base > roomForPiece*s.pitch {
			colors = append(colors, s.colorAt(t, underneath, 2*thinSample).Lab())
		}
	}
	return all(colors, func(c lab) bool { return flatten(c).Distance(flatten(colors[0])) < sameBase })
}

// hasHiddenBelow reports whether another hidden piece lies under a lowest cell.
// Such pieces are all alike, as bases are, and could pass for them.
func (s piledStand) hasHiddenBelow(c cell) bool {
	if c.level > 0 || s.stackings[c.tube].base < roomForPiece*s.pitch {
		return false
	}
	below, width := c, s.poles[c.tube].width
	below.y, below.rgb = s.y(c.tube, underneath), s.colorAt(c.tube, underneath, pieceCore)
	mark := s.pic.findMark(below, width, s.pitch*width)
	return flatten(below.rgb.Lab()).Distance(flatten(c.color)) < otherMetal/2 || mark.likeQuery() && mark.query > c.mark.query-2*poorerMark
}

// marksRepeat reports whether hidden pieces look like those right above them.
// They have no change of colour between them, so only this proves their pitch.
func (s piledStand) marksRepeat(hidden []cell) bool {
	const leastLikeness = 0.65
	total, pairs, size := 0.0, 0.0, s.pitch*s.poles[0].width/(2*iconReach)
	for i, c := range hidden[1:] {
		if below := hidden[i]; below.tube == c.tube && below.level == c.level-1 {
			total, pairs = total+s.pic.likenesses([]cell{below, c}, size)[0][1], pairs+1
		}
	}
	return total >= leastLikeness*pairs
}

// strangers takes another sample of some cells, and returns those for which it
// is clearly nearer to another colour than to their own. The light differs from
// one part of a piece to another, so what all samples share is taken off first.
func (s piledStand) strangers(g *guess, sample func(cell) (rgb, bool)) []cell {
	// Grooves and glints shift a thin sample by up to this much.
	const margin = 6
	type sampled struct {
		cell
		own, part lab
	}
	var parts []sampled
	var lighter []float64
	shades := g.distinctShades()
	for _, shade := range shades {
		for _, c := range shade.cells {
			if part, ok := sample(c); ok {
				parts = append(parts, sampled{c, shade.center, part.Lab()})
				lighter = append(lighter, part.Lab()[0]-c.color[0])
			}
		}
	}
	var found []cell
	for _, p := range parts {
		part := flatten(p.part.Minus(lab{vision.Quantile(lighter, median)}))
		own := part.Distance(flatten(p.own))
		if own > strayShade || slices.ContainsFunc(shades, func(other group) bool { return clearlyFurther*part.Distance(flatten(other.center))+margin < own }) {
			found = append(found, p.cell)
		}
	}
	return found
}

// goesOn reports whether there is more than background above a silhouette, as
// there is if the mask has lost the top of a pole.
func (s *stand) goesOn(p *pole) bool {
	y := float64(p.Start) - 2 - p.width/6
	above, beside := s.pic.colorOf(p.Axis, y, 2, p.width/6), s.pic.colorOf(p.Axis+p.width/2, y, 2, p.width/6)
	return vision.Step(&above, &beside) >= clearEdge
}

// reviewLayout looks for a pole that was missed.
func (s *stand) reviewLayout(g *guess, mask *vision.Mask) {
	if !g.layout.regular() {
		g.tubeDoubt = say.New("screenshot.uneven")
	}
	for t, size := range g.sizes {
		if p := s.poles[t]; size < slices.Max(g.sizes) && s.goesOn(p) {
			g.tubeDoubt = say.New("screenshot.stray_tube")
		}
	}
	if slices.ContainsFunc(s.poles, func(p *pole) bool { return min(p.Axis, float64(mask.W-1)-p.Axis) < broadShare*p.width/2 }) {
		g.tubeDoubt, g.cropped = say.New("screenshot.stray_tube"), true
	}
	if g.spareTubes() > maxSpare {
		g.tubeDoubt = say.New("screenshot.gaps")
	}
	// Beside a row, a column is looked at if it is this share of a spacing clear of
	// the last pole. It is a pole if this share of it is foreground.
	const wellClear, mostOfPole = 0.7, 0.55
	for _, row := range g.layout.rows {
		spacing, first, last := g.layout.spacing(row), row[0], row[len(row)-1]
		candidates := []float64{first.x - spacing, last.x + spacing}
		for i, p := range row[1:] {
			if p.x-row[i].x > 2*p.width {
				candidates = append(candidates, (p.x+row[i].x)/2)
			}
		}
		for i, x := range candidates {
			// A pole that the picture's edge cuts shows only the side of its base.
			x = min(max(x, 2), float64(mask.W-3))
			if i < 2 && min(math.Abs(x-first.x), math.Abs(x-last.x)) < wellClear*spacing+2 {
				continue
			}
			marked := 0
			for y := first.foot - round(g.layout.height); y < first.foot; y++ {
				if mask.At(round(x), y) {
					marked++
				}
			}
			if float64(marked) > mostOfPole*g.layout.height {
				g.tubeDoubt = say.New("screenshot.stray_tube")
			}
		}
	}
}

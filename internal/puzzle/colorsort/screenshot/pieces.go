package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// leastBare is the length of pole, in pieces' widths, that must show somewhere:
	// every board has free space, and no tube has a pole in it.
	leastBare = 0.3
	// pieceCore is the share of a piece's height that its colour is taken from.
	pieceCore = 0.5
	// thinSample is the share for a sample of one part of a piece.
	thinSample = 0.1
	// fewestPieces is the smallest board whose counts prove anything.
	fewestPieces = 6
	// otherMetal is the distance in colour between a pole and a ghost of one.
	otherMetal = 14
	// A pole with less than ghostPole of the others' contrast is for sale. So is a
	// short one with less than ghostStub.
	ghostPole, ghostStub = 0.6, 0.82
	// longestTip is the most pole that shows above a full stack.
	longestTip = 0.9
	// highestBase is how high the far side of a base reaches, seen from above.
	highestBase = 1.35
)

// inGlass reports whether a bare pole has a long line close beside it. It is then
// a wall or the gloss of an empty tube, and no pole.
func (p *picture) inGlass(bare *pole) bool {
	// In pieces' widths from the axis: beyond the thickest pole, and short of the
	// next stack.
	const nearest, furthest = 0.42, 0.7
	length := bare.bareLength() * bare.width
	return length > bare.width && slices.ContainsFunc(p.lines, func(l line) bool {
		aside := math.Abs(float64(l.X)-bare.Axis) / bare.width
		return aside > nearest && aside < furthest && l.Strength >= clearEdge && float64(min(l.Y1, bare.Start+int(length))-max(l.Y0, bare.Start)) > mostOfWall*length &&
			!p.foreground(clearEdge).At(l.X+int(math.Copysign(bare.width/4, float64(l.X)-bare.Axis)), bare.Start+int(length/2))
	})
}

// read returns the one piling's reading that passes every check, or else the
// best that fails.
func (s *stand) read(mask *vision.Mask) *guess {
	// A piling whose pieces vary this many times more is no rival.
	const outclassed = 1.8
	var best *guess
	var chosen piling
	for _, pile := range s.findPilings() {
		settled := best != nil && best.cellDoubt.IsZero()
		if settled && pile.cost > outclassed*chosen.cost {
			continue
		}
		s.refine(&pile)
		switch next := s.readPiling(pile); {
		case next == nil:
		case settled && next.cellDoubt.IsZero() && next.height != best.height && (next.outgrows(best) || best.outgrows(next)):
			if next.outgrows(best) {
				best, chosen = next, pile
			}
		case settled && next.cellDoubt.IsZero() && !slices.Equal(next.counts, best.counts):
			best.suspect(say.New("screenshot.unclear_height"))
			s.reviewLayout(best, mask)
			return best
		case settled:
		case best == nil || next.cellDoubt.IsZero() || next.merit() > best.merit():
			best, chosen = next, pile
		}
	}
	if best != nil {
		s.reviewLayout(best, mask)
	}
	return best
}

// outgrows reports whether g has the cells of another guess and a piece more on
// each stack, which the other took for the upper face of the piece below.
func (g *guess) outgrows(other *guess) bool {
	return g.wholeTops && g.height == other.height+1 && len(g.hidden) == 0
}

// A piledStand is a stand divided into pieces.
type piledStand struct {
	*stand
	piling
	// stackings has each pole's.
	stackings []stacking
	pitch     float64
}

// colorAt returns the colour of a pole about a level, which may be a fraction,
// over a share of a piece's height.
func (s piledStand) colorAt(t int, level, share float64) rgb {
	p := s.poles[t]
	return s.pic.colorOf(p.Axis, s.y(t, level), axisBand*p.width, share*s.pitch*p.width)
}

func (s piledStand) y(t int, level float64) float64 {
	return float64(s.poles[t].foot) - halfway - s.stackings[t].edge(level)*s.poles[t].width
}

// readPiling returns the reading of one piling, or nil.
func (s *stand) readPiling(pile piling) *guess {
	piled := piledStand{stand: s, piling: pile, pitch: pile.rows[0].pitch}
	for r, row := range s.rows {
		piled.stackings = append(piled.stackings, slices.Repeat(pile.rows[r:r+1], len(row))...)
	}
	piled.counts = piled.withoutBareBases()
	g := piled.read()
	if g != nil && !g.balanced && !slices.Equal(piled.counts, pile.counts) {
		// Some pieces may really have the colour of the poles.
		piled.counts = pile.counts
		if other := piled.read(); other != nil && other.balanced {
			return other
		}
	}
	return g
}

func (s piledStand) read() *guess {
	fading := s.lastFading()
	last := s.poles[len(s.poles)-1]
	ghost := fading < ghostPole || fading < ghostStub && last.height() < tallShare*s.poleLength()
	if ghost {
		s.counts = s.counts[:len(s.counts)-1]
	}
	found := stock{pic: s.pic, counts: s.counts, shortfalls: s.shortfalls(), room: maxLevels, cellSize: s.pitch * s.poles[0].width}
	for t, n := range s.counts {
		for level := range n {
			c := cell{tube: t, level: level, x: s.poles[t].Axis, y: s.y(t, float64(level)+halfway), cues: plainlyFilled()}
			c.rgb = s.colorAt(t, float64(level)+halfway, pieceCore)
			if c.color = c.rgb.Lab(); c.color.Chroma() < dullChroma {
				c.mark = s.pic.findMark(c, s.poles[t].width, s.pitch*s.poles[t].width)
			}
			found.cells = append(found.cells, c)
		}
	}
	found.room = min(max(found.fullest(), s.room()), maxLevels)
	g := found.count()
	if g == nil {
		return nil
	}
	var places []place
	for t, p := range s.poles {
		places = append(places, place{x: p.Axis, width: p.width, foot: p.foot, tube: t})
	}
	if last := &places[len(places)-1]; ghost {
		last.tube, last.unbought = noTube, true
	} else if found.shortfalls[last.tube] > 0 && !s.sameMetal(last.tube) {
		last.unnamed = true
	}
	width := s.poles[0].width
	g.onPoles = true
	g.locate(s.pic, newLayout(places, width, s.poleLength()*width))
	g.lattice.pitch = s.pitch * width
	if g.balanced {
		s.review(g)
	}
	return g
}

// withoutBareBases returns the counts, less those of bare poles whose base, seen
// from above, reaches as high as a piece would. Where its pieces would be, such
// a pole has the colour of its own shaft or of the rim of its base.
func (s piledStand) withoutBareBases() []int {
	counts := slices.Clone(s.counts)
	for t, n := range counts {
		if n == 0 || s.shoulders[t] > highestBase || !s.poles[t].isBare() {
			continue
		}
		metals := []lab{s.shaftColor(t)}
		if base := s.stackings[t].base; base > 2*baseStep {
			metals = append(metals, s.colorAt(t, -base/s.pitch/3, thinSample).Lab())
		}
		if all([]float64{halfway, float64(n) - halfway}, func(level float64) bool {
			c := flatten(s.colorAt(t, level, pieceCore).Lab())
			return slices.ContainsFunc(metals, func(metal lab) bool { return c.Distance(flatten(metal)) < otherMetal })
		}) {
			counts[t] = 0
		}
	}
	return counts
}

// shaftColor returns the colour of a pole near its tip.
func (s piledStand) shaftColor(t int) lab {
	p := s.poles[t]
	length := min(p.height()-s.shoulders[t], 1) * p.width
	return s.pic.colorOf(p.Axis, float64(p.Start)+length/2, p.Widths[int(length/2)]/2, length/2).Lab()
}

// sameMetal reports whether pole t has just the colour of another bare one.
func (s piledStand) sameMetal(t int) bool {
	return slices.ContainsFunc(indexes(len(s.poles)), func(other int) bool {
		return other != t && s.poles[other].isBare() && s.shaftColor(t).Distance(s.shaftColor(other)) < otherMetal/2
	})
}

// poleLength returns the usual height of a pole that shows its tip.
func (s piledStand) poleLength() float64 {
	longest := 0.0
	for _, p := range s.poles {
		if p.isBare() {
			longest = max(longest, p.height())
		}
	}
	return longest
}

// room returns the most pieces that fit on a pole.
func (s piledStand) room() int {
	crown := s.highest - s.stackings[0].edge(float64(slices.Max(s.counts)))
	// The top piece may stick out above the pole's tip by this share of itself.
	const overhang = 0.75
	return int((s.poleLength()-s.stackings[0].base-max(crown, 0)/2)/s.pitch + overhang)
}

// shortfalls returns how many pieces fewer each pole takes than the longest.
func (s piledStand) shortfalls() []int {
	// Rows are scaled with an error of up to this share.
	const scaleError = 0.12
	shortfalls, longest := make([]int, len(s.counts)), s.poleLength()
	for t := range shortfalls {
		if short := longest - s.poles[t].height(); short > scaleError*longest+s.pitch/4 {
			shortfalls[t] = round(short / s.pitch)
		}
	}
	return shortfalls
}

// lastFading returns how much of the other poles' contrast with the background
// the last one has, if it is bare. A game draws the pole that it sells fainter.
func (s piledStand) lastFading() float64 {
	last := len(s.poles) - 1
	if s.counts[last] > 0 && s.shoulders[last] > highestBase {
		return 1
	}
	contrast := func(t int) float64 {
		p := s.poles[t]
		return s.shaftColor(t).Distance(s.pic.colorOf(p.Axis, float64(p.Start)-p.width/8, p.width, 1).Lab())
	}
	var others []float64
	for t, other := range s.poles[:last] {
		if other.isBare() {
			others = append(others, contrast(t))
		}
	}
	if len(others) == 0 || s.counts[last] > 0 && s.poles[last].isBare() {
		return 1
	}
	return contrast(last) / slices.Min(others)
}

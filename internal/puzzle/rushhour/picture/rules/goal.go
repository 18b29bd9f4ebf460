package rules

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

// redness is 1 for a vivid red, and falls to 0 at orange, pink, brown and grey.
func redness(c vision.RGB) float64 {
	const hueReach = 0.4 // of the way to yellow or magenta
	r, g, b := float64(c[0]), float64(c[1]), float64(c[2])
	vividness := r - min(g, b)
	if r <= max(g, b) {
		return 0
	}
	return vividness / 255 * max(1-math.Abs(g-b)/vividness/hueReach, 0)
}

const (
	// leastRedness is the dullest red that marks a target.
	leastRedness = 0.2
	// standsOut is how many times the next best a clue must be, to be trusted.
	standsOut = 1.6
)

// leader returns the index of the highest score, and whether it stands out and
// reaches least.
func leader(scores []float64, least float64) (best int, leads bool) {
	best = slices.Index(scores, slices.Max(scores))
	next := slices.Max(append(slices.Delete(slices.Clone(scores), best, best+1), 0))
	return best, scores[best] >= max(least, standsOut*next)
}

// target returns the index of the block that has to leave: the red one, or else
// the only one that is unlike all others.
func (s *survey) target(l layout) (index int, sure bool) {
	red, odd := make([]float64, len(l.blocks)), make([]float64, len(l.blocks))
	for i, b := range l.blocks {
		for _, at := range b.squares {
			red[i] += s.face(at).redness / float64(len(b.squares))
		}
		odd[i] = math.Inf(1)
		for j, other := range l.blocks {
			if j != i {
				odd[i] = min(odd[i], b.color.Distance(other.color))
			}
		}
	}
	reddest, isRed := leader(red, leastRedness)
	oddest, isOdd := leader(odd, 2*alike)
	switch {
	case isRed:
		return reddest, true
	case isOdd:
		// Among blocks of many colours, one is the oddest by chance.
		return oddest, vision.Quantile(odd, 0.75) < alike
	}
	return reddest, false
}

// leastExitMark is the faintest mark on a frame that is taken for its exit, as a
// mean distance in CIELAB.
const leastExitMark = 5

// marks judges the frame at both ends of the target's lane.
func (s *survey) marks(r area, target patch) (marks [2]board.Mark) {
	a := target.axis()
	lane := target.bounds.first[a.other()]
	strengths := []float64{s.exitMark(r, side{a, 1}, lane), s.exitMark(r, side{a, -1}, lane)}
	if end, leads := leader(strengths, leastExitMark); leads {
		marks[end] = board.Plain
	} else if strengths[end] >= leastExitMark {
		marks[end] = board.Faint
	}
	return marks
}

// exitMark says how unlike the frame beside every other lane the frame beside
// this one is. A gap, an arrow and a strip of colour all count.
func (s *survey) exitMark(r area, on side, lane int) float64 {
	along := on.axis.other()
	own := s.frameBeside(r, on, lane)
	mark := math.Inf(1)
	for other := r.first[along]; other < r.end[along]; other++ {
		if other == lane {
			continue
		}
		var distances []float64
		for depth, c := range s.frameBeside(r, on, other) {
			distances = append(distances, c.Distance(own[depth]))
		}
		// A mark may be thin, so only the depths that differ most are asked.
		mark = min(mark, vision.Quantile(append(distances, 0), 0.75))
	}
	return mark
}

// frameBeside returns the colours that a lane meets as it leaves r, pixel by
// pixel, from beyond the blur of its last square.
func (s *survey) frameBeside(r area, on side, lane int) []vision.Lab {
	points := s.combs[on.axis.other()].samplePoints(lane, lane+1)
	samples := make([]vision.RGB, len(points))
	depth := func(squares float64) int {
		return s.combs[on.axis].at(float64(r.line(on)) + float64(on.outward)*squares)
	}
	var colors []vision.Lab
	for u := depth(2 * blurWidth); u != depth(frameReach) && u >= 0 && u < s.extent(on.axis); u += on.outward {
		for i, v := range points {
			samples[i] = s.pixel(on.axis, u, v)
		}
		colors = append(colors, vision.MeanColor(samples).Lab())
	}
	return colors
}

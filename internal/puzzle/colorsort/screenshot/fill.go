package screenshot

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// A fill says how many cells each tube holds.
type fill struct {
	counts []int
	// clarity is how many times further from free space the faintest top cell
	// is than the most colourful free one.
	clarity float64
}

// cues are a cell's distances from free space, by several measures.
type cues struct {
	// behind compares it with the background around the tube, as it is and as
	// the glass tints it.
	behind float64
	// above compares it with what lies just above it.
	above float64
	// plain compares it with the plainest tube, for glass that is opaque.
	plain float64
	// edge is the sharpest line across its top, which shows a ball that has the
	// colour of the background.
	edge float64
}

// plainlyFilled returns the cues of a cell that is known by other means.
func plainlyFilled() cues {
	const vivid = 30 // as far from free space as most colours are
	return cues{behind: vivid, above: vivid, plain: vivid, edge: vivid}
}

const (
	// justAbove and wellAbove are heights over a cell's middle, in pitches. The
	// first clears its top, and the second a surface drawn as an ellipse.
	justAbove, wellAbove = 0.66, 0.85
	// A cell's top edge lies between these heights, for a small ball or a full band.
	lowestTop, highestTop = 0.3, 0.58
	// stepsPerShade turns a step in a channel into about a distance in colour.
	stepsPerShade = 3
	// A mark is beyond doubt a "?" with this correlation and contrast.
	sureQuery, sureContrast = 0.72, 60
)

// measureCues sets the cues of every cell.
func (g *grid) measureCues() {
	tint := g.findTint()
	plainest, least := 0, math.Inf(1)
	for t, tube := range g.cells {
		sum := 0.0
		for level := range tube {
			c := &tube[level]
			c.behind = g.fromBackground(*c, tint)
			c.above = min(c.color.Distance(g.along(*c, -justAbove)), c.color.Distance(g.along(*c, -wellAbove)))
			for y := round(c.y - highestTop*g.pitch); y < round(c.y-lowestTop*g.pitch); y++ {
				if x := round(c.x); g.pic.Inside(x, y) {
					c.edge = max(c.edge, float64(slices.Min(g.pic.GY[y*g.pic.W+x-1:][:3]))/stepsPerShade)
				}
			}
			sum += c.above + c.behind/2
		}
		if sum < least {
			plainest, least = t, sum
		}
	}
	for _, tube := range g.cells {
		for level := range tube {
			c := &tube[level]
			c.plain = c.color.Distance(g.cells[plainest][level].color)
			// A hidden cell may be as dark as the background.
			if c.mark.query > sureQuery && math.Abs(c.mark.contrast) > sureContrast {
				c.cues = plainlyFilled()
			}
			if tube := g.tubes[c.tube]; c.y < float64(tube.Y+tube.drop) {
				c.cues = cues{} // above a short tube
			}
		}
	}
}

// hasClearTube reports whether the background shows through some empty tube.
func (g *grid) hasClearTube(counts []int) bool {
	for t, n := range counts {
		if n == 0 && all(g.cells[t], func(c cell) bool { return c.behind < standsOut }) {
			return true
		}
	}
	return false
}

// A tint is what glass adds to each channel of the background.
type tint [3]int

func (t tint) remove(c rgb) rgb {
	for channel := range c {
		c[channel] = uint8(min(max(int(c[channel])-t[channel], 0), 255))
	}
	return c
}

// findTint returns the commonest difference between inside and outside about
// the tops of the tubes, where free space outweighs any one colour.
func (g *grid) findTint() tint {
	untinted := 0
	for _, tube := range g.cells {
		if g.fromBackground(tube[g.levels-1], tint{}) < justNoticeable {
			untinted++
		}
	}
	if untinted >= 2 {
		return tint{}
	}
	votes := make([][]tint, len(g.cells))
	for t, tube := range g.cells {
		top := tube[g.levels-1]
		for _, pitches := range []float64{0, -justAbove, -wellAbove} {
			y := round(top.y + pitches*g.pitch)
			belowRim := y > g.tubes[t].Y+2+g.shape.width()/10
			if !belowRim || pitches == 0 && top.color.Distance(tube[g.levels-2].color) > unlike {
				continue
			}
			in := g.across(t, y)
			for _, side := range []float64{-1, 1} {
				out := g.pic.At(g.outside(top, side), y)
				votes[t] = append(votes[t], tint{int(in[0]) - int(out[0]), int(in[1]) - int(out[1]), int(in[2]) - int(out[2])})
			}
		}
	}
	// One tube alone may be a finished one, so it takes two to agree.
	const agreement = 14 // steps within which two tubes have one tint
	// Glass is pale, so channels that differ by more than this are liquid.
	const palest = 70
	var best tint
	most := agreement
	for _, a := range slices.Concat(votes...) {
		if slices.Max(a[:])-slices.Min(a[:]) > palest {
			continue
		}
		n := 0
		for _, tube := range votes {
			nearest := agreement
			for _, b := range tube {
				nearest = min(nearest, max(abs(a[0]-b[0]), abs(a[1]-b[1]), abs(a[2]-b[2])))
			}
			n += agreement - nearest
		}
		if n > most {
			best, most = a, n
		}
	}
	return best
}

// outside returns an x in the background to the left (-1) or right (1) of c.
func (g *grid) outside(c cell, side float64) int { return round(c.x + side*g.clearance) }

// fromBackground returns the distance from c to the nearest of the colours
// around it: a patterned background has several.
func (g *grid) fromBackground(c cell, t tint) float64 {
	// Seven rows this many pitches apart span the cell and a little more.
	const rowStep = 0.2
	least := math.Inf(1)
	for _, inside := range []rgb{c.rgb, t.remove(c.rgb)} {
		var nearest rgb
		gap := math.MaxInt
		for i := -3.0; i <= 3; i++ {
			y := round(c.y + i*rowStep*g.pitch)
			left, right := g.pic.At(g.outside(c, -1), y), g.pic.At(g.outside(c, 1), y)
			for _, sample := range []rgb{left, right, vision.MeanColor([]rgb{left, right})} {
				if d := vision.Step(&inside, &sample); d < gap {
					nearest, gap = sample, d
				}
			}
		}
		least = min(least, inside.Lab().Distance(nearest.Lab()))
	}
	return least
}

// findFills returns the likely fills, clearest first. No one test for free
// space suits every game, so each of several makes its proposals.
func (g *grid) findFills() []fill {
	var fills []fill
	for _, test := range []func(cues) float64{
		func(c cues) float64 { return c.behind },
		func(c cues) float64 { return c.above },
		func(c cues) float64 { return min(c.behind, c.above) },
		func(c cues) float64 { return (c.behind + c.above) / 2 },
		func(c cues) float64 { return max(min(c.behind, c.above), c.edge) },
		func(c cues) float64 { return (2*c.plain + min(c.behind, c.above)) / 3 },
	} {
		fills = append(fills, g.split(test)...)
	}
	slices.SortStableFunc(fills, func(a, b fill) int { return cmp.Compare(b.clarity, a.clarity) })
	const maxFills = 6 // one for each test
	var distinct []fill
	for _, f := range fills {
		if len(distinct) < maxFills && !slices.ContainsFunc(distinct, func(d fill) bool { return slices.Equal(d.counts, f.counts) }) {
			distinct = append(distinct, f)
		}
	}
	return distinct
}

// split proposes a fill for each gap in the cells' distances from free space.
func (g *grid) split(distance func(cues) float64) []fill {
	// Distances below noise mean nothing, and neither does a gap whose sides
	// differ by less than leastClarity times.
	const noise, leastClarity = 3, 1.15
	// Whatever lies under a filled cell is filled, however dark.
	filled := make([][]float64, len(g.cells))
	values := []float64{noise}
	for t := range filled {
		filled[t] = make([]float64, g.levels)
		most := 0.0
		for level := g.levels - 1; level >= 0; level-- {
			most = max(most, distance(g.cells[t][level].cues))
			filled[t][level] = most
		}
		values = append(values, filled[t]...)
	}
	slices.Sort(values)
	var fills []fill
	for i, above := range values[1 : len(values)-2] {
		f := fill{clarity: (above + noise) / (values[i] + noise)}
		if f.clarity < leastClarity || above < 2*noise {
			continue
		}
		for _, tube := range filled {
			n := 0
			for n < len(tube) && tube[n] >= above {
				n++
			}
			f.counts = append(f.counts, n)
		}
		fills = append(fills, f)
	}
	return fills
}

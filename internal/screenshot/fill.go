package screenshot

import (
	"cmp"
	"slices"
)

// A fill says how many cells each tube holds.
type fill struct {
	counts []int
	// clarity is how many times further from free space the faintest top cell
	// is than the most colourful free one.
	clarity float64
}

// findFills returns the likely fills, clearest first. No one test for free
// space suits every game, so each of several makes its proposals.
func (g *grid) findFills() []fill {
	type cues struct{ beside, above, tinted, common float64 }
	behind := make([][]lab, len(g.cells))
	all := make([][]cues, len(g.cells))
	for t, tube := range g.cells {
		for _, c := range tube {
			left, right := g.beside(c, -1), g.beside(c, 1)
			between := left.plus(right).times(0.5)
			behind[t] = append(behind[t], between)
			all[t] = append(all[t], cues{
				beside: min(c.color.distance(left), c.color.distance(right), c.color.distance(between)),
				above:  min(c.color.distance(g.along(c, -0.66)), c.color.distance(g.along(c, -0.85))),
			})
		}
	}
	// The tube that changes least from rim to base is empty, or else finished.
	plainest, least := 0, 0.0
	for t, tube := range all {
		sum := 0.0
		for _, c := range tube {
			sum += c.above + c.beside/2
		}
		if t == 0 || sum < least {
			plainest, least = t, sum
		}
	}
	for t, tube := range g.cells {
		for level, c := range tube {
			glass := g.cells[plainest][level].color
			all[t][level].common = c.color.distance(glass)
			all[t][level].tinted = c.color.minus(behind[t][level]).distance(glass.minus(behind[plainest][level]))
		}
	}
	var fills []fill
	for _, test := range []func(cues) float64{
		func(c cues) float64 { return c.beside },
		func(c cues) float64 { return c.above },
		func(c cues) float64 { return min(c.beside, c.above) },
		func(c cues) float64 { return (c.beside + c.above) / 2 },
		func(c cues) float64 { return (min(c.tinted, c.common) + min(c.beside, c.above)/2) / 1.5 },
	} {
		fills = append(fills, g.split(func(t, level int) float64 { return test(all[t][level]) })...)
	}
	slices.SortStableFunc(fills, func(a, b fill) int { return cmp.Compare(b.clarity, a.clarity) })
	var distinct []fill
	for _, f := range fills {
		if len(distinct) < 6 && !slices.ContainsFunc(distinct, func(d fill) bool { return slices.Equal(d.counts, f.counts) }) {
			distinct = append(distinct, f)
		}
	}
	return distinct
}

// split proposes a fill for each gap in the cells' distances from free space.
func (g *grid) split(distance func(t, level int) float64) []fill {
	const noise = 3
	// Whatever lies under a filled cell is filled, however dark.
	filled := make([][]float64, len(g.cells))
	values := []float64{noise}
	for t := range filled {
		filled[t] = make([]float64, g.levels)
		most := 0.0
		for level := g.levels - 1; level >= 0; level-- {
			most = max(most, distance(t, level))
			filled[t][level] = most
		}
		values = append(values, filled[t]...)
	}
	slices.Sort(values)
	var fills []fill
	for i, above := range values[1 : len(values)-2] {
		f := fill{clarity: (above + noise) / (values[i] + noise)}
		if f.clarity < 1.15 || above < 2*noise {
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

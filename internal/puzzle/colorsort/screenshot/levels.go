package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/vision"
)

// levels say where the cells of all tubes on a surveyed board lie. They weed out
// the spots that are no cell, such as a pole's base, and supply the missed ones.
type levels struct {
	// first is the height of the lowest cell above the foot, in pixels.
	first, pitch float64
}

// even is the belief in what is as likely as not.
const even = 0.5

// findLevels takes them from the likely spots. It reports false if there are none.
func findLevels(reports []model.Report) (levels, bool) {
	var firsts, pitches []float64
	for _, r := range reports {
		spots := slices.DeleteFunc(slices.Clone(r.Spots), func(s model.Spot) bool { return s.Belief < even })
		if len(spots) > 0 {
			firsts, pitches = append(firsts, r.Foot-spots[0].Y), append(pitches, spots[0].Pitch)
		}
		for i := 1; i < len(spots); i++ {
			pitches = append(pitches, spots[i-1].Y-spots[i].Y)
		}
	}
	if firsts == nil {
		return levels{}, false
	}
	return levels{vision.Quantile(firsts, median), vision.Quantile(pitches, median)}, true
}

// align returns one spot for each level of a tube, up to one above the highest
// that has any.
func (l levels) align(r model.Report) []model.Spot {
	// A level at which the inspector saw nothing still has this belief.
	const unseen = 0.05
	var aligned []model.Spot
	below := r.Foot - l.first + l.pitch
	for _, s := range r.Spots {
		steps := round((below - s.Y) / l.pitch)
		if top := len(aligned) - 1; steps < 1 {
			if top >= 0 && s.Belief > aligned[top].Belief {
				aligned[top], below = s, s.Y
			}
			continue
		}
		for step := 1; step < steps; step++ {
			aligned = append(aligned, model.Spot{X: s.X, Y: below + (s.Y-below)*float64(step)/float64(steps), Belief: unseen, HiddenBelief: even})
		}
		aligned, below = append(aligned, s), s.Y
	}
	if top := len(aligned) - 1; top >= 0 {
		aligned = append(aligned, model.Spot{X: aligned[top].X, Y: below - l.pitch, Belief: unseen})
	}
	return aligned[:min(len(aligned), maxLevels)]
}

// filled returns the spots that are cells, if one needs a belief above threshold.
// No cell floats, so a weak spot counts if strong ones lie above it.
func filled(aligned []model.Spot, threshold float64) []model.Spot {
	logOdds := func(belief float64) float64 {
		const certain = 0.999
		belief = min(belief, certain)
		return math.Log(belief / (1 - belief))
	}
	var total, best float64
	count := 0
	for i, s := range aligned {
		if total += logOdds(s.Belief) - logOdds(threshold); total > best {
			best, count = total, i+1
		}
	}
	return aligned[:count]
}

package screenshot

import (
	"math"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/vision"
)

// lengthSlack is how many pitches a length may be off a whole number of cells.
const lengthSlack = 0.38

// tallest returns the length of the tubes that hold most. The inspector may call
// none short if a single tube is longer, and it reports whether that is so.
func (c *census) tallest() (length float64, single bool) {
	var lengths []float64
	for _, r := range c.tubes {
		if r.ShortBelief < even {
			lengths = append(lengths, r.Foot-r.Top)
		}
	}
	if lengths == nil {
		return c.length, false
	}
	usual := vision.Quantile(lengths, median)
	length = usual
	for _, r := range c.tubes {
		// A cork makes a tube look longer too, but its cells go no higher.
		cells := filled(r.Spots, even)
		if c.style != model.Poles && r.Foot-r.Top > length+(1-lengthSlack)*c.pitch && all(c.tubes, func(other model.Report) bool {
			return other.Foot-other.Top > usual+c.pitch/2 || len(filled(other.Spots, even)) < len(cells)
		}) {
			length = r.Foot - r.Top
		}
	}
	return length, length > usual
}

// shortfalls returns how many cells each tube holds fewer than the tallest. It
// reports false if the tubes' lengths and the inspector's opinion disagree.
func (c *census) shortfalls() (cells []int, agreed bool) {
	tallest, single := c.tallest()
	agreed = true
	for _, r := range c.tubes {
		lack, shortfall := (c.asSeenAt(r, tallest)-(r.Foot-r.Top))/c.pitch, 0
		if (single || r.ShortBelief > even) && lack > halfway {
			shortfall = round(lack)
			agreed = agreed && math.Abs(lack-float64(shortfall)) < lengthSlack
		} else {
			// A full stack of pieces may stand higher than a bare pole.
			agreed = agreed && lack < 1-lengthSlack && (lack > lengthSlack-1 || c.style == model.Poles)
		}
		cells = append(cells, shortfall)
	}
	return cells, agreed
}

// asSeenAt returns how long the tallest pole would look in the row of r. A row that
// is further off looks smaller.
func (c *census) asSeenAt(r model.Report, tallest float64) float64 {
	const perspective = 0.2 // the most that it takes off, as a share
	seen := tallest
	for _, other := range c.tubes {
		if length := other.Foot - other.Top; c.style == model.Poles && math.Abs(other.Foot-r.Foot) < c.pitch && length > (1-perspective)*tallest {
			seen = min(seen, length)
		}
	}
	return seen
}

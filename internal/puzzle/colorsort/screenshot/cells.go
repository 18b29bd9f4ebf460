package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// A cell is one place of the lattice in one tube.
type cell struct {
	tube, level int
	x, y        float64 // its middle in the picture
	rgb         rgb
	color       lab
	mark        mark
	// lifted says that the ball hovers over its tube, and is not at x and y.
	lifted bool
	cues
}

// A sample stays inside the walls if it is within insideWalls widths of the
// axis, and inside a ball if it is within insideBall pitches.
const insideWalls, insideBall = 0.34, 0.4

// A sampler is a way to take a cell's colour.
type sampler int

const (
	// wholeCell takes the median, which ignores gloss and small marks.
	wholeCell sampler = iota
	// rimOfCell leaves out the middle, for large icons.
	rimOfCell
	// blendOfCell takes the mean, for stripes and other patterns.
	blendOfCell
	// inkOfCell takes what is least like the rest, for coloured symbols on cells
	// that are all alike.
	inkOfCell
)

// A grid is a rack's cells on one lattice.
type grid struct {
	*rack
	lattice
	cells [][]cell // by tube, then from the bottom
	// clearance is the distance from a tube's axis to plain background.
	clearance float64
}

func newGrid(r *rack, l lattice, how sampler) *grid {
	g := &grid{rack: r, lattice: l, cells: make([][]cell, len(r.tubes))}
	g.clearance = r.clearance()
	for t, tube := range r.tubes {
		g.cells[t] = make([]cell, l.levels)
		for level := range l.levels {
			c := cell{tube: t, level: level, x: r.middle(t), y: float64(tube.Y) + l.depth(level)}
			c.rgb = g.sample(c, how)
			c.color = c.rgb.Lab()
			c.mark = g.pic.findMark(c, float64(r.shape.width()), l.pitch)
			g.cells[t][level] = c
		}
	}
	g.measureCues()
	return g
}

// sample looks at an ellipse that fits inside a ball as well as a band of liquid.
func (g *grid) sample(c cell, how sampler) rgb {
	// It keeps clear of the next cells by reaching this share of a pitch up and down.
	const upright = 0.33
	rx, ry := math.Min(insideWalls*float64(g.shape.width()), insideBall*g.pitch), upright*g.pitch
	if c.level == 0 {
		ry = math.Min(ry, upright*(g.floor-g.first))
	}
	return g.pic.sampleEllipse(c.x, c.y, rx, ry, how)
}

func (p *picture) sampleEllipse(x, y, rx, ry float64, how sampler) rgb {
	// The ellipse has radius samples each way, and its rim starts at innerRadius.
	const radius, innerRadius = 5, 4
	samples := make([]rgb, 0, (2*radius+1)*(2*radius+1))
	for j := -radius; j <= radius; j++ {
		for i := -radius; i <= radius; i++ {
			if d := i*i + j*j; d <= radius*radius && (how != rimOfCell || d >= innerRadius*innerRadius) {
				samples = append(samples, p.At(round(x+float64(i)*rx/radius), round(y+float64(j)*ry/radius)))
			}
		}
	}
	switch how {
	case blendOfCell:
		return vision.MeanColor(samples)
	case inkOfCell:
		const inkShare = 8 // one sample in so many
		around := p.sampleEllipse(x, y, rx, ry, rimOfCell)
		slices.SortFunc(samples, func(a, b rgb) int { return vision.Step(&b, &around) - vision.Step(&a, &around) })
		return vision.MedianColor(samples[:len(samples)/inkShare])
	default:
		return vision.MedianColor(samples)
	}
}

// along returns the tube's colour a number of pitches below the middle of c.
func (g *grid) along(c cell, pitches float64) lab {
	y := round(c.y + pitches*g.pitch)
	return vision.MedianColor([]rgb{g.across(c.tube, y-1), g.across(c.tube, y), g.across(c.tube, y+1)}).Lab()
}

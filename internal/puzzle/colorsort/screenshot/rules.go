package screenshot

import (
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// findRules tells balls from liquid by their shape: a ball narrows towards both
// its top and its bottom, and a band of liquid, however curved, does not.
func (g *grid) findRules(counts []int) (rules colorsort.Rules, sure bool) {
	const (
		// Widths are compared at these distances from a cell's middle, in pitches.
		nearMiddle, nearEnd = 0.1, 0.38
		// A ball is 0.65 as wide there, and liquid 1. Blur brings them closer, and
		// between ballTaper and liquidTaper the answer is unsure.
		ballTaper, evenTaper, liquidTaper = 0.82, 0.86, 0.89
		// A ball is about as wide as its pitch, and as its tube. Cells wider than
		// flatCell pitches are liquid.
		widestBall, loosestBall, flatCell = 1.35, 1.3, 1.25
		// span needs cells that differ in colour by this much.
		varied = 20
	)
	var cells, all []cell
	for t, tube := range g.cells {
		// The base of the tube rounds liquid too.
		cells, all = append(cells, tube[1:max(counts[t], 1)]...), append(all, tube[1:]...)
	}
	uniform := !slices.ContainsFunc(cells, func(c cell) bool { return c.color.Distance(cells[0].color) > varied })
	if uniform {
		cells = all
	}
	middle := max(g.span(cells, -nearMiddle), g.span(cells, nearMiddle))
	if middle == 0 {
		return colorsort.Water, false
	}
	taper := max(g.span(cells, -nearEnd), g.span(cells, nearEnd)) / middle
	if taper <= liquidTaper && g.fillCorners(counts) {
		return colorsort.Water, true
	}
	if taper < evenTaper {
		return colorsort.Ball, taper < ballTaper && middle < widestBall*g.pitch && g.pitch < loosestBall*float64(g.shape.width())
	}
	if g.lackCorners(cells) {
		return colorsort.Ball, false
	}
	// Against free space alone, dim balls can seem as wide at their ends as liquid.
	return colorsort.Water, taper > liquidTaper && !uniform || middle > flatCell*g.pitch
}

// fillCorners reports whether cells meet from wall to wall, as layers do and
// balls cannot. Icons and a rounded flask can fool span.
func (g *grid) fillCorners(counts []int) bool {
	const (
		// The corners are sampled this many widths from the axis.
		aside = 0.3
		// It takes this many corners to be sure, and this share of them.
		fewest, most = 12, 0.9
	)
	corners, filled := 0, 0
	for t, n := range counts {
		for level := 1; level < n; level++ {
			upper, lower := g.cells[t][level], g.cells[t][level-1]
			if min(upper.behind, lower.behind) < 2*unlike {
				continue // the background could pass for such a colour
			}
			for _, side := range []float64{-aside, aside} {
				corner := g.pic.At(round(upper.x+side*float64(g.shape.width())), round(upper.y+g.pitch/2)).Lab()
				// On the boundary, the corner is either colour or a mix of the two.
				if corners++; corner.Distance(upper.color)+corner.Distance(lower.color) < upper.color.Distance(lower.color)+2*alike {
					filled++
				}
			}
		}
	}
	return corners >= fewest && float64(filled) >= most*float64(corners)
}

// lackCorners reports whether most cells look round one by one. With few cells,
// a busy background can fool span.
func (g *grid) lackCorners(cells []cell) bool {
	// A corner is sampled this many pitches from the middle, just outside a ball,
	// and is missing if it differs by this step.
	const cornerHeight, otherThing = 0.41, 18
	rounded := 0
	for _, c := range cells {
		missing := 0
		for _, side := range []float64{-1, 1} {
			x := round(c.x + side*nearWall*float64(g.shape.width()))
			middle := g.pic.At(x, round(c.y))
			for _, end := range []float64{-cornerHeight, cornerHeight} {
				if corner := g.pic.At(x, round(c.y+end*g.pitch)); vision.Step(&middle, &corner) > otherThing {
					missing++
				}
			}
		}
		if missing >= 3 {
			rounded++
		}
	}
	return 2*rounded > len(cells)
}

// span returns how wide the cells are, a number of pitches below their middles.
// A point belongs to them if its colour varies from cell to cell as theirs does,
// which is not so for walls, gloss or background.
func (g *grid) span(cells []cell, pitches float64) float64 {
	// A point follows the cells' colour with a slope of 1 inside them and 0 outside.
	// Between these two it is on their edge, and counts in part.
	const outsideSlope, insideSlope = 0.35, 0.65
	var mean [3]float64
	for _, c := range cells {
		for channel, v := range c.rgb {
			mean[channel] += float64(v) / float64(len(cells))
		}
	}
	slopes, variance := make([]float64, g.shape.width()+1), 1.0
	for _, c := range cells {
		y := round(c.y + pitches*g.pitch)
		d := [3]float64{float64(c.rgb[0]) - mean[0], float64(c.rgb[1]) - mean[1], float64(c.rgb[2]) - mean[2]}
		variance += d[0]*d[0] + d[1]*d[1] + d[2]*d[2]
		for x := range slopes {
			p := g.pic.At(g.tubes[c.tube].X+x, y)
			slopes[x] += d[0]*float64(p[0]) + d[1]*float64(p[1]) + d[2]*float64(p[2])
		}
	}
	// What lies between two points of a cell, such as an icon, belongs to it too.
	fromLeft, width, most := make([]float64, len(slopes)), 0.0, 0.0
	for x := range slopes {
		slopes[x] = min(max((slopes[x]/variance-outsideSlope)/(insideSlope-outsideSlope), 0), 1)
		most = max(most, slopes[x])
		fromLeft[x] = most
	}
	most = 0
	for x := len(slopes) - 1; x >= 0; x-- {
		most = max(most, slopes[x])
		width += min(most, fromLeft[x])
	}
	return width
}

// lowerLiftedBall looks for a selected ball, which hovers over its tube, when a
// ball is missing. It puts the ball back in the grid, and reports whether it did.
func (g *grid) lowerLiftedBall(result *guess) bool {
	if result.balanced || result.rules != colorsort.Ball || (result.total()+1)%result.height != 0 {
		return false
	}
	const highestLift = 1.5 // pitches above the rim
	var found []cell
	for t, n := range result.counts {
		if n == g.levels {
			continue
		}
		c := g.cells[t][n]
		c.level = max(n, 1) // for a full-sized sample
		rim := float64(g.tubes[t].Y)
		for c.y = rim + g.pitch/2; c.y > max(rim-highestLift*g.pitch, 0); c.y -= g.pitch / 8 {
			c.rgb = g.sample(c, wholeCell)
			c.color = c.rgb.Lab()
			short := func(group group) bool {
				return len(group.cells) < result.height && c.color.Distance(group.center) < alike-1
			}
			if g.fromBackground(c, tint{}) > unlike+1 && slices.ContainsFunc(result.groups, short) {
				c.level, c.y, c.cues, c.lifted = n, g.cells[t][n].y, plainlyFilled(), true
				found = append(found, c)
				break
			}
		}
	}
	if len(found) == 1 {
		g.cells[found[0].tube][found[0].level] = found[0]
	}
	return len(found) == 1
}

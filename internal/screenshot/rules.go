package screenshot

import (
	"math"

	"github.com/unstuck/unstuck/solver/colorsort"
)

// findRules tells balls from liquid by their shape: a ball narrows towards both
// its top and its bottom, and a band of liquid, however curved, does not.
func (g *grid) findRules(cells []cell) (rules colorsort.Rules, sure bool) {
	var tapers, widths []float64
	for _, c := range cells {
		// The base of the tube rounds liquid too.
		if c.level == 0 {
			continue
		}
		if middle := max(g.span(c, -0.1), g.span(c, 0), g.span(c, 0.1)); middle > 0 {
			tapers = append(tapers, max(g.span(c, -0.39), g.span(c, 0.39))/middle)
			widths = append(widths, middle/g.pitch)
		}
	}
	if len(tapers) == 0 {
		return colorsort.Water, false
	}
	taper := quantile(tapers, 0.5)
	if taper < 0.85 {
		return colorsort.Ball, taper < 0.82 && quantile(widths, 0.5) < 1.35
	}
	return colorsort.Water, taper > 0.88
}

// span returns how wide the colour of c is, a number of pitches below its middle.
func (g *grid) span(c cell, pitches float64) float64 {
	y, x0 := round(c.y+pitches*g.pitch), g.tubes[c.tube].X
	// A pixel counts if it is more like the cell than like the background.
	outside := g.pic.at(x0-2-g.shape.width()/16, y)
	tolerance := min(max(step(&c.rgb, &outside)/2, 12), 60)
	first, last := math.MaxInt, -1
	for x := x0 + 2; x <= x0+g.shape.width()-2; x++ {
		a, b := g.pic.at(x, y), g.pic.at(x+1, y)
		if step(&a, &c.rgb) < tolerance && step(&b, &c.rgb) < tolerance {
			first, last = min(first, x), x+1
		}
	}
	if last < 0 {
		return 0
	}
	return float64(last - first + 1)
}

package screenshot

import (
	"fmt"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort"
)

// review looks for the mistakes that a checksum lets through.
func (g *grid) review(result *guess, f fill) {
	if cells := outliers(result.groups); len(cells) > 0 {
		result.suspect(closeShades, cells...)
	}
	if cells := g.unclearSurfaces(result); len(cells) > 0 || f.clarity < clearFill {
		result.suspect("I can't tell the free space from the colours.", cells...)
	}
	if cells := g.straddlers(result.groups); len(cells) > 0 {
		result.suspect("Some cells seem to hold two colours.", cells...)
	}
	if result.total() < 8 {
		result.suspect("The board is too small for me to check my reading.")
	}
	if len(result.hidden) > 0 {
		g.reviewHidden(result)
	}
	for t, n := range f.counts {
		if n == 0 && (g.bearsSign(t) || g.faded(t, f)) {
			result.tubeDoubt = fmt.Sprintf("Tube %d looks empty, but it may be locked.", t+1)
		}
	}
}

// unclearSurfaces returns the cells that may be on the wrong side of a surface.
// A whole colour taken for free space, or the reverse, would pass the checksum.
func (g *grid) unclearSurfaces(result *guess) []cell {
	const alike, unlike = 4, 9
	var found []cell
	for _, group := range result.groups {
		covered := false
		var behind, surfaces []float64
		for _, c := range group.cells {
			behind = append(behind, c.behind)
			if c.level < result.counts[c.tube]-1 {
				covered = covered || g.cells[c.tube][c.level+1].color.distance(c.color) > unlike
				continue
			}
			surfaces = append(surfaces, c.above)
			if g.depth(c.level) > 1.1*g.pitch && c.color.distance(g.along(c, -0.9)) < 2.5 {
				found = append(found, c)
			}
		}
		if !covered && len(surfaces) > 0 && (quantile(behind, 0.5) < 1.5*alike || quantile(surfaces, 0) < alike ||
			g.likeFreeCell(group.center, -1, result.counts)) {
			found = append(found, group.cells...)
		}
	}
	for t, n := range result.counts {
		odd := 0
		for _, c := range g.cells[t][n:] {
			if c.behind > unlike && !g.likeFreeSpace(c, result.counts) {
				odd++
			}
		}
		if 2*odd > g.levels-n {
			found = append(found, g.cells[t][n:]...)
		}
	}
	return found
}

// likeFreeSpace reports whether c has the colour of free space in another tube.
func (g *grid) likeFreeSpace(c cell, counts []int) bool {
	for t, tube := range g.cells {
		if t != c.tube && c.color.distance(g.along(tube[g.levels-1], -0.7)) < 7 {
			return true
		}
	}
	return g.likeFreeCell(c.color, c.tube, counts)
}

func (g *grid) likeFreeCell(color lab, exceptTube int, counts []int) bool {
	for t, n := range counts {
		if t != exceptTube && slices.ContainsFunc(g.cells[t][n:], func(free cell) bool { return color.distance(free.color) < 6 }) {
			return true
		}
	}
	return false
}

// straddlers returns the cells whose upper or lower part is another of the
// board's colours, as happens on a wrong lattice or in the middle of a pour.
func (g *grid) straddlers(groups []group) []cell {
	var found []cell
	for _, own := range groups {
		for _, c := range own.cells {
			for _, side := range []int{-1, 1} {
				if next := c.level - side; c.mark.ink < someInk && next >= 0 && next < g.levels {
					part := g.along(c, 0.2*float64(side))
					if part.distance(own.center) > 20 && part.distance(g.cells[c.tube][next].color) < 4 {
						found = append(found, c)
						break
					}
				}
			}
		}
	}
	return found
}

// boundaries returns, for each level, how many runs of one colour end at its top.
func (g *guess) boundaries() []int {
	ends := make([]int, g.height)
	for _, group := range g.groups {
		for _, c := range group.cells {
			if !slices.ContainsFunc(group.cells, func(d cell) bool { return d.tube == c.tube && d.level == c.level+1 }) {
				ends[c.level]++
			}
		}
	}
	return ends
}

// pinned reports whether so many boundaries lie on the lattice that no other
// could fit.
func (g *guess) pinned() bool {
	ends := g.boundaries()
	for _, c := range g.hidden {
		ends[c.level]++
	}
	return g.rules == colorsort.Ball || slices.Min(ends[:slices.Max(g.counts)]) >= 2
}

// commonRun returns the greatest common divisor of the lengths of all runs.
func commonRun(g *guess) int {
	divisor := 0
	for level, ends := range g.boundaries() {
		for n := level + 1; n > 0 && ends > 0; {
			divisor, n = n, divisor%n
		}
	}
	return divisor
}

// bearsSign reports whether an empty tube has something on it, such as a
// padlock, that is much bolder than the background around it.
func (g *grid) bearsSign(t int) bool {
	w, h, tube := g.shape.width(), g.shape.height(), g.tubes[t]
	boldest := func(x int) int {
		most := 0
		for y := tube.Y + max(h/4, w*3/4); y < tube.Y+h-w/2; y++ {
			above := medianColor([]rgb{g.pic.at(x-w/10, y-2), g.pic.at(x, y-2), g.pic.at(x+w/10, y-2)})
			below := medianColor([]rgb{g.pic.at(x-w/10, y+2), g.pic.at(x, y+2), g.pic.at(x+w/10, y+2)})
			most = max(most, step(&above, &below))
		}
		return most
	}
	x, away := tube.X+w/2, min(w*3/4, g.spacing(g.tubes)/2)
	sign := boldest(x)
	return sign > 45 && 2*sign > 3*max(boldest(x-away), boldest(x+away))
}

// faded reports whether an empty tube is much fainter than the others of its
// row. Games draw a tube that must be bought that way.
func (g *grid) faded(t int, f fill) bool {
	var rims []float64
	alone := g.rows[len(g.rows)-1] == 1 && t == len(g.tubes)-1
	for other, tube := range g.tubes {
		// The background, and so the contrast, may change from row to row.
		if 2*abs(tube.Y-g.tubes[t].Y) > g.shape.height() && !alone {
			continue
		}
		if f.counts[other] == 0 && g.tubes[t].strength < 0.5*tube.strength {
			return true
		}
		rims = append(rims, g.rimStrength(tube))
	}
	return g.rimStrength(g.tubes[t]) < 0.35*quantile(rims, 0.3)
}

package screenshot

import "github.com/unstuck/unstuck/internal/vision"

// A tree is the ways to sort cells into colours.
type tree struct {
	vision.Tree
	cells []cell
}

func newTree(cells []cell) tree {
	colors := make([]lab, len(cells))
	for i, c := range cells {
		colors[i] = c.color
	}
	return tree{vision.NewTree(colors), cells}
}

// cut returns the cells in k groups, for k from 1 to the number of cells.
func (t tree) cut(k int) []group {
	var groups []group
	for _, members := range t.Cut(k) {
		cells := make([]cell, len(members))
		for i, m := range members {
			cells[i] = t.cells[m]
		}
		groups = append(groups, newGroup(cells))
	}
	return groups
}

// A group is the cells of one colour.
type group struct {
	cells  []cell
	center lab
}

func newGroup(cells []cell) group {
	g := group{cells: cells}
	for _, c := range cells {
		g.center = g.center.Plus(c.color.Times(1 / float64(len(cells))))
	}
	return g
}

// radius is the mean distance of the cells from the centre. A game's colours are
// uniform, and chance groups are not.
func (g group) radius() float64 {
	sum := 0.0
	for _, c := range g.cells {
		sum += c.color.Distance(g.center)
	}
	return sum / float64(len(g.cells))
}

func (g group) rgb() rgb {
	var samples []rgb
	for _, c := range g.cells {
		samples = append(samples, c.rgb)
	}
	return vision.MedianColor(samples)
}

const (
	// A cell must be clearlyFurther times as far from another group as from its
	// own, plus justNoticeable, and is nobody's if it is strayShade from its own.
	clearlyFurther, justNoticeable, strayShade = 1.5, 2, 25
)

// outliers returns the cells that are not clearly nearer to the rest of their
// group than to another group.
func outliers(groups []group) []cell {
	var found []cell
	for i, g := range groups {
		n := float64(len(g.cells))
		for _, c := range g.cells {
			own := 0.0
			if n > 1 {
				own = c.color.Distance(g.center) * n / (n - 1)
			}
			for j, other := range groups {
				if j != i && (c.color.Distance(other.center) < clearlyFurther*own+justNoticeable || own > strayShade) {
					found = append(found, c)
					break
				}
			}
		}
	}
	return found
}

const (
	// maxRepeats is the most tubes that one shade is believed to fill.
	maxRepeats = 4
	// sameShade is the most that two cells of one colour differ in like light.
	sameShade = 4
)

// isOneColor reports whether a group that fills several tubes is surely one
// colour, and neither two near ones nor hidden cells whose marks were missed.
func (g group) isOneColor(counts []int) bool {
	return g.spread() < sameShade && (g.center.Chroma() > dullChroma || !g.buried(counts))
}

// spread returns the greatest distance between two cells in like light. The
// lowest cells are often lit differently from the rest.
func (g group) spread() float64 {
	most := 0.0
	for i, a := range g.cells {
		for _, b := range g.cells[:i] {
			if (a.level == 0) == (b.level == 0) {
				most = max(most, a.color.Distance(b.color))
			}
		}
	}
	return most
}

// buried reports whether no tube has the group's colour on top.
func (g group) buried(counts []int) bool {
	return all(g.cells, func(c cell) bool { return c.level < counts[c.tube]-1 })
}

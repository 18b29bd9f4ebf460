package screenshot

import "math"

// A tree records how cells join into colours, nearest first (average linkage).
type tree struct {
	cells []cell
	joins []join
}

type join struct {
	into, from int
	distance   float64
}

func newTree(cells []cell) tree {
	n := len(cells)
	t := tree{cells: cells}
	centers, sizes, nearest, gaps := make([]lab, n), make([]float64, n), make([]int, n), make([]float64, n)
	for i, c := range cells {
		centers[i], sizes[i] = c.color, 1
	}
	look := func(i int) {
		gaps[i] = math.Inf(1)
		for j := range n {
			if j != i && sizes[j] > 0 {
				if d := centers[i].distance(centers[j]); d < gaps[i] {
					nearest[i], gaps[i] = j, d
				}
			}
		}
	}
	for i := range n {
		look(i)
	}
	for range n - 1 {
		a := -1
		for i := range n {
			if sizes[i] > 0 && (a < 0 || gaps[i] < gaps[a]) {
				a = i
			}
		}
		b := nearest[a]
		t.joins = append(t.joins, join{a, b, gaps[a]})
		centers[a] = centers[a].times(sizes[a]).plus(centers[b].times(sizes[b])).times(1 / (sizes[a] + sizes[b]))
		sizes[a], sizes[b] = sizes[a]+sizes[b], 0
		for i := range n {
			if sizes[i] > 0 && (i == a || nearest[i] == a || nearest[i] == b) {
				look(i)
			}
		}
	}
	return t
}

// cut returns the cells in k groups, for k from 1 to the number of cells.
func (t tree) cut(k int) []group {
	members := make([][]cell, len(t.cells))
	for i, c := range t.cells {
		members[i] = []cell{c}
	}
	for _, j := range t.joins[:len(t.cells)-k] {
		members[j.into], members[j.from] = append(members[j.into], members[j.from]...), nil
	}
	var groups []group
	for _, cells := range members {
		if cells != nil {
			groups = append(groups, newGroup(cells))
		}
	}
	return groups
}

// separation says how many times further apart k groups are than their members.
func (t tree) separation(k int) float64 {
	// Shades closer than sameShade are one colour, if nothing else decides.
	const sameShade, otherShade = 2.5, 20
	within, between := sameShade, float64(otherShade)
	made := len(t.cells) - k
	for _, j := range t.joins[:made] {
		within = max(within, j.distance)
	}
	for _, j := range t.joins[made:] {
		between = min(between, j.distance)
	}
	return between / within
}

// natural returns the number of groups that is best separated, up to most.
func (t tree) natural(most int) int {
	best := 1
	for k := 2; k <= min(most, len(t.cells)); k++ {
		if t.separation(k) > t.separation(best) {
			best = k
		}
	}
	return best
}

// A group is the cells of one colour.
type group struct {
	cells  []cell
	center lab
}

func newGroup(cells []cell) group {
	g := group{cells: cells}
	for _, c := range cells {
		g.center = g.center.plus(c.color.times(1 / float64(len(cells))))
	}
	return g
}

// radius is the mean distance of the cells from the centre. A game's colours are
// uniform, and chance groups are not.
func (g group) radius() float64 {
	sum := 0.0
	for _, c := range g.cells {
		sum += c.color.distance(g.center)
	}
	return sum / float64(len(g.cells))
}

func (g group) rgb() rgb {
	var samples []rgb
	for _, c := range g.cells {
		samples = append(samples, c.rgb)
	}
	return medianColor(samples)
}

// outliers returns the cells that are not clearly nearer to the rest of their
// group than to another group.
func outliers(groups []group) []cell {
	var found []cell
	for i, g := range groups {
		n := float64(len(g.cells))
		for _, c := range g.cells {
			own := 0.0
			if n > 1 {
				own = c.color.distance(g.center) * n / (n - 1)
			}
			for j, other := range groups {
				if j != i && (c.color.distance(other.center) < 1.5*own+2 || own > 25) {
					found = append(found, c)
					break
				}
			}
		}
	}
	return found
}

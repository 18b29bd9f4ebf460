package vision

import (
	"math"
	"slices"
)

// A Tree records how samples of colour join into groups. Each step joins the two
// groups whose mean colours are nearest.
type Tree struct {
	size  int
	joins []join
}

type join struct {
	into, from int
	distance   float64
}

// NewTree joins the colours, of which there must be at least one.
func NewTree(colors []Lab) Tree {
	n := len(colors)
	t := Tree{size: n}
	centers, sizes, nearest, gaps := make([]Lab, n), make([]float64, n), make([]int, n), make([]float64, n)
	for i, c := range colors {
		centers[i], sizes[i] = c, 1
	}
	look := func(i int) {
		gaps[i] = math.Inf(1)
		for j := range n {
			if j != i && sizes[j] > 0 {
				if d := centers[i].Distance(centers[j]); d < gaps[i] {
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
		centers[a] = centers[a].Times(sizes[a]).Plus(centers[b].Times(sizes[b])).Times(1 / (sizes[a] + sizes[b]))
		sizes[a], sizes[b] = sizes[a]+sizes[b], 0
		for i := range n {
			if sizes[i] > 0 && (i == a || nearest[i] == a || nearest[i] == b) {
				look(i)
			}
		}
	}
	return t
}

// Separation rates a cut into k groups: the gap between the nearest two, divided by
// the widest gap that was bridged within one.
func (t Tree) Separation(k int) float64 {
	// Gaps below sameShade are all equally small, and those above otherShade equally
	// large.
	const sameShade, otherShade = 2.5, 20
	within, between := sameShade, float64(otherShade)
	made := t.size - k
	for _, j := range t.joins[:made] {
		within = max(within, j.distance)
	}
	for _, j := range t.joins[made:] {
		between = min(between, j.distance)
	}
	return between / within
}

// Natural returns the number of groups that is best separated, up to most.
func (t Tree) Natural(most int) int {
	best := 1
	for k := 2; k <= min(most, t.size); k++ {
		if t.Separation(k) > t.Separation(best) {
			best = k
		}
	}
	return best
}

// Cut returns the samples' indexes in k groups, for k from 1 to their number.
func (t Tree) Cut(k int) [][]int {
	members := make([][]int, t.size)
	for i := range members {
		members[i] = []int{i}
	}
	for _, j := range t.joins[:t.size-k] {
		members[j.into], members[j.from] = append(members[j.into], members[j.from]...), nil
	}
	return slices.DeleteFunc(members, func(group []int) bool { return group == nil })
}

package tubes

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/draw/canvas"
)

// A leg is the level part of an arrow, in the sky above one row.
type leg struct {
	row      int
	from, to *riser
	lane     int
}

func (g *leg) span() (left, right float64) { return min(g.from.x, g.to.x), max(g.from.x, g.to.x) }

func (g *leg) length() float64 { return math.Abs(g.to.x - g.from.x) }

// A riser is an upright part of an arrow: at a tube's mouth, or in a gap.
type riser struct {
	spot
	x float64
	// reach is how far to the right the arrow goes on from the riser's top.
	reach float64
}

// A spot is a place that risers may share: a tube's mouth, or with row -1 a gap.
type spot struct {
	row    int
	center float64
}

// routes returns the corners of each pour's arrow, laid out like the lines of a
// transit map: up from one mouth, along a lane of its own, through a gap
// between tubes if it changes rows, and down into the other mouth.
func (l layout) routes(pours []Pour) [][]canvas.Point {
	legs := make([][]*leg, len(pours))
	shared := map[spot][]*riser{}
	rise := func(row int, x, toward float64) *riser {
		r := &riser{spot: spot{row, x}, reach: toward - x}
		shared[r.spot] = append(shared[r.spot], r)
		return r
	}
	for i, p := range pours {
		from, to := l.places[p.From], l.places[p.To]
		start, end := from.Center().X, to.Center().X
		if from.row == to.row {
			legs[i] = []*leg{{row: from.row, from: rise(from.row, start, end), to: rise(to.row, end, start)}}
			continue
		}
		gap := rise(-1, l.gap(p), l.places[min(p.From, p.To)].Center().X)
		legs[i] = []*leg{
			{row: from.row, from: rise(from.row, start, gap.center), to: gap},
			{row: to.row, from: gap, to: rise(to.row, end, gap.center)},
		}
	}
	for at, risers := range shared {
		if at.row < 0 {
			spread(risers, l.unit*(pitch-1), l.unit*0.15)
		} else {
			spread(risers, l.unit*1.25, l.unit*0.5)
		}
	}
	top := assignLanes(slices.Concat(legs...), l.unit*0.3)

	routes := make([][]canvas.Point, len(pours))
	for i, p := range pours {
		first, last := legs[i][0], legs[i][len(legs[i])-1]
		mouths := map[int]float64{first.row: l.places[p.From].Y, last.row: l.places[p.To].Y}
		route := []canvas.Point{canvas.Pt(first.from.x, mouths[first.row]-l.unit*0.06)}
		for _, g := range legs[i] {
			spacing := min(l.unit*laneGap*1.5, l.lanes/float64(max(top[g.row], 1)))
			y := mouths[g.row] - l.unit*clearance - spacing*float64(g.lane)
			route = append(route, canvas.Pt(g.from.x, y), canvas.Pt(g.to.x, y))
		}
		routes[i] = append(route, canvas.Pt(last.to.x, mouths[last.row]))
	}
	return routes
}

// gap returns where a pour passes the upper of its two rows: beside that row's
// tube, on the side of the other tube.
func (l layout) gap(p Pour) float64 {
	upper, lower := l.places[min(p.From, p.To)].Center(), l.places[max(p.From, p.To)].Center()
	side := math.Copysign(1, lower.X-upper.X)
	if math.Abs(lower.X-upper.X) < 2 {
		side = math.Copysign(1, l.area.Center().X-upper.X)
	}
	// Snap to the gaps' own grid, so that both neighbours of a gap agree on it.
	half := l.area.W / l.width() * pitch / 2
	return l.area.Center().X + half*(math.Round((upper.X-l.area.Center().X)/half)+side)
}

// spread sets risers side by side within width, at most some distance apart.
// Those that go left come first, the shortest outermost, so that arrows nest
// and do not cross.
func spread(risers []*riser, width, most float64) {
	slices.SortStableFunc(risers, func(a, b *riser) int { return cmp.Compare(1/a.reach, 1/b.reach) })
	count := float64(len(risers))
	for i, r := range risers {
		r.x = r.center + (float64(i)-(count-1)/2)*min(most, width/count)
	}
}

// assignLanes puts each leg in the lowest lane where it keeps its distance from
// the others, and returns the highest lane of each row. Short legs go first, so
// that long ones arch over them.
func assignLanes(legs []*leg, distance float64) map[int]int {
	top := map[int]int{}
	slices.SortStableFunc(legs, func(a, b *leg) int { return cmp.Compare(a.length(), b.length()) })
	for i, g := range legs {
		left, right := g.span()
		blocks := func(other *leg) bool {
			from, to := other.span()
			return other.row == g.row && other.lane == g.lane && from < right+distance && left < to+distance
		}
		for slices.ContainsFunc(legs[:i], blocks) {
			g.lane++
		}
		top[g.row] = max(top[g.row], g.lane)
	}
	return top
}

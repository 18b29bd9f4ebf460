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
// between tubes if it changes rows, and down into the other mouth. A tube that
// drains is left at its bottom cell, by the gap beside it.
func (l layout) routes(pours []Pour) [][]canvas.Point {
	legs := make([][]*leg, len(pours))
	shared := map[spot][]*riser{}
	rise := func(row int, x, toward float64) *riser {
		r := &riser{spot: spot{row, x}, reach: toward - x}
		shared[r.spot] = append(shared[r.spot], r)
		return r
	}
	for i, p := range pours {
		from, to := l.stands[p.From], l.stands[p.To]
		start, end := from.Center().X, to.Center().X
		if l.drain && from.row <= to.row {
			legs[i] = []*leg{{row: to.row, from: rise(-1, l.gap(p.From, p.To), end), to: rise(to.row, end, start)}}
			continue
		}
		outlet := func(toward float64) *riser {
			if l.drain {
				return rise(-1, l.gap(p.From, p.To), toward)
			}
			return rise(from.row, start, toward)
		}
		if from.row == to.row {
			legs[i] = []*leg{{row: from.row, from: outlet(end), to: rise(to.row, end, start)}}
			continue
		}
		gap := rise(-1, l.gap(min(p.From, p.To), max(p.From, p.To)), l.stands[min(p.From, p.To)].Center().X)
		legs[i] = []*leg{
			{row: from.row, from: outlet(gap.center), to: gap},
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
		from, to := l.stands[p.From], l.stands[p.To]
		mouths := map[int]float64{from.row: from.top, to.row: to.top}
		route := []canvas.Point{canvas.Pt(first.from.x, from.Y-l.unit*0.06)}
		if l.drain {
			foot := from.At(0.5, 1).Add(canvas.Pt(0, l.unit*0.14))
			route = []canvas.Point{foot, canvas.Pt(first.from.x, foot.Y)}
		}
		for _, g := range legs[i] {
			spacing := min(l.unit*laneGap*1.5, l.lanes/float64(max(top[g.row], 1)))
			y := mouths[g.row] - l.unit*clearance - spacing*float64(g.lane)
			route = append(route, canvas.Pt(g.from.x, y), canvas.Pt(g.to.x, y))
		}
		routes[i] = append(route, canvas.Pt(last.to.x, to.Y))
	}
	return routes
}

// gap returns the gap beside a tube, on the side of another.
func (l layout) gap(tube, other int) float64 {
	here, there := l.stands[tube].Center(), l.stands[other].Center()
	side := math.Copysign(1, there.X-here.X)
	if math.Abs(there.X-here.X) < 2 {
		side = math.Copysign(1, l.area.Center().X-here.X)
	}
	// Snap to the gaps' own grid, so that both neighbours of a gap agree on it.
	half := l.area.W / l.width() * pitch / 2
	return l.area.Center().X + half*(math.Round((here.X-l.area.Center().X)/half)+side)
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

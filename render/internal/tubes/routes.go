package tubes

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/render/internal/canvas"
)

// A leg is the level part of an arrow, in the sky above one row.
type leg struct {
	row      int
	from, to float64
	lane     int
}

// routes returns the corners of each pour's arrow, laid out like the lines of a
// transit map: up from one mouth, along a lane of its own, through a gap
// between tubes if it changes rows, and down into the other mouth.
func (l layout) routes(pours []Pour) [][]canvas.Point {
	ports := spreader{wanted: map[float64]int{}, width: l.unit * 1.1, most: l.unit * 0.46}
	gaps := spreader{wanted: map[float64]int{}, width: l.unit * (pitch - 1), most: l.unit * 0.13}
	for _, p := range pours {
		ports.wanted[float64(p.From)]++
		ports.wanted[float64(p.To)]++
		if l.places[p.From].row != l.places[p.To].row {
			gaps.wanted[l.gap(p)]++
		}
	}

	legs := make([][]*leg, len(pours))
	var all []*leg
	for i, p := range pours {
		from, to := l.places[p.From], l.places[p.To]
		start, end := from.Center().X+ports.next(float64(p.From)), to.Center().X+ports.next(float64(p.To))
		if from.row == to.row {
			legs[i] = []*leg{{row: from.row, from: start, to: end}}
		} else {
			gap := l.gap(p) + gaps.next(l.gap(p))
			legs[i] = []*leg{{row: from.row, from: start, to: gap}, {row: to.row, from: gap, to: end}}
		}
		all = append(all, legs[i]...)
	}
	assignLanes(all, l.unit*0.45)

	routes := make([][]canvas.Point, len(pours))
	for i, p := range pours {
		first, last := legs[i][0], legs[i][len(legs[i])-1]
		mouths := map[int]float64{first.row: l.places[p.From].Y, last.row: l.places[p.To].Y}
		route := []canvas.Point{canvas.Pt(first.from, mouths[first.row]-l.unit*0.14)}
		for _, g := range legs[i] {
			y := mouths[g.row] - l.unit*(clearance+laneGap*float64(g.lane))
			route = append(route, canvas.Pt(g.from, y), canvas.Pt(g.to, y))
		}
		routes[i] = append(route, canvas.Pt(last.to, mouths[last.row]+l.unit*0.1))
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

// assignLanes puts each leg in the lowest lane where it keeps clear of the
// others. Short legs go first, so that long ones arch over them.
func assignLanes(legs []*leg, clear float64) {
	slices.SortStableFunc(legs, func(a, b *leg) int { return cmp.Compare(math.Abs(a.to-a.from), math.Abs(b.to-b.from)) })
	for i, g := range legs {
		blocks := func(o *leg) bool {
			return o.row == g.row && o.lane == g.lane &&
				min(o.from, o.to) < max(g.from, g.to)+clear && min(g.from, g.to) < max(o.from, o.to)+clear
		}
		for slices.ContainsFunc(legs[:i], blocks) {
			g.lane++
		}
	}
}

// A spreader sets the lines that want one place side by side.
type spreader struct {
	wanted, given map[float64]int
	// width is the room at a place, and most the widest spacing.
	width, most float64
}

// next returns the offset of the next line at a place.
func (s *spreader) next(place float64) float64 {
	if s.given == nil {
		s.given = map[float64]int{}
	}
	count, i := float64(s.wanted[place]), float64(s.given[place])
	s.given[place]++
	return (i - (count-1)/2) * min(s.most, s.width/count)
}

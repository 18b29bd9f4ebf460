package maze

import "slices"

// A Router finds the fewest pushes that move one box while the rest stand still.
type Router struct {
	m           *Maze
	meter       *Meter
	free, reach Set
	seen        Sides
	steps       []routeStep
}

// A routeStep is a box and pusher after push, which follows step number prev.
type routeStep struct {
	box, pusher Cell
	push        Push
	prev        int32
}

// NewRouter returns a router for the maze.
func (m *Maze) NewRouter(meter *Meter) *Router {
	r := &Router{m: m, meter: meter, free: m.NewSet(), reach: m.NewSet()}
	for d := range r.seen {
		r.seen[d] = m.NewSet()
	}
	return r
}

// Route appends the pushes that take the box at from to to, and leave the
// pusher able to walk to end, unless that is None. It fails if there are none.
func (r *Router) Route(pushes []Push, p Position, from, to, end Cell) ([]Push, bool) {
	r.free.Minus(r.m.Floor, p.Boxes).Add(from)
	for _, seen := range r.seen {
		clear(seen)
	}
	r.steps = append(r.steps[:0], routeStep{box: from, pusher: p.Pusher})
	for i := 0; i < len(r.steps) && r.meter.Spend(12*len(r.free)); i++ {
		s := r.steps[i]
		if i > 0 && r.seen[s.push.Dir].Has(s.box) {
			continue
		}
		r.free.Remove(s.box)
		r.reach.Flood(r.free, s.pusher)
		r.free.Add(s.box)
		if s.box == to && (end == None || r.reach.Has(end)) {
			first := len(pushes)
			for at := int32(i); at != 0; at = r.steps[at].prev {
				pushes = append(pushes, r.steps[at].push)
			}
			slices.Reverse(pushes[first:])
			return pushes, true
		}
		for d := range Dirs {
			if push := (Push{s.box, d}); r.reach.Has(push.Stand()) {
				r.seen[d].Add(s.box)
				if r.free.Has(push.To()) && !r.seen[d].Has(push.To()) {
					r.steps = append(r.steps, routeStep{push.To(), s.box, push, int32(i)})
				}
			}
		}
	}
	return pushes, false
}

package rushhour

// Two searches follow the lower bound of bound.go. The first, explore, only looks
// for some solution. The second is A*, which takes states in order of a sum: the
// moves made, plus the bound on the moves left.
//
//	. . B .
//	A A B .  exit
//	. . C C
//	. . D D
//
// Say that the bound knows only A and B, so that it is 2 until B moves. The start has
// the sum 0 + 2. Sliding C or D aside gives 1 + 2, and sliding both 2 + 2. B then goes
// down, at 3 + 1, and A out, at 4 + 0.
//
// A move adds one to the moves made and takes at most one off the bound, so sums never
// fall along a path, and a solution's last sum is its length. Every solution that is
// not found yet has a state in the queue, so none can beat the least sum there. A*
// drops only states whose sum is no better than the best solution known. If nothing
// else is left, that solution is shortest.

import "slices"

const (
	// greed is how much more the bound counts than the moves made, while exploring.
	greed = 3
	// queueBytes is the room for one node in a queue, with slack for its growth.
	queueBytes = 8
)

// guided works in rounds of growing effort, so that easy boards stay quick.
func (se *search) guided() {
	r := newRelaxation(se.opts.Memory)
	for _, effort := range []struct{ bound, explore, prove int }{
		{1 << 12, 1 << 17, 1 << 17},
		{1 << 16, 1 << 20, 1 << 20},
		{1 << 19, 1 << 21, maxNodes},
	} {
		se.refine(r, effort.bound)
		if !se.done() {
			se.explore(r, effort.explore)
		}
		if !se.done() && (!se.opts.Fast || effort.prove == maxNodes) {
			se.aStar(r, effort.prove)
		}
	}
}

// A queue hands out node indexes by lowest rank, the latest first. It links
// them in chunks, since slices for each rank would waste most of their room.
type queue struct {
	ranks  []*chunk
	lowest int
	unused *chunk
}

type chunk struct {
	next    *chunk
	used    int32
	indexes [61]int32
}

func (q *queue) push(rank int, index int32) {
	for rank >= len(q.ranks) {
		q.ranks = append(q.ranks, nil)
	}
	c := q.ranks[rank]
	if c == nil || int(c.used) == len(c.indexes) {
		if q.unused == nil {
			q.unused = new(chunk)
		}
		c, q.unused = q.unused, q.unused.next
		c.next, q.ranks[rank] = q.ranks[rank], c
	}
	c.indexes[c.used] = index
	c.used++
	q.lowest = min(q.lowest, rank)
}

func (q *queue) pop() (index int32, ok bool) {
	for ; q.lowest < len(q.ranks); q.lowest++ {
		if c := q.ranks[q.lowest]; c != nil {
			if c.used--; c.used == 0 {
				q.ranks[q.lowest], c.next, q.unused = c.next, q.unused, c
			}
			return c.indexes[c.used], true
		}
	}
	return 0, false
}

func (se *search) aStar(r *relaxation, limit int) {
	t := se.table
	t.restart(limit)
	var open queue
	var buf [maxSlides]state
	open.push(r.estimate(start), 0)
	for at, ok := open.pop(); ok; at, ok = open.pop() {
		n, sum := t.nodes[at], open.lowest
		here := r.estimate(n.state)
		if int(n.moves)+here < sum {
			continue // reached by a shorter way since
		}
		se.learn(nil, sum)
		if !t.proceed(se.ctx) {
			return
		}
		for _, s := range se.neighbors(n.state, &buf) {
			rank := int(n.moves) + 1 + here
			if (s^n.state)&r.mask != 0 {
				rank += r.estimate(s) - here
			}
			if se.best != nil && rank >= len(se.best)-1 {
				continue
			}
			next := node{state: s, parent: at, moves: n.moves + 1}
			index, slot := t.find(s)
			switch {
			case index < 0:
				index = t.add(slot, next)
			case next.moves < t.nodes[index].moves:
				t.nodes[index] = next
			default:
				continue
			}
			if se.solved(s) { // n's bound is 1, so this is sum moves long
				se.learn(t.path(index), sum)
				return
			}
			open.push(rank, index)
		}
	}
	if se.hopeless = se.best == nil; !se.hopeless {
		se.learn(nil, len(se.best)-1)
	}
}

// pairs records which two lanes' layouts have been seen together.
type pairs [2 * maxSize * maxLayouts][2 * maxSize]layoutSet

// add records the pairs that s has with one of its lanes, and reports whether
// any is new.
func (p *pairs) add(s state, lane, lanes int) (novel bool) {
	layout := s.layout(lane)
	mine := &p[lane*maxLayouts+layout]
	for other := range lanes {
		if theirs := s.layout(other); mine[other]&(1<<theirs) == 0 {
			mine[other] |= 1 << theirs
			p[other*maxLayouts+theirs][lane] |= 1 << layout
			novel = true
		}
	}
	return novel
}

// explore looks for any solution. The bound says nothing about the cars that it
// leaves out, so most states tie. Of those with the same bound it prefers ones
// that put two lanes in a way not seen yet, which soon tries every small detour
// instead of drowning in the moves of cars that do not matter.
func (se *search) explore(r *relaxation, limit int) {
	t := se.table
	t.restart(limit)
	var novel, stale queue
	var seen [32]*pairs // by bound, modulo its length
	var buf [maxSlides]state
	for at, ok := int32(0), true; ok && t.proceed(se.ctx); {
		n := t.nodes[at]
		for _, s := range se.neighbors(n.state, &buf) {
			index, slot := t.find(s)
			if index >= 0 {
				continue
			}
			index = t.add(slot, node{state: s, parent: at, moves: n.moves + 1})
			if se.solved(s) {
				se.learn(se.shorten(t.path(index)), 0)
				return
			}
			left := r.estimate(s)
			known := &seen[left%len(seen)]
			if *known == nil {
				*known = new(pairs)
			}
			pick((*known).add(s, changedLane(n.state, s), len(se.lanes)), &novel, &stale).push(int(n.moves)+greed*left, index)
		}
		if at, ok = novel.pop(); !ok {
			at, ok = stale.pop()
		}
		se.hopeless = !ok
	}
}

// shorten drops each slide that the solution works without.
func (se *search) shorten(path []state) []state {
	for step := 1; step < len(path) && se.ctx.Err() == nil; step++ {
		if shorter := se.without(path, step); shorter != nil {
			path, step = shorter, 0
		}
	}
	return path
}

// without returns path without the slide that leads to path[step], or nil if
// that breaks it. The slide's lane rests until its next slide.
func (sp *space) without(path []state, step int) []state {
	out := slices.Clone(path[:step])
	for i := step + 1; i < len(path); i++ {
		from, lane := out[len(out)-1], changedLane(path[i-1], path[i])
		if to := from.with(lane, path[i].layout(lane)); to != from {
			if !sp.legal(from, to) {
				return nil
			}
			out = append(out, to)
		}
	}
	if !sp.solved(out[len(out)-1]) {
		return nil
	}
	return out
}

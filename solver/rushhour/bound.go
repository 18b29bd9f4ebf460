package rushhour

// The lower bound takes whole lanes of cars off the board, and solves what is left
// exactly. A lane is a row with its horizontal cars, or a column with its vertical ones.
//
//	. . . .        . . B .        . . B .
//	A A . .        A A B .        A A B .
//	. . . .        . . . .        . . C C
//	. . . .        . . . .        . . . .
//	1 move         2 moves        3 moves
//
// Take a solution of the real board, on the right, and strike out the moves of the
// missing cars. What remains solves the emptier board, as fewer cars are never more
// in the way. So an emptier board never needs more moves than the real one, and if
// it has no solution, the real one has none. One real move is at most one move there,
// so it changes the bound by one at most, which A* relies on.
//
// The lanes to keep are found by trial, as from left to right above: solve the
// emptier board, put back the lane that is most in the way of that solution, and
// repeat while the states fit in memory.

import (
	"context"
	"math"
	"slices"
)

const (
	// boundShare is the part of the memory, one in so many, that bounds take.
	boundShare = 4
	unreached  = math.MaxUint16
)

// measure fills t with every state that the start reaches, and sets each one's
// moves to its distance from a goal, or to unreached, and its parent to the next
// state on the way. It returns a farthest state's index, or -1 if there is no
// goal; ok is false if the states outnumber limit.
func (sp *space) measure(ctx context.Context, t *table, limit int) (farthest int32, ok bool) {
	t.restart(limit)
	var buf [maxSlides]state
	var queue []int32
	for at := int32(0); int(at) < len(t.nodes); at++ {
		if !t.proceed(ctx) {
			return -1, false
		}
		n := &t.nodes[at]
		n.moves = unreached
		if sp.solved(n.state) {
			n.moves, queue = 0, append(queue, at)
		}
		for _, s := range sp.neighbors(n.state, &buf) {
			if index, slot := t.find(s); index < 0 {
				t.add(slot, node{state: s})
			}
		}
	}
	if queue == nil {
		return -1, true
	}
	// Every slide can be undone, so a search from the goals needs no other moves.
	queue = slices.Grow(queue, len(t.nodes)-len(queue))
	for head := 0; len(queue) < len(t.nodes); head++ {
		if head%pollEvery == 0 && ctx.Err() != nil {
			return -1, false
		}
		n := t.nodes[queue[head]]
		for _, s := range sp.neighbors(n.state, &buf) {
			if index, _ := t.find(s); t.nodes[index].moves == unreached {
				t.nodes[index].moves, t.nodes[index].parent = n.moves+1, queue[head]
				queue = append(queue, index)
			}
		}
	}
	return queue[len(queue)-1], true
}

// A relaxation is the board with only some of its lanes, solved exactly.
type relaxation struct {
	mask      state // the kept lanes' bits
	distances *table
	spare     *table // for the next try, which may not fit
}

func newRelaxation(memory int64) *relaxation {
	capacity := memory / boundShare / 2 / (nodeBytes + 2*queueBytes)
	return &relaxation{distances: newTable(capacity), spare: newTable(capacity)}
}

func laneMask(lane int) state { return start.with(lane, maxLayouts-1) }

// estimate returns a lower bound on the moves from s, which the start reaches.
func (r *relaxation) estimate(s state) int {
	index, _ := r.distances.find(s & r.mask)
	return int(r.distances.nodes[index].moves)
}

// plan returns a shortest solution of the emptier board.
func (r *relaxation) plan() []state {
	path := []state{start}
	for n := r.distances.nodes[0]; n.moves > 0; {
		n = r.distances.nodes[n.parent]
		path = append(path, n.state)
	}
	return path
}

// only returns the space without the lanes outside mask.
func (sp *space) only(mask state) *space {
	part := &space{lanes: make([]lane, len(sp.lanes)), goal: sp.goal}
	for i := range sp.lanes {
		if mask&laneMask(i) != 0 {
			part.lanes[i] = sp.lanes[i]
		}
	}
	return part
}

// worstBlocker returns the lane outside mask that blocks most slides of path
// when its cars stay where they start, or -1 if none blocks any.
func (sp *space) worstBlocker(path []state, mask state) int {
	worst, most := -1, 0
	for i := range sp.lanes {
		if mask&laneMask(i) != 0 {
			continue
		}
		var alone traffic
		alone[sp.lanes[i].axis^1] = sp.lanes[i].crossing[0]
		blocked := 0
		for step, to := range path[1:] {
			from := path[step]
			moved := changedLane(from, to)
			if sp.lanes[moved].slides(from.layout(moved), &alone)&(1<<to.layout(moved)) == 0 {
				blocked++
			}
		}
		if blocked > most {
			worst, most = i, blocked
		}
	}
	return worst
}

// refine puts lanes back into r while it has at most limit states.
func (se *search) refine(r *relaxation, limit int) {
	for !se.done() {
		lane := 0
		if r.mask != 0 {
			plan := r.plan()
			if lane = se.worstBlocker(plan, r.mask); lane < 0 {
				se.learn(plan, 0) // it works on the real board too
				return
			}
		}
		mask := r.mask | laneMask(lane)
		farthest, ok := se.only(mask).measure(se.ctx, r.spare, limit)
		if !ok {
			return
		}
		if se.hopeless = farthest < 0; se.hopeless {
			return
		}
		r.mask, r.distances, r.spare = mask, r.spare, r.distances
		se.learn(nil, r.estimate(start))
	}
}

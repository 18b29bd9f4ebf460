package rushhour

import (
	"context"

	"github.com/unstuck/unstuck/solver"
)

const pollEvery = 1 << 10

// Search looks for the fewest moves, and among those for the fewest squares.
func (b *Board) Search(ctx context.Context, opts solver.Options) solver.Result {
	if b.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	sp := newSpace(b)
	if sp.goal == 0 {
		return solver.Result{Status: solver.Unsolvable}
	}
	t := newTable(int(opts.Memory / nodeBytes))
	goal, bound, complete := sp.breadthFirst(ctx, t)
	switch {
	case goal >= 0:
		path := t.path(goal)
		moves := make([]solver.Move, len(path)-1)
		for i := range moves {
			moves[i] = sp.slideBetween(b, path[i], path[i+1]).Move()
		}
		return solver.Result{Status: solver.Solved, Moves: moves, Optimal: true, LowerBound: len(moves)}
	case complete:
		return solver.Result{Status: solver.Unsolvable}
	}
	return solver.Result{Status: solver.GaveUp, LowerBound: bound}
}

// breadthFirst meets states in order of their distance, and prunes none.
func (sp *space) breadthFirst(ctx context.Context, t *table) (goal int32, bound int, complete bool) {
	_, slot := t.find(sp.start)
	t.add(slot, node{state: sp.start})
	goal = -1
	for at := int32(0); int(at) < len(t.nodes); at++ {
		n := t.nodes[at]
		if goal >= 0 && n.moves == t.nodes[goal].moves {
			break
		}
		if at%pollEvery == 0 && ctx.Err() != nil || !t.reserve() {
			return goal, int(n.moves) + 1, false
		}
		crossing := sp.traffic(n.state)
		for i := range sp.lanes {
			l, from := &sp.lanes[i], n.state.layout(i)
			for set := l.slides(from, &crossing); set != 0; set &= set - 1 {
				to := set.first()
				next := node{n.state.with(i, to), at, n.moves + 1, n.squares + uint16(l.distance[from][to])}
				index, slot := t.find(next.state)
				if index < 0 {
					index = int32(len(t.nodes))
					t.add(slot, next)
				} else if old := &t.nodes[index]; old.moves == next.moves && old.squares > next.squares {
					*old = next
				}
				if i == 0 && sp.solved(next.state) && (goal < 0 || next.squares < t.nodes[goal].squares) {
					goal = index
				}
			}
		}
	}
	return goal, 0, true
}

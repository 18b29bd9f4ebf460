package rushhour

// In Rush Hour, cars slide along their rows or columns, any distance in one move,
// until car A reaches the exit.
//
//	. . B .
//	A A B .  exit
//	. . C C
//	. . . .
//
// Breadth-first search lists every state that is one move from the start, then
// every new state that is one move from those, and so on. Here the first layer has C
// slid aside, the second B slid down, and the third A at the exit. The search
// prunes nothing and meets states in order of distance, so its first goal is a
// nearest one, and running out of states proves that there is none.
//
// That is all that 6 by 6 boards need. Larger boards can have billions of states,
// and go on to searches guided by a lower bound (bound.go, guided.go).

import (
	"context"

	"github.com/unstuck/unstuck/solver"
)

const (
	// plainStates is how far a board of up to 36 squares gets unguided.
	plainStates = 1 << 20
	// trialStates is how far a larger board, or a fast search, gets unguided.
	trialStates = 1 << 16
)

// A search holds what is known so far about one board.
type search struct {
	*space
	ctx      context.Context
	opts     solver.Options
	table    *table
	best     []state // the shortest solution found, from the start to a goal
	bound    int     // no solution has fewer moves
	hopeless bool    // proved to have no solution
}

// Search looks for the fewest moves. Among solutions of that length it returns
// one with the fewest squares, on 6 by 6 boards and easy larger ones.
func (b *Board) Search(ctx context.Context, opts solver.Options) solver.Result {
	if b.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	se := newSearch(ctx, b, opts)
	if !se.hopeless {
		se.breadthFirst(pick(b.width*b.height <= listSize*listSize && !opts.Fast, plainStates, trialStates))
	}
	if !se.done() {
		se.guided()
	}
	return se.result(b)
}

func newSearch(ctx context.Context, b *Board, opts solver.Options) *search {
	sp := newSpace(b)
	return &search{
		space: sp, ctx: ctx, opts: opts, bound: 1, hopeless: sp.goal == 0,
		table: newTable((opts.Memory - opts.Memory/boundShare) / (nodeBytes + queueBytes)),
	}
}

func (se *search) proved() bool { return se.best != nil && len(se.best)-1 <= se.bound }

func (se *search) done() bool {
	return se.hopeless || se.proved() || se.opts.Fast && se.best != nil || se.ctx.Err() != nil
}

// learn takes in a solution, which may be nil, and a lower bound.
func (se *search) learn(path []state, bound int) {
	better := path != nil && (se.best == nil || len(path) < len(se.best))
	if !better && bound <= se.bound {
		return
	}
	if better {
		se.best = path
	}
	se.bound = max(se.bound, bound)
	if se.opts.Progress != nil {
		se.opts.Progress(solver.Progress{Best: max(len(se.best)-1, 0), LowerBound: se.bound})
	}
}

func (se *search) result(b *Board) solver.Result {
	switch {
	case se.hopeless:
		return solver.Result{Status: solver.Unsolvable}
	case se.best == nil:
		return solver.Result{Status: solver.GaveUp, LowerBound: se.bound}
	}
	moves := make([]solver.Move, len(se.best)-1)
	for i := range moves {
		moves[i] = se.slideBetween(b, se.best[i], se.best[i+1]).Move()
	}
	return solver.Result{Status: solver.Solved, Moves: moves, Optimal: se.proved(), LowerBound: se.bound}
}

// breadthFirst keeps, for each state, the shortest way with the fewest squares.
// It finishes the layer that reaches a goal, to compare all ways of that length.
func (se *search) breadthFirst(limit int) {
	t, goal := se.table, int32(0)
	t.restart(limit)
	var buf [maxSlides]state
	for at := int32(0); int(at) < len(t.nodes); at++ {
		n := t.nodes[at]
		if goal > 0 && n.moves == t.nodes[goal].moves {
			break
		}
		if !t.proceed(se.ctx) {
			if goal > 0 {
				break
			}
			se.learn(nil, int(n.moves)+1)
			return
		}
		for _, s := range se.neighbors(n.state, &buf) {
			index, slot := t.find(s)
			if index >= 0 && t.nodes[index].moves <= n.moves {
				continue
			}
			next := node{s, at, n.moves + 1, n.squares + se.squares(n.state, s)}
			if index < 0 {
				index = t.add(slot, next)
			} else if next.squares < t.nodes[index].squares {
				t.nodes[index] = next
			}
			if se.solved(s) && (goal == 0 || next.squares < t.nodes[goal].squares) {
				goal = index
			}
		}
	}
	if se.hopeless = goal == 0; !se.hopeless {
		se.learn(t.path(goal), int(t.nodes[goal].moves))
	}
}

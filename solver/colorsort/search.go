package colorsort

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/solver"
)

// Search implements [solver.Puzzle]. Call [solver.Solve] instead.
func (b *Board) Search(ctx context.Context, opts solver.Options) solver.Result {
	if b.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	// A* under a consistent bound: the first goal taken from the queue is a nearest one.
	type node struct {
		board *Board
		moves []solver.Move
	}
	open := map[int][]node{b.LowerBound(): {{board: b}}}
	closed := map[string]bool{}
	for f := b.LowerBound(); len(open) > 0; {
		if len(open[f]) == 0 {
			delete(open, f)
			f++
			continue
		}
		if ctx.Err() != nil || int64(len(closed))*4096 > opts.Memory {
			return solver.Result{Status: solver.GaveUp, LowerBound: b.LowerBound()}
		}
		n := open[f][len(open[f])-1]
		open[f] = open[f][:len(open[f])-1]
		if _, _, _, ok := n.board.Uncovered(); ok {
			return solver.Result{Status: solver.Uncover, Moves: n.moves, Gamble: len(n.moves) > 0}
		}
		if n.board.Solved() {
			return solver.Result{Status: solver.Solved, Moves: n.moves, Optimal: true, LowerBound: len(n.moves)}
		}
		var tubes []string
		for t, mark := range b.marks {
			tubes = append(tubes, string(n.board.tube(t))+"\x00"+string(mark)+"\x00")
		}
		slices.Sort(tubes)
		key := ""
		for _, tube := range tubes {
			key += tube
		}
		if closed[key] {
			continue
		}
		closed[key] = true
		for from := range b.marks {
			for to := range b.marks {
				if next, err := n.board.Apply(Pour(from, to)); err == nil {
					child := node{next.(*Board), append(slices.Clip(n.moves), Pour(from, to))}
					g := max(f, len(child.moves)+child.board.LowerBound())
					open[g] = append(open[g], child)
				}
			}
		}
	}
	return solver.Result{Status: solver.Unsolvable}
}

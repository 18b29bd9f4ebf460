package sokoban

import (
	"context"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban/internal/race"
)

// Search looks for the fewest pushes, or with opts.Fast for any solution. Call
// [solver.Solve] instead.
func (l *Level) Search(ctx context.Context, opts solver.Options) solver.Result {
	if l.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	m := l.maze()
	if m == nil {
		return solver.Result{Status: solver.Unsolvable}
	}
	switch out := race.Run(ctx, m, opts); {
	case out.Pushes != nil:
		return solver.Result{Status: solver.Solved, Moves: l.spell(out.Pushes), Optimal: out.Bound == len(out.Pushes), LowerBound: out.Bound}
	case out.Unsolvable:
		return solver.Result{Status: solver.Unsolvable}
	default:
		return solver.Result{Status: solver.GaveUp, LowerBound: out.Bound}
	}
}

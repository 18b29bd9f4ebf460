package sokoban

import (
	"context"

	"github.com/unstuck/unstuck/solver"
)

// Search finds the fewest pushes by breadth-first search.
func (l *Level) Search(ctx context.Context, opts solver.Options) solver.Result {
	if l.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	type node struct {
		*Level
		moves []solver.Move
	}
	seen := map[string]bool{}
	for queue := []node{{Level: l}}; len(queue) > 0; queue = queue[1:] {
		if ctx.Err() != nil || int64(len(seen)*(3*len(l.boxes)+500)) > opts.Memory {
			return solver.Result{Status: solver.GaveUp}
		}
		n := queue[0]
		walks := map[int]string{n.pusher: ""}
		for area := []int{n.pusher}; len(area) > 0; area = area[1:] {
			for d, step := range l.steps() {
				to := area[0] + step
				if _, ok := walks[to]; ok || l.squares[to] == Wall {
					continue
				}
				if !n.boxes[to] {
					walks[to] = walks[area[0]] + lurd[d:d+1]
					area = append(area, to)
					continue
				}
				move := solver.Move(walks[area[0]] + "LURD"[d:d+1])
				next, err := n.Apply(move)
				if err != nil || seen[next.String()] {
					continue
				}
				seen[next.String()] = true
				moves := append(n.moves[:len(n.moves):len(n.moves)], move)
				if next.Solved() {
					return solver.Result{Status: solver.Solved, Moves: moves, Optimal: true, LowerBound: len(moves)}
				}
				queue = append(queue, node{next.(*Level), moves})
			}
		}
	}
	return solver.Result{Status: solver.Unsolvable}
}

package sokoban

import (
	"slices"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

func (l *Level) cell(i int) maze.Cell { return maze.Cell(i/l.width*maze.Stride + i%l.width) }

func (l *Level) index(c maze.Cell) int { return int(c/maze.Stride)*l.width + int(c%maze.Stride) }

// maze returns the level as the searches see it, or nil if a box or goal that
// is walled off makes it unsolvable.
func (l *Level) maze() *maze.Maze {
	floor, goals, boxes := make(maze.Set, l.height), make(maze.Set, l.height), make(maze.Set, l.height)
	for i, square := range l.squares {
		if square >= Floor {
			floor.Add(l.cell(i))
		}
		if square == Goal {
			goals.Add(l.cell(i))
		}
		if l.boxes[i] {
			boxes.Add(l.cell(i))
		}
	}
	return maze.New(floor, goals, maze.Position{Boxes: boxes, Pusher: l.cell(l.pusher)}, maze.None)
}

// spell writes each push as a move, with a shortest walk before it.
func (l *Level) spell(pushes []maze.Push) []solver.Move {
	moves := make([]solver.Move, len(pushes))
	boxes, pusher, steps := slices.Clone(l.boxes), l.pusher, l.steps()
	// The search for each walk runs from its end, so heading holds the way on.
	heading, visited := make([]uint8, len(boxes)), make([]int, len(boxes))
	var queue []int
	var word []byte
	for n, push := range pushes {
		stand := l.index(push.Stand())
		queue, visited[stand] = append(queue[:0], stand), n+1
		for i := 0; i < len(queue) && visited[pusher] != n+1; i++ {
			for d, step := range steps {
				if from := queue[i] - step; visited[from] != n+1 && l.squares[from] != Wall && !boxes[from] {
					visited[from], heading[from] = n+1, uint8(d)
					queue = append(queue, from)
				}
			}
		}
		// If a search erred and there is no walk, the replay reports the bare push.
		for word = word[:0]; pusher != stand && visited[pusher] == n+1; pusher += steps[heading[pusher]] {
			word = append(word, lurd[heading[pusher]])
		}
		moves[n] = solver.Move(append(word, "LURD"[push.Dir]))
		pusher = l.index(push.From)
		boxes[pusher], boxes[l.index(push.To())] = false, true
	}
	return moves
}

package sokoban

import (
	"context"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban/internal/design"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// specFor grades by the fewest pushes. Any other difficulty is medium.
func specFor(d solver.Difficulty) design.Spec {
	switch d {
	case solver.Easy:
		return design.Spec{Width: 5, Height: 5, Boxes: 2, MinPushes: 6, MaxPushes: 11, Choices: 4}
	case solver.Hard:
		return design.Spec{Width: 7, Height: 6, Boxes: 4, MinPushes: 26, MaxPushes: 50, Choices: 5}
	}
	return design.Spec{Width: 6, Height: 6, Boxes: 3, MinPushes: 14, MaxPushes: 22, Choices: 12}
}

func generate(ctx context.Context, seed uint64, d solver.Difficulty) (solver.Puzzle, error) {
	m := design.Make(maze.NewMeter(ctx), seed, specFor(d))
	if m == nil {
		return nil, ctx.Err()
	}
	l, err := build(draw(m))
	if err != nil {
		return nil, err
	}
	return l, nil
}

// draw writes m in the standard symbols, with a wall all round its floor.
func draw(m *maze.Maze) []string {
	rows := make([]string, len(m.Floor))
	for y := range rows {
		near := m.Floor[max(y-1, 0)] | m.Floor[y] | m.Floor[min(y+1, len(rows)-1)]
		near |= near<<1 | near>>1
		row := make([]byte, maze.Stride)
		for x := range row {
			c, square := maze.Cell(y*maze.Stride+x), Outside
			switch {
			case m.Goals.Has(c):
				square = Goal
			case m.Floor.Has(c):
				square = Floor
			case near>>x&1 != 0:
				square = Wall
			}
			row[x] = symbol(square, m.Start.Boxes.Has(c), c == m.Start.Pusher)
		}
		rows[y] = string(row)
	}
	return rows
}

package colorsort

import (
	"context"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

func deal(ctx context.Context, order puzzle.Order) (solver.Puzzle, error) {
	size := colorsort.Size{Colors: order.Colors, Empty: order.Empty, Height: order.Height}
	return colorsort.Generate(ctx, size, order.Seed)
}

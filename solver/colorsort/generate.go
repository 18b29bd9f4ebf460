package colorsort

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/unstuck/unstuck/solver"
)

// A Size gives the shape of a board to generate.
type Size struct {
	// Colors is the number of colours, and of tubes that start full.
	Colors int
	// Empty is the number of tubes that start empty.
	Empty int
	// Height is the number of cells in a tube.
	Height int
}

// Generate returns a random solvable board, the same for a seed on every machine.
func Generate(ctx context.Context, size Size, seed uint64) (*Board, error) {
	if size.Colors < 2 || size.Empty < 1 || size.Height < 2 || size.Height > maxHeight || size.Colors > maxTubes-size.Empty {
		return nil, fmt.Errorf("a board needs 2 colours, 1 empty tube and a height of 2, and has at most %d tubes of height %d", maxTubes, maxHeight)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for ctx.Err() == nil {
		d := Draft{Tubes: make([]Tube, size.Colors+size.Empty), Height: size.Height}
		for i, n := range random.Perm(size.Colors * size.Height) {
			tube := &d.Tubes[i/size.Height]
			tube.Colors = append(tube.Colors, fmt.Sprint("c", n/size.Height+1))
		}
		if b := build(d); b.Search(ctx, solver.Options{Memory: 256 << 20}).Status == solver.Solved {
			return b, nil
		}
	}
	return nil, ctx.Err()
}

func generateGraded(ctx context.Context, seed uint64, d solver.Difficulty) (solver.Puzzle, error) {
	colors := map[solver.Difficulty]int{solver.Easy: -3, solver.Hard: 3}[d] + 7
	b, err := Generate(ctx, Size{Colors: colors, Empty: 2, Height: 4}, seed)
	if err != nil {
		return nil, err
	}
	return b, nil
}

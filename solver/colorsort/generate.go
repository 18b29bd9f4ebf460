package colorsort

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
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

func (s Size) check() error {
	switch {
	case s.Colors < 2:
		return say.Error("sort_generate.too_few_colors", "Colors", s.Colors)
	case s.Empty < 1:
		return say.Error("sort_generate.no_empty_tube")
	case s.Height < minHeight || s.Height > maxHeight:
		return say.Error("sort_generate.bad_height", "Least", minHeight, "Most", maxHeight, "Height", s.Height)
	case s.Colors > maxTubes-s.Empty:
		return say.Error("sort_generate.too_many_tubes", "Colors", s.Colors, "Count", s.Empty, "Limit", maxTubes)
	}
	return nil
}

// Work is limited in nodes, never in time, so that every machine makes the same choices.
const (
	shuffles     = 64
	shuffleNodes = 1 << 16
	swapsPerCell = 4
	maxSwaps     = 2048
	swapNodes    = 1 << 11
)

// Generate returns a random board that is solvable and not yet solved, the same
// for a seed on every machine. It fails for a size that has no such board or is
// over the limits, and if ctx ends first.
//
// The board is a plain shuffle where one soon turns out solvable. With too few
// empty tubes for that, it is a sorted board mixed by swapping cells, each swap
// kept only if the board stays solvable.
func Generate(ctx context.Context, size Size, seed uint64) (*Board, error) {
	if err := size.check(); err != nil {
		return nil, err
	}
	return deal(ctx, size, rand.NewPCG(seed, 0))
}

func deal(ctx context.Context, size Size, source *rand.PCG) (*Board, error) {
	cells := make([]byte, size.Colors*size.Height)
	for i := range cells {
		cells[i] = byte(i / size.Height)
	}
	p := &search.Problem{Height: size.Height, Colors: size.Colors, Tubes: slices.Collect(slices.Chunk(cells, size.Height))}
	p.Tubes = append(p.Tubes, make([][]byte, size.Empty)...)

	found := false
	for try := 0; try < shuffles && !found && ctx.Err() == nil; try++ {
		search.Shuffle(cells, source)
		found = !sorted(p) && search.Solvable(ctx, p, shuffleNodes)
	}
	if !found {
		slices.Sort(cells)
		for swaps := 0; (swaps < min(swapsPerCell*len(cells), maxSwaps) || sorted(p)) && ctx.Err() == nil; swaps++ {
			i, j := source.Uint64()%uint64(len(cells)), source.Uint64()%uint64(len(cells))
			cells[i], cells[j] = cells[j], cells[i]
			if !search.Solvable(ctx, p, swapNodes) {
				cells[i], cells[j] = cells[j], cells[i]
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	names := colorNames(size.Colors)
	d := Draft{Tubes: make([]Tube, len(p.Tubes)), Height: size.Height}
	for t, tube := range p.Tubes {
		for _, color := range slices.Backward(tube) {
			d.Tubes[t].Colors = append(d.Tubes[t].Colors, names[color])
		}
	}
	return build(d), nil
}

func sorted(p *search.Problem) bool {
	return !slices.ContainsFunc(p.Tubes, func(tube []byte) bool { return topRun(tube) < len(tube) })
}

// colorNames returns everyday names if there are enough of them, and else c1, c2 and so on.
func colorNames(n int) []string {
	names := strings.Fields("red blue green yellow purple orange pink cyan brown grey lime navy teal white olive maroon")
	if n <= len(names) {
		return names[:n]
	}
	names = make([]string, n)
	for i := range names {
		names[i] = "c" + strconv.Itoa(i+1)
	}
	return names
}

// A grade is a size and the lengths that its shortest solution may have.
type grade struct {
	colors, shortest, longest int
}

func gradeOf(d solver.Difficulty) grade {
	switch d {
	case solver.Easy:
		return grade{colors: 4, shortest: 10, longest: 13}
	case solver.Hard:
		return grade{colors: 12, shortest: 39, longest: 48}
	}
	return grade{colors: 7, shortest: 21, longest: 25}
}

// generateGraded is [solver.Kind.Generate].
func generateGraded(ctx context.Context, seed uint64, d solver.Difficulty) (solver.Puzzle, error) {
	b, err := GenerateGraded(ctx, seed, d)
	if err != nil {
		return nil, err
	}
	return b, nil
}

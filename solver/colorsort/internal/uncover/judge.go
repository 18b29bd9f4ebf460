package uncover

import (
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort/internal/obstacle"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// A judge reports whether a colouring can be solved after a route, which may be nil.
type judge func(coloring Deck, after *obstacle.Route) bool

// classicJudge asks the border search, which is several times as fast. Hidden cells
// never move, so a colouring fits the end of a route as it does the start.
func classicJudge(m *search.Meter, p *search.Problem) judge {
	borders, board := search.NewJudge(m), *p
	board.Tubes = make([][]byte, len(p.Tubes))
	return func(coloring Deck, after *obstacle.Route) bool {
		tubes, colors := p.Tubes, coloring.Cells
		if after != nil {
			tubes = after.End
		}
		for t, cells := range tubes {
			board.Tubes[t], colors = fill(board.Tubes[t], cells, colors)
		}
		return borders.Solvable(&board)
	}
}

func obstacleJudge(m *search.Meter, p *obstacle.Problem) judge {
	exact, board := obstacle.NewJudge(m), *p
	board.Tubes = slices.Clone(p.Tubes)
	for t := range board.Tubes {
		board.Tubes[t].Cells = nil
	}
	return func(coloring Deck, after *obstacle.Route) bool {
		colors := coloring.Cells
		for t := range p.Tubes {
			board.Tubes[t].Cells, colors = fill(board.Tubes[t].Cells, p.Tubes[t].Cells, colors)
		}
		board.Portions = coloring.Portions
		return exact.Solvable(&board, after)
	}
}

// fill copies cells into buffer with the first colours for the hidden ones, and
// also returns the colours that are left.
func fill(buffer, cells, colors []byte) (filled, left []byte) {
	filled = append(buffer[:0], cells...)
	for i, c := range filled {
		if c == obstacle.Unknown {
			filled[i], colors = colors[0], colors[1:]
		}
	}
	return filled, colors
}

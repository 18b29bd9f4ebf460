package colorsort

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// narrate names the colour that each move carries, and joins the moves
// that carry balls of one colour between the same two tubes.
func narrate(p solver.Puzzle, moves []solver.Move) []puzzle.Step {
	board := p.(*colorsort.Board)
	labels := palette.Labels(colorNames(board))
	var steps []puzzle.Step
	var last string
	start := 0
	for i, m := range moves {
		from, to, err := colorsort.ParsePour(m)
		next, illegal := board.Apply(m)
		if err != nil || illegal != nil {
			return append(steps, puzzle.PlainSteps(moves[i:])...)
		}
		color := board.Draft().Tubes[from].Colors[0]
		name := puzzle.Name(color)
		if puzzle.Altered(color) {
			name += " [" + labels[color] + "]"
		}
		text := name + " " + string(colorsort.Pour(from, to))
		if text == last {
			steps[len(steps)-1] = puzzle.Step{Moves: moves[start : i+1 : i+1], Text: say.Verbatim(fmt.Sprintf("%s ×%d", text, i+1-start))}
		} else {
			steps = append(steps, puzzle.Step{Moves: moves[i : i+1 : i+1], Text: say.Verbatim(text)})
			last, start = text, i
		}
		board = next.(*colorsort.Board)
	}
	return steps
}

func summarise(p solver.Puzzle, res solver.Result) puzzle.Summary {
	board := p.(*colorsort.Board)
	summary := puzzle.Summary{Legend: puzzle.Legend(colorNames(board))}
	if len(res.Moves) > 0 {
		summary.Length = puzzle.CountSteps(len(res.Moves))
	}
	// The step list is shorter than the count of moves when it joins balls.
	if board.Draft().Rules == colorsort.Ball {
		if steps := len(narrate(p, res.Moves)); steps < len(res.Moves) {
			summary.Minimised = puzzle.CountMoves(len(res.Moves))
			summary.Length = say.Join(", ", summary.Minimised, puzzle.CountSteps(steps))
		}
	}
	return summary
}

// Labelled returns the colour that pictures of board mark with label, in any
// letter case, or nothing.
func Labelled(board *colorsort.Board, label string) string {
	labels := palette.Labels(colorNames(board))
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		if strings.EqualFold(labels[name], label) {
			return name
		}
	}
	return ""
}

// colorNames returns a board's colours in order of first appearance.
func colorNames(b *colorsort.Board) (names []string) {
	for _, tube := range b.Draft().Tubes {
		for _, name := range tube.Colors {
			if name != colorsort.Hidden && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

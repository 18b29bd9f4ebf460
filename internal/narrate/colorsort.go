package narrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// colorSortSteps names the colour that each move carries, and joins the moves
// that carry balls of one colour between the same two tubes.
func colorSortSteps(p solver.Puzzle, moves []solver.Move) []Step {
	board, ok := p.(*colorsort.Board)
	if !ok {
		return plainSteps(moves)
	}
	labels := colorLabels(board)
	var steps []Step
	var last string
	start := 0
	for i, m := range moves {
		from, to, err := colorsort.ParsePour(m)
		next, illegal := board.Apply(m)
		if err != nil || illegal != nil {
			return append(steps, plainSteps(moves[i:])...)
		}
		color := board.Draft().Tubes[from].Colors[0]
		name := Name(color)
		if altered(color) {
			name += " [" + labels[color] + "]"
		}
		text := name + " " + string(colorsort.Pour(from, to))
		if text == last {
			steps[len(steps)-1] = Step{Moves: moves[start : i+1 : i+1], Text: fmt.Sprintf("%s ×%d", text, i+1-start)}
		} else {
			steps = append(steps, Step{Moves: moves[i : i+1 : i+1], Text: text})
			last, start = text, i
		}
		board = next.(*colorsort.Board)
	}
	return steps
}

func describeColorSort(p solver.Puzzle, res solver.Result) Summary {
	summary := plainSummary(res)
	board, ok := p.(*colorsort.Board)
	if !ok {
		return summary
	}
	// The step list is shorter than the count of moves when it joins balls.
	if board.Draft().Rules == colorsort.Ball && len(res.Moves) > 0 {
		if steps := len(colorSortSteps(p, res.Moves)); steps < len(res.Moves) {
			summary.Length = Count(len(res.Moves), "move", "moves") + ", " + Count(steps, "step", "steps")
		}
	}
	summary.Legend = legend(colorLabels(board))
	return summary
}

// legend explains the colours' labels that people would not guess.
func legend(labels map[string]string) string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		if !palette.Obvious(name, labels[name]) {
			entries = append(entries, labels[name]+" = "+Name(name))
		}
	}
	slices.Sort(entries)
	return strings.Join(entries, ", ")
}

// Labelled returns the colour that pictures of board mark with label, in any
// letter case, or nothing.
func Labelled(board *colorsort.Board, label string) string {
	labels := colorLabels(board)
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		if strings.EqualFold(labels[name], label) {
			return name
		}
	}
	return ""
}

func colorLabels(board *colorsort.Board) map[string]string {
	var names []string
	for _, tube := range board.Draft().Tubes {
		names = append(names, tube.Colors...)
	}
	return palette.Labels(names)
}

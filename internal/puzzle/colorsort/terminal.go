package colorsort

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/tubes"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

var terminal = puzzle.Terminal{
	Draw: drawText, Trace: trace, Remarks: remarks, WithRules: withRules,
	Manual: func(solver.Puzzle) string { return "Type two tube numbers, from and to, and Enter: 1 2." },
}

func withRules(p solver.Puzzle, rules string) (solver.Puzzle, error) {
	return p.(*colorsort.Board).WithRules(colorsort.Rules(rules)), nil
}

func remarks(p solver.Puzzle, res solver.Result) (said []string) {
	board := p.(*colorsort.Board)
	if res.Status == solver.GaveUp && isSealed(board.Draft()) {
		return []string{"No tube has a free slot, so nothing can move, and only the hidden cells can tell whether it is sorted."}
	}
	for i, m := range res.Moves {
		next, err := board.Apply(m)
		if err != nil {
			return said
		}
		for _, t := range next.(*colorsort.Board).Opened(board) {
			said = append(said, fmt.Sprintf("At step %d, %s.", i+1, opening(board.Draft().Tubes[t].Barrier, t)))
		}
		board = next.(*colorsort.Board)
	}
	if res.Status == solver.Uncover {
		said = append(said, whereToLook(board)...)
	}
	if res.Gamble {
		said = append(said, "If you have to restart the level, write each cell that you saw and that is covered again as ?red.")
	}
	return said
}

// whereToLook names the hidden cells that the game now shows.
func whereToLook(board *colorsort.Board) (said []string) {
	d := board.Draft()
	for _, cell := range board.UncoveredCells() {
		where := "on top of"
		if cell.Level+1 < len(d.Tubes[cell.Tube].Colors) {
			where = "in"
		}
		said = append(said, fmt.Sprintf(
			"Then see what is %s tube %d: write it for the ? in cell %d from the bottom, and solve again.", where, cell.Tube+1, cell.Level+1))
	}
	if len(said) == 0 {
		return []string{"Then see whether the game shows a tube as finished, write what it shows, and solve again."}
	}
	return said
}

// isSealed reports whether a board has hidden cells and no room.
func isSealed(d colorsort.Draft) (hidden bool) {
	for t, tube := range d.Tubes {
		if len(tube.Colors) < tubes.Size(d, t) {
			return false
		}
		hidden = hidden || slices.Contains(tube.Colors, colorsort.Hidden)
	}
	return hidden
}

func trace(start solver.Puzzle) (state func(solver.Puzzle) (string, int), legend string) {
	symbols, legend := traceSymbols(colorNames(start.(*colorsort.Board)))
	return func(p solver.Puzzle) (string, int) {
		board := p.(*colorsort.Board)
		return barred(board.Draft(), symbols), board.LowerBound()
	}, legend
}

// barred writes the tubes bottom first between bars.
func barred(d colorsort.Draft, symbols map[string]string) string {
	var line strings.Builder
	for t, tube := range d.Tubes {
		line.WriteByte('|')
		for _, name := range slices.Backward(tube.Colors) {
			line.WriteString(symbols[name])
		}
		line.WriteString(strings.Repeat(" ", tubes.Size(d, t)-len(tube.Colors)))
	}
	return line.String() + "|"
}

// traceSymbols gives each colour one character: its initial if all differ, and
// else the next in a list. The legend is empty if the names are the symbols.
func traceSymbols(names []string) (symbols map[string]string, legend string) {
	const inOrder = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz%&"
	var initials []rune
	for _, name := range names {
		if r := []rune(name)[0]; (unicode.IsLetter(r) || unicode.IsDigit(r)) && !slices.Contains(initials, r) {
			initials = append(initials, r)
		}
	}
	if len(initials) < len(names) {
		initials = []rune(inOrder)
	}
	symbols = map[string]string{colorsort.Hidden: colorsort.Hidden}
	var entries []string
	for i, name := range names {
		if symbols[name] = string(initials[i]); symbols[name] != name {
			entries = append(entries, symbols[name]+" = "+name)
		}
	}
	return symbols, strings.Join(entries, ", ")
}

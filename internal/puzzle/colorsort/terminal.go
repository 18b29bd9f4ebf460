package colorsort

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

var terminal = puzzle.Terminal{
	Draw: drawText, Trace: trace, Remarks: remarks, WithRules: withRules, Plays: "colour sort without hidden cells",
	Manual: func(solver.Puzzle) string { return "Type two tube numbers, from and to, and Enter: 1 2." },
}

func withRules(p solver.Puzzle, rules string) (solver.Puzzle, error) {
	return p.(*colorsort.Board).WithRules(colorsort.Rules(rules)), nil
}

func remarks(p solver.Puzzle, res solver.Result) []string {
	if res.Status == solver.GaveUp && isSealed(p.(*colorsort.Board).Draft()) {
		return []string{"No tube has a free slot, so nothing can move, and only the hidden cells can tell whether it is sorted."}
	}
	if end, err := solver.Replay(p, res.Moves); err == nil && res.Status == solver.Uncover {
		if cell, _, _, ok := end.(*colorsort.Board).Uncovered(); ok {
			return []string{fmt.Sprintf(
				"Then see what is on top of tube %d: write it for the ? in cell %d from the bottom, and solve again.",
				cell.Tube+1, cell.Level+1)}
		}
	}
	return nil
}

// isSealed reports whether a board has hidden cells and no room.
func isSealed(d colorsort.Draft) (hidden bool) {
	for _, tube := range d.Tubes {
		if len(tube.Colors) < d.Height {
			return false
		}
		hidden = hidden || slices.Contains(tube.Colors, colorsort.Hidden)
	}
	return hidden
}

func drawText(v puzzle.Screen, p solver.Puzzle, picked string) string {
	b := p.(*colorsort.Board)
	const tubeWidth = len("| ab | ")
	d := b.Draft()
	swatches := palette.Assign(colorNames(b), v.Look.Colors)
	fit := max(v.Columns/tubeWidth, 1)
	rows := (len(d.Tubes) + fit - 1) / fit
	var out strings.Builder
	number := 0
	for row := range slices.Chunk(d.Tubes, (len(d.Tubes)+rows-1)/rows) {
		for level := d.Height; level > 0; level-- {
			for _, tube := range row {
				cell := "    "
				if level <= len(tube.Colors) {
					s := swatches[tube.Colors[len(tube.Colors)-level]]
					cell = v.On(s.Color, fmt.Sprintf(" %-2s ", s.Label))
				}
				out.WriteString("│" + cell + "│ ")
			}
			out.WriteByte('\n')
		}
		out.WriteString(strings.Repeat("╰────╯ ", len(row)) + "\n")
		for _, tube := range row {
			number++
			label := " " + strconv.Itoa(number)
			if label[1:] == picked {
				label = "[" + picked + "]"
			}
			fmt.Fprintf(&out, " %-6s", label+string(tube.Mark))
		}
		out.WriteByte('\n')
	}
	return out.String()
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
	for _, tube := range d.Tubes {
		line.WriteByte('|')
		for _, name := range slices.Backward(tube.Colors) {
			line.WriteString(symbols[name])
		}
		line.WriteString(strings.Repeat(" ", d.Height-len(tube.Colors)))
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

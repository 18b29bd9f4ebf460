package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// traceOf returns a line for each state of a solution: the state, the moves made
// and a lower bound on those left.
func traceOf(p solver.Puzzle, res solver.Result) (lines []string, legend string) {
	var symbols map[string]string
	if board, ok := p.(*colorsort.Board); ok {
		symbols, legend = traceSymbols(colorNames(board))
	}
	for made := 0; ; made++ {
		state, left := strings.ReplaceAll(p.String(), "\n", " / "), max(res.LowerBound-made, 0)
		if board, ok := p.(*colorsort.Board); ok {
			state, left = barred(board.Draft(), symbols), board.LowerBound()
		}
		lines = append(lines, fmt.Sprintf("%s %2d %2d", state, made, left))
		if made == len(res.Moves) {
			return lines, legend
		}
		p = after(p, res.Moves[made])
	}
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

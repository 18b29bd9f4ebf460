// Package text holds the text handling that the puzzle parsers share.
package text

import (
	"strings"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/solver"
)

// MaxPuzzle is the most bytes that one puzzle's text may take.
const MaxPuzzle = reading.MaxPuzzle

// ErrTooLong refuses a text of more than MaxPuzzle bytes.
var ErrTooLong = reading.ErrTooLong

var breaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", " / ", "\n")

// Lines splits s at every kind of line ending, and at " / ", which stands for
// one where a chat client offers only a single line. At either end of a line,
// that slash may have lost a space.
func Lines(s string) []string {
	lines := strings.Split(breaks.Replace(s), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimSuffix(line, " /"), "/ ")
	}
	return lines
}

// Parser makes a [solver.Kind]'s Parse of a package's own, whose nil pointer
// must not become a puzzle that is not nil.
func Parser[P solver.Puzzle](parse func(string) (P, error)) func(string) (solver.Puzzle, error) {
	return func(s string) (solver.Puzzle, error) {
		p, err := parse(s)
		if err != nil {
			return nil, err
		}
		return p, nil
	}
}

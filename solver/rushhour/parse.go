package rushhour

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A line is a line that is not blank, numbered from 1 as it was typed.
type line struct {
	number int
	text   string
}

var errNoBoard = say.Error("rushhour.no_board")

func linesOf(s string) ([]line, error) {
	if len(s) > text.MaxPuzzle {
		return nil, text.ErrTooLong
	}
	var lines []line
	for i, l := range text.Lines(strings.ReplaceAll(s, "：", ":")) {
		if l = strings.TrimFunc(l, isGap); l != "" {
			lines = append(lines, line{i + 1, l})
		}
	}
	if len(lines) == 0 {
		return nil, errNoBoard
	}
	return lines, nil
}

// Parse reads a board of up to 8 by 8 squares, in one of three forms.
//
// A grid, as rows or on one line, spaced or not, has a letter for each car,
// ".", "o" or "-" for an empty square and "x" for a wall. The target is X if
// there is such a car, else A; "x" is the target only when neither can be.
//
// A line of Michael Fogleman's database is such a grid between two numbers.
//
// A car list, on a 6 by 6 board, is the number of cars and then a line such as
// "A4:horizontal:2" for each. Row 6 is the top, the square is the car's
// leftmost or topmost, and the first car is the target.
//
// Any of them may follow a line "exit: left", "exit: top" or "exit: bottom".
func Parse(s string) (*Board, error) {
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	exit, lines, err := cutExit(lines)
	if err != nil {
		return nil, err
	}
	return parseLines(lines, exit)
}

func parseLines(lines []line, exit Direction) (*Board, error) {
	if isList(lines) {
		return parseList(lines, exit)
	}
	return parseGrid(gridRows(lines), exit)
}

func isList(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		return strings.Contains(l.text, ":") && listLike.MatchString(l.text)
	})
}

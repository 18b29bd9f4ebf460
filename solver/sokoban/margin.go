package sokoban

import (
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/solver/internal/text"
)

var rowNumber = text.Pattern(`^\s*(\d{1,2})[.:)|]?[ \t]`)

// unwrapped returns a level without what a program, a quotation or an editor has
// put around its rows, and any other text as it is.
func unwrapped(s string) string {
	if len(s) > text.MaxPuzzle {
		return s
	}
	if grid, ok := text.FromSource(s, " "); ok {
		if _, drawn := drawingIn(grid); drawn {
			return grid
		}
	}
	lines := strings.Split(s, "\n")
	for _, margin := range []func(line string, row int) string{quoteSign, numberOfRow()} {
		bare, rows := make([]string, len(lines)), 0
		for i, line := range lines {
			if bare[i] = strings.TrimPrefix(line, margin(line, rows)); bare[i] != line && strings.Contains(line, "#") {
				rows++
			} else if startsWithWall(line) {
				return s
			}
		}
		if rows >= 3 {
			return strings.Join(bare, "\n")
		}
	}
	return s
}

func quoteSign(string, int) string { return "> " }

// numberOfRow finds numbers that count up from 0 or 1. In a run-length code they
// would be so many squares of floor.
func numberOfRow() func(line string, row int) string {
	first := 0
	return func(line string, row int) string {
		match := rowNumber().FindStringSubmatch(line)
		if match == nil {
			return ""
		}
		n, _ := strconv.Atoi(match[1]) // it has two digits at most
		if row == 0 {
			first = min(n, 1)
		}
		if n != first+row {
			return ""
		}
		return match[0]
	}
}

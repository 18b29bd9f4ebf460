package rushhour

import (
	"regexp"
	"slices"
	"strings"
)

// skipProse drops a title above the board and talk below it.
func skipProse(lines []line) []line {
	lines = slices.Clone(skipTitle(lines))
	if isList(lines) {
		for !strings.ContainsAny(lines[len(lines)-1].text, "0123456789") && !isList(lines[len(lines)-1:]) {
			lines = lines[:len(lines)-1]
		}
		return lines
	}
	slices.Reverse(lines)
	lines = skipTitle(lines)
	slices.Reverse(lines)
	return lines
}

func skipTitle(lines []line) []line {
	const mostTitleLines = 4
	for i := 0; i < mostTitleLines && len(lines) > 1 && hasTitle(lines); i++ {
		lines = lines[1:]
	}
	return lines
}

var entryStart = regexp.MustCompile(`^\pL\d+\s*:`)

// hasTitle reports whether the first line is prose rather than a row or a car
// with a slip in it. Dropping one of those would solve a different puzzle.
func hasTitle(lines []line) bool {
	if first := lines[0].text; isList(lines) {
		return !isList(lines[:1]) &&
			(listCount.MatchString(lines[1].text) || !listCount.MatchString(first) && !entryStart.MatchString(first))
	}
	lines = plain(lines)
	rest := gridRows(lines[1:])
	if len(lines) == 2 && len(rest) > 1 { // a board on one line, unless both lines are
		return len(gridRows(lines[:1])) != len(rest)
	}
	return isProse(squaresOf(lines[0].text), rest)
}

func isProse(squares []rune, below []gridRow) bool {
	if frame := string(squares); strings.HasPrefix(frame, "+-") && strings.Trim(frame, "+-") == "" {
		return true
	}
	// Each square of a true row is empty, a wall, or part of a car that goes on
	// beside it or below it.
	fits := 0
	for i, r := range squares {
		beside := i > 0 && squares[i-1] == r || i+1 < len(squares) && squares[i+1] == r
		if isEmpty(r) || r == wallMark || beside || slices.Contains(below[0].squares, r) {
			fits++
		}
	}
	switch width := usualWidth(below); {
	case len(below)+1 == width: // the line would complete a square board
		return 4*fits <= len(squares)
	case len(below) == width && len(squares) != width:
		return fits < len(squares) || !slices.Contains(squares, emptyMark)
	}
	return 2*fits <= len(squares)
}

package rushhour

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A line is a line that is not blank, numbered from 1 as it was typed.
type line struct {
	number int
	text   string
}

func linesOf(s string) ([]line, error) {
	if len(s) > text.MaxPuzzle {
		return nil, fmt.Errorf("the text is longer than the limit of %d KiB", text.MaxPuzzle>>10)
	}
	var lines []line
	for i, l := range text.Lines(s) {
		if l = strings.TrimFunc(l, isGap); l != "" {
			lines = append(lines, line{i + 1, l})
		}
	}
	if len(lines) == 0 {
		return nil, errors.New("there is no board: write a grid with a letter for each car and . for an empty square")
	}
	return lines, nil
}

// quote shows a user's text in a message, cut short if it is long.
func quote(s string) string {
	const most = 40
	if runes := []rune(s); len(runes) > most {
		s = string(runes[:most]) + "…"
	}
	return strconv.Quote(s)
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
func Parse(s string) (*Board, error) {
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	return parseLines(lines)
}

func parseLines(lines []line) (*Board, error) {
	if isList(lines) {
		return parseList(lines)
	}
	return parseGrid(lines)
}

func isList(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		return strings.Contains(l.text, ":") && listLike.MatchString(l.text)
	})
}

// A repair undoes what a keyboard or a chat client does to a grid.
type repair struct {
	apply func(string) string
	note  string
}

func repairs() []repair {
	const punctuation = "Read long dashes and ellipses as empty squares."
	return []repair{
		{func(s string) string { return s }, ""},
		{strings.NewReplacer("…", "...", "—", "--", "–", "-").Replace, punctuation},
		{strings.NewReplacer("…", "...", "—", "--", "–", "--").Replace, punctuation},
		{strings.NewReplacer("…", "...", "—", "-", "–", "-").Replace, punctuation},
		{lowerFirst, "Read each line's first letter in lower case."},
	}
}

// lowerFirst undoes the capital that a phone gives to a line in lower case.
func lowerFirst(s string) string {
	runes := []rune(s)
	if !slices.ContainsFunc(runes[1:], unicode.IsUpper) {
		runes[0] = unicode.ToLower(runes[0])
	}
	return string(runes)
}

func (r repair) of(lines []line) []line {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].text = r.apply(lines[i].text)
	}
	return lines
}

// read is Parse for text as people type it.
func read(s string) ([]solver.Reading, error) {
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	if b, err := parseLines(lines); err == nil {
		return reading(b, nil), nil
	}
	var notes []string
	for hasTitle(lines) {
		notes = []string{"Skipped the title above the board."}
		lines = lines[1:]
	}
	for _, r := range repairs() {
		if b, err := parseLines(r.of(lines)); err == nil {
			if r.note != "" {
				notes = append(notes, r.note)
			}
			return reading(b, notes), nil
		}
	}
	_, err = parseLines(plain(lines))
	return nil, err
}

// plain applies the likeliest repair of punctuation.
func plain(lines []line) []line { return repairs()[1].of(lines) }

func reading(b *Board, notes []string) []solver.Reading {
	if target := b.cars[0].Name; !b.listed && target != "X" && target != "A" {
		notes = append(notes, "Took "+target+" as the car that must get out.")
	}
	return []solver.Reading{{Puzzle: b, Notes: notes}}
}

// hasTitle reports whether the first line is prose rather than a row with a
// slip in it. Dropping a row by mistake would solve a different puzzle.
func hasTitle(lines []line) bool {
	const mostLines = 2 * listSize * listSize
	if len(lines) < 2 || len(lines) > mostLines {
		return false
	}
	if isList(lines) {
		return !isList(lines[:1]) && !listCount.MatchString(lines[0].text) && !listEntry.MatchString(lines[0].text) &&
			strings.Count(lines[0].text, ":") < 2
	}
	lines = plain(lines)
	rest := gridRows(lines[1:])
	if len(rest) > 1 && len(lines) == 2 {
		return len(gridRows(lines[:1])) != len(rest) // two whole boards are not a title and a board
	}
	return isProse(lines[0].text, rest)
}

func isProse(s string, below []gridRow) bool {
	squares := squaresOf(s)
	// Each square of a true row is empty, a wall, or part of a car that goes on
	// beside it or below it.
	fits := 0
	for i, r := range squares {
		beside := i > 0 && squares[i-1] == r || i+1 < len(squares) && squares[i+1] == r
		if isEmpty(r) || r == wallMark || beside || slices.Contains(below[0].squares, r) {
			fits++
		}
	}
	if extra := len(squares) - usualWidth(below); extra < -2 || extra > 2 {
		return fits < len(squares) || len(squares) > 2*maxSize || listCount.MatchString(s)
	}
	return 2*fits <= len(squares)
}

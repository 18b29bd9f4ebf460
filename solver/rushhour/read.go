package rushhour

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A repair undoes what a keyboard or a chat client does to a grid.
type repair struct {
	apply func(string) string
	note  say.Text
}

// punctuation reads an em dash and an en dash as so many empty squares.
func punctuation(em, en string) repair {
	return repair{strings.NewReplacer("…", "...", "—", em, "–", en).Replace, say.New("rushhour.note_dashes")}
}

// label is a row's number, or a title on the board's own line.
var label = regexp.MustCompile(`^(?:\d[.)]|[^:]{1,40}:)\s+`)

// repairsFor lists what is worth trying on lines, the likeliest first.
func repairsFor(lines []line) []repair {
	all := []repair{
		{apply: strings.Clone}, punctuation("--", "-"), punctuation("--", "--"), punctuation("-", "-"),
		{func(s string) string { return label.ReplaceAllString(s, "") }, say.New("rushhour.note_labels")},
	}
	if slices.ContainsFunc(lines, func(l line) bool { return slices.ContainsFunc([]rune(l.text)[1:], unicode.IsUpper) }) {
		return all
	}
	// A phone gives a capital to each line of a board in lower case.
	return append(all, repair{strings.ToLower, say.New("rushhour.note_capitals")})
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
	if levels := split(s); levels != nil {
		return nil, say.Error("rushhour.collection", "Count", len(levels))
	}
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	exit, lines, err := cutExit(lines)
	if err != nil {
		return nil, err
	}
	for _, board := range [][]line{lines, skipTitle(lines), skipProse(lines)} {
		for _, r := range repairsFor(board) {
			if b, err := parseLines(r.of(board), exit); err == nil {
				return readingOf(b, len(board) < len(lines), r), nil
			}
		}
	}
	_, err = parseLines(plain(skipProse(lines)), exit)
	return nil, err
}

// plain applies the likeliest repair of punctuation.
func plain(lines []line) []line { return punctuation("--", "-").of(lines) }

func readingOf(b *Board, titled bool, r repair) []solver.Reading {
	var notes []say.Text
	if titled {
		notes = append(notes, say.New("rushhour.note_skipped"))
	}
	notes = append(notes, r.note)
	if target := b.cars[0].Name; !b.listed && target != "X" && target != "A" {
		notes = append(notes, say.New("rushhour.note_target", "Car", target))
	}
	if b.width != b.height {
		notes = append(notes, say.New("rushhour.note_size", "Width", b.width, "Height", b.height))
	}
	if target := b.cars[0]; target.Name == "A" && b.walls&(b.walls>>1) != 0 && target.Row != (b.height-1)/2 {
		notes = append(notes, say.New("rushhour.note_x_walls"))
	}
	return []solver.Reading{reading.New(b, notes...)}
}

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

package rushhour

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/say"
)

const (
	emptyMark = '.'
	wallMark  = 'x'
)

func isEmpty(r rune) bool { return strings.ContainsRune(".o-_0·", r) }
func isName(r rune) bool  { return !isEmpty(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
func isGap(r rune) bool   { return unicode.IsSpace(r) || r == ',' || r == ';' }

// A gridRow is one row's squares, and the line that it was typed on.
type gridRow struct {
	line    int
	squares []rune
}

// databaseLine is Michael Fogleman's form: the number of moves, the board, and
// the number of positions that it can reach.
var databaseLine = regexp.MustCompile(`^\d+\s+(\S{16,})(?:\s+\d+)?$`)

// gridRows finds the rows in lines. A lone line is cut at its separators, or
// else into a square.
func gridRows(lines []line) []gridRow {
	if len(lines) == 1 {
		lines = unfold(lines[0])
	}
	rows := make([]gridRow, len(lines))
	for i, l := range lines {
		rows[i] = gridRow{l.number, squaresOf(l.text)}
	}
	return rows
}

func squaresOf(s string) []rune {
	return slices.DeleteFunc([]rune(s), func(r rune) bool { return isGap(r) || strings.ContainsRune(`/|[]'"`, r) })
}

func unfold(l line) []line {
	if parts := databaseLine.FindStringSubmatch(l.text); parts != nil {
		l.text = parts[1]
	}
	rows := strings.FieldsFunc(l.text, func(r rune) bool { return r == '/' || r == '|' })
	if words := strings.FieldsFunc(l.text, isGap); len(rows) < 2 && couldBeRows(words) {
		rows = words
	}
	if len(rows) < 2 || len(rows) > maxSize {
		rows = cutSquare(squaresOf(l.text))
	}
	lines := make([]line, len(rows))
	for i, row := range rows {
		lines[i] = line{l.number, row}
	}
	return lines
}

// couldBeRows reports whether words are rows whose line breaks became spaces.
func couldBeRows(words []string) bool {
	return len(words) >= 3 && len(words) <= maxSize && !slices.ContainsFunc(words, func(w string) bool {
		n := utf8.RuneCountInString(w)
		return n < 3 || n > maxSize
	})
}

func cutSquare(squares []rune) []string {
	for size := 3; size*size <= len(squares); size++ {
		if size*size == len(squares) {
			var rows []string
			for row := range slices.Chunk(squares, size) {
				rows = append(rows, string(row))
			}
			return rows
		}
	}
	return []string{string(squares)}
}

// usualWidth is the width that most rows have.
func usualWidth(rows []gridRow) int {
	votes := map[int]int{}
	best := len(rows[0].squares)
	for _, row := range rows {
		n := len(row.squares)
		if votes[n]++; votes[n] > votes[best] {
			best = n
		}
	}
	return best
}

func checkShape(rows []gridRow) error {
	width := usualWidth(rows)
	switch {
	case len(rows) == 1:
		return say.Error("rushhour.one_line_length", "Line", rows[0].line, "Count", width)
	case width > maxSize || len(rows) > maxSize:
		return say.Error("rushhour.too_large", "Width", width, "Height", len(rows), "Limit", maxSize)
	}
	for i, row := range rows {
		where := say.New("rushhour.line", "Line", row.line)
		if row.line != i+1 {
			where = say.New("rushhour.line_and_row", "Line", row.line, "Row", i+1)
		}
		for _, r := range row.squares {
			if !isEmpty(r) && !isName(r) {
				return say.Error("rushhour.wrong_symbol", "Where", where, "Symbol", strconv.QuoteRune(r))
			}
		}
		if len(row.squares) != width {
			return say.Error("rushhour.row_length", "Where", where, "Count", len(row.squares), "Width", width)
		}
	}
	return nil
}

type square struct{ row, col int }

// lettersOf lists each letter's squares in reading order.
func lettersOf(rows []gridRow) map[rune][]square {
	letters := map[rune][]square{}
	for row := range rows {
		for col, r := range rows[row].squares {
			if isName(r) {
				letters[r] = append(letters[r], square{row, col})
			}
		}
	}
	return letters
}

func carOf(name rune, squares []square) (Car, error) {
	first := squares[0]
	if len(squares) == 1 {
		return Car{}, say.Error("rushhour.one_square", "Car", string(name), "Row", first.row+1, "Column", first.col+1)
	}
	car := Car{Name: string(name), Row: first.row, Col: first.col, Length: len(squares), Vertical: squares[1].row != first.row}
	for i, s := range squares {
		if row, col := car.square(i); s != (square{row, col}) {
			return Car{}, say.Error("rushhour.not_straight", "Car", string(name), "Row", s.row+1, "Column", s.col+1)
		}
	}
	return car, nil
}

func wholeCar(letters map[rune][]square, name rune) (Car, bool) {
	if letters[name] == nil {
		return Car{}, false
	}
	car, err := carOf(name, letters[name])
	return car, err == nil
}

var errNoTarget = say.Error("rushhour.no_target")

// targetOf picks the target's letter. Only a car that faces the exit can be the
// target, but if none will do, the error to give is about X or A.
func targetOf(letters map[rune][]square, exit Direction) (rune, error) {
	if letters['X'] != nil {
		return 'X', nil
	}
	// A broken A is a slip to report, not a reason to turn walls into a car.
	if car, ok := wholeCar(letters, 'A'); letters['A'] != nil && (!ok || car.Vertical == exit.vertical()) {
		return 'A', nil
	}
	for _, name := range "xa1" {
		if car, ok := wholeCar(letters, name); ok && car.Vertical == exit.vertical() {
			return name, nil
		}
	}
	if letters['A'] != nil {
		return 'A', nil
	}
	return 0, errNoTarget
}

func parseGrid(rows []gridRow, exit Direction) (*Board, error) {
	if err := checkShape(rows); err != nil {
		return nil, err
	}
	letters := lettersOf(rows)
	target, err := targetOf(letters, exit)
	if err != nil {
		return nil, err
	}
	b := newBoard(len(rows[0].squares), len(rows), exit)
	if target != wallMark {
		for _, s := range letters[wallMark] {
			b.walls |= bit(s.row, s.col)
		}
		delete(letters, wallMark)
	}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(letters)), func(r rune) bool { return r == target })
	for _, name := range append([]rune{target}, others...) {
		car, err := carOf(name, letters[name])
		if err == nil {
			err = b.place(car)
		}
		if err != nil {
			return nil, err
		}
	}
	return b, nil
}

package rushhour

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// listSize is the width and height of the board that a car list describes.
const listSize = 6

var (
	listEntry = regexp.MustCompile(`^(\pL)\s*(\d{1,3})\s*:\s*(\pL+)\s*:\s*(\d{1,3})$`)
	// listLike also matches entries with a slip, which deserve a precise error.
	listLike  = regexp.MustCompile(`(?i)\b[a-z]\d+\s*:\s*(horizontal|vertical|[a-z]+\s*:\s*\d)|:\s*(horizontal|vertical)\s*:`)
	listCount = regexp.MustCompile(`^\d{1,4}$`)
	listGaps  = regexp.MustCompile(`\s*:\s*`)
)

func (b *Board) list() string {
	var s strings.Builder
	s.WriteString(strconv.Itoa(len(b.cars)))
	for _, c := range b.cars {
		fmt.Fprintf(&s, "\n%c%d:%s:%d", 'A'+c.Col, listSize-c.Row, pick(c.Vertical, "vertical", "horizontal"), c.Length)
	}
	return s.String()
}

// entriesOf returns a list's cars, and its count or else -1.
func entriesOf(lines []line) (entries []line, count int) {
	for _, l := range lines {
		// A client that flattens line breaks leaves spaces between the cars.
		for _, field := range strings.FieldsFunc(listGaps.ReplaceAllString(l.text, ":"), isGap) {
			entries = append(entries, line{l.number, field})
		}
	}
	count = -1
	if len(entries) > 1 && listCount.MatchString(entries[0].text) {
		count, _ = strconv.Atoi(entries[0].text) // at most four digits
		entries = entries[1:]
	}
	return entries, count
}

// parseList reads the count, which may be left out, and then the cars.
func parseList(lines []line, exit Direction) (*Board, error) {
	entries, count := entriesOf(lines)
	b := newBoard(listSize, listSize, exit)
	b.listed = true
	for i, entry := range entries {
		car, err := parseEntry(strconv.Itoa(i+1), entry.text)
		if err == nil {
			err = b.place(car)
		}
		if err != nil {
			return nil, say.Error("rushhour.list_fault", "Line", entry.number, "Entry", text.Quote(entry.text), "Fault", err)
		}
	}
	if count >= 0 && count != len(b.cars) {
		return nil, say.Error("rushhour.list_count", "Line", lines[0].number, "Given", count, "Listed", len(b.cars))
	}
	return b, nil
}

// listedRows draws what can be made out of an invalid list.
func listedRows(lines []line) []gridRow {
	rows := emptyGrid(listSize)
	entries, _ := entriesOf(lines)
	for i, entry := range entries[:min(len(entries), len(carLetters))] {
		if car, err := parseEntry("", entry.text); err == nil {
			drawCar(rows, car, rune(("X" + carLetters)[i]))
		}
	}
	return rows
}

func emptyGrid(size int) (rows []gridRow) {
	for row := range size {
		rows = append(rows, gridRow{row + 1, slices.Repeat([]rune{emptyMark}, size)})
	}
	return rows
}

// drawCar reports whether a car fits on a square grid. One that does not leaves a
// question mark on each of its squares that is free.
func drawCar(rows []gridRow, car Car, letter rune) (fits bool) {
	var free []square
	for n := range car.Length {
		if row, col := car.square(n); min(row, col) >= 0 && max(row, col) < len(rows) && rows[row].squares[col] == emptyMark {
			free = append(free, square{row, col})
		}
	}
	fits = len(free) == car.Length && car.Length >= minCar
	for _, at := range free {
		rows[at.row].squares[at.col] = pick(fits, letter, '?')
	}
	return fits
}

func parseEntry(name, entry string) (Car, error) {
	parts := listEntry.FindStringSubmatch(entry)
	if parts == nil {
		return Car{}, say.Error("rushhour.list_entry", "Car", name)
	}
	col := strings.Index("ABCDEF", strings.ToUpper(parts[1]))
	row, _ := strconv.Atoi(parts[2]) // the numbers have at most three digits
	length, _ := strconv.Atoi(parts[4])
	if col < 0 || row < 1 || row > listSize {
		return Car{}, say.Error("rushhour.list_square", "Car", name)
	}
	axis := strings.ToLower(parts[3])
	vertical := strings.HasPrefix("vertical", axis)
	if !vertical && !strings.HasPrefix("horizontal", axis) {
		return Car{}, say.Error("rushhour.list_axis", "Car", name)
	}
	return Car{Name: name, Row: listSize - row, Col: col, Length: length, Vertical: vertical}, nil
}

package rushhour

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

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

// parseList reads the count, which may be left out, and then the cars.
func parseList(lines []line) (*Board, error) {
	var entries []line
	for _, l := range lines {
		// A client that flattens line breaks leaves spaces between the cars.
		for _, field := range strings.FieldsFunc(listGaps.ReplaceAllString(l.text, ":"), isGap) {
			entries = append(entries, line{l.number, field})
		}
	}
	count := -1
	if len(entries) > 1 && listCount.MatchString(entries[0].text) {
		count, _ = strconv.Atoi(entries[0].text) // at most four digits
		entries = entries[1:]
	}
	b := &Board{width: listSize, height: listSize, listed: true}
	for i, entry := range entries {
		car, err := parseEntry(strconv.Itoa(i+1), entry.text)
		if err == nil {
			err = b.place(car)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d, %s: %w", entry.number, text.Quote(entry.text), err)
		}
	}
	if count >= 0 && count != len(b.cars) {
		return nil, fmt.Errorf("line %d gives the number of cars as %d, but the list has %d", lines[0].number, count, len(b.cars))
	}
	return b, nil
}

func parseEntry(name, entry string) (Car, error) {
	parts := listEntry.FindStringSubmatch(entry)
	if parts == nil {
		return Car{}, fmt.Errorf("write car %s as its square, its axis and its length, such as A4:horizontal:2", name)
	}
	col := strings.Index("ABCDEF", strings.ToUpper(parts[1]))
	row, _ := strconv.Atoi(parts[2]) // the numbers have at most three digits
	length, _ := strconv.Atoi(parts[4])
	if col < 0 || row < 1 || row > listSize {
		return Car{}, fmt.Errorf("car %s is off the board: columns are A to F, and rows 1 to 6 from the bottom", name)
	}
	axis := strings.ToLower(parts[3])
	vertical := strings.HasPrefix("vertical", axis)
	if !vertical && !strings.HasPrefix("horizontal", axis) {
		return Car{}, fmt.Errorf("car %s must be horizontal or vertical", name)
	}
	return Car{Name: name, Row: listSize - row, Col: col, Length: length, Vertical: vertical}, nil
}

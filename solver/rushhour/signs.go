package rushhour

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/solver/internal/text"
)

// fewestRedrawn is the fewest rows, and squares in a row, of a grid that is known
// by its shape alone. Smaller ones are more often tubes.
const fewestRedrawn = 5

// redrawn rewrites a grid that shows its empty squares or its target in some other
// way. The result is worth reading only if the text as it stands is no board.
func redrawn(s string) (grid string, ok bool) {
	grid, _ = text.FromSource(s, string(emptyMark))
	lines := strings.Split(grid, "\n")
	if len(lines) > mostLines {
		return s, false
	}
	if !strings.Contains(grid, "..") {
		lines = withOtherSigns(withBlanksFilled(lines), true)
	}
	grid = strings.Join(withOtherSigns(lines, false), "\n")
	return grid, grid != s
}

// withBlanksFilled marks the squares that a table or a frame leaves blank.
//
//	,,B,C,C    →   ..BCC
//	|  BCC|    →   |..BCC|
func withBlanksFilled(lines []string) []string {
	var framed []int
	lines = slices.Clone(lines)
	for i, l := range lines {
		for _, separator := range []string{"|", ",", ";", "\t"} {
			cells := strings.Split(l, separator)
			if separator == "|" {
				cells = strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(l), "|"), "|"), "|")
			}
			for n := range cells {
				cells[n] = cmp.Or(strings.TrimSpace(cells[n]), string(emptyMark))
			}
			if row := strings.Join(cells, ""); len(cells) >= fewestRedrawn && utf8.RuneCountInString(row) == len(cells) {
				lines[i] = row
			}
		}
		if strings.HasPrefix(lines[i], "|") {
			framed = append(framed, i)
		}
	}
	width := 0
	for _, i := range framed {
		width = max(width, strings.LastIndex(lines[i], "|"))
	}
	for _, i := range framed {
		row := lines[i] + strings.Repeat(" ", max(width-len(lines[i]), 0))
		lines[i] = strings.ReplaceAll(row[:width], " ", string(emptyMark)) + row[width:]
	}
	return lines
}

// withOtherSigns takes the one sign of a grid that is no letter as its empty
// squares, or else as its target.
func withOtherSigns(lines []string, asEmpty bool) []string {
	var rows []int
	uses := map[rune]int{}
	for i, l := range lines {
		if squares := squaresOf(l); len(squares) >= fewestRedrawn && len(squares) <= maxSize && looksLikeRow(l) {
			rows = append(rows, i)
			for _, r := range squares {
				uses[r]++
			}
		}
	}
	for _, sign := range "*+@$?~" {
		isCar := uses[sign] == minCar && uses['X'] == 0
		if len(rows) < fewestRedrawn || asEmpty && uses[sign] <= len(rows) || !asEmpty && !isCar {
			continue
		}
		lines = slices.Clone(lines)
		for _, i := range rows {
			lines[i] = strings.ReplaceAll(lines[i], string(sign), pick(asEmpty, string(emptyMark), "X"))
		}
		break
	}
	return lines
}

package typed

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/solver/internal/text"
)

// A span is a word, and the characters of its line that it takes up.
type span struct {
	word       string
	start, end int
}

var spacedWord = text.Pattern(`\S+`)

func spansOf(line string) (spans []span) {
	for _, at := range spacedWord().FindAllStringIndex(line, maxLines) {
		word, start := line[at[0]:at[1]], utf8.RuneCountInString(line[:at[0]])
		spans = append(spans, span{word, start, start + utf8.RuneCountInString(word)})
	}
	return spans
}

// starredColumns writes out the free slots of columns that only spaces keep in
// line, before those spaces are lost:
//
//	r   b       r * b *
//	b r r   →   b r r *
//	1 2 3 4     1 2 3 4
//
// It is unsure without the numbers, since an empty tube at the end leaves no
// trace, and of a first line with no indent, since chat apps drop that.
func starredColumns(s string) (starred string, unsure bool) {
	lines := strings.Split(s, "\n")
	// Words that are one space apart line up only by chance.
	if len(lines) > maxLines || strings.ContainsAny(s, "|\t[*") || !strings.Contains(s, "  ") {
		return s, false
	}
	// The guide is the line that shows where all the columns are.
	guide := slices.IndexFunc(lines, func(line string) bool {
		return numberedColumns(line) == len(strings.Fields(line)) && numberedColumns(line) > 0
	})
	numbered := guide >= 0
	for i := 0; !numbered && i < len(lines); i++ {
		if guide < 0 || len(strings.Fields(lines[i])) >= len(strings.Fields(lines[guide])) {
			guide = i
		}
	}
	columns := spansOf(lines[guide])
	rows := make([][]string, len(lines))
	for i, line := range lines {
		if !numbered || i != guide {
			rows[i] = rowUnder(columns, line)
		}
	}
	first, end := guide, guide+1
	for first > 0 && rows[first-1] != nil {
		first--
	}
	if numbered && first < guide {
		end = guide
	} else if numbered {
		for first = end; end < len(rows) && rows[end] != nil; {
			end++
		}
	}
	if !standAsColumns(rows[first:end], numbered) {
		return s, false
	}
	unsure = !numbered || first == 0 && !strings.HasPrefix(s, " ")
	for i := first; i < end; i++ {
		lines[i] = strings.Join(rows[i], " ")
	}
	return strings.Join(lines, "\n"), unsure
}

// rowUnder returns a line's word or a star for each column, or nil unless each of
// its words stands in one column.
func rowUnder(columns []span, line string) []string {
	words := spansOf(line)
	if len(words) == 0 || strings.ContainsAny(line, ",;:") {
		return nil
	}
	row := slices.Repeat([]string{star}, len(columns))
	for _, w := range words {
		overlaps := func(column span) bool { return column.start < w.end && w.start < column.end }
		i := slices.IndexFunc(columns, overlaps)
		if i < 0 || row[i] != star || slices.ContainsFunc(columns[i+1:], overlaps) {
			return nil
		}
		row[i] = w.word
	}
	return row
}

// standAsColumns reports whether nothing is afloat, and the rows have a gap that
// tubes written a line each would not have.
func standAsColumns(rows [][]string, numbered bool) (telling bool) {
	for i, row := range rows {
		for col, cell := range row {
			if cell != star {
				continue
			}
			if i > 0 && rows[i-1][col] != star {
				return false
			}
			between := !isEmptyTube(row[:col]) && !isEmptyTube(row[col:])
			telling = telling || between || numbered && rows[len(rows)-1][col] != star
		}
	}
	return telling
}

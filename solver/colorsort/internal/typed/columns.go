package typed

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

var (
	// baseLine is the bottom of drawn tubes, or a table's rule.
	baseLine    = text.Pattern(`^[\s|:]*(?:[-_=+\\/─━═└┘┴╰╯╚╝┌┐┬├┤┼‾¯'\x60]*[=+\\/─━═‾¯][-_=+\\/─━═└┘┴╰╯╚╝┌┐┬├┤┼‾¯'\x60\s|:]*|(?:-{3,}[\s|:]*)+)$`)
	boxedCell   = text.Pattern(`\[([^\[\],]*)\]`)
	columnLabel = text.Pattern(`(?i)(?:` + tubeNoun + `\s*|t|#)?(\d{1,2})`)
	upright     = strings.NewReplacer("│", "|", "┃", "|", "║", "|")
)

// columns reads tubes that stand side by side, as the game shows them. It is
// evident that they do if the columns are numbered, or the last one is empty.
func columns(lines []string) (l layout, evident, ok bool) {
	var rows [][]string
	var below []string
	width, numbered := 0, false
	for i, line := range lines {
		line = upright.Replace(line)
		switch n := numberedColumns(line); {
		case n > 0 && !numbered && (i == 0 || i == len(lines)-1) && !mayBeATube(lines, i):
			width, numbered = n, true
		case len(rows) > 1 && (line == star || emptyTubes(line) > 0):
			below = append(below, line)
		case below != nil || strings.ContainsFunc(line, isTag): // a bracket follows a tube, and so no row
			return l, false, false
		case !baseLine().MatchString(line):
			rows = append(rows, cellsOfRow(line))
		}
	}
	if len(rows) < 2 || len(rows) > tallest || len(slices.CompactFunc(slices.Clone(rows), slices.Equal)) == 1 {
		return l, false, false
	}
	rows = withoutSpacers(rows)
	short := len(rows[0])
	if slices.ContainsFunc(rows, func(row []string) bool { return len(row) != short }) || short < 2 || numbered && short > width {
		return l, false, false
	}
	for col := range max(width, short) {
		cells := make([]string, len(rows))
		for i, row := range rows {
			cells[i] = star
			if col < len(row) && row[col] != "" {
				cells[i] = strings.Join(strings.Fields(row[col]), "-")
			}
		}
		l.pieces = append(l.pieces, strings.Join(cells, " "))
	}
	last := distinct(strings.Fields(l.pieces[len(l.pieces)-1]))
	lastIsEmpty := len(last) == 1 && (last[0] == star || MeansEmpty(last[0]) || slices.Contains(plainGapSigns, last[0]) || slices.Contains(rareGapSigns, last[0]))
	l.pieces, l.trail = append(l.pieces, below...), l.noted(say.New("typed.columns"))
	return spellOutEmpties(l)[0], numbered || lastIsEmpty && below == nil, true
}

// numberedColumns returns n for a line such as "1 2 3", "A B C" or "Tube 1 | Tube 2", and else zero.
func numberedColumns(line string) int {
	if letters := strings.Join(strings.FieldsFunc(line, separates), " "); len(letters) > 3 && strings.HasPrefix("A B C D E F G H I J K L M N O P", letters) {
		return len(strings.Fields(letters))
	}
	labels := columnLabel().FindAllStringSubmatch(line, maxLines)
	if len(labels) < 3 || strings.Trim(columnLabel().ReplaceAllString(line, ""), " \t|,;.:()[]") != "" {
		return 0
	}
	for i, label := range labels {
		if numberIn(label[1]) != i+min(numberIn(labels[0][1]), 1) {
			return 0
		}
	}
	return len(labels)
}

// mayBeATube reports whether every word of line i is in another line too, as "1 2
// 3 4" is where those are the colours.
func mayBeATube(lines []string, i int) bool {
	others := strings.FieldsFunc(strings.Join(slices.Concat(lines[:i], lines[i+1:]), " "), separates)
	return !slices.ContainsFunc(strings.FieldsFunc(lines[i], separates), func(word string) bool { return !slices.Contains(others, word) })
}

// cellsOfRow returns a row's cells, and an empty string for each blank one.
func cellsOfRow(line string) (cells []string) {
	switch i := strings.IndexAny(line, "|\t,;"); {
	case strings.Count(line, "[") > 1 && strings.TrimSpace(boxedCell().ReplaceAllString(line, "")) == "":
		for _, match := range boxedCell().FindAllStringSubmatch(line, -1) {
			cells = append(cells, match[1])
		}
	case i >= 0 && line[i] == '|':
		cells = strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	case i >= 0:
		if cells = strings.Split(line, line[i:i+1]); !strings.HasSuffix(line, line[i:i+1]+line[i:i+1]) {
			cells = strings.Split(strings.TrimSuffix(line, line[i:i+1]), line[i:i+1])
		}
	case strings.Contains(line, " "):
		cells = strings.Fields(line)
	default:
		cells = graphemes(line)
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// withoutSpacers drops the gaps between tubes that each have two walls: "|r| |g|".
func withoutSpacers(rows [][]string) [][]string {
	var tight [][]string
	for _, row := range rows {
		var cells []string
		for i, cell := range row {
			if i%2 == 0 {
				cells = append(cells, cell)
			} else if cell != "" || len(row)%2 == 0 {
				return rows
			}
		}
		tight = append(tight, cells)
	}
	return tight
}

// columnGuesses keeps to whole words, and to tubes with nothing afloat.
func (l layout) columnGuesses() []Guess {
	l, tags := l.cutTags()
	g, ok := l.guess(mapPieces(l.pieces, strings.Fields), tags)
	if !ok {
		return nil
	}
	all := slices.Concat(g.withPlainGaps(), g.withRareGaps())
	for i := range all {
		all[i].Exact = true
	}
	return slices.DeleteFunc(all, func(g Guess) bool {
		return len(g.Doubts) > len(l.Doubts) || slices.ContainsFunc(g.Tubes, func(words []string) bool { return freeSlotsOf(words) != atStart })
	})
}

// unsureColumnGuesses are doubted if there are too few columns to rule out that
// the lines are tubes with their free slots left out, or if cells are hidden, since
// nearly any cut adds up then.
func (l layout) unsureColumnGuesses() []Guess {
	guesses := l.columnGuesses()
	for i, g := range guesses {
		if filled := slices.DeleteFunc(slices.Clone(g.Tubes), isEmptyTube); len(filled) <= g.height() || slices.ContainsFunc(l.pieces, hasHidden) {
			guesses[i].trail = g.doubting(reading.Doubt{Text: say.New("typed.doubt_columns")})
		}
	}
	return guesses
}

package sokoban

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// titled names each level. Files put titles either above or below their levels.
func titled(blocks []block) []solver.Level {
	if len(blocks) == 0 {
		return nil
	}
	first, last := blocks[0], blocks[len(blocks)-1]
	keyed := titleField(last.after) != "" || titleField(first.after) != "" && titleField(first.before) == ""
	below := !keyed && titlesFollow(blocks)
	levels := make([]solver.Level, len(blocks))
	for i, b := range blocks {
		levels[i].Text = strings.Join(b.rows, "\n")
		switch {
		case keyed && titleField(b.after) != "":
			levels[i].Title = titleField(b.after)
		case below:
			levels[i].Title = caption(b.after)
		case !keyed || heading(b.before) != titleField(b.before):
			levels[i].Title = heading(b.before)
		}
	}
	return levels
}

var (
	numbers = text.Pattern(`\d+`)
	// preamble finds the words of a file's own heading.
	preamble = text.Pattern(`(?i)\b(by|author|collection|levels|puzzles|set|pack|copyright)\b|©`)
)

// titlesFollow reports whether the text between two levels belongs to the first.
// The evidence, the strongest first: one end of the file has no text; an end has
// a title of the series; titles touch their levels; the file opens with a preamble.
func titlesFollow(blocks []block) bool {
	head, tail := heading(blocks[0].before), caption(blocks[len(blocks)-1].after)
	if head == "" && tail != "" || len(blocks) == 1 {
		return head == ""
	}
	inSeries := func(title, other string) bool {
		return numbers().MatchString(title) && numbers().ReplaceAllString(title, "0") == numbers().ReplaceAllString(other, "0")
	}
	if inSeries(head, heading(blocks[1].before)) {
		return false
	}
	if inSeries(tail, caption(blocks[0].after)) && !isField(tail) {
		return true
	}
	touching := 0
	for _, b := range blocks[1:] {
		if n := len(b.before); n > 0 {
			touching += touches(b.before[0]) - touches(b.before[n-1])
		}
	}
	if touching != 0 {
		return touching > 0
	}
	return tail != "" && !isField(tail) && preamble().MatchString(head) && !preamble().MatchString(tail)
}

// touches returns 1 if the line next to a level may be a title.
func touches(line string) int {
	if plain(line) == "" || isField(line) {
		return 0
	}
	return 1
}

// isField reports whether a line gives something other than a title, as "Author:" does.
func isField(line string) bool {
	fields := []string{"author", "comment", "comment-end", "date", "collection", "copyright", "email", "solution"}
	key, _, keyed := strings.Cut(strings.ToLower(plain(line)), ":")
	return keyed && slices.Contains(fields, key)
}

func plain(line string) string { return strings.TrimSpace(strings.TrimLeft(line, "; \t")) }

// titleField returns the value of the first "Title:" line.
func titleField(lines []string) string {
	for _, line := range lines {
		if key, value, ok := strings.Cut(plain(line), ":"); ok && strings.EqualFold(key, "title") {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// caption returns the first line with any text.
func caption(lines []string) string {
	for _, line := range lines {
		if plain(line) != "" {
			return plain(line)
		}
	}
	return ""
}

// heading returns the title in the last paragraph of lines.
func heading(lines []string) string {
	title := ""
	for i, line := range slices.Backward(lines) {
		key, _, keyed := strings.Cut(strings.ToLower(plain(line)), ":")
		switch {
		case plain(line) == "" && title != "":
			return title
		case keyed && key == "title":
			return titleField(lines[i:])
		case title == "" && !isField(line):
			title = plain(line)
		}
	}
	return title
}

package text

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const quoted = `"[^"\n]*"|'[^'\n]*'`

var (
	quotedString = Pattern(quoted)
	stringList   = Pattern(`[\[{(]\s*(?:(?:` + quoted + `)\s*,?\s*){3,}[\]})]`)
	escapedRows  = Pattern(`"(?:[^"\n]*\\n){2,}[^"\n]*"`)
	sourceSigns  = strings.NewReplacer(",", "\n", "[", "", "]", "", "{", "", "}", "", "(", "", ")", "", `"`, "", "'", "", "=", "", ";", "")
)

// FromSource rewrites a grid in JSON or in a program as a row a line. It may be a
// list of rows, a list of squares for each row, or one string with \n in it. A
// blank square becomes floor, and the words around the grid stay as lines.
//
//	level = ["###", "# #", "###"]   →   level / ### / #-# / ###
func FromSource(s, floor string) (grid string, ok bool) {
	if len(s) > MaxPuzzle || !strings.ContainsAny(s, `"'`) {
		return s, false
	}
	var rows []string
	places := stringList().FindAllStringIndex(s, -1)
	for i, at := range places {
		items := quotedString().FindAllString(s[at[0]:at[1]], -1)
		for n, item := range items {
			items[n] = item[1 : len(item)-1]
		}
		if len(places) == 1 {
			rows = items
			break
		}
		isLong := func(item string) bool { return utf8.RuneCountInString(item) > 1 }
		if slices.ContainsFunc(items, isLong) || i > 0 && strings.TrimSpace(sourceSigns.Replace(s[places[i-1][1]:at[0]])) != "" {
			return s, false
		}
		for n := range items {
			items[n] += strings.Repeat(" ", 1-utf8.RuneCountInString(items[n]))
		}
		rows = append(rows, strings.Join(items, ""))
	}
	if places == nil {
		if places = escapedRows().FindAllStringIndex(s, -1); len(places) != 1 {
			return s, false
		}
		rows = strings.Split(s[places[0][0]+1:places[0][1]-1], `\n`)
	}
	before, after := s[:places[0][0]], s[places[len(places)-1][1]:]
	grid = strings.ReplaceAll(strings.Join(rows, "\n"), " ", floor)
	return strings.TrimSpace(strings.Join([]string{sourceSigns.Replace(before), grid, sourceSigns.Replace(after)}, "\n")), true
}

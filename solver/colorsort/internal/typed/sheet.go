package typed

import (
	"encoding/csv"
	"slices"
	"strings"
)

// sheetSeparators are what a spreadsheet puts between its cells.
const sheetSeparators = ",;\t"

// unbrokenCells joins the lines of a quoted CSV cell, which would pass for two tubes.
func unbrokenCells(s string) string {
	if !strings.Contains(s, `"`) {
		return s
	}
	broken := func(row []string) bool { return len(row) > 1 && strings.Contains(strings.Join(row, ""), "\n") }
	for _, separator := range sheetSeparators {
		r := csv.NewReader(strings.NewReader(s))
		r.Comma, r.FieldsPerRecord = separator, -1
		rows, err := r.ReadAll()
		if err != nil || !slices.ContainsFunc(rows, broken) {
			continue
		}
		var lines []string
		for _, row := range rows {
			lines = append(lines, strings.ReplaceAll(strings.Join(row, string(separator)), "\n", " "))
		}
		return strings.Join(lines, "\n")
	}
	return s
}

// starredBlanks writes out the free slots that a table leaves blank. Once a blank
// stands beside a colour, a blank row is an empty tube and no longer a gap:
//
//	,,r,b        *,*,r,b
//	r,b,r,b  →   r,b,r,b
//	,,,          *,*,*,*
func starredBlanks(s string) string {
	lines := strings.Split(s, "\n")
	if len(lines) > maxLines || strings.ContainsAny(s, "*[") {
		return s
	}
	for _, separator := range strings.Split(sheetSeparators, "") {
		rows, uses := make([][]string, len(lines)), map[string]int{}
		for i, line := range lines {
			rows[i] = strings.Split(line, separator)
			for col := range rows[i] {
				rows[i][col] = strings.TrimSpace(rows[i][col])
				uses[rows[i][col]]++
			}
		}
		isColor := func(cell string) bool { return cell != "" && uses[cell] > 1 && !MeansEmpty(cell) }
		hasColor := func(row []string) bool { return slices.ContainsFunc(row, isColor) }
		tubes := slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return !hasColor(row) })
		if len(tubes) < 2 || slices.ContainsFunc(tubes, func(row []string) bool { return len(row) != len(tubes[0]) }) {
			continue
		}
		// A column that no tube uses is a stray separator.
		used, gapped := make([]bool, len(tubes[0])), false
		for col := range used {
			used[col] = slices.ContainsFunc(tubes, func(row []string) bool { return isColor(row[col]) })
			gapped = gapped || used[col] && slices.ContainsFunc(tubes, func(row []string) bool { return row[col] == "" })
		}
		if !gapped {
			continue
		}
		for i := slices.IndexFunc(rows, hasColor); i < len(rows); i++ {
			if row := rows[i]; len(row) == len(used) {
				for col := range row {
					row[col] = pick(row[col] == "" && used[col], star, row[col])
				}
				lines[i] = strings.Join(row, separator)
			}
		}
		return strings.Join(lines, "\n")
	}
	return s
}

package typed

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/solver/internal/text"
)

var heading = text.Pattern(`(?i)^` + tubeNoun + `\s*#?\d{1,2}\s*:?$`)

// unstacked gives a line to each tube that takes several: a cell a line between
// blank lines, or its cells under a heading.
//
//	Tube 1
//	red       →   Tube 1: red, blue
//	blue
func unstacked(s string) string {
	lines := strings.Split(s, "\n")
	if len(lines) > maxWords {
		return s
	}
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	var joined []string
	stacks := 0
	for i := 0; i < len(lines); {
		label := ""
		if heading().MatchString(lines[i]) {
			label, i = strings.TrimSuffix(lines[i], ":")+": ", i+1
		}
		var cells []string
		for ; i < len(lines) && isOneCell(lines[i]); i++ {
			cells = append(cells, strings.TrimPrefix(lines[i], "- "))
		}
		if cells == nil && i < len(lines) && !heading().MatchString(lines[i]) {
			if label == "" && stacks > 0 && hasCells(lexicon.Words(lines[i])) && emptyTubes(lines[i]) == 0 {
				return s // tubes of one line each, some of them with a single cell
			}
			cells, i = lines[i:i+1], i+1
		}
		if (label != "" || len(cells) > 1) && slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != star && !MeansEmpty(cell) }) {
			stacks++
		}
		joined = append(joined, label+strings.Join(cells, ", "))
	}
	return pick(stacks > 1, strings.Join(joined, "\n"), s)
}

func isOneCell(line string) bool {
	line = strings.TrimPrefix(line, "- ")
	_, isColor := lexicon.HueOf(line)
	return line != "" && (len(graphemes(line)) == 1 || MeansEmpty(line) || isColor && !strings.ContainsAny(line, "*,;"))
}

package typed

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

var (
	// sliceType is a type in a program, such as []Vial{, and no empty tube.
	sliceType = text.Pattern(`(?:\[\])+(\pL\w*\{)`)
	// listEnd closes a clause of Prolog, and its full stop is no free slot.
	listEnd   = text.Pattern(`(?m)([\])}])\.$`)
	boldLabel = text.Pattern(`\*\*(\pL{3,} ?#?\d{1,5}:?)\*\*`)
	shortcode = text.Pattern(`<a?:(\w+):\d+>|:([a-z]\w+_\w+):`)

	// lookalikes are what keyboards and chat clients make of the clean symbols.
	lookalikes = strings.NewReplacer(
		`\*`, "*", "*\ufe0f\u20e3", "*", "＊", "*", "∗", "*", "✱", "*", "⁎", "*",
		`\-`, "-", "–", "-", "—", "-", "−", "-", "‐", "-", "‑", "-", "‒", "-", "－", "-", "➖", "-",
		`\+`, "+", "＋", "+", "➕", "+",
		"？", "?", "❓", "?", "❔", "?",
	)
	punctuation = strings.NewReplacer(
		`\n`, "\n", `\_`, "_", `\|`, "|", "，", ",", "、", ",", "،", ",", "；", ";", "：", ":", "｜", "|",
		"（", "(", "）", ")", "…", "...", "->", ">", "→", ">",
	)
)

// tidyLines returns the lines that are not blank, with plain punctuation.
func tidyLines(s string) (lines []string, note say.Text) {
	if plain := lookalikes.Replace(s); plain != s {
		s, note = plain, say.New("typed.lookalikes")
	}
	s = punctuation.Replace(s)
	if strings.Contains(s, "[]") {
		s = sliceType().ReplaceAllString(s, "$1")
	}
	if strings.Contains(s, ").") {
		s = listEnd().ReplaceAllString(s, "$1")
	}
	if strings.Contains(s, "**") {
		s = boldLabel().ReplaceAllString(s, "$1")
	}
	if strings.Count(s, ":") > 1 {
		s = shortcode().ReplaceAllString(s, " $1$2 ")
	}
	if slashesPartCells(s) {
		s = strings.ReplaceAll(s, " / ", "/")
	}
	for _, line := range text.Lines(s) {
		// A spreadsheet saves a blank row as its separators.
		blank := strings.Trim(line, ",;\" \t") == "" && (strings.Trim(line, ", \t") != `""` || strings.Contains(s, star))
		tableRule := strings.Contains(line, "|") && strings.Contains(line, "---") && strings.Trim(line, "|-: ") == ""
		if !blank && !tableRule {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines, note
}

// slashesPartCells reports whether " / " stands between single words on several
// lines, where it need not mean a line break.
func slashesPartCells(s string) bool {
	slashed := 0
	for line := range strings.Lines(s) {
		if slashes := strings.Count(line, " / "); slashes > 0 {
			if len(strings.Fields(line)) != 2*slashes+1 {
				return false
			}
			slashed++
		}
	}
	return slashed > 1
}

// cutBullets removes a bullet or quote sign that starts every line but perhaps
// the first few, which may be a title. No board has "-" on so many tubes.
func cutBullets(lines []string) []string {
	for _, bullet := range []string{">", "•", "-"} {
		unlisted := func(line string) bool { return line != bullet && !strings.HasPrefix(line, bullet+" ") }
		first := max(1, slices.IndexFunc(lines, func(line string) bool { return !unlisted(line) }))
		if len(lines)-first < pick(bullet == "-", 3, 2) || first > mostAtAnEnd || first > 1 && !strings.HasSuffix(lines[first-1], ":") || slices.ContainsFunc(lines[first:], unlisted) {
			continue
		}
		var cut []string
		for _, line := range lines {
			if rest := strings.TrimSpace(strings.TrimPrefix(line, bullet)); rest != "" {
				cut = append(cut, rest)
			} else if bullet != ">" {
				cut = append(cut, star)
			}
		}
		lines = cut
	}
	return lines
}

package puzzle

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// listMarker starts a line of a pasted solution: "- " or "12. ".
var listMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(?:-|\d+[.)])[ \t]+`) })

// Words splits typed moves at spaces, punctuation and the given separators. It
// leaves out list markers, and the words that only join moves.
func Words(text, separators string) (words []string) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;./`\""+separators, r) }
	for word := range strings.FieldsFuncSeq(listMarker().ReplaceAllString(text, ""), separates) {
		if !strings.EqualFold(word, "then") && !strings.EqualFold(word, "and") {
			words = append(words, word)
		}
	}
	return words
}

// SpellArrows replaces each arrow by its direction's English name.
func SpellArrows(text string) string {
	return strings.NewReplacer(
		"←", " left ", "⬅", " left ", "→", " right ", "➡", " right ",
		"↑", " up ", "⬆", " up ", "↓", " down ", "⬇", " down ", "\ufe0f", "",
	).Replace(text)
}

// Arrow returns the arrow for a direction's English name, and nothing for
// another word.
func Arrow(way string) string {
	return map[string]string{"left": "←", "right": "→", "up": "↑", "down": "↓"}[way]
}

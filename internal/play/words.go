package play

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// listMarker starts a line of a pasted solution: "- " or "12. ".
var listMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(?:-|\d+[.)])[ \t]+`) })

// wordsOf splits text at spaces, punctuation and the given separators, and
// leaves out the words that only join moves.
func wordsOf(text, separators string) (words []string) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;./`\""+separators, r) }
	for word := range strings.FieldsFuncSeq(text, separates) {
		if !strings.EqualFold(word, "then") && !strings.EqualFold(word, "and") {
			words = append(words, word)
		}
	}
	return words
}

func spellArrows(text string) string {
	return strings.NewReplacer(
		"←", " left ", "⬅", " left ", "→", " right ", "➡", " right ",
		"↑", " up ", "⬆", " up ", "↓", " down ", "⬇", " down ", "\ufe0f", "",
	).Replace(text)
}

// arrowOf returns nothing for a word that is no direction.
func arrowOf(way string) string {
	return map[string]string{"left": "←", "right": "→", "up": "↑", "down": "↓"}[way]
}

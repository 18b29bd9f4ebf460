package puzzle

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/say"
)

// listMarker starts a line of a pasted solution: "- " or "12. ".
var listMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(?:-|\d+[.)])[ \t]+`) })

// Clauses cuts typed moves at the line ends and punctuation that part one from the next.
func Clauses(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\n,;/", r) })
}

// Words splits typed moves at spaces, punctuation and the given separators. It
// leaves out list markers and the words that only join moves, and puts directions
// into English.
func Words(text, separators string) (words []string) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;./`\""+separators, r) }
	for word := range strings.FieldsFuncSeq(listMarker().ReplaceAllString(text, ""), separates) {
		if !Means(word, lexicon.And|lexicon.Next) {
			words = append(words, wayInEnglish(word))
		}
	}
	return words
}

// Means reports whether a word among moves has one of the senses, in any language.
// What could be notation has none: a car's letter, a number, or Sokoban's "dud".
func Means(word string, senses lexicon.Sense) bool {
	return utf8.RuneCountInString(word) > 1 && !strings.ContainsAny(word, "0123456789") && strings.Trim(word, "lurdLURD") != "" &&
		lexicon.Means(word, senses)
}

// Echoes reports whether a typed text is what some language calls one of the labels,
// whatever its case, accents and punctuation. A label may list several forms, with
// commas between them.
func Echoes(text string, labels ...say.Text) bool {
	folded := lexicon.Fold(text)
	return slices.ContainsFunc(labels, func(label say.Text) bool {
		forms := strings.FieldsFunc(strings.Join(label.Wordings(), ","), func(r rune) bool { return r == ',' })
		return slices.ContainsFunc(forms, func(form string) bool { return lexicon.Fold(form) == folded })
	})
}

// wayInEnglish returns the English name of a direction that word names in any
// language, or else word.
func wayInEnglish(word string) string {
	for _, way := range []struct {
		name  string
		sense lexicon.Sense
		step  say.Text
	}{
		{"left", lexicon.Left, say.New("narrate.left", "Squares", 1)},
		{"right", lexicon.Right, say.New("narrate.right", "Squares", 1)},
		{"up", lexicon.Top, say.New("narrate.up", "Squares", 1)},
		{"down", lexicon.Bottom, say.New("narrate.down", "Squares", 1)},
	} {
		if Means(word, way.sense) || Echoes(word, way.step) {
			return way.name
		}
	}
	return word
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

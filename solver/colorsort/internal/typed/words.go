package typed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
)

// shadeWords are no colour on their own, and neither light nor dark.
const shadeWords = " hot neon sea royal forest grass "

func among(list, word string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(list, " "+strings.ToLower(word)+" ")
}

// followsItsColor knows the shades of the languages that say "azul claro".
func followsItsColor(word string) bool {
	return among(" claro clara oscuro oscura escuro escura clair claire foncé foncée fonce chiaro scuro ", word)
}

// IsTalk reports whether word belongs in a title or a greeting.
func IsTalk(word string) bool {
	const senses = lexicon.Talk | lexicon.Level | lexicon.Tubes | lexicon.Colors | lexicon.Top | lexicon.Bottom | lexicon.Row
	return among(" the this is my ", word) || utf8.RuneCountInString(word) > 2 && lexicon.Means(word, senses) && !lexicon.Means(word, lexicon.Color) ||
		among(" hi ", word)
}

// saysEmpty reports whether word is one for "empty", with no sign attached.
func saysEmpty(word string) bool {
	return !strings.ContainsFunc(word, unicode.IsPunct) && lexicon.IsEmpty(word)
}

// MeansEmpty reports whether word says "empty" or is drawn like a gap, as "_",
// "..." and "---" are.
func MeansEmpty(word string) bool {
	return word != "" && strings.Trim(word, "_.·•□▢∅") == "" || len(word) > 2 && strings.Trim(word, "-") == "" || saysEmpty(word)
}

// isSmallWord finds the words of a sentence, which are hardly the names of colours.
func isSmallWord(word string) bool {
	const senses = lexicon.Filler | lexicon.Next | lexicon.And | lexicon.Tube | lexicon.Talk
	return utf8.RuneCountInString(word) > 2 && lexicon.Means(word, senses) && !lexicon.Means(word, lexicon.Color)
}

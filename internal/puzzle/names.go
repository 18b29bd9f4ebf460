package puzzle

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// How many characters of a user's word a line repeats.
const (
	longestName = 20
	longestMove = 60
)

const (
	zeroWidthJoiner = '\u200d'
	leftToRightMark = "\u200e"
)

// Name makes a word that a user typed fit to stand in a line of text: short,
// free of control characters, and unable to reorder its neighbours.
func Name(name string) string { return shorten(name, longestName) }

func shorten(text string, limit int) string {
	var kept []rune
	rightToLeft := false
	for _, r := range text {
		if len(kept) == limit {
			kept[limit-1] = '…'
			break
		}
		if !unicode.IsGraphic(r) && r != zeroWidthJoiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z) {
			r = unicode.ReplacementChar
		}
		props, _ := bidi.LookupRune(r)
		class := props.Class()
		rightToLeft = rightToLeft || class == bidi.R || class == bidi.AL || class == bidi.AN
		kept = append(kept, r)
	}
	if rightToLeft {
		return leftToRightMark + string(kept) + leftToRightMark
	}
	return string(kept)
}

// Altered reports whether Name loses some of name, so that two names may come
// out the same.
func Altered(name string) bool {
	return strings.Trim(Name(name), leftToRightMark) != name
}

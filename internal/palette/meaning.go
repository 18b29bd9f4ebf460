package palette

import (
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/unstuck/unstuck/internal/lexicon"
)

// longestName bounds the work that one name can cause, in characters.
const longestName = 40

// A strength orders the claims of names on a colour, the strongest first.
type strength int

const (
	pinned  strength = iota // given by the caller
	spelt                   // a word for the colour
	derived                 // a shade of one, or a phrase that holds one
	guessed                 // an initial
	silent                  // the name means no colour
)

// A wish holds the colours that a name may mean, the likeliest first.
type wish struct {
	name     string
	colors   []color.RGBA
	strength strength
	// english is the name in English words, if it is known.
	english string
}

// IsColor reports whether name means a colour, in any of the known languages.
func IsColor(name string) bool { return wishOf(name).strength <= derived }

func wishOf(name string) wish {
	w := wish{name: name, strength: silent}
	hue, known := lexicon.HueOf(clip(name))
	if c, ok := parseHex(name); ok {
		w.colors, w.strength = []color.RGBA{c}, spelt
	} else if known && hue.Shade == "" {
		w.colors, w.strength, w.english = []color.RGBA{colorOf(hue)}, spelt, hue.String()
	} else if hexes, ok := initials[lexicon.Fold(clip(name))]; ok {
		w.strength = guessed
		for _, hex := range hexes {
			w.colors = append(w.colors, rgb(hex))
		}
	} else if hue, ok := hueWithin(name); ok {
		w.colors, w.strength, w.english = []color.RGBA{colorOf(hue)}, derived, hue.String()
	}
	return w
}

// hueWithin reads "hellblau" and "verde oscuro" as shades, and otherwise goes by
// the last word that is a colour, as in "blood red" and "blue2".
func hueWithin(name string) (lexicon.Hue, bool) {
	if hue, ok := lexicon.HueOf(clip(name)); ok {
		return hue, true
	}
	for _, word := range slices.Backward(split(name)) {
		if hue, ok := lexicon.HueOf(word); ok {
			return hue, true
		}
	}
	return lexicon.Hue{}, false
}

// colorOf mixes a shade that has no name of its own with white or black.
func colorOf(hue lexicon.Hue) color.RGBA {
	hue = hue.Plain()
	c, toward := rgb(named[hue.Base]), 0
	switch hue.Shade {
	case "":
		return c
	case "light":
		toward = 0xff
	}
	mix := func(a uint8) uint8 { return uint8((3*int(a) + 2*toward) / 5) }
	return color.RGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: 0xff}
}

func parseHex(name string) (color.RGBA, bool) {
	digits, ok := strings.CutPrefix(name, "#")
	if !ok || len(digits) != 6 {
		return color.RGBA{}, false
	}
	hex, err := strconv.ParseUint(digits, 16, 32)
	return rgb(uint32(hex)), err == nil
}

func clip(name string) string {
	count := 0
	for i := range name {
		if count++; count > longestName {
			return name[:i]
		}
	}
	return name
}

// split returns the words and numbers in a name: "DarkBlue_2" has three.
func split(name string) []string {
	var words []string
	var last rune
	for _, r := range norm.NFC.String(clip(name)) {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			r = 0
		case last == 0, unicode.IsDigit(r) != unicode.IsDigit(last), unicode.IsUpper(r) && unicode.IsLower(last):
			words = append(words, string(r))
		default:
			words[len(words)-1] += string(r)
		}
		last = r
	}
	return words
}

package palette

import (
	"image/color"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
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

// A lexicon holds the tables of names in folded spelling.
type lexicon struct {
	terms           map[string]term
	lighter, darker []string
}

var dictionary = sync.OnceValue(func() lexicon {
	lex := lexicon{terms: map[string]term{}}
	for _, t := range terms {
		words := strings.Fields(t.words)
		for _, word := range words {
			lex.terms[fold(word)] = term{t.color, words[0]}
		}
	}
	for word := range strings.FieldsSeq(lighter) {
		lex.lighter = append(lex.lighter, fold(word))
	}
	for word := range strings.FieldsSeq(darker) {
		lex.darker = append(lex.darker, fold(word))
	}
	return lex
})

// IsColor reports whether name means a colour, in any of the known languages.
func IsColor(name string) bool { return wishOf(name).strength <= derived }

func wishOf(name string) wish {
	w := wish{name: name, strength: silent}
	lex, key := dictionary(), fold(name)
	if c, ok := parseHex(name); ok {
		w.colors, w.strength = []color.RGBA{c}, spelt
	} else if t, ok := lex.find(key); ok {
		w.colors, w.strength, w.english = []color.RGBA{rgb(t.color)}, spelt, t.words
	} else if hexes, ok := initials[key]; ok {
		w.strength = guessed
		for _, hex := range hexes {
			w.colors = append(w.colors, rgb(hex))
		}
	} else if c, english, ok := lex.derive(name); ok {
		w.colors, w.strength, w.english = []color.RGBA{c}, derived, english
	}
	return w
}

// endings maps the ending of an inflected word to that of its dictionary form.
var endings = [][2]string{
	{"色", ""}, {"색", ""}, {"ая", "ыи"}, {"ое", "ыи"}, {"ые", "ыи"}, {"яя", "ии"}, {"ая", "ои"}, {"а", "ии"}, {"a", "y"},
}

func (lex lexicon) find(key string) (term, bool) {
	if t, ok := lex.terms[key]; ok {
		return t, true
	}
	for _, e := range endings {
		if stem, ok := strings.CutSuffix(key, e[0]); ok {
			if t, ok := lex.terms[stem+e[1]]; ok {
				return t, true
			}
		}
	}
	return term{}, false
}

// derive reads "hellblau" and "verde oscuro" as shades, and otherwise goes by
// the last word that is a colour, as in "blood red" and "blue2".
func (lex lexicon) derive(name string) (c color.RGBA, english string, ok bool) {
	key := fold(name)
	if t, ok := lex.findAround(key, lex.lighter); ok {
		return lex.shade("light", t, rgb(0xffffff)), "light " + t.words, true
	}
	if t, ok := lex.findAround(key, lex.darker); ok {
		return lex.shade("dark", t, rgb(0x000000)), "dark " + t.words, true
	}
	for _, word := range split(name) {
		if t, found := lex.find(fold(word)); found {
			c, english, ok = rgb(t.color), t.words, true
		}
	}
	return c, english, ok
}

func (lex lexicon) findAround(key string, modifiers []string) (term, bool) {
	for _, m := range modifiers {
		rest, ok := strings.CutPrefix(key, m)
		if !ok {
			rest, ok = strings.CutSuffix(key, m)
		}
		if !ok {
			continue
		}
		if t, ok := lex.find(rest); ok {
			return t, true
		}
	}
	return term{}, false
}

func (lex lexicon) shade(modifier string, t term, toward color.RGBA) color.RGBA {
	if named, ok := lex.terms[modifier+t.words]; ok {
		return rgb(named.color)
	}
	mix := func(a, b uint8) uint8 { return uint8((3*int(a) + 2*int(b)) / 5) }
	c := rgb(t.color)
	return color.RGBA{R: mix(c.R, toward.R), G: mix(c.G, toward.G), B: mix(c.B, toward.B), A: 0xff}
}

func parseHex(name string) (color.RGBA, bool) {
	digits, ok := strings.CutPrefix(name, "#")
	if !ok || len(digits) != 6 {
		return color.RGBA{}, false
	}
	hex, err := strconv.ParseUint(digits, 16, 32)
	return rgb(uint32(hex)), err == nil
}

// fold drops what does not change a name's meaning: case, accents, variation
// selectors and the gaps between words.
func fold(name string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.P, unicode.Z, unicode.C) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(clip(name))))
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

package lexicon

import (
	"slices"
	"strings"
)

// A Hue is what a colour's name means.
type Hue struct {
	// Base is the English name that heads the colour's list, such as "blue".
	Base string
	// Shade is "light", "dark" or empty.
	Shade string
}

// String returns the hue in English words, such as "light blue".
func (h Hue) String() string { return strings.TrimSpace(h.Shade + " " + h.Base) }

// Plain returns the hue without a shade if it has a name of its own, as light
// blue has in "sky". Names of one colour have equal plain hues.
func (h Hue) Plain() Hue {
	if e, ok := find(h.Shade+h.Base, Color); ok {
		return Hue{Base: e.color}
	}
	return h
}

// HueOf reads a colour's name in any language: "Rojas", "hellblau", "vert foncé",
// "L_BLUE", "🔴".
func HueOf(name string) (Hue, bool) {
	key := Fold(name)
	if e, ok := find(key, Color); ok {
		return Hue{Base: e.color}, true
	}
	for cut := range key {
		for _, parts := range [2][2]string{{key[:cut], key[cut:]}, {key[cut:], key[:cut]}} {
			if e, ok := find(parts[1], Color); ok && shadeOf(parts[0]) != "" {
				return Hue{e.color, shadeOf(parts[0])}, true
			}
		}
	}
	return Hue{}, false
}

func shadeOf(folded string) string {
	switch e, _ := find(folded, Light|Dark); {
	case e.sense&Light != 0 || folded == "l":
		return "light"
	case e.sense&Dark != 0 || folded == "d":
		return "dark"
	}
	return ""
}

// SameColor reports whether two names mean one colour, as "rojo" and "Reds" do.
func SameColor(a, b string) bool {
	if Fold(a) == Fold(b) && Fold(a) != "" {
		return true
	}
	hueA, okA := HueOf(a)
	hueB, okB := HueOf(b)
	return okA && okB && hueA.Plain() == hueB.Plain()
}

// ColorWords returns every word for a colour, folded and sorted.
func ColorWords() []string {
	var words []string
	for _, v := range vocabularies() {
		for word, e := range v {
			if e.sense&Color != 0 {
				words = append(words, word)
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

package puzzle

import (
	"maps"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/say"
)

// ownColors are the names that picture readers and generators give to colours.
// A board's text keeps them in English, but people hear them in their language.
var ownColors = map[string]say.Text{
	"red":      say.New("color.red"),
	"orange":   say.New("color.orange"),
	"yellow":   say.New("color.yellow"),
	"green":    say.New("color.green"),
	"blue":     say.New("color.blue"),
	"purple":   say.New("color.purple"),
	"pink":     say.New("color.pink"),
	"brown":    say.New("color.brown"),
	"grey":     say.New("color.grey"),
	"white":    say.New("color.white"),
	"black":    say.New("color.black"),
	"sky":      say.New("color.sky"),
	"cyan":     say.New("color.cyan"),
	"lime":     say.New("color.lime"),
	"mint":     say.New("color.mint"),
	"teal":     say.New("color.teal"),
	"olive":    say.New("color.olive"),
	"navy":     say.New("color.navy"),
	"magenta":  say.New("color.magenta"),
	"maroon":   say.New("color.maroon"),
	"lilac":    say.New("color.lilac"),
	"peach":    say.New("color.peach"),
	"violet":   say.New("color.violet"),
	"slate":    say.New("color.slate"),
	"cream":    say.New("color.cream"),
	"tan":      say.New("color.tan"),
	"gold":     say.New("color.gold"),
	"silver":   say.New("color.silver"),
	"forest":   say.New("color.forest"),
	"coral":    say.New("color.coral"),
	"rose":     say.New("color.rose"),
	"plum":     say.New("color.plum"),
	"rust":     say.New("color.rust"),
	"indigo":   say.New("color.indigo"),
	"crimson":  say.New("color.crimson"),
	"charcoal": say.New("color.charcoal"),
	"aqua":     say.New("color.aqua"),
	"lemon":    say.New("color.lemon"),
	"sage":     say.New("color.sage"),
	"emerald":  say.New("color.emerald"),
}

// allOwn reports whether a board's colours all have names that we could have
// given. Otherwise a person typed them, and a French "rose" must stay as typed.
func allOwn(colors []string) bool {
	return !slices.ContainsFunc(colors, func(name string) bool { return ownColors[name].IsZero() })
}

// SayColor returns how to call one of a board's colours.
func SayColor(name string, colors []string) say.Text {
	if own, ok := ownColors[name]; ok && allOwn(colors) {
		return own
	}
	return say.Verbatim(Name(name))
}

// OwnColor undoes [SayColor]: it returns the name in a board's text for what
// another language calls one of our colours, and nothing for any other word.
func OwnColor(word string, colors []string) string {
	if !allOwn(colors) || !ownColors[strings.ToLower(word)].IsZero() {
		return ""
	}
	for _, name := range slices.Concat(colors, slices.Sorted(maps.Keys(ownColors))) {
		if Echoes(word, ownColors[name]) {
			return name
		}
	}
	return ""
}

// WithColors returns t with each argument that is one of a board's colours said
// as [SayColor] does. It suits the solvers' errors, which repeat names as written.
func WithColors(t say.Text, colors []string) say.Text {
	if !allOwn(colors) {
		return t
	}
	return t.Replace(ownColors)
}

// ColorLabels returns the label that pictures give each of a board's colours. It
// abbreviates what [SayColor] calls the colour in language.
func ColorLabels(colors []string, language say.Language) map[string]string {
	if !allOwn(colors) {
		return palette.Labels(colors)
	}
	var said []string
	for _, name := range colors {
		said = append(said, language.Say(ownColors[name]))
	}
	bySaid, labels := palette.Labels(said), map[string]string{}
	for i, name := range colors {
		labels[name] = bySaid[said[i]]
	}
	return labels
}

// ObscureLabels returns those of the colours' labels that people would not guess.
// They are the same in every language, since none is for a colour of our own.
func ObscureLabels(colors []string) map[string]string {
	if allOwn(colors) {
		return nil
	}
	labels := palette.Labels(colors)
	maps.DeleteFunc(labels, palette.Obvious)
	return labels
}

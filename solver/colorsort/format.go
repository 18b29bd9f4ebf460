package colorsort

import (
	"fmt"
	"slices"
	"strings"
)

// String returns the board in the clean format. It leaves out the barriers that
// are gone, and has counted the others down.
func (b *Board) String() string { return b.Draft().String() }

// String returns the draft in the clean format: one tube a line, top first,
// after a line such as "rules: ball" unless the rules are plain water.
func (d Draft) String() string {
	var lines []string
	if rules := d.ruleWords(); len(rules) > 0 {
		lines = append(lines, rulesWord+" "+strings.Join(rules, " "))
	}
	// Empty tubes must spell out the height if no other tube shows it.
	spellOut := !slices.ContainsFunc(d.Tubes, func(t Tube) bool { return len(t.Colors) > 0 && t.Size == 0 })
	for t, tube := range d.Tubes {
		padding := d.size(t) - len(tube.Colors)
		if len(tube.Colors) == 0 && (!spellOut || tube.Size != 0) {
			padding = 1
		}
		lines = append(lines, tube.line(padding))
	}
	return strings.Join(lines, "\n")
}

func (d Draft) ruleWords() (words []string) {
	if d.Rules == Ball {
		words = append(words, string(Ball))
	}
	if d.Drain {
		words = append(words, drainWord)
	}
	if d.Repeats {
		words = append(words, repeatsWord)
	}
	return words
}

func (t Tube) line(freeSlots int) string {
	words := slices.Repeat([]string{freeSlot}, max(freeSlots, 0))
	for i, name := range t.Colors {
		if t.covers(i) {
			name = Hidden + name
		}
		words = append(words, name)
	}
	if t.Mark != Unmarked {
		words = append(words, string(t.Mark))
	}
	if t.Size != 0 {
		words = append(words, fmt.Sprintf("[size %d]", t.Size))
	}
	if !t.Barrier.IsZero() {
		words = append(words, t.Barrier.String())
	}
	return strings.Join(words, " ")
}

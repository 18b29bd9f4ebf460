package colorsort

import (
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// Kind describes colour sort. Its Read takes a text in the clean format as just
// that. It also reads commas, unspaced letters and emoji, numbered lines, titles,
// bracketed lists, tubes without their free slots and the like, and notes how.
func Kind() solver.Kind {
	return solver.Kind{
		Name:  kindName,
		Title: "Colour sort",
		Aliases: []string{
			"coloursort", "color-sort", "colour-sort", "color", "colour", "sort", "watersort", "water-sort",
		},
		Example: "blue red yellow red\ngreen blue red green\nyellow green yellow blue\nred blue green yellow\n*\n*",
		Parse:   text.Parser(Parse),
		Literal: true,
		Read: func(text string) ([]solver.Reading, error) {
			readings, _, err := readTyped(text)
			return readings, err
		},
		Score:    score,
		Generate: generateGraded,
	}
}

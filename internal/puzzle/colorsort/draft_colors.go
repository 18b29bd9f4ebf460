package colorsort

import (
	"maps"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/tubes"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// spareColors are offered for a cell whose colour the board lacks. Old buttons
// hold an index into them, so add only at the end.
const spareColors = "red orange yellow green blue purple pink brown grey white black sky lime teal olive navy"

func cellsOfDraft(d colorsort.Draft) (colors []string) {
	for _, tube := range d.Tubes {
		colors = append(colors, tube.Colors...)
	}
	return colors
}

// withColors returns t, which repeats a draft's colours as written, for any reader.
func withColors(t say.Text, d colorsort.Draft) say.Text {
	return puzzle.WithColors(t, tubes.ColorNames(d))
}

// namer returns how to call a draft's colours.
func namer(d colorsort.Draft) func(color string) say.Text {
	colors := tubes.ColorNames(d)
	return func(color string) say.Text { return puzzle.SayColor(color, colors) }
}

// offeredColors returns the colours that a cell can be given. The list starts with the
// board's own, those that its screenshot had, and "hidden"; own counts these. The
// spare colours follow.
func offeredColors(d colorsort.Draft, look puzzle.Look) (colors []string, own int) {
	colors = slices.AppendSeq(cellsOfDraft(d), maps.Keys(look.Colors))
	colors = slices.DeleteFunc(colors, func(color string) bool { return color == colorsort.Hidden })
	colors = append(slices.Compact(slices.Sorted(slices.Values(colors))), colorsort.Hidden)
	own = len(colors)
	for spare := range strings.FieldsSeq(spareColors) {
		if !slices.ContainsFunc(colors[:own], func(color string) bool { return lexicon.SameColor(color, spare) }) {
			colors = append(colors, spare)
		}
	}
	return colors, own
}

// colorKeyLabels returns how keys name a board's colours: with a dot of that colour,
// and the picture's label if the name does not give it away.
func colorKeyLabels(d colorsort.Draft, look puzzle.Look) func(color string) say.Text {
	names, swatches := namer(d), palette.Assign(cellsOfDraft(d), look.Colors)
	obscure := puzzle.ObscureLabels(tubes.ColorNames(d))
	return func(color string) say.Text {
		if color == colorsort.Hidden {
			return say.New("button.hidden_cell")
		}
		swatch, shown := swatches[color]
		if !shown || palette.IsColor(color) { // a game's own shade of blue may be nearest to the purple dot
			swatch = palette.Assign([]string{color}, nil)[color]
		}
		label := say.Join(" ", say.Verbatim(palette.Dot(swatch.Color)), names(color))
		if obscure[color] != "" {
			label = say.Join(" ", label, say.Verbatim("("+obscure[color]+")"))
		}
		return label
	}
}

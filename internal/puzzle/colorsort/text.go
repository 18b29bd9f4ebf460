package colorsort

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/tubes"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// drawText shows the tubes side by side, and under them a line for each barrier.
func drawText(s puzzle.Screen, p solver.Puzzle, picked string) string {
	const tubeWidth = len("| ab | ")
	d := p.(*colorsort.Board).Draft()
	rack := textRack{Screen: s, Draft: d, swatches: palette.Assign(tubes.ColorNames(d), s.Look.Colors)}
	tallest, indexes := 0, make([]int, len(d.Tubes))
	for t := range indexes {
		indexes[t], tallest = t, max(tallest, tubes.Size(d, t))
	}
	fit := max(s.Columns/tubeWidth, 1)
	rows := (len(indexes) + fit - 1) / fit
	bottom := "╰────╯ "
	if d.Drain {
		bottom = "╰─╮╭─╯ "
	}
	var out strings.Builder
	for row := range slices.Chunk(indexes, (len(indexes)+rows-1)/rows) {
		for level := tallest - 1; level >= 0; level-- {
			for _, t := range row {
				out.WriteString(rack.slot(colorsort.Cell{Tube: t, Level: level}))
			}
			out.WriteByte('\n')
		}
		out.WriteString(strings.Repeat(bottom, len(row)) + "\n")
		for _, t := range row {
			label := " " + strconv.Itoa(t+1)
			if label[1:] == picked {
				label = "[" + picked + "]"
			}
			fmt.Fprintf(&out, " %-6s", label+string(d.Tubes[t].Mark))
		}
		out.WriteByte('\n')
	}
	for t, tube := range d.Tubes {
		if !tube.Barrier.IsZero() {
			fmt.Fprintf(&out, "Tube %d: %s\n", t+1, strings.Trim(tube.Barrier.String(), "[]"))
		}
	}
	return out.String()
}

type textRack struct {
	puzzle.Screen
	colorsort.Draft
	swatches map[string]palette.Swatch
}

// slot draws one level of a tube, between walls that show its barrier. A "?"
// marks a covered cell, and a "k" beside the tube a key.
func (r textRack) slot(cell colorsort.Cell) string {
	if cell.Level >= tubes.Size(r.Draft, cell.Tube) {
		return "       "
	}
	tube, inside, beside := r.Tubes[cell.Tube], "    ", " "
	if i := len(tube.Colors) - 1 - cell.Level; i >= 0 {
		swatch, cover := r.swatches[tube.Colors[i]], " "
		if tubes.Covered(tube, i) {
			cover = colorsort.Hidden
		}
		inside = r.On(swatch.Color, fmt.Sprintf("%s%-2s ", cover, swatch.Label))
	}
	if slices.ContainsFunc(r.Tubes, func(t colorsort.Tube) bool { return t.Barrier.Until.Key != nil && *t.Barrier.Until.Key == cell }) {
		beside = "k"
	}
	wall := map[colorsort.BarrierKind]string{"": "│", colorsort.Closed: "▒", colorsort.FillOnly: "║", colorsort.Only: "┆"}[tube.Barrier.Kind]
	return wall + inside + wall + beside
}

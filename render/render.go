// Package render draws puzzles and their solutions as PNG and GIF files that
// stay legible on a phone. Pictures are opaque and at most 2560 pixels on a
// side. All functions are safe for concurrent use.
package render

import (
	"image/color"

	"github.com/unstuck/unstuck/internal/draw"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	tubekit "github.com/unstuck/unstuck/internal/puzzle/colorsort"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// Options adjust a picture. The zero value is a good default, and a field that
// does not apply to the puzzle is ignored.
type Options struct {
	// Colors fixes how the colour names of a colour-sort board look, such as
	// the colours seen in a screenshot.
	Colors map[string]color.RGBA
	// Rows says how many colour-sort tubes stand in each row, from the top. If
	// the board has a tube more, it joins the last row; any other mismatch
	// gives the default rows.
	Rows []int
	// Selected is what a player has picked up in a [Frame]: a tube's number,
	// counted from 1, or a car's name.
	Selected string
	// FirstStep is the number of the first step in a [Frame]. Zero means 1.
	FirstStep int
}

func (o Options) internal() draw.Options {
	return draw.Options{Look: puzzle.Look{Colors: o.Colors, Rows: o.Rows}, Selected: o.Selected, FirstStep: o.FirstStep}
}

// Sheet draws the result of solving p as PNG files: the start, each step and
// the end, or for a result without moves the puzzle under its verdict. A long
// solution goes on over further sheets. There are never more than ten: past
// that, each position shows several steps, and if some must still be left out
// the sheets say which.
func Sheet(p solver.Puzzle, res solver.Result, opts Options) ([][]byte, error) {
	return draw.Sheet(all.Of(p), p, res, opts.internal())
}

// Frame draws p as one large PNG, with the steps that the moves in next make
// marked and numbered in order. It shows the first eight of them, and next may
// be empty.
func Frame(p solver.Puzzle, next []solver.Move, opts Options) ([]byte, error) {
	return draw.Frame(all.Of(p), p, next, opts.internal())
}

// Animation draws moves, played from p, as a looping GIF of under 2 MB. A long
// solution gets fewer frames of motion, and a very long one skips steps.
func Animation(p solver.Puzzle, moves []solver.Move, opts Options) ([]byte, error) {
	return draw.Animation(all.Of(p), p, moves, opts.internal())
}

// Draft draws a colour-sort board as it was read, valid or not, as a PNG with
// its suspect cells ringed. Cells that do not fit in a tube stand above it.
func Draft(d colorsort.Draft, opts Options) ([]byte, error) {
	sketch, err := tubekit.Sketch(d, opts.internal().Look)
	if err != nil {
		return nil, err
	}
	return draw.Sketch(sketch, say.English)
}

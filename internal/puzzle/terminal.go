package puzzle

import (
	"fmt"
	"image/color"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver"
)

// A Terminal is a kind's part in the command line, whose words are English.
// Every field may be left out.
type Terminal struct {
	// Draw shows a position in lines that each end with a line feed.
	Draw func(s Screen, p solver.Puzzle, picked string) string
	// Manual says how to move in p.
	Manual func(p solver.Puzzle) string
	// Unit is what a game counts, if not "moves".
	Unit   string
	Arrows Arrows

	// Trace returns how to write the states that follow from start, each with a
	// lower bound on its moves, and the legend for that.
	Trace func(start solver.Puzzle) (state func(solver.Puzzle) (line string, left int), legend string)
	// Remarks says what standard output has no room for, in place of the
	// result's summary.
	Remarks func(p solver.Puzzle, res solver.Result) []string
	// Layout returns what JSON holds of one solution, for a kind whose results
	// have Solutions and no Moves.
	Layout func(solved solver.Puzzle) any
	// WithRules returns p under the rules that a flag names.
	WithRules func(p solver.Puzzle, rules string) (solver.Puzzle, error)
}

// Arrows is what the arrow keys do in a game.
type Arrows int

const (
	// ArrowsIdle is for moves that are typed as lines.
	ArrowsIdle Arrows = iota
	// ArrowsNudge move the piece that was typed or picked by one square.
	ArrowsNudge
	// ArrowsMove are whole moves. Nothing is typed, and each key acts at once.
	ArrowsMove
)

// A Screen is what a terminal can show. A drawing must be clear without colour.
type Screen struct {
	Columns int
	Colored bool
	// TrueColor is set if the terminal has more than 256 colours.
	TrueColor bool
	Look      Look
}

// On returns text on a background.
func (s Screen) On(background color.RGBA, text string) string {
	if !s.Colored {
		return text
	}
	return "\x1b[48;" + s.code(background) + ";38;" + s.code(palette.Ink(background)) + "m" + text + "\x1b[0m"
}

func (s Screen) code(c color.RGBA) string {
	if s.TrueColor {
		return fmt.Sprintf("2;%d;%d;%d", c.R, c.G, c.B)
	}
	// The 6×6×6 cube's levels are 0, 95, 135, 175, 215 and 255.
	level := func(x uint8) int { return max((int(x)-35)/40, min(int(x)/48, 1)) }
	return fmt.Sprint("5;", 16+36*level(c.R)+6*level(c.G)+level(c.B))
}

// Package puzzle defines the Kit: all that the product knows of a puzzle beyond
// its rules. The chat, the command line and the pictures are written once, over
// a Kit. Each puzzle's kit is a folder below this one, and package all lists them.
package puzzle

import (
	"context"
	"image/color"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Kit is one kind of puzzle as people meet it. Only the Kind and the Painter
// are needed; a part that is left out is plain, or is not offered.
type Kit struct {
	solver.Kind
	Narrator Narrator
	// Painter returns the painter for p and the positions that follow from it.
	Painter func(p solver.Puzzle, look Look) Painter
	// Controls returns how people move in p, or nil if it cannot be played.
	Controls func(p solver.Puzzle) Controls
	// Briefing says what rules a game of p has beyond the kind's usual ones, if any.
	Briefing func(p solver.Puzzle) say.Text
	// Played names the puzzles that have Controls, if not all of the kind do.
	Played   say.Text
	Terminal Terminal
	// Editor and Drafter let a person change a board in a chat.
	Editor  Editor
	Drafter Drafter
	// HowToSend is what a chat's help says of the kind, besides its Example.
	HowToSend say.Text
	// Sample is the Example in the reader's language, if it has words.
	Sample say.Text
	// ReadPicture finds the puzzle in a screenshot.
	ReadPicture PictureReader
	// Deal makes a solvable puzzle to order, for a kind that has more choices
	// than Generate offers.
	Deal func(ctx context.Context, order Order) (solver.Puzzle, error)
	// Obstacles are the words that an Order may ask for.
	Obstacles []string
	// ObstacleNames has each of those words as a chat says and hears it.
	ObstacleNames map[string]say.Text
	// Fragile is set if the puzzle's text has characters that chat apps take
	// for formatting, and can stay valid without them.
	Fragile bool
}

// ExampleText returns the kind's example, for a person to copy.
func (k *Kit) ExampleText() say.Text {
	if k.Sample.IsZero() {
		return say.Verbatim(strings.Trim(k.Example, "\n"))
	}
	return k.Sample
}

// A Look is how the player's own game shows a board. A kit ignores what does
// not apply to it.
type Look struct {
	// Colors fixes how colour names are drawn.
	Colors map[string]color.RGBA
	// Rows says how many tubes stand in each row, from the top.
	Rows []int
}

// Pictured reports whether the board was read from a picture. Its player has
// then never seen the names that its text gives the pieces.
func (l Look) Pictured() bool { return len(l.Colors) > 0 }

// As returns the kit for a board that its player sees with that look.
func (k *Kit) As(look Look) *Kit {
	if !look.Pictured() || k.Narrator.PicturedSteps == nil {
		return k
	}
	pictured := *k
	pictured.Narrator.Steps = k.Narrator.PicturedSteps
	return &pictured
}

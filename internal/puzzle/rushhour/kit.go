// Package rushhour is the kit for Rush Hour and other sliding blocks.
package rushhour

import (
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// Kit returns the kit.
func Kit() *puzzle.Kit {
	return &puzzle.Kit{
		Kind:        rushhour.Kind(),
		Narrator:    puzzle.Narrator{Steps: narrate, PicturedSteps: narrateWithSquares, Summary: summarise},
		Painter:     newPainter,
		Controls:    newControls,
		Terminal:    terminal,
		Drafter:     drafter{},
		ReadPicture: picture.Read,
	}
}

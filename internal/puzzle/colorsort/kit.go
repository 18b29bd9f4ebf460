// Package colorsort is the kit for tubes of coloured water or balls.
package colorsort

import (
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// Kit returns the kit.
func Kit() *puzzle.Kit {
	return &puzzle.Kit{
		Kind:        colorsort.Kind(),
		Narrator:    puzzle.Narrator{Label: say.New("tubes.title"), Steps: narrate, Summary: summarise},
		Painter:     newPainter,
		Controls:    newControls,
		Terminal:    terminal,
		Deal:        deal,
		ReadPicture: screenshot.Read,
	}
}

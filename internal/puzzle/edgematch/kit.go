// Package edgematch is the kit for cards whose edges must match.
package edgematch

import (
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/edgematch"
)

// Kit returns the kit.
func Kit() *puzzle.Kit {
	return &puzzle.Kit{
		Kind: edgematch.Kind(),
		Narrator: puzzle.Narrator{
			Label: say.New("cards.title"), NoSolution: say.New("cards.no_solution"),
			Steps: narrate, Summary: summarise, Arrangement: arrangement,
		},
		Painter: newPainter,
	}
}

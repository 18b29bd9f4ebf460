// Package sokoban is the kit for pushing boxes onto goals.
package sokoban

import (
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// Kit returns the kit.
func Kit() *puzzle.Kit {
	return &puzzle.Kit{
		Kind: sokoban.Kind(),
		// Each step is a whole path, and more than two of them cross.
		Narrator: puzzle.Narrator{StepsAtOnce: 2, Unit: say.New("race.pushes"), Length: countPushes, Steps: narrate, Summary: summarise},
		Painter:  newPainter,
		Controls: func(solver.Puzzle) puzzle.Controls { return controls{} },
		Terminal: terminal,
		// Clients turn ** into bold, which takes boxes and goals out in pairs.
		Fragile: true,
	}
}

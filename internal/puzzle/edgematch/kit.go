// Package edgematch is the kit for cards whose edges must match.
package edgematch

import (
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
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
		Painter:  newPainter,
		Terminal: puzzle.Terminal{Layout: layout},
	}
}

// layout returns the cards in reading order, each as its four sides as typed.
func layout(solved solver.Puzzle) any {
	var cards [][4]string
	for _, card := range solved.(*edgematch.Set).Cards() {
		var sides [4]string
		for i, side := range card.Sides {
			sides[i] = side.Text
		}
		cards = append(cards, sides)
	}
	return cards
}

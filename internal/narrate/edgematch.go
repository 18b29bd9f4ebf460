package narrate

import (
	"fmt"
	"strings"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/edgematch"
)

// Arrangement tells which of the typed cards goes where in a solution of an
// edge-matching puzzle, and how it is turned: one line a row, from left to right.
// It returns nothing for other puzzles, and for a move that is no arrangement.
func Arrangement(p solver.Puzzle, solution solver.Move) []string {
	laid, _ := p.Apply(solution)
	set, ok := laid.(*edgematch.Set)
	if !ok {
		return nil
	}
	turns := [...]string{"not turned", "90° clockwise", "180°", "90° anticlockwise"}
	var rows, row []string
	for _, card := range set.Cards() {
		if row = append(row, fmt.Sprintf("card %d (%s)", card.Number, turns[card.Turns])); len(row) == set.Size() {
			rows, row = append(rows, fmt.Sprintf("Row %d: %s", len(rows)+1, strings.Join(row, ", "))), nil
		}
	}
	return rows
}

// SideColors returns the colour of every side of a set's cards.
func SideColors(set *edgematch.Set) []string {
	var names []string
	for _, card := range set.Cards() {
		for _, side := range card.Sides {
			names = append(names, side.Color)
		}
	}
	return names
}

func edgeMatchSteps(_ solver.Puzzle, moves []solver.Move) []Step {
	steps := plainSteps(moves)
	for i := range steps {
		steps[i].Text = "lay out the cards"
	}
	return steps
}

func describeEdgeMatch(p solver.Puzzle, res solver.Result) Summary {
	var summary Summary
	if len(res.Solutions) > 0 {
		if summary.Length = Count(len(res.Solutions), "unique solution", "unique solutions"); !res.Optimal {
			summary.Length = "at least " + summary.Length
		}
	}
	if set, ok := p.(*edgematch.Set); ok {
		summary.Legend = legend(palette.Labels(SideColors(set)))
	}
	return summary
}

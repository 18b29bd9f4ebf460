package edgematch

import (
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/edgematch"
)

// arrangement tells which of the typed cards goes where, and how it is turned:
// one line a row, from left to right. It says nothing of an illegal move.
func arrangement(p solver.Puzzle, solution solver.Move) (told puzzle.Arrangement) {
	laid, _ := p.Apply(solution)
	set, ok := laid.(*edgematch.Set)
	if !ok {
		return told
	}
	turns := [...]say.Text{say.New("cards.unturned"), say.New("cards.clockwise"), say.Verbatim("180°"), say.New("cards.anticlockwise")}
	var cards []say.Text
	for _, card := range set.Cards() {
		cards = append(cards, say.New("cards.card", "Number", card.Number, "Turn", turns[card.Turns]))
	}
	for row := range slices.Chunk(cards, set.Size()) {
		told.Rows = append(told.Rows, say.New("cards.row", "Number", len(told.Rows)+1, "Cards", say.Join(", ", row...)))
	}
	told.Hint = say.New("cards.hint", "Card", cards[0])
	return told
}

// sideColors returns the colour of every side of a set's cards.
func sideColors(set *edgematch.Set) []string {
	var names []string
	for _, card := range set.Cards() {
		for _, side := range card.Sides {
			names = append(names, side.Color)
		}
	}
	return names
}

func narrate(_ solver.Puzzle, moves []solver.Move) []puzzle.Step {
	steps := puzzle.PlainSteps(moves)
	for i := range steps {
		steps[i].Text = say.New("cards.lay_out")
	}
	return steps
}

func summarise(p solver.Puzzle, res solver.Result) puzzle.Summary {
	summary := puzzle.Summary{Legend: puzzle.Legend(sideColors(p.(*edgematch.Set)))}
	if n := len(res.Solutions); n > 0 && res.Optimal {
		summary.Length = say.New("cards.solutions", "Count", n)
	} else if n > 0 {
		summary.Length = say.New("cards.solutions_at_least", "Count", n)
	}
	return summary
}

// Package narrate puts solutions into words for people.
package narrate

import (
	"cmp"
	"fmt"

	"github.com/unstuck/unstuck/solver"
)

// A Step is a run of moves that people think of as one.
type Step struct {
	Moves []solver.Move
	// Text is one short line, without the step's number.
	Text string
}

// A Summary is what there is to say of a result besides its steps.
type Summary struct {
	// Length is such as "17 steps" or "8 pushes, 33 moves", and empty for a
	// result without moves.
	Length string
	// Legend explains the labels in the pictures. It may be empty.
	Legend string
	// Copy is the solution in a form that other programs accept, if the kind
	// has one.
	Copy string
}

// Terms are how people speak of one kind of puzzle.
type Terms struct {
	// Move and Moves name the unit that the kind's solver minimises.
	Move, Moves string
	// NoSolution is the verdict on a puzzle that is proved to have none.
	NoSolution string
	// StepsAtOnce is how many steps one picture marks and stays easy to follow.
	StepsAtOnce int
}

// TermsFor returns the terms for p's kind.
func TermsFor(p solver.Puzzle) Terms {
	own := narratorFor(p).terms
	return Terms{
		Move:       cmp.Or(own.Move, "move"),
		Moves:      cmp.Or(own.Moves, "moves"),
		NoSolution: cmp.Or(own.NoSolution, "No solution from here."),
		// Four are about what people keep in mind while they switch to the game.
		StepsAtOnce: cmp.Or(own.StepsAtOnce, 4),
	}
}

// Length returns such as "1 move" and "2 pushes".
func (t Terms) Length(n int) string { return Count(n, t.Move, t.Moves) }

// A narrator has the words for one kind of puzzle. What is left out keeps its
// default.
type narrator struct {
	terms    Terms
	steps    func(p solver.Puzzle, moves []solver.Move) []Step
	describe func(p solver.Puzzle, res solver.Result) Summary
}

func narratorFor(p solver.Puzzle) narrator {
	switch p.Kind() {
	case "colorsort":
		return narrator{steps: colorSortSteps, describe: describeColorSort}
	case "rushhour":
		return narrator{steps: rushHourSteps, describe: describeRushHour}
	case "edgematch":
		return narrator{steps: edgeMatchSteps, describe: describeEdgeMatch, terms: Terms{NoSolution: "No solution with these cards."}}
	case "sokoban":
		// Each step is a whole path, and more than two of them cross.
		return narrator{steps: sokobanSteps, describe: describeSokoban, terms: Terms{Move: "push", Moves: "pushes", StepsAtOnce: 2}}
	default:
		return narrator{}
	}
}

// Steps groups the moves played from p into steps. Every move is in exactly
// one step, in order, even if it is illegal.
func Steps(p solver.Puzzle, moves []solver.Move) []Step {
	if steps := narratorFor(p).steps; steps != nil {
		return steps(p, moves)
	}
	return plainSteps(moves)
}

// Describe sums up the result of solving p.
func Describe(p solver.Puzzle, res solver.Result) Summary {
	if describe := narratorFor(p).describe; describe != nil {
		return describe(p, res)
	}
	return plainSummary(res)
}

// plainSteps makes a step of each move, in the move's own notation.
func plainSteps(moves []solver.Move) []Step {
	steps := make([]Step, len(moves))
	for i, m := range moves {
		steps[i] = Step{Moves: moves[i : i+1 : i+1], Text: shorten(string(m), longestMove)}
	}
	return steps
}

func plainSummary(res solver.Result) Summary {
	switch {
	case len(res.Solutions) > 0:
		return Summary{Length: Count(len(res.Solutions), "solution", "solutions")}
	case len(res.Moves) > 0:
		return Summary{Length: Count(len(res.Moves), "step", "steps")}
	}
	return Summary{}
}

// Count returns such as "1 push" and "2 pushes".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

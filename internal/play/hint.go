package play

import (
	"fmt"

	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/solver"
)

// A Hint is the way on from a game's position, or the way back.
type Hint struct {
	// Status is the solver's verdict on the position.
	Status solver.Status
	// Next is the move to make, if the position is solvable.
	Next []solver.Move
	// Left is the length of the solution found, Next included.
	Left int
	// Undo is how often to undo to leave a dead position. It is zero if even
	// the start has no solution, and a minimum if a search gave up.
	Undo int
	// Text says all this to the player.
	Text string
}

// Hint asks solve about the position and, if that is dead, about earlier ones.
func (g Game) Hint(solve func(solver.Puzzle) (solver.Result, error)) (Hint, error) {
	now := g.Position()
	res, err := solve(now)
	if err != nil {
		return Hint{}, err
	}
	h := Hint{Status: res.Status}
	switch {
	case res.Status == solver.AlreadySolved:
		h.Text = "The puzzle is solved."
	case res.Status == solver.Unsolvable:
		return g.wayBack(solve)
	case res.Status != solver.Solved || len(res.Moves) == 0:
		h.Text = "I found no way on in the time I had, though there may be one."
	default:
		h.Next, h.Left = res.Moves[:1], len(res.Moves)
		h.Text = fmt.Sprintf("Try %s. %s", narrate.Steps(now, h.Next)[0].Text, leftText(narrate.TermsFor(now), h.Left, res.Optimal))
	}
	return h, nil
}

func leftText(terms narrate.Terms, left int, optimal bool) string {
	switch {
	case left == 1:
		return "That solves it."
	case optimal:
		return fmt.Sprintf("That leaves %s to go.", terms.Length(left-1))
	}
	return fmt.Sprintf("That leaves at most %s to go.", terms.Length(left-1))
}

// wayBack finds the last solvable position. Every position after a dead one is
// dead, so it can bisect; it first steps back by doubling, because the slip is
// usually recent.
func (g Game) wayBack(solve func(solver.Puzzle) (solver.Result, error)) (Hint, error) {
	// Both count moves from the start. The position at open is not known to be
	// dead, and sure says that it is known to be solvable.
	open, dead, sure := -1, len(g.Moves), true
	for stride := 1; dead-open > 1; stride *= 2 {
		at := max(dead-stride, 0)
		if open >= 0 {
			at = (open + dead) / 2
		}
		res, err := solve(Game{Start: g.Start, Moves: g.Moves[:at]}.Position())
		if err != nil {
			return Hint{}, err
		}
		if res.Status == solver.Unsolvable {
			dead = at
		} else {
			open, sure = at, res.Status != solver.GaveUp
		}
	}
	h := Hint{Status: solver.Unsolvable, Undo: len(g.Moves) - open}
	undos := narrate.Count(h.Undo, "move", "moves")
	switch {
	case open < 0:
		h.Undo, h.Text = 0, "This puzzle has no solution, even from the start."
	case sure:
		h.Text = fmt.Sprintf("No solution from here. Undo %s.", undos)
	default:
		h.Text = fmt.Sprintf("No solution from here. Undo at least %s.", undos)
	}
	return h, nil
}

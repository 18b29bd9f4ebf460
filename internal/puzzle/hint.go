package puzzle

import (
	"github.com/unstuck/unstuck/internal/say"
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
	Text say.Text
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
		h.Text = say.New("play.hint_solved")
	case res.Status == solver.Unsolvable:
		return g.wayBack(solve)
	case res.Status != solver.Solved || len(res.Moves) == 0:
		h.Text = say.New("play.hint_gave_up")
	default:
		h.Next, h.Left = res.Moves[:1], len(res.Moves)
		h.Text = tryText(g.Kit.Steps(now, h.Next)[0].Text, g.Kit.Length(h.Left-1), res)
	}
	return h, nil
}

func tryText(step, left say.Text, res solver.Result) say.Text {
	switch {
	case len(res.Moves) == 1:
		return say.New("play.hint_last", "Step", step)
	case res.Optimal:
		return say.New("play.hint_next", "Step", step, "Length", left)
	}
	return say.New("play.hint_next_unproved", "Step", step, "Length", left)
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
		res, err := solve(Game{Kit: g.Kit, Start: g.Start, Moves: g.Moves[:at]}.Position())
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
	switch {
	case open < 0:
		h.Undo, h.Text = 0, say.New("play.hint_hopeless")
	case sure:
		h.Text = say.New("play.hint_undo", "Count", h.Undo)
	default:
		h.Text = say.New("play.hint_undo_at_least", "Count", h.Undo)
	}
	return h, nil
}

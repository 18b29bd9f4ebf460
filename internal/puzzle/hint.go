package puzzle

import (
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Hint is the way on from a game's position, or the way back. A game in a
// chat stores its hint.
type Hint struct {
	// Status is the solver's verdict on the position.
	Status solver.Status `json:"status"`
	// Next is the move to make, if the position is solvable.
	Next []solver.Move `json:"next,omitempty"`
	// Left is the length of the solution found, Next included.
	Left int `json:"left,omitempty"`
	// Undo is how often to undo to leave a dead position. It is zero if even
	// the start has no solution.
	Undo int `json:"undo,omitempty"`
	// UndoMore is set if a search gave up, so that Undo is only a minimum.
	UndoMore bool `json:"undo_more,omitempty"`
	// Text says all this to the player.
	Text say.Text `json:"text"`
}

// Carried returns what is left of h, a hint on the game before, after that has become
// g. Nothing is left once the hint has been followed or ignored.
func (h Hint) Carried(before, g Game) Hint {
	switch taken := len(before.Moves) - len(g.Moves); {
	case slices.Equal(before.Moves, g.Moves): // not taken == 0, since a nudge lengthens the last move
		return h
	case taken > 0 && taken < h.Undo:
		return undoHint(h.Undo-taken, h.UndoMore)
	case taken < 0 && g.Length() == before.Length(): // a walk towards the hinted push
		h.Next = nil
		return h
	}
	return Hint{}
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
	// dead and alive count moves from the start. The position after dead moves is
	// proved to have no solution. The one after alive moves has a solution if sure is
	// set, and otherwise its search gave up.
	alive, dead, sure := -1, len(g.Moves), true
	for stride := 1; dead-alive > 1; stride *= 2 {
		at := max(dead-stride, 0)
		if alive >= 0 {
			at = (alive + dead) / 2
		}
		res, err := solve(Game{Kit: g.Kit, Start: g.Start, Moves: g.Moves[:at]}.Position())
		if err != nil {
			return Hint{}, err
		}
		if res.Status == solver.Unsolvable {
			dead = at
		} else {
			alive, sure = at, res.Status != solver.GaveUp
		}
	}
	if alive < 0 {
		return Hint{Status: solver.Unsolvable, Text: say.New("play.hint_hopeless")}, nil
	}
	return undoHint(len(g.Moves)-alive, !sure), nil
}

func undoHint(moves int, more bool) Hint {
	h := Hint{Status: solver.Unsolvable, Undo: moves, UndoMore: more, Text: say.New("play.hint_undo", "Count", moves)}
	if more {
		h.Text = say.New("play.hint_undo_at_least", "Count", moves)
	}
	return h
}

// WayBack says how far to undo, where it has been said that there is no solution.
func (h Hint) WayBack() say.Text {
	if h.UndoMore {
		return say.New("play.way_back_at_least", "Count", h.Undo)
	}
	return say.New("play.way_back", "Count", h.Undo)
}

package chat

import (
	"time"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// verdict is a reply's headline. It never claims more than was proved.
func verdict(e *entry) say.Text {
	a := e.Answer
	length := e.kit.Summary(e.Puzzle, a.Result()).Length
	switch {
	case a.Status == solver.AlreadySolved:
		return say.New("verdict.already_solved")
	case a.Status == solver.Unsolvable:
		return e.kit.NoSolution()
	case a.Status == solver.GaveUp:
		return say.New("verdict.gave_up", "Seconds", a.Budget.Round(time.Millisecond).Seconds())
	case a.Status == solver.Uncover && len(a.Moves) == 0:
		return say.New("verdict.hidden_on_top")
	case a.Status == solver.Uncover:
		return say.New("verdict.uncover", "Length", length)
	case a.Count > 0 && a.Optimal:
		return say.New("verdict.solutions", "Count", a.Count)
	case a.Count > 0:
		return say.New("verdict.solutions_at_least", "Count", a.Count)
	case a.Optimal:
		return say.New("verdict.shortest", "Length", length)
	}
	return say.New("verdict.found", "Length", length)
}

func titledVerdict(e *entry) say.Text {
	return say.New("verdict.titled", "Kind", e.kit.Label(), "Verdict", verdict(e))
}

// unproved says what a verdict leaves open, if anything.
func unproved(e *entry) say.Text {
	switch a := e.Answer; {
	case a.Status == solver.GaveUp:
		return say.New("verdict.may_be_solvable")
	case a.Status == solver.Solved && a.Count == 0 && !a.Optimal:
		return say.New("verdict.lower_bound", "Length", e.kit.Length(a.LowerBound))
	}
	return say.Text{}
}

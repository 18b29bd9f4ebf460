package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/edgematch"
)

// writeVerdict prints a result in the fixed forms that scripts parse, which is
// why they say "1 steps".
func writeVerdict(w io.Writer, p solver.Puzzle, res solver.Result) {
	switch {
	case res.Status == solver.AlreadySolved:
		fmt.Fprintln(w, "State is already solved!")
	case res.Status == solver.Unsolvable:
		fmt.Fprintln(w, "No solution!")
	case res.Status == solver.GaveUp:
		fmt.Fprintln(w, "Gave up!")
	case res.Status == solver.Uncover:
		fmt.Fprintf(w, "Uncover a cell in %d steps:\n", len(res.Moves))
	case len(res.Solutions) == 0:
		fmt.Fprintf(w, "Found solution in %d steps:\n", len(res.Moves))
	case res.Optimal:
		fmt.Fprintf(w, "Found %d unique solutions\n", len(res.Solutions))
	default:
		fmt.Fprintf(w, "Found at least %d unique solutions\n", len(res.Solutions))
	}
	for _, m := range res.Moves {
		fmt.Fprintf(w, "- %s\n", m)
	}
	for _, m := range res.Solutions {
		fmt.Fprintf(w, "\n%s\n", after(p, m))
	}
}

// after plays moves that [solver.Solve] has checked.
func after(p solver.Puzzle, moves ...solver.Move) solver.Puzzle {
	if next, err := solver.Replay(p, moves); err == nil {
		return next
	}
	return p
}

func remarksOn(p solver.Puzzle, res solver.Result) (remarks []string) {
	switch {
	case res.Status == solver.Uncover:
		return uncoverRemarks(after(p, res.Moves...), res.Gamble)
	case res.Status != solver.Solved:
		return nil
	case len(res.Solutions) > 0:
		return arrangementRemarks(p, res.Solutions)
	}
	if _, tubes := p.(*colorsort.Board); !tubes {
		summary := narrate.Describe(p, res)
		remarks = append(remarks, summary.Length+".")
		if summary.Copy != "" {
			remarks = append(remarks, summary.Copy)
		}
	}
	if !res.Optimal {
		remarks = append(remarks, fmt.Sprintf("This is not proved shortest; the lower bound is %d.", res.LowerBound))
	}
	return remarks
}

func uncoverRemarks(end solver.Puzzle, gamble bool) (remarks []string) {
	if board, ok := end.(*colorsort.Board); ok {
		if cell, _, _, ok := board.Uncovered(); ok {
			remarks = append(remarks, fmt.Sprintf(
				"Then see what is on top of tube %d: write it for the ? in cell %d from the bottom, and solve again.",
				cell.Tube+1, cell.Level+1))
		}
	}
	if gamble {
		remarks = append(remarks, "This is a gamble: depending on what is hidden, the steps may lead to a dead end.")
	}
	return remarks
}

func arrangementRemarks(p solver.Puzzle, solutions []solver.Move) (remarks []string) {
	const most = 10
	for i, m := range solutions[:min(len(solutions), most)] {
		remarks = append(remarks, "", fmt.Sprintf("Solution %d:", i+1))
		remarks = append(remarks, narrate.Arrangement(p, m)...)
	}
	if len(solutions) > most {
		remarks = append(remarks, "", fmt.Sprintf("Only the first %d are told card by card.", most))
	}
	return remarks
}

// A record is a puzzle's line of JSON. It has either steps or solutions.
type record struct {
	Kind       string        `json:"kind"`
	Status     solver.Status `json:"status"`
	Optimal    bool          `json:"optimal"`
	Length     int           `json:"length"`
	LowerBound int           `json:"lower_bound"`
	Steps      []solver.Move `json:"steps,omitzero"`
	Solutions  [][][4]string `json:"solutions,omitzero"`
	Gamble     bool          `json:"gamble,omitzero"`
	SolveNS    int64         `json:"solve_ns"`
}

type invalidRecord struct {
	Kind   string `json:"kind,omitzero"`
	Status string `json:"status"`
	Error  string `json:"error"`
}

func recordOf(p solver.Puzzle, res solver.Result, took time.Duration) record {
	r := record{
		Kind: p.Kind(), Status: res.Status, Optimal: res.Optimal, Length: len(res.Moves) + len(res.Solutions),
		LowerBound: res.LowerBound, Gamble: res.Gamble, SolveNS: took.Nanoseconds(),
	}
	if _, cards := p.(*edgematch.Set); !cards {
		r.Steps = append([]solver.Move{}, res.Moves...)
		return r
	}
	r.Solutions = make([][][4]string, len(res.Solutions))
	for i, m := range res.Solutions {
		for _, card := range after(p, m).(*edgematch.Set).Cards() {
			var sides [4]string
			for s, side := range card.Sides {
				sides[s] = side.Text
			}
			r.Solutions[i] = append(r.Solutions[i], sides)
		}
	}
	return r
}

// writeJSON leaves a failure for w, which is buffered, to report on Flush.
func writeJSON(w io.Writer, v any) {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(v)
}

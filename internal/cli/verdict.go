package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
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
	switch kit := all.Of(p); {
	case res.Status == solver.Solved && len(res.Solutions) > 0:
		return arrangementRemarks(p, res.Solutions)
	case kit.Terminal.Remarks != nil:
		remarks = kit.Terminal.Remarks(p, res)
	case res.Status == solver.Solved:
		summary := kit.Summary(p, res)
		remarks = append(remarks, summary.Length.String()+".")
		if summary.Copy != "" {
			remarks = append(remarks, summary.Copy)
		}
	}
	if res.Status == solver.Solved && !res.Optimal {
		remarks = append(remarks, fmt.Sprintf("This is not proved shortest; the lower bound is %d.", res.LowerBound))
	}
	if res.Gamble {
		remarks = append(remarks, "This is a gamble: depending on what is hidden, the steps may lead to a dead end.")
	}
	return remarks
}

func arrangementRemarks(p solver.Puzzle, solutions []solver.Move) (remarks []string) {
	const most = 10
	for i, m := range solutions[:min(len(solutions), most)] {
		remarks = append(remarks, "", fmt.Sprintf("Solution %d:", i+1))
		remarks = append(remarks, say.English.SayEach(all.Of(p).Arrangement(p, m).Rows)...)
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
	Solutions  []any         `json:"solutions,omitzero"`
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
	layout := all.Of(p).Terminal.Layout
	if layout == nil {
		r.Steps = append([]solver.Move{}, res.Moves...)
		return r
	}
	r.Solutions = make([]any, len(res.Solutions))
	for i, m := range res.Solutions {
		r.Solutions[i] = layout(after(p, m))
	}
	return r
}

// writeJSON leaves a failure for w, which is buffered, to report on Flush.
func writeJSON(w io.Writer, v any) {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(v)
}

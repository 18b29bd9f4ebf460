package colorsort

import (
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxBriefed keeps a briefing within a picture's caption. Any other barrier is
// explained when the player runs into it.
const maxBriefed = 4

// briefing tells a player what a picture cannot: how the board pours, and what each
// barrier does.
func briefing(p solver.Puzzle) say.Text {
	board := p.(*colorsort.Board)
	d := board.Draft()
	var rules, barriers []say.Text
	if d.Rules == colorsort.Ball {
		rules = append(rules, say.New("tubes.rules.ball"))
	}
	if d.Drain {
		rules = append(rules, say.New("tubes.drain_at_bottom"))
	}
	if slices.ContainsFunc(d.Tubes, func(t colorsort.Tube) bool { return slices.Contains(t.Covered, true) }) {
		rules = append(rules, say.New("tubes.covered_stays"))
	}
	for t, tube := range d.Tubes {
		if tube.Barrier.Kind == colorsort.Only {
			barriers = append(barriers, say.New("draft.now_only", "Tube", t+1, "Color", namer(d)(tube.Barrier.Color)))
		} else if why := whyStuck(board, t); why != nil {
			barriers = append(barriers, withColors(say.Cause(why), d).Sentence())
		}
	}
	return say.Join("\n", append(rules, barriers[:min(len(barriers), maxBriefed)]...)...)
}

// whyStuck returns the rules' own words for the barrier that keeps a tube from being
// poured out, or nil if it has none.
func whyStuck(board *colorsort.Board, tube int) error {
	tubes := board.Draft().Tubes
	if kind := tubes[tube].Barrier.Kind; kind != colorsort.Closed && kind != colorsort.FillOnly {
		return nil
	}
	open := slices.IndexFunc(tubes, func(t colorsort.Tube) bool { return t.Barrier.Kind == "" || t.Barrier.Kind == colorsort.Only })
	if open < 0 {
		open = (tube + 1) % len(tubes)
	}
	_, err := board.Apply(colorsort.Pour(tube, open))
	return err
}

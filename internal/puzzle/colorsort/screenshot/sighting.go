package screenshot

import (
	"encoding/json"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A reading is what a picture shows.
type reading struct {
	// Draft has the tubes in reading order, and the rules if the picture tells
	// them. An unsure reading may have Suspects.
	Draft colorsort.Draft
	// Retake says why another picture is needed, and Doubt why this one may be
	// misread. Either may be empty.
	Retake, Doubt say.Text
	// Unnamed lists the tubes with an obstacle that the player must name.
	Unnamed []int
	// Colors has the picture's own colour for each name in Draft but "?".
	Colors map[string][3]uint8
	// Rows has the number of tubes in each row, from the top.
	Rows []int
}

func (r reading) sure() bool { return r.Retake.IsZero() && r.Doubt.IsZero() && len(r.Unnamed) == 0 }

func (r reading) sighting() (puzzle.Sighting, error) {
	draft, err := json.Marshal(r.Draft)
	// Standard output has no rules line if it can do without, for tools that
	// know none.
	printed, tubes := r.Draft, len(r.Draft.Tubes)
	if !printed.Repeats {
		printed.Rules = ""
	}
	rules := say.New("screenshot.rules.water")
	if r.Draft.Rules == colorsort.Ball {
		rules = say.New("screenshot.rules.ball")
	}
	s := puzzle.Sighting{
		Kind: colorsort.Kind().Name, Text: r.Draft.String(), Draft: draft, Colors: r.Colors, Rows: r.Rows, Retake: r.Retake,
		Summary: say.New("screenshot.summary", "Tubes", tubes, "Height", r.Draft.Height, "Rules", rules),
		Printed: printed.String(), Aside: "rules: " + string(r.Draft.Rules),
	}
	if !r.Doubt.IsZero() {
		s.Doubts = append(s.Doubts, r.cellDoubt())
	}
	for _, t := range r.Unnamed {
		s.Doubts = append(s.Doubts, puzzle.Doubt{Why: say.New("screenshot.obstacle", "Tube", t+1), Spots: []puzzle.Spot{{Part: t, Cell: puzzle.WholePart}}})
		s.Questions = append(s.Questions, puzzle.Question{Topic: puzzle.AskObstacle, Ask: say.New("screenshot.ask_obstacle", "Tube", t+1), Part: t})
	}
	if r.Draft.Rules == "" {
		s.Summary, s.Aside = say.New("screenshot.summary_poles", "Tubes", tubes, "Height", r.Draft.Height), "rules: unknown"
		s.Questions = append(s.Questions, puzzle.Question{Topic: puzzle.AskRules, Ask: say.New("screenshot.ask_rules")})
	}
	return s, err
}

func (r reading) cellDoubt() puzzle.Doubt {
	doubt := puzzle.Doubt{Why: r.Doubt}
	var cells []say.Text
	for _, c := range r.Draft.Suspects {
		doubt.Spots = append(doubt.Spots, puzzle.Spot{Part: c.Tube, Cell: c.Level})
		cells = append(cells, say.New("screenshot.cell", "Tube", c.Tube+1, "Cell", len(r.Draft.Tubes[c.Tube].Colors)-c.Level))
	}
	if len(cells) > 0 {
		doubt.Check = say.New("screenshot.check_cells", "Cells", say.Join(", ", cells...))
	}
	return doubt
}

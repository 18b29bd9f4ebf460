package screenshot

import (
	"context"
	"encoding/json"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// Read is colour sort's [puzzle.PictureReader]. The sighting's Draft is a
// [colorsort.Draft].
func Read(ctx context.Context, photo *vision.Photo) (puzzle.Sighting, error) {
	r, err := read(ctx, photo)
	if err != nil {
		return puzzle.Sighting{}, err
	}
	return r.sighting()
}

func (r reading) sighting() (puzzle.Sighting, error) {
	draft, err := json.Marshal(r.Draft)
	// Standard output holds only tubes, for tools that know no rules line.
	tubes := r.Draft
	tubes.Rules = ""
	s := puzzle.Sighting{
		Kind: colorsort.Kind().Name, Text: r.Draft.String(), Draft: draft, Colors: r.Colors, Rows: r.Rows,
		Summary: say.New("screenshot.summary", "Tubes", len(r.Draft.Tubes), "Height", r.Draft.Height, "Rules", r.Draft.Rules),
		Printed: tubes.String(), Aside: "rules: " + string(r.Draft.Rules),
	}
	if r.Board == nil {
		s.Doubts = append(s.Doubts, r.cellDoubt())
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

package colorsort

import (
	"fmt"
	"strconv"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/tubes"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A draft may be past a board's limits, but not by so much that its cells get
// too small to read.
const (
	maxDraftTubes = 100
	maxDraftCells = 32
)

// Sketch shows a board as it was read, valid or not, with its suspect cells
// ringed. Cells that do not fit in a tube stand above it.
func Sketch(d colorsort.Draft, look puzzle.Look) (puzzle.Sketch, error) {
	tallest := d.Height
	for _, tube := range d.Tubes {
		tallest = max(tallest, len(tube.Colors), tube.Size)
	}
	switch {
	case len(d.Tubes) == 0:
		return puzzle.Sketch{}, say.Error("tubes.none_to_draw")
	case len(d.Tubes) > maxDraftTubes:
		return puzzle.Sketch{}, say.Error("tubes.too_many_to_draw", "Tubes", len(d.Tubes), "Most", maxDraftTubes)
	case tallest > maxDraftCells:
		return puzzle.Sketch{}, say.Error("tubes.too_tall_to_draw", "Cells", tallest, "Most", maxDraftCells)
	case d.Height < 1:
		d.Height = max(tallest, 1)
	}
	sketch := puzzle.Sketch{Painter: draftPainter(d, look), Title: say.New("tubes.as_read"), Detail: say.New("tubes.open_at_top")}
	if d.Drain {
		sketch.Detail = say.New("tubes.drain_at_bottom")
	}
	if len(d.Suspects) > 0 {
		sketch.Detail = say.Join(" ", say.New("tubes.check_rings"), sketch.Detail)
	}
	return sketch, nil
}

type painter struct {
	rack *tubes.Rack
	// draft is drawn for a scene without a position.
	draft colorsort.Draft
}

func newPainter(p solver.Puzzle, look puzzle.Look) puzzle.Painter {
	return draftPainter(p.(*colorsort.Board).Draft(), look)
}

func draftPainter(d colorsort.Draft, look puzzle.Look) painter {
	return painter{rack: tubes.NewRack(d, look.Colors, look.Rows), draft: d}
}

func (p painter) Translate(language say.Language) {
	p.rack.Relabel(puzzle.ColorLabels(tubes.ColorNames(p.draft), language))
}

func (p painter) Size(steps int) (width, height float64) { return p.rack.Size(steps) }

func (p painter) Paint(c *canvas.Canvas, area canvas.Rect, s puzzle.Scene) {
	view := tubes.View{Draft: p.draft, Numbered: s.Numbered, Progress: s.Progress}
	view.Focus = len(s.Steps) == 1 && !s.Film && !s.Numbered
	if board, ok := s.Position.(*colorsort.Board); ok {
		view.Draft = board.Draft()
		if len(s.Steps) == 0 {
			view.Suspects = board.UncoveredCells()
		}
	}
	view.Selected, _ = strconv.Atoi(s.Selected) // anything else selects no tube
	for _, st := range s.Steps {
		view.Pours = append(view.Pours, pourOf(st))
	}
	p.rack.Draw(c, area, view)
}

func (p painter) Caption(s puzzle.MarkedStep) puzzle.Caption {
	pour := pourOf(s)
	swatch := p.rack.Swatch(pour.Color)
	text := fmt.Sprintf("%d → %d", pour.From+1, pour.To+1)
	if len(s.Moves) > 1 {
		text += fmt.Sprintf("  ×%d", len(s.Moves))
	}
	said := say.Verbatim(text)
	if len(pour.Opens) > 0 {
		said = say.New("tubes.caption_opens", "Pour", said, "Tubes", say.Join(", ", tubeNumbers(pour.Opens)...))
	}
	return puzzle.Caption{Text: said, Label: swatch.Label, Color: swatch.Color}
}

func pourOf(s puzzle.MarkedStep) tubes.Pour {
	from, to, _ := colorsort.ParsePour(s.Moves[0]) // a step's moves are legal
	before, after := s.Before.(*colorsort.Board), s.After.(*colorsort.Board)
	d := before.Draft()
	return tubes.Pour{
		From: from, To: to, Color: leaving(d, from), Cells: len(d.Tubes[from].Colors) - len(after.Draft().Tubes[from].Colors),
		Number: s.Number, Opens: after.Opened(before),
	}
}

// Frames gives each ball or drop of a step time to fly.
func (p painter) Frames(s puzzle.MarkedStep) int {
	if p.draft.Rules == colorsort.Ball || p.draft.Drain {
		return puzzle.UsualFrames * min(pourOf(s).Cells, 4)
	}
	return puzzle.UsualFrames
}

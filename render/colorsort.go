package render

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/render/internal/tubes"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A draft may be past a board's limits, but not by so much that its cells get
// too small to read.
const (
	mostDraftTubes = 100
	mostDraftCells = 32
)

// Draft draws a colour-sort board as it was read, valid or not, as a PNG with
// its suspect cells ringed. Cells that do not fit in a tube stand above it.
func Draft(d colorsort.Draft, opts Options) ([]byte, error) {
	tallest := d.Height
	for _, tube := range d.Tubes {
		tallest = max(tallest, len(tube.Colors))
	}
	switch {
	case len(d.Tubes) == 0:
		return nil, errors.New("there are no tubes to draw")
	case len(d.Tubes) > mostDraftTubes:
		return nil, fmt.Errorf("%d tubes are too many to draw: the most is %d", len(d.Tubes), mostDraftTubes)
	case tallest > mostDraftCells:
		return nil, fmt.Errorf("a tube of %d cells is too tall to draw: the most is %d", tallest, mostDraftCells)
	case d.Height < 1:
		d.Height = max(tallest, 1)
	}
	header := heading{"The board as it was read", "Tubes are open at the top.", theme.Text}
	if len(d.Suspects) > 0 {
		header.detail = "Check the ringed cells. " + header.detail
	}
	return frame{painter: newColorSortPainter(d, opts), header: header}.png()
}

type colorSortPainter struct {
	rack *tubes.Rack
	// draft is drawn for a scene without a position.
	draft colorsort.Draft
}

func newColorSortPainter(d colorsort.Draft, opts Options) colorSortPainter {
	return colorSortPainter{rack: tubes.NewRack(d, opts.Colors, opts.Rows), draft: d}
}

func (p colorSortPainter) size(steps int) (width, height float64) { return p.rack.Size(steps) }

func (p colorSortPainter) paint(c *canvas.Canvas, area canvas.Rect, s scene) {
	view := tubes.View{Draft: p.draft, Numbered: s.numbered, Progress: s.progress}
	view.Focus = len(s.steps) == 1 && !s.film && !s.numbered
	if board, ok := s.position.(*colorsort.Board); ok {
		view.Draft = board.Draft()
		if cell, _, _, ok := board.Uncovered(); ok && len(s.steps) == 0 {
			view.Suspects = []colorsort.Cell{cell}
		}
	}
	view.Selected, _ = strconv.Atoi(s.selected) // anything else selects no tube
	for _, st := range s.steps {
		view.Pours = append(view.Pours, pourOf(st))
	}
	p.rack.Draw(c, area, view)
}

func (p colorSortPainter) caption(s step) caption {
	pour := pourOf(s)
	swatch := p.rack.Swatch(pour.Color)
	text := fmt.Sprintf("%d → %d", pour.From+1, pour.To+1)
	if len(s.Moves) > 1 {
		text += fmt.Sprintf("  ×%d", len(s.Moves))
	}
	return caption{text: text, label: swatch.Label, color: swatch.Color}
}

func pourOf(s step) tubes.Pour {
	from, to, _ := colorsort.ParsePour(s.Moves[0]) // a step's moves are legal
	before := s.before.(*colorsort.Board).Draft().Tubes[from].Colors
	after := s.after.(*colorsort.Board).Draft().Tubes[from].Colors
	return tubes.Pour{From: from, To: to, Color: before[0], Cells: len(before) - len(after), Number: s.number}
}

// frames gives each ball of a step time to fly.
func (p colorSortPainter) frames(s step) int {
	if p.draft.Rules == colorsort.Ball {
		return usualFrames * min(len(s.Moves), 4)
	}
	return usualFrames
}

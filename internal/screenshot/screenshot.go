// Package screenshot serves the callers that do not yet use [puzzle.ReadPicture].
package screenshot

import (
	"context"
	"encoding/json"
	"image/color"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// MaxBytes is [vision.MaxBytes].
const MaxBytes = vision.MaxBytes

// ErrNoBoard is [puzzle.ErrNotMine].
var ErrNoBoard = puzzle.ErrNotMine

// IsImage is [vision.IsImage].
func IsImage(head []byte) bool { return vision.IsImage(head) }

// A Reading is a colour-sort [puzzle.Sighting].
type Reading struct {
	Draft  colorsort.Draft
	Board  *colorsort.Board
	Doubt  string
	Colors map[string]color.RGBA
	Rows   []int
}

// Read reads the colour-sort board in a file.
func Read(data []byte) (Reading, error) {
	seen, err := puzzle.ReadPicture(context.Background(), data, screenshot.Read)
	if err != nil {
		return Reading{}, err
	}
	r := Reading{Rows: seen.Rows, Colors: map[string]color.RGBA{}}
	for name, c := range seen.Colors {
		r.Colors[name] = vision.RGB(c).RGBA()
	}
	if err := json.Unmarshal(seen.Draft, &r.Draft); err != nil {
		return Reading{}, err
	}
	if r.Doubt = seen.Retake.String(); len(seen.Doubts) > 0 && r.Doubt == "" {
		r.Doubt = seen.Doubts[0].Why.String()
	}
	if seen.Sure() {
		r.Board, err = colorsort.New(r.Draft)
	}
	return r, err
}

// Package screenshot reads a colour-sort board from a picture of a game.
//
// It knows no game and no palette. It relies on what all such games share:
//
//  1. Tubes stand in rows, so pairs of long upright edges repeat (seeds.go).
//  2. All tubes look alike, so the edges that a row's tubes have in common are
//     an outline that finds the others, empty ones too (outline.go, match.go).
//  3. Cells are evenly spaced, at the same levels in every tube (lattice.go).
//  4. Free space shows what is behind the tube (fill.go).
//  5. Every colour fills whole tubes (checksum.go).
//
// Each stage offers several guesses, and the last fact, the checksum, chooses
// among them. It never repairs a cell. What it cannot see, such as a missed
// empty tube, is checked on evidence of its own (stray.go, review.go).
//
// Obstacles are found by where they break these rules. A place in a row without
// the outline holds a cover (covers.go) or a tube of another size (heights.go),
// and a tube unlike the rest is locked or has something on it (obstacles.go).
//
// Nuts and hoops have no tube around them. Their silhouettes take the place of
// the first four steps (poles.go, stacks.go, pieces.go), and the fifth is shared.
package screenshot

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// workPixels is the size of the first copy examined. It leaves a phone
	// game's tubes 25 to 50 pixels wide.
	workPixels = 300_000
	// ampleArea is the size of a tube, in pixels, that a finer copy would not
	// show better.
	ampleArea = 2000
	// clearEdge and faintEdge are steps in a colour channel, out of 255.
	clearEdge = 12
	faintEdge = 5
	// tinyShare is the height of a tube, as a share of the picture's longer side,
	// below which it is more likely a letter or an icon.
	tinyShare = 0.09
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

// read looks harder only while it is unsure, and at last in a finer copy.
func read(ctx context.Context, photo *vision.Photo) (reading, error) {
	if size := photo.Size(); min(size.X, size.Y) < minTubes*minTubeWidth {
		return reading{}, puzzle.ErrNotMine
	}
	coarse := photo.FactorFor(workPixels)
	var best *guess
	for _, factor := range slices.Compact([]int{coarse, (coarse + 1) / 2}) {
		s := search{ctx: ctx, pic: newPicture(photo, factor), best: best}
		s.run()
		best = s.best
		if err := ctx.Err(); err != nil {
			return reading{}, err
		}
		if best != nil && (best.sure() || best.cellDoubt.IsZero() && best.area > ampleArea*factor*factor) {
			break
		}
	}
	if best == nil {
		return reading{}, puzzle.ErrNotMine
	}
	if best.grid != nil && best.boardLike() {
		best.grid.markObstacles(best)
	}
	retake := best.retake()
	if !best.boardLike() && (retake.IsZero() || !best.colorful()) {
		return reading{}, puzzle.ErrNotMine
	}
	r := best.reading()
	r.Retake = retake
	return r, nil
}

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
	"github.com/unstuck/unstuck/internal/say"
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

// read looks harder only while it is unsure: first for fainter glass, then for
// poles, and then for both in a finer copy.
func read(ctx context.Context, photo *vision.Photo) (reading, error) {
	if size := photo.Size(); min(size.X, size.Y) < minTubes*minTubeWidth {
		return reading{}, puzzle.ErrNotMine
	}
	coarse := photo.FactorFor(workPixels)
	var best *guess
	for _, factor := range slices.Compact([]int{coarse, (coarse + 1) / 2}) {
		pic := newPicture(photo, factor)
		if best = readTubes(ctx, pic, best); best == nil || !best.sure() {
			best = readPoles(ctx, pic, best)
		}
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

// readTubes tries the seeds of a picture, and returns the best of their guesses
// and the one given, which may be nil.
func readTubes(ctx context.Context, pic *picture, best *guess) *guess {
	var seen, completed []*rack
	var first []seed
	for pass, threshold := range []uint8{clearEdge, faintEdge, clearEdge} {
		// The last pass is for pictures with curtains, and looks around them.
		if pass == 2 {
			if pic.veil(first); pic.veiled == nil {
				break
			}
			seen, completed = nil, nil
		}
		seeds := findSeeds(pic, threshold)
		if pass == 0 {
			first = seeds
		}
		for _, s := range seeds {
			if ctx.Err() != nil {
				return best
			}
			found := findRack(pic, s, threshold)
			if found == nil || slices.ContainsFunc(seen, found.same) {
				continue
			}
			r := found.completed()
			seen, completed = append(seen, found), append(completed, r)
			g := interpret(r)
			if g == nil {
				continue
			}
			g.locate(pic, r.layout())
			if doubt := r.doubt(); !doubt.IsZero() {
				g.tubeDoubt = doubt
			} else if g.tubeDoubt.IsZero() && slices.ContainsFunc(completed, r.within) {
				g.tubeDoubt = say.New("screenshot.stray_tube")
			}
			if g.beats(best) {
				best = g
			}
			if best.sure() {
				return best
			}
		}
	}
	return best
}

// findRack returns all tubes that look like those of s, or nil.
func findRack(pic *picture, s seed, threshold uint8) *rack {
	shape := traceOutline(pic, s, threshold)
	if shape == nil {
		return nil
	}
	return arrange(pic, shape, shape.findAll(pic))
}

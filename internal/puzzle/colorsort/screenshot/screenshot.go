// Package screenshot reads a colour-sort board from a picture of a game.
//
// It knows no game and no palette. It relies on what all such games share:
//
//  1. Tubes stand in rows, so pairs of long upright edges repeat (seeds.go).
//  2. All tubes look alike, so the edges that a row's tubes have in common are
//     an outline that finds the others, empty ones too (outline.go, match.go).
//  3. Cells are evenly spaced, at the same levels in every tube (lattice.go).
//  4. Free space shows what is behind the tube (fill.go).
//  5. Every colour occurs as often as a tube is high (checksum.go).
//
// Each stage offers several guesses, and the last fact, the checksum, chooses
// among them. It never repairs a cell. What it cannot see, such as a missed
// empty tube, is checked on evidence of its own (stray.go, review.go).
package screenshot

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A reading is what a picture shows.
type reading struct {
	// Draft has the tubes in reading order and the rules. An unsure reading
	// may have Suspects.
	Draft colorsort.Draft
	// Board is nil when the reading is unsure.
	Board *colorsort.Board
	// Doubt says in one sentence why the reading is unsure, or is empty.
	Doubt say.Text
	// Colors has the picture's own colour for each name in Draft but "?".
	Colors map[string][3]uint8
	// Rows has the number of tubes in each row, from the top.
	Rows []int
}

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
)

// read looks harder only while it is unsure: first for fainter glass,
// then for smaller tubes.
func read(ctx context.Context, photo *vision.Photo) (reading, error) {
	size := photo.Size()
	if min(size.X, size.Y) < 3*minTubeWidth {
		return reading{}, puzzle.ErrNotMine
	}
	coarse := photo.FactorFor(workPixels)
	factors := []int{coarse}
	if coarse > 1 {
		factors = append(factors, (coarse+1)/2)
	}
	var best *guess
	for _, factor := range factors {
		best = search(ctx, &picture{Picture: photo.Shrink(factor)}, factor, best)
		if err := ctx.Err(); err != nil {
			return reading{}, err
		}
		if best != nil && (best.sure() || best.cellDoubt.IsZero() && best.area > ampleArea*factor*factor) {
			break
		}
	}
	if best == nil || !best.boardLike() {
		return reading{}, puzzle.ErrNotMine
	}
	return best.reading(), nil
}

// search tries the seeds of a picture that was shrunk by factor, and returns
// the best of their guesses and the one given, which may be nil.
func search(ctx context.Context, pic *picture, factor int, best *guess) *guess {
	var seen []*rack
	for _, threshold := range []uint8{clearEdge, faintEdge} {
		for _, s := range findSeeds(pic, threshold) {
			if ctx.Err() != nil {
				return best
			}
			r := findRack(pic, s, threshold)
			if r == nil || slices.ContainsFunc(seen, r.same) {
				continue
			}
			seen = append(seen, r)
			g := interpret(r)
			if g == nil {
				continue
			}
			g.rows, g.area = r.rows, r.shape.width()*r.shape.height()*factor*factor
			g.tiny = 11*r.shape.height() < max(pic.W, pic.H)
			if doubt := r.doubt(); !doubt.IsZero() {
				g.tubeDoubt = doubt
			}
			if g.tubeDoubt.IsZero() && slices.ContainsFunc(seen, r.within) {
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

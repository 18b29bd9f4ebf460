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
	"cmp"
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort"
)

// ErrNoBoard is the error for a picture that shows no colour-sort board.
var ErrNoBoard = errors.New("found no colour-sort board in the picture: take a screenshot that shows every tube whole")

// A Reading is what a picture shows.
type Reading struct {
	// Draft has the tubes in reading order and the rules. An unsure reading
	// may have Suspects.
	Draft colorsort.Draft
	// Board is nil when the reading is unsure.
	Board *colorsort.Board
	// Doubt says in one sentence why the reading is unsure, or is empty.
	Doubt string
	// Colors has the picture's own colour for each name in Draft but "?".
	Colors map[string]color.RGBA
	// Rows has the number of tubes in each row, from the top.
	Rows []int
}

// Read reads the board in a PNG, JPEG or WebP file. An unsure reading is not
// an error: it has a Doubt and no Board.
func Read(data []byte) (Reading, error) {
	img, err := decode(data)
	if err != nil {
		return Reading{}, err
	}
	return readImage(img)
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

// readImage looks harder only while it is unsure: first for fainter glass,
// then for smaller tubes.
func readImage(img image.Image) (Reading, error) {
	size := img.Bounds().Size()
	if min(size.X, size.Y) < 3*minTubeWidth {
		return Reading{}, ErrNoBoard
	}
	coarse := 1
	for (size.X/coarse)*(size.Y/coarse) > workPixels {
		coarse++
	}
	factors := []int{coarse}
	if coarse > 1 {
		factors = append(factors, (coarse+1)/2)
	}
	var best *guess
	for _, factor := range factors {
		best = search(shrink(img, factor), factor, best)
		if best != nil && (best.sure() || best.cellDoubt == "" && best.area > ampleArea*factor*factor) {
			break
		}
	}
	if best == nil || !best.boardLike() {
		return Reading{}, ErrNoBoard
	}
	return best.reading(), nil
}

// search tries the seeds of a picture that was shrunk by factor, and returns
// the best of their guesses and the one given, which may be nil.
func search(pic *picture, factor int, best *guess) *guess {
	var seen []*rack
	for _, threshold := range []uint8{clearEdge, faintEdge} {
		for _, s := range findSeeds(pic, threshold) {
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
			g.tiny = 11*r.shape.height() < max(pic.w, pic.h)
			g.tubeDoubt = cmp.Or(r.doubt(), g.tubeDoubt)
			if g.tubeDoubt == "" && slices.ContainsFunc(seen, r.within) {
				g.tubeDoubt = strayTube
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

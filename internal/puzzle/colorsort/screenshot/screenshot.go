// Package screenshot reads a colour-sort board from a picture of a game.
//
// It knows no game and no palette. Two readers say where the tubes and cells
// are, and one check judges both: every colour fills whole tubes (checksum.go).
// That checksum chooses among guesses, but never repairs a cell. What it cannot
// see, such as a missed empty tube, is checked on evidence of its own. opinion.go
// weighs the two readers against each other.
//
// # The rules
//
// These are quick, and settle most pictures of plain tubes (search.go):
//
//  1. Tubes stand in rows, so pairs of long upright edges repeat (seeds.go).
//  2. All tubes look alike, so the edges that a row's tubes have in common are
//     an outline that finds the others, empty ones too (outline.go, match.go).
//  3. Cells are evenly spaced, at the same levels in every tube (lattice.go).
//  4. Free space shows what is behind the tube (fill.go).
//
// Their checks are in stray.go and review.go. A place in a row without the outline
// holds a cover (covers.go) or a tube of another size (heights.go), and a tube
// unlike the rest is locked or has something on it (obstacles.go). Nuts and hoops
// have no tube around them, so their silhouettes are read instead (poles.go,
// stacks.go, pieces.go).
//
// # The model
//
// Package model has two trained networks, which cope with artwork that no rule
// foresaw. survey.go runs them, levels.go and census.go turn their beliefs into
// cells and colours, and censusreview.go and placereview.go check the result.
package screenshot

import (
	"cmp"
	"context"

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
	g := newGlance(ctx, photo)
	finish := func() (puzzle.Sighting, error) {
		r, err := g.finish(ctx, photo)
		if err != nil {
			return puzzle.Sighting{}, err
		}
		return r.sighting()
	}
	if g.needsMore() && ctx.Err() == nil {
		return puzzle.Sighting{}, puzzle.CloserLook(finish)
	}
	return finish()
}

// A glance is what the rules' first steps make of a picture. They are much
// quicker than the model. It is empty for a picture too small to show a board.
type glance struct {
	rules *search
	best  *opinion
}

func newGlance(ctx context.Context, photo *vision.Photo) glance {
	if size := photo.Size(); min(size.X, size.Y) < minTubes*minTubeWidth {
		return glance{}
	}
	rules := newSearch(ctx, newPicture(photo, photo.FactorFor(workPixels)), nil)
	rules.run(quickSteps)
	return glance{rules, newOpinion(rules.best)}
}

// needsMore reports whether the rules are unsure, or the board is of a kind that
// they may misread.
func (g glance) needsMore() bool { return g.rules != nil && (!g.best.sure() || !g.best.isPlain()) }

// finish asks the model and the rules' slow steps, as far as they are needed.
func (g glance) finish(ctx context.Context, photo *vision.Photo) (reading, error) {
	rules, best := g.rules, g.best
	if g.needsMore() {
		seen := askModel(ctx, photo)
		if seen == nil && best == nil {
			// With no sign of tubes, the slow steps are not worth their time.
			return reading{}, cmp.Or(ctx.Err(), puzzle.ErrNotMine)
		}
		learned := newOpinion(seen)
		// The rules are better at the sliver of colour below a curtain, and may find the
		// tube that leaves a row off centre.
		if !best.sure() && !best.sharesMiscount(learned) && (!learned.sure() || seen.covered > 0 || !seen.centred()) {
			best = newOpinion(rules.finish(photo))
		}
		best = weigh(best, learned)
	}
	if err := ctx.Err(); err != nil {
		return reading{}, err
	}
	if best == nil {
		return reading{}, puzzle.ErrNotMine
	}
	return best.reading, nil
}

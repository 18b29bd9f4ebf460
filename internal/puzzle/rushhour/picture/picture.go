// Package picture reads a sliding-block board, such as Unblock Me's, from a
// picture of a game.
//
// It knows no game, and has two readers. Written rules (package rules) are exact
// on blocks with straight edges, however fine their seams. A trained network
// (package model) copes with drawn cars and busy floors. weigh.go sets one against
// the other.
//
// The last check is the solver. Games ship levels that can be solved, and every
// slide can be undone, so a board with no solution has been misread.
package picture

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/model"
	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/rules"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

const (
	// workPixels is the size of the copy examined. It leaves a phone game's
	// squares 40 to 70 pixels wide.
	workPixels = 300_000
	// leastSide is the shortest side of a picture that can show a board, in pixels.
	leastSide = 56
	// rulesGrids allows for a menu or a backdrop that is more regular than the
	// board. The model is slower, and tries only the first modelGrids of those.
	rulesGrids, modelGrids = 6, 2
	// checkMemory bounds the search that checks a reading, in bytes. It holds
	// every position of a 6 by 6 board.
	checkMemory = 16 << 20
)

// Read is a [puzzle.PictureReader].
func Read(ctx context.Context, photo *vision.Photo) (puzzle.Sighting, error) {
	if size := photo.Size(); min(size.X, size.Y)/photo.FactorFor(workPixels) < leastSide {
		return puzzle.Sighting{}, puzzle.ErrNotMine
	}
	s := search{pic: photo.Shrink(photo.FactorFor(workPixels)), lengths: map[string]int{}}
	r, found := s.run(ctx)
	if !found {
		return puzzle.Sighting{}, cmp.Or(ctx.Err(), puzzle.ErrNotMine)
	}
	return puzzle.Sighting{
		Kind:    rushhour.Kind().Name,
		Text:    r.Text(),
		Colors:  map[string][3]uint8{"A": s.pic.At(int(r.At(0, float64(r.Target.Min.X)+0.5)), int(r.At(1, float64(r.Target.Min.Y)+0.5)))},
		Summary: say.New("blocks.summary", "Count", len(r.Blocks), "Width", r.Size[0], "Height", r.Size[1]),
		Doubts:  s.doubts(ctx, r),
	}, ctx.Err()
}

// A search is the work on one picture.
type search struct {
	pic *vision.Picture
	// lengths keeps what solutionLength has found, by the text of the board.
	lengths map[string]int
}

// run returns the first sure reading, or else the one with the least in doubt.
func (s search) run(ctx context.Context) (best board.Reading, found bool) {
	rough, seen := model.Locate(ctx, s.pic, model.Overview(s.pic))
	if !seen {
		return best, false
	}
	grids := rules.FindGrids(ctx, s.pic, rough, rulesGrids)
	best, found = s.askRules(ctx, grids)
	// A board with no solution is no reason to doubt another.
	ruled, credible := best, found && (!best.SureOfTarget || !best.Clear || s.solutionLength(ctx, best) > 0)
	if credible {
		if learned, ok := model.Read(ctx, s.pic, ruled.Grid); ok {
			best = weigh(ruled, learned)
		} else if ruled.Size[0] != board.UsualSize {
			// Blocks can frame a part of a board, and a frame can pass for squares.
			ruled.Whole, best.Whole = false, false
		}
		// If the model has overruled a sure reading, another look must not undo that.
		if len(s.doubts(ctx, ruled)) == 0 || len(s.doubts(ctx, best)) == 0 {
			return best, true
		}
	}
	for grid := range model.Guesses(ctx, s.pic, grids[:min(len(grids), modelGrids)], rough) {
		r, ok := model.Read(ctx, s.pic, grid)
		if !ok {
			continue
		}
		if credible {
			r = weigh(ruled, r)
		}
		if len(s.doubts(ctx, r)) == 0 {
			return r, true
		}
		if !found || rank(r) > rank(best) {
			best, found = r, true
		}
	}
	return best, found
}

// askRules returns the rules' first sure reading, or else their first good one.
func (s search) askRules(ctx context.Context, grids []board.Grid) (first board.Reading, found bool) {
	for _, grid := range grids {
		r, ok := rules.Read(s.pic, grid)
		if !ok || ctx.Err() != nil {
			continue
		}
		doubts := len(s.doubts(ctx, r))
		if doubts == 0 {
			return r, true
		}
		// With two things in doubt, or one on a tiny board, it is more likely some
		// other regular pattern.
		if !found && doubts == 1 && min(r.Size[0], r.Size[1]) > board.LeastSize {
			first, found = r, true
		}
	}
	return first, found
}

// doubts returns every reason to doubt a reading.
func (s search) doubts(ctx context.Context, r board.Reading) (doubts []puzzle.Doubt) {
	doubt := func(why say.Text, squares ...image.Point) {
		d := puzzle.Doubt{Why: why}
		for _, at := range squares {
			d.Spots = append(d.Spots, puzzle.Spot{Part: at.Y, Cell: at.X})
		}
		doubts = append(doubts, d)
	}
	if !r.Whole || r.Hidden || s.mayBeCropped(r) {
		doubt(say.New("blocks.doubt.size"))
	}
	if !r.Clear {
		doubt(say.New("blocks.doubt.blocks"), r.Disputed...)
	}
	if !r.SureOfTarget {
		doubt(say.New("blocks.doubt.target"), slices.Collect(board.Within(r.Target))...)
	} else if _, sure := r.Exit(); !sure {
		doubt(say.New("blocks.doubt.exit"))
	}
	if len(doubts) > 0 {
		return doubts
	}
	if moves := s.solutionLength(ctx, r); moves == 0 {
		doubt(say.New("blocks.doubt.unsolvable"))
	} else if !slices.Contains(r.Marks[:], board.Plain) {
		// A level is made to be hard, so an exit that went unseen is on its harder side.
		if r.Marks = [2]board.Mark{1: board.Plain}; s.solutionLength(ctx, r) > moves {
			doubt(say.New("blocks.doubt.exit"))
		}
	}
	return doubts
}

// mayBeCropped reports whether a small board ends with the picture, and so may be
// a part of a usual one.
func (s search) mayBeCropped(r board.Reading) bool {
	const margin = 0.25 // of a square
	for axis, pixels := range [2]int{s.pic.W, s.pic.H} {
		if r.Size[axis] < board.UsualSize && (r.At(axis, -margin) < 0 || r.At(axis, float64(r.Size[axis])+margin) > float64(pixels)) {
			return true
		}
	}
	return false
}

// solutionLength returns the moves that a board takes, or 0 if no player could be
// stuck on it. A search that runs out of memory counts as a long solution.
func (s search) solutionLength(ctx context.Context, r board.Reading) int {
	text := r.Text()
	if length, known := s.lengths[text]; known {
		return length
	}
	s.lengths[text] = 0
	if level, err := rushhour.Parse(text); err == nil {
		res, err := solver.Solve(ctx, level, solver.Options{Fast: true, Memory: checkMemory})
		if s.lengths[text] = len(res.Moves); err == nil && res.Status == solver.GaveUp {
			s.lengths[text] = math.MaxInt
		}
	}
	return s.lengths[text]
}

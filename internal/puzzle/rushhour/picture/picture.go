// Package picture reads a sliding-block board, such as Unblock Me's, from a
// picture of a game.
//
// It knows no game. It relies on what all such games share:
//
//  1. Blocks lie on a square grid, so straight edges recur at one pitch, and few
//     run through the middle of a square (lattice.go).
//  2. The board has a frame, or the picture ends with it (frame.go).
//  3. A seam parts each block from its neighbours (survey.go). What is not straight
//     is floor, and a lone square that is unlike the floor is a fixed block (layout.go).
//  4. The target is red or unlike the rest, and the frame is marked where it
//     leaves (goal.go).
//  5. Games ship levels that can be solved, and every slide can be undone. So a
//     board with no solution has been misread.
//
// Drawn cars are first turned into plain blocks (silhouette.go).
package picture

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// Sizes in squares.
const (
	leastSize, usualSize, mostSize = 4, 6, 8
	usualLongest, longestBlock     = 3, 4
)

const (
	// workPixels is the size of the copy examined. It leaves a phone game's
	// squares 40 to 70 pixels wide.
	workPixels = 300_000
	// latticesTried allows for a menu or a backdrop that is more regular than the
	// board.
	latticesTried = 6
	// leastVotes is how many seam limits must agree for a layout to be sure.
	leastVotes = 3
	// checkMemory bounds the search that checks a reading, in bytes. It holds
	// every position of a 6 by 6 board.
	checkMemory = 16 << 20
)

// Read is a [puzzle.PictureReader].
func Read(ctx context.Context, photo *vision.Photo) (puzzle.Sighting, error) {
	if size := photo.Size(); min(size.X, size.Y)/photo.FactorFor(workPixels) < leastSize*leastPitch {
		return puzzle.Sighting{}, puzzle.ErrNotMine
	}
	seen, err := readBlocks(ctx, photo.Shrink(photo.FactorFor(workPixels)))
	if ctx.Err() != nil || err == nil && seen.Sure() {
		return seen, err
	}
	// The smaller copy smooths a sprite's texture, and the floor's.
	cars, carsErr := readBlocks(ctx, silhouettes(photo.Shrink(photo.FactorFor(workPixels/3))))
	// Anything has a silhouette, tubes too, so only a sure one counts, and it
	// does not overrule what the picture itself seems to show.
	uncontested := err != nil || cars.Text == seen.Text
	if carsErr == nil && cars.Sure() && uncontested {
		return cars, nil
	}
	return seen, cmp.Or(ctx.Err(), err)
}

func readBlocks(ctx context.Context, pic *vision.Picture) (puzzle.Sighting, error) {
	lattices, err := findLattices(ctx, pic, latticesTried)
	if err != nil {
		return puzzle.Sighting{}, err
	}
	var unsure []puzzle.Sighting
	for _, l := range lattices {
		if err := ctx.Err(); err != nil {
			return puzzle.Sighting{}, err
		}
		s := newSurvey(pic, l)
		board, ok := s.findBoard()
		if !ok {
			continue
		}
		seen, err := s.describe(ctx, board)
		if err != nil || seen.Sure() {
			return seen, err
		}
		// With two things in doubt, or one on a tiny board, it is more likely some
		// other regular pattern.
		if len(seen.Doubts) == 1 && min(board.size(xAxis), board.size(yAxis)) > leastSize {
			unsure = append(unsure, seen)
		}
	}
	if len(unsure) == 0 {
		return puzzle.Sighting{}, puzzle.ErrNotMine
	}
	return unsure[0], nil
}

// A finding is the area that looks most like a board.
type finding struct {
	poll
	// outgrown is set if another area holds more blocks.
	outgrown bool
}

// findBoard tries each way of parting squares, and keeps the first of the best.
func (s *survey) findBoard() (best finding, found bool) {
	if s.tints() < leastTints {
		return finding{}, false
	}
	areas := s.framedAreas()
	if len(areas) == 0 && s.standsAlone(window) {
		areas = []area{window}
	}
	for _, parted := range s.partings() {
		f := s.bestArea(areas, parted)
		if f.size(xAxis) == usualSize && f.whole() && f.clear() {
			return f, true
		}
		if f.merit() > best.merit() || f.merit() == best.merit() && f.clear() && !best.clear() {
			best = f
		}
	}
	return best, best.votes > 0
}

// bestArea lays out each area. A part of a board can be framed by its own blocks,
// so the area with the most blocks wins, if it has a usual shape.
func (s *survey) bestArea(areas []area, parted parting) finding {
	var best poll
	mostBlocks := 0
	for _, r := range areas {
		p := s.poll(r, parted)
		if p.votes > 0 && p.clear() {
			mostBlocks = max(mostBlocks, len(p.blocks))
		}
		if p.merit() > best.merit() {
			best = p
		}
	}
	return finding{best, len(best.blocks) < mostBlocks}
}

// merit counts blocks, and takes a usual shape and a clear layout for a few more.
func (p poll) merit() int {
	if p.votes == 0 {
		return 0
	}
	merit := len(p.blocks)
	if p.size(xAxis) == p.size(yAxis) {
		merit += 2
		if p.size(xAxis) == usualSize {
			merit++
		}
	}
	if len(p.unclear) == 0 {
		merit += 2
	}
	return merit
}

// clear reports whether the blocks are beyond doubt.
func (p poll) clear() bool { return p.votes >= leastVotes && len(p.disputed()) == 0 }

// whole reports whether the area is likely to be all of the board.
func (f finding) whole() bool { return !f.outgrown && f.size(xAxis) == f.size(yAxis) }

// describe writes the board down, with every reason to doubt it.
func (s *survey) describe(ctx context.Context, f finding) (puzzle.Sighting, error) {
	target, sureOfTarget := s.target(f.layout)
	exit, sureOfExit := s.exit(f.layout, f.blocks[target])
	seen := puzzle.Sighting{
		Kind:    rushhour.Kind().Name,
		Text:    f.text(target, exit),
		Colors:  map[string][3]uint8{"A": s.face(f.blocks[target].squares[0]).paint},
		Summary: say.New("blocks.summary", "Count", len(f.blocks), "Width", f.size(xAxis), "Height", f.size(yAxis)),
	}
	doubt := func(why say.Text, squares ...square) {
		d := puzzle.Doubt{Why: why}
		for _, at := range squares {
			d.Spots = append(d.Spots, puzzle.Spot{Part: at[yAxis] - f.first[yAxis], Cell: at[xAxis] - f.first[xAxis]})
		}
		seen.Doubts = append(seen.Doubts, d)
	}
	if !f.whole() || f.size(xAxis) < usualSize && s.endsWithPicture(f.area) {
		doubt(say.New("blocks.doubt.size"))
	}
	if !f.clear() {
		doubt(say.New("blocks.doubt.blocks"), f.disputed()...)
	}
	if !sureOfTarget {
		doubt(say.New("blocks.doubt.target"), f.blocks[target].squares...)
	} else if !sureOfExit {
		doubt(say.New("blocks.doubt.exit"))
	}
	if seen.Sure() && !playable(ctx, seen.Text) {
		doubt(say.New("blocks.doubt.unsolvable"))
	}
	return seen, ctx.Err()
}

// endsWithPicture reports whether r may have been cropped out of a larger board.
func (s *survey) endsWithPicture(r area) bool {
	return slices.ContainsFunc(sides, func(on side) bool { return s.atPictureEdge(on.axis, r.line(on)) })
}

// disputed returns the squares that may be misread: the unclear ones, those of a
// block so long that it may be two, and those that a strong rival lays out
// otherwise.
func (p poll) disputed() []square {
	squares := slices.Clone(p.unclear)
	strongRival := 2*p.rivalVotes > p.votes
	rivals := slices.Concat(p.rival.blocks, p.rival.walls)
	for _, own := range slices.Concat(p.blocks, p.walls) {
		i := slices.IndexFunc(rivals, func(q patch) bool { return q.bounds == own.bounds })
		if i >= 0 {
			rivals = slices.Delete(rivals, i, i+1)
		}
		if i < 0 && strongRival || len(own.squares) > usualLongest {
			squares = append(squares, own.squares...)
		}
	}
	for _, theirs := range rivals {
		if strongRival {
			squares = append(squares, theirs.squares...)
		}
	}
	slices.SortFunc(squares, func(a, b square) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(squares)
}

// playable reports whether text is a board that a player could be stuck on.
func playable(ctx context.Context, text string) bool {
	board, err := rushhour.Parse(text)
	if err != nil {
		return false
	}
	res, err := solver.Solve(ctx, board, solver.Options{Fast: true, Memory: checkMemory})
	return err == nil && res.Status != solver.Unsolvable && res.Status != solver.AlreadySolved
}

// blockNames leaves out A, the target, and the letters that could be taken for a
// target, a wall or an empty square.
const blockNames = "BCDEFGHIJKLMNQSTUVWYZbcdefghijk"

// exitHeadings are the lines that go before a grid. The right needs none.
var exitHeadings = map[side]string{left: "exit: left\n", top: "exit: top\n", bottom: "exit: bottom\n"}

// text writes the layout as a Rush Hour grid.
func (l layout) text(target int, exit side) string {
	width := l.size(xAxis) + 1
	grid := bytes.Repeat([]byte(strings.Repeat(".", width-1)+"\n"), l.size(yAxis))
	mark := func(p patch, name byte) {
		for _, at := range p.squares {
			grid[(at[yAxis]-l.first[yAxis])*width+at[xAxis]-l.first[xAxis]] = name
		}
	}
	mark(l.blocks[target], 'A')
	for i, b := range slices.Delete(slices.Clone(l.blocks), target, target+1) {
		mark(b, blockNames[i])
	}
	for _, wall := range l.walls {
		mark(wall, 'x')
	}
	return exitHeadings[exit] + strings.TrimSuffix(string(grid), "\n")
}

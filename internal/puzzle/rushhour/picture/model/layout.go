package model

import (
	"cmp"
	"image"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// sureOfRole is how sure both opinions must be of every square.
	sureOfRole = 0.7
	// alike is how far apart two squares of one material may be, in CIELAB.
	alike = 12
)

// layOut returns the likeliest pieces, and the squares that may be misread.
func (s survey) layOut() (blocks []image.Rectangle, walls, disputed []image.Point) {
	taken := s.chooseBlocks()
	floor := map[image.Point]vision.Lab{}
	for at := range board.Within(s.Squares()) {
		role, i := Floor, slices.IndexFunc(taken, at.In)
		switch {
		case i >= 0:
			if role = BlockRole(taken[i], at); at == taken[i].Min {
				blocks = append(blocks, taken[i])
			}
		case s.plays(at, Wall).mean() > s.plays(at, Floor).mean():
			role, walls = Wall, append(walls, at)
		default:
			floor[at] = s.colorOf(at)
		}
		if s.plays(at, role).low < sureOfRole || i >= 0 && taken[i].Dx()*taken[i].Dy() > board.UsualLongest {
			disputed = append(disputed, at)
		}
	}
	for at := range board.Within(s.Squares()) {
		// Walls side by side can pass for a block.
		likeWall := func(wall image.Point) bool { return s.colorOf(wall).Distance(s.colorOf(at)) < alike/2 }
		odd := standsAlone(at, floor) || slices.ContainsFunc(taken, at.In) && slices.ContainsFunc(walls, likeWall)
		if odd && !slices.Contains(disputed, at) {
			disputed = append(disputed, at)
		}
	}
	return blocks, walls, disputed
}

// standsAlone reports whether a square of the floor is unlike all the others. The
// network can take a plain wall for a tile.
func standsAlone(at image.Point, floor map[image.Point]vision.Lab) bool {
	own, isFloor := floor[at]
	for other, c := range floor {
		if other != at && c.Distance(own) < alike {
			return false
		}
	}
	return isFloor
}

// colorOf returns the colour of the middle of a square.
func (s survey) colorOf(at image.Point) vision.Lab {
	var samples []vision.RGB
	for tenths := range board.Within(image.Rect(3, 3, 8, 8).Add(at.Mul(10))) {
		samples = append(samples, s.pic.At(int(s.At(0, float64(tenths.X)/10)), int(s.At(1, float64(tenths.Y)/10))))
	}
	return vision.MedianColor(samples).Lab()
}

// chooseBlocks returns blocks that do not overlap. It takes those first whose
// squares are most surely theirs.
func (s survey) chooseBlocks() (taken []image.Rectangle) {
	var candidates []image.Rectangle
	leads := map[image.Rectangle]float64{}
	for corner := range board.Within(s.Squares()) {
		for length := 2; length <= board.LongestBlock; length++ {
			for _, size := range []image.Point{{length, 1}, {1, length}} {
				if block := (image.Rectangle{corner, corner.Add(size)}); block.In(s.Squares()) {
					candidates, leads[block] = append(candidates, block), s.lead(block)
				}
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b image.Rectangle) int { return cmp.Compare(leads[b], leads[a]) })
	for _, block := range candidates {
		if leads[block] > 0 && !slices.ContainsFunc(taken, block.Overlaps) {
			taken = append(taken, block)
		}
	}
	return taken
}

// lead says how much likelier some squares are to be one block than to be none.
func (s survey) lead(block image.Rectangle) (lead float64) {
	const leastRival = 1.0 / 3 // keeps a block from growing over another's square
	for at := range board.Within(block) {
		lead += s.plays(at, BlockRole(block, at)).mean() - max(s.plays(at, Floor).mean(), s.plays(at, Wall).mean(), leastRival)
	}
	return lead
}

// Package board has what both readers of sliding blocks say about a picture.
package board

import (
	"bytes"
	"image"
	"slices"
	"strings"
)

// Sizes in squares.
const (
	LeastSize = 4
	UsualSize = 6
	MostSize  = 8
	// A block longer than UsualLongest may be two.
	UsualLongest = 3
	LongestBlock = 4
)

// LeastBlocks is the fewest that make a level.
const LeastBlocks = 3

// A Side is one of a board's four, as a step out through it.
type Side image.Point

// The sides.
var (
	Left   = Side{-1, 0}
	Right  = Side{1, 0}
	Top    = Side{0, -1}
	Bottom = Side{0, 1}
)

// A Reading is one opinion on the board in a picture. Its points are the columns
// and rows of its Grid.
type Reading struct {
	Grid
	// Blocks and Walls are each in reading order.
	Blocks []image.Rectangle
	Walls  []image.Point
	// Whole says that the board is square and seems to end where the Grid does,
	// and Hidden that something lies over a part of it.
	Whole, Hidden bool
	// Clear says that the pieces are beyond doubt. If not, Disputed may have the
	// squares to check.
	Clear    bool
	Disputed []image.Point

	// Target is the block that has to leave.
	Target       image.Rectangle
	SureOfTarget bool
	// Marks says how plainly the board is marked at each end of the target's lane:
	// first at the right or the bottom.
	Marks [2]Mark
}

// A Mark says how much a place looks like an exit.
type Mark int

// The marks, from the weakest.
const (
	Unmarked Mark = iota
	Faint
	Plain
)

// Exit returns the side on which the target leaves.
func (r Reading) Exit() (exit Side, sure bool) {
	ahead, behind := Right, Left
	if r.Target.Dy() > 1 {
		ahead, behind = Bottom, Top
	}
	switch {
	case r.Marks[0] == Plain:
		return ahead, r.Marks[1] != Plain
	case r.Marks[1] == Plain:
		return behind, true
	case !r.Target.Add(image.Point(ahead)).In(r.Squares()):
		return behind, false
	}
	// Unmarked, the classic lane leads to the right.
	return ahead, ahead == Right && r.Target.Min.Y == (r.Size[1]-1)/2 && r.Marks[1] == Unmarked
}

// PieceAt returns the squares of the block or wall at a point, or none.
func (r Reading) PieceAt(at image.Point) image.Rectangle {
	if i := slices.IndexFunc(r.Blocks, at.In); i >= 0 {
		return r.Blocks[i]
	}
	if slices.Contains(r.Walls, at) {
		return image.Rectangle{at, at.Add(image.Pt(1, 1))}
	}
	return image.Rectangle{}
}

// blockNames leaves out A, the target, and the letters that could be taken for a
// target, a wall or an empty square.
const blockNames = "BCDEFGHIJKLMNQSTUVWYZbcdefghijk"

// Heading returns the line that goes before a grid with this exit. The right needs none.
func (s Side) Heading() string {
	return map[Side]string{Left: "exit: left\n", Top: "exit: top\n", Bottom: "exit: bottom\n"}[s]
}

// Text writes the board as a Rush Hour grid.
func (r Reading) Text() string {
	width := r.Size[0] + 1
	grid := bytes.Repeat([]byte(strings.Repeat(".", width-1)+"\n"), r.Size[1])
	names := blockNames
	for _, block := range r.Blocks {
		name := byte('A')
		if block != r.Target {
			name, names = names[0], names[1:]
		}
		for at := range Within(block) {
			grid[at.Y*width+at.X] = name
		}
	}
	for _, at := range r.Walls {
		grid[at.Y*width+at.X] = 'x'
	}
	exit, _ := r.Exit()
	return exit.Heading() + strings.TrimSuffix(string(grid), "\n")
}

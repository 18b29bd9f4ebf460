// Package obstacle searches colour-sort boards that the classic search cannot:
// those with barriers, several sizes, repeats, drain or covered cells.
//
// One classic fact survives them all. A cell only ever lands on its own colour
// or in an empty tube, so no move makes a new border between two colours. Cut
// each tube into runs, the cells that leave it together: a run ends where the
// colour changes, and also before a covered cell. A tube's outlet is its top, or
// its bottom when tubes drain, and its far end is the other. At any time a tube
// holds some of its original runs, counted from the far end, and one at the
// outlet that may have grown or shrunk. It is pure if that is its only run.
//
//	r   top, and outlet
//	?r
//	b
//	b   bottom, and far end
//
// This tube has three runs. Once the first is gone it is "two runs, and the one
// at the outlet is one red". So a tube's state fits a word.
package obstacle

import (
	"math/bits"

	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

const (
	maxTubes = search.MaxTubes
	maxSize  = search.MaxHeight
)

// Unknown is the colour of a hidden cell. Other colours count from zero.
const Unknown = maxTubes

// A Problem is a valid position, in which no barrier's condition holds yet.
type Problem struct {
	Tubes []Tube
	// Portions has, for each colour, the size of the tubes that it ends in. It is
	// zero where hidden cells leave that open.
	Portions             []int
	Ball, Drain, Repeats bool
}

// A Tube is one tube of a [Problem].
type Tube struct {
	// Cells lists the colours, bottom first.
	Cells []byte
	// Covered has a bit for each covered cell.
	Covered           uint16
	Size              int
	EndFull, EndEmpty bool
	Barrier           Barrier
}

// A Barrier limits what a tube takes and gives.
type Barrier struct {
	Kind Kind
	// Only is the colour that a barrier of kind Only lets in.
	Only  byte
	Until Condition
}

// A Kind says what a barrier stops.
type Kind uint8

// The kinds of barrier.
const (
	None Kind = iota
	Closed
	FillOnly
	Only
)

// A Condition removes a barrier. At most one field is set, but for a key's two.
type Condition struct {
	// Colors and Tubes have a bit for each one whose finish will do.
	Colors, Tubes uint64
	// More is how many more tubes must be finished than are at the start.
	More int
	// KeyCells is the most cells that tube KeyTube may hold.
	KeyTube, KeyCells int
}

func (c Condition) never() bool { return c == Condition{} }

// A set holds tubes or colours.
type set uint64

func only(i int) set { return 1 << (i & 63) }

func (s set) has(i int) bool { return s&only(i) != 0 }
func (s set) first() int     { return bits.TrailingZeros64(uint64(s)) & 63 }
func (s set) rest() set      { return s & (s - 1) }
func (s set) size() int      { return bits.OnesCount64(uint64(s)) }

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// onlyIf returns the set of i if the condition holds, and else nothing.
func onlyIf(i int, condition bool) set { return set(bit(condition)) << (i & 63) }

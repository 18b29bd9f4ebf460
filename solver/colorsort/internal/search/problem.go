// Package search holds the searches behind package colorsort.
//
// All of them rest on one fact: a cell only ever lands on its own colour or in
// an empty tube, so no move makes a new border between two colours. A tube is
// therefore always empty, pure (of one colour), or mixed: its original cells up
// to one of its original borders, under a top run that may have grown or shrunk.
// To clear a tube is to move its whole top run elsewhere.
package search

import "math/bits"

// The largest board. A set of tubes or of colours fits one word.
const (
	MaxTubes  = 64
	MaxHeight = 16
)

// Unknown is the colour of a hidden cell. Other colours count from zero.
const Unknown = 0xff

// A Problem is a valid board: every colour has exactly Height cells.
type Problem struct {
	Height, Colors int
	// Tubes lists each tube's cells, bottom first.
	Tubes [][]byte
	// Ball means that a move carries one cell.
	Ball bool
	// EndFull and EndEmpty have a bit for each tube with that mark.
	EndFull, EndEmpty uint64
}

// A Move pours one tube into another.
type Move struct{ From, To uint8 }

// marksFit reports whether some sorted board meets the marks. If so they never
// make a board unsolvable: a sorted board with an empty tube can be rearranged
// at will, and one without has no tube that may end empty.
func (p *Problem) marksFit() bool {
	return bits.OnesCount64(p.EndFull) <= p.Colors && p.Colors <= len(p.Tubes)-bits.OnesCount64(p.EndEmpty)
}

// A set holds tubes or colours.
type set uint64

func only(i int) set { return 1 << (i & 63) }

func (s set) has(i int) bool { return s&only(i) != 0 }
func (s set) first() int     { return bits.TrailingZeros64(uint64(s)) & 63 }
func (s set) rest() set      { return s & (s - 1) }
func (s set) size() int      { return bits.OnesCount64(uint64(s)) }

// ifSeveral returns the set if it has two members or more, and else nothing.
func (s set) ifSeveral() set { return s & -set(bit(s.rest() != 0)) }

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

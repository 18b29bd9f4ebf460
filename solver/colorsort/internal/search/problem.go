// Package search holds the searches behind package colorsort.
//
// # The game
//
// Tubes of one height hold coloured cells, and each colour has just enough cells
// to fill a tube. A move takes from the top of one tube, and puts on the same
// colour or in an empty tube. Under ball rules it carries one cell. Under water
// rules it carries as much of the top run, the cells of one colour that lie
// together, as fits. The board is solved when each colour fills a tube. A tube
// may be marked to end full or to end empty.
//
// The comments draw tubes upright, with a dot for a free place:
//
//	b r .               . r .
//	b b .   1 into 3    . b b
//	r r .               r r b
//	1 2 3               1 2 3
//
// # Words
//
// A border is where one colour lies on another. A tube with a border is mixed,
// and one with cells but no border is pure. To clear a tube is to move its whole
// top run elsewhere. Above, the move cleared tube 1 and removed its only border,
// so tubes 1 and 3 are now pure. Tube 2 is mixed, with two borders.
//
// All the searches rest on one fact: a cell only lands on its own colour or in an
// empty tube, so no move makes a border. A mixed tube therefore always holds its
// original cells up to one of its original borders, under a top run that may have
// grown or shrunk.
//
// # Where to read on
//
//   - bound.go counts the moves that any solution needs.
//   - exact.go finds a shortest solution, helped by water.go, ball.go and postpone.go.
//   - Package bestfirst takes its place on tight boards under ball rules.
//   - border.go decides whether there is a solution at all.
//   - beam.go finds a short one when the exact search cannot finish.
//   - solve.go shares the work out among them.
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

// Package maze holds what the Sokoban searches share: sets of squares, the moves
// of a lone box, a table of positions, and a meter for work done.
//
// In Sokoban a pusher (@) walks between walls (#) and pushes boxes ($), one at a
// time and never pulling, until each is on a goal (.). A box on a goal is drawn *.
//
//	######    ######
//	#@ $.#    #  @*#
//	######    ######
//
// Only pushes are counted, so this is a solution of length 1. As walking is free, a
// position is the boxes and the area that the pusher can walk in.
package maze

import (
	"iter"
	"math/bits"
	"slices"
)

// Stride is the distance between a square and the one below it.
const Stride = 64

// A Cell is a square, numbered row*Stride + column. Floor never lies in the
// first or last row or column, so all its neighbours are valid cells.
type Cell int16

// None is a cell that is never floor.
const None Cell = 0

// A Dir is left, up, right or down, in that order. It also names the side of a
// box on which the pusher stands.
type Dir uint8

// Dirs is the number of directions.
const Dirs Dir = 4

// Step returns what a step in direction d adds to a cell.
func (d Dir) Step() Cell {
	const steps uint32 = 0x40_01_C0_FF // +Stride, +1, -Stride and -1, as bytes
	return Cell(int8(steps >> (d & 3 * 8)))
}

// Back returns the opposite direction.
func (d Dir) Back() Dir { return d ^ 2 }

// A Set is a set of cells, one word a row.
type Set []uint64

// Has reports whether c is in s.
func (s Set) Has(c Cell) bool { return s[c>>6]>>(c&63)&1 != 0 }

// Add puts c in s.
func (s Set) Add(c Cell) { s[c>>6] |= 1 << (c & 63) }

// Remove takes c out of s.
func (s Set) Remove(c Cell) { s[c>>6] &^= 1 << (c & 63) }

// Move replaces from by to.
func (s Set) Move(from, to Cell) {
	s.Remove(from)
	s.Add(to)
}

// Clone returns a copy of s.
func (s Set) Clone() Set { return slices.Clone(s) }

// First returns the lowest cell of s, or None.
func (s Set) First() Cell {
	for y, row := range s {
		if row != 0 {
			return Cell(y*Stride + bits.TrailingZeros64(row))
		}
	}
	return None
}

// Len returns the number of cells in s.
func (s Set) Len() int {
	n := 0
	for _, row := range s {
		n += bits.OnesCount64(row)
	}
	return n
}

// All yields the cells of s in ascending order.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y, row := range s {
			for ; row != 0; row &= row - 1 {
				if !yield(Cell(y*Stride + bits.TrailingZeros64(row))) {
					return
				}
			}
		}
	}
}

// Within reports whether every cell of s is in t.
func (s Set) Within(t Set) bool {
	for y, row := range s {
		if row&^t[y] != 0 {
			return false
		}
	}
	return true
}

// Meets reports whether s and t share a cell.
func (s Set) Meets(t Set) bool {
	for y, row := range s {
		if row&t[y] != 0 {
			return true
		}
	}
	return false
}

// Minus makes s the cells of a that are not in b, and returns it.
func (s Set) Minus(a, b Set) Set {
	for y := range s {
		s[y] = a[y] &^ b[y]
	}
	return s
}

// Union makes s the cells that are in a or b, and returns it.
func (s Set) Union(a, b Set) Set {
	for y := range s {
		s[y] = a[y] | b[y]
	}
	return s
}

// Touching makes s the cells of among that are in or beside of, which must be
// another set than s, and returns it.
func (s Set) Touching(of, among Set) Set {
	for y := 1; y < len(s)-1; y++ {
		s[y] = (of[y] | of[y]<<1 | of[y]>>1 | of[y-1] | of[y+1]) & among[y]
	}
	return s
}

// Flood makes s the part of free that is connected to start, and returns it.
func (s Set) Flood(free Set, start Cell) Set {
	clear(s)
	s.Add(start)
	s.Spread(free, 1<<(start>>6))
	return s
}

// Spread grows s through free, a whole run of a row at a time. Bit y of rows
// says that s may be able to grow into or along row y.
func (s Set) Spread(free Set, rows uint64) {
	free = free[:len(s)]
	for rows != 0 {
		y := bits.TrailingZeros64(rows)
		rows &= rows - 1
		above, below, open := s[y-1], s[y+1], free[y]
		run := (s[y] | above | below) & open
		// A carry runs to the high end of each run, and doubling shifts run back.
		run |= ((open + run) ^ open) & open
		run |= run >> 1 & open
		open &= open >> 1
		run |= run >> 2 & open
		open &= open >> 2
		run |= run >> 4 & open
		open &= open >> 4
		run |= run >> 8 & open
		if open &= open >> 8; open != 0 {
			run |= run >> 16 & open
			open &= open >> 16
			run |= run >> 32 & open
		}
		s[y] = run
		rows |= (nonzero(run&free[y-1]&^above) | nonzero(run&free[y+1]&^below)<<2) << ((y - 1) & 63)
	}
}

// hingesOn reports whether c's neighbours in s might be connected through c
// alone: the squares around c do not link them up.
func (s Set) hingesOn(c Cell) bool {
	y, x := c>>6, (c-1)&63
	above, beside, below := s[y-1]>>x&7, s[y]>>x&5, s[y+1]>>x&7
	sides := beside | above&2 | below&2<<2
	corners := above&beside&(above>>1&1*5) | below&beside&(below>>1&1*5)<<1
	return bits.OnesCount64(sides)-bits.OnesCount64(corners) > 1
}

func nonzero(x uint64) uint64 { return (x | -x) >> 63 }

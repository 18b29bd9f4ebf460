package model

import "image"

// A Role is what a cell shows. A block's ends have roles of their own, so the
// cells of a block confirm each other.
type Role int

// The roles, in the order of the network's outputs.
const (
	Outside Role = iota
	Floor
	Wall
	// Spoilt is covered or cut off, or holds a piece that Rush Hour does not have.
	Spoilt
	LeftEnd
	RowMiddle
	RightEnd
	TopEnd
	ColumnMiddle
	BottomEnd
	roleCount
)

// BlockRole returns the role of one of a block's squares.
func BlockRole(block image.Rectangle, at image.Point) Role {
	roles := [2][3]Role{{LeftEnd, RowMiddle, RightEnd}, {TopEnd, ColumnMiddle, BottomEnd}}[axisOf(block)]
	switch at {
	case block.Min:
		return roles[0]
	case block.Max.Sub(image.Pt(1, 1)):
		return roles[2]
	}
	return roles[1]
}

// axisOf is 0 for a block that slides along its row, and 1 for one in a column.
func axisOf(block image.Rectangle) int { return min(block.Dy()-1, 1) }

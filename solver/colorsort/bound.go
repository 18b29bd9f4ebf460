package colorsort

import (
	"bytes"
	"slices"
)

// LowerBound returns a number of moves that no solution can beat, without
// searching. Under water rules it is the number of runs less the number of
// distinct bottom colours. Under ball rules it counts the balls outside the
// longest bottom run of their colour. Hidden cells, and any below them, count for
// nothing, and neither do barriers. With drain, top and bottom trade places, and
// with repeats a colour keeps one run for each tube that it fills.
func (b *Board) LowerBound() int {
	staying := make([][]int, len(b.names)) // by colour, the runs that may never have to move
	bound := 0
	for t := range b.marks {
		tube := b.tube(t)
		if b.drain {
			tube = slices.Clone(tube)
			slices.Reverse(tube)
		}
		for len(tube) > 0 && top(tube) != hidden {
			color, run := top(tube), topRun(tube)
			tube = tube[:len(tube)-run]
			cost := run
			if b.rules == Water {
				cost = 1
			}
			bound += cost
			if !slices.ContainsFunc(tube, func(c byte) bool { return c != color && c != hidden }) {
				// The run may stand on its own colour all the way down.
				staying[color-1] = append(staying[color-1], cost)
			}
		}
	}
	for i, costs := range staying {
		homes := 1
		if b.repeats {
			homes = (bytes.Count(b.cells, []byte{byte(i + 1)}) + bytes.Count(b.cells, []byte{hidden})) / b.height
		}
		slices.Sort(costs)
		for _, cost := range costs[max(0, len(costs)-homes):] {
			bound -= cost
		}
	}
	return bound
}

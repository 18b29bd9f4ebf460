package colorsort

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver"
)

// drafts draws small boards of any shape: cells lie anywhere, so tubes may be part full.
func drafts(maxCells int) *rapid.Generator[Draft] {
	return rapid.Custom(func(t *rapid.T) Draft {
		height := rapid.IntRange(2, maxCells/2).Draw(t, "height")
		colors := maxCells/height - rapid.IntRange(0, 1).Draw(t, "fewer colours")
		spare := rapid.SampledFrom([]int{1, 2, 1, 2, 3, 0}).Draw(t, "spare tubes")
		d := Draft{Tubes: make([]Tube, colors+spare), Height: height}
		d.Rules = rapid.SampledFrom([]Rules{Water, Ball}).Draw(t, "rules")
		var cells []string
		for i := range colors * height {
			cells = append(cells, fmt.Sprint("c", i/height))
		}
		used := rapid.IntRange(colors, len(d.Tubes)).Draw(t, "tubes in use")
		for _, cell := range rapid.Permutation(cells).Draw(t, "cells") {
			i := rapid.IntRange(0, used-1).Draw(t, "tube")
			for len(d.Tubes[i].Colors) == height {
				i = (i + 1) % used
			}
			d.Tubes[i].Colors = append(d.Tubes[i].Colors, cell)
		}
		if rapid.Bool().Draw(t, "marked") {
			for i := range d.Tubes {
				d.Tubes[i].Mark = rapid.SampledFrom([]Mark{Unmarked, EndFull, Unmarked, EndEmpty}).Draw(t, "mark")
			}
		}
		return d
	})
}

// successors returns what Apply makes of every legal move.
func successors(b *Board) []*Board {
	var next []*Board
	for from := range b.marks {
		for to := range b.marks {
			if onto := top(b.tube(to)); onto != free && onto != top(b.tube(from)) {
				continue // only to save the time that Apply takes to word its refusal
			}
			if p, err := b.Apply(Pour(from, to)); err == nil {
				next = append(next, p.(*Board))
			}
		}
	}
	return next
}

// identity is the same for boards that differ only in the order of their tubes.
func identity(b *Board) string {
	tubes := make([]string, len(b.marks))
	for t, mark := range b.marks {
		tubes[t] = string(mark) + ":" + string(b.tube(t))
	}
	slices.Sort(tubes)
	return strings.Join(tubes, "\x00")
}

// distance is a plain breadth-first search. It returns -1 if no goal can be reached.
func distance(b *Board, goal func(*Board) bool) int {
	seen := map[string]bool{identity(b): true}
	for depth, layer := 0, []*Board{b}; len(layer) > 0; depth++ {
		if slices.ContainsFunc(layer, goal) {
			return depth
		}
		var next []*Board
		for _, parent := range layer {
			for _, child := range successors(parent) {
				if id := identity(child); !seen[id] {
					seen[id] = true
					next = append(next, child)
				}
			}
		}
		layer = next
	}
	return -1
}

func TestSearchMatchesBreadthFirst(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		b := build(drafts(12).Draw(rt, "board"))
		answer := "none"
		if n := distance(b, (*Board).Solved); n >= 0 {
			answer = fmt.Sprint(n)
			if b.LowerBound() > n {
				rt.Fatalf("a bound of %d for %d moves:\n%v", b.LowerBound(), n, b)
			}
		}
		res, err := solver.Solve(t.Context(), b, solver.Options{})
		if err != nil || !agrees(res, answer) || res.Optimal == (answer == "none") {
			rt.Fatalf("want %s, got %+v, %v:\n%v", answer, res, err, b)
		}
	})
}

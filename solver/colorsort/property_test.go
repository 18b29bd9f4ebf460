package colorsort

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// drafts draws boards of any shape: cells lie anywhere, so tubes may be part full.
func drafts(maxCells int) *rapid.Generator[Draft] {
	return rapid.Custom(func(t *rapid.T) Draft {
		height := rapid.IntRange(2, min(maxCells/3, maxHeight)).Draw(t, "height")
		colors := min(maxCells/height, maxTubes-3) - rapid.IntRange(0, 1).Draw(t, "fewer colours")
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

// identity is the same for boards that differ only in the order of their tubes.
func identity(b *Board) string {
	tubes := make([]string, len(b.marks))
	for t, mark := range b.marks {
		tubes[t] = string(mark) + ":" + string(b.tube(t))
	}
	slices.Sort(tubes)
	return strings.Join(tubes, "\x00")
}

// shortestWay is a plain breadth-first search over Apply.
func shortestWay(b *Board, goal func(*Board) bool) ([]solver.Move, bool) {
	type node struct {
		board *Board
		moves []solver.Move
	}
	seen := map[string]bool{identity(b): true}
	for queue := []node{{board: b}}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if goal(n.board) {
			return n.moves, true
		}
		for from := range b.marks {
			for to := range b.marks {
				onto := n.board.tube(to)
				if from == to || len(onto) == b.height || len(onto) > 0 && top(onto) != top(n.board.tube(from)) {
					continue // only to save the time that Apply takes to word its refusal
				}
				next, err := n.board.Apply(Pour(from, to))
				if err != nil {
					continue
				}
				if id := identity(next.(*Board)); !seen[id] {
					seen[id] = true
					queue = append(queue, node{next.(*Board), append(slices.Clip(n.moves), Pour(from, to))})
				}
			}
		}
	}
	return nil, false
}

func TestSearchMatchesBreadthFirst(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		b := build(drafts(12).Draw(rt, "board"))
		answer := "none"
		if moves, ok := shortestWay(b, (*Board).Solved); ok {
			n := len(moves)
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

func unmarked(d Draft) *Board {
	for i := range d.Tubes {
		d.Tubes[i].Mark = Unmarked
	}
	return build(d)
}

// Boards too large for breadth-first search give the pruning rules more to do.
func TestSearchesMatchTextbookAStar(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		b := unmarked(drafts(rapid.IntRange(14, 26).Draw(rt, "size")).Draw(rt, "board"))
		want := textbookAStar(b)
		res, err := solver.Solve(t.Context(), b, solver.Options{})
		if err != nil || (res.Status == solver.Unsolvable) != (want < 0) || want >= 0 && (!res.Optimal || len(res.Moves) != want) {
			rt.Fatalf("want %d moves, got %+v, %v:\n%v", want, res, err, b)
		}
		if search.Solvable(t.Context(), b.problem(), 1<<30) != (want >= 0) {
			rt.Fatalf("the border search disagrees with %d moves:\n%v", want, b)
		}
	})
}

// On boards this large the solutions come from the border and beam searches.
func TestFastSolutionsReplay(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		b := build(drafts(80).Draw(rt, "board"))
		res, err := solver.Solve(t.Context(), b, solver.Options{Fast: true})
		if err != nil || res.Status == solver.GaveUp || res.LowerBound > len(res.Moves) {
			rt.Fatalf("got %+v, %v:\n%v", res, err, b)
		}
	})
}

// completionsOf returns every way to give the hidden cells their colours back.
func completionsOf(b *Board) []*Board {
	at := slices.Index(b.cells, hidden)
	if at < 0 {
		return []*Board{b}
	}
	var all []*Board
	names := append(slices.Clone(b.names), fmt.Sprint("new", len(b.names)))
	for _, i := range b.possibleColors() {
		next, err := b.Reveal(Cell{at / b.tallest, at % b.tallest}, names[i])
		if err != nil {
			panic(err)
		}
		all = append(all, completionsOf(next)...)
	}
	return all
}

func countSolvable(t *testing.T, boards []*Board) int {
	n := 0
	for _, b := range boards {
		if mustSolve(t, b, solver.Options{Fast: true}).Status != solver.Unsolvable {
			n++
		}
	}
	return n
}

func TestHiddenVerdictsHoldForEveryCompletion(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		d := drafts(16).Draw(rt, "board")
		for range 7 {
			if tube := rapid.SampledFrom(d.Tubes).Draw(rt, "tube").Colors; len(tube) > 1 {
				tube[rapid.IntRange(1, len(tube)-1).Draw(rt, "cell")] = Hidden
			}
		}
		b := build(d)
		if !b.hasHidden() {
			return
		}
		before := countSolvable(t, completionsOf(b))
		switch res := mustSolve(t, b, solver.Options{}); res.Status {
		case solver.Unsolvable:
			if before > 0 {
				rt.Fatalf("unsolvable, but %d completions are solvable:\n%v", before, b)
			}
		case solver.Uncover:
			end, _ := solver.Replay(b, res.Moves)
			after := countSolvable(t, completionsOf(end.(*Board)))
			if !isUncovered(end.(*Board)) || res.Gamble != (after < before) || after == 0 {
				rt.Fatalf("%+v keeps %d of %d completions:\n%v", res, after, before, b)
			}
		default:
			if res.Status != solver.GaveUp || slices.Contains(b.cells, free) || before == 0 {
				rt.Fatalf("got %+v:\n%v", res, b)
			}
		}
	})
}

package colorsort

import (
	"context"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// Search implements [solver.Puzzle]. Call [solver.Solve] instead.
func (b *Board) Search(ctx context.Context, opts solver.Options) solver.Result {
	if b.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	if !b.classicTubes() {
		return solver.Result{Status: solver.GaveUp, LowerBound: b.LowerBound()}
	}
	if b.coverSplitsRun() {
		plain := b.clone()
		for t := range plain.covered {
			for level, id := range plain.tube(t) {
				if id != hidden {
					plain.covered[t] &^= 1 << level
				}
			}
		}
		res := plain.Search(ctx, opts)
		res.Moves, res.Optimal = b.repeatPours(plain, res.Moves), false
		return res
	}
	if b.hasHidden() {
		return b.uncover(ctx, opts)
	}
	limits := search.Options{Fast: opts.Fast, Memory: opts.Memory}
	if opts.Progress != nil {
		limits.Progress = func(best, bound int) { opts.Progress(solver.Progress{Best: best, LowerBound: bound}) }
	}
	out := search.Solve(ctx, b.problem(), limits)
	switch {
	case out.Unsolvable:
		return solver.Result{Status: solver.Unsolvable}
	case out.Moves == nil:
		return solver.Result{Status: solver.GaveUp, LowerBound: out.Bound}
	}
	return solver.Result{
		Status: solver.Solved, Moves: spell(out.Moves),
		Optimal: len(out.Moves) == out.Bound, LowerBound: out.Bound,
	}
}

// uncover plans the way to a hidden cell.
func (b *Board) uncover(ctx context.Context, opts solver.Options) solver.Result {
	plan := search.Uncover(ctx, b.problem(), opts.Memory)
	switch {
	case plan.Unsolvable:
		return solver.Result{Status: solver.Unsolvable}
	case !plan.Found:
		return solver.Result{Status: solver.GaveUp, LowerBound: b.LowerBound()}
	}
	return solver.Result{Status: solver.Uncover, Moves: spell(plan.Moves), Gamble: plan.Gamble, LowerBound: b.LowerBound()}
}

func (b *Board) problem() *search.Problem {
	p := &search.Problem{Height: b.height, Tubes: make([][]byte, len(b.marks)), Ball: b.rules == Ball}
	cells := make([]byte, 0, len(b.cells))
	for t, mark := range b.marks {
		start := len(cells)
		for _, id := range b.tube(t) {
			if id == hidden {
				cells = append(cells, search.Unknown)
			} else {
				cells = append(cells, id-1)
			}
		}
		p.Tubes[t] = cells[start:]
		switch mark {
		case EndFull:
			p.EndFull |= 1 << t
		case EndEmpty:
			p.EndEmpty |= 1 << t
		}
	}
	p.Colors = len(cells) / b.height
	return p
}

// spell writes moves in the puzzle's notation, as parts of one string.
func spell(moves []search.Move) []solver.Move {
	if len(moves) == 0 {
		return nil
	}
	buffer := make([]byte, 0, 64*pourLength) // on the stack, for all but long solutions
	for _, m := range moves {
		buffer = appendPour(buffer, int(m.From), int(m.To))
	}
	text := solver.Move(buffer)
	spelt := make([]solver.Move, len(moves))
	for i := range spelt {
		spelt[i] = text[i*pourLength:][:pourLength]
	}
	return spelt
}

// coverSplitsRun reports whether a covered cell lies right under its like, which
// is the only way for a known one to change a move.
func (b *Board) coverSplitsRun() bool {
	if b.rules == Ball {
		return false
	}
	for t := range b.covered {
		tube := b.tube(t)
		for level := 1; level < len(tube); level++ {
			if tube[level] == tube[level-1] && tube[level] != hidden && b.isCovered(t, level-1) {
				return true
			}
		}
	}
	return false
}

// repeatPours turns moves for a board without covered cells into moves for b,
// where a run may take several.
func (b *Board) repeatPours(plain *Board, moves []solver.Move) (repeated []solver.Move) {
	b = b.clone()
	for _, m := range moves {
		for _ = plain.pour(m); string(plain.cells) != string(b.cells) && b.pour(m) == nil; {
			repeated = append(repeated, m)
		}
	}
	return repeated
}

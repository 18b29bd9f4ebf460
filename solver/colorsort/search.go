package colorsort

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/obstacle"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
	"github.com/unstuck/unstuck/solver/colorsort/internal/uncover"
)

// Search implements [solver.Puzzle]. Call [solver.Solve] instead.
func (b *Board) Search(ctx context.Context, opts solver.Options) solver.Result {
	if b.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	if b.hasHidden() {
		return b.uncover(ctx, opts)
	}
	limits := search.Options{Fast: opts.Fast, Memory: opts.Memory, Borrow: opts.Borrow}
	if opts.Progress != nil {
		limits.Progress = func(best, bound int) { opts.Progress(solver.Progress{Best: best, LowerBound: bound}) }
	}
	var out search.Outcome
	if b.classicTubes() && !b.coverSplitsRun() {
		out = search.Solve(ctx, b.problem(), limits)
	} else {
		out = obstacle.Solve(ctx, b.obstacleProblem(), limits)
	}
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

// uncover plans the way to some hidden cells.
func (b *Board) uncover(ctx context.Context, opts solver.Options) solver.Result {
	if b.marked() && !b.problem().MarksFit() {
		return solver.Result{Status: solver.Unsolvable}
	}
	if len(b.UncoveredCells()) > 0 {
		return solver.Result{Status: solver.Uncover, LowerBound: b.LowerBound()}
	}
	plan := uncover.Make(ctx, b.obstacleProblem(), b.decks(), opts.Memory)
	switch {
	case plan.Unsolvable:
		return solver.Result{Status: solver.Unsolvable}
	case plan.Moves == nil:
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

func (b *Board) obstacleProblem() *obstacle.Problem {
	p := &obstacle.Problem{Tubes: make([]obstacle.Tube, len(b.sizes)), Portions: b.portions, Ball: b.rules == Ball, Drain: b.drain, Repeats: b.repeats}
	cells := make([]byte, len(b.cells))
	for i, id := range b.cells {
		cells[i] = min(id-1, obstacle.Unknown)
	}
	for t := range p.Tubes {
		tube := &p.Tubes[t]
		tube.Cells, tube.Size = cells[t*b.tallest:][:len(b.tube(t))], b.sizes[t]
		tube.EndFull, tube.EndEmpty = b.marks[t] == EndFull, b.marks[t] == EndEmpty
		if b.covered != nil {
			tube.Covered = b.covered[t]
		}
		if b.barriers != nil && b.barriers[t].Kind != "" {
			tube.Barrier = b.packBarrier(b.barriers[t])
		}
	}
	return p
}

func (b *Board) packBarrier(barrier Barrier) (packed obstacle.Barrier) {
	switch barrier.Kind {
	case Closed:
		packed.Kind = obstacle.Closed
	case FillOnly:
		packed.Kind = obstacle.FillOnly
	case Only:
		packed.Kind, packed.Only = obstacle.Only, byte(slices.Index(b.names, barrier.Color))
	}
	until := barrier.Until
	packed.Until.More = until.More
	if until.Color != "" {
		packed.Until.Colors = 1 << slices.Index(b.names, until.Color)
	}
	for _, t := range until.Tubes {
		packed.Until.Tubes |= 1 << t
	}
	if until.Key != nil {
		packed.Until.KeyTube, packed.Until.KeyCells = until.Key.Tube, until.Key.Level+1
	}
	return packed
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

// coverSplitsRun reports whether a covered cell lies right under a cell of the same
// colour. Only then does covering a known cell change what a pour carries.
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

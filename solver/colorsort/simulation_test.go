package colorsort

import (
	"context"
	"testing"
	"time"

	"github.com/unstuck/unstuck/solver"
)

// conceal returns a board with only its top cells showing.
func conceal(b *Board) *Board {
	d := b.Draft()
	for _, tube := range d.Tubes {
		for i := 1; i < len(tube.Colors); i++ {
			tube.Colors[i] = Hidden
		}
	}
	return build(d)
}

// An adviser says how to go on from a position.
type adviser func(*Board) solver.Result

// nearestCell is the baseline: it takes a shortest way to any hidden cell, and
// solves the board once all is known.
func nearestCell(b *Board) solver.Result {
	if !b.hasHidden() {
		return b.Search(context.Background(), solver.Options{Memory: 1 << 24})
	}
	if moves, ok := shortestWay(b, isUncovered); ok {
		return solver.Result{Status: solver.Uncover, Moves: moves}
	}
	return solver.Result{Status: solver.Unsolvable}
}

func isUncovered(b *Board) bool {
	_, _, _, ok := b.Uncovered()
	return ok
}

// A playthrough counts what happened in one or more levels.
type playthrough struct {
	restarts, turns, moves, gambles int
	slowest                         time.Duration
}

// play follows the advice through a level of which only the top cells show, and
// restarts it with all that was seen after each dead end.
func (p *playthrough) play(tb testing.TB, level *Board, advise adviser) {
	tb.Helper()
	truth := level.Draft()
	start := conceal(level)
	for now, learnt := start, false; ; {
		began := time.Now()
		res := advise(now)
		p.slowest = max(p.slowest, time.Since(began))
		p.turns, p.moves = p.turns+1, p.moves+len(res.Moves)
		end, err := solver.Replay(now, res.Moves)
		if err != nil {
			tb.Fatal(err)
		}
		switch now = end.(*Board); {
		case now.Solved():
			return
		case res.Status == solver.Unsolvable && learnt:
			p.restarts++
			now, learnt = start, false
			continue
		case res.Status != solver.Uncover || !isUncovered(now):
			tb.Fatalf("no way on, %+v, from\n%v\nin\n%v", res, now, level)
		case res.Gamble:
			p.gambles++
		}
		cell, _, _, _ := now.Uncovered()
		colors := truth.Tubes[cell.Tube].Colors
		for _, b := range []**Board{&now, &start} {
			if *b, err = (*b).Reveal(cell, colors[len(colors)-1-cell.Level]); err != nil {
				tb.Fatal(err)
			}
		}
		learnt = true
	}
}

func planner(tb testing.TB) adviser {
	return func(b *Board) solver.Result { return mustSolve(tb, b, solver.Options{}) }
}

func TestHiddenLevelsGetFinished(t *testing.T) {
	levels := uint64(12)
	if testing.Short() {
		levels = 2
	}
	for seed := range levels {
		for _, size := range []Size{{4, 1, 4}, {7, 2, 4}} {
			level := mustGenerate(t, size, seed)
			if seed%2 == 1 {
				level = level.WithRules(Ball)
			}
			new(playthrough).play(t, level, planner(t))
		}
	}
}

// BenchmarkHidden plays 200 levels with the planner and with the baseline.
func BenchmarkHidden(b *testing.B) {
	const levels = 200
	for b.Loop() {
		var ours, theirs playthrough
		for seed := range uint64(levels) {
			level := mustGenerate(b, Size{Colors: 12, Empty: 2, Height: 4}, seed)
			ours.play(b, level, planner(b))
			theirs.play(b, level, nearestCell)
		}
		b.ReportMetric(float64(ours.restarts), "restarts")
		b.ReportMetric(float64(theirs.restarts), "baseline-restarts")
		b.ReportMetric(float64(ours.moves)/levels, "moves/level")
		b.ReportMetric(float64(theirs.moves)/levels, "baseline-moves/level")
		b.ReportMetric(float64(ours.turns)/levels, "turns/level")
		b.ReportMetric(float64(ours.gambles)/levels, "gambles/level")
		b.ReportMetric(ours.slowest.Seconds()*1e3, "slowest-turn-ms")
	}
}

package solver

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const defaultMemory = 256 << 20

// Options steer a search. The zero value asks for a proved shortest solution,
// however long that takes.
type Options struct {
	// Fast returns the first good solution, which may not be the shortest.
	Fast bool
	// Budget limits the search's wall time. Zero means no limit.
	Budget time.Duration
	// Memory limits the search's tables, over all its threads, in bytes.
	// Zero means 256 MiB.
	Memory int64
	// Progress, if set, hears of each better solution or bound. Calls never
	// overlap, and the search waits for each.
	Progress func(Progress)
	// Borrow, if set, lets a hard search use more threads than the caller's.
	// [Threads] makes one for a fixed number. Threads change how soon the answer
	// comes, but not what it is, and they all share Memory.
	//
	// The search calls Borrow again and again while it could use another thread.
	// To lend one, start work on another goroutine and return true; otherwise
	// return false at once. Work returns when the search is over. To take the
	// thread back sooner, end work's context: it then finishes the task in hand,
	// which takes some tens of milliseconds.
	Borrow func(work func(context.Context)) bool
}

// Progress is what a running search knows so far.
type Progress struct {
	// Best is the length of the best solution found, or zero before the first.
	Best int
	// LowerBound is a length that no solution can beat.
	LowerBound int
}

// A Status says how a search ended.
type Status string

const (
	// Solved means that a solution was found; see [Result.Optimal].
	Solved Status = "solved"
	// AlreadySolved means that the puzzle needs no move.
	AlreadySolved Status = "already_solved"
	// Unsolvable means that the search proved that there is no solution.
	Unsolvable Status = "unsolvable"
	// GaveUp means that time or memory ran out first. It proves nothing.
	GaveUp Status = "gave_up"
	// Uncover means that the answer depends on hidden cells, and the moves
	// lead to one of them.
	Uncover Status = "uncover"
)

// A Result is the outcome of a search.
type Result struct {
	Status Status
	// Moves solves the puzzle, or with status Uncover reveals a hidden cell.
	Moves []Move
	// Solutions takes the place of Moves for puzzles that ask for every
	// arrangement. Each one solves the puzzle by itself.
	Solutions []Move
	// Optimal reports a proof that Moves is a shortest solution, or that
	// Solutions lacks none.
	Optimal bool
	// LowerBound is a length that no solution can beat.
	LowerBound int
	// Gamble warns, with status Uncover, that Moves may lead to a dead end,
	// depending on what is hidden.
	Gamble bool
}

// Solve searches p within opts and replays the answer through Apply before it
// returns it. When ctx or the budget ends first, the result is the best
// solution so far, or [GaveUp]. An error means that the replay failed, which
// is a bug in the puzzle's search.
func Solve(ctx context.Context, p Puzzle, opts Options) (Result, error) {
	if opts.Budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, opts.Budget)
		defer cancel()
	}
	if opts.Memory <= 0 {
		opts.Memory = defaultMemory
	}
	res := p.Search(ctx, opts)
	if err := verify(p, res); err != nil {
		return Result{Status: GaveUp}, fmt.Errorf("the %s search gave a wrong answer: %w", p.Kind(), err)
	}
	return res, nil
}

func verify(p Puzzle, res Result) error {
	switch {
	case res.Status == Uncover:
		_, err := Replay(p, res.Moves)
		return err
	case res.Status != Solved && res.Status != AlreadySolved:
		return nil
	case len(res.Solutions) == 0:
		return reachesGoal(p, res.Moves)
	}
	for i := range res.Solutions {
		if err := reachesGoal(p, res.Solutions[i:i+1]); err != nil {
			return err
		}
	}
	return nil
}

func reachesGoal(p Puzzle, moves []Move) error {
	end, err := Replay(p, moves)
	if err != nil {
		return err
	}
	if !end.Solved() {
		return errors.New("its moves do not solve the puzzle")
	}
	return nil
}

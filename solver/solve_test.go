package solver_test

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/unstuck/unstuck/solver"
)

var errOvershoot = errors.New("that is more than is left")

// A countdown is solved at zero, and a move is a number to take away.
type countdown struct {
	left   int
	search func(context.Context, solver.Options) solver.Result
}

func (c countdown) Kind() string   { return "countdown" }
func (c countdown) String() string { return strconv.Itoa(c.left) }
func (c countdown) Solved() bool   { return c.left == 0 }

func (c countdown) Apply(m solver.Move) (solver.Puzzle, error) {
	n, err := strconv.Atoi(string(m))
	if err != nil || n > c.left {
		return nil, errOvershoot
	}
	return countdown{left: c.left - n}, nil
}

func (c countdown) Search(ctx context.Context, opts solver.Options) solver.Result {
	return c.search(ctx, opts)
}

func TestSolveChecksTheAnswer(t *testing.T) {
	type moves = []solver.Move
	for _, c := range []struct {
		name  string
		claim solver.Result
		sound bool
	}{
		{"a solution", solver.Result{Status: solver.Solved, Moves: moves{"1", "2"}}, true},
		{"too few moves", solver.Result{Status: solver.Solved, Moves: moves{"1"}}, false},
		{"an illegal move", solver.Result{Status: solver.Solved, Moves: moves{"4"}}, false},
		{"not solved already", solver.Result{Status: solver.AlreadySolved}, false},
		{"arrangements", solver.Result{Status: solver.Solved, Solutions: moves{"3", "03"}}, true},
		{"one wrong arrangement", solver.Result{Status: solver.Solved, Solutions: moves{"3", "2"}}, false},
		{"a way to uncover", solver.Result{Status: solver.Uncover, Moves: moves{"1"}}, true},
		{"an illegal way to uncover", solver.Result{Status: solver.Uncover, Moves: moves{"4"}}, false},
		{"no solution", solver.Result{Status: solver.Unsolvable}, true},
	} {
		p := countdown{3, func(context.Context, solver.Options) solver.Result { return c.claim }}
		res, err := solver.Solve(t.Context(), p, solver.Options{})
		if c.sound && (err != nil || res.Status != c.claim.Status) ||
			!c.sound && (err == nil || res.Status != solver.GaveUp || res.Moves != nil) {
			t.Errorf("%s: got %+v, %v", c.name, res, err)
		}
	}
}

func TestSolveFillsInDefaults(t *testing.T) {
	var got solver.Options
	p := countdown{1, func(ctx context.Context, opts solver.Options) solver.Result {
		if _, limited := ctx.Deadline(); limited {
			t.Error("a search without a budget has a deadline")
		}
		got = opts
		return solver.Result{Status: solver.GaveUp}
	}}
	if _, err := solver.Solve(context.Background(), p, solver.Options{}); err != nil || got.Memory != 256<<20 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSolveEndsTheSearchAtTheBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := countdown{1, func(ctx context.Context, _ solver.Options) solver.Result {
			<-ctx.Done()
			return solver.Result{Status: solver.GaveUp}
		}}
		start := time.Now()
		res, err := solver.Solve(t.Context(), p, solver.Options{Budget: 3 * time.Second})
		if took := time.Since(start); err != nil || res.Status != solver.GaveUp || took != 3*time.Second {
			t.Errorf("got %+v, %v after %v", res, err, took)
		}
	})
}

func TestReplayWrapsTheRefusal(t *testing.T) {
	_, err := solver.Replay(countdown{left: 3}, []solver.Move{"2", "2"})
	if !errors.Is(err, errOvershoot) || err.Error() != `move 2, "2": that is more than is left` {
		t.Errorf("got %v", err)
	}
}

package sokoban

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

// warehouse is too large to prove quickly, and needs a packing order.
const warehouse = `
###############
#..--#---#----#
#...--$--$-$--#
#...-#-#-#-$--#
#.####-$---#$-#
#.#--$-##-$---#
#---#---$-$-###
#####-@-#---#
----#########`

func solve(tb testing.TB, l *Level, opts solver.Options) solver.Result {
	tb.Helper()
	res, err := solver.Solve(context.Background(), l, opts)
	if err != nil {
		tb.Fatalf("%v\n%s", err, l)
	}
	return res
}

func TestSearchMatchesBreadthFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, fast := smallLevel(t), rapid.Bool().Draw(t, "fast")
		want := fewestPushes(l)
		res, err := solver.Solve(context.Background(), l, solver.Options{Fast: fast})
		switch {
		case err != nil:
			t.Fatalf("%v\n%s", err, l)
		case (res.Status == solver.Unsolvable) != (want == unsolvable), (res.Status == solver.AlreadySolved) != (want == 0),
			want > 0 && (res.Status != solver.Solved || res.LowerBound > want || !fast && !res.Optimal),
			res.Optimal && (len(res.Moves) != want || res.LowerBound != want):
			t.Fatalf("got %+v, want %d pushes\n%s", res, want, l)
		}
		for _, move := range res.Moves {
			before, _ := l.Apply(move[:len(move)-1])
			if before != nil && len(walks(l)[before.(*Level).pusher]) != len(move)-1 {
				t.Fatalf("%s is not a shortest walk and a push\n%s", move, l)
			}
			after, _ := l.Apply(move)
			l = after.(*Level)
		}
	})
}

func TestVerdicts(t *testing.T) {
	for text, want := range map[string]solver.Status{
		example:                      solver.Solved,
		"#####|#@*-#|#####":          solver.AlreadySolved,
		"#######|#@$.#*#|#######":    solver.Solved,
		"#######|#@$-#.#|#######":    solver.Unsolvable, // the goal is walled off
		"########|#@*#$-.#|########": solver.Unsolvable, // so is the box
		"#######|#@$$..#|#######":    solver.Unsolvable,
		"#####|#@.$#|#####":          solver.Unsolvable,
	} {
		if res := solve(t, mustParse(t, text), solver.Options{}); res.Status != want {
			t.Errorf("%s: %s, want %s", text, res.Status, want)
		}
	}
}

func TestMicroban(t *testing.T) {
	slow := []string{"microban-93", "microban-139", "microban-144", "microban-153"} // left to the benchmark
	for i, c := range cases.Load(t, "sokoban-microban.tsv") {
		if slices.Contains(slow, c.Name) || testing.Short() && i >= 60 {
			continue
		}
		if res := solve(t, mustParse(t, c.Puzzle), solver.Options{}); !res.Optimal || strconv.Itoa(len(res.Moves)) != c.Answer {
			t.Errorf("%s: %d pushes, optimal %v; want %s", c.Name, len(res.Moves), res.Optimal, c.Answer)
		}
	}
}

// polls is a context that ends when it has been asked often enough. The search
// asks at even intervals of work, so this is a budget that load cannot change.
type polls struct {
	context.Context
	left int
}

// after returns a context that lasts for about the given milliseconds of work.
func after(milliseconds int) *polls { return &polls{context.Background(), 10 * milliseconds} }

func (p *polls) Err() error {
	if p.left--; p.left < 0 {
		return errors.New("out of work")
	}
	return nil
}

func TestXSokoban(t *testing.T) {
	levels, want := cases.Load(t, "sokoban-xsokoban.tsv"), 72
	if testing.Short() {
		levels, want = levels[:8], 8
	}
	solved := 0
	for _, c := range levels {
		res, err := solver.Solve(after(80), mustParse(t, c.Puzzle), solver.Options{Fast: true})
		if err != nil || res.Status == solver.Unsolvable {
			t.Errorf("%s: %s, %v", c.Name, res.Status, err)
		}
		if res.Status == solver.Solved {
			solved++
		}
	}
	if solved < want {
		t.Errorf("solved %d levels, want at least %d", solved, want)
	}
}

func TestSearchImprovesOnItsFirstSolution(t *testing.T) {
	l := mustParse(t, warehouse)
	first := solve(t, l, solver.Options{Fast: true})
	if again := solve(t, l, solver.Options{Fast: true}); first.Status != solver.Solved || !slices.Equal(again.Moves, first.Moves) {
		t.Fatalf("fast runs gave %+v and %+v", first, again)
	}
	var last solver.Progress
	res, err := solver.Solve(after(100), l, solver.Options{Progress: func(p solver.Progress) {
		if p.LowerBound < last.LowerBound || last.Best > 0 && p.Best > last.Best || p == last {
			t.Errorf("progress went from %+v to %+v", last, p)
		}
		last = p
	}})
	if err != nil || len(res.Moves) >= len(first.Moves) || last != (solver.Progress{Best: len(res.Moves), LowerBound: res.LowerBound}) {
		t.Errorf("from %d pushes to %d, bound %d, last progress %+v, error %v", len(first.Moves), len(res.Moves), res.LowerBound, last, err)
	}
}

// A hint in a lost game needs this verdict, though the boxes can be moved in
// more ways than the exact search can try in the time.
func TestSearchRefutesALargeLevel(t *testing.T) {
	l := mustParse(t, `
###############
#*.--#---#----#
#...$----$$@--#
#...-#-#-#-$$-#
#.####----$#--#
#.#---$##-$---#
#---#----$--###
#####---#---#
----#########`)
	if res, err := solver.Solve(after(300), l, solver.Options{Fast: true}); err != nil || res.Status != solver.Unsolvable {
		t.Errorf("%s, %v", res.Status, err)
	}
}

// With most boxes on or beside their goals, a packing order is no guide, and the
// exact search drowns in the moves of boxes that do not matter.
func TestSearchSolvesACrowdedLevel(t *testing.T) {
	l := mustParse(t, `
##############
#--------#--*#
#*$---#.-#---#
#-.**--------#
#---**-$$-$--#
#--**-.*--$.-#
#*-----*.-$$-#
##*-#------.##
#*-*---.****-#
#--##--#@$--.#
#*-#-#*-$*---#
#-*-----.-#--#
#----#-*****-#
##############`)
	if res, err := solver.Solve(after(50), l, solver.Options{}); err != nil || res.Status != solver.Solved {
		t.Errorf("%s, %v", res.Status, err)
	}
}

// Wherever the budget cuts in, what was found must stand, and no proof appear.
func TestSearchCutShort(t *testing.T) {
	for _, text := range []string{example, warehouse} {
		l := mustParse(t, text)
		known := len(solve(t, l, solver.Options{Fast: true}).Moves)
		for n := 0; n < 200; n += 1 + n/8 {
			res, err := solver.Solve(&polls{context.Background(), n}, l, solver.Options{})
			if err != nil || res.Status != solver.Solved && res.Status != solver.GaveUp || res.LowerBound > known {
				t.Fatalf("after %d polls: %+v, %v", n, res, err)
			}
		}
	}
}

func TestSearchEndsWhenMemoryDoes(t *testing.T) {
	for _, fast := range []bool{false, true} {
		if res := solve(t, mustParse(t, warehouse), solver.Options{Fast: fast, Memory: 4 << 10}); res.Optimal || res.Status == solver.Unsolvable {
			t.Errorf("fast %v: %+v", fast, res)
		}
	}
}

func TestLargestLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow under the race detector")
	}
	const memory = 32 << 20
	ctx := &weigher{Context: context.Background(), every: 500}
	res, err := solver.Solve(ctx, mustParse(t, hall(2)), solver.Options{Fast: true, Memory: memory})
	if err != nil || res.Status != solver.Solved || ctx.peak == 0 || ctx.peak > memory {
		t.Errorf("%s, with %d bytes live, error %v", res.Status, ctx.peak, err)
	}
}

// weigher is a context that measures the live heap at some of its polls.
type weigher struct {
	context.Context
	every, polls int
	base, peak   int64
}

func (w *weigher) Err() error {
	if w.polls%w.every == 0 {
		var stats runtime.MemStats
		runtime.GC()
		if runtime.ReadMemStats(&stats); w.polls == 0 {
			w.base = int64(stats.HeapAlloc)
		}
		w.peak = max(w.peak, int64(stats.HeapAlloc)-w.base)
	}
	w.polls++
	return w.Context.Err()
}

func TestSearchKeepsWithinMemory(t *testing.T) {
	const memory = 2 << 20
	ctx := &weigher{Context: after(300), every: 200}
	res, err := solver.Solve(ctx, mustParse(t, warehouse), solver.Options{Memory: memory})
	if err != nil || res.Status != solver.Solved || ctx.peak < memory/4 || ctx.peak > memory {
		t.Errorf("%s, with %d bytes live, error %v", res.Status, ctx.peak, err)
	}
}

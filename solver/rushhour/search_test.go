package rushhour

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver"
)

// exhaustive is breadth-first search over Apply alone. It returns the fewest
// moves, or -1, and the fewest squares that so many moves take. It gives up,
// with ok false, on boards that have many positions.
func exhaustive(b *Board) (moves, squares int, ok bool) {
	type reached struct {
		board   *Board
		squares int
	}
	seen := map[string]bool{b.String(): true}
	for layer := map[string]reached{b.String(): {b, 0}}; len(layer) > 0; moves++ {
		var goals []int
		for _, r := range layer {
			if r.board.Solved() {
				goals = append(goals, r.squares)
			}
		}
		if goals != nil {
			return moves, slices.Min(goals), true
		}
		if len(seen) > 400 {
			return 0, 0, false
		}
		next := map[string]reached{}
		for _, r := range layer {
			for _, car := range r.board.cars {
				for _, step := range []int{-1, 1} {
					for n := 1; ; n++ {
						p, err := r.board.Apply(slideOf(car, n*step).Move())
						if err != nil {
							break
						}
						key := p.String()
						if old, again := next[key]; !seen[key] || again && r.squares+n < old.squares {
							seen[key], next[key] = true, reached{p.(*Board), r.squares + n}
						}
					}
				}
			}
		}
		layer = next
	}
	return -1, 0, true
}

func squaresOfMoves(moves []solver.Move) (total int) {
	for _, m := range moves {
		s, _ := ParseSlide(m)
		total += s.Squares
	}
	return total
}

// randomBoard packs up to the given numbers of cars and walls around a target.
func randomBoard(seed uint64, width, height, cars, walls int) *Board {
	const names = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefg"
	rng := rand.New(rand.NewPCG(seed, 9))
	target := Car{Name: "X", Row: rng.IntN(height), Col: rng.IntN(2), Length: 2}
	b := &Board{width: width, height: height, cars: []Car{target}}
	for try := 0; len(b.cars) < cars && try < 2000; try++ {
		c := Car{
			Name: names[len(b.cars)-1:][:1], Row: rng.IntN(height), Col: rng.IntN(width),
			Length: []int{2, 2, 2, 2, 2, 3, 3, 4}[rng.IntN(8)], Vertical: rng.IntN(2) == 0,
		}
		if c.Vertical || c.Row != target.Row || rng.IntN(20) == 0 {
			_ = b.place(c) // a car that does not fit is left out
		}
	}
	for range walls {
		row, col := rng.IntN(height), rng.IntN(width)
		if _, taken := b.carAt(row, col); !taken {
			b.walls |= bit(row, col)
		}
	}
	return b
}

func drawBoard(t *rapid.T) *Board {
	width, height := rapid.IntRange(3, maxSize).Draw(t, "width"), rapid.IntRange(2, maxSize).Draw(t, "height")
	cars := width * height * rapid.IntRange(20, 45).Draw(t, "density") / 100
	return randomBoard(rapid.Uint64().Draw(t, "seed"), width, height, cars, rapid.IntRange(0, 4).Draw(t, "walls"))
}

func TestSearchMatchesExhaustive(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		b := drawBoard(rt)
		// The hardest position of the same cars makes for longer solutions.
		if harder, moves := hardest(t.Context(), newTable(1000), b, unreached); moves > 0 {
			b = harder
		}
		moves, squares, ok := exhaustive(b)
		if !ok {
			rt.Skip("too many positions")
		}
		want := pick(moves < 0, solver.Unsolvable, pick(moves == 0, solver.AlreadySolved, solver.Solved))
		res := mustSolve(t, b, solver.Options{})
		if res.Status != want || moves >= 0 && (len(res.Moves) != moves || squaresOfMoves(res.Moves) != squares || !res.Optimal) {
			rt.Fatalf("got %+v; want %s in %d moves and %d squares\n%v", res, want, moves, squares, b)
		}
	})
}

// Small boards never reach the guided searches, so this drives each by itself,
// with bounds from very weak to exact.
func TestGuidedSearchesMatchBreadthFirst(t *testing.T) {
	opts := solver.Options{Memory: 16 << 20}
	check := func(rt *rapid.T, b *Board) {
		plain := newSearch(t.Context(), b, opts)
		if b.Solved() || plain.hopeless {
			return
		}
		if plain.breadthFirst(20_000); !plain.done() {
			return
		}
		want := plain.result(b)
		for _, explore := range []bool{false, true} {
			se, r := newSearch(t.Context(), b, opts), newRelaxation(opts.Memory)
			if se.refine(r, rapid.SampledFrom([]int{20, 100, 2000}).Draw(rt, "bound states")); explore && !se.done() {
				se.explore(r, maxNodes)
			}
			if !se.done() {
				se.aStar(r, maxNodes)
			}
			got := se.result(b)
			end, err := solver.Replay(b, got.Moves)
			if err != nil || got.Status != want.Status || len(got.Moves) != len(want.Moves) ||
				got.Optimal != want.Optimal || got.LowerBound != want.LowerBound || end.Solved() != want.Optimal {
				rt.Fatalf("got %+v, %v; want %+v\n%v", got, err, want, b)
			}
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		check(rt, drawBoard(rt))
		if testing.Short() {
			return
		}
		b := climb(t.Context(), newDice(rapid.Uint64().Draw(rt, "climb")), 6, unreached)
		b.rename()
		check(rt, b)
	})
}

// crowded has too many positions to search, and no known verdict.
const crowded = `
DDCC.O.M
.FFF.OTM
JJ.UUQTM
XX.ILQEB
NN.ILQEB
HKKRRRE.
H.AAVVGG
.PPPSS..`

// roomy has too many positions for breadth-first search, and needs 14 moves.
const roomy = `
GTRP..SS
GTRPDDFL
MMVVB.FL
XX..BCF.
NN.KBCUJ
QQ.KECUJ
AAA.E.II
.HHH.OO.`

func TestLargeBoardIsProved(t *testing.T) {
	var heard []solver.Progress
	b := mustParse(t, roomy)
	res := mustSolve(t, b, solver.Options{Progress: func(p solver.Progress) { heard = append(heard, p) }})
	if len(res.Moves) != 14 || !res.Optimal {
		t.Errorf("got %+v", res)
	}
	if last := heard[len(heard)-1]; last.Best != len(res.Moves) || last.LowerBound != last.Best {
		t.Errorf("progress ended at %+v", last)
	}
	fast := mustSolve(t, b, solver.Options{Fast: true})
	if fast.Status != solver.Solved || fast.LowerBound > len(res.Moves) || fast.Optimal && len(fast.Moves) > len(res.Moves) {
		t.Errorf("fast mode got %+v", fast)
	}
}

func TestGivesUpWithinMemory(t *testing.T) {
	const memory = 4 << 20
	b := mustParse(t, crowded)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	res := mustSolve(t, b, solver.Options{Memory: memory})
	runtime.ReadMemStats(&after)
	if res.Status != solver.GaveUp || res.LowerBound < 5 {
		t.Errorf("got %+v", res)
	}
	// Even the garbage counts here, so each round's queues come on top.
	if used := after.TotalAlloc - before.TotalAlloc; used > memory*3/2 {
		t.Errorf("allocated %d bytes in all", used)
	}
}

func TestTinyMemoryNeverGivesAFalseVerdict(t *testing.T) {
	for _, memory := range []int64{1, 1 << 10, 64 << 10} {
		res := mustSolve(t, mustParse(t, roomy), solver.Options{Memory: memory})
		if res.Status == solver.Unsolvable || res.LowerBound > 14 || res.Optimal && len(res.Moves) != 14 {
			t.Errorf("with %d bytes got %+v", memory, res)
		}
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	for stopAt := range 4 {
		ctx, cancel := context.WithCancel(t.Context())
		if stopAt == 0 {
			cancel()
		}
		reports := 0
		res, err := solver.Solve(ctx, mustParse(t, crowded), solver.Options{Progress: func(solver.Progress) {
			if reports++; reports == stopAt {
				cancel()
			}
		}})
		cancel()
		if err != nil || res.Status != solver.GaveUp || reports > stopAt+1 {
			t.Errorf("cancelled at report %d: got %+v, %v after %d", stopAt, res, err, reports)
		}
	}
}

func TestWideLaneFitsFourBits(t *testing.T) {
	if got := len(newSpace(mustParse(t, "XXAA....\n........")).lanes[0].offsets); got != maxLayouts-1 {
		t.Errorf("two short cars in a row of 8 have %d layouts", got)
	}
}

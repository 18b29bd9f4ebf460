package edgematch

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver"
)

// A plainCard has a number for each side: a colour, negative for a tail.
type plainCard [sides]int

func plainCards(s *Set, colors map[string]int) []plainCard {
	cards := make([]plainCard, len(s.places))
	for i, card := range s.Cards() {
		for d, side := range card.Sides {
			if colors[side.Color] == 0 {
				colors[side.Color] = len(colors) + 1
			}
			if cards[i][d] = colors[side.Color]; !side.Head {
				cards[i][d] *= -1
			}
		}
	}
	return cards
}

func (c plainCard) turned() plainCard { return plainCard{c[left], c[top], c[right], c[bottom]} }

// canonical names a grid so that its four turns get the same name.
func canonical(grid []plainCard, size int) string {
	least := grid
	for range sides - 1 {
		next := make([]plainCard, len(grid))
		for i, card := range grid {
			next[i%size*size+size-1-i/size] = card.turned()
		}
		if grid = next; slices.CompareFunc(grid, least, func(a, b plainCard) int { return slices.Compare(a[:], b[:]) }) < 0 {
			least = grid
		}
	}
	name := make([]byte, 0, sides*len(least))
	for _, c := range least {
		name = append(name, byte(c[top]), byte(c[right]), byte(c[bottom]), byte(c[left]))
	}
	return string(name)
}

// backtrack is the plain solver: row by row, it tries every unused card in every
// turn. It returns the solutions' canonical names, or nil after too many tries.
func backtrack(cards []plainCard, size, tries int) map[string]bool {
	found := map[string]bool{}
	grid, used := make([]plainCard, len(cards)), make([]bool, len(cards))
	var fill func(place int)
	fill = func(place int) {
		if tries--; tries < 0 {
			return
		}
		if place == len(grid) {
			found[canonical(grid, size)] = true
			return
		}
		hasLeft, hasAbove := place%size > 0, place >= size
		for i, card := range cards {
			if used[i] {
				continue
			}
			for range sides {
				if (!hasLeft || card[left] == -grid[place-1][right]) && (!hasAbove || card[top] == -grid[place-size][bottom]) {
					grid[place], used[i] = card, true
					fill(place + 1)
					used[i] = false
				}
				card = card.turned()
			}
		}
	}
	if fill(0); tries < 0 {
		return nil
	}
	return found
}

// planted makes a solvable set, as a grid that looks the same after the given
// number of quarter turns: 1, 2, or 4 for no symmetry.
func planted(t fataler, rng *rand.Rand, size, colors, period int) *Set {
	for {
		grid := make([]plainCard, size*size)
		var paint func(row, col, d, side int) bool
		paint = func(row, col, d, side int) bool {
			if row < 0 || row >= size || col < 0 || col >= size {
				return true
			}
			if old := grid[row*size+col][d]; old != 0 {
				return old == side
			}
			grid[row*size+col][d] = side
			fits := paint(row+[]int{-1, 0, 1, 0}[d], col+[]int{0, 1, 0, -1}[d], d^2, -side)
			for range period {
				row, col, d = col, size-1-row, (d+1)%sides
			}
			return fits && paint(row, col, d, side)
		}
		var text strings.Builder
		consistent := true
		for i := range grid {
			for d := range sides {
				if grid[i][d] == 0 {
					consistent = consistent && paint(i/size, i%size, d, (1+rng.IntN(colors))*(1-2*rng.IntN(2)))
				}
				fmt.Fprintf(&text, "%c%c ", 'A'+max(grid[i][d], -grid[i][d])-1, "TH"[min(max(grid[i][d], 0), 1)])
			}
		}
		if consistent {
			return shuffled(t, mustParse(t, text.String()), rng)
		}
	}
}

func TestSearchMatchesBacktracking(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 1))
		for _, shape := range []struct{ size, colors int }{{2, 1}, {2, 2}, {3, 2 + rng.IntN(4)}, {4, 7 + rng.IntN(9)}} {
			set := planted(rt, rng, shape.size, shape.colors, 1<<rng.IntN(3))
			if rng.IntN(3) == 0 { // spoil a card, which may leave no solution
				set.typed[0] = set.typed[1]
			}
			colors := map[string]int{}
			want := backtrack(plainCards(set, colors), set.size, 40_000)
			if want == nil {
				continue
			}
			res, err := solver.Solve(t.Context(), set, solver.Options{})
			got := map[string]bool{}
			for _, m := range res.Solutions {
				got[canonical(plainCards(mustApply(rt, set, m), colors), set.size)] = true
			}
			if err != nil || len(res.Solutions) != len(want) || !maps.Equal(got, want) ||
				res.Optimal != (len(want) > 0) || (res.Status == solver.Unsolvable) != (len(want) == 0) {
				rt.Fatalf("got %s with %d solutions, %d distinct, error %v; want %d\n%v",
					res.Status, len(res.Solutions), len(got), err, len(want), set)
			}
			restless := newSearch(t.Context(), newDeck(set))
			restless.most = len(want)
			if !restless.run(1) || !slices.Equal(slices.Sorted(slices.Values(restless.found)), slices.Sorted(slices.Values(res.Solutions))) {
				rt.Fatalf("with restarts got %d solutions; want %d\n%v", len(restless.found), len(want), set)
			}
		}
	})
}

func TestSymmetricCards(t *testing.T) {
	for text, want := range map[string]int{
		strings.Repeat("AH AH AH AH\n", 4):                                        0,
		strings.Repeat("AH AH AH AH\nAT AT AT AT\n", 32):                          1, // a chessboard
		strings.Repeat("AH AH AH AH\nAT AT AT AT\n", 12) + "AH AH AH AH":          1,
		strings.Repeat("AH AT AH AT\n", 49):                                       1, // a weave, which a quarter turn changes into the other one
		strings.Repeat("AH AT AH AT\n", 64):                                       2, // two weaves, each the same from all four sides
		strings.Repeat("AH AH AH AH\n", 33) + strings.Repeat("AT AT AT AT\n", 31): 0,
	} {
		res, err := solver.Solve(t.Context(), mustParse(t, text), solver.Options{})
		if err != nil || len(res.Solutions) != want || res.Status == solver.GaveUp {
			t.Errorf("%.30q: got %s with %d solutions, %v; want %d", text, res.Status, len(res.Solutions), err, want)
		}
	}
}

func TestListIsCutShort(t *testing.T) {
	set := planted(t, rand.New(rand.NewPCG(1, 1)), 8, 2, sides)
	for want, opts := range map[int]solver.Options{1: {Fast: true}, 5000: {}, 178: {Memory: 64 << 10}} {
		res, err := solver.Solve(t.Context(), set, opts)
		distinct := slices.Compact(slices.Sorted(slices.Values(res.Solutions)))
		if err != nil || res.Status != solver.Solved || res.Optimal || len(res.Solutions) != want || len(distinct) != want {
			t.Errorf("%+v: got %s with %d solutions, complete %v, %v; want %d", opts, res.Status, len(res.Solutions), res.Optimal, err, want)
		}
	}
}

func TestLargeSetsGiveAFirstSolution(t *testing.T) {
	for _, colors := range []int{2, 3, 16} {
		for seed := range uint64(10) {
			set := planted(t, rand.New(rand.NewPCG(seed, 1)), maxSize, colors, sides)
			if res, err := solver.Solve(&expiring{t.Context(), 500}, set, solver.Options{Fast: true}); err != nil || res.Status != solver.Solved {
				t.Errorf("%d colours, seed %d: got %+v, %v", colors, seed, res, err)
			}
		}
	}
}

// expiring ends after it has been asked a number of times.
type expiring struct {
	context.Context
	polls int
}

func (e *expiring) Err() error {
	if e.polls--; e.polls < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestGivesUpWhenTimeEnds(t *testing.T) {
	set := planted(t, rand.New(rand.NewPCG(1, 1)), 8, 7, sides)
	for _, polls := range []int{0, 1, 20} {
		if res, err := solver.Solve(&expiring{t.Context(), polls}, set, solver.Options{}); err != nil || res.Status != solver.GaveUp {
			t.Errorf("after %d polls got %+v, %v", polls, res, err)
		}
	}
}

package colorsort

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

func TestHiddenCellVerdicts(t *testing.T) {
	for _, c := range []struct {
		name, board string
		status      solver.Status
		moves       int
	}{
		{"two colours are short", "r ? / b ? / *", solver.Uncover, 1},
		{"the counts force the colour", "r b ? / b r b / *", solver.Solved, 5},
		{"one colour was never seen", "r ? / r ? / *", solver.Solved, 3},
		{"already on top", "* ? ? / r b ? / * * b / *", solver.Uncover, 0},
		{"out of reach", "r g ? / r b ? / * * g / * b ?", solver.Unsolvable, 0},
		{"marks cannot be met", "r ? + / b ? + / * +", solver.Unsolvable, 0},
		{"no room, and mixed", "r b ? / b r ?", solver.Unsolvable, 0},
		{"no room, but perhaps sorted", "r ? / b ?", solver.GaveUp, 0},
	} {
		if res := mustSolve(t, mustParse(t, c.board), solver.Options{}); res.Status != c.status || len(res.Moves) != c.moves {
			t.Errorf("%s: got %+v", c.name, res)
		}
	}
}

func TestGambleOnSampledBoards(t *testing.T) {
	for empty, want := range map[int]bool{1: true, 6: false} {
		b := conceal(mustGenerate(t, Size{Colors: 6, Empty: empty, Height: 4}, 1))
		if res := mustSolve(t, b, solver.Options{}); res.Status != solver.Uncover || res.Gamble != want {
			t.Errorf("%d empty tubes: got %+v", empty, res)
		}
	}
}

func TestDistantHiddenCell(t *testing.T) {
	d := mustGenerate(t, Size{Colors: 20, Empty: 6, Height: 12}, 1).Draft()
	for _, tube := range d.Tubes[:4] {
		tube.Colors[d.Height-1] = Hidden
	}
	b := build(d)
	res := mustSolve(t, b, solver.Options{})
	if end, _ := solver.Replay(b, res.Moves); res.Status != solver.Uncover || !isUncovered(end.(*Board)) {
		t.Errorf("got %+v", res)
	}
}

func TestUncovered(t *testing.T) {
	cell, candidates, unseen, ok := mustParse(t, "r r r / * ? ? / b ? ? / * * ?").Uncovered()
	if !ok || cell != (Cell{Tube: 1, Level: 1}) || !slices.Equal(candidates, []string{"b"}) || !unseen {
		t.Errorf("got %v, %v, %v, %v", cell, candidates, unseen, ok)
	}
	if isUncovered(mustParse(t, "r ? / b ? / *")) {
		t.Error("a covered cell counts as uncovered")
	}
}

func TestReveal(t *testing.T) {
	const start = "r r / b ? / ? ? / *"
	for _, c := range []struct {
		board       string
		cell        Cell
		color, want string
	}{
		{start, Cell{2, 0}, "g", "r r / b ? / ? ?g / *"},
		{start, Cell{0, 0}, "r", start},
		{"r ? / b ? / *", Cell{0, 0}, "b", "r ?b / b ?r / *"},
		{"r ? / r ? / *", Cell{0, 0}, "g", "r ?g / r ?g / *"},
		{start, Cell{1, 0}, "r", "all 2 cells of r are already known"},
		{start, Cell{0, 0}, "b", "already known to be r"},
		{start, Cell{3, 0}, "b", "tube 4 has nothing at level 1"},
		{start, Cell{-1, 0}, "b", "has nothing"},
		{start, Cell{1, 0}, "light blue", "use one word"},
		{start, Cell{1, 0}, Hidden, "use one word"},
		{"r ? / b ? / *", Cell{0, 0}, "g", "g is not one of them"},
	} {
		b := mustParse(t, c.board)
		before := b.String()
		next, err := b.Reveal(c.cell, c.color)
		if err != nil && !strings.Contains(err.Error(), c.want) ||
			err == nil && strings.ReplaceAll(next.String(), "\n", " / ") != c.want || b.String() != before {
			t.Errorf("%s at %v of %s: got %v, %v", c.color, c.cell, c.board, next, err)
		}
	}
}

// coloringsOf returns the rulebook's drafts for every colouring of a board.
func coloringsOf(b *Board) (drafts []Draft) {
	for _, full := range completionsOf(b) {
		d := b.Draft()
		for t, tube := range d.Tubes {
			d.Tubes[t].Covered = make([]bool, len(tube.Colors))
			for i := range tube.Colors {
				level := len(tube.Colors) - 1 - i
				tube.Colors[i], d.Tubes[t].Covered[i] = full.name(full.tube(t)[level]), b.isCovered(t, level)
			}
		}
		drafts = append(drafts, d)
	}
	return drafts
}

func TestRoundsAmongObstaclesHoldForEveryColoring(t *testing.T) {
	all := twists()
	verdicts := map[solver.Status]int{}
	for seed := range 50 * *boardsPerPair {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		d := twisted(r, 10, all[r.IntN(len(all))], all[r.IntN(len(all))])
		for range 5 {
			if colors := anyTube(&d, r).Colors; len(colors) > 1 {
				colors[1+r.IntN(len(colors)-1)] = Hidden
			}
		}
		b := mustParse(t, d.String())
		if !b.hasHidden() {
			continue
		}
		res := mustSolve(t, b, solver.Options{})
		verdicts[res.Status]++
		for _, coloring := range coloringsOf(b) {
			book, now := newRulebook(coloring)
			if res.Status == solver.Unsolvable && book.shortest(now, book.textbookBound) >= 0 {
				t.Fatalf("%s\nis called unsolvable, but may be\n%v", oneLine(b), coloring)
			}
			expected := b.clone()
			for _, m := range res.Moves {
				if book.countFinished(now) > expected.countFinished() {
					break // a tube has finished unforeseen
				}
				from, to, _ := ParsePour(m)
				var legal bool
				if now, legal = book.move(now, from, to); !legal || expected.pour(m) != nil || len(now.tubes[to]) != len(expected.tube(to)) {
					t.Fatalf("%s of %v goes wrong if %s is\n%v", m, res.Moves, oneLine(b), coloring)
				}
			}
		}
	}
	if verdicts[solver.Unsolvable] == 0 || verdicts[solver.GaveUp] > verdicts[solver.Uncover]/4 {
		t.Errorf("the verdicts are %v", verdicts)
	}
	t.Log(verdicts)
}

package puzzle_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/kinds"
)

const (
	tubes   = "r b / b r / * / *"
	cars    = "...... / ...B.. / XX.B.. / ...... / ...... / CC...."
	carList = "3\nA4:horizontal:2\nD5:vertical:2\nA1:horizontal:2"
	boxes   = "####### / #-----# / #@-$-.# / #-----# / #######"
)

func start(tb testing.TB, text string) puzzle.Game {
	tb.Helper()
	p, err := kinds.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return puzzle.Game{Kit: all.Of(p), Start: p}
}

func solve(p solver.Puzzle) (solver.Result, error) {
	return solver.Solve(context.Background(), p, solver.Options{})
}

func TestTypedMoves(t *testing.T) {
	for _, c := range []struct{ puzzle, typed, moves, fault string }{
		{tubes, "1. 1 3\n2) 2 1", "(01) -> (03)|(02) -> (01)", ""},
		{tubes, "1 3", "(01) -> (03)", ""},
		{tubes, "1>3, 2 to 1 then 2→3", "(01) -> (03)|(02) -> (01)|(02) -> (03)", ""},
		{tubes, "13 21", "(01) -> (03)|(02) -> (01)", ""},
		{tubes, "1. red (01) -> (03)\n2. blue (02) -> (01)", "(01) -> (03)|(02) -> (01)", ""},
		{tubes, "1 3 2 1 2 3 3 4", "(01) -> (03)|(02) -> (01)|(02) -> (03)", ""},
		{"rules: ball / r r / * / * -", "(01) -> (02)", "", "solved"},
		{"rules: ball / r r - / *", "r (01) -> (02) ×2", "(01) -> (02)|(01) -> (02)", ""},
		{tubes, "1 3, 2 3, 1 4", "(01) -> (03)", "move 2 of 3: b from tube 2 cannot go onto r"},
		{tubes, "1 7", "", "no tube 7"},
		{tubes, "3", "", "tube 3 is empty"},
		{tubes, "hello", "", "not a move"},
		{cars, "b down 2 x right 4", "B down 2|X right 4", ""},
		{cars, "- B up 1\n- Xr2", "B up 1|X right 2", ""},
		{cars, "B down, B down, B up", "B down 2|B up 1", ""},
		{cars, "B down 1, B down 1", "B down 1|B down 1", ""},
		{cars, "B\ndown 2", "B down 2", ""},
		{cars, "B↓", "B down 1", ""},
		{cars, "1. B down 2 (row 2, column 4)\n2. X right 4 (row 3, column 1)", "B down 2|X right 4", ""},
		{"r b [closed until r] / b r / *", "1", "", "curtain"},
		{"r b / b r / * [fill-only]", "1 3 3", "(01) -> (03)", "tube 3"},
		{cars, "X right 3", "", "car B is in the way"},
		{cars, "left", "", "which car"},
		{carList, "2 up 3 right 2 1 right", "2 up 1|3 right 2|1 right 1", ""},
		{boxes, "rRR", "rR|R", ""},
		{boxes, "urdl", "urdl", ""},
		{boxes, "Rrrl", "rR|R", ""},
		{boxes, "up, right 3, ↓ 2l", "u|rrr|d|L|L", ""},
		{boxes, "uRr", "u", "no box there"},
		{boxes, "ul", "u", "wall"},
	} {
		g, err := start(t, c.puzzle).Type(c.typed)
		var moves []string
		for _, m := range g.Moves {
			moves = append(moves, string(m))
		}
		if got := strings.Join(moves, "|"); got != c.moves || (err == nil) != (c.fault == "") ||
			err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("Type(%q) = %q, %v; want %q and an error with %q", c.typed, got, err, c.moves, c.fault)
		}
	}
}

func TestTalkAndPuzzlesAreNotMoves(t *testing.T) {
	for _, puzzle := range []string{tubes, cars, boxes} {
		for _, text := range []string{"", "thanks", "hint", "what is 4 5", tubes, cars, carList, boxes, "1 2 / 2 1 / *"} {
			if start(t, puzzle).LooksLikeMoves(text) {
				t.Errorf("%q looks like moves in %q", text, puzzle)
			}
		}
	}
}

func TestSolversMovesWinAtTheirLength(t *testing.T) {
	for _, k := range kinds.All() {
		g := start(t, k.Example)
		if playable := g.Kit.Playable(g.Start); playable != (k.Name != "edgematch") {
			t.Fatalf("Playable(%s) = %t", k.Name, playable)
		} else if !playable {
			continue
		}
		res, err := solve(g.Start)
		for _, m := range res.Moves {
			if g, err = g.Type(string(m)); err != nil {
				break
			}
		}
		if err != nil || !g.Position().Solved() || g.Length() != len(res.Moves) {
			t.Errorf("%s: length %d of %d, %v", k.Name, g.Length(), len(res.Moves), err)
		}
	}
	if g := start(t, "r ? / b ? / *"); g.Kit.Playable(g.Start) {
		t.Error("a board with hidden cells is playable")
	}
}

// wideBoard has 40 tubes that can pour and 24 that are empty.
func wideBoard() string {
	var lines []string
	for i := range 40 {
		lines = append(lines, fmt.Sprintf("c%d c%d", i, (i+1)%40))
	}
	return strings.Join(lines, "\n") + strings.Repeat("\n*", 24)
}

// tap presses the key with the label, turning pages to find it.
func tap(t *testing.T, g puzzle.Game, labels ...string) puzzle.Game {
	t.Helper()
	for _, label := range labels {
		for turns := 0; ; turns++ {
			keys := slices.Concat(g.Keys()...)
			i := slices.IndexFunc(keys, func(k puzzle.Key) bool { return k.Label.String() == label })
			if i < 0 && (turns > 4 || keys[len(keys)-1].Label.String() != "More") {
				t.Fatalf("no key %q in %v", label, keys)
			}
			var err error
			if g, err = g.Press(keys[(i+len(keys))%len(keys)].Input); err != nil {
				t.Fatal(err)
			}
			if i >= 0 {
				break
			}
		}
	}
	return g
}

func TestKeys(t *testing.T) {
	for _, c := range []struct {
		puzzle string
		labels []string
		moves  []solver.Move
	}{
		{tubes, []string{"2", "[2]", "1", "3"}, []solver.Move{"(01) -> (03)"}},
		{wideBoard(), []string{"40", "64"}, []solver.Move{"(40) -> (64)"}},
		{cars, []string{"C", "[C]", "B", "↓ 2", "X", "→ 4"}, []solver.Move{"B down 2", "X right 4"}},
		{boxes, []string{"→", "→", "↑"}, []solver.Move{"r", "R", "u"}},
	} {
		if g := tap(t, start(t, c.puzzle), c.labels...); !slices.Equal(g.Moves, c.moves) || g.Selected != "" {
			t.Errorf("%v gave %v with %q picked; want %v", c.labels, g.Moves, g.Selected, c.moves)
		}
	}
}

func TestAnyInputKeepsTheGameSound(t *testing.T) {
	validInput := regexp.MustCompile(`^[A-Za-z0-9-]{1,12}$`)
	var starts []puzzle.Game
	for _, text := range []string{tubes, wideBoard(), cars, carList, boxes,
		"BBCCDD.. / EEFFGG.. / XXHHII.. / JJKKLL.. / MMNNPP.. / QQRRSS.. / TTUUVV.. / WWYYЖЖ.."} {
		starts = append(starts, start(t, text))
	}
	rapid.Check(t, func(t *rapid.T) {
		g := rapid.SampledFrom(starts).Draw(t, "start")
		for range 12 {
			rows, before, old := g.Keys(), slices.Clone(g.Moves), g
			keys := slices.Concat(rows...)
			if len(rows) > 4 || slices.ContainsFunc(rows, func(row []puzzle.Key) bool { return len(row) > 5 }) ||
				slices.ContainsFunc(keys, func(k puzzle.Key) bool { return !validInput.MatchString(k.Input) }) {
				t.Fatalf("bad keys %v", rows)
			}
			switch action := rapid.IntRange(0, 5).Draw(t, "action"); {
			case action == 0:
				g = g.Undo()
			case action == 1:
				g, _ = g.Press(rapid.StringMatching(`(page-|-)?[0-9a-z]{0,3}(-up|-left-\d)?`).Draw(t, "forged"))
			case action == 2 || len(keys) == 0:
				g, _ = g.Type(rapid.StringMatching(`([0-9BXlrudLR]|down|right|[ ,]){0,6}`).Draw(t, "typed"))
			default:
				g, _ = g.Press(rapid.SampledFrom(keys).Draw(t, "key").Input)
			}
			if _, err := solver.Replay(g.Start, g.Moves); err != nil || !slices.Equal(old.Moves, before) {
				t.Fatalf("%v: %v, and the game before went from %v to %v", g.Moves, err, before, old.Moves)
			}
		}
	})
}

func TestADoubleTapIsOneMove(t *testing.T) {
	for _, label := range []string{"↑ 1", "↓ 1", "↓ 3"} {
		picked := tap(t, start(t, cars), "B")
		before, once := picked.Keys(), tap(t, picked, label)
		row := len(before) - 1
		column := slices.IndexFunc(before[row], func(k puzzle.Key) bool { return k.Label.String() == label })
		// The second tap finds the old keys or the new ones.
		for _, keys := range [][][]puzzle.Key{before, once.Keys()} {
			twice, err := once.Press(keys[row][column].Input)
			if err != nil || len(twice.Moves) != 1 || twice.Selected != "" || len(keys) != len(before) {
				t.Errorf("two taps on %s gave %v with %q picked, and %v", label, twice.Moves, twice.Selected, err)
			}
		}
	}
}

func TestKeysOfEarlierVersionsStillWork(t *testing.T) {
	g, _ := tap(t, start(t, cars), "C").Press("back")
	if g, err := g.Press("1-down-2"); err != nil || !slices.Equal(g.Moves, []solver.Move{"B down 2"}) {
		t.Errorf("got %v, %v", g.Moves, err)
	}
}

func TestUndo(t *testing.T) {
	g := tap(t, start(t, tubes), "1", "3", "2").Undo()
	if len(g.Moves) != 1 || g.Selected != "" {
		t.Errorf("the first undo left %+v; want the tube put down", g)
	}
	if g = g.Undo().Undo(); len(g.Moves) != 0 {
		t.Errorf("more undos left %v", g.Moves)
	}
}

func TestHint(t *testing.T) {
	for _, c := range []struct {
		puzzle, typed, text string
		undo                int
	}{
		{cars, "C right", "That leaves 1 move to go.", 0},
		{boxes, "rR", "That solves it.", 0},
		{boxes, "d r r u", "Undo 1 move.", 1},
		{boxes, "d r r u d l r l r l r l r l", "Undo 11 moves.", 11},
		{"r r + / b b + / * +", "1 3", "even from the start", 0},
	} {
		g, err := start(t, c.puzzle).Type(c.typed)
		if err != nil {
			t.Fatal(err)
		}
		h, err := g.Hint(solve)
		if err != nil || h.Undo != c.undo || !strings.Contains(h.Text.String(), c.text) {
			t.Errorf("after %q the hint is %+v, %v; want %q", c.typed, h, err, c.text)
		}
	}
}

func TestHintClaimsNothingUnproved(t *testing.T) {
	g, _ := start(t, boxes).Type("d r r u d")
	h, err := g.Hint(func(p solver.Puzzle) (solver.Result, error) {
		if res, _ := solve(p); res.Status == solver.Unsolvable {
			return res, nil
		}
		return solver.Result{Status: solver.GaveUp}, nil
	})
	if err != nil || !strings.Contains(h.Text.String(), "at least 2 moves") {
		t.Errorf("Hint = %+v, %v", h, err)
	}
	busy := errors.New("busy")
	if _, err := g.Hint(func(solver.Puzzle) (solver.Result, error) { return solver.Result{}, busy }); !errors.Is(err, busy) {
		t.Errorf("the solver's error became %v", err)
	}
}

func TestAHintEndsWhenTheLastMoveGrows(t *testing.T) {
	before, err := start(t, cars).Type("C right")
	if err != nil {
		t.Fatal(err)
	}
	hint, err := before.Hint(solve)
	if err != nil || hint.Carried(before, before).Text.IsZero() {
		t.Fatalf("a hint does not outlast a tap that moves nothing: %v", err)
	}
	after, err := before.Type("C right")
	if err != nil || len(after.Moves) != 1 {
		t.Fatalf("two nudges are %v, %v", after.Moves, err)
	}
	if left := hint.Carried(before, after); left.Next != nil || !left.Text.IsZero() {
		t.Errorf("the hint %q is kept for another position", left.Text)
	}
}

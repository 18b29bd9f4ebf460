package colorsort

import (
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/testkit/kittest"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

func tubesOf(t *testing.T, text string) *colorsort.Board {
	t.Helper()
	board, err := colorsort.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestPoursNameTheirColor(t *testing.T) {
	moves := []solver.Move{"1->3", colorsort.Pour(1, 0), colorsort.Pour(0, 0), "what"}
	kittest.Steps(t, Kit(), tubesOf(t, "red blue / blue red / *"), moves, "red (01) -> (03)", "blue (02) -> (01)", "(01) -> (01)", "what")
}

func TestRepeatedBallMovesAreOneStep(t *testing.T) {
	board := tubesOf(t, "r r r b / b b b r / *").WithRules(colorsort.Ball)
	out, back := colorsort.Pour(0, 2), colorsort.Pour(1, 0)
	moves := []solver.Move{out, out, out, back, back, back, colorsort.Pour(1, 2)}
	kittest.Steps(t, Kit(), board, moves, "r (01) -> (03) ×3", "b (02) -> (01) ×3", "r (02) -> (03)")
	if got := summarise(board, solver.Result{Moves: moves}).Length.String(); got != "7 moves, 3 steps" {
		t.Errorf("the length is %q", got)
	}
}

func TestLegendExplainsOnlyWhatIsNotObvious(t *testing.T) {
	for text, want := range map[string]string{
		"red b / b red":                       "",
		"light-blue brown / brown light-blue": "",
		"红 🦄 / 🦄 红":                           "A = 🦄, R = 红",
		"foo red / red foo":                   "F = foo",
	} {
		if got := summarise(tubesOf(t, text), solver.Result{}); got.Legend.String() != want || !got.Length.IsZero() {
			t.Errorf("%s: got %+v, want the legend %q", text, got, want)
		}
	}
}

func TestLongNamesAreShortenedButToldApart(t *testing.T) {
	a, b := strings.Repeat("x", 30)+"1", strings.Repeat("x", 30)+"2"
	short := strings.Repeat("x", 19) + "…"
	board := tubesOf(t, a+" "+b+" / "+b+" "+a+" / *")
	kittest.Steps(t, Kit(), board, []solver.Move{"1->3", "2->1"}, short+" [1] (01) -> (03)", short+" [2] (02) -> (01)")
}

func TestStepsSayWhatTheyOpen(t *testing.T) {
	for barrier, want := range map[string]string{
		"[closed until a]":           "tube 3's curtain opens",
		"[closed until tube 2 or 4]": "tube 3's plaster breaks",
		"[closed until key 1:1]":     "the key unlocks tube 3",
		"[closed until 1 more]":      "tube 3 opens",
		"[fill-only until tube 2]":   "tube 3's ice melts",
		"[only b until a]":           "tube 3 loses its tag",
	} {
		kittest.Steps(t, Kit(), tubesOf(t, "a b / * a / * b "+barrier+" / *"), []solver.Move{"1->2", "1->3"}, "a (01) -> (02), "+want, "b (01) -> (03)")
	}
}

func TestADrainingStepNamesTheBottomColor(t *testing.T) {
	kittest.Steps(t, Kit(), tubesOf(t, "rules: drain / a b / b a / *"), []solver.Move{"1->3"}, "b (01) -> (03)")
}

func TestTheTerminalShowsObstacles(t *testing.T) {
	board := tubesOf(t, "a ?b / b a [closed until key 1:1] / * [size 1]")
	const want = "" +
		"│ A  │ ▒ B  ▒        \n" +
		"│?B  │k▒ A  ▒ │    │ \n" +
		"╰────╯ ╰────╯ ╰────╯ \n" +
		"  1      2      3    \n" +
		"Tube 2: closed until key 1:1\n"
	if got := drawText(puzzle.Screen{Columns: 80}, board, ""); got != want {
		t.Errorf("got\n%s", got)
	}
}

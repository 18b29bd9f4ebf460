package colorsort

import (
	"strings"
	"testing"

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

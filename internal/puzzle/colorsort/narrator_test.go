package colorsort

import (
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/testkit/kittest"
	"github.com/unstuck/unstuck/internal/vision"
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

func TestOurOwnColorsAreSaidInTheReadersLanguage(t *testing.T) {
	french := say.Language{Tag: "fr", Translate: func(id say.ID, _ map[string]any) (string, bool) {
		word, ok := map[say.ID]string{"color.red": "rouge", "color.rose": "vieux rose"}[id]
		return word, ok
	}}
	for text, want := range map[string][3]string{
		"rose red / red rose / *":   {"vieux rose (01) -> (03)", "rouge from tube 2", "rose"},
		"rose vert / vert rose / *": {"rose (01) -> (03)", "vert from tube 2", "vert"},
	} {
		board := tubesOf(t, text)
		_, illegal := puzzle.Game{Kit: Kit(), Start: board}.Type("1 3, 2 3")
		step, why := french.Say(narrate(board, []solver.Move{"1->3"})[0].Text), french.Say(say.Cause(illegal))
		labelled := labelledColor(board, "vr", french) + labelledColor(board, "v", french)
		if step != want[0] || !strings.Contains(why, want[1]) || labelled != want[2] {
			t.Errorf("%s: got %q, %q and %q", text, step, why, labelled)
		}
	}
}

func TestEveryColorThatWeNameCanBeSaid(t *testing.T) {
	var shades []vision.RGB
	for i := range 64 {
		shades = append(shades, vision.RGB{uint8(i % 4 * 85), uint8(i / 4 % 4 * 85), uint8(i / 16 * 85)})
	}
	board, err := colorsort.Generate(t.Context(), colorsort.Size{Colors: 16, Empty: 4, Height: 2}, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(vision.NameColors(shades), colorNames(board)...) {
		numbered := strings.HasPrefix(name, "colour")
		if said := puzzle.SayColor(name, nil); said.ID() == "" && !numbered || said.String() != name {
			t.Errorf("%s is said as %q, by the ID %q", name, said, said.ID())
		}
	}
}

package narrate

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// checkSteps compares the texts of the steps, and checks that they hold the moves.
func checkSteps(t *testing.T, p solver.Puzzle, moves []solver.Move, want ...string) {
	t.Helper()
	var texts []string
	var held []solver.Move
	for _, step := range Steps(p, moves) {
		texts, held = append(texts, step.Text), append(held, step.Moves...)
	}
	if !slices.Equal(texts, want) || !slices.Equal(held, moves) {
		t.Errorf("got %q holding %q, want %q", texts, held, want)
	}
}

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
	checkSteps(t, tubesOf(t, "red blue / blue red / *"), moves, "red (01) -> (03)", "blue (02) -> (01)", "(01) -> (01)", "what")
}

func TestRepeatedBallMovesAreOneStep(t *testing.T) {
	board := tubesOf(t, "r r r b / b b b r / *").WithRules(colorsort.Ball)
	out, back := colorsort.Pour(0, 2), colorsort.Pour(1, 0)
	moves := []solver.Move{out, out, out, back, back, back, colorsort.Pour(1, 2)}
	checkSteps(t, board, moves, "r (01) -> (03) ×3", "b (02) -> (01) ×3", "r (02) -> (03)")
	if got := Describe(board, solver.Result{Moves: moves}).Length; got != "7 moves, 3 steps" {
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
		if got := Describe(tubesOf(t, text), solver.Result{}); got != (Summary{Legend: want}) {
			t.Errorf("%s: got %+v, want the legend %q", text, got, want)
		}
	}
}

func TestLongNamesAreShortenedButToldApart(t *testing.T) {
	a, b := strings.Repeat("x", 30)+"1", strings.Repeat("x", 30)+"2"
	short := strings.Repeat("x", longestName-1) + "…"
	board := tubesOf(t, a+" "+b+" / "+b+" "+a+" / *")
	checkSteps(t, board, []solver.Move{"1->3", "2->1"}, short+" [1] (01) -> (03)", short+" [2] (02) -> (01)")
}

func FuzzName(f *testing.F) {
	for _, seed := range []string{"red", "\x1b[2Jred", "a\u202eb\u2028", "אדום", "\xff", strings.Repeat("é", 99)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		got := Name(name)
		inner := strings.Trim(got, leftToRightMark)
		unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
		if !utf8.ValidString(got) || utf8.RuneCountInString(inner) > longestName || strings.ContainsFunc(inner, unsafe) {
			t.Errorf("%q becomes %q", name, got)
		}
		if strings.ContainsRune(inner, 'א') && inner == got {
			t.Errorf("%q may reorder the line around it", got)
		}
	})
}

func TestSokobanGoesBoxByBox(t *testing.T) {
	level, err := sokoban.Parse("#######\n#-----#\n#@$---#\n#-$-.-#\n#---.-#\n#######")
	if err != nil {
		t.Fatal(err)
	}
	moves := []solver.Move{"R", "R", "urD", "D", "ullldR", "u"}
	checkSteps(t, level, moves, "box C3 -> E5: right 2, down 2", "box C4 -> D4: right 1", "walk to C3")
	checkSteps(t, level, []solver.Move{"RldR"}, "2 pushes of several boxes")
	checkSteps(t, level, []solver.Move{"L", ""}, "L", "")
	if got, want := Describe(level, solver.Result{Moves: moves[:3]}), (Summary{Length: "3 pushes, 5 moves", Copy: "RRurD"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestColumn(t *testing.T) {
	for x, want := range map[int]string{0: "A", 25: "Z", 26: "AA", 63: "BL"} {
		if got := Column(x); got != want {
			t.Errorf("column %d is %s, want %s", x, got, want)
		}
	}
}

type strangePuzzle struct{ solver.Puzzle }

func (strangePuzzle) Kind() string { return "chess" }

func TestUnknownKindsKeepTheirNotation(t *testing.T) {
	moves := []solver.Move{"e2e4"}
	checkSteps(t, strangePuzzle{}, moves, "e2e4")
	if got := Describe(strangePuzzle{}, solver.Result{Moves: moves}).Length; got != "1 step" {
		t.Errorf("the length is %q", got)
	}
}

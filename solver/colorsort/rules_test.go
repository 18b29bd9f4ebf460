package colorsort

import (
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

func TestApply(t *testing.T) {
	const start = "r r b / * b r / * * b / *"
	for _, c := range []struct{ board, move, want string }{
		{start, "(01) -> (04)", "* * b / * b r / * * b / * r r"},
		{start, "2->3", "r r b / * * r / * b b / *"},
		{"* r r / * r b / * b b", "1->2", "* * r / r r b / * b b"},
		{"rules: ball / " + start, "1->4", "rules: ball / * r b / * b r / * * b / * * r"},
		{"r ? ? / b ? ? / *", "1->3", "* ? ? / b ? ? / * * r"},
	} {
		b := mustParse(t, c.board)
		before := b.String()
		got, err := b.Apply(solver.Move(c.move))
		if err != nil || got.String() != mustParse(t, c.want).String() || b.String() != before {
			t.Errorf("%s on %s: got %v, %v", c.move, c.board, got, err)
		}
	}
}

func TestApplySaysWhyNot(t *testing.T) {
	b := mustParse(t, "r r b / * b r / * ? ? / * * ? / * * g / *")
	for move, want := range map[solver.Move]string{
		"1->1":         "tube 1 cannot pour into itself",
		"6->2":         "tube 6 is empty",
		"2->1":         "tube 1 is full",
		"1->2":         "r from tube 1 cannot go onto b in tube 2",
		"3->6":         "top of tube 3 is not known",
		"1->4":         "top of tube 4 is not known",
		"(07) -> (01)": "there is no tube 7",
		"(00) -> (01)": "counted from 1",
		"(0x) -> (01)": "names two tubes",
		"":             "names two tubes",
	} {
		if _, err := b.Apply(move); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", move, err, want)
		}
	}
}

func TestSolved(t *testing.T) {
	for board, want := range map[string]bool{
		"r r / b b / *":       true,
		"r r + / b b / * -":   true,
		"r r - / b b / *":     false,
		"r r / b b / * +":     false,
		"* r / * r / b b":     false,
		"r b / b r / *":       false,
		"? ? / ? ? / r r / *": false,
		"r ? / b b / *":       true, // the counts force it
	} {
		if got := mustParse(t, board).Solved(); got != want {
			t.Errorf("%s: got %v", board, got)
		}
	}
}

func FuzzParsePour(f *testing.F) {
	for _, seed := range []string{"(04) -> (05)", "4->5", "(99) -> (100)", "->", "(-1) -> (+2)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		from, to, err := ParsePour(solver.Move(text))
		if err != nil {
			return
		}
		if f, u, err := ParsePour(Pour(from, to)); from < 0 || to < 0 || f != from || u != to || err != nil {
			t.Errorf("%q read as %d, %d, and again as %d, %d, %v", text, from, to, f, u, err)
		}
	})
}

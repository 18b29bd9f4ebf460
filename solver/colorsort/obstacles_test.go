package colorsort

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

func oneLine(p solver.Puzzle) string { return strings.ReplaceAll(p.String(), "\n", " / ") }

func TestObstaclesAreReadAndWritten(t *testing.T) {
	const same = ""
	for text, want := range map[string]string{
		"r b [closed until b] / b r / * [fill-only] / * [only r until 2 more]": same,
		"r b [closed until key 2:1] / b r [fill-only until tube 1 or 3] / *":   same,
		"rules: ball drain repeats / r r / r r / *":                            same,
		"r ?b / ?b ?r [closed] / * [size 1] [closed]":                          same,
		"? ? [closed until g] / r ? / b ? / *":                                 same,
		"[x] [y] / [y] [x] / ?? ??":                                            same,
		"r ? b b + / b b r r / *":                                              same,
		"rules: drain / r ? b b / b b r r / *":                                 same,
		"rules: repeats / r r / * [size 1] / * [size 1]":                       same,

		"RULES:Repeats, water / r r / r r":                        "rules: repeats / r r / r r",
		"r b[ CLOSED  Until b ][Size2] / b r / * [fill - only]":   "r b [closed until b] / b r / * [fill-only]",
		"r b [closed until KEY 2 : 1] / b r [only r until 1more]": "r b [closed until key 2:1] / b r [only r until 1 more]",
		"r r b [size 3] / b b r [size 3] / * *":                   "r r b / b b r / * [size 2]",
		"r b / b r [size 2] / * * * [size 3]":                     "r b / b r / * [size 3]",
		"r r b [size 3] / b b r [size 3] / * * / * / *":           "r r b [size 3] / b b r [size 3] / * * / * * / * *",
		"r ? b b / b b r r / *":                                   "r ?r b b / b b r r / *",
		"?r ?b / b r / g ?g":                                      "r ?b / b r / g g",
		"r r / b b [closed until r] / g g [closed until 1 more]":  "r r / b b / g g",
		"r r / b b [closed until 1 more]":                         same,
		"r b / b r [closed until key 1:2]":                        "r b / b r",
	} {
		if want == same {
			want = text
		}
		if got := oneLine(mustParse(t, text)); got != want || oneLine(mustParse(t, got)) != got {
			t.Errorf("%s\nbecame %s\n  want %s", text, got, want)
		}
	}
}

func TestBadObstaclesSayWhatToWrite(t *testing.T) {
	for text, want := range map[string]string{
		"rules: sand / r b / b r / *":                     `"sand" is not a rule`,
		"rules: water ball / r b / b r / *":               "both water and ball",
		"r b / b r [frozen] / *":                          `tube 2 has "[frozen]", which is no obstacle that I know: write [closed until red]`,
		"r b / b r [closed until] / *":                    `tube 2 has "[closed until]", which I cannot read`,
		"r b / b r [closed until r / *":                   `tube 2 has "[closed until r"`,
		"r b / b r [size two] / *":                        "as in [size 3]",
		"r b / b r / * [size 17]":                         "tube 3 has the size 17",
		"r b / b r / * [size 0]":                          "tube 3 has the size 0",
		"r b / b r [size 3] / *":                          "tube 2 has 2 cells, but its size is 3",
		"r b / b r / [closed]":                            "tube 3 has a bracket but no cells",
		"r b / b r [closed] [fill-only] / *":              "tube 2 has more than one barrier",
		"r b / b r [size 2] [size 2] / *":                 "tube 2 has more than one size",
		"r b / b r [closed until tube 1 or 4] / *":        "tube 2 waits for tube 4, which is not there: write a number from 1 to 3",
		"r b / b r [closed until key 3:1] / *":            "cell 1 of tube 3, which holds 0 cells",
		"r b / b r [closed until 0 more] / *":             "tube 2 waits for 0 more",
		"r b / b r [closed until g] / *":                  `tube 2 has "g" in its bracket, but no cell has that colour: write r or b`,
		"r ? / b ? / * [only g]":                          `tube 3 has "g" in its bracket`,
		"r b + / b r / * [fill-only]":                     "tube 1 has the mark +",
		"r ?b / b r - / *":                                "tube 2 has the mark -",
		"rules: drain / r ?b / b r / *":                   "tube 1 has a covered colour",
		"rules: drain / r b / b r [closed until key 1:1]": "tube 2 waits for a key",
		"r r / r r / b b / *":                             "r appears 4 times, but tubes hold 2",
		"rules: repeats / r r / r b / *":                  "r appears 3 times and b 1, but each colour must fill whole tubes of 2",
		"r r b / r b b / g g r / * [size 1]":              "r appears 4 times and g 2, but each colour must fill a tube of its own exactly",
		"r ? ? / b ? ? / * * ? / * [size 2]":              "whatever the 5 hidden cells are",
	} {
		_, err := Parse(text)
		invalid, ok := errors.AsType[*BoardError](err)
		if !ok || !strings.Contains(err.Error(), want) || say.Cause(err).String() != err.Error() ||
			len(say.Cause(err).Split("\n")) != len(invalid.Faults) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestMovesAmongObstacles(t *testing.T) {
	for _, c := range []struct{ board, move, want string }{
		{"r ?r b / b b r / *", "1->3", "* r b / b b r / * * r"},
		{"r r b / b b r / * [size 1]", "1->3", "* r b / b b r / r [size 1]"},
		{"rules: drain / b r r / r b b / *", "1->3", "rules: drain / * * b / r b b / * r r"},
		{"* r / * r / ?b ?g [closed until r] / g b [closed until 2 more]", "1->2", "* / r r / b ?g / g b [closed until 1 more]"},
		{"* r / * r / b b [closed until tube 2] / g g [closed until 2 more]", "1->2", "* / r r / b b / g g"},
		{"r b / b r [closed until key 1:1] / *", "1->3", "* b / b r / * r"},
		{"* r ?r / * * r / * [closed until r]", "2->1", "r r r / * / *"},
		{"* r / * r [size 2] / b b b [size 3] / * [closed until 1 more]", "1->2", "* / r r / b b b [size 3] / *"},

		{"r b [closed until b] / b r / *", "1->3", "tube 1 is closed by a curtain until a tube of b is finished"},
		{"r b / b r / * [closed]", "1->3", "tube 3 is closed"},
		{"r b / b r / * [closed until key 1:1]", "1->3", "tube 3 is closed by a lock until the key in tube 1"},
		{"r b [fill-only] / b r / *", "1->3", "tube 1 is fill-only"},
		{"r b [fill-only until tube 2 or 3] / b r / *", "1->3", "tube 1 is frozen, and fill-only until tube 2 or 3 is finished"},
		{"r b / b r / * [only b]", "1->3", "takes only b"},
		{"r r / * [fill-only]", "1->2", "tube 1 is finished"},
	} {
		b := mustParse(t, c.board)
		before := b.String()
		next, err := b.Apply(solver.Move(c.move))
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && oneLine(next) != c.want || b.String() != before {
			t.Errorf("%s on %s: got %v, %v", c.move, c.board, next, err)
		}
	}
}

func TestOpened(t *testing.T) {
	b := mustParse(t, "* r / * r / b g [closed until r] / g b [closed until 2 more]")
	next, err := b.Apply(Pour(0, 1))
	if err != nil || !slices.Equal(next.(*Board).Opened(b), []int{2}) {
		t.Errorf("got %v, %v", next, err)
	}
}

func TestEmptyRulesMeanWater(t *testing.T) {
	b := mustParse(t, "r r b / b b r / *")
	if got, want := mustSolve(t, b.WithRules(""), solver.Options{}), mustSolve(t, b, solver.Options{}); !slices.Equal(got.Moves, want.Moves) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzParseObstacles(f *testing.F) {
	f.Add("rules: ball repeats / r ?b [closed until 1 more] / b r [size 2] / r r / * [fill-only until tube 1 or 2]", []byte{0x13, 0x10})
	f.Add("r ? ? [only b until key 2:1] / b ? ? / * [size 1] / * [closed until g] / ? ? [size 2]", []byte{0x02})
	f.Add("rules: drain / r ? / b r / *", []byte{0x12, 0x01})
	f.Fuzz(func(t *testing.T, text string, pours []byte) {
		b, err := Parse(text)
		if err != nil {
			return
		}
		for _, pour := range append(pours[:min(len(pours), 16)], 0) {
			if back, err := Parse(b.String()); err != nil || back.String() != b.String() {
				t.Fatalf("%q came back as %q, %v", b, back, err)
			}
			if next, err := b.Apply(Pour(int(pour>>4), int(pour&15))); err == nil {
				b = next.(*Board)
			}
		}
		if _, err := solver.Solve(t.Context(), b, solver.Options{Memory: 1 << 16, Budget: 50 * time.Millisecond}); err != nil {
			t.Fatalf("%v\n%v", err, b)
		}
	})
}

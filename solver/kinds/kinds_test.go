package kinds_test

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/kinds"
)

const tubes = "grün rot\nrot grün\n*"

func readOne(t *testing.T, text string) solver.Puzzle {
	t.Helper()
	readings, err := kinds.Read(text, "")
	if err != nil || len(readings) != 1 {
		t.Fatalf("Read(%q) = %v, %v; want one reading", text, readings, err)
	}
	return readings[0].Puzzle
}

func TestDetectsEveryCase(t *testing.T) {
	for _, file := range []string{
		"colorsort-water", "colorsort-ball", "colorsort-large", "colorsort-traps", "colorsort-real",
		"rushhour", "edgematch", "sokoban-microban", "sokoban-xsokoban",
	} {
		t.Run(file, func(t *testing.T) {
			kind, _, _ := strings.Cut(file, "-")
			for i, c := range cases.Load(t, file+".tsv") {
				if testing.Short() && i%30 != 0 || i%5 != 0 {
					continue
				}
				p := readOne(t, c.Puzzle)
				if p.Kind() != kind {
					t.Fatalf("%q was read as %s", c.Puzzle, p.Kind())
				}
				rows := strings.ReplaceAll(c.Puzzle, " / ", "\n")
				for _, text := range []string{rows, "help please\n```\n" + rows + "\n```", p.String()} {
					if got := readOne(t, text); got.String() != p.String() {
						t.Fatalf("%q was read as\n%s", text, got)
					}
				}
				if back, err := kinds.Parse(p.String()); err != nil || back.Kind() != kind || back.String() != p.String() {
					t.Fatalf("Parse(%q) = %v, %v", p, back, err)
				}
			}
		})
	}
}

func TestTypedBoards(t *testing.T) {
	for _, c := range cases.Load(t, "colorsort-typed.tsv") {
		t.Run(c.Name, func(t *testing.T) {
			text, err := strconv.Unquote(c.Puzzle)
			if err != nil {
				t.Fatal(err)
			}
			if c.Answer == "invalid" {
				if readings, err := kinds.Read(text, ""); err == nil {
					t.Fatalf("read as %v", readings)
				}
				return
			}
			res, err := solver.Solve(t.Context(), readOne(t, text), solver.Options{})
			if err != nil || strconv.Itoa(len(res.Moves)) != c.Answer {
				t.Fatalf("%d steps, %v; want %s", len(res.Moves), err, c.Answer)
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	for name, enc := range map[string]encoding.Encoding{
		"UTF-8 with a mark":   unicode.UTF8BOM,
		"UTF-16LE":            unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":            unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, no mark":   unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, no mark":   unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":              utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		"Windows' own 8 bits": charmap.Windows1252,
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			raw, err := enc.NewEncoder().String(strings.ReplaceAll(tubes, "\n", ending))
			if err != nil {
				t.Fatal(err)
			}
			if got := readOne(t, raw).String(); got != tubes {
				t.Errorf("%s with %q gave %q", name, ending, got)
			}
		}
	}
}

func TestWrappings(t *testing.T) {
	for _, k := range kinds.All() {
		want := readOne(t, k.Example)
		if want.Kind() != k.Name {
			t.Errorf("the example of %s was read as %s", k.Name, want.Kind())
		}
		oneLine := strings.ReplaceAll(k.Example, "\n", " / ")
		for _, text := range []string{
			"```" + k.Example + "```",
			"```\n" + k.Example,
			"~~~\n" + k.Example + "\n~~~",
			"look: ```" + k.Name + "\n" + k.Example + "\n``` any idea?",
			"````klingon\n" + k.Example + "\n````",
			"I ran ```unstuck solve``` on\n```\n" + k.Example + "\n```",
			"can you do `" + oneLine + "` for me",
			"`" + strings.ReplaceAll(k.Example, "\n", "`\n`") + "`",
			"\u200e" + strings.NewReplacer(" ", "\u202f", "\n", "\u200d\u2028\u2060").Replace(k.Example) + "\x1a",
		} {
			if got := readOne(t, text); got.String() != want.String() {
				t.Errorf("%q was read as\n%s", text, got)
			}
		}
	}
}

func TestRulesReachIntoAFence(t *testing.T) {
	for _, text := range []string{"rules: ball\n```\n" + tubes + "\n```", "```\n" + tubes + "\n```\nRules: Ball"} {
		if got := readOne(t, text).String(); got != "rules: ball\n"+tubes {
			t.Errorf("%q was read as\n%s", text, got)
		}
	}
}

func TestCleanColorSortIsNeverLost(t *testing.T) {
	for _, text := range []string{
		"``` ``` x\nx x ```\n*",
		"# $ @\n$ @ #\n@ # $\n*",
		"### #@#\n#@# ###",
		"RT RH GT\nGT RT RH\nRH GT RT",
		"A4:horizontal:2 x\nx A4:horizontal:2",
		"❤️‍🔥 ❤️\n❤️ ❤️‍🔥\n*",
	} {
		if p := readOne(t, text); p.Kind() != "colorsort" || p.String() != text {
			t.Errorf("%q was read as %s:\n%s", text, p.Kind(), p)
		}
	}
}

func TestTiesAreAsked(t *testing.T) {
	for text, other := range map[string]string{
		"RT RH GT GH\nRH GT GH RT\nGT GH RT RH\nGH RT RH GT": "edgematch",
		"- - - -\nA A - -\n- - B B\n- - - -":                 "rushhour",
	} {
		readings, err := kinds.Read(text, "")
		if err != nil || len(readings) != 2 || readings[0].Puzzle.Kind() != other || readings[1].Puzzle.Kind() != "colorsort" {
			t.Errorf("Read(%q) = %v, %v; want %s and colorsort", text, readings, err, other)
		}
		if readings, err := kinds.Read(text, other); err != nil || len(readings) != 1 {
			t.Errorf("Read(%q, %s) = %v, %v; want one reading", text, other, readings, err)
		}
	}
}

func TestErrorsComeFromTheLikeliestKind(t *testing.T) {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // never fails
	for text, want := range map[string]string{
		"r r r\nb b r\n*": "r appears 4 times and b 2",
		"16 20 10 16\n16 20 10 10\n20 10 16 16\nEmpty\nEmpty": "16 appears 5 times",
		"CBBFHI\nC.DFHI\nAADGHI\n..EG..\n.?.E..\n..E...":      "line 5 has '?'",
		"rrr\nbbr\n*": "r appears 4 times and b 2",
		"......\n..B...\nXXB...\n......\n....C.\n......":  "car C",
		"RT OT GH BH\nRT OT GH\nRT OT GH BH\nOH BT GT RH": "line 2",
		"RH RT GH GT":                                        "1 card",
		strings.Repeat("RH GH RH BH\n", 3):                   "3 cards",
		"######\n#@$ *#\n#  $.#\n######":                     "goal",
		"```\n#####\n#$.-#\n#####\n```":                      "pusher",
		string(noise):                                        "binary",
		"\x00\x00\x00\x00":                                   "binary",
		"r r\n\x1b[31mb b\n*":                                "line 2 has the control character U+001B",
		" \n\u200b\n":                                        "empty",
		strings.Repeat("r r\n", 20_000):                      "64 KiB",
		strings.Repeat("#", kinds.MaxBytes+1):                "4 MiB",
		tubes + strings.Repeat("\n*", 62):                    "65 tubes, but the limit is 64",
		strings.Repeat("r ", 17) + "\n*":                     "17 cells high, but the limit is 16",
		"#####\n#@$.#\n#####\n\n; 2\n######\n#@$ .#\n######": "2 levels",
	} {
		if _, err := kinds.Read(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%.60q) = %v; want an error with %q", text, err, want)
		}
	}
	if _, err := kinds.Read(tubes, "chess"); err == nil || !strings.Contains(err.Error(), "colorsort, rushhour") {
		t.Errorf("an unknown kind gave %v", err)
	}
}

func TestSmallTalkIsNoPuzzle(t *testing.T) {
	for _, text := range []string{
		"", "hi", "haha", "thanks\nthat worked", "hello, how are you?", "what is 2 * 3?", "ok / fine", "👍👍", "no no no, not that one",
		"I am stuck on level 42.\nCan you help me?\nThanks a lot!", "https://example.com/a/b/a/b", "use `/help`", "1\n2\n3",
		"good game good night", "#sokoban is fun @ home for $5", "hehe\nhaha",
	} {
		if readings, err := kinds.Read(text, ""); !errors.Is(err, kinds.ErrNoPuzzle) {
			t.Errorf("Read(%q) = %v, %v; want ErrNoPuzzle", text, readings, err)
		}
	}
}

func TestLevels(t *testing.T) {
	raw, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		strings.Repeat("; Tiny\r\n#####\r\n#@$.#\r\n#####\r\n\r\n", 3000))
	if err != nil {
		t.Fatal(err)
	}
	levels := kinds.Levels(raw)
	if len(levels) != 3000 || levels[7].Title != "Tiny" || readOne(t, levels[7].Text).Kind() != "sokoban" {
		t.Errorf("got %d levels", len(levels))
	}
	for _, text := range []string{tubes, "# $ .\n# $ .\n\n# $ .\n#@ #@ #@"} {
		if levels := kinds.Levels(text); levels != nil {
			t.Errorf("the board %q gave %v", text, levels)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, k := range kinds.All() {
		f.Add(k.Example)
		f.Add("hi\n```text\n" + k.Example + "```")
	}
	f.Add("\xff\xfer\x00 \x00r\x00")
	f.Fuzz(func(t *testing.T, text string) {
		readings, err := kinds.Read(text, "")
		if (err == nil) == (len(readings) == 0) {
			t.Fatalf("Read = %v, %v", readings, err)
		}
		for _, r := range readings {
			back, err := kinds.Parse(r.Puzzle.String())
			if err != nil || back.Kind() != r.Puzzle.Kind() || back.String() != r.Puzzle.String() {
				t.Fatalf("the %s puzzle %q came back as %q, %v", r.Puzzle.Kind(), r.Puzzle, back, err)
			}
		}
	})
}

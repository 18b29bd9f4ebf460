package colorsort_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// typedForms maps texts to the clean board that each must be read as.
func typedForms() map[string]string {
	const board = "r b b / b r r / * / *"
	return map[string]string{
		"r;b;b\nb;r;r\n*;;\n;;\n*;;":                                          board,
		"r/b/b\nb/r/r\n*\n*":                                                  board,
		"r / b / b\nb / r / r\n*\n*":                                          board,
		"1. r - b - b\n2. b - r - r\n3. *\n4. *":                              board,
		"r b b\nb r r\n*\n*\n:)":                                              board,
		"r b b\nb r r\n*\n*\n🙏🏽":                                              board,
		"r b\nb r\nr b":                                                       "* r b / * b r / * r b",
		"Tube 1 - r b b\nTube 2 - b r r\nTube 3 - empty\nTube 4 -":            board,
		"1 - r b b\n2 - b r r\n3 -\n4 -":                                      board,
		"rb +; br; * -; *":                                                    "r b + / b r / * - / *",
		"Level 42\nr,?\nb,?\n?,?\n?,?\n?,?\n*":                                "r ? / b ? / ? ? / ? ? / ? ? / *",
		"Weekly teaser\nr,?,?,?\nb,?,?,?\ng,?,?,?\n*":                         "r ? ? ? / b ? ? ? / g ? ? ? / *",
		"Daily challenge\nr ? ? ?\nb ? ? ?\nr ? ? ?\nr ? ? ?\nb ? ? ?\nempty": "r ? ? ? / b ? ? ? / r ? ? ? / r ? ? ? / b ? ? ? / *",
		"12,?,?\n13,?,?\n12,?,?\n14,?,?\n*":                                   "12 ? ? / 13 ? ? / 12 ? ? / 14 ? ? / *",
		"42\n1 2 2\n2 1 1\n*":                                                 "1 2 2 / 2 1 1 / *",
		"r-b-b\nb-r-r\n*\n*":                                                  board,
		"r > b > b\nb -> r -> r\n*\n*":                                        board,
		"r，b，b；b，r，r；＊；＊":                                                     board,
		"r b b, b r r, *, *":                                                  board,
		"rbb/brr/*/*":                                                         board,
		"r b b | b r r | * | *":                                               board,
		"rbb|brr|*|*":                                                         board,
		"r b b. b r r. empty. empty.":                                         board,
		`r b b\nb r r\n*\n*`:                                                  board,
		"r b b  b r r  *  *":                                                  board,
		"#42\nr b b\nb r r\n*\n*":                                             board,
		"42.\n1. r b b\n2. b r r\n3.\n4.":                                     board,
		"Weekly teaser,,\n,,\nr,b,b\nb,r,r\n*\n*":                             board,
		"Level 42\n|bbr|rrb|   |   |":                                         board,
		"Level 42:\n|bbr|rrb|   |   |\nthanks":                                board,
		"Level 42: |bbr|rrb|   |   |":                                         board,
		"|bbr|\n|rrb|\n|   |\n|   |":                                          board,
		"Колба 1: r b b\nКолба 2: b r r\nКолба 3:\nКолба 4:": board,
		"T1 r b b\nT2 b r r\nT3\nT4":                                board,
		"r b b b r r * *":                                           board,
		"rbb brr + 2 empty":                                         board,
		"r b b\nb r r\n2 empty tubes":                               board,
		"r b b\nb r r\n* x2":                                        board,
		"r b b\nb r r\n(empty)\n_":                                  board,
		"rbb\nbrr\n...\n---":                                        board,
		"r,b,b\nb,r,r\n0,0,0\n0":                                    board,
		"1 r b b\n2 b r r\n3\n4 empty":                              board,
		"1) r b b 2) b r r 3) * 4) *":                               board,
		"#1 - rbb\n#2 - brr\n#3\n#4":                                board,
		"A: r b b\nB: b r r\nC:\nD:":                                board,
		"- r, b, b\n- b, r, r\n- empty\n- empty":                    board,
		"> r b b\n> b r r\n> *\n> *":                                board,
		"r b b\nb r r\n•\n•":                                        board,
		"Level 7: rbb brr * *":                                      board,
		"Level 7; r b b; b r r; *; *":                               board,
		"Quelqu'un peut m'aider\nrbb\nbrr\n*\n*\nmerci beaucoup":    board,
		"Top row:\nr b b\nb r r\nBottom row:\n*\n*\nthanks!":        board,
		"# from my phone\nr b b\nb r r\n*\n*":                       board,
		"bottom to top:\nb b r\nr r b\n*\n*":                        board,
		"top,middle,bottom\nr,b,b\nb,r,r\n*\n*":                     board,
		"| r | b | b |\n|---|---|---|\n| b | r | r |\n| * |\n| * |": board,
		"[\n [\"r\", \"b\", \"b\"],\n ['b', 'r', 'r'],\n [],\n [null, null, null]\n]": board,
		"(r b b) (b r r) () ()":                            board,
		"|bbr|rrb|   |   |  0  3\n|bb |rrb|r  |   |  1  2": board,
		"|bbr|rrb|||":                                             board,
		"|b b r|r r b| | |":                                       board,
		"|br  |rb  |rr  |bb  |":                                   "* * r b / * * b r / * * r r / * * b b",
		"Rules: Ball\nrb\nbr\n*":                                  "rules: ball / r b / b r / *",
		"rb+\nbr −\n*":                                            "r b + / b r - / *",
		"[r, b] +, [b, r], [] -":                                  "r b + / b r / * -",
		"r??\nb??\n**r\nR\n?\n*":                                  "r ? ? / b ? ? / * * r / * * r / * * ? / *",
		"Red ? ?\nred ? ?\nblue ? ?\n*":                           "red ? ? / red ? ? / blue ? ? / *",
		"light blue dark blue\nDark blue light blue\n*":           "light-blue dark-blue / dark-blue light-blue / *",
		"sky blue\tblue\nblue\tsky blue\n*":                       "sky-blue blue / blue sky-blue / *",
		"gray, light red\nlightred, Grey\n*":                      "gray light-red / light-red gray / *",
		"e\u0301 a\na é\n*":                                       "e\u0301 a / a e\u0301 / *",
		"👍🏽🇫🇷\n🇫🇷👍🏽\n*":                                           "👍🏽 🇫🇷 / 🇫🇷 👍🏽 / *",
		":red_circle::blue_circle:\n:blue_circle::red_circle:\n*": "red_circle blue_circle / blue_circle red_circle / *",
		"Level 1\n1. empty 1.\nempty empty 1.\n*":                 "1. empty 1. / empty empty 1. / *",
		"Level 2\n1 2 2\n2 1 1\n*":                                "1 2 2 / 2 1 1 / *",
		"bB\nBb\n*":                                               "b B / B b / *",
	}
}

func TestReadTypedForms(t *testing.T) {
	for text, want := range typedForms() {
		readings, err := colorsort.Kind().Read(text)
		if err != nil || len(readings) != 1 || readings[0].Doubts != nil && text != "r b\nb r\nr b" {
			t.Errorf("Read(%q) = %q, %v; want one reading", text, readings, err)
			continue
		}
		if got := strings.ReplaceAll(readings[0].Puzzle.String(), "\n", " / "); got != want || len(readings[0].Notes) == 0 {
			t.Errorf("Read(%q) = %q with the notes %q; want %q and a note", text, got, readings[0].Notes, want)
		}
	}
}

func TestReadRefusesRatherThanGuesses(t *testing.T) {
	for _, text := range []string{
		"r r r\nb b b b\n*", "r r r x\nb b g g\ng g b b\n*", "rrrx\nbbgg\nggbb\n*", "red\nblue blue\n*", "red red\nred *",
		"pink grey\nr b\nb r\n*", "r r\nr r\n*", "r r *\nb b b b\nr r", "r\nb\n*", "red\nred\nred\n*",
		"rrbb bbrx\nggyy yygg\n*", "r r b b", "help |bbr|rrb|   |   |", "c7 c8\nc1 c2\nc2 c1\n*", "7\n1 2\n2 1\n*", "r,b,b,r; b,r; *", "1 2 1\n2 1 2\n3 3 1\n3",
	} {
		if readings, err := colorsort.Kind().Read(text); err == nil {
			t.Errorf("Read(%q) = %q", text, readings)
		}
	}
}

func TestCleanBoardsThatMaySurpriseGetANote(t *testing.T) {
	for text, want := range map[string]string{
		"r - b - b\nb - r - r\n*": "separators",
		"r b\nb r\nempty empty":   `"empty" counts as a colour`,
		"Level 7\n? ?\n? ?\n*":    "If it is a title",
		"r b / / b r -\n* /":      "",
	} {
		readings, err := colorsort.Kind().Read(text)
		if err != nil {
			t.Fatal(err)
		}
		if notes := strings.Join(readings[0].Notes, " "); !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("Read(%q) has the notes %q; want %q", text, notes, want)
		}
	}
}

func TestReadAsksBetweenValidReadings(t *testing.T) {
	for _, text := range []string{"| r r b | b r b | * |", "rrb|brb", "r b;b r;;", "rb,rb\ngy,gy\n*"} {
		readings, err := colorsort.Kind().Read(text)
		if err != nil || len(readings) != 2 || slices.Equal(readings[0].Notes, readings[1].Notes) {
			t.Errorf("Read(%q) = %q, %v; want two readings with different notes", text, readings, err)
		}
	}
}

// typeUp writes tubes in a random combination of the ways that people type.
func typeUp(random *rand.Rand, tubes [][]int) (text string, names []string) {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	names = strings.Split(pick(
		"r|g|b|y|p|o", "🔴|🟢|🔵|🟡|❤️|🟠", "1|2|3|4|5|6", "к|з|с|ж|ф|о", "red|green|blue|yellow|pink|orange",
		"light blue|red|dark blue|sea green|blue|pink", "c1|c2|c3|c10|c11|c12",
	), "|")
	between := pick(" ", ",", ", ", "\t")
	if len([]rune(names[0])) == 1 && random.IntN(2) == 0 {
		between = ""
	}
	label, empty := pick("", "", "%d. ", "Tube %d: ", "%d) "), pick("*", `\*`, "empty")
	capitals := random.IntN(3) == 0
	lines := make([]string, len(tubes))
	for t, tube := range tubes {
		var cells []string
		for _, color := range tube {
			cells = append(cells, names[color])
		}
		line := []rune(strings.Join(cells, between))
		if len(line) == 0 {
			line = []rune(empty)
		}
		if lines[t] = string(line); capitals {
			lines[t] = strings.ToUpper(string(line[:1])) + string(line[1:])
		}
		if label != "" {
			lines[t] = fmt.Sprintf(label, t+1) + lines[t]
		}
	}
	title := pick("", "", "Level 42\n", "can anyone help me\n", "Water sort, level 3:\n")
	return title + strings.Join(lines, pick("\n", "\n", "\n\n", " / ", "; ")) + pick("", "", "\nthanks!"), names
}

// dealTubes returns a position with a full tube and an empty one, perhaps in mid-game.
func dealTubes(random *rand.Rand) (tubes [][]int, height int) {
	colors, height := 3+random.IntN(4), 3+random.IntN(3)
	cells := random.Perm(colors * height)
	for i := range cells {
		cells[i] %= colors
	}
	tubes = slices.Collect(slices.Chunk(cells, height))
	var poured []int
	for t := 1; t < colors && len(poured) < height && random.IntN(2) == 0; t++ {
		poured, tubes[t] = append(poured, tubes[t][0]), tubes[t][1:]
	}
	return append(tubes, poured, nil), height
}

func TestReadCombinations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rounds := 150
	if testing.Short() {
		rounds = 40
	}
	for range rounds {
		tubes, height := dealTubes(random)
		text, names := typeUp(random, tubes)
		want := colorsort.Draft{Height: height}
		for _, tube := range tubes {
			var colors []string
			for _, color := range tube {
				colors = append(colors, strings.ReplaceAll(names[color], " ", "-"))
			}
			want.Tubes = append(want.Tubes, colorsort.Tube{Colors: colors})
		}
		readings, err := colorsort.Kind().Read(text)
		if err != nil || len(readings) != 1 || readings[0].Doubts != nil || !strings.EqualFold(readings[0].Puzzle.String(), want.String()) {
			t.Errorf("Read(%q) = %q, %v", text, readings, err)
		}

		// With one cell in another colour, the error must show the same tubes.
		tubes[0][0] = (tubes[0][0] + 1) % (len(tubes) - 2)
		text, _ = typeUp(random, tubes)
		readings, err = colorsort.Kind().Read(text)
		invalid, ok := errors.AsType[*colorsort.BoardError](err)
		if !ok || len(invalid.Draft.Tubes) != len(tubes) || !slices.Contains(invalid.Draft.Suspects, colorsort.Cell{Level: height - 1}) {
			t.Errorf("Read(%q) = %q, %q; want a miscount that suspects the first cell", text, readings, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range typedForms() {
		f.Add(text)
	}
	for _, c := range cases.Load(f, "colorsort-typed.tsv") {
		if text, err := strconv.Unquote(c.Puzzle); err == nil {
			f.Add(text)
		}
	}
	f.Fuzz(checkRead)
}

// TestReadTokenSoup reaches the reader's corners sooner than mutating bytes does.
func TestReadTokenSoup(t *testing.T) {
	tokens := strings.Split("r~r~b~b~R~rb~br~?~?~*~*~+~-~--~ ~ ~ ~ ~\n~\n~\n~ / ~/~,~;~|~|~.~. ~:~\t~[~]~(~)~\"~1~2~0~1. ~2. ~#3~"+
		"Tube 1: ~Level 3~empty~2 empty~light~sky~blue~_~🔴~\ufe0f~\u200d~rules: ball~rules:~help me~bottom first~> ~•~  0 38", "~")
	random := rand.New(rand.NewPCG(3, 4))
	for range 1500 {
		few := make([]string, 2+random.IntN(7))
		for i := range few {
			few[i] = tokens[random.IntN(len(tokens))]
		}
		var text strings.Builder
		for range random.IntN(16) {
			text.WriteString(few[random.IntN(len(few))])
		}
		checkRead(t, text.String())
	}
}

func checkRead(t *testing.T, text string) {
	readings, err := colorsort.Kind().Read(text)
	if (err == nil) == (len(readings) == 0) {
		t.Fatalf("Read(%q) = %v, %v", text, readings, err)
	}
	for _, r := range readings {
		d := r.Puzzle.(*colorsort.Board).Draft()
		if back, err := colorsort.Parse(d.String()); err != nil || !reflect.DeepEqual(back.Draft(), d) || d.Height < 2 {
			t.Fatalf("%q came back as %q, %v", d, back, err)
		}
	}
	clean, err := colorsort.Parse(text)
	if err == nil && !strings.Contains(text, "?") && (len(readings) != 1 || readings[0].Puzzle.String() != clean.String()) {
		t.Fatalf("the clean board %q was read as %q", clean, readings)
	}
}

func TestAMissingCellPointsAtTheShortTubes(t *testing.T) {
	_, err := colorsort.Kind().Read("r b g b\n* * g r\ng b b g\n* * * r\n*")
	if err == nil || !strings.HasSuffix(err.Error(), "check tubes 2 and 4") {
		t.Errorf("got %v", err)
	}
}

func TestASignThatFillsATubeIsNotBlamedForOtherColours(t *testing.T) {
	const small, larger = "r b 0 / b r 0 / 0 0 0", "r b g 0 / g b r 0 / r g b 0 / 0 0 0 0"
	for sign, text := range map[string]string{"0": small, "x": small, "⬜": larger, "e": larger, "⚪": larger} {
		_, err := colorsort.Kind().Read(strings.ReplaceAll(text, "0", sign))
		invalid, ok := errors.AsType[*colorsort.BoardError](err)
		if !ok || len(invalid.Draft.Tubes) != strings.Count(text, "/")+1 || strings.Contains(invalid.Draft.String(), sign) {
			t.Errorf("with %s: %v", sign, err)
		}
	}
}

// The YAML parser is the product's, so the library alone must not guess.
func TestYAMLIsDoubtedOrRefused(t *testing.T) {
	for _, text := range []string{
		"tubes:\n  - [r, r, b]\n  - [b, b, r]\n  - []",
		"bottles:\n- colors: [r, r, b]\n- colors: [b, b, r]\n- colors: []",
		"size: 3\ntubes:\n- - r\n  - r\n  - b\n- - b\n  - b\n  - r\n- []",
		"tubes:\n  - r r b\n  - b b r\n  - \"\"",
		"tubes: [[r, r, b], [b, b, r], []]",
		"tubes:\n  1: [r, r, b]\n  2: [b, b, r]\n  3: []",
	} {
		if readings, err := colorsort.Kind().Read(text); err == nil && len(readings) == 1 && readings[0].Doubts == nil {
			t.Errorf("%q was read as %q", text, readings[0].Puzzle)
		}
	}
}

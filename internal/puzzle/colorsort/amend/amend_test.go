package amend

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver/colorsort"
)

func draftOf(t testing.TB, text string) colorsort.Draft {
	t.Helper()
	b, err := colorsort.Parse(text)
	if invalid, ok := errors.AsType[*colorsort.BoardError](err); ok {
		return invalid.Draft
	}
	return b.Draft()
}

func oneLine(d colorsort.Draft) string { return strings.ReplaceAll(d.String(), "\n", " / ") }

func TestTheLikeliestRepairComesFirst(t *testing.T) {
	for text, want := range map[string]string{
		"r b r b / b x b r / *":                 "Tube 2, second from the top: r?",
		"r b r b / b violet b violet / *":       "Is violet r?",
		"r b g b / * * g r / * b b g / * * r r": "Tube 2, top: add g?",
		"r b r b / b r r b r / *":               "Tube 2, second from the top: drop r?",
		"r r b b / r b r b / r r r r / *":       "A colour fills several tubes?",
		"r b r b / b r b g / g g r / *":         "Tube 3, top: add g?",
		"r r r ? / r b r ? / ? ? ? ? / *":       "Tube 1, top: hidden?",
	} {
		if repairs := Repairs(draftOf(t, text)); len(repairs) == 0 || repairs[0].Label.String() != want {
			t.Errorf("%s: got %v, want %q first", text, repairs, want)
		}
	}
}

// Whatever one slip does to a board, some repair undoes it.
func TestOneSlipIsUndone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(150) {
		b, err := colorsort.Generate(t.Context(), colorsort.Size{Colors: 4, Empty: 2, Height: 4}, seed)
		if err != nil {
			t.Fatal(err)
		}
		meant := b.Draft()
		meant.Tubes[4].Colors, meant.Tubes[0].Colors = meant.Tubes[0].Colors[:1], meant.Tubes[0].Colors[1:]
		typed := clone(meant)
		tube := &typed.Tubes[1+random.IntN(3)]
		i := random.IntN(len(tube.Colors))
		switch other := meant.Tubes[4].Colors[0]; {
		case seed%3 == 0 && other != tube.Colors[i]:
			tube.Colors[i] = other
		case seed%3 == 1:
			Splice(tube, i, i, tube.Colors[i])
		default:
			Splice(tube, i, i+1)
		}
		repairs := Repairs(draftOf(t, typed.String()))
		if !slices.ContainsFunc(repairs, func(r Repair) bool { return r.Draft.String() == meant.String() }) {
			t.Errorf("%s: %v does not restore %s", oneLine(typed), repairs, oneLine(meant))
		}
	}
}

const level = "red blue red blue / blue red blue red [closed until tube 3] / * / *"

func TestCorrections(t *testing.T) {
	const rest = " / blue red blue red [closed until tube 3] / * / *"
	for text, want := range map[string]string{
		"Tube 1 is red blue blue green":            "red blue blue green" + rest,
		"sorry, tube 1 should be R, B and 2 reds.": "red blue red red" + rest,
		"1: dark green ?red ? blue":                "dark-green ?red ? blue" + rest,
		"el tubo 1 es rojo rojo azul azul":         "red red blue blue" + rest,
		"the first tube is empty":                  "*" + rest,
		"tube 1 from the bottom: red blue":         "* * blue red" + rest,
		"tube 1, second from the top: brown":       "red brown red blue" + rest,
		"the bottom of tube 1 is red, not blue":    "red blue red red" + rest,
		"tube 1 cell 3 is hidden":                  "red blue ? blue" + rest,
		"tube 1 has a red curtain\nthanks":         "red blue red blue [closed until red]" + rest,
		"tube 1 [fill-only]":                       "red blue red blue [fill-only]" + rest,
		"tube 1 is frozen":                         "red blue red blue [fill-only]" + rest + " | red blue red blue [closed]" + rest,
		"tube 2 has no curtain; tube 4 holds 1":    "red blue red blue / blue red blue red / * / * [size 1]",
		"remove tube 1":                            "blue red blue red [closed until tube 2] / * / *",
		"the last tube only takes blue":            strings.TrimSuffix(level, "*") + "* [only blue]",
		"remove the last tube":                     strings.TrimSuffix(level, " / *"),
		"add a tube":                               level + " / *",
		"tube 5 is empty":                          level + " / *",
		"ball rules please":                        "rules: ball / " + level,
		"thanks":                                   "",
		"tube 3 was tricky":                        "",
		"r b / b r / *":                            "",
		"tube 9 is red":                            "there is no tube 9: the last is tube 4",
		"tube 1 is red qwfp":                       `"qwfp" is not a colour that I know: this board has blue and red`,
		"tube 1 is red red red red red":            "that is more than tube 1 holds, which is 4",
		"tube 3 top is red":                        "tube 3 has no such cell",
		"tube 1 is locked":                         "say what opens tube 1",
		"tube 1 is not red":                        "I could not follow",
		"tube 1 is red\nand the blue one moved":    "I could not follow",
	} {
		d := draftOf(t, level)
		drafts, err := Correct(d, text)
		var got []string
		for _, d := range drafts {
			got = append(got, oneLine(d))
		}
		if err != nil && (want == "" || !strings.HasPrefix(err.Error(), want)) || err == nil && strings.Join(got, " | ") != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
		if oneLine(d) != level {
			t.Fatalf("%q changed the draft that it was given", text)
		}
	}
}

func FuzzCorrect(f *testing.F) {
	f.Add(level, "tube 1, second from the top: brown; remove tube 2")
	f.Add("r r ? / b b x [size 3] / *", "3: 2 reds [closed until key 1:2]")
	f.Fuzz(func(t *testing.T, board, text string) {
		d := draftOf(t, board)
		for _, r := range Repairs(d) {
			if _, err := colorsort.New(r.Draft); err != nil {
				t.Errorf("%v: %v", r.Label, err)
			}
		}
		if drafts, err := Correct(d, text); err != nil && drafts != nil {
			t.Errorf("both %v and %v", drafts, err)
		}
	})
}

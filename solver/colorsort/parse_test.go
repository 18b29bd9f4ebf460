package colorsort_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver/colorsort"
)

func ExampleParse_faults() {
	_, err := colorsort.Parse("blue red blue / red red sky / blue sky blue / * +")
	fmt.Println(err)
	// Output: blue appears 4 times and sky 2, but tubes hold 3: check tubes 1 and 3
}

func TestParseCleanFormat(t *testing.T) {
	for text, want := range map[string]string{
		"r * / * r\n\n\t* *":                      "* r\n* r\n*",
		"+ r - r / - + / * -":                     "r r -\n* +\n* -",
		"* * * / *":                               "* * *\n* * *",
		"rules: ball / r b / b r / *":             "rules: ball\nr b\nb r\n*",
		"rules: water / r r":                      "r r",
		"rules: ball / ball rules:":               "rules: ball\nball rules:",
		"rules: ball / r ? / ? ? / b ?":           "rules: ball\nr ?\n? ?\nb ?",
		"r ? ? / b b b / *":                       "r r r\nb b b\n*",
		"rules: ball / rules: ball / ball rules:": "rules: ball\nrules: ball\nball rules:",
	} {
		if b, err := colorsort.Parse(text); err != nil || b.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, b, err, want)
		}
	}
}

func TestParseListsEveryFault(t *testing.T) {
	for text, want := range map[string][]string{
		"":                          {"there are no tubes"},
		"* / -":                     {"every tube is empty"},
		"r / b / *":                 {"at least 2 cells"},
		"r r r / b b / * * / g g g": {"tubes 2 and 3 have 2 cells, but the height is 3", "b appears 2 times, but tubes hold 3: check tube 2"},
		"r r b r / b b g / g g b":   {"tube 1 has 4 cells, but the height is 3", "b appears 4 times, but tubes hold 3: check tube 1"},
		"a b / c d":                 {"a appears 1 time, b 1, c 1 and d 1", "4 colours but only 2 tubes"},
		"r r / r r / *":             {"if tubes hold 4, write * for each free slot"},
		"r r r / r ? ? / *":         {"r appears 4 times, but tubes hold 3"},
		"r b ? / g ? * / *":         {"2 hidden cells cannot make up the 6 missing"},
		"? ? ? / ? ? / ? ? ?":       {"tube 2 has 2 cells", "each hidden cell has its own ?"},
		"r r ? / ? ? * / *":         {"5 cells, hidden ones included"},
		"r\x1b r\x1b":               {`"r\x1b" in tube 1 cannot name a colour`},
		strings.Repeat("r ", 17) + strings.Repeat("\n*", 64): {"limit is 16", "limit is 64"},
		strings.Repeat(" ", 64<<10+1):                        {"limit of 64 KiB"},
	} {
		_, err := colorsort.Parse(text)
		invalid, ok := errors.AsType[*colorsort.BoardError](err)
		if !ok || !slices.EqualFunc(invalid.Faults, want, strings.Contains) {
			t.Errorf("Parse(%.40q) = %q; want faults with %q", text, err, want)
		}
	}
}

func TestSuspects(t *testing.T) {
	for text, want := range map[string][]colorsort.Cell{
		"r r b / b b b / g g g":                     {{Tube: 0, Level: 0}, {Tube: 1, Level: 2}, {Tube: 1, Level: 1}, {Tube: 1, Level: 0}},
		"red blue red blue / blue red teal red / *": {{Tube: 1, Level: 1}},
		"Level 4\nrbrb\nbrxr\n*":                    {{Tube: 1, Level: 1}},
		"1. r, b, r, b\n2. b, r, x\n3. r\n4. empty": {{Tube: 1, Level: 0}},
	} {
		_, err := colorsort.Kind().Read(text)
		invalid, ok := errors.AsType[*colorsort.BoardError](err)
		if !ok || !slices.Equal(invalid.Draft.Suspects, want) {
			t.Errorf("Read(%q) = %#v; want the suspects %v", text, err, want)
		}
	}
}

func TestWhatNewAcceptsRoundTrips(t *testing.T) {
	names := []string{"r", "R", "🔴", "a,b", "rules:", "ball", "?", "*", "+", "-", "/", "", "light blue", "a\u00a0b", "\xff", "/a", "a/"}
	accepted := 0
	rapid.Check(t, func(t *rapid.T) {
		d := colorsort.Draft{
			Height: rapid.IntRange(1, 3).Draw(t, "height"),
			Rules:  rapid.SampledFrom([]colorsort.Rules{"", colorsort.Water, colorsort.Ball}).Draw(t, "rules"),
		}
		var cells []string
		for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 0, 3, rapid.ID).Draw(t, "names") {
			cells = append(cells, slices.Repeat([]string{name}, d.Height)...)
		}
		for colors := range slices.Chunk(rapid.Permutation(cells).Draw(t, "cells"), rapid.IntRange(1, d.Height).Draw(t, "filled")) {
			d.Tubes = append(d.Tubes, colorsort.Tube{Colors: colors})
		}
		d.Tubes = append(d.Tubes, colorsort.Tube{Mark: rapid.SampledFrom([]colorsort.Mark{"", "+", "-"}).Draw(t, "mark")})
		b, err := colorsort.New(d)
		if err != nil {
			return
		}
		accepted++
		if back, err := colorsort.Parse(b.String()); err != nil || !reflect.DeepEqual(back.Draft(), b.Draft()) {
			t.Fatalf("%q came back as %q, %v", b, back, err)
		}
	})
	if accepted == 0 {
		t.Error("New accepted no draft")
	}
}

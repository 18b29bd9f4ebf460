package say

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestTextsAreSaidAndSurviveStorage(t *testing.T) {
	red, blue := Verbatim("red"), Verbatim("blue")
	for want, text := range map[string]Text{
		"":                     {},
		"red":                  All(red),
		"red, blue and red":    All(red, blue, red),
		"Red or blue.":         Any(red, blue).Sentence(),
		"Red.":                 red.Sentence(),
		"red; blue":            Join("; ", red, Text{}, blue),
		"0 and {{.First}} %d":  New("list.all", "First", 0, "Last", "{{.First}} %d"),
		"EOF and red and blue": New("list.all", "First", io.EOF, "Last", All(red, blue)),
	} {
		stored, err := json.Marshal(text)
		if err != nil {
			t.Fatal(err)
		}
		var opened Text
		if err := json.Unmarshal(stored, &opened); err != nil {
			t.Fatal(err)
		}
		if text.String() != want || opened.String() != want {
			t.Errorf("said %q, and %q once stored as %s; want %q", text, opened, stored, want)
		}
	}
}

func TestAnErrorCanBeSaidInAnotherLanguage(t *testing.T) {
	german := Language{Tag: "de", Translate: func(id ID, args map[string]any) (string, bool) {
		return fmt.Sprint(args["First"], " und ", args["Last"]), id == "list.all"
	}}
	err := fmt.Errorf("context: %w", Error("list.all", "First", Any(Verbatim("a"), Verbatim("b")), "Last", io.EOF))
	if got, want := german.Say(Cause(err)), "a or b und EOF"; got != want {
		t.Errorf("said %q, want %q", got, want)
	}
	if !errors.Is(err, io.EOF) || err.Error() != "context: a or b and EOF" {
		t.Errorf("%q does not wrap its argument in English", err)
	}
}

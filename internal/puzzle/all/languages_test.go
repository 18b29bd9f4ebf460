package all_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
	"github.com/unstuck/unstuck/solver/kinds"
)

var quoted = regexp.MustCompile(`["«„“]\x{a0}?(.+?)\x{a0}?["»“”]`)

func examplesIn(l say.Language, message say.Text) (examples []string) {
	for _, found := range quoted.FindAllStringSubmatch(l.Say(message), -1) {
		examples = append(examples, found[1])
	}
	return examples
}

func TestOfferedCorrectionsMeanTheSameInEveryLanguage(t *testing.T) {
	const tubes, cars = "red blue red green\ngreen red blue blue\ngreen green blue red\n*\n*", "....../....../XX..../...B../...B../......"
	for _, c := range []struct {
		board   string
		message say.Text
	}{
		{tubes, say.New("draft.pick_tube")},
		{tubes, say.New("amend.unclear", "Line", "?")},
		{tubes, say.New("amend.what_opens", "Tube", 3)},
		{cars, say.New("blocks.pick_block")},
	} {
		p, err := kinds.Parse(c.board)
		if err != nil {
			t.Fatal(err)
		}
		var s puzzle.Subject
		s.Set(p)
		outcomes := func(l say.Language) (boards []string) {
			for _, example := range examplesIn(l, c.message) {
				meanings, err := all.Of(p).Drafter.Correct(nil, s, example)
				if err != nil || len(meanings) == 0 {
					t.Errorf("%q is not understood: %v", example, err)
				}
				for _, m := range meanings {
					boards = append(boards, m.Position.Text)
				}
			}
			return boards
		}
		want := outcomes(say.English)
		for _, l := range languages.All()[1:] {
			if got := outcomes(l); len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("%q gives %q, want %q", examplesIn(l, c.message), got, want)
			}
		}
	}
}

func TestOfferedOrdersOfATubeAreUnderstood(t *testing.T) {
	for _, l := range languages.All() {
		for i, line := range examplesIn(l, say.New("typed.doubt_file_order")) {
			readings, err := all.Read(line+"\nred blue\nblue red\n*", "")
			if want := []string{"red blue", "blue red"}[i]; err != nil || !strings.HasPrefix(readings[0].Puzzle.String(), want) {
				t.Errorf("%q gives %v (%v), want %s first", line, readings, err, want)
			}
		}
	}
}

func TestOfferedDirectionsAreUnderstood(t *testing.T) {
	for _, l := range languages.All() {
		for _, way := range []string{"left", "right", "up", "down"} {
			prompt := l.Say(say.New(say.ID("cars.prompt_"+strings.NewReplacer("up", "top", "down", "bottom").Replace(way)), "Car", "X"))
			if words := puzzle.Words(prompt, ""); !slices.Equal(words[len(words)-3:], []string{"X", way, "1"}) {
				t.Errorf("%q ends in %q", prompt, words[len(words)-3:])
			}
		}
	}
}

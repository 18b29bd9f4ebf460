package draw

import (
	"bytes"
	"errors"
	"image/png"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// solved generates a puzzle, and returns it with its kit and a solution.
func solved(t *testing.T, kind string) (*puzzle.Kit, solver.Puzzle, solver.Result) {
	t.Helper()
	kit, _ := all.Lookup(kind)
	p, err := kit.Generate(t.Context(), 1, solver.Medium)
	if kit.Deal != nil {
		p, err = kit.Deal(t.Context(), puzzle.Order{Seed: 1, Colors: 12, Empty: 2, Height: 4})
	}
	if err != nil {
		t.Fatal(err)
	}
	res, err := solver.Solve(t.Context(), p, solver.Options{Fast: true})
	if err != nil {
		t.Fatal(err)
	}
	return kit, p, res
}

func TestAFrameStaysLegibleOnASmallPhone(t *testing.T) {
	for _, kind := range []string{"colorsort", "rushhour"} {
		kit, p, res := solved(t, kind)
		s, err := newStory(kit, p, res.Moves, Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, steps := range []int{0, 1, 4, 8} {
			if width := s.opening(steps, Options{}).plan().onPhone(); width < 170 {
				t.Errorf("%s with %d steps is %.0f points wide", kind, steps, width)
			}
		}
	}
}

func TestOverviewIsASheetOnlyWhileThatIsLegible(t *testing.T) {
	kit, p, res := solved(t, "colorsort")
	file, whole, err := Overview(kit, p, res, Options{})
	if size, _ := png.DecodeConfig(bytes.NewReader(file)); err != nil || whole || size.Height > size.Width {
		t.Errorf("%d steps gave a picture of %d by %d, whole: %t, %v", len(res.Moves), size.Width, size.Height, whole, err)
	}

	p, _ = kit.Parse("a b / b a / *")
	res, _ = solver.Solve(t.Context(), p, solver.Options{})
	sheets, _ := Sheet(kit, p, res, Options{})
	if file, whole, err = Overview(kit, p, res, Options{}); err != nil || !whole || !bytes.Equal(file, sheets[0]) {
		t.Errorf("three steps did not get their sheet: whole: %t, %v", whole, err)
	}
}

func TestALongLineBreaksBeforeItIsCut(t *testing.T) {
	fits := func(s string) bool { return utf8.RuneCountInString(s) <= 12 }
	for text, want := range map[string][]string{
		"Решено":             {"Решено"},
		"Решено за 17 ходов": {"Решено за 17", "ходов"},
		"Не доказано, что короче нельзя": {"Не доказано,", "что короче …"},
		"Unwahrscheinlichkeit": {"Unwahrschei…"},
	} {
		if got := breakInTwo(text, fits); !slices.Equal(got, want) {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestPicturesAreInTheReadersLanguage(t *testing.T) {
	kit, p, res := solved(t, "rushhour")
	russian := say.Language{Tag: "ru", Translate: func(say.ID, map[string]any) (string, bool) { return "вправо", true }}
	english, _ := Frame(kit, p, res.Moves[:1], Options{})
	if got, err := Frame(kit, p, res.Moves[:1], Options{Language: russian}); err != nil || bytes.Equal(got, english) {
		t.Errorf("the frame is still in English: %v", err)
	}
}

func TestTheCallerCanStopADrawing(t *testing.T) {
	kit, p, res := solved(t, "rushhour")
	tooDear := errors.New("too dear")
	opts := Options{Proceed: func(pixels int) error {
		if pixels < frameWidth*frameWidth/3 {
			t.Errorf("only %d pixels were announced", pixels)
		}
		return tooDear
	}}
	_, sheetErr := Sheet(kit, p, res, opts)
	_, frameErr := Frame(kit, p, res.Moves, opts)
	_, filmErr := Animation(kit, p, res.Moves, opts)
	for _, err := range []error{sheetErr, frameErr, filmErr} {
		if !errors.Is(err, tooDear) {
			t.Errorf("got %v", err)
		}
	}
}

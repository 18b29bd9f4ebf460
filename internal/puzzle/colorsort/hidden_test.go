package colorsort

import (
	"context"
	"encoding/json"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A levelDesk remembers levels and one earlier subject.
type levelDesk struct {
	levels  map[string][]byte
	earlier puzzle.Subject
}

func (*levelDesk) Solve(p solver.Puzzle) (solver.Result, error) {
	return solver.Solve(context.Background(), p, solver.Options{})
}
func (d *levelDesk) Earlier(string) (puzzle.Subject, error) { return d.earlier, nil }
func (*levelDesk) Language() say.Language                   { return say.English }
func (*levelDesk) Preference(string) (string, error)        { return "", nil }
func (*levelDesk) Prefer(string, string) error              { return nil }

func (d *levelDesk) Recall(level string, record any) error {
	if d.levels[level] == nil {
		return nil
	}
	return json.Unmarshal(d.levels[level], record)
}

func (d *levelDesk) Remember(level string, record any) (err error) {
	d.levels[level], err = json.Marshal(record)
	return err
}

var (
	skyPaint  = color.RGBA{90, 170, 240, 255}
	deepPaint = color.RGBA{30, 60, 200, 255}
	redPaint  = color.RGBA{220, 40, 40, 255}
	firPaint  = color.RGBA{20, 100, 40, 255}
)

func photographed(t *testing.T, text string, paints map[string]color.RGBA) puzzle.Subject {
	t.Helper()
	b, err := colorsort.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	s := puzzle.Subject{Photographed: true, Code: "first"}
	s.Set(b)
	s.Position.Look.Colors = paints
	return s
}

// askedFromAPicture has poured tubes 1 and 2 out, and asks about both.
func askedFromAPicture(t *testing.T) *levelDesk {
	t.Helper()
	desk := &levelDesk{levels: map[string][]byte{}}
	desk.earlier = photographed(t, "blue ? ? / red ? ? / green ? ? / red ? ? / * / *",
		map[string]color.RGBA{"blue": skyPaint, "red": redPaint, "green": firPaint})
	if _, err := (editor{}).Prepare(desk, &desk.earlier, puzzle.Source{}); err != nil {
		t.Fatal(err)
	}
	desk.earlier.Answer = &puzzle.Answer{Status: solver.Uncover, Moves: []solver.Move{colorsort.Pour(0, 4), colorsort.Pour(1, 5)}}
	return desk
}

// exploring begins on a level with hidden cells.
func exploring(t *testing.T, level string) (*levelDesk, puzzle.Subject) {
	t.Helper()
	desk, s := &levelDesk{levels: map[string][]byte{}}, photographed(t, level, nil)
	if _, err := (editor{}).Prepare(desk, &s, puzzle.Source{}); err != nil {
		t.Fatal(err)
	}
	return desk, s
}

func flat(s puzzle.Subject) string { return strings.ReplaceAll(s.Position.Text, "\n", " / ") }

func TestANewScreenshotAnswersUnderTheLevelsNames(t *testing.T) {
	// A darker blue has appeared and taken the name, and a second red went along.
	const later = "* blue ? / * * sky / green ? ? / red ? ? / * * sky / * red red"
	const want = "* blue2 ? / * * blue / green ? ? / red ? ? / * * blue / * red red"
	paints := map[string]color.RGBA{"sky": skyPaint, "blue": deepPaint, "red": redPaint, "green": firPaint}
	for _, doubted := range []bool{false, true} {
		desk := askedFromAPicture(t)
		s := photographed(t, later, paints)
		if doubted {
			s.Doubts = []puzzle.Doubt{{Why: say.Verbatim("glare")}}
		}
		_, err := editor{}.Prepare(desk, &s, puzzle.Source{Asked: &desk.earlier})
		if doubted {
			if flat(s) != later || !s.Amended {
				t.Fatalf("a doubted picture was taken as %s", flat(s))
			}
			s.Doubts = nil
			_, err = editor{}.Prepare(desk, &s, puzzle.Source{})
		}
		if err != nil || flat(s) != want || s.Position.Look.Colors["blue2"] != deepPaint {
			t.Fatalf("got %s, %v", flat(s), err)
		}
		change, err := editor{}.Act(desk, s, []string{actRestart})
		if want := "blue blue2 ? / red red blue / green ? ? / red ? ? / * / *"; err != nil || flat(*change.Next) != want {
			t.Errorf("the start is %s, %v", flat(*change.Next), err)
		}
	}
}

func TestATypedShadeIsMatchedToThePicture(t *testing.T) {
	desk := askedFromAPicture(t)
	s, err := editor{}.Hear(desk, desk.earlier, "dark green, yellow", false)
	if want := "* green ? / * yellow ? / green ? ? / red ? ? / * * blue / * * red"; err != nil || s == nil || flat(*s) != want {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestTheLastHiddenCellsMayRepeatAColor(t *testing.T) {
	const level = "rules: repeats / red red blue / blue blue red / ? ? ? [closed until red] / *"
	s := photographed(t, level, nil)
	if b, err := poursAlong.asPlayed(boardOf(s)); err != nil || len(hiddenCells(b.Draft())) != 3 {
		t.Errorf("got %v, %v", b, err)
	}
}

func TestATubeIsFinishedThoughMoreOfItsColorCouldBeHidden(t *testing.T) {
	desk, s := exploring(t, "red blue / * red / ? ? ? [size 3] [closed until red] / * blue / * [closed until 2 more]")
	s.Answer = &puzzle.Answer{Status: solver.Uncover, Moves: []solver.Move{colorsort.Pour(0, 1)}}
	change, err := editor{}.Act(desk, s, finishedAction(1).Input)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := flat(*change.Next), "* blue / red red / ? ? ? [size 3] / * blue / * [closed until 1 more]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestColorButtonsMeanTheSameOnceTheBoardIsStored(t *testing.T) {
	// The key is on top already, so nothing in the board's text will name blue.
	_, s := exploring(t, "red ? ? [only blue until key 1:3] / green ? ? / red ? ? / * / *")
	s.Answer = &puzzle.Answer{Status: solver.Uncover, Moves: []solver.Move{colorsort.Pour(0, 3)}}
	stored := photographed(t, s.Position.Text, nil)
	stored.Answer, stored.Progress = s.Answer, s.Progress
	offered, _ := questionOf(s)
	tapped, _ := questionOf(stored)
	if want := []string{"green", "red"}; !slices.Equal(offered.candidates, want) || !slices.Equal(tapped.candidates, want) {
		t.Errorf("%q were offered, and a tap picks from %q", offered.candidates, tapped.candidates)
	}
}

func TestStepsThatGoInCirclesEndInARestart(t *testing.T) {
	desk, s := exploring(t, "red ? ? ? [closed until 1 more] / blue blue ? ? / * blue ? ? / green ? ? ? / * * * pink")
	there, back := colorsort.Pour(1, 2), colorsort.Pour(2, 1)
	for i, move := range []solver.Move{there, back, there, back} {
		var offer puzzle.Offer
		s.Answer = &puzzle.Answer{Status: solver.Uncover, Moves: []solver.Move{move}}
		if offerExploration(&offer, s); strings.HasPrefix(offer.Caveat.String(), "Restart the level") != (i >= 2) {
			t.Errorf("round %d says %q", i+1, offer.Caveat)
		}
		change, err := editor{}.Act(desk, s, []string{actFinished})
		if err != nil {
			t.Fatal(err)
		}
		s = *change.Next
	}
}

func TestATubeThatWouldHaltTheStepsHasItsButton(t *testing.T) {
	_, s := exploring(t, "* red ? / * blue ? / * pink ? / red blue pink / * / ? ? ? [closed]")
	s.Answer = &puzzle.Answer{Status: solver.Uncover, Moves: []solver.Move{colorsort.Pour(3, 0), colorsort.Pour(3, 1), colorsort.Pour(3, 2), colorsort.Pour(2, 4)}}
	if q, _ := questionOf(s); !slices.Equal(q.likeliestFinished(), []int{2, 0}) {
		t.Errorf("the tubes with buttons are %v", q.likeliestFinished())
	}
}

func TestACellThatPoursAlongMayFinishATube(t *testing.T) {
	desk, s := exploring(t, "red ? ? ? / * * red ? / blue ? ? ? / * * green ? / *")
	s.Answer = &puzzle.Answer{Status: solver.Uncover, Moves: []solver.Move{colorsort.Pour(0, 1)}}
	change, err := editor{}.Act(desk, s, []string{actAlong})
	if err != nil {
		t.Fatal(err)
	}
	change.Next.Answer = &puzzle.Answer{Status: solver.Uncover}
	if q, _ := questionOf(*change.Next); !slices.Equal(q.likeliestFinished(), []int{1}) {
		t.Errorf("the tubes with buttons are %v", q.likeliestFinished())
	}
}

func FuzzHear(f *testing.F) {
	for _, seed := range []string{"red, blue", "tube 2: more red, 1 dark green", "undo", "restart", "more more", "1 2 3"} {
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, invited bool) {
		desk := askedFromAPicture(t)
		if s, err := (editor{}).Hear(desk, desk.earlier, text, invited); s != nil && err == nil {
			if _, err := colorsort.Parse(s.Position.Text); err != nil {
				t.Errorf("%q led to %s: %v", text, flat(*s), err)
			}
		}
	})
}

package colorsort

import (
	"context"
	"encoding/json"
	"image/color"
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
	desk := &levelDesk{levels: map[string][]byte{}}
	s := photographed(t, "red blue / * red / ? ? ? [size 3] [closed until red] / * blue / * [closed until 2 more]", nil)
	if _, err := (editor{}).Prepare(desk, &s, puzzle.Source{}); err != nil {
		t.Fatal(err)
	}
	s.Answer = &puzzle.Answer{Status: solver.Uncover, Moves: []solver.Move{colorsort.Pour(0, 1)}}
	change, err := editor{}.Act(desk, s, finishedAction(1).Input)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := flat(*change.Next), "* blue / red red / ? ? ? [size 3] / * blue / * [closed until 1 more]"; got != want {
		t.Errorf("got %s, want %s", got, want)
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

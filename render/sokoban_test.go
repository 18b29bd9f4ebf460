package render_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

var (
	crate  = color.RGBA{R: 0xdd, G: 0x91, B: 0x40, A: 0xff}
	pusher = color.RGBA{R: 0xff, G: 0xdf, B: 0xc0, A: 0xff}
)

func level(tb testing.TB, rows ...string) *sokoban.Level {
	tb.Helper()
	l, err := sokoban.Parse(strings.Join(rows, "\n"))
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

func TestSokobanPathLeadsFromBoxToGoal(t *testing.T) {
	l := level(t, "#######", "#-----#", "#@$---#", "#-----#", "#---.-#", "#######")
	still := decode(t, frame(t, l, nil, render.Options{}))
	box, goal, man := middle(where(t, still, crate)), middle(where(t, still, theme.Good)), middle(where(t, still, pusher))
	square := box.X - man.X
	if off := goal.Sub(box).Sub(image.Pt(2, 2).Mul(square)); square < 50 || !off.In(image.Rect(-9, -9, 9, 9)) {
		t.Fatalf("the pusher is at %v, the box at %v and the goal at %v", man, box, goal)
	}

	img := decode(t, frame(t, l, []solver.Move{"R", "R", "urD", "D"}, render.Options{}))
	corner := image.Pt(goal.X, box.Y)
	for _, at := range []image.Point{box.Add(corner).Div(2), goal.Add(corner).Div(2)} {
		if count(img.SubImage(image.Rectangle{Min: at, Max: at}.Inset(-10)).(*image.Paletted), theme.Accent) == 0 {
			t.Errorf("the path does not pass %v", at)
		}
	}
	if img.At(box.X, goal.Y) == theme.Accent {
		t.Error("the path takes the wrong corner")
	}
}

func TestSokobanSheetGoesBoxByBox(t *testing.T) {
	l := level(t, "#######", "#@$--.#", "#-$--.#", "#######")
	res := solver.Result{Status: solver.Solved, Moves: []solver.Move{"R", "R", "R", "llldR", "R", "R"}}
	if n := panels(decode(t, onlySheet(t, l, res, render.Options{}))); n != 4 {
		t.Errorf("got %d panels, want the start, two boxes and the end", n)
	}
}

func TestSokobanOfAnyShapeAndMove(t *testing.T) {
	wall, floor := strings.Repeat("#", 64), "#"+strings.Repeat("-", 62)+"#"
	busy := "#@$-$-.." + floor[8:]
	large := []string{wall, floor, busy}
	for len(large) < 63 {
		large = append(large, floor)
	}
	tall := []string{"###", "#@#", "#$#", "#.#"}
	for len(tall) < 63 {
		tall = append(tall, "#-#")
	}
	for name, tc := range map[string]struct {
		rows  []string
		moves []solver.Move
	}{
		"wide": {[]string{wall, busy, wall}, []solver.Move{"R", "l"}},
		"tall": {append(tall, "###"), []solver.Move{"D", "D"}},
		// A box goes there and back, one move pushes two boxes, and one only walks.
		"large": {append(large, wall), []solver.Move{"R", "urD", "lddrU", "d", "uUR", "d"}},
	} {
		t.Run(name, func(t *testing.T) {
			l := level(t, tc.rows...)
			where(t, decode(t, frame(t, l, tc.moves, render.Options{})), pusher)
			sheets, err := render.Sheet(l, solver.Result{Status: solver.Solved, Moves: tc.moves}, render.Options{})
			if err != nil {
				t.Fatal(err)
			}
			where(t, decode(t, sheets[0]), pusher)
			if !testing.Short() {
				decodeFilm(t, animation(t, l, tc.moves))
			}
		})
	}
}

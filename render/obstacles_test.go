package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/rushhour"
)

func TestEachObstacleLooksDifferent(t *testing.T) {
	seen := map[string]string{}
	for _, first := range []string{
		"a b / *", "a ?b / *", "a b / * [closed]", "a b / * [size 1]", "a b / * [size 3]", "rules: drain / a b / *",
		"a b [closed] / *", "a b [closed until a] / *", "a b [closed until b] / *",
		"a b [closed until tube 2] / *", "a b [closed until tube 2 or 4] / *",
		"a b [closed until key 3:1] / *", "a b [closed until key 4:1] / *",
		"a b [closed until 1 more] / *", "a b [closed until 2 more] / *",
		"a b [fill-only] / *", "a b [fill-only until tube 2] / *", "a b [fill-only until a] / *",
		"a b [only a] / *", "a b [only b] / *", "a b [only a until a] / *",
	} {
		file := string(frame(t, parse(t, first+" / b c / c a"), nil, marked))
		if other, ok := seen[file]; ok {
			t.Errorf("%q looks just like %q", first, other)
		}
		seen[file] = first
	}
}

func TestACurtainShowsItsColorAndTheCellsBehindIt(t *testing.T) {
	img := decode(t, frame(t, parse(t, "b b [closed until a] / * a / * a"), nil, marked))
	cells := where(t, img, colorB)
	above := img.SubImage(image.Rect(cells.Min.X, 0, cells.Max.X, cells.Min.Y)).(*image.Paletted)
	if n := count(above, colorA); n < 1000 {
		t.Errorf("the curtain has %d pixels of its colour", n)
	}
}

func TestAKeyLiesInItsCell(t *testing.T) {
	img := decode(t, frame(t, parse(t, "a a b / c c c [closed until key 1:1] / * b b / * * a"), nil, marked))
	first := img.SubImage(image.Rect(0, 0, where(t, img, colorC).Min.X-img.Rect.Dx()/20, img.Rect.Dy())).(*image.Paletted)
	key, cell := middle(where(t, first, theme.Accent)), where(t, first, colorB)
	if key.Y < cell.Min.Y || key.Y > cell.Max.Y {
		t.Errorf("the key is at %v, and its cell at %v", key, cell)
	}
}

func TestADrainingStepTakesTheBottomColor(t *testing.T) {
	board := parse(t, "rules: drain / a b / b a / *")
	still := decode(t, frame(t, board, nil, marked))
	img := decode(t, frame(t, board, []solver.Move{colorsort.Pour(0, 2)}, marked))
	share := func(img *image.Paletted) float64 { return float64(count(img, colorB)) / float64(count(img, colorA)) }
	if share(img) < 1.1*share(still) {
		t.Error("the arrow and the caption are not in the bottom cell's colour")
	}
}

func TestObstaclesAreDrawnInSheetsAndAnimations(t *testing.T) {
	if testing.Short() {
		t.Skip("draws hundreds of frames")
	}
	for text, moves := range map[string][]solver.Move{
		"a ?b / b a [closed until key 1:1] / * [size 1] / * [only b until a]": {"1->3", "1->4", "2->4", "3->2"},
		"rules: ball / a ?a b / b b a [closed until key 1:1] / * [fill-only]": {"1->3", "1->3"},
		"rules: drain / a b b / b a a / *":                                    {"1->3", "2->1", "2->3"},
	} {
		board := parse(t, text)
		decode(t, onlySheet(t, board, solver.Result{Status: solver.Solved, Moves: moves}, marked))
		decodeFilm(t, animation(t, board, moves))
	}
}

func TestADraftWithSenselessObstaclesIsDrawn(t *testing.T) {
	for _, until := range []colorsort.Condition{
		{Key: &colorsort.Cell{Tube: 9}}, {Key: &colorsort.Cell{Level: -4}}, {Tubes: []int{-1, 99, 3, 4}}, {More: -1}, {Color: "absent"},
	} {
		for _, kind := range []colorsort.BarrierKind{colorsort.Closed, colorsort.FillOnly, colorsort.Only, "odd"} {
			where(t, draft(t, colorsort.Draft{Height: 2, Tubes: []colorsort.Tube{
				{Colors: []string{"a", "a"}, Size: 1, Covered: []bool{false, true, true}},
				{Size: -3, Barrier: colorsort.Barrier{Kind: kind, Until: until}},
			}}), colorA)
		}
	}
}

func TestTheExitIsDrawnOnItsSide(t *testing.T) {
	red := color.RGBA{0xf5, 0x30, 0x3f, 0xff}
	for side, way := range map[string]image.Point{"left": {-1, 0}, "right": {1, 0}, "top": {0, -1}, "bottom": {0, 1}} {
		rows := ".... / .XX. / ...."
		if way.X == 0 {
			rows = "... / .X. / .X. / ..."
		}
		img := decode(t, frame(t, parseAs(t, rushhour.Kind(), "exit: "+side+" / "+rows), nil, render.Options{}))
		// The car outweighs the exit's arrows, but those stretch the bounds.
		car, _ := centroid(img, red)
		if pull := middle(where(t, img, red)).Sub(car); pull.X*way.X+pull.Y*way.Y < 50 {
			t.Errorf("exit %s: the arrows lie towards %v", side, pull)
		}
	}
}

package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

func parseAs(tb testing.TB, kind solver.Kind, text string) solver.Puzzle {
	tb.Helper()
	p, err := kind.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// centroid returns the mean place of the pixels of a colour, and their number.
func centroid(img *image.Paletted, want color.RGBA) (at image.Point, pixels int) {
	for i, index := range img.Pix {
		if img.Palette[index] == color.Color(want) {
			at, pixels = at.Add(image.Pt(i%img.Stride, i/img.Stride)), pixels+1
		}
	}
	return at.Div(max(pixels, 1)), pixels
}

func TestRushHourTargetIsRed(t *testing.T) {
	red := func(text string) image.Point {
		img := decode(t, frame(t, parseAs(t, rushhour.Kind(), text), nil, render.Options{}))
		at, pixels := centroid(img, color.RGBA{0xf5, 0x30, 0x3f, 0xff})
		if pixels < 10_000 {
			t.Fatalf("%q has %d red pixels", text, pixels)
		}
		return at
	}
	first := red("XX.. / .... / AA.. / ....")
	if right := red(".XX. / .... / AA.. / ...."); right.X < first.X+100 || right.Y != first.Y {
		t.Errorf("the red moved from %v to %v, not to the right", first, right)
	}
	if lower := red("BB.. / .... / AA.. / ...."); lower.Y < first.Y+200 {
		t.Errorf("the red moved from %v to %v, not down to A", first, lower)
	}
}

func TestRushHourFramesDiffer(t *testing.T) {
	board := parseAs(t, rushhour.Kind(), "aa.... / ..AA.. / XX...x / ..車車.. / ...... / ......")
	seen := map[string]string{}
	for name, file := range map[string][]byte{
		"plain":      frame(t, board, nil, render.Options{}),
		"a selected": frame(t, board, nil, render.Options{Selected: "a"}),
		"A selected": frame(t, board, nil, render.Options{Selected: "A"}),
		"one square": frame(t, board, []solver.Move{"車 left 1"}, render.Options{}),
		"two":        frame(t, board, []solver.Move{"車 left 2"}, render.Options{}),
		"and back":   frame(t, board, []solver.Move{"車 left 2", "車 right 2"}, render.Options{}),
	} {
		// The list of steps lies below this part.
		board := string(decode(t, file).Pix[:1080*1000])
		if other, ok := seen[board]; ok {
			t.Errorf("%q and %q show the same board", name, other)
		}
		seen[board] = name
	}
}

func TestRushHourSheetAndAnimation(t *testing.T) {
	for _, text := range []string{rushhour.Kind().Example, "...A..../XX.A..../......../........", "XX./.../.../.../.../.../.../..."} {
		board := parseAs(t, rushhour.Kind(), text)
		res := solve(t, board)
		decode(t, onlySheet(t, board, res, render.Options{}))
		film, err := gif.DecodeAll(bytes.NewReader(animation(t, board, res.Moves)))
		if err != nil || len(film.Image) < 5*len(res.Moves) {
			t.Errorf("%q: error %v, or too few frames", text, err)
		}
	}
}

func BenchmarkRushHourSheet(b *testing.B) {
	board, err := rushhour.Kind().Generate(b.Context(), 1, solver.Hard)
	if err != nil {
		b.Fatal(err)
	}
	res := solve(b, board)
	for b.Loop() {
		onlySheet(b, board, res, render.Options{})
	}
}

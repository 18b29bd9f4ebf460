package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"
	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// Colours that nothing else in a picture has.
var (
	colorA = color.RGBA{R: 200, G: 10, B: 20, A: 255}
	colorB = color.RGBA{R: 10, G: 190, B: 30, A: 255}
	colorC = color.RGBA{R: 30, G: 20, B: 220, A: 255}
	marked = render.Options{Colors: map[string]color.RGBA{"a": colorA, "b": colorB, "c": colorC}}
)

func draft(tb testing.TB, d colorsort.Draft) *image.Paletted {
	tb.Helper()
	file, err := render.Draft(d, marked)
	if err != nil {
		tb.Fatal(err)
	}
	return decode(tb, file)
}

func TestCellsStandTopFirstInTheGivenColors(t *testing.T) {
	img := draft(t, colorsort.Draft{Height: 2, Tubes: []colorsort.Tube{{Colors: []string{"a", "b"}}, {Colors: []string{"c"}}}})
	a, b, c := where(t, img, colorA), where(t, img, colorB), where(t, img, colorC)
	if a.Max.Y != b.Min.Y || a.Min.X != b.Min.X {
		t.Errorf("a at %v does not rest on b at %v", a, b)
	}
	if c.Min.Y != b.Min.Y || c.Min.X <= b.Max.X {
		t.Errorf("c at %v is not at the bottom of the next tube, beside b at %v", c, b)
	}
	if count(img, colorB) >= count(img, colorA) {
		t.Error("the bottom cell is not rounded")
	}
}

func TestEveryCellHasALabel(t *testing.T) {
	img := draft(t, colorsort.Draft{Height: 2, Tubes: []colorsort.Tube{{Colors: []string{"a", "b"}}}})
	for _, c := range []color.RGBA{colorA, colorB} {
		cell := where(t, img, c)
		inked := img.SubImage(cell.Inset(cell.Dx() / 8)).(*image.Paletted)
		if n := count(inked, palette.Ink(c)); n < cell.Dx()*cell.Dy()/30 {
			t.Errorf("the cell of %v has %d pixels of label", c, n)
		}
	}
}

func TestBallRulesDrawBalls(t *testing.T) {
	img := draft(t, colorsort.Draft{Height: 2, Rules: colorsort.Ball, Tubes: []colorsort.Tube{{Colors: []string{"a", "b"}}}})
	ball := where(t, img, colorA)
	if ball.Dx() != ball.Dy() || img.At(ball.Min.X+ball.Dx()/10, ball.Min.Y+ball.Dy()/10) == colorA {
		t.Errorf("the cell at %v is not round", ball)
	}
}

func TestRows(t *testing.T) {
	board := parse(t, "a a / b b / c c / *")
	for _, tc := range []struct {
		rows           []int
		bBelow, cBelow bool
	}{
		{nil, false, false},
		{[]int{2, 2}, false, true},
		{[]int{1, 3}, true, true},
		{[]int{2, 1}, false, true}, // a tube was added to the board
		{[]int{1, 1}, false, false},
		{[]int{5, -1}, false, false},
	} {
		opts := marked
		opts.Rows = tc.rows
		img := decode(t, frame(t, board, nil, opts))
		a := where(t, img, colorA)
		if b, c := where(t, img, colorB).Min.Y > a.Max.Y, where(t, img, colorC).Min.Y > a.Max.Y; b != tc.bBelow || c != tc.cBelow {
			t.Errorf("with rows %v, b is below a: %v, and c is: %v", tc.rows, b, c)
		}
	}
}

func TestSelectedTubeIsLifted(t *testing.T) {
	board := parse(t, "a a / b b / *")
	for selected, lifted := range map[string]bool{"2": true, "": false, "9": false, "-1": false, "x": false} {
		opts := marked
		opts.Selected = selected
		img := decode(t, frame(t, board, nil, opts))
		if got := where(t, img, colorB).Min.Y < where(t, img, colorA).Min.Y; got != lifted {
			t.Errorf("with %q selected, tube 2 is lifted: %v", selected, got)
		}
	}
}

func TestMarksAreDrawnUnderTheirTubes(t *testing.T) {
	img := draft(t, colorsort.Draft{Height: 2, Tubes: []colorsort.Tube{
		{Colors: []string{"a"}, Mark: colorsort.EndFull}, {Colors: []string{"b"}, Mark: colorsort.EndEmpty},
	}})
	for mark, cell := range map[color.RGBA]color.RGBA{theme.Good: colorA, theme.Bad: colorB} {
		at, tube := middle(where(t, img, mark)), where(t, img, cell)
		if at.Y < tube.Max.Y || at.X < tube.Min.X || at.X > tube.Max.X {
			t.Errorf("the mark at %v is not under the tube at %v", at, tube)
		}
	}
}

func TestSuspectsAreRinged(t *testing.T) {
	d := colorsort.Draft{Height: 2, Tubes: []colorsort.Tube{{Colors: []string{"a", "b", "b"}}, {Colors: []string{"c"}}}}
	ringAround := func(cell color.RGBA, suspects ...colorsort.Cell) int {
		d.Suspects = suspects
		img := draft(t, d)
		inside := where(t, img, cell)
		around := img.SubImage(inside.Inset(-inside.Dx() / 2)).(*image.Paletted)
		return count(around, theme.Text) - count(img.SubImage(inside).(*image.Paletted), theme.Text)
	}
	overflow, offBoard := colorsort.Cell{Tube: 0, Level: 2}, []colorsort.Cell{{Tube: 7}, {Level: -1}, {Level: 99}}
	if n := ringAround(colorA, overflow); n < 1000 {
		t.Errorf("the suspect has %d pixels of ring", n)
	}
	if n := ringAround(colorA, offBoard...) + ringAround(colorC, overflow); n > 0 {
		t.Errorf("innocent cells have %d pixels of ring", n)
	}
}

func TestArrowRunsFromSourceToTarget(t *testing.T) {
	board := parse(t, "b b / a a / c c / *")
	img := decode(t, frame(t, board, []solver.Move{colorsort.Pour(1, 3)}, marked))
	b, c := where(t, img, colorB), where(t, img, colorC)
	sky := img.SubImage(image.Rect(0, 0, img.Rect.Dx(), b.Min.Y)).(*image.Paletted)
	arrow, pitch := where(t, sky, colorA), (c.Min.X-b.Min.X)/2
	if from, to := arrow.Min.X-middle(b).X, arrow.Max.X-middle(b).X; (from+pitch/2)/pitch != 1 || (to+pitch/2)/pitch != 3 {
		t.Errorf("the arrow spans %v, with the first tube at %v and the third at %v", arrow, b, c)
	}
}

// Telegram shrinks photos and saves them as JPEG.
func TestColorsSurviveRecompression(t *testing.T) {
	board, res := fortySteps(t)
	img := decode(t, onlySheet(t, board, res, render.Options{}))
	// The start is the first panel, and in it each colour is first met.
	start := img.SubImage(image.Rect(0, 0, img.Rect.Dx()/7, img.Rect.Dy()/4)).(*image.Paletted)
	small := image.NewRGBA(image.Rectangle{Max: start.Rect.Max.Div(2)})
	draw.BiLinear.Scale(small, small.Rect, start, start.Rect, draw.Src, nil)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, small, &jpeg.Options{Quality: 75}); err != nil {
		t.Fatal(err)
	}
	photo, err := jpeg.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}

	names := slices.DeleteFunc(strings.Fields(fourteenTubes), func(name string) bool { return name == "*" })
	swatches := palette.Assign(names, nil)
	var colors color.Palette
	for _, s := range swatches {
		colors = append(colors, s.Color)
	}
	for _, name := range names {
		var sum [3]uint32
		n, index := uint32(0), start.Palette.Index(swatches[name].Color)
		for y := range start.Rect.Dy() {
			for x := range start.Rect.Dx() {
				if int(start.ColorIndexAt(x, y)) == index {
					r, g, b, _ := photo.At(x/2, y/2).RGBA()
					sum, n = [3]uint32{sum[0] + r>>8, sum[1] + g>>8, sum[2] + b>>8}, n+1
				}
			}
		}
		if n < 1000 {
			t.Fatalf("%s covers only %d pixels of the start", name, n)
		}
		seen := color.RGBA{R: uint8(sum[0] / n), G: uint8(sum[1] / n), B: uint8(sum[2] / n), A: 255}
		if colors.Convert(seen) != swatches[name].Color {
			t.Errorf("%s comes out as %v, which is nearer to another colour", name, seen)
		}
	}
}

func TestEveryColorOfTheLargestBoardIsExact(t *testing.T) {
	board, moves := shuttle(t, 64, 16, 8)
	img := decode(t, frame(t, board, moves, render.Options{}))
	var names []string
	for i := range 62 {
		names = append(names, fmt.Sprint("c", i+1))
	}
	swatches := palette.Assign(names, nil)
	for _, name := range names {
		if n := count(img, swatches[name].Color); n < 16*200 {
			t.Errorf("the 16 cells of %s cover %d pixels", name, n)
		}
	}
}

func TestAnyDraftIsDrawn(t *testing.T) {
	if testing.Short() {
		t.Skip("draws a hundred pictures")
	}
	rapid.Check(t, func(rt *rapid.T) {
		cell := rapid.Custom(func(rt *rapid.T) colorsort.Cell {
			return colorsort.Cell{Tube: rapid.IntRange(-1, 9).Draw(rt, "tube"), Level: rapid.IntRange(-1, 9).Draw(rt, "level")}
		})
		tube := rapid.Custom(func(rt *rapid.T) colorsort.Tube {
			return colorsort.Tube{Colors: rapid.SliceOfN(rapid.String(), 0, 32).Draw(rt, "colors"), Mark: colorsort.Mark(rapid.StringMatching(`[-+x]?`).Draw(rt, "mark"))}
		})
		file, err := render.Draft(colorsort.Draft{
			Tubes:    rapid.SliceOfN(tube, 1, 100).Draw(rt, "tubes"),
			Height:   rapid.IntRange(-1, 32).Draw(rt, "height"),
			Rules:    rapid.SampledFrom([]colorsort.Rules{"", colorsort.Ball}).Draw(rt, "rules"),
			Suspects: rapid.SliceOf(cell).Draw(rt, "suspects"),
		}, render.Options{Rows: rapid.SliceOfN(rapid.IntRange(-1, 4), 0, 7).Draw(rt, "rows")})
		if err != nil {
			rt.Fatal(err)
		}
		decode(t, file)
	})
}

func TestDraftRefusesWhatCannotBeDrawn(t *testing.T) {
	for want, d := range map[string]colorsort.Draft{
		"no tubes": {Height: 4},
		"too many": {Tubes: make([]colorsort.Tube, 5000)},
		"too tall": {Tubes: make([]colorsort.Tube, 1), Height: 1 << 30},
	} {
		if _, err := render.Draft(d, render.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one that says %q", err, want)
		}
	}
}

package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

const fourteenTubes = `
blue orange violet brown
lime brown blue yellow
yellow violet pink cyan
yellow orange gray orange
red yellow green gray
brown violet brown gray
lime violet pink lime
green blue cyan sky
sky red pink sky
red red green cyan
sky blue gray pink
green orange lime cyan
*
*`

func fortySteps(tb testing.TB) (*colorsort.Board, solver.Result) {
	tb.Helper()
	board := parse(tb, fourteenTubes)
	res := solve(tb, board)
	if len(res.Moves) != 40 {
		tb.Fatalf("the board takes %d steps, want 40", len(res.Moves))
	}
	return board, res
}

func parse(tb testing.TB, text string) *colorsort.Board {
	tb.Helper()
	board, err := colorsort.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return board
}

func solve(tb testing.TB, p solver.Puzzle) solver.Result {
	tb.Helper()
	res, err := solver.Solve(tb.Context(), p, solver.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return res
}

func onlySheet(tb testing.TB, p solver.Puzzle, res solver.Result, opts render.Options) []byte {
	tb.Helper()
	sheets, err := render.Sheet(p, res, opts)
	if err != nil || len(sheets) != 1 {
		tb.Fatalf("got %d sheets and error %v, want one sheet", len(sheets), err)
	}
	return sheets[0]
}

func frame(tb testing.TB, p solver.Puzzle, next []solver.Move, opts render.Options) []byte {
	tb.Helper()
	file, err := render.Frame(p, next, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func animation(tb testing.TB, p solver.Puzzle, moves []solver.Move) []byte {
	tb.Helper()
	file, err := render.Animation(p, moves, render.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

// decode also checks what holds for every picture.
func decode(tb testing.TB, file []byte) *image.Paletted {
	tb.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	img := decoded.(*image.Paletted)
	long, short := max(img.Rect.Dx(), img.Rect.Dy()), min(img.Rect.Dx(), img.Rect.Dy())
	if long > 2560 || long > 3*short+3 {
		tb.Errorf("the picture is %v", img.Rect.Size())
	}
	if !img.Opaque() {
		tb.Error("the picture is not opaque")
	}
	return img
}

// census counts the pixels of one colour, and finds their bounds.
func census(img *image.Paletted, want color.RGBA) (count int, bounds image.Rectangle) {
	index := slices.Index(img.Palette, color.Color(want))
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:img.Rect.Dx()]
		if n := bytes.Count(row, []byte{byte(index)}); index >= 0 && n > 0 {
			count += n
			bounds = bounds.Union(image.Rect(bytes.IndexByte(row, byte(index)), y, bytes.LastIndexByte(row, byte(index))+1, y+1))
		}
	}
	return count, bounds
}

func count(img *image.Paletted, want color.RGBA) int {
	n, _ := census(img, want)
	return n
}

// where returns the bounds of a colour, which the picture must have.
func where(tb testing.TB, img *image.Paletted, want color.RGBA) image.Rectangle {
	tb.Helper()
	n, bounds := census(img, want)
	if n == 0 {
		tb.Fatalf("the picture has no pixel of %v", want)
	}
	return bounds
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// shuttle returns a board of the given size with two empty tubes, and moves
// that carry one colour to and fro between those.
func shuttle(tb testing.TB, tubes, height, steps int) (*colorsort.Board, []solver.Move) {
	tb.Helper()
	colors := tubes - 2
	draft := colorsort.Draft{Height: height, Tubes: make([]colorsort.Tube, tubes)}
	for t := range colors {
		for level := range height {
			draft.Tubes[t].Colors = append(draft.Tubes[t].Colors, fmt.Sprint("c", (t+level)%colors+1))
		}
	}
	board, err := colorsort.New(draft)
	if err != nil {
		tb.Fatal(err)
	}
	moves := []solver.Move{colorsort.Pour(0, colors)}
	for i := range steps - 1 {
		moves = append(moves, colorsort.Pour(colors+i%2, colors+1-i%2))
	}
	return board, moves
}

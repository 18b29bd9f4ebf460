package render_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"strings"
	"sync"
	"testing"

	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/kinds"
)

func TestEveryKindIsDrawn(t *testing.T) {
	for _, kind := range kinds.All() {
		t.Run(kind.Name, func(t *testing.T) {
			readings, err := kind.Read(kind.Example)
			if err != nil {
				t.Fatal(err)
			}
			p := readings[0].Puzzle
			res := solve(t, p)
			decode(t, onlySheet(t, p, res, render.Options{}))
			decode(t, frame(t, p, res.Moves, render.Options{}))
			if !testing.Short() {
				decodeFilm(t, animation(t, p, res.Moves))
			}
		})
	}
}

type strangePuzzle struct{ solver.Puzzle }

func (strangePuzzle) Kind() string { return "chess" }

func TestWhatCannotBeDrawnIsAnError(t *testing.T) {
	board := parse(t, "a b / b a / *")
	for want, tc := range map[string]struct {
		p     solver.Puzzle
		moves []solver.Move
	}{
		"no puzzle":       {},
		`"chess"`:         {p: strangePuzzle{}},
		"tube 2 is full":  {board, []solver.Move{colorsort.Pour(0, 2), colorsort.Pour(2, 1)}},
		"names two tubes": {board, []solver.Move{"e2e4"}},
	} {
		_, sheetErr := render.Sheet(tc.p, solver.Result{Status: solver.Solved, Moves: tc.moves}, render.Options{})
		_, frameErr := render.Frame(tc.p, tc.moves, render.Options{})
		_, filmErr := render.Animation(tc.p, tc.moves, render.Options{})
		for _, err := range []error{sheetErr, frameErr, filmErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got error %v, want one that says %s", err, want)
			}
		}
	}
	if _, err := render.Sheet(board, solver.Result{Solutions: []solver.Move{"x"}}, render.Options{}); err == nil {
		t.Error("an illegal solution was drawn")
	}
}

func TestEachVerdictHasItsOwnSheet(t *testing.T) {
	board := parse(t, "a b / b a / *")
	moves := solve(t, board).Moves
	seen := map[string]solver.Result{}
	for _, res := range []solver.Result{
		{Status: solver.Solved, Moves: moves, Optimal: true},
		{Status: solver.Solved, Moves: moves},
		{Status: solver.Solved, Moves: moves, LowerBound: 2},
		{Status: solver.Uncover, Moves: moves[:1]},
		{Status: solver.Uncover, Moves: moves[:1], Gamble: true},
		{Status: solver.Uncover},
		{Status: solver.AlreadySolved},
		{Status: solver.Unsolvable},
		{Status: solver.GaveUp},
	} {
		file := onlySheet(t, board, res, marked)
		where(t, decode(t, file), colorA)
		if other, ok := seen[string(file)]; ok {
			t.Errorf("%+v looks just like %+v", res, other)
		}
		seen[string(file)] = res
	}
}

// panels counts the cards on a sheet by their top left corners.
func panels(img *image.Paletted) int {
	page, card := uint8(img.Palette.Index(theme.Page)), uint8(img.Palette.Index(theme.Panel))
	edge := bytes.Repeat([]byte{card}, 150)
	gap := bytes.Repeat([]byte{page}, 150)
	found := 0
	for y := 3; y < img.Rect.Dy(); y++ {
		above, row := img.Pix[(y-3)*img.Stride:], img.Pix[y*img.Stride:][:img.Stride]
		before := img.Pix[(y-1)*img.Stride:]
		for x := 1; x+len(edge) < len(row); x++ {
			if row[x] == card && row[x-1] != card && bytes.HasPrefix(row[x:], edge) && bytes.HasPrefix(above[x:], gap) && bytes.HasPrefix(before[x:], gap) {
				found++
			}
		}
	}
	return found
}

func TestSheetsHaveStartStepsAndEnd(t *testing.T) {
	for _, tc := range []struct{ tubes, height, steps, sheets, panels int }{
		{4, 2, 1, 1, 3},
		{14, 4, 40, 1, 42},
		{14, 4, 60, 2, 62},
		{44, 4, 150, 7, 77},    // two steps a panel
		{64, 16, 1000, 10, 20}, // what fits
	} {
		if tc.sheets > 1 && testing.Short() {
			continue
		}
		board, moves := shuttle(t, tc.tubes, tc.height, tc.steps)
		sheets, err := render.Sheet(board, solver.Result{Status: solver.Solved, Moves: moves}, render.Options{})
		if err != nil {
			t.Fatal(err)
		}
		total, size := 0, 0
		for _, sheet := range sheets {
			total, size = total+panels(decode(t, sheet)), size+len(sheet)
		}
		if len(sheets) != tc.sheets || total != tc.panels || size > 8<<20 {
			t.Errorf("%+v: got %d panels on %d sheets of %d bytes", tc, total, len(sheets), size)
		}
	}
}

func TestFrameNumbersFromFirstStep(t *testing.T) {
	board, moves := shuttle(t, 4, 2, 2)
	from := func(first int) []byte { return frame(t, board, moves, render.Options{FirstStep: first}) }
	if !bytes.Equal(from(0), from(1)) || bytes.Equal(from(1), from(5)) {
		t.Error("FirstStep 0 should equal 1 and differ from 5")
	}
}

func TestConcurrentPicturesEqualSerialOnes(t *testing.T) {
	board := parse(t, "a b c / b c a / c a b / * / *")
	moves := solve(t, board).Moves
	var want [][]byte
	for n := range 4 {
		want = append(want, frame(t, board, moves[:n], marked))
	}
	var wg sync.WaitGroup
	for n := range 8 {
		wg.Go(func() {
			if got, err := render.Frame(board, moves[:n%4], marked); err != nil || !bytes.Equal(got, want[n%4]) {
				t.Errorf("frame %d differs, with error %v", n, err)
			}
		})
	}
	wg.Wait()
}

// decodeFilm also checks what holds for every animation.
func decodeFilm(tb testing.TB, file []byte) *gif.GIF {
	tb.Helper()
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	if len(file) >= 2_000_000 || film.LoopCount != 0 || !film.Image[0].Opaque() {
		tb.Errorf("the GIF has %d bytes and loop count %d, or starts transparent", len(file), film.LoopCount)
	}
	return film
}

func lastPicture(film *gif.GIF) *image.RGBA {
	screen := image.NewRGBA(film.Image[0].Rect)
	for _, part := range film.Image {
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
	}
	return screen
}

func TestAnimationEndsOnTheSortedBoard(t *testing.T) {
	water := parse(t, "* red / blue blue / * red")
	for _, board := range []*colorsort.Board{water, water.WithRules(colorsort.Ball)} {
		moves := solve(t, board).Moves
		end, err := solver.Replay(board, moves)
		if err != nil {
			t.Fatal(err)
		}
		film := decodeFilm(t, animation(t, board, moves))
		if len(film.Image) < 5*len(moves) {
			t.Errorf("%d frames cannot show %d moves in motion", len(film.Image), len(moves))
		}
		got, want := lastPicture(film), lastPicture(decodeFilm(t, animation(t, end, nil)))
		// The caption and the progress bar differ, and edges may by a shade.
		for y := got.Rect.Dy() / 6; y < got.Rect.Dy()-10; y++ {
			for x := range got.Rect.Dx() {
				if d := int(got.RGBAAt(x, y).G) - int(want.RGBAAt(x, y).G); d < -40 || d > 40 {
					t.Fatalf("the last frame has %v at %d, %d, want %v", got.At(x, y), x, y, want.At(x, y))
				}
			}
		}
	}
}

func TestAnimationKeepsOnlyWhatChanges(t *testing.T) {
	if testing.Short() {
		t.Skip("draws hundreds of frames")
	}
	board, res := fortySteps(t)
	film := decodeFilm(t, animation(t, board, res.Moves))
	pixels := 0
	for _, part := range film.Image {
		pixels += len(part.Pix)
	}
	if whole := len(film.Image) * len(film.Image[0].Pix); len(film.Image) < 8*40 || pixels > whole/2 {
		t.Errorf("%d frames hold %d of %d pixels", len(film.Image), pixels, whole)
	}
}

func TestAnimationOfTheLargestBoardStaysSmall(t *testing.T) {
	if testing.Short() {
		t.Skip("draws hundreds of frames")
	}
	board, moves := shuttle(t, 64, 16, 3000)
	if film := decodeFilm(t, animation(t, board, moves)); len(film.Image) < 50 {
		t.Errorf("only %d frames are left", len(film.Image))
	}
}

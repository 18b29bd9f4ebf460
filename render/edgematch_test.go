package render_test

import (
	"bytes"
	"image/gif"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/edgematch"
)

func TestEdgeMatchSidesAreDrawnWhereTheyLie(t *testing.T) {
	set := parseAs(t, edgematch.Kind(), "RH GT BH YT\n"+strings.Repeat("OH OH OH OH\n", 3))
	swatches := palette.Assign([]string{"r", "g", "b", "y", "o"}, nil)
	turned, err := set.Apply("2r0 3r0 4r0 1r1")
	if err != nil {
		t.Fatal(err)
	}
	// Each colour's place, in eighths of the picture's width.
	for p, want := range map[solver.Puzzle]map[string][2]int{
		set:    {"r": {2, 0}, "g": {3, 2}, "b": {2, 3}, "y": {0, 2}},
		turned: {"y": {5, 4}, "r": {7, 5}, "g": {5, 7}, "b": {4, 5}},
	} {
		img := decode(t, frame(t, p, nil, render.Options{}))
		for name, place := range want {
			at, _ := centroid(img, swatches[name].Color)
			if at = at.Mul(8).Div(img.Rect.Dx()); [2]int{at.X, at.Y} != place {
				t.Errorf("%s is at %v, want %v\n%v", name, at, place, p)
			}
		}
	}
}

func TestEdgeMatchSheetAndAnimation(t *testing.T) {
	set := parseAs(t, edgematch.Kind(), edgematch.Kind().Example)
	res := solve(t, set)
	solved := onlySheet(t, set, res, render.Options{})
	if bytes.Equal(decode(t, solved).Pix[1080*200:], decode(t, onlySheet(t, set, solver.Result{Status: solver.Unsolvable}, render.Options{})).Pix[1080*200:]) {
		t.Error("the solution shows the cards as typed")
	}
	if testing.Short() {
		return
	}
	film, err := gif.DecodeAll(bytes.NewReader(animation(t, set, res.Solutions[:1])))
	if err != nil || len(film.Image) < 10 {
		t.Errorf("error %v, or too few frames", err)
	}
}

func BenchmarkEdgeMatchSheet(b *testing.B) {
	set := parseAs(b, edgematch.Kind(), edgematch.Kind().Example)
	res := solve(b, set)
	for b.Loop() {
		onlySheet(b, set, res, render.Options{})
	}
}

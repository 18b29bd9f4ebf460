package edgematch

import (
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/edgematch"
)

func TestEdgeMatchWords(t *testing.T) {
	set, err := edgematch.Parse(strings.Repeat("red-head red-tail 🐢H 🐢T\n", 4))
	if err != nil {
		t.Fatal(err)
	}
	const move = "3r1 1r0 4r2 2r3"
	want := []string{"Row 1: card 3 (90° clockwise), card 1 (not turned)", "Row 2: card 4 (180°), card 2 (90° anticlockwise)"}
	if got := say.English.SayEach(arrangement(set, move).Rows); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := arrangement(set, "1r0").Rows; got != nil {
		t.Errorf("an illegal move gave %q", got)
	}
	for want, res := range map[string]solver.Result{
		"1 unique solution":           {Solutions: []solver.Move{move}, Optimal: true},
		"at least 2 unique solutions": {Solutions: []solver.Move{move, move}},
		"":                            {Status: solver.Unsolvable},
	} {
		if got := summarise(set, res); got.Length.String() != want || !strings.HasSuffix(got.Legend.String(), " = 🐢") {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

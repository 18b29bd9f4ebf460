package sokoban

import (
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/kittest"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

func TestSokobanGoesBoxByBox(t *testing.T) {
	level, err := sokoban.Parse("#######\n#-----#\n#@$---#\n#-$-.-#\n#---.-#\n#######")
	if err != nil {
		t.Fatal(err)
	}
	moves := []solver.Move{"R", "R", "urD", "D", "ullldR", "u"}
	kittest.Steps(t, Kit(), level, moves, "box C3 -> E5: right 2, down 2", "box C4 -> D4: right 1", "walk to C3")
	kittest.Steps(t, Kit(), level, []solver.Move{"RldR"}, "2 pushes of several boxes")
	kittest.Steps(t, Kit(), level, []solver.Move{"L", ""}, "L", "")
	if got := summarise(level, solver.Result{Moves: moves[:3]}); got.Length.String() != "3 pushes, 5 moves" || got.Copy != "RRurD" {
		t.Errorf("got %+v", got)
	}
}

func TestColumn(t *testing.T) {
	for x, want := range map[int]string{0: "A", 25: "Z", 26: "AA", 63: "BL"} {
		if got := columnName(x); got != want {
			t.Errorf("column %d is %s, want %s", x, got, want)
		}
	}
}

package sokoban

import (
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

func TestApply(t *testing.T) {
	const start = "#######|#-----#|#$@$-.#|#-$$..#|#----.#|#######"
	for _, test := range []struct{ move, want, fault string }{
		{move: "u", want: "#######|#-@---#|#$-$-.#|#-$$..#|#----.#|#######"},
		{move: "RR", want: "#######|#-----#|#$--@*#|#-$$..#|#----.#|#######"},
		{move: "urrdd", want: "#######|#-----#|#$-$-.#|#-$$+.#|#----.#|#######"},
		{move: "", fault: "empty"},
		{move: "uu", fault: "can't go up: a wall"},
		{move: "L", fault: "wall behind the box"},
		{move: "urrddL", fault: "another box"},
		{move: "U", fault: "no box"},
		{move: "r", fault: "capital R"},
		{move: "ux", fault: "'x' is not a move"},
		{move: "é", fault: "not a move"},
	} {
		l := mustParse(t, start)
		got, err := l.Apply(solver.Move(test.move))
		switch {
		case test.fault != "":
			if err == nil || !strings.Contains(err.Error(), test.fault) {
				t.Errorf("Apply(%q): error %v, want one with %q", test.move, err, test.fault)
			}
		case err != nil || got.String() != lines(test.want):
			t.Errorf("Apply(%q) = %v, %v; want %s", test.move, got, err, test.want)
		}
		if l.String() != lines(start) {
			t.Errorf("Apply(%q) changed its level", test.move)
		}
	}
}

func lines(s string) string { return strings.ReplaceAll(s, "|", "\n") }

func TestSquares(t *testing.T) {
	l := mustParse(t, "  #####|###+$ #|#*#####|###")
	if w, h := l.Size(); w != 7 || h != 4 {
		t.Errorf("Size = %d, %d", w, h)
	}
	if x, y := l.Pusher(); x != 3 || y != 1 {
		t.Errorf("Pusher = %d, %d", x, y)
	}
	for _, want := range []struct {
		x, y   int
		square Square
		box    bool
	}{
		{0, 0, Outside, false}, {2, 0, Wall, false}, {3, 1, Goal, false}, {4, 1, Floor, true}, {5, 1, Floor, false},
		{1, 2, Goal, true}, {5, 3, Outside, false}, {-1, 1, Outside, false}, {7, 1, Outside, false}, {0, 4, Outside, false},
	} {
		if square, box := l.At(want.x, want.y), l.Box(want.x, want.y); square != want.square || box != want.box {
			t.Errorf("got %v, %v; want %+v", square, box, want)
		}
	}
}

package rushhour

import (
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

// turned returns a grid a quarter turn clockwise.
func turned(grid string) string {
	rows := strings.Split(grid, "\n")
	columns := make([]string, len(rows[0]))
	for _, row := range slices.Backward(rows) {
		for col := range columns {
			columns[col] += row[col : col+1]
		}
	}
	return strings.Join(columns, "\n")
}

func TestATurnedBoardTakesAsManyMoves(t *testing.T) {
	for _, grid := range []string{example, walled, "XX.B.\n...B.\n.....", "XXBB\n....\n....", "..XX\n....\n...."} {
		want := mustSolve(t, mustParse(t, grid), solver.Options{})
		for _, side := range []string{"bottom", "left", "top"} {
			grid = turned(grid)
			text := "exit: " + side + "\n" + grid
			b := mustParse(t, text)
			if b.String() != text || exitNames[b.Exit()] != side {
				t.Errorf("%q came back as %q, with the exit %s", text, b, b.Exit())
			}
			if got := mustSolve(t, b, solver.Options{}); got.Status != want.Status || len(got.Moves) != len(want.Moves) {
				t.Errorf("%q: %v, want as many as %v", text, got, want)
			}
		}
	}
}

func TestMovesAreAsThePlayerSeesThem(t *testing.T) {
	got := mustSolve(t, mustParse(t, "Exit: UP\nBB.\n.X.\n.X.\n..."), solver.Options{})
	if got.Status != solver.Unsolvable {
		t.Errorf("a car that cannot clear the column gave %v", got)
	}
	got = mustSolve(t, mustParse(t, "exit: top\nBB.\nX..\nX.."), solver.Options{})
	if want := []solver.Move{"B right 1", "X up 1"}; !slices.Equal(got.Moves, want) {
		t.Errorf("got %v, want %v", got.Moves, want)
	}
}

func TestAWrongExitIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"exit: north\n" + example: "write exit: left, right, top or bottom",
		"exit: top\n" + example:   "car X is the target, so it must be vertical",
		"exit: left":              "there is no board",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

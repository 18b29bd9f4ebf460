package rushhour

import (
	"testing"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

func TestRushHourWords(t *testing.T) {
	for _, c := range []struct {
		board          string
		moves          []solver.Move
		first          string
		length, legend string
	}{
		{"XX. / ...", []solver.Move{"Xr"}, "X right 1", "1 move, 1 square", ""},
		{"..車. / XX車. / .... / ....", []solver.Move{"車 down 2", "X right 2"}, "車 down 2", "2 moves, 4 squares", "#2 = 車"},
		{"A4:horizontal:2", []solver.Move{"1 right 4"}, "car 1 right 4", "1 move, 4 squares", ""},
	} {
		board, err := rushhour.Parse(c.board)
		if err != nil {
			t.Fatal(err)
		}
		if got := narrate(board, c.moves); len(got) != len(c.moves) || got[0].Text.String() != c.first {
			t.Errorf("%s: got steps %v", c.board, got)
		}
		if got := summarise(board, solver.Result{Status: solver.Solved, Moves: c.moves}); got.Length.String() != c.length || got.Legend.String() != c.legend {
			t.Errorf("%s: got %+v", c.board, got)
		}
	}
}

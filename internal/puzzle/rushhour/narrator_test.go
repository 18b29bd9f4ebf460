package rushhour

import (
	"image/color"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/testkit/kittest"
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

func TestStepsOfAPicturedBoardSayWhereTheCarIs(t *testing.T) {
	board, err := rushhour.Parse("..B. / XXB. / .... / ....")
	if err != nil {
		t.Fatal(err)
	}
	moves, look := []solver.Move{"B down 2", "B up 1"}, puzzle.Look{Colors: map[string]color.RGBA{"X": {}}}
	kittest.Steps(t, Kit().As(look), board, moves, "B down 2 (row 1, column 3)", "B up 1 (row 3, column 3)")
	kittest.Steps(t, Kit().As(puzzle.Look{}), board, moves, "B down 2", "B up 1")
}

func TestTheTerminalAndThePromptShowTheExit(t *testing.T) {
	for _, c := range []struct{ board, drawn, prompt string }{
		{".XX. / ....", "│ .   X   X   .   → exit\n", "right edge"},
		{"exit: left / .XX. / ....", "exit ← .   X   X   .  │\n     │ .", "left edge"},
		{"exit: top / .. / .X / .X / ..", "     exit\n╭──── ↑  ╮\n", "top edge"},
		{"exit: bottom / .. / .X / .X / ..", "╰──── ↓  ╯\n     exit\n", "bottom edge"},
	} {
		board, err := rushhour.Parse(c.board)
		if err != nil {
			t.Fatal(err)
		}
		drawn, prompt := drawText(puzzle.Screen{}, board, ""), puzzle.Game{Kit: Kit(), Start: board}.Prompt().String()
		if !strings.Contains(drawn, c.drawn) || strings.Count(drawn, "exit") != 1 || !strings.Contains(prompt, c.prompt) {
			t.Errorf("%s:\n%s%s", c.board, drawn, prompt)
		}
	}
}

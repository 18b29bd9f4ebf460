package chat

import (
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// win stores and shows a finished game. Measuring it against the shortest solution
// may take a long search, and then comes afterwards.
func win(x *exchange, g *game) error {
	aided, err := x.records.aided(g.Start.Text)
	if err != nil {
		return err
	}
	g.Helped = g.Helped || aided
	made := g.state().Length()
	if mine := (score{Name: x.ev.Origin.UserName, Length: made, Helped: g.Helped}); g.Race != "" && (g.Best == nil || mine.compare(*g.Best) < 0) {
		g.Best = &mine
	}
	if err := enterDaily(x, g); err != nil {
		return err
	}
	var status say.Text
	if best, err := x.engine.Solve(x.ctx, g.start, false); err == nil {
		status = comparison(made, best.Result)
	} else if !x.postpone(err, sequel{Task: taskScore, Code: g.code}) {
		return err
	}
	if err := showGame(x, g, status); err != nil {
		return err
	}
	return enterRace(x, g)
}

// showScore adds the comparison to a win, unless the player has played on since.
func showScore(x *exchange, g *game) error {
	if g.Event != x.ev.ID {
		return nil
	}
	best, err := x.engine.Solve(x.ctx, g.start, false)
	if err != nil {
		return err
	}
	return showGame(x, g, comparison(g.state().Length(), best.Result))
}

func comparison(made int, best solver.Result) say.Text {
	switch shortest := len(best.Moves); {
	case made <= best.LowerBound:
		return say.New("game.shortest_possible")
	case best.Optimal:
		return say.New("game.shortest_takes", "Moves", shortest)
	case best.Status == solver.Solved && shortest < made:
		return say.New("game.shortest_found_takes", "Moves", shortest)
	}
	return say.New("game.nothing_shorter")
}

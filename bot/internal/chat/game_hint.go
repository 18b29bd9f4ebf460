package chat

import (
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// gameHint answers a game's Hint. The player may go on moving while it is sought.
func gameHint(x *exchange, g *game) error {
	g.Selected, g.Paused, g.Event = "", false, x.ev.ID
	if err := x.records.markAided(g.Start.Text); err != nil {
		return err
	}
	err := showGameHint(x, g)
	if !x.postpone(err, sequel{Task: taskGameHint, Code: g.code}) {
		return err
	}
	if err := x.records.saveGame(g); err != nil {
		return err
	}
	return focusOnGame(x, g)
}

// lateGameHint gives a hint for the game as it is by now.
func lateGameHint(x *exchange, g *game) error {
	if g.Paused || g.won() {
		return puzzle.Refuse(say.New("game.hint_not_needed"))
	}
	return showGameHint(x, g)
}

func showGameHint(x *exchange, g *game) error {
	hint, err := g.state().Hint(desk{x: x}.Solve)
	if err != nil {
		return err
	}
	g.Hint = hint
	if err := showGame(x, g, say.Text{}); err != nil {
		return err
	}
	if ev := x.ev; ev.Type == message.Said && ev.Origin.Message != "" && !ev.Origin.Group {
		x.replies.tell(hint.Text) // the game may have scrolled out of sight
	}
	return nil
}

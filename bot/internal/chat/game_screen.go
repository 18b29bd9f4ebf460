package chat

import (
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// showGame stores a game and edits its message. Typed moves and a bare /hint go
// there from now on.
func showGame(x *exchange, g *game, status say.Text) error {
	g.Paused = false
	s, err := gameScreen(x, g, status)
	if err != nil {
		return err
	}
	if err := storeAndShow(x, g, s); err != nil {
		return err
	}
	return focusOnGame(x, g)
}

func focusOnGame(x *exchange, g *game) error {
	return x.records.remember(func(p *profile) { p.Game, p.Latest, p.Hinted, p.Degree = g.code, "", "", whetherSolvable })
}

func storeAndShow(x *exchange, g *game, s *screen) error {
	if err := x.records.saveGame(g); err != nil {
		return err
	}
	// A sequel and a tap can each show the game at the same moment.
	revision := message.Revision{Of: games + g.code, Number: g.Revision}
	switch {
	case x.ev.Type == message.Pressed && x.replies.alone():
		s.revision = revision
		return x.replies.update(s)
	case x.ev.Type == message.Said && g.Site.Room == x.ev.Origin.Room() && x.ev.Origin.Message != "":
		s.revision = revision
		x.replies.post(g.Site, s)
		return nil
	}
	return x.replies.open(s) // a command from a menu must be answered by a message of its own
}

func gameScreen(x *exchange, g *game, status say.Text) (*screen, error) {
	s, state := x.replies.newScreen(), g.state()
	undo := newButton(say.New("button.undo"), opGameUndo, g.code).withKeys("Backspace")
	restart := newButton(say.New("button.restart"), opGameRestart, g.code)
	if state.Position().Solved() {
		s.add(message.Bold, say.New("game.won", "Length", g.length())).add(message.Plain, status)
		if g.Daily != nil {
			g.Daily.boast(x, s, g)
		}
		s.row(undo, restart)
		if g.kit.Generate != nil {
			s.row(newButton(say.New("button.new_game"), opGameNew, g.code).asMain())
		}
		return s, drawGame(x, s, g, nil)
	}
	s.add(message.Bold, say.New("game.so_far", "Kind", g.kit.Label(), "Length", g.length()))
	// A small screen shows only the words next to the picture, so the hint comes last.
	s.add(message.Plain, status).add(message.Plain, state.Prompt()).add(message.Bold, g.Hint.Text)
	for _, keys := range state.Keys() {
		var row []button
		for _, key := range keys {
			row = append(row, newButton(key.Label, opGameKey, g.code, key.Input).withKeys(key.Keyboard...))
		}
		s.row(row...)
	}
	perRow := message.MaxButtonsPerRow
	if len(s.buttons)+2 <= s.mostRows { // on two rows their labels fit a phone
		perRow = 3
	}
	controls := []button{undo, restart, newButton(say.New("button.hint"), opGameHint, g.code),
		newButton(say.New("button.solve_from_here"), opGameSolve, g.code),
		newButton(say.New("button.leave"), opGameLeave, g.code).withKeys("Escape")}
	switch inGroup := x.ev.Origin.Group; {
	case inGroup && perRow < len(controls): // and so there is room for one more
		controls = append(controls, newButton(say.New("button.type_moves"), opGameType, g.code).withForm(message.LineForm))
	case inGroup:
		s.add(message.Plain, say.New("game.type_after_command", "Command", "/play"+x.ev.Origin.Can.Suffix))
	}
	s.rows(perRow, controls...)
	return s, drawGame(x, s, g, g.Hint.Next)
}

func drawGame(x *exchange, s *screen, g *game, marked []solver.Move) error {
	pic := newPicture(x, s, g.Start.Look, "game", say.New("game.picture", "Length", g.length()))
	pic.Selected = g.state().Picked()
	return pic.frame(g.state().Position(), marked)
}

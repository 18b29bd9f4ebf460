package chat

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
)

// These bound a game's record, and the time to replay it. One move can be long, as
// a walk in Sokoban is with a letter for each step.
const (
	maxGameMoves   = 5000
	maxGameLetters = 100_000
)

var errTooManyLetters = puzzle.Refuse(say.New("game.too_many_steps", "Limit", maxGameLetters))

func letters[S ~string](moves []S) (n int) {
	for _, move := range moves {
		n += len(move)
	}
	return n
}

// play returns the state that one of g's buttons leads to.
func (t tap) play(g *game) (puzzle.Game, error) {
	switch now := g.state(); {
	case t.op == opGameResume:
		return now, nil
	case t.op == opGameRestart:
		if len(now.Moves) > 0 {
			g.Restarted = now.Moves
		}
		return now.Restart(), nil
	case t.op == opGameUndo && len(now.Moves) == 0 && now.Selected == "" && len(g.Restarted) > 0:
		now.Moves, g.Restarted = g.Restarted, nil
		return now, nil
	case t.op == opGameUndo && len(now.Moves) == 0 && now.Selected == "":
		return now, say.Error("game.nothing_to_undo")
	case t.op == opGameUndo:
		return now.Undo(), nil
	default:
		return now.Press(strings.Join(t.args, "_"))
	}
}

// move changes a game's position. An illegal move is explained; those typed
// before it still count.
func move(x *exchange, g *game, play func(*game) (puzzle.Game, error)) error {
	if g.Event != x.ev.ID {
		next, illegal := play(g)
		switch {
		case len(next.Moves) > maxGameMoves:
			return puzzle.Refuse(say.New("game.too_long", "Limit", maxGameMoves))
		case letters(next.Moves) > max(maxGameLetters, letters(g.Moves)):
			return errTooManyLetters
		case illegal != nil && slices.Equal(next.Moves, g.Moves) && next.Selected == g.Selected:
			return puzzle.Refuse(g.kit.Illegal(illegal))
		case illegal != nil:
			x.replies.tell(g.kit.Illegal(illegal))
		}
		g.Hint = g.Hint.Carried(g.state(), next)
		g.Moves, g.Selected, g.Event = next.Moves, next.Selected, x.ev.ID
	}
	if g.won() {
		return win(x, g)
	}
	if len(g.Moves) == 0 && len(g.Restarted) > 0 {
		return showGame(x, g, say.New("game.restarted"))
	}
	return showGame(x, g, say.Text{})
}

// currentGame returns the game that this person last played, or nil if there is
// none or it stands in another chat.
func currentGame(x *exchange) (*game, error) {
	known, err := x.records.profile()
	if err != nil {
		return nil, err
	}
	g, err := x.records.findGame(known.Game)
	if g == nil || err != nil || !x.replies.owns(g.Site) {
		return nil, err
	}
	return g, nil
}

// typedMoves plays a message in the person's current game, if it reads as
// moves or names one of the game's buttons.
func typedMoves(x *exchange) (done bool, err error) {
	g, err := currentGame(x)
	if g == nil || err != nil || overheard(x.ev) {
		return false, err
	}
	text := x.ev.Content.Text
	named := namedButton(text)
	switch {
	case letters(g.kit.Controls(g.start).Split(text)) > maxGameLetters: // "99l" is 99 of them
		return true, errTooManyLetters
	case named == "" && !meantAsMoves(g, text):
		return false, nil
	case x.ev.Edited:
		return true, puzzle.Refuse(say.New("game.edited"))
	case named != "":
		return true, routeGameButton(x, tap{op: named, code: g.code})
	}
	return true, move(x, g, func(g *game) (puzzle.Game, error) { return g.state().Type(text) })
}

// namedButton returns the game's button whose label, in any language, is text.
func namedButton(text string) op {
	switch {
	case puzzle.Echoes(text, say.New("button.undo")):
		return opGameUndo
	case puzzle.Echoes(text, say.New("button.restart")):
		return opGameRestart
	case puzzle.Echoes(text, say.New("button.hint")):
		return opGameHint
	}
	return ""
}

// meantAsMoves tells moves from a puzzle that is sent in mid-game. The readers forgive
// so much that many a list of moves also reads as an invalid board. So an invalid
// board wins over the moves only if it is of the game's own kind.
func meantAsMoves(g *game, text string) bool {
	state := g.state()
	if !state.LooksLikeMoves(text) {
		return false
	}
	if state.SurelyMoves(text) {
		return true
	}
	s, deliberate := asPuzzle(text)
	return !deliberate || s.Puzzle == nil && s.Position.Kind != g.kit.Name
}

// asPuzzle reads a text that may also be moves or a correction, and reports
// whether it looks meant as a puzzle, valid or not.
func asPuzzle(text string) (s puzzle.Subject, deliberate bool) {
	readings, err := all.Read(text, "")
	s, _ = salvage(err)
	if err == nil {
		s.Set(readings[0].Puzzle)
	}
	kit, ok := all.Lookup(s.Position.Kind)
	return s, ok && kit.Edits().Deliberate(s)
}

package chat

import (
	"errors"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/play"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/kinds"
)

// currentGame returns the game that this person last played, or nil if there is
// none or it stands in another chat.
func (t *turn) currentGame() (*game, error) {
	known, err := t.profile()
	if err != nil || known.Game == "" {
		return nil, err
	}
	g, err := load[game](t, games+known.Game)
	if g == nil || err != nil || !t.owns(g.Place) {
		return nil, err
	}
	g.code = known.Game
	g.start, err = g.Start.parse()
	return g, err
}

// typedMoves plays a message in the person's current game, if it reads as
// moves or names one of the game's buttons.
func (t *turn) typedMoves() (done bool, err error) {
	g, err := t.currentGame()
	if g == nil || err != nil || t.overheard() {
		return false, err
	}
	text := t.ev.Content.Text
	named := map[string]op{"undo": opGameUndo, "restart": opGameRestart, "hint": opGameHint}[strings.ToLower(strings.TrimSpace(text))]
	switch {
	case named == "" && (!g.state().LooksLikeMoves(text) || isPuzzle(text)):
		return false, nil
	case t.ev.Edited:
		return true, refusal("An edit doesn't change the game. Send moves as a new message, or tap Undo.")
	case named != "":
		return true, t.gamePressed(tap{op: named, code: g.code})
	}
	return true, t.move(g.code, func(now play.Game) (play.Game, error) { return now.Type(text) })
}

// isPuzzle reports whether a text that reads as moves is more likely a puzzle.
// Pours such as "1 2, 2 1" also add up as tubes, but leave no room to pour into.
func isPuzzle(text string) bool {
	readings, err := kinds.Read(text, "")
	if bad, ok := errors.AsType[*colorsort.BoardError](err); ok {
		return slices.ContainsFunc(bad.Draft.Tubes, func(tube colorsort.Tube) bool { return len(tube.Colors) == 0 })
	} else if err != nil {
		return false
	}
	b, ok := readings[0].Puzzle.(*colorsort.Board)
	if !ok {
		return true
	}
	d := b.Draft()
	return slices.ContainsFunc(d.Tubes, func(tube colorsort.Tube) bool { return len(tube.Colors) < d.Height })
}

package chat

import (
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// route hands an event to its feature.
func route(x *exchange) error {
	switch ev := x.ev; {
	case ev.Type == message.Pressed:
		return routeButton(x, ev.Data)
	case ev.Type == message.Queried:
		return answerQuery(x)
	case ev.Data != "" && ev.Origin.Can.ButtonForms:
		return answerForm(x)
	case ev.Command != "forget" && ev.Command != "start":
		return unlessUnchanged(x, routeCommand)
	case ev.Edited:
		return nil // doing it once was enough
	}
	return routeCommand(x)
}

func routeCommand(x *exchange) error {
	if err := supplySlash(x); err != nil {
		return err
	}
	switch x.ev.Command {
	case "", "solve", "fast":
		return request(x, toSolve)
	case "hint":
		return request(x, toHint)
	case "play":
		return request(x, toPlay)
	case "new":
		return newPuzzle(x)
	case "daily":
		return playDaily(x)
	case "stats":
		return showStats(x)
	case "language":
		return chooseLanguage(x, x.ev.Content.Text)
	case "show":
		return showCode(x)
	case "forget":
		return forget(x)
	case "help":
		return help(x)
	case "start": // a button in a group may have led here
		data, _ := cutWord(x.ev.Content.Text)
		if _, ok := parseTap(data); ok && !x.ev.Origin.Group {
			return routeButton(x, data)
		}
		return help(x)
	}
	return puzzle.Refuse(say.New("chat.unknown_command"))
}

func routeButton(x *exchange, data string) error {
	t, ok := parseTap(data)
	switch {
	case !ok:
		return puzzle.ErrExpired
	case t.op == opExample:
		return showExample(x, t.code)
	case t.op == opLanguage:
		return chooseLanguage(x, t.code)
	case t.op.inGame():
		return routeGameButton(x, t)
	}
	e, err := x.records.entry(t.code)
	if err != nil {
		return err
	}
	if t.op.showsMoves() {
		if err := noteAid(x, e); err != nil {
			return err
		}
	}
	switch t.op {
	case opSolution:
		return showPrivately(x, e, max(puzzle.Number(t.args, 0), 0))
	case opConfirm:
		return confirm(x, e)
	case opViewer:
		return openViewer(x, e)
	case opViewerAt:
		return moveViewer(x, e, puzzle.Number(t.args, 0), puzzle.Number(t.args, 1))
	case opAnimation:
		return x.postponeWhole(animate(x, e))
	case opSheets:
		return x.postponeWhole(showSheets(x, e))
	case opHint:
		return hintPressed(x, e, degree(puzzle.Number(t.args, 0)))
	case opDelete:
		return deleteReply(x, e)
	case opPlay:
		return playPressed(x, e)
	case opAsText:
		return giveAsText(x, e)
	case opDraft:
		return pressDraft(x, e, t.args)
	case opTypeFix:
		return askForCorrection(x, e)
	case opDifferent:
		return askForScreenshot(x, e)
	case opAct:
		return act(x, e, t.args)
	}
	return puzzle.ErrExpired
}

func routeGameButton(x *exchange, t tap) error {
	g, err := x.records.game(t.code)
	if err != nil {
		return err
	}
	switch t.op {
	case opGameHint:
		return gameHint(x, g)
	case opGameSolve:
		return solveFromHere(x, g)
	case opGameNew:
		return playAnother(x, g)
	case opGameType:
		return askForMoves(x, g)
	case opGameLeave:
		return leaveGame(x, g)
	}
	return move(x, g, t.play)
}

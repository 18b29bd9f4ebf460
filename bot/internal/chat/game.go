package chat

import (
	"errors"
	"fmt"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/internal/play"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
)

// maxGameMoves bounds a game's record.
const maxGameMoves = 5000

// A game is one person's play of a puzzle, in a message that only they see.
type game struct {
	Start    position      `json:"start"`
	Place    place         `json:"place"`
	Moves    []solver.Move `json:"moves,omitempty"`
	Selected string        `json:"selected,omitempty"`
	// Helped is set once the player has asked for a hint or a solution.
	Helped bool `json:"helped,omitempty"`
	// Event is the last one that changed the game, so that an event handled
	// twice moves once.
	Event string `json:"event,omitempty"`
	// Race is the code of the card that the game came from, if any.
	Race string `json:"race,omitempty"`
	// Best is the player's best win in that race.
	Best *score `json:"best,omitempty"`

	code  string
	start solver.Puzzle
}

func (g *game) state() play.Game {
	return play.Game{Start: g.start, Moves: g.Moves, Selected: g.Selected}
}

func (g *game) length() string { return narrate.TermsFor(g.start).Length(g.state().Length()) }

// explain words an illegal move, without giving a colour's name a capital.
func (g *game) explain(illegal error) string {
	if first, _ := cutWord(illegal.Error()); hasColor(g.start, first) {
		return sentence("the " + illegal.Error())
	}
	return sentence(illegal.Error())
}

// startPlaying answers /play: with a game, or in a group with a card from
// which each person gets their own.
func (t *turn) startPlaying(e *entry) error {
	if err := checkPlayable(e); err != nil {
		return err
	}
	if e.Place.Public {
		return t.postRace(e)
	}
	return t.startGame(e, e.Place)
}

func (t *turn) playPressed(e *entry) error {
	if err := checkPlayable(e); err != nil {
		return err
	}
	at, err := t.ownPlace()
	if err != nil {
		return err
	}
	e.Notes = nil // the reply with the button has them
	return t.startGame(e, at)
}

func checkPlayable(e *entry) error {
	switch {
	case e.puzzle == nil:
		return errNoBoard
	case !play.Playable(e.puzzle):
		return refusal("That one can't be played here. Colour sort without hidden cells, Rush Hour and Sokoban can.")
	case e.puzzle.Solved():
		return refusal("This puzzle is already solved!")
	}
	return nil
}

func (t *turn) startGame(e *entry, at place) error {
	g := &game{Start: e.Position, Place: at, code: newCode(), start: e.puzzle}
	if e.Race {
		g.Race = e.code
	}
	s, err := gameScreen(g, strings.Join(e.Notes, "\n"), nil)
	if err != nil {
		return err
	}
	t.post(at, s)
	if err := save(t, games+g.code, g); err != nil {
		return err
	}
	return t.remember(func(p *profile) { *p = profile{Rules: p.Rules, Game: g.code} })
}

func (t *turn) gamePressed(p tap) error {
	switch p.op {
	case opGameHint:
		return t.gameHint(p.code)
	case opGameSolve:
		return t.solveFromHere(p.code)
	case opGameLeave:
		return t.leaveGame(p.code)
	}
	return t.move(p.code, func(now play.Game) (play.Game, error) {
		switch {
		case p.op == opGameResume:
			return now, nil
		case p.op == opGameRestart:
			return play.Game{Start: now.Start}, nil
		case p.op == opGameUndo && len(now.Moves) == 0 && now.Selected == "":
			return now, errors.New("there is nothing to undo")
		case p.op == opGameUndo:
			return now.Undo(), nil
		}
		return now.Press(strings.Join(p.args, "_"))
	})
}

// changeGame runs change on this person's game and stores the outcome.
func (t *turn) changeGame(code string, change func(*game) error) (changed *game, err error) {
	person := t.ev.Origin.Person()
	err = modify(t, games+code, person, func(g *game) (_ *game, err error) {
		if g == nil || g.Place.Owner != person {
			return nil, refusal("That game has expired. Start another with /play or /new.")
		}
		if g.start, err = g.Start.parse(); err != nil {
			return nil, err
		}
		g.code, changed = code, g
		return g, change(g)
	})
	return changed, err
}

// move changes a game's position. An illegal move is explained; those typed
// before it still count.
func (t *turn) move(code string, change func(play.Game) (play.Game, error)) error {
	var illegal error
	var status string
	g, err := t.changeGame(code, func(g *game) (err error) {
		illegal, status = nil, ""
		if g.Event != t.ev.ID {
			var next play.Game
			if next, illegal = change(g.state()); len(next.Moves) > maxGameMoves {
				return refusal(fmt.Sprintf("A game holds at most %d moves. Undo some, or restart.", maxGameMoves))
			}
			if illegal != nil && len(next.Moves) == len(g.Moves) && next.Selected == g.Selected {
				return refusal(g.explain(illegal))
			}
			g.Moves, g.Selected, g.Event = next.Moves, next.Selected, t.ev.ID
		}
		if g.state().Position().Solved() {
			status, err = t.win(g)
		}
		return err
	})
	if err != nil {
		return err
	}
	if illegal != nil {
		t.tell(g.explain(illegal))
	}
	if err := t.showGame(g, status, nil); err != nil || status == "" {
		return err
	}
	return t.enterRace(g)
}

// win measures a finished game against the shortest solution.
func (t *turn) win(g *game) (string, error) {
	best, err := t.engine.Solve(t.ctx, g.start, false)
	if err != nil {
		return "", err
	}
	made := g.state().Length()
	if mine := (score{Name: t.ev.Origin.UserName, Length: made, Helped: g.Helped}); g.Race != "" && (g.Best == nil || mine.compare(*g.Best) < 0) {
		g.Best = &mine
	}
	switch shortest := len(best.Moves); {
	case made <= best.LowerBound:
		return "That is the shortest possible!", nil
	case best.Optimal:
		return fmt.Sprintf("The shortest takes %d.", shortest), nil
	case best.Status == solver.Solved && shortest < made:
		return fmt.Sprintf("The shortest that I found takes %d.", shortest), nil
	}
	return "I found nothing shorter.", nil
}

func (t *turn) gameHint(code string) error {
	var hint play.Hint
	g, err := t.changeGame(code, func(g *game) (err error) {
		g.Helped, g.Selected = true, ""
		hint, err = g.state().Hint(func(p solver.Puzzle) (solver.Result, error) {
			out, err := t.engine.Solve(t.ctx, p, false)
			return out.Result, err
		})
		return err
	})
	if err != nil {
		return err
	}
	if t.ev.Type == message.Said && t.ev.Origin.Message != "" && !t.ev.Origin.Group {
		t.tell(hint.Text) // the game may have scrolled out of sight
	}
	return t.showGame(g, hint.Text, hint.Next)
}

func (t *turn) solveFromHere(code string) error {
	at, err := t.ownPlace()
	if err != nil {
		return err
	}
	var e *entry
	_, err = t.changeGame(code, func(g *game) error {
		g.Helped = true
		e = newEntry(g.state().Position(), at)
		e.Position.Look = g.Start.Look
		return t.solve(e)
	})
	if err != nil {
		return err
	}
	return t.showSolution(e)
}

// leaveGame frees the keyboard and typed messages. The game can be resumed.
func (t *turn) leaveGame(code string) error {
	g, err := t.changeGame(code, func(g *game) error { g.Selected = ""; return nil })
	if err != nil {
		return err
	}
	s, err := gameScreen(g, "", nil)
	if err != nil {
		return err
	}
	s.blocks, s.buttons = []message.Block{{Style: message.Bold, Text: "Game paused after " + g.length() + "."}}, nil
	s.row(button("Resume", opGameResume, code))
	if err := t.update(s); err != nil {
		return err
	}
	return t.remember(func(p *profile) {
		if p.Game == code {
			p.Game = ""
		}
	})
}

// showGame edits the game's message, and sends typed moves and a bare /hint there
// from now on.
func (t *turn) showGame(g *game, status string, marked []solver.Move) error {
	s, err := gameScreen(g, status, marked)
	switch {
	case err != nil:
		return err
	case t.ev.Type == message.Pressed:
		err = t.update(s)
	case t.owns(g.Place) && t.ev.Origin.Message != "":
		t.post(g.Place, s)
	default: // a command from a menu must be answered by a message of its own
		err = t.open(s)
	}
	if err != nil {
		return err
	}
	return t.remember(func(p *profile) { p.Game, p.Hinted, p.Degree = g.code, "", whetherSolvable })
}

func gameScreen(g *game, status string, marked []solver.Move) (screen, error) {
	var s screen
	state := g.state()
	now := state.Position()
	undo := button("Undo", opGameUndo, g.code).WithKeys("d", "Backspace")
	restart := button("Restart", opGameRestart, g.code)
	if now.Solved() {
		s.add(message.Bold, "Solved in "+g.length()+"!")
		s.add(message.Plain, status)
		s.row(undo, restart)
	} else {
		s.add(message.Bold, g.Start.title()+": "+g.length()+" so far")
		s.add(message.Plain, status)
		s.add(message.Plain, state.Prompt())
		if g.Place.Whispered {
			s.add(message.Plain, "Here, typed moves go after /play.")
		}
		for _, keys := range state.Keys() {
			row := make([]message.Button, len(keys))
			for i, key := range keys {
				row[i] = button(key.Label, opGameKey, g.code, key.Input).WithKeys(key.Keyboard...)
			}
			s.row(row...)
		}
		controls := []message.Button{
			undo, restart, button("Hint", opGameHint, g.code),
			button("Solve from here", opGameSolve, g.code), button("Leave", opGameLeave, g.code).WithKeys("Escape"),
		}
		if len(s.buttons)+2 <= message.MaxButtonRows { // on two rows their labels fit a phone
			s.row(controls[:3]...)
			controls = controls[3:]
		}
		s.row(controls...)
	}
	opts := g.Start.Look.options()
	opts.Selected = g.Selected
	png, err := render.Frame(now, marked, opts)
	s.picture("game", "The position after "+g.length(), png)
	return s, err
}

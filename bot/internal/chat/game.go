package chat

import (
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A game is one person's play of a puzzle, in a message that only they see.
type game struct {
	Start    puzzle.Position `json:"start"`
	Site     site            `json:"place"`
	Moves    []solver.Move   `json:"moves,omitempty"`
	Selected string          `json:"selected,omitempty"`
	// Restarted holds the moves that Restart took back, for Undo to bring back.
	Restarted []solver.Move `json:"restarted,omitempty"`
	// Hint stays on show until it is followed.
	Hint puzzle.Hint `json:"hint,omitzero"`
	// Order is what a generated puzzle was asked to be. New game asks for the same.
	Order order `json:"order,omitzero"`
	// Daily is set if the game began on the day when it was the daily puzzle.
	Daily *attempt `json:"daily,omitempty"`
	// Helped is set at a win, if the player has had help with this puzzle.
	Helped bool `json:"helped,omitempty"`
	// Event is the last one that changed the game, so that an event handled
	// twice moves once.
	Event string `json:"event,omitempty"`
	// Paused is set from Leave until the game is next shown.
	Paused bool `json:"paused,omitempty"`
	// Revision counts the times that the game was stored.
	Revision int `json:"revision,omitempty"`
	// Shelved is where a large Start is stored.
	Shelved string `json:"shelved,omitempty"`
	// Race is the code of the card that the game came from, if any.
	Race string `json:"race,omitempty"`
	// Best is the player's best win in that race.
	Best *score `json:"best,omitempty"`

	code  string
	kit   *puzzle.Kit
	start solver.Puzzle
}

func (g *game) state() puzzle.Game {
	return puzzle.Game{Kit: g.kit, Start: g.start, Moves: g.Moves, Selected: g.Selected}
}

func (g *game) won() bool { return g.state().Position().Solved() }

func (g *game) length() say.Text { return g.kit.Length(g.state().Length()) }

// findGame returns nil unless the person has a game with that code.
func (r records) findGame(code string) (*game, error) {
	if !validCode(code) {
		return nil, nil
	}
	g, err := load[game](r, games+code)
	if g == nil || err != nil || g.Site.Owner != r.person {
		return nil, err
	}
	if found, err := unshelve(r, g.Shelved, &g.Start); !found {
		return nil, err
	}
	g.code = code
	g.kit, g.start, err = restore(g.Start)
	return g, err
}

// game refuses a code that leads to none of the person's games.
func (r records) game(code string) (*game, error) {
	g, err := r.findGame(code)
	if g == nil && err == nil {
		return nil, puzzle.Refuse(say.New("game.expired"))
	}
	return g, err
}

func (r records) saveGame(g *game) (err error) {
	g.Revision++
	stored := *g
	if stored.Shelved, err = shelve(r, &stored.Start); err != nil {
		return err
	}
	return r.save(games+g.code, stored)
}

// startPlaying answers /play: with a game, or in a group with a card from
// which each person gets their own.
func startPlaying(x *exchange, e *entry) error {
	if err := checkPlayable(e); err != nil {
		return err
	}
	if e.Site.Public {
		return postRace(x, e)
	}
	return startGame(x, e, e.Site)
}

// playButtons has one button, or none for a puzzle that cannot be played.
func playButtons(x *exchange, e *entry) []button {
	if checkPlayable(e) != nil {
		return nil
	}
	return []button{x.replies.personal(e.Site, newButton(say.New("button.play"), opPlay, e.Code))}
}

func playPressed(x *exchange, e *entry) error {
	if err := checkPlayable(e); err != nil {
		return err
	}
	at, err := x.replies.ownSite()
	if err != nil {
		return err
	}
	e.Notes = nil // the reply with the button has them
	return startGame(x, e, at)
}

func checkPlayable(e *entry) error {
	switch {
	case e.Puzzle == nil:
		return errNoBoard
	case !e.kit.Playable(e.Puzzle):
		return puzzle.Refuse(say.New("game.unplayable", "Kinds", all.Playable()))
	case e.Puzzle.Solved():
		return puzzle.Refuse(say.New("verdict.already_solved"))
	}
	return nil
}

func startGame(x *exchange, e *entry, at site) error {
	g := &game{Start: e.Position, Site: at, code: newCode(), kit: e.kit, start: e.Puzzle}
	g.Site.Owner = x.records.person
	g.Order, g.Daily = e.Order, newAttempt(x, e)
	if e.Race {
		g.Race = e.Code
	}
	status := say.Join("\n", e.Notes...)
	if e.kit.Briefing != nil {
		status = say.Join("\n", status, e.kit.Briefing(e.Puzzle))
	}
	s, err := gameScreen(x, g, status)
	if err != nil {
		return err
	}
	x.replies.post(at, s)
	if err := x.records.saveGame(g); err != nil {
		return err
	}
	return x.records.remember(func(p *profile) { p.focus = focus{Game: g.code} })
}

func solveFromHere(x *exchange, g *game) error {
	at, err := x.replies.ownSite()
	if err != nil {
		return err
	}
	if err := x.records.markAided(g.Start.Text); err != nil {
		return err
	}
	e := newEntry(g.state().Position(), at)
	e.Position.Look, e.kit = g.Start.Look, g.kit
	// A search that needs more time is left to showSolution, which can wait for it.
	if solve(x, e) == nil && e.Answer.Status == solver.Unsolvable {
		hint, err := g.state().Hint(desk{x: x}.Solve)
		if err != nil {
			return err
		}
		if hint.Undo > 0 {
			e.Notes = append(e.Notes, hint.WayBack())
		}
	}
	if err := showSolution(x, e); err != nil {
		return err
	}
	return x.records.remember(func(p *profile) { p.Latest = "" }) // a bare /hint is still for the game
}

// leaveGame frees the keyboard and typed messages. The game can be resumed.
func leaveGame(x *exchange, g *game) error {
	g.Selected, g.Paused = "", true
	s := x.replies.newScreen().add(message.Bold, say.New("game.paused", "Length", g.length()))
	s.row(newButton(say.New("button.resume"), opGameResume, g.code).asMain())
	if err := drawGame(x, s, g, nil); err != nil {
		return err
	}
	if err := storeAndShow(x, g, s); err != nil {
		return err
	}
	return x.records.remember(func(p *profile) {
		if p.Game == g.code {
			p.Game = ""
		}
	})
}

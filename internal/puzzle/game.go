package puzzle

import (
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// The most keys that every platform can show beside a game's own buttons.
const (
	keyRows    = 4
	keyColumns = 5
)

// ErrStaleKey answers input that the Controls don't know.
var ErrStaleKey = say.Error("play.stale_key")

// A Game is a puzzle played by hand. It is a value: its methods return a new
// one and leave the old as it was.
type Game struct {
	Kit   *Kit
	Start solver.Puzzle
	// Moves lead from Start to the position. Undo takes back one of them.
	Moves []solver.Move
	// Selected is the tube's number or car's name that the player has picked,
	// if any. On a later page of keys, a slash and that page follow.
	Selected string
}

// A Key is a button that makes a move or part of one.
type Key struct {
	Label say.Text
	// Input is for [Game.Press]: at most 12 of A-Z, a-z, 0-9 and -.
	Input string
	// Keyboard names the keys that press it, as a browser does.
	Keyboard []string
	// Apart keys stand under the others, on every page.
	Apart bool
}

// Controls turn keys and typed text into one kind's moves. Whether a move is
// legal is up to the puzzle's Apply.
type Controls interface {
	Keys(at State) []Key
	Press(at State, input string) (State, error)
	// Split cuts text into single moves. It returns nil unless all of the
	// text is moves, legal or not.
	Split(text string) []string
	// Enter plays one of the moves that Split returned.
	Enter(at State, move string) (State, error)
	Prompt(at State) say.Text
	// Cost is how many of the solver's moves m amounts to.
	Cost(m solver.Move) int
}

// Playable reports whether p can be the start of a game.
func (k *Kit) Playable(p solver.Puzzle) bool { return k.Controls != nil && k.Controls(p) != nil }

// controls returns nil for a puzzle that cannot be played.
func (g Game) controls() Controls {
	if g.Kit.Controls == nil {
		return nil
	}
	return g.Kit.Controls(g.Start)
}

// A State is a game as its Controls see it.
type State struct {
	Moves []solver.Move
	// Position is where Moves lead.
	Position solver.Puzzle
	Picked   string
}

// Apply plays m, and drops what was picked whether or not m is legal.
func (at State) Apply(m solver.Move) (State, error) {
	at.Picked = ""
	next, err := at.Position.Apply(m)
	if err != nil {
		return at, err
	}
	return State{Moves: append(at.Moves, m), Position: next}, nil
}

// Picked returns Selected without its page.
func (g Game) Picked() string {
	picked, _, _ := strings.Cut(g.Selected, "/")
	return picked
}

func (g Game) state() State {
	return State{Moves: slices.Clone(g.Moves), Position: g.Position(), Picked: g.Picked()}
}

func (g Game) after(at State) Game {
	g.Moves, g.Selected = at.Moves, at.Picked
	return g
}

// Position returns the puzzle after the game's moves, as far as they are legal.
func (g Game) Position() solver.Puzzle {
	p := g.Start
	for _, m := range g.Moves {
		next, err := p.Apply(m)
		if err != nil {
			break
		}
		p = next
	}
	return p
}

// Length counts the moves made as the solver does: in Sokoban, the pushes.
func (g Game) Length() int {
	c, n := g.controls(), 0
	if c == nil {
		return len(g.Moves)
	}
	for _, m := range g.Moves {
		n += c.Cost(m)
	}
	return n
}

// Prompt says in one line how to move now.
func (g Game) Prompt() say.Text {
	if c := g.controls(); c != nil {
		return c.Prompt(g.state())
	}
	return say.Text{}
}

const pagePrefix = "page-"

// Keys returns at most 4 rows of 5 keys. If there are more, one turns the page.
func (g Game) Keys() [][]Key {
	c, at := g.controls(), g.state()
	if c == nil || at.Position.Solved() {
		return nil
	}
	var keys, apart []Key
	for _, key := range c.Keys(at) {
		if key.Apart {
			apart = append(apart, key)
		} else {
			keys = append(keys, key)
		}
	}
	last := EvenRows(apart, keyColumns)
	if room := (keyRows - len(last)) * keyColumns; len(keys) > room {
		pages := slices.Collect(slices.Chunk(keys, room-1))
		_, number, _ := strings.Cut(g.Selected, "/")
		page, _ := strconv.Atoi(number) // the first page has no number
		page = max(page, 0) % len(pages)
		keys = append(pages[page], Key{Label: say.New("button.more_keys"), Input: pagePrefix + strconv.Itoa((page+1)%len(pages))})
	}
	return append(EvenRows(keys, keyColumns), last...)
}

// Press plays a key's input, which need not come from the current keys. With an
// error, the game has no new move, but may have dropped what was picked.
func (g Game) Press(input string) (Game, error) {
	c, at, err := g.ongoing()
	if err != nil {
		return g, err
	}
	if number, ok := strings.CutPrefix(input, pagePrefix); ok {
		page, err := strconv.ParseUint(number, 10, 8)
		if err != nil {
			return g, ErrStaleKey
		}
		if page > 0 {
			at.Picked += "/" + strconv.FormatUint(page, 10)
		}
		return g.after(at), nil
	}
	at, err = c.Press(at, input)
	return g.after(at), err
}

// LooksLikeMoves reports whether all of text reads as moves, legal or not.
func (g Game) LooksLikeMoves(text string) bool {
	c := g.controls()
	return c != nil && len(c.Split(text)) > 0
}

// SurelyMoves reports whether a text that looks like moves can be nothing else: each
// of its clauses is a single move, or all its moves are legal.
func (g Game) SurelyMoves(text string) bool {
	c := g.controls()
	notOneMove := func(part string) bool { return strings.TrimSpace(part) != "" && len(c.Split(part)) != 1 }
	if !slices.ContainsFunc(Clauses(text), notOneMove) {
		return true
	}
	_, err := g.Type(text)
	return err == nil
}

// Type plays the moves in text, and ignores any after a win. At an illegal one
// it returns the game up to that move, and why.
func (g Game) Type(text string) (Game, error) {
	c, at, err := g.ongoing()
	if err != nil {
		return g, err
	}
	moves := c.Split(text)
	if len(moves) == 0 {
		return g, say.Error("play.not_a_move", "Prompt", c.Prompt(State{Position: at.Position}))
	}
	for i, move := range moves {
		if at, err = c.Enter(at, move); err != nil && len(moves) > 1 {
			err = say.Error("play.stopped", "Number", i+1, "Total", len(moves), "Reason", err)
		}
		if err != nil || at.Position.Solved() {
			break
		}
	}
	return g.after(at), err
}

// ongoing fails for a game in which no move can be made.
func (g Game) ongoing() (Controls, State, error) {
	c, at := g.controls(), g.state()
	switch {
	case c == nil:
		return nil, at, say.Error("play.unplayable")
	case at.Position.Solved():
		return nil, at, say.Error("play.over")
	}
	return c, at, nil
}

// Undo puts down what is picked, or else takes back the last move.
func (g Game) Undo() Game {
	if g.Selected == "" && len(g.Moves) > 0 {
		g.Moves = slices.Clip(g.Moves[:len(g.Moves)-1])
	}
	g.Selected = ""
	return g
}

// Restart takes back every move.
func (g Game) Restart() Game { return Game{Kit: g.Kit, Start: g.Start} }

// Fitting returns all keys if they fit one page, which keeps each in its place
// from move to move, and else only the useful ones.
func Fitting(keys []Key, useful func(i int) bool) []Key {
	if len(keys) <= keyRows*keyColumns {
		return keys
	}
	var kept []Key
	for i, key := range keys {
		if useful(i) {
			kept = append(kept, key)
		}
	}
	return kept
}

// Legal reports whether m can be played in p.
func Legal(p solver.Puzzle, m solver.Move) bool {
	_, err := p.Apply(m)
	return err == nil
}

// Package play lets people move in a puzzle by hand, with keys or typed moves.
// It only turns their input into moves: whether one is legal is up to the
// puzzle's Apply.
package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/rushhour"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// The most keys that every platform can show beside a game's own buttons.
const (
	keyRows    = 4
	keyColumns = 5
)

var (
	errUnplayable = errors.New("this puzzle cannot be played by hand")
	errSolved     = errors.New("the puzzle is solved: undo or restart to play on")
	errStaleKey   = errors.New("that key does nothing now")
)

// A Game is a value: its methods return a new one and leave the old as it was.
type Game struct {
	Start solver.Puzzle
	// Moves lead from Start to the position. Undo takes back one of them.
	Moves []solver.Move
	// Selected is the tube's number or car's name that the player has picked,
	// if any. On a later page of keys, a slash and that page follow.
	Selected string
}

// A Key is a button that makes a move or part of one.
type Key struct {
	Label string
	// Input is for [Game.Press]: at most 12 of A-Z, a-z, 0-9 and -.
	Input string
	// Keyboard names the keys that press it, as a browser does.
	Keyboard []string
}

// controls are one kind's way to move.
type controls interface {
	keys(t turn) []Key
	press(t turn, input string) (turn, error)
	// split cuts text into single moves. It returns nil unless all of the
	// text is moves, legal or not.
	split(text string) []string
	// enter plays one of the moves that split returned.
	enter(t turn, move string) (turn, error)
	prompt(t turn) string
	// cost is how many of the solver's moves m amounts to.
	cost(m solver.Move) int
}

func controlsFor(p solver.Puzzle) controls {
	switch p := p.(type) {
	case *colorsort.Board:
		return tubeControlsFor(p)
	case *rushhour.Board:
		return carControls{p.Cars()}
	case *sokoban.Level:
		return pusherControls{}
	}
	return nil
}

// Playable reports whether p can be the start of a game.
func Playable(p solver.Puzzle) bool { return controlsFor(p) != nil }

// A turn is a game with its position at hand.
type turn struct {
	moves  []solver.Move
	now    solver.Puzzle
	picked string
}

// apply plays m, and drops what was picked whether or not m is legal.
func (t turn) apply(m solver.Move) (turn, error) {
	t.picked = ""
	next, err := t.now.Apply(m)
	if err != nil {
		return t, err
	}
	return turn{moves: append(t.moves, m), now: next}, nil
}

func (g Game) turn() turn {
	picked, _, _ := strings.Cut(g.Selected, "/")
	return turn{moves: slices.Clone(g.Moves), now: g.Position(), picked: picked}
}

func (g Game) after(t turn) Game { return Game{Start: g.Start, Moves: t.moves, Selected: t.picked} }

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
	c, n := controlsFor(g.Start), 0
	if c == nil {
		return len(g.Moves)
	}
	for _, m := range g.Moves {
		n += c.cost(m)
	}
	return n
}

// Prompt says in one line how to move now.
func (g Game) Prompt() string {
	if c := controlsFor(g.Start); c != nil {
		return c.prompt(g.turn())
	}
	return ""
}

const pagePrefix = "page-"

// Keys returns at most 4 rows of 5 keys. If there are more, the last one turns
// the page.
func (g Game) Keys() [][]Key {
	c, t := controlsFor(g.Start), g.turn()
	if c == nil || t.now.Solved() {
		return nil
	}
	keys := c.keys(t)
	if len(keys) > keyRows*keyColumns {
		pages := slices.Collect(slices.Chunk(keys, keyRows*keyColumns-1))
		_, number, _ := strings.Cut(g.Selected, "/")
		page, _ := strconv.Atoi(number) // the first page has no number
		page = max(page, 0) % len(pages)
		keys = append(pages[page], Key{Label: "More", Input: pagePrefix + strconv.Itoa((page+1)%len(pages))})
	}
	rows := max((len(keys)+keyColumns-1)/keyColumns, 1)
	return slices.Collect(slices.Chunk(keys, max((len(keys)+rows-1)/rows, 1)))
}

// Press plays a key's input, which need not come from the current keys. With an
// error, the game has no new move, but may have dropped what was picked.
func (g Game) Press(input string) (Game, error) {
	c, t, err := g.open()
	if err != nil {
		return g, err
	}
	if number, ok := strings.CutPrefix(input, pagePrefix); ok {
		page, err := strconv.ParseUint(number, 10, 8)
		if err != nil {
			return g, errStaleKey
		}
		if page > 0 {
			t.picked += "/" + strconv.FormatUint(page, 10)
		}
		return g.after(t), nil
	}
	t, err = c.press(t, input)
	return g.after(t), err
}

// LooksLikeMoves reports whether all of text reads as moves, legal or not.
func (g Game) LooksLikeMoves(text string) bool {
	c := controlsFor(g.Start)
	return c != nil && len(c.split(text)) > 0
}

// Type plays the moves in text, and ignores any after a win. At an illegal one
// it returns the game up to that move, and why.
func (g Game) Type(text string) (Game, error) {
	c, t, err := g.open()
	if err != nil {
		return g, err
	}
	moves := c.split(text)
	if len(moves) == 0 {
		return g, fmt.Errorf("that is not a move. %s", c.prompt(turn{now: t.now}))
	}
	for i, move := range moves {
		if t, err = c.enter(t, move); err != nil && len(moves) > 1 {
			err = fmt.Errorf("stopped at move %d of %d: %w", i+1, len(moves), err)
		}
		if err != nil || t.now.Solved() {
			break
		}
	}
	return g.after(t), err
}

func (g Game) open() (controls, turn, error) {
	c, t := controlsFor(g.Start), g.turn()
	switch {
	case c == nil:
		return nil, t, errUnplayable
	case t.now.Solved():
		return nil, t, errSolved
	}
	return c, t, nil
}

// Undo puts down what is picked, or else takes back the last move.
func (g Game) Undo() Game {
	if g.Selected == "" && len(g.Moves) > 0 {
		g.Moves = slices.Clip(g.Moves[:len(g.Moves)-1])
	}
	g.Selected = ""
	return g
}

// fitting returns all keys if they fit one page, which keeps each in its place
// from move to move, and else only the useful ones.
func fitting(keys []Key, useful func(i int) bool) []Key {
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

func legal(p solver.Puzzle, m solver.Move) bool {
	_, err := p.Apply(m)
	return err == nil
}

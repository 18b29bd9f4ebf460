package chat

import (
	"fmt"
	"image/color"
	"time"

	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/kinds"
)

// maxStoredSolutions bounds an entry's size. Nobody pages through more.
const maxStoredSolutions = 100

// A position is a puzzle in storable form.
type position struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	Look look   `json:"look,omitzero"`
}

// A look is how a screenshot showed a board.
type look struct {
	Colors map[string][3]uint8 `json:"colors,omitempty"`
	Rows   []int               `json:"rows,omitempty"`
}

func (l look) options() render.Options {
	opts := render.Options{Rows: l.Rows, Colors: map[string]color.RGBA{}}
	for name, c := range l.Colors {
		opts.Colors[name] = color.RGBA{R: c[0], G: c[1], B: c[2], A: 0xff}
	}
	return opts
}

func (p position) parse() (solver.Puzzle, error) {
	kind, ok := kinds.Lookup(p.Kind)
	if !ok {
		return nil, fmt.Errorf("a stored puzzle has the unknown kind %q", p.Kind)
	}
	return kind.Parse(p.Text)
}

func (p position) title() string {
	kind, _ := kinds.Lookup(p.Kind)
	return kind.Title
}

// An intent is what someone wants done with a puzzle.
type intent string

const (
	toSolve intent = "solve"
	toHint  intent = "hint"
	toPlay  intent = "play"
)

// An entry is a puzzle under a code, with the reply that shows it. It never
// changes once stored: a flipped or revealed board is a new entry.
type entry struct {
	Position position `json:"position"`
	Place    place    `json:"place"`
	Intent   intent   `json:"intent,omitempty"`
	Fast     bool     `json:"fast,omitempty"`
	// Notes say how the text was read.
	Notes []string `json:"notes,omitempty"`
	// Photographed is set for a board read from a screenshot.
	Photographed bool `json:"photographed,omitempty"`
	// Answer is nil until someone needs it.
	Answer *answer `json:"answer,omitempty"`
	// Exploration is set for a level with hidden cells.
	Exploration *exploration `json:"exploration,omitempty"`
	// CopyOf is the code that this entry was shown from, and still goes by.
	CopyOf string `json:"copy_of,omitempty"`
	// Race is set on a card that lists the players' results.
	Race bool `json:"race,omitempty"`

	code string
	// puzzle is nil for a doubtful screenshot that is no valid board.
	puzzle solver.Puzzle
}

// An answer is a search's outcome in storable form.
type answer struct {
	Status     solver.Status `json:"status"`
	Moves      []solver.Move `json:"moves,omitempty"`
	Solutions  []solver.Move `json:"solutions,omitempty"`
	Count      int           `json:"count,omitempty"` // of solutions found
	Optimal    bool          `json:"optimal,omitempty"`
	LowerBound int           `json:"lower_bound,omitempty"`
	Gamble     bool          `json:"gamble,omitempty"`
	Budget     time.Duration `json:"budget_ns,omitempty"`
	WayOut     *wayOut       `json:"way_out,omitempty"`
}

func (a *answer) result() solver.Result {
	return solver.Result{
		Status: a.Status, Moves: a.Moves, Solutions: a.Solutions,
		Optimal: a.Optimal, LowerBound: a.LowerBound, Gamble: a.Gamble,
	}
}

func newEntry(p solver.Puzzle, at place) *entry {
	e := &entry{Place: at, code: newCode()}
	e.setPuzzle(p)
	return e
}

func (e *entry) setPuzzle(p solver.Puzzle) {
	e.puzzle, e.Position.Kind, e.Position.Text = p, p.Kind(), p.String()
	e.Answer, e.CopyOf = nil, ""
}

// moved returns a copy of e, under a new code, for a reply at p. Another
// person's copy goes by that code, and so outlasts the first one's /forget.
func (e *entry) moved(p place) *entry {
	c := *e
	c.code, c.Place, c.Race, c.CopyOf = newCode(), p, false, ""
	if e.Answer != nil && e.Place.Owner == p.Owner {
		c.CopyOf = e.shareCode()
	}
	return &c
}

func (e *entry) shareCode() string {
	if e.CopyOf != "" {
		return e.CopyOf
	}
	return e.code
}

// loadEntry refuses a code that leads nowhere.
func (t *turn) loadEntry(code string) (*entry, error) {
	e, err := t.findEntry(code)
	if e == nil && err == nil {
		return nil, errExpired
	}
	return e, err
}

// findEntry returns nil for a code that leads nowhere.
func (t *turn) findEntry(code string) (*entry, error) {
	if !validCode(code) {
		return nil, nil
	}
	e, err := load[entry](t, entries+code)
	if e == nil || err != nil {
		return nil, err
	}
	e.code = code
	if p, err := e.Position.parse(); err == nil {
		e.puzzle = p
	} else if !e.Photographed {
		return nil, fmt.Errorf("reading a stored puzzle: %w", err)
	}
	return e, nil
}

// keep stores a new entry. It ends a correction, and if it has hidden cells it
// is what this person's next message goes on from.
func (t *turn) keep(e *entry) error {
	if err := save(t, entries+e.code, e); err != nil {
		return err
	}
	if err := t.keepSeen(e); err != nil {
		return err
	}
	return t.remember(func(p *profile) {
		p.Correcting = ""
		if e.Exploration != nil {
			p.Asked, p.Naming = e.code, false
		}
	})
}

const errNoBoard = refusal("That board needs correcting first: tap Fix.")

// solve fills in e.Answer if it is missing.
func (t *turn) solve(e *entry) error {
	if e.Answer != nil {
		return nil
	}
	if e.puzzle == nil {
		return errNoBoard
	}
	out, err := t.engine.Solve(t.ctx, e.puzzle, e.Fast)
	if err != nil {
		return err
	}
	a := &answer{
		Status: out.Status, Moves: out.Moves, Optimal: out.Optimal, LowerBound: out.LowerBound,
		Gamble: out.Gamble, Budget: out.Budget,
		Solutions: out.Solutions[:min(len(out.Solutions), maxStoredSolutions)], Count: len(out.Solutions),
	}
	if a.Status == solver.Unsolvable {
		if a.WayOut, err = t.findWayOut(e); err != nil {
			return err
		}
	}
	e.Answer = a
	return nil
}

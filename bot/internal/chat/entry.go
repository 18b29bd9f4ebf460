package chat

import (
	"cmp"
	"fmt"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// maxStoredSolutions bounds an entry's size. Nobody pages through more.
const maxStoredSolutions = 100

// An intent is what someone wants done with a puzzle.
type intent string

const (
	toSolve intent = "solve"
	toHint  intent = "hint"
	toPlay  intent = "play"
)

// An entry is a subject under a code, with the reply that shows it. Once it has
// its answer it never changes: a flipped or revealed board is a new entry.
type entry struct {
	puzzle.Subject
	Site   site   `json:"place"`
	Intent intent `json:"intent,omitempty"`
	Fast   bool   `json:"fast,omitempty"`
	// CopyOf is the code of the entry that this is a copy of. Replies show that code
	// for sharing.
	CopyOf string `json:"copy_of,omitempty"`
	// Follows is the entry that a typed answer or a correction made this one from.
	Follows string `json:"follows,omitempty"`
	// Race is set on a card that lists the players' results.
	Race bool `json:"race,omitempty"`
	// Order is what was asked for, if the bot generated the puzzle.
	Order order `json:"order,omitzero"`
	// Daily is set on a daily puzzle.
	Daily *daily `json:"daily,omitempty"`
	// Postponed is set if a sequel was left to find the answer.
	Postponed bool `json:"postponed,omitempty"`
	// Shelved is where a large Subject is stored.
	Shelved string `json:"shelved,omitempty"`

	kit *puzzle.Kit
}

func newEntry(p solver.Puzzle, at site) *entry {
	e := &entry{Site: at, kit: all.Of(p)}
	e.Code = newCode()
	e.Set(p)
	return e
}

// moved returns a copy of e, under a new code, for a reply at another site. The
// owner's own copy goes on showing the old code. Anyone else's shows the new one, so
// that it outlasts the owner's /forget.
func (e *entry) moved(at site) *entry {
	c := e.changed(e.Subject, at)
	c.Postponed = e.Postponed
	if e.Answer != nil && e.Site.Owner == at.Owner {
		c.CopyOf = e.shareCode()
	}
	return c
}

// changed returns a new entry for another subject, with e's intent.
func (e *entry) changed(s puzzle.Subject, at site) *entry {
	s.Code = newCode()
	return &entry{Subject: s, Site: at, Intent: e.Intent, Fast: e.Fast, kit: e.kit}
}

// unsolved reports whether e has no answer, and none is on its way. What a person's
// next message means must not depend on whether a sequel has ended.
func (e *entry) unsolved() bool { return e.Answer == nil && !e.Postponed }

func (e *entry) hasMoves() bool { return e.Answer != nil && len(e.Answer.Moves) > 0 }

func (e *entry) shareCode() string { return cmp.Or(e.CopyOf, e.Code) }

// offer is the editor's part of the reply about an entry that has an answer.
func (e *entry) offer() puzzle.Offer { return e.kit.Edits().Offer(e.Subject) }

// restore returns the kit of a stored position, and its puzzle if that is valid.
func restore(position puzzle.Position) (*puzzle.Kit, solver.Puzzle, error) {
	kit, ok := all.Lookup(position.Kind)
	if !ok {
		return nil, nil, fmt.Errorf("a stored puzzle has the unknown kind %q", position.Kind)
	}
	kit = kit.As(position.Look)
	p, err := kit.Parse(position.Text)
	if err != nil {
		return kit, nil, fmt.Errorf("reading a stored puzzle: %w", err)
	}
	return kit, p, nil
}

// entry refuses a code that leads nowhere.
func (r records) entry(code string) (*entry, error) {
	e, err := r.findEntry(code)
	if e == nil && err == nil {
		return nil, puzzle.ErrExpired
	}
	return e, err
}

// findEntry returns nil for a code that leads nowhere.
func (r records) findEntry(code string) (*entry, error) {
	if !validCode(code) {
		return nil, nil
	}
	e, err := load[entry](r, entries+code)
	if e == nil || err != nil {
		return nil, err
	}
	if found, err := unshelve(r, e.Shelved, &e.Subject); !found {
		return nil, err
	}
	e.Code = code
	e.kit, e.Puzzle, err = restore(e.Position)
	if mayBeInvalid := e.kit != nil && (e.Photographed || e.Draft != nil); err != nil && !mayBeInvalid {
		return nil, err
	}
	return e, nil
}

func (r records) saveEntry(e *entry) (err error) {
	stored := *e
	if stored.Shelved, err = shelve(r, &stored.Subject); err != nil {
		return err
	}
	return r.save(entries+e.Code, stored)
}

// keep stores a new entry, as the one that the person's next message goes on from.
func (r records) keep(e *entry) error {
	if err := r.saveEntry(e); err != nil {
		return err
	}
	return r.remember(func(p *profile) { p.moveTo(e) })
}

var errNoBoard = puzzle.Refuse(say.New("chat.no_board"))

// solve fills in e.Answer if it is missing.
func solve(x *exchange, e *entry) error {
	if e.Answer != nil {
		return nil
	}
	if e.Puzzle == nil {
		return errNoBoard
	}
	out, err := x.engine.Solve(x.ctx, e.Puzzle, e.Fast)
	if err != nil {
		return err
	}
	before := e.Subject
	e.CopyOf = "" // that code leads to another answer
	e.Answer = &puzzle.Answer{
		Status: out.Status, Moves: out.Moves, Optimal: out.Optimal, LowerBound: out.LowerBound,
		Gamble: out.Gamble, Budget: out.Budget,
		Solutions: out.Solutions[:min(len(out.Solutions), maxStoredSolutions)], Count: len(out.Solutions),
	}
	if err = e.kit.Edits().Advise(desk{x, e.Fast}, &e.Subject); err != nil {
		e.Subject = before // half an answer must not be stored
	}
	return err
}

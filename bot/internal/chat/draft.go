package chat

import (
	"maps"
	"slices"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// This file is the chat's side of a [puzzle.Drafter]. A draft is an entry like any
// other, so each change makes a new one, which Follows the last.

// reviewOrCarryOut does what the person wants with a new entry, unless its board
// is in doubt or faulty and must be put to them first.
func reviewOrCarryOut(x *exchange, e *entry) error {
	p, fault := e.check()
	switch {
	case len(e.Doubts) > 0:
		return review(x, e, say.New("sighting.unsure"))
	case len(e.Questions) > 0:
		return review(x, e, say.New("sighting.question"))
	case fault != nil:
		e.Doubts = faultsOf(fault)
		return review(x, e, say.New("draft.still_faulty"))
	case e.Draft != nil:
		e.Set(p)
	}
	if e.Amended {
		if _, err := e.kit.Edits().Prepare(desk{x, e.Fast}, &e.Subject, puzzle.Source{}); err != nil {
			return err
		}
		e.Amended = false
	}
	return carryOut(x, e)
}

// check returns the puzzle that an entry's board is, or what is wrong with it.
func (e *entry) check() (solver.Puzzle, error) {
	if e.kit.Drafter == nil || e.Draft == nil && e.Puzzle != nil {
		return e.Puzzle, nil
	}
	return e.kit.Drafter.Check(e.Subject)
}

// review shows a new entry's board with its doubts, and the ways to settle them.
// The advice comes last.
func review(x *exchange, e *entry, title say.Text, advice ...say.Text) error {
	page, drawable := reviewPage(e)
	s := x.replies.newScreen().add(message.Bold, title)
	for _, doubt := range e.Doubts {
		s.add(message.Plain, doubt.Why)
	}
	s.add(message.Plain, e.Notes...).add(message.Plain, page.Sketch.Detail).add(message.Plain, advice...).add(message.Bold, page.Prompt)
	for _, row := range page.Keys {
		s.row(actionButtons(opDraft, e, row)...)
	}
	var last []button
	if _, fault := e.check(); fault == nil && len(e.Questions) == 0 {
		last = append(last, confirmButton(say.New("button.its_right"), e))
	}
	if drawable {
		last = append(last, fixButtons(x, e)...)
		page.Sketch.Title, page.Sketch.Detail = say.Text{}, say.Text{} // the text has them, and a phone needs the room
		if err := newPicture(x, s, e.Position.Look, "as-read", say.New("read.picture")).sketch(page.Sketch); err != nil {
			return err
		}
	}
	s.row(append(last, deleteButtons(e)...)...)
	return postDraft(x, e, s)
}

// reviewPage reports false for a board that is too broken to draw.
func reviewPage(e *entry) (page puzzle.Page, drawable bool) {
	if e.kit.Drafter == nil {
		return puzzle.Page{Sketch: plainSketch(e)}, e.Puzzle != nil
	}
	page, err := e.kit.Drafter.Review(e.Subject)
	return page, err == nil
}

func plainSketch(e *entry) puzzle.Sketch {
	if e.Puzzle == nil {
		return puzzle.Sketch{}
	}
	return puzzle.Sketch{Painter: puzzle.Showing(e.kit.Painter(e.Puzzle, e.Position.Look), puzzle.Scene{Position: e.Puzzle})}
}

func postDraft(x *exchange, e *entry, s *screen) error {
	x.replies.post(e.Site, s)
	if err := x.records.keep(e); err != nil {
		return err
	}
	return outdateViewers(x, e)
}

func confirmButton(label say.Text, e *entry) button { return newButton(label, opConfirm, e.Code) }

// fixButtons has one button, or none for a kind whose boards cannot be mended.
func fixButtons(x *exchange, e *entry) []button {
	if e.kit.Drafter == nil {
		return nil
	}
	return []button{x.replies.personal(e.Site, newButton(say.New("button.fix"), opDraft, e.Code))}
}

// confirm goes on with a reading that the person vouches for.
func confirm(x *exchange, e *entry) error {
	at, err := x.replies.changedSite(e.Site)
	if err != nil {
		return err
	}
	if err := x.records.remember(func(p *profile) { maps.Copy(p.Preferences, e.Assumes) }); err != nil {
		return err
	}
	e.Doubts = nil
	return reviewOrCarryOut(x, e.moved(at))
}

// pressDraft follows one of a drafter's keys, or with no input opens its first page.
func pressDraft(x *exchange, e *entry, input []string) error {
	at, err := x.replies.changedSite(e.Site)
	if len(input) == 0 && at.Public { // a group need not watch every tap
		at, err = x.replies.ownSite()
	}
	if err != nil {
		return err
	}
	if e.kit.Drafter == nil {
		return puzzle.ErrExpired
	}
	return followKey(x, e, input, at)
}

// followKey shows at a site what comes of a drafter's key.
func followKey(x *exchange, e *entry, input []string, at site) error {
	page, err := e.kit.Drafter.Press(desk{x, e.Fast}, e.Subject, input)
	switch {
	case err != nil:
		return err
	case page.Changed != nil:
		e = e.amended(*page.Changed, at)
	case at != e.Site:
		e = e.moved(at)
	}
	if page.Final {
		return reviewOrCarryOut(x, e)
	}
	s := x.replies.newScreen().add(message.Bold, say.New("draft.title"))
	if _, fault := e.check(); page.Resting && fault != nil {
		s.add(message.Plain, faultsOf(fault)[0].Why)
	}
	if page.Resting {
		s.add(message.Plain, page.Prompt)
	} else {
		s.add(message.Bold, page.Prompt) // a question, which the local page keeps beside its answers
	}
	for _, row := range page.Keys {
		s.row(actionButtons(opDraft, e, row)...)
	}
	if page.Resting && x.ev.Origin.Group {
		s.add(message.Plain, say.New("draft.type_after_command", "Command", "/solve"+x.ev.Origin.Can.Suffix))
	}
	if page.Resting {
		s.row(draftButtons(x, e)...)
	}
	if err := newPicture(x, s, e.Position.Look, "draft", say.New("chat.puzzle_picture")).sketch(page.Sketch); err != nil {
		return err
	}
	return postDraft(x, e, s)
}

// amended returns the entry for what a drafter made of e.
func (e *entry) amended(s puzzle.Subject, at site) *entry {
	next := e.changed(s, at)
	next.Follows, next.Amended = e.Code, true
	// Whoever changes a board has looked at all of it, which settles the doubts. One
	// who only answers a question has not.
	if answered := len(s.Questions) < len(e.Questions); !answered {
		next.Doubts = nil
	}
	return next
}

// draftButtons end a drafter's first page.
func draftButtons(x *exchange, e *entry) []button {
	solve := confirmButton(say.New("button.solve"), e).asMain()
	if e.Intent != toSolve {
		solve.label = say.New("button.done")
	}
	buttons := []button{newButton(say.New("button.as_text"), opAsText, e.Code), solve}
	if x.ev.Origin.Group { // where the bot would not hear a correction that is just typed
		buttons = slices.Insert(buttons, 0, newButton(say.New("button.type_correction"), opTypeFix, e.Code).withForm(message.LineForm))
	}
	if e.Amended && e.Follows != "" {
		return slices.Insert(buttons, 0, newButton(say.New("button.undo"), opDraft, e.Follows))
	}
	return buttons
}

package chat

import (
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
)

// A degree is how much a hint gives away.
type degree int

const (
	whetherSolvable degree = iota
	firstMove
	wholeSolution
)

func hintButton(label string, e *entry, d degree) message.Button {
	return button(label, opHint, e.code, strconv.Itoa(int(d)))
}

// startHints answers /hint with a puzzle. Asking about the same one again
// gives away one degree more.
func (t *turn) startHints(e *entry) error {
	last, next, err := t.lastHint()
	if err != nil {
		return err
	}
	if last == nil || last.Position.Text != e.Position.Text || t.ev.Edited || t.ev.Type == message.Pressed {
		next = whetherSolvable
	}
	return t.postHint(e, next)
}

// lastHint returns the entry that this person is getting hints on in this chat,
// or nil, and the degree that comes next.
func (t *turn) lastHint() (*entry, degree, error) {
	known, err := t.profile()
	if err != nil {
		return nil, 0, err
	}
	e, err := t.findEntry(known.Hinted)
	if e == nil || err != nil || !t.owns(e.Place) {
		return nil, 0, err
	}
	if t.answers(e.Place) {
		return e, known.Degree, nil
	}
	return e, known.Degree + 1, nil
}

// nextHint answers a bare /hint from the hints or the game under way.
func (t *turn) nextHint() (done bool, err error) {
	if e, next, err := t.lastHint(); err != nil {
		return false, err
	} else if e != nil {
		return true, t.postHint(e.moved(t.newPlace()), next)
	}
	g, err := t.currentGame()
	if g == nil || err != nil || t.newPlace().Public || g.state().Position().Solved() {
		return false, err
	}
	return true, t.gameHint(g.code)
}

// postHint stores a new entry and shows its hint. Where others can see it, the
// reply is only a card whose buttons answer each person alone.
func (t *turn) postHint(e *entry, d degree) error {
	if err := t.solve(e); err != nil {
		return err
	}
	if !e.Place.Public && (d >= wholeSolution || e.Answer.Status != solver.Solved) {
		if err := t.showSolution(e); err != nil {
			return err
		}
		return t.rememberHint(e, wholeSolution)
	}
	s, err := t.hintScreen(e, d)
	if err != nil {
		return err
	}
	t.post(e.Place, s)
	if err := t.keep(e); err != nil || e.Place.Public {
		return err
	}
	return t.rememberHint(e, d)
}

// rememberHint notes how far the hints have gone. After the last they start over.
func (t *turn) rememberHint(e *entry, d degree) error {
	return t.remember(func(p *profile) {
		if p.Hinted, p.Degree = e.code, d; d >= wholeSolution {
			p.Hinted, p.Degree = "", whetherSolvable
		}
	})
}

func (t *turn) hintPressed(e *entry, d degree) error {
	switch {
	case e.Answer == nil || d < whetherSolvable:
		return errExpired
	case d >= wholeSolution:
		if err := t.showPrivately(e, 0); err != nil {
			return err
		}
		return t.rememberHint(e, d)
	case e.Place.Public || !t.alone():
		t.tell(hintText(e, d))
		return nil
	}
	s, err := t.hintScreen(e, d)
	if err != nil {
		return err
	}
	if err := t.update(s); err != nil {
		return err
	}
	return t.rememberHint(e, d)
}

func (t *turn) hintScreen(e *entry, d degree) (screen, error) {
	var s screen
	var shown []solver.Move
	rest := t.personal(e.Place, hintButton("Show the rest", e, wholeSolution))
	switch {
	case e.Place.Public:
		s.add(message.Bold, "Hints are ready. Only the one who taps sees them.")
		s.row(hintButton("Is it solvable?", e, whetherSolvable), hintButton("First move", e, firstMove))
		s.row(rest, deleteButton(e))
	case d == whetherSolvable:
		s.add(message.Bold, hintText(e, d))
		s.row(hintButton("First move", e, firstMove))
	default:
		s.add(message.Bold, hintText(e, d))
		s.row(rest)
		if steps := narrate.Steps(e.puzzle, e.Answer.Moves); len(steps) > 0 {
			shown = steps[0].Moves
		}
	}
	s.add(message.Plain, e.Notes...)
	if d == whetherSolvable || e.Place.Public {
		s.add(message.Plain, readingNote(e))
		s.row(append(t.playButtons(e), t.readingButtons(e)...)...)
	}
	png, err := render.Frame(e.puzzle, shown, e.Position.Look.options())
	s.picture("hint", "The puzzle", png)
	return s, err
}

// hintText is short enough for a popup.
func hintText(e *entry, d degree) string {
	a := e.Answer
	switch {
	case a.Status == solver.Uncover && (d == whetherSolvable || len(a.Moves) == 0):
		return "That depends on the hidden cells."
	case len(a.Moves) == 0 && len(a.Solutions) == 0:
		return verdict(e)
	case d == whetherSolvable:
		return "Yes, it is solvable."
	case len(a.Solutions) > 0:
		first, _, _ := strings.Cut(narrate.Arrangement(e.puzzle, a.Solutions[0])[0], ", ")
		return strings.Replace(first, ":", " starts with", 1) + "."
	}
	return "First move: " + narrate.Steps(e.puzzle, a.Moves)[0].Text
}

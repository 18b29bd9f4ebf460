package chat

import (
	"strconv"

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

func hintButton(label string, e *entry, d degree) Button {
	return button(label, opHint, e.code, strconv.Itoa(int(d)))
}

// startHints answers /hint with a puzzle. Asking about the same one again
// gives away one degree more.
func (t *turn) startHints(e *entry) error {
	known, err := t.profile()
	if err != nil {
		return err
	}
	last, err := t.findEntry(known.Hinted)
	if err != nil {
		return err
	}
	d := whetherSolvable
	if last != nil && last.Position.Text == e.Position.Text && known.Degree < wholeSolution && !t.ev.Edited {
		d = known.Degree + 1
	}
	return t.postHint(e, d)
}

// nextHint answers a bare /hint from the game or the hints under way.
func (t *turn) nextHint() (done bool, err error) {
	known, err := t.profile()
	if err != nil {
		return false, err
	}
	if known.Game != "" && !t.newPlace().Public {
		return true, t.gamePressed(tap{op: opGameHint, code: known.Game})
	}
	e, err := t.findEntry(known.Hinted)
	if e == nil || err != nil {
		return false, err
	}
	return true, t.postHint(e.moved(t.newPlace()), min(known.Degree+1, wholeSolution))
}

// postHint stores a new entry and shows its hint. Where others can see it, the
// reply is only a card whose buttons answer each person alone.
func (t *turn) postHint(e *entry, d degree) error {
	if err := t.solve(e); err != nil {
		return err
	}
	if !e.Place.Public && (d == wholeSolution || e.Answer.Status != solver.Solved) {
		return t.showSolution(e)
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

func (t *turn) rememberHint(e *entry, d degree) error {
	return t.remember(func(p *profile) { p.Hinted, p.Degree, p.Game = e.code, d, "" })
}

func (t *turn) hintPressed(e *entry, d degree) error {
	switch {
	case e.Answer == nil || d < whetherSolvable:
		return errExpired
	case d >= wholeSolution:
		return t.showPrivately(e, 0)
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
		s.add(Bold, "Hints are ready. Only the one who taps sees them.")
		s.row(hintButton("Is it solvable?", e, whetherSolvable), hintButton("First move", e, firstMove))
		s.row(rest, button("Delete", opDelete, e.code))
	case d == whetherSolvable:
		s.add(Bold, hintText(e, d))
		s.row(hintButton("First move", e, firstMove))
	default:
		s.add(Bold, hintText(e, d))
		s.row(rest)
		if steps := narrate.Steps(e.puzzle, e.Answer.Moves); len(steps) > 0 {
			shown = steps[0].Moves
		}
	}
	s.add(Plain, e.Notes...)
	s.add(Plain, whichEndIsUp(e))
	if d == whetherSolvable || e.Place.Public {
		s.row(t.readingButtons(e)...)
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
		return "To start: " + narrate.Arrangement(e.puzzle, a.Solutions[0])[0]
	}
	return "First move: " + narrate.Steps(e.puzzle, a.Moves)[0].Text
}

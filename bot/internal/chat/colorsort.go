package chat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// This file holds what the conversation offers for colour sort alone: rules,
// flipping, and a way out of a dead board.

func (e *entry) board() (*colorsort.Board, bool) {
	b, ok := e.puzzle.(*colorsort.Board)
	return b, ok
}

// personalize applies to a newly read board what the person said or did
// before: the rules they chose, the screenshot they are correcting, and the
// hidden cells they have seen.
func (t *turn) personalize(e *entry, args arguments) error {
	b, ok := e.board()
	if !ok {
		return nil
	}
	known, err := t.profile()
	if err != nil {
		return err
	}
	corrected, err := t.findEntry(known.Correcting)
	if err != nil {
		return err
	}
	d := b.Draft()
	correcting := corrected != nil && corrected.resembles(d)
	if correcting && !e.Photographed {
		e.Position.Look = corrected.Position.Look.forTubes(len(d.Tubes))
	}
	switch {
	case args.rules != "":
		d.Rules = args.rules
	case e.Photographed || d.Rules == colorsort.Ball || strings.Contains(strings.ToLower(t.ev.Content.Text), "rules: water"):
	case correcting:
		d.Rules = corrected.rules()
	case known.Rules != "":
		d.Rules = known.Rules
	}
	e.setPuzzle(b.WithRules(d.Rules))
	return t.recallSeen(e, known)
}

// rules works on a board that is not valid, too.
func (e *entry) rules() colorsort.Rules {
	if strings.HasPrefix(e.Position.Text, colorsort.Draft{Rules: colorsort.Ball}.String()+"\n") {
		return colorsort.Ball
	}
	return colorsort.Water
}

// resembles reports whether most of d's cells have colours that e has.
func (e *entry) resembles(d colorsort.Draft) bool {
	names := strings.Fields(e.Position.Text)
	balance := 0
	for _, tube := range d.Tubes {
		for _, name := range tube.Colors {
			if balance--; slices.Contains(names, name) {
				balance += 2
			}
		}
	}
	return balance > 0
}

// forTubes fits the rows to another number of tubes, by changing the last.
func (l look) forTubes(n int) look {
	if len(l.Rows) == 0 {
		return l
	}
	l.Rows = slices.Clone(l.Rows)
	for _, row := range l.Rows[:len(l.Rows)-1] {
		n -= row
	}
	if l.Rows[len(l.Rows)-1] = n; n < 1 {
		l.Rows = nil
	}
	return l
}

// whichEndIsUp lets the person spot a board that was typed upside down, which
// gives plausible but illegal steps.
func whichEndIsUp(e *entry) string {
	b, ok := e.board()
	if !ok {
		return ""
	}
	d := b.Draft()
	sentence := "Water rules."
	if d.Rules == colorsort.Ball {
		sentence = "Ball rules: one ball a move."
	}
	if !e.flippable() {
		return sentence
	}
	for i, tube := range d.Tubes {
		if n := len(tube.Colors); n > 0 && tube.Colors[0] != tube.Colors[n-1] {
			return fmt.Sprintf("%s Tube %d has %s on top; if that is its bottom, tap Flip.", sentence, i+1, narrate.Name(tube.Colors[0]))
		}
	}
	return sentence
}

func (e *entry) flippable() bool {
	return !e.Photographed && (e.Exploration == nil || e.Exploration.fresh())
}

// readingButtons correct how a board was read.
func (t *turn) readingButtons(e *entry) []Button {
	if _, ok := e.board(); !ok {
		return nil
	}
	var buttons []Button
	if e.flippable() {
		buttons = append(buttons, button("Flip", opFlip, e.code))
	}
	if e.Photographed {
		buttons = append(buttons, t.personal(e.Place, button("Fix", opFix, e.code)))
	}
	label := "Ball rules"
	if e.rules() == colorsort.Ball {
		label = "Water rules"
	}
	return append(buttons, button(label, opRules, e.code))
}

func (t *turn) colorSortButtons(e *entry) []Button {
	buttons := explorationButtons(e)
	if way := e.Answer.WayOut; way != nil {
		label := "Add a tube"
		if way.Tubes > 1 {
			label = fmt.Sprintf("Add %d tubes", way.Tubes)
		}
		buttons = append(buttons, button(label, opAddTubes, e.code))
	}
	return append(buttons, t.readingButtons(e)...)
}

func (t *turn) colorSortPressed(e *entry, p tap) error {
	switch p.op {
	case opFix:
		return t.fix(e)
	case opDifferent:
		return t.askForScreenshot(e)
	}
	if _, ok := e.board(); !ok {
		return errExpired
	}
	at, err := t.changedPlace(e.Place)
	if err != nil {
		return err
	}
	next := e.moved(at)
	switch {
	case p.op == opFlip && e.flippable():
		err = next.redraw(flip)
	case p.op == opRules:
		err = next.redraw(toggleRules)
	case p.op == opAddTubes && e.Answer != nil && e.Answer.WayOut != nil:
		err = next.redraw(addTubes(e.Answer.WayOut.Tubes))
		next.Notes = []string{"With " + moreTubes(e.Answer.WayOut.Tubes) + ", added at the end."}
	default:
		return t.explorationPressed(e, next, p)
	}
	if err != nil {
		return err
	}
	if err := t.carryOut(next); err != nil || p.op != opRules {
		return err
	}
	return t.remember(func(p *profile) { p.Rules = next.rules() })
}

// redraw changes e's board, and those that its exploration goes back to.
func (e *entry) redraw(change func(*colorsort.Draft)) error {
	b, err := changed(e.Position.Text, change)
	if err != nil {
		return err
	}
	e.setPuzzle(b)
	e.Position.Look = e.Position.Look.forTubes(len(b.Draft().Tubes))
	if e.Exploration == nil {
		return nil
	}
	x := *e.Exploration
	for _, text := range []*string{&x.Sent, &x.Start} {
		if b, err = changed(*text, change); err != nil {
			return err
		}
		*text = b.String()
	}
	e.Exploration = &x
	return nil
}

func changed(board string, change func(*colorsort.Draft)) (*colorsort.Board, error) {
	b, err := colorsort.Parse(board)
	if err != nil {
		return nil, err
	}
	d := b.Draft()
	change(&d)
	return colorsort.New(d)
}

func flip(d *colorsort.Draft) {
	for _, tube := range d.Tubes {
		slices.Reverse(tube.Colors)
	}
}

func toggleRules(d *colorsort.Draft) {
	if d.Rules == colorsort.Ball {
		d.Rules = colorsort.Water
	} else {
		d.Rules = colorsort.Ball
	}
}

func addTubes(n int) func(*colorsort.Draft) {
	return func(d *colorsort.Draft) { d.Tubes = append(d.Tubes, make([]colorsort.Tube, n)...) }
}

// maxExtraTubes is about as many as games hand out.
const maxExtraTubes = 3

// A wayOut is how a dead board can be solved with more empty tubes.
type wayOut struct {
	Tubes   int  `json:"tubes"`
	Steps   int  `json:"steps"`
	Optimal bool `json:"optimal,omitempty"`
}

// findWayOut returns nil if a few more tubes are not known to help.
func (t *turn) findWayOut(e *entry) (*wayOut, error) {
	if _, ok := e.board(); !ok {
		return nil, nil
	}
	for n := 1; n <= maxExtraTubes; n++ {
		roomier, tooMany := changed(e.Position.Text, addTubes(n))
		if tooMany != nil {
			break
		}
		out, err := t.engine.Solve(t.ctx, roomier, e.Fast)
		switch {
		case err != nil:
			return nil, err
		case out.Status == solver.Solved:
			return &wayOut{Tubes: n, Steps: len(out.Moves), Optimal: out.Optimal}, nil
		case out.Status != solver.Unsolvable:
			return nil, nil
		}
	}
	return nil, nil
}

func (w *wayOut) sentence() string {
	steps := count(w.Steps, "step")
	if !w.Optimal {
		steps = "at most " + steps
	}
	return "With " + moreTubes(w.Tubes) + " it takes " + steps + "."
}

func moreTubes(n int) string {
	if n == 1 {
		return "one more empty tube"
	}
	return fmt.Sprintf("%d more empty tubes", n)
}

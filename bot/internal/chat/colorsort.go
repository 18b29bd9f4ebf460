package chat

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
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

// hasColor reports whether p is a board with a colour of that name.
func hasColor(p solver.Puzzle, name string) bool { return colorNamed(p, name) != "" }

// colorNamed returns p's spelling of a colour, or nothing if it has no such colour.
func colorNamed(p solver.Puzzle, name string) (found string) {
	b, ok := p.(*colorsort.Board)
	if !ok {
		return ""
	}
	joined := strings.NewReplacer("-", "", "_", "", ",", "")
	for _, tube := range b.Draft().Tubes {
		for _, color := range tube.Colors {
			if color == name {
				return color
			} else if strings.EqualFold(joined.Replace(color), joined.Replace(name)) {
				found = color
			}
		}
	}
	return found
}

var rulesLine = regexp.MustCompile(`(?i)\b(?:rules?|mode)\s*[:=]\s*(water|ball)`)

// statedRules returns the rules that a board's text names, if any. The board
// itself cannot tell water that was asked for from the default.
func statedRules(text string) colorsort.Rules {
	if m := rulesLine.FindStringSubmatch(text); m != nil {
		return colorsort.Rules(strings.ToLower(m[1]))
	}
	return ""
}

// personalize applies to a newly read board what the person said or did
// before: the rules they chose, the screenshot they are correcting, and the
// hidden cells they have seen.
func (t *turn) personalize(e *entry, stated colorsort.Rules) error {
	b, ok := e.board()
	if !ok {
		return nil
	}
	known, err := t.profile()
	if err != nil {
		return err
	}
	d := b.Draft()
	corrected, err := t.corrected(d)
	if err != nil {
		return err
	}
	if corrected != nil && !e.Photographed {
		e.Position.Look = corrected.Position.Look.forTubes(len(d.Tubes))
	}
	if corrected != nil && t.ev.Command == "" {
		e.Intent = corrected.Intent // so that mending a hint's board spoils nothing
	}
	switch {
	case stated != "":
		d.Rules = stated
	case e.Photographed && corrected != nil && corrected.Photographed && corrected.rules() == known.Rules:
		d.Rules = known.Rules // the person has overruled how this game looks
	case e.Photographed || d.Rules == colorsort.Ball:
	case corrected != nil:
		d.Rules = corrected.rules()
	case known.Rules != "":
		d.Rules = known.Rules
	}
	e.setPuzzle(b.WithRules(d.Rules))
	return t.recallSeen(e)
}

// corrected returns the entry that d is sent to correct, or nil.
func (t *turn) corrected(d colorsort.Draft) (*entry, error) {
	known, err := t.profile()
	if err != nil {
		return nil, err
	}
	e, err := t.findEntry(cmp.Or(t.follows, known.Correcting))
	if e == nil || err != nil || !e.resembles(d) {
		return nil, err
	}
	t.follows = e.code
	return e, nil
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

func rulesNote(e *entry) string {
	switch _, ok := e.board(); {
	case !ok:
		return ""
	case e.rules() == colorsort.Ball:
		return "Ball rules: one ball a move."
	}
	return "Water rules."
}

// readingNote lets the person spot the wrong rules, or a board that was typed
// upside down. Either gives plausible but illegal steps.
func readingNote(e *entry) string {
	if b, ok := e.board(); ok && e.flippable() {
		for i, tube := range b.Draft().Tubes {
			if n := len(tube.Colors); n > 0 && tube.Colors[0] != tube.Colors[n-1] {
				return fmt.Sprintf("%s Tube %d has %s on top; if that is its bottom, tap Flip.", rulesNote(e), i+1, narrate.Name(tube.Colors[0]))
			}
		}
	}
	return rulesNote(e)
}

func (e *entry) flippable() bool {
	return !e.Photographed && (e.Exploration == nil || e.Exploration.fresh())
}

// readingButtons correct how a board was read.
func (t *turn) readingButtons(e *entry) []message.Button {
	if _, ok := e.board(); !ok {
		return nil
	}
	var buttons []message.Button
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

func (t *turn) colorSortButtons(e *entry) []message.Button {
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
		next.Notes = nil // they may say which end was read first
		if err = next.redraw(flip); err == nil {
			err = t.recallSeen(next)
		}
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

// redraw changes e's board.
func (e *entry) redraw(change func(*colorsort.Draft)) error {
	b, err := changed(e.Position.Text, change)
	if err == nil {
		e.setBoard(b)
	}
	return err
}

func (e *entry) setBoard(b *colorsort.Board) {
	e.setPuzzle(b)
	e.Position.Look = e.Position.Look.forTubes(len(b.Draft().Tubes))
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
		roomier, err := changed(e.Position.Text, addTubes(n))
		if _, tooMany := errors.AsType[*colorsort.BoardError](err); tooMany {
			break
		} else if err != nil {
			return nil, err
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

func (w *wayOut) sentence(rules colorsort.Rules) string {
	steps := narrate.Count(w.Steps, "step", "steps")
	if rules == colorsort.Ball { // where a step may join several moves
		steps = narrate.Count(w.Steps, "move", "moves")
	}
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

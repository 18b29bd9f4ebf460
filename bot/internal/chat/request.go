package chat

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/unstuck/unstuck/internal/screenshot"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/kinds"
)

var shownCode = regexp.MustCompile(`/show ([a-z2-7]{12})\b`)

// request finds the puzzle that a message is about, and does with it what the
// person wants.
func (t *turn) request(want intent) error {
	if done, err := t.continueDialogue(want); done || err != nil {
		return err
	}
	args, rest := cutArguments(t.ev.Content.Text)
	bare := strings.TrimSpace(rest) == ""
	var readings []solver.Reading
	var err error
	switch file := WantsFile(t.ev); {
	case file != nil && file.Problem != "":
		return refusal(file.Problem)
	case file != nil && screenshot.IsImage(file.Data):
		return t.readScreenshot(file.Data, args, want)
	case file != nil:
		readings, err = readText(string(file.Data), args)
	case refersToQuoted(t.ev):
		_, quoted := cutArguments(splitCommand(Event{Content: t.ev.Quoted}).Content.Text)
		readings, err = readMessage(t.ev.Quoted, quoted, args)
	case bare:
		return t.withoutPuzzle(want)
	default:
		readings, args, err = readOwnMessage(t.ev.Content)
	}
	if err != nil {
		return t.explain(err)
	}
	choices := make([]*entry, len(readings))
	for i, r := range readings {
		choices[i] = t.entryFor(r.Puzzle, want)
		choices[i].Notes = r.Notes
		if err := t.personalize(choices[i], args); err != nil {
			return err
		}
	}
	if len(choices) > 1 {
		return t.askWhich(choices)
	}
	return t.carryOut(choices[0])
}

func (t *turn) entryFor(p solver.Puzzle, want intent) *entry {
	e := newEntry(p, t.newPlace())
	e.Intent, e.Fast = want, t.ev.Command == "fast"
	return e
}

// carryOut does with a new entry what its intent says.
func (t *turn) carryOut(e *entry) error {
	switch e.Intent {
	case toHint:
		return t.startHints(e)
	case toPlay:
		return t.startPlaying(e)
	}
	return t.showSolution(e)
}

// continueDialogue handles a message that answers an earlier reply rather
// than bringing a puzzle: moves in a game, or the colour that appeared.
func (t *turn) continueDialogue(want intent) (done bool, err error) {
	if t.ev.Content.File != nil || t.ev.Content.empty() || t.ev.Edited || want == toHint {
		return false, nil
	}
	if done, err = t.typedMoves(); done || err != nil {
		return done, err
	}
	return t.typedColor()
}

// withoutPuzzle answers a bare command, which may be aimed at one of the
// bot's own replies or go on from the last one.
func (t *turn) withoutPuzzle(want intent) error {
	if m := shownCode.FindStringSubmatch(t.ev.Quoted.Text); m != nil && t.ev.Command != "" {
		e, err := t.loadEntry(m[1])
		if err != nil {
			return err
		}
		e = e.moved(t.newPlace())
		e.Intent = want
		return t.carryOut(e)
	}
	if want == toHint {
		if done, err := t.nextHint(); done || err != nil {
			return err
		}
	}
	if t.overheard() {
		return nil
	}
	command := t.ev.Command
	if command == "" {
		command = "solve"
	}
	return refusal(fmt.Sprintf("Send /%s followed by a puzzle, or as a reply to one. /help has examples.", command))
}

// overheard reports whether the message is group talk that merely replies to
// the bot, and so deserves no answer unless it holds a puzzle.
func (t *turn) overheard() bool {
	return t.ev.Origin.Group && !t.ev.Addressed && t.ev.Command == ""
}

// maxFaults keeps a hopeless text from getting a wall of complaints.
const maxFaults = 8

// explain answers a text that is no valid puzzle.
func (t *turn) explain(problem error) error {
	if t.overheard() {
		return nil
	}
	if errors.Is(problem, kinds.ErrNoPuzzle) {
		return refusal("I don't see a puzzle in that. Send a screenshot, or type one tube a line. /help has examples.")
	}
	faults := strings.Split(problem.Error(), "\n")
	var s screen
	var bad *colorsort.BoardError
	if errors.As(problem, &bad) {
		faults = bad.Faults
	}
	s.add(Bold, "I can't use that puzzle yet")
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		s.add(Plain, "• "+fault)
	}
	if more := len(faults) - maxFaults; more > 0 {
		s.add(Plain, fmt.Sprintf("… and %d more.", more))
	}
	if bad != nil && len(bad.Draft.Tubes) > 0 {
		if err := s.draft(bad.Draft, look{}); err != nil {
			return err
		}
	}
	if t.ev.Origin.Message != "" && WantsFile(t.ev) == nil && !refersToQuoted(t.ev) {
		s.add(Plain, "Edit your message, and I'll update this reply.")
	}
	t.post(t.newPlace(), s)
	return nil
}

// draft adds the picture of a board as it was read.
func (s *screen) draft(d colorsort.Draft, l look) error {
	png, err := render.Draft(d, l.options())
	if err != nil {
		return err
	}
	if len(d.Suspects) > 0 {
		s.add(Plain, "The picture shows what I read. Check the ringed cells.")
	}
	s.picture("as-read", "The board as it was read", png)
	return nil
}

// askWhich lets the person choose between valid readings of their text.
func (t *turn) askWhich(choices []*entry) error {
	choices = choices[:min(len(choices), MaxButtonsPerRow)]
	var s screen
	var buttons []Button
	s.add(Bold, fmt.Sprintf("I can read that in %d ways. Which do you mean?", len(choices)))
	for i, e := range choices {
		label := fmt.Sprintf("Reading %d", i+1)
		s.add(Plain, strings.Join(append([]string{label + ": " + e.Position.title() + "."}, e.Notes...), " "))
		s.blocks = append(s.blocks, Block{Style: Code, Text: e.Position.Text, FileName: fmt.Sprintf("reading-%d.txt", i+1)})
		buttons = append(buttons, button(label, opConfirm, e.code))
		if err := save(t, entries+e.code, e); err != nil {
			return err
		}
	}
	s.row(buttons...)
	t.post(choices[0].Place, s)
	return nil
}

// confirm goes on with a reading that the person vouches for.
func (t *turn) confirm(e *entry) error {
	if e.puzzle == nil {
		return errNoBoard
	}
	at, err := t.changedPlace(e.Place)
	if err != nil {
		return err
	}
	return t.carryOut(e.moved(at))
}

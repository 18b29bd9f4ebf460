package chat

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/screenshot"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/kinds"
)

// shownCode finds the line that ends a solution.
var shownCode = regexp.MustCompile(`/show [a-z2-7]{12}\b`)

// request finds the puzzle that a message is about, and does with it what the
// person wants.
func (t *turn) request(want intent) error {
	if done, err := t.continueDialogue(); done || err != nil {
		return err
	}
	args, _ := cutArguments(t.ev.Content.Text)
	source := t.ev.Content
	var readings []solver.Reading
	var err error
	switch file := WantsFile(t.ev); {
	case shownCode.MatchString(source.Text): // a reply that was forwarded or copied
		return t.goOnFrom(codeIn(shownCode.FindString(source.Text)), arguments{}, want)
	case file != nil && !file.Problem.IsZero():
		return t.unlessOverheard(file.Problem.String())
	case file != nil && screenshot.IsImage(file.Data):
		return t.readScreenshot(file.Data, args, want)
	case file != nil && file.IsMedia():
		return t.unlessOverheard("I can't read that kind of file. Send a screenshot as PNG, JPEG or WebP, or the puzzle as text.")
	case file != nil:
		source.Text = string(file.Data)
		readings, err = readText(source.Text, args)
	case refersToQuoted(t.ev):
		_, source = t.ev.Quoted.CutCommand()
		readings, args, err = readWithArguments(source, args)
	case bare(t.ev):
		return t.withoutPuzzle(args, want)
	default:
		readings, args, err = readWithArguments(source, arguments{})
	}
	if err != nil {
		return t.explain(err)
	}
	choices := make([]*entry, len(readings))
	for i, r := range readings {
		choices[i] = t.entryFor(r.Puzzle, want)
		choices[i].Notes = r.Notes
		if err := t.personalize(choices[i], cmp.Or(args.rules, statedRules(source.Text))); err != nil {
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
// than bringing a puzzle: moves in a game, or the colour that appeared. Where
// the bot hears only commands, those come after /play and /solve.
func (t *turn) continueDialogue() (done bool, err error) {
	if t.ev.Content.File != nil || t.ev.Content.Empty() || refersToQuoted(t.ev) {
		return false, nil
	}
	if t.ev.Command == "" || t.ev.Command == "play" {
		done, err = t.typedMoves()
	}
	if !done && err == nil && (t.ev.Command == "" || t.ev.Command == "solve") {
		return t.typedColor()
	}
	return done, err
}

// withoutPuzzle answers a bare command, which may be aimed at one of the
// bot's own replies or go on from the last one.
func (t *turn) withoutPuzzle(args arguments, want intent) error {
	if t.ev.Command == "" {
		return t.explain(kinds.ErrNoPuzzle)
	}
	aim, _ := parseTap(t.ev.Quoted.Button)
	switch shown := shownCode.FindString(t.ev.Quoted.Text); {
	case shown != "":
		return t.goOnFrom(codeIn(shown), args, want)
	case aim.op.inGame() && want == toHint:
		return t.gameHint(aim.code)
	case aim.op.inGame() && want == toSolve:
		return t.solveFromHere(aim.code)
	case validCode(aim.code) && !aim.op.inGame():
		return t.goOnFrom(aim.code, args, want)
	case want == toHint:
		if done, err := t.nextHint(); done || err != nil {
			return err
		}
	}
	return refusal(fmt.Sprintf("Put a puzzle after /%s in the same message, or %s. /help has examples.", t.ev.Command, t.howToAim()))
}

// howToAim says how to ask about a puzzle that is already in the chat.
func (t *turn) howToAim() string {
	if entry := t.ev.Origin.Can.Menu; entry != "" {
		return fmt.Sprintf("pick %q in the menu of a message that has one", entry)
	}
	return "send the command as a reply to one"
}

// goOnFrom does what the person wants with the puzzle of an earlier reply.
func (t *turn) goOnFrom(code string, args arguments, want intent) error {
	e, err := t.loadEntry(code)
	if err != nil {
		return err
	}
	if e.Answer == nil && !e.Race {
		return refusal("I'm not sure how to read that one. Use the buttons under it first.")
	}
	e = e.moved(t.newPlace())
	e.Intent, e.Fast = want, t.ev.Command == "fast"
	if b, ok := e.board(); ok && args.rules != "" {
		e.setPuzzle(b.WithRules(args.rules))
	} else if t.ev.Command == "solve" && e.Answer != nil && !e.Answer.Optimal {
		e.setPuzzle(e.puzzle) // a full search may do better
	}
	return t.carryOut(e)
}

// overheard reports whether the message is group talk that merely replies to
// the bot, and so deserves no answer unless it holds a puzzle.
func (t *turn) overheard() bool {
	return t.ev.Origin.Group && !t.ev.Addressed && t.ev.Command == ""
}

func (t *turn) unlessOverheard(why string) error {
	if t.overheard() {
		return nil
	}
	return refusal(why)
}

// noPuzzle answers small talk, or a slip in what the bot is waiting for.
func (t *turn) noPuzzle() error {
	if t.overheard() {
		return nil
	}
	lines := []string{"I don't see a puzzle in that. Send a screenshot, or type one tube a line. /help has examples."}
	asked, _, err := t.openQuestion()
	if err != nil {
		return err
	}
	if asked != nil && colorWord(t.ev.Content.Text) != "" {
		lines = append(lines, "If that is the colour that appeared, tap Another colour first.")
	}
	g, err := t.currentGame()
	if err != nil {
		return err
	}
	if g != nil && !g.state().Position().Solved() {
		lines = append(lines, "It is no move in your game either. "+g.state().Prompt())
	}
	return refusal(strings.Join(lines, "\n"))
}

const (
	// maxFaults keeps a hopeless text from getting a wall of complaints.
	maxFaults = 8
	// longMessage is near the length at which chat apps cut a paste in two.
	longMessage = 3500
)

// explain answers a text that is no valid puzzle.
func (t *turn) explain(problem error) error {
	// Talk among people can resemble a broken puzzle, but seldom over several lines.
	if errors.Is(problem, kinds.ErrNoPuzzle) || t.overheard() && strings.Count(t.ev.Content.Text, "\n") < 2 {
		return t.noPuzzle()
	}
	faults := strings.Split(problem.Error(), "\n")
	var s screen
	bad, _ := errors.AsType[*colorsort.BoardError](problem)
	if bad != nil {
		faults = bad.Faults
	}
	s.add(message.Bold, "I can't use that puzzle yet")
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		s.add(message.Plain, "• "+fault)
	}
	if more := len(faults) - maxFaults; more > 0 {
		s.add(message.Plain, fmt.Sprintf("… and %d more.", more))
	}
	if bad != nil && len(bad.Draft.Tubes) > 0 {
		var seen look
		if corrected, err := t.corrected(bad.Draft); err != nil {
			return err
		} else if corrected != nil {
			seen = corrected.Position.Look.forTubes(len(bad.Draft.Tubes))
		}
		if err := s.draft(bad.Draft, seen); err != nil {
			return err
		}
	}
	if len(t.ev.Content.Text) > longMessage {
		s.add(message.Plain, "If your chat app split the puzzle into several messages, send it as a text file.")
	} else if t.ev.Origin.Message != "" && WantsFile(t.ev) == nil && !refersToQuoted(t.ev) {
		s.add(message.Plain, "Edit your message, and I'll update this reply.")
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
		s.add(message.Plain, "The picture shows what I read. Check the ringed cells.")
	}
	s.picture("as-read", "The board as it was read", png)
	return nil
}

// askWhich lets the person choose between valid readings of their text.
func (t *turn) askWhich(choices []*entry) error {
	choices = choices[:min(len(choices), message.MaxButtonsPerRow)]
	var s screen
	var buttons []message.Button
	s.add(message.Bold, fmt.Sprintf("I can read that in %d ways. Which do you mean?", len(choices)))
	for i, e := range choices {
		label := fmt.Sprintf("Reading %d", i+1)
		s.add(message.Plain, strings.Join(append([]string{label + ": " + e.Position.title() + "."}, e.Notes...), " "))
		s.blocks = append(s.blocks, message.Block{Style: message.Code, Text: e.Position.Text, FileName: fmt.Sprintf("reading-%d.txt", i+1)})
		buttons = append(buttons, button(label, opConfirm, e.code))
		if err := save(t, entries+e.code, e); err != nil {
			return err
		}
	}
	if s.row(buttons...); choices[0].Place.Public {
		s.row(deleteButton(choices[0]))
	}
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

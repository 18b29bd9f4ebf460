package chat

import (
	"errors"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/screenshot"
)

// readScreenshot treats the board in a picture like a typed one, unless there
// is doubt about it.
func (t *turn) readScreenshot(image []byte, args arguments, want intent) error {
	read, err := screenshot.Read(image)
	switch {
	case errors.Is(err, screenshot.ErrNoBoard):
		return t.unlessOverheard("I can't find tubes in that picture. Send a screenshot of the whole colour-sort level, or type it: /help shows how.")
	case err != nil:
		return t.unlessOverheard(sentence("I can't read that picture: " + err.Error()))
	}
	seen := look{Rows: read.Rows, Colors: map[string][3]uint8{}}
	for name, c := range read.Colors {
		seen.Colors[name] = [3]uint8{c.R, c.G, c.B}
	}
	e := &entry{
		Position: position{Kind: "colorsort", Text: read.Draft.String(), Look: seen},
		Place:    t.newPlace(), Intent: want, Fast: t.ev.Command == "fast", Photographed: true,
		code: newCode(),
	}
	if p, err := e.Position.parse(); err == nil {
		e.puzzle = p
	}
	if err := t.personalize(e, args.rules); err != nil {
		return err
	}
	if read.Board != nil {
		return t.carryOut(e)
	}

	var s screen
	s.add(message.Bold, "I'm not sure I read that right")
	s.add(message.Plain, sentence(read.Doubt))
	if err := s.draft(read.Draft, seen); err != nil {
		return err
	}
	buttons := []message.Button{t.personal(e.Place, button("Fix", opFix, e.code))}
	if e.puzzle != nil {
		buttons = append(buttons, button("It's right", opConfirm, e.code))
	}
	if e.Place.Public {
		buttons = append(buttons, deleteButton(e))
	}
	s.row(buttons...)
	t.post(e.Place, s)
	return save(t, entries+e.code, e)
}

// fix gives a screenshot's board as text. What comes back keeps its look.
func (t *turn) fix(e *entry) error {
	var s screen
	how := "send it back"
	if t.ev.Origin.Group {
		how = "send it back with /solve"
	}
	s.add(message.Plain, "Copy this, correct it and "+how+". Each line is a tube, top colour first; * is a free slot.")
	s.blocks = append(s.blocks, message.Block{Style: message.Code, Text: e.Position.Text, FileName: "board.txt"})
	return t.awaitCorrection(e, s)
}

func (t *turn) askForScreenshot(e *entry) error {
	var s screen
	how := "Send me a screenshot of your game as it is now, and I'll solve it from there. You can also type it."
	if t.ev.Origin.Group {
		how = "Send /solve with a screenshot of your game as it is now, and I'll solve it from there."
	}
	s.add(message.Plain, how)
	return t.awaitCorrection(e, s)
}

func (t *turn) awaitCorrection(e *entry, s screen) error {
	if err := t.open(s); err != nil {
		return err
	}
	return t.remember(func(p *profile) { p.Correcting = e.code })
}

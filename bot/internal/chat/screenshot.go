package chat

import (
	"context"
	"errors"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
)

// readPicture finds any kit's puzzle in a picture.
func readPicture(x *exchange, file []byte) (puzzle.Sighting, error) {
	var readers []puzzle.PictureReader
	for _, kit := range all.Kits() {
		readers = append(readers, kit.ReadPicture)
	}
	ctx, done, err := admitReading(x, file)
	if err != nil {
		return puzzle.Sighting{}, err
	}
	defer done()
	seen, err := puzzle.ReadPicture(ctx, file, readers...)
	switch {
	case err == nil || ctx.Err() != nil:
		return seen, context.Cause(ctx)
	case errors.Is(err, puzzle.ErrNotMine):
		return seen, puzzle.Refuse(say.New("sighting.no_puzzle"))
	}
	return seen, puzzle.Refuse(say.New("sighting.unreadable", "Why", err))
}

// answerPicture treats the board in a picture like a typed one, unless there is
// doubt about it.
func answerPicture(x *exchange, file []byte, args arguments, want intent) error {
	seen, err := readPicture(x, file)
	if refusal, ok := errors.AsType[*puzzle.Refusal](err); ok {
		return unlessOverheard(x.ev, refusal.Why)
	} else if err != nil {
		return err
	}
	position := puzzle.Position{Kind: seen.Kind, Text: seen.Text, Look: seen.Look()}
	e := requested(x, puzzle.Subject{Position: position, Photographed: true}, want)
	if _, e.Puzzle, _ = open(position); !seen.Sure() {
		e.Draft = seen.Draft
	}
	if err := prepare(x, e, puzzle.Source{Variant: args.variant}); err != nil {
		return err
	}
	if seen.Sure() {
		return carryOut(x, e)
	}

	s := x.replies.newScreen().add(message.Bold, say.New("sighting.unsure"))
	for _, doubt := range seen.Doubts {
		s.add(message.Plain, doubt.Why)
	}
	if err := showAsRead(x, s, e); err != nil {
		return err
	}
	buttons := []button{fixButton(x, e)}
	if e.Puzzle != nil {
		buttons = append(buttons, newButton(say.New("button.its_right"), opConfirm, e.Code))
	}
	s.row(append(buttons, deleteButtons(e)...)...)
	x.replies.post(e.Site, s)
	return x.records.saveEntry(e)
}

func fixButton(x *exchange, e *entry) button {
	return x.replies.personal(e.Site, newButton(say.New("button.fix"), opFix, e.Code))
}

// fix gives a screenshot's board as text. What comes back keeps its look.
func fix(x *exchange, e *entry) error {
	how := say.New("sighting.fix")
	if x.ev.Origin.Group {
		how = say.New("sighting.fix_in_group")
	}
	s := x.replies.newScreen().add(message.Plain, how)
	return awaitCorrection(x, e, s.addLong(message.Code, "board.txt", say.Verbatim(e.Position.Text)))
}

func askForScreenshot(x *exchange, e *entry) error {
	how := say.New("sighting.send_again")
	if x.ev.Origin.Group {
		how = say.New("sighting.send_again_in_group")
	}
	return awaitCorrection(x, e, x.replies.newScreen().add(message.Plain, how))
}

func awaitCorrection(x *exchange, e *entry, s *screen) error {
	if err := x.replies.open(s); err != nil {
		return err
	}
	return x.records.remember(func(p *profile) { p.Correcting = e.Code })
}

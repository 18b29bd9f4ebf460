package chat

import (
	"fmt"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// answerReadings goes on with the one puzzle that a text means, or asks.
func answerReadings(x *exchange, readings []solver.Reading, from puzzle.Source, want intent) error {
	var choices []*entry
	for _, r := range readings[:min(len(readings), message.MaxButtonsPerRow)] {
		s := puzzle.Subject{Notes: reading.Notes(r)}
		s.Set(r.Puzzle)
		e := requested(x, s, want)
		if err := prepare(x, e, from); err != nil {
			return err
		}
		choices = append(choices, e)
	}
	if len(choices) == 1 {
		return carryOut(x, choices[0])
	}
	s := x.replies.newScreen().add(message.Bold, say.New("choice.which", "Count", len(choices)))
	var buttons []button
	for i, e := range choices {
		s.add(message.Plain, say.Join(" ", say.New("choice.reading", "Number", i+1, "Kind", e.kit.Label()), say.Join(" ", e.Notes...)))
		s.addLong(message.Code, fmt.Sprintf("reading-%d.txt", i+1), say.Verbatim(e.Position.Text))
		buttons = append(buttons, newButton(say.New("button.reading", "Number", i+1), opConfirm, e.Code))
		if err := x.records.saveEntry(e); err != nil {
			return err
		}
	}
	s.row(buttons...)
	s.row(deleteButtons(choices[0])...)
	x.replies.post(choices[0].Site, s)
	return nil
}

// confirm goes on with a reading that the person vouches for.
func confirm(x *exchange, e *entry) error {
	if e.Puzzle == nil {
		return errNoBoard
	}
	at, err := x.replies.changedSite(e.Site)
	if err != nil {
		return err
	}
	e.Draft = nil
	return carryOut(x, e.moved(at))
}

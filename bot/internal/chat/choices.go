package chat

import (
	"strconv"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// maxChoices is how many pictures of readings anyone will compare.
const maxChoices = 4

// answerReadings goes on with the one puzzle that a text means, or asks.
func answerReadings(x *exchange, readings []solver.Reading, from puzzle.Source, want intent) error {
	known, err := x.records.profile()
	if err != nil {
		return err
	}
	question := reading.Weigh(readings, known.Preferences)
	var choices []*entry
	for _, choice := range question.Choices[:min(len(question.Choices), maxChoices)] {
		s := puzzle.Subject{Notes: choice.Notes, Assumes: assumed(choice, readings)}
		s.Set(choice.Puzzle)
		e := requested(x, s, want)
		if err := prepare(x, e, from); err != nil {
			return err
		}
		choices = append(choices, e)
	}
	switch e := choices[0]; {
	case len(choices) > 1:
		return askWhich(x, choices, question.Doubts)
	case question.Settled():
		return carryOut(x, e)
	default:
		for _, why := range question.Doubts {
			e.Doubts = append(e.Doubts, puzzle.Doubt{Why: why})
		}
		return review(x, e, say.New("choice.is_it"), editAdvice(x.ev))
	}
}

// assumed returns the lasting answer that a choice rests on, whether the person
// has given it before or not.
func assumed(choice reading.Choice, readings []solver.Reading) map[string]string {
	for _, unassumed := range reading.Weigh(readings, nil).Choices {
		if unassumed.Prefers.Topic != "" && unassumed.Puzzle.String() == choice.Puzzle.String() {
			return map[string]string{unassumed.Prefers.Topic: unassumed.Prefers.Answer}
		}
	}
	return nil
}

// askWhich shows each of several new entries as a picture with a button.
func askWhich(x *exchange, choices []*entry, doubts []say.Text) error {
	s := x.replies.newScreen().add(message.Bold, say.New("choice.which", "Count", len(choices))).add(message.Plain, doubts...)
	var buttons []button
	for i, e := range choices {
		label := say.New("button.reading", "Number", i+1)
		s.add(message.Plain, say.Join(" ", say.New("choice.reading", "Number", i+1, "Kind", e.kit.Label()), say.Join(" ", e.Notes...)))
		buttons = append(buttons, confirmButton(label, e))
		page, drawable := reviewPage(e)
		page.Sketch.Title = label
		if drawable {
			alt := say.Join(": ", label, say.Verbatim(e.Position.Text))
			if err := newPicture(x, s, e.Position.Look, "reading-"+strconv.Itoa(i+1), alt).sketch(page.Sketch); err != nil {
				return err
			}
		}
		if err := x.records.saveEntry(e); err != nil {
			return err
		}
	}
	if choices[0].Assumes != nil {
		s.add(message.Plain, say.New("choice.will_remember"))
	}
	s.rows(2, buttons...)
	s.row(append(fixButtons(x, choices[0]), deleteButtons(choices[0])...)...)
	x.replies.post(choices[0].Site, s)
	// Until one is picked, a correction or a bare /hint has no board to go to.
	return x.records.remember(func(p *profile) { p.Latest, p.Hinted = "", "" })
}

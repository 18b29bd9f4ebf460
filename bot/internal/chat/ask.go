package chat

import (
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
)

// Asking for text has two halves: a handler remembers what it waits for, and
// the person's next message answers it. In a group that message reaches the bot
// only through the platform's reply field or form, which this file opens.

// ask answers a press with s, which asks the person for text. s has no buttons.
func (r *replies) ask(s *screen, form message.Form) error {
	if from := r.ev.Origin; from.Can.ButtonForms && from.Group {
		s.row(button{message.Button{Data: r.ev.Data, Form: form, Main: true}, say.New("button.answer")})
	}
	if err := r.open(s); err != nil {
		return err
	}
	r.openReplyField(form)
	return nil
}

// askForLine answers a press with a question whose answer is one line.
func (r *replies) askForLine(question say.Text) error {
	return r.ask(r.newScreen().add(message.Plain, question), message.LineForm)
}

// openReplyField makes the last reply open the person's reply field, if they have one.
func (r *replies) openReplyField(form message.Form) {
	placeholder := say.New("form.line")
	if form == message.PuzzleForm {
		placeholder = say.New("ask.placeholder")
	}
	if r.ev.Origin.Can.Ask {
		r.list[len(r.list)-1].Ask = r.ev.Origin.Reads().Say(placeholder)
	}
}

// answerForm handles a message from a form that a button opened at once. The press
// never reached us, so it is handled first, for what it remembers. Its question is
// dropped, since the message already answers it.
func answerForm(x *exchange) error {
	press := *x
	press.ev.Type, press.ev.Content = message.Pressed, message.Content{}
	press.replies = &replies{ev: press.ev}
	if err := routeButton(&press, x.ev.Data); err != nil {
		return err
	}
	return routeCommand(x)
}

// askForMoves answers a tap on Type moves.
func askForMoves(x *exchange, g *game) error {
	if err := x.replies.askForLine(g.state().Prompt()); err != nil {
		return err
	}
	return focusOnGame(x, g)
}

// askForCorrection answers a tap on Type, in the editor.
func askForCorrection(x *exchange, e *entry) error {
	if err := x.replies.askForLine(say.New("ask.correction")); err != nil {
		return err
	}
	return x.records.remember(func(p *profile) { p.moveTo(e) })
}

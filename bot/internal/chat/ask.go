package chat

import (
	"cmp"
	"strings"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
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

// awaitFor is how long a command waits for its puzzle: enough for a trip to the
// game, but not so long that tomorrow's puzzle gets a hint for a solution.
const awaitFor = time.Hour

// An awaiting is a command that came bare, as a tap in Telegram's menu sends it.
type awaiting struct {
	Command string `json:"command"`
	// Words are the arguments that it had, such as the rules.
	Words string    `json:"words,omitempty"`
	Until time.Time `json:"until"`
	// Busy is what the person was busy with. The wait ends when that changes.
	Busy string `json:"busy,omitempty"`
	// Answer is the album or else the event that last took the command up, so
	// that all of an album's pictures do.
	Answer string `json:"answer,omitempty"`
}

func (f focus) busyWith() string { return f.Latest + f.Game }

// await makes this message's command wait for the person's next puzzle.
func await(x *exchange) error {
	return x.records.remember(func(p *profile) {
		p.Awaiting = &awaiting{Command: x.ev.Command, Until: time.Now().Add(awaitFor), Busy: p.busyWith()}
		if _, rest := cutArguments(x.ev.Content.Text); strings.TrimSpace(rest) == "" {
			p.Awaiting.Words = strings.TrimSpace(x.ev.Content.Text)
		}
	})
}

// askForPuzzle answers a command that has no puzzle to work on.
func askForPuzzle(x *exchange) error {
	from, question := x.ev.Origin, say.New("ask.puzzle", "Command", x.ev.Command)
	switch {
	case from.Group && from.Can.Ask:
		question = say.New("ask.puzzle_in_reply", "Command", x.ev.Command)
	case from.Group:
		return puzzle.Refuse(say.New("chat.aim_by_menu", "Command", x.ev.Command, "Menu", from.Can.Menu))
	}
	x.replies.tell(question)
	x.replies.openReplyField(message.PuzzleForm)
	return await(x)
}

// askForCode answers a bare /show.
func askForCode(x *exchange) error {
	if !x.ev.Origin.Can.Ask {
		return puzzle.Refuse(say.New("share.code_missing"))
	}
	x.replies.tell(say.New("ask.code"))
	x.replies.openReplyField(message.LineForm)
	return await(x)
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

// resumeCommand gives a message without a command the one that waits for it,
// and returns what the person then wants.
func resumeCommand(x *exchange, want intent) (intent, error) {
	if x.ev.Command != "" || x.ev.Edited || x.ev.Content.Empty() {
		return want, nil
	}
	p, err := x.records.profile()
	if err != nil {
		return want, err
	}
	waiting, answer := p.Awaiting, cmp.Or(x.ev.Album, x.ev.ID)
	if waiting == nil || waiting.Answer != answer && (waiting.Busy != p.busyWith() || time.Now().After(waiting.Until)) {
		return want, nil
	}
	resumed := x.ev
	resumed.Command = waiting.Command
	if refersToQuoted(resumed) || waiting.Command == "show" && !validCode(strings.TrimSpace(x.ev.Content.Text)) {
		return want, nil // It is about something else.
	}
	x.ev, x.resumed = resumed, true
	if c := &x.ev.Content; waiting.Words != "" {
		c.Text = waiting.Words + "\n" + c.Text
		if c.Typed != "" {
			c.Typed = waiting.Words + "\n" + c.Typed
		}
	}
	return intentOf(waiting.Command), x.records.remember(func(p *profile) { p.Awaiting.Answer = answer })
}

func intentOf(command string) intent {
	return cmp.Or(map[string]intent{"hint": toHint, "play": toPlay}[command], toSolve)
}

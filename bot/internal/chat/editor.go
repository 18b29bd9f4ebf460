package chat

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// This file is the chat's side of a [puzzle.Editor].

// A desk is the [puzzle.Desk] of one exchange.
type desk struct {
	x    *exchange
	fast bool
}

func (d desk) Solve(p solver.Puzzle) (solver.Result, error) {
	out, err := d.x.engine.Solve(d.x.ctx, p, d.fast)
	return out.Result, err
}

func (d desk) Earlier(code string) (puzzle.Subject, error) {
	e, err := d.x.records.entry(code)
	if err != nil {
		return puzzle.Subject{}, err
	}
	return e.Subject, nil
}

func (d desk) Language() say.Language { return d.x.ev.Origin.Reads() }

func (d desk) Preference(topic string) (string, error) {
	p, err := d.x.records.profile()
	return p.Preferences[topic], err
}

func (d desk) Prefer(topic, answer string) error {
	return d.x.records.remember(func(p *profile) { p.Preferences[topic] = answer })
}

func (d desk) levelKey(level string) string {
	return fmt.Sprintf("%s%s/%x", recollections, d.x.records.person, sha256.Sum256([]byte(level)))
}

func (d desk) Recall(level string, record any) error {
	stored, err := load[json.RawMessage](d.x.records, d.levelKey(level))
	if stored == nil || err != nil {
		return err
	}
	return json.Unmarshal(*stored, record)
}

func (d desk) Remember(level string, record any) error {
	return d.x.records.save(d.levelKey(level), record)
}

// prepare lets the editor apply to a newly read entry what the person said or
// did before.
func prepare(x *exchange, e *entry, from puzzle.Source) error {
	old, err := mayCorrect(x, e)
	if err != nil {
		return err
	} else if old != nil {
		from.Correcting, from.Later = &old.Subject, old.later
	}
	asked, err := openQuestion(x)
	if err != nil {
		return err
	} else if asked != nil && asked.kit.Name == e.kit.Name {
		from.Asked = &asked.Subject
	}
	corrects, err := e.kit.Edits().Prepare(desk{x, e.Fast}, &e.Subject, from)
	if !corrects {
		return err
	}
	x.follows, e.Follows = old.Code, old.Code
	if x.ev.Command == "" && (old.awaited || old.unsolved()) {
		e.Intent = old.Intent // so that mending a hint's board spoils nothing
	}
	return err
}

// A predecessor is an entry that a new board may be a correction of.
type predecessor struct {
	*entry
	// awaited is set if the bot asked for the board again, and later if the new one
	// may then be some moves on.
	awaited, later bool
}

// mayCorrect returns the entry that was asked for again, or else the latest if that
// is under repair. It returns nil if there is none of e's kind.
func mayCorrect(x *exchange, e *entry) (*predecessor, error) {
	known, err := x.records.profile()
	if err != nil {
		return nil, err
	}
	var p predecessor
	code := known.Latest
	switch {
	case x.follows != "":
		code, p.awaited, p.later = x.follows, true, true
	case known.Correcting != "":
		code, p.awaited, p.later = known.Correcting, true, known.Later
	}
	if p.entry, err = x.records.findEntry(code); p.entry == nil || err != nil {
		return nil, err
	}
	if p.kit.Name != e.kit.Name || !p.awaited && !p.underRepair() {
		return nil, nil
	}
	return &p, nil
}

// underRepair reports whether a board much like e's is likely to correct it, even
// though nobody asked for one.
func (e *entry) underRepair() bool { return e.Photographed || e.unsolved() || e.Follows != "" }

// actionButtons hands each action's input to the editor (opAct) or the drafter (opDraft).
func actionButtons(o op, e *entry, actions []puzzle.Action) []button {
	var buttons []button
	for _, a := range actions {
		b := newButton(a.Label, o, e.Code, a.Input...)
		if a.Invites {
			b = b.withForm(message.LineForm)
		}
		buttons = append(buttons, b)
	}
	return buttons
}

// correctionButtons change how a board was read.
func correctionButtons(x *exchange, e *entry, offer puzzle.Offer) []button {
	return append(fixButtons(x, e), actionButtons(opAct, e, offer.Corrections)...)
}

// act carries out a tap on one of an editor's actions.
func act(x *exchange, e *entry, input []string) error {
	if len(input) == 0 {
		return puzzle.ErrExpired
	}
	at, err := x.replies.changedSite(e.Site)
	if err != nil {
		return err
	}
	change, err := e.kit.Edits().Act(desk{x, e.Fast}, e.Subject, input)
	if err == nil && change.Next != nil {
		e = e.changed(*change.Next, at)
		err = carryOut(x, e)
	}
	if err != nil || !change.Invite {
		return err
	}
	if from := x.ev.Origin; from.Group || from.Can.Ask {
		err = x.replies.askForLine(say.New("chat.type_here"))
	} else {
		x.replies.tell(say.New("chat.type_here"))
	}
	if err != nil {
		return err
	}
	return x.records.remember(func(p *profile) { p.Asked, p.Invited = e.Code, true })
}

// openQuestion returns the entry in this chat that waits for this person's
// answer, or for their word on how to go on, or nil.
func openQuestion(x *exchange) (*entry, error) {
	known, err := x.records.profile()
	if err != nil {
		return nil, err
	}
	e, err := x.records.findEntry(cmp.Or(x.follows, known.Asked))
	if e != nil && x.replies.answers(e.Site) { // this very message made it, from the one it Follows
		e, err = x.records.findEntry(e.Follows)
	}
	if e == nil || err != nil || !e.asks() {
		return nil, err
	}
	// An answer that the bot prompted counts though the question is not theirs in
	// this chat: it may have been anonymous, or moved to the private chat.
	if x.replies.owns(e.Site) || known.Invited && answersAPrompt(x.ev) {
		return e, nil
	}
	return nil, nil
}

// asks reports whether e's reply leaves a question open, as one with hidden cells does.
func (e *entry) asks() bool { return e.Answer != nil && e.Progress != nil }

// answersAPrompt reports whether a message came through a reply field or a form.
func answersAPrompt(ev message.Event) bool {
	return ev.AnswersBot || ev.Origin.Whispered || ev.Origin.Can.ButtonForms && ev.Data != ""
}

// typedAnswer takes a message as the answer to the open question, if it is one.
func typedAnswer(x *exchange) (done bool, err error) {
	asked, err := openQuestion(x)
	if asked == nil || err != nil {
		return false, err
	}
	known, err := x.records.profile()
	if err != nil {
		return false, err
	}
	heard, err := asked.kit.Edits().Hear(desk{x, asked.Fast}, asked.Subject, x.ev.Content.Text, known.Invited)
	if heard == nil && err == nil {
		return false, nil
	}
	x.follows = asked.Code
	if err != nil {
		return true, err
	}
	next := asked.changed(*heard, x.replies.newSite())
	next.Follows = asked.Code
	return true, carryOut(x, next)
}

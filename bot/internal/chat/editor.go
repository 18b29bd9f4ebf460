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
	known, err := x.records.profile()
	if err != nil {
		return err
	}
	// The new board may correct one that was asked for again, or else the latest.
	awaited := cmp.Or(x.follows, known.Correcting)
	correcting, err := x.records.findEntry(cmp.Or(awaited, known.Latest))
	if err != nil {
		return err
	} else if correcting != nil && correcting.kit.Name == e.kit.Name && (awaited != "" || correcting.underRepair()) {
		from.Correcting = &correcting.Subject
		from.Later = x.follows != "" || awaited != "" && known.Later
	}
	if asked, err := openQuestion(x); err != nil {
		return err
	} else if asked != nil && asked.kit.Name == e.kit.Name {
		from.Asked = &asked.Subject
	}
	corrects, err := e.kit.Edits().Prepare(desk{x, e.Fast}, &e.Subject, from)
	if !corrects {
		return err
	}
	x.follows, e.Follows = correcting.Code, correcting.Code
	if x.ev.Command == "" && (awaited != "" || correcting.unsolved()) {
		e.Intent = correcting.Intent // so that mending a hint's board spoils nothing
	}
	return err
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
	// An answer through a reply field or a form counts though the question is not
	// theirs in this chat: it may have been anonymous, or moved to the private chat.
	prompted := known.Invited && (x.ev.AnswersBot || x.ev.Origin.Whispered || x.ev.Origin.Can.ButtonForms && x.ev.Data != "")
	if e == nil || err != nil || !x.replies.owns(e.Site) && !prompted || e.Answer == nil || e.Progress == nil {
		return nil, err
	}
	return e, nil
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
	if x.follows = asked.Code; err != nil {
		return true, err
	}
	next := asked.changed(*heard, x.replies.newSite())
	next.Follows = asked.Code
	return true, carryOut(x, next)
}

package chat

import (
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// This file is the chat's side of a [puzzle.Editor].

// prepare lets the editor apply to a newly read entry what the person said or
// did before.
func prepare(x *exchange, e *entry, from puzzle.Source) error {
	old, err := mayCorrect(x, e)
	if err != nil {
		return err
	} else if old != nil {
		from.Correcting, from.PlayedOn = &old.Subject, old.playedOn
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
	// awaited is set if the bot asked for the board again, and playedOn if the player
	// may have made some moves since.
	awaited, playedOn bool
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
		code, p.awaited, p.playedOn = x.follows, true, true
	case known.Correcting != "":
		code, p.awaited, p.playedOn = known.Correcting, true, known.PlayedOn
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
		if b.Main = a.Main; a.Invites {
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

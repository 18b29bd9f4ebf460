package chat

import (
	"cmp"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// An editor may end a reply with a question, such as what a hidden cell has turned
// out to be. This file hands the person's typed answer back to it.

// openQuestion returns the entry in this chat that waits for this person's
// answer, or for their word on how to go on, or nil.
func openQuestion(x *exchange) (*entry, error) {
	known, err := x.records.profile()
	if err != nil {
		return nil, err
	}
	aim, _ := parseTap(x.ev.Quoted.Button)
	e, err := ownEntry(x, aim.code)
	if err != nil || x.follows == "" && e != nil && e.asks() { // a reply to a question is about that one
		return e, err
	}
	e, err = x.records.findEntry(cmp.Or(x.follows, known.Asked))
	if e != nil && x.replies.answers(e.Site) { // this message is being handled again, and e is its own result
		e, err = x.records.findEntry(e.Follows)
	}
	if e == nil || err != nil || !e.asks() {
		return nil, err
	}
	// An answer that the bot has asked for counts even if the question seems to be
	// somebody else's: it may have been asked anonymously, or in a group that then
	// moved to the private chat.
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

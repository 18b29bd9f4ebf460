package chat

import (
	"cmp"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
)

// A profile is what the bot remembers about one person.
type profile struct {
	// Preferences are the person's lasting answers, by topic.
	Preferences map[string]string `json:"preferences,omitempty"`
	// Rules is where format version 1 kept the preference of that name.
	Rules string `json:"rules,omitempty"`
	// Language is the tag that the person chose with /language, if any.
	Language string `json:"language,omitempty"`
	// Awaiting is the command that last came without its puzzle, if any.
	Awaiting *awaiting `json:"awaiting,omitempty"`
	// Aided marks the puzzles that the person last had help with, the oldest first.
	Aided []string `json:"aided,omitempty"`
	focus
}

// A focus is what a person is busy with, and so what a message without a puzzle may be
// about. Its strings are the codes of games and entries.
type focus struct {
	// Game is the game that typed moves go to.
	Game string `json:"game,omitempty"`
	// Latest is the entry last shown, unless a game has been played since.
	Latest string `json:"latest,omitempty"`
	// Hinted is the entry that a bare /hint goes on with, from Degree.
	Hinted string `json:"hinted,omitempty"`
	Degree degree `json:"degree,omitempty"`
	// Asked is the entry whose question a message may answer. With Invited, the
	// person has said that their next message will.
	Asked   string `json:"asked,omitempty"`
	Invited bool   `json:"naming,omitempty"`
	// Correcting is the entry whose rules and look the next board may inherit. With
	// PlayedOn, that board may be some moves on.
	Correcting string `json:"correcting,omitempty"`
	PlayedOn   bool   `json:"later,omitempty"`
	// Viewer is the step viewer last opened, and Viewed the entry that it shows.
	Viewer site   `json:"viewer,omitzero"`
	Viewed string `json:"viewed,omitempty"`
}

// moveTo makes e what the person is busy with, whether or not it has an answer yet.
func (f *focus) moveTo(e *entry) {
	f.Latest, f.Hinted, f.Degree, f.Correcting = e.Code, "", whetherSolvable, ""
	if e.Progress != nil {
		f.Asked, f.Invited = e.Code, false
	}
}

func (r records) profile() (*profile, error) {
	p, err := load[profile](r, profiles+r.person)
	if p = cmp.Or(p, &profile{}); p.Preferences == nil {
		p.Preferences = map[string]string{}
	}
	if p.Rules != "" {
		p.Preferences["rules"], p.Rules = p.Rules, ""
	}
	return p, err
}

// remember changes the person's profile.
func (r records) remember(change func(*profile)) error {
	p, err := r.profile()
	if err != nil {
		return err
	}
	before := p.focus
	change(p)
	if r.inSequel { // later events may have moved the focus on
		p.focus = before
	}
	return r.save(profiles+r.person, p)
}

// latestEntry returns the entry last shown to this person, if that was in this chat.
func latestEntry(x *exchange) (*entry, error) {
	known, err := x.records.profile()
	if err != nil {
		return nil, err
	}
	return ownEntry(x, known.Latest)
}

// ownEntry returns nil unless a code leads to a reply to this person, in this chat.
func ownEntry(x *exchange, code string) (*entry, error) {
	e, err := x.records.findEntry(code)
	if e == nil || err != nil || !x.replies.owns(e.Site) {
		return nil, err
	}
	return e, nil
}

// forget answers /forget.
func forget(x *exchange) error {
	x.records.txn.Forget(x.records.person)
	at := x.replies.newSite()
	at.Slot = "" // delivery would store a record of the slot
	x.replies.post(at, x.replies.newScreen().add(message.Plain, say.New("chat.forgotten")))
	return nil
}

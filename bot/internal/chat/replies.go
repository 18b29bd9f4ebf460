package chat

import (
	"slices"
	"unicode/utf8"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// A site is where a reply stands, and who asked for it. Button data can be
// forged, so the stored site, not the press, decides what a tap may change.
type site struct {
	Owner string `json:"owner"`
	Room  string `json:"room"`
	Slot  string `json:"slot"`
	// Whispered is set in a group where only the owner sees the reply.
	Whispered bool `json:"whispered,omitempty"`
	// Public is set where others see it too.
	Public bool `json:"public,omitempty"`
}

// replies collects what is said in answer to one event, and decides where it goes.
type replies struct {
	ev    message.Event
	list  []message.Reply
	popup say.Text
	// popupSent is set if the press has had its one popup.
	popupSent bool
}

func (r *replies) newScreen() *screen { return newScreen(r.ev.Origin) }

// newSite is where a new reply to this event goes. A press never posts to a group.
func (r *replies) newSite() site {
	from := r.ev.Origin
	whispered := from.Group && (r.ev.Type == message.Pressed || message.Triage(r.ev) == message.Whispered)
	return site{Owner: from.Person(), Room: from.Room(), Slot: r.ev.ReplySlot(), Whispered: whispered, Public: from.Group && !whispered}
}

// ownSite is newSite for a press that opens something for this person only.
func (r *replies) ownSite() (site, error) {
	if from := r.ev.Origin; from.Group && !from.Can.Whisper {
		return site{}, puzzle.Refuse(say.New("chat.private_only"))
	}
	return r.newSite(), nil
}

// changedSite is where a changed version of the reply at a site goes: there for
// its owner, and into a copy of their own for anyone else.
func (r *replies) changedSite(at site) (site, error) {
	if r.ev.Type == message.Pressed && r.owns(at) {
		return at, nil
	}
	own, err := r.ownSite()
	if err != nil {
		return site{}, puzzle.Refuse(say.New("chat.not_yours_to_change"))
	}
	return own, nil
}

// alone reports whether the pressed message is seen by this person only.
func (r *replies) alone() bool { return !r.ev.Origin.Group || r.ev.Origin.Whispered }

// owns reports whether the reply at a site is this person's, in this chat. One
// that a group refused to whisper stands in their private chat instead.
func (r *replies) owns(at site) bool {
	return r.ev.Origin.Is(at.Owner) && (at.Room == r.ev.Origin.Room() || at.Whispered && !r.ev.Origin.Group)
}

// answers reports whether the reply at a site was made for this very message,
// which is then being handled a second time.
func (r *replies) answers(at site) bool { return at.Slot == r.ev.ReplySlot() }

// personal makes b, under a reply at a site, open for the one who taps it only.
func (r *replies) personal(at site, b button) button {
	if at.Public && !r.ev.Origin.Can.WhisperOnPress {
		b.Type = message.OpenPrivate
	}
	return b
}

func (r *replies) add(reply message.Reply) { r.list = append(r.list, reply) }

// post shows s at a site, instead of whatever stands there.
func (r *replies) post(at site, s *screen) {
	reply := s.reply(r.ev.Origin, message.Post)
	reply.Slot, reply.Private = at.Slot, at.Whispered
	reply.OnlyReplace = at.Public && r.ev.Type == message.Pressed
	r.add(reply)
}

// update shows s in the pressed message if that is this person's alone, and
// otherwise in a new one that is.
func (r *replies) update(s *screen) error {
	if r.ev.Type != message.Pressed || !r.alone() {
		return r.open(s)
	}
	r.add(s.reply(r.ev.Origin, message.Update))
	return nil
}

// open shows s in a new message for this person only.
func (r *replies) open(s *screen) error {
	at, err := r.ownSite()
	if err != nil {
		return err
	}
	at.Slot = "" // only its own buttons will ever change it
	r.post(at, s)
	return nil
}

// tell says something short to the person. A press gets it as a popup, unless that
// would cut it short and they can be sent a message of their own.
func (r *replies) tell(text say.Text) {
	s := r.newScreen().add(message.Plain, text)
	switch r.ev.Type {
	case message.Pressed:
		if fits := utf8.RuneCountInString(s.language.Say(text)) <= message.MaxPopup; fits || r.open(s) != nil {
			r.popup = text
		}
	case message.Said:
		r.post(r.newSite(), s)
	}
}

// finish adds what a platform waits for: the answer to a press or a query.
func (r *replies) finish() []message.Reply {
	switch {
	case r.ev.Type == message.Pressed && !r.popupSent:
		return slices.Insert(r.list, 0, r.newScreen().add(message.Plain, r.popup).reply(r.ev.Origin, message.Popup))
	case r.ev.Type == message.Queried && len(r.list) == 0:
		return []message.Reply{{To: r.ev.Origin, Action: message.Offer}}
	}
	return r.list
}

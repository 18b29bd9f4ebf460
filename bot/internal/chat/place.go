package chat

import "github.com/unstuck/unstuck/bot/internal/message"

// A place is where a reply stands, and who asked for it. Button data can be
// forged, so the stored place, not the press, decides what a tap may change.
type place struct {
	Owner string `json:"owner"`
	Room  string `json:"room"`
	Slot  string `json:"slot"`
	// Whispered is set in a group where only the owner sees the reply.
	Whispered bool `json:"whispered,omitempty"`
	// Public is set where others see it too.
	Public bool `json:"public,omitempty"`
}

// newPlace is where a new reply to this event goes. A press never posts to a
// group.
func (t *turn) newPlace() place {
	from := t.ev.Origin
	whispered := from.Group && (t.ev.Type == message.Pressed || message.Triage(t.ev) == message.Whispered)
	return place{
		Owner:     from.Person(),
		Room:      from.Room(),
		Slot:      t.ev.ReplySlot(),
		Whispered: whispered,
		Public:    from.Group && !whispered,
	}
}

// ownPlace is newPlace for a press that opens something for this person only.
func (t *turn) ownPlace() (place, error) {
	if from := t.ev.Origin; from.Group && !from.Can.Whisper {
		return place{}, refusal("That works in a private chat with me.")
	}
	return t.newPlace(), nil
}

// alone reports whether the pressed message is seen by this person only.
func (t *turn) alone() bool { return !t.ev.Origin.Group || t.ev.Origin.Whispered }

// owns reports whether the reply at p is this person's, in this chat.
func (t *turn) owns(p place) bool {
	return p.Owner == t.ev.Origin.Person() && p.Room == t.ev.Origin.Room()
}

// answers reports whether the reply at p was made for this very message, which
// is then being handled a second time.
func (t *turn) answers(p place) bool { return p.Slot == t.newPlace().Slot }

// changedPlace is where a changed version of the reply at p goes: there for
// its owner, and into a copy of their own for anyone else.
func (t *turn) changedPlace(p place) (place, error) {
	if t.ev.Type == message.Pressed && t.owns(p) {
		return p, nil
	}
	own, err := t.ownPlace()
	if err != nil {
		return place{}, refusal("Only the one who asked can change this reply. Send me the puzzle to get your own.")
	}
	return own, nil
}

// post shows s at p, in place of whatever stands there.
func (t *turn) post(p place, s screen) {
	r := s.reply(t.ev.Origin, message.Post)
	r.Slot, r.Private = p.Slot, p.Whispered
	r.OnlyReplace = p.Public && t.ev.Type == message.Pressed
	t.replies = append(t.replies, r)
}

// update shows s in the pressed message if that is this person's alone, and
// otherwise in a new one that is.
func (t *turn) update(s screen) error {
	if t.ev.Type != message.Pressed || !t.alone() {
		return t.open(s)
	}
	t.replies = append(t.replies, s.reply(t.ev.Origin, message.Update))
	return nil
}

// open shows s in a new message for this person only.
func (t *turn) open(s screen) error {
	p, err := t.ownPlace()
	if err != nil {
		return err
	}
	p.Slot = "" // only its own buttons will ever change it
	t.post(p, s)
	return nil
}

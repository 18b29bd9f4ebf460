package chat

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// A Conversation answers events. It keeps nothing in memory, so any number of
// them may share a store.
type Conversation struct {
	store  Store
	engine Engine
}

// New returns a conversation over store and engine.
func New(store Store, engine Engine) *Conversation {
	return &Conversation{store: store, engine: engine}
}

// Handle returns the replies to ev, in order. An error comes from the store or
// the engine, and the event may then be handled again.
func (c *Conversation) Handle(ctx context.Context, ev message.Event) ([]message.Reply, error) {
	if ack := message.Triage(ev); ack == message.Ignore || ack == message.OpenForm {
		return nil, nil
	}
	t := &turn{Conversation: c, ctx: ctx, ev: ev}
	var err error
	switch ev.Type {
	case message.Said:
		err = t.said()
	case message.Pressed:
		err = t.pressed(ev.Data)
	case message.Queried:
		err = t.queried()
	}
	if err := t.refuse(err); err != nil {
		return nil, err
	}
	return t.finish(), nil
}

// A refusal ends a turn with a sentence for the person, not with a failure.
type refusal string

func (r refusal) Error() string { return string(r) }

// refuse tells the person of a refusal, and returns any other error.
func (t *turn) refuse(err error) error {
	why, ok := errors.AsType[refusal](err)
	if !ok {
		return err
	}
	t.tell(string(why))
	return nil
}

// A turn is the handling of one event.
type turn struct {
	*Conversation
	ctx     context.Context
	ev      message.Event
	replies []message.Reply
	popup   string
	// cachedProfile is nil until the profile is first read.
	cachedProfile *profile
	// follows is the entry that this message answers or corrects, if any.
	follows string
}

// finish adds what a platform waits for: the answer to a press or a query.
func (t *turn) finish() []message.Reply {
	switch {
	case t.ev.Type == message.Pressed:
		popup := message.Reply{To: t.ev.Origin, Action: message.Popup}
		if t.popup != "" {
			popup.Blocks = []message.Block{{Text: t.popup}}
		}
		return slices.Insert(t.replies, 0, popup)
	case t.ev.Type == message.Queried && len(t.replies) == 0:
		return []message.Reply{{To: t.ev.Origin, Action: message.Offer}}
	}
	return t.replies
}

// tell says something short to the person.
func (t *turn) tell(text string) {
	switch t.ev.Type {
	case message.Pressed:
		t.popup = text
	case message.Said:
		t.post(t.newPlace(), screen{blocks: []message.Block{{Text: text}}})
	}
}

// A screen is the content of a reply.
type screen struct {
	blocks  []message.Block
	files   []message.File
	buttons [][]message.Button
}

func (s *screen) add(style message.Style, lines ...string) {
	if text := strings.Join(lines, "\n"); text != "" {
		s.blocks = append(s.blocks, message.Block{Style: style, Text: text})
	}
}

// row adds buttons, on as many rows as they need.
func (s *screen) row(buttons ...message.Button) {
	s.buttons = slices.AppendSeq(s.buttons, slices.Chunk(buttons, message.MaxButtonsPerRow))
}

func (s *screen) picture(name, alt string, png []byte) {
	s.files = append(s.files, message.File{Type: message.Picture, Name: name + ".png", Alt: alt, Data: png})
}

func (s screen) reply(to message.Origin, action message.Action) message.Reply {
	return message.Reply{To: to, Action: action, Blocks: s.blocks, Files: s.files, Buttons: s.buttons}
}

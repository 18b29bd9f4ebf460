// Package chat is the conversation, written once for every platform and puzzle:
// it turns a [message.Event] into replies. It knows nothing of queues or delivery.
//
// route.go picks the handler for an event. Each feature is a file of handlers,
// such as hint.go or game.go. A handler is a function of an [exchange], through
// which it reads and writes records, searches and replies. Its writes and replies
// are only collected, and take effect once it has returned without an error.
// What is particular to one puzzle comes from its [puzzle.Kit].
//
// A few words recur. An [entry] is a stored puzzle, and its code is the random
// name that buttons and /show hold. A [screen] is what a reply shows, and a [site]
// is where it stands. A card is a reply that a whole group sees, whose buttons
// open something for each person alone. A [sequel] is a handler's slow half.
package chat

import (
	"context"
	"errors"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat/txn"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
)

// A Conversation answers events. It keeps nothing in memory, so any number of
// them may share a store.
type Conversation struct {
	store  Store
	engine Engine
	now    func() time.Time
}

// New returns a conversation over store and engine, which takes the time from now.
func New(store Store, engine Engine, now func() time.Time) *Conversation {
	return &Conversation{store: store, engine: engine, now: now}
}

// An exchange is what a handler has to work with while it answers one event.
type exchange struct {
	ctx     context.Context
	ev      message.Event
	engine  Engine
	records records
	replies *replies
	// follows is the code of the entry that this message answers or corrects, if any.
	follows string
	// resumed is set if the message got its command from a bare one before it.
	resumed bool
	// appLanguage is the tag that the platform gave, before /language overrode it.
	appLanguage string
	// today is the UTC date.
	today day
	// sequel is what the handler has left for later, if anything.
	sequel *sequel
}

// A handler may run more than once for an event. It ends with a [puzzle.Refusal]
// to tell the person why nothing was done.
type handler func(*exchange) error

// Handle returns the replies to a parsed event, in order, and [message.Unfinished]
// if more will follow. Any other error comes from the store or the engine, and the
// event may then be handled again.
func (c *Conversation) Handle(ctx context.Context, ev message.Event) ([]message.Reply, error) {
	if ack := message.Triage(ev); ack == message.Ignore || ack == message.OpenForm {
		return nil, nil
	}
	handle, inSequel := handler(route), ev.Sequel != ""
	if inSequel {
		handle = resume
	}
	engine := searches{Engine: c.engine, done: map[searchKey]Outcome{}}
	var x *exchange
	err := txn.Run(ctx, c.store, func(t *txn.Txn) error {
		engine.spent = inSequel && len(engine.done) > 0
		x = &exchange{ctx: ctx, ev: ev, engine: engine, records: records{txn: t, person: ev.Origin.Person(), inSequel: inSequel}, today: dayOf(c.now())}
		if err := x.adoptLanguage(); err != nil {
			return err
		}
		x.replies = &replies{ev: x.ev}
		return tellRefusal(x, handle(x))
	})
	switch {
	case inSequel && errors.Is(err, ErrNeedsTime):
		return nil, message.Unfinished{Sequel: ev.Sequel}
	case err != nil:
		return nil, err
	case x.sequel == nil:
		return x.replies.finish(), nil
	case len(x.replies.list) == 0 && x.replies.popup.IsZero():
		return nil, x.sequel.unfinished() // an unanswered press shows that the bot is busy
	}
	x.sequel.Replied = true
	return x.replies.finish(), x.sequel.unfinished()
}

// tellRefusal puts a refusal in the place of all that a handler has done, and
// returns any other error.
func tellRefusal(x *exchange, err error) error {
	refusal, ok := errors.AsType[*puzzle.Refusal](err)
	if !ok {
		return err
	}
	x.records.txn.Discard()
	x.replies.list, x.sequel = nil, nil
	x.replies.tell(refusal.Why)
	return nil
}

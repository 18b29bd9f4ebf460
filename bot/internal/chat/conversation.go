// Package chat is the conversation, written once for every platform and puzzle:
// it turns a [message.Event] into replies. It knows nothing of queues or delivery.
//
// route.go picks the handler for an event. Each feature is a file of handlers,
// such as hint.go or game.go. A handler is a function of an [exchange], through
// which it reads and writes records, searches and replies. Its writes and replies
// are only collected, and take effect once it has returned without an error.
// What is particular to one puzzle comes from its [puzzle.Kit].
package chat

import (
	"context"
	"errors"
	"slices"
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

// New returns a conversation over store and engine.
func New(store Store, engine Engine) *Conversation {
	return &Conversation{store: store, engine: engine, now: time.Now}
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
	// appLanguage is the tag that the platform gave, before /language overrode it.
	appLanguage string
	// today is the UTC date.
	today day
	// afterCommit, if a handler sets it, runs once that handler's writes are made.
	// It is for a search that must not hold them up, and may add to the replies.
	afterCommit handler
}

// A handler may run more than once for an event. It ends with a [puzzle.Refusal]
// to tell the person why nothing was done.
type handler func(*exchange) error

// Handle returns the replies to a parsed event, in order. An error comes from the
// store or the engine, and the event may then be handled again. Replies that come
// with an error tell of changes that have been made.
func (c *Conversation) Handle(ctx context.Context, ev message.Event) ([]message.Reply, error) {
	if ack := message.Triage(ev); ack == message.Ignore || ack == message.OpenForm {
		return nil, nil
	}
	engine := searches{c.engine, map[searchKey]Outcome{}}
	var said *replies
	for handle := handler(route); handle != nil; {
		var x *exchange
		err := txn.Run(ctx, c.store, func(t *txn.Txn) error {
			x = &exchange{ctx: ctx, ev: ev, engine: engine, records: records{t, ev.Origin.Person()}, today: dayOf(c.now())}
			if err := x.adoptLanguage(); err != nil {
				return err
			}
			x.replies = &replies{ev: x.ev}
			if said != nil {
				x.replies.list, x.replies.popup = slices.Clone(said.list), said.popup
			}
			return tellRefusal(x, handle(x))
		})
		if err != nil && said == nil {
			return nil, err
		} else if err != nil {
			return said.finish(), err
		}
		said, handle = x.replies, x.afterCommit
	}
	return said.finish(), nil
}

// tellRefusal puts a refusal in the place of all that a handler has done, and
// returns any other error.
func tellRefusal(x *exchange, err error) error {
	refusal, ok := errors.AsType[*puzzle.Refusal](err)
	if !ok {
		return err
	}
	x.records.txn.Discard()
	x.replies.list, x.afterCommit = nil, nil
	x.replies.tell(refusal.Why)
	return nil
}

// Package platform is the contract between the bot and a chat platform: an
// adapter translates events in and single messages out, and nothing more.
// Splitting, pacing and retrying are written once, outside the adapters.
package platform

import (
	"context"
	"io"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// An Adapter connects one platform. Its methods are safe for concurrent use,
// make one attempt each, and return errors that hold no token.
type Adapter interface {
	// Name is the Platform of the adapter's events.
	Name() string
	Limits() Limits
	// Connect checks the token, and changes nothing on the platform. It wraps
	// ErrRejected if the platform refuses the token; other errors may pass.
	// The methods below are called only after it has succeeded.
	Connect(ctx context.Context, menu []message.Command) error
	// Listen hands events to inbox until ctx ends, riding out outages, and
	// registers Connect's menu meanwhile. It returns an error only if the
	// platform can never work again.
	Listen(ctx context.Context, inbox Inbox) error
	// Send carries out one message and returns a reference to what it posted
	// or edited, for a later Message.Replace.
	Send(ctx context.Context, m Message) (ref string, err error)
	// Typing shows for a few seconds that an answer is coming.
	Typing(ctx context.Context, to message.Origin) error
	// Download opens a file that a person sent.
	Download(ctx context.Context, ref string) (io.ReadCloser, error)
}

// A Monitored adapter can lose its connection while it listens.
type Monitored interface {
	Status() Status
}

// A Status is the state of an adapter's connection.
type Status struct {
	// Up is set while events can arrive.
	Up bool
	// Trouble, if set, tells the operator what is wrong. It holds no token.
	Trouble string
}

// An Inbox takes events from an adapter.
type Inbox interface {
	// Receive stores ev, unless it needs no answer, and says how to
	// acknowledge it. After an error the event is not stored, and the adapter
	// must not confirm it to the platform.
	Receive(ctx context.Context, ev message.Event) (message.Ack, error)
}

// A Message is a reply, or one part of a reply, that fits a platform's limits.
type Message struct {
	// Reply holds this part's blocks, files and buttons. Adapters ignore Slot.
	message.Reply
	// Replace refers to a message that Send returned earlier. With it, Post
	// edits that message and Delete removes it.
	Replace string
	// Continued is set on the parts after the first, which do not quote the
	// asker's message again.
	Continued bool
	// Key is the same on every attempt at this message, for platforms that
	// can drop repeats.
	Key string
}

// Limits are what one message may hold, and how fast messages may go.
type Limits struct {
	// Text and Caption are the room for text without and with files.
	Text, Caption int
	// Size returns how much of that room a block takes, markup included where
	// the platform counts it. Each line break between blocks takes one more.
	Size func(message.Block) int
	// Files is how many files one message may carry.
	Files int
	// Album, if more than Files, is how many pictures a message without text
	// or buttons may carry.
	Album int
	// Pace returns the rates that m must keep to. It is nil for no pacing.
	Pace func(m Message) []Rate
}

// A Rate allows Burst messages at once and then one in each Every, among all
// the messages that name its Bucket.
type Rate struct {
	Bucket string
	Every  time.Duration
	Burst  int
}

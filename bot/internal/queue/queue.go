package queue

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// repeatWindow covers retries of one push. The server forgets the IDs of
// removed messages when it restarts, so lasting memory must be kept elsewhere.
const repeatWindow = 2 * time.Minute

// Limits bound a queue. Past any but Age, new messages are refused.
type Limits struct {
	Messages, PerAddress, Bytes int64
	Age                         time.Duration
}

// An Address places a message within its queue. Each field is any string.
type Address struct {
	// Group selects the consumers that share the message's work.
	Group string
	// Sender joins the messages that are handled in order.
	Sender string
	// Name tells a sender's messages apart, where that matters.
	Name string
}

// A Queue holds messages on disk until a consumer has finished with them.
type Queue struct {
	conn   *Conn
	name   string
	stream jetstream.Stream
}

// Queue opens the queue with the given lower-case name.
func (c *Conn) Queue(ctx context.Context, name string, limits Limits) (*Queue, error) {
	stream, err := c.Stream(ctx, jetstream.StreamConfig{
		Name:                 "UNSTUCK_" + strings.ToUpper(name),
		Subjects:             []string{"unstuck." + name + ".>"},
		Retention:            jetstream.WorkQueuePolicy,
		Discard:              jetstream.DiscardNew,
		DiscardNewPerSubject: true,
		MaxMsgs:              limits.Messages,
		MaxMsgsPerSubject:    limits.PerAddress,
		MaxBytes:             limits.Bytes,
		MaxAge:               limits.Age,
		Duplicates:           min(repeatWindow, limits.Age),
	})
	return &Queue{conn: c, name: name, stream: stream}, err
}

// Name returns the name that the queue was opened with.
func (q *Queue) Name() string { return q.name }

func (q *Queue) groupPrefix(group string) string {
	return "unstuck." + q.name + "." + Token(group)[:8] + "."
}

func (q *Queue) subject(a Address) string {
	subject := q.groupPrefix(a.Group) + Token(a.Sender)
	if a.Name != "" {
		subject += "." + Token(a.Name)
	}
	return subject
}

// Push stores a message, unless one with the same id, if any, was pushed just
// before. It fails with ErrFull or ErrCrowded at a limit.
func (q *Queue) Push(ctx context.Context, to Address, id string, data []byte) error {
	msg := &nats.Msg{Subject: q.subject(to), Data: data}
	if id == "" {
		return q.conn.Publish(ctx, msg)
	}
	return q.conn.Publish(ctx, msg, jetstream.WithMsgID(Token(id)))
}

// Holds reports whether a message is waiting at an address, or is in hand.
func (q *Queue) Holds(ctx context.Context, a Address) (bool, error) {
	seq, err := q.first(ctx, q.subject(a))
	return seq != 0, err
}

// first returns the sequence number of a subject's oldest message, or zero.
func (q *Queue) first(ctx context.Context, subject string) (uint64, error) {
	msg, err := Next(ctx, q.stream, subject, 1)
	if errors.Is(err, ErrNotFound) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return msg.Sequence, nil
}

// Next returns a subject's first message at or after a sequence number.
func Next(ctx context.Context, stream jetstream.Stream, subject string, from uint64) (*jetstream.RawStreamMsg, error) {
	return Retry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
		return stream.GetMsg(ctx, from, jetstream.WithGetMsgSubject(subject))
	})
}

// Last returns a subject's newest message, or ErrNotFound.
func Last(ctx context.Context, stream jetstream.Stream, subject string) (*jetstream.RawStreamMsg, error) {
	return Retry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
		return stream.GetLastMsgForSubject(ctx, subject)
	})
}

// Depth counts the messages that are waiting or in hand. It tries once.
func (q *Queue) Depth(ctx context.Context) (int, error) {
	depth, _, err := q.Progress(ctx)
	return depth, err
}

// Progress returns the depth, and how many messages have ever left the queue.
func (q *Queue) Progress(ctx context.Context) (depth int, finished uint64, err error) {
	// Stream.Info would write to the handle that other goroutines read.
	stream, err := q.conn.js.Stream(ctx, q.stream.CachedInfo().Config.Name)
	if err != nil {
		return 0, 0, err
	}
	state := stream.CachedInfo().State
	return int(state.Msgs), state.LastSeq - state.Msgs, nil
}

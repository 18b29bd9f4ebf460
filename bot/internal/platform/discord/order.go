package discord

import (
	"context"
	"sync"
)

// An order keeps each person's events in a chat in sequence, though different
// goroutines store them. The zero value is ready.
type order struct {
	mu sync.Mutex
	// last holds the done channel of each person's latest unfinished ticket.
	last map[speaker]chan struct{}
}

type speaker struct{ chat, user string }

// A ticket is an event's place in its person's sequence.
type ticket struct {
	order   *order
	speaker speaker
	// before is closed when the event before is finished, and is nil if it was already.
	before, done chan struct{}
}

func (o *order) join(chat, user string) ticket {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.last == nil {
		o.last = map[speaker]chan struct{}{}
	}
	who := speaker{chat, user}
	t := ticket{order: o, speaker: who, before: o.last[who], done: make(chan struct{})}
	o.last[who] = t.done
	return t
}

// await waits until the person's earlier events are finished, or ctx ends.
func (t ticket) await(ctx context.Context) {
	if t.before != nil {
		select {
		case <-t.before:
		case <-ctx.Done():
		}
	}
}

func (t ticket) finish() {
	t.order.mu.Lock()
	defer t.order.mu.Unlock()
	close(t.done)
	if t.order.last[t.speaker] == t.done {
		delete(t.order.last, t.speaker)
	}
}

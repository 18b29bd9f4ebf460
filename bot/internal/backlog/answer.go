package backlog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
	"github.com/unstuck/unstuck/internal/say"
)

const (
	// maxInline is the longest answer that the outbox holds itself. A longer one goes
	// to the file store, where a chat can fill only its own share.
	maxInline = 8 << 10
	// roomWait is how long a picture waits for deliveries to make room.
	roomWait = 20 * time.Second
)

// An Answer is a request's replies to one chat, as the outbox holds them. The
// content of their files is in the file store.
type Answer struct {
	// ID is the request's, for the answer to the chat that it came from.
	ID       string          `json:"id"`
	Received time.Time       `json:"received"`
	Replies  []message.Reply `json:"replies,omitempty"`
	// Owner is the person or the group whose share holds the files.
	Owner string `json:"owner,omitempty"`
	// Spilled is set when the replies were so long that they are a file too.
	// Replies then holds what to say if that file is lost.
	Spilled bool `json:"spilled,omitempty"`
}

func (a Answer) fileName(reply, file int) string { return fmt.Sprintf("%s/%d/%d", a.ID, reply, file) }
func (a Answer) spillName() string               { return a.ID + "/replies" }

// conversation names the chat within which replies keep their order.
func conversation(to message.Origin) string {
	if to.Chat == "" {
		return "person " + to.Person()
	}
	return to.Room()
}

func outboxAddress(to message.Origin, id string) queue.Address {
	return queue.Address{Group: to.Platform, Sender: conversation(to), Name: id}
}

// Answer puts a request's replies in the outbox, unless they are there, and
// deletes its upload. That marks the request as done.
func (b *Backlog) Answer(ctx context.Context, r Request, replies []message.Reply) error {
	if err := b.postAll(ctx, r, r.ID(), replies); err != nil {
		return err
	}
	b.DiscardUpload(ctx, r)
	return nil
}

// postAll posts an answer to each chat that gets a reply. The chat that r came
// from gets one even if it holds no reply, and gets it last.
func (b *Backlog) postAll(ctx context.Context, r Request, id string, replies []message.Reply) error {
	home := conversation(r.Event.Origin)
	byChat := map[string][]message.Reply{}
	for _, reply := range replies {
		byChat[conversation(reply.To)] = append(byChat[conversation(reply.To)], reply)
	}
	for name, replies := range byChat {
		if name == home {
			continue
		}
		if err := b.post(ctx, replies[0].To, Answer{ID: id + ">" + name, Received: r.Received, Replies: replies}, nil); err != nil {
			return err
		}
	}
	ifLost := message.Notice(r.Event, say.New("notice.reply_dropped"))
	return b.post(ctx, r.Event.Origin, Answer{ID: id, Received: r.Received, Replies: byChat[home]}, ifLost)
}

func (b *Backlog) post(ctx context.Context, to message.Origin, a Answer, ifLost []message.Reply) error {
	a.Owner = to.Person()
	if to.Group {
		a.Owner = conversation(to)
	}
	for i, reply := range a.Replies {
		for j, file := range reply.Files {
			if err := b.keepFile(ctx, a.Owner, a.fileName(i, j), file.Data); err != nil {
				return err
			}
		}
	}
	data, err := Seal(a)
	if err == nil && len(data) > maxInline {
		if err = b.keepFile(ctx, a.Owner, a.spillName(), data); err == nil {
			a.Replies, a.Spilled = ifLost, true
			data, err = Seal(a)
		}
	}
	if err == nil {
		err = b.Outbox.Push(ctx, outboxAddress(to, a.ID), "", data)
	}
	if errors.Is(err, queue.ErrCrowded) {
		return nil // the address has room for one, so an earlier try got there
	}
	return err
}

// keepFile holds the worker back while the file store is full. If it stays
// full, the reply goes without the file.
func (b *Backlog) keepFile(ctx context.Context, owner, name string, data []byte) error {
	deadline := time.Now().Add(roomWait)
	for attempt := 0; ; attempt++ {
		err := b.files.Put(ctx, owner, name, data)
		if !errors.Is(err, queue.ErrFull) {
			return err
		}
		if int64(len(data)) > b.filesSize/2 || time.Now().After(deadline) {
			b.log.Error("no room for a reply's file: raise UNSTUCK_STORE_SIZE", "bytes", len(data))
			return nil
		}
		if !pause.For(ctx, pause.Backoff(attempt, 50*time.Millisecond, time.Second)) {
			return ctx.Err()
		}
	}
}

// LoadReplies fills in the replies of a spilled answer.
func (b *Backlog) LoadReplies(ctx context.Context, a *Answer) error {
	if !a.Spilled {
		return nil
	}
	data, err := b.files.Get(ctx, a.Owner, a.spillName())
	if errors.Is(err, queue.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	whole, err := Unseal[Answer](data)
	a.Replies = whole.Replies
	return err
}

// LoadFile returns the content of one file of one reply, or nil if it is lost.
func (b *Backlog) LoadFile(ctx context.Context, a Answer, reply, file int) ([]byte, error) {
	data, err := b.files.Get(ctx, a.Owner, a.fileName(reply, file))
	if errors.Is(err, queue.ErrNotFound) {
		return nil, nil
	}
	return data, err
}

// DiscardFiles deletes the files of an answer that has been delivered.
func (b *Backlog) DiscardFiles(ctx context.Context, a Answer) {
	for i, reply := range a.Replies {
		for j := range reply.Files {
			b.discard(ctx, a.Owner, a.fileName(i, j))
		}
	}
	if a.Spilled {
		b.discard(ctx, a.Owner, a.spillName())
	}
}

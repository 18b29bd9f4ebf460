package backlog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
)

const (
	// maxInline keeps an answer well under a server's usual limit of 1 MB.
	maxInline = 128 << 10
	// roomWait is how long a picture waits for deliveries to make room.
	roomWait = 20 * time.Second
)

// An Answer is a request's replies to one chat, as the outbox holds them. The
// content of their files is in the object store.
type Answer struct {
	// ID is the request's, for the answer to the chat that it came from.
	ID       string          `json:"id"`
	Received time.Time       `json:"received"`
	Replies  []message.Reply `json:"replies,omitempty"`
	// Spilled is set when Replies was so long that it is a file too.
	Spilled bool `json:"spilled,omitempty"`
}

func (a Answer) fileName(reply, file int) string { return fmt.Sprintf("%s/%d/%d", a.ID, reply, file) }
func (a Answer) spillName() string               { return a.ID + "/replies" }

// line names the conversation within which replies keep their order.
func line(to message.Origin) string {
	if to.Chat == "" {
		return "person " + to.Person()
	}
	return to.Room()
}

func outboxAddress(to message.Origin, id string) queue.Address {
	return queue.Address{Group: to.Platform, Line: line(to), Name: id}
}

// Answer puts a request's replies in the outbox, unless they are there, and
// deletes its upload. The chat that it came from gets an answer even if that
// holds no reply, and gets it last: that answer marks the request as done.
func (b *Backlog) Answer(ctx context.Context, r Request, replies []message.Reply) error {
	home := line(r.Event.Origin)
	byLine := map[string][]message.Reply{}
	for _, reply := range replies {
		byLine[line(reply.To)] = append(byLine[line(reply.To)], reply)
	}
	for name, replies := range byLine {
		if name == home {
			continue
		}
		if err := b.post(ctx, replies[0].To, Answer{ID: r.ID() + ">" + name, Received: r.Received, Replies: replies}); err != nil {
			return err
		}
	}
	if err := b.post(ctx, r.Event.Origin, Answer{ID: r.ID(), Received: r.Received, Replies: byLine[home]}); err != nil {
		return err
	}
	b.DiscardUpload(ctx, r)
	return nil
}

func (b *Backlog) post(ctx context.Context, to message.Origin, a Answer) error {
	for i, reply := range a.Replies {
		for j, file := range reply.Files {
			if err := b.keepFile(ctx, a.fileName(i, j), file.Data); err != nil {
				return err
			}
		}
	}
	data, err := Seal(a)
	if err == nil && len(data) > maxInline {
		if err = b.files.Put(ctx, a.spillName(), data); err == nil {
			data, err = Seal(Answer{ID: a.ID, Received: a.Received, Spilled: true})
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

// keepFile holds the worker back while the object store is full. If it stays
// full, the reply goes without the file.
func (b *Backlog) keepFile(ctx context.Context, name string, data []byte) error {
	deadline := time.Now().Add(roomWait)
	for attempt := 0; ; attempt++ {
		err := b.files.Put(ctx, name, data)
		if !errors.Is(err, queue.ErrFull) {
			return err
		}
		if int64(len(data)) > b.filesSize/2 || time.Now().After(deadline) {
			b.log.Error("no room for a reply's file: raise UNSTUCK_STORE_SIZE", "bytes", len(data))
			return nil
		}
		if !pause.For(ctx, queue.Backoff(attempt, 50*time.Millisecond, time.Second)) {
			return ctx.Err()
		}
	}
}

// LoadReplies fills in the replies of a spilled answer.
func (b *Backlog) LoadReplies(ctx context.Context, a *Answer) error {
	if !a.Spilled {
		return nil
	}
	data, err := b.files.Get(ctx, a.spillName())
	if err != nil && !errors.Is(err, queue.ErrNotFound) {
		return err
	}
	whole, err := Unseal[Answer](data)
	a.Replies = whole.Replies
	return err
}

// LoadFile returns the content of one file of one reply, or nil if it is lost.
func (b *Backlog) LoadFile(ctx context.Context, a Answer, reply, file int) ([]byte, error) {
	data, err := b.files.Get(ctx, a.fileName(reply, file))
	if errors.Is(err, queue.ErrNotFound) {
		return nil, nil
	}
	return data, err
}

// DiscardFiles deletes the files of an answer that has been delivered.
func (b *Backlog) DiscardFiles(ctx context.Context, a Answer) {
	for i, reply := range a.Replies {
		for j := range reply.Files {
			b.discard(ctx, a.fileName(i, j))
		}
	}
	if a.Spilled {
		b.discard(ctx, a.spillName())
	}
}

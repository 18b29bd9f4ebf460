package backlog

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/say"
)

// Workers is the group that takes from the quick and slow lanes. The fetch lane
// and the outbox have a group for each platform, since they need its token.
const Workers = "workers"

// QueueFull is what people are told when there is no room for their request.
func QueueFull() say.Text { return say.New("notice.queue_full") }

// A Request is an event in one of the lanes.
type Request struct {
	Event    message.Event `json:"event"`
	Received time.Time     `json:"received"`
	// HasUpload is set when the event's file is in the file store.
	HasUpload bool `json:"has_upload,omitempty"`
	// UploadBytes is that file's length, if it is known.
	UploadBytes int `json:"upload_bytes,omitempty"`
}

// UnmarshalJSON parses the event, since format version 1 queued it unparsed.
func (r *Request) UnmarshalJSON(data []byte) error {
	type fields Request
	err := json.Unmarshal(data, (*fields)(r))
	r.Event = r.Event.Parsed()
	return err
}

// ID is unique across platforms, and the same for a repeat of the event.
func (r Request) ID() string { return r.Event.Origin.Platform + ":" + r.Event.ID }

func (r Request) uploadName() string { return r.ID() + "/upload" }

// Party returns who takes turns in the queue as one with a stored request's sender:
// their group, or else the person alone.
func Party(data []byte) string {
	r, _ := Unseal[struct { // what is unreadable is reported in its turn
		Event struct{ Origin message.Origin }
	}](data)
	return conversation(r.Event.Origin)
}

// Enqueue stores a request in a lane, behind its sender's earlier ones.
func (b *Backlog) Enqueue(ctx context.Context, lane *queue.Queue, r Request) error {
	data, err := Seal(r)
	if err != nil {
		return err
	}
	return lane.Push(ctx, b.address(lane, r.Event.Origin, r.Event.Sequel != ""), r.ID(), data)
}

// Forward moves an accepted request on to a lane or, if there is no room,
// answers that the queue is full.
func (b *Backlog) Forward(ctx context.Context, lane *queue.Queue, r Request) error {
	err := b.Enqueue(ctx, lane, r)
	if errors.Is(err, queue.ErrFull) || errors.Is(err, queue.ErrCrowded) || errors.Is(err, queue.ErrTooLarge) {
		return b.Answer(ctx, r, message.Notice(r.Event, QueueFull()))
	}
	if err == nil && lane == b.Slow {
		b.log.Debug("moved to the slow lane", "event", r.ID())
	}
	return err
}

// Continue posts the replies that a request has so far, and leaves its sequel to
// the slow lane.
func (b *Backlog) Continue(ctx context.Context, r Request, replies []message.Reply, sequel string) error {
	if len(replies) > 0 {
		if err := b.postAll(ctx, r, r.ID()+"/first", replies); err != nil {
			return err
		}
	}
	r.Event.Sequel = sequel
	return b.Forward(ctx, b.Slow, r)
}

// KeepUpload stores the content of the file that r wants, and notes in r that
// it is there, or why not.
func (b *Backlog) KeepUpload(ctx context.Context, r *Request, data []byte) error {
	err := b.files.Put(ctx, r.Event.Origin.Person(), r.uploadName(), data)
	if errors.Is(err, queue.ErrFull) {
		chat.WantsFile(r.Event).Problem = say.New("upload.no_room")
		return nil
	}
	r.HasUpload, r.UploadBytes = err == nil, len(data)
	return err
}

// FindUpload notes in r whether an earlier copy of it has stored its file.
func (b *Backlog) FindUpload(ctx context.Context, r *Request) (err error) {
	r.HasUpload, err = b.files.Has(ctx, r.Event.Origin.Person(), r.uploadName())
	return err
}

// LoadUpload fills in the Data of the file that r wants.
func (b *Backlog) LoadUpload(ctx context.Context, r Request) (err error) {
	upload := chat.WantsFile(r.Event)
	if !r.HasUpload || upload == nil || r.Event.Sequel != "" {
		return nil
	}
	upload.Data, err = b.files.Get(ctx, r.Event.Origin.Person(), r.uploadName())
	if errors.Is(err, queue.ErrNotFound) {
		upload.Problem = say.New("upload.expired")
		return nil
	}
	return err
}

// DiscardUpload deletes the file of a request that has no more use for it.
func (b *Backlog) DiscardUpload(ctx context.Context, r Request) {
	if r.HasUpload {
		b.discard(ctx, r.Event.Origin.Person(), r.uploadName())
	}
}

package backlog

import (
	"context"
	"errors"

	"github.com/unstuck/unstuck/bot/internal/queue"
)

// A history is what the ledger knows of a request: first the tries at it, then
// how far its answer has been delivered. It outlives both the request and the
// answer, and holds nothing that a person wrote.
type history struct {
	Lane string `json:"lane,omitempty"`
	// Tries counts the tries in Lane that have begun, less those that
	// [Backlog.HandBack] has cancelled.
	Tries    int       `json:"tries,omitempty"`
	Delivery *Progress `json:"delivery,omitempty"`
}

// Progress is how much of an answer has been delivered.
type Progress struct {
	Done bool `json:"done,omitempty"`
	// Reply counts the finished replies. The other fields describe the next.
	Reply int `json:"reply,omitempty"`
	// Refs are the messages that its parts have become so far.
	Refs []string `json:"refs,omitempty"`
	// Edited is how many of Refs are older messages, edited in place.
	Edited int `json:"edited,omitempty"`
	// TextFrom, if set, is the first part that has to go without its files.
	TextFrom *int `json:"text_from,omitempty"`
	// FileLost gives the reason: a file has been lost. Otherwise the chat forbids
	// them.
	FileLost bool `json:"file_lost,omitempty"`
}

// ErrPast means that a request has already left the lane that it came from.
var ErrPast = errors.New("the request has moved on")

// Begun reports whether work on a request has begun, or even ended.
func (b *Backlog) Begun(ctx context.Context, r Request) (bool, error) {
	data, err := b.ledger.Get(ctx, r.ID())
	return data != nil, err
}

// Begin records a try at a request before it is made, so that a try which kills
// the process still counts. It returns the try's number, from 1, or ErrPast.
// It calls prepare, perhaps more than once, before the try begins to count.
func (b *Backlog) Begin(ctx context.Context, lane *queue.Queue, r Request, prepare func(try int)) (try int, err error) {
	err = b.ledger.Update(ctx, r.ID(), "", func(old []byte) ([]byte, error) {
		e, err := Unseal[history](old)
		answered := e.Delivery != nil
		if err == nil && old != nil && !answered {
			// Should the answer be delivered just before this check, the history has
			// changed too, and Update calls this function again.
			answered, err = b.Outbox.Holds(ctx, outboxAddress(r.Event.Origin, r.ID()))
		}
		switch {
		case err != nil:
			return nil, err
		case answered:
			b.DiscardUpload(ctx, r)
			return nil, ErrPast
		case e.Lane == b.Slow.Name() && lane != b.Slow:
			return nil, ErrPast
		case e.Lane != lane.Name():
			e = history{Lane: lane.Name()}
		}
		e.Tries++
		try = e.Tries
		prepare(try)
		return Seal(e)
	})
	return try, err
}

// HandBack cancels the record of a try that ended through no fault of the
// request.
func (b *Backlog) HandBack(ctx context.Context, lane *queue.Queue, r Request) error {
	return b.ledger.Update(ctx, r.ID(), "", func(old []byte) ([]byte, error) {
		e, err := Unseal[history](old)
		if err != nil || e.Lane != lane.Name() || e.Tries == 0 {
			return nil, err
		}
		e.Tries--
		return Seal(e)
	})
}

// Progress returns how much of an answer has been delivered.
func (b *Backlog) Progress(ctx context.Context, a Answer) (Progress, error) {
	data, err := b.ledger.Get(ctx, a.ID)
	if err != nil {
		return Progress{}, err
	}
	e, err := Unseal[history](data)
	if e.Delivery == nil {
		return Progress{}, err
	}
	return *e.Delivery, err
}

// SaveProgress records how much of an answer has been delivered.
func (b *Backlog) SaveProgress(ctx context.Context, a Answer, p Progress) error {
	data, err := Seal(history{Delivery: &p})
	if err != nil {
		return err
	}
	return b.ledger.Put(ctx, a.ID, "", data)
}

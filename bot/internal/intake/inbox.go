// Package intake accepts one platform's events: it stores them, keeps any one
// person or chat from filling the queue, fetches their files, and shows that an
// answer is coming.
package intake

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/guard"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/metrics"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
	"github.com/unstuck/unstuck/internal/say"
)

// A refusal is a reason not to take an event on: a label for the metrics, and a notice
// for the sender.
type refusal struct {
	label  string
	notice say.Text
}

func (r refusal) Error() string { return r.label }

func personCapped() refusal {
	return refusal{"person_cap", say.New("notice.person_capped")}
}

func chatCapped() refusal {
	return refusal{"chat_cap", say.New("notice.chat_capped")}
}

func tooLong() refusal {
	return refusal{"too_long", say.New("notice.too_long")}
}

// An Inbox is the platform.Inbox of one adapter, and its deliver.Tracker.
type Inbox struct {
	adapter platform.Adapter
	backlog *backlog.Backlog
	metrics *metrics.Set
	log     *slog.Logger
	waiting *waiting
	typist  *typist
	// downloading bounds the files in memory.
	downloading *queue.Gate
}

// New returns an inbox. It fetches files and shows typing only during Run.
func New(adapter platform.Adapter, b *backlog.Backlog, m *metrics.Set, log *slog.Logger) *Inbox {
	in := &Inbox{adapter: adapter, backlog: b, metrics: m, log: log, waiting: newWaiting(int(b.LaneBytes)), downloading: queue.NewGate(downloads, 1)}
	in.typist = newTypist(func(ctx context.Context, to message.Origin) error {
		return guard.Do(func() error { return adapter.Typing(ctx, to) })
	})
	return in
}

// Run does the inbox's background work until ctx ends.
func (in *Inbox) Run(ctx context.Context) {
	var tasks sync.WaitGroup
	tasks.Go(func() { in.typist.run(ctx) })
	tasks.Go(func() { in.fetchFiles(ctx) })
	for pause.For(ctx, time.Minute) {
		in.waiting.expire(time.Now())
	}
	tasks.Wait()
}

// Receive implements platform.Inbox.
func (in *Inbox) Receive(ctx context.Context, ev message.Event) (message.Ack, error) {
	ack, err := guard.Call(func() (message.Ack, error) { return in.receive(ctx, ev.Parsed()) })
	if errors.As(err, new(*guard.PanicError)) {
		// An error would make the platform send the same event for ever.
		in.log.Error("dropped an event", "event", ev.ID, "error", err)
		return message.Ignore, nil
	}
	if err != nil && ctx.Err() == nil {
		in.count("failed")
		in.log.Error("cannot store an event", "event", ev.ID, "error", err)
	}
	return ack, err
}

func (in *Inbox) receive(ctx context.Context, ev message.Event) (message.Ack, error) {
	ack := message.Triage(ev)
	if ack == message.Ignore || ack == message.OpenForm {
		return ack, nil
	}
	if err := in.backlog.Conn.Accepting(); err != nil {
		return message.Ignore, err
	}
	r := backlog.Request{Event: ev, Received: time.Now()}
	if begun, err := in.backlog.Begun(ctx, r); err != nil {
		return message.Ignore, err
	} else if begun {
		in.count("repeated")
		return ack, nil
	}
	first, err := in.waiting.admit(r)
	if err == nil {
		switch {
		case !first || ev.Type == message.Queried:
		case ack == message.Public && !ev.Edited:
			in.typist.start(r.ID(), ev.Origin)
		default:
			in.typist.startIfSlow(r.ID(), ev.Origin)
		}
		// A repeat is stored too, since the first copy may yet fail to be.
		if err = in.store(ctx, r); err != nil && first {
			in.Answered(r.ID())
		}
	}
	if why, refused := errors.AsType[refusal](err); refused {
		return in.refuse(ctx, r, why, ack)
	} else if err != nil {
		return message.Ignore, err
	}
	in.count("stored")
	return ack, nil
}

func (in *Inbox) store(ctx context.Context, r backlog.Request) error {
	lane := in.backlog.Quick
	if upload := chat.WantsFile(r.Event); upload != nil && upload.Problem.IsZero() {
		switch {
		case max(upload.Size, int64(len(upload.Data))) > message.UploadLimit(upload):
			upload.Problem = message.TooLarge(upload)
		case upload.Data == nil:
			lane = in.backlog.Fetch
		default:
			if err := in.backlog.KeepUpload(ctx, &r, upload.Data); err != nil {
				return err
			}
		}
	}
	if lane == in.backlog.Quick {
		if behind, err := in.backlog.Downloading(ctx, r.Event.Origin); err != nil {
			return err
		} else if behind {
			lane = in.backlog.Fetch
		}
	}
	err := in.backlog.Enqueue(ctx, lane, r)
	var why refusal
	switch {
	case errors.Is(err, queue.ErrFull):
		why = refusal{"queue_full", backlog.QueueFull()}
	case errors.Is(err, queue.ErrCrowded):
		why = personCapped()
	case errors.Is(err, queue.ErrTooLarge):
		why = tooLong()
	default:
		return err
	}
	in.backlog.DiscardUpload(ctx, r)
	return why
}

// refuse says why an event is not taken on, unless that has been said.
func (in *Inbox) refuse(ctx context.Context, r backlog.Request, why refusal, ack message.Ack) (message.Ack, error) {
	in.count(why.label)
	if !in.waiting.shouldTell(r, why) {
		return message.Ignore, nil
	}
	in.log.Info("refused an event", "event", r.ID(), "reason", why.label)
	err := in.backlog.Answer(ctx, r, message.Notice(r.Event, why.notice))
	if errors.Is(err, queue.ErrFull) {
		return message.Ignore, nil
	} else if err != nil {
		return message.Ignore, err
	}
	return ack, nil
}

func (in *Inbox) count(outcome string) {
	in.metrics.Events.WithLabelValues(in.adapter.Name(), outcome).Inc()
}

// Answering implements deliver.Tracker.
func (in *Inbox) Answering(ctx context.Context, id string) { in.typist.stop(ctx, id) }

// Answered implements deliver.Tracker.
func (in *Inbox) Answered(id string) {
	in.typist.forget(id)
	in.waiting.release(id)
}

// Backlogged implements deliver.Tracker.
func (in *Inbox) Backlogged(chat string) bool { return in.waiting.inChat(chat) > queue.LightLoad }

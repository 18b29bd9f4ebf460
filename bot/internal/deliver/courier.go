// Package deliver takes answers from the outbox to one platform: it lays them
// out, keeps each chat's in order, paces them and rides out failures. Each chat
// waits by itself, so one that is slow or rate-limited holds up no other, and
// chats with a backlog leave a part of all that is shared to those without.
package deliver

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/metrics"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
)

const (
	// maxChats bounds the chats whose next answer is in memory, without its files.
	maxChats = 4096
	// maxSending bounds the calls in flight, and so the files in memory.
	maxSending = 64
	// fleetingAge is about how long platforms accept a popup or an offer.
	fleetingAge = 15 * time.Second
	// grace lets a send in flight end and be recorded after a call to stop.
	grace = 6 * time.Second
)

// A Tracker follows the requests that await an answer.
type Tracker interface {
	// Answering is called before a request's first message goes out.
	Answering(ctx context.Context, id string)
	// Answered is called after its last.
	Answered(id string)
	// Backlogged reports whether a chat has many requests at any stage.
	Backlogged(chat string) bool
}

// A Courier delivers one platform's answers.
type Courier struct {
	Adapter platform.Adapter
	Backlog *backlog.Backlog
	Tracker Tracker
	// Pacing keeps to the adapter's rates. Demands to wait hold without it too.
	Pacing  bool
	Metrics *metrics.Set
	Log     *slog.Logger

	limits    platform.Limits
	pacer     pacer
	sending   *queue.Gate
	successes atomic.Uint64
	shown     revisions

	mu sync.Mutex
	// newest maps each message that is about to be edited to the number of the last
	// job that edits it. See updates.go.
	newest map[string]uint64
}

// Run delivers until ctx ends. What is left stays in the outbox.
func (c *Courier) Run(ctx context.Context) {
	c.limits, c.newest = c.Adapter.Limits(), map[string]uint64{}
	c.sending = queue.NewGate(maxSending, maxSending/2)
	work, cancel := pause.Linger(ctx, grace)
	defer cancel()
	newDelivery := func(job *queue.Job, a backlog.Answer) *delivery {
		return &delivery{Courier: c, Answer: a, job: job, running: ctx, log: c.Log.With("event", a.ID)}
	}
	c.Backlog.Outbox.Consume(ctx, queue.Consumer{
		Group: c.Adapter.Name(), Sole: true, Runners: maxChats, Reserve: maxChats / 2,
		Meanwhile: func(job *queue.Job) {
			if a, err := backlog.Unseal[backlog.Answer](job.Data); err == nil && !a.Spilled {
				newDelivery(job, a).beforeItsTurn(work)
			}
		},
		Handle: backlog.Decoded(c.Log, func(job *queue.Job, a backlog.Answer) error { return newDelivery(job, a).run(work) }),
	})
}

// A delivery is one answer on its way.
type delivery struct {
	*Courier
	backlog.Answer
	job      *queue.Job
	progress backlog.Progress
	// running ends at the call to stop: no wait or new send goes on past it.
	running context.Context
	log     *slog.Logger
}

// fleeting reports whether a reply expires within seconds, and so is sent without
// waiting for its chat's earlier ones.
func fleeting(r message.Reply) bool { return r.Action == message.Popup || r.Action == message.Offer }

// beforeItsTurn does what cannot wait for the chat's earlier answers. Whatever
// fails here is tried again in its turn.
func (d *delivery) beforeItsTurn(ctx context.Context) {
	d.announceUpdates()
	if len(d.Replies) == 0 || !fleeting(d.Replies[0]) || time.Since(d.job.Stored) > fleetingAge {
		return
	}
	if d.load(ctx) != nil || d.progress.Done || d.progress.Reply > 0 {
		return
	}
	if d.carryOut(ctx, d.Replies[0]) == nil {
		_ = d.Backlog.SaveProgress(ctx, d.Answer, backlog.Progress{Reply: 1})
	}
}

func (d *delivery) run(ctx context.Context) error {
	if err := d.patiently(func() error { return d.load(ctx) }); err != nil {
		return err
	}
	d.Tracker.Answering(d.running, d.ID)
	for !d.progress.Done {
		if err := d.patiently(func() error { return d.step(ctx) }); err != nil {
			return err
		}
	}
	d.withdrawUpdates()
	d.Tracker.Answered(d.ID)
	d.Backlog.DiscardFiles(ctx, d.Answer)
	return nil
}

func (d *delivery) load(ctx context.Context) (err error) {
	if d.progress, err = d.Backlog.Progress(ctx, d.Answer); err != nil {
		return err
	}
	return d.Backlog.LoadReplies(ctx, &d.Answer)
}

// step carries out the next reply, and records that it has.
func (d *delivery) step(ctx context.Context) error {
	if d.progress.Reply < len(d.Replies) {
		reply := d.Replies[d.progress.Reply]
		if err := d.carryOut(ctx, reply); err != nil {
			return err
		}
		d.progress = backlog.Progress{Reply: d.progress.Reply + 1}
		if d.progress.Reply < len(d.Replies) {
			if reply.Action == message.Popup && len(reply.Blocks) == 0 {
				return nil // repeating it would show nothing
			}
			return d.Backlog.SaveProgress(ctx, d.Answer, d.progress)
		}
		took := time.Since(d.Received)
		d.Metrics.Reply.WithLabelValues(d.Adapter.Name()).Observe(took.Seconds())
		d.log.Debug("delivered", "took", took)
	}
	err := d.Backlog.SaveProgress(ctx, d.Answer, backlog.Progress{Done: true})
	d.progress.Done = err == nil
	return err
}

// patiently repeats f for as long as the store is unavailable. Handing the answer back
// to the queue instead would forget what has been sent.
func (d *delivery) patiently(f func() error) error {
	for {
		err := f()
		if !errors.Is(err, queue.ErrUnavailable) || !pause.For(d.running, time.Second) {
			return err
		}
		d.log.Warn("cannot reach the store", "error", err)
	}
}

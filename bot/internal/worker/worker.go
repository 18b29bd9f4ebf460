// Package worker turns requests into answers. Every request first gets a trial
// in the quick lane, and only one that needs a long search goes on to the slow
// lane, so that easy puzzles and buttons never wait behind hard ones.
package worker

import (
	"bytes"
	"context"
	"errors"
	"image"
	"log/slog"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/engine"
	"github.com/unstuck/unstuck/bot/internal/guard"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/metrics"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
	"github.com/unstuck/unstuck/internal/say"
)

const (
	// maxTries is how often a request may be in hand when its process dies.
	maxTries = 3
	// lastTryBudget is short, so that a request which is not to blame is
	// unlikely to be caught by one more death.
	lastTryBudget = time.Second
	// steadyAfter is how long a process must have lived to make a last try.
	// One that keeps dying sooner does so whatever it has in hand.
	steadyAfter = 3500 * time.Millisecond
	// grace is how long work in hand may go on after a call to stop.
	grace = 3 * time.Second
	// stuckAfter is how far past its budget a handler is given up for lost.
	stuckAfter = 2 * time.Minute
	// orderWait bounds the wait for a request that a dead process holds.
	orderWait = 2 * time.Second
)

var (
	errKiller = errors.New("it was in hand each time that a worker died")
	errStuck  = errors.New("its handler did not return")
)

// A Handler answers an event, with an engine that is the request's own.
type Handler func(context.Context, chat.Engine, message.Event) ([]message.Reply, error)

// A Pool is one process's workers.
type Pool struct {
	Settings
	Backlog *backlog.Backlog
	Handle  Handler
	Metrics *metrics.Set
	Log     *slog.Logger

	engine  *engine.Engine
	started time.Time
	// trialSlots holds a token for each conversation running in the quick lane.
	trialSlots chan struct{}
	// lastTry is held for a last try, so that of several requests that died
	// together only the guilty one dies again.
	lastTry sync.Mutex
}

// Run works until ctx ends, then finishes or hands back what it has in hand.
func (p *Pool) Run(ctx context.Context) {
	p.engine, p.started, p.trialSlots = engine.New(p.Metrics), time.Now(), make(chan struct{}, p.trials())
	work, cancel := queue.Linger(ctx, grace)
	defer cancel()
	var lanes sync.WaitGroup
	for lane, lines := range map[*queue.Queue]int{p.Backlog.Quick: p.quickLines(), p.Backlog.Slow: p.Workers} {
		lanes.Go(func() {
			lane.Consume(ctx, queue.Consumer{Group: backlog.Workers, Lines: lines, Hold: 64 * lines,
				Handle: backlog.Decoded(p.Log, func(job *queue.Job, r backlog.Request) error {
					if err := job.Turn(ctx); err != nil {
						return err
					}
					return p.try(work, lane, job, r)
				})})
		})
	}
	lanes.Wait()
}

// try makes one try at a request. After an error it does not count.
func (p *Pool) try(ctx context.Context, lane *queue.Queue, job *queue.Job, r backlog.Request) error {
	if lane == p.Backlog.Quick {
		job.SharedTurn(ctx, orderWait)
	} else if r.Supersedes() {
		job.SharedTurn(ctx, p.Budget+orderWait)
	}
	p.Metrics.Wait.WithLabelValues(lane.Name()).Observe(time.Since(job.Stored).Seconds())
	alone := false
	try, err := p.Backlog.Begin(ctx, lane, r, func(try int) {
		if try == maxTries && !alone {
			pause.For(ctx, steadyAfter-time.Since(p.started))
			p.lastTry.Lock()
			alone = true
		}
	})
	if alone {
		defer p.lastTry.Unlock()
	}
	if errors.Is(err, backlog.ErrPast) {
		return nil
	} else if err != nil {
		return err
	}
	if err = p.answer(ctx, lane, job, r, try); err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		return errors.Join(err, p.Backlog.HandBack(ctx, lane, r))
	}
	return nil
}

func (p *Pool) answer(ctx context.Context, lane *queue.Queue, job *queue.Job, r backlog.Request, try int) error {
	start := time.Now()
	replies, err := p.converse(ctx, lane, job, r, try)
	log := p.Log.With("event", r.ID(), "lane", lane.Name(), "try", try)
	switch {
	case err == nil:
		log.Debug("answered", "took", time.Since(start), "replies", len(replies))
	case errors.Is(err, engine.ErrNeedsTime):
		return p.Backlog.Forward(ctx, p.Backlog.Slow, r)
	case ctx.Err() != nil, errors.Is(err, queue.ErrUnavailable):
		return err
	default:
		log.Error("apologised for a request", "error", err)
		p.Metrics.Apologies.WithLabelValues(cause(err)).Inc()
		replies = message.Notice(r.Event, say.New("notice.apology"))
	}
	return p.Backlog.Answer(ctx, r, replies)
}

func (p *Pool) converse(ctx context.Context, lane *queue.Queue, job *queue.Job, r backlog.Request, try int) ([]message.Reply, error) {
	if try > maxTries {
		return nil, errKiller
	}
	if lane == p.Backlog.Quick && r.Supersedes() {
		if behind, err := p.Backlog.WaitsIn(ctx, p.Backlog.Slow, r.Event.Origin); err != nil {
			return nil, err
		} else if behind {
			return nil, engine.ErrNeedsTime
		}
	}
	if lane == p.Backlog.Quick {
		select {
		case p.trialSlots <- struct{}{}:
			defer func() { <-p.trialSlots }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if err := p.Backlog.LoadUpload(ctx, r); err != nil {
		return nil, err
	}
	if upload := chat.WantsFile(r.Event); lane == p.Backlog.Quick && upload != nil && hugePicture(upload.Data) {
		return nil, engine.ErrNeedsTime
	}
	allowance := p.allowance(ctx, lane, job, try)
	allowance.Asked = r.Received

	ctx, cancel := context.WithTimeoutCause(ctx, allowance.Budget+stuckAfter, errStuck)
	defer cancel()
	var replies []message.Reply
	done := make(chan error, 1)
	go func() {
		if !allowance.Trial {
			yieldThread()
		}
		done <- guard.Do(func() (err error) {
			replies, err = p.Handle(ctx, p.engine.For(allowance), r.Event)
			return err
		})
	}()
	select {
	case err := <-done:
		return replies, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (p *Pool) allowance(ctx context.Context, lane *queue.Queue, job *queue.Job, try int) engine.Allowance {
	quickMemory, slowMemory := p.memory()
	if lane == p.Backlog.Quick {
		return engine.Allowance{Budget: min(p.Budget, trialBudget), Memory: quickMemory, Trial: true}
	}
	workers := p.Workers
	if job.Behind > 0 && p.Backlog.Conn.Shared() {
		workers = max(workers, job.BusyEverywhere(ctx))
	}
	rounds := max(1+job.Behind/workers, job.LineLength())
	// Time when no worker ran says nothing about load.
	waited := min(time.Since(job.Stored), time.Since(p.started))
	a := engine.Allowance{Memory: slowMemory}
	a.Budget, a.Fast = p.underLoad(waited, rounds)
	if try == maxTries {
		a.Budget, a.Memory = min(a.Budget, lastTryBudget), max(slowMemory/4, minMemory)
	}
	if a.Budget < p.Budget {
		p.Metrics.Shortened.Inc()
	}
	return a
}

// hugePicture reports whether data is a picture larger than any phone's screen,
// which takes as much time and memory to read as a long search does.
func hugePicture(data []byte) bool {
	const pixels = 6_000_000
	size, err := guard.Call(func() (image.Config, error) {
		size, _, err := image.DecodeConfig(bytes.NewReader(data))
		return size, err
	})
	return err == nil && int64(size.Width)*int64(size.Height) > pixels
}

func cause(err error) string {
	var panicked *guard.PanicError
	switch {
	case errors.As(err, &panicked):
		return "panic"
	case errors.Is(err, errKiller):
		return "crashes"
	}
	return "error"
}

// Package worker turns requests into answers. Every request first gets a trial
// in the quick lane, and only one that needs a long search or a large picture
// goes on to the slow lane, so that easy puzzles and buttons never wait behind
// hard ones.
package worker

import (
	"context"
	"errors"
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
	// lastTryBudget is the search time of a request's last try. It is short, so that
	// an innocent request is unlikely to be in hand at one more crash.
	lastTryBudget = time.Second
	// steadyAfter is how long a process must have lived to make a last try. If it
	// keeps dying sooner, the fault is not the request's.
	steadyAfter = 3500 * time.Millisecond
	// grace is how long work in hand may go on after a call to stop.
	grace = 3 * time.Second
	// stuckAfter is how far past its budget a handler is given up for lost.
	stuckAfter = 2 * time.Minute
	// sequelPatience is how long a sequel may keep starting over, as a hint does
	// while its player keeps moving.
	sequelPatience = time.Minute
)

var (
	errCrashedWorkers = errors.New("the request was in hand each time that a worker died")
	errStuck          = errors.New("the request's handler did not return")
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
	lender  lender
	// trialGate bounds the conversations running in the quick lane.
	trialGate *queue.Gate
	// lastTry is held during a last try. Of several requests that were in hand at the
	// same crashes, only the one that caused them is then in hand at the next.
	lastTry sync.Mutex
}

// Run works until ctx ends, then finishes or hands back what it has in hand.
func (p *Pool) Run(ctx context.Context) {
	p.engine, p.started = engine.New(p.Metrics, p.slowPool()), time.Now()
	p.lender.size, p.trialGate = p.Workers, queue.NewGate(p.trials(), 1)
	work, cancel := pause.Linger(ctx, grace)
	defer cancel()
	var lanes sync.WaitGroup
	consume := func(lane *queue.Queue, runners, reserve int) {
		lanes.Go(func() {
			lane.Consume(ctx, queue.Consumer{Group: backlog.Workers, Runners: runners, Reserve: reserve, Party: backlog.Party,
				Handle: backlog.Decoded(p.Log, func(job *queue.Job, r backlog.Request) error { return p.try(work, lane, job, r) })})
		})
	}
	consume(p.Backlog.Quick, p.quickRunners(), 2)
	consume(p.Backlog.Slow, p.Workers, 0)
	lanes.Wait()
}

// try makes one try at a request. A try that ends in an error is taken off the
// request's count, which is only for crashes.
func (p *Pool) try(ctx context.Context, lane *queue.Queue, job *queue.Job, r backlog.Request) error {
	if lane == p.Backlog.Quick {
		if wait, err := p.Backlog.MustWait(ctx, job, r); err != nil {
			return err
		} else if wait {
			return queue.ErrLater
		}
	}
	p.Metrics.Wait.WithLabelValues(lane.Name()).Observe(time.Since(job.Stored).Seconds())
	alone := false
	try, err := p.Backlog.Begin(ctx, lane, r, func(try int) {
		if try == maxTries && !alone {
			p.Log.Debug("a last try waits until the process has proved steady", "event", r.ID())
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
	log := p.Log.With("event", r.ID(), "lane", lane.Name(), "try", try)
	log.Debug("began")
	start := time.Now()
	replies, err := p.converse(ctx, lane, job, r, try)
	rest, unfinished := errors.AsType[message.Unfinished](err)
	switch {
	case err == nil:
		log.Debug("answered", "took", time.Since(start), "replies", len(replies))
	case unfinished && lane == p.Backlog.Quick:
		return p.Backlog.Continue(ctx, r, replies, rest.Sequel)
	case unfinished && time.Since(job.Stored) < p.Budget+sequelPatience:
		return queue.ErrLater
	case unfinished:
		log.Debug("gave up a sequel that kept starting over")
	case errors.Is(err, chat.ErrNeedsTime):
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
		return nil, errCrashedWorkers
	}
	if lane == p.Backlog.Quick {
		if r.UploadBytes > trialUpload {
			return nil, chat.ErrNeedsTime
		}
		leave, err := p.trialGate.Enter(ctx, job.Backlogged)
		if err != nil {
			return nil, err
		}
		defer leave()
	}
	defer p.lender.occupy()()
	if err := p.Backlog.LoadUpload(ctx, r); err != nil {
		return nil, err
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
	// Time when no worker ran says nothing about load.
	waited := min(time.Since(job.Stored), time.Since(p.started))
	a := engine.Allowance{Memory: slowMemory, Borrow: p.lender.lend}
	a.Budget, a.Fast = p.underLoad(waited, job.Rounds(ctx))
	if try == maxTries {
		a.Budget, a.Memory = min(a.Budget, lastTryBudget), max(slowMemory/4, minMemory)
	}
	if a.Budget < p.Budget {
		p.Metrics.Shortened.Inc()
	}
	return a
}

func cause(err error) string {
	var panicked *guard.PanicError
	switch {
	case errors.As(err, &panicked):
		return "panic"
	case errors.Is(err, errCrashedWorkers):
		return "crashes"
	}
	return "error"
}

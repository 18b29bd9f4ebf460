package queue

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/unstuck/unstuck/internal/pause"
)

const (
	// ackWait is how long a dead process's messages stay unavailable.
	ackWait = 6 * time.Second
	// heartbeat is how often a live process says that it still has them.
	heartbeat = ackWait / 4
	// pullWait bounds the time lost on a request to a leader that has died.
	pullWait = 2 * time.Second
	maxPull  = 64
	// failedDelay keeps a message that cannot be handled now from spinning.
	failedDelay = 2 * time.Second
)

// A Consumer says how much of a group's work one process takes on. It takes a
// message only while it could start it at once, so that no work is held back
// from an idle process.
type Consumer struct {
	Group string
	// Lines is how many lines are in hand at once.
	Lines int
	// Hold is how many messages are in hand at once, waiting ones included.
	Hold int
	// Handle runs in a goroutine of its own for each message, and must await
	// the job's Turn before whatever has to happen in order. Returning nil
	// removes the message; an error hands it back.
	Handle func(*Job) error
}

// A Job is a message in hand.
type Job struct {
	Data []byte
	// Number grows with each message that a queue stores.
	Number uint64
	// Stored is when the message was pushed.
	Stored time.Time
	// Behind is how many messages nobody had taken when this one was taken.
	Behind int

	run      *run
	subject  string
	line     string
	taken    time.Time
	msg      jetstream.Msg // guarded by run.mu
	previous <-chan struct{}
	done     chan struct{}
}

// Turn waits until this process has finished the line's earlier jobs.
func (j *Job) Turn(ctx context.Context) error {
	if j.previous != nil {
		select {
		case <-j.previous:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// SharedTurn waits, for at most limit, until other processes have finished the
// earlier messages at the job's address.
func (j *Job) SharedTurn(ctx context.Context, limit time.Duration) {
	if !j.run.queue.conn.Shared() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for attempt := 0; ; attempt++ {
		first, err := j.run.queue.first(ctx, j.subject)
		if err != nil || first == 0 || first >= j.Number || !pause.For(ctx, Backoff(attempt, 2*time.Millisecond, 100*time.Millisecond)) {
			return
		}
	}
}

// LineLength counts the jobs of this line that this process has in hand.
func (j *Job) LineLength() int {
	j.run.mu.Lock()
	defer j.run.mu.Unlock()
	return j.run.lines[j.line].length
}

// BusyEverywhere counts the group's messages that all processes have in hand,
// or returns zero if it cannot tell.
func (j *Job) BusyEverywhere(ctx context.Context) int {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	consumer, err := j.run.queue.stream.Consumer(ctx, j.run.name())
	if err != nil {
		return 0
	}
	return consumer.CachedInfo().NumAckPending
}

// A run is the state of one call of Consume.
type run struct {
	Consumer
	queue *Queue
	freed chan struct{}
	jobs  sync.WaitGroup

	mu    sync.Mutex
	held  map[uint64]*Job
	lines map[string]line
}

type line struct {
	length int
	last   <-chan struct{} // closed when the newest job is done
}

// Consume hands messages to c.Handle until ctx ends, riding out outages, and
// then waits for the handlers. Delivery is at least once.
func (q *Queue) Consume(ctx context.Context, c Consumer) {
	r := &run{Consumer: c, queue: q, freed: make(chan struct{}, 1), held: map[uint64]*Job{}, lines: map[string]line{}}
	alive, stop := context.WithCancel(context.WithoutCancel(ctx))
	var beating sync.WaitGroup
	beating.Go(func() { r.keepAlive(alive) })
	for failures := 0; ctx.Err() == nil; {
		consumer, err := r.attach(ctx)
		for err == nil {
			if err = r.pull(ctx, consumer); err == nil {
				failures = 0
			}
		}
		if pause.For(ctx, Backoff(failures, 50*time.Millisecond, time.Second)) && failures%30 == 3 {
			q.conn.log.Warn("cannot take work from the queue", "queue", q.name, "error", err)
		}
		failures++
	}
	r.jobs.Wait()
	stop()
	beating.Wait()
}

func (r *run) name() string { return r.Group + "-" + r.queue.name }

func (r *run) attach(ctx context.Context) (jetstream.Consumer, error) {
	return Retry(ctx, func(ctx context.Context) (jetstream.Consumer, error) {
		return r.queue.stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable:       r.name(),
			FilterSubject: r.queue.groupPrefix(r.Group) + ">",
			AckWait:       ackWait,
			MaxAckPending: -1,
			// The server's count of deliveries cannot tell a crash from a
			// restart, so handlers keep their own.
			MaxDeliver: -1,
			// An embedded server restarts with its only client. Forgetting
			// who had what frees every message at once, and in order.
			MemoryStorage: !r.queue.conn.Shared(),
		})
	})
}

// pull waits for room, and then for messages to fill it.
func (r *run) pull(ctx context.Context, consumer jetstream.Consumer) error {
	for r.room() <= 0 && ctx.Err() == nil {
		select {
		case <-r.freed:
		case <-ctx.Done():
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	batch, err := consumer.Fetch(r.room(), jetstream.FetchContext(serverDeadline{ctx}))
	if err != nil {
		return err
	}
	for msg := range batch.Messages() {
		r.take(ctx, msg)
	}
	return batch.Error()
}

// serverDeadline gives a pull a deadline that only the server acts on. If it
// also ended the pull here, a late message would be stranded until ackWait.
type serverDeadline struct{ context.Context }

func (serverDeadline) Deadline() (time.Time, bool) { return time.Now().Add(pullWait), true }

func (r *run) room() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return min(r.Lines-len(r.lines), r.Hold-len(r.held), maxPull)
}

func (r *run) take(ctx context.Context, msg jetstream.Msg) {
	meta, err := msg.Metadata()
	if err != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if job, ok := r.held[meta.Sequence.Stream]; ok {
		job.msg = msg // redelivered because a heartbeat was lost
		return
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(msg.Subject(), r.queue.groupPrefix(r.Group)), ".")
	job := &Job{
		Data: msg.Data(), Number: meta.Sequence.Stream, Stored: meta.Timestamp, Behind: int(meta.NumPending),
		run: r, subject: msg.Subject(), line: name, taken: time.Now(), msg: msg,
		previous: r.lines[name].last, done: make(chan struct{}),
	}
	r.held[job.Number] = job
	r.lines[name] = line{length: r.lines[name].length + 1, last: job.done}
	r.jobs.Go(func() {
		err := r.Handle(job)
		if job.previous != nil {
			<-job.previous // a job that skipped its turn must not let later ones past
		}
		r.finish(ctx, job, err)
	})
}

func (r *run) finish(ctx context.Context, job *Job, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// If one of these is lost, the message comes back after ackWait.
	switch {
	case err == nil:
		_ = job.msg.Ack()
	case ctx.Err() != nil:
		_ = job.msg.Nak()
	default:
		r.queue.conn.log.Warn("handed a message back", "queue", r.queue.name, "error", err)
		_ = job.msg.NakWithDelay(failedDelay)
	}
	delete(r.held, job.Number)
	if l := r.lines[job.line]; l.length > 1 {
		r.lines[job.line] = line{length: l.length - 1, last: l.last}
	} else {
		delete(r.lines, job.line)
	}
	close(job.done)
	select {
	case r.freed <- struct{}{}:
	default:
	}
}

func (r *run) keepAlive(ctx context.Context) {
	for pause.For(ctx, heartbeat) {
		r.mu.Lock()
		for _, job := range r.held {
			if time.Since(job.taken) > heartbeat/2 {
				_ = job.msg.InProgress() // the next beat makes up for a lost one
			}
		}
		r.mu.Unlock()
	}
}

package queue

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/unstuck/unstuck/internal/pause"
)

const (
	// sharedLease is how long a dead process's messages stay unavailable.
	sharedLease = 6 * time.Second
	// embeddedLease can be long, which saves renewing it, because an embedded
	// server dies with its only client.
	embeddedLease = time.Minute
	// pullWait bounds the time lost on a request to a leader that has died.
	pullWait = 2 * time.Second
	maxPull  = 64
	// maxKept bounds the bytes of the waiting messages that stay in memory.
	maxKept = 2 << 20
	// failedDelay keeps a message that cannot be handled now from spinning.
	failedDelay = 2 * time.Second
	// A job that says ErrLater is asked again after a delay that doubles between
	// these. When many wait, it grows further, to a millisecond for each.
	firstDelay, longDelay = 2 * time.Millisecond, 50 * time.Millisecond
)

// What JetStream's protocol says to the subject that came with a message.
const (
	ackDone    = "+ACK"
	ackWorking = "+WPI"
	ackBack    = "-NAK"
)

// A run is the state of one call of Consume.
type run struct {
	Consumer
	queue *Queue
	// changed wakes the pull when there may be room again.
	changed chan struct{}
	tasks   sync.WaitGroup

	mu    sync.Mutex
	turns *turns
	held  map[uint64]*ticket
	// kept is the length of all the tickets' data.
	kept int
	// untaken is how many messages nobody had taken when the last one was.
	untaken int
	// These count jobs that are being handled, and those that wait out a delay.
	running, runningBacklogged, delayed int
}

// Consume hands messages to c.Handle until ctx ends, riding out outages, and
// then waits for the handlers. Delivery is at least once.
//
// Turns can be fair only among the messages in hand. So a sole consumer takes
// all there are, and keeps little more than their numbers.
func (q *Queue) Consume(ctx context.Context, c Consumer) {
	c.Sole = c.Sole || !q.conn.Shared()
	r := &run{Consumer: c, queue: q, changed: make(chan struct{}, 1), turns: newTurns(), held: map[uint64]*ticket{}}
	alive, stop := context.WithCancel(context.WithoutCancel(ctx))
	var renewing sync.WaitGroup
	renewing.Go(func() { r.renewLeases(alive) })
	for failures := 0; ctx.Err() == nil; {
		consumer, err := r.attach(ctx)
		for err == nil {
			if err = r.pull(ctx, consumer); err == nil {
				failures = 0
			}
		}
		if pause.For(ctx, pause.Backoff(failures, 50*time.Millisecond, time.Second)) && failures%30 == 3 {
			q.conn.log.Warn("cannot take work from the queue", "queue", q.name, "error", err)
		}
		failures++
	}
	r.tasks.Wait()
	stop()
	renewing.Wait()
	for _, s := range r.turns.senders {
		for _, t := range s.tickets {
			r.tell(t, ackBack)
		}
	}
}

func (r *run) name() string { return r.Group + "-" + r.queue.name }

func (r *run) lease() time.Duration {
	if r.queue.conn.Shared() {
		return sharedLease
	}
	return embeddedLease
}

func (r *run) attach(ctx context.Context) (jetstream.Consumer, error) {
	return Retry(ctx, func(ctx context.Context) (jetstream.Consumer, error) {
		return r.queue.stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable:       r.name(),
			FilterSubject: r.queue.groupPrefix(r.Group) + ">",
			AckWait:       r.lease(),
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
	room := r.room()
	for ; room <= 0 && ctx.Err() == nil; room = r.room() {
		select {
		case <-r.changed:
		case <-ctx.Done():
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	batch, err := consumer.Fetch(room, jetstream.FetchContext(serverDeadline{ctx}))
	if err != nil {
		return err
	}
	for msg := range batch.Messages() {
		r.take(ctx, msg)
	}
	return batch.Error()
}

// serverDeadline gives a pull a deadline that only the server acts on. If the client
// gave up at the same moment, a message that was already on its way would be handled
// by nobody until its lease ran out.
type serverDeadline struct{ context.Context }

func (serverDeadline) Deadline() (time.Time, bool) { return time.Now().Add(pullWait), true }

// room is how many more messages to take. Where processes share the work, each takes
// only what it could start at once, so that none is kept from an idle process.
//
// It takes one more if it already has messages waiting. Those may all be from senders
// that it is serving, and a newcomer should not have to wait for them.
func (r *run) room() int {
	if r.Sole {
		return maxPull
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	room := r.Runners - r.running - r.turns.newcomers
	if len(r.held) > r.running {
		room++
	}
	return min(room, maxPull)
}

func (r *run) take(ctx context.Context, msg jetstream.Msg) {
	meta, err := msg.Metadata()
	if err != nil {
		return
	}
	senderName, _, _ := strings.Cut(strings.TrimPrefix(msg.Subject(), r.queue.groupPrefix(r.Group)), ".")
	partyName := senderName
	if r.Party != nil {
		partyName = r.Party(msg.Data())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if t, ok := r.held[meta.Sequence.Stream]; ok {
		t.ackTo = msg.Reply() // redelivered because a renewal was lost
		return
	}
	t := &ticket{number: meta.Sequence.Stream, stored: meta.Timestamp, subject: msg.Subject(), ackTo: msg.Reply(), renewed: time.Now()}
	if r.kept+len(msg.Data()) <= maxKept {
		t.data = msg.Data()
		r.kept += len(t.data)
	}
	r.held[t.number], r.untaken = t, int(meta.NumPending)
	if behind := r.turns.add(t, senderName, partyName); behind && r.Meanwhile != nil {
		job := r.job(t)
		job.Data, t.prepared = msg.Data(), make(chan struct{})
		r.tasks.Go(func() {
			defer close(t.prepared)
			r.Meanwhile(job)
		})
	}
	r.start(ctx)
}

func (r *run) job(t *ticket) *Job {
	return &Job{Data: t.data, Number: t.number, Stored: t.stored, Backlogged: t.party.backlogged(), run: r, ticket: t}
}

// start gives each free runner a job. The caller holds r.mu.
func (r *run) start(ctx context.Context) {
	for r.running < r.Runners && ctx.Err() == nil {
		t := r.turns.next(r.runningBacklogged >= r.Runners-r.Reserve)
		if t == nil {
			break
		}
		job := r.job(t)
		r.count(job, +1)
		r.tasks.Go(func() { r.finish(ctx, job, r.handle(ctx, job)) })
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *run) count(job *Job, change int) {
	r.running += change
	if job.Backlogged {
		r.runningBacklogged += change
	}
}

func (r *run) handle(ctx context.Context, job *Job) error {
	if job.ticket.prepared != nil {
		<-job.ticket.prepared
	}
	if job.Data == nil {
		msg, err := Retry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
			return r.queue.stream.GetMsg(ctx, job.Number)
		})
		if errors.Is(err, ErrNotFound) {
			return nil // it has expired
		} else if err != nil {
			return err
		}
		job.Data = msg.Data
	}
	return r.Handle(job)
}

func (r *run) finish(ctx context.Context, job *Job, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count(job, -1)
	t, s := job.ticket, job.ticket.sender
	switch {
	case err == nil:
		r.release(t, ackDone)
	case ctx.Err() != nil:
		r.release(t, ackBack)
	case errors.Is(err, ErrLater):
		r.delay(ctx, s, pause.Backoff(s.delays, firstDelay, max(longDelay, time.Duration(r.delayed)*time.Millisecond)))
	case r.Sole:
		r.queue.conn.log.Warn("will try a message again", "queue", r.queue.name, "error", err)
		r.delay(ctx, s, failedDelay)
	default:
		r.queue.conn.log.Warn("handed a message back", "queue", r.queue.name, "error", err)
		r.release(t, fmt.Sprintf(`%s {"delay": %d}`, ackBack, failedDelay))
	}
	r.start(ctx)
}

// release lets go of a message, and its sender's next may follow.
func (r *run) release(t *ticket, ack string) {
	r.tell(t, ack)
	delete(r.held, t.number)
	r.kept -= len(t.data)
	t.sender.delays = 0
	r.turns.remove(t)
	r.turns.resume(t.sender)
}

// delay gives a sender its next turn after a wait.
func (r *run) delay(ctx context.Context, s *sender, wait time.Duration) {
	s.delays++
	r.delayed++
	r.tasks.Go(func() {
		pause.For(ctx, wait)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.delayed--
		r.turns.resume(s)
		r.start(ctx)
	})
}

// tell sends an acknowledgement. If it is lost, the message comes back when its lease
// ends. Using the client's own Ack would mean keeping each whole message in memory.
func (r *run) tell(t *ticket, ack string) { _ = r.queue.conn.nc.Publish(t.ackTo, []byte(ack)) }

// renewLeases tells the server that the messages in hand are still being worked on. It
// does so often enough that the next renewal makes up for a lost one.
func (r *run) renewLeases(ctx context.Context) {
	every := r.lease() / 4
	for pause.For(ctx, every) {
		r.mu.Lock()
		for _, t := range r.held {
			if time.Since(t.renewed) > every/2 {
				t.renewed = time.Now()
				r.tell(t, ackWorking)
			}
		}
		r.mu.Unlock()
	}
}

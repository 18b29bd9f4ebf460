package queue

import (
	"context"
	"errors"
	"time"
)

// ErrLater is a handler's way to say that its job has to wait for something
// else. The job gives up its runner, and is handled again in a moment, still
// before its sender's later ones.
var ErrLater = errors.New("the job has to wait")

// A Consumer says how one process works through a group's messages.
type Consumer struct {
	Group string
	// Runners is how many jobs are handled at once. Reserve of them are never
	// given to a backlogged party, so that a light one can start at once.
	Runners, Reserve int
	// Sole is set if no other process takes this group's messages.
	Sole bool
	// Party, if set, names those who share their turns with a message's sender.
	Party func(data []byte) string
	// Meanwhile, if set, is called at once for a job that has to wait behind its
	// sender's earlier ones. The job is not handled until that call returns.
	Meanwhile func(*Job)
	// Handle gets each sender's jobs one at a time, oldest first. Returning nil
	// removes the message; after an error it is handled again.
	Handle func(*Job) error
}

// A Job is a message in hand.
type Job struct {
	Data []byte
	// Number grows with each message that a queue stores.
	Number uint64
	// Stored is when the message was pushed.
	Stored time.Time
	// Backlogged is set if the job's party has many more waiting.
	Backlogged bool

	run    *run
	ticket *ticket
}

// Overtakes reports whether another process still has an earlier message from
// the job's address.
func (j *Job) Overtakes(ctx context.Context) (bool, error) {
	if j.run.Sole {
		return false, nil
	}
	first, err := j.run.queue.first(ctx, j.ticket.subject)
	return first != 0 && first < j.Number, err
}

// Rounds estimates how long the queue is for this job's party: how many jobs each
// runner, in any process, will handle before the party has none left. Since parties
// take turns, another's long backlog adds little to it.
func (j *Job) Rounds(ctx context.Context) int {
	r := j.run
	r.mu.Lock()
	own, waiting, untaken := len(j.ticket.sender.tickets), max(r.turns.rivals(j.ticket.party)-r.running, 0), r.untaken
	r.mu.Unlock()
	runners := r.Runners
	if untaken > 0 && !r.Sole {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		// Work is left untaken only when every runner everywhere is busy.
		if consumer, err := r.queue.stream.Consumer(ctx, r.name()); err == nil {
			runners = max(runners, consumer.CachedInfo().NumAckPending-waiting)
		}
	}
	return max(own, 1+(waiting+untaken)/runners)
}

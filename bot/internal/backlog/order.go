package backlog

import (
	"context"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/queue"
)

// A person's requests take effect in the order in which they came, whichever
// lanes they need. Each lane keeps that order by itself, and between lanes:
//
//   - While a person has a request in the fetch lane, their next ones follow it
//     through that lane.
//   - While they have one in the slow lane, their next ones wait in the quick lane.
//   - A sequel is the exception. Its request has had its effect, and all that is
//     left is to search and to show the result, so it holds up only what would
//     undo that request. That is how a tap overtakes one's own hard puzzle.

func (b *Backlog) address(lane *queue.Queue, from message.Origin, sequel bool) queue.Address {
	switch {
	case lane == b.Fetch:
		return queue.Address{Group: from.Platform, Sender: from.Person()}
	case sequel:
		return queue.Address{Group: Workers, Sender: "sequels of " + from.Person()}
	}
	return queue.Address{Group: Workers, Sender: from.Person()}
}

// Downloading reports whether a person has a request in the fetch lane.
func (b *Backlog) Downloading(ctx context.Context, from message.Origin) (bool, error) {
	return b.Fetch.Holds(ctx, b.address(b.Fetch, from, false))
}

// MustWait reports whether a job of the quick lane has to wait for an earlier request
// of its sender's, by the rules above.
func (b *Backlog) MustWait(ctx context.Context, job *queue.Job, r Request) (bool, error) {
	// A request only moves forward, so looking in this order cannot miss it.
	wait, err := job.Overtakes(ctx)
	if !wait && err == nil {
		wait, err = b.Slow.Holds(ctx, b.address(b.Slow, r.Event.Origin, false))
	}
	if undoes := r.Event.Edited || r.Event.Command == "forget"; undoes && !wait && err == nil {
		wait, err = b.Slow.Holds(ctx, b.address(b.Slow, r.Event.Origin, true))
	}
	return wait, err
}

package deliver

import (
	"github.com/unstuck/unstuck/bot/internal/message"
)

// Quick taps queue several edits of one message, and only the last is worth
// sending. So each waiting edit is announced in Courier.newest, and an earlier one
// that would have to wait for the rate limit is dropped.

func updateTarget(r message.Reply) string {
	if r.Action != message.Update || r.To.Message == "" {
		return ""
	}
	return r.To.Room() + "\n" + r.To.Message + "\n" + r.Slot
}

// announceUpdates lets earlier edits of the same messages see that they are out
// of date.
func (d *delivery) announceUpdates() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range d.Replies {
		if target := updateTarget(r); target != "" {
			d.newest[target] = max(d.newest[target], d.job.Number)
		}
	}
}

func (d *delivery) withdrawUpdates() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range d.Replies {
		if target := updateTarget(r); d.newest[target] == d.job.Number {
			delete(d.newest, target)
		}
	}
}

func (d *delivery) outOfDate(r message.Reply) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.newest[updateTarget(r)] > d.job.Number
}

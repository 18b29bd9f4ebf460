package intake

import (
	"maps"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/message"
)

// A request counts against the caps until its answer has been delivered, so
// they bound the outbox too. Taps and queries have caps of their own.
const (
	messagesPerPerson = 20
	messagesPerChat   = 60
	tapsPerPerson     = 40
	tapsPerChat       = 120

	// forgetAfter frees the place of a request whose answer went unseen.
	forgetAfter = 10 * time.Minute
	// quietFor is how long after a refusal further ones go unsaid.
	quietFor = time.Minute
	// owedNotices bounds the notices, in that time, to events that must get one.
	owedNotices = 30
)

// An account is a person or a chat, and one sort of event.
type account struct {
	name       string
	chat, taps bool
}

func accounts(ev message.Event) (person, room account) {
	taps := ev.Type != message.Said
	person = account{name: ev.Origin.User, taps: taps}
	if ev.Origin.Chat == "" {
		return person, account{name: "of " + ev.Origin.User, chat: true, taps: taps}
	}
	return person, account{name: ev.Origin.Chat, chat: true, taps: taps}
}

func (a account) limit() int {
	switch {
	case a.chat && a.taps:
		return tapsPerChat
	case a.chat:
		return messagesPerChat
	case a.taps:
		return tapsPerPerson
	}
	return messagesPerPerson
}

// waiting counts the requests that this process has accepted and not answered.
type waiting struct {
	mu       sync.Mutex
	requests map[string]place
	counts   map[account]int
	told     map[account]telling
}

type place struct {
	person, room account
	since        time.Time
}

type telling struct {
	since time.Time
	times int
}

func newWaiting() *waiting {
	return &waiting{requests: map[string]place{}, counts: map[account]int{}, told: map[account]telling{}}
}

// admit gives r a place, or a refusal. It reports whether the place is new.
func (w *waiting) admit(r backlog.Request) (first bool, _ error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	person, room := accounts(r.Event)
	if _, known := w.requests[r.ID()]; known {
		return false, nil
	} else if w.counts[person] >= person.limit() {
		return false, personCapped()
	} else if w.counts[room] >= room.limit() {
		return false, chatCapped()
	}
	w.requests[r.ID()] = place{person, room, r.Received}
	w.counts[person]++
	w.counts[room]++
	return true, nil
}

func (w *waiting) release(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.remove(id)
}

func (w *waiting) remove(id string) {
	p, ok := w.requests[id]
	if !ok {
		return
	}
	delete(w.requests, id)
	for _, a := range []account{p.person, p.room} {
		if w.counts[a]--; w.counts[a] == 0 {
			delete(w.counts, a)
		}
	}
}

// shouldTell reports whether a refusal is to be said, and notes that it is.
func (w *waiting) shouldTell(r backlog.Request, why refusal) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	who, room := accounts(r.Event)
	if why.label == chatCapped().label {
		who = room
	}
	t := w.told[who]
	if r.Received.Sub(t.since) > quietFor {
		t = telling{since: r.Received}
	}
	// A press shows its sender a spinner until it is answered.
	owed := r.Event.Type == message.Pressed || why.label == tooLong().label
	if t.times > 0 && (!owed || t.times >= owedNotices) {
		return false
	}
	t.times++
	w.told[who] = t
	return true
}

func (w *waiting) expire(now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for id, p := range w.requests {
		if now.Sub(p.since) > forgetAfter {
			w.remove(id)
		}
	}
	maps.DeleteFunc(w.told, func(_ account, t telling) bool { return now.Sub(t.since) > quietFor })
}

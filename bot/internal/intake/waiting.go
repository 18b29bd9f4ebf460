package intake

import (
	"maps"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/message"
)

// A request counts against the caps until its answer has been delivered, so they bound
// the outbox too. Taps and queries have caps of their own.
const (
	messagesPerPerson = 20
	messagesPerChat   = 60
	tapsPerPerson     = 40
	tapsPerChat       = 120

	// With this many waiting in all, a chat's caps fall to a tenth, so that the
	// rest of the queues' room goes to the chats that have little in them.
	crowdedAt, crowdedPart = 8_000, 10
	// The text that a person has waiting may fill 1/32 of a lane, and a chat's 1/16.
	personLanePart, chatLanePart = 32, 16

	// forgetAfter frees the room of a request whose answer went unseen.
	forgetAfter = 10 * time.Minute
	// quietFor is how long after one refusal the next ones get no notice.
	quietFor = time.Minute
	// owedNotices is how many notices may still go out in that time, for the events
	// that need one: see shouldTell.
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

// limit returns how many requests the account may have waiting.
func (a account) limit(crowded bool) int {
	switch {
	case a.chat && crowded:
		return a.limit(false) / crowdedPart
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
	laneBytes int

	mu       sync.Mutex
	requests map[string]admission
	loads    map[account]load
	told     map[account]telling
}

// A load is what an account has waiting.
type load struct{ requests, bytes int }

// An admission is one request's part in two accounts.
type admission struct {
	person, room account
	bytes        int
	since        time.Time
}

// A telling counts the notices that an account has had since some time.
type telling struct {
	since time.Time
	times int
}

func newWaiting(laneBytes int) *waiting {
	return &waiting{laneBytes: laneBytes, requests: map[string]admission{}, loads: map[account]load{}, told: map[account]telling{}}
}

// admit counts r in, or returns a refusal. It reports whether r is new.
func (w *waiting) admit(r backlog.Request) (first bool, _ error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	person, room := accounts(r.Event)
	if _, known := w.requests[r.ID()]; known {
		return false, nil
	} else if w.full(person) {
		return false, personCapped()
	} else if w.full(room) {
		return false, chatCapped()
	}
	bytes := textBytes(r.Event.Content) + textBytes(r.Event.Quoted)
	w.requests[r.ID()] = admission{person, room, bytes, r.Received}
	for _, a := range []account{person, room} {
		w.loads[a] = load{w.loads[a].requests + 1, w.loads[a].bytes + bytes}
	}
	return true, nil
}

func textBytes(c message.Content) int { return len(c.Text) + len(c.Typed) }

func (w *waiting) full(a account) bool {
	part := personLanePart
	if a.chat {
		part = chatLanePart
	}
	return w.loads[a].requests >= a.limit(len(w.requests) >= crowdedAt) || w.loads[a].bytes > w.laneBytes/part
}

// inChat counts a chat's requests of both sorts.
func (w *waiting) inChat(chat string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.loads[account{name: chat, chat: true}].requests + w.loads[account{name: chat, chat: true, taps: true}].requests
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
		if w.loads[a] = (load{w.loads[a].requests - 1, w.loads[a].bytes - p.bytes}); w.loads[a].requests == 0 {
			delete(w.loads, a)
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

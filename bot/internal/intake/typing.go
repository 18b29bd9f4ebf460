package intake

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	// Telegram shows typing for five seconds, and Discord for ten.
	typingEvery = 4 * time.Second
	typingFor   = 3 * time.Minute
	// maxTyping chats show typing at once, with typingRate calls a second in all, so
	// that under load it does not use up the platform's rate limit.
	maxTyping  = 64
	typingRate = 8
	// typingLead is how long a reply waits for a typing call that is under way. If
	// that arrived after the reply, the chat would show typing again.
	typingLead = 200 * time.Millisecond
	// slowAfter is when a press or an edit, which is mostly answered at once,
	// begins to look unanswered.
	slowAfter = 600 * time.Millisecond
)

// A typist shows typing in each chat that awaits an answer.
type typist struct {
	show    func(context.Context, message.Origin) error
	limiter *rate.Limiter
	begin   chan *sign

	mu       sync.Mutex
	requests map[string]*sign
	signs    map[string]*sign
	// notYetSlow are the requests that get a sign unless they are answered soon.
	notYetSlow map[string]bool
}

// A sign is the typing in one chat.
type sign struct {
	to       message.Origin
	requests int           // guarded by typist.mu
	over     chan struct{} // closed when no request is left
	gone     chan struct{} // closed when no more calls will be made
}

func (s *sign) chat() string { return s.to.Chat + "\n" + s.to.Thread }

func newTypist(show func(context.Context, message.Origin) error) *typist {
	return &typist{show: show, limiter: rate.NewLimiter(typingRate, 2*typingRate), begin: make(chan *sign, maxTyping),
		requests: map[string]*sign{}, signs: map[string]*sign{}, notYetSlow: map[string]bool{}}
}

func (t *typist) start(id string, to message.Origin) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.join(id, to)
}

func (t *typist) startIfSlow(id string, to message.Origin) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.notYetSlow[id] = true
	time.AfterFunc(slowAfter, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.notYetSlow[id] {
			delete(t.notYetSlow, id)
			t.join(id, to)
		}
	})
}

// join gives a request a share in its chat's sign. The caller holds t.mu.
func (t *typist) join(id string, to message.Origin) {
	s := &sign{to: to, over: make(chan struct{}), gone: make(chan struct{})}
	if shown, ok := t.signs[s.chat()]; ok {
		s = shown
	} else if len(t.signs) >= maxTyping {
		return
	} else {
		select {
		case t.begin <- s:
		default:
			return
		}
	}
	s.requests++
	t.requests[id], t.signs[s.chat()] = s, s
}

// forget ends a request's share in a sign, and returns the sign if that is over.
func (t *typist) forget(id string) *sign {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.notYetSlow, id)
	s, ok := t.requests[id]
	if !ok {
		return nil
	}
	delete(t.requests, id)
	if s.requests--; s.requests > 0 {
		return nil
	}
	delete(t.signs, s.chat())
	close(s.over)
	return s
}

// stop is forget, and a short wait for the call in flight.
func (t *typist) stop(ctx context.Context, id string) {
	if s := t.forget(id); s != nil {
		select {
		case <-s.gone:
		case <-time.After(typingLead):
		case <-ctx.Done():
		}
	}
}

func (t *typist) run(ctx context.Context) {
	var shown sync.WaitGroup
	defer shown.Wait()
	for {
		select {
		case s := <-t.begin:
			shown.Go(func() { t.keepUp(ctx, s) })
		case <-ctx.Done():
			return
		}
	}
}

func (t *typist) keepUp(ctx context.Context, s *sign) {
	defer close(s.gone)
	ctx, cancel := context.WithTimeout(ctx, typingFor)
	defer cancel()
	for unwelcome := false; ; {
		if !unwelcome && t.limiter.Allow() {
			call, cancel := context.WithTimeout(ctx, typingEvery)
			err := t.show(call, s.to) // the reply will meet and report the same trouble
			cancel()
			unwelcome = errors.Is(err, platform.ErrRefused) || errors.As(err, new(*platform.RetryAfterError))
		}
		select {
		case <-time.After(typingEvery):
		case <-s.over:
			return
		case <-ctx.Done():
			t.abandon(s)
			return
		}
	}
}

// abandon frees the room of a sign whose answers did not come.
func (t *typist) abandon(s *sign) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, of := range t.requests {
		if of == s {
			delete(t.requests, id)
			delete(t.signs, s.chat())
		}
	}
}

package fake

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Options adapt a fake to a test.
type Options struct {
	// Lean is for benchmarks: requests are not checked against the platform's
	// specification, and the bytes of the bot's files are not kept.
	Lean bool
	// OnReply is called with each message that the bot posts or edits. It must
	// not call the fake, which is locked.
	OnReply func(Message)
}

// A World is the state that a fake platform is built on. Its lock guards all of
// it, and the platform's own state too.
type World struct {
	sync.Mutex
	Options
	TB testing.TB
	// Signal marks changes outside the chats, such as a request.
	Signal Signal
	// Closing is closed when the test is over, for handlers that wait.
	Closing chan struct{}
	// Languages holds the language of each person who has set one.
	Languages map[string]string

	server *httptest.Server
	faults []*Fault
	calls  map[string]int
}

// Start serves a fake on loopback until the test ends.
func (w *World) Start(tb testing.TB, opts Options, h http.Handler) {
	w.TB, w.Options, w.Closing, w.calls = tb, opts, make(chan struct{}), map[string]int{}
	w.Languages = map[string]string{}
	w.server = httptest.NewServer(h)
	tb.Cleanup(func() {
		close(w.Closing)
		w.server.CloseClientConnections()
		w.server.Close()
	})
}

// URL returns the fake's scheme and host.
func (w *World) URL() string { return w.server.URL }

// Violation fails the test for a request that the real platform would refuse,
// or that would harm the people on it.
func (w *World) Violation(format string, args ...any) {
	w.TB.Errorf("the platform's rules were broken: "+format, args...)
}

// Await waits until done, which is called with the lock held, reports true.
func (w *World) Await(what string, done func() bool) {
	w.TB.Helper()
	changed := func() <-chan struct{} {
		w.Lock()
		defer w.Unlock()
		return w.Signal.Next()
	}
	if !Wait(changed, func() bool { w.Lock(); defer w.Unlock(); return done() }) {
		w.TB.Fatalf("gave up waiting for %s", what)
	}
}

// Calls counts the requests with the given name.
func (w *World) Calls(name string) int {
	w.Lock()
	defer w.Unlock()
	return w.calls[name]
}

// AwaitCalls waits until there have been n requests with the given name.
func (w *World) AwaitCalls(name string, n int) {
	w.TB.Helper()
	w.Await("a call of "+name, func() bool { return w.calls[name] >= n })
}

// SetLanguage sets the language of a person's app.
func (w *World) SetLanguage(person, tag string) {
	w.Lock()
	defer w.Unlock()
	w.Languages[person] = tag
}

// Block makes a chat refuse the bot's messages.
func (w *World) Block(s Seat) { w.with(s, func(c *Chat) { c.Blocked = true }) }

// DenyFiles makes a chat refuse the bot's attachments.
func (w *World) DenyFiles(s Seat) { w.with(s, func(c *Chat) { c.NoFiles = true }) }

// Remove deletes a message.
func (w *World) Remove(s Seat, message string) { w.with(s, func(c *Chat) { c.Delete(message) }) }

func (w *World) with(s Seat, change func(*Chat)) {
	w.Lock()
	defer w.Unlock()
	change(chatOf(s))
}

func chatOf(s Seat) *Chat { return Unwrap(s).(interface{ view() View }).view().Chat }

// Unwrap returns a platform's own seat from behind a [Person].
func Unwrap(s Seat) Seat {
	if p, ok := s.(Person); ok {
		return p.Seat
	}
	return s
}

// Publish shows a new or changed record of the bot's. The lock must be held.
func (w *World) Publish(c *Chat, r *Record) {
	if w.Lean {
		for i := range r.Files {
			r.Files[i].Data = nil
		}
	}
	if w.OnReply != nil {
		w.OnReply(r.Message)
	}
	c.Signal.Fire()
}

// A Signal wakes those who wait for a change. It needs the world's lock.
type Signal struct{ next chan struct{} }

// Next returns a channel that is closed at the next Fire.
func (s *Signal) Next() <-chan struct{} {
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

// Fire announces a change.
func (s *Signal) Fire() {
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}

// A Chat holds messages. Its methods need the world's lock.
type Chat struct {
	ID               string
	Group            bool
	Blocked, NoFiles bool
	Signal           Signal
	Records          []*Record
	popups           map[string][]string
}

// A Record is a message with what its platform knows of it.
type Record struct {
	Message
	// Audience is the one user who sees a private message.
	Audience string
	// Pending is set on a placeholder, which nobody counts as a message.
	Pending bool
	// Wire is the message in the platform's own form.
	Wire Object
}

// An Object is a JSON object.
type Object = map[string]any

// Add appends a message.
func (c *Chat) Add(r *Record) {
	c.Records = append(c.Records, r)
	c.Signal.Fire()
}

// Find returns the message with the given ID, or nil.
func (c *Chat) Find(id string) *Record {
	for _, r := range slices.Backward(c.Records) {
		if r.ID == id {
			return r
		}
	}
	return nil
}

// Delete removes the message with the given ID.
func (c *Chat) Delete(id string) {
	c.Records = slices.DeleteFunc(c.Records, func(r *Record) bool { return r.ID == id })
	c.Signal.Fire()
}

// Pop shows a user a popup.
func (c *Chat) Pop(user, text string) {
	if c.popups == nil {
		c.popups = map[string][]string{}
	}
	c.popups[user] = append(c.popups[user], text)
	c.Signal.Fire()
}

// A View is a chat as one user sees it: the half of a [Seat] that only looks.
type View struct {
	World *World
	Chat  *Chat
	User  string
}

func (v View) view() View { return v }

// Revise counts an edit of a person's message and returns its record to change,
// or fails the test and returns nil. The lock must be held.
func (v View) Revise(message string) *Record {
	r := v.Chat.Find(message)
	if r == nil || r.FromBot {
		v.World.TB.Errorf("there is no person's message %q to edit", message)
		return nil
	}
	r.Edits++
	v.Chat.Signal.Fire()
	return r
}

// Messages implements [Seat].
func (v View) Messages() []Message {
	v.World.Lock()
	defer v.World.Unlock()
	var visible []Message
	for _, r := range v.Chat.Records {
		if !r.Pending && (!r.Private || r.Audience == v.User) {
			visible = append(visible, r.Message)
		}
	}
	return visible
}

// Popups implements [Seat].
func (v View) Popups() []string {
	v.World.Lock()
	defer v.World.Unlock()
	return slices.Clone(v.Chat.popups[v.User])
}

// Changed implements [Seat].
func (v View) Changed() <-chan struct{} {
	v.World.Lock()
	defer v.World.Unlock()
	return v.Chat.Signal.Next()
}

// ChatID returns the platform's ID of a seat's chat.
func ChatID(s Seat) string { return chatOf(s).ID }

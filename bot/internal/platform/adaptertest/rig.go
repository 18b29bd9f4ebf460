// Package adaptertest runs an adapter against its platform's fake, and holds
// the tests that every adapter must pass.
package adaptertest

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// A Rig stands in for the rest of the bot: it is the adapter's inbox and log.
type Rig struct {
	platform.Adapter
	Service fake.Service

	t       testing.TB
	secrets []string
	stop    context.CancelFunc
	stopped chan struct{}

	mu      sync.Mutex
	changed fake.Signal
	log     bytes.Buffer
	events  []message.Event
	gate    func(context.Context, message.Event) error
	result  error
	ended   bool
	notes   sync.Map
}

// A Maker is an adapter's constructor.
type Maker func(platform.Options) platform.Adapter

// Shouting is a made-up language under Portuguese's tag: English in capitals.
func Shouting() say.Language {
	return say.Language{Tag: "pt", Translate: func(id say.ID, args map[string]any) (string, bool) {
		var pairs []any
		for name, value := range args {
			pairs = append(pairs, name, value)
		}
		inEnglish := say.New // Called by another name, it is not taken for a use of some message.
		return strings.ToUpper(inEnglish(id, pairs...).String()), true
	}}
}

// New returns a rig whose adapter is connected but not listening. The test
// fails if the token or another secret gets into the log or an error.
func New(t testing.TB, service fake.Service, maker Maker, secrets ...string) *Rig {
	t.Helper()
	r := &Rig{Service: service, t: t, secrets: append(secrets, service.Token())}
	r.Adapter = maker(platform.Options{
		Token: service.Token(), APIURL: service.URL(), Languages: platform.Languages{say.English, Shouting()}, Notes: r,
		Log: slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	if err := r.Connect(t.Context(), message.Commands("sokoban")); err != nil {
		t.Fatal(err)
	}
	return r
}

// Start makes the adapter listen until Stop or the end of the test.
func (r *Rig) Start() *Rig {
	ctx, stop := context.WithCancel(r.t.Context())
	r.stop, r.stopped = stop, make(chan struct{})
	go func() {
		defer close(r.stopped)
		err := r.Listen(ctx, r)
		r.update(func() { r.result, r.ended = r.Clean(err), true })
	}()
	r.t.Cleanup(r.Stop)
	return r
}

// Stop ends the listening, and waits for it.
func (r *Rig) Stop() {
	r.stop()
	<-r.stopped
}

// AwaitEnd waits for Listen to return by itself, and returns its error.
func (r *Rig) AwaitEnd() error {
	r.t.Helper()
	r.await("Listen to return", func() bool { return r.ended })
	return r.result
}

func (r *Rig) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.changed.Fire()
}

func (r *Rig) await(what string, done func() bool) {
	r.t.Helper()
	changed := func() <-chan struct{} {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.changed.Next()
	}
	if !fake.Wait(changed, func() bool { r.mu.Lock(); defer r.mu.Unlock(); return done() }) {
		r.t.Fatalf("gave up waiting for %s", what)
	}
}

// Get implements [platform.Notes].
func (r *Rig) Get(_ context.Context, key string) ([]byte, error) {
	value, _ := r.notes.Load(key)
	data, _ := value.([]byte)
	return data, nil
}

// Put implements [platform.Notes].
func (r *Rig) Put(_ context.Context, key, _ string, value []byte) error {
	r.notes.Store(key, value)
	return nil
}

// Status returns the state of the adapter's connection.
func (r *Rig) Status() platform.Status { return r.Adapter.(platform.Monitored).Status() }

// Lose sends a message that must be refused, and has the adapter excuse that.
func (r *Rig) Lose(m platform.Message) {
	r.t.Helper()
	_, cause := r.Try(m)
	if cause == nil {
		r.t.Fatal("the message was not refused")
	}
	if err := r.Clean(r.Adapter.(platform.Excuser).Excuse(r.t.Context(), m.Reply, cause)); err != nil {
		r.t.Error(err)
	}
}

// Quiet returns options for an adapter whose log goes nowhere.
func Quiet(token, apiURL string) platform.Options {
	return platform.Options{Token: token, APIURL: apiURL, Log: slog.New(slog.DiscardHandler)}
}

// Write takes the adapter's log.
func (r *Rig) Write(line []byte) (int, error) {
	r.checkClean(string(line))
	r.update(func() { r.log.Write(line) })
	return len(line), nil
}

// AwaitLog waits for text to be logged.
func (r *Rig) AwaitLog(text string) {
	r.t.Helper()
	r.await(text+" in the log", func() bool { return strings.Contains(r.log.String(), text) })
}

// Clean fails the test if err holds a secret, and returns err.
func (r *Rig) Clean(err error) error {
	if err != nil {
		r.checkClean(err.Error())
	}
	return err
}

func (r *Rig) checkClean(text string) {
	for _, secret := range r.secrets {
		if strings.Contains(text, secret) {
			r.t.Errorf("a token leaks in %q", text)
		}
	}
}

// Gate puts a step before the storing of each event, which may delay or fail it.
func (r *Rig) Gate(gate func(context.Context, message.Event) error) {
	r.update(func() { r.gate = gate })
}

// Receive implements [platform.Inbox]. It keeps the events to ignore, too.
func (r *Rig) Receive(ctx context.Context, ev message.Event) (message.Ack, error) {
	var gate func(context.Context, message.Event) error
	r.update(func() { gate = r.gate })
	if gate != nil {
		if err := gate(ctx, ev); err != nil {
			return message.Ignore, err
		}
	}
	r.update(func() { r.events = append(r.events, ev) })
	return message.Triage(ev.Parsed()), nil
}

// Next waits for the next event.
func (r *Rig) Next() (ev message.Event) {
	r.t.Helper()
	r.await("an event", func() bool {
		if len(r.events) == 0 {
			return false
		}
		ev, r.events = r.events[0], r.events[1:]
		return true
	})
	return ev
}

// Try sends a message once.
func (r *Rig) Try(m platform.Message) (string, error) {
	ref, err := r.Send(r.t.Context(), m)
	r.checkClean(ref)
	return ref, r.Clean(err)
}

// Must sends a message, and fails the test if that fails.
func (r *Rig) Must(m platform.Message) string {
	r.t.Helper()
	ref, err := r.Try(m)
	if err != nil {
		r.t.Fatal(err)
	}
	return ref
}

// Private seats a person in their own chat with the bot.
func (r *Rig) Private(person string) fake.Person { return fake.Sit(r.t, r.Service.Private(person)) }

// Group seats a person in the one group.
func (r *Rig) Group(person string) fake.Person { return fake.Sit(r.t, r.Service.Group("club", person)) }

// Text returns a message with one plain block, and buttons whose data is their label.
func Text(to message.Event, action message.Action, text string, buttons ...string) platform.Message {
	m := platform.Message{Reply: message.Reply{To: to.Origin, Action: action}}
	if text != "" {
		m.Blocks = []message.Block{{Text: text}}
	}
	for _, label := range buttons {
		m.Buttons = append(m.Buttons, []message.Button{{Label: label, Data: label}})
	}
	return m
}

// Picture returns a blank PNG.
func Picture(width, height int) message.File {
	var data bytes.Buffer
	_ = png.Encode(&data, blank(width, height)) // Writing to memory cannot fail.
	return message.File{Type: message.Picture, Name: "board.png", Alt: "A board", Data: data.Bytes()}
}

// Animation returns a blank GIF.
func Animation() message.File {
	var data bytes.Buffer
	_ = gif.Encode(&data, blank(8, 8), nil) // Writing to memory cannot fail.
	return message.File{Type: message.Animation, Name: "pours.gif", Data: data.Bytes()}
}

func blank(width, height int) image.Image {
	return image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.White, color.Black})
}

// RoundTrips measures what an adapter and its fake add to each request of a
// load test: a message from a new chat, answered with a 50 kB picture.
func RoundTrips(b *testing.B, r *Rig) {
	picture := Picture(9, 9)
	picture.Data = append(picture.Data, make([]byte, 50_000)...)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		r.Private(strconv.Itoa(i)).Say("r g\ng r\n*")
		m := Text(r.Next(), message.Post, strings.Repeat("12. red (04) -> (05)\n", 40), "steps", "flip")
		m.Files = []message.File{picture}
		r.Must(m)
	}
}

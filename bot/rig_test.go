package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/worker"
	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/solver"
)

// A script is a platform in memory, which fails as a test tells it to.
type script struct {
	name     string
	connect  func() error
	fail     func(platform.Message) error
	pace     func(platform.Message) []platform.Rate
	download func(ref string) (io.Reader, error)
	// quit makes Listen return the error.
	quit  chan error
	inbox atomic.Pointer[platform.Inbox]

	typing, events atomic.Int32

	mu     sync.Mutex
	posted int
	sent   []string
}

func (s *script) Name() string { return s.name }

func (s *script) Limits() platform.Limits {
	return platform.Limits{Text: 200, Caption: 20, Files: 1, Pace: s.pace, Size: func(b message.Block) int { return len(b.Text) }}
}

func (s *script) Connect(context.Context, []message.Command) error {
	if s.connect != nil {
		return s.connect()
	}
	return nil
}

func (s *script) Listen(ctx context.Context, inbox platform.Inbox) error {
	s.inbox.Store(&inbox)
	defer s.inbox.Store(nil)
	select {
	case <-ctx.Done():
		return nil
	case err := <-s.quit:
		return err
	}
}

// Send records a message as "chat: action ref text [file]".
func (s *script) Send(_ context.Context, m platform.Message) (string, error) {
	if s.fail != nil {
		if err := s.fail(m); err != nil {
			return "", err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	action, ref := string(m.Action), m.Replace
	switch {
	case m.Action == message.Update:
		ref = m.To.Message
	case m.Action == message.Post && ref != "":
		action = "edit"
	case m.Action == message.Post:
		s.posted++
		ref = fmt.Sprint("#", s.posted)
	}
	words := []string{m.To.Chat + ":", action, ref, textOf(m)}
	for _, f := range m.Files {
		words = append(words, fmt.Sprintf("[%.20s]", f.Data))
	}
	s.sent = append(s.sent, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	return ref, nil
}

// textOf leaves out the padding that tests use to fill a message.
func textOf(m platform.Message) string {
	var lines []string
	for _, b := range m.Blocks {
		lines = append(lines, strings.ReplaceAll(b.Text, "~", ""))
	}
	return strings.Join(lines, " ")
}

func (s *script) Typing(context.Context, message.Origin) error {
	s.typing.Add(1)
	return nil
}

func (s *script) Download(_ context.Context, ref string) (io.ReadCloser, error) {
	r, err := s.download(ref)
	return io.NopCloser(r), err
}

func (s *script) log() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.sent)
}

func (s *script) count(words string) (n int) {
	for _, line := range s.log() {
		if strings.Contains(line, words) {
			n++
		}
	}
	return n
}

// said returns a new message from a person in their own chat.
func (s *script) said(user, text string) message.Event {
	id := fmt.Sprint(s.events.Add(1))
	return message.Event{ID: id, Type: message.Said, Content: message.Content{Text: text},
		Origin: message.Origin{Platform: s.name, Chat: user, User: user, Message: id}}
}

func (s *script) pressed(user, data string) message.Event {
	ev := s.said(user, "")
	ev.Type, ev.Data, ev.Origin.Message = message.Pressed, data, "#0"
	return ev
}

func (s *script) receive(t *testing.T, events ...message.Event) (last message.Ack) {
	t.Helper()
	eventually(t, "listening", func() bool { return s.inbox.Load() != nil })
	for _, ev := range events {
		var err error
		if last, err = (*s.inbox.Load()).Receive(t.Context(), ev); err != nil {
			t.Fatal(err)
		}
	}
	return last
}

func (s *script) await(t *testing.T, words string) {
	t.Helper()
	eventually(t, words, func() bool { return s.count(words) > 0 })
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %q", what)
		}
	}
}

// recite is a conversation that does as it is told. "hard NAME" needs a search
// that uses its whole budget, as a sequel, and "blocking NAME" one that comes
// before its effect. Otherwise each word is a message, but for
// "+picture", "@slot", "^" for each revision, "!delete" and "!only".
func recite(ctx context.Context, engine chat.Engine, ev message.Event) ([]message.Reply, error) {
	reply := message.Reply{To: ev.Origin, Action: message.Post}
	say := func(text string) { reply.Blocks = append(reply.Blocks, message.Block{Text: text}) }
	switch upload := chat.WantsFile(ev); {
	case ev.Type == message.Pressed:
		reply.Action = message.Update
		say(ev.Data)
		return []message.Reply{{To: ev.Origin, Action: message.Popup}, reply}, nil
	case upload != nil:
		say(fmt.Sprint(len(upload.Data), " bytes. ", upload.Problem))
	case strings.HasPrefix(ev.Content.Text, "hard"), strings.HasPrefix(ev.Content.Text, "blocking"):
		outcome, err := engine.Solve(ctx, endless(ev.Content.Text), false)
		if errors.Is(err, chat.ErrNeedsTime) && strings.HasPrefix(ev.Content.Text, "hard") {
			return nil, message.Unfinished{Sequel: "search"}
		} else if err != nil {
			return nil, err
		}
		say(fmt.Sprint(ev.Content.Text, " ", outcome.Status, " in ", outcome.Budget))
	default:
		for _, word := range strings.Fields(ev.Content.Text) {
			switch {
			case word[0] == '+':
				reply.Files = append(reply.Files, message.File{Type: message.Picture, Data: []byte(word[1:])})
			case word[0] == '@':
				reply.Slot = word
			case word[0] == '^':
				reply.Revision = message.Revision{Of: "card", Number: len(word)}
			case word == "!delete":
				reply.Action = message.Delete
			case word == "!only":
				reply.OnlyReplace = true
			default:
				say(word + strings.Repeat("~", 150))
			}
		}
	}
	return []message.Reply{reply}, nil
}

// An endless puzzle's exact search never ends, and its fast one gives up.
type endless string

func (endless) Kind() string                               { return "endless" }
func (p endless) String() string                           { return string(p) }
func (endless) Solved() bool                               { return false }
func (p endless) Apply(solver.Move) (solver.Puzzle, error) { return p, nil }

func (endless) Search(ctx context.Context, opts solver.Options) solver.Result {
	if !opts.Fast {
		<-ctx.Done()
	}
	return solver.Result{Status: solver.GaveUp}
}

// A rig is a bot with scripted platforms and a scripted conversation.
type rig struct {
	*script
	t      *testing.T
	cfg    config.Config
	handle worker.Handler
	others []*script

	process *process
	url     string
	logs    lockedBuffer
	stop    func() error
	exited  chan struct{}
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	return newSerialRig(t)
}

func newSerialRig(t *testing.T) *rig {
	cfg := config.Default()
	cfg.DataDir, cfg.Listen, cfg.Workers = t.TempDir(), "127.0.0.1:0", 2
	return &rig{script: &script{name: "one"}, t: t, cfg: cfg, handle: recite}
}

func (r *rig) start() *rig {
	started := make(chan string, 1)
	p := newProcess(r.cfg, Options{
		Logger:  slog.New(slog.NewTextHandler(&r.logs, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Started: func(url string, _ bool) { started <- url },
	})
	p.handle, r.process = r.handle, p
	for _, s := range append([]*script{r.script}, r.others...) {
		p.add(s, strings.ToUpper(s.name)+"_TOKEN")
	}
	ctx, cancel := context.WithCancel(context.Background())
	var err error
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		err = p.run(ctx)
	}()
	stop := func() error { cancel(); <-exited; return err }
	r.t.Cleanup(func() { _ = stop() })
	r.stop, r.exited = stop, exited
	select {
	case r.url = <-started:
	case <-exited:
	}
	return r
}

// startWithWorkers starts the bot on a NATS server that it shares with more workers.
func (r *rig) startWithWorkers(n int) {
	nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, JetStream: true, StoreDir: r.t.TempDir()})
	if err != nil {
		r.t.Fatal(err)
	}
	nats.Start()
	r.t.Cleanup(func() { nats.Shutdown(); nats.WaitForShutdown() })
	if !nats.ReadyForConnections(time.Minute) {
		r.t.Fatal("NATS did not start")
	}
	r.cfg.NATSURL, r.cfg.StoreSize, r.cfg.Workers = config.Secret(nats.ClientURL()), 64<<20, 1
	r.start()
	for range n {
		p := newProcess(r.cfg, Options{Logger: r.process.log})
		p.handle, p.guest = r.handle, true
		var running sync.WaitGroup
		running.Go(func() {
			if err := p.run(r.t.Context()); err != nil {
				r.t.Error(err)
			}
		})
		r.t.Cleanup(running.Wait)
	}
}

func (r *rig) restart() {
	r.t.Helper()
	if err := r.stop(); err != nil {
		r.t.Fatal(err)
	}
	r.start()
}

func (r *rig) say(user string, texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		r.receive(r.t, r.said(user, text))
	}
}

func (r *rig) get(path string) (status int, body string) {
	r.t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	resp, err := client.Get(r.url + path)
	if err != nil {
		r.t.Fatal(err)
	}
	defer resp.Body.Close()
	data, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(data)
}

// settle waits until no work is left. Work only moves forward, and the queues
// are read in that order, so none can slip past.
func (r *rig) settle() {
	r.t.Helper()
	b := r.process.backlog
	for _, depth := range []func(context.Context) (int, error){b.Fetch.Depth, b.Quick.Depth, b.Slow.Depth, b.Outbox.Depth} {
		eventually(r.t, "empty queues", func() bool { n, err := depth(r.t.Context()); return n == 0 && err == nil })
	}
}

// expect checks everything that is sent until the bot has nothing left to do.
func (r *rig) expect(want ...string) {
	r.t.Helper()
	r.settle()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.sent, want) {
		r.t.Fatalf("sent:\n%s\nwant:\n%s\nlogs:\n%s", strings.Join(r.sent, "\n"), strings.Join(want, "\n"), r.logs.String())
	}
	r.sent = nil
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// Package web is the local chat page: a platform that needs no token. The
// browser keeps the transcript, so the adapter holds only the latest replies,
// for pages that are reconnecting.
package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
)

const name = "web"

// An Adapter is a [platform.Adapter], and the [http.Handler] of its page.
type Adapter struct {
	examples []Example
	log      *slog.Logger
	mux      *http.ServeMux
	feed     *feed

	// listening is closed once inbox is set, and stopped when Listen ends.
	listening, stopped chan struct{}
	start, stop        sync.Once
	inbox              platform.Inbox
}

// An Example is a puzzle that the page offers to a newcomer.
type Example struct {
	Title, Text say.Text
}

// New returns an adapter whose page takes messages while Listen runs.
func New(examples []Example, log *slog.Logger) *Adapter {
	a := &Adapter{examples: examples, log: log, feed: newFeed(), listening: make(chan struct{}), stopped: make(chan struct{})}
	a.mux = a.routes()
	return a
}

// Name implements [platform.Adapter].
func (a *Adapter) Name() string { return name }

// Limits implements [platform.Adapter]. Any reply fits one message.
func (a *Adapter) Limits() platform.Limits {
	const room = 1 << 20
	return platform.Limits{Text: room, Caption: room, Files: 100, Size: func(b message.Block) int { return len(b.Text) }}
}

// Connect implements [platform.Adapter]. There is nothing to connect to.
func (a *Adapter) Connect(context.Context, []message.Command) error { return nil }

// Listen implements [platform.Adapter].
func (a *Adapter) Listen(ctx context.Context, inbox platform.Inbox) error {
	a.start.Do(func() {
		a.inbox = inbox
		close(a.listening)
	})
	<-ctx.Done()
	a.stop.Do(func() { close(a.stopped) })
	return nil
}

// Send implements [platform.Adapter].
func (a *Adapter) Send(_ context.Context, m platform.Message) (string, error) {
	u := update{Type: shown, ID: m.Replace, Blocks: m.Blocks, Buttons: m.Buttons, Language: languages.Tag(m.To.Reads())}
	for _, f := range m.Files {
		u.Files = append(u.Files, file{File: f, Content: f.Data})
	}
	switch m.Action {
	case message.Post:
		if u.ID == "" {
			u.ID = rand.Text()
		}
	case message.Update:
		u.ID = m.To.Message
	case message.Delete:
		u.Type = deleted
	case message.Popup:
		u.Type = popup
	default:
		return "", fmt.Errorf("%w: the page has no %s", platform.ErrRefused, m.Action)
	}
	return u.ID, a.feed.publish(m.To.Chat, u)
}

// Typing implements [platform.Adapter].
func (a *Adapter) Typing(_ context.Context, to message.Origin) error {
	return a.feed.publish(to.Chat, update{Type: typing})
}

// Download implements [platform.Adapter]. The page's uploads arrive with their
// events, so there is never one to fetch.
func (a *Adapter) Download(context.Context, string) (io.ReadCloser, error) {
	return nil, fmt.Errorf("%w: the page keeps no uploads", platform.ErrRefused)
}

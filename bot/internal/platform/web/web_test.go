package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

type inboxFunc func(message.Event)

func (f inboxFunc) Receive(_ context.Context, ev message.Event) (message.Ack, error) {
	f(ev)
	return message.Public, nil
}

func listening(tb testing.TB, inbox inboxFunc) *Adapter {
	a := New([]Example{{Title: say.Verbatim("Colour sort"), Text: say.Verbatim("r b")}}, slog.New(slog.DiscardHandler))
	ctx := tb.Context()
	go func() { _ = a.Listen(ctx, inbox) }() // it has no error to give
	return a
}

const said = `{"id":"0123456789abcdef","message":"0123456789abcdef","text":"hello"}`

func TestOnlyThePageItselfIsServed(t *testing.T) {
	received := 0
	a := listening(t, func(message.Event) { received++ })
	for _, c := range []struct {
		method, path, host, origin, site string
		want                             int
	}{
		{"GET", "/", "127.0.0.1:8080", "", "none", 200},
		{"GET", "/", "localhost:8080", "", "cross-site", 200},
		{"GET", "/", "[::1]:8080", "", "", 200},
		{"GET", "/", "rebound.example:8080", "", "", 403},
		{"GET", "/", "localhost.example", "", "", 403},
		{"GET", "/chat/updates", "127.0.0.1:8080", "", "cross-site", 403},
		{"GET", "/chat/updates", "127.0.0.1:8080", "http://other.example", "", 403},
		{"POST", "/chat/events", "127.0.0.1:8080", "http://127.0.0.1:9999", "same-site", 403},
		{"POST", "/chat/events", "127.0.0.1:8080", "null", "", 403},
		{"POST", "/chat/events", "rebound.example", "http://rebound.example", "same-origin", 403},
		{"POST", "/chat/events", "127.0.0.1:8080", "http://127.0.0.1:8080", "same-origin", 202},
	} {
		r := httptest.NewRequest(c.method, c.path, strings.NewReader(said))
		r.Host = c.host
		r.Header.Set("Origin", c.origin)
		r.Header.Set("Sec-Fetch-Site", c.site)
		w := httptest.NewRecorder()
		if a.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v: status %d", c, w.Code)
		}
	}
	if received != 1 {
		t.Errorf("%d events came through, want 1", received)
	}
}

func FuzzEvents(f *testing.F) {
	f.Add(said)
	f.Add(`{"id":"0123456789abcdef","message":"0123456789abcdef","button":"1v_x"}`)
	f.Add(`{"id":"0123456789abcdef","message":"0123456789abcdef","file":{"name":"a.txt","content":""}}`)
	f.Add(`{"id":"../x"}`)
	var events []message.Event
	a := listening(f, func(ev message.Event) { events = append(events, ev) })
	f.Fuzz(func(t *testing.T, body string) {
		events = nil
		w := httptest.NewRecorder()
		a.ServeHTTP(w, httptest.NewRequest("POST", "http://localhost/chat/events", strings.NewReader(body)))
		if accepted := w.Code == http.StatusAccepted; accepted != (len(events) == 1) {
			t.Fatalf("status %d with %d events", w.Code, len(events))
		}
		for _, ev := range events {
			if file := ev.Content.File; file != nil && (len(file.Data) == 0) == file.Problem.IsZero() {
				t.Errorf("a file needs either data or a problem: %+v", file)
			}
		}
	})
}

func TestTheBacklogIsBoundedAndPrivate(t *testing.T) {
	a := New([]Example{{Title: say.Verbatim("Colour sort"), Text: say.Verbatim("r b")}}, slog.New(slog.DiscardHandler))
	send := func(visitor, replace string, size int) string {
		reply := message.Reply{To: message.Origin{Chat: visitor}, Action: message.Post, Files: []message.File{{Data: make([]byte, size)}}}
		ref, err := a.Send(t.Context(), platform.Message{Reply: reply, Replace: replace})
		if err != nil {
			t.Fatal(err)
		}
		return ref
	}
	send("ann", send("ann", "", 1), 2)
	send("bob", "", 1)
	if items, _ := a.feed.after("ann", 0); len(items) != 1 || !strings.Contains(string(items[0].json), `"AAA="`) {
		t.Errorf("ann's backlog is not just her edited message: %d items", len(items))
	}
	for range 20 {
		send("bob", "", 1<<20)
	}
	if a.feed.bytes > maxBacklogBytes {
		t.Errorf("the backlog holds %d bytes", a.feed.bytes)
	}
	for range maxBacklogUpdates + 5 {
		send("bob", "", 1)
	}
	if n := len(a.feed.items); n != maxBacklogUpdates {
		t.Errorf("the backlog holds %d updates", n)
	}
}

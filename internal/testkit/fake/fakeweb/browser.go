// Package fakeweb stands in for a browser on the local chat page, so that
// conversation tests run there as they do on the other platforms.
package fakeweb

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// A Browser opens the page for any number of people.
type Browser struct {
	tb     testing.TB
	ctx    context.Context
	client *http.Client
	tabs   sync.WaitGroup

	world fake.World
	url   string
	seats map[string]*seat
	// languages has each person's Accept-Language header.
	languages sync.Map
}

// New returns a browser that closes when the test ends.
func New(tb testing.TB) *Browser {
	ctx, cancel := context.WithCancel(context.Background())
	b := &Browser{tb: tb, ctx: ctx, client: &http.Client{Transport: &http.Transport{}}, seats: map[string]*seat{}}
	tb.Cleanup(func() {
		cancel()
		b.tabs.Wait()
		b.client.CloseIdleConnections()
	})
	return b
}

// Visit says where the page is. Open tabs reconnect there.
func (b *Browser) Visit(url string) {
	b.world.Lock()
	defer b.world.Unlock()
	b.url = url
}

// Private implements [fake.Platform].
func (b *Browser) Private(person string) fake.Seat {
	b.world.Lock()
	defer b.world.Unlock()
	if b.seats[person] == nil {
		// A name always gets one cookie, so a person can return to stored data.
		cookie := fmt.Sprintf("%.16x", sha256.Sum256([]byte(person)))
		s := &seat{View: fake.View{World: &b.world, Chat: &fake.Chat{}, User: person}, browser: b, cookie: cookie}
		b.seats[person] = s
		b.tabs.Go(s.listen)
	}
	return b.seats[person]
}

// SetLanguage sets the language of a person's browser, as a BCP 47 tag.
func (b *Browser) SetLanguage(person, tag string) { b.languages.Store(person, tag) }

// Group implements [fake.Platform]. The page has none.
func (b *Browser) Group(group, _ string) fake.Seat {
	b.tb.Fatalf("the page has no groups, so none named %q", group)
	return nil
}

type seat struct {
	fake.View
	browser *Browser
	cookie  string
	lastID  string
}

func (s *seat) request(method, path string, body []byte) (*http.Response, error) {
	s.World.Lock()
	url := s.browser.url
	s.World.Unlock()
	req, err := http.NewRequestWithContext(s.browser.ctx, method, url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Origin", url)
	if tag, ok := s.browser.languages.Load(s.User); ok {
		req.Header.Set("Accept-Language", tag.(string))
	}
	req.AddCookie(&http.Cookie{Name: "unstuck_visitor", Value: s.cookie})
	return s.browser.client.Do(req)
}

func (s *seat) post(action fake.Object) {
	action["id"] = rand.Text()
	resp, err := s.request(http.MethodPost, "/chat/events", fake.Encode(action))
	if err != nil {
		s.browser.tb.Errorf("posting to the page: %v", err)
		return
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusAccepted {
		s.browser.tb.Errorf("posting to the page: %s", resp.Status)
	}
}

func (s *seat) Send(in fake.Input) string {
	m := fake.Message{ID: rand.Text(), Text: in.Text}
	if in.Command != "" {
		m.Text = fake.Prefix("/"+in.Command, in.Text)
	}
	action := fake.Object{"message": m.ID, "text": m.Text}
	if in.File != nil {
		action["file"] = fake.Object{"name": in.File.Name, "content": in.File.Data}
	}
	s.World.Lock()
	s.Chat.Add(&fake.Record{Message: m})
	s.World.Unlock()
	s.post(action)
	return m.ID
}

func (s *seat) Edit(message, text string) {
	s.post(fake.Object{"message": message, "text": text, "edited": true})
}

func (s *seat) Press(message string, b fake.Button) fake.Seat {
	s.post(fake.Object{"message": message, "button": b.Data})
	return s
}

// listen reconnects until the browser closes, as an EventSource does.
func (s *seat) listen() {
	for {
		s.readUpdates()
		select {
		case <-s.browser.ctx.Done():
			return
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (s *seat) readUpdates() {
	resp, err := s.request(http.MethodGet, "/chat/updates?after="+s.lastID, nil)
	if err != nil {
		return
	}
	defer resp.Body.Close()
	lines := bufio.NewScanner(resp.Body)
	lines.Buffer(nil, 64<<20)
	for lines.Scan() {
		if id, ok := bytes.CutPrefix(lines.Bytes(), []byte("id: ")); ok {
			s.lastID = string(id)
		}
		var u update
		if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); ok && json.Unmarshal(data, &u) == nil {
			s.apply(u)
		}
	}
}

type update struct {
	Type, ID string
	Blocks   []struct{ Style, Text string }
	Files    []struct {
		Type, Name, Alt string
		Content         []byte
	}
	Buttons [][]fake.Button
}

func (s *seat) apply(u update) {
	m := fake.Message{ID: u.ID, FromBot: true, Buttons: slices.Clone(u.Buttons)}
	var lines []string
	for _, b := range u.Blocks {
		if lines = append(lines, b.Text); b.Style == "code" {
			m.Code = append(m.Code, b.Text)
		}
	}
	m.Text = strings.Join(lines, "\n")
	kinds := map[string]fake.FileKind{"picture": fake.Photo, "animation": fake.Animation}
	for _, f := range u.Files {
		m.Files = append(m.Files, fake.File{Kind: kinds[f.Type], Name: f.Name, Alt: f.Alt, Data: f.Content})
	}

	s.World.Lock()
	defer s.World.Unlock()
	switch old := s.Chat.Find(u.ID); {
	case u.Type == "popup" && m.Text != "":
		s.Chat.Pop(s.User, m.Text)
	case u.Type == "delete":
		s.Chat.Delete(u.ID)
	case u.Type == "message" && old == nil:
		s.Chat.Add(&fake.Record{Message: m})
	case u.Type == "message":
		m.Edits = old.Edits + 1
		old.Message = m
	}
	s.Chat.Signal.Fire()
}

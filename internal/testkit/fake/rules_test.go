package fake_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakediscord"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

// A referee collects the violations that a fake reports.
type referee struct {
	testing.TB
	mu      sync.Mutex
	reports string
}

func (r *referee) Errorf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reports += fmt.Sprintf(format+"\n", args...)
}

// expect sends a request, which must be reported with want, or not at all if
// that is empty.
func (r *referee) expect(want, address string, header http.Header, body string) {
	r.Helper()
	req, err := http.NewRequestWithContext(r.Context(), http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		r.Fatal(err)
	}
	req.Header = header
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		r.Fatal(err)
	}
	resp.Body.Close()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !strings.Contains(r.reports, want) || want == "" && (r.reports != "" || resp.StatusCode/100 != 2) {
		r.TB.Errorf("%.200s: got status %d and the reports %.300q, want %q", body, resp.StatusCode, r.reports, want)
	}
	r.reports = ""
}

// Without the specifications, the rules that only they hold go unchecked.
func bySpec(file, want string) string {
	if _, ok := cases.Find("specs", file); !ok {
		return ""
	}
	return want
}

func TestTelegramRules(t *testing.T) {
	r := &referee{TB: t}
	s := faketelegram.New(r, fake.Options{})
	chat := fake.ChatID(s.Private("ann"))
	button := func(data string) string { return `{"inline_keyboard":[[{"text":"b","callback_data":"` + data + `"}]]}` }
	for _, c := range []struct{ name, value, want string }{
		{"text", strings.Repeat("&lt;", 4096), ""},
		{"text", strings.Repeat("🔴", 2049), "too long"},
		{"text", " ", "empty"},
		{"text", "a < b", "can't parse"},
		{"text", "<b>a", "not closed"},
		{"text", "<b><code>a</b></code>", "out of place"},
		{"text", strings.Repeat("<b>a</b> ", 101), "entities would count"},
		{"text", "<b>@someone</b>", "would notify"},
		{"text", "<code>@someone</code>", ""},
		{"reply_markup", button(strings.Repeat("x", 64)), ""},
		{"reply_markup", button(strings.Repeat("é", 33)), "BUTTON_DATA_INVALID"},
		{"reply_parameters", `{"message_id":99}`, "replied not found"},
		{"message_thread_id", "99", "thread not found"},
		{"parse_mod", "HTML", bySpec("telegram-api.json", "parse_mod is unknown")},
		{"link_preview_options", `{"is_disabled":"yes"}`, bySpec("telegram-api.json", "no Boolean")},
	} {
		form := url.Values{"chat_id": {chat}, "text": {"hello"}, "parse_mode": {"HTML"}}
		form.Set(c.name, c.value)
		header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
		r.expect(c.want, s.URL()+"/bot"+s.Token()+"/sendMessage", header, form.Encode())
	}
}

const quiet = `"allowed_mentions":{"parse":[]}`

func TestDiscordRules(t *testing.T) {
	r := &referee{TB: t}
	s := fakediscord.New(r, fake.Options{})
	address := s.URL() + "/api/v9/channels/" + fake.ChatID(s.Private("ann")) + "/messages"
	row := func(style int, ids ...string) string {
		for i, id := range ids {
			ids[i] = fmt.Sprintf(`{"type":2,"style":%d,"label":"b","custom_id":%q}`, style, id)
		}
		return quiet + `,"components":[{"type":1,"components":[` + strings.Join(ids, ",") + `]}]`
	}
	for _, c := range []struct{ content, fields, want string }{
		{strings.Repeat("x", 2000), quiet, ""},
		{strings.Repeat("x", 2001), quiet, "length 2001"},
		{"", quiet, "empty message"},
		{"a *b*", quiet, "would become markup"},
		{"<@1>", quiet, "would become markup"},
		{"a\n# b", quiet, "starts with markup"},
		{"a", `"allowed_mentions":{"parse":null}`, "may ping"},
		{"a", quiet + `,"flag":64`, "unknown field"},
		{"a", quiet + `,"flags":64`, "cannot be ephemeral"},
		{"a", quiet + `,"attachments":[{"id":"0"}]`, "must list"},
		{"a", row(2, "a", "b"), ""},
		{"a", row(2, "a", "a"), "repeated button"},
		{"a", row(2, "a", "b", "c", "d", "e", "f"), "6 buttons"},
		{"a", row(77, "a"), bySpec("discord-openapi.json", "jsonschema")},
	} {
		r.expect(c.want, address, http.Header{"Authorization": {"Bot " + s.Token()}}, fmt.Sprintf(`{"content":%q,%s}`, c.content, c.fields))
	}
}

func TestDiscordInteractionRules(t *testing.T) {
	r := &referee{TB: t}
	s := fakediscord.New(r, fake.Options{})
	conn, resp, err := new(websocket.Dialer).Dial("ws"+strings.TrimPrefix(s.URL(), "http")+"/ws/?v=9&encoding=json", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	defer conn.Close()
	if err := conn.WriteJSON(fake.Object{"op": 2, "d": fake.Object{"token": s.Token(), "intents": 1<<9 | 1<<12}}); err != nil {
		t.Fatal(err)
	}
	s.Use(s.Group("club", "ann"), "solve", nil)
	var frame struct{ D struct{ ID, Token string } }
	for frame.D.Token == "" {
		if err := conn.ReadJSON(&frame); err != nil {
			t.Fatal(err)
		}
	}
	callback := s.URL() + "/api/v9/interactions/" + frame.D.ID + "/" + frame.D.Token + "/callback"
	followUp := s.URL() + "/api/v9/webhooks/" + fakediscord.AppID + "/" + frame.D.Token
	whisper := `{"content":"secret","flags":64,` + quiet + `}`
	r.expect("not acknowledged", followUp, http.Header{}, whisper)
	r.expect("a response of type 6", callback, http.Header{}, `{"type":6}`)
	r.expect("", callback, http.Header{}, `{"type":5}`)
	r.expect("for all to see", followUp, http.Header{}, whisper)
}

package discord

import (
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/time/rate"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	at "github.com/unstuck/unstuck/bot/internal/platform/adaptertest"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakediscord"
)

func TestMain(m *testing.M) {
	// The tests mostly wait.
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

func newRig(t *testing.T, server *fakediscord.Server, tune ...func(*timing)) *at.Rig {
	return at.New(t, server, func(opts platform.Options) platform.Adapter {
		a := New(opts).(*adapter)
		a.timing.reconnect = platform.Backoff{Min: time.Millisecond, Max: 10 * time.Millisecond}
		a.timing.redial, a.timing.restore, a.timing.register = a.timing.reconnect, a.timing.reconnect, a.timing.reconnect
		a.timing.identify, a.timing.acknowledge, a.timing.store, a.timing.handshake = 0, fake.Patience, fake.Patience, fake.Patience
		for _, change := range tune {
			change(&a.timing)
		}
		return a
	}, fakediscord.TokenPrefix)
}

func start(t *testing.T, tune ...func(*timing)) (*at.Rig, *fakediscord.Server) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	return newRig(t, server, tune...).Start(), server
}

func TestContract(t *testing.T) {
	rig, server := start(t)
	at.Contract(t, rig, New)
	rig.AwaitLog("oauth2/authorize?client_id=" + fakediscord.AppID)
	at.Equal(t, "commands", len(server.Menu("")), len(message.Commands())+1)
}

func TestCommandsWithoutUserInstall(t *testing.T) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	server.DisableUserInstall()
	newRig(t, server).Start().AwaitLog("User Install")
	at.Equal(t, "commands", len(server.Menu("")), len(message.Commands())+1)
}

func TestCommandsAreRegisteredBesideListening(t *testing.T) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	server.Inject(fake.Fault{Call: fakediscord.CallRegister, Kind: fake.ServerError, Times: 2})
	server.Inject(fake.Fault{Call: fakediscord.CallRegister, Kind: fake.Stall, Wait: time.Hour})
	rig := newRig(t, server).Start()
	server.AwaitCalls(fakediscord.CallRegister, 3)
	hears(t, rig, "meanwhile")
}

func TestCommandsInEveryLanguage(t *testing.T) {
	_, server := start(t)
	at.Equal(t, "English", server.Menu("de")["help"], "How to send a puzzle")
	menu := server.Menu("pt-BR")
	_, hasEntry := menu["SOLVE PUZZLE"]
	at.Equal(t, "translated", []any{menu["help"], hasEntry}, []any{"HOW TO SEND A PUZZLE", true})
}

func TestAMentionOfTheBotsRoleIsAnswered(t *testing.T) {
	rig, server := start(t)
	ann := rig.Group("ann")
	own, other := server.Roles(ann)
	ann.Say(other + " r g")
	ann.Say(own + " r g")
	blanked := rig.Next()
	at.Equal(t, "blanked", []any{blanked.Addressed, blanked.Content.File.Problem.ID()}, []any{true, say.ID("platform.role_mentioned")})
	ann.Mention(own + " g r")
	at.Equal(t, "with its text", rig.Next().Content, message.Content{Text: "g r"})
	at.Equal(t, "lookups", server.Calls(fakediscord.CallRoles), 1)
}

func TestInvalidFieldsAreNamed(t *testing.T) {
	rig, server := start(t)
	rig.Private("ann").Say("hello")
	server.Inject(fake.Fault{Kind: fake.BadRequest})
	_, err := rig.Try(post(rig.Next(), "answer"))
	if !errors.Is(err, platform.ErrRefused) || !strings.Contains(err.Error(), "components.0.components.1.label: BASE_TYPE_MAX_LENGTH") {
		t.Errorf("error 50035 gave %v", err)
	}
}

func TestWhoIsHeard(t *testing.T) {
	rig, server := start(t)
	const (
		person  = `"author":{"id":"9","username":"ann","global_name":"Ann"}`
		mention = `"guild_id":"2","content":"<@!` + fakediscord.BotID + `> hello"`
		novel   = `"components":[{"type":17,"components":[{"type":10,"content":"new"}]}]`
	)
	rig.Group("ann").Say("chatter")
	server.Dispatch("MESSAGE_UPDATE", `{"id":"1","channel_id":"3",`+person+`,`+mention+`,"edited_timestamp":null}`)
	for _, fields := range []string{
		`"author":{"id":"8","bot":true},` + mention + `,` + novel,
		person + `,"webhook_id":"7",` + mention,
		person + `,"type":6`,
		person + `,"content":5`,
		mention,
		person + `,"guild_id":"2","type":19,"referenced_message":{"author":{"id":"` + fakediscord.BotID + `"}}`,
		person + `,"member":{"nick":"Annie"},` + mention + `,"referenced_message":{"content":"r g",` + novel + `}`,
		person + `,"message_snapshots":[{"message":{"content":"g r","attachments":[{"url":"u","filename":"a.png"}]}}]`,
	} {
		server.Dispatch("MESSAGE_CREATE", `{"id":"1","channel_id":"3",`+fields+`}`)
	}
	reply, forward := rig.Next(), rig.Next()
	at.Equal(t, "reply", []string{reply.Origin.UserName, reply.Content.Text, reply.Quoted.Text}, []string{"Annie", "hello", "r g"})
	at.Equal(t, "forward", forward.Quoted, message.Content{Text: "g r", File: &message.Upload{Ref: "u", Name: "a.png"}})
}

func TestChannelPosts(t *testing.T) {
	rig, server := start(t)
	ann := rig.Group("ann")
	server.DenyHistory(ann)
	ann.Mention("hello")
	m := at.Text(rig.Next(), message.Post, "once")
	m.Key, m.Files = "a key that is longer than a nonce may be", []message.File{at.Picture(9, 9), at.Animation()}
	rig.Must(m)
	server.Inject(fake.Fault{Kind: fake.LoseResponse})
	if _, err := rig.Try(m); err == nil {
		t.Error("a lost response went unnoticed")
	}
	edit := at.Text(message.Event{Origin: m.To}, message.Post, "no more files")
	edit.Replace = rig.Must(m)
	got := ann.Replies()
	at.Equal(t, "sent", []any{len(got), len(got[0].Files), got[0].Files[0].Alt}, []any{1, 2, "A board"})
	rig.Must(edit)
	at.Equal(t, "files", len(ann.Replies()[0].Files), 0)
}

func TestRateLimitsAreReadFromHeaders(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if strings.Contains(r.URL.Path, "/banned/") {
			w.Header().Set("Retry-After", "90")
			w.Header().Set("X-RateLimit-Global", "true")
			http.Error(w, "<html>Slow down</html>", http.StatusTooManyRequests)
			return
		}
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset-After", "600.5")
	}))
	defer api.Close()
	a := New(at.Quiet("token", api.URL))
	var limited *platform.RetryAfterError
	if err := a.Typing(t.Context(), message.Origin{Chat: "banned"}); !errors.As(err, &limited) || *limited != (platform.RetryAfterError{Wait: 90 * time.Second, Global: true}) {
		t.Errorf("a 429 page gave %v", err)
	}
	for i, room := range []string{"1", "2", "1"} {
		err := a.Typing(t.Context(), message.Origin{Chat: room})
		at.Equal(t, "held back", errors.As(err, &limited), i == 2)
	}
	at.Equal(t, "requests", requests.Load(), 3)
}

func TestAChannelThatForbidsPostsCannotGetTheBotBanned(t *testing.T) {
	t.Parallel()
	const allowed = 3
	server := fakediscord.New(t, fake.Options{})
	rig := newRig(t, server)
	rig.Adapter.(*adapter).invalid.allowance = rate.NewLimiter(rate.Every(time.Hour), allowed)
	mallory, ann := rig.Start().Group("mallory"), rig.Private("ann")
	server.Block(mallory)
	mallory.Mention("hello")
	forbidden := post(rig.Next(), "answer")
	for range 10 {
		rig.Fails(forbidden, platform.ErrRefused)
	}
	at.Equal(t, "requests", server.Calls(fakediscord.CallPost), allowed)
	ann.Say("hello")
	rig.Must(post(rig.Next(), "answer"))
}

func TestDownloadsStayOnTrustedHosts(t *testing.T) {
	t.Parallel()
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer other.Close()
	api := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusFound))
	defer api.Close()
	for _, c := range []struct{ base, ref string }{
		{api.URL, other.URL + "/a.png"},
		{api.URL, api.URL + "/redirected.png"},
		{api.URL, api.URL + "@" + strings.TrimPrefix(other.URL, "http://")},
		{"", other.URL + "/a.png"},
	} {
		if _, err := New(at.Quiet("token", c.base)).Download(t.Context(), c.ref); !errors.Is(err, platform.ErrRefused) {
			t.Errorf("%s gave %v", c.ref, err)
		}
	}
	at.Equal(t, "another host was asked", strayed.Load(), false)
}

// Addresses are only judged and rewritten here, and nothing is dialled.
func TestWhichAddressesAreTheCDN(t *testing.T) {
	configured := New(at.Quiet("token", "http://127.0.0.1:1")).(*adapter)
	for address, want := range map[string]bool{
		"https://cdn.discordapp.com/a.png?hm=1":              true,
		"https://media.discordapp.net/a.png?hm=1":            true,
		"http://cdn.discordapp.com/a.png?hm=1":               false,
		"https://cdn.discordapp.com:8443/a.png?hm=1":         false,
		"https://cdn.discordapp.com.example.test/a.png?hm=1": false,
		"https://cdn.discordapp.com@example.test/a.png?hm=1": false,
	} {
		u, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		at.Equal(t, address, onCDN(u), want)
		at.Equal(t, address+" is rewritten", configured.fileAddress(address) == "http://127.0.0.1:1/a.png?hm=1", want)
	}
}

func TestStepsAreNotEscaped(t *testing.T) {
	const steps = "Shortest: 17 steps\n1. light-blue (04) -> (05) ×3\n2. box C4 -> E2: right 2, up 2"
	at.Equal(t, "markdown", toMarkdown([]message.Block{{Style: message.Folded, Text: steps}}), "||"+steps+"||")
}

func TestInvitationsStayText(t *testing.T) {
	at.Equal(t, "markdown", escape("discord.gg/abc"), `discord\.gg/abc`)
}

func FuzzMarkdown(f *testing.F) {
	f.Add(at.Hostile, at.Hostile, uint8(0b0111))
	f.Add("````a`", "\\", uint8(0b1110))
	styles := []message.Style{message.Plain, message.Bold, message.Code, message.Folded}
	f.Fuzz(func(t *testing.T, first, second string, style uint8) {
		content := toMarkdown([]message.Block{{Style: styles[style%4], Text: first}, {Style: styles[style/4%4], Text: second}})
		shown, err := fakediscord.Show(content)
		want := strings.ReplaceAll(strings.ToValidUTF8(first+"\n"+second, "\uFFFD"), breakMark, "")
		if err != nil || shown.Text != want {
			t.Fatalf("%q is shown as %q, %v", content, shown.Text, err)
		}
	})
}

func BenchmarkRoundTrip(b *testing.B) {
	at.RoundTrips(b, at.New(b, fakediscord.New(b, fake.Options{Lean: true}), New).Start())
}

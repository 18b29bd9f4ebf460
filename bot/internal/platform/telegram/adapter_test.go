package telegram

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	at "github.com/unstuck/unstuck/bot/internal/platform/adaptertest"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func impatient(opts platform.Options) platform.Adapter {
	a := New(opts).(*adapter)
	a.retry = platform.Backoff{Min: time.Millisecond, Max: 10 * time.Millisecond}
	return a
}

func start(t *testing.T) (*at.Rig, *faketelegram.Server) {
	t.Parallel()
	server := faketelegram.New(t, fake.Options{})
	return at.New(t, server, impatient).Start(), server
}

func TestContract(t *testing.T) {
	rig, server := start(t)
	at.Contract(t, rig, New)
	at.Equal(t, "menu entries", len(server.Menu("")), len(message.Commands()))
	at.Equal(t, "spinning buttons", server.UnansweredPresses(), 0)
}

func TestUpdatesAreConfirmedOnlyOnceStored(t *testing.T) {
	rig, server := start(t)
	rig.Gate(func(_ context.Context, ev message.Event) error {
		if ev.Content.Text == "second" {
			return errors.New("the disk is full")
		}
		return nil
	})
	ann := rig.Private("ann")
	for _, text := range []string{"first", "second", "third"} {
		ann.Say(text)
	}
	rig.AwaitLog("the disk is full")
	rig.Stop()
	at.Equal(t, "unconfirmed", server.Unconfirmed(), 2)

	again := at.New(t, server, impatient).Start()
	at.Equal(t, "after a restart", []string{again.Next().Content.Text, again.Next().Content.Text}, []string{"second", "third"})
	again.Stop()
	at.Equal(t, "unconfirmed", server.Unconfirmed(), 0)
}

func TestPollingRidesOutTroubleAndExplainsIt(t *testing.T) {
	rig, server := start(t)
	for _, kind := range []fake.FaultKind{fake.ErrorPage, fake.ServerError, fake.DropConnection, fake.LoseResponse} {
		server.Inject(fake.Fault{Kind: kind, Call: "getUpdates"})
	}
	ann := rig.Private("ann")
	for _, text := range []string{"one", "two"} {
		ann.Say(text)
		at.Equal(t, "text", rig.Next().Content.Text, text)
	}

	server.SetWebhook(true)
	rig.AwaitLog("deleteWebhook")
	at.Equal(t, "with a webhook", rig.Status(), platform.Status{Trouble: hasWebhook})
	server.SetWebhook(false)
	ann.Say("three")
	rig.Next()
	at.Equal(t, "without it", rig.Status(), platform.Status{Up: true})
	rival := at.New(t, server, impatient).Start()
	rig.AwaitLog("another program is polling")
	rival.Stop()
	at.Equal(t, "with a rival", rig.Status(), platform.Status{Up: true, Trouble: rivalPoller})

	server.Revoke()
	if err := rig.AwaitEnd(); !errors.Is(err, platform.ErrRejected) {
		t.Errorf("a revoked token gave %v", err)
	}
}

func TestOffsetIsForgottenWhenIdle(t *testing.T) {
	t.Parallel()
	server := faketelegram.New(t, fake.Options{})
	rig := at.New(t, server, impatient)
	p := poller{adapter: rig.Adapter.(*adapter), inbox: rig, offset: 1 << 40, advanced: time.Now().Add(-8 * 24 * time.Hour)}
	rig.Private("ann").Say("back again")
	if err := p.poll(t.Context()); err != nil {
		t.Fatal(err)
	}
	at.Equal(t, "text", rig.Next().Content.Text, "back again")
}

func TestWhoIsHeard(t *testing.T) {
	rig, server := start(t)
	const (
		group  = `"message_id":7,"date":1,"chat":{"id":-5,"type":"supergroup"}`
		person = `"from":{"id":9,"first_name":"Ann","last_name":"Lee"}`
		robot  = `"from":{"id":8,"is_bot":true,"first_name":"Bot"}`
	)
	for _, fields := range []string{
		robot + `,"text":"/solve"`,
		person + `,"text":"/solve@other_bot r g"`,
		person + `,"caption":"/solve@other_bot","photo":[{"file_id":"p"}]`,
		person + `,"new_chat_members":[{"id":3}]`,
		person + `,"text":"/solve","is_automatic_forward":true,"sender_chat":{"id":-6}`,
		person + `,"text":5`,
		`"text":"/solve"`,
		robot + `,"text":"/solve","sender_chat":{"id":-5,"title":"The club"}`,
		person + `,"text":"/solve","quote":{"text":"r g"},"external_reply":{"photo":[{"file_id":"big","width":9,"height":9},{"file_id":"small","width":2,"height":2}]}`,
	} {
		server.Push("message", "{"+group+","+fields+"}")
	}
	admin, visitor := rig.Next(), rig.Next()
	at.Equal(t, "admin", []any{admin.Origin.User, admin.Origin.UserName, admin.Addressed}, []any{"-5", "The club", false})
	at.Equal(t, "visitor", []string{visitor.Origin.UserName, visitor.Quoted.Text, visitor.Quoted.File.Ref}, []string{"Ann Lee", "r g", "big"})

	server.Push("callback_query", `{"id":"1",`+person+`,"data":"x"}`)
	rig.Fails(at.Text(rig.Next(), message.Update, "where?"), platform.ErrGone)
}

func TestTopics(t *testing.T) {
	rig, server := start(t)
	ann, bob := fake.Sit(t, server.Topic("forum", "puzzles", "ann")), fake.Sit(t, server.Topic("forum", "pets", "bob"))
	ann.Command("solve", "")
	ev := rig.Next()
	at.Equal(t, "implicit reply", []any{ev.Quoted, ev.AnswersBot}, []any{message.Content{}, false})
	m := at.Text(ev, message.Post, "in the topic")
	m.Continued = true
	rig.Must(m)
	at.Equal(t, "replies", []int{len(ann.Replies()), len(bob.Replies())}, []int{1, 0})
}

func TestMigration(t *testing.T) {
	rig, server := start(t)
	rig.Group("ann").Mention("hello")
	ev := rig.Next()
	old := at.Text(ev, message.Post, "edited")
	old.Replace = rig.Must(at.Text(ev, message.Post, "before"))

	server.Migrate("club")
	ann := rig.Group("ann")
	ann.Say("a message with the old one's ID")
	rig.Must(at.Text(ev, message.Post, "after"))
	rig.Must(at.Text(ev, message.Post, "again"))
	at.Equal(t, "requests", server.Calls("sendMessage"), 4)
	at.Equal(t, "quoted", ann.AwaitText("after").ReplyTo, "")
	rig.Fails(old, platform.ErrGone)
}

func TestMediaShapes(t *testing.T) {
	rig, _ := start(t)
	ann := rig.Private("ann")
	ann.Say("hello")
	ev := rig.Next()
	m := at.Text(ev, message.Post, "")
	for _, c := range []struct {
		file message.File
		want fake.FileKind
	}{
		{at.Picture(200, 10), fake.Photo},
		{at.Picture(201, 10), fake.Document},
		{at.Picture(9400, 601), fake.Document},
		{at.Animation(), fake.Animation},
		{message.File{Type: message.Document, Name: "steps.txt", Data: []byte("1. r")}, fake.Document},
	} {
		m.Files = []message.File{c.file}
		text := at.Text(ev, message.Post, "only text")
		text.Replace = rig.Must(m)
		rig.Fails(text, platform.ErrCannotEdit)
		at.Equal(t, "kind", ann.AwaitText("").Files[0].Kind, c.want)
	}
}

func TestLinksAndSharing(t *testing.T) {
	rig, server := start(t)
	ann := rig.Group("ann")
	ann.Mention("hello")
	ev := rig.Next()
	at.Equal(t, "abilities", ev.Origin.Can, message.Abilities{WhisperOnPress: true, Share: true, Copy: true, Ask: true, ButtonRows: buttonRows, Suffix: "@" + faketelegram.BotName})
	m := at.Text(ev, message.Post, "solved")
	m.Buttons = [][]message.Button{{{Type: message.OpenPrivate, Label: "Steps", Data: "v1-abc_9"}, {Type: message.ShareInline, Label: "Share", Data: "CODE"}}}
	rig.Must(m)
	share, _ := ann.AwaitText("solved").Button("Share")
	ann.Tap("Steps")
	ev = rig.Next()
	at.Equal(t, "start", []any{ev.Command, ev.Content.Text, ev.Origin.Group}, []any{"start", "v1-abc_9", false})

	rig.Gate(func(_ context.Context, ev message.Event) error {
		if ev.Type != message.Queried {
			return nil
		}
		offer := at.Text(ev, message.Offer, "")
		if ev.Content.Text == "CODE" {
			offer = at.Text(ev, message.Offer, "a <shared> solution", "more")
		}
		_, err := rig.Try(offer)
		return err
	})
	bob := fake.Sit(t, server.Group("friends", "bob"))
	if _, offered := server.Inline(bob, "WRONG"); offered {
		t.Error("a reply without blocks was offered")
	}
	shared, _ := server.Inline(bob, share.Data)
	at.Equal(t, "shared", shared.Text, "a <shared> solution")
	bob.Tap("more")
	rig.Next()
	rig.Next()
	press := rig.Next()
	at.Equal(t, "inline press", []any{press.Type, press.Origin.Chat, press.Origin.Group}, []any{message.Pressed, "", true})
	rig.Must(at.Text(press, message.Popup, strings.Repeat("🔴", 150)))
	update := at.Text(press, message.Update, "more of it")
	rig.Must(update)
	bob.AwaitText("more of it")
	update.Files = []message.File{at.Picture(9, 9)}
	rig.Fails(update, platform.ErrNoFiles)
}

func TestNoSharingWithoutInlineMode(t *testing.T) {
	t.Parallel()
	server := faketelegram.New(t, fake.Options{})
	server.DisableInline()
	rig := at.New(t, server, impatient).Start()
	rig.AwaitLog("/setinline")
	rig.Private("ann").Say("hello")
	at.Equal(t, "can share", rig.Next().Origin.Can.Share, false)
}

func TestDownloadsStayOnTheAPIHost(t *testing.T) {
	t.Parallel()
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer other.Close()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/getFile") {
			fmt.Fprintf(w, `{"ok":true,"result":{"file_path":%q}}`, r.FormValue("file_id"))
			return
		}
		http.Redirect(w, r, other.URL+r.URL.Path, http.StatusFound)
	}))
	defer api.Close()
	a := New(at.Quiet("1:secret", api.URL))
	for _, path := range []string{"moved", "../../bot1:secret/logOut", other.URL + "/file", ""} {
		if _, err := a.Download(t.Context(), path); !errors.Is(err, platform.ErrRefused) || strings.Contains(err.Error(), "secret") {
			t.Errorf("the path %q gave %v", path, err)
		}
	}
	at.Equal(t, "another host was asked", strayed.Load(), false)
}

func TestPaceKeepsWithinTheRates(t *testing.T) {
	within := func(r platform.Rate, window time.Duration) int { return r.Burst + int(window/r.Every) }
	group := message.Event{Origin: message.Origin{Chat: "-5", Group: true}}
	rates := pace(at.Text(group, message.Post, "x"))
	if inGroup, overall := within(rates[0], time.Minute), within(rates[1], time.Second); inGroup > 20 || overall > 30 {
		t.Errorf("%d a minute in a group, and %d a second overall", inGroup, overall)
	}
	at.Equal(t, "rates of a popup", len(pace(at.Text(group, message.Popup, "x"))), 0)
}

func BenchmarkRoundTrip(b *testing.B) {
	at.RoundTrips(b, at.New(b, faketelegram.New(b, fake.Options{Lean: true}), New).Start())
}

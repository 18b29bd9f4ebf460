package adaptertest

import (
	"bytes"
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"sort"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/testkit/fake"
)

const board = "r g\ng r\n*"

// Contract tests what every adapter must do. All parts share one listening rig,
// each with people of its own.
func Contract(t *testing.T, rig *Rig, maker Maker) {
	for _, part := range []struct {
		name string
		run  func(*testing.T, *Rig)
	}{
		{"private text", privateText},
		{"commands and mentions", addressing},
		{"replies", replies},
		{"edited input", editedInput},
		{"uploads", uploads},
		{"styles", styles},
		{"full messages", fullMessages},
		{"presses", presses},
		{"replacing", replacing},
		{"refusals", refusals},
		{"excuses", excuses},
		{"spoilers and main buttons", emphasis},
		{"languages", languages},
		{"passing faults", passingFaults},
		{"a failing inbox", failingInbox},
		{"bad tokens", func(t *testing.T, r *Rig) { badTokens(t, r, maker) }},
	} {
		t.Log(part.name)
		part.run(t, rig)
	}
}

// Equal fails the test unless got and want are deeply equal.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// Fails fails the test unless sending m gives the wanted error.
func (r *Rig) Fails(m platform.Message, want error) {
	r.t.Helper()
	if _, err := r.Try(m); !errors.Is(err, want) {
		r.t.Errorf("got error %v, want %v", err, want)
	}
}

func privateText(t *testing.T, r *Rig) {
	ann := r.Private("ann")
	id := ann.Say(board)
	ev := r.Next()
	o := ev.Origin
	Equal(t, "event", []any{ev.Type, ev.Command, ev.Content, ev.Quoted}, []any{message.Said, "", message.Content{Text: board}, message.Content{}})
	Equal(t, "origin", []any{o.Platform, o.Group, o.UserName, o.Message, o.Can.Whisper}, []any{r.Name(), false, "ann", id, false})
	if err := r.Typing(t.Context(), o); err != nil {
		t.Error(err)
	}
	r.Must(Text(ev, message.Post, "first"))
	second := Text(ev, message.Post, "second")
	second.Continued = true
	r.Must(second)
	Equal(t, "quoted", []string{ann.AwaitText("first").ReplyTo, ann.AwaitText("second").ReplyTo}, []string{id, ""})
}

func addressing(t *testing.T, r *Rig) {
	bob := r.Group("bob")
	for _, c := range []struct {
		in            fake.Input
		command, text string
	}{
		{fake.Input{Command: "solve", Text: board}, "solve", board},
		{fake.Input{Command: "new", Text: "sokoban hard"}, "new", "sokoban hard"},
		{fake.Input{Command: "help"}, "help", ""},
		{fake.Input{Mention: true, Text: "  ###\n###.#"}, "", "  ###\n###.#"},
	} {
		bob.Send(c.in)
		ev := r.Next()
		Equal(t, "event", []any{ev.Command, ev.Content.Text, ev.Addressed, ev.Origin.Group}, []any{c.command, c.text, true, true})
	}
}

func replies(t *testing.T, r *Rig) {
	cat := r.Private("cat")
	puzzle := cat.Say(board)
	r.Must(Text(r.Next(), message.Post, "answer"))
	cat.Send(fake.Input{Command: "solve", ReplyTo: puzzle})
	ev := r.Next()
	Equal(t, "aimed at a puzzle", []any{ev.Command, ev.Quoted.Text, ev.AnswersBot}, []any{"solve", board, false})
	answer := cat.AwaitText("answer").ID
	for _, in := range []fake.Input{{Text: "thanks", ReplyTo: answer}, {Command: "solve", ReplyTo: answer}} {
		cat.Send(in)
		ev = r.Next()
		Equal(t, "aimed at the bot", []any{ev.Quoted.Text, ev.AnswersBot}, []any{"answer", true})
	}
}

func editedInput(t *testing.T, r *Rig) {
	dan := r.Private("dan")
	id := dan.Say("one")
	for _, text := range []string{"two", "two", "one"} {
		dan.Edit(id, text)
	}
	var ids []string
	for i, want := range []string{"one", "two", "one"} {
		ev := r.Next()
		Equal(t, "version", []any{ev.Content.Text, ev.Edited, ev.Origin.Message}, []any{want, i > 0, id})
		if slices.Contains(ids, ev.ID) {
			t.Errorf("the event ID %s came twice", ev.ID)
		}
		ids = append(ids, ev.ID)
	}
}

func uploads(t *testing.T, r *Rig) {
	eve := r.Private("eve")
	for _, in := range []fake.Input{
		{File: &fake.File{Kind: fake.Photo, Name: "shot.png", Data: Picture(30, 60).Data}},
		{File: &fake.File{Name: "my level.txt", Data: []byte(board)}, Command: "fast"},
	} {
		eve.Send(in)
		ev := r.Next()
		Equal(t, "upload", []any{ev.Command, ev.Content.File.Size}, []any{in.Command, int64(len(in.File.Data))})
		r.Service.Inject(fake.Fault{Kind: fake.ErrorPage, Call: "file"})
		if _, err := r.Download(t.Context(), ev.Content.File.Ref); r.Clean(err) == nil || errors.Is(err, platform.ErrRefused) {
			t.Errorf("an error page gave %v, want a passing error", err)
		}
		body, err := r.Download(t.Context(), ev.Content.File.Ref)
		if err != nil {
			t.Fatal(err)
		}
		data, err := io.ReadAll(body)
		body.Close()
		if err != nil || !bytes.Equal(data, in.File.Data) {
			t.Errorf("downloaded %q, %v", data, err)
		}
	}
}

// Hostile is text that is markup, a mention or a link on some platform.
const Hostile = "<b>&amp; **a** __b__ ~~c~~ ||d|| `e` \\ <@1> <#2> @everyone @someone_else /ban@other_bot\n" +
	"# f\n> g\n- h\n-# i\n[j](https://example.com) example.org :smile: 🔴|"

func styles(t *testing.T, r *Rig) {
	fay := r.Group("fay")
	fay.Mention("hello")
	m := Text(r.Next(), message.Post, "")
	code := "  ####\n```<i>#@$.*#"
	m.Blocks = []message.Block{{Style: message.Bold, Text: Hostile}, {Text: Hostile}, {Style: message.Code, Text: code}, {Style: message.Folded, Text: Hostile}}
	r.Must(m)
	got := fay.AwaitText("####")
	Equal(t, "text", got.Text, strings.Join([]string{Hostile, Hostile, code, Hostile}, "\n"))
	Equal(t, "folded", got.Folded, Hostile)
	Equal(t, "has the code", slices.Contains(got.Code, code), true)
}

// fullMessages sends the most that the limits allow, which the fake must accept.
func fullMessages(t *testing.T, r *Rig) {
	gus := r.Private("gus")
	gus.Say("hello")
	ev, limits := r.Next(), r.Limits()
	for _, unit := range []string{"x", "🔴", "<*&", "@somebody "} {
		for _, files := range [][]message.File{nil, {Picture(9, 9)}} {
			block := func(n int) message.Block { return message.Block{Style: message.Folded, Text: strings.Repeat(unit, n)} }
			room := limits.Text
			if files != nil {
				room = limits.Caption
			}
			m := Text(ev, message.Post, "")
			m.Blocks, m.Files = []message.Block{block(sort.Search(room, func(n int) bool { return limits.Size(block(n+1)) > room }))}, files
			r.Must(m)
		}
	}
	Equal(t, "messages", len(gus.Replies()), 8)
}

func presses(t *testing.T, r *Rig) {
	hal, ivy := r.Group("hal"), r.Group("ivy")
	hal.Command("solve", board)
	r.Must(Text(r.Next(), message.Post, "page 1", "next"))
	seen := ivy.AwaitText("page 1")

	for _, files := range [][]message.File{nil, {Picture(9, 9)}, {Animation()}, {Picture(20, 9)}} {
		ivy.Tap("next")
		press := r.Next()
		Equal(t, "press", []any{press.Type, press.Data, press.Origin.UserName, press.Origin.Message}, []any{message.Pressed, "next", "ivy", seen.ID})
		r.Must(Text(press, message.Popup, ""))
		update := Text(press, message.Update, "page 2", "back", "next")
		update.Files = files
		r.Must(update)
		r.Must(update) // As after a lost response.
		seen = hal.AwaitEdit(seen)
		Equal(t, "page", []any{seen.Text, seen.Labels(), len(seen.Files)}, []any{"page 2", []string{"back", "next"}, len(files)})
		for i, f := range files {
			Equal(t, "file", []any{seen.Files[i].Data, seen.Files[i].Kind == fake.Animation}, []any{f.Data, f.Type == message.Animation})
		}
	}

	ivy.Tap("back")
	press := r.Next()
	r.Must(Text(press, message.Popup, "2 * 3 < 7"))
	Equal(t, "popups", [][]string{ivy.Popups(), hal.Popups()}, [][]string{{"2 * 3 < 7"}, nil})
	r.Must(Text(press, message.Delete, ""))
	Equal(t, "still there", slices.ContainsFunc(hal.Messages(), func(m fake.Message) bool { return m.ID == seen.ID }), false)
}

func replacing(t *testing.T, r *Rig) {
	jon := r.Private("jon")
	jon.Say("hello")
	ev := r.Next()
	ref := r.Must(Text(ev, message.Post, "draft", "go"))
	m := Text(ev, message.Post, "final")
	m.Replace = ref
	Equal(t, "reference", r.Must(m), ref)
	got := jon.Replies()
	Equal(t, "replaced", []any{len(got), got[0].Text, got[0].Edits, len(got[0].Buttons)}, []any{1, "final", 1, 0})

	remove := Text(ev, message.Delete, "")
	remove.Replace = ref
	r.Must(remove)
	Equal(t, "replies", len(jon.Replies()), 0)
	r.Fails(remove, platform.ErrGone)
	r.Fails(m, platform.ErrGone)
}

func refusals(t *testing.T, r *Rig) {
	kim := fake.Sit(t, r.Service.Group("strict", "kim"))
	asked := kim.Mention("hello")
	m := Text(r.Next(), message.Post, "secret")
	m.Private = true
	r.Fails(m, platform.ErrRefused)

	m = Text(message.Event{Origin: m.To}, message.Post, "answer")
	m.Files = []message.File{Picture(9, 9)}
	r.Service.DenyFiles(kim)
	r.Fails(m, platform.ErrNoFiles)
	m.Files = nil
	r.Service.Remove(kim, asked)
	r.Must(m)
	r.Service.Block(kim)
	r.Fails(m, platform.ErrRefused)
	Equal(t, "replies", len(kim.Replies()), 1)
}

func excuses(t *testing.T, r *Rig) {
	ned, alone := fake.Sit(t, r.Service.Group("muted", "ned")), r.Private("ned")
	ned.Mention("hello")
	m := Text(r.Next(), message.Post, "answer")
	r.Service.Inject(fake.Fault{Kind: fake.BadRequest, Chat: ned})
	r.Lose(m)
	ned.AwaitText("refused my reply")

	r.Service.Block(ned)
	r.Lose(m)
	r.Lose(m)
	alone.AwaitText("not allowed to post")
	Equal(t, "excuses in the private chat", len(alone.Replies()), 1)
}

func emphasis(t *testing.T, r *Rig) {
	oda := r.Group("oda")
	oda.Mention("hello")
	m := Text(r.Next(), message.Post, "blurred", "first", "second")
	m.Buttons[0][0].Main = true
	for _, spoiler := range []bool{true, false, true} { // posted, then edited
		m.Files = []message.File{Picture(9, 9)}
		m.Files[0].Spoiler = spoiler
		m.Replace = r.Must(m)
		got := oda.AwaitText("blurred")
		Equal(t, "emphasis", []bool{got.Files[0].Spoiler, got.Buttons[0][0].Main, got.Buttons[1][0].Main}, []bool{spoiler, true, false})
	}
}

func languages(t *testing.T, r *Rig) {
	r.Service.SetLanguage("pia", "pt-BR")
	pia := r.Private("pia")
	pia.Command("solve", board)
	Equal(t, "language of a command", r.Next().Origin.Language, "pt-BR")
	pia.Say(board)
	ev := r.Next()
	Equal(t, "language of a message", ev.Origin.Language, "pt-BR")
	r.Service.Inject(fake.Fault{Kind: fake.BadRequest, Chat: pia})
	r.Lose(Text(ev, message.Post, "answer"))
	pia.AwaitText("REFUSED MY REPLY")
}

func passingFaults(t *testing.T, r *Rig) {
	lee := r.Private("lee")
	lee.Command("solve", board)
	m := Text(r.Next(), message.Post, "answer")
	for _, m.Files = range [][]message.File{nil, {Picture(9, 9)}} {
		r.Service.Inject(fake.Fault{Kind: fake.RateLimit, Wait: time.Hour})
		var limited *platform.RetryAfterError
		if _, err := r.Try(m); !errors.As(err, &limited) || limited.Wait != time.Hour {
			t.Errorf("a 429 gave %v", err)
		}
		for _, kind := range []fake.FaultKind{fake.ServerError, fake.ErrorPage, fake.DropConnection} {
			r.Service.Inject(fake.Fault{Kind: kind})
			if _, err := r.Try(m); err == nil || errors.Is(err, platform.ErrRefused) || errors.As(err, &limited) || errors.Is(err, platform.ErrNoFiles) {
				t.Errorf("fault %d gave %v, want a passing error", kind, err)
			}
		}
	}
	r.Must(m)
	Equal(t, "replies", len(lee.Replies()), 1)

	r.Service.Inject(fake.Fault{Kind: fake.Stall, Wait: time.Hour, Chat: lee})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := r.Send(ctx, m); !errors.Is(r.Clean(err), context.DeadlineExceeded) {
		t.Errorf("a stalled request gave %v", err)
	}
}

func failingInbox(t *testing.T, r *Rig) {
	failures := 2
	r.Gate(func(_ context.Context, ev message.Event) error {
		if ev.Content.Text == "b" && failures > 0 {
			failures--
			return errors.New("the disk is full")
		}
		return nil
	})
	defer r.Gate(nil)
	may := r.Private("may")
	for _, text := range []string{"a", "b", "c"} {
		may.Say(text)
	}
	Equal(t, "stored", r.Next().Content.Text+r.Next().Content.Text+r.Next().Content.Text, "abc")
}

func badTokens(t *testing.T, r *Rig, maker Maker) {
	for _, token := range []string{"1:wrong-one", "wrong-one", "wrong\none", "1:wrong/../one"} {
		err := maker(Quiet(token, r.Service.URL())).Connect(t.Context(), message.Commands("sokoban"))
		if !errors.Is(err, platform.ErrRejected) || strings.Contains(err.Error(), "wrong") ||
			!strings.Contains(strings.ToLower(err.Error()), r.Name()) {
			t.Errorf("the token %q gave %v", token, err)
		}
	}
}

package discord

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	at "github.com/unstuck/unstuck/bot/internal/platform/adaptertest"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakediscord"
)

func post(to message.Event, text string, buttons ...string) platform.Message {
	m := at.Text(to, message.Post, text, buttons...)
	m.Key = to.ID + text
	return m
}

func private(m platform.Message) platform.Message {
	m.Private = true
	return m
}

func continued(m platform.Message) platform.Message {
	m.Continued = true
	return m
}

func replacing(ref string, m platform.Message) platform.Message {
	m.Replace = ref
	return m
}

func sees(t *testing.T, p fake.Person, want ...string) {
	t.Helper()
	var got []string
	for _, m := range p.Replies() {
		got = append(got, m.Text)
	}
	at.Equal(t, "messages", got, want)
}

func TestOptionsAndForms(t *testing.T) {
	rig, server := start(t)
	ann := rig.Group("ann")
	server.Use(ann, "solve", map[string]any{"puzzle": "r g / g r", "fast": false})
	ev := rig.Next()
	at.Equal(t, "command", []any{ev.Command, ev.Content.Text, ev.Origin.Can},
		[]any{"solve", "r g / g r", message.Abilities{Whisper: true, WhisperOnPress: true, Form: true, ButtonForms: true, Menu: "Solve puzzle"}})

	for _, c := range []struct {
		name, want string
		options    map[string]any
	}{{"solve", "fast", map[string]any{"fast": true}}, {"hint", "hint", nil}} {
		server.Use(ann, c.name, c.options)
		rig.Next()
		ann.Answer(fake.Input{Text: "  ###\n###"})
		ev = rig.Next()
		at.Equal(t, "form", []any{ev.Command, ev.Content.Text, ev.Origin.Can.Form}, []any{c.want, "  ###\n###", false})
		rig.Must(post(ev, c.want))
	}
	sees(t, rig.Group("bob"), "fast")
	sees(t, ann, "fast", "hint")
}

func TestAFormTakesAScreenshot(t *testing.T) {
	rig, server := start(t)
	server.SetLanguage("ann", "pt-BR")
	ann := rig.Group("ann")
	ann.Command("hint", "")
	rig.Next()
	at.Equal(t, "words", server.Form(ann), []string{"/hint", "A SCREENSHOT OR A TEXT FILE", "OR TYPE YOUR PUZZLE"})
	ann.Answer(fake.Input{File: &fake.File{Name: "shot.png", Data: at.Picture(9, 9).Data}})
	ev := rig.Next()
	at.Equal(t, "event", []string{ev.Command, ev.Content.File.Name}, []string{"hint", "shot.png"})
}

func TestARefusedFormLeavesNobodyWaiting(t *testing.T) {
	rig, server := start(t)
	server.RefuseLabels()
	ann := rig.Group("ann")
	ann.Command("hint", "")
	ann.Answer(fake.Input{Text: "r g\ng r"})
	at.Equal(t, "bare command", rig.Next().Command, "hint")
	at.Equal(t, "text", rig.Next().Content.Text, "r g\ng r")

	server.AwaitAcknowledged()
	server.Inject(fake.Fault{Kind: fake.BadRequest, Call: fakediscord.CallAcknowledge, Times: 2})
	ann.Command("hint", "")
	ann.AwaitText("refused my reply")
}

func TestAButtonOpensItsForm(t *testing.T) {
	rig, server := start(t)
	ann, bob := rig.Group("ann"), rig.Group("bob")
	for _, c := range []struct {
		command string
		form    message.Form
		text    string
	}{{"solve", message.LineForm, "dark green"}, {"hint", message.PuzzleForm, "r g\ng r"}} {
		ann.Command(c.command, "r g")
		question := post(rig.Next(), "which?", "Type it")
		question.Buttons[0][0].Data, question.Buttons[0][0].Form = "1u_code", c.form
		rig.Must(question)
		ann.Tap("Type it")
		at.Equal(t, "title", server.Form(ann)[0], "Type it")
		ann.Answer(fake.Input{Text: c.text})
		ev := rig.Next()
		at.Equal(t, "event", []any{ev.Type, ev.Data, ev.Content.Text, ev.Addressed}, []any{message.Said, "1u_code", c.text, true})
		rig.Must(post(ev, "thanks"))
	}
	sees(t, ann, "which?", "thanks", "which?", "thanks")
	sees(t, bob, "which?", "thanks")
}

func TestOnePersonsEventsKeepTheirOrder(t *testing.T) {
	rig, _ := start(t)
	ann, bob := rig.Private("ann"), rig.Private("bob")
	ann.Say("hello")
	rig.Must(post(rig.Next(), "game", "1", "2", "4"))
	overtaken := make(chan struct{})
	rig.Gate(func(_ context.Context, ev message.Event) error {
		if ev.Data == "1" {
			<-overtaken
		}
		return nil
	})
	ann.Tap("1").Tap("2").Say("3")
	ann.Tap("4")
	bob.Command("help", "")
	at.Equal(t, "who waits for nobody", rig.Next().Origin.UserName, "bob")
	close(overtaken)
	order := ""
	for range 4 {
		ev := rig.Next()
		order += ev.Data + ev.Content.Text
	}
	at.Equal(t, "order", order, "1234")
}

func TestOnlyAPressNeedsTyping(t *testing.T) {
	rig, server := start(t)
	ann := rig.Group("ann")
	ann.Command("solve", "r g")
	command := rig.Next()
	rig.Must(post(command, "solution", "steps"))
	ann.Tap("steps")
	for calls, ev := range []message.Event{command, rig.Next()} {
		at.Equal(t, "error", rig.Typing(t.Context(), ev.Origin), nil)
		at.Equal(t, "calls", server.Calls(fakediscord.CallTyping), calls)
	}
}

func TestARefusedAnswerEndsTheThinking(t *testing.T) {
	rig, server := start(t)
	ann, alone := rig.Group("ann"), rig.Private("ann")
	ann.Command("solve", "r g")
	server.Inject(fake.Fault{Kind: fake.BadRequest})
	rig.Lose(post(rig.Next(), "answer"))
	at.Equal(t, "excuse", []any{ann.AwaitText("refused my reply").Private, server.Thinking(ann)}, []any{true, 0})

	ann.Command("hint", "r g")
	late := post(rig.Next(), "hint")
	server.AwaitAcknowledged()
	server.ExpireTokens()
	rig.Lose(late)
	alone.AwaitText("took so long")
}

func TestRepliesWaitForTheAcknowledgement(t *testing.T) {
	rig, server := start(t)
	sent := make(chan error, 1)
	rig.Gate(func(_ context.Context, ev message.Event) error {
		at.Equal(t, "acknowledgements before storing", server.Calls(fakediscord.CallAcknowledge), 0)
		go func() {
			_, err := rig.Try(post(ev, "early"))
			sent <- err
		}()
		return nil
	})
	server.Inject(fake.Fault{Call: fakediscord.CallAcknowledge, Kind: fake.ErrorPage})
	server.Inject(fake.Fault{Call: fakediscord.CallAcknowledge, Kind: fake.LoseResponse})
	ann := rig.Group("ann")
	ann.Command("solve", "r g")
	if err := <-sent; err != nil {
		t.Fatal(err)
	}
	sees(t, ann, "early")
	at.Equal(t, "thinking", server.Thinking(ann), 0)
}

const notStored = "Sorry, I could not take that just now. Please send it again in a moment."

func TestASlowInboxDoesNotHoldUpTheAcknowledgement(t *testing.T) {
	if usual := New(platform.Options{Log: slog.Default()}).(*adapter).timing; usual.store >= usual.acknowledge {
		t.Errorf("storing may take %s of %s", usual.store, usual.acknowledge)
	}
	rig, server := start(t, func(t *timing) { t.store = time.Millisecond })
	release := make(chan struct{})
	rig.Gate(func(_ context.Context, ev message.Event) error {
		if <-release; ev.Content.Text == "lost" {
			return errors.New("the disk is full")
		}
		return nil
	})
	ann, bob := rig.Group("ann"), rig.Group("bob")
	ann.Command("hint", "first")
	ann.Command("solve", "second")
	bob.Command("solve", "lost")
	server.AwaitAcknowledged()
	close(release)
	for range 2 {
		ev := rig.Next()
		rig.Must(post(ev, ev.Content.Text))
	}
	at.Equal(t, "who sees what", []bool{ann.AwaitText("first").Private, ann.AwaitText("second").Private, bob.AwaitText(notStored).Private}, []bool{true, false, true})
	at.Equal(t, "thinking", server.Thinking(ann), 0)
}

func TestPeopleAreToldWhenStoringFails(t *testing.T) {
	rig, _ := start(t)
	ann := rig.Group("ann")
	ann.Command("solve", "r g")
	ev := rig.Next()
	ref := rig.Must(post(ev, "solution", "steps"))
	rig.Gate(func(_ context.Context, ev message.Event) error {
		if ev.Content.Text == "panic" {
			panic("a bug in the inbox")
		}
		return errors.New("the disk is full")
	})
	ann.Tap("steps").AwaitText(notStored)
	rig.Must(replacing(ref, post(ev, "better solution")))
	sees(t, ann, "better solution", notStored)
	sees(t, rig.Group("bob"), "better solution")

	for _, text := range []string{"panic", "fails"} {
		asker, writer := rig.Private(text+" asker"), rig.Private(text+" writer")
		asker.Command("solve", text)
		writer.Say(text)
		asker.AwaitText(notStored)
		writer.AwaitText(notStored)
	}
}

func TestPartsOfAnAnswer(t *testing.T) {
	rig, server := start(t)
	ann, bob := rig.Group("ann"), rig.Group("bob")
	ann.Command("solve", "r g")
	ev := rig.Next()
	for _, m := range []platform.Message{post(ev, "one"), post(ev, "one"), continued(post(ev, "two")), post(ev, "three")} {
		rig.Must(m)
	}
	ann.Command("hint", "r g")
	ev = rig.Next()
	rig.Must(post(ev, "hint"))
	rig.Must(continued(post(ev, "more")))
	ann.Command("solve", "r g")
	rig.Must(private(post(rig.Next(), "whisper")))

	sees(t, ann, "one", "two", "three", "hint", "more", "whisper")
	sees(t, bob, "one", "two", "three")
	at.Equal(t, "thinking and channel posts", server.Thinking(ann)+server.Calls(fakediscord.CallPost), 0)
}

func TestAnswerInAnOlderMessageEndsTheThinking(t *testing.T) {
	rig, server := start(t)
	ann := rig.Private("ann")
	ann.Command("play", "r g")
	ref := rig.Must(post(rig.Next(), "old game"))
	ann.Command("play", "g r")
	rig.Must(replacing(ref, post(rig.Next(), "new game")))
	sees(t, ann, "new game")
	at.Equal(t, "thinking", server.Thinking(ann), 0)
}

func TestPrivateViews(t *testing.T) {
	rig, server := start(t)
	ann, bob := rig.Group("ann"), rig.Group("bob")
	ann.Command("solve", "r g")
	public := rig.Must(post(rig.Next(), "solution", "steps"))
	bob.Tap("steps")
	press := rig.Next()
	rig.Fails(replacing(public, private(post(press, "leak"))), platform.ErrGone)
	view := rig.Must(private(post(press, "step 1", "next")))

	bob.Tap("next")
	press = rig.Next()
	at.Equal(t, "whispered", press.Origin.Whispered, true)
	at.Equal(t, "reference", rig.Must(at.Text(press, message.Update, "step 2", "next")), view)
	bob.Say("<@" + fakediscord.BotID + "> on")
	typed := rig.Next()
	rig.Must(replacing(view, post(typed, "step 3", "next")))
	sees(t, bob, "solution", "step 3")

	server.ExpireTokens()
	rig.Fails(replacing(view, post(typed, "step 4")), platform.ErrGone)
	rig.Fails(post(press, "step 4"), platform.ErrRefused)
	rig.Fails(at.Text(press, message.Popup, "late"), platform.ErrRefused)
	rig.Must(replacing(public, post(typed, "solved")))
	sees(t, ann, "solved")

	bob.Tap("next")
	rig.Must(replacing(view, at.Text(rig.Next(), message.Delete, "")))
	sees(t, bob, "solved")
}

func TestExpiredTokens(t *testing.T) {
	rig, server := start(t)
	ann, dm := rig.Group("ann"), rig.Private("ann")
	ann.Command("solve", "r g")
	public := rig.Next()
	ann.Command("hint", "r g")
	whispered := rig.Next()
	dm.Command("hint", "r g")
	direct := rig.Next()
	server.AwaitAcknowledged()
	server.ExpireTokens()

	for _, bot := range []*at.Rig{rig, newRig(t, server)} {
		bot.Must(post(public, "late"))
		bot.Must(private(post(direct, "late hint")))
		bot.Fails(post(whispered, "leak"), platform.ErrRefused)
		bot.Fails(continued(post(whispered, "leak")), platform.ErrRefused)
		bot.Fails(private(post(public, "leak")), platform.ErrRefused)
	}
	sees(t, ann, "late")
	sees(t, dm, "late hint")
}

func TestAnsweringAfterARestart(t *testing.T) {
	rig, server := start(t)
	ann, bob := rig.Group("ann"), rig.Group("bob")
	var events []message.Event
	for _, command := range []string{"solve", "solve", "hint"} {
		ann.Command(command, "r g")
		events = append(events, rig.Next())
		server.AwaitAcknowledged()
	}
	rig.Must(post(events[0], "before"))

	restarted := newRig(t, server)
	restarted.Must(post(events[0], "after"))
	restarted.Must(private(post(events[1], "whisper")))
	hint := restarted.Must(post(events[2], "hint"))
	newRig(t, server).Must(replacing(hint, post(events[2], "better hint")))
	sees(t, ann, "before", "better hint", "after", "whisper")
	sees(t, bob, "before", "after")
}

// The process that stored these interactions died before it acknowledged them.
func TestAnsweringWhatWasNeverAcknowledged(t *testing.T) {
	rig, server := start(t)
	server.Inject(fake.Fault{Call: fakediscord.CallAcknowledge, Kind: fake.Stall, Wait: time.Hour, Times: 2})
	ann := rig.Group("ann")
	ann.Command("hint", "r g")
	fresh := rig.Next()
	ann.Command("solve", "r g")
	stale := rig.Next()
	server.AwaitCalls(fakediscord.CallAcknowledge, 2)
	server.Misbehave(fakediscord.Mishap{Close: closeBadToken})
	server.Disrupt(fakediscord.Mishap{})

	restarted := newRig(t, server)
	restarted.Must(post(fresh, "in time"))
	var r route
	if err := json.Unmarshal(stale.Origin.Route, &r); err != nil {
		t.Fatal(err)
	}
	r.At -= time.Minute.Milliseconds()
	stale.Origin.Route = r.encode()
	restarted.Must(post(stale, "in the channel"))
	sees(t, ann, "in time", "in the channel")
	sees(t, rig.Group("bob"), "in the channel")
}

func TestUserInstall(t *testing.T) {
	rig, server := start(t)
	ann := fake.Sit(t, server.Elsewhere("friends", "ann"))
	ann.Command("show", "CODE")
	ev := rig.Next()
	at.Equal(t, "event", []any{ev.Content.Text, ev.Origin.Group}, []any{"CODE", true})
	for _, text := range []string{"0", "1", "2", "3", "4", "5"} {
		rig.Must(post(ev, text, "go"))
	}
	rig.Fails(post(ev, "6"), platform.ErrRefused)

	server.ExpireTokens()
	ann.Tap("go")
	rig.Must(at.Text(rig.Next(), message.Update, "pressed"))
	sees(t, ann, "0", "1", "2", "3", "4", "pressed")
	at.Equal(t, "channel posts", server.Calls(fakediscord.CallPost), 0)
}

func TestEditsDoNotWaitForEachOther(t *testing.T) {
	rig, server := start(t)
	ann, bob := rig.Private("ann"), rig.Private("bob")
	server.Inject(fake.Fault{Kind: fake.Stall, Wait: time.Hour, Chat: ann})
	ann.Command("help", "")
	stalled := post(rig.Next(), "stalled")
	go func() { _, _ = rig.Try(stalled) }() // It ends with the test.
	server.AwaitCalls(fakediscord.CallTokenEdit, 1)
	bob.Command("help", "")
	rig.Must(post(rig.Next(), "prompt"))
	sees(t, bob, "prompt")
	sees(t, ann)
}

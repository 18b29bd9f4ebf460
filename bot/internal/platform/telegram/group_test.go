package telegram

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	at "github.com/unstuck/unstuck/bot/internal/platform/adaptertest"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

func private(m platform.Message) platform.Message {
	m.Private = true
	return m
}

func texts(p fake.Person) (all []string) {
	for _, m := range p.Replies() {
		all = append(all, m.Text)
	}
	return all
}

// pressInGroup posts a solution, and returns ann's press on it.
func pressInGroup(rig *at.Rig) message.Event {
	ann := rig.Group("ann")
	ann.Command("solve", "r g")
	rig.Must(at.Text(rig.Next(), message.Post, "solution", "steps"))
	ann.Tap("steps")
	return rig.Next()
}

func TestEphemeralViews(t *testing.T) {
	rig, _ := start(t)
	ann, bob := rig.Group("ann"), rig.Group("bob")
	press := pressInGroup(rig)
	rig.Must(at.Text(press, message.Popup, ""))
	view := rig.Must(private(at.Text(press, message.Post, "step 1", "next")))

	ann.Tap("next")
	press = rig.Next()
	at.Equal(t, "press", []bool{press.Origin.Whispered, press.Origin.Can.Whisper}, []bool{true, true})
	update := at.Text(press, message.Update, "step 2", "next")
	update.Files = []message.File{at.Picture(9, 9)}
	at.Equal(t, "reference", rig.Must(update), view)
	sheets := private(at.Text(press, message.Post, ""))
	sheets.Files = []message.File{at.Picture(9, 9), at.Picture(9, 9)}
	album := rig.Must(sheets)
	at.Equal(t, "seen", [][]string{texts(ann), texts(bob)}, [][]string{{"solution", "step 2", "", ""}, {"solution"}})

	for _, ref := range []string{view, album} {
		rig.Must(platform.Message{Reply: message.Reply{To: press.Origin, Action: message.Delete}, Replace: ref})
	}
	at.Equal(t, "left", texts(ann), []string{"solution"})
	rig.Fails(update, platform.ErrCannotEdit)
}

func TestEphemeralCommands(t *testing.T) {
	rig, server := start(t)
	server.EnablePrivacy()
	ann, bob := rig.Group("ann"), rig.Group("bob")
	ann.Command("hint", "")
	ev := rig.Next()
	at.Equal(t, "triage", message.Triage(ev), message.Whispered)
	question := private(at.Text(ev, message.Post, "which puzzle?"))
	question.Ask = "r g"
	rig.Must(question)
	ann.Answer(fake.Input{Text: "r g"})
	ev = rig.Next()
	at.Equal(t, "triage of the answer", message.Triage(ev), message.Whispered)
	rig.Must(private(at.Text(ev, message.Post, "a hint")))
	at.Equal(t, "messages", []int{len(ann.Messages()), len(bob.Messages())}, []int{4, 0})

	ann.Command("play", "r g")
	at.Equal(t, "a race is public", message.Triage(rig.Next()), message.Public)
}

func TestPrivateRepliesFallBackToThePrivateChat(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*faketelegram.Server){
		"late":          func(s *faketelegram.Server) { s.Advance(16 * time.Second) },
		"refused":       func(s *faketelegram.Server) { s.SetEphemerals(faketelegram.Refused) },
		"an old server": func(s *faketelegram.Server) { s.SetEphemerals(faketelegram.Unknown) },
	} {
		t.Run(name, func(t *testing.T) {
			rig, server := start(t)
			ann, alone := rig.Group("ann"), rig.Private("ann")
			press := pressInGroup(rig)
			spoil(server)
			m := private(at.Text(press, message.Post, "step 1"))
			m.Replace = rig.Must(m)
			m.Blocks[0].Text = "step 2"
			rig.Must(m)
			at.Equal(t, "seen", [][]string{texts(ann), texts(alone)}, [][]string{{"solution"}, {"step 2"}})
			ann.Command("solve", "r g")
			at.Equal(t, "new buttons whisper", rig.Next().Origin.Can.WhisperOnPress, false)
		})
	}
}

func TestAnOldServerNeverShowsAPrivateReplyToTheGroup(t *testing.T) {
	t.Parallel()
	const probe = "deleteEphemeralMessage"
	for name, c := range map[string]struct {
		age    func(*faketelegram.Server)
		posted []string
	}{
		"10.1":              {func(s *faketelegram.Server) { s.Lack(probe) }, []string{"solution", "step 1"}},
		"10.2":              {func(*faketelegram.Server) {}, []string{"solution", "One moment…", "step 1"}},
		"no word on either": {func(s *faketelegram.Server) { s.Inject(fake.Fault{Kind: fake.ErrorPage, Call: probe}) }, []string{"solution", "step 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			var posted []string
			server := faketelegram.New(t, fake.Options{OnReply: func(m fake.Message) { posted = append(posted, m.Text) }})
			server.SetEphemerals(faketelegram.Unknown)
			c.age(server)
			rig := at.New(t, server, impatient).Start()
			ann, alone := rig.Group("ann"), rig.Private("ann")
			rig.Must(private(at.Text(pressInGroup(rig), message.Post, "step 1")))
			at.Equal(t, "left", [][]string{texts(ann), texts(alone)}, [][]string{{"solution"}, {"step 1"}})
			at.Equal(t, "ever posted", posted, c.posted)
		})
	}
}

func TestAnEditThatTheServerLacksIsPostedAnew(t *testing.T) {
	rig, server := start(t)
	server.Lack("editMessageMedia")
	rig.Private("ann").Say("r g")
	m := at.Text(rig.Next(), message.Post, "step 1")
	m.Files = []message.File{at.Picture(9, 9)}
	m.Replace = rig.Must(m)
	rig.Fails(m, platform.ErrCannotEdit)
}

func TestTheGroupIsNoPrivateChatOfAnAnonymousAdmin(t *testing.T) {
	rig, server := start(t)
	ann := fake.Sit(t, server.Anonymous("club", "ann"))
	ann.Command("solve", "r g")
	rig.Fails(private(at.Text(rig.Next(), message.Post, "a hint")), platform.ErrRefused)
	at.Equal(t, "seen", len(ann.Replies()), 0)
}

func TestSomeoneWithNoPrivateChatGetsALinkToIt(t *testing.T) {
	rig, server := start(t)
	press := pressInGroup(rig)
	server.Advance(time.Minute)
	rig.Lose(private(at.Text(press, message.Post, "step 1")))
	rig.Group("ann").Tap("Open the private chat")
	ev := rig.Next()
	at.Equal(t, "the press again", []any{ev.Command, ev.Content.Text, ev.Origin.Group}, []any{"start", "steps", false})
}

func TestAReplyFieldGetsPastPrivacyMode(t *testing.T) {
	rig, server := start(t)
	server.EnablePrivacy()
	ann := rig.Group("ann")
	ann.Command("solve", "")
	ev := rig.Next()
	question := at.Text(ev, message.Post, "which puzzle?")
	question.Ask = strings.Repeat("a long placeholder ", 9)
	asked := rig.Must(question)
	ann.Say("withheld")
	ann.Answer(fake.Input{Text: "r g"})
	answer := rig.Next()
	at.Equal(t, "answer", []any{answer.Content.Text, answer.AnswersBot}, []any{"r g", true})

	edit := at.Text(ev, message.Post, "solved")
	edit.Replace, question.Replace = asked, rig.Must(edit)
	rig.Fails(edit, platform.ErrCannotEdit)
	rig.Fails(question, platform.ErrCannotEdit)
}

func TestAnonymousAdminsAreKnownByTheirPresses(t *testing.T) {
	rig, server := start(t)
	ann, bob := fake.Sit(t, server.Anonymous("club", "ann")), rig.Group("bob")
	ann.Command("solve", "r g")
	asked := rig.Next()
	for _, continued := range []bool{false, true} {
		m := at.Text(asked, message.Post, "solution", "delete")
		m.Continued = continued
		rig.Must(m)
		ann.Tap("delete")
		bob.Tap("delete")
		owner := asked.Origin.Person()
		at.Equal(t, "owners", []bool{rig.Next().Origin.Is(owner), rig.Next().Origin.Is(owner)}, []bool{true, false})
	}
	// A reply to someone who is known by name needs no lookup.
	bob.Command("solve", "r g")
	rig.Must(at.Text(rig.Next(), message.Post, "solution", "flip"))
	rig.Group("cat").Tap("flip")
	rig.Next()
	at.Equal(t, "lookups", server.Calls("getChatMember"), 2)
}

func TestAFailedLookupMakesNobodyAnAdmin(t *testing.T) {
	rig, server := start(t)
	fake.Sit(t, server.Anonymous("club", "ann")).Command("solve", "r g")
	asked := rig.Next()
	rig.Must(at.Text(asked, message.Post, "solution", "delete"))
	for name, kind := range map[string]fake.FaultKind{"bob": fake.ServerError, "cat": fake.BadRequest, "dan": fake.ErrorPage} {
		server.Inject(fake.Fault{Kind: kind, Call: "getChatMember"})
		rig.Group(name).Tap("delete")
		at.Equal(t, name+" owns the reply", rig.Next().Origin.Is(asked.Origin.Person()), false)
	}
}

func TestRepliesTooOldToDeleteAreEmptied(t *testing.T) {
	rig, server := start(t)
	ann := rig.Group("ann")
	ann.Command("solve", "r g")
	ev := rig.Next()
	sheet := at.Picture(9, 9)
	for _, files := range [][]message.File{nil, {sheet}} {
		m := at.Text(ev, message.Post, "solution", "delete")
		m.Files = files
		remove := at.Text(ev, message.Delete, "")
		remove.Replace = rig.Must(m)
		server.Advance(49 * time.Hour)
		rig.Must(remove)
		got := ann.AwaitText("")
		at.Equal(t, "emptied", []any{got.Text, len(got.Buttons)}, []any{"Deleted.", 0})
		for _, f := range got.Files {
			at.Equal(t, "picture", f.Data, blankPicture().Data)
		}
	}
}

func TestSharingCarriesThePicture(t *testing.T) {
	rig, server := start(t)
	ann := rig.Private("ann")
	ann.Say("r g")
	m := at.Text(rig.Next(), message.Post, "solution")
	m.Buttons = [][]message.Button{{{Type: message.Copy, Label: "Copy", Data: "/show abc"}}}
	m.Files = []message.File{at.Picture(30, 20)}
	m.Files[0].Key = "sent"
	rig.Must(m)
	at.Equal(t, "button", ann.AwaitText("solution").Buttons[0][0], fake.Button{Kind: fake.Copy, Label: "Copy", Data: "/show abc"})
	if err := rig.Put(t.Context(), pictureNote("stale"), "", []byte("no such file")); err != nil {
		t.Fatal(err)
	}

	rig.Gate(func(_ context.Context, ev message.Event) error {
		offer := at.Text(ev, message.Offer, "solved")
		offer.Picture = ev.Content.Text
		offer.Blocks = append(offer.Blocks, message.Block{Style: message.Folded, Text: strings.Repeat("a step\n", 200)})
		_, err := rig.Try(offer)
		return err
	})
	friends := server.Group("friends", "ann")
	shared, _ := server.Inline(friends, "sent")
	at.Equal(t, "shared", []any{shared.Text, shared.Files[0].Data}, []any{"solved", m.Files[0].Data})
	for _, key := range []string{"never sent", "stale"} {
		shared, _ = server.Inline(friends, key)
		at.Equal(t, key, []any{len(shared.Files), strings.Count(shared.Folded, "a step")}, []any{0, 200})
	}
}

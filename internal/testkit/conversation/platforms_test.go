package conversation

import (
	"bytes"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

// wantOnlyAHint waits for that many hints, and for no sight of level's solution.
func wantOnlyAHint(t *testing.T, p fake.Person, hints int) {
	t.Helper()
	p.Await("the hints", func() bool { return strings.Count(p.Transcript(), "Yes, it is solvable") == hints })
	if strings.Contains(p.Transcript(), "17 steps") {
		t.Errorf("the solution is shown:\n%s", p.Transcript())
	}
}

func TestAtHomeOnEachPlatform(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})
	s.telegram.EnablePrivacy()

	s.inGroup(t, "a sheet is a spoiler, but not a puzzle's picture", func(t *testing.T, ann, _ fake.Person) {
		ann.Command("solve", tiny)
		reply := ann.AwaitText("3 steps")
		steps, _ := reply.Button("Step by step")
		ann.Command("solve", dead)
		if !reply.Files[0].Spoiler || !steps.Main || ann.AwaitText("No solution").Files[0].Spoiler {
			t.Errorf("the spoilers or the main button are wrong in:\n%s", ann.Transcript())
		}
	})

	s.inGroup(t, "the steps and a game stay in the group, for one person", func(t *testing.T, ann, bob fake.Person) {
		ann.Command("solve", level)
		reply := ann.AwaitText("17 steps")
		bob.TapOn(reply, "Step by step")
		bob.Tap("Next")
		bob.AwaitText("Steps 5–8")
		bob.TapOn(reply, "Play")
		bob.AwaitText("0 moves so far")
		wantReplies(t, ann, 1)
	})

	for _, p := range s.platforms() {
		t.Run("a bare /hint asks for the puzzle, and spoils nothing/"+p.name, func(t *testing.T) {
			ann := fake.Sit(t, p.Private(t.Name()))
			ann.Command("hint", "")
			ann.Answer(fake.Input{Text: level})
			wantOnlyAHint(t, ann, 1)
		})
	}

	s.inGroup(t, "a bare /hint gets its puzzle in a group", func(t *testing.T, ann, bob fake.Person) {
		ann.Command("hint", "")
		ann.Answer(fake.Input{Text: level})
		wantOnlyAHint(t, ann, 1)
		wantReplies(t, bob, 0)
	})

	s.inGroup(t, "a bare /solve gets its puzzle in a group", func(_ *testing.T, ann, bob fake.Person) {
		ann.Command("solve", "")
		ann.Answer(fake.Input{Text: tiny})
		bob.AwaitText("3 steps")
	})

	s.inGroup(t, "a colour and moves are typed where the bot can read them", func(_ *testing.T, ann, _ fake.Person) {
		ann.Command("solve", "red ? ?\nblue ? ?\nred blue ?\n*\n*")
		ann.Tap("Another colour").Answer(fake.Input{Text: "teal"})
		ann.AwaitText("showed teal")

		ann.Command("solve", tiny)
		ann.TapOn(ann.AwaitText("3 steps"), "Play").Tap("Type moves").Answer(fake.Input{Text: "1 3, 2 1, 2 3"})
		ann.AwaitText("Solved in 3 moves")
	})

	s.inGroup(t, "a board is corrected in words, or as text", func(_ *testing.T, ann, _ fake.Person) {
		ann.Command("solve", "red blue\nblue blue\n*")
		ann.Tap("Fix").Tap("Type").Answer(fake.Input{Text: "tube 2 is blue red"})
		ann.AwaitText("3 steps")
		ann.Tap("As text")
		if _, isForm := ann.AwaitText("Copy this").Button("Answer"); isForm {
			ann.Tap("Answer")
		}
		ann.Answer(fake.Input{Text: level})
		ann.AwaitText("17 steps")
	})

	s.inGroup(t, "a game that looks different is sent again", func(_ *testing.T, ann, _ fake.Person) {
		ann.Command("solve", level)
		ann.Tap("Step by step").Tap("Mine looks different").Answer(fake.Input{Text: tiny})
		ann.AwaitText("3 steps")
	})

	t.Run("a bare /hint holds for an album, and then ends", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Private(t.Name()))
		ann.Command("hint", "")
		file := func(text string) fake.Input {
			return fake.Input{File: &fake.File{Name: "level.txt", Data: []byte(text)}}
		}
		s.telegram.Album(ann, file(level), file(tiny))
		wantOnlyAHint(t, ann, 2)
		ann.Say(tiny)
		ann.AwaitText("3 steps")
	})

	t.Run("a bare /hint outlasts a mistake and its edit", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Private(t.Name()))
		ann.Say(fourteen)
		ann.AwaitText("38 steps")
		ann.Command("hint", "")
		ann.AwaitText("Yes, it is solvable")
		typed := ann.Say("red blue\nblue blue\n*")
		settle(ann)
		ann.Edit(typed, level)
		wantOnlyAHint(t, ann, 2)
	})

	t.Run("a bare /show asks for its code, and /help names the bot", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Group(t.Name(), "ann"))
		ann.Command("solve", tiny)
		code := codeIn(t, ann.AwaitText("3 steps"))
		ann.Command("show", "")
		ann.Answer(fake.Input{Text: code})
		ann.Await("the solution again", func() bool { return strings.Count(ann.Transcript(), "3 steps") == 2 })
		ann.Command("help", "")
		ann.AwaitText("put /solve@" + faketelegram.BotName + " before")
	})

	t.Run("a refused reply is excused in the private chat", func(t *testing.T) {
		for service, request := range map[fake.Service]fake.Input{s.telegram: {Command: "solve", Text: tiny}, s.discord: {Mention: true, Text: tiny}} {
			muted, alone := service.Group(t.Name(), "ann"), fake.Sit(t, service.Private("ann"))
			service.Block(muted)
			muted.Send(request)
			alone.AwaitText("not allowed to post")
		}
	})

	t.Run("Share carries the picture, even after a restart", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Private(t.Name()))
		ann.Say(tiny)
		reply := ann.AwaitText("3 steps")
		settle(ann)
		s.stop()
		s.start()
		share, _ := reply.Button("Share")
		shared, _ := s.telegram.Inline(s.telegram.Group(t.Name(), "ann"), share.Data)
		if len(shared.Files) != 1 || !bytes.Equal(shared.Files[0].Data, reply.Files[0].Data) {
			t.Errorf("the shared message has %d files, and not the reply's", len(shared.Files))
		}
		if code, _ := reply.Button("Copy code"); code.Kind != fake.Copy || !strings.HasSuffix(reply.Text, code.Data) {
			t.Errorf("the button is %+v", code)
		}
	})

	t.Run("a reply that could not be deleted keeps its buttons", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Group(t.Name(), "ann"))
		ann.Command("solve", tiny)
		reply := ann.AwaitText("3 steps")
		s.telegram.Inject(fake.Fault{Kind: fake.BadRequest, Call: "deleteMessage", Chat: ann})
		ann.TapOn(reply, "Delete").TapOn(reply, "Flip").AwaitEdit(reply)
	})

	t.Run("an anonymous admin can use their own buttons", func(t *testing.T) {
		ann, bob := fake.Sit(t, s.telegram.Anonymous(t.Name(), "ann")), fake.Sit(t, s.telegram.Group(t.Name(), "bob"))
		ann.Command("solve", tiny)
		reply := ann.AwaitText("3 steps")
		bob.TapOn(reply, "Delete").AwaitPopup("Only the one who asked")
		ann.TapOn(reply, "Flip").AwaitEdit(reply)
		ann.Tap("Delete").Await("the reply to go", func() bool { return len(ann.Replies()) == 0 })
	})
}

func TestWithoutEphemeralMessagesThePrivateChatServes(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})
	ann, alone := fake.Sit(t, s.telegram.Group("club", "ann")), fake.Sit(t, s.telegram.Private("ann"))
	ann.Command("solve", tiny)
	reply := ann.AwaitText("3 steps")
	s.telegram.SetEphemerals(faketelegram.Refused)
	ann.TapOn(reply, "Step by step")
	alone.Tap("Next").AwaitText("Solved!")
	ann.TapOn(reply, "Play")
	alone.AwaitText("0 moves so far")
	alone.Say("1 3, 2 1, 2 3")
	alone.AwaitText("Solved in 3 moves")
	wantReplies(t, ann, 1)
}

package conversation

import (
	"bytes"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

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

	t.Run("an anonymous admin can use their own buttons", func(t *testing.T) {
		ann, bob := fake.Sit(t, s.telegram.Anonymous(t.Name(), "ann")), fake.Sit(t, s.telegram.Group(t.Name(), "bob"))
		ann.Command("solve", tiny)
		reply := ann.AwaitText("3 steps")
		bob.TapOn(reply, "Delete").AwaitPopup("Only the one who asked")
		ann.TapOn(reply, "Flip").AwaitEdit(reply)
		ann.Tap("Delete").Await("the reply to go", func() bool { return len(ann.Replies()) == 0 })
	})
}

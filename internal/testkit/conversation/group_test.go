package conversation

import (
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// public lists the bot's messages that the whole group sees.
func public(p fake.Person) []fake.Message {
	return slices.DeleteFunc(p.Replies(), func(m fake.Message) bool { return m.Private })
}

func wantUntouched(t *testing.T, p fake.Person, m fake.Message) {
	t.Helper()
	if all := public(p); len(all) != 1 || all[0].Edits != m.Edits {
		t.Errorf("a tap changed what the group sees:\n%s", p.Transcript())
	}
}

func TestGroups(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})

	s.inGroup(t, "the bot is silent unless addressed", func(t *testing.T, ann, _ fake.Person) {
		ann.Say(level)
		ann.Upload(fake.File{Kind: fake.Photo, Name: "cat.png", Data: blankPicture(t)}, "")
		settle(ann)
		wantReplies(t, ann, 1)
		ann.Reply(ann.Replies()[0].ID, "thanks!")
		settle(ann)
		wantReplies(t, ann, 2)
	})

	s.inGroup(t, "a friend's puzzle is solved with the steps folded", func(t *testing.T, ann, bob fake.Person) {
		bob.Send(fake.Input{Command: "solve", ReplyTo: ann.Say(level)})
		reply := ann.AwaitText("17 steps")
		wantSolution(t, level, reply.Folded, 17)
		wantPicture(t, reply, "png")
	})

	s.inGroup(t, "each person has their own place in the steps", func(t *testing.T, ann, bob fake.Person) {
		ann.Command("solve", level)
		reply := ann.AwaitText("17 steps")
		annAlone, bobAlone := ann.TapOn(reply, "Step by step"), bob.TapOn(reply, "Step by step")
		bobAlone.AwaitText("Steps 1–4")
		annAlone.Tap("Next").AwaitText("Steps 5–8")
		bobAlone.AwaitText("Steps 1–4")
		bob.TapOn(reply, "Play").AwaitText("0 moves so far")
		wantUntouched(t, ann, reply)
	})

	s.inGroup(t, "only the asker changes or deletes the reply", func(t *testing.T, ann, bob fake.Person) {
		ann.Command("solve", tiny)
		reply := ann.AwaitText("3 steps")
		code := codeIn(t, reply)
		bob.TapOn(reply, "Flip")
		for _, forged := range []string{"1w_" + code + "_4_4_n", "1v_" + code, "1a_" + code, "1s_" + code, "1h_" + code + "_2"} {
			bob.Press(reply.ID, fake.Button{Data: forged})
		}
		bob.TapOn(reply, "Delete").AwaitPopup("Only the one who asked can delete")
		wantUntouched(t, ann, reply)

		ann.TapOn(reply, "Flip")
		wantText(t, ann.AwaitEdit(reply), "Tube 1 has blue on top")
		ann.Tap("Delete")
		ann.Await("the reply to go", func() bool { return len(public(ann)) == 0 })
	})

	s.inGroup(t, "a hint spoils nothing for the others", func(t *testing.T, ann, bob fake.Person) {
		ann.Command("hint", level)
		ann.Tap("First move")
		ann.Await("the first move", func() bool { return strings.Contains(ann.Transcript(), "First move: ") })
		wantSolution(t, level, ann.Tap("Show the rest").AwaitText("17 steps").Text, 17)
		if seen := bob.Transcript(); len(pours(seen)) > 0 || strings.Contains(seen, "17 steps") {
			t.Errorf("the others see:\n%s", seen)
		}
	})

	s.inGroup(t, "a race card lists the best results", func(t *testing.T, ann, bob fake.Person) {
		ann.Mention("/play " + strings.ReplaceAll(tiny, "\n", " / "))
		card := ann.AwaitText("fewest moves")
		playPours(bob.TapOn(card, "Play"), "1", "3", "2", "1", "2", "3")
		wantText(t, ann.AwaitText("Best results"), "1. bob", "3 moves")

		annAlone := ann.TapOn(card, "Play")
		annAlone.Tap("Hint").AwaitText("(0")
		playPours(annAlone, "1", "3", "2", "1", "2", "3")
		wantText(t, ann.AwaitText("2. ann"), "with help")
		if all := public(ann); len(all) != 1 || len(pours(all[0].Text)) > 0 {
			t.Errorf("the group sees more than the card:\n%s", ann.Transcript())
		}
	})

	s.inGroup(t, "a new puzzle is one card", func(t *testing.T, ann, bob fake.Person) {
		ann.Command("new", "rushhour easy")
		wantPicture(t, ann.AwaitText("Rush Hour: who solves it"), "png")
		bob.Tap("Play").AwaitText("Rush Hour: 0 moves so far")
	})

	s.inGroup(t, "a command may be aimed at a card, which shows no code", func(t *testing.T, ann, bob fake.Person) {
		ann.Mention("/play " + strings.ReplaceAll(tiny, "\n", " / "))
		bob.Send(fake.Input{Command: "solve", ReplyTo: ann.AwaitText("fewest moves").ID})
		wantSolution(t, tiny, bob.AwaitText("3 steps").Folded, 3)
	})

	t.Run("a reply that Discord blanks leads to the message menu", func(t *testing.T) {
		ann := fake.Sit(t, s.discord.Group(t.Name(), "ann"))
		ann.Send(fake.Input{Mention: true, Text: "solve this please", ReplyTo: ann.Say(tiny)})
		ann.AwaitText("Apps, then Solve puzzle")
	})
}

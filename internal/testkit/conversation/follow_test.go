package conversation

import (
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

func TestFollowing(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})

	s.inPrivate(t, "the viewer walks through the steps in one message", func(t *testing.T, ann fake.Person) {
		ann.Say(level)
		ann.Tap("Step by step")
		viewer := ann.AwaitText("Steps 1–4 of 17")
		ann.TapOn(viewer, "Back").AwaitPopup("first step")
		var seen string
		for !strings.Contains(viewer.Text, "Solved!") {
			wantPicture(t, viewer, "png")
			seen += viewer.Text
			ann.TapOn(viewer, "Next")
			viewer = ann.AwaitEdit(viewer)
		}
		wantSolution(t, level, seen, 17)

		ann.TapOn(viewer, "Back")
		viewer = ann.AwaitEdit(viewer)
		ann.TapOn(viewer, "1/page")
		wantText(t, ann.AwaitEdit(viewer), "Step 14 of 17")
	})

	s.inPrivate(t, "the animation is a GIF", func(t *testing.T, ann fake.Person) {
		ann.Say(tiny)
		ann.Tap("Animation")
		wantPicture(t, ann.AwaitMessage("an animation", func(m fake.Message) bool { return len(m.Buttons) == 0 }), "gif")
	})

	s.inPrivate(t, "hints come by degrees", func(t *testing.T, ann fake.Person) {
		ann.Command("hint", level)
		hint := ann.AwaitText("it is solvable")
		for revealed, label := range []string{"First move", "Show the rest"} {
			if got := len(pours(hint.Text)); got != revealed {
				t.Errorf("%d moves show before %q:\n%s", got, label, hint.Text)
			}
			ann.TapOn(hint, label)
			hint = ann.AwaitEdit(hint)
		}
		wantSolution(t, level, hint.Text, 17)
	})

	s.inPrivate(t, "asking again gives the next hint", func(_ *testing.T, ann fake.Person) {
		ann.Command("hint", level)
		ann.AwaitText("it is solvable")
		ann.Command("hint", level)
		ann.AwaitText("First move: ")
		ann.Say("/hint")
		ann.AwaitText("17 steps")
	})

	s.inPrivate(t, "forged buttons are refused", func(t *testing.T, ann fake.Person) {
		ann.Say(tiny)
		reply := ann.AwaitText("3 steps")
		code := codeIn(t, reply)
		forged := []string{"x", "1v", "1v_aaaaaaaaaaaa", "9v_" + code, "1z_" + code, "1w_" + code + "_1_999", "1u_" + code + "_7", "1K_" + code + "_1", "1t_" + code}
		for _, data := range forged {
			ann.Press(reply.ID, fake.Button{Data: data})
		}
		ann.Await("a popup each", func() bool { return len(ann.Popups()) == len(forged) })
		for i, popup := range ann.Popups() {
			if !strings.Contains(popup, "expired") {
				t.Errorf("%q got %q", forged[i], popup)
			}
		}
	})

	t.Run("a code works on every platform", func(t *testing.T) {
		ann := fake.Sit(t, s.browser.Private(t.Name()))
		ann.Say(level)
		code := codeIn(t, ann.AwaitText("17 steps"))
		var copied string
		for _, p := range s.withGroups() {
			bob := fake.Sit(t, p.Group(t.Name(), "bob"))
			bob.Command("show", strings.ToUpper(code))
			shown := bob.AwaitText("17 steps")
			wantSolution(t, level, shown.Folded, 17)
			copied = codeIn(t, shown)
		}
		ann.Command("forget", "")
		ann.AwaitText("I have deleted")
		eve := fake.Sit(t, s.discord.Elsewhere("a group without the bot", "eve"))
		eve.Command("show", code)
		eve.AwaitText("no solution with that code")
		eve.Command("show", copied) // a copy belongs to whoever showed it
		wantSolution(t, level, eve.AwaitText("17 steps").Text, 17)
	})

	t.Run("Share posts where the bot is not", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Private(t.Name()))
		ann.Say(level)
		share, _ := ann.AwaitText("17 steps").Button("Share")
		friends := s.telegram.Group("friends", t.Name())
		shared, ok := s.telegram.Inline(friends, share.Data)
		if !ok {
			t.Fatal("nothing was offered")
		}
		wantSolution(t, level, shared.Folded, 17)
		bob := fake.Sit(t, s.telegram.Group("friends", "bob"))
		bob.TapOn(shared, "Step by step").AwaitText("Steps 1–4 of 17")
		if _, ok := s.telegram.Inline(friends, "nonsense"); ok {
			t.Error("something was offered for no code")
		}
	})
}

func TestButtonsOutliveARestart(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})
	var people []fake.Person
	for _, p := range s.platforms() {
		ann := fake.Sit(t, p.Private("ann"))
		ann.Say(tiny)
		ann.Tap("Play")
		ann.AwaitText("0 moves so far")
		ann.Say("1 3")
		ann.AwaitText("1 move so far")
		people = append(people, ann)
	}
	s.stop()
	s.start()
	for _, ann := range people {
		ann.Tap("Step by step").AwaitText("Steps 1–3 of 3")
		ann.Say("2 1, 2 3")
		ann.AwaitText("Solved in 3 moves")
	}
}

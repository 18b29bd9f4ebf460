package conversation

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

func TestPicturesSuitAPhone(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})

	s.inPrivate(t, "a long solution opens with its first steps", func(t *testing.T, ann fake.Person) {
		ann.Say(level)
		reply := ann.AwaitText("17 steps")
		wantPicture(t, reply, "png")
		if size, _, _ := image.DecodeConfig(bytes.NewReader(reply.Files[0].Data)); size.Height > size.Width {
			t.Errorf("the first picture is %d by %d", size.Width, size.Height)
		}
		ann.Tap("Draw every step").AwaitMessage("the sheet", func(m fake.Message) bool {
			return m.ID != reply.ID && len(m.Files) == 1 && len(m.Files[0].Data) > len(reply.Files[0].Data)
		})
	})

	s.inPrivate(t, "a short one is drawn whole", func(t *testing.T, ann fake.Person) {
		ann.Say(tiny)
		if labels := ann.AwaitText("3 steps").Labels(); slices.Contains(labels, "Draw every step") {
			t.Errorf("the buttons are %q", labels)
		}
	})
}

func TestObstaclesInAChat(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})
	const curtained = "red blue\n* red\n* blue [closed until red]"

	s.inPrivate(t, "steps say what opens, and a game names what is in the way", func(t *testing.T, ann fake.Person) {
		ann.Say(curtained)
		wantText(t, ann.AwaitText("2 steps"), "tube 3's curtain opens")
		ann.Tap("Play").AwaitText("0 moves so far")
		ann.Tap("3").AwaitPopup("curtain")
		ann.Say("1. red (01) -> (02), tube 3's curtain opens\n2. blue (01) -> (03)")
		ann.AwaitText("Solved in 2 moves")
	})

	s.inPrivate(t, "a new level has the obstacles asked for", func(_ *testing.T, ann fake.Person) {
		ann.Command("new", "drain key")
		ann.AwaitText("drain")
		ann.Command("new", "easy curtain")
		ann.AwaitText("0 moves so far")
		ann.Tap("Solve from here").AwaitText("curtain opens")
	})
}

package conversation

import (
	"regexp"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

var slidePattern = regexp.MustCompile(`\b[A-Z] (left|right|up|down) \d`)

// typeMoves plays the moves in a new game from a card, and returns the won game.
func typeMoves(p fake.Person, card fake.Message, moves string) fake.Message {
	p.TapOn(card, "Play").AwaitText("0 moves so far")
	p.Command("play", moves)
	return p.AwaitText("Solved in")
}

func TestTheDailyPuzzleInAGroup(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})
	s.telegram.EnablePrivacy()

	s.inGroup(t, "one card ranks the day, and /stats the week", func(t *testing.T, ann, bob fake.Person) {
		ann.Command("daily", "rushhour")
		card := bob.AwaitText("The daily puzzle for 2026-01-05")
		wantPicture(t, card, "png")
		bob.Command("daily", "rushhour")
		pointer := bob.AwaitText("further up")

		bob.TapOn(pointer, "Play").Tap("Solve from here")
		moves := strings.Join(slidePattern.FindAllString(bob.AwaitText("Shortest solution").Text, -1), ", ")
		bob.Command("play", moves)
		wantText(t, bob.AwaitText("Solved in"), "unstuck daily", "moves ⭐")
		wantText(t, typeMoves(ann, card, moves), "unstuck daily", "⭐⭐⭐")
		wantText(t, ann.AwaitText("2. bob"), "The daily puzzle for", "1. ann", "with help")

		ann.Command("stats", "")
		wantText(t, bob.AwaitText("Standings"), "3 ⭐ in 1 day\n2. bob", "Your streak: 1 day")
		for _, m := range public(ann) {
			if slidePattern.MatchString(m.Text) {
				t.Errorf("the group sees a move:\n%s", m.Text)
			}
		}
		if n := len(public(ann)); n != 3 {
			t.Errorf("three commands got %d public replies:\n%s", n, ann.Transcript())
		}

		bob.Command("forget", "")
		settle(bob)
		ann.Command("stats", "")
		ann.AwaitMessage("standings without bob", func(m fake.Message) bool {
			return strings.Contains(m.Text, "Standings") && !strings.Contains(m.Text, "2. bob")
		})
	})

	t.Run("a card that cannot be edited brings no apology", func(t *testing.T) {
		ann, bob := fake.Sit(t, s.telegram.Group(t.Name(), "ann")), fake.Sit(t, s.telegram.Group(t.Name(), "bob"))
		ann.Command("play", tiny)
		card := bob.AwaitText("fewest moves")
		s.telegram.Inject(fake.Fault{Kind: fake.BadRequest, Call: "editMessageMedia", Chat: ann})
		typeMoves(bob, card, "1 3, 2 1, 2 3")
		settle(bob)
		if strings.Contains(ann.Transcript(), "Sorry") || strings.Contains(ann.Transcript(), "1. bob") {
			t.Errorf("the bot posted unasked, or the edit went through:\n%s", ann.Transcript())
		}
	})
}

package conversation

import (
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// playPours taps tubes by their numbers in the newest game, and returns it.
func playPours(p fake.Person, tubes ...string) fake.Message {
	game := p.AwaitText("so far")
	for _, tube := range tubes {
		for _, label := range game.Labels() {
			if strings.Trim(label, "[]✓↑▲● ") == tube {
				p.TapOn(game, label)
			}
		}
		game = p.AwaitEdit(game)
	}
	return game
}

func TestPlaying(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})

	s.inPrivate(t, "a win is measured against the shortest", func(t *testing.T, ann fake.Person) {
		ann.Command("play", tiny)
		won := playPours(ann, "1", "3", "2", "1", "2", "3")
		wantText(t, won, "Solved in 3 moves", "shortest possible")
		wantReplies(t, ann, 1)

		ann.Tap("Restart").AwaitText("0 moves so far")
		ann.Say("1 3, 2 1, 3 2, 1 3")
		wantText(t, ann.AwaitText("Solved in 3 moves"), "shortest possible")
	})

	s.inPrivate(t, "an illegal move says why and keeps those before it", func(t *testing.T, ann fake.Person) {
		ann.Command("play", tiny)
		game := ann.AwaitText("0 moves so far")
		ann.Say("1 3, 2 3")
		wantText(t, ann.AwaitEdit(game), "1 move so far")
		wantText(t, ann.AwaitText("blue"), "red")
		ann.Tap("Undo").AwaitText("0 moves so far")
		ann.Tap("Undo").AwaitPopup("nothing to undo")
	})

	s.inPrivate(t, "a dead position is named only when asked", func(t *testing.T, ann fake.Person) {
		ann.Command("play", "```\n######\n#-@$.#\n#-$--#\n#-.--#\n######\n```")
		ann.AwaitText("0 pushes so far")
		ann.Say("ldRR")
		game := ann.AwaitText("2 pushes so far")
		if strings.Contains(strings.ToLower(game.Text), "undo") {
			t.Errorf("an unasked warning: %s", game.Text)
		}
		ann.TapOn(game, "Hint")
		wantText(t, ann.AwaitEdit(game), "ndo 1")
	})

	s.inPrivate(t, "a longer win names the shortest", func(t *testing.T, ann fake.Person) {
		ann.Command("play", "4\nA4:horizontal:2\nC6:vertical:3\nA3:horizontal:3\nF3:vertical:3")
		ann.AwaitText("0 moves so far")
		ann.Say("4 up 1, 4 down 1")
		ann.AwaitText("2 moves so far")
		ann.Tap("Solve from here")
		var moves []string
		for line := range strings.Lines(ann.AwaitText("8 moves").Text) {
			if _, move, ok := strings.Cut(line, ". "); ok && line[0] <= '9' {
				moves = append(moves, strings.TrimSpace(move))
			}
		}
		ann.Say(strings.Join(moves, ", "))
		wantText(t, ann.AwaitText("Solved in 10 moves"), "The shortest takes 8")
	})

	s.inPrivate(t, "a puzzle sent in mid-game is solved, not played", func(_ *testing.T, ann fake.Person) {
		ann.Command("new", "easy")
		ann.AwaitText("Colour sort: 0 moves so far")
		ann.Say("1 2\n2 1\n*")
		ann.AwaitText("Shortest solution: 3 steps")
		ann.Tap("Leave").AwaitText("paused")
		ann.Tap("Resume").AwaitText("so far")
	})
}

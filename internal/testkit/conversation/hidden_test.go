package conversation

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

var askedTube = regexp.MustCompile(`appeared on top of tube (\d+)\?`)

// masked shows only the top cells of a level.
func masked(level *colorsort.Board) string {
	d := level.Draft()
	for _, tube := range d.Tubes {
		for i := 1; i < len(tube.Colors); i++ {
			tube.Colors[i] = colorsort.Hidden
		}
	}
	return d.String()
}

// explore plays a level as someone who sees its cells only as they come to
// the top, and returns how often they restarted.
func explore(t *testing.T, ann fake.Person, level *colorsort.Board) (restarts int) {
	var game solver.Puzzle = level
	ann.Say(masked(level))
	reply := ann.AwaitText("Uncover a cell")
	for range 100 {
		var err error
		if game, err = solver.Replay(game, pours(reply.Text)); err != nil {
			t.Fatalf("%v in:\n%s", err, reply.Text)
		}
		asked := askedTube.FindStringSubmatch(reply.Text)
		switch {
		case game.Solved():
			return restarts
		case asked == nil:
			wantText(t, reply, "No solution from here", "Restart the level")
			game, restarts = level, restarts+1
			ann.TapOn(reply, "Restart level")
		default:
			tube, _ := strconv.Atoi(asked[1])
			color := game.(*colorsort.Board).Draft().Tubes[tube-1].Colors[0]
			labels := reply.Labels()
			i := slices.IndexFunc(labels, func(label string) bool {
				return strings.Fields(label + " .")[1] == color && !strings.HasPrefix(label, "More")
			})
			if i < 0 {
				ann.TapOn(reply, "Another colour").Answer(fake.Input{Text: color})
				last := reply.ID
				reply = ann.AwaitMessage("the next reply", func(m fake.Message) bool {
					return m.ID != last && len(m.Files) > 0 && strings.Contains(m.Text, "Tube "+asked[1]+" showed "+color)
				})
				continue
			}
			ann.TapOn(reply, labels[i])
		}
		reply = ann.AwaitEdit(reply)
	}
	t.Fatal("the level did not end")
	return restarts
}

func TestHiddenCells(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})
	// No cell lies on its like, so it does not matter whether the game would
	// pour a hidden one along.
	level, err := colorsort.Parse("red green blue\ngreen pink red\nred blue pink\npink green blue\n*\n*")
	if err != nil {
		t.Fatal(err)
	}
	if res, err := solver.Solve(context.Background(), level, solver.Options{}); err != nil || res.Status != solver.Solved {
		t.Fatalf("the level is %s (%v)", res.Status, err)
	}

	s.inPrivate(t, "a level is finished cell by cell and remembered", func(t *testing.T, ann fake.Person) {
		t.Logf("%d restarts", explore(t, ann, level))
		ann.Say(masked(level))
		again := ann.AwaitText("cells that you uncovered")
		ann.TapOn(again, "Forget seen cells")
		wantText(t, ann.AwaitEdit(again), "Uncover a cell")
	})

	s.inPrivate(t, "a slip can be taken back", func(t *testing.T, ann fake.Person) {
		ann.Say(masked(level))
		asked := ann.AwaitText("What colour appeared")
		ann.TapOn(asked, asked.Labels()[0])
		answered := ann.AwaitEdit(asked)
		ann.TapOn(answered, "Undo")
		if back := ann.AwaitEdit(answered); back.Text != asked.Text {
			t.Errorf("Undo led to:\n%s\nwant:\n%s", back.Text, asked.Text)
		}
	})

	s.inPrivate(t, "hidden cells may go along with a pour", func(t *testing.T, ann fake.Person) {
		ann.Say("red ? ? ? ?\nblue green blue green blue\ngreen blue green red red\n*")
		reply := ann.AwaitText("on top of tube 1?")
		for range 2 {
			ann.TapOn(reply, "More red poured along")
			reply = ann.AwaitEdit(reply)
			wantText(t, reply, "One more red left tube 1", "on top of tube 1?")
		}
		if _, ok := reply.Button("More red poured along"); ok {
			t.Error("a sixth red is on offer")
		}
	})

	s.inPrivate(t, "forced cells are simply solved", func(t *testing.T, ann fake.Person) {
		ann.Say("red blue\nblue ?\n*")
		wantSolution(t, tiny, ann.AwaitText("Shortest").Text, 3)
	})
}

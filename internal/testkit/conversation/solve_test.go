package conversation

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/kinds"
)

func TestSolving(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})

	s.inPrivate(t, "a level gets its steps and a picture in one message", func(t *testing.T, ann fake.Person) {
		ann.Say("```\n" + level + "\n```")
		reply := ann.AwaitText("Shortest solution: 17 steps")
		wantSolution(t, level, reply.Text, 17)
		wantText(t, reply, "\n17. ", "Tube 1 has b on top")
		wantPicture(t, reply, "png")
		wantReplies(t, ann, 1)
	})

	s.inPrivate(t, "a text file is read like a message", func(t *testing.T, ann fake.Person) {
		ann.Upload(fake.File{Name: "level.txt", Data: []byte(level)}, "")
		wantSolution(t, level, ann.AwaitText("17 steps").Text, 17)
	})

	s.inPrivate(t, "a loose reading is explained", func(t *testing.T, ann fake.Person) {
		ann.Say(fourteen)
		wantText(t, ann.AwaitText("38 steps"), "from the bottom up")
	})

	s.inPrivate(t, "a miscount is drawn and an edit mends the same reply", func(t *testing.T, ann fake.Person) {
		sent := ann.Say("r" + level[1:])
		complaint := ann.AwaitText("ringed")
		wantText(t, complaint, "r appears 6 times")
		wantPicture(t, complaint, "png")
		ann.Edit(sent, level)
		wantSolution(t, level, ann.AwaitEdit(complaint).Text, 17)
		wantReplies(t, ann, 1)
	})

	s.inPrivate(t, "Flip turns the board over and an empty edit does not undo it", func(t *testing.T, ann fake.Person) {
		sent := ann.Say("r g y r b\nb g r b g\ng y g y b\ny y r b r\n*\n*")
		reply := ann.AwaitText("Tube 1 has r on top")
		ann.Tap("Flip")
		wantSolution(t, level, ann.AwaitEdit(reply).Text, 17)
		ann.Edit(sent, "r g y r b\nb g r b g\ng y g y b\ny y r b r\n*\n*")
		settle(ann)
		wantText(t, ann.Replies()[0], "Tube 1 has b on top")
	})

	s.inPrivate(t, "two valid readings are asked about", func(t *testing.T, ann fake.Person) {
		ann.Say("```\n" + tiny + "\n```\nor\n```\n" + level + "\n```")
		ann.AwaitText("Which do you mean?")
		ann.Tap("Reading 2")
		wantSolution(t, level, ann.AwaitText("Shortest").Text, 17)
	})

	s.inPrivate(t, "a dead board gets a way out", func(t *testing.T, ann fake.Person) {
		ann.Say(dead)
		reply := ann.AwaitText("No solution from here.")
		wantPicture(t, reply, "png")
		ann.Tap("Add a tube")
		mended := ann.AwaitEdit(reply)
		steps := len(pours(mended.Text))
		wantSolution(t, dead+"\n*", mended.Text, steps)
		wantText(t, reply, fmt.Sprintf("With one more empty tube it takes %d steps", steps))
	})

	s.inPrivate(t, "ball rules are remembered", func(t *testing.T, ann fake.Person) {
		ann.Say(level)
		ann.Tap("Ball rules")
		ann.AwaitText("one ball a move")
		ann.Say("r r b\nb b r\n*")
		wantText(t, ann.AwaitText("×2"), "one ball a move")
		ann.Command("solve", "water\nx x y\ny y x\n*")
		wantText(t, ann.AwaitText("Tube 1 has x"), "Water rules")
	})

	s.inPrivate(t, "colours may be named like arguments or markup", func(t *testing.T, ann fake.Person) {
		board := "ball <b>\n<b> ball\n@everyone @everyone\n*"
		ann.Command("solve", board)
		reply := ann.AwaitText("3 steps")
		wantSolution(t, board, reply.Text, 3)
		wantText(t, reply, "<b> (0", "Water rules")
	})

	s.inPrivate(t, "small talk and unknown commands get a pointer", func(t *testing.T, ann fake.Person) {
		ann.Say("thanks, that worked")
		wantText(t, ann.AwaitText("don't see a puzzle"), "/help")
		ann.Command("dance", "")
		wantText(t, ann.AwaitText("don't know that command"), "/help")
	})

	s.inPrivate(t, "every example in the help can be copied and solved", func(t *testing.T, ann fake.Person) {
		ann.Command("help", "")
		help := ann.AwaitText("Examples to copy")
		if len(help.Code) != len(kinds.All()) {
			t.Fatalf("the help has %d examples:\n%s", len(help.Code), help.Text)
		}
		for i, example := range help.Code {
			ann.Say("```\n" + example + "\n```")
			ann.Await("a solution", func() bool { return strings.Count(ann.Transcript(), "/show ") > i })
		}
		for _, verdict := range []string{" steps", " squares", " pushes", "unique solution"} {
			ann.AwaitText(verdict)
		}
	})

	s.inPrivate(t, "buttons page through edge-matching solutions", func(t *testing.T, ann fake.Person) {
		ann.Command("solve", "edgematch\nRH RT RH RT\nRH RH RT RT\nRH RT RT RT\nRH RH RH RT")
		first := ann.AwaitText("Solution 1 of")
		ann.Tap("Next solution")
		second := ann.AwaitEdit(first)
		wantText(t, second, "Solution 2 of", "Row 1: card")
		if string(second.Files[0].Data) == string(first.Files[0].Data) {
			t.Error("the picture did not change")
		}
	})

	s.inPrivate(t, "a level is picked from a collection", func(t *testing.T, ann fake.Person) {
		file := fake.File{Name: "two.xsb", Data: []byte("; One\n#####\n#@$.#\n#####\n\n; Two\n######\n#@$ .#\n######\n")}
		ann.Upload(file, "")
		wantText(t, ann.AwaitText("level 1 of 2"), "1 push")
		ann.Send(fake.Input{Command: "solve", Text: "2", File: &file})
		if reply := ann.AwaitText("level 2 of 2"); reply.Code[0] != "RR" {
			t.Errorf("the moves to copy are %q", reply.Code)
		}
	})

	t.Run("several sheets come as one album", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Private(t.Name()))
		albums := s.telegram.Calls("sendMediaGroup")
		ann.Command("solve", shuffled(t, 20, 4, 3).String())
		ann.Tap("Draw every step").Await("an album", func() bool { return s.telegram.Calls("sendMediaGroup") == albums+1 })
	})

	t.Run("a reply of several messages is edited and deleted whole", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Group(t.Name(), "ann"))
		ann.Command("solve", shuffled(t, 20, 4, 3).String())
		picture := ann.AwaitMessage("a picture", func(m fake.Message) bool { return len(m.Files) > 0 })
		ann.Tap("Flip").AwaitEdit(picture)
		ann.Tap("Delete")
		ann.Await("the reply to go", func() bool { return len(ann.Replies()) == 0 })
	})

	t.Run("a very long list comes as a file", func(t *testing.T) {
		ann := fake.Sit(t, s.discord.Private(t.Name()))
		huge := shuffled(t, 40, 10, 12).String()
		ann.Send(fake.Input{Command: "fast", File: &fake.File{Name: "huge.txt", Data: []byte(huge)}})
		var list string
		ann.AwaitMessage("the steps as a file", func(m fake.Message) bool {
			for _, f := range m.Files {
				if f.Name == "steps.txt" {
					list = string(f.Data)
				}
			}
			return list != ""
		})
		wantSolution(t, huge, list, strings.Count(strings.TrimSpace(list), "\n")+1)
	})

	s.inPrivate(t, "forget deletes solutions", func(_ *testing.T, ann fake.Person) {
		ann.Say(tiny)
		reply := ann.AwaitText("3 steps")
		ann.Command("forget", "")
		ann.AwaitText("I have deleted")
		ann.TapOn(reply, "Step by step").AwaitPopup("expired")
	})

	t.Run("stars may be escaped on Discord", func(t *testing.T) {
		ann := fake.Sit(t, s.discord.Private(t.Name()))
		ann.Say(strings.ReplaceAll(tiny, "*", `\*`))
		wantSolution(t, tiny, ann.AwaitText("Shortest").Text, 3)
	})

	t.Run("boxes that Telegram turned into bold are restored", func(t *testing.T) {
		ann := fake.Sit(t, s.telegram.Private(t.Name()))
		ann.Say("#########\n#**-**--#\n#-@$.---#\n#########")
		wantText(t, ann.AwaitText("I restored"), "1 push")
	})
}

func TestRunningOutOfTimeIsNoVerdict(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{}, func(c *config.Config) { c.Budget = 50 * time.Millisecond })
	ann := fake.Sit(t, s.telegram.Private("ann"))
	ann.Upload(fake.File{Name: "huge.txt", Data: []byte(shuffled(t, 58, 16, 6).String())}, "")
	reply := ann.AwaitText("I gave up")
	wantText(t, reply, "no answer in 0.0", "may still have a solution")
	wantPicture(t, reply, "png")
}

// shuffled deals a board at random, whether or not it can be solved.
func shuffled(t *testing.T, colors, height, empty int) *colorsort.Board {
	var cells []string
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(colors * height) {
		cells = append(cells, fmt.Sprint("c", i%colors))
	}
	d := colorsort.Draft{Height: height, Tubes: make([]colorsort.Tube, empty)}
	for tube := range slices.Chunk(cells, height) {
		d.Tubes = append(d.Tubes, colorsort.Tube{Colors: tube})
	}
	board, err := colorsort.New(d)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

package chat

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat/txn"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// press taps buttons one after another, each under the reply to the one before.
// A label need only end as given, since colours start with a dot.
func (b *bench) press(replies []message.Reply, labels ...string) []message.Reply {
	b.tb.Helper()
	for _, label := range labels {
		var rows [][]message.Button
		for _, r := range replies {
			rows = append(rows, r.Buttons...)
		}
		buttons := slices.Concat(rows...)
		i := slices.IndexFunc(buttons, func(b message.Button) bool { return b.Label == label || strings.HasSuffix(b.Label, " "+label) })
		if i < 0 {
			b.tb.Fatalf("no button %q among %v under:\n%s", label, buttons, textOf(replies))
		}
		replies = b.handle(b.event(message.Pressed, buttons[i].Data))
	}
	return replies
}

func (b *bench) latest() *entry {
	b.tb.Helper()
	var e *entry
	err := txn.Run(b.tb.Context(), b.store, func(t *txn.Txn) error {
		r := records{txn: t, person: "test:ann"}
		known, err := r.profile()
		if err == nil {
			e, err = r.entry(known.Latest)
		}
		return err
	})
	if err != nil {
		b.tb.Fatal(err)
	}
	return e
}

// wantSolved checks that the last reply solves a board, written on one line.
func (b *bench) wantSolved(board string) {
	b.tb.Helper()
	e := b.latest()
	if got := strings.ReplaceAll(e.Position.Text, "\n", " / "); got != board || e.Answer == nil {
		b.tb.Errorf("the board is %q with the answer %v, want %q solved", got, e.Answer, board)
	}
}

const (
	meant   = "blue red gold red / green blue red green / gold green gold blue / red blue green gold / * / *"
	misread = "blue red gold red\ngreen blue red green\ngold green gold blue\nred blue green red\n*\n*"
)

func TestAMisreadCellTakesAtMostFourTaps(t *testing.T) {
	b := newBench(t)
	faulty := b.want(b.said(misread), "can't use that puzzle", "!Shortest")
	b.press(faulty, "Fix", "4", "4. 🔴 red", "gold")
	b.wantSolved(meant)
	b.press(faulty, "Tube 1, second from the top: gold?")
	b.wantSolved("blue gold gold red / green blue red green / gold green gold blue / red blue green red / * / *")
}

func TestTubesAreChangedByTapping(t *testing.T) {
	for taps, want := range map[string]string{
		"Add a tube":                          "red blue / blue red / * / *",
		"Add a tube,Add a tube,Undo":          "red blue / blue red / * / *",
		"Add a tube,3,Remove tube":            "red blue / blue red / *",
		"Add a tube,4,Size,1":                 "red blue / blue red / * / * [size 1]",
		"Rules,Ball rules,Back":               "rules: ball / red blue / blue red / *",
		"3,Obstacle,Curtain,red":              "red blue / blue red / * [closed until red]",
		"3,Obstacle,Clay":                     "red blue / blue red / * [fill-only]",
		"3,Obstacle,Ice,1,2,Done":             "red blue / blue red / * [fill-only until tube 1 or 2]",
		"3,Obstacle,Plaster,1,2,✓ 1,Done":     "red blue / blue red / * [closed until tube 2]",
		"3,Obstacle,Lock and key,1,2. 🔵 blue": "red blue / blue red / * [closed until key 1:1]",
		"3,Obstacle,Counter,1":                "red blue / blue red / * [closed until 1 more]",
		"3,Obstacle,Tag until done,red":       "red blue / blue red / * [only red until red]",
		"3,Obstacle,Clay,3,Obstacle,Nothing":  "red blue / blue red / *",
		"1,1. 🔴 red,blue,2,1. 🔵 blue,Remove":  "",
	} {
		if testing.Short() && !strings.Contains(taps, "Ice") {
			continue // each tap draws a picture
		}
		b := newBench(t)
		solved := b.press(b.say(tiny), strings.Split("Fix,"+taps+",Solve", ",")...)
		if want != "" {
			b.wantSolved(want)
		} else if text := textOf(solved); !strings.Contains(text, "needs another fix") || b.latest().Answer != nil {
			t.Errorf("an invalid board gets:\n%s", text)
		}
	}
}

func TestTypedCorrections(t *testing.T) {
	b := newBench(t)
	b.say(misread)
	b.want(b.said("tube 9 is red"), "there is no tube 9")
	b.want(b.said("Tube 4 is red blue green green"), "needs another fix", "!Shortest")
	again := b.said("Tube 4 is red blue green gold")
	b.want(again, "Shortest", "Tube 4 is now, from the top: red, blue, green, gold.")
	b.wantSolved(meant)

	more := b.said("add a tube")
	b.want(more, "now 7 tubes")
	b.want(more, "now 7 tubes")
	b.want(b.said("tube 7 has a red curtain"), "Tube 7 is closed by a curtain until a tube of")
	b.wantSolved(meant + " / * [closed until red]")
	b.press(b.want(b.said("tube 6 is frozen"), "2 ways", "Tube 6 starts fixed", "!Shortest"), "Reading 1")
	b.wantSolved(meant + " [fill-only] / * [closed until red]")

	b.want(b.said("1: a b\n2: b a\n3: empty"), "3 steps")
	b.want(b.said("1: a b\n2: b b\n3: a b a"), "can't use that puzzle")
	b.say("/hint " + misread)
	b.want(b.said("tube 4 bottom is gold"), "solvable", "!1. ")
}

// sees makes every picture read as the given sighting.
func sees(t *testing.T, seen puzzle.Sighting) {
	kit := all.Kits()[0]
	read := kit.ReadPicture
	kit.ReadPicture = func(context.Context, *vision.Photo) (puzzle.Sighting, error) { return seen, nil }
	t.Cleanup(func() { kit.ReadPicture = read })
}

func (b *bench) picture() message.Event {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 9, 9))); err != nil {
		b.tb.Fatal(err)
	}
	ev := b.said("")
	ev.Content.File = &message.Upload{Data: file.Bytes()}
	return ev
}

func TestADraftKeepsItsLookAndPassesItToNoOtherBoard(t *testing.T) {
	sees(t, puzzle.Sighting{
		Kind: "colorsort", Text: "rules: ball\n" + misread, Rows: []int{2, 4}, Colors: map[string][3]uint8{"red": {1, 2, 3}},
		Doubts: []puzzle.Doubt{{Why: say.Verbatim("Hm.")}},
	})
	b := newBench(t)
	want := func(rows ...int) {
		t.Helper()
		e := b.latest()
		if look, kept := e.Position.Look, rows != nil; !slices.Equal(look.Rows, rows) || (look.Colors["red"].B == 3) != kept || strings.Contains(e.Position.Text, "ball") != kept {
			t.Errorf("the look is %v, want the rows %v, for:\n%s", look, rows, e.Position.Text)
		}
	}
	b.press(b.want(b.picture(), "not sure", "Hm."), "Fix", "As text")
	b.say(strings.Replace(misread, "green red\n", "green blue\n", 1))
	want(2, 4)
	b.say(meant)
	want(2, 4)
	edited := b.press(b.say("tube 5 holds 1"), "Fix", "Add a tube", "Solve")
	want(2, 5)
	b.press(edited, "Fix", "1", "Remove tube")
	want(1, 5)
	b.press(edited, "Fix", "As text")
	b.say("red red blue gold / blue blue red green / gold green green blue / red gold green gold / * / *")
	want()
}

func TestAPictureThatCannotTellIsAskedAbout(t *testing.T) {
	sees(t, puzzle.Sighting{
		Kind: "colorsort", Text: tiny + "\n*",
		Doubts: []puzzle.Doubt{{Why: say.Verbatim("Something."), Spots: []puzzle.Spot{{Part: 3, Cell: puzzle.WholePart}}}},
		Questions: []puzzle.Question{
			{Topic: puzzle.AskRules, Ask: say.Verbatim("How many move?")},
			{Topic: puzzle.AskObstacle, Part: 3, Ask: say.Verbatim("What is it?")},
		},
	})
	b := newBench(t)
	solved := b.press(b.want(b.picture(), "How many move?", "!Shortest"), "One piece a move", "Curtain", "blue")
	b.wantSolved("rules: ball / red blue / blue red / * / * [closed until blue]")

	b.want(b.said("x y\ny x\n*"), "Water rules")
	b.press(b.want(b.picture(), "What is it?", "!How many"), "Nothing")
	b.wantSolved("rules: ball / red blue / blue red / * / *")
	b.press(solved, "Water rules")
	b.press(b.handle(b.picture()), "Not bought yet")
	b.wantSolved("red blue / blue red / * / * [closed]")
}

// nuts is a picture that leaves open what is on tube 4, and then how pieces move.
func nuts() puzzle.Sighting {
	return puzzle.Sighting{Kind: "colorsort", Text: tiny + "\n*", Questions: []puzzle.Question{
		{Topic: puzzle.AskObstacle, Part: 3, Ask: say.Verbatim("What is it?")},
		{Topic: puzzle.AskRules, Ask: say.Verbatim("How many move?")},
	}}
}

func TestAPicturesQuestionsTakeTypedAnswers(t *testing.T) {
	sees(t, nuts())
	for answers, want := range map[[2]string]string{
		{"Nothing", "one piece"}:             "rules: ball / red blue / blue red / * / *",
		{"a red curtain", "water rules"}:     "red blue / blue red / * / * [closed until red]",
		{"only takes blue", "ball rules"}:    "rules: ball / red blue / blue red / * / * [only blue]",
		{"clay.", "all of a colour at once"}: "red blue / blue red / * / * [fill-only]",
	} {
		b := newBench(t)
		b.want(b.picture(), "What is it?", "Clay and Ice let", "!open at the top")
		b.want(b.said("no idea"), "What is it? Tap an answer")
		b.want(b.said(answers[0]), "How many move?")
		b.say(answers[1])
		b.wantSolved(want)
		b.want(b.tapped(b.handle(b.picture()), "Nothing"), "Shortest")
	}
}

func TestTheRulesOfNutsAreAskedOnce(t *testing.T) {
	sees(t, nuts())
	for _, rules := range []string{"Water rules", "Ball rules"} {
		b := newBench(t)
		first, second := b.handle(b.picture()), b.handle(b.picture())
		b.want(b.tapped(b.press(second, "Nothing", "Fix", "Rules", rules, "Back"), "Solve"), "Shortest", rules)
		b.want(b.tapped(first, "Nothing"), "Shortest", rules)
		b.want(b.said("x y\ny x\n*"), "Water rules")
	}
}

func TestAColorsDotGoesByItsName(t *testing.T) {
	sees(t, puzzle.Sighting{Kind: "colorsort", Text: tiny, Colors: map[string][3]uint8{"blue": {110, 70, 220}, "red": {150, 70, 40}}})
	b := newBench(t)
	b.press(b.handle(b.picture()), "Fix", "1", "1. 🔴 red", "🔵 blue")
}

func TestACroppedPictureIsNotSolved(t *testing.T) {
	sees(t, puzzle.Sighting{Kind: "colorsort", Text: "red blue\nblue red", Retake: say.Verbatim("The empty tubes are cut off.")})
	b := newBench(t)
	cropped := b.want(b.picture(), "another picture", "cut off", "!No solution")
	b.want(b.said("/hint"), "!No solution")
	b.press(cropped, "Fix", "Add a tube", "Solve")
	b.wantSolved("red blue / blue red / *")
}

const cars = "....\nAAB.\n..B.\n.CC."

func TestBlocksAreChangedByTapping(t *testing.T) {
	for taps, want := range map[string]string{
		"B,↑":                               "..B. / AAB. / .... / .CC.",
		"B,Extend ↑ end":                    "..B. / AAB. / ..B. / .CC.",
		"C,Extend → end,Trim ← end":         ".... / AAB. / ..B. / ..CC",
		"B,Rotate":                          ".... / AABB / .... / .CC.",
		"B,Remove":                          ".... / AA.. / .... / .CC.",
		"B,Target":                          "exit: bottom / .... / AAX. / ..X. / .CC.",
		"Add a block,1,4,3 down":            "...D / AABD / ..BD / .CC.",
		"Add a block,1,1,Fixed block":       "x... / AAB. / ..B. / .CC.",
		"Swap exit":                         "exit: left / .... / AAB. / ..B. / .CC.",
		"Size,Trim ↑ end,Back":              "AAB. / ..B. / .CC.",
		"C,Extend → end,Extend ← end,Split": ".... / AAB. / ..B. / CCDD",
	} {
		if testing.Short() && !strings.Contains(taps, "Target") {
			continue
		}
		b := newBench(t)
		b.press(b.say(cars), strings.Split("Fix,"+taps+",Solve", ",")...)
		b.wantSolved(want)
	}
	b := newBench(t)
	if got := textOf(b.press(b.say(cars), "Fix", "B", "Extend ↓ end")); !strings.Contains(got, "no room") {
		t.Errorf("an overlap gets %q", got)
	}
	b.say("row 1 is DD..\nremove c")
	b.wantSolved("DD.. / AAB. / ..B. / ....")
}

func TestAnInvalidGridOpensInTheEditor(t *testing.T) {
	for _, c := range []struct{ slip, typed, taps, want string }{
		{"a lone square", ".....\nXX.B.\n...B.\n.C...\n.....", "Fix,Add a block,4,2,2 across,Solve", "..... / XX.B. / ...B. / .CC.. / ....."},
		{"a short row", ".....\nXX.B.\n...B\n.CC..\n.....", "It's right", "..... / XX.B. / ...B. / .CC.. / ....."},
		{"a letter twice", "BB...\nXX.B.\n...B.\n.....\n.....", "Fix,Solve", "BB... / XX.C. / ...C. / ..... / ....."},
		{"half a target", ".....\nX..B.\n...B.\n.CC..\n.....", "Fix,X,→,Solve", "..... / .XXB. / ...B. / .CC.. / ....."},
		{"an upright target", "...X.\n...X.\n..BB.\nC....\n.....", "Fix,Solve", "exit: bottom / ...X. / ...X. / ..BB. / ..... / ....."},
		{"a list with an overlap", "A4:h:2\nC5:v:2\nC4:h:2", "Fix,Solve", "...... / ..B... / XXB... / ...... / ...... / ......"},
		{"a list with a car off the board", "3\nA4:h:2\nC5:v:2\nF2:v:3", "Fix,Add a block,5,6,2 down,Solve", "...... / ..B... / XXB... / ...... / .....C / .....C"},
		{"an exit", "exit: left\n.....\n.B.XX\n.B...\n.CC..\n....D", "Fix,Solve", "exit: left / ..... / .B.XX / .B... / .CC.. / ....."},
	} {
		t.Run(c.slip, func(t *testing.T) {
			b := newBench(t)
			asked := b.want(b.said(c.typed), "can't use that puzzle", "ringed squares", "!/show")
			if doubts := b.latest().Doubts; len(doubts[len(doubts)-1].Spots) == 0 {
				t.Error("no square is ringed")
			}
			b.press(asked, strings.Split(c.taps, ",")...)
			b.wantSolved(c.want)
		})
	}
	// A correction applies to what was typed, and so brings back the lone B.
	b := newBench(t)
	b.say(".....\nXX.B.\n.....\n.CC..\n.....")
	b.say("row 3 is ...B.")
	b.wantSolved("..... / XX.B. / ...B. / .CC.. / .....")
}

// No path through the pages fails, or leads to buttons that a platform would refuse.
func TestRandomTapsInTheEditor(t *testing.T) {
	if testing.Short() {
		t.Skip("each tap draws a picture")
	}
	large := misread + strings.Repeat("\n*", 20)
	for seed, board := range []string{misread, large, "a ? ?\nb ? ?\nc ? ?\n*", cars, "4\nA4:horizontal:2\nC6:vertical:3\nA3:horizontal:3\nF3:vertical:3"} {
		b, random := newBench(t), rand.New(rand.NewPCG(uint64(seed), 1))
		b.budget = 20 * time.Millisecond
		var keys []message.Button
		replies := b.say(board)
		for range 12 {
			drafting := slices.DeleteFunc(buttonsOf(t, replies), func(b message.Button) bool { return !strings.HasPrefix(b.Data, buttonVersion+string(opDraft)) })
			if len(drafting) > 0 {
				keys = drafting
			}
			replies = b.handle(b.event(message.Pressed, keys[random.IntN(len(keys))].Data))
		}
	}
}

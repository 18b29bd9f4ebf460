package chat

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/edgematch"
)

// hiddenLevel has one colour that has not been seen yet.
const hiddenLevel = "red ? ?\ngreen ? ?\nred ? ?\npink ? ?\n*\n*"

// want handles ev, and checks that the replies hold each part, or lack it if it
// starts with "!".
func (b *bench) want(ev message.Event, parts ...string) []message.Reply {
	b.tb.Helper()
	replies := b.handle(ev)
	for _, part := range parts {
		text, lack := strings.CutPrefix(part, "!")
		if strings.Contains(textOf(replies), text) == lack {
			b.tb.Errorf("%q should get %q, but got:\n%s", ev.Content.Text, part, textOf(replies))
		}
	}
	return replies
}

func (b *bench) said(text string) message.Event { return b.event(message.Said, text) }

func (b *bench) edited(ev message.Event, text string) message.Event {
	edit := b.said(text)
	edit.Origin, edit.Edited = ev.Origin, true
	return edit
}

// tapped finds a colour's button by its name, without the dot and the label.
func (b *bench) tapped(replies []message.Reply, label string) message.Event {
	b.tb.Helper()
	for _, r := range replies {
		for _, row := range r.Buttons {
			for _, button := range row {
				if words := strings.Fields(button.Label); button.Label == label || len(words) > 1 && len(words[0]) > 2 && words[0][0] >= utf8.RuneSelf && words[1] == label {
					return b.event(message.Pressed, button.Data)
				}
			}
		}
	}
	b.tb.Fatalf("no button %q under:\n%s", label, textOf(replies))
	return message.Event{}
}

func inGroup(ev message.Event) message.Event {
	ev.Origin.Group, ev.Origin.Chat = true, "club"
	return ev
}

func replyingTo(ev message.Event, quoted message.Content, bots bool) message.Event {
	ev.Quoted, ev.AnswersBot = quoted, bots
	return ev
}

func TestWordsBeforeAPuzzle(t *testing.T) {
	for text, part := range map[string]string{
		"water water\nfire fire\n*":                             "W = water",
		"/solve ball sort\n" + tiny:                             "Ball rules",
		"/solve rush hour ooooooooooooAAoBoooooBoooooooooooooo": "2 moves",
		"/solve #####\n#@$.#\n#####":                            "!Chat apps",
		"/solve\n#######\n#@$ . #\n#######\n# #\n#######":       "compare the picture",
		"/new rush hour easy":                                   "Rush Hour: 0 moves",
		"/new edgematch":                                        "Send /new with a kind",
	} {
		b := newBench(t)
		b.want(b.said(text), part)
	}
}

func TestBoldAcrossRowsIsRestoredOrRefused(t *testing.T) {
	b := newBench(t)
	ev := b.said("/solve sokoban\n######\n#@$. #\n#  #\n#  #\n######")
	ev.Content.Typed = "/solve sokoban\n######\n#@$. #\n#**  #\n#  **#\n######"
	b.want(ev, "I restored", "1 push")

	ev = b.said("#####\n#@$.#\n#####")
	ev.Content.Typed = "#####\n#**@$.**#\n#####"
	b.want(ev, "code block", "!Shortest")

	ev = b.said("#######\n#@$.*#\n######")
	ev.Origin.Solo = true
	b.want(ev, "1 push", "!Chat apps")

	ev = b.said("rb\nbr\n\n")
	ev.Content.Typed = "rb\nbr\n**\n**"
	b.want(ev, "I restored", "3 steps")

	ev = b.said(tiny)
	ev.Content.Typed = strings.ReplaceAll(tiny, "red", "**red**")
	b.want(ev, "!I restored", "1. red (")
}

func TestRequestsAimedAtOtherMessages(t *testing.T) {
	b := newBench(t)
	b.want(replyingTo(b.said("/solve this one please"), message.Content{Text: tiny}, false), "3 steps")
	b.want(replyingTo(b.said("/hint"), message.Content{Text: "/solve ball\n" + tiny}, false), "solvable", "Ball rules")
	b.want(replyingTo(b.said("thanks"), message.Content{Text: tiny}, false), "don't see a puzzle")

	solution := message.Content{Text: textOf(b.say(tiny))}
	b.want(b.said(solution.Text), "3 steps")
	b.want(replyingTo(b.said("/solve ball"), solution, true), "3 steps", "Ball rules")
	b.want(replyingTo(b.said("/play"), solution, false), "0 moves so far")
	b.want(replyingTo(b.said("/show"), solution, true), "3 steps")

	game := b.say("/play " + tiny)
	b.say("1 3")
	b.want(replyingTo(b.said("/solve"), message.Content{Text: "a game", Button: b.tapped(game, "Undo").Data}, true), "2 steps")

	readings := b.say("```\n" + tiny + "\n```\nor\n```\na a\nb b\n*\n```")
	b.want(replyingTo(b.said("/solve"), message.Content{Text: "which?", Button: b.tapped(readings, "Reading 1").Data}, true), "not sure")
}

func TestSolveImprovesOnAFastAnswer(t *testing.T) {
	b := newBench(t)
	b.tamper = func(r *solver.Result) error { r.Optimal = false; return nil }
	fast := b.want(b.said("/fast "+tiny), "not proved")
	b.tamper = func(*solver.Result) error { return nil }
	b.want(replyingTo(b.said("/solve"), message.Content{Text: textOf(fast)}, true), "Shortest")
}

func TestRepliesToTheBotInAGroup(t *testing.T) {
	b := newBench(t)
	overheard := func(text string) message.Event {
		return inGroup(replyingTo(b.said(text), message.Content{Text: "hello"}, true))
	}
	b.want(overheard("red red\nblue red\n*"), "can't use that puzzle")
	for _, file := range []*message.Upload{{Problem: message.TooLarge(&message.Upload{})}, {Type: "video/mp4", Data: []byte{0, 1}}, {Data: []byte{0, 1}}} {
		ev := overheard("")
		ev.Content.File = file
		if replies := b.handle(ev); len(replies) > 0 {
			t.Errorf("%+v got: %s", file, textOf(replies))
		}
	}
}

func TestAnEditIsAnsweredAfresh(t *testing.T) {
	b := newBench(t)
	sent := b.said(tiny)
	b.handle(sent)
	b.want(b.edited(sent, "hello"), "don't see a puzzle")
	b.want(b.edited(sent, tiny), "3 steps")
	b.want(b.edited(sent, tiny), "!3 steps")

	sent = b.said("/new esy")
	b.want(sent, "Send /new with")
	b.want(b.edited(sent, "/new easy"), "0 moves so far")
}

func TestMessagesDuringAGame(t *testing.T) {
	b := newBench(t)
	b.say("/play " + tiny)
	b.want(b.said("nice"), "no move in your game")
	b.want(b.said("1 2\n2 1\n*"), "Shortest solution")
	b.want(b.said("1 2 3\n2 1 3\n3 3 1\n-"), "can't use that puzzle")
	b.want(inGroup(b.said("/play 1 3")), "!so far")
	move := b.said("1 3")
	b.want(move, "1 move so far")
	b.want(b.edited(move, "2 3"), "An edit doesn't change")
	b.want(b.said("2 3"), "The blue from tube 2")
	b.want(b.said("/hint"), "Try ")
	b.want(b.said("Undo"), "0 moves so far")
	b.want(b.said("1 3\n2 1\n2 3"), "Solved in 3 moves")
	b.want(b.said("/hint"), "Put a puzzle after /hint")
}

func TestListsOfMovesAreNotTakenForBoards(t *testing.T) {
	const (
		tubes = "a b c d\na c d b\na d b c\na b c d\n*\n*"
		cars  = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
	)
	for _, c := range []struct{ board, moves, want string }{
		{tubes, "(01) -> (05), (02) -> (05), (03) -> (05), (04) -> (05)", "4 moves so far"},
		{tubes, "(01) -> (05)\n(02) -> (06)\n(03) -> (05)\n(09) -> (05)", "3 moves so far"},
		{tubes, "1 5 2 5\n3 5 4 5\n1 6 4 6", "6 moves so far"},
		{tubes, "1 8\n3 8\n6 8\n5 9\n7 9\n4 5\n3 4\n6 3", "move 1 of 8"},
		{cars, strings.Repeat("M up 1, M down 1, ", 40), "80 moves so far"},
		{cars, "Aleft1\nBleft1\nJleft1", "move 1 of 3"},
		{cars, "A left 1 C down 2 B right 1 F right 1 E up 1 X right 1 M right 1 H down 1 I left 1 K up 4", "move 1 of 10"},
		{"#######\n#@----#\n#-$--.#\n#######", "rrll\nrlrl\ndr", "1 push so far"},
	} {
		b := newBench(t)
		b.say("/play " + c.board)
		b.want(b.said(c.moves), c.want)
	}
}

func TestHintsStayInTheirChatAndStartOver(t *testing.T) {
	b := newBench(t)
	b.say("/hint " + tiny)
	b.want(inGroup(b.said("/hint")), "Put a puzzle after /hint")
	b.want(b.said("/hint"), "First move")
	b.want(b.said("/hint"), "3 steps")
	b.want(b.said("/hint "+tiny), "solvable", "!3 steps")
}

func TestABareHintIsForTheLatestLevel(t *testing.T) {
	b := newBench(t)
	b.say("/hint " + tiny)
	b.say("x y\ny x\n*")
	b.want(b.said("/hint"), "solvable", "Tube 1 has x")
	b.want(b.said("/hint"), "First move: x")
}

func TestThePuzzleAfterABareHintIsNotSpoilt(t *testing.T) {
	for _, before := range [][]string{nil, {tiny}, {"/hint " + tiny}, {"/hint " + tiny, "/hint"}, {"/play " + tiny}, {"r b\nb b\n*"}} {
		b := newBench(t)
		for _, text := range append(before, "/hint") {
			b.say(text)
		}
		b.want(b.said("x y\ny x\n*"), "solvable", "!3 steps")
		b.want(b.said("p q\nq p\n*"), "3 steps")
	}
}

func TestABareHintAndItsPuzzleAskOnce(t *testing.T) {
	b := newBench(t)
	b.say("/hint " + tiny)
	b.want(b.said("/hint"), "First move")
	b.want(b.said(tiny), "solvable", "!3 steps")
}

func TestWhatIsTooLongForAPopupComesAsAMessage(t *testing.T) {
	for length, want := range map[int]message.Action{message.MaxPopup: message.Popup, message.MaxPopup + 1: message.Post} {
		r, text := replies{ev: newBench(t).event(message.Pressed, "")}, strings.Repeat("я", length)
		r.tell(say.Verbatim(text))
		if all := r.finish(); textOf(all) != text || all[0].Action != message.Popup || all[len(all)-1].Action != want {
			t.Errorf("%d characters give %+v", length, all)
		}
	}
}

func TestAHintStaysAHintAndAnAddedTubeStaysMentioned(t *testing.T) {
	const dead = "a c c b\nc a a b\nb a c b\n*"
	b := newBench(t)
	hinted := b.want(b.said("/hint "+dead), "No solution")
	roomy := b.want(b.tapped(hinted, "Add a tube"), "solvable", "added at the end", "!1. ")
	b.want(b.tapped(roomy, "Flip"), "solvable", "added at the end", "!1. ")
}

func TestTypedColors(t *testing.T) {
	b := newBench(t)
	asked := b.say(hiddenLevel)
	for _, talk := range []string{"thanks", "ok", "👍", "level 12", "/solve sokoban", "/play red"} {
		b.want(b.said(talk), "!showed")
	}
	b.want(inGroup(b.said("/solve green")), "!showed")

	answer := b.said("Green.")
	b.want(answer, "Tube 1 showed green")
	b.want(b.edited(answer, "light blue"), "Tube 1 showed light-blue")
	b.want(b.said("yellow"), "every colour of this level has been seen")

	b.handle(b.tapped(asked, "Another colour"))
	b.want(b.said("sludge"), "Tube 1 showed sludge")

	b.say("/solve ball\n" + strings.ReplaceAll(hiddenLevel, "red", "r"))
	b.want(b.said("red"), "tap Another colour first")
	b.want(b.said("G"), "Tube 1 showed green")
}

func TestSeenCellsOutlastOtherLevelsRulesAndFlips(t *testing.T) {
	const upsideDown = "? ? red\n? ? green\n? ? red\n? ? pink\n*\n*"
	b := newBench(t)
	flipped := b.handle(b.tapped(b.say(upsideDown), "Flip"))
	seen := b.want(b.tapped(flipped, "green"), "showed green")
	balls := b.want(b.tapped(seen, "Ball rules"), "Ball rules")
	b.want(b.tapped(balls, "Restart level"), "Ball rules", "From the start")

	b.say("a ? ?\nb ? ?\nc ? ?\n*")
	b.want(b.said("/solve water\n"+hiddenLevel), "uncovered in this level before")
	b.want(b.tapped(b.say(upsideDown), "Flip"), "uncovered in this level before")
	b.want(b.tapped(balls, "Undo"), "Ball rules", "!showed")
	b.want(b.said(hiddenLevel), "!uncovered in this level before")
}

func TestACorrectionKeepsItsRulesThroughEdits(t *testing.T) {
	b := newBench(t)
	viewer := b.handle(b.tapped(b.say("/solve ball\n"+tiny), "Step by step"))
	b.handle(b.tapped(viewer, "Mine looks different"))
	sent := b.said("blue red\nred blue\n*")
	b.want(sent, "Ball rules")
	b.want(b.edited(sent, "blue red\nred blue\n*\n*"), "Ball rules")
	b.want(b.said(tiny), "Water rules")
}

func TestAWinLeavesAloneWhatReplacedItsCard(t *testing.T) {
	b := newBench(t)
	sent := inGroup(b.said("/play " + tiny))
	play := b.tapped(b.handle(sent), "Play")
	win := func(part string) {
		b.say("/start " + play.Data)
		b.want(b.said("1 3, 2 1, 2 3"), "Solved in 3 moves", part)
	}
	win("Best results")
	b.handle(b.edited(sent, "/solve "+tiny))
	win("!Best results")
}

func TestOneOfSeveralSolutionsIsDrawnWithoutACount(t *testing.T) {
	set, err := edgematch.Parse("RH RT RH RT\nRH RH RT RT\nRH RT RT RT\nRH RH RH RT")
	if err != nil {
		t.Fatal(err)
	}
	b := newBench(t)
	var first solver.Puzzle
	b.tamper = func(r *solver.Result) (err error) { first, err = set.Apply(r.Solutions[0]); return err }
	reply := b.want(b.said(set.String()), "Solution 1 of 60")[0]
	if want, err := render.Frame(first, nil, render.Options{}); err != nil || !bytes.Equal(reply.Files[0].Data, want) {
		t.Errorf("the picture is not of the first solution alone (%v)", err)
	}
	if !strings.Contains(textOf([]message.Reply{reply}), first.String()) {
		t.Error("the solution's rows are not spelt out")
	}
}

func TestAGroupSeesNoMovesUnfolded(t *testing.T) {
	b := newBench(t)
	for _, block := range b.want(inGroup(b.said("/solve 7#|#@-$-.#|7#")), "rRR")[0].Blocks {
		if strings.Contains(block.Text, "rRR") && block.Style != message.Folded {
			t.Errorf("the moves to copy have the style %q", block.Style)
		}
	}
}

package chat

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A phone runs a game with hidden cells and curtains, written from the manual and
// not on the solver's rules. Tubes list their cells from the bottom.
type phone struct {
	level   colorsort.Draft
	along   bool
	tubes   [][]phoneCell
	curtain []string
}

type phoneCell struct {
	color   string
	covered bool
}

func (p *phone) restart() {
	p.tubes, p.curtain = nil, nil
	for _, tube := range p.level.Tubes {
		var cells []phoneCell
		for _, color := range slices.Backward(tube.Colors) {
			cells = append(cells, phoneCell{color, true})
		}
		p.tubes, p.curtain = append(p.tubes, cells), append(p.curtain, tube.Barrier.Until.Color)
	}
	p.settle()
}

func (p *phone) finished(t int) bool {
	tube := p.tubes[t]
	return len(tube) == p.level.Height && p.curtain[t] == "" && !slices.ContainsFunc(tube, func(c phoneCell) bool { return c.color != tube[0].color })
}

func (p *phone) settle() {
	for range p.tubes {
		for t, tube := range p.tubes {
			for i := range tube {
				if p.finished(t) || (i == len(tube)-1 || i == p.outlet(t)) && p.curtain[t] == "" {
					tube[i].covered = false
				}
			}
			for other, color := range p.curtain {
				if p.finished(t) && color == tube[0].color {
					p.curtain[other] = ""
				}
			}
		}
	}
}

func (p *phone) top(t int) string { return p.tubes[t][len(p.tubes[t])-1].color }

// outlet is the index of the cell that leaves a tube next, and next is its colour.
func (p *phone) outlet(t int) int {
	if p.level.Drain {
		return 0
	}
	return len(p.tubes[t]) - 1
}

func (p *phone) next(t int) string { return p.tubes[t][p.outlet(t)].color }

func (p *phone) pour(from, to int) bool {
	if len(p.tubes[from]) == 0 || len(p.tubes[to]) == p.level.Height || p.curtain[from]+p.curtain[to] != "" || p.finished(from) ||
		len(p.tubes[to]) > 0 && p.top(to) != p.next(from) {
		return false
	}
	for color := p.next(from); len(p.tubes[from]) > 0 && p.next(from) == color && len(p.tubes[to]) < p.level.Height; {
		at := p.outlet(from)
		if p.tubes[from][at].covered && !p.along {
			break
		}
		p.tubes[from], p.tubes[to] = slices.Delete(p.tubes[from], at, at+1), append(p.tubes[to], phoneCell{color: color})
	}
	p.settle()
	return true
}

func (p *phone) solved() bool {
	for t, tube := range p.tubes {
		if len(tube) > 0 && !p.finished(t) {
			return false
		}
	}
	return true
}

// screen is what the phone shows, as a person would type it.
func (p *phone) screen() string {
	var lines []string
	if p.level.Drain {
		lines = []string{"rules: drain"}
	}
	for t, tube := range p.tubes {
		words := slices.Repeat([]string{"*"}, p.level.Height-len(tube))
		for _, cell := range slices.Backward(tube) {
			if words = append(words, cell.color); cell.covered {
				words[len(words)-1] = "?"
			}
		}
		if p.curtain[t] != "" {
			words = append(words, "[closed until "+p.curtain[t]+"]")
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

var (
	pourInText   = regexp.MustCompile(`\((\d\d)\) -> \((\d\d)\)(?: ×(\d+))?`)
	askedInText  = regexp.MustCompile(`(?:top|bottom) of tube (\d+)\?`)
	severalAsked = regexp.MustCompile(`ook at tubes ([\d, and]+)\.`)
)

func number(s string) int {
	n, _ := strconv.Atoi(s)
	return n - 1
}

func poursIn(text string) (pours [][]string) {
	for _, step := range pourInText.FindAllStringSubmatch(text, -1) {
		pours = append(pours, slices.Repeat([][]string{step}, max(1, number(step[3])+1))...)
	}
	return pours
}

func hasButton(replies []message.Reply, label string) bool {
	return slices.ContainsFunc(slices.Concat(replies[0].Buttons...), func(b message.Button) bool { return b.Label == label })
}

// finishLevel plays a level as a person would who answers in one way: by "taps", in a
// "message" or with the whole "board". It returns how often they restarted.
func finishLevel(t *testing.T, p *phone, way string) (restarts int) {
	b := newBench(t)
	p.restart()
	replies := b.say(p.screen())
	// expected is how many cells the bot has in each tube that it asks about.
	expected := map[int]int{}
	for turn := 0; turn < 100; turn++ {
		text := textOf(replies)
		if p.along && hasButton(replies, "They pour together") {
			replies = b.handle(b.tapped(replies, "They pour together"))
			continue
		}
		for _, pour := range poursIn(text) {
			from, to := number(pour[1]), number(pour[2])
			expected[from] = len(p.tubes[from]) - 1
			for tube := p.tubes[from]; expected[from] > 0 && tube[expected[from]-1] == (phoneCell{color: p.next(from)}); {
				expected[from]--
			}
			if p.finished(from) && hasButton(replies, fmt.Sprintf("Tube %d is finished", from+1)) {
				break
			} else if !p.pour(from, to) {
				t.Fatalf("the game refuses %s in\n%s\nafter:\n%s", pour[0], p.screen(), text)
			}
		}
		unforeseen := -1
		for tube := range p.tubes {
			if p.finished(tube) && hasButton(replies, fmt.Sprintf("Tube %d is finished", tube+1)) {
				unforeseen = tube
			}
		}
		switch asked := askedInText.FindStringSubmatch(text); {
		case p.solved():
			return restarts
		case unforeseen < 0 && strings.Contains(text, "Restart the level in your game"):
			p.restart()
			replies, restarts = b.say("restart"), restarts+1
		case way == "board" || p.along:
			// Only the board says for sure how many cells went along.
			if asked != nil && way != "board" && unforeseen < 0 && len(p.tubes[number(asked[1])]) == expected[number(asked[1])] {
				replies = b.say(p.next(number(asked[1])))
			} else {
				replies = b.say(p.screen())
			}
		case unforeseen >= 0:
			replies = b.handle(b.tapped(replies, fmt.Sprintf("Tube %d is finished", unforeseen+1)))
		case hasButton(replies, "None is finished"):
			replies = b.handle(b.tapped(replies, "None is finished"))
		case asked == nil:
			t.Fatalf("no way on from\n%s\nafter:\n%s", p.screen(), text)
		case way == "message" && severalAsked.MatchString(text):
			var colors []string
			for _, tube := range regexp.MustCompile(`\d+`).FindAllString(severalAsked.FindStringSubmatch(text)[1], -1) {
				colors = append(colors, p.next(number(tube)))
			}
			replies = b.say(strings.Join(colors, ", "))
		case way == "taps" && strings.Contains(fmt.Sprint(replies[0].Buttons), " "+p.next(number(asked[1]))+" "):
			replies = b.handle(b.tapped(replies, p.next(number(asked[1]))))
		default:
			replies = b.say(p.next(number(asked[1])))
		}
	}
	t.Fatalf("the level does not end:\n%s\nafter:\n%s", p.screen(), textOf(replies))
	return restarts
}

// A player who restarts at each dead end must finish, and is never given a step
// that the game refuses.
func TestHiddenLevelsAreFinishedThroughDeadEnds(t *testing.T) {
	levels, restarts := 6, 0
	if testing.Short() {
		levels = 1
	}
	levels = *moreLevels + levels
	for seed := range levels {
		obstacles := [][]colorsort.Obstacle{nil, {"curtain"}}[seed%2]
		level, err := colorsort.GenerateWith(t.Context(), colorsort.Size{Colors: 4, Empty: 1, Height: 4}, uint64(seed), obstacles...)
		if err != nil {
			t.Fatal(err)
		}
		for _, along := range []bool{false, true} {
			way := []string{"taps", "message", "board"}[seed/2%3]
			t.Run(fmt.Sprint(seed, way, along), func(t *testing.T) {
				restarts += finishLevel(t, &phone{level: level.Draft(), along: along}, way)
			})
		}
	}
	if restarts == 0 && !testing.Short() {
		t.Error("no level had a dead end")
	}
}

func TestHiddenLevelsThatDrainAreFinished(t *testing.T) {
	for seed := range 3 + *moreLevels {
		level, err := colorsort.GenerateWith(t.Context(), colorsort.Size{Colors: 4, Empty: 2 - seed%2, Height: 4}, uint64(seed), "drain")
		if err != nil {
			t.Fatal(err)
		}
		way := []string{"taps", "message", "board"}[seed%3]
		t.Run(fmt.Sprint(seed, way), func(t *testing.T) { finishLevel(t, &phone{level: level.Draft()}, way) })
	}
}

var moreLevels = flag.Int("levels", 0, "more hidden levels to play")

const threeAtOnce = "purple ? ?\ngrey ? ?\ndarkgreen ? ?\n*\n*\n*"

func TestSeveralColorsInOneMessage(t *testing.T) {
	for text, want := range map[string][]string{
		"gray, Dark Green, violet":      {"Tube 1 showed grey", "Tube 2 showed darkgreen", "Tube 3 showed purple"},
		"gray dark green purple":        {"Tube 2 showed darkgreen", "Tube 3 showed purple"},
		"tube 3 is grey and 1: purple":  {"Tube 3 showed grey", "Tube 1 showed purple", "!Tube 2 showed"},
		"more purple, grey":             {"One more purple left tube 1", "Tube 1 showed grey"},
		"red":                           {"That can't be", "It can be darkgreen, grey or purple"},
		"grey grey grey":                {"all 3 cells of grey", "!showed"},
		"grey, purple, grey, darkgreen": {"I need only 3 colours, for tubes 1, 2 and 3"},
		"undo":                          {"nothing to undo"},
	} {
		b := newBench(t)
		b.want(b.said(threeAtOnce), "look at tubes 1, 2 and 3")
		b.want(b.said(text), want...)
	}
}

func TestAQuestionsLabelsFitTheirRows(t *testing.T) {
	b := newBench(t)
	ev := b.said(strings.ReplaceAll("yellow grey green mint purple purple yellow grey sky green ", " ", " ? ? ?\n") + "*\n*")
	ev.Origin.Can.ButtonRows = 10
	var got []int
	for _, row := range b.handle(ev)[0].Buttons {
		got = append(got, len(row))
	}
	// Six colours, Another colour, More green poured along, and the corrections.
	if want := []int{3, 3, 1, 1, 3}; !slices.Equal(got, want) {
		t.Errorf("the rows have %v buttons, want %v", got, want)
	}
}

func TestAnOlderQuestionErasesNothing(t *testing.T) {
	b := newBench(t)
	first := b.say(hiddenLevel)
	b.want(b.said("pink"), "Tube 1 showed pink")
	b.want(b.said("green"), "Tube 2 showed green")
	again := b.want(b.tapped(first, "green"), "Tube 1 showed green", "!top of tube 2?")
	restarted := b.handle(b.tapped(again, "Restart level"))
	b.want(b.tapped(b.handle(b.tapped(restarted, "Fix")), "As text"), "red ?green ?\ngreen ?green ?")
}

func TestTypedUndoForgetsOneAnswer(t *testing.T) {
	for _, l := range languages.All() {
		b := newBench(t)
		b.say(hiddenLevel)
		b.say("pink")
		b.say("green")
		b.want(b.said(l.Say(say.New("button.undo"))), "top of tube 2?")
		restarted := b.want(b.said(strings.ToLower(l.Say(say.New("button.restart")))), "From the start")
		b.want(b.tapped(b.handle(b.tapped(restarted, "Fix")), "As text"), "red ?pink ?\ngreen ? ?")
	}
}

func TestTheTrueStartOutlastsMidGameBoardsAndFixes(t *testing.T) {
	startOf := func(b *bench, replies []message.Reply, want string) {
		t.Helper()
		restarted := b.want(b.tapped(replies, "Restart level"), "From the start")
		b.want(b.tapped(b.handle(b.tapped(restarted, "Fix")), "As text"), want)
	}
	b := newBench(t)
	b.say(hiddenLevel)
	// The player has made a move of their own.
	own := b.want(b.said("red ? ?\ngreen ? ?\nred ? ?\n* green ?\n* * pink\n*"), "same level")
	startOf(b, own, "red ? ?\ngreen ? ?\nred ? ?\npink ?green ?\n*\n*")

	b = newBench(t)
	b.say(hiddenLevel)
	b.say("pink, pink, green")
	startOf(b, b.say("tube 2 is green ?"), "red ?pink ?\ngreen ?green ?\nred ?green ?\npink ? ?")

	b = newBench(t)
	b.say(hiddenLevel)
	b.want(b.said("pink ? ?\nred ? ?\ngreen ? ?\ngreen ? ?\n*\n*"), "!same level", "!showed")
}

func TestTwoLevelsAreExploredByTurns(t *testing.T) {
	b := newBench(t)
	first, second := b.say(hiddenLevel), b.say(threeAtOnce)
	b.want(b.said("red ? ?\ngreen ? ?\nred ? ?\n* green ?\n* * pink\n*"), "same level")
	b.want(b.said("* grey ?\n* purple ?\n* purple ?\npurple\ngrey\ndarkgreen"), "Tube 1 showed grey", "Tube 3 showed purple")

	for color, question := range map[string][]message.Reply{"pink": first, "darkgreen": second} {
		b.say("x ? ?\ny ? ?\nz ? ?\n*")
		reply := b.said(color)
		reply.AnswersBot, reply.Quoted.Button = true, question[0].Buttons[0][0].Data
		b.want(reply, "Tube 1 showed "+color)
	}
}

func TestALevelFirstSentInMidGameIsNotCalledItsStart(t *testing.T) {
	b := newBench(t)
	b.say("red ? ?\ngreen ? ?\nred ? ?\n* green ?\n* * pink\n*")
	if replies := b.say("pink"); hasButton(replies, "Restart level") {
		t.Error("Restart level is on offer")
	}
	b.want(b.said("restart"), "send me a picture")
	restarted := b.want(b.said(hiddenLevel), "filled in the cells")
	b.want(b.tapped(b.handle(b.tapped(restarted, "Fix")), "As text"), "pink ?green ?")
}

func TestALongRunOfUncoveringStepsHasAViewer(t *testing.T) {
	b := newBench(t)
	asked := b.want(b.said("r g r g r ?\ng r g r g ?\nb b b b b ?\n* [size 6]\n*"), "Uncover a cell")
	viewer := b.handle(b.tapped(asked, "Step by step"))
	for !strings.Contains(textOf(viewer), "What colour appeared") {
		viewer = b.handle(b.tapped(viewer, "Next"))
	}
}

func TestTheCheapestWayOutComesFirst(t *testing.T) {
	b := newBench(t)
	dead := b.want(b.said("r b\nb r\n* [size 1] [fill-only]"), "An extra tube of one cell is enough: then it takes 3 steps.\nWith one more empty tube")
	if first := dead[0].Buttons[0][0]; first.Label != "Add a one-cell tube" || !first.Main {
		t.Errorf("the first button is %+v", first)
	}
	b.want(b.tapped(dead, "Add a one-cell tube"), "Shortest solution: 3 steps", "extra tube of one cell, added")
	b.want(b.tapped(b.say("r b\nb r\n* [closed]"), "Add a tube"), "With tube 3 unlocked", "(03)")

	hidden := b.want(b.said("r g ?\nb r ?\ng b ?\n* [closed]"), "No solution", "go on uncovering")
	b.want(b.tapped(hidden, "Add a tube"), "What colour appeared")
}

func TestSolvingADeadGameSaysHowFarToUndo(t *testing.T) {
	b := newBench(t)
	b.say("/play r b\nb r\n* [size 1] [fill-only]\n*")
	b.want(b.tapped(b.say("1 3"), "Solve from here"), "No solution", "Undo 1 move")
}

package chat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/bot/internal/message"
)

func TestALevelIsPickedByItsNumber(t *testing.T) {
	var collection string
	for n := 1; n <= 12; n++ {
		wall := strings.Repeat("#", n+4)
		collection += fmt.Sprintf("%s\n#@$%s.#\n%s\n\n", wall, strings.Repeat("-", n-1), wall)
	}
	for _, words := range []string{"/solve 12", "/solve #12", "solve 12", "/solve 12 please", "12", "/solve level 12"} {
		if testing.Short() && !strings.Contains(words, "#") {
			continue
		}
		b := newBench(t)
		upload := b.said(words)
		upload.Content.File = &message.Upload{Name: "levels.sok", Data: []byte(collection)}
		b.want(upload, "level 12 of 12", "12 pushes")
		b.want(b.said("/solve 2"), "level 2 of 12", "2 pushes")
		b.want(b.said(words), "level 12 of 12")
		b.want(inGroup(b.said("/solve 2")), "Put a puzzle after")

		b = newBench(t)
		b.want(b.said(words+"\n"+collection), "level 12 of 12")
		b.want(b.said(words+" ```\n"+collection+"```"), "level 12 of 12")
		b.want(replyingTo(b.said("/solve #3 please"), message.Content{Text: collection}, false), "level 3 of 12")
	}
	b := newBench(t)
	b.want(b.said("Level 2\n#####\n#@$.#\n#####\n\nLevel 3\n######\n#@$-.#\n######"), `level 1 of 2, "Level 2"`)
	b.want(b.said("/solve 7"), "there is no level 7")
}

func TestAViewerFollowsItsBoardOrSaysThatItIsOld(t *testing.T) {
	b := newBench(t)
	solution := b.say("a a b\nb b a\n*")
	first, second := b.press(solution, "Step by step"), b.press(solution, "Step by step")
	flipped := b.press(solution, "Flip")
	if edit := flipped[len(flipped)-1]; edit.Slot != second[1].Slot || !strings.Contains(textOf(flipped), "these are its new steps") {
		t.Errorf("the open viewer does not follow:\n%s", textOf(flipped))
	}
	old := b.want(b.tapped(first, "Next"), "these steps are old")
	b.want(b.tapped(old, "New steps"), "1. b (01)", "!old")
}
func TestADoubtfulTextIsShownBeforeAnyVerdict(t *testing.T) {
	b := newBench(t)
	asked := b.want(b.said("red blue\nblue red"), "!No solution")
	if len(asked[0].Files) == 0 {
		t.Errorf("there is no picture with:\n%s", textOf(asked))
	}
	b.want(b.said("/hint"), "!No solution")
}

func TestWhichEndIsUpIsAskedOnce(t *testing.T) {
	b := newBench(t)
	asked := b.want(b.said(`{"tubes": [["a", "a", "b"], ["b", "b", "a"], []]}`), "2 ways", "remember", "!Shortest")
	if n := len(asked[0].Files); n != 2 {
		t.Errorf("there are %d pictures of two readings", n)
	}
	b.press(asked, "Reading 1")
	flipped := map[bool]string{true: "y x x / x y y / *", false: "x x y / y y x / *"}
	bottomFirst := strings.HasPrefix(b.latest().Position.Text, "b")

	const next = `{"tubes": [["x", "x", "y"], ["y", "y", "x"], []]}`
	solved := b.say(next)
	b.wantSolved(flipped[bottomFirst])
	b.press(solved, "Flip")
	b.say(next)
	b.wantSolved(flipped[!bottomFirst])
}

package deliver

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// fenced counts as a platform does whose markup takes room.
func fenced(b message.Block) int {
	if b.Style == message.Code {
		return platform.Units(b.Text) + 4
	}
	return platform.Units(b.Text)
}

func describe(parts []part) string {
	var messages []string
	for _, p := range parts {
		var words []string
		for _, b := range p.blocks {
			words = append(words, strings.ReplaceAll(b.Text, "\n", "/"))
		}
		for _, f := range p.files {
			words = append(words, "["+f.Name+"]")
		}
		if p.buttons != nil {
			words = append(words, "(buttons)")
		}
		messages = append(messages, strings.Join(words, " "))
	}
	return strings.Join(messages, " | ")
}

func TestLayout(t *testing.T) {
	limits := platform.Limits{Text: 20, Caption: 10, Files: 1, Size: fenced}
	steps := func(n int) message.Block {
		return message.Block{Text: strings.TrimSuffix(strings.Repeat("stepstep\n", n), "\n"), FileName: "txt"}
	}
	for _, c := range []struct {
		action       message.Action
		blocks       []message.Block
		want, asText string
	}{
		{message.Post, nil, "[a] | [b] (buttons)", "(I'm not allowed to  | attach files here.) (buttons)"},
		{message.Post, []message.Block{{Text: "short"}}, "short [a] (buttons) | [b]", "short (buttons)"},
		{message.Post, []message.Block{steps(2)}, "stepstep/stepstep (buttons) | [a] | [b]", "stepstep/stepstep (buttons)"},
		{message.Post, []message.Block{steps(3)}, "stepstep/stepstep | stepstep [a] (buttons) | [b]", "stepstep/stepstep | stepstep (buttons)"},
		{message.Post, []message.Block{{Text: "Solved"}, steps(7)}, "Solved [a] (buttons) | [b] | [txt]",
			"Solved stepstep | stepstep/stepstep | stepstep/stepstep | stepstep/stepstep (buttons)"},
		{message.Post, []message.Block{{Text: "Copy this:"}, {Style: message.Code, Text: "ab\ncd\nef\ngh"}},
			"Copy this: | ab/cd/ef/gh (buttons) | [a] | [b]", "Copy this: | ab/cd/ef/gh (buttons)"},
		{message.Update, []message.Block{steps(7)}, "stepstep … [a] (buttons)", "stepstep … (buttons)"},
	} {
		reply := message.Reply{Action: c.action, Blocks: c.blocks, Files: []message.File{{Name: "a"}, {Name: "b"}}, Buttons: [][]message.Button{{{}}}}
		parts := layout(reply, limits)
		if got := describe(parts); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
		if got := describe(withoutFiles(parts, 0, c.action, whyNoFiles(message.Reply{}, false), limits)); got != c.asText {
			t.Errorf("without files:\ngot  %s\nwant %s", got, c.asText)
		}
	}
}

func TestFoldedStepsStayHiddenAsAFile(t *testing.T) {
	for style, want := range map[message.Style]bool{message.Plain: false, message.Folded: true} {
		steps := message.Block{Style: style, Text: strings.Repeat("step\n", 100), FileName: "steps.txt"}
		parts := layout(message.Reply{Action: message.Post, Blocks: []message.Block{steps}}, platform.Limits{Text: 20, Files: 1, Size: fenced})
		if got := parts[0].files[0].Spoiler; got != want {
			t.Errorf("%q steps are a spoiler: %t", style, got)
		}
	}
}

func TestLayoutKeepsToTheLimitsAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limits := platform.Limits{Text: rapid.IntRange(30, 90).Draw(t, "text"), Files: rapid.IntRange(1, 3).Draw(t, "files"), Size: fenced}
		limits.Caption = rapid.IntRange(10, limits.Text).Draw(t, "caption")
		reply := message.Reply{
			Action: rapid.SampledFrom([]message.Action{message.Post, message.Update}).Draw(t, "action"),
			Files:  make([]message.File, rapid.IntRange(0, 4).Draw(t, "pictures")),
		}
		for range rapid.IntRange(0, 4).Draw(t, "blocks") {
			reply.Blocks = append(reply.Blocks, message.Block{
				Style: rapid.SampledFrom([]message.Style{message.Plain, message.Code, message.Folded}).Draw(t, "style"),
				Text:  rapid.StringOfN(rapid.RuneFrom([]rune("abcdefé🔴 \n")), 0, 100, -1).Draw(t, "words"),
			})
		}
		styled := func(blocks []message.Block) (letters []string) {
			for _, b := range blocks {
				for _, r := range strings.Join(strings.Fields(b.Text), "") {
					letters = append(letters, fmt.Sprint(b.Style, string(r)))
				}
			}
			return letters
		}
		parts := layout(reply, limits)
		var shown []string
		files := 0
		for _, p := range parts {
			room := limits.Text
			if len(p.files) > 0 {
				room = limits.Caption
			}
			broken := slices.ContainsFunc(p.blocks, func(b message.Block) bool { return !utf8.ValidString(b.Text) })
			if broken || size(p.blocks, limits) > room || len(p.files) > limits.Files {
				t.Fatalf("a part breaks the limits: %s", describe(parts))
			}
			shown, files = append(shown, styled(p.blocks)...), files+len(p.files)
		}
		want := styled(reply.Blocks)
		if cut := slices.Index(shown, ellipsis); cut >= 0 && (reply.Action == message.Update || len(parts) >= maxMessages) {
			shown, want = shown[:cut], want[:cut]
		}
		if !slices.Equal(shown, want) || reply.Action == message.Post && files != len(reply.Files) || reply.Action == message.Update && len(parts) != 1 {
			t.Fatalf("got %s", describe(parts))
		}
	})
}

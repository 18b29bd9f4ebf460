package telegram

import (
	"strings"
	"testing"
	"unicode/utf8"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	at "github.com/unstuck/unstuck/bot/internal/platform/adaptertest"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

func me() tgbotapi.User { return tgbotapi.User{ID: 1, UserName: faketelegram.BotName} }

// What is typed goes through the fake's client, which swallows markup.
func TestTypedTextIsRestored(t *testing.T) {
	rig, _ := start(t)
	ann := rig.Private("ann")
	const same = "="
	for _, c := range []struct{ typed, command, text, restored string }{
		{"#######\n#** **#", "", "#######\n# #", same},
		{"🔴🔵 **a** __b__ ~~c~~ ||d||", "", "🔴🔵 a b c d", same},
		{"/solve\n  ####\n#**$**@#", "solve", "  ####\n#$@#", "  ####\n#**$**@#"},
		{"/SOLVE@Unstuck_Test_Bot r g", "solve", "r g", ""},
		{"/solve🔴🔵", "solve", "🔴🔵", ""},
		{"@unstuck_test_bot /fast  \n r g", "fast", " r g", ""},
		{"r g @unstuck_test_bot\ng r", "", "r g\ng r", ""},
		{"ask @unstuck_test_bot2", "", "ask @unstuck_test_bot2", ""},
		{"/ r g", "", "/ r g", ""},
		{"```\n  ###\n#** **#\n```", "", same, ""},
		{"/solve ```#####\n#@$.#\n#####```", "solve", "```\n#####\n#@$.#\n#####\n```", ""},
		{"```rgby\nybgr\n*```", "", "```\nrgby\nybgr\n*\n```", ""},
		{"```text\nrgby\nybgr```", "", "```\nrgby\nybgr\n```", ""},
		{"```python\nr g\ng r```", "", "```\nr g\ng r\n```", ""},
		{"try `r g / g r / *` please", "", "try \n```\nr g / g r / *\n```\n please", ""},
		{"`#####`\n`#@$.#`", "", "```\n#####\n#@$.#\n```", ""},
		{"r `g`\n`g` r", "", "r g\ng r", ""},
		{"`/show CODE`", "show", "CODE", ""},
	} {
		ann.Say(c.typed)
		ev := rig.Next()
		want := message.Content{Text: strings.ReplaceAll(c.text, same, c.typed), Typed: strings.ReplaceAll(c.restored, same, c.typed)}
		at.Equal(t, c.typed, []any{ev.Command, ev.Content}, []any{c.command, want})
	}
}

func TestNestedMarkersAndNamelessMentions(t *testing.T) {
	self := me()
	got := readText("Bot abc", []tgbotapi.MessageEntity{
		{Type: "italic", Offset: 4, Length: 1},
		{Type: "bold", Offset: 0, Length: 7},
		{Type: "spoiler", Offset: 5, Length: 2},
		{Type: "text_mention", Offset: 0, Length: 3, User: &self},
	}, self)
	at.Equal(t, "reading", got, reading{Content: message.Content{Text: "abc", Typed: "**__a__||bc||**"}, addressed: true})
}

func FuzzReadText(f *testing.F) {
	f.Add("/solve@unstuck_test_bot 🔴 a\n b", "####", []byte{0, 24, 3, 4, 0, 40, 5, 26, 1, 6, 2, 2})
	f.Add("@unstuck_test_bot @unstuck_test_bot", "", []byte{1, 255, 3, 3, 1, 255})
	kinds := []string{"bold", "italic", "strikethrough", "spoiler", "pre", "code", "text_mention", "url"}
	f.Fuzz(func(t *testing.T, text, language string, layout []byte) {
		text, language = strings.ToValidUTF8(text, ""), strings.ToValidUTF8(language, "")
		self := me()
		var entities []tgbotapi.MessageEntity
		for ; len(layout) >= 3; layout = layout[3:] {
			entities = append(entities, tgbotapi.MessageEntity{
				Type: kinds[int(layout[0])%len(kinds)], Offset: int(int8(layout[1])), Length: int(int8(layout[2])), Language: language, User: &self,
			})
		}
		r := readText(text, entities, self)
		if !utf8.ValidString(r.Text) || !utf8.ValidString(r.Typed) {
			t.Fatalf("a character was cut in two: %+v", r)
		}
		without := func(characters, s string) string {
			return strings.Map(func(r rune) rune {
				if strings.ContainsRune(characters, r) {
					return -1
				}
				return r
			}, s)
		}
		if r.Typed != "" && without("*_~|", r.Typed) != without("*_~|", r.Text) {
			t.Fatalf("more than markers differ: %+v", r)
		}
		if r.command == "" && !r.addressed && language == "" && without("`\n", r.Text) != without("`\n", text) {
			t.Fatalf("more than fences differ: %+v", r)
		}
	})
}

func FuzzHTML(f *testing.F) {
	f.Add(at.Hostile, at.Hostile, uint8(0b0111))
	f.Add(strings.Repeat("@someone a.bc ", 60), "/help@unstuck_test_bot", uint8(0b1001))
	styles := []message.Style{message.Plain, message.Bold, message.Code, message.Folded}
	f.Fuzz(func(t *testing.T, first, second string, style uint8) {
		blocks := []message.Block{{Style: styles[style%4], Text: first}, {Style: styles[style/4%4], Text: second}}
		shown, err := faketelegram.Show(toHTML(blocks, faketelegram.BotName))
		if err != nil {
			t.Fatal(err)
		}
		want := strings.ToValidUTF8(first+"\n"+second, "\uFFFD")
		if strings.ReplaceAll(shown.Text, joiner, "") != strings.ReplaceAll(want, joiner, "") {
			t.Fatalf("shown as %q", shown.Text)
		}
		if size := blockSize(blocks[0]) + 1 + blockSize(blocks[1]); platform.Units(shown.Text) > size {
			t.Fatalf("%q is longer than its size, %d", shown.Text, size)
		}
	})
}

func TestOnlyTheBotsOwnCommandsStayLive(t *testing.T) {
	got := toHTML([]message.Block{{Text: "/help /solve@me @me /ban /solve@other a.com 1. r (04) -> (05) and/or"}}, "me")
	at.Equal(t, "HTML", got, "/help /solve@me @me <code>/ban</code> <code>/solve@other</code> <code>a.com</code> 1. r (04) -&gt; (05) and/or")
}

package telegram

import (
	"regexp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	// maxShields keeps a message under the 100 entities that Telegram honours.
	maxShields = 40
	// joiner is invisible, and stops Telegram from recognising what it is in.
	joiner = "\u2060"
)

var (
	// livePattern finds what Telegram would turn into a link, a command or a
	// mention, whatever the markup around it.
	livePattern = regexp.MustCompile(`[A-Za-z]+://\S+|[\pL\pN][\pL\pN_.-]*\.\pL{2,}|\B/\w+(?:@\w+)?|@\w{3,}`)
	escaper     = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	breaker     = strings.NewReplacer("@", "@"+joiner, "/", "/"+joiner, ".", "."+joiner)
)

// blockSize is the most that a block's text can take once its markup is parsed.
func blockSize(b message.Block) int {
	size := platform.Units(b.Text)
	if b.Style != message.Code {
		for _, m := range findLive(b.Text) {
			live := b.Text[m[0]:m[1]]
			size += strings.Count(live, "@") + strings.Count(live, "/") + strings.Count(live, ".")
		}
	}
	return size
}

func findLive(text string) [][]int {
	// Step lists are long, and rarely worth the pattern's time.
	suspect := strings.ContainsAny(text, "@/")
	for i := 0; i+1 < len(text) && !suspect; i++ {
		suspect = text[i] == '.' && text[i+1] >= 'A'
	}
	if !suspect {
		return nil
	}
	return livePattern.FindAllStringIndex(text, -1)
}

// An htmlWriter writes blocks as Telegram's HTML.
type htmlWriter struct {
	strings.Builder
	bot     string
	shields int
}

// toHTML returns markup that shows the blocks' text as it is. Only the bot's
// own name and commands stay tappable.
func toHTML(blocks []message.Block, bot string) string {
	w := htmlWriter{bot: bot}
	for i, b := range blocks {
		if i > 0 {
			w.WriteByte('\n')
		}
		switch {
		case strings.TrimSpace(b.Text) == "":
			w.WriteString(b.Text)
		case b.Style == message.Code && strings.Contains(b.Text, "\n"):
			w.element("pre", b.Text)
		case b.Style == message.Code:
			w.element("code", b.Text) // One tap copies it.
		case b.Style == message.Bold:
			w.prose("b", b.Text)
		case b.Style == message.Folded:
			w.WriteString("<blockquote expandable>")
			w.prose("", b.Text)
			w.WriteString("</blockquote>")
		default:
			w.prose("", b.Text)
		}
	}
	return w.String()
}

// element writes text within a tag, or bare if the tag is empty.
func (w *htmlWriter) element(tag, text string) {
	text = escaper.Replace(strings.ToValidUTF8(text, "\uFFFD"))
	if tag != "" && text != "" {
		text = "<" + tag + ">" + text + "</" + tag + ">"
	}
	w.WriteString(text)
}

// prose writes text, and shields its live parts as code, where Telegram
// recognises nothing. Code may not lie within bold, so the tag breaks off.
func (w *htmlWriter) prose(tag, text string) {
	var pending strings.Builder
	done := 0
	for _, m := range findLive(text) {
		live := text[m[0]:m[1]]
		if w.isOwn(live) {
			continue
		}
		pending.WriteString(text[done:m[0]])
		done = m[1]
		if w.shields++; w.shields > maxShields {
			pending.WriteString(breaker.Replace(live))
			continue
		}
		w.element(tag, pending.String())
		w.element("code", live)
		pending.Reset()
	}
	w.element(tag, pending.String()+text[done:])
}

func (w *htmlWriter) isOwn(live string) bool {
	command, bot, named := strings.Cut(live, "@")
	if named && !strings.EqualFold(bot, w.bot) {
		return false
	}
	return command == "" || command == "/start" ||
		slices.ContainsFunc(message.Commands(), func(c message.Command) bool { return command == "/"+c.Name })
}

// plainText joins blocks for the places that take no markup.
func plainText(blocks []message.Block) string {
	lines := make([]string, len(blocks))
	for i, b := range blocks {
		lines[i] = b.Text
	}
	return strings.ToValidUTF8(strings.Join(lines, "\n"), "\uFFFD")
}

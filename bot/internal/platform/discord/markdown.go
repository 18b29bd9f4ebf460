package discord

import (
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// breakMark is a zero-width space, for where a backslash would not be honoured.
const breakMark = "\u200b"

func toMarkdown(blocks []message.Block) string {
	lines := make([]string, len(blocks))
	for i, b := range blocks {
		lines[i] = blockMarkdown(b)
	}
	return strings.Join(lines, "\n")
}

func blockMarkdown(b message.Block) string {
	text := strings.ToValidUTF8(b.Text, "\uFFFD")
	switch {
	case strings.TrimSpace(text) == "":
		return text
	case b.Style == message.Code:
		for strings.Contains(text, "```") {
			text = strings.ReplaceAll(text, "```", "``"+breakMark+"`")
		}
		return "```\n" + text + "\n```"
	case b.Style == message.Bold:
		return "**" + escape(text) + "**"
	case b.Style == message.Folded && strings.HasSuffix(text, "|"):
		// A spoiler ends at the first two bars, escaped or not.
		return "||" + escape(text) + breakMark + "||"
	case b.Style == message.Folded:
		return "||" + escape(text) + "||"
	}
	return escape(text)
}

// escape puts a backslash before what Discord would take as markup, and before
// little else, so that "1. red (04) -> (05)" reads the same in notifications
// and when copied.
func escape(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	lineStart := true
	for i := range len(text) {
		c := text[i]
		if isMarkup(c, text[i+1:], lineStart) {
			b.WriteByte('\\')
		}
		b.WriteByte(c)
		lineStart = c == '\n' || lineStart && (c == ' ' || c == '\t') || c == ' ' && endsInNumber(text[:i])
	}
	return b.String()
}

// unescape drops the backslashes with which people keep a puzzle's symbols from
// becoming markup. They show only within code.
func unescape(text string) string {
	if strings.Contains(text, "`") {
		return text
	}
	return strings.NewReplacer(`\*`, "*", `\_`, "_", `\#`, "#", `\-`, "-", `\|`, "|").Replace(text)
}

func isMarkup(c byte, rest string, lineStart bool) bool {
	switch c {
	case '\\', '*', '_', '~', '|', '`', '[':
		return true
	case '#', '>', '-': // Headings, quotes, lists and small print.
		return lineStart
	case '<': // Mentions, emoji, times and links.
		return rest != "" && rest[0] != ' '
	case '@':
		return strings.HasPrefix(rest, "everyone") || strings.HasPrefix(rest, "here")
	case '.': // Invitations, which need no scheme to become a card.
		return strings.HasPrefix(rest, "gg/") || strings.HasPrefix(rest, "com/invite/")
	case ':': // Addresses, and emoji by name.
		name := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz0123456789_+-")
		return strings.HasPrefix(rest, "//") || len(name) < len(rest) && strings.HasPrefix(name, ":")
	}
	return false
}

// endsInNumber reports whether text ends like "12.", after which a list's item
// begins as a line does.
func endsInNumber(text string) bool {
	n := len(text)
	return n >= 2 && text[n-1] == '.' && text[n-2] >= '0' && text[n-2] <= '9'
}

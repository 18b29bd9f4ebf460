package fakediscord

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The rules follow the client's: it tries each at every position, in order.
var (
	codeBlock = regexp.MustCompile("^```(?:[a-z0-9_+.#-]*\n)?((?s).+?)\n?```")
	spoiler   = regexp.MustCompile(`^\|\|((?s).+?)\|\|`)
	bold      = regexp.MustCompile(`^\*\*((?s)(?:\\.|[^\\])+?)\*\*`)
	// stray is markup that the bot has no use for, and so must be someone's text.
	stray     = regexp.MustCompile("^(?:[*_`]|~~|\\|\\||<[@#:/at]|<https?:|@everyone|@here|https?://|\\[.*\\]\\(|:[a-z0-9_+-]+:)")
	strayLine = regexp.MustCompile(`^ *(?:#{1,3} |-# |>|- )`)
)

// Show returns what people see of a message's content, or why it must not be sent.
func Show(content string) (fake.Message, error) {
	var m fake.Message
	text, err := render(content, &m)
	m.Text = text
	return m, err
}

func render(content string, m *fake.Message) (string, error) {
	var out strings.Builder
	for i := 0; i < len(content); {
		rest := content[i:]
		if (i == 0 || content[i-1] == '\n') && strings.IndexByte(" #->", rest[0]) >= 0 && strayLine.MatchString(rest) {
			return "", fmt.Errorf("a line starts with markup: %.20q", rest)
		}
		if rest[0] == '\\' && len(rest) > 1 && strings.IndexByte(punctuation, rest[1]) >= 0 {
			out.WriteByte(rest[1])
			i += 2
			continue
		}
		if strings.IndexByte("`|*_~<@h[:", rest[0]) < 0 {
			out.WriteByte(rest[0])
			i++
			continue
		}
		text, length, err := renderSpan(rest, m)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
		i += length
	}
	return visible(out.String()), nil
}

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// renderSpan renders the markup at the start of rest, or else one byte.
func renderSpan(rest string, m *fake.Message) (text string, length int, err error) {
	if span := codeBlock.FindStringSubmatch(rest); span != nil {
		m.Code = append(m.Code, visible(span[1]))
		return span[1], len(span[0]), nil
	}
	if span := bold.FindStringSubmatch(rest); span != nil {
		text, err = render(span[1], m)
		return text, len(span[0]), err
	}
	if span := spoiler.FindStringSubmatch(rest); span != nil {
		text, err = render(span[1], m)
		if m.Folded != "" {
			m.Folded += "\n"
		}
		m.Folded += text
		return text, len(span[0]), err
	}
	if stray.MatchString(rest) {
		return "", 0, fmt.Errorf("text would become markup: %.20q", rest)
	}
	return rest[:1], 1, nil
}

func visible(text string) string { return strings.ReplaceAll(text, "\u200b", "") }

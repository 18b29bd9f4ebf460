package faketelegram

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

var (
	htmlTag = regexp.MustCompile(`^<(/?)([a-z-]+)( expandable)?>`)
	mention = regexp.MustCompile(`\B@\w{4,32}`)
	command = regexp.MustCompile(`\B/\w+(?:@\w+)?`)
	// typedMarkup is what a client turns into entities: a fence, or a pair of
	// markers within a line.
	typedMarkup = regexp.MustCompile("(?s:```(?:(\\S+)\\n|\\n)?(.+?)\\n?```)|`([^`\\n]+)`|" +
		`\*\*(.+?)\*\*|__(.+?)__|~~(.+?)~~|\|\|(.+?)\|\|`)
)

// An entity is placed by bytes.
type entity struct {
	kind, language string
	start, end     int
}

func (e entity) isCode() bool { return e.kind == "code" || e.kind == "pre" }

// A formatted is text without markup, and the entities that the markup became.
type formatted struct {
	text     string
	entities []entity
}

// Show returns what people see of a message's HTML, or why it must not be sent.
func Show(markup string) (fake.Message, error) {
	f, err := checkHTML(markup)
	if err != nil {
		return fake.Message{}, err
	}
	return f.content(false).Message, nil
}

func checkHTML(markup string) (formatted, error) {
	f, err := parseHTML(markup)
	if len(f.entities) > 100 {
		return f, fmt.Errorf("only 100 of the %d entities would count", len(f.entities))
	}
	if name := f.pings(); name != "" {
		return f, fmt.Errorf("the text would notify %s", name)
	}
	return f, err
}

// parseHTML is stricter than Telegram: it takes only the tags that the bot has
// a use for, and no bare <, > or &.
func parseHTML(markup string) (formatted, error) {
	if !utf8.ValidString(markup) {
		return formatted{}, errors.New("text must be encoded in UTF-8")
	}
	kinds := map[string]string{"b": "bold", "code": "code", "pre": "pre", "blockquote": "blockquote"}
	escapes := map[string]string{"&lt": "<", "&gt": ">", "&amp": "&", "&quot": `"`}
	var f formatted
	var text strings.Builder
	var open []int
	for i := strings.IndexAny(markup, "<>&"); i >= 0; i = strings.IndexAny(markup, "<>&") {
		text.WriteString(markup[:i])
		markup = markup[i:]
		if name, rest, ok := strings.Cut(markup, ";"); ok && escapes[name] != "" {
			text.WriteString(escapes[name])
			markup = rest
			continue
		}
		tag := htmlTag.FindStringSubmatch(markup)
		if tag == nil || kinds[tag[2]] == "" {
			return formatted{}, fmt.Errorf("unexpected %.20q", markup)
		}
		markup = markup[len(tag[0]):]
		kind, closing := kinds[tag[2]], tag[1] != ""
		var inner *entity
		if len(open) > 0 {
			inner = &f.entities[open[len(open)-1]]
		}
		switch {
		case closing && inner != nil && strings.HasSuffix(inner.kind, kind):
			inner.end, open = text.Len(), open[:len(open)-1]
		case closing || inner != nil && (!strings.HasSuffix(inner.kind, "blockquote") || kind == "blockquote"):
			return formatted{}, fmt.Errorf("%s is out of place", tag[0])
		default:
			if tag[3] != "" {
				kind = "expandable_" + kind
			}
			open, f.entities = append(open, len(f.entities)), append(f.entities, entity{kind: kind, start: text.Len()})
		}
	}
	if len(open) > 0 {
		return f, errors.New("a tag is not closed")
	}
	f.text = text.String() + markup
	return f, nil
}

// parseTyped does to text what a phone's client and the server do on sending it.
func parseTyped(typed string) formatted {
	typed = strings.TrimSpace(strings.ReplaceAll(typed, "\t", " "))
	kinds := []string{2: "pre", "code", "bold", "italic", "strikethrough", "spoiler"}
	var f formatted
	done := 0
	for _, m := range typedMarkup.FindAllStringSubmatchIndex(typed, -1) {
		f.text += typed[done:m[0]]
		done = m[1]
		group := 2
		for m[2*group] < 0 {
			group++
		}
		e := entity{kind: kinds[group], start: len(f.text)}
		if m[2] >= 0 {
			e.language = typed[m[2]:m[3]]
		}
		f.text += typed[m[2*group]:m[2*group+1]]
		e.end = len(f.text)
		f.entities = append(f.entities, e)
	}
	f.text += typed[done:]
	f.entities = append(f.entities, f.detect("bot_command", command)...)
	f.entities = append(f.entities, f.detect("mention", mention)...)
	return f
}

// detect finds what Telegram recognises without markup, which is never in code.
func (f formatted) detect(kind string, pattern *regexp.Regexp) []entity {
	var found []entity
	for _, m := range pattern.FindAllStringIndex(f.text, -1) {
		if !slices.ContainsFunc(f.entities, func(e entity) bool { return e.isCode() && e.start < m[1] && m[0] < e.end }) {
			found = append(found, entity{kind: kind, start: m[0], end: m[1]})
		}
	}
	return found
}

// pings returns a name, other than the bot's, that the text mentions.
func (f formatted) pings() string {
	if !strings.Contains(f.text, "@") {
		return ""
	}
	for _, e := range f.detect("mention", mention) {
		if name := f.text[e.start:e.end]; !strings.EqualFold(name, "@"+BotName) {
			return name
		}
	}
	return ""
}

func (f formatted) content(isCaption bool) content {
	c := content{Message: fake.Message{Text: f.text}, fields: object{}}
	var folded []string
	var entities []object
	for _, e := range f.entities {
		part := f.text[e.start:e.end]
		if e.isCode() {
			c.Code = append(c.Code, part)
		} else if e.kind == "expandable_blockquote" {
			folded = append(folded, part)
		}
		wire := object{"type": e.kind, "offset": fake.Length(f.text[:e.start]), "length": fake.Length(part)}
		if e.language != "" {
			wire["language"] = e.language
		}
		entities = append(entities, wire)
	}
	c.Folded = strings.Join(folded, "\n")
	textField, entitiesField := "text", "entities"
	if isCaption {
		textField, entitiesField = "caption", "caption_entities"
	}
	if f.text != "" {
		c.fields[textField] = f.text
	}
	if entities != nil {
		c.fields[entitiesField] = entities
	}
	return c
}

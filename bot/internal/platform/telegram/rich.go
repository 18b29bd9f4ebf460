package telegram

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// A pasted list or table can arrive as a rich message, which has blocks and no
// text. Here it is written out as text with entities, like any other message.

// emptyMark stands for an item or a cell with nothing in it, which would
// otherwise vanish.
const emptyMark = "*"

type richMessage struct{ Blocks []richBlock }

// A richBlock has the fields of every kind of block, and of a list's item. So a
// kind that is newer than this code still gives its text.
type richBlock struct {
	Type                   string
	Text, Summary, Caption richText
	Expression             string
	// Language is that of preformatted text, and Size a heading's level.
	Language string
	Size     int
	// Label is a list item's bullet or number.
	Label         string
	Blocks, Items []richBlock
	Cells         [][]richCell
	Photo         []tgbotapi.PhotoSize
	Document      *tgbotapi.Document
}

type richCell struct{ Text richText }

// A richText is a string, a list of rich texts, or a style around one.
type richText struct {
	plain string
	parts []richText
	style tgbotapi.MessageEntity
}

// UnmarshalJSON decodes once and then walks the result, since decoding each
// level anew would take quadratic time on deep nesting.
func (t *richText) UnmarshalJSON(data []byte) error {
	var value any
	err := json.Unmarshal(data, &value)
	*t = newRichText(value)
	return err
}

func newRichText(value any) (t richText) {
	switch value := value.(type) {
	case string:
		t.plain = value
	case []any:
		for _, part := range value {
			t.parts = append(t.parts, newRichText(part))
		}
	case map[string]any:
		t.style.Type, _ = value["type"].(string)
		if user, ok := value["user"].(map[string]any); ok {
			id, _ := user["id"].(float64)
			t.style.User = &tgbotapi.User{ID: int64(id)}
		}
		t.parts = []richText{newRichText(value["text"]), newRichText(value["alternative_text"]), newRichText(value["expression"])}
	}
	return t
}

// A richWriter collects a rich message's text, entities and first file.
type richWriter struct {
	text     strings.Builder
	units    int
	entities []tgbotapi.MessageEntity
	file     *message.Upload
	// midLine is set once the line has more than a list item's number.
	midLine bool
}

func (m *richMessage) flatten() (text string, entities []tgbotapi.MessageEntity, file *message.Upload) {
	var w richWriter
	w.blocks(m.Blocks)
	return strings.TrimRight(w.text.String(), "\n"), w.entities, w.file
}

func (w *richWriter) write(text string) {
	w.text.WriteString(text)
	w.units += platform.Units(text)
	w.midLine = w.midLine || text != ""
}

func (w *richWriter) endLine() {
	if w.midLine {
		w.write("\n")
		w.midLine = false
	}
}

func (w *richWriter) styled(t richText) {
	start := w.units
	w.write(t.plain)
	for _, part := range t.parts {
		w.styled(part)
	}
	if t.style.Type != "" {
		t.style.Offset, t.style.Length = start, w.units-start
		w.entities = append(w.entities, t.style)
	}
}

func (w *richWriter) line(t richText) {
	w.styled(t)
	w.endLine()
}

func (w *richWriter) blocks(blocks []richBlock) {
	for _, b := range blocks {
		switch b.Type {
		case "pre":
			b.Text = richText{parts: []richText{b.Text}, style: tgbotapi.MessageEntity{Type: "pre", Language: b.Language}}
		case "heading":
			b.Text = richText{parts: []richText{b.Text}, style: tgbotapi.MessageEntity{Type: headingEntity(b.Size)}}
		case "divider":
			b.Text.plain = "---"
		}
		w.line(b.Summary)
		w.line(b.Text)
		w.line(richText{plain: b.Expression})
		w.blocks(b.Blocks)
		w.list(b.Items)
		w.table(b.Cells)
		w.line(b.Caption)
		if w.file == nil {
			w.file = upload(b.Document, b.Photo)
		}
	}
}

// list keeps numbers and drops bullets. An empty item is a lone asterisk that
// the client took for a bullet.
func (w *richWriter) list(items []richBlock) {
	for _, item := range items {
		if strings.ContainsFunc(item.Label, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			w.write(strings.TrimRight(item.Label, ".) ") + ". ")
			w.midLine = false
		}
		start := w.units
		w.blocks(item.Blocks)
		if w.units == start {
			w.line(richText{plain: emptyMark})
		}
	}
}

// table writes a row a line, and a mark in each empty cell so that it keeps its place.
func (w *richWriter) table(rows [][]richCell) {
	for _, row := range rows {
		var cells []string
		for _, cell := range row {
			var plain richWriter
			plain.styled(cell.Text)
			cells = append(cells, cmp.Or(strings.Join(strings.Fields(plain.text.String()), " "), emptyMark))
		}
		w.line(richText{plain: strings.Join(cells, " ")})
	}
}

// headingEntity is the type of a made-up entity: the marks that a client turns
// into a heading of that level.
func headingEntity(level int) string { return strings.Repeat("#", min(max(level, 1), 6)) + " " }

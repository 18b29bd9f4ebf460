package faketelegram

import (
	"bytes"
	"encoding/json"
	"image"
	_ "image/gif" // Animations are decoded to check them, as are photos.
	_ "image/jpeg"
	_ "image/png"
	"maps"
	"net/http"
	"strings"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// compose checks and parses the text and keyboard of a message of the bot's.
func compose(markup, mode, keyboard string, isCaption bool) (content, *refusal) {
	text, err := checkHTML(markup)
	if err != nil || mode != "HTML" {
		return content{}, invalid("can't parse entities as %q: %v", mode, err)
	}
	limit := 4096
	if isCaption {
		limit = 1024
	}
	switch n := fake.Length(text.text); {
	case n > limit:
		return content{}, invalid("message is too long: %d of %d", n, limit)
	case strings.TrimSpace(text.text) == "" && !isCaption:
		return content{}, invalid("message text is empty")
	}
	body := text.content(isCaption)
	var ask struct {
		On          bool   `json:"force_reply"`
		Placeholder string `json:"input_field_placeholder"`
		Selective   bool
	}
	if json.Unmarshal([]byte(keyboard), &ask) == nil && ask.On {
		if fake.Length(ask.Placeholder) > 64 {
			return content{}, invalid("the placeholder is too long")
		}
		body.Asks, body.selective = true, ask.Selective
		return body, nil
	}
	var refused *refusal
	if body.Buttons, refused = parseKeyboard(keyboard); len(body.Buttons) > 0 {
		body.fields["reply_markup"] = json.RawMessage(keyboard)
	}
	return body, refused
}

func (s *Server) composeMedia(c *room, kind string, f fake.File, caption, mode, keyboard string) (content, *refusal) {
	body, refused := compose(caption, mode, keyboard, true)
	if refused != nil {
		return body, refused
	}
	size, encoding, err := image.DecodeConfig(bytes.NewReader(f.Data))
	long, short := max(size.Width, size.Height), min(size.Width, size.Height)
	switch {
	case len(f.Data) == 0 || len(f.Data) > 50<<20:
		return body, invalid("the %s is missing or has %d bytes", kind, len(f.Data))
	case kind == "photo" && (err != nil || len(f.Data) > 10<<20 || long+short > 10000 || long > 20*short):
		return body, invalid("PHOTO_INVALID_DIMENSIONS: %d by %d in %d bytes", size.Width, size.Height, len(f.Data))
	case kind == "animation" && encoding != "gif":
		return body, invalid("the animation is no GIF")
	case c.NoFiles:
		return body, refuse("not enough rights to send " + kind + "s to the chat")
	case kind != "document":
		f.Kind = fake.FileKind(kind)
	}
	body.Files = []fake.File{f}
	if s.Lean {
		f.Data = nil
	}
	maps.Copy(body.fields, s.store(f))
	return body, nil
}

// store makes a file available, and returns the fields of a message that has it.
func (s *Server) store(f fake.File) object {
	describe := func(data []byte, fields object) object {
		id := "file" + format(s.next())
		s.files[id] = data
		fields["file_id"], fields["file_unique_id"], fields["file_size"] = id, id, len(data)
		return fields
	}
	if f.Kind != fake.Photo {
		return object{"document": describe(f.Data, object{"file_name": f.Name, "mime_type": http.DetectContentType(f.Data)})}
	}
	size, _, _ := image.DecodeConfig(bytes.NewReader(f.Data)) // A test may send a broken photo.
	return object{"photo": []object{
		describe([]byte("a thumbnail"), object{"width": 1, "height": 1}),
		describe(f.Data, object{"width": max(size.Width, 2), "height": max(size.Height, 2)}),
	}}
}

func parseKeyboard(markup string) ([][]fake.Button, *refusal) {
	if markup == "" {
		return nil, nil
	}
	var keyboard struct {
		Rows [][]struct {
			Text, Style string
			Copy        *struct{ Text string } `json:"copy_text"`
			URL         *string
			Data        *string `json:"callback_data"`
			Query       *string `json:"switch_inline_query"`
		} `json:"inline_keyboard"`
	}
	if json.Unmarshal([]byte(markup), &keyboard) != nil || keyboard.Rows == nil {
		return nil, invalid("can't parse reply keyboard markup JSON object")
	}
	rows := make([][]fake.Button, len(keyboard.Rows))
	for i, row := range keyboard.Rows {
		for _, b := range row {
			button := fake.Button{Label: b.Text, Main: b.Style == "primary"}
			switch {
			case b.Text == "" || len(row) > 8:
				return nil, invalid("a button has no text, or its row is too long")
			case b.Data != nil && len(*b.Data) >= 1 && len(*b.Data) <= 64:
				button.Data = *b.Data
			case b.URL != nil && startLink.MatchString(*b.URL):
				button.Kind, button.Data = fake.Link, *b.URL
			case b.Query != nil && fake.Length(*b.Query) <= 256:
				button.Kind, button.Data = fake.Share, *b.Query
			case b.Copy != nil && b.Copy.Text != "" && fake.Length(b.Copy.Text) <= 256:
				button.Kind, button.Data = fake.Copy, b.Copy.Text
			default:
				return nil, invalid("BUTTON_DATA_INVALID: %q", b.Text)
			}
			rows[i] = append(rows[i], button)
		}
	}
	return rows, nil
}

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
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

var (
	commandName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	startLink   = regexp.MustCompile(`^https://t\.me/` + BotName + `\?start=([A-Za-z0-9_-]{1,64})$`)
)

// A room is a chat as Telegram knows it.
type room struct {
	fake.Chat
	id   int64
	kind string
	// last is the latest message's ID. Each chat counts for itself.
	last int64
	// migratedTo is the supergroup that a group has become.
	migratedTo *room
}

// A posted is a message and where it is.
type posted struct {
	room *room
	*fake.Record
}

func (c *room) wire() object { return object{"id": c.id, "type": c.kind} }

// add appends a message with the given fields.
func (c *room) add(m fake.Message, from, fields object, thread int64) *fake.Record {
	c.last++
	m.ID = format(c.last)
	wire := object{"message_id": c.last, "date": time.Now().Unix(), "chat": c.wire(), "from": from}
	maps.Copy(wire, fields)
	if thread != 0 {
		wire["message_thread_id"], wire["is_topic_message"] = thread, true
	}
	r := &fake.Record{Message: m, Wire: wire}
	c.Add(r)
	return r
}

// A content is a message's body, as people see it and as the API shows it.
type content struct {
	fake.Message
	fields object
}

func (s *Server) destination(r request) (*room, *refusal) {
	c := s.chats[r.params["chat_id"]]
	switch {
	case c == nil:
		return nil, refuse("chat not found")
	case c.migratedTo != nil:
		refused := refuse("group chat was upgraded to a supergroup chat")
		refused.parameters = object{"migrate_to_chat_id": c.migratedTo.id}
		return nil, refused
	case c.Blocked:
		return nil, &refusal{code: http.StatusForbidden, description: "Forbidden: bot was blocked by the user"}
	}
	return c, nil
}

func (s *Server) send(r request) (object, *refusal) {
	c, refused := s.destination(r)
	if refused != nil {
		return nil, refused
	}
	kind := strings.ToLower(strings.TrimPrefix(r.method, "send"))
	var body content
	if kind == "message" {
		body, refused = compose(r.params["text"], r.params["parse_mode"], r.params["reply_markup"], false)
	} else {
		body, refused = s.composeMedia(c, kind, r.files[kind], r.params["caption"], r.params["parse_mode"], r.params["reply_markup"])
	}
	if refused != nil {
		return nil, refused
	}
	var reply struct {
		ID       int64 `json:"message_id"`
		Optional bool  `json:"allow_sending_without_reply"`
	}
	if refused := r.decode("reply_parameters", &reply); refused != nil {
		return nil, refused
	}
	thread, _ := strconv.ParseInt(r.params["message_thread_id"], 10, 64)
	if thread != 0 && (c.Find(format(thread)) == nil || c.Find(format(thread)).Wire["forum_topic_created"] == nil) {
		return nil, invalid("message thread not found")
	}
	if quoted := c.Find(format(reply.ID)); quoted != nil {
		body.ReplyTo = quoted.ID
		if thread == 0 {
			thread = threadOf(quoted)
		}
	} else if reply.ID != 0 && !reply.Optional {
		return nil, invalid("message to be replied not found")
	}
	body.FromBot = true
	record := c.add(body.Message, botUser(), body.fields, thread)
	s.Publish(&c.Chat, record)
	return record.Wire, nil
}

// sendAlbum posts each picture as a message of its own, as Telegram does.
func (s *Server) sendAlbum(r request) (sent []object, _ *refusal) {
	var media []struct{ Type, Media string }
	if r.decode("media", &media) != nil || len(media) < 2 || len(media) > 10 || r.params["reply_markup"] != "" {
		return nil, invalid("an album has 2 to 10 items and no buttons")
	}
	for _, item := range media {
		one := request{method: "send" + item.Type, params: maps.Clone(r.params)}
		one.params["parse_mode"] = "HTML"
		one.files = map[string]fake.File{item.Type: r.files[strings.TrimPrefix(item.Media, "attach://")]}
		message, refused := s.send(one)
		if refused != nil {
			return nil, refused
		}
		sent = append(sent, message)
	}
	return sent, nil
}

func threadOf(r *fake.Record) int64 {
	thread, _ := r.Wire["message_thread_id"].(int64)
	return thread
}

// locate finds the message that a request is to edit or delete.
func (s *Server) locate(r request, verb string) (posted, *refusal) {
	if id, ok := r.params["inline_message_id"]; ok {
		if p, ok := s.inline[id]; ok {
			return p, nil
		}
		return posted{}, refuse("MESSAGE_ID_INVALID")
	}
	c, refused := s.destination(r)
	if refused != nil {
		return posted{}, refused
	}
	record := c.Find(r.params["message_id"])
	switch {
	case record == nil:
		return posted{}, refuse("message to " + verb + " not found")
	case !record.FromBot:
		return posted{}, invalid("message can't be %sed: it is a person's", strings.TrimSuffix(verb, "e"))
	}
	return posted{c, record}, nil
}

func (s *Server) edit(r request) (object, *refusal) {
	p, refused := s.locate(r, "edit")
	if refused != nil {
		return nil, refused
	}
	var body content
	var media struct {
		Type, Media, Caption string
		Mode                 string `json:"parse_mode"`
	}
	switch {
	case r.method == "editMessageText" && len(p.Files) > 0:
		refused = refuse("there is no text in the message to edit")
	case r.method == "editMessageText":
		body, refused = compose(r.params["text"], r.params["parse_mode"], r.params["reply_markup"], false)
	case r.params["inline_message_id"] != "" || r.decode("media", &media) != nil:
		refused = invalid("the media is not valid, or is an upload to an inline message")
	default:
		file := r.files[strings.TrimPrefix(media.Media, "attach://")]
		body, refused = s.composeMedia(p.room, media.Type, file, media.Caption, media.Mode, r.params["reply_markup"])
	}
	if refused != nil {
		return nil, refused
	}
	body.ID, body.FromBot, body.ReplyTo, body.Edits = p.ID, p.FromBot, p.ReplyTo, p.Edits
	if len(body.Files) == 0 && reflect.DeepEqual(body.Message, p.Message) {
		return nil, refuse("message is not modified: specified new message content and reply markup are exactly the same")
	}
	body.Edits++
	p.Message = body.Message
	rewrite(p.Record, body.fields)
	s.Publish(&p.room.Chat, p.Record)
	return p.Wire, nil
}

// rewrite replaces the fields of a message that an edit can change.
func rewrite(r *fake.Record, fields object) {
	for _, name := range []string{"text", "entities", "caption", "caption_entities", "photo", "document", "animation", "reply_markup"} {
		delete(r.Wire, name)
	}
	maps.Copy(r.Wire, fields)
	r.Wire["edit_date"] = time.Now().Unix()
}

func (s *Server) deleteMessage(r request) *refusal {
	p, refused := s.locate(r, "delete")
	if refused == nil {
		p.room.Delete(p.ID)
	}
	return refused
}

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
	if !s.Lean {
		maps.Copy(body.fields, s.store(f))
	}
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
			Text  string
			URL   *string
			Data  *string `json:"callback_data"`
			Query *string `json:"switch_inline_query"`
		} `json:"inline_keyboard"`
	}
	if json.Unmarshal([]byte(markup), &keyboard) != nil || keyboard.Rows == nil {
		return nil, invalid("can't parse reply keyboard markup JSON object")
	}
	rows := make([][]fake.Button, len(keyboard.Rows))
	for i, row := range keyboard.Rows {
		for _, b := range row {
			button := fake.Button{Label: b.Text}
			switch {
			case b.Text == "" || len(row) > 8:
				return nil, invalid("a button has no text, or its row is too long")
			case b.Data != nil && len(*b.Data) >= 1 && len(*b.Data) <= 64:
				button.Data = *b.Data
			case b.URL != nil && startLink.MatchString(*b.URL):
				button.Kind, button.Data = fake.Link, *b.URL
			case b.Query != nil && fake.Length(*b.Query) <= 256:
				button.Kind, button.Data = fake.Share, *b.Query
			default:
				return nil, invalid("BUTTON_DATA_INVALID: %q", b.Text)
			}
			rows[i] = append(rows[i], button)
		}
	}
	return rows, nil
}

package faketelegram

import (
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

var startLink = regexp.MustCompile(`^https://t\.me/` + BotName + `\?start=([A-Za-z0-9_-]{1,64})$`)

// deletable is how long a bot can delete its message for.
const deletable = 48 * time.Hour

// A room is a chat as Telegram knows it.
type room struct {
	fake.Chat
	id   int64
	kind string
	// last is the latest message's ID. Each chat counts for itself.
	last int64
	// migratedTo is the supergroup that a group has become.
	migratedTo *room
	// anonymous holds the admins who write in the group's name, by ID.
	anonymous map[string]bool
	now       func() time.Time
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
	wire := object{"message_id": c.last, "date": c.now().Unix(), "chat": c.wire(), "from": from}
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
	// selective is set if it asks only the sender of the message that it quotes.
	selective bool
}

type inputMedia struct {
	Type, Media, Caption string
	Mode                 string `json:"parse_mode"`
	Spoiler              bool   `json:"has_spoiler"`
}

func (s *Server) destination(r request) (*room, *refusal) {
	c := s.chats[r.params["chat_id"]]
	switch {
	case c == nil && !strings.HasPrefix(r.params["chat_id"], "-"):
		return nil, &refusal{code: http.StatusForbidden, description: "Forbidden: bot can't initiate conversation with a user"}
	case c == nil:
		return nil, refuse("chat not found")
	case c.Blocked && c.Group:
		return nil, refuse("not enough rights to send text messages to the chat")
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
		file := r.files[kind]
		file.Spoiler = r.params["has_spoiler"] == "true"
		body, refused = s.composeMedia(c, kind, file, r.params["caption"], r.params["parse_mode"], r.params["reply_markup"])
	}
	if refused != nil {
		return nil, refused
	}
	var reply struct {
		ID        int64 `json:"message_id"`
		Ephemeral int64 `json:"ephemeral_message_id"`
		Optional  bool  `json:"allow_sending_without_reply"`
	}
	if refused := r.decode("reply_parameters", &reply); refused != nil {
		return nil, refused
	}
	audience, refused := s.audience(c, r, reply.Ephemeral)
	if refused != nil {
		return nil, refused
	}
	if body.Asks && c.Group && audience == "" {
		if !body.selective {
			return nil, invalid("a reply field would open for the whole group")
		}
		body.Asks = reply.ID != 0 // It opens for the sender of the quoted message.
	}
	thread, _ := strconv.ParseInt(r.params["message_thread_id"], 10, 64)
	if thread != 0 && (c.Find(format(thread)) == nil || c.Find(format(thread)).Wire["forum_topic_created"] == nil) {
		return nil, invalid("message thread not found")
	}
	if quoted := c.Find(format(reply.ID)); quoted != nil {
		body.ReplyTo, body.fields["reply_to_message"] = quoted.ID, asQuoted(quoted)
		if thread == 0 {
			thread = threadOf(quoted)
		}
	} else if reply.ID != 0 && !reply.Optional {
		return nil, invalid("message to be replied not found")
	}
	body.FromBot = true
	record := c.add(body.Message, botUser(), body.fields, thread)
	if audience != "" {
		s.makeEphemeral(c, record, audience)
	}
	s.Publish(&c.Chat, record)
	return record.Wire, nil
}

func asQuoted(r *fake.Record) object {
	wire := maps.Clone(r.Wire)
	delete(wire, "reply_to_message")
	return wire
}

// sendAlbum posts each picture as a message of its own, as Telegram does.
func (s *Server) sendAlbum(r request) (sent []object, _ *refusal) {
	var media []inputMedia
	if r.decode("media", &media) != nil || len(media) < 2 || len(media) > 10 || r.params["reply_markup"] != "" {
		return nil, invalid("an album has 2 to 10 items and no buttons")
	}
	for _, item := range media {
		one := request{method: "send" + item.Type, params: maps.Clone(r.params)}
		one.params["parse_mode"], one.params["has_spoiler"] = "HTML", strconv.FormatBool(item.Spoiler)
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
	if strings.Contains(r.method, "Ephemeral") {
		record = c.Find("e" + r.params["ephemeral_message_id"])
	}
	switch {
	case record == nil || record.Audience != r.params["receiver_user_id"]:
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
	var media inputMedia
	switch toText := strings.HasSuffix(r.method, "Text"); {
	case p.Asks:
		refused = refuse("message can't be edited")
	case strings.Contains(r.params["reply_markup"], "force_reply"):
		refused = invalid("inline keyboard expected")
	case toText && len(p.Files) > 0:
		refused = refuse("there is no text in the message to edit")
	case toText:
		body, refused = compose(r.params["text"], r.params["parse_mode"], r.params["reply_markup"], false)
	case r.params["inline_message_id"] != "" || r.decode("media", &media) != nil:
		refused = invalid("the media is not valid, or is an upload to an inline message")
	default:
		file := r.files[strings.TrimPrefix(media.Media, "attach://")]
		file.Spoiler = media.Spoiler
		body, refused = s.composeMedia(p.room, media.Type, file, media.Caption, media.Mode, r.params["reply_markup"])
	}
	if refused != nil {
		return nil, refused
	}
	body.ID, body.FromBot, body.ReplyTo, body.Private, body.Edits = p.ID, p.FromBot, p.ReplyTo, p.Private, p.Edits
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
	if refused != nil {
		return refused
	}
	if s.now().Sub(time.Unix(p.Wire["date"].(int64), 0)) > deletable {
		return refuse("message can't be deleted")
	}
	p.room.Delete(p.ID)
	return nil
}

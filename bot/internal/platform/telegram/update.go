package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/message"
)

type update struct {
	ID       int64                 `json:"update_id"`
	Message  *apiMessage           `json:"message"`
	Edited   *apiMessage           `json:"edited_message"`
	Callback *callback             `json:"callback_query"`
	Query    *tgbotapi.InlineQuery `json:"inline_query"`
	// notice is set if Message tells of something that happened, such as a pin.
	notice bool
}

// sender returns the ID of the user behind a message or a press, or else zero.
func (u update) sender() int64 {
	if m := cmp.Or(u.Message, u.Edited); m != nil && m.From != nil {
		return m.From.ID
	}
	if u.Callback != nil && u.Callback.From != nil {
		return u.Callback.From.ID
	}
	return 0
}

// noticeFields mark the notices that a private chat can have. Whatever else
// arrives there is answered, even if it is of a kind that is newer than this code.
func noticeFields() []string {
	return []string{
		"pinned_message", "write_access_allowed", "message_auto_delete_timer_changed", "chat_background_set", "connected_website",
		"forum_topic_created", "forum_topic_edited", "forum_topic_closed", "forum_topic_reopened",
	}
}

// parseUpdate returns as much of an update as can be read, even with an error.
func parseUpdate(raw json.RawMessage) (u update, err error) {
	err = json.Unmarshal(raw, &u)
	if u.Message != nil && u.Message.Text == "" {
		var fields struct{ Message map[string]json.RawMessage }
		_ = json.Unmarshal(raw, &fields) // The same fault is in err.
		u.notice = slices.ContainsFunc(noticeFields(), func(name string) bool { return fields.Message[name] != nil })
	}
	return u, err
}

// An apiMessage is the library's, with the fields that are newer than it.
type apiMessage struct {
	tgbotapi.Message
	ReplyTo      *apiMessage     `json:"reply_to_message"`
	Thread       int             `json:"message_thread_id"`
	InTopic      bool            `json:"is_topic_message"`
	TopicCreated json.RawMessage `json:"forum_topic_created"`
	Ephemeral    int64           `json:"ephemeral_message_id"`
	Rich         *richMessage    `json:"rich_message"`
	// External and Quote are the media and text of a message replied to from
	// another chat or topic.
	External *apiMessage `json:"external_reply"`
	Quote    *apiMessage `json:"quote"`
}

type callback struct {
	tgbotapi.CallbackQuery
	Message *apiMessage `json:"message"`
}

// A route is what answering a press, a query or an ephemeral message takes.
type route struct {
	// Query is the ID of the callback query or inline query.
	Query string `json:"query"`
	// Inline is the pressed message, if it was sent through inline mode.
	Inline string `json:"inline,omitempty"`
	// Ephemeral is the person's own ephemeral message.
	Ephemeral int64 `json:"ephemeral,omitempty"`
	// At is when the press or that message arrived, in Unix milliseconds.
	At int64 `json:"at,omitempty"`
	// Repeat is the pressed button's data, if a link can press it again.
	Repeat string `json:"repeat,omitempty"`
}

func (r route) encode() json.RawMessage {
	data, _ := json.Marshal(r) // Strings and numbers always encode.
	return data
}

// translate returns an update's event, if a person caused one.
func (a *adapter) translate(ctx context.Context, u update) (ev message.Event, ok bool) {
	switch {
	case u.Message != nil:
		ev, ok = a.said(u.Message, u.notice)
	case u.Edited != nil:
		ev, ok = a.said(u.Edited, false)
		ev.Edited = true
	case u.Callback != nil && isPerson(u.Callback.From):
		ev, ok = a.pressed(ctx, u.Callback), true
	case u.Query != nil && isPerson(u.Query.From):
		ev, ok = message.Event{Type: message.Queried, Origin: a.origin(u.Query.From, nil)}, true
		ev.Content.Text = u.Query.Query
		ev.Origin.Route = route{Query: u.Query.ID}.encode()
	}
	// An update's ID alone may come round again after an idle week.
	ev.ID = fmt.Sprintf("%d_%s_%s", u.ID, ev.Origin.User, ev.Origin.Message)
	return ev, ok
}

func isPerson(u *tgbotapi.User) bool { return u != nil && !u.IsBot }

func (a *adapter) isSelf(u *tgbotapi.User) bool { return u != nil && u.ID == a.self.ID }

func formatID(id int64) string { return strconv.FormatInt(id, 10) }

// number returns an ID as a number, or zero if it is none.
func number(id string) int64 {
	n, _ := strconv.ParseInt(id, 10, 64)
	return n
}

// origin places a person at a message, which may be nil.
func (a *adapter) origin(from *tgbotapi.User, m *apiMessage) message.Origin {
	o := message.Origin{
		Platform: name,
		User:     formatID(from.ID),
		UserName: cmp.Or(strings.TrimSpace(from.FirstName+" "+from.LastName), from.UserName),
		Language: from.LanguageCode,
		// A message in an unknown chat may be read by anyone.
		Group: true,
		Can:   message.Abilities{Share: a.self.SupportsInlineQueries, Copy: true, Ask: true, ButtonRows: buttonRows, Suffix: "@" + a.self.UserName},
	}
	if m == nil || m.Chat == nil {
		return o
	}
	o.Chat, o.Group, o.Message = formatID(m.Chat.ID), !m.Chat.IsPrivate(), strconv.Itoa(m.MessageID)
	if m.InTopic && m.Thread != 0 {
		o.Thread = strconv.Itoa(m.Thread)
	}
	o.Can.WhisperOnPress = o.Group && a.whispersIn(o.Chat)
	if m.Ephemeral != 0 {
		o.Message, o.Whispered = ephemeralID(o.User, m.Ephemeral), o.Group
	}
	return o
}

func (a *adapter) pressed(ctx context.Context, c *callback) message.Event {
	ev := message.Event{Type: message.Pressed, Origin: a.origin(c.From, c.Message), Data: c.Data}
	r := route{Query: c.ID, Inline: c.InlineMessageID, At: time.Now().UnixMilli()}
	if !ev.Origin.Whispered && startParameter.MatchString(c.Data) {
		r.Repeat = c.Data
	}
	ev.Origin.Route, ev.Origin.Alias = r.encode(), a.alias(ctx, c)
	ev.Origin.Can.Whisper = ev.Origin.Group && ev.Origin.Chat != ""
	return ev
}

func (a *adapter) said(m *apiMessage, notice bool) (message.Event, bool) {
	if m.Chat == nil {
		return message.Event{}, false
	}
	if m.MigrateToChatID != 0 {
		a.migrated.Put(formatID(m.Chat.ID), formatID(m.MigrateToChatID))
	}
	from := m.From
	if m.SenderChat != nil {
		// An anonymous admin or a channel's owner: a person behind a stand-in bot.
		from = &tgbotapi.User{ID: m.SenderChat.ID, FirstName: m.SenderChat.Title}
	}
	if !isPerson(from) || notice {
		return message.Event{}, false
	}
	text := a.readWithAlbum(m)
	if !m.Chat.IsPrivate() && (m.IsAutomaticForward || a.isSelf(m.ViaBot) || !m.spoken() || text.forOtherBot) {
		return message.Event{}, false
	}
	ev := message.Event{
		Type:      message.Said,
		Origin:    a.origin(from, m),
		Command:   text.command,
		Content:   text.Content,
		Addressed: text.addressed,
		Album:     m.MediaGroupID,
	}
	if m.Ephemeral != 0 {
		// Nobody else gets it. Its ID comes round again, so it counts as leaving no message.
		ev.Addressed, ev.Origin.Can.Whisper, ev.Origin.Message = true, true, ""
		ev.Origin.Route = route{Ephemeral: m.Ephemeral, At: time.Now().UnixMilli()}.encode()
	}
	if q := m.repliesTo(); q != nil {
		ev.Quoted, ev.AnswersBot = a.read(q).Content, a.isSelf(q.From)
	} else if m.External != nil {
		if m.Quote != nil {
			ev.Quoted = a.read(m.Quote).Content
		}
		ev.Quoted.File = upload(m.External.Document, m.External.Photo)
	}
	return ev, true
}

// repliesTo returns the message that m quotes, or nil. Every message in a topic
// "replies" to the notice of the topic's creation.
func (m *apiMessage) repliesTo() *apiMessage {
	if q := m.ReplyTo; q != nil && q.TopicCreated == nil && (!m.InTopic || q.MessageID != m.Thread) {
		return q
	}
	return nil
}

// spoken tells what a person sent to a group from notices of joins, pins and the like.
func (m *apiMessage) spoken() bool {
	return m.Text != "" || m.Caption != "" || m.Rich != nil || m.Document != nil || m.Photo != nil ||
		m.Sticker != nil || m.Voice != nil || m.Video != nil || m.VideoNote != nil || m.Audio != nil
}

func (a *adapter) read(m *apiMessage) reading {
	text, entities, file := m.Text, m.Entities, upload(m.Document, m.Photo)
	if m.Rich != nil && text == "" {
		text, entities, file = m.Rich.flatten()
	} else if text == "" {
		text, entities = m.Caption, m.CaptionEntities
	}
	r := readText(text, entities, a.self)
	r.File = file
	if a.isSelf(m.From) || a.isSelf(m.ViaBot) {
		r.Typed = "" // The bot's own bold was never typed as markers.
		r.Button = m.firstButton()
	}
	return r
}

// firstButton returns the data that the first button sends, or leads to a
// private chat with.
func (m *apiMessage) firstButton() string {
	if m.ReplyMarkup == nil {
		return ""
	}
	for _, b := range slices.Concat(m.ReplyMarkup.InlineKeyboard...) {
		if b.CallbackData != nil {
			return *b.CallbackData
		} else if b.URL != nil {
			_, data, _ := strings.Cut(*b.URL, "?start=")
			return data
		}
	}
	return ""
}

// upload returns the document or the photo, or nil if there is neither.
func upload(d *tgbotapi.Document, photo []tgbotapi.PhotoSize) *message.Upload {
	if d != nil {
		return &message.Upload{Ref: d.FileID, Name: d.FileName, Type: d.MimeType, Size: int64(d.FileSize)}
	}
	if len(photo) == 0 {
		return nil
	}
	size := largest(photo)
	return &message.Upload{Ref: size.FileID, Name: "photo.jpg", Type: "image/jpeg", Size: int64(size.FileSize)}
}

func largest(photo []tgbotapi.PhotoSize) tgbotapi.PhotoSize {
	return slices.MaxFunc(photo, func(p, q tgbotapi.PhotoSize) int { return cmp.Compare(p.Width*p.Height, q.Width*q.Height) })
}

package telegram

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/message"
)

type update struct {
	ID       int64                 `json:"update_id"`
	Message  *apiMessage           `json:"message"`
	Edited   *apiMessage           `json:"edited_message"`
	Callback *callback             `json:"callback_query"`
	Query    *tgbotapi.InlineQuery `json:"inline_query"`
}

// An apiMessage is the library's, with the fields that are newer than it.
type apiMessage struct {
	tgbotapi.Message
	ReplyTo      *apiMessage     `json:"reply_to_message"`
	Thread       int             `json:"message_thread_id"`
	InTopic      bool            `json:"is_topic_message"`
	TopicCreated json.RawMessage `json:"forum_topic_created"`
	// External and Quote are the media and text of a message replied to from
	// another chat or topic.
	External *apiMessage `json:"external_reply"`
	Quote    *apiMessage `json:"quote"`
}

type callback struct {
	tgbotapi.CallbackQuery
	Message *apiMessage `json:"message"`
}

// A route is what answering a press or a query takes.
type route struct {
	// Query is the ID of the callback query or inline query.
	Query string `json:"query"`
	// Inline is the pressed message, if it was sent through inline mode.
	Inline string `json:"inline,omitempty"`
}

func (r route) encode() json.RawMessage {
	data, _ := json.Marshal(r) // Strings always encode.
	return data
}

// translate returns an update's event, if a person caused one.
func (a *adapter) translate(u update) (ev message.Event, ok bool) {
	switch {
	case u.Message != nil:
		ev, ok = a.said(u.Message)
	case u.Edited != nil:
		ev, ok = a.said(u.Edited)
		ev.Edited = true
	case u.Callback != nil && isPerson(u.Callback.From):
		ev, ok = a.pressed(u.Callback), true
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

// origin places a person at a message, which may be nil.
func (a *adapter) origin(from *tgbotapi.User, m *apiMessage) message.Origin {
	o := message.Origin{
		Platform: name,
		User:     formatID(from.ID),
		UserName: cmp.Or(strings.TrimSpace(from.FirstName+" "+from.LastName), from.UserName),
		// A message in an unknown chat may be read by anyone.
		Group: true,
		Can:   message.Abilities{Share: a.self.SupportsInlineQueries},
	}
	if m == nil || m.Chat == nil {
		return o
	}
	o.Chat, o.Group, o.Message = formatID(m.Chat.ID), !m.Chat.IsPrivate(), strconv.Itoa(m.MessageID)
	if m.InTopic && m.Thread != 0 {
		o.Thread = strconv.Itoa(m.Thread)
	}
	return o
}

func (a *adapter) pressed(c *callback) message.Event {
	ev := message.Event{Type: message.Pressed, Origin: a.origin(c.From, c.Message), Data: c.Data}
	ev.Origin.Route = route{Query: c.ID, Inline: c.InlineMessageID}.encode()
	return ev
}

func (a *adapter) said(m *apiMessage) (message.Event, bool) {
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
	if !isPerson(from) || m.IsAutomaticForward || a.isSelf(m.ViaBot) || !m.spoken() {
		return message.Event{}, false
	}
	text := a.read(m)
	if text.forOtherBot {
		return message.Event{}, false
	}
	ev := message.Event{
		Type:      message.Said,
		Origin:    a.origin(from, m),
		Command:   text.command,
		Content:   text.Content,
		Addressed: text.addressed,
	}
	// Every message in a topic "replies" to the notice of the topic's creation.
	if q := m.ReplyTo; q != nil && q.TopicCreated == nil && (!m.InTopic || q.MessageID != m.Thread) {
		ev.Quoted, ev.AnswersBot = a.read(q).Content, a.isSelf(q.From)
	} else if m.External != nil {
		if m.Quote != nil {
			ev.Quoted = a.read(m.Quote).Content
		}
		ev.Quoted.File = m.External.upload()
	}
	return ev, true
}

// spoken tells what a person sent from notices of joins, pins and the like.
func (m *apiMessage) spoken() bool {
	return m.Text != "" || m.Caption != "" || m.upload() != nil ||
		m.Sticker != nil || m.Voice != nil || m.Video != nil || m.VideoNote != nil || m.Audio != nil
}

func (a *adapter) read(m *apiMessage) reading {
	text, entities := m.Text, m.Entities
	if text == "" {
		text, entities = m.Caption, m.CaptionEntities
	}
	r := readText(text, entities, a.self)
	r.File = m.upload()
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

func (m *apiMessage) upload() *message.Upload {
	if d := m.Document; d != nil {
		return &message.Upload{Ref: d.FileID, Name: d.FileName, Type: d.MimeType, Size: int64(d.FileSize)}
	}
	if len(m.Photo) == 0 {
		return nil
	}
	largest := slices.MaxFunc(m.Photo, func(p, q tgbotapi.PhotoSize) int {
		return cmp.Compare(p.Width*p.Height, q.Width*q.Height)
	})
	return &message.Upload{Ref: largest.FileID, Name: "photo.jpg", Type: "image/jpeg", Size: int64(largest.FileSize)}
}

package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"net/url"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	maxPhotoBytes = 10_000_000
	maxPhotoSides = 10_000
	maxPhotoRatio = 20
	uploadWait    = 40 * time.Second
	// inlineChat stands in a reference for the unknown chat of an inline message.
	inlineChat = "inline"
)

// A target is a message of the bot's, or an album's messages with commas
// between them. Its String is the reference that Send returns.
type target struct{ chat, message string }

func (t target) String() string { return t.chat + "/" + t.message }

// isPublic reports whether a whole group sees the message. A group's ID is negative.
func (t target) isPublic() bool {
	_, _, ephemeral := parseEphemeralID(t.message)
	return !ephemeral && number(t.chat) <= 0
}

func (a *adapter) Send(ctx context.Context, m platform.Message) (string, error) {
	var r route
	if len(m.To.Route) > 0 && json.Unmarshal(m.To.Route, &r) != nil {
		return "", fmt.Errorf("%w: the reply's route is damaged", platform.ErrRefused)
	}
	t := target{m.To.Chat, m.To.Message}
	if m.Replace != "" {
		t.chat, t.message, _ = strings.Cut(m.Replace, "/")
	} else if r.Inline != "" {
		t = target{inlineChat, r.Inline}
	}
	switch m.Action {
	case message.Popup:
		return "", a.popup(ctx, r, m)
	case message.Offer:
		return "", a.offer(ctx, r, m)
	case message.Delete:
		return "", a.removeAll(ctx, t, m.To)
	}
	var err error
	switch secret := m.Private && m.To.Group; {
	case secret && m.Replace != "" && t.isPublic():
		err = fmt.Errorf("%w: a private reply cannot replace a public one", platform.ErrGone)
	case m.Action == message.Update || m.Replace != "":
		err = a.editAll(ctx, t, m)
	case secret:
		t, err = a.whisper(ctx, r, m)
	default:
		t, err = a.post(ctx, m)
	}
	if err != nil {
		return "", err
	}
	return t.String(), nil
}

func (a *adapter) popup(ctx context.Context, r route, m platform.Message) error {
	p := params{"callback_query_id": r.Query}
	if text := plainText(m.Blocks); text != "" {
		p["text"], p["show_alert"] = platform.Clip(text, message.MaxPopup), true
	}
	return a.call(ctx, request{method: "answerCallbackQuery", params: p}, nil)
}

func (a *adapter) post(ctx context.Context, m platform.Message) (target, error) {
	// A press tells an anonymous asker by the message that its buttons' message quotes.
	quote := !m.Continued || m.Ask != "" || isAnonymous(m.To) && len(m.Buttons) > 0
	chat, sent, err := a.postTo(ctx, m.To, a.postRequest(m), quote)
	a.notePictures(ctx, m, sent)
	return target{chat, sent.ids()}, err
}

// postRequest returns the request that posts m, without its address.
func (a *adapter) postRequest(m platform.Message) request {
	r := request{method: "sendMessage", params: params{}}
	a.addButtons(r.params, m)
	if m.Ask != "" && len(m.Buttons) == 0 {
		// Selective aims it at the sender of the quoted message, and not the whole group.
		r.params["reply_markup"] = params{
			"force_reply": true, "input_field_placeholder": platform.Clip(m.Ask, maxAsk), "selective": m.To.Group && !m.Private,
		}
	}
	switch len(m.Files) {
	case 0:
		a.addText(r.params, "text", m)
	case 1:
		kind := mediaKind(m.Files[0])
		r.method = "send" + strings.ToUpper(kind[:1]) + kind[1:]
		r.attach(kind, m.Files[0])
		a.addText(r.params, "caption", m)
		if blurred(m.Files[0]) {
			r.params["has_spoiler"] = true
		}
	default:
		r = albumRequest(m.Files)
	}
	return r
}

// sentMessages is a result that is a message, an album, or just true.
type sentMessages []struct {
	ID        int64 `json:"message_id"`
	Ephemeral int64 `json:"ephemeral_message_id"`
	Photo     []tgbotapi.PhotoSize
}

func parseSent(result json.RawMessage) sentMessages {
	sent := make(sentMessages, 1)
	if json.Unmarshal(result, &sent[0]) != nil && json.Unmarshal(result, &sent) != nil {
		return nil
	}
	return sent
}

func (sent sentMessages) ids() string {
	ids := make([]string, len(sent))
	for i, m := range sent {
		ids[i] = formatID(m.ID)
	}
	return strings.Join(ids, ",")
}

// postTo addresses a request to a chat and its topic, following the chat if it
// has become a supergroup. Where the chat is unknown it uses the person's own.
func (a *adapter) postTo(ctx context.Context, to message.Origin, r request, quote bool) (chat string, sent sentMessages, err error) {
	var result json.RawMessage
	attempt := func() error {
		r := r
		r.params = maps.Clone(r.params)
		var moved bool
		if chat, moved = a.migrated.Get(to.Chat); !moved {
			chat = cmp.Or(to.Chat, to.User)
		}
		r.params["chat_id"] = chat
		if to.Thread != "" {
			r.params["message_thread_id"] = to.Thread
		}
		// A supergroup numbers its messages afresh, so the old ID would quote a stranger.
		if asked := number(to.Message); asked != 0 && quote && !moved {
			r.params["reply_parameters"] = params{"message_id": asked, "allow_sending_without_reply": true}
		}
		return a.call(ctx, r, &result)
	}
	if err = attempt(); a.noteMigration(to.Chat, err) {
		err = attempt()
	}
	return chat, parseSent(result), err
}

func (a *adapter) noteMigration(chatID string, err error) bool {
	var failed *apiError
	if !errors.As(err, &failed) || failed.migratedTo == 0 {
		return false
	}
	a.migrated.Put(chatID, formatID(failed.migratedTo))
	return true
}

func (a *adapter) addText(p params, field string, m platform.Message) {
	p[field], p["parse_mode"] = toHTML(m.Blocks, a.self.UserName), tgbotapi.ModeHTML
	if field != "caption" {
		p["link_preview_options"] = params{"is_disabled": true}
	}
}

// addButtons adds the keyboard, if any. An edit without one removes the old one.
func (a *adapter) addButtons(p params, m platform.Message) {
	var rows [][]params
	for _, buttons := range m.Buttons {
		var row []params
		for _, b := range buttons {
			row = append(row, a.button(b))
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) > 0 {
		p["reply_markup"] = params{"inline_keyboard": rows}
	}
}

func (a *adapter) button(b message.Button) params {
	button := params{"text": b.Label}
	if b.Main {
		button["style"] = "primary"
	}
	switch b.Type {
	case message.OpenPrivate:
		button["url"] = "https://t.me/" + a.self.UserName + "?start=" + url.QueryEscape(b.Data)
	case message.ShareInline:
		button["switch_inline_query"] = b.Data
	case message.Copy:
		button["copy_text"] = params{"text": b.Data}
	default:
		button["callback_data"] = b.Data
	}
	return button
}

// inputMedia describes a file that is attached under the name field.
func inputMedia(f message.File, field string) params {
	media := params{"type": mediaKind(f), "media": "attach://" + field}
	if blurred(f) {
		media["has_spoiler"] = true
	}
	return media
}

// blurred reports whether a file goes as a spoiler, which a document cannot.
func blurred(f message.File) bool { return f.Spoiler && mediaKind(f) != "document" }

func (r *request) attach(field string, f message.File) {
	r.files = append(r.files, tgbotapi.RequestFile{Name: field, Data: tgbotapi.FileBytes{Name: cmp.Or(f.Name, "file"), Bytes: f.Data}})
	r.fileBytes += len(f.Data)
	r.wait = uploadWait
}

// mediaKind is Telegram's name for how a file is sent. A picture that is too
// large or too narrow for a photo goes as a document.
func mediaKind(f message.File) string {
	switch f.Type {
	case message.Animation:
		return "animation"
	case message.Picture:
		size, _ := png.DecodeConfig(bytes.NewReader(f.Data)) // Telegram is the judge of what is no PNG.
		long, short := max(size.Width, size.Height), min(size.Width, size.Height)
		if len(f.Data) <= maxPhotoBytes && long+short <= maxPhotoSides && long <= maxPhotoRatio*short {
			return "photo"
		}
	}
	return "document"
}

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
	"strconv"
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
	switch {
	case m.Action == message.Popup:
		return "", a.popup(ctx, r, m)
	case m.Action == message.Offer:
		return "", a.offer(ctx, r, m)
	case m.Action == message.Delete:
		return "", a.removeAll(ctx, t)
	case m.Private && m.To.Group:
		return "", fmt.Errorf("%w: Telegram cannot show a group message to one person", platform.ErrRefused)
	case m.Action == message.Update || m.Replace != "":
		if err := a.editAll(ctx, t, m); err != nil {
			return "", err
		}
		return t.String(), nil
	}
	return a.post(ctx, m)
}

func (a *adapter) popup(ctx context.Context, r route, m platform.Message) error {
	p := params{"callback_query_id": r.Query}
	if text := plainText(m.Blocks); text != "" {
		p["text"], p["show_alert"] = platform.Clip(text, maxPopup), true
	}
	return a.call(ctx, request{method: "answerCallbackQuery", params: p}, nil)
}

func (a *adapter) offer(ctx context.Context, r route, m platform.Message) error {
	results := []params{}
	if len(m.Blocks) > 0 {
		content := params{}
		a.addText(content, "message_text", m)
		article := params{
			"type":                  "article",
			"id":                    "1",
			"title":                 cmp.Or(m.Title, platform.Clip(m.Blocks[0].Text, 64)),
			"input_message_content": content,
		}
		a.addButtons(article, m)
		results = append(results, article)
	}
	// Uncached, since the solution behind a code can be deleted at any time.
	p := params{"inline_query_id": r.Query, "results": results, "cache_time": 0, "is_personal": true}
	return a.call(ctx, request{method: "answerInlineQuery", params: p}, nil)
}

func (a *adapter) post(ctx context.Context, m platform.Message) (string, error) {
	r := request{method: "sendMessage", params: params{}}
	a.addButtons(r.params, m)
	switch len(m.Files) {
	case 0:
		a.addText(r.params, "text", m)
	case 1:
		kind := mediaKind(m.Files[0])
		r.method = "send" + strings.ToUpper(kind[:1]) + kind[1:]
		r.attach(kind, m.Files[0])
		a.addText(r.params, "caption", m)
	default:
		r = albumRequest(m.Files)
	}
	t, err := a.postTo(ctx, m.To, r, !m.Continued)
	if err != nil {
		return "", err
	}
	return t.String(), nil
}

// postTo addresses a request to a chat and its topic, following the chat if it
// has become a supergroup. Where the chat is unknown it uses the person's own.
func (a *adapter) postTo(ctx context.Context, to message.Origin, r request, quote bool) (target, error) {
	attempt := func() (target, error) {
		r := r
		r.params = maps.Clone(r.params)
		id, moved := a.migrated.Get(to.Chat)
		if !moved {
			id = cmp.Or(to.Chat, to.User)
		}
		r.params["chat_id"] = id
		if to.Thread != "" {
			r.params["message_thread_id"] = to.Thread
		}
		// A supergroup numbers its messages afresh, so the old ID would quote a stranger.
		if asked, err := strconv.Atoi(to.Message); err == nil && quote && !moved {
			r.params["reply_parameters"] = params{"message_id": asked, "allow_sending_without_reply": true}
		}
		var result json.RawMessage
		if err := a.call(ctx, r, &result); err != nil {
			return target{}, err
		}
		return target{id, sentIDs(result)}, nil
	}
	t, err := attempt()
	if a.noteMigration(to.Chat, err) {
		return attempt()
	}
	return t, err
}

func (a *adapter) noteMigration(chatID string, err error) bool {
	var failed *apiError
	if !errors.As(err, &failed) || failed.migratedTo == 0 {
		return false
	}
	a.migrated.Put(chatID, formatID(failed.migratedTo))
	return true
}

// edit reshapes a message. Text can become media, but media never text again:
// Telegram's refusal of that comes back as ErrCannotEdit.
func (a *adapter) edit(ctx context.Context, t target, m platform.Message) error {
	r := request{method: "editMessageText", params: params{}}
	a.addButtons(r.params, m)
	switch {
	case len(m.Files) == 0:
		a.addText(r.params, "text", m)
	case t.chat == inlineChat:
		return fmt.Errorf("%w: an inline message takes no uploads", platform.ErrNoFiles)
	default:
		media := params{"type": mediaKind(m.Files[0]), "media": "attach://file"}
		a.addText(media, "caption", m)
		r.method, r.params["media"] = "editMessageMedia", media
		r.attach("file", m.Files[0])
	}
	err := a.change(ctx, t, r)
	if failed := (*apiError)(nil); errors.As(err, &failed) && failed.says("message is not modified") {
		return nil
	}
	return err
}

func (a *adapter) remove(ctx context.Context, t target) error {
	if t.chat == inlineChat {
		return fmt.Errorf("%w: only its sender can delete an inline message", platform.ErrRefused)
	}
	return a.change(ctx, t, request{method: "deleteMessage", params: params{}})
}

// change addresses a request to a message. Those of a group are out of reach
// once it has become a supergroup.
func (a *adapter) change(ctx context.Context, t target, r request) error {
	if _, moved := a.migrated.Get(t.chat); moved || t.chat == "" || t.message == "" {
		return platform.ErrGone
	}
	if t.chat == inlineChat {
		r.params["inline_message_id"] = t.message
	} else {
		r.params["chat_id"], r.params["message_id"] = t.chat, t.message
	}
	err := a.call(ctx, r, nil)
	if a.noteMigration(t.chat, err) {
		return platform.ErrGone
	}
	return err
}

func (a *adapter) addText(p params, field string, m platform.Message) {
	p[field], p["parse_mode"] = toHTML(m.Blocks, a.self.UserName), tgbotapi.ModeHTML
	if field != "caption" {
		p["link_preview_options"] = params{"is_disabled": true}
	}
}

// addButtons adds the keyboard, if any. An edit without one removes the old one.
func (a *adapter) addButtons(p params, m platform.Message) {
	var rows [][]tgbotapi.InlineKeyboardButton
	for _, buttons := range m.Buttons {
		var row []tgbotapi.InlineKeyboardButton
		for _, b := range buttons {
			switch b.Type {
			case message.OpenPrivate:
				link := "https://t.me/" + a.self.UserName + "?start=" + url.QueryEscape(b.Data)
				row = append(row, tgbotapi.NewInlineKeyboardButtonURL(b.Label, link))
			case message.ShareInline:
				row = append(row, tgbotapi.NewInlineKeyboardButtonSwitch(b.Label, b.Data))
			default:
				row = append(row, tgbotapi.NewInlineKeyboardButtonData(b.Label, b.Data))
			}
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) > 0 {
		p["reply_markup"] = tgbotapi.NewInlineKeyboardMarkup(rows...)
	}
}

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

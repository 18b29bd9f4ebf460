package telegram

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

// edit reshapes a message. Text can become media, but media never text again:
// Telegram's refusal of that comes back as ErrCannotEdit.
func (a *adapter) edit(ctx context.Context, t target, m platform.Message) error {
	r := request{method: "editMessageText", params: params{}}
	a.addButtons(r.params, m)
	switch {
	case m.Ask != "":
		return fmt.Errorf("%w: only a new message opens the reply field", platform.ErrCannotEdit)
	case len(m.Files) == 0:
		a.addText(r.params, "text", m)
	case t.chat == inlineChat:
		return fmt.Errorf("%w: an inline message takes no uploads", platform.ErrNoFiles)
	default:
		media := inputMedia(m.Files[0], "file")
		a.addText(media, "caption", m)
		r.method, r.params["media"] = "editMessageMedia", media
		r.attach("file", m.Files[0])
	}
	sent, err := a.change(ctx, t, r)
	a.notePictures(ctx, m, sent)
	switch _, _, ephemeral := parseEphemeralID(t.message); {
	case says(err, "message is not modified"):
		return nil
	case lacksMethod(err):
		return fmt.Errorf("%w: %w", platform.ErrCannotEdit, err)
	case ephemeral && (errors.Is(err, platform.ErrRefused) || errors.Is(err, platform.ErrGone)):
		// These expire, and take fewer edits than others. A new one will do as well.
		return fmt.Errorf("%w: %w", platform.ErrCannotEdit, err)
	}
	return err
}

// remove deletes a message. After 48 hours Telegram allows only edits, so the
// message is emptied instead.
func (a *adapter) remove(ctx context.Context, t target, to message.Origin) error {
	if t.chat == inlineChat {
		return fmt.Errorf("%w: only its sender can delete an inline message", platform.ErrRefused)
	}
	_, err := a.change(ctx, t, request{method: "deleteMessage", params: params{}})
	if !says(err, "message can't be deleted") {
		return err
	}
	emptied := platform.Plain(to, a.languages.Match(to.Language).Say(say.New("platform.deleted")))
	if err = a.edit(ctx, t, emptied); says(err, "no text in the message") {
		emptied.Files = []message.File{blankPicture()}
		err = a.edit(ctx, t, emptied)
	}
	return err
}

// blankPicture is a thin grey strip, to stand where a picture cannot be taken away.
func blankPicture() message.File {
	var data bytes.Buffer
	strip := image.NewPaletted(image.Rect(0, 0, 320, 20), color.Palette{color.Gray{Y: 0x80}})
	_ = png.Encode(&data, strip) // Writing to memory cannot fail.
	return message.File{Type: message.Picture, Name: "deleted.png", Data: data.Bytes()}
}

// change addresses a request to a message. Those of a group are out of reach
// once it has become a supergroup.
func (a *adapter) change(ctx context.Context, t target, r request) (sentMessages, error) {
	if _, moved := a.migrated.Get(t.chat); moved || t.chat == "" || t.message == "" {
		return nil, platform.ErrGone
	}
	switch receiver, id, ephemeral := parseEphemeralID(t.message); {
	case t.chat == inlineChat:
		r.params["inline_message_id"] = t.message
	case ephemeral:
		r.method = strings.Replace(r.method, "Message", "EphemeralMessage", 1)
		r.params["chat_id"], r.params["receiver_user_id"], r.params["ephemeral_message_id"] = t.chat, receiver, id
	default:
		r.params["chat_id"], r.params["message_id"] = t.chat, t.message
	}
	var result json.RawMessage
	err := a.call(ctx, r, &result)
	if a.noteMigration(t.chat, err) {
		return nil, platform.ErrGone
	}
	return parseSent(result), err
}

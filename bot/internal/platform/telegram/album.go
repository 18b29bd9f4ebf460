package telegram

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// An album shows as one message, but Telegram numbers, edits and deletes each
// of its pictures alone, and only one of them has the caption.

// noteCaption remembers the command in the caption of a person's album.
func (a *adapter) noteCaption(m *apiMessage) {
	if m != nil && m.MediaGroupID != "" && m.Caption != "" {
		caption := a.read(m)
		caption.Content = message.Content{}
		a.albums.Put(m.MediaGroupID, caption)
	}
}

// readWithAlbum is read, but a picture without a caption takes its album's command.
func (a *adapter) readWithAlbum(m *apiMessage) reading {
	own := a.read(m)
	if shared, ok := a.albums.Get(m.MediaGroupID); ok && m.Caption == "" {
		shared.Content = own.Content
		return shared
	}
	return own
}

func albumRequest(pictures []message.File) request {
	r := request{method: "sendMediaGroup"}
	var media []params
	for i, f := range pictures {
		field := "file" + strconv.Itoa(i)
		media = append(media, inputMedia(f, field))
		r.attach(field, f)
	}
	r.params = params{"media": media}
	return r
}

// editAll edits a message, or an album into one of the same size.
func (a *adapter) editAll(ctx context.Context, t target, m platform.Message) error {
	ids, files := strings.Split(t.message, ","), m.Files
	if len(ids) != max(len(files), 1) {
		return platform.ErrCannotEdit
	}
	for i, id := range ids {
		m.Files = files[min(i, len(files)):]
		if err := a.edit(ctx, target{t.chat, id}, m); err != nil {
			return err
		}
	}
	return nil
}

// removeAll goes on past a picture that an earlier attempt deleted.
func (a *adapter) removeAll(ctx context.Context, t target, to message.Origin) (err error) {
	for id := range strings.SplitSeq(t.message, ",") {
		if err = a.remove(ctx, target{t.chat, id}, to); err != nil && !errors.Is(err, platform.ErrGone) {
			break
		}
	}
	return err
}

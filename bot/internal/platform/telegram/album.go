package telegram

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// An album shows as one message, but Telegram numbers, edits and deletes each
// of its pictures alone, and only one of them has the caption.

// An album is what has arrived of one that a person sent.
type album struct {
	// caption is nil until a file has brought it.
	caption *reading
	// newest is the ID of its last file's update, which first came at grew.
	newest int64
	grew   time.Time
}

// noteAlbum remembers an update that is one of an album's files.
func (a *adapter) noteAlbum(u update) {
	m := u.Message
	if m == nil || m.MediaGroupID == "" {
		return
	}
	known, _ := a.albums.Get(m.MediaGroupID)
	if u.ID > known.newest {
		known.newest, known.grew = u.ID, time.Now()
	}
	if m.Caption != "" {
		known.caption = new(a.read(m))
	}
	a.albums.Put(m.MediaGroupID, known)
}

// awaitsCaption reports whether m is a file whose album's caption may be yet to
// come. Without its /hint, the file would get the whole solution.
func (a *adapter) awaitsCaption(m *apiMessage) bool {
	if m == nil {
		return false
	}
	known, ok := a.albums.Get(m.MediaGroupID)
	return ok && known.caption == nil && time.Since(known.grew) < a.captionWait
}

// readWithAlbum is read, but a file without a caption takes its album's.
func (a *adapter) readWithAlbum(m *apiMessage) reading {
	own := a.read(m)
	if known, _ := a.albums.Get(m.MediaGroupID); known.caption != nil && m.Caption == "" {
		shared := *known.caption
		shared.File = own.File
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

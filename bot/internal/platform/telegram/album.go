package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// An album shows as one message, but Telegram numbers, edits and deletes each
// of its pictures alone.

func albumRequest(pictures []message.File) request {
	r := request{method: "sendMediaGroup"}
	var media []params
	for i, f := range pictures {
		field := "file" + strconv.Itoa(i)
		media = append(media, params{"type": mediaKind(f), "media": "attach://" + field})
		r.attach(field, f)
	}
	r.params = params{"media": media}
	return r
}

// sentIDs returns the IDs in a result, which is a message, an album, or just
// true for a chat action.
func sentIDs(result json.RawMessage) string {
	sent := make([]struct {
		ID int64 `json:"message_id"`
	}, 1)
	if json.Unmarshal(result, &sent[0]) != nil && json.Unmarshal(result, &sent) != nil {
		return ""
	}
	ids := make([]string, len(sent))
	for i, m := range sent {
		ids[i] = formatID(m.ID)
	}
	return strings.Join(ids, ",")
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
func (a *adapter) removeAll(ctx context.Context, t target) (err error) {
	for id := range strings.SplitSeq(t.message, ",") {
		if err = a.remove(ctx, target{t.chat, id}); err != nil && !errors.Is(err, platform.ErrGone) {
			break
		}
	}
	return err
}

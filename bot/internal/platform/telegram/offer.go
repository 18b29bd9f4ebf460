package telegram

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// An inline result can upload nothing, but it can show a photo that the bot has
// sent before, by its file_id.

const maxTitle = 64

func pictureNote(key string) string { return "picture\n" + name + "\n" + key }

// notePictures keeps the file_id of each picture that has a Key.
func (a *adapter) notePictures(ctx context.Context, m platform.Message, sent sentMessages) {
	for i, f := range m.Files {
		if a.notes == nil || f.Key == "" || i >= len(sent) || len(sent[i].Photo) == 0 {
			continue
		}
		if err := a.notes.Put(ctx, pictureNote(f.Key), m.To.Person(), []byte(largest(sent[i].Photo).FileID)); err != nil {
			a.log.Warn("a picture cannot be shared later", "error", err)
		}
	}
}

// offer answers a query with the picture if it is known, and with the text alone.
func (a *adapter) offer(ctx context.Context, r route, m platform.Message) error {
	answer := func(results ...params) error {
		// Uncached, since the solution behind a code can be deleted at any time.
		p := params{"inline_query_id": r.Query, "results": append([]params{}, results...), "cache_time": 0, "is_personal": true}
		return a.call(ctx, request{method: "answerInlineQuery", params: p}, nil)
	}
	if len(m.Blocks) == 0 {
		return answer()
	}
	content := params{}
	a.addText(content, "message_text", m)
	article := a.result("article", m)
	article["input_message_content"] = content
	if photo := a.photoResult(ctx, m); photo != nil {
		if err := answer(photo, article); !errors.Is(err, platform.ErrRefused) {
			return err
		}
	}
	return answer(article)
}

func (a *adapter) result(kind string, m platform.Message) params {
	result := params{"type": kind, "id": kind, "title": cmp.Or(m.Title, platform.Clip(m.Blocks[0].Text, maxTitle))}
	a.addButtons(result, m)
	return result
}

// photoResult returns nil if m's picture is unknown, or its words fit no caption.
func (a *adapter) photoResult(ctx context.Context, m platform.Message) params {
	if a.notes == nil || m.Picture == "" {
		return nil
	}
	id, err := a.notes.Get(ctx, pictureNote(m.Picture))
	if err != nil || id == nil {
		return nil
	}
	result := a.result("photo", m)
	if textSize(m.Blocks) > maxCaption { // The picture stands in for what is folded.
		m.Blocks = slices.DeleteFunc(slices.Clone(m.Blocks), func(b message.Block) bool { return b.Style == message.Folded })
	}
	if textSize(m.Blocks) > maxCaption {
		return nil
	}
	result["photo_file_id"] = string(id)
	a.addText(result, "caption", m)
	return result
}

func textSize(blocks []message.Block) int {
	size := len(blocks) - 1
	for _, b := range blocks {
		size += blockSize(b)
	}
	return size
}

package deliver

import (
	"context"
	"errors"
	"fmt"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

// A slot is the record of the messages that a reply has become.
type slot struct {
	Refs []string `json:"refs,omitempty"`
	// By is the reply that wrote the record. If that reply comes again, it has been
	// delivered already.
	By string `json:"by"`
}

func slotKey(r message.Reply) string { return "slot\n" + r.To.Platform + "\n" + r.Slot }

func (d *delivery) replyID() string { return fmt.Sprintf("%s/%d", d.ID, d.progress.Reply) }

// carryOut delivers one reply, going on from the recorded progress. An error
// comes from the store or from stopping, never from the platform.
func (d *delivery) carryOut(ctx context.Context, r message.Reply) error {
	if !d.shown.advance(r.Revision) {
		return nil
	}
	var old slot
	if r.Slot != "" {
		data, err := d.Backlog.Records.Get(ctx, slotKey(r))
		if err != nil {
			return err
		}
		old, _ = backlog.Unseal[slot](data) // without it, the reply is posted anew
		if old.By == d.replyID() {
			return nil
		}
	}
	if r.Action != message.Post && r.Action != message.Delete {
		old.Refs = nil
	}
	if len(old.Refs) == 0 && (r.Action == message.Delete || r.Action == message.Post && r.OnlyReplace) {
		return nil
	}
	if r.Action != message.Delete {
		err := d.sendParts(ctx, r, old.Refs)
		if errors.Is(err, errOutOfDate) {
			return nil
		} else if givenUp(err) {
			d.log.Warn("gave up on a reply", "action", r.Action, "error", err)
			if len(d.progress.Refs) == 0 {
				d.excuse(ctx, r, err)
				return nil
			}
		} else if err != nil {
			return err
		}
	}
	refs := d.progress.Refs
	for _, ref := range old.Refs[min(d.progress.Edited, len(old.Refs)):] {
		deletion := platform.Message{Reply: message.Reply{To: r.To, Action: message.Delete, Private: r.Private}, Replace: ref}
		if _, err := d.send(ctx, deletion, nil); err != nil && !givenUp(err) {
			return err
		} else if err != nil && r.Action == message.Delete && !errors.Is(err, platform.ErrGone) {
			d.log.Warn("gave up on deleting a message", "error", err)
			refs = append(refs, ref) // It stays, so its buttons must go on working.
		}
	}
	if r.Slot == "" {
		return nil
	}
	data, err := backlog.Seal(slot{Refs: refs, By: d.replyID()})
	if err != nil {
		return err
	}
	return d.Backlog.Records.Put(ctx, slotKey(r), r.To.Person(), data)
}

// sendParts sends the parts that have not gone yet. It edits the old messages
// for as long as that works; after one new message, the rest must be new too,
// or they would stand out of order.
func (d *delivery) sendParts(ctx context.Context, r message.Reply, old []string) error {
	p := &d.progress
	parts := layout(r, d.limits)
	if p.TextFrom != nil {
		parts = withoutFiles(parts, *p.TextFrom, r.Action, whyNoFiles(r, p.FileLost), d.limits)
	}
	canEdit := true
	for i := len(p.Refs); i < len(parts); i = len(p.Refs) {
		m := platform.Message{Reply: r, Continued: i > 0, Key: fmt.Sprintf("%s/%d", d.replyID(), i)}
		m.Blocks, m.Buttons, m.Files = parts[i].blocks, parts[i].buttons, nil
		if canEdit && p.Edited == i && i < len(old) {
			m.Replace = old[i]
		}
		ref, err := d.send(ctx, m, parts[i].files)
		switch {
		case errors.Is(err, platform.ErrNoFiles) && len(parts[i].files) > 0:
			p.TextFrom, p.FileLost = new(i), errors.Is(err, errFileLost)
			parts = withoutFiles(parts, i, r.Action, whyNoFiles(r, p.FileLost), d.limits)
			continue
		case errors.Is(err, platform.ErrGone) && m.Replace != "" && r.OnlyReplace && i == 0:
			return nil // somebody deleted it, and it should stay deleted
		case m.Replace != "" && (errors.Is(err, platform.ErrGone) || errors.Is(err, platform.ErrCannotEdit)):
			canEdit = false
			continue
		case errors.Is(err, platform.ErrCannotEdit) && r.Action == message.Update && (!r.To.Group || r.To.Can.Whisper):
			// A tap must not post where the whole group sees it.
			r.Action, r.Private = message.Post, r.To.Group
			continue
		case err != nil:
			return err
		}
		p.Refs = append(p.Refs, ref)
		if m.Replace != "" {
			p.Edited++
		}
		// The last message is recorded with the reply's end, unless there are
		// old ones to delete first.
		if len(p.Refs) < len(parts) || p.Edited < len(old) {
			if err := d.Backlog.SaveProgress(ctx, d.Answer, *p); err != nil {
				return err
			}
		}
	}
	return nil
}

// whyNoFiles is what stands in for a message that was nothing but files.
func whyNoFiles(r message.Reply, lost bool) string {
	if lost {
		return r.To.Reads().Say(say.New("notice.file_dropped"))
	}
	return r.To.Reads().Say(say.New("notice.files_not_allowed"))
}

package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
)

const (
	pollWait = 25 * time.Second
	// minPoll keeps a server that does not hold empty polls from being flooded.
	minPoll = 50 * time.Millisecond
	// retention is how long Telegram keeps an update.
	retention = 24 * time.Hour
	// farewell bounds the last confirmation, when the bot is stopping.
	farewell = 2 * time.Second
)

// A poller fetches updates. Asking for an offset tells Telegram to forget all
// before it, so the offset passes an update only once that is stored.
type poller struct {
	*adapter
	inbox platform.Inbox
	// offset is the next update to ask for, and confirmed the last offset that
	// Telegram is known to have seen.
	offset, confirmed int64
	advanced          time.Time
}

func (a *adapter) Listen(ctx context.Context, inbox platform.Inbox) error {
	p := poller{adapter: a, inbox: inbox}
	defer a.transport.CloseIdleConnections()
	defer p.confirm(ctx)
	retry := a.retry
	for ctx.Err() == nil {
		err := p.poll(ctx)
		switch {
		case err == nil:
			retry.Reset()
		case errors.Is(err, platform.ErrRejected):
			return err
		case ctx.Err() == nil:
			a.log.Warn(pollTrouble(err), "error", err)
			retry.Wait(ctx, err)
		}
	}
	return nil
}

func pollTrouble(err error) string {
	var failed *apiError
	switch {
	case !errors.As(err, &failed) || failed.code != http.StatusConflict:
		return "cannot take updates; trying again"
	case failed.says("webhook"):
		return "no messages arrive, because this bot has a webhook: remove it with the Bot API's deleteWebhook method, or use another bot's token"
	}
	return "another program is polling with this token and takes some of the messages: stop it, or use another bot's token"
}

func (p *poller) poll(ctx context.Context) error {
	began := time.Now()
	if began.Sub(p.advanced) > retention {
		// After an idle week the IDs restart anywhere, perhaps below the offset.
		p.offset, p.confirmed = 0, 0
	}
	var updates []json.RawMessage
	if err := p.call(ctx, p.request(pollWait, 100), &updates); err != nil {
		return err
	}
	p.confirmed = p.offset
	for _, raw := range updates {
		if err := p.take(ctx, raw); err != nil {
			return err
		}
	}
	if p.offset == p.confirmed {
		pause.For(ctx, minPoll-time.Since(began))
	}
	return nil
}

func (p *poller) request(wait time.Duration, limit int) request {
	return request{method: "getUpdates", wait: wait, params: params{
		"offset":  p.offset,
		"limit":   limit,
		"timeout": int(wait.Seconds()),
		// Telegram would otherwise keep whatever list an earlier program set.
		"allowed_updates": []string{"message", "edited_message", "callback_query", "inline_query"},
	}}
}

// take stores an update's event, if it has one, and moves the offset past it.
func (p *poller) take(ctx context.Context, raw json.RawMessage) error {
	var u update
	if err := json.Unmarshal(raw, &u); err != nil {
		// The ID is decoded all the same, and one odd update must not block the rest.
		p.log.Warn("skipped an update that cannot be read", "update", u.ID, "error", err)
	} else if ev, ok := p.translate(u); ok && !p.edits.Idle(ev) {
		if _, err := p.inbox.Receive(ctx, ev); err != nil {
			return fmt.Errorf("storing an update: %w", err)
		}
		p.edits.Note(ev)
	}
	p.offset, p.advanced = u.ID+1, time.Now()
	return nil
}

// confirm tells Telegram about the last stored updates, so that the next start
// does not get them again.
func (p *poller) confirm(ctx context.Context) {
	if p.offset == p.confirmed {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
	defer cancel()
	if err := p.call(ctx, p.request(0, 1), nil); err != nil {
		p.log.Debug("the last updates were not confirmed, and may come again", "error", err)
	}
}

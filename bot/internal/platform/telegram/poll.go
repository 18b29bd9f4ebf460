package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
)

const (
	pollWait = 25 * time.Second
	// fullBatch is the most updates that one poll returns.
	fullBatch = 100
	// minPoll keeps a server that does not hold empty polls from being flooded.
	minPoll = 50 * time.Millisecond
	// retention is how long Telegram keeps an update.
	retention = 24 * time.Hour
	// confirmTimeout bounds the last confirmation, when the bot is stopping.
	confirmTimeout = 2 * time.Second
	// rivalMemory is how long a second poller is reported for. The two take
	// turns at failing, so a poll that succeeds proves nothing.
	rivalMemory = 2 * time.Minute
)

// What the operator is told of a poll that fails.
const (
	pollFails   = "cannot take updates; trying again"
	hasWebhook  = "no messages arrive, because this bot has a webhook: remove it with the Bot API's deleteWebhook method, or use another bot's token"
	rivalPoller = "another program is polling with this token and takes some of the messages: stop it, or use another bot's token"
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
	// ahead has the IDs of stored updates past the offset, which each poll brings again.
	ahead map[int64]bool
}

func (a *adapter) Listen(ctx context.Context, inbox platform.Inbox) error {
	p := poller{adapter: a, inbox: inbox, ahead: map[int64]bool{}}
	defer a.transport.CloseIdleConnections()
	defer p.confirm(ctx)
	defer platform.Register(ctx, a.log, platform.Backoff{Min: a.retry.Min, Max: time.Minute}, a.registrations()...)()
	retry := a.retry
	for ctx.Err() == nil {
		err := p.poll(ctx)
		switch {
		case err == nil:
			retry.Reset()
		case errors.Is(err, platform.ErrRejected):
			return err
		case ctx.Err() == nil:
			a.health.set(pollTrouble(err))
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
		return pollFails
	case failed.says("webhook"):
		return hasWebhook
	}
	return rivalPoller
}

// health is how polling is going.
type health struct {
	mu sync.Mutex
	// trouble is empty unless the last poll failed.
	trouble   string
	rivalSeen time.Time
}

func (h *health) set(trouble string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.trouble = trouble
	if trouble == rivalPoller {
		h.trouble, h.rivalSeen = "", time.Now()
	}
}

// Status implements platform.Monitored.
func (a *adapter) Status() platform.Status {
	h := &a.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.trouble == "" && time.Since(h.rivalSeen) < rivalMemory {
		return platform.Status{Up: true, Trouble: rivalPoller}
	}
	return platform.Status{Up: h.trouble == "", Trouble: h.trouble}
}

func (p *poller) poll(ctx context.Context) error {
	began := time.Now()
	if began.Sub(p.advanced) > retention {
		// After an idle week the IDs restart anywhere, perhaps below the offset.
		p.offset, p.confirmed = 0, 0
	}
	wait := pollWait
	if !p.Status().Up {
		wait = 0 // so that the end of an outage shows at once
	}
	var batch []json.RawMessage
	if err := p.call(ctx, p.request(wait, fullBatch), &batch); err != nil {
		return err
	}
	p.health.set("")
	p.confirmed = p.offset
	if err := p.takeAll(ctx, p.parse(batch)); err != nil {
		return err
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
		"allowed_updates": updateKinds(),
	}}
}

func updateKinds() []string {
	return []string{"message", "edited_message", "callback_query", "inline_query"}
}

// parse reads a whole batch first, since an album's caption may be on its last picture.
func (p *poller) parse(batch []json.RawMessage) (updates []update) {
	for _, raw := range batch {
		u, err := parseUpdate(raw)
		if err != nil {
			// One odd update must not block the rest. In a private chat, what could
			// be read of it still gets an answer.
			p.log.Warn("an update cannot be read whole", "update", u.ID, "error", err)
		}
		p.noteAlbum(u)
		updates = append(updates, u)
	}
	return updates
}

// takeAll stores a batch. A file that awaits its album's caption is left for a later
// poll, with all that its sender did after it, while other people's updates go ahead.
func (p *poller) takeAll(ctx context.Context, updates []update) error {
	waiting := map[int64]bool{} // by sender
	for i, u := range updates {
		blocksPolling := i == 0 && len(updates) == fullBatch
		if waiting[u.sender()] || p.awaitsCaption(u.Message) && !blocksPolling {
			waiting[u.sender()] = true
			continue
		}
		if !p.ahead[u.ID] {
			if err := p.take(ctx, u); err != nil {
				return err
			}
		}
		if len(waiting) > 0 {
			p.ahead[u.ID] = true
		} else {
			delete(p.ahead, u.ID)
			p.offset, p.advanced = u.ID+1, time.Now()
		}
	}
	return nil
}

// take stores an update's event, if it has one.
func (p *poller) take(ctx context.Context, u update) error {
	if ev, ok := p.translate(ctx, u); ok && !p.edits.Idle(ev) {
		if _, err := p.inbox.Receive(ctx, ev); err != nil {
			return fmt.Errorf("storing an update: %w", err)
		}
		p.edits.Note(ev)
	}
	return nil
}

// confirm tells Telegram about the last stored updates, so that the next start
// does not get them again.
func (p *poller) confirm(ctx context.Context) {
	if p.offset == p.confirmed {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), confirmTimeout)
	defer cancel()
	if err := p.call(ctx, p.request(0, 1), nil); err != nil {
		p.log.Debug("the last updates were not confirmed, and may come again", "error", err)
	}
}

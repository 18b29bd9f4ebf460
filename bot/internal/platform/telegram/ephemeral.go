package telegram

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

// An ephemeral message stands in a group, but only one member sees it. A bot
// that is no admin may send one only in answer to that member's press or
// ephemeral message, and only soon after it. Where that fails, the message goes
// to the person's private chat.

const (
	// ephemeralWindow is how soon after the person's action Telegram demands it.
	ephemeralWindow = 15 * time.Second
	// ephemeralPause is how long after a refusal a group's new buttons lead
	// straight to the private chat.
	ephemeralPause = 10 * time.Minute
	// probeTimeout leaves most of the window for the message itself.
	probeTimeout = 3 * time.Second
)

var (
	errNoEphemeral = fmt.Errorf("%w: no ephemeral message can be sent now", platform.ErrRefused)
	errUnreachable = fmt.Errorf("%w: neither an ephemeral message nor the private chat reaches the person", platform.ErrRefused)
)

// ephemeralID names an ephemeral message, which has a number of its own and
// goes by its receiver too.
func ephemeralID(receiver string, serial int64) string { return receiver + "e" + formatID(serial) }

func parseEphemeralID(id string) (receiver, serial string, ok bool) {
	receiver, serial, ok = strings.Cut(id, "e")
	return receiver, serial, ok && number(receiver) != 0 // An inline message's ID may have an e too.
}

// whispersIn reports whether ephemeral messages are likely to work in a chat.
func (a *adapter) whispersIn(chat string) bool {
	refused, _ := a.ephemeralRefused.Get(chat)
	return !a.ephemeralUnknown.Load() && time.Since(refused) > ephemeralPause
}

// whisper posts a message that nobody else in the group may see.
func (a *adapter) whisper(ctx context.Context, r route, m platform.Message) (target, error) {
	t, err := a.postEphemeral(ctx, r, m)
	if !errors.Is(err, platform.ErrRefused) && !errors.Is(err, platform.ErrNoFiles) {
		return t, err
	}
	a.log.Debug("a private reply goes to the private chat", "error", err)
	t, privateErr := a.postInPrivate(ctx, m)
	switch {
	case !errors.Is(privateErr, platform.ErrRefused):
		return t, privateErr
	case errors.Is(err, platform.ErrNoFiles):
		return target{}, err // The text alone may yet get through.
	}
	return target{}, fmt.Errorf("%w: %w; %w", errUnreachable, err, privateErr)
}

// postInPrivate posts to the person's own chat. Someone who writes in a group's
// or a channel's name goes by its ID, and a message to that would be seen by all.
func (a *adapter) postInPrivate(ctx context.Context, m platform.Message) (target, error) {
	if isAnonymous(m.To) {
		return target{}, fmt.Errorf("%w: the person is anonymous", platform.ErrRefused)
	}
	m.To = message.Origin{Platform: name, Chat: m.To.User, User: m.To.User}
	return a.post(ctx, m)
}

// proveEphemerals returns nil if the server can be trusted with a private reply.
// One before Bot API 10.3 skips the parameter, and shows the message to all. So a
// server other than Telegram's own is first asked to delete an ephemeral message
// that cannot exist, which shows nothing. If it has that method, as 10.2 does too,
// it is tried with a message that gives nothing away.
func (a *adapter) proveEphemerals(ctx context.Context, r route, to message.Origin) error {
	if a.base == defaultURL || to.Whispered || a.ephemeralKnown.Load() {
		return nil
	}
	probing, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	switch err := a.remove(probing, target{to.Chat, ephemeralID(to.User, math.MaxInt32)}, to); {
	case lacksMethod(err):
		a.giveUpEphemerals()
		return errNoEphemeral
	case err != nil && !errors.Is(err, platform.ErrGone) && !errors.Is(err, platform.ErrRefused):
		return fmt.Errorf("%w: %v", errNoEphemeral, err) //nolint:errorlint // Waiting for the server would hold up the reply.
	}
	id, err := a.postOneEphemeral(ctx, r, platform.Plain(to, a.languages.Match(to.Language).Say(say.New("platform.moment"))))
	if err != nil {
		return err
	}
	a.ephemeralKnown.Store(true)
	if err := a.remove(probing, target{to.Chat, id}, to); err != nil {
		a.log.Debug("a placeholder stays in the chat", "error", err)
	}
	return nil
}

func (a *adapter) giveUpEphemerals() {
	a.ephemeralUnknown.Store(true)
	a.log.Warn("this Bot API server has no ephemeral messages, so private replies go to private chats")
}

func (a *adapter) postEphemeral(ctx context.Context, r route, m platform.Message) (target, error) {
	if a.ephemeralUnknown.Load() || m.To.Chat == "" || isAnonymous(m.To) || time.Since(time.UnixMilli(r.At)) > ephemeralWindow {
		return target{}, errNoEphemeral
	}
	if err := a.proveEphemerals(ctx, r, m.To); err != nil {
		return target{}, err
	}
	var ids []string
	files := m.Files
	for i := range max(len(files), 1) { // There are no ephemeral albums.
		m.Files = files[i:min(i+1, len(files))]
		id, err := a.postOneEphemeral(ctx, r, m)
		if err != nil {
			return target{}, err
		}
		ids = append(ids, id)
	}
	return target{m.To.Chat, strings.Join(ids, ",")}, nil
}

func (a *adapter) postOneEphemeral(ctx context.Context, r route, m platform.Message) (id string, err error) {
	req := a.postRequest(m)
	audience := params{"receiver_user_id": number(m.To.User)}
	if r.Ephemeral != 0 {
		req.params["reply_parameters"] = params{"ephemeral_message_id": r.Ephemeral}
	} else {
		audience["callback_query_id"] = r.Query
	}
	req.params["ephemeral_message_parameters"] = audience
	chat, sent, err := a.postTo(ctx, m.To, req, false)
	switch {
	case errors.Is(err, platform.ErrRefused):
		a.ephemeralRefused.Put(m.To.Chat, time.Now())
		return "", err
	case err != nil:
		return "", err
	case len(sent) != 1:
		return "", errNoEphemeral
	case sent[0].Ephemeral == 0:
		a.giveUpEphemerals()
		if err := a.remove(ctx, target{chat, sent.ids()}, m.To); err != nil {
			a.log.Warn("a message for one person stays in the group", "error", err)
		}
		return "", errNoEphemeral
	}
	a.notePictures(ctx, m, sent)
	return ephemeralID(m.To.User, sent[0].Ephemeral), nil
}

package discord

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

// Excuse implements platform.Excuser. It answers the interaction or the
// channel in plain words, and failing that the person's private chat.
func (a *adapter) Excuse(ctx context.Context, lost message.Reply, cause error) error {
	to, why := lost.To, say.New("refused.reply")
	failed, _ := errors.AsType[*apiError](cause)
	barred := failed != nil && slices.Contains([]int{codeMissingAccess, codeMissingPermissions, codeCannotMessage}, failed.code)
	switch {
	case barred:
		why = say.New("refused.channel")
	case errors.Is(cause, errExpired):
		why = say.New("refused.late")
	}
	text := a.languages.Match(to.Language).Say(why)

	var err error
	if hasToken := len(to.Route) > 0; hasToken || !barred {
		m := platform.Plain(to, text)
		m.Private = hasToken
		if _, err = a.Send(ctx, m); err == nil {
			return nil
		}
	}
	if !to.Group || !a.excuses.Due(to) {
		return err
	}
	var private struct{ ID string }
	open := request{method: http.MethodPost, path: "/users/@me/channels", body: map[string]string{"recipient_id": to.User}}
	if err := a.call(ctx, open, &private); err != nil {
		return err
	}
	_, err = a.Send(ctx, platform.Plain(message.Origin{Chat: private.ID}, text))
	return err
}

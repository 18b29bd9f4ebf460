package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

var startParameter = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Excuse implements platform.Excuser. It uses plain words in the same chat, or
// the person's private chat if that is not allowed.
func (a *adapter) Excuse(ctx context.Context, lost message.Reply, cause error) error {
	to, language := lost.To, a.languages.Match(lost.To.Language)
	failed, _ := errors.AsType[*apiError](cause)
	m := platform.Plain(to, language.Say(say.New("refused.reply")))
	switch {
	case errors.Is(cause, errUnreachable):
		// Only the person can start a private chat. The link repeats their press there.
		var r route
		_ = json.Unmarshal(to.Route, &r) // Without it, the link just opens the chat.
		m = platform.Plain(to, language.Say(say.New("refused.unreachable", "Name", to.UserName)))
		m.Buttons = [][]message.Button{{{
			Type: message.OpenPrivate, Label: language.Say(say.New("button.open_private")), Data: cmp.Or(r.Repeat, "start"), Main: true,
		}}}
	case failed != nil && (failed.code == http.StatusForbidden || failed.says("rights", "topic_closed", "thread not found", "chat_write_forbidden", "chat_restricted")):
		if !to.Group || !a.excuses.Due(to) {
			return nil
		}
		_, err := a.postInPrivate(ctx, platform.Plain(to, language.Say(say.New("refused.group"))))
		return err
	default:
		m.Private = to.Can.Whisper
	}
	_, err := a.Send(ctx, m)
	return err
}

package deliver

import (
	"context"
	"errors"
	"time"

	"github.com/unstuck/unstuck/bot/internal/guard"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// excuseTimeout bounds how long an excuse holds up the chat's next replies.
const excuseTimeout = 5 * time.Second

// excuse tries once to tell the person why nothing of a reply reached them.
func (d *delivery) excuse(ctx context.Context, lost message.Reply, cause error) {
	excuser, ok := d.Adapter.(platform.Excuser)
	// A race's card is edited in the name of whoever posted it, who has asked for nothing since.
	unasked := lost.OnlyReplace && len(lost.To.Route) == 0
	awaited := (lost.Action == message.Post || lost.Action == message.Update) && !unasked
	if !ok || !awaited || errors.Is(cause, platform.ErrGone) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, excuseTimeout)
	defer cancel()
	if err := guard.Do(func() error { return excuser.Excuse(ctx, lost, cause) }); err != nil {
		d.log.Info("the person could not be told why", "error", err)
	}
}

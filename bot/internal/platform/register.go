package platform

import (
	"context"
	"errors"
	"log/slog"
)

// Register makes the calls that set up a bot's menus and descriptions, beside
// its listening: people can use the bot without them, so an outage of these
// calls must not keep it offline. Each is repeated until it succeeds or is
// refused. stop ends the attempts, and waits for that.
func Register(ctx context.Context, log *slog.Logger, retry Backoff, calls ...func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for len(calls) > 0 {
			err := calls[0](ctx)
			switch {
			case ctx.Err() != nil || errors.Is(err, ErrRejected):
				return
			case err == nil:
				calls = calls[1:]
				retry.Reset()
			case errors.Is(err, ErrRefused):
				log.Warn("the commands or the description were not updated", "error", err)
				calls = calls[1:]
			default:
				log.Warn("cannot register the commands; trying again", "error", err)
				// The failed call goes last, so that it holds up no other.
				calls = append(calls[1:], calls[0])
				retry.Wait(ctx, err)
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

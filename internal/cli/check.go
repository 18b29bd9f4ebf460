package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/unstuck/unstuck/bot"
)

type checkCmd struct {
	Daemon daemon `embed:""`
	Chat   chatID `placeholder:"ID" help:"Also send, edit and delete each kind of message in this Telegram chat or Discord channel."`
}

func (c *checkCmd) Run(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt) // so that a sample message is still deleted
	defer stop()
	return bot.Check(ctx, c.Daemon.Config, string(c.Chat), os.Stdout)
}

// A chatID may start with a minus, as a Telegram group's does, and is then no flag.
type chatID string

func (id *chatID) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() || strings.HasPrefix(token.String(), "--") {
		return errors.New("give a chat's ID")
	}
	*id = chatID(token.String())
	return nil
}

package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/unstuck/unstuck/bot"
	"github.com/unstuck/unstuck/config"
)

// daemon is what serve and worker share.
type daemon struct {
	Config    config.Config `embed:""`
	LogLevel  slog.Level    `group:"Logs" env:"UNSTUCK_LOG_LEVEL" default:"info" help:"Least level to log: debug, info, warn or error."`
	LogFormat string        `group:"Logs" env:"UNSTUCK_LOG_FORMAT" default:"text" enum:"text,json" help:"Form of the log on standard error: text or json."`
}

type serveCmd struct {
	Daemon daemon `embed:""`
}

type workerCmd struct {
	Daemon daemon `embed:""`
}

func (c *serveCmd) Run(ctx context.Context) error {
	return c.Daemon.run(ctx, bot.Run)
}

func (c *workerCmd) Run(ctx context.Context) error {
	return c.Daemon.run(ctx, bot.Work)
}

// BeforeResolve sets the one default that a tag cannot, before flags are read.
func (d *daemon) BeforeResolve() error {
	if _, set := os.LookupEnv("UNSTUCK_WORKERS"); !set {
		d.Config.Workers = config.Default().Workers
	}
	return nil
}

func (d *daemon) run(ctx context.Context, run func(context.Context, config.Config, bot.Options) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	options := &slog.HandlerOptions{Level: d.LogLevel}
	log := slog.New(slog.NewTextHandler(os.Stderr, options))
	if d.LogFormat == "json" {
		log = slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	tuneRuntime(ctx, d.Config.Workers)
	return run(ctx, d.Config, bot.Options{Logger: log, Started: func(url string, page bool) {
		log.Info("started", "version", version())
		if page {
			fmt.Printf("Open %s to chat. Press Ctrl-C to stop.\n", url)
		}
	}})
}

package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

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

type healthCmd struct {
	Listen string `env:"UNSTUCK_LISTEN" default:"127.0.0.1:8080" help:"Address that the server or worker listens on."`
	Ready  bool   `help:"Ask whether it can take requests, not just whether it runs."`
}

func (c *healthCmd) Run() error {
	host, port, err := net.SplitHostPort(c.Listen)
	if err != nil {
		return fmt.Errorf("UNSTUCK_LISTEN is %q: give a host and a port, such as 127.0.0.1:8080", c.Listen)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	path := "/healthz"
	if c.Ready {
		path = "/readyz"
	}
	client := http.Client{Timeout: 4 * time.Second, Transport: &http.Transport{}} // never through a proxy
	resp, err := client.Get("http://" + net.JoinHostPort(host, port) + path)
	if err != nil {
		return fmt.Errorf("nothing answers: %w", err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, 4096))
	if err != nil || resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s says %s: %s", path, resp.Status, strings.TrimSpace(string(body)))
	}
	_, err = os.Stdout.Write(body)
	return err
}

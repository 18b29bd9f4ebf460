package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/deliver"
	"github.com/unstuck/unstuck/bot/internal/intake"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/platform/discord"
	"github.com/unstuck/unstuck/bot/internal/platform/telegram"
	"github.com/unstuck/unstuck/bot/internal/platform/web"
	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say/languages"
)

const (
	connectTimeout = 30 * time.Second
	// startUp is how long after the start a rejected token stops the process.
	// Later it stops only its own platform, unless that is the last.
	startUp = time.Minute
)

// A pageAdapter is a platform that is reached through the bot's own HTTP port.
type pageAdapter interface {
	platform.Adapter
	http.Handler
}

func (p *process) addPlatforms() {
	for _, with := range []struct {
		setting string
		token   config.Secret
		apiURL  string
		adapter func(platform.Options) platform.Adapter
	}{
		{"TELEGRAM_TOKEN", p.cfg.TelegramToken, p.cfg.TelegramAPIURL, telegram.New},
		{"DISCORD_TOKEN", p.cfg.DiscordToken, p.cfg.DiscordAPIURL, discord.New},
	} {
		if with.token != "" {
			opts := platform.Options{Token: string(with.token), APIURL: with.apiURL, Log: p.log, Languages: languages.All(), Notes: notes{p}}
			p.add(with.adapter(opts), with.setting)
		}
	}
}

// notes are the store's records, which open after the adapters are made.
type notes struct{ p *process }

func (n notes) Get(ctx context.Context, key string) ([]byte, error) {
	return n.p.backlog.Records.Get(ctx, key)
}

func (n notes) Put(ctx context.Context, key, owner string, value []byte) error {
	return n.p.backlog.Records.Put(ctx, key, owner, value)
}

func (p *process) addPage() {
	if p.cfg.Web || len(p.links) == 0 && isLoopback(p.cfg.Listen) {
		p.page = web.New(examples(), p.log)
		p.add(p.page, "UNSTUCK_WEB")
	} else if len(p.links) == 0 {
		p.log.Warn("nobody can reach this bot: set TELEGRAM_TOKEN or DISCORD_TOKEN, or pass --web to serve the chat page on this address")
	}
}

func examples() []web.Example {
	var list []web.Example
	for _, kit := range all.Kits() {
		list = append(list, web.Example{Title: kit.Label(), Text: kit.ExampleText()})
	}
	return list
}

func isLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// A link is a platform and its state.
type link struct {
	adapter platform.Adapter
	// setting is what the operator should check if the platform says no.
	setting            string
	connected, stopped atomic.Bool
}

// state returns the link's line in /readyz, and whether events can arrive.
func (l *link) state() (line string, up bool) {
	status := platform.Status{Up: true}
	switch monitored, ok := l.adapter.(platform.Monitored); {
	case l.stopped.Load():
		return "stopped", false
	case !l.connected.Load():
		return "connecting", false
	case ok:
		status = monitored.Status()
	}
	switch {
	case !status.Up:
		return "connecting: " + status.Trouble, false
	case status.Trouble != "":
		return "connected, but " + status.Trouble, true
	}
	return "connected", true
}

// runLink runs one platform until ctx ends. An error stops the whole process.
func (p *process) runLink(ctx context.Context, l *link) error {
	start := time.Now()
	log := p.log.With("platform", l.adapter.Name())
	err := p.connect(ctx, l.adapter, log)
	if err == nil {
		err = p.carry(ctx, l, log)
	}
	l.stopped.Store(true)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	err = fmt.Errorf("%s cannot run; check %s: %w", l.adapter.Name(), l.setting, err)
	if time.Since(start) < startUp || !slices.ContainsFunc(p.links, func(l *link) bool { return !l.stopped.Load() }) {
		return err
	}
	log.Error("stopped one platform; the others go on", "error", err)
	return nil
}

// connect outwaits an outage, but not a rejection.
func (p *process) connect(ctx context.Context, adapter platform.Adapter, log *slog.Logger) error {
	backoff := platform.Backoff{Min: 250 * time.Millisecond, Max: 15 * time.Second}
	for {
		try, cancel := context.WithTimeout(ctx, connectTimeout)
		err := adapter.Connect(try, chat.Menu())
		cancel()
		if err == nil || errors.Is(err, platform.ErrRejected) || ctx.Err() != nil {
			return err
		}
		p.metrics.PlatformErrors.WithLabelValues(adapter.Name(), "connect").Inc()
		log.Warn("cannot connect; trying again", "error", err)
		backoff.Wait(ctx, err)
	}
}

// carry carries events in and replies out for as long as the adapter listens.
func (p *process) carry(ctx context.Context, l *link, log *slog.Logger) error {
	inbox := intake.New(l.adapter, p.backlog, p.metrics, log)
	courier := &deliver.Courier{Adapter: l.adapter, Backlog: p.backlog, Tracker: inbox, Pacing: p.cfg.Pacing, Metrics: p.metrics, Log: log}
	var tasks sync.WaitGroup
	defer tasks.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	tasks.Go(func() { inbox.Run(ctx) })
	tasks.Go(func() { courier.Run(ctx) })
	l.connected.Store(true)
	if err := l.adapter.Listen(ctx, inbox); err != nil {
		return err
	}
	return errors.New("it stopped listening")
}

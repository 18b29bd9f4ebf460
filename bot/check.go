package bot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/check"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/config"
)

const (
	// checkTime leaves a few seconds of the minute for deleting a sample message.
	checkTime = 50 * time.Second
	// natsTime is far more than a server that is up takes to answer.
	natsTime = 5 * time.Second
	// shortestSnowflake is the fewest digits in a Discord ID. Telegram's have at most 16.
	shortestSnowflake = 17
)

// Check writes to w what is right about cfg and how to fix what is not, within
// a minute, and returns an error if [Run] would not work. It takes no updates,
// so a bot may be running with the same settings.
//
// If chat is the ID of a Telegram chat or a Discord channel, Check also sends
// each kind of message there, and edits and deletes it.
func Check(ctx context.Context, cfg config.Config, chat string, w io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, checkTime)
	defer cancel()
	settings := check.Section{Title: "Settings"}
	cfg, err := cfg.Resolve()
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			settings.Findings.Add(platform.Fault, "%s", line)
		}
		return check.Report(w, settings)
	}
	p := newProcess(cfg, Options{Logger: slog.New(slog.DiscardHandler)})
	p.addPlatforms()
	settings.Findings.Add(platform.Good, "All are well formed.")
	if len(p.links) == 0 && (cfg.Web || isLoopback(cfg.Listen)) {
		settings.Findings.Add(platform.Note, "Only the chat page would run: set TELEGRAM_TOKEN or DISCORD_TOKEN for more.")
	} else if len(p.links) == 0 {
		settings.Findings.Add(platform.Fault, "Nobody could reach the bot: set TELEGRAM_TOKEN or DISCORD_TOKEN, or pass --web.")
	}
	if cfg.Workers == 0 && cfg.NATSURL == "" {
		settings.Findings.Add(platform.Fault, "UNSTUCK_WORKERS is 0 and NATS_URL is not set, so nothing would answer: unset it.")
	}
	host, chat := p.hostOf(chat)
	if chat != "" && host == nil {
		settings.Findings.Add(platform.Fault, "Chat %s is on no platform that has a token.", chat)
	}

	address, running := check.Address(ctx, cfg.Listen, len(p.links) > 0 && !cfg.Web && cfg.Listen == config.Default().Listen)
	sections := make([]check.Section, len(p.links))
	var checks sync.WaitGroup
	for i, l := range p.links {
		there := ""
		if l == host {
			there = chat
		}
		checks.Go(func() { sections[i] = check.Platform(ctx, l.adapter.(check.Adapter), l.setting, there, running) })
	}
	storage := p.checkStorage(ctx, len(running) > 0)
	checks.Wait()
	return check.Report(w, slices.Concat([]check.Section{settings}, sections, []check.Section{storage, address})...)
}

// hostOf returns the platform that a chat is on, or nil, and the chat's ID there.
// Where an ID's length might mislead, it can be written as "discord:ID".
func (p *process) hostOf(chat string) (*link, string) {
	name, id, named := strings.Cut(chat, ":")
	switch {
	case named:
	case len(p.links) == 1:
		return p.links[0], chat
	case len(chat) >= shortestSnowflake && strings.Trim(chat, "0123456789") == "":
		name, id = "discord", chat
	default:
		name, id = "telegram", chat
	}
	for _, l := range p.links {
		if l.adapter.Name() == name {
			return l, id
		}
	}
	return nil, chat
}

func (p *process) checkStorage(ctx context.Context, botRuns bool) check.Section {
	if p.cfg.NATSURL != "" {
		ctx, cancel := context.WithTimeout(ctx, natsTime)
		defer cancel()
		s := check.Section{Title: "NATS"}
		version, err := queue.InspectServers(ctx, p.queueOptions(), int64(p.cfg.StoreSize))
		s.Findings.Either(err == nil, "Connected to version "+version+", with JetStream.", platform.Fault, fmt.Sprint(err))
		return s
	}
	s := check.Section{Title: "Data folder"}
	switch inUse, err := queue.InspectFolder(p.cfg.DataDir); {
	case err != nil:
		s.Findings.Add(platform.Fault, "%v", err)
	case inUse && !botRuns:
		s.Findings.Add(platform.Note, "%s is in use by a running bot. A second one needs its own UNSTUCK_DATA_DIR, and its own tokens.", p.cfg.DataDir)
	default:
		s.Findings.Add(platform.Good, "%s can be written to, and has room.", p.cfg.DataDir)
	}
	return s
}

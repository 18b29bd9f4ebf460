// Package bot runs unstuck's chat bot: on Telegram, on Discord and on a local
// page, over a durable queue.
//
// Easy puzzles stay quick beside hard ones only if the process has more
// threads than long searches. The unstuck command raises GOMAXPROCS for that;
// a program that embeds the bot should raise it too, or lower Workers.
package bot

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/metrics"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/bot/internal/worker"
	"github.com/unstuck/unstuck/config"
)

// Options connect the bot to the program around it. The zero value is ready.
type Options struct {
	// Logger defaults to [slog.Default]. It gets no token and no message text.
	Logger *slog.Logger
	// Started, if set, is called once HTTP is served, with its address, such as
	// "http://127.0.0.1:8080", and whether the chat page is there.
	Started func(url string, page bool)
	// Now tells the date, for the daily puzzle. It defaults to [time.Now].
	Now func() time.Time
}

// Run answers on each platform that cfg has a token for, and on the chat page
// if cfg asks for it or has no token and a loopback address. When ctx ends, it
// finishes or hands back the work in hand and returns nil, within ten seconds.
func Run(ctx context.Context, cfg config.Config, opts Options) error {
	cfg, err := cfg.Resolve()
	if err != nil {
		return err
	}
	p := newProcess(cfg, opts)
	p.addPlatforms()
	p.addPage()
	return p.run(ctx)
}

// Work is [Run] without the platforms: it solves and draws for the bots that
// share the queue at cfg.NATSURL, and needs no token.
func Work(ctx context.Context, cfg config.Config, opts Options) error {
	cfg.TelegramTokenFile, cfg.DiscordTokenFile = "", "" // a worker may be unable to read them
	cfg, err := cfg.Resolve()
	switch {
	case err != nil:
		return err
	case cfg.NATSURL == "":
		return errors.New("a worker needs a shared queue: set NATS_URL, here and for 'unstuck serve'")
	case cfg.Workers == 0:
		return errors.New("UNSTUCK_WORKERS is 0, so this worker would do nothing: unset it, or give at least 1")
	}
	p := newProcess(cfg, opts)
	p.guest = true
	return p.run(ctx)
}

// A process is one call of Run or Work.
type process struct {
	cfg     config.Config
	log     *slog.Logger
	started func(url string, page bool)
	// guest is set for a worker, which takes the streams as it finds them.
	guest   bool
	links   []*link
	page    pageAdapter
	metrics *metrics.Set
	backlog *backlog.Backlog
	watch   backlog.Watch
	handle  worker.Handler
}

func newProcess(cfg config.Config, opts Options) *process {
	p := &process{cfg: cfg, log: opts.Logger, started: opts.Started, metrics: metrics.New(), watch: backlog.Watch{Budget: cfg.Budget}}
	if p.log == nil {
		p.log = slog.Default()
	}
	if opts.Now == nil {
		opts.Now = time.Now
	}
	p.handle = func(ctx context.Context, engine chat.Engine, ev message.Event) ([]message.Reply, error) {
		return chat.New(p.backlog.Records, engine, opts.Now).Handle(ctx, ev)
	}
	return p
}

func (p *process) add(adapter platform.Adapter, setting string) {
	p.links = append(p.links, &link{adapter: adapter, setting: setting})
	// A series that starts at zero shows its first rise.
	p.metrics.PlatformErrors.WithLabelValues(adapter.Name(), "passing")
}

func (p *process) queueOptions() queue.Options {
	return queue.Options{
		URL: string(p.cfg.NATSURL), Dir: p.cfg.DataDir, Replicas: p.cfg.NATSReplicas, Guest: p.guest, Log: p.log,
		Creds: p.cfg.NATSCreds, CA: p.cfg.NATSCA, Cert: p.cfg.NATSCert, Key: p.cfg.NATSKey,
	}
}

func (p *process) run(ctx context.Context) error {
	conn, err := queue.Open(ctx, p.queueOptions())
	if err == nil {
		defer conn.Close()
		err = p.serve(ctx, conn)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (p *process) serve(ctx context.Context, conn *queue.Conn) error {
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error {
		select {
		case err := <-conn.Failed():
			return err
		case <-ctx.Done():
			return nil
		}
	})
	g.Go(func() (err error) {
		if p.backlog, err = backlog.Open(ctx, conn, int64(p.cfg.StoreSize), p.cfg.Retention, p.log); err != nil {
			return err
		}
		listener, err := p.listen()
		if err != nil {
			return err
		}
		g.Go(func() error { p.watch.Run(ctx, p.backlog); return nil })
		for _, l := range p.links {
			g.Go(func() error { return p.runLink(ctx, l) })
		}
		if p.cfg.Workers > 0 {
			pool := &worker.Pool{Backlog: p.backlog, Handle: p.handle, Metrics: p.metrics, Log: p.log, Settings: worker.Settings{
				Workers: p.cfg.Workers, Budget: p.cfg.Budget, Memory: int64(p.cfg.Memory), Machine: worker.MachineMemory()}}
			g.Go(func() error { pool.Run(ctx); return nil })
		} else if !conn.Shared() {
			p.log.Warn("UNSTUCK_WORKERS is 0 and NATS_URL is not set: requests will be stored, but nothing will answer them")
		}
		return p.serveHTTP(ctx, listener)
	})
	return g.Wait()
}

package bot

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/config"
)

const probeTimeout = 2 * time.Second

func (p *process) listen() (net.Listener, error) {
	listener, err := net.Listen("tcp", p.cfg.Listen)
	if err != nil && p.page == nil && p.cfg.Listen == config.Default().Listen {
		// The port is a popular one, and without the page it serves only health
		// and metrics. Workers often share a machine with the server, too.
		p.log.Warn("the default port is taken, so health and metrics are on another; set UNSTUCK_LISTEN to choose it", "error", err)
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen (set UNSTUCK_LISTEN to another address, or its port to 0 for any free one): %w", err)
	}
	return listener, nil
}

func (p *process) serveHTTP(ctx context.Context, listener net.Listener) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", p.serveReadiness)
	mux.HandleFunc("GET /metrics", p.serveMetrics)
	if p.page != nil {
		mux.Handle("/", p.page)
	}
	server := &http.Server{
		Handler:           mux,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(p.log.Handler(), slog.LevelWarn),
		// The page's long requests end with the bot.
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	url := "http://" + reachable(listener.Addr().(*net.TCPAddr))
	p.log.Info("listening", "url", url, "page", p.page != nil, "workers", p.cfg.Workers)
	if p.started != nil {
		p.started(url, p.page != nil)
	}
	select {
	case err := <-failed:
		return fmt.Errorf("serving HTTP: %w", err)
	case <-ctx.Done():
	}
	p.log.Info("stopping")
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if server.Shutdown(drain) != nil {
		_ = server.Close() // the listener is closed already
	}
	return nil
}

// reachable replaces "every address" with one that a browser can open.
func reachable(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		addr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: addr.Port}
	}
	return addr.String()
}

// serveReadiness answers 200 if the queue takes work, the lanes move and, where
// there are platforms, at least one is connected. The body has a line for each.
func (p *process) serveReadiness(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
	defer cancel()
	err := p.backlog.Conn.Accepting()
	if err == nil {
		_, err = p.backlog.Quick.Depth(ctx)
	}
	if err == nil {
		err = p.watch.Stalled(time.Now())
	}
	lines := []string{"queue: ok"}
	if err != nil {
		lines[0] = "queue: " + err.Error()
	}
	reached := len(p.links) == 0
	for _, l := range p.links {
		state, up := l.state()
		lines, reached = append(lines, l.adapter.Name()+": "+state), reached || up
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if err != nil || !reached {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	fmt.Fprintln(w, strings.Join(lines, "\n"))
}

func (p *process) serveMetrics(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
	defer cancel()
	b := p.backlog
	for _, q := range []*queue.Queue{b.Fetch, b.Quick, b.Slow, b.Outbox} {
		if depth, err := q.Depth(ctx); err == nil {
			p.metrics.Depth.WithLabelValues(q.Name()).Set(float64(depth))
		} else {
			p.metrics.Depth.DeleteLabelValues(q.Name()) // unknown is not zero
		}
	}
	promhttp.HandlerFor(p.metrics.Registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}

package discord

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

// The gateway's close codes.
const (
	closeBadToken       = 4004
	closeBadSequence    = 4007
	closeTimedOut       = 4009
	closeFirstHopeless  = 4010
	closeShardingNeeded = 4011
	closeLastHopeless   = 4014
)

var (
	errHung         = errors.New("the gateway did not become ready in time")
	errDisconnected = errors.New("the gateway's connection was lost")
)

// supervise keeps the gateway open until ctx ends or Discord refuses it for
// good. The library's own reconnection retries fatal errors and outlives Close.
func (a *adapter) supervise(ctx context.Context, dispatch func(*discordgo.Event)) error {
	reconnect, redial := a.timing.reconnect, a.timing.redial
	g := a.newGateway(dispatch)
	for {
		began, before := time.Now(), g.wire.Load()
		err := g.run(ctx)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Stopping is what ended the connection.
		}
		retry := &redial
		if g.wire.Load() != before && !errors.Is(err, websocket.ErrBadHandshake) {
			retry = &reconnect
			redial.Reset()
		}
		code := 0
		if closed := (*websocket.CloseError)(nil); errors.As(err, &closed) {
			code = closed.Code
		}
		switch {
		case code == closeBadToken || errors.Is(err, errBadToken):
			return errBadToken
		case code == closeShardingNeeded:
			return fmt.Errorf("%w: Discord requires sharding from 2500 servers on, which this bot does not do", platform.ErrRejected)
		case code >= closeFirstHopeless && code <= closeLastHopeless:
			return fmt.Errorf("%w: Discord's gateway refuses the bot's settings: %w", platform.ErrRejected, platform.Redact(err, a.token))
		case code == closeBadSequence || code == closeTimedOut || errors.Is(err, errHung):
			g = a.newGateway(dispatch) // The old session would try to resume.
		}
		if time.Since(began) > reconnect.Max {
			reconnect.Reset()
		}
		a.log.Warn("reconnecting to the gateway", "error", platform.Redact(err, a.token))
		if !retry.Wait(ctx, err) {
			return nil
		}
	}
}

// A gateway is one session, which may last through many connections.
type gateway struct {
	*adapter
	session      *discordgo.Session
	disconnected chan struct{}
	wire         atomic.Pointer[wire]
}

func (a *adapter) newGateway(dispatch func(*discordgo.Event)) *gateway {
	g := &gateway{adapter: a, session: a.newSession(), disconnected: make(chan struct{}, 1)}
	g.session.Identify.Intents = discordgo.IntentGuildMessages | discordgo.IntentDirectMessages
	g.session.SyncEvents = true
	g.session.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) { dispatch(e) })
	g.session.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) {
		select {
		case g.disconnected <- struct{}{}:
		default:
		}
	})
	return g
}

// run connects, or resumes, and returns when the connection is over.
func (g *gateway) run(ctx context.Context) error {
	select {
	case <-g.disconnected: // The library may report one loss twice.
	default:
	}
	if err := g.open(ctx); err != nil {
		return err
	}
	select {
	case <-g.disconnected:
		return errDisconnected
	case <-ctx.Done():
		_ = g.wire.Load().SetWriteDeadline(time.Now().Add(time.Second))
		return g.session.Close()
	}
}

// open runs the library's Open under a watchdog. Open has no deadline, and
// deadlocks if the gateway says anything unusual before it is ready.
func (g *gateway) open(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, g.timing.handshake)
	defer cancel()
	via := &relay{ctx: ctx, adapter: g.adapter}
	g.session.Client = via.client()
	g.session.Dialer = &websocket.Dialer{
		Proxy: http.ProxyFromEnvironment,
		NetDial: func(network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			w := &wire{Conn: conn}
			// Closing the connection is the only way to end Open's reads.
			w.opened = context.AfterFunc(ctx, func() { conn.Close() })
			g.wire.Store(w)
			return w, nil
		},
	}

	done := make(chan error, 1)
	go func() { done <- g.session.Open() }()
	select {
	case err := <-done:
		switch {
		case err == nil || errors.Is(err, discordgo.ErrWSAlreadyOpen):
			g.wire.Load().establish()
			return nil
		case via.status == http.StatusUnauthorized:
			return errBadToken
		case via.status >= http.StatusMultipleChoices:
			return platform.StatusError(via.status, via.header)
		}
		return err
	case <-ctx.Done():
		// Open may have succeeded at the last moment, and started its goroutines.
		// They end by themselves on the closed connection.
		return errHung
	}
}

const (
	// maxHeartbeat is more than a heartbeat takes on the wire, with TLS, and
	// less than an identification does.
	maxHeartbeat = 100
	// maxIdentifications is how often one connection may identify again.
	maxIdentifications = 2
)

// A wire is the gateway's connection. The library answers every "invalid
// session" by identifying again at once and tells nobody, which could use up
// the day's allowance in seconds, so the wire breaks when that repeats.
type wire struct {
	net.Conn
	// opened calls off the watchdog.
	opened          func() bool
	established     atomic.Bool
	identifications atomic.Int32
}

func (w *wire) establish() {
	w.opened()
	w.established.Store(true)
}

func (w *wire) Write(p []byte) (int, error) {
	if w.established.Load() && len(p) > maxHeartbeat && w.identifications.Add(1) > maxIdentifications {
		w.Close()
	}
	return w.Conn.Write(p)
}

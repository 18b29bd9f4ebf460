// Package queue is the bot's durable memory, on NATS JetStream: work queues
// and a file store here, and the streams under package store. The embedded
// server and an external cluster go through the same code.
package queue

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/unstuck/unstuck/internal/pause"
)

// format numbers the layout of streams and subjects. A program refuses streams
// with a higher number than its own.
const (
	format    = 2
	formatKey = "unstuck.format"
)

// Options say where the streams live.
type Options struct {
	// URL names external servers. Without it, a server is embedded in Dir.
	URL, Dir string
	// Creds, CA, Cert and Key name files for the external connection.
	Creds, CA, Cert, Key string
	// Replicas is the number of copies; zero is three on a cluster, else one.
	Replicas int
	// Guest leaves the limits of existing streams as they are.
	Guest bool
	Log   *slog.Logger
}

// A Conn is a connection to JetStream, safe for concurrent use.
type Conn struct {
	nc       *nats.Conn
	js       jetstream.JetStream
	embedded *embedded // nil with external servers
	replicas int
	guest    bool
	log      *slog.Logger
	failed   chan error
}

// Open starts the embedded server, or connects to the external ones.
func Open(ctx context.Context, opts Options) (*Conn, error) {
	c := &Conn{replicas: opts.Replicas, guest: opts.Guest, log: opts.Log, failed: make(chan error, 1)}
	var err error
	if opts.URL != "" {
		c.nc, err = c.dial(ctx, opts)
	} else if c.embedded, err = startEmbedded(opts.Dir, opts.Log, c.fail); err == nil {
		c.nc, err = nats.Connect("", nats.InProcessServer(c.embedded.server), nats.NoReconnect(), nats.ErrorHandler(c.logError))
	}
	if err == nil {
		c.js, err = jetstream.New(c.nc)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	if c.replicas == 0 {
		c.replicas = 1
		if c.nc.ConnectedClusterName() != "" {
			c.replicas = 3
		}
	}
	return c, nil
}

func (c *Conn) dial(ctx context.Context, opts Options) (*nats.Conn, error) {
	settings := []nats.Option{
		nats.Name("unstuck"),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(500 * time.Millisecond),
		nats.PingInterval(5 * time.Second),
		nats.ErrorHandler(c.logError),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				c.log.Warn("lost the connection to NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(nc *nats.Conn) { c.log.Info("reconnected to NATS", "server", nc.ConnectedAddr()) }),
		nats.ClosedHandler(func(nc *nats.Conn) {
			c.fail(errors.Join(errors.New("NATS closed the connection for good"), nc.LastError()))
		}),
	}
	if opts.Creds != "" {
		settings = append(settings, nats.UserCredentials(opts.Creds))
	}
	if opts.CA != "" {
		settings = append(settings, nats.RootCAs(opts.CA))
	}
	if opts.Cert != "" {
		settings = append(settings, nats.ClientCert(opts.Cert, opts.Key))
	}
	// Servers that start together with the bot need a moment.
	deadline := time.Now().Add(patience)
	for attempt := 0; ; attempt++ {
		nc, err := nats.Connect(opts.URL, settings...)
		if err == nil {
			return nc, nil
		}
		if attempt == 0 && errors.Is(err, nats.ErrNoServers) {
			c.log.Warn("no server in NATS_URL answers; trying again", "for", patience)
		}
		if !errors.Is(err, nats.ErrNoServers) || time.Now().After(deadline) || !pause.For(ctx, 250*time.Millisecond) {
			return nil, fmt.Errorf("cannot connect to the servers in NATS_URL (correct it, or unset it for the embedded queue): %w", err)
		}
	}
}

func (c *Conn) logError(_ *nats.Conn, _ *nats.Subscription, err error) {
	c.log.Warn("NATS reported an error", "error", err)
}

func (c *Conn) fail(err error) {
	select {
	case c.failed <- err:
	default:
	}
}

// Failed yields an error from which only a restart can recover.
func (c *Conn) Failed() <-chan error { return c.failed }

// Shared reports whether other processes may use the same streams.
func (c *Conn) Shared() bool { return c.embedded == nil }

// Accepting returns why no new work should be taken on now, or nil.
func (c *Conn) Accepting() error {
	if !c.nc.IsConnected() {
		return fmt.Errorf("%w: not connected to NATS", ErrUnavailable)
	}
	if c.embedded != nil {
		return checkSpace(c.embedded.dir, 0)
	}
	return nil
}

// Close sends what is buffered, disconnects and stops the embedded server.
func (c *Conn) Close() {
	if c.nc != nil {
		_ = c.nc.FlushTimeout(time.Second) // a lost acknowledgement only causes a redelivery
		c.nc.Close()
	}
	if c.embedded != nil {
		c.embedded.stop()
	}
}

// Stream creates a stream on disk, or brings an existing one's limits in line.
func (c *Conn) Stream(ctx context.Context, cfg jetstream.StreamConfig) (jetstream.Stream, error) {
	cfg.Replicas = c.replicas
	// A replica may answer a direct read with old data; the leader never does.
	cfg.AllowDirect = c.replicas == 1
	cfg.Metadata = map[string]string{formatKey: strconv.Itoa(format)}
	var found int
	stream, err := Retry(ctx, func(ctx context.Context) (jetstream.Stream, error) {
		stream, err := c.js.Stream(ctx, cfg.Name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			return c.js.CreateStream(ctx, cfg)
		}
		if err != nil {
			return nil, err
		}
		old := stream.CachedInfo().Config
		found, _ = strconv.Atoi(old.Metadata[formatKey])
		same := found == format && old.MaxAge == cfg.MaxAge && old.MaxBytes == cfg.MaxBytes && old.MaxMsgs == cfg.MaxMsgs &&
			old.MaxMsgsPerSubject == cfg.MaxMsgsPerSubject && old.Replicas == cfg.Replicas
		if same || c.guest || found > format {
			return stream, nil
		}
		return c.js.UpdateStream(ctx, cfg)
	})
	if err != nil {
		return nil, fmt.Errorf("opening stream %s with %d replicas: %w", cfg.Name, c.replicas, err)
	}
	if found > format {
		return nil, fmt.Errorf("stream %s was written by a newer version of unstuck: upgrade, or restore a backup", cfg.Name)
	}
	return stream, nil
}

// Publish returns once a stream has stored the message.
func (c *Conn) Publish(ctx context.Context, msg *nats.Msg, opts ...jetstream.PublishOpt) error {
	return retry(ctx, func(ctx context.Context) error {
		_, err := c.js.PublishMsg(ctx, msg, opts...)
		return err
	})
}

// Token turns any string into a short subject token that does not reveal it.
func Token(s string) string {
	sum := sha256.Sum256([]byte(s))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}

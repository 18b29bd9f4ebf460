package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

// The gateway's opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// The gateway's close codes.
const (
	// closeResumable keeps the session, which 1000 and 1001 would end.
	closeResumable      = 4000
	closeBadToken       = 4004
	closeBadSequence    = 4007
	closeTimedOut       = 4009
	closeFirstHopeless  = 4010
	closeShardingNeeded = 4011
	closeLastHopeless   = 4014
)

// resumeTries is how often resuming may fail before the shard tries for a new
// session, which loses the events in between.
const resumeTries = 3

var (
	errMoreShards     = errors.New("the gateway wants more shards")
	errHung           = errors.New("the gateway did not become ready in time")
	errNoHeartbeat    = errors.New("a heartbeat was not acknowledged")
	errReconnect      = errors.New("the gateway asked for a new connection")
	errInvalidSession = errors.New("the gateway called the session invalid")
)

// A shard gets the events of a share of the servers. Private chats go to the first.
type shard struct {
	*adapter
	id       int
	plan     gatewayPlan
	gate     *identifyGate
	dispatch func(frame)

	// session is zero while there is none to resume.
	session session
	// failedDials counts the attempts in a row that did not reach the session's
	// address, and resumes those that did since it was last ready.
	failedDials, resumes int
	// hasTurn is set while the shard may identify, and identified once it has.
	hasTurn, identified bool
}

// A session lasts through many connections.
type session struct {
	ID        string `json:"session_id"`
	ResumeURL string `json:"resume_gateway_url"`
	// sequence numbers the last event, and is nil before the first.
	sequence *int64
}

// run connects again and again, until ctx ends or that cannot help.
func (s *shard) run(ctx context.Context) error {
	reconnect, redial := s.timing.reconnect, s.timing.redial
	for {
		began, retry := time.Now(), &redial
		sock, err := s.dial(ctx)
		if err == nil {
			err, retry = s.converse(ctx, sock), &reconnect
			redial.Reset()
		}
		s.endTurn()
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Stopping is what ended the connection.
		}
		err = platform.Redact(err, s.token)
		if final := s.heedClose(err); final != nil {
			return final
		}
		if time.Since(began) > reconnect.Max {
			reconnect.Reset()
		}
		s.log.Warn("reconnecting to the gateway", "shard", s.id, "error", err)
		if !retry.Wait(ctx, err) {
			return nil
		}
	}
}

// heedClose does what a close code demands, and returns an error if that is to stop.
func (s *shard) heedClose(err error) error {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	switch {
	case !ok:
	case closed.Code == closeBadToken:
		return errBadToken
	case closed.Code == closeShardingNeeded:
		return errMoreShards
	case closed.Code >= closeFirstHopeless && closed.Code <= closeLastHopeless:
		return fmt.Errorf("%w: Discord's gateway refuses the bot's settings: %w", platform.ErrRejected, err)
	case closed.Code == closeBadSequence || closed.Code == closeTimedOut:
		s.session = session{}
	}
	return nil
}

// dial opens a socket to resume the session on, or else to start one.
func (s *shard) dial(ctx context.Context) (*socket, error) {
	if s.session.ID != "" && s.resumes < resumeTries {
		sock, err := openSocket(ctx, s.session.ResumeURL, s.timing.handshake)
		s.failedDials++
		if err == nil {
			s.failedDials = 0
			s.resumes++
		}
		if s.failedDials < resumeTries {
			return sock, err
		}
	}
	if !s.hasTurn && !s.awaitTurn(ctx) {
		return nil, ctx.Err()
	}
	sock, err := openSocket(ctx, s.plan.URL, s.timing.handshake)
	if err == nil { // If neither address answers, it is the network, and the session may last.
		s.session, s.failedDials = session{}, 0
	}
	return sock, err
}

// A connection is the state of the exchange on one socket.
type connection struct {
	*shard
	*socket
	// hung fires if the gateway falls silent before it is ready.
	hung *time.Timer
	// beat fires when a heartbeat is due, which is every interval after Hello.
	beat           *time.Timer
	interval       time.Duration
	unacknowledged bool
	ready          bool
}

// converse carries on the exchange on a socket, and returns why it ended.
func (s *shard) converse(ctx context.Context, sock *socket) (err error) {
	c := &connection{shard: s, socket: sock, hung: time.NewTimer(s.timing.handshake), beat: time.NewTimer(0)}
	c.beat.Stop()
	for err == nil {
		select {
		case f := <-sock.frames:
			err = c.receive(f)
		case <-c.beat.C:
			err = c.keepAlive()
		case <-c.hung.C:
			err = errHung
		case err = <-sock.failed:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if c.ready {
		s.shardsReady.Add(-1)
	}
	if ctx.Err() != nil {
		sock.close(websocket.CloseNormalClosure) // so that the bot shows as offline
	} else {
		sock.close(closeResumable)
	}
	return err
}

// keepAlive sends a heartbeat, unless the last one has gone unanswered.
func (c *connection) keepAlive() error {
	if c.unacknowledged {
		return errNoHeartbeat
	}
	c.unacknowledged = true
	c.beat.Reset(c.interval)
	return c.send(opHeartbeat, c.session.sequence)
}

func (c *connection) receive(f frame) error {
	switch f.Op {
	case opHello:
		return c.greet(f)
	case opHeartbeat:
		return c.send(opHeartbeat, c.session.sequence)
	case opHeartbeatAck:
		c.unacknowledged = false
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		if resumable := string(f.Data) == "true"; !resumable {
			c.session = session{}
		}
		return errInvalidSession
	case opDispatch:
		return c.takeEvent(f)
	}
	return nil
}

// greet starts the heartbeats, and identifies or resumes.
func (c *connection) greet(f frame) error {
	var hello struct {
		Interval float64 `json:"heartbeat_interval"` // in milliseconds
	}
	if json.Unmarshal(f.Data, &hello) != nil || hello.Interval < 1 || c.interval != 0 {
		return errors.New("the gateway's Hello is malformed or repeated")
	}
	c.interval = time.Duration(hello.Interval) * time.Millisecond
	c.beat.Reset(rand.N(c.interval))
	if c.session.ID != "" {
		return c.send(opResume, map[string]any{"token": c.token, "session_id": c.session.ID, "seq": c.session.sequence})
	}
	c.identified = true
	return c.send(opIdentify, map[string]any{
		"token":      c.token,
		"intents":    discordgo.IntentGuildMessages | discordgo.IntentDirectMessages,
		"shard":      []int{c.id, c.plan.Shards},
		"properties": map[string]string{"os": runtime.GOOS, "browser": "unstuck", "device": "unstuck"},
	})
}

func (c *connection) takeEvent(f frame) error {
	c.session.sequence = &f.Sequence
	switch f.Type {
	case "READY":
		c.session.ResumeURL = c.plan.URL
		if err := json.Unmarshal(f.Data, &c.session); err != nil {
			return fmt.Errorf("reading READY: %w", err)
		}
		c.endTurn()
		c.becomeReady()
	case "RESUMED":
		c.becomeReady()
	default:
		c.dispatch(f)
		if !c.ready { // The events that were missed come before RESUMED.
			c.hung.Reset(c.timing.handshake)
		}
	}
	return nil
}

func (c *connection) becomeReady() {
	c.hung.Stop()
	if !c.ready {
		c.ready, c.resumes = true, 0
		c.shardsReady.Add(1)
		c.log.Debug("the gateway is ready", "shard", c.id)
	}
}

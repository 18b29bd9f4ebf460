package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The gateway's opcodes.
const (
	opDispatch  = 0
	opHeartbeat = 1
	opIdentify  = 2
	opResume    = 6
	// OpReconnect asks the bot to connect again and resume.
	OpReconnect = 7
	// OpInvalidSession asks the bot to identify afresh.
	OpInvalidSession = 9
	opHello          = 10
	// OpHeartbeatAck answers a heartbeat.
	OpHeartbeatAck = 11
)

const (
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	messageIntents    = 1<<9 | 1<<12
	// replayable is how many of its last events a session can send again.
	replayable = 256
)

// A Mishap takes the place of READY or RESUMED. The zero one is silence.
type Mishap struct {
	// Op is an opcode to send.
	Op int
	// Close is a code to close the connection with.
	Close int
}

// gateway is the part of the server's state that concerns the gateway.
type gateway struct {
	// socket is the connection that events go to, or nil.
	socket *socket
	// session is the ID of the session that can be resumed, or empty.
	session  string
	sequence int
	// waiting holds the events not yet sent, and sent the last that were.
	waiting, sent       []event
	mishaps             []Mishap
	identifies, resumes int
}

type event struct {
	kind        string
	data        json.RawMessage
	sequence    int
	interaction *interaction
}

// A socket is one connection. One goroutine writes to it, when woken.
type socket struct {
	conn   *websocket.Conn
	frames []object
	// closeWith is a code to close with once the frames are written.
	closeWith int
	wake      fake.Signal
}

func (c *socket) send(frame object) {
	c.frames = append(c.frames, frame)
	c.wake.Fire()
}

func (c *socket) close(code int) {
	c.closeWith = code
	c.wake.Fire()
}

// Dispatch sends the bot an event as it is.
func (s *Server) Dispatch(kind, data string) {
	s.set(func() { s.dispatch(kind, json.RawMessage(data), nil) })
}

// Misbehave spoils the next handshakes, one for each mishap.
func (s *Server) Misbehave(mishaps ...Mishap) {
	s.set(func() { s.mishaps = append(s.mishaps, mishaps...) })
}

// Disrupt waits for a session and then does a mishap to it. The zero one cuts
// the connection without a word.
func (s *Server) Disrupt(m Mishap) {
	s.TB.Helper()
	s.Await("the bot to connect", func() bool {
		c := s.socket
		if c == nil {
			return false
		}
		s.socket = nil
		if m == (Mishap{}) {
			c.conn.Close()
		}
		s.inflict(c, m)
		return true
	})
}

func (s *Server) inflict(c *socket, m Mishap) {
	if m.Op != 0 {
		c.send(object{"op": m.Op, "d": false})
	}
	if m.Close != 0 {
		c.close(m.Close)
	}
	if m.Op == OpInvalidSession || m.Close == 4007 || m.Close == 4009 {
		s.session = ""
	}
}

// AwaitSession waits until the bot is connected and gets events.
func (s *Server) AwaitSession() {
	s.TB.Helper()
	s.Await("the bot to connect", func() bool { return s.socket != nil })
}

// Handshakes counts how often the bot has tried to identify and to resume.
func (s *Server) Handshakes() (identifies, resumes int) {
	s.Lock()
	defer s.Unlock()
	return s.identifies, s.resumes
}

func (s *Server) dispatch(kind string, data any, in *interaction) {
	s.waiting = append(s.waiting, event{kind: kind, data: fake.Encode(data), interaction: in})
	if s.socket != nil {
		s.socket.wake.Fire()
	}
}

func (e event) frame() object {
	return object{"op": opDispatch, "t": e.kind, "s": e.sequence, "d": e.data}
}

func (s *Server) serveSocket(w http.ResponseWriter, req *http.Request) {
	s.sockets.Add(1)
	defer s.sockets.Done()
	conn, err := new(websocket.Upgrader).Upgrade(w, req, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	c := &socket{conn: conn, frames: []object{{"op": opHello, "d": object{"heartbeat_interval": 41250}}}}
	over := make(chan struct{})
	defer close(over)
	s.sockets.Go(func() { s.writeSocket(c, over) })
	s.sockets.Go(func() {
		select {
		case <-s.Closing:
			conn.Close()
		case <-over:
		}
	})
	for {
		var frame struct {
			Op int
			D  json.RawMessage
		}
		err := conn.ReadJSON(&frame)
		s.set(func() {
			defer s.Signal.Fire()
			if err == nil {
				s.receive(c, frame.Op, frame.D)
			} else if s.socket == c {
				s.socket = nil
				if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
					s.session = ""
				}
			}
		})
		if err != nil {
			return
		}
	}
}

func (s *Server) writeSocket(c *socket, over <-chan struct{}) {
	for {
		s.Lock()
		if len(c.frames) == 0 && s.socket == c && len(s.waiting) > 0 {
			e := s.waiting[0]
			s.waiting[0], s.waiting = event{}, s.waiting[1:]
			s.sequence++
			e.sequence = s.sequence
			if e.interaction != nil {
				e.interaction.delivered, e.interaction.over = time.Now(), c
			}
			s.sent = append(s.sent[max(0, len(s.sent)-replayable):], e)
			c.frames = append(c.frames, e.frame())
		}
		frames, code, woken := c.frames, c.closeWith, c.wake.Next()
		c.frames = nil
		s.Unlock()

		for _, frame := range frames {
			if c.conn.WriteJSON(frame) != nil {
				return
			}
		}
		if code != 0 {
			_ = c.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")) // The bot may be gone.
			return
		}
		if len(frames) == 0 {
			select {
			case <-woken:
			case <-over:
				return
			}
		}
	}
}

func (s *Server) receive(c *socket, op int, data json.RawMessage) {
	if op == opHeartbeat {
		c.send(object{"op": OpHeartbeatAck})
		return
	}
	var hello struct {
		Token        string
		Intents, Seq int
		Session      string `json:"session_id"`
	}
	if op != opIdentify && op != opResume || json.Unmarshal(data, &hello) != nil {
		s.Violation("the gateway got opcode %d with %d bytes", op, len(data))
		return
	}
	if op == opIdentify {
		s.identifies++
	} else {
		s.resumes++
	}
	switch {
	case len(s.mishaps) > 0:
		s.inflict(c, s.mishaps[0])
		s.mishaps = s.mishaps[1:]
	case s.revoked || strings.TrimPrefix(hello.Token, "Bot ") != token:
		c.close(4004)
	case op == opIdentify && (hello.Intents&privilegedIntents != 0 || hello.Intents&messageIntents != messageIntents):
		s.Violation("the intents %b are privileged, or leave out messages", hello.Intents)
		c.close(4014)
	case op == opIdentify:
		s.socket, s.session, s.sequence, s.sent = c, "session"+s.next(), 1, nil
		ready := object{"v": 9, "session_id": s.session, "user": botUser(), "application": object{"id": AppID}, "guilds": []object{}}
		c.send(event{kind: "READY", sequence: 1, data: fake.Encode(ready)}.frame())
	case hello.Session != s.session || s.session == "":
		c.send(object{"op": OpInvalidSession, "d": false})
	default:
		if missed := slices.IndexFunc(s.sent, func(e event) bool { return e.sequence > hello.Seq }); missed >= 0 {
			for _, e := range s.sent[missed:] {
				c.send(e.frame())
			}
		}
		s.socket = c
		s.sequence++
		c.send(event{kind: "RESUMED", sequence: s.sequence, data: json.RawMessage("{}")}.frame())
	}
}

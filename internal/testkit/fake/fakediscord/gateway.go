package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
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
	// Op is an opcode to send, and Resumable its data.
	Op        int
	Resumable bool
	// Close is a code to close the connection with.
	Close int
	// Dead is a connection that falls silent after a Hello that asks for quick
	// heartbeats. It is for Misbehave only.
	Dead bool
}

// A Gateway is what the gateway demands of the bot.
type Gateway struct {
	Shards int
	// Concurrency is how many shards may identify within IdentifyEvery. Discord's
	// is 5 s; the default is none, since many tests restart the bot at once.
	Concurrency   int
	IdentifyEvery time.Duration
	// IdentifiesLeft is what remains of the day's allowance until Reset.
	IdentifiesLeft int
	Reset          time.Time
	// ResumeDown makes the address for resuming refuse connections.
	ResumeDown bool
}

const (
	identifiesADay = 1000
	// The intervals between heartbeats, in milliseconds.
	heartbeat, deadHeartbeat = 41250, 20
)

// gateway is the part of the server's state that concerns the gateway.
type gateway struct {
	demands Gateway
	// sessions holds the session of each shard that has one.
	sessions map[int]*session
	// waiting holds the events not yet sent.
	waiting []event
	mishaps []Mishap
	// identified is when each bucket of shards last identified.
	identified                      map[int]time.Time
	identifies, resumes, unanswered int
}

// A session lasts through many connections.
type session struct {
	id    string
	shard int
	// socket is the connection that events go to, or nil.
	socket   *socket
	sequence int
	// sent holds the last events, to send again after a resume.
	sent []event
}

type event struct {
	kind        string
	data        json.RawMessage
	sequence    int
	guild       uint64
	interaction *interaction
}

// A socket is one connection. One goroutine writes to it, when woken.
type socket struct {
	conn   *websocket.Conn
	frames []object
	// closeWith is a code to close with once the frames are written.
	closeWith int
	wake      fake.Signal
	session   *session
	// forResuming is set if it was opened at a session's resume_gateway_url.
	forResuming bool
	// invalid is set once it has been told that its session is.
	invalid, dead bool
}

// live reports whether events go to the socket.
func (c *socket) live() bool { return c != nil && c.session != nil && c.session.socket == c }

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

// Demand changes what the gateway demands. More shards end all sessions.
func (s *Server) Demand(change func(*Gateway)) {
	s.Lock()
	defer s.Unlock()
	shards := s.demands.Shards
	if change(&s.demands); s.demands.Shards == shards {
		return
	}
	for _, old := range s.sessions {
		if old.socket != nil {
			s.inflict(old.socket, Mishap{Close: 4011})
		}
	}
	clear(s.sessions)
}

// Disrupt waits for the first shard's session and then does a mishap to it. The
// zero one cuts the connection without a word.
func (s *Server) Disrupt(m Mishap) {
	s.TB.Helper()
	s.Await("the bot to connect", func() bool {
		first := s.sessions[0]
		if first == nil || first.socket == nil {
			return false
		}
		if m == (Mishap{}) {
			first.socket.conn.Close()
		}
		s.inflict(first.socket, m)
		return true
	})
}

func (s *Server) inflict(c *socket, m Mishap) {
	if m.Op != 0 {
		c.send(object{"op": m.Op, "d": m.Resumable})
	}
	if m.Close != 0 {
		c.close(m.Close)
	}
	c.invalid = m.Op == OpInvalidSession
	s.detach(c, c.invalid && !m.Resumable || m.Close == 4007 || m.Close == 4009)
}

// detach sends no more events to a socket, and may end its session for good.
func (s *Server) detach(c *socket, forGood bool) {
	if c.live() {
		c.session.socket = nil
	}
	if forGood && c.session != nil && s.sessions[c.session.shard] == c.session && c.session.socket == nil {
		delete(s.sessions, c.session.shard)
	}
}

// AwaitSession waits until every shard is connected and gets events.
func (s *Server) AwaitSession() {
	s.TB.Helper()
	s.Await("the bot to connect", func() bool {
		for shard := range s.demands.Shards {
			if s.sessions[shard] == nil || s.sessions[shard].socket == nil {
				return false
			}
		}
		return true
	})
}

// Handshakes counts how often the bot has tried to identify and to resume.
func (s *Server) Handshakes() (identifies, resumes int) {
	s.Lock()
	defer s.Unlock()
	return s.identifies, s.resumes
}

// Unanswered counts the heartbeats that the bot has sent over dead connections.
func (s *Server) Unanswered() int {
	s.Lock()
	defer s.Unlock()
	return s.unanswered
}

func (s *Server) dispatch(kind string, data any, in *interaction) {
	e := event{kind: kind, data: fake.Encode(data), interaction: in}
	if fields, ok := data.(object); ok {
		guild, _ := fields["guild_id"].(string)
		e.guild, _ = strconv.ParseUint(guild, 10, 64)
	}
	s.waiting = append(s.waiting, e)
	if to := s.sessions[s.shardOf(e)]; to != nil && to.socket != nil {
		to.socket.wake.Fire()
	}
}

func (s *Server) shardOf(e event) int { return int(e.guild>>22) % s.demands.Shards }

func (s *Server) socketURL(path string) string {
	return "ws" + strings.TrimPrefix(s.URL(), "http") + path
}

func (s *Server) describeGateway() object {
	d := s.demands
	return object{"url": s.socketURL("/ws"), "shards": d.Shards, "session_start_limit": object{
		"total": identifiesADay, "remaining": d.IdentifiesLeft, "max_concurrency": d.Concurrency,
		"reset_after": max(time.Until(d.Reset).Milliseconds()+1, 0),
	}}
}

func (e event) frame() object {
	return object{"op": opDispatch, "t": e.kind, "s": e.sequence, "d": e.data}
}

func (s *Server) serveSocket(w http.ResponseWriter, req *http.Request) {
	s.sockets.Add(1)
	defer s.sockets.Done()
	var demands Gateway
	s.set(func() { demands = s.demands })
	forResuming := strings.HasPrefix(req.URL.Path, "/resume/")
	if forResuming && demands.ResumeDown {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	if query := req.URL.Query(); query.Get("v") != "9" || query.Get("encoding") != "json" {
		s.Violation("the gateway was opened with the query %q", req.URL.RawQuery)
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, req, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	c := &socket{conn: conn, forResuming: forResuming}
	interval := heartbeat
	s.set(func() {
		if len(s.mishaps) > 0 && s.mishaps[0].Dead {
			s.mishaps, c.dead, interval = s.mishaps[1:], true, deadHeartbeat
		}
	})
	c.frames = []object{{"op": opHello, "d": object{"heartbeat_interval": interval}}}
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
			switch forGood := websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway); {
			case err == nil:
				s.receive(c, frame.Op, frame.D)
			case c.dead && forGood:
				s.Violation("a dead connection was closed with a code that ends its session")
			default:
				s.detach(c, forGood)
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
		if len(c.frames) == 0 && c.live() {
			s.sendNext(c)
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

// sendNext gives a live socket the oldest event that waits for its shard.
func (s *Server) sendNext(c *socket) {
	to := c.session
	i := slices.IndexFunc(s.waiting, func(e event) bool { return s.shardOf(e) == to.shard })
	if i < 0 {
		return
	}
	e := s.waiting[i]
	copy(s.waiting[1:], s.waiting[:i])
	s.waiting[0], s.waiting = event{}, s.waiting[1:]
	to.sequence++
	e.sequence = to.sequence
	if e.interaction != nil {
		e.interaction.delivered, e.interaction.over = time.Now(), c
	}
	to.sent = append(to.sent[max(0, len(to.sent)-replayable):], e)
	c.frames = append(c.frames, e.frame())
}

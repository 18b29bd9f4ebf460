package fakediscord

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// A greeting is what the bot identifies or resumes with.
type greeting struct {
	Token        string
	Intents, Seq int
	Shard        *[2]int
	Session      string `json:"session_id"`
}

// receive takes a frame from the bot.
func (s *Server) receive(c *socket, op int, data json.RawMessage) {
	var g greeting
	switch {
	case c.dead:
		if op == opHeartbeat {
			s.unanswered++
		}
		return
	case op == opHeartbeat:
		c.send(object{"op": OpHeartbeatAck})
		return
	case op != opIdentify && op != opResume || json.Unmarshal(data, &g) != nil:
		s.Violation("the gateway got opcode %d with %d bytes", op, len(data))
		return
	case c.invalid:
		s.Violation("a socket was used again after Invalid Session")
	case c.forResuming != (op == opResume):
		s.Violation("opcode %d came to the wrong address: resume_gateway_url is for resuming", op)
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
	case s.revoked || strings.TrimPrefix(g.Token, "Bot ") != token:
		c.close(4004)
	case op == opIdentify:
		s.identify(c, g)
	default:
		s.resume(c, g)
	}
}

func (s *Server) identify(c *socket, g greeting) {
	shard, shards, d := 0, 1, &s.demands
	if g.Shard != nil {
		shard, shards = g.Shard[0], g.Shard[1]
	}
	if d.IdentifiesLeft == 0 && time.Now().After(d.Reset) {
		d.IdentifiesLeft = identifiesADay
	}
	bucket := shard % d.Concurrency
	switch {
	case g.Intents&privilegedIntents != 0 || g.Intents&messageIntents != messageIntents:
		s.Violation("the intents %b are privileged, or leave out messages", g.Intents)
		c.close(4014)
	case shards < d.Shards:
		c.close(4011)
	case shards > d.Shards || shard < 0 || shard >= shards:
		s.Violation("shard %d of %d identified, where %d are asked for", shard, shards, d.Shards)
		c.close(4010)
	case d.IdentifiesLeft == 0:
		s.Violation("the day's identifies were used up, which resets the token")
		c.close(4004)
	case time.Since(s.identified[bucket]) < d.IdentifyEvery:
		s.Violation("shard %d identified too soon after another in its bucket", shard)
		s.inflict(c, Mishap{Op: OpInvalidSession})
	default:
		d.IdentifiesLeft--
		s.identified[bucket] = time.Now()
		c.session = &session{id: "session" + s.next(), shard: shard, socket: c, sequence: 1}
		if old := s.sessions[shard]; old != nil {
			old.socket = nil
		}
		s.sessions[shard] = c.session
		c.send(event{kind: "READY", sequence: 1, data: fake.Encode(object{
			"v": 9, "session_id": c.session.id, "resume_gateway_url": s.socketURL("/resume"),
			"user": botUser(), "application": object{"id": AppID}, "guilds": []object{},
		})}.frame())
	}
}

func (s *Server) resume(c *socket, g greeting) {
	for _, old := range s.sessions {
		if old.id != g.Session {
			continue
		}
		if missed := slices.IndexFunc(old.sent, func(e event) bool { return e.sequence > g.Seq }); missed >= 0 {
			for _, e := range old.sent[missed:] {
				c.send(e.frame())
			}
		}
		c.session, old.socket = old, c
		old.sequence++
		c.send(event{kind: "RESUMED", sequence: old.sequence, data: json.RawMessage("{}")}.frame())
		return
	}
	s.inflict(c, Mishap{Op: OpInvalidSession})
}

package faketelegram

import (
	"slices"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// Ephemerals says what becomes of a message that is meant for one member of a group.
type Ephemerals int

const (
	// Delivered is what Bot API 10.3 does.
	Delivered Ephemerals = iota
	// Refused answers 400.
	Refused
	// Unknown posts it for all to see, since a server before 10.3 skips the parameter.
	Unknown
)

// SetEphemerals chooses what becomes of ephemeral messages.
func (s *Server) SetEphemerals(e Ephemerals) { s.set(func() { s.ephemerals = e }) }

// A trigger is an action that lets a bot that is no admin answer one member.
type trigger struct {
	user string
	room *room
	at   time.Time
}

const triggerLife = 15 * time.Second

// audience returns the one user who is to see a new message, or "" for all.
// repliesTo is the ephemeral message that it answers, or zero.
func (s *Server) audience(c *room, r request, repliesTo int64) (string, *refusal) {
	var p struct {
		Receiver int64  `json:"receiver_user_id"`
		Press    string `json:"callback_query_id"`
	}
	if refused := r.decode("ephemeral_message_parameters", &p); refused != nil {
		return "", refused
	}
	if repliesTo != 0 {
		p.Press = ephemeralID(repliesTo)
	}
	t, ok := s.triggers[p.Press]
	switch {
	case p.Receiver == 0 && repliesTo != 0:
		return "", invalid("a reply to an ephemeral message must be ephemeral")
	case p.Receiver == 0 || s.ephemerals == Unknown:
		return "", nil
	case !c.Group:
		return "", invalid("ephemeral messages are for groups")
	case s.ephemerals == Refused || !ok || s.now().Sub(t.at) > triggerLife:
		return "", refuse("BOT_NOT_ADMIN")
	case t.user != format(p.Receiver) || t.room != c:
		return "", invalid("the action was another user's, or in another chat")
	}
	return t.user, nil
}

func ephemeralID(n int64) string { return "e" + format(n) }

// makeEphemeral shows the chat's newest message to one user only. It gives back
// the message's ordinary ID, which an ephemeral message does not have.
func (s *Server) makeEphemeral(c *room, r *fake.Record, user string) {
	c.last--
	n := s.next()
	r.ID, r.Private, r.Audience = ephemeralID(n), true, user
	r.Wire["message_id"], r.Wire["ephemeral_message_id"] = 0, n
}

// isEphemeralCommand reports whether clients send the command unseen in a group.
func (s *Server) isEphemeralCommand(name string) bool {
	return s.ephemerals != Unknown &&
		slices.ContainsFunc(s.menus[[2]string{groupScope, ""}], func(c botCommand) bool { return c.Command == name && c.Ephemeral })
}

// addEphemerals adds what Bot API 10.3 has for them to the specification of 10.1.
func (s *spec) addEphemerals() {
	optional := func(name, kind string) field { return field{Name: name, Types: []string{kind}} }
	required := func(name, kind string) field { return field{Name: name, Types: []string{kind}, Required: true} }
	change := func(from shape, drop []string, add ...field) shape {
		kept := slices.DeleteFunc(slices.Clone(from.Fields), func(f field) bool { return slices.Contains(drop, f.Name) })
		return shape{Fields: append(kept, add...)}
	}
	s.Types["EphemeralMessageParameters"] = shape{Fields: []field{required("receiver_user_id", "Integer"), optional("callback_query_id", "String")}}
	s.Types["BotCommand"] = change(s.Types["BotCommand"], nil, optional("is_ephemeral", "Boolean"))
	s.Types["ReplyParameters"] = change(s.Types["ReplyParameters"], []string{"message_id"},
		optional("message_id", "Integer"), optional("ephemeral_message_id", "Integer"))
	for _, name := range []string{"sendMessage", "sendPhoto", "sendAnimation", "sendDocument"} {
		s.Methods[name] = change(s.Methods[name], nil, optional("ephemeral_message_parameters", "EphemeralMessageParameters"))
	}
	for name, like := range map[string]string{
		"editEphemeralMessageText": "editMessageText", "editEphemeralMessageMedia": "editMessageMedia", "deleteEphemeralMessage": "deleteMessage",
	} {
		s.Methods[name] = change(s.Methods[like], []string{"message_id", "inline_message_id"},
			required("receiver_user_id", "Integer"), required("ephemeral_message_id", "Integer"))
	}
}

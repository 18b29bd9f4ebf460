package fakediscord

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

const (
	botMention = "<@" + BotID + ">"
	// otherRole is a role of every server that is not the bot's.
	otherRole = "900000000000000003"
)

type seat struct {
	fake.View
	server  *Server
	channel *channel
	person  string
}

// Private implements [fake.Platform].
func (s *Server) Private(person string) fake.Seat {
	return s.seat("@"+person, person, func(*channel) {})
}

// Group implements [fake.Platform]. Each group is a server with one channel.
func (s *Server) Group(group, person string) fake.Seat {
	return s.seat("#"+group, person, func(c *channel) {
		s.serial += 1 << 22 // the next shard's
		c.Group, c.guild, c.botRole = true, s.next(), s.next()
	})
}

// Elsewhere seats a person, who has added the app to their account, in a group
// that the bot is not in.
func (s *Server) Elsewhere(group, person string) fake.Seat {
	return s.seat("#"+group, person, func(c *channel) { c.Group, c.foreign = true, true })
}

// DenyHistory takes away the bot's right to read a chat's history, and so to quote.
func (s *Server) DenyHistory(at fake.Seat) {
	s.set(func() { fake.Unwrap(at).(*seat).channel.noHistory = true })
}

func (s *Server) seat(name, person string, setUp func(*channel)) *seat {
	s.Lock()
	defer s.Unlock()
	if s.people[person] == "" {
		s.people[person] = s.next()
	}
	c := s.channel(name, setUp)
	return &seat{fake.View{World: &s.World, Chat: &c.Chat, User: s.people[person]}, s, c, person}
}

// channel returns the channel of that name, which setUp prepares if it is new.
func (s *Server) channel(name string, setUp func(*channel)) *channel {
	c := s.channels[name]
	if c == nil {
		c = &channel{Chat: fake.Chat{ID: s.next()}, nonces: map[string]*fake.Record{}, forms: map[string]form{}}
		setUp(c)
		s.channels[name], s.channels[c.ID] = c, c
	}
	return c
}

// Roles returns the mentions of two roles in a seat's server: the one that
// Discord made with the bot's name when it was invited, and another.
func (s *Server) Roles(at fake.Seat) (own, other string) {
	return "<@&" + fake.Unwrap(at).(*seat).channel.botRole + ">", "<@&" + otherRole + ">"
}

func (st *seat) user() object { return object{"id": st.User, "username": st.person} }

// Send uses a registered command if one fits the input: a slash command, or the
// message menu for "solve" in reply. Otherwise it types the command, after the
// bot's mention if in a group.
func (st *seat) Send(in fake.Input) string {
	s := st.server
	if in.Command != "" {
		s.Await("the bot's commands", func() bool { return s.commands != nil })
	}
	s.Lock()
	defer s.Unlock()
	if data := st.commandData(in); data != nil {
		st.interact(usedCommand, object{"data": data}, "")
		return ""
	}
	text := in.Text
	if in.Command != "" {
		text = fake.Prefix("/"+in.Command, text)
	}
	if in.Mention || in.Command != "" && st.channel.Group {
		text = fake.Prefix(botMention, text)
	}
	r := s.newRecord(st.channel, st.user(), "")
	if in.File != nil {
		r.Files, r.Wire["attachments"] = []fake.File{*in.File}, s.store(*in.File)
	}
	if quoted := st.channel.Find(in.ReplyTo); quoted != nil {
		r.ReplyTo, r.Wire["type"] = quoted.ID, 19
	}
	st.channel.Add(r)
	st.write("MESSAGE_CREATE", r, text)
	return r.ID
}

func (st *seat) Edit(message, text string) {
	s := st.server
	s.Lock()
	defer s.Unlock()
	r := st.Revise(message)
	if r == nil {
		return
	}
	if strings.HasPrefix(r.Text, botMention) && !strings.Contains(text, botMention) {
		text = fake.Prefix(botMention, text)
	}
	r.Wire["edited_timestamp"] = time.Now().Add(time.Duration(r.Edits) * time.Microsecond).Format(time.RFC3339Nano)
	st.write("MESSAGE_UPDATE", r, text)
}

// write sets the text of a person's message, and tells the bot. A reply mentions
// the bot, unless it is to an interaction's response, which a webhook wrote.
func (st *seat) write(event string, r *fake.Record, text string) {
	r.Text = strings.TrimSpace(text)
	r.Wire["content"] = r.Text
	quoted := st.channel.Find(r.ReplyTo)
	delete(r.Wire, "mentions")
	if strings.Contains(r.Text, botMention) || quoted != nil && quoted.FromBot && quoted.Wire["webhook_id"] == nil {
		r.Wire["mentions"] = []object{botUser()}
	}
	r.Wire["mention_roles"] = slices.DeleteFunc([]string{st.channel.botRole, otherRole}, func(role string) bool {
		return !strings.Contains(r.Text, "<@&"+role+">")
	})
	wire := st.readable(r)
	if quoted != nil {
		wire["referenced_message"] = st.readable(quoted)
	}
	if !st.channel.foreign {
		st.server.dispatch(event, wire, nil)
	}
}

// readable returns a message as a bot without the privileged intent gets it.
func (st *seat) readable(r *fake.Record) object {
	wire := maps.Clone(r.Wire)
	if st.channel.Group && !r.FromBot && wire["mentions"] == nil {
		wire["content"], wire["attachments"] = "", []object{}
	}
	return wire
}

func (st *seat) Press(message string, b fake.Button) fake.Seat {
	s := st.server
	s.Lock()
	defer s.Unlock()
	r := st.channel.Find(message)
	if r == nil || r.Private && r.Audience != st.User {
		s.TB.Errorf("%s sees no message %q", st.person, message)
		return st
	}
	st.interact(pressedButton, object{"message": r.Wire, "data": object{"component_type": 2, "custom_id": b.Data}}, r.ID)
	return st
}

// commandData returns the interaction for an input, or nil if no command fits.
func (st *seat) commandData(in fake.Input) object {
	s := st.server
	target := st.channel.Find(in.ReplyTo)
	for _, c := range s.commands {
		switch {
		case st.channel.foreign && (!slices.Contains(c.Installs, 1) || !slices.Contains(c.Contexts, 2)):
		case c.Type == messageCommand && in.Command == "solve" && target != nil && in.Text == "" && in.File == nil:
			return object{
				"id": s.next(), "type": c.Type, "name": c.Name, "target_id": target.ID,
				"resolved": object{"messages": object{target.ID: target.Wire}},
			}
		case c.Type == slashCommand && in.Command == c.Name && target == nil:
			return s.fillOptions(c, in)
		}
	}
	return nil
}

// fillOptions deals an input out to a command's options: all the text to one
// named "puzzle", or else a word to each that takes it.
func (s *Server) fillOptions(c command, in fake.Input) object {
	words, file := strings.Fields(in.Text), in.File
	options, attachments := []object{}, object{}
	for _, o := range c.Options {
		var value any
		takes := func(word string) bool {
			return o.Choices == nil || slices.Contains(o.Choices, struct{ Value string }{word})
		}
		switch i := slices.IndexFunc(words, takes); {
		case o.Type == stringOption && o.Name == "puzzle" && len(words) > 0 && fake.Length(in.Text) <= 6000:
			value, words = strings.TrimSpace(in.Text), nil
		case o.Type == stringOption && o.Name != "puzzle" && i >= 0:
			value = words[i]
			words = slices.Delete(words, i, i+1)
		case o.Type == attachmentOption && file != nil:
			stored := s.store(*file)[0]
			value, attachments[stored["id"].(string)], file = stored["id"], stored, nil
		case o.Required:
			return nil
		default:
			continue
		}
		options = append(options, object{"name": o.Name, "type": o.Type, "value": value})
	}
	if len(words) > 0 || file != nil {
		return nil
	}
	return object{"id": s.next(), "type": c.Type, "name": c.Name, "options": options, "resolved": object{"attachments": attachments}}
}

// Use sends a slash command with the given options, which are strings and booleans.
func (s *Server) Use(at fake.Seat, name string, values map[string]any) {
	s.Lock()
	defer s.Unlock()
	var options []object
	for _, option := range slices.Sorted(maps.Keys(values)) {
		kind := stringOption
		if _, ok := values[option].(bool); ok {
			kind = booleanOption
		}
		options = append(options, object{"name": option, "type": kind, "value": values[option]})
	}
	data := object{"id": s.next(), "type": slashCommand, "name": name, "options": options}
	fake.Unwrap(at).(*seat).interact(usedCommand, object{"data": data}, "")
}

package faketelegram

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

type seat struct {
	fake.View
	server *Server
	room   *room
	person string
	// thread is the topic that the person has open, or zero.
	thread int64
	// answered is the last message whose reply field the person has used.
	answered string
}

// Private implements [fake.Platform].
func (s *Server) Private(person string) fake.Seat {
	s.Lock()
	defer s.Unlock()
	id := s.personID(person)
	c := s.chats[format(id)]
	if c == nil {
		c = s.newRoom(id, "private")
	}
	return s.seat(c, person)
}

// Group implements [fake.Platform].
func (s *Server) Group(group, person string) fake.Seat {
	s.Lock()
	defer s.Unlock()
	return s.seat(s.group(group), person)
}

// Topic seats a person in a topic of a forum, where they see only its messages.
func (s *Server) Topic(group, topic, person string) fake.Seat {
	s.Lock()
	defer s.Unlock()
	c := s.group(group)
	c.kind = "supergroup"
	st := s.seat(c, person)
	i := slices.IndexFunc(c.Records, func(r *fake.Record) bool { return r.Pending && r.Text == topic })
	if i < 0 {
		i = len(c.Records)
		c.add(fake.Message{Text: topic}, botUser(), object{"forum_topic_created": object{"name": topic}}, c.last+1).Pending = true
	}
	st.thread = threadOf(c.Records[i])
	return st
}

// Anonymous seats an admin who writes in the group's name. Their presses still
// carry their own.
func (s *Server) Anonymous(group, person string) fake.Seat {
	s.Lock()
	defer s.Unlock()
	st := s.seat(s.group(group), person)
	st.room.anonymous[st.User] = true
	return st
}

// Migrate turns a group into a supergroup, without telling the bot. Seats
// taken from now on are in the supergroup, which starts empty.
func (s *Server) Migrate(group string) {
	s.Lock()
	defer s.Unlock()
	old := s.group(group)
	old.migratedTo = s.newRoom(-1_000_000_000_000-s.next(), "supergroup")
	s.chats["#"+group] = old.migratedTo
}

func (s *Server) personID(person string) int64 {
	if s.people[person] == 0 {
		s.people[person] = 5_000_000_000 + s.next()
	}
	return s.people[person]
}

func (s *Server) group(name string) *room {
	if s.chats["#"+name] == nil {
		s.chats["#"+name] = s.newRoom(-s.next(), "group")
	}
	return s.chats["#"+name]
}

func (s *Server) newRoom(id int64, kind string) *room {
	c := &room{Chat: fake.Chat{ID: format(id), Group: kind != "private"}, id: id, kind: kind, anonymous: map[string]bool{}, now: s.now}
	s.chats[c.ID] = c
	return c
}

func (s *Server) seat(c *room, person string) *seat {
	return &seat{View: fake.View{World: &s.World, Chat: &c.Chat, User: format(s.personID(person))}, server: s, room: c, person: person}
}

func (st *seat) from() object {
	from := object{"id": st.server.personID(st.person), "is_bot": false, "first_name": st.person}
	if tag := st.server.Languages[st.person]; tag != "" {
		from["language_code"] = tag
	}
	return from
}

func (st *seat) Messages() []fake.Message {
	all := st.View.Messages()
	st.server.Lock()
	defer st.server.Unlock()
	return slices.DeleteFunc(all, func(m fake.Message) bool {
		r := st.room.Find(m.ID)
		return r == nil || threadOf(r) != st.thread
	})
}

func (st *seat) Send(in fake.Input) string {
	s := st.server
	if in.Command != "" && st.room.Group { // The menu says whether it is ephemeral.
		s.Await("the bot's commands", func() bool { return len(s.menus) > 0 })
	}
	s.Lock()
	defer s.Unlock()
	return st.send(in, object{})
}

// Album sends photos together. Each is a message, and only one has the caption.
func (s *Server) Album(at fake.Seat, messages ...fake.Input) {
	s.Lock()
	defer s.Unlock()
	album := format(s.next())
	for _, in := range messages {
		fake.Unwrap(at).(*seat).send(in, object{"media_group_id": album})
	}
}

// Answer implements [fake.Answerer].
func (st *seat) Answer(in fake.Input) {
	st.server.TB.Helper()
	in.ReplyTo = fake.Sit(st.server.TB, st).AwaitMessage("a reply field", func(m fake.Message) bool {
		return m.Asks && st.server.isNewer(st.room, m.ID, st.answered)
	}).ID
	st.answered = in.ReplyTo
	st.Send(in)
}

func (s *Server) isNewer(c *room, message, than string) bool {
	s.Lock()
	defer s.Unlock()
	return slices.Index(c.Records, c.Find(message)) > slices.Index(c.Records, c.Find(than))
}

// send needs the lock. fields are added to the message.
func (st *seat) send(in fake.Input, fields object) string {
	s, c := st.server, st.room
	var lead []string
	if in.Mention {
		lead = append(lead, "@"+BotName)
	}
	if in.Command != "" && c.Group {
		lead = append(lead, "/"+in.Command+"@"+BotName)
	} else if in.Command != "" {
		lead = append(lead, "/"+in.Command)
	}
	body := parseTyped(fake.Prefix(strings.Join(lead, " "), in.Text)).content(in.File != nil)
	maps.Copy(fields, body.fields)
	if in.File != nil {
		body.Files = []fake.File{*in.File}
		maps.Copy(fields, s.store(*in.File))
	}
	body.ReplyTo = in.ReplyTo
	quoted := c.Find(cmp.Or(in.ReplyTo, format(st.thread)))
	ephemeral := c.Group && s.isEphemeralCommand(in.Command) || quoted != nil && quoted.Private
	if quoted != nil && !quoted.Private { // Telegram may leave an ephemeral one out.
		fields["reply_to_message"] = asQuoted(quoted)
	}
	from := st.from()
	if c.anonymous[st.User] && !ephemeral {
		from, fields["sender_chat"] = object{"id": 1087968824, "is_bot": true, "first_name": "Group"}, c.wire()
	}
	r := c.add(body.Message, from, fields, st.thread)
	if ephemeral {
		s.makeEphemeral(c, r, st.User)
		s.triggers[r.ID] = trigger{st.User, c, s.now()}
	}
	// Privacy mode may also let a bare command through, but no bot can count on it.
	named := strings.HasPrefix(r.Text, "/") && strings.Contains(strings.Fields(r.Text)[0], "@"+BotName)
	if !s.privacy || !c.Group || named || quoted != nil && quoted.FromBot {
		s.push("message", r.Wire)
	}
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
	body := parseTyped(text).content(len(r.Files) > 0)
	for _, media := range []string{"photo", "document"} {
		if r.Wire[media] != nil {
			body.fields[media] = r.Wire[media]
		}
	}
	r.Text, r.Code = body.Text, body.Code
	rewrite(r, body.fields)
	s.push("edited_message", r.Wire)
}

func (st *seat) Press(message string, b fake.Button) fake.Seat {
	s := st.server
	if link := startLink.FindStringSubmatch(b.Data); b.Kind == fake.Link && link != nil {
		private := s.Private(st.person)
		private.Send(fake.Input{Command: "start", Text: link[1]})
		return private
	}
	if b.Kind != fake.Callback {
		s.TB.Errorf("the button %q sends the bot nothing: for one that shares, use Inline with its Data", b.Label)
		return st
	}
	s.Lock()
	defer s.Unlock()
	id := format(s.next())
	s.presses[id], s.triggers[id] = st, trigger{st.User, st.room, s.now()}
	callback := object{"id": id, "from": st.from(), "chat_instance": st.room.ID, "data": b.Data}
	switch r := st.room.Find(message); {
	case r == nil:
		number, _ := strconv.Atoi(message)
		callback["message"] = object{"message_id": number, "date": 0, "chat": st.room.wire()}
	case r.Wire["via_bot"] != nil:
		callback["inline_message_id"] = st.room.ID + "_" + r.ID
	default:
		callback["message"] = r.Wire
	}
	s.push("callback_query", callback)
	return st
}

// UnansweredPresses counts the buttons that still show their spinner.
func (s *Server) UnansweredPresses() int {
	s.Lock()
	defer s.Unlock()
	return len(s.presses)
}

const tooOld = "query is too old and response timeout expired or query ID is invalid"

func (s *Server) answerPress(r request) *refusal {
	id, text := r.params["callback_query_id"], r.params["text"]
	p := s.presses[id]
	switch {
	case fake.Length(text) > 200:
		return invalid("MESSAGE_TOO_LONG")
	case p == nil:
		return refuse(tooOld)
	case text != "" && r.params["show_alert"] != "true":
		return invalid("the text would vanish before it is read: set show_alert")
	case text != "":
		p.room.Pop(p.User, text)
	}
	delete(s.presses, id)
	return nil
}

// A query is an inline query, and then the messages on offer.
type query struct {
	answered bool
	offers   []content
}

// Inline types a query for the bot into a seat's chat, waits for the answer and
// sends its first result there. It reports false if there was none.
func (s *Server) Inline(at fake.Seat, text string) (fake.Message, bool) {
	s.TB.Helper()
	st, q := fake.Unwrap(at).(*seat), &query{}
	s.set(func() {
		id := format(s.next())
		s.queries[id] = q
		s.push("inline_query", object{"id": id, "from": st.from(), "query": text, "offset": ""})
	})
	s.Await("the answer to an inline query", func() bool { return q.answered })
	if len(q.offers) == 0 {
		return fake.Message{}, false
	}
	s.Lock()
	defer s.Unlock()
	q.offers[0].fields["via_bot"], q.offers[0].FromBot = botUser(), true
	r := st.room.add(q.offers[0].Message, st.from(), q.offers[0].fields, st.thread)
	s.inline[st.room.ID+"_"+r.ID] = posted{st.room, r}
	s.push("message", r.Wire)
	return r.Message, true
}

func (s *Server) answerQuery(r request) *refusal {
	q := s.queries[r.params["inline_query_id"]]
	if q == nil || q.answered {
		return refuse(tooOld)
	}
	var results []struct {
		ID, Title, Caption string
		Photo              string          `json:"photo_file_id"`
		Mode               string          `json:"parse_mode"`
		Keyboard           json.RawMessage `json:"reply_markup"`
		Content            struct {
			Text string `json:"message_text"`
			Mode string `json:"parse_mode"`
		} `json:"input_message_content"`
	}
	if r.decode("results", &results) != nil || results == nil || len(results) > 50 {
		return invalid("can't parse inline query results")
	}
	var offers []content
	for _, result := range results {
		if result.ID == "" || len(result.ID) > 64 || result.Title == "" {
			return invalid("a result lacks its ID or title")
		}
		body, refused := compose(result.Content.Text, result.Content.Mode, string(result.Keyboard), false)
		if data, known := s.files[result.Photo]; known {
			body, refused = compose(result.Caption, result.Mode, string(result.Keyboard), true)
			body.Files = []fake.File{{Kind: fake.Photo, Data: data}}
		} else if result.Photo != "" {
			refused = refuse("wrong remote file identifier specified")
		}
		if refused != nil {
			return refused
		}
		offers = append(offers, body)
	}
	q.offers, q.answered = offers, true
	return nil
}

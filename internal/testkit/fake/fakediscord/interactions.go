package fakediscord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The types of interactions, commands, options and responses.
const (
	usedCommand   = 2
	pressedButton = 3
	submittedForm = 5

	slashCommand   = 1
	messageCommand = 3

	stringOption     = 3
	booleanOption    = 5
	attachmentOption = 11

	respondNow      = 4
	respondDeferred = 5
	updateDeferred  = 6
	openForm        = 9
)

var commandName = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)

type command struct {
	Type              int
	Name, Description string
	Names             map[string]string `json:"name_localizations"`
	Descriptions      map[string]string `json:"description_localizations"`
	Options           []option
	Installs          []int `json:"integration_types"`
	Contexts          []int
}

type option struct {
	Type              int
	Name, Description string
	Descriptions      map[string]string `json:"description_localizations"`
	Required          bool
	Choices           []struct{ Value string }
}

func (s *Server) register(r request) (any, *refusal) {
	var commands []command
	if json.Unmarshal(r.body, &commands) != nil || r.PathValue("application_id") != AppID {
		return nil, invalid("bad commands, or another application's")
	}
	described := func(name, description string) bool {
		return commandName.MatchString(name) && description != "" && fake.Length(description) <= 100
	}
	for _, c := range commands {
		if c.Type == slashCommand && !described(c.Name, c.Description) || c.Type == messageCommand && c.Description != "" {
			return nil, invalid("the name or description of %q", c.Name)
		}
		if !localized(c.Names, 32) || !localized(c.Descriptions, 100) {
			return nil, invalid("the localizations of %q", c.Name)
		}
		for i, o := range c.Options {
			if !described(o.Name, o.Description) || !localized(o.Descriptions, 100) || i > 0 && o.Required && !c.Options[i-1].Required {
				return nil, invalid("the option %q of %q", o.Name, c.Name)
			}
		}
		if s.noUserInstall && slices.Contains(c.Installs, 1) {
			return nil, &refusal{status: http.StatusBadRequest, code: 50035, message: "Invalid Form Body"}
		}
	}
	s.commands = commands
	return []object{}, nil
}

// localized reports whether texts are for locales that Discord has, and fit.
func localized(texts map[string]string, limit int) bool {
	const locales = "id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko"
	for locale, text := range texts {
		if !slices.Contains(strings.Fields(locales), locale) || text == "" || fake.Length(text) > limit {
			return false
		}
	}
	return true
}

// Menu waits for the bot's commands, and returns their descriptions by name, as
// people with the given locale see them.
func (s *Server) Menu(locale string) map[string]string {
	s.TB.Helper()
	menu := map[string]string{}
	s.Await("the bot's commands", func() bool {
		for _, c := range s.commands {
			menu[cmp.Or(c.Names[locale], c.Name)] = cmp.Or(c.Descriptions[locale], c.Description)
		}
		return s.commands != nil
	})
	return menu
}

type interaction struct {
	*seat
	id   string
	kind int
	// delivered is when the gateway sent it, and over which connection.
	delivered time.Time
	over      *socket

	acknowledged, expired bool
	// original is the ID of the pressed message or of the response.
	original  string
	followUps []string
}

// interact sends the bot an interaction with the given extra fields.
func (st *seat) interact(kind int, fields object, original string) {
	s, c := st.server, st.channel
	in := &interaction{seat: st, id: s.next(), kind: kind, original: original}
	s.interactions[TokenPrefix+in.id] = in
	fields["id"], fields["token"], fields["type"] = in.id, TokenPrefix+in.id, kind
	fields["application_id"], fields["channel_id"], fields["version"] = AppID, c.ID, 1
	fields["locale"] = cmp.Or(s.Languages[st.person], "en-US")
	switch {
	case c.foreign:
		fields["user"], fields["context"], fields["authorizing_integration_owners"] = st.user(), 2, object{"1": st.User}
	case c.Group:
		fields["member"], fields["guild_id"] = object{"user": st.user()}, c.guild
		fields["context"], fields["authorizing_integration_owners"] = 0, object{"0": c.guild}
	default:
		fields["user"], fields["context"], fields["authorizing_integration_owners"] = st.user(), 1, object{"0": "0"}
	}
	s.dispatch("INTERACTION_CREATE", fields, in)
}

// ExpireTokens ends all interactions so far, as 15 minutes would.
func (s *Server) ExpireTokens() {
	s.set(func() {
		for _, in := range s.interactions {
			in.expired = true
		}
	})
}

// AwaitAcknowledged waits until the bot has acknowledged every interaction.
func (s *Server) AwaitAcknowledged() {
	s.TB.Helper()
	s.Await("an acknowledgement", func() bool {
		for _, in := range s.interactions {
			if !in.acknowledged && !in.expired {
				return false
			}
		}
		return true
	})
}

// Thinking counts the responses in a seat's chat that were deferred and never filled.
func (s *Server) Thinking(at fake.Seat) (n int) {
	s.Lock()
	defer s.Unlock()
	for _, r := range fake.Unwrap(at).(*seat).channel.Records {
		if r.Pending {
			n++
		}
	}
	return n
}

// acknowledge does not hold the bot to Discord's 3 s, which a crowded machine
// would miss. A test that wants it to be too late calls [Server.ExpireTokens].
func (s *Server) acknowledge(r request) (any, *refusal) {
	in := s.interactions[r.PathValue("interaction_token")]
	switch {
	case in == nil || in.expired || in.id != r.PathValue("interaction_id"):
		return nil, notFound(10062, "interaction")
	case in.acknowledged:
		return nil, &refusal{status: http.StatusBadRequest, code: 40060, message: "Interaction has already been acknowledged."}
	}
	var response struct {
		Type int
		Data json.RawMessage
	}
	var data struct{ Flags int }
	if json.Unmarshal(r.body, &response) != nil || response.Data != nil && json.Unmarshal(response.Data, &data) != nil {
		return nil, invalid("the response is not JSON")
	}
	refused := s.respond(in, response.Type, in.audience(data.Flags), response.Data)
	in.acknowledged = refused == nil
	return nil, refused
}

func (in *interaction) audience(flags int) string {
	if flags&flagEphemeral != 0 {
		return in.User
	}
	return ""
}

func (s *Server) respond(in *interaction, kind int, audience string, data []byte) *refusal {
	switch {
	case kind == updateDeferred && in.kind == pressedButton:
	case kind == respondDeferred:
		record := s.newRecord(in.channel, botUser(), audience)
		record.Pending, record.Wire["flags"] = true, record.Wire["flags"].(int)|flagLoading
		record.Wire["webhook_id"] = AppID
		in.channel.Add(record)
		in.original = record.ID
	case kind == respondNow:
		p, refused := parsePayload(data)
		if refused != nil {
			return refused
		}
		record, refused := s.create(in.channel, audience, p, nil)
		if refused != nil {
			return refused
		}
		in.original, record.Wire["webhook_id"] = record.ID, AppID
	case kind == openForm && in.kind != submittedForm:
		return s.openForm(in, data)
	default:
		return invalid("a response of type %d to an interaction of type %d", kind, in.kind)
	}
	return nil
}

func (s *Server) byToken(r request) (*interaction, *refusal) {
	in := s.interactions[r.PathValue("webhook_token")]
	switch {
	case in == nil || r.PathValue("webhook_id") != AppID:
		return nil, notFound(10015, "Webhook")
	case in.expired:
		return nil, &refusal{status: http.StatusUnauthorized, code: 50027, message: "Invalid Webhook Token"}
	case !in.acknowledged:
		early := notFound(10015, "Webhook: the interaction is not acknowledged")
		early.violation = in.over.live() && time.Since(in.delivered) < 3*time.Second
		return nil, early
	}
	return in, nil
}

func (s *Server) followUp(r request) (any, *refusal) {
	in, refused := s.byToken(r)
	if refused != nil {
		return nil, refused
	}
	p, refused := parsePayload(r.body)
	if refused != nil {
		return nil, refused
	}
	// The first follow-up after a deferral fills it, and is as public as that was.
	if response := in.channel.Find(in.original); response != nil && response.Pending {
		if !response.Private && p.Flags&flagEphemeral != 0 {
			s.Violation("an ephemeral follow-up filled a public deferral, for all to see")
		}
		return s.edit(in.channel, response, r)
	}
	if in.channel.foreign && len(in.followUps) >= 5 {
		return nil, &refusal{status: http.StatusBadRequest, code: 40094, message: "This interaction has hit the maximum number of follow up messages"}
	}
	record, refused := s.create(in.channel, in.audience(p.Flags), p, r.files)
	if refused != nil {
		return nil, refused
	}
	in.followUps, record.Wire["webhook_id"] = append(in.followUps, record.ID), AppID
	if in.kind == pressedButton && record.Private && len(record.Files)+len(record.Buttons) == 0 {
		in.channel.Pop(in.User, record.Text)
	}
	return record.Wire, nil
}

func (s *Server) changeByToken(r request) (any, *refusal) {
	in, refused := s.byToken(r)
	if refused != nil {
		return nil, refused
	}
	id := r.PathValue("message_id")
	if id == "@original" {
		id = in.original
	} else if id != in.original && !slices.Contains(in.followUps, id) {
		return nil, notFound(10008, "Message")
	}
	return s.change(in.channel, in.channel.Find(id), r)
}

package fakediscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

const (
	flagEphemeral = 1 << 6
	flagLoading   = 1 << 7
)

type channel struct {
	fake.Chat
	// guild is the channel's server, and botRole the role that the bot has there.
	guild, botRole string
	// foreign is set where the bot is no member, and only people have the app.
	foreign   bool
	noHistory bool
	nonces    map[string]*fake.Record
	// forms holds the form that each user has open.
	forms map[string]form
}

// A payload is a message that the bot posts or edits. What is nil stays as it was.
type payload struct {
	Content     *string
	Flags       int
	Components  *[]row
	Attachments *[]struct {
		ID, Filename, Description string
		Spoiler                   bool `json:"is_spoiler"`
	}
	Mentions *struct {
		Parse, Users, Roles []string
		RepliedUser         bool `json:"replied_user"`
	} `json:"allowed_mentions"`
	Reference *struct {
		Message   string `json:"message_id"`
		MustExist *bool  `json:"fail_if_not_exists"`
	} `json:"message_reference"`
	Nonce        string
	EnforceNonce bool `json:"enforce_nonce"`
}

type row struct {
	Type       int               `json:"type"`
	Components []json.RawMessage `json:"components"`
}

// parsePayload refuses misspelt fields, which the specification lets through.
func parsePayload(body []byte) (payload, *refusal) {
	var p payload
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p); err != nil {
		return p, invalid("%v", err)
	}
	if m := p.Mentions; m == nil || m.Parse == nil || len(m.Parse)+len(m.Users)+len(m.Roles) > 0 || m.RepliedUser {
		return p, invalid("the message may ping someone")
	}
	return p, nil
}

// apply writes a payload into a record, or leaves the record alone if it is refused.
func (s *Server) apply(c *channel, record *fake.Record, p payload, files map[string]fake.File) *refusal {
	m := record.Message
	if p.Content != nil {
		text, err := Show(*p.Content)
		if n := fake.Length(*p.Content); err != nil || n > 2000 {
			return invalid("content of length %d: %v", n, err)
		}
		m.Text, m.Folded, m.Code = text.Text, text.Folded, text.Code
	}
	var refused *refusal
	if p.Components != nil {
		if m.Buttons, refused = parseButtons(*p.Components); refused != nil {
			return refused
		}
	}
	if p.Attachments != nil || len(files) > 0 {
		if m.Files, refused = parseFiles(p, files); refused != nil {
			return refused
		}
	}
	if len(files) > 0 && c.NoFiles {
		return forbidden(50013, "Missing Permissions")
	}
	if strings.TrimSpace(m.Text) == "" && len(m.Files) == 0 && len(m.Buttons) == 0 {
		return &refusal{http.StatusBadRequest, 50006, "Cannot send an empty message", true}
	}
	record.Message, record.Pending = m, false
	if p.Content != nil {
		record.Wire["content"] = *p.Content
	}
	if p.Components != nil {
		record.Wire["components"] = *p.Components
	}
	if !s.Lean {
		record.Wire["attachments"] = s.store(m.Files...)
	}
	record.Wire["flags"] = record.Wire["flags"].(int) &^ flagLoading
	return nil
}

func parseButtons(rows []row) ([][]fake.Button, *refusal) {
	if len(rows) > 5 {
		return nil, invalid("%d rows of buttons", len(rows))
	}
	var buttons [][]fake.Button
	var ids []string
	for _, r := range rows {
		if r.Type != 1 || len(r.Components) < 1 || len(r.Components) > 5 {
			return nil, invalid("a row of type %d with %d buttons", r.Type, len(r.Components))
		}
		var line []fake.Button
		for _, raw := range r.Components {
			var b struct {
				Type, Style int
				Label       string
				ID          string `json:"custom_id"`
			}
			if json.Unmarshal(raw, &b) != nil || b.Type != 2 || b.Label == "" || fake.Length(b.Label) > 80 ||
				b.ID == "" || len(b.ID) > 100 || slices.Contains(ids, b.ID) {
				return nil, invalid("a bad or repeated button: %s", raw)
			}
			ids, line = append(ids, b.ID), append(line, fake.Button{Label: b.Label, Data: b.ID, Main: b.Style == 1})
		}
		buttons = append(buttons, line)
	}
	return buttons, nil
}

func parseFiles(p payload, uploads map[string]fake.File) ([]fake.File, *refusal) {
	if p.Attachments == nil || len(*p.Attachments) != len(uploads) || len(uploads) > 10 {
		return nil, invalid("attachments must list the %d uploads, ten at most", len(uploads))
	}
	kinds := map[string]fake.FileKind{".png": fake.Photo, ".gif": fake.Animation}
	var files []fake.File
	size := 0
	for _, a := range *p.Attachments {
		f, ok := uploads[fmt.Sprintf("files[%s]", a.ID)]
		if !ok || fake.Length(a.Description) > 1024 {
			return nil, invalid("attachment %s has no upload, or too long a description", a.ID)
		}
		f.Kind, f.Alt = kinds[path.Ext(f.Name)], a.Description
		f.Spoiler = a.Spoiler || strings.HasPrefix(a.Filename, "SPOILER_")
		files, size = append(files, f), size+len(f.Data)
	}
	if size > 10<<20 {
		return nil, &refusal{status: http.StatusRequestEntityTooLarge, code: 40005, message: "Request entity too large"}
	}
	return files, nil
}

// store makes files available, and returns them as attachments.
func (s *Server) store(files ...fake.File) []object {
	attachments := []object{}
	for _, f := range files {
		id := s.next()
		s.files[id] = f.Data
		attachments = append(attachments, object{
			"id": id, "filename": f.Name, "size": len(f.Data), "content_type": http.DetectContentType(f.Data),
			"url": s.URL() + "/attachments/" + id + "/" + url.PathEscape(cmp.Or(f.Name, "file")) + "?hm=signature",
		})
	}
	return attachments
}

// newRecord returns an empty message. If audience is set, only that user sees it.
func (s *Server) newRecord(c *channel, author object, audience string) *fake.Record {
	r := &fake.Record{Message: fake.Message{ID: s.next(), FromBot: author["id"] == BotID, Private: audience != ""}, Audience: audience}
	r.Wire = object{"id": r.ID, "type": 0, "channel_id": c.ID, "author": author, "content": "", "flags": 0}
	if c.guild != "" {
		r.Wire["guild_id"] = c.guild
	}
	if r.Private {
		r.Wire["flags"] = flagEphemeral
	}
	return r
}

// create posts a message of the bot's, which the gateway then tells it about.
func (s *Server) create(c *channel, audience string, p payload, files map[string]fake.File) (*fake.Record, *refusal) {
	record := s.newRecord(c, botUser(), audience)
	if refused := s.apply(c, record, p, files); refused != nil {
		return nil, refused
	}
	if p.Reference != nil && c.Find(p.Reference.Message) != nil {
		record.ReplyTo = p.Reference.Message
	}
	c.Add(record)
	s.Publish(&c.Chat, record)
	if !record.Private && !c.foreign {
		s.dispatch("MESSAGE_CREATE", record.Wire, nil)
	}
	return record, nil
}

func (s *Server) edit(c *channel, record *fake.Record, r request) (any, *refusal) {
	p, refused := parsePayload(r.body)
	if refused != nil {
		return nil, refused
	}
	filling := record.Pending
	if refused := s.apply(c, record, p, r.files); refused != nil {
		return nil, refused
	}
	if !filling {
		record.Edits++
	}
	s.Publish(&c.Chat, record)
	return record.Wire, nil
}

// change reads, edits or deletes a message, as the request's method says.
func (s *Server) change(c *channel, record *fake.Record, r request) (any, *refusal) {
	switch {
	case record == nil:
		return nil, notFound(10008, "Message")
	case !record.FromBot:
		return nil, invalid("the message is a person's")
	case r.Method == http.MethodGet:
		return record.Wire, nil
	case r.Method == http.MethodDelete:
		c.Delete(record.ID)
		return nil, nil
	}
	return s.edit(c, record, r)
}

func (s *Server) destination(r request) (*channel, *refusal) {
	c := s.channels[r.PathValue("channel_id")]
	switch {
	case c == nil:
		return nil, notFound(10003, "Channel")
	case c.foreign || c.Blocked && c.Group:
		return nil, forbidden(50001, "Missing Access")
	case c.Blocked:
		return nil, forbidden(50007, "Cannot send messages to this user")
	}
	return c, nil
}

func (s *Server) listRoles(r request) (any, *refusal) {
	for _, c := range s.channels {
		if c.guild != "" && c.guild == r.PathValue("guild_id") {
			return []object{
				{"id": c.guild, "name": "@everyone"},
				{"id": otherRole, "name": "another bot", "managed": true, "tags": object{"bot_id": "7"}},
				{"id": c.botRole, "name": "unstuck", "managed": true, "tags": object{"bot_id": BotID}},
			}, nil
		}
	}
	return nil, notFound(10004, "Guild")
}

func (s *Server) openDM(r request) (any, *refusal) {
	var body struct {
		Recipient string `json:"recipient_id"`
	}
	_ = json.Unmarshal(r.body, &body) // What is no JSON names nobody.
	for person, id := range s.people {
		if id == body.Recipient {
			return object{"id": s.channel("@"+person, func(*channel) {}).ID, "type": 1}, nil
		}
	}
	return nil, invalid("recipient_id names nobody")
}

func (s *Server) typing(r request) (any, *refusal) {
	_, refused := s.destination(r)
	return nil, refused
}

func (s *Server) post(r request) (any, *refusal) {
	c, refused := s.destination(r)
	if refused != nil {
		return nil, refused
	}
	p, refused := parsePayload(r.body)
	switch ref := p.Reference; {
	case refused != nil:
		return nil, refused
	case p.Flags&flagEphemeral != 0 || len(p.Nonce) > 25:
		return nil, invalid("a channel's message cannot be ephemeral, nor its nonce so long")
	case ref != nil && (ref.MustExist == nil || *ref.MustExist):
		return nil, invalid("the reply would be lost if its message were deleted")
	case ref != nil && c.noHistory:
		return nil, &refusal{status: http.StatusBadRequest, code: 160002, message: "Cannot reply without permission to read message history"}
	case p.EnforceNonce && c.nonces[p.Nonce] != nil:
		return c.nonces[p.Nonce].Wire, nil
	}
	record, refused := s.create(c, "", p, r.files)
	if refused != nil {
		return nil, refused
	}
	if p.Nonce != "" {
		c.nonces[p.Nonce] = record
	}
	return record.Wire, nil
}

func (s *Server) changeInChannel(r request) (any, *refusal) {
	c, refused := s.destination(r)
	if refused != nil {
		return nil, refused
	}
	record := c.Find(r.PathValue("message_id"))
	if record != nil && record.Private {
		record = nil // Only a token reaches an ephemeral message.
	}
	return s.change(c, record, r)
}

// Package faketelegram is a loopback fake of the Telegram Bot API. Its calls
// are named after the API's methods, and "file" for a download.
package faketelegram

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The bot's identity.
const (
	BotID   = 4242
	BotName = "unstuck_test_bot"
	token   = "4242:made-up_telegram-token-for-tests"
)

type object = fake.Object

// A Server is the fake. The bot is no admin, and gets every message of a group
// until its privacy mode is turned on.
type Server struct {
	fake.World
	spec *spec

	serial  int64
	people  map[string]int64
	chats   map[string]*room // By ID, and groups also by "#name".
	files   map[string][]byte
	presses map[string]*seat
	queries map[string]*query
	inline  map[string]posted
	// triggers holds each press and ephemeral message that the bot may answer
	// with an ephemeral message.
	triggers   map[string]trigger
	ephemerals Ephemerals
	// menus and descriptions are by scope or method, and language.
	menus        map[[2]string][]botCommand
	descriptions map[[2]string]string
	// skew is how far the fake's clock is ahead.
	skew time.Duration

	updates []update
	arrived fake.Signal
	allowed []string
	// lacked are the methods that the server is too old for.
	lacked []string
	// poll numbers the polls, so that an older one sees that it has a rival.
	poll                                int
	webhook, revoked, noInline, privacy bool
}

var _ fake.Service = (*Server)(nil)

type update struct {
	id   int64
	body json.RawMessage
}

// New starts a fake that lasts as long as the test.
func New(tb testing.TB, opts fake.Options) *Server {
	s := &Server{
		serial: 1000, people: map[string]int64{}, chats: map[string]*room{}, files: map[string][]byte{},
		presses: map[string]*seat{}, queries: map[string]*query{}, inline: map[string]posted{},
		triggers: map[string]trigger{}, menus: map[[2]string][]botCommand{}, descriptions: map[[2]string]string{},
	}
	if !opts.Lean {
		var err error
		if s.spec, err = loadSpec(); err != nil {
			tb.Fatal(err)
		}
	}
	s.Start(tb, opts, http.HandlerFunc(s.serve))
	return s
}

// Token returns the one token that the fake accepts.
func (s *Server) Token() string { return token }

// Revoke makes the token invalid from now on.
func (s *Server) Revoke() { s.set(func() { s.revoked = true }) }

// SetWebhook says whether the bot has a webhook, which rules polling out.
func (s *Server) SetWebhook(on bool) { s.set(func() { s.webhook = on }) }

// DisableInline turns the bot's inline mode off.
func (s *Server) DisableInline() { s.set(func() { s.noInline = true }) }

// EnablePrivacy turns the bot's privacy mode on, as it is for a new bot.
func (s *Server) EnablePrivacy() { s.set(func() { s.privacy = true }) }

// Lack makes the server answer those methods as it does one that it has never heard of.
func (s *Server) Lack(methods ...string) { s.set(func() { s.lacked = methods }) }

// Advance moves the fake's clock on, which makes all messages and presses older.
func (s *Server) Advance(d time.Duration) { s.set(func() { s.skew += d }) }

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }

func (s *Server) set(change func()) {
	s.Lock()
	defer s.Unlock()
	change()
	s.arrived.Fire()
}

// Unconfirmed counts the updates that the bot would be given again.
func (s *Server) Unconfirmed() int {
	s.Lock()
	defer s.Unlock()
	return len(s.updates)
}

// Push queues an update as it is: kind is its field, such as "message", and
// body that field's JSON.
func (s *Server) Push(kind, body string) { s.set(func() { s.push(kind, json.RawMessage(body)) }) }

func (s *Server) next() int64 {
	s.serial++
	return s.serial
}

func (s *Server) push(kind string, body any) {
	if len(s.allowed) > 0 && !slices.Contains(s.allowed, kind) {
		return
	}
	id := s.next()
	s.updates = append(s.updates, update{id, fake.Encode(object{"update_id": id, kind: body})})
	s.arrived.Fire()
}

// A request is a call's arguments.
type request struct {
	method string
	params map[string]string
	files  map[string]fake.File
}

// decode reads an argument that holds JSON, if it is there.
func (r request) decode(name string, into any) *refusal {
	if text, ok := r.params[name]; ok && json.Unmarshal([]byte(text), into) != nil {
		return invalid("can't parse %s JSON object", name)
	}
	return nil
}

// A refusal is an error of the API's.
type refusal struct {
	code        int
	description string
	parameters  object
	// violation is set if a correct bot never gets it.
	violation bool
}

func refuse(description string) *refusal {
	return &refusal{code: http.StatusBadRequest, description: "Bad Request: " + description}
}

func invalid(format string, args ...any) *refusal {
	r := refuse(fmt.Sprintf(format, args...))
	r.violation = true
	return r
}

func (r *refusal) write(w http.ResponseWriter) {
	body := object{"ok": false, "error_code": r.code, "description": r.description}
	if r.parameters != nil {
		body["parameters"] = r.parameters
	}
	fake.WriteJSON(w, r.code, body)
}

func writeFault(w http.ResponseWriter, status int, wait time.Duration) {
	r := refusal{code: status, description: http.StatusText(status) + ": the test asked for this fault"}
	if status == http.StatusTooManyRequests {
		r.parameters = object{"retry_after": max(1, math.Ceil(wait.Seconds()))}
	}
	r.write(w)
}

func (s *Server) serve(w http.ResponseWriter, req *http.Request) {
	if id, ok := strings.CutPrefix(req.URL.Path, "/file/bot"+token+"/files/"); ok {
		s.Handle(w, req, fake.Call{Name: "file", Refuse: writeFault, Serve: func(w http.ResponseWriter) {
			s.Lock()
			data, ok := s.files[id]
			s.Unlock()
			if !ok {
				w.WriteHeader(http.StatusNotFound)
			}
			_, _ = w.Write(data)
		}})
		return
	}
	method, ok := strings.CutPrefix(req.URL.Path, "/bot"+token+"/")
	if !ok {
		status := http.StatusUnauthorized
		if !strings.Contains(req.URL.Path, ":") {
			status = http.StatusNotFound
		}
		writeFault(w, status, 0)
		return
	}
	r, err := s.readRequest(method, req)
	if err != nil {
		panic(http.ErrAbortHandler) // The bot hung up, or was killed.
	}
	if err := s.spec.check(r); err != nil {
		s.Violation("%s: %v", method, err)
	}
	writes := method != "sendChatAction" && (strings.HasPrefix(method, "send") || strings.HasPrefix(method, "edit"))
	s.Handle(w, req, fake.Call{Name: method, Chat: r.params["chat_id"], Writes: writes, Refuse: writeFault, Serve: func(w http.ResponseWriter) {
		result, refused := s.carryOut(req, r)
		if refused == nil {
			fake.WriteJSON(w, http.StatusOK, object{"ok": true, "result": result})
			return
		}
		if refused.violation {
			s.Violation("%s: %s", method, refused.description)
		}
		refused.write(w)
	}})
}

func (s *Server) readRequest(method string, req *http.Request) (r request, err error) {
	r = request{method: method, params: map[string]string{}}
	if strings.HasPrefix(req.Header.Get("Content-Type"), "multipart/") {
		r.params, r.files, err = s.ReadMultipart(req)
		return r, err
	}
	err = req.ParseForm()
	for name := range req.Form {
		r.params[name] = req.Form.Get(name)
	}
	return r, err
}

func (s *Server) carryOut(req *http.Request, r request) (json.RawMessage, *refusal) {
	s.Lock()
	defer s.Unlock()
	defer s.Signal.Fire()
	if slices.Contains(s.lacked, r.method) {
		return nil, &refusal{code: http.StatusNotFound, description: "Not Found: method not found"}
	}
	var result any = true
	var refused *refusal
	switch r.method {
	case "getMe":
		me := botUser()
		me["supports_inline_queries"], me["can_join_groups"], me["can_read_all_group_messages"] = !s.noInline, true, !s.privacy
		result = me
	case "getUpdates":
		result, refused = s.getUpdates(req, r)
	case "setMyCommands":
		refused = s.setMyCommands(r)
	case "setMyDescription", "setMyShortDescription":
		refused = s.setDescription(r)
	case "getWebhookInfo":
		result = s.webhookInfo()
	case "getChat":
		result, refused = s.getChat(r)
	case "getChatMember":
		result, refused = s.getChatMember(r)
	case "getFile":
		result, refused = s.getFile(r)
	case "sendChatAction":
		_, refused = s.destination(r)
	case "sendMessage", "sendPhoto", "sendAnimation", "sendDocument":
		result, refused = s.send(r)
	case "sendMediaGroup":
		result, refused = s.sendAlbum(r)
	case "editMessageText", "editMessageMedia":
		result, refused = s.edit(r)
	case "editEphemeralMessageText", "editEphemeralMessageMedia":
		_, refused = s.edit(r)
	case "deleteMessage", "deleteEphemeralMessage":
		refused = s.deleteMessage(r)
	case "answerCallbackQuery":
		refused = s.answerPress(r)
	case "answerInlineQuery":
		refused = s.answerQuery(r)
	default:
		refused = invalid("the fake has no such method")
	}
	if s.revoked {
		refused = &refusal{code: http.StatusUnauthorized, description: "Unauthorized"}
	}
	return fake.Encode(result), refused
}

// getUpdates gives up the lock while it waits.
func (s *Server) getUpdates(req *http.Request, r request) ([]json.RawMessage, *refusal) {
	var offset int64
	limit, seconds := 100, 0
	for name, into := range map[string]any{"offset": &offset, "limit": &limit, "timeout": &seconds, "allowed_updates": &s.allowed} {
		if refused := r.decode(name, into); refused != nil {
			return nil, refused
		}
	}
	if limit < 1 || limit > 100 || seconds > 50 {
		return nil, invalid("limit %d or timeout %d is out of range", limit, seconds)
	}
	s.poll++
	poll := s.poll
	s.arrived.Fire()
	for !s.webhook && len(s.updates) > 0 && s.updates[0].id < offset {
		s.updates[0] = update{}
		s.updates = s.updates[1:]
	}
	s.Signal.Fire()
	timeout := time.NewTimer(time.Duration(seconds) * time.Second)
	defer timeout.Stop()
	for over := false; ; {
		switch {
		case s.webhook:
			return nil, &refusal{code: http.StatusConflict, description: "Conflict: can't use getUpdates method while webhook is active"}
		case s.poll != poll:
			return nil, &refusal{code: http.StatusConflict, description: "Conflict: terminated by other getUpdates request"}
		case over || s.revoked || len(s.updates) > 0:
			batch := []json.RawMessage{}
			for _, u := range s.updates[:min(limit, len(s.updates))] {
				batch = append(batch, u.body)
			}
			return batch, nil
		}
		arrived := s.arrived.Next()
		s.Unlock()
		over = true
		select {
		case <-arrived:
			over = false
		case <-timeout.C:
		case <-req.Context().Done():
		case <-s.Closing:
		}
		s.Lock()
	}
}

func (s *Server) getFile(r request) (object, *refusal) {
	id := r.params["file_id"]
	data, ok := s.files[id]
	switch {
	case !ok:
		return nil, refuse("invalid file_id")
	case len(data) > 20<<20:
		return nil, refuse("file is too big")
	}
	return object{"file_id": id, "file_unique_id": id, "file_size": len(data), "file_path": "files/" + id}, nil
}

func botUser() object {
	return object{"id": BotID, "is_bot": true, "first_name": "Unstuck", "username": BotName}
}

func format(id int64) string { return strconv.FormatInt(id, 10) }

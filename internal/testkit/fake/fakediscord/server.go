// Package fakediscord is a loopback fake of Discord's REST API and gateway.
package fakediscord

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The bot's identity. Its application has another ID, as the oldest do.
const (
	BotID = "900000000000000001"
	AppID = "900000000000000002"
	token = "made-up.discord_token.for-tests"
	// TokenPrefix starts every interaction's token, for tests that look for leaks.
	TokenPrefix = "interaction-token-"
)

// The names of calls, for [fake.Fault] and Calls.
const (
	CallMe          = "me"
	CallApplication = "application"
	CallGateway     = "gateway"
	CallRoles       = "roles"
	CallOpenDM      = "open DM"
	CallRegister    = "register"
	CallTyping      = "typing"
	CallPost        = "post"
	CallEdit        = "edit"
	CallDelete      = "delete"
	CallAcknowledge = "acknowledge"
	CallFollowUp    = "follow-up"
	CallTokenGet    = "get by token"
	CallTokenEdit   = "edit by token"
	CallTokenDelete = "delete by token"
	CallFile        = "file"
)

type object = fake.Object

// A Server is the fake. Unlike Discord, it keeps events for a bot that is not
// connected, so that tests need not wait for it.
type Server struct {
	fake.World
	gateway
	spec    spec
	sockets sync.WaitGroup

	serial       int64
	people       map[string]string
	channels     map[string]*channel // By ID, and also by "#group" or "@person".
	files        map[string][]byte
	interactions map[string]*interaction // By token.
	commands     []command

	// endpoint is where the application takes interactions over HTTP, if it does.
	endpoint                         string
	revoked, noUserInstall, noLabels bool
}

var _ fake.Service = (*Server)(nil)

// New starts a fake that lasts as long as the test.
func New(tb testing.TB, opts fake.Options) *Server {
	s := &Server{
		serial: 1_100_000_000_000_000_000, people: map[string]string{}, channels: map[string]*channel{},
		files: map[string][]byte{}, interactions: map[string]*interaction{},
	}
	s.demands = Gateway{Shards: 1, Concurrency: 1, IdentifiesLeft: identifiesADay}
	s.sessions, s.identified = map[int]*session{}, map[int]time.Time{}
	if !opts.Lean {
		var err error
		if s.spec, err = loadSpec(); err != nil {
			tb.Fatal(err)
		}
	}
	mux := http.NewServeMux()
	for _, r := range s.routes() {
		mux.HandleFunc(r.method+" /api/v9"+r.path, func(w http.ResponseWriter, req *http.Request) { s.serve(w, req, r) })
	}
	mux.HandleFunc("GET /ws/", s.serveSocket)
	mux.HandleFunc("GET /resume/", s.serveSocket)
	mux.HandleFunc("GET /attachments/{id}/{name}", s.serveFile)
	mux.HandleFunc("/", func(w http.ResponseWriter, req *http.Request) {
		s.Violation("there is no route %s %s", req.Method, req.URL.Path)
		writeFault(w, http.StatusNotFound, 0)
	})
	tb.Cleanup(s.sockets.Wait)
	s.Start(tb, opts, mux)
	return s
}

// Token returns the one token that the fake accepts.
func (s *Server) Token() string { return token }

// Revoke makes the token invalid from now on.
func (s *Server) Revoke() { s.set(func() { s.revoked = true }) }

// DisableUserInstall turns off installing the app to an account.
func (s *Server) DisableUserInstall() { s.set(func() { s.noUserInstall = true }) }

// SetEndpoint makes the application take its interactions over HTTP.
func (s *Server) SetEndpoint(address string) { s.set(func() { s.endpoint = address }) }

func (s *Server) application() object {
	installs := object{"0": object{}}
	if !s.noUserInstall {
		installs["1"] = object{}
	}
	app := object{"id": AppID, "bot_public": true, "integration_types_config": installs, "interactions_endpoint_url": nil}
	if s.endpoint != "" {
		app["interactions_endpoint_url"] = s.endpoint
	}
	return app
}

func (s *Server) set(change func()) {
	s.Lock()
	defer s.Unlock()
	change()
}

func (s *Server) next() string {
	s.serial++
	return strconv.FormatInt(s.serial, 10)
}

// A route's path is spelt as in the specification.
type route struct {
	name, method, path string
	serve              func(request) (any, *refusal)
}

const (
	messagePath      = "/channels/{channel_id}/messages"
	webhookPath      = "/webhooks/{webhook_id}/{webhook_token}"
	callbackPath     = "/interactions/{interaction_id}/{interaction_token}/callback"
	registrationPath = "/applications/{application_id}/commands"
	oneMessage       = "/messages/{message_id}"
)

func (s *Server) routes() []route {
	constant := func(body func() object) func(request) (any, *refusal) {
		return func(request) (any, *refusal) { return body(), nil }
	}
	return []route{
		{CallMe, "GET", "/users/@me", constant(botUser)},
		{CallApplication, "GET", "/oauth2/applications/@me", constant(s.application)},
		{CallGateway, "GET", "/gateway/bot", constant(s.describeGateway)},
		{"plain gateway", "GET", "/gateway", constant(func() object { return object{"url": s.describeGateway()["url"]} })},
		{CallRoles, "GET", "/guilds/{guild_id}/roles", s.listRoles},
		{CallOpenDM, "POST", "/users/@me/channels", s.openDM},
		{CallRegister, "PUT", registrationPath, s.register},
		{CallTyping, "POST", "/channels/{channel_id}/typing", s.typing},
		{CallPost, "POST", messagePath, s.post},
		{CallEdit, "PATCH", messagePath + "/{message_id}", s.changeInChannel},
		{CallDelete, "DELETE", messagePath + "/{message_id}", s.changeInChannel},
		{CallAcknowledge, "POST", callbackPath, s.acknowledge},
		{CallFollowUp, "POST", webhookPath, s.followUp},
		{CallTokenGet, "GET", webhookPath + oneMessage, s.changeByToken},
		{CallTokenEdit, "PATCH", webhookPath + oneMessage, s.changeByToken},
		{CallTokenDelete, "DELETE", webhookPath + oneMessage, s.changeByToken},
	}
}

type request struct {
	*http.Request
	body  []byte
	files map[string]fake.File
}

// A refusal is an error of the API's.
type refusal struct {
	status, code int
	message      string
	// violation is set if a correct bot never gets it.
	violation bool
}

func invalid(format string, args ...any) *refusal {
	return &refusal{http.StatusBadRequest, 50035, "Invalid Form Body: " + fmt.Sprintf(format, args...), true}
}

func notFound(code int, what string) *refusal {
	return &refusal{status: http.StatusNotFound, code: code, message: "Unknown " + what}
}

func forbidden(code int, message string) *refusal {
	return &refusal{status: http.StatusForbidden, code: code, message: message}
}

func writeFault(w http.ResponseWriter, status int, wait time.Duration) {
	body := object{"code": 0, "message": http.StatusText(status)}
	if status == http.StatusTooManyRequests {
		body["retry_after"], body["global"] = wait.Seconds(), false
	}
	if status == http.StatusBadRequest {
		fault := object{"_errors": []object{{"code": "BASE_TYPE_MAX_LENGTH", "message": "Must be 80 or fewer in length."}}}
		body["code"], body["message"] = 50035, "Invalid Form Body"
		body["errors"] = object{"components": object{"0": object{"components": object{"1": object{"label": fault}}}}}
	}
	fake.WriteJSON(w, status, body)
}

func (s *Server) serve(w http.ResponseWriter, req *http.Request, rt route) {
	r := request{Request: req}
	var err error
	if strings.HasPrefix(req.Header.Get("Content-Type"), "multipart/") {
		var fields map[string]string
		fields, r.files, err = s.ReadMultipart(req)
		r.body = []byte(fields["payload_json"])
	} else {
		r.body, err = io.ReadAll(req.Body)
	}
	if err != nil {
		panic(http.ErrAbortHandler) // The bot hung up, or was killed.
	}
	if err := s.spec.check(rt.method, rt.path, r.body); err != nil {
		s.Violation("%s: %v", rt.name, err)
	}

	call := fake.Call{Name: rt.name, Chat: req.PathValue("channel_id"), Refuse: writeFault}
	call.Writes = rt.name == CallPost || rt.name == CallFollowUp || rt.method == http.MethodPatch
	interactionToken := req.PathValue("webhook_token") + req.PathValue("interaction_token")
	s.Lock()
	if in := s.interactions[interactionToken]; in != nil {
		call.Chat = in.channel.ID
	}
	authorized := interactionToken != "" || !s.revoked && req.Header.Get("Authorization") == "Bot "+token
	s.Unlock()
	if !authorized {
		writeFault(w, http.StatusUnauthorized, 0)
		return
	}
	call.Serve = func(w http.ResponseWriter) {
		result, refused := s.carryOut(rt, r)
		switch {
		case refused != nil:
			if refused.violation {
				s.Violation("%s: %s", rt.name, refused.message)
			}
			fake.WriteJSON(w, refused.status, object{"code": refused.code, "message": refused.message})
		case result == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			fake.WriteJSON(w, http.StatusOK, result)
		}
	}
	s.Handle(w, req, call)
}

func (s *Server) carryOut(rt route, r request) (json.RawMessage, *refusal) {
	s.Lock()
	defer s.Unlock()
	defer s.Signal.Fire()
	result, refused := rt.serve(r)
	if result == nil || refused != nil {
		return nil, refused
	}
	return fake.Encode(result), nil
}

func (s *Server) serveFile(w http.ResponseWriter, req *http.Request) {
	if req.Header.Get("Authorization") != "" {
		s.Violation("the token was sent to the file host")
	}
	s.Handle(w, req, fake.Call{Name: CallFile, Refuse: writeFault, Serve: func(w http.ResponseWriter) {
		s.Lock()
		data, ok := s.files[req.PathValue("id")]
		s.Unlock()
		if !ok || req.URL.Query().Get("hm") == "" {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		_, _ = w.Write(data)
	}})
}

func botUser() object { return object{"id": BotID, "username": "unstuck", "bot": true} }

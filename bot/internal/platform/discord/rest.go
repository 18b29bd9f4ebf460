package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	callTimeout   = 20 * time.Second
	uploadTimeout = time.Minute
)

// Discord's error codes.
const (
	codeUnknownMessage     = 10008
	codeUnknownWebhook     = 10015
	codeUnknownInteraction = 10062
	codeTooLarge           = 40005
	codeAcknowledged       = 40060
	codeTooManyFollowUps   = 40094
	codeMissingAccess      = 50001
	codeCannotMessage      = 50007
	codeMissingPermissions = 50013
	codeInvalidToken       = 50027
	codeNoHistory          = 160002
	codeUploadsLimited     = 400001
)

var (
	errBadToken = fmt.Errorf("%w: Discord does not accept the token; make a new one on the Developer Portal's Bot page", platform.ErrRejected)
	// errExpired means that an interaction's token does not work, or not yet.
	errExpired = fmt.Errorf("%w: the interaction has expired", platform.ErrRefused)
)

// A request is one call of the REST API.
type request struct {
	method string
	// path is below the API's root.
	path string
	// token is the interaction's token within path, if any.
	token string
	body  any
	files []message.File
}

func channelPath(id string) string { return "/channels/" + url.PathEscape(id) }

// call makes one attempt at a request, and decodes its result unless result is nil.
func (a *adapter) call(ctx context.Context, r request, result any) error {
	data, err := a.roundTrip(ctx, r)
	if err == nil && result != nil && len(data) > 0 {
		err = json.Unmarshal(data, result)
	}
	if err != nil {
		shown := r.path
		if r.token != "" {
			shown = strings.Replace(shown, "/"+url.PathEscape(r.token), "/[token]", 1)
		}
		return fmt.Errorf("discord %s %s: %w", r.method, shown, err)
	}
	return nil
}

func (a *adapter) roundTrip(ctx context.Context, r request) ([]byte, error) {
	bucket := r.method + r.path
	if until, ok := a.spent.Get(bucket); ok && time.Until(until) > 0 {
		return nil, &platform.RetryAfterError{Wait: time.Until(until)}
	}
	if err := a.invalid.foresee(r); err != nil {
		return nil, err
	}
	contentType, body, err := r.encode()
	if err != nil {
		return nil, err
	}
	timeout := callTimeout
	if len(r.files) > 0 {
		timeout = uploadTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	// The library's buckets sleep without a context, hold up unrelated edits and
	// are never freed, so each request gets one to itself.
	unshared := discordgo.NewRatelimiter().LockBucket("")
	via := &relay{ctx: ctx, adapter: a}
	address := defaultURL + "/api/v" + discordgo.APIVersion + r.path
	data, err := a.rest.RequestWithLockedBucket(r.method, address, contentType, body, unshared, 0, discordgo.WithClient(via.client()))
	if via.header.Get("X-RateLimit-Remaining") == "0" {
		a.spent.Put(bucket, time.Now().Add(platform.Seconds(via.header.Get("X-RateLimit-Reset-After"))))
	}
	err = platform.Redact(err, a.token, r.token)
	if via.status >= http.StatusMultipleChoices {
		err = a.explain(r, via, data)
	}
	a.invalid.note(r, via.status, err)
	return data, err
}

func (r request) encode() (contentType string, body []byte, err error) {
	if len(r.files) == 0 {
		if r.body != nil {
			body, err = json.Marshal(r.body)
		}
		return "application/json", body, err
	}
	files := make([]*discordgo.File, len(r.files))
	for i, f := range r.files {
		files[i] = &discordgo.File{Name: fileName(f), ContentType: mediaType(f), Reader: bytes.NewReader(f.Data)}
	}
	return discordgo.MultipartBodyWithJSON(r.body, files)
}

func mediaType(f message.File) string {
	switch f.Type {
	case message.Picture:
		return "image/png"
	case message.Animation:
		return "image/gif"
	}
	return "text/plain; charset=utf-8"
}

// A relay takes the library's requests to the configured address under a
// context, and keeps the last status and headers, which the library drops.
type relay struct {
	ctx     context.Context
	adapter *adapter
	status  int
	header  http.Header
}

func (v *relay) client() *http.Client {
	return &http.Client{
		Transport:     v,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func (v *relay) RoundTrip(req *http.Request) (*http.Response, error) {
	address, err := url.Parse(v.adapter.base + req.URL.RequestURI())
	if err != nil {
		return nil, errors.New("the API's address is not a URL")
	}
	req = req.WithContext(v.ctx)
	req.URL, req.Host = address, ""
	resp, err := v.adapter.transport.RoundTrip(req)
	if err == nil {
		v.status, v.header = resp.StatusCode, resp.Header
	}
	return resp, err
}

// An apiError is Discord's refusal of a request.
type apiError struct {
	status, code int
	message      string
	// kind is errExpired, one of package platform's errors, or nil for a passing fault.
	kind error
}

func (e *apiError) Error() string {
	return fmt.Sprintf("HTTP %d: %s (code %d)", e.status, e.message, e.code)
}

func (e *apiError) Unwrap() error { return e.kind }

func hasCode(err error, code int) bool {
	var failed *apiError
	return errors.As(err, &failed) && failed.code == code
}

// turnedAway reports whether a request got a 4xx answer, from Discord or from a
// proxy that lacks the route.
func turnedAway(err error) bool {
	failed, ok := errors.AsType[*apiError](err)
	return ok && failed.status/100 == 4
}

// explain sorts a failed response by what should happen next.
func (a *adapter) explain(r request, via *relay, data []byte) error {
	var body struct {
		Code       int
		Message    string
		RetryAfter json.Number `json:"retry_after"`
		Global     bool
		Errors     any
	}
	own := json.Unmarshal(data, &body) == nil
	e := &apiError{status: via.status, code: body.Code, kind: platform.ErrRefused}
	said := append([]string{cmp.Or(body.Message, http.StatusText(e.status))}, fieldFaults("", body.Errors)...)
	e.message = platform.Redact(errors.New(strings.Join(said, "; ")), a.token, r.token).Error()
	switch {
	case e.status == http.StatusTooManyRequests:
		wait := platform.Seconds(body.RetryAfter.String())
		if wait == 0 {
			wait = max(platform.Seconds(via.header.Get("Retry-After")), time.Second)
		}
		return &platform.RetryAfterError{Wait: wait, Global: body.Global || via.header.Get("X-RateLimit-Global") != ""}
	case len(r.files) > 0 && (e.status == http.StatusRequestEntityTooLarge ||
		slices.Contains([]int{codeMissingPermissions, codeTooLarge, codeUploadsLimited}, e.code)):
		e.kind = platform.ErrNoFiles
	case r.token != "" && (e.status == http.StatusUnauthorized ||
		slices.Contains([]int{codeUnknownWebhook, codeUnknownInteraction, codeInvalidToken}, e.code)):
		e.kind = errExpired
	case e.status == http.StatusUnauthorized:
		return errBadToken
	case !own || e.status/100 != 4 || e.status == http.StatusRequestTimeout:
		// An error page is not Discord's own verdict, whatever its status.
		e.kind = nil
	case e.code == codeUnknownMessage:
		e.kind = platform.ErrGone
	}
	return e
}

// fieldFaults flattens the tree of errors that comes with code 50035 into lines
// such as "components.0.label: BASE_TYPE_REQUIRED". Their messages are left out,
// since those may repeat a person's text.
func fieldFaults(path string, tree any) (faults []string) {
	fields, _ := tree.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		own, _ := fields[name].([]any) // Only "_errors" is a list.
		for _, fault := range own {
			fault, _ := fault.(map[string]any)
			faults = append(faults, fmt.Sprint(cmp.Or(path, "body"), ": ", fault["code"]))
		}
		faults = append(faults, fieldFaults(strings.TrimPrefix(path+"."+name, "."), fields[name])...)
	}
	return faults
}

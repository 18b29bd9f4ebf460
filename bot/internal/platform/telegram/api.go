package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	callTimeout = 20 * time.Second
	maxResponse = 32 << 20
)

var errBadToken = fmt.Errorf("%w: Telegram does not accept the token; get the current one from @BotFather", platform.ErrRejected)

// params are a method's arguments. Any that is not a string goes as JSON.
type params map[string]any

// A request is one call of the Bot API. The library's typed requests know
// neither topics nor reply_parameters, and lose the media of an animation edit.
type request struct {
	method string
	params params
	files  []tgbotapi.RequestFile
	// fileBytes is the size of all the files.
	fileBytes int
	// wait is how much longer than usual the call may take.
	wait time.Duration
}

// call makes one attempt at a request, and decodes its result unless result is nil.
func (a *adapter) call(ctx context.Context, r request, result any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout+r.wait)
	defer cancel()

	values := tgbotapi.Params{}
	for key, value := range r.params {
		if text, ok := value.(string); ok {
			values[key] = text
		} else if err := values.AddInterface(key, value); err != nil {
			return fmt.Errorf("telegram %s: %w", r.method, err)
		}
	}
	client := &callClient{ctx: ctx, transport: a.transport}
	api := tgbotapi.BotAPI{Token: a.token, Client: client}
	api.SetAPIEndpoint(strings.ReplaceAll(a.base, "%", "%%") + "/bot%s/%s")

	var resp *tgbotapi.APIResponse
	var err error
	if len(r.files) > 0 {
		client.sizeHint = r.fileBytes + 2*maxText
		resp, err = api.UploadFiles(r.method, values, r.files)
	} else {
		resp, err = api.MakeRequest(r.method, values)
	}
	var failed *tgbotapi.Error
	switch {
	case errors.As(err, &failed) && failed.Message != "":
		// The error of an upload has no code of its own.
		err = a.explain(cmp.Or(resp.ErrorCode, client.status), failed)
	case client.status == http.StatusUnauthorized:
		err = errBadToken
	case err != nil && client.status == http.StatusRequestEntityTooLarge:
		err = fmt.Errorf("%w: the file is too large", platform.ErrNoFiles)
	case err != nil && client.status == http.StatusTooManyRequests:
		err = platform.StatusError(client.status, client.header)
	case err != nil && client.status != 0:
		// Not Telegram's own verdict, so worth another attempt whatever its status.
		err = fmt.Errorf("HTTP %d without a readable answer", client.status)
	case err != nil:
		err = platform.Redact(err, a.token)
	case result != nil:
		err = json.Unmarshal(resp.Result, result)
	}
	if err != nil {
		return fmt.Errorf("telegram %s: %w", r.method, err)
	}
	return nil
}

// A callClient is the library's HTTP client for one call. It adds the context
// that the library lacks, follows no redirect, and keeps the status, which the
// library drops.
type callClient struct {
	ctx       context.Context
	transport http.RoundTripper
	// sizeHint is about how large an upload's body is.
	sizeHint int
	status   int
	header   http.Header
}

func (e *callClient) Do(req *http.Request) (*http.Response, error) {
	req = req.WithContext(e.ctx)
	if pipe, ok := req.Body.(*io.PipeReader); ok {
		// Draining an upload ends the library's goroutine whatever happens next,
		// and saves a chunk and a system call for each of its small writes.
		body := bytes.NewBuffer(make([]byte, 0, e.sizeHint))
		if _, err := body.ReadFrom(pipe); err != nil {
			return nil, err
		}
		req.Body, req.ContentLength = io.NopCloser(body), int64(body.Len())
	}
	resp, err := e.transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	// The library stops at the end of the JSON, and an unfinished body would cost the connection.
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxResponse))
	if err != nil {
		return nil, err
	}
	e.status, e.header = resp.StatusCode, resp.Header
	return &http.Response{Body: io.NopCloser(bytes.NewReader(body))}, nil
}

// An apiError is Telegram's refusal of a request.
type apiError struct {
	code        int
	description string
	// migratedTo is the supergroup that the request's chat has become, if any.
	migratedTo int64
	// kind is one of package platform's errors, or nil for a passing fault.
	kind error
}

func (e *apiError) Error() string { return fmt.Sprintf("%d %s", e.code, e.description) }
func (e *apiError) Unwrap() error { return e.kind }

// says reports whether the description has one of the lower-case phrases.
func (e *apiError) says(phrases ...string) bool {
	description := strings.ToLower(e.description)
	return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(description, p) })
}

// says reports whether err is Telegram's refusal, with one of the phrases.
func says(err error, phrases ...string) bool {
	failed, ok := errors.AsType[*apiError](err)
	return ok && failed.says(phrases...)
}

// lacksMethod reports whether err says that the server has no such method.
func lacksMethod(err error) bool {
	failed, ok := errors.AsType[*apiError](err)
	return ok && (failed.code == http.StatusNotFound || failed.says("method"))
}

// explain sorts a refusal by what should happen next. Most differ only in words.
func (a *adapter) explain(code int, failed *tgbotapi.Error) error {
	e := &apiError{code: code, description: platform.Redact(failed, a.token).Error(), migratedTo: failed.MigrateToChatID}
	switch {
	case code == http.StatusUnauthorized:
		return errBadToken
	case code == http.StatusTooManyRequests:
		e.kind = &platform.RetryAfterError{Wait: time.Duration(max(failed.RetryAfter, 1)) * time.Second}
	case code/100 != 4 || code == http.StatusConflict || code == http.StatusRequestTimeout:
	case e.says("message to edit not found", "message to delete not found", "message not found", "message_id_invalid"):
		e.kind = platform.ErrGone
	case e.says("no text in the message to edit", "no media in the message to edit", "message can't be edited"):
		e.kind = platform.ErrCannotEdit
	case code == http.StatusRequestEntityTooLarge,
		e.says("rights to send photos", "rights to send animations", "rights to send documents", "rights to send media",
			"chat_send_media", "chat_send_photos", "chat_send_gifs", "chat_send_docs",
			"photo_invalid_dimensions", "image_process_failed"):
		e.kind = platform.ErrNoFiles
	default:
		e.kind = platform.ErrRefused
	}
	return e
}

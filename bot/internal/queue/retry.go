package queue

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/unstuck/unstuck/internal/pause"
)

// Errors of JetStream calls, by what the caller can do about them.
var (
	// ErrUnavailable means that JetStream could not be reached or written to.
	ErrUnavailable = errors.New("the queue is unavailable")
	// ErrFull means that a stream has reached its size cap.
	ErrFull = errors.New("the queue is full")
	// ErrCrowded means that an address holds as many messages as it may.
	ErrCrowded = errors.New("too many messages for one address")
	// ErrTooLarge means that a message is past the server's size limit.
	ErrTooLarge = errors.New("the message is too large to store")
	// ErrConflict means that a conditional write lost a race.
	ErrConflict = errors.New("the record has changed")
	// ErrNotFound means that there is no such message or file.
	ErrNotFound = errors.New("not found")
)

const (
	// patience outlasts a cluster's election of a new leader.
	patience = 30 * time.Second
	// firstTimeout is short because a request to a dead leader gets no answer.
	firstTimeout = 2 * time.Second

	codeStoreFailed jetstream.ErrorCode = 10077
	codeNoPeers     jetstream.ErrorCode = 10005
	codeNoStorage   jetstream.ErrorCode = 10047
)

// Retry repeats a JetStream call, which must be idempotent, through elections
// and reconnections. Its errors are or wrap the ones above, or ctx's.
func Retry[T any](ctx context.Context, call func(context.Context) (T, error)) (T, error) {
	deadline := time.Now().Add(patience)
	for attempt := 0; ; attempt++ {
		try, cancel := context.WithTimeout(ctx, firstTimeout+time.Duration(attempt)*time.Second/2)
		result, err := call(try)
		cancel()
		if err == nil {
			return result, nil
		}
		if final := classify(err); final != nil {
			return result, final
		}
		if time.Now().After(deadline) {
			return result, fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		if !pause.For(ctx, pause.Backoff(attempt, 50*time.Millisecond, 500*time.Millisecond)) {
			return result, ctx.Err()
		}
	}
}

func retry(ctx context.Context, call func(context.Context) error) error {
	_, err := Retry(ctx, func(ctx context.Context) (struct{}, error) { return struct{}{}, call(ctx) })
	return err
}

// classify returns nil for an error that another try may get past.
func classify(err error) error {
	var api *jetstream.APIError
	switch {
	case errors.Is(err, jetstream.ErrMsgNotFound):
		return ErrNotFound
	case errors.Is(err, nats.ErrMaxPayload):
		return ErrTooLarge
	case errors.Is(err, nats.ErrConnectionClosed):
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	case !errors.As(err, &api):
		return nil
	case api.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence, api.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant:
		return ErrConflict
	// The limits share one code, and differ only in their words.
	case api.ErrorCode == codeStoreFailed && strings.Contains(api.Description, "maximum messages per subject"):
		return ErrCrowded
	case api.ErrorCode == codeStoreFailed && strings.Contains(api.Description, "maximum"):
		return ErrFull
	case api.ErrorCode == codeNoStorage:
		return fmt.Errorf("%w: NATS has less room than UNSTUCK_STORE_SIZE; lower that, or raise the server's max_file_store: %w", ErrUnavailable, err)
	case api.ErrorCode == jetstream.JSErrCodeStreamNameInUse:
		return nil // another process has just made it, and the next try finds it
	case api.Code == http.StatusBadRequest && api.ErrorCode != codeNoPeers:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return nil
}

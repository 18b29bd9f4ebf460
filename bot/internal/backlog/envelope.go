package backlog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	"github.com/unstuck/unstuck/bot/internal/queue"
)

// version is that of the envelope around every stored value.
const version = 2

// ErrUnreadable means that a stored value can never be decoded.
var ErrUnreadable = errors.New("a stored message is unreadable")

type envelope[T any] struct {
	Version int `json:"v"`
	Body    T   `json:"body"`
}

// Seal encodes a value with the current version.
func Seal[T any](value T) ([]byte, error) {
	var sealed bytes.Buffer
	encoder := json.NewEncoder(&sealed)
	encoder.SetEscapeHTML(false) // or each < in a message would take six bytes
	err := encoder.Encode(envelope[T]{version, value})
	return sealed.Bytes(), err
}

// Unseal decodes what Seal made, and nil as the zero value. A later version's
// value is an error, but not ErrUnreadable: a newer process can take it.
func Unseal[T any](data []byte) (T, error) {
	var e envelope[T]
	if data == nil {
		return e.Body, nil
	}
	err := json.Unmarshal(data, &e)
	if e.Version > version {
		return e.Body, fmt.Errorf("a stored message has version %d, which needs a newer unstuck", e.Version)
	}
	if err != nil || e.Version < 1 {
		return e.Body, ErrUnreadable // err may quote the message
	}
	return e.Body, nil
}

// Decoded adapts a handler of values to a queue. It drops what is unreadable.
func Decoded[T any](log *slog.Logger, handle func(*queue.Job, T) error) func(*queue.Job) error {
	return func(job *queue.Job) error {
		value, err := Unseal[T](job.Data)
		if errors.Is(err, ErrUnreadable) {
			log.Error("dropped a message", "error", err)
			return nil
		} else if err != nil {
			return err
		}
		return handle(job, value)
	}
}

package platform

import (
	"errors"
	"fmt"
	"time"
)

// Adapters wrap these errors to say what should happen next. Any other error
// is taken to be passing, and the call is tried again with backoff.
var (
	// ErrRejected means that the platform refuses the token or its settings.
	ErrRejected = errors.New("rejected")
	// ErrRefused means that trying again cannot help: the bot is blocked or
	// lacks a permission, or the request is invalid or too late.
	ErrRefused = errors.New("refused")
	// ErrNoFiles means that the bot may write here but not attach files.
	ErrNoFiles = errors.New("not allowed to attach files")
	// ErrGone means that the message to edit or delete no longer exists.
	ErrGone = errors.New("the message is gone")
	// ErrCannotEdit means that the message cannot be edited into this shape,
	// and must be deleted and posted anew.
	ErrCannotEdit = errors.New("the message cannot take this edit")
)

// A RetryAfterError is a platform's demand to wait.
type RetryAfterError struct {
	Wait time.Duration
	// Global is set when the wait holds for every chat.
	Global bool
}

func (e *RetryAfterError) Error() string {
	return fmt.Sprintf("rate limited for %s", e.Wait)
}

package chat

import (
	"errors"
	"time"
)

// A Cost is what reading or drawing a picture is reckoned to take.
type Cost struct {
	// Time is on one core of a small server.
	Time   time.Duration
	Memory int64
}

// Why an engine refuses or stops work.
var (
	// ErrNeedsTime means that the work is too much for now, and that the event
	// will be handled again with a whole budget.
	ErrNeedsTime = errors.New("the request needs the full budget")
	// ErrTooCostly means that the work has outlasted even that.
	ErrTooCostly = errors.New("the work took longer than its budget")
)

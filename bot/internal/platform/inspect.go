package platform

import (
	"context"
	"fmt"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// An Inspector is an adapter that can judge the bot's settings on its platform.
// Its methods follow Connect. They take no event and change nothing, so a bot
// with the same token may be running.
type Inspector interface {
	// Inspect is told whether this installation's own bot is known to be running.
	Inspect(ctx context.Context, running bool) Findings
	// Locate returns the address of the chat with the given ID.
	Locate(ctx context.Context, chat string) (message.Origin, error)
}

// A Level says how much a finding matters.
type Level string

const (
	// Good needs nothing done.
	Good Level = "ok"
	// Note is a feature that is off, or something that cannot be known.
	Note Level = "note"
	// Fault keeps the bot from working.
	Fault Level = "FAIL"
)

// A Finding is a sentence for the operator, with the cure if one is needed.
type Finding struct {
	Level Level
	Text  string
}

// Findings are collected in the order in which to show them.
type Findings []Finding

// Add appends a finding, formatted as by [fmt.Sprintf].
func (f *Findings) Add(level Level, format string, args ...any) {
	*f = append(*f, Finding{level, fmt.Sprintf(format, args...)})
}

// Either adds good if it holds, and otherwise bad at the given level.
func (f *Findings) Either(holds bool, good string, level Level, bad string) {
	if holds {
		level, bad = Good, good
	}
	*f = append(*f, Finding{level, bad})
}

package chat

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// When the engine says that a handler needs more time, the whole event is handled
// again later, and its sender's next events wait for that. It is always right, but
// a person who has sent a hard puzzle would find every button dead for seconds.
//
// So the common slow handlers come in two halves. The first stores all that the
// person's next events can depend on: the winning move, or the puzzle as the one
// that they are busy with. It leaves a sequel, which only searches, draws and
// shows. Later events overtake a sequel, so it never changes the person's focus,
// and it looks again at any record that they may have changed.

// A sequel is the second half of an event. It is stored while it waits.
type sequel struct {
	Task task `json:"step"`
	// Code is the entry's or the game's, and Number a page or a degree.
	Code   string `json:"code,omitempty"`
	Number int    `json:"number,omitempty"`
	// Replied is set if the first half has sent replies. A press has then had its one
	// popup.
	Replied bool `json:"replied,omitempty"`
}

// A task is what a sequel does.
type task string

const (
	// taskWhole is all of a handler that changes no record.
	taskWhole    task = "whole"
	taskAnswer   task = "answer"
	taskHint     task = "hint"
	taskGameHint task = "game_hint"
	taskScore    task = "score"
)

// postpone reports whether err asks for more time, and if so leaves the sequel.
// The handler then goes on with its first half.
func (x *exchange) postpone(err error, s sequel) bool {
	if x.ev.Sequel != "" || !errors.Is(err, ErrNeedsTime) {
		return false
	}
	x.sequel = &s
	return true
}

// postponeWhole takes the error of a handler that changes no record. If that asks for
// more time, the whole handler becomes the sequel. Any other is passed on.
func (x *exchange) postponeWhole(err error) error {
	if x.postpone(err, sequel{Task: taskWhole}) {
		return nil
	}
	return err
}

// postponeEntry takes the error from showing a new entry. If that asks for more time,
// it stores the entry now and leaves the showing to a sequel. It passes the error on
// instead in two cases: the reply would replace one whose buttons may be tapped
// meanwhile, or it would ask a question that the next message may answer.
func (x *exchange) postponeEntry(err error, e *entry, t task, number int) error {
	if e.Progress != nil || !x.replies.answers(e.Site) || !x.postpone(err, sequel{Task: t, Code: e.Code, Number: number}) {
		return err
	}
	e.Postponed = true
	return x.records.keep(e)
}

func (s sequel) unfinished() error {
	note, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return message.Unfinished{Sequel: string(note)}
}

// resume is the handler of every sequel.
func resume(x *exchange) error {
	var s sequel
	if err := json.Unmarshal([]byte(x.ev.Sequel), &s); err != nil {
		return fmt.Errorf("decoding a sequel: %w", err)
	}
	x.replies.popupSent = s.Replied
	switch s.Task {
	case taskWhole:
		return route(x)
	case taskGameHint, taskScore:
		g, err := x.records.game(s.Code)
		if err != nil {
			return err
		} else if s.Task == taskScore {
			return showScore(x, g)
		}
		return lateGameHint(x, g)
	}
	e, err := x.records.entry(s.Code)
	if err != nil {
		return err
	} else if s.Task == taskHint {
		return postHint(x, e, degree(s.Number))
	}
	return showAnswer(x, e, s.Number)
}

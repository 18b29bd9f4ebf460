package chat

import (
	"context"
	"errors"
	"time"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// Estimates of what work costs, from measurements of the largest boards.
const (
	timePerPixel = 10 * time.Nanosecond
	// timePerTextByte is to split a collection and compress it.
	timePerTextByte = 300 * time.Nanosecond
	// timePerTypedByte is to try every loose reading of a single puzzle.
	timePerTypedByte = 20 * time.Microsecond
	// timePerReplayedByte is for each move, and each byte of its board's text.
	timePerReplayedByte = 100 * time.Nanosecond
	// drawingMemory is one sheet or frame, and what has been encoded so far.
	drawingMemory = 32 << 20
	// Finding a board in a decoded picture takes this much more.
	readingMemory = 40 << 20
)

// A Cost is an estimate of what reading or drawing a picture will take.
type Cost struct {
	// Time is on one core of a small server.
	Time   time.Duration
	Memory int64
}

// Why an engine refuses or stops work.
var (
	// ErrNeedsTime means that the work is too much for the quick lane, and that the
	// event will be handled again with a whole budget.
	ErrNeedsTime = errors.New("the request needs the full budget")
	// ErrTooCostly means that the work has outlasted even that.
	ErrTooCostly = puzzle.Refuse(say.New("chat.too_costly"))
)

// afford asks the engine for leave to do work that cannot be interrupted, and fails
// with [ErrNeedsTime] if that has to wait for the slow lane. The limits on input keep
// such work short.
func afford(x *exchange, work time.Duration) error {
	_, done, err := x.engine.Admit(x.ctx, Cost{Time: work})
	if err == nil {
		done()
	}
	return err
}

// affordReplay is for playing a whole solution through, to tell and draw it.
func affordReplay(x *exchange, e *entry) error {
	return afford(x, time.Duration(len(e.Answer.Moves)*len(e.Position.Text))*timePerReplayedByte)
}

// A drawing is one picture's claim on the engine.
type drawing struct {
	x *exchange
	// These are set once the drawing has been admitted.
	ctx  context.Context
	done func()
}

// proceed is a [draw.Options.Proceed]. Its first call tells the cost.
func (d *drawing) proceed(pixels int) (err error) {
	if d.ctx == nil {
		cost := Cost{Time: time.Duration(pixels) * timePerPixel, Memory: drawingMemory}
		if d.ctx, d.done, err = d.x.engine.Admit(d.x.ctx, cost); err != nil {
			return err
		}
	}
	return context.Cause(d.ctx)
}

func (d *drawing) end() {
	if d.done != nil {
		d.done()
	}
	d.ctx, d.done = nil, nil
}

// admitReading is [Engine.Admit] for reading a picture.
func admitReading(x *exchange, file []byte) (_ context.Context, done func(), _ error) {
	var cost Cost // stays zero for a file that reading will refuse at once
	if decoding, err := vision.Reckon(file); err == nil {
		cost = Cost{Time: decoding.Work, Memory: decoding.Memory + readingMemory}
	}
	return x.engine.Admit(x.ctx, cost)
}

// affordText is for reading the event's text or text file, or a kept collection.
func affordText(x *exchange, kept string) error {
	size := len(kept)
	if file := WantsFile(x.ev); file != nil && !vision.IsImage(file.Data) {
		size = len(file.Data)
	}
	if kept == "" && size <= reading.MaxPuzzle {
		return afford(x, time.Duration(max(size, len(x.ev.Content.Text)))*timePerTypedByte)
	}
	return afford(x, time.Duration(size)*timePerTextByte)
}

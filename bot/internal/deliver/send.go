package deliver

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/unstuck/unstuck/bot/internal/guard"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
)

const (
	sendTimeout  = 90 * time.Second
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 30 * time.Second

	// How long a popup or an offer, and any other message, may keep failing.
	fleetingPatience = 5 * time.Second
	outagePatience   = 24 * time.Hour
	// maxLoneFailures ends a message that keeps failing while others get
	// through, so that it does not block its chat for a day.
	maxLoneFailures = 20
)

var (
	errOutOfDate = errors.New("a later edit of the same message is waiting")
	errFileLost  = fmt.Errorf("the file is no longer stored: %w", platform.ErrNoFiles)
)

// A finalError is a platform's error that trying again will not get past.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

func givenUp(err error) bool { return errors.As(err, new(finalError)) }

// send gets one message through, or returns a finalError.
func (d *delivery) send(ctx context.Context, m platform.Message, files []attachment) (ref string, err error) {
	for _, f := range files {
		m.Files = append(m.Files, f.File)
	}
	var rates []platform.Rate
	if d.Pacing && d.limits.Pace != nil {
		rates = d.limits.Pace(m)
	}
	failed := failures{patience: outagePatience, successes: d.successes.Load()}
	if fleeting(m.Reply) {
		failed.patience = fleetingPatience
	}
	for {
		// Taps can come faster than a chat's rate. Showing only the latest
		// keeps the picture from trailing further and further behind.
		if d.pacer.delay(rates) > 0 && d.outOfDate(m.Reply) {
			return "", errOutOfDate
		}
		if err := d.pacer.wait(d.running, rates, d.backlogged(m)); err != nil {
			return "", err
		}
		ref, failure, err := d.attempt(ctx, m, files)
		switch {
		case err != nil:
			return "", err
		case failure == nil:
			d.successes.Add(1)
			return ref, nil
		case ctx.Err() != nil:
			return "", ctx.Err()
		}
		if err := d.awaitRetry(&failed, failure); err != nil {
			return "", err
		}
	}
}

// failures is how one message has fared so far.
type failures struct {
	// patience is how long it may keep failing, from the first failure on.
	patience time.Duration
	first    time.Time
	// count leaves out the platform's demands to wait. lone counts the failures
	// before which some other message had got through.
	count, lone int
	// successes is Courier.successes as it was last seen.
	successes uint64
}

// awaitRetry notes a failure, and waits until the message may be tried again. It
// returns a finalError if that would be of no use.
func (d *delivery) awaitRetry(f *failures, failure error) error {
	class, final := classify(failure)
	d.Metrics.PlatformErrors.WithLabelValues(d.Adapter.Name(), class).Inc()
	if final {
		return finalError{failure}
	}
	if f.first.IsZero() {
		f.first = time.Now()
	}
	wait := pause.Backoff(f.count, firstBackoff, maxBackoff)
	if told, limited := errors.AsType[*platform.RetryAfterError](failure); limited {
		wait = max(told.Wait, firstBackoff/5)
		if told.Global {
			d.pacer.pause(wait)
		}
	} else {
		f.count++
		if now := d.successes.Load(); now > f.successes {
			f.successes, f.lone = now, f.lone+1
		}
	}
	if time.Since(f.first)+wait > f.patience || f.lone > maxLoneFailures {
		return finalError{fmt.Errorf("still failing after %s: %w", time.Since(f.first).Round(time.Second), failure)}
	}
	if f.count&(f.count-1) == 0 { // at 1, 2, 4, 8 and so on, so that an outage does not flood the log
		d.log.Warn("will try a message again", "in", wait.Round(time.Millisecond), "error", failure)
	}
	if !pause.For(d.running, wait) {
		return d.running.Err()
	}
	return nil
}

// backlogged reports whether m's chat has many requests at any stage. The outbox alone
// would not show a flood while the workers are slower than the platform.
func (d *delivery) backlogged(m platform.Message) bool {
	return d.job.Backlogged || d.Tracker.Backlogged(m.To.Chat)
}

// attempt calls the adapter once. failure is the platform's error.
func (d *delivery) attempt(ctx context.Context, m platform.Message, files []attachment) (ref string, failure, err error) {
	// A popup is small and cannot wait for a place.
	if m.Action != message.Popup {
		leave, err := d.sending.Enter(d.running, d.backlogged(m))
		if err != nil {
			return "", nil, err
		}
		defer leave()
	}
	m.Files = nil
	for _, f := range files {
		if f.block == nil {
			if f.Data, err = d.Backlog.LoadFile(ctx, d.Answer, d.progress.Reply, f.index); err != nil {
				return "", nil, err
			} else if f.Data == nil {
				return "", errFileLost, nil
			}
		}
		m.Files = append(m.Files, f.File)
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	ref, failure = guard.Call(func() (string, error) { return d.Adapter.Send(ctx, m) })
	return ref, failure, nil
}

// classify names an adapter's error for the metrics, and says if it is final.
func classify(err error) (class string, final bool) {
	switch {
	case errors.As(err, new(*platform.RetryAfterError)):
		return "rate_limited", false
	case errors.Is(err, platform.ErrRejected):
		return "rejected", false // the reply can wait for a new token
	case errors.Is(err, platform.ErrNoFiles):
		return "no_files", true
	case errors.Is(err, platform.ErrGone), errors.Is(err, platform.ErrCannotEdit):
		return "cannot_edit", true
	case errors.Is(err, platform.ErrRefused):
		return "refused", true
	case errors.As(err, new(*guard.PanicError)):
		return "panic", true
	}
	return "passing", false
}

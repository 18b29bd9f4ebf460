package maze

import "context"

// Work measures effort without a clock, so that a search takes the same course
// on every machine. The searches estimate it from what they do.
type Work int64

// Millisecond is very roughly the work that one core does in that time.
const Millisecond Work = 1_000_000

// A Meter adds up work, and watches a context as it does.
type Meter struct {
	ctx      context.Context
	spent    Work
	nextPoll Work
	stopped  bool
}

// NewMeter returns a meter that stops when ctx ends.
func NewMeter(ctx context.Context) *Meter { return &Meter{ctx: ctx} }

// Spend records work, and reports whether the search may go on.
func (m *Meter) Spend(work int) bool {
	if m.spent += Work(work); m.spent >= m.nextPoll {
		m.nextPoll = m.spent + Millisecond/10
		m.stopped = m.ctx.Err() != nil
	}
	return !m.stopped
}

// Spent returns the work so far.
func (m *Meter) Spent() Work { return m.spent }

// Stopped reports whether Spend has seen the context end.
func (m *Meter) Stopped() bool { return m.stopped }

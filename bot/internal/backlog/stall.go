package backlog

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
)

const (
	// quickPatience is hundreds of times what a request takes in the quick lane,
	// and longer than a dead worker keeps it.
	quickPatience = 15 * time.Second
	// slowPatience is what reading and drawing may add to a search's budget.
	slowPatience = time.Minute
	lookEvery    = 2 * time.Second
)

// A Watch notices when the workers' lanes hold requests and finish none. It looks
// at the streams, and so speaks for the workers of every process.
type Watch struct {
	// Budget is the workers' time for one request's searches.
	Budget time.Duration

	mu          sync.Mutex
	quick, slow laneProgress
}

type laneProgress struct {
	depth    int
	finished uint64
	// moved is when the lane was last seen to be empty, or to have finished one.
	moved time.Time
	// occupied is when it was last seen to hold a request.
	occupied time.Time
}

func (p *laneProgress) note(depth int, finished uint64, now time.Time) {
	if depth == 0 || p.depth == 0 || finished != p.finished {
		p.moved = now
	}
	if depth > 0 {
		p.occupied = now
	}
	p.depth, p.finished = depth, finished
}

// Run looks at the lanes until ctx ends.
func (w *Watch) Run(ctx context.Context, b *Backlog) {
	look := func(lane *queue.Queue, p *laneProgress) {
		ctx, cancel := context.WithTimeout(ctx, lookEvery)
		defer cancel()
		if depth, finished, err := lane.Progress(ctx); err == nil {
			w.mu.Lock()
			defer w.mu.Unlock()
			p.note(depth, finished, time.Now())
		}
	}
	for ok := true; ok; ok = pause.For(ctx, lookEvery) {
		look(b.Quick, &w.quick)
		look(b.Slow, &w.slow)
	}
}

// Stalled returns an error that names a lane which has stopped moving, or nil.
func (w *Watch) Stalled(now time.Time) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	stalled := func(name string, p laneProgress) error {
		return fmt.Errorf("the %s lane holds %d requests and has finished none for %s", name, p.depth, now.Sub(p.moved).Round(time.Second))
	}
	if w.slow.depth > 0 && now.Sub(w.slow.moved) > w.Budget+slowPatience {
		return stalled("slow", w.slow)
	}
	// The quick lane's requests may all be waiting for their senders' slow ones.
	if w.quick.depth > 0 && min(now.Sub(w.quick.moved), now.Sub(w.slow.occupied)) > quickPatience {
		return stalled("quick", w.quick)
	}
	return nil
}

package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/unstuck/unstuck/solver"
)

const clearLine = "\r\x1b[K"

// A meter keeps one line of a terminal up to date during a long search.
type meter struct {
	latest        atomic.Pointer[solver.Progress]
	stopped, gone chan struct{}
}

func startMeter(w io.Writer) *meter {
	const quietFor, every = 400 * time.Millisecond, 100 * time.Millisecond
	m := &meter{stopped: make(chan struct{}), gone: make(chan struct{})}
	m.update(solver.Progress{})
	go func() {
		defer close(m.gone)
		start := time.Now()
		for wait := quietFor; ; wait = every {
			select {
			case <-time.After(wait):
				fmt.Fprint(w, clearLine, progressLine(time.Since(start), *m.latest.Load()))
			case <-m.stopped:
				if wait == every {
					fmt.Fprint(w, clearLine)
				}
				return
			}
		}
	}()
	return m
}

func (m *meter) update(p solver.Progress) { m.latest.Store(&p) }

// stop returns once the line is gone.
func (m *meter) stop() {
	close(m.stopped)
	<-m.gone
}

func progressLine(elapsed time.Duration, p solver.Progress) string {
	best := "no solution yet"
	if p.Best > 0 {
		best = fmt.Sprint("best ", p.Best)
	}
	return fmt.Sprintf("%.1fs, %s, lower bound %d (Ctrl-C stops here)", elapsed.Seconds(), best, p.LowerBound)
}

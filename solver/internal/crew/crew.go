// Package crew runs the parts of a search side by side, on whatever threads the
// caller lends.
//
// A search works in rounds. It hands the crew some tasks that share nothing that
// changes, each with a fixed amount of work to do, and merges what they found
// once all are done. Which thread ran a task, and when, then makes no difference,
// so the answer is the same on one thread as on many.
package crew

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// maxTasks is the most tasks in a round.
const maxTasks = 16

// A Crew is one search's own thread and those that it has borrowed. The zero
// value borrows none.
type Crew struct {
	// Borrow is solver.Options.Borrow.
	Borrow func(work func(context.Context)) bool
	shared *shared
}

// shared is what the borrowed threads see.
type shared struct {
	waiting  chan func()
	running  sync.WaitGroup
	borrowed atomic.Int32
	failure  atomic.Pointer[failure]
}

// A failure is a task's panic, with the stack that would otherwise be lost.
type failure struct {
	value any
	stack []byte
}

func (f *failure) Error() string { return fmt.Sprintf("%v\n\n%s", f.value, f.stack) }

// Run starts the tasks in order and returns when all are done, so the longest
// should come first. If one panics, so does Run.
func (c *Crew) Run(tasks ...func()) {
	if c.Borrow == nil || len(tasks) < 2 {
		for _, task := range tasks {
			task()
		}
		return
	}
	if c.shared == nil {
		c.shared = &shared{waiting: make(chan func(), maxTasks)}
	}
	s := c.shared
	for int(s.borrowed.Load()) < len(tasks)-1 && c.Borrow(s.serve) {
		s.borrowed.Add(1)
	}
	s.running.Add(len(tasks))
	for _, task := range tasks[1:] {
		s.waiting <- task
	}
	for task := tasks[0]; task != nil; task = s.next() {
		s.do(task)
	}
	s.running.Wait()
	if f := s.failure.Load(); f != nil {
		panic(f)
	}
}

// Dismiss gives back the borrowed threads.
func (c *Crew) Dismiss() {
	if c.shared != nil {
		close(c.shared.waiting)
		c.shared = nil
	}
}

// next returns a task that no thread has taken, or nil.
func (s *shared) next() func() {
	select {
	case task := <-s.waiting:
		return task
	default:
		return nil
	}
}

// serve does tasks until the search is over or the lender ends ctx.
func (s *shared) serve(ctx context.Context) {
	defer s.borrowed.Add(-1)
	for ctx.Err() == nil {
		select {
		case task, open := <-s.waiting:
			if !open {
				return
			}
			s.do(task)
		case <-ctx.Done():
		}
	}
}

func (s *shared) do(task func()) {
	defer s.running.Done()
	defer func() {
		if value := recover(); value != nil {
			s.failure.CompareAndSwap(nil, &failure{value, debug.Stack()})
		}
	}()
	task()
}

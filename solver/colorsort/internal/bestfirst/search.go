// Package bestfirst finds shortest solutions under ball rules, on boards of an everyday
// size without marks. Package search has the game, the words and the bound.
//
// Ball boards have much waste. A depth-first search must guess how much, and meets the
// same position again and again by ever better ways. This search keeps the positions
// that it has yet to try, and always goes on from one with the least rank: the waste
// so far, plus any that is sure to come (see steps.go). That is A*.
//
//	b r .
//	b b .
//	r r .
//	1 2 3
//
// Clearing tube 1 into tube 3 gives blue a home, and has no waste. Clearing tube 2 into
// tube 3 has a waste of 1, since red already has a home that saves as much. So the second
// position waits until all that follows from the first without waste has been tried. Here
// that solves the board, and the second is never looked at again.
//
// Some shortest solution always has a position waiting, whose rank is no more than that
// solution's waste. So no solution has less waste than the least rank that is waiting,
// and the first solved position to be drawn ends a shortest one.
package bestfirst

import (
	"context"
	"sync"

	"github.com/unstuck/unstuck/solver/internal/crew"
)

const (
	// noLimit is more waste than the search ever gets to. Ranks fit a byte.
	noLimit = 128
	// Positions are drawn in batches, of one for every seenPerDraw seen so far. Small
	// batches dive for the goal, and large ones are quicker and can be shared out.
	seenPerDraw = 128
	maxBatch    = 1 << 11
	// sharedBatch is the least that repays waking another thread.
	sharedBatch = 1 << 9
	// A shared batch is expanded in this many parts, while the next one is drawn.
	parts = 6
	// drawStride is how many nodes are fetched into the cache together.
	drawStride = 32
	// cachedNodes is about how many stay in the cache without that.
	cachedNodes = 1 << 14
	// pollEvery is how many nodes are listed between two looks at the context.
	pollEvery = 1 << 10
	// foundBytes covers a node in a stepper's list, and the copies that the list outgrew.
	foundBytes = 120
	// keptBytes is the most memory that a finished search leaves to the next.
	keptBytes = 4 << 20
)

// A Search can be run some work at a time.
type Search struct {
	layout
	store
	granted int64
	// rank is the least that is waiting, and limit the waste to beat.
	rank, limit int
	goal        int32
	// batch is being expanded, and drawn is next.
	batch, drawn []node
	steppers     [parts]struct {
		stepper
		_ [64]byte // keeps the threads out of each other's cache lines
	}
}

// retired holds searches for their buffers. On an everyday level, allocating those
// would take longer than the search.
var retired = sync.Pool{New: func() any { return new(Search) }}

// New prepares to search a valid board within memory bytes. Each tube lists its balls'
// colours, bottom first. It returns nil if the board is too large.
func New(tubes [][]byte, colors, height int, memory int64) *Search {
	s := retired.Get().(*Search)
	if !s.read(tubes, colors, height) {
		retired.Put(s)
		return nil
	}
	s.memory, s.granted, s.rank, s.limit, s.goal = memory, memory, 0, noLimit, noNode
	for i := range s.steppers {
		st := &s.steppers[i]
		st.layout, st.bare, st.found, st.paid = &s.layout, false, st.found[:0], 0
	}
	first := &s.steppers[0].stepper
	first.limit, first.from = noLimit, node{parent: noNode}
	s.unpack(&first.here, s.start)
	first.settle(&first.here, 0, 0, 0, everyField)
	s.file(first)
	return s
}

// Close ends the search, which must not be used again, and returns the memory that it
// never took.
func (s *Search) Close() (unused int64) {
	unused = max(s.memory, 0)
	if s.granted-s.memory <= keptBytes {
		s.reset()
		s.drawn = s.drawn[:0]
		retired.Put(s)
	}
	return unused
}

// LeastWaste returns a waste that no solution can beat.
func (s *Search) LeastWaste() int { return min(s.rank, s.limit) }

// Solved reports whether the search has found a shortest solution.
func (s *Search) Solved() bool { return s.goal != noNode }

// Run lists about the given number of nodes, and reports whether it could go on. It
// looks only for solutions with less waste than limit, which must never rise.
func (s *Search) Run(ctx context.Context, c *crew.Crew, nodes, limit int) bool {
	s.limit = min(limit, noLimit)
	for listed, poll := 0, 0; !s.Solved() && !s.full && s.rank < s.limit; {
		if listed >= poll {
			poll = listed + pollEvery
			if listed >= nodes || ctx.Err() != nil {
				return true
			}
		}
		if len(s.drawn) == 0 && s.waiting[s.rank].n == 0 {
			if !s.nextRank() {
				break
			}
			continue
		}
		if size := min(1+s.seen.n/seenPerDraw, maxBatch); size < sharedBatch {
			s.draw(ctx, size)
			s.batch, s.drawn = s.drawn, s.batch[:0]
			for i := 0; i < len(s.batch) && !s.full; i++ {
				listed += s.file(s.expand(0, s.batch[i:i+1]))
			}
			listed++
		} else {
			listed += 1 + s.shareOut(ctx, c, size)
		}
	}
	return false
}

// nextRank moves on to the least rank that is waiting, or to the limit, and reports
// whether it could. Without a limit, running out of nodes is left unexplained.
func (s *Search) nextRank() bool {
	next := s.rank
	for next < s.limit && s.waiting[next].n == 0 {
		next++
	}
	if next < noLimit {
		s.rank = next
	}
	return next < noLimit
}

// shareOut expands the batch that was drawn last while it draws the next, and returns
// how many nodes were listed.
func (s *Search) shareOut(ctx context.Context, c *crew.Crew, size int) (listed int) {
	s.batch, s.drawn = s.drawn, s.batch[:0]
	tasks, batch := [1 + parts]func(){func() { s.draw(ctx, size) }}, s.batch
	for i := range parts {
		tasks[1+i] = func() { s.expand(i, batch[i*len(batch)/parts:(i+1)*len(batch)/parts]) }
	}
	c.Run(tasks[:]...)
	for i := range parts {
		listed += s.file(&s.steppers[i].stepper)
	}
	return listed
}

// draw takes about that many new positions off the pile of the present rank.
func (s *Search) draw(ctx context.Context, size int) {
	p := &s.waiting[s.rank]
	for len(s.drawn) < size && p.n > 0 && !s.Solved() && s.makeRoom(ctx, drawStride) {
		stride := min(p.n, size, drawStride)
		if s.seen.n > cachedNodes {
			s.warm(p, stride)
		}
		for range stride {
			p.n--
			n := p.at(p.n)
			if n.declined != 0 {
				s.drawn = append(s.drawn, *n)
			} else if number := s.admit(n); number != noNode {
				s.drawn = append(s.drawn, node{position: n.position, parent: number, waste: n.waste, rank: n.rank})
				if n.runs == 0 {
					s.goal = number
				}
			}
		}
	}
	s.shrink(p)
}

func (s *Search) expand(part int, batch []node) *stepper {
	st := &s.steppers[part].stepper
	st.limit = s.limit
	for _, e := range batch {
		st.expand(e)
	}
	return st
}

// file puts a stepper's nodes on their piles, and returns how many they were.
func (s *Search) file(st *stepper) int {
	found := st.found
	if len(found) > st.paid {
		s.full = !s.pay(int64(len(found)-st.paid)*foundBytes) || len(found) >= maxFound
		st.paid = len(found)
	}
	for i := range found {
		s.push(&s.waiting[found[i].rank], &found[i])
	}
	st.found = found[:0]
	return len(found)
}

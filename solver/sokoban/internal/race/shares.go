package race

import (
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban/internal/fess"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

const (
	ms = maze.Millisecond
	// firstTry is the exact search's head start, which settles most small levels.
	firstTry = 2 * ms
	// joinRounds is about how many rounds pass before another fast search joins.
	joinRounds = 8
)

// workShares are the turns of one round. Each is long enough to repay waking a thread,
// and short enough for a lender to get that thread back soon.
type workShares struct {
	// fast is for each of the fast searches, and scouts for all the scouts together.
	exact, scouts, fast, short maze.Work
}

// shares say what each search gets.
type shares struct {
	// solo is for the first fast search alone, finding for all of them, and improving for
	// when they are done. Where they can, the turns split evenly between two threads.
	solo, finding, improving workShares
	// favouring has the turns of the first fast search and of the others, in place of
	// finding's, while the first is on its first attempt.
	favouring [2]maze.Work

	// deskMemory is for each desk's deadlock caches, and fastMemory for each fast search.
	// When those are done, the shortener takes its part and the exact search the rest.
	deskMemory, exactMemory, scoutMemory, fastMemory, shortMemory int64
}

func sharesFor(m *maze.Maze, opts solver.Options) shares {
	// One part in sixteen is left for all that is not a table.
	part := opts.Memory / 16
	s := shares{
		solo:      workShares{exact: ms / 2, scouts: ms, fast: 8 * ms},
		finding:   workShares{exact: 4 * ms, scouts: 6 * ms, fast: 12 * ms},
		improving: workShares{exact: 14 * ms, scouts: 4 * ms, short: 14 * ms},
		favouring: [2]maze.Work{24 * ms, 7 * ms},

		deskMemory: 3 * part / (2 + fess.Searches), exactMemory: 4 * part, scoutMemory: 2 * part,
		fastMemory: 6 * part / fess.Searches, shortMemory: 2 * part,
	}
	if m.Small() {
		s.solo = workShares{exact: ms, scouts: 3 * ms, fast: 4 * ms}
		s.finding = workShares{exact: 12 * ms, scouts: 8 * ms, fast: 5 * ms}
		s.improving = workShares{exact: 30 * ms, scouts: 2 * ms, short: 2 * ms}
		s.favouring = [2]maze.Work{5 * ms, 5 * ms}
		s.exactMemory, s.fastMemory = 7*part, 3*part/fess.Searches
		if !opts.Fast {
			s.solo.exact, s.finding.exact = 12*ms, 25*ms
		}
	}
	return s
}

package sokoban

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban/internal/exact"
	"github.com/unstuck/unstuck/solver/sokoban/internal/fess"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
	"github.com/unstuck/unstuck/solver/sokoban/internal/shorten"
)

const (
	// firstTry is the exact search's head start, which settles most small levels.
	firstTry = 2 * maze.Millisecond
	// turn is the work between two reports of progress.
	turn = 10 * maze.Millisecond
	// longestScouting limits a scout's turn, which comes before the fast search's.
	longestScouting = 300 * maze.Millisecond
)

// Search looks for the fewest pushes, or with opts.Fast for any solution. It
// uses one thread. Call [solver.Solve] instead.
func (l *Level) Search(ctx context.Context, opts solver.Options) solver.Result {
	if l.Solved() {
		return solver.Result{Status: solver.AlreadySolved, Optimal: true}
	}
	m := l.maze()
	if m == nil {
		return solver.Result{Status: solver.Unsolvable}
	}
	s := &search{m: m, meter: maze.NewMeter(ctx), opts: opts, eighth: opts.Memory / 8}
	s.run()
	switch {
	case s.best != nil:
		least := s.exact.LowerBound()
		return solver.Result{Status: solver.Solved, Moves: l.spell(s.best), Optimal: least == len(s.best), LowerBound: least}
	case s.exact.Proved() || s.refuted:
		return solver.Result{Status: solver.Unsolvable}
	}
	return solver.Result{Status: solver.GaveUp, LowerBound: s.exact.LowerBound()}
}

// A search shares one thread between the exact search, its scouts, the fast
// search and the shortener. Turns are measured in work, so the clock decides
// only where it all stops.
type search struct {
	m     *maze.Maze
	meter *maze.Meter
	opts  solver.Options
	// Of the memory, one eighth goes to deadlock caches, three to the exact
	// search, one to the scouts and two to the fast search, and the last is left
	// for the rest. Once there is a solution, the shortener and the exact search
	// split the fast one's part. The exact search inherits from the scouts too.
	eighth int64

	exact    *exact.Search
	scouts   []*exact.Scout
	best     []maze.Push
	refuted  bool
	reported solver.Progress
}

func (s *search) run() {
	detect := prune.New(s.m, s.meter, s.eighth)
	s.exact = exact.New(s.m, s.meter, detect, 3*s.eighth)
	if s.prove(firstTry); s.best == nil && !s.exact.Proved() && !s.meter.Stopped() {
		s.scouts = s.exact.Scouts(s.eighth)
		s.find(fess.New(s.m, s.meter, detect, s.exact, 2*s.eighth))
	}
	if s.best == nil {
		s.exact.Grant(2 * s.eighth)
		for s.best == nil && !s.refuted && !s.exact.Proved() && (!s.exact.Finished() || len(s.scouts) > 0) {
			s.scout(turn)
			s.prove(turn)
		}
	} else {
		s.exact.Grant(s.eighth)
	}
	if s.best != nil && !s.opts.Fast {
		s.improve()
	}
}

// find takes turns until some search has a solution.
func (s *search) find(fast *fess.Search) {
	for s.best == nil && !s.exact.Proved() && !fast.Finished() {
		scouting := fast.Allowance() / 8
		if s.m.Small() {
			scouting *= 4
		}
		if s.scout(min(scouting, longestScouting)); s.best != nil {
			return
		}
		start := s.meter.Spent()
		if pushes, ok := fast.Attempt(); ok {
			s.accept(pushes)
			return
		}
		if s.refuted = fast.Refuted(); s.refuted {
			return
		}
		switch work := s.meter.Spent() - start; {
		case !s.m.Small():
			s.prove(work / 10)
		case s.opts.Fast:
			s.prove(work)
		default:
			s.prove(5 * work)
		}
	}
}

// improve takes turns at shortening the solution and proving it shortest.
func (s *search) improve() {
	proving, shortening := turn, turn
	if s.m.Small() {
		proving, shortening = 4*turn, turn/4
	}
	short := shorten.New(s.m, s.meter, s.best, s.eighth)
	for !s.exact.Proved() && (!s.exact.Finished() || !short.Finished() || len(s.scouts) > 0) {
		before := len(s.best)
		if s.prove(proving); s.exact.Proved() {
			return
		}
		if s.scout(turn / 8); len(s.best) < before {
			short = shorten.New(s.m, s.meter, s.best, s.eighth)
		}
		short.Run(shortening)
		if pushes := short.Solution(); len(pushes) < len(s.best) {
			s.accept(pushes)
		}
	}
}

// scout gives each scout a turn, until one has a better solution.
func (s *search) scout(work maze.Work) {
	s.scouts = slices.DeleteFunc(s.scouts, func(scout *exact.Scout) bool {
		if scout.Finished() {
			s.exact.Grant(scout.Memory())
		}
		return scout.Finished()
	})
	for _, scout := range s.scouts {
		if pushes, ok := scout.Run(work, s.exact.Best()); ok {
			s.accept(pushes)
			return
		}
	}
}

// prove gives the exact search a turn.
func (s *search) prove(work maze.Work) {
	for ; work > 0 && !s.exact.Finished(); work -= turn {
		s.exact.Run(min(work, turn))
		if pushes, ok := s.exact.Solution(); ok && (s.best == nil || len(pushes) < len(s.best)) {
			s.accept(pushes)
			return
		}
		s.report()
	}
}

func (s *search) accept(pushes []maze.Push) {
	short := shorten.New(s.m, s.meter, pushes, s.eighth)
	short.Join()
	s.best = short.Solution()
	s.exact.Beat(len(s.best))
	s.report()
}

func (s *search) report() {
	now := solver.Progress{Best: len(s.best), LowerBound: s.exact.LowerBound()}
	if s.opts.Progress != nil && now != s.reported && now.LowerBound != exact.Unbounded {
		s.reported = now
		s.opts.Progress(now)
	}
}

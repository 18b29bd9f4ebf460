// Package shorten improves a Sokoban solution without searching the whole level.
//
// Say that a solution parks box A, moves box B, and takes A on to its goal. Join
// tries to move A just once, before B or after it. Run takes a window of a few such
// moves, treats the boxes that they leave alone as walls, and has the exact search
// find the fewest pushes from the window's first position to its last.
//
// Every change swaps a stretch of pushes for one that is no longer, and that ends with
// the same boxes and a pusher who can go on. So the result is always a solution.
package shorten

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/exact"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

const (
	// firstEffort is the work that a window may take in the first round. Each
	// round allows four times as much, up to lastEffort.
	firstEffort = maze.Millisecond / 2
	lastEffort  = 128 * maze.Millisecond
)

// A run is a stretch of pushes of one box.
type run []maze.Push

func (r run) from() maze.Cell { return r[0].From }
func (r run) to() maze.Cell   { return r[len(r)-1].To() }

func split(pushes []maze.Push) []run {
	var runs []run
	for start, i := 0, 1; i <= len(pushes); i++ {
		if i == len(pushes) || pushes[i].From != pushes[i-1].To() {
			runs, start = append(runs, pushes[start:i:i]), i
		}
	}
	return runs
}

// A Shortener holds a solution and works on it a slice at a time.
type Shortener struct {
	m      *maze.Maze
	meter  *maze.Meter
	memory int64
	router *maze.Router
	board  *maze.Board
	runs   []run

	// The next window is width runs from run number next.
	next, width int
	effort      maze.Work
	// window, unless nil, is the search of that window, which has spent so much.
	window *exact.Search
	spent  maze.Work
	// settled counts the windows of this width that were proved shortest.
	settled int
}

// New starts from a solution of m. Its searches stay within memory bytes.
func New(m *maze.Maze, meter *maze.Meter, pushes []maze.Push, memory int64) *Shortener {
	return &Shortener{
		m: m, meter: meter, memory: memory, router: m.NewRouter(meter), board: m.NewBoard(),
		runs: split(pushes), width: 2, effort: firstEffort,
	}
}

// Solution returns the best solution so far.
func (s *Shortener) Solution() []maze.Push { return slices.Concat(s.runs...) }

// Runs returns how many times the solution takes up a box.
func (s *Shortener) Runs() int { return len(s.runs) }

// Finished reports whether Run has nothing left to try.
func (s *Shortener) Finished() bool { return s.effort > lastEffort || s.meter.Stopped() }

// Join takes each box as far as it can in one go, which drops needless parking
// and makes a solution easier to follow.
func (s *Shortener) Join() {
	for changed := true; changed; {
		changed = false
		p := s.m.Start.Clone()
		for i := 0; i < len(s.runs) && s.meter.Spend(2*len(s.runs)); {
			if s.join(p, i) {
				changed = true
				continue
			}
			play(&p, s.runs[i])
			i++
		}
	}
}

func play(p *maze.Position, r run) {
	for _, push := range r {
		p.Play(push)
	}
}

// join merges run i, which starts at p, with its box's next run, at the time of
// either one.
func (s *Shortener) join(p maze.Position, i int) bool {
	first := s.runs[i]
	j := i + 1 + slices.IndexFunc(s.runs[i+1:], func(r run) bool { return r.from() == first.to() })
	if j == i {
		return false
	}
	between, limit, end := s.runs[i+1:j], len(first)+len(s.runs[j]), s.standAfter(j)
	from, to := first.from(), s.runs[j].to()

	if late := p.Clone(); s.replay(&late, between) {
		if r, ok := s.router.Route(nil, late, from, to, end); ok && len(r) <= limit {
			s.replace(i, j+1, append(slices.Concat(between...), r...))
			return true
		}
	}
	if len(between) == 0 || p.Boxes.Has(to) && to != from {
		return false
	}
	r, ok := s.router.Route(nil, p, from, to, between[0][0].Stand())
	if !ok || len(r) > limit {
		return false
	}
	early := p.Clone()
	play(&early, r)
	if !s.replay(&early, between) || end != maze.None && !s.walks(early, end) {
		return false
	}
	s.replace(i, j+1, append(r, slices.Concat(between...)...))
	return true
}

// standAfter returns where the pusher has to get to after run i, if anywhere.
func (s *Shortener) standAfter(i int) maze.Cell {
	if i+1 == len(s.runs) {
		return maze.None
	}
	return s.runs[i+1][0].Stand()
}

func (s *Shortener) replace(from, to int, pushes []maze.Push) {
	s.runs = slices.Replace(s.runs, from, to, split(pushes)...)
}

// replay plays runs on p, and reports whether they were legal.
func (s *Shortener) replay(p *maze.Position, runs []run) bool {
	for _, r := range runs {
		for _, push := range r {
			if !p.Boxes.Has(push.From) || p.Boxes.Has(push.To()) || !s.walks(*p, push.Stand()) {
				return false
			}
			p.Play(push)
		}
	}
	return true
}

func (s *Shortener) walks(p maze.Position, to maze.Cell) bool {
	if p.Pusher == to {
		return true
	}
	s.board.Load(p)
	return s.meter.Spend(15*len(p.Boxes)) && s.board.Reach.Has(to)
}

// Run slides ever wider windows over the solution, and solves each exactly with
// the boxes that it leaves alone as walls.
func (s *Shortener) Run(work maze.Work) {
	for end := s.meter.Spent() + work; !s.Finished() && s.meter.Spent() < end; {
		last := min(s.next+s.width, len(s.runs))
		if s.window == nil {
			s.window, s.spent = s.openWindow(s.next, last), 0
		}
		start := s.meter.Spent()
		s.window.Run(min(s.effort-s.spent, end-start))
		if s.spent += s.meter.Spent() - start; s.spent < s.effort && !s.window.Finished() {
			continue
		}
		s.closeWindow(s.next, last)
		if s.next += max(s.width/3, 1); s.next+s.width/2 < len(s.runs) {
			continue
		}
		s.Join()
		if s.width += (s.width + 1) / 2; s.settled == 0 || s.width > 3*len(s.runs)/2 {
			s.width, s.effort = 3, 4*s.effort
		}
		s.next, s.settled = 0, 0
	}
}

func (s *Shortener) openWindow(from, to int) *exact.Search {
	start := s.m.Start.Clone()
	for _, r := range s.runs[:from] {
		play(&start, r)
	}
	end, still, length := start.Clone(), start.Boxes.Clone(), 0
	for _, r := range s.runs[from:to] {
		play(&end, r)
		still.Remove(r.from())
		length += len(r)
	}
	s.meter.Spend(300*len(s.m.Cells) + 20*len(s.runs))
	start.Boxes.Minus(start.Boxes, still)
	part := maze.New(s.m.NewSet().Minus(s.m.Floor, still), end.Boxes.Minus(end.Boxes, still), start, s.standAfter(to-1))
	search := exact.New(part, s.meter, prune.New(part, s.meter, s.memory/4), s.memory/4*3)
	search.Beat(length)
	return search
}

func (s *Shortener) closeWindow(from, to int) {
	if s.window.Proved() {
		s.settled++
	}
	if pushes, ok := s.window.Solution(); ok {
		s.replace(from, to, pushes)
	}
	s.window = nil
}

package search

import (
	"context"
	"slices"
)

const (
	minWidth = 4
	// A wider beam would take more than a few milliseconds to sort its leads, and
	// could not be stopped meanwhile.
	maxWidth = 1 << 14
)

// tolls has one for each shortener. A beam pays its toll for straying from the best
// solution (see beam.go). A positive toll thus polishes that solution, and a negative
// one looks for a different one.
var tolls = [...]int{0, wastePoints, -wastePoints * 3 / 8}

// A shortener runs beams with one toll, each twice as wide as the last. It shares
// nothing that changes, so it can run beside the other searches.
type shortener struct {
	board position
	meter meter
	beam  *beam
	toll  int
	// running is set while a beam is under way, and tried is the waste that the last
	// one had to beat.
	running bool
	tried   int
	// found is set when the board's trail holds a solution.
	found bool
}

func newShortener(ctx context.Context, l *layout, toll int, memory int64) *shortener {
	s := &shortener{meter: meter{ctx: ctx, memory: memory}, toll: toll}
	s.board.begin(l)
	s.meter.allow(unlimited)
	return s
}

// nextWidth returns the width of the next beam, which is zero if none fits in memory.
func (s *shortener) nextWidth() int {
	width := 0
	if s.beam != nil {
		width = s.beam.width
	}
	return max(width, min(max(2*width, minWidth), int(s.meter.memory/s.board.beamBytes()), maxWidth))
}

// hopeful reports whether more work could find a solution with at most that much waste.
func (s *shortener) hopeful(most int) bool {
	if s.beam == nil {
		return s.nextWidth() > 0
	}
	return !s.meter.halted && (s.running || s.nextWidth() > s.beam.width || most < s.tried)
}

// run goes on for about that many nodes, or until a beam has found a solution. The first
// beam always runs to its end: it is quick, and far better than the border search.
func (s *shortener) run(nodes int64, most int, guide []border) {
	for end := s.meter.nodes + nodes; !s.found && s.meter.nodes < end && s.hopeful(most); {
		if !s.running {
			s.begin(most, guide)
		}
		if s.beam.width <= minWidth {
			s.proceed(unlimited)
		} else {
			s.proceed(end)
		}
	}
}

func (s *shortener) begin(most int, guide []border) {
	if width := s.nextWidth(); s.beam == nil || width > s.beam.width {
		s.meter.memory -= int64(width) * s.board.beamBytes()
		s.beam = newBeam(&s.board, &s.meter, width)
	}
	s.beam.begin(most, guide, s.toll)
	s.tried = most
}

func (s *shortener) proceed(end int64) {
	over, found := s.beam.proceed(end)
	s.running, s.found = !over, found
}

// team returns the shorteners that have work. A toll means nothing without a guide.
func (r *race) team() []*shortener {
	for len(r.shorteners) == 0 || r.guide != nil && len(r.shorteners) < len(tolls) {
		toll, memory := tolls[len(r.shorteners)], r.beamMemory/int64(len(tolls))
		r.shorteners = append(r.shorteners, newShortener(r.meter.ctx, &r.layout, toll, memory))
	}
	return r.shorteners
}

// shorten gives each shortener a turn, and reports whether a later one could do better.
// They run beside the given task, if any, which stays on this thread and may change the race.
func (r *race) shorten(turn int64, beside ...func()) bool {
	tasks, most, guide := beside, r.most(), r.guide
	for _, s := range r.team() {
		tasks = append(tasks, func() { s.run(turn, most, guide) })
	}
	r.crew.Run(tasks...)
	for _, s := range r.shorteners {
		r.collect(s)
	}
	return slices.ContainsFunc(r.team(), func(s *shortener) bool { return s.hopeful(r.most()) })
}

// polish runs one beam with each toll, one after the other.
func (r *race) polish() {
	for i := 0; i < len(tolls) && !r.settled(); i++ {
		if s := r.team()[i]; s.hopeful(r.most()) {
			s.begin(r.most(), r.guide)
			s.proceed(unlimited)
			r.collect(s)
		}
	}
}

func (r *race) collect(s *shortener) {
	if s.found {
		s.found = false
		r.record(&s.board)
	}
}

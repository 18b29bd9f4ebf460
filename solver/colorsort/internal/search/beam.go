package search

import (
	"cmp"
	"math"
	"slices"
)

// The beam search finds short solutions where the exact search cannot finish. Every
// solution removes every border, so the beam works in rounds that each remove one.
// It makes each such step from each of its positions, scores the results by their
// waste and by how freely play can go on, and keeps the best few. It drops positions
// on a guess, so it proves nothing, but all its steps are legal moves.
//
//	b r .        . r .      b . .
//	b b .        . b b      b b .
//	r r .        r r b      r r r
//	1 2 3        waste 0    waste 1
//
// This board has three borders, so it takes three rounds. The first has two steps,
// clearing tube 1 or tube 2, and a beam of width 1 keeps the one with the better score.
//
// On a tight board all the positions that score well may be dead ends. So the beam
// can follow a guide: the order in which a known solution removes the borders. A
// position is level with the guide if it has the same borders left as the guide has
// in that round. It can then be solved, since only the borders decide that (see
// border.go), and the beam always keeps one such position. The others pay a toll for
// each border that they have removed ahead of the guide.

// A lead is a position in the beam, as a step from one in the round before.
type lead struct {
	link
	tally
	score int32 // lower is better
}

// A link is what is kept of a lead after its round.
type link struct {
	parent int32
	step   step
}

// A tally sums up the steps to a position.
type tally struct {
	waste, ahead int16
	id           uint32 // odd, and part of the key: a clash only loses a lead
}

// A snapshot holds the positions of one round.
type snapshot struct {
	tubes   []tube
	hold    []int16
	tallies []tally
}

// A border is where a mixed tube's run starts.
type border struct{ tube, level uint8 }

type beam struct {
	*position
	*meter
	width     int
	now, next snapshot
	leads     []lead
	ids       []uint32
	steps     []step
	links     []link // width for each round

	most, toll int
	guide      []border
	// expanded counts the positions that this round has dealt with.
	round, rounds, expanded int
	// due has, for each tube, the level down to which the guide has cleared it.
	due    [MaxTubes]uint8
	cutoff int32 // the score that a lead must beat
	// level is the best lead that is level with the guide.
	level lead
}

const (
	// leadsPerSlot is by how much the leads may outnumber the width before a trim.
	leadsPerSlot = 3
	// wastePoints is the score of one unit of waste, the scale for tolls and ease.
	wastePoints = 256
)

func (l *layout) borders() int {
	n := 0
	for t, state := range l.start[:l.count] {
		n += int(l.floor(t, state.base()).borders)
	}
	return n
}

// beamBytes returns the memory that a beam takes for each unit of its width.
func (l *layout) beamBytes() int64 {
	return int64(8*l.borders() + 2*(4*l.count+2*l.colors+8) + 20*leadsPerSlot + 16)
}

func newBeam(p *position, m *meter, width int) *beam {
	room := func() snapshot {
		return snapshot{make([]tube, 0, width*p.count), make([]int16, 0, width*p.colors), make([]tally, 0, width)}
	}
	return &beam{
		position: p, meter: m, width: width, now: room(), next: room(),
		leads: make([]lead, 0, leadsPerSlot*width), ids: make([]uint32, 4*width), links: make([]link, width*p.borders()),
	}
}

// bordersRemoved lists the borders in the order in which the trail removes them.
func (p *position) bordersRemoved(order []border) []border {
	for i := range p.trail {
		if ch := &p.trail[i]; ch.source.base() > 0 && int(ch.amount) == ch.source.run() {
			order = append(order, border{ch.from, uint8(ch.source.base())})
		}
	}
	return order
}

// begin starts a run that looks for a solution with at most that much waste. The
// guide may be empty.
func (b *beam) begin(most int, guide []border, toll int) {
	b.most, b.guide, b.toll = most, guide, toll
	for t := range b.due {
		b.due[t] = MaxHeight
	}
	b.restart()
	b.now.reset()
	b.now.add(b.position, tally{waste: int16(b.mergeAll()), id: 1})
	b.round, b.rounds, b.expanded = 0, b.borders(), 0
}

// proceed goes on with the run until the meter has counted up to end, or a little
// further. It reports whether the run is over, and if so whether the trail holds
// a solution.
func (b *beam) proceed(end int64) (over, solved bool) {
	for b.round < b.rounds {
		if b.nodes >= end {
			return false, false
		}
		if b.expanded == 0 {
			b.openRound()
		}
		b.expand(b.expanded)
		if b.expanded++; b.halted || b.expanded == len(b.now.tallies) && !b.closeRound() {
			return true, false
		}
	}
	order := make([]step, b.rounds)
	for round, i := b.rounds-1, 0; round >= 0; round-- {
		l := b.links[round*b.width+i]
		order[round], i = l.step, int(l.parent)
	}
	b.restart()
	b.mergeAll()
	for _, s := range order {
		b.take(s)
	}
	b.meetMarks()
	return true, true
}

func (s *snapshot) reset() { s.tubes, s.hold, s.tallies = s.tubes[:0], s.hold[:0], s.tallies[:0] }

func (s *snapshot) add(p *position, t tally) {
	s.tubes = append(s.tubes, p.tubes[:p.count]...)
	s.hold = append(s.hold, p.hold[:p.colors]...)
	s.tallies = append(s.tallies, t)
}

func (b *beam) visit(i int) {
	b.load(b.now.tubes[i*b.count:][:b.count], b.now.hold[i*b.colors:][:b.colors])
}

func (b *beam) openRound() {
	b.leads, b.cutoff, b.level = b.leads[:0], math.MaxInt32, lead{score: math.MaxInt32}
	if len(b.guide) > 0 {
		b.due[b.guide[b.round].tube] = b.guide[b.round].level
	}
}

// closeRound picks the positions of the next round and reports whether there are any.
func (b *beam) closeRound() bool {
	b.trim()
	if b.level.score > b.cutoff && b.level.id != 0 {
		b.leads[len(b.leads)-1] = b.level
	}
	if len(b.leads) == 0 || !b.advance() {
		return false
	}
	b.round, b.expanded = b.round+1, 0
	return true
}

// expand adds the leads that follow from one position.
func (b *beam) expand(parent int) {
	b.visit(parent)
	before := b.now.tallies[parent]
	b.listPromising(before)
	if len(b.guide) > 0 {
		if g := b.guide[b.round]; b.tubes[g.tube].base() < int(g.level) {
			before.ahead-- // the guide has caught up
		}
	}
	for _, s := range b.steps {
		if !b.tick() {
			return
		}
		after, base := before, b.tubes[s.from].base()
		after.ahead += int16(bit(base < int(b.due[s.from])))
		if after.waste += int16(b.take(s)); int(after.waste) <= b.most {
			b.consider(lead{link: link{int32(parent), s}, tally: after})
		}
		b.rewind(0)
	}
}

// ease guesses how freely play can go on. The weights were fitted to the solutions
// that narrow beams find on random boards.
func (p *position) ease() int {
	empty, paired, open, ready, room := 320, -8, 64, 32, -192
	if p.ball {
		empty, paired, open, ready, room = 640, -72, 128, 96, -128
	}
	n := empty*p.empty.size() + wastePoints*p.vacatable().size() + paired*p.paired.size()
	for s := p.pure &^ p.full; s != 0; s = s.rest() {
		t := s.first()
		n += open + ready*(p.byTop[p.tubes[t].color()].size()-1) + room*p.room(t)/p.height
	}
	return n
}

// consider scores the current position and keeps it if it is good enough.
func (b *beam) consider(l lead) {
	l.score = int32(wastePoints*int(l.waste) + b.toll*int(l.ahead) - b.ease())
	level := l.ahead == 0 && l.score < b.level.score
	if level || l.score < b.cutoff {
		l.id += 2 * uint32(b.keySince(0).lo)
	}
	if level {
		b.level = l
	}
	if l.score < b.cutoff {
		if b.leads = append(b.leads, l); len(b.leads) == cap(b.leads) {
			b.trim()
		}
	}
}

// listPromising lists every step, unless one is into a pure tube that is there to
// stay. Then it lists that one, and those that keep level with the guide.
func (b *beam) listPromising(t tally) {
	b.steps = b.steps[:0]
	sources := b.mixed()
	for open := b.pure &^ b.full; open != 0; open = open.rest() {
		to := open.first()
		c := b.tubes[to].color()
		if b.paired.has(to) && (b.anchored(c) || int(t.waste) == b.most && b.byBottom[c] == only(to)) {
			sources = only((b.byTop[c] &^ only(to)).first())
			if t.ahead == 0 && len(b.guide) > 0 {
				sources |= only(int(b.guide[b.round].tube))
			}
			break
		}
	}
	vacatable := b.vacatable()
	for ; sources != 0; sources = sources.rest() {
		if from := sources.first(); b.empty|vacatable != 0 || b.paired.has(from) {
			b.steps = b.listSteps(b.steps, from, vacatable)
		}
	}
}

// trim keeps the best leads, one for each position.
func (b *beam) trim() {
	slices.SortFunc(b.leads, func(x, y lead) int {
		if x.score != y.score {
			return cmp.Compare(x.score, y.score)
		}
		return cmp.Compare(x.id, y.id)
	})
	clear(b.ids)
	kept := b.leads[:0]
	for _, l := range b.leads {
		i := int(l.id>>1) % len(b.ids)
		for b.ids[i] != 0 && b.ids[i] != l.id {
			i = (i + 1) % len(b.ids)
		}
		if b.ids[i] != 0 {
			continue
		}
		b.ids[i] = l.id
		if kept = append(kept, l); len(kept) == b.width {
			b.cutoff = l.score
			break
		}
	}
	b.leads = kept
}

// advance makes the leads the current round.
func (b *beam) advance() bool {
	b.next.reset()
	for i, l := range b.leads {
		if !b.tick() {
			return false
		}
		b.visit(int(l.parent))
		b.take(l.step)
		b.next.add(b.position, l.tally)
		b.links[b.round*b.width+i] = l.link
	}
	b.now, b.next = b.next, b.now
	return true
}

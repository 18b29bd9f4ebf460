package obstacle

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// The beam search finds short solutions where the exact search cannot finish. In
// each round it makes every pour from each of its positions, scores the results by
// their waste and by how freely play can go on, and keeps the best few that it has
// not kept before. It drops positions on a guess, so it proves nothing, but all its
// steps are legal moves.
//
//	b r .        . r .      b . .
//	b b .        . b b      b b .
//	r r .        r r b      r r r
//	1 2 3        waste 0    waste 1
//
// From the board on the left, a beam of width 1 keeps the one in the middle.

// A lead is a position in the beam, as a pour from one in the round before.
type lead struct {
	score    int32 // lower is better
	parent   int32
	waste    int16
	from, to uint8
	outline  uint64
}

// A link is what is kept of a lead after its round.
type link struct {
	parent   int32
	from, to uint8
}

// A snapshot holds the positions of one round.
type snapshot struct {
	tubes []state
	up    []set
	waste []int16
}

type beam struct {
	*position
	meter     *search.Meter
	width     int
	kept      *search.Table
	now, next snapshot
	leads     []lead
	links     []link // width for each round
	choices   []choice
	// caution weighs room to move against waste.
	caution int
}

const (
	// leadsPerSlot is by how much the leads may outnumber the width before a trim.
	leadsPerSlot = 3
	// wastePoints is the score of one unit of waste.
	wastePoints = 64
	// roundsPerCell ends a beam that wanders without getting anywhere.
	roundsPerCell = 3
)

func (l *layout) beamRounds() (rounds int) {
	for _, s := range l.start[:len(l.Tubes)] {
		rounds += roundsPerCell * s.fill()
	}
	return rounds
}

// beamBytes returns the memory that a beam takes for each unit of its width,
// beside its table.
func (l *layout) beamBytes() int64 {
	return int64(8*l.beamRounds() + 2*(4*len(l.Tubes)+10) + 24*leadsPerSlot)
}

func newBeam(p *position, m *search.Meter, kept *search.Table, width int) *beam {
	p.findWanted()
	room := func() snapshot {
		return snapshot{make([]state, 0, width*len(p.Tubes)), make([]set, 0, width), make([]int16, 0, width)}
	}
	return &beam{
		position: p, meter: m, kept: kept, width: width, now: room(), next: room(),
		leads: make([]lead, 0, leadsPerSlot*width), links: make([]link, width*p.beamRounds()),
	}
}

func (s *snapshot) reset() { s.tubes, s.up, s.waste = s.tubes[:0], s.up[:0], s.waste[:0] }

func (s *snapshot) add(p *position, waste int16) {
	s.tubes, s.up, s.waste = append(s.tubes, p.tubes[:len(p.Tubes)]...), append(s.up, p.up), append(s.waste, waste)
}

func (b *beam) visit(i int) {
	n := len(b.Tubes)
	b.load(b.now.tubes[i*n:][:n], b.now.up[i])
}

// step makes a pour and the forced ones that follow it.
func (b *beam) step(from, to uint8) {
	b.pour(int(from), int(to), b.amount(int(from), int(to), wholeRun))
	b.pourForced(maxWaste)
}

// run looks for a solution with at most that much waste, and leaves it in the
// trail. Otherwise it leaves the position at the start.
func (b *beam) run(most, caution int) bool {
	b.caution = caution
	b.kept.Reset()
	b.pourForced(maxWaste)
	b.now.reset()
	b.now.add(b.position, 0)
	for round := 0; round < b.beamRounds() && len(b.now.up) > 0; round++ {
		if last, solved := b.gather(most); solved {
			b.retrace(round, last)
			return true
		}
		if b.meter.Halted() {
			break
		}
		b.advance(b.links[round*b.width:][:b.width])
	}
	b.restart()
	return false
}

// gather lists the best leads, or returns one that solves the board.
func (b *beam) gather(most int) (last link, solved bool) {
	b.leads = b.leads[:0]
	cutoff := int32(1 << 30)
	for i, waste := range b.now.waste {
		b.visit(i)
		b.choices = b.appendChoices(b.choices[:0], min(most-int(waste), maxWaste), wholeRun)
		for _, c := range b.choices {
			if !b.meter.Tick() {
				return last, solved
			}
			l := lead{parent: int32(i), waste: waste + int16(c.waste()), from: uint8(c.from()), to: uint8(c.to())}
			b.step(l.from, l.to)
			if b.solved() && int(l.waste) <= most {
				last, solved, most = link{l.parent, l.from, l.to}, true, int(l.waste)-1
			}
			if l.score = int32(wastePoints*int(l.waste) - b.caution*b.ease()); l.score < cutoff && b.kept.Get(b.key()) == 0 {
				l.outline = b.outline()
				b.leads = append(b.leads, l)
			}
			if len(b.leads) == cap(b.leads) && b.trim() {
				cutoff = b.leads[b.width-1].score
			}
			b.rewind(0)
		}
	}
	b.trim()
	return last, solved
}

// trim keeps the best distinct leads, and reports whether they fill the beam.
func (b *beam) trim() bool {
	slices.SortFunc(b.leads, func(x, y lead) int { return cmp.Or(cmp.Compare(x.outline, y.outline), cmp.Compare(x.score, y.score)) })
	b.leads = slices.CompactFunc(b.leads, func(x, y lead) bool { return x.outline == y.outline })
	slices.SortFunc(b.leads, func(x, y lead) int { return cmp.Compare(x.score, y.score) })
	b.leads = b.leads[:min(len(b.leads), b.width)]
	return len(b.leads) == b.width
}

// advance makes the leads the beam's positions.
func (b *beam) advance(links []link) {
	b.next.reset()
	for i, l := range b.leads {
		links[i] = link{l.parent, l.from, l.to}
		b.visit(int(l.parent))
		b.step(l.from, l.to)
		b.kept.Put(b.key(), 1)
		b.next.add(b.position, l.waste)
	}
	b.now, b.next = b.next, b.now
}

// retrace replays the way to a step of the given round.
func (b *beam) retrace(round int, last link) {
	way := []link{last}
	for round--; round >= 0; round-- {
		way = append(way, b.links[round*b.width+int(way[len(way)-1].parent)])
	}
	b.restart()
	b.pourForced(maxWaste)
	for _, l := range slices.Backward(way) {
		b.step(l.from, l.to)
	}
}

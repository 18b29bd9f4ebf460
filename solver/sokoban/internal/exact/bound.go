package exact

import (
	"math"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// impossible is the cost of a box that cannot reach a target. No real matching
// costs as much, and one with 255 such boxes still fits in an int32.
const impossible = 1 << 22

// maxMends is how often a matching is reused. Its potentials only ever fall, so
// they are reset long before they could overflow.
const maxMends = 64

// A bound is the cheapest way to give each box a target of its own, when each
// costs the pushes that it would take alone. It uses the Hungarian method, whose
// potentials let it mend a matching in which one box has moved in O(n²).
type bound struct {
	n     int
	meter *maze.Meter
	cost  []int32   // a row of n targets for each slot
	rows  [][]int32 // each box's row
	// base is the solved matching, and trial a copy to mend.
	base, trial matching
	// held gives the slot of each target's box in base, and target the reverse.
	held       []maze.Slot
	target     []uint8
	mends      int
	moved      []int
	slack      []int32
	via, order []int16
}

type matching struct {
	price []int32 // each target's potential
	owner []int16 // each target's box, or -1
}

// newBound measures the distances to each target, which is a set of slots. It
// returns nil if the meter stops.
func newBound(g *maze.Graph, meter *maze.Meter, targets [][]maze.Slot, pull bool) *bound {
	n := len(targets)
	b := (&bound{n: n, cost: make([]int32, n*len(g.Cell))}).fork(meter)
	var dist []uint16
	for t, slots := range targets {
		if !meter.Spend(20 * len(g.Cell)) {
			return nil
		}
		dist = g.Distances(dist, slots, pull)
		for s, d := range dist {
			b.cost[s*n+t] = int32(d)
			if d == maze.Far {
				b.cost[s*n+t] = impossible
			}
		}
	}
	return b
}

// fork returns a bound with the same costs and a matching of its own.
func (b *bound) fork(meter *maze.Meter) *bound {
	n := b.n
	return &bound{
		n: n, meter: meter, cost: b.cost, rows: make([][]int32, n),
		base:  matching{make([]int32, n), make([]int16, n)},
		trial: matching{make([]int32, n), make([]int16, n)},
		held:  make([]maze.Slot, n), target: make([]uint8, len(b.cost)/max(n, 1)),
		slack: make([]int32, n), via: make([]int16, n), order: make([]int16, n),
	}
}

func (b *bound) row(s maze.Slot) []int32 { return b.cost[int(s)*b.n:][:b.n] }

// solve returns the bound for boxes in the given slots. Boxes that stand where
// they did last time keep their targets to begin with.
func (b *bound) solve(slots []maze.Slot) int32 {
	if b.mends == 0 {
		clear(b.base.price)
		clear(b.held)
		b.mends = maxMends
	}
	b.mends--
	for t := range b.base.owner {
		b.base.owner[t] = -1
	}
	b.moved = b.moved[:0]
	for i, s := range slots {
		b.rows[i] = b.row(s)
		if t := b.target[s]; b.held[t] == s {
			b.base.owner[t] = int16(i)
		} else {
			b.moved = append(b.moved, i)
		}
	}
	for _, i := range b.moved {
		b.assign(&b.base, i)
		if b.meter.Stopped() {
			return 0
		}
	}
	for t, owner := range b.base.owner {
		b.held[t], b.target[slots[owner]] = slots[owner], uint8(t)
	}
	b.meter.Spend(5 * b.n)
	total := b.total(&b.base)
	if total >= impossible {
		b.mends = 0
	}
	return total
}

// after returns the bound if box number box of the last solve moves to slot s.
func (b *bound) after(box int, s maze.Slot) int32 {
	copy(b.trial.price, b.base.price)
	for t, owner := range b.base.owner {
		b.trial.owner[t] = owner
		if int(owner) == box {
			b.trial.owner[t] = -1
		}
	}
	old := b.rows[box]
	b.rows[box] = b.row(s)
	b.assign(&b.trial, box)
	total := b.total(&b.trial)
	b.rows[box] = old
	return total
}

func (b *bound) total(m *matching) int32 {
	var sum int32
	for t, owner := range m.owner {
		sum += b.rows[owner][t]
	}
	return sum
}

// assign gives box a target along a shortest augmenting path.
func (b *bound) assign(m *matching, box int) {
	price, slack, order := m.price, b.slack[:len(m.price)], b.order
	best, least := 0, int32(math.MaxInt32)
	for t, cost := range b.rows[box][:len(price)] {
		slack[t], b.via[t], order[t] = cost-price[t], -1, int16(t)
		if slack[t] < least || slack[t] == least && m.owner[t] < 0 {
			best, least = t, slack[t]
		}
	}
	// order[:done] are the targets whose distance is final.
	done := 0
	for ; m.owner[order[best]] >= 0; done++ {
		order[done], order[best] = order[best], order[done]
		from := order[done]
		row := b.rows[m.owner[from]]
		offset := least - row[from] + price[from]
		least = math.MaxInt32
		for i := done + 1; i < len(order); i++ {
			t := order[i]
			if s := offset + row[t] - price[t]; s < slack[t] {
				slack[t], b.via[t] = s, from
			}
			if slack[t] < least || slack[t] == least && m.owner[t] < 0 {
				best, least = i, slack[t]
			}
		}
	}
	for _, t := range order[:done] {
		price[t] += slack[t] - least
	}
	t := order[best]
	for ; b.via[t] >= 0; t = b.via[t] {
		m.owner[t] = m.owner[b.via[t]]
	}
	m.owner[t] = int16(box)
	b.meter.Spend(10 + 3*(done+1)*b.n)
}

package fess

// A style holds the choices that differ from one attempt to the next. No one
// style suits all levels, and an attempt that will succeed tends to do so soon,
// so many short attempts beat one long one.
type style struct {
	// seed breaks ties.
	seed uint32
	// pull plans forwards and searches backwards.
	pull bool
	// quota is the percentage of its sources that a box must be able to reach
	// before the planner takes it off, and shuffle how many pushes' worth of
	// chance goes into which box is next.
	quota, shuffle int
	// lookahead is how many steps ahead the follower looks for stranded boxes.
	lookahead int
	// pace is 1 to prefer boxes near the targets, -1 for far from them, or 0.
	pace int
	// strandedFirst puts rescuing boxes before packing, and loopCells makes
	// blocked ways a feature that cells are told apart by.
	strandedFirst, loopCells bool
}

// styleOf returns the style of attempt number n. The first is the one that does
// best alone, and the rest are drawn by a hash of n.
func styleOf(n int) style {
	if n == 0 {
		return style{quota: 60, lookahead: 1, pace: -1}
	}
	h := uint64(n) * 0x9E3779B97F4A7C15
	pick := func(choices ...int) int {
		h = (h ^ h>>31) * 0xD6E8FEB86659FD93
		return choices[(h>>33)%uint64(len(choices))]
	}
	return style{
		seed:          uint32(n),
		pull:          n%6 == 3,
		quota:         pick(0, 30, 60, 60, 85),
		shuffle:       pick(0, 0, 3, 8, 30),
		lookahead:     pick(0, 1, 1, 3, 6),
		pace:          pick(-1, -1, 0, 1),
		strandedFirst: pick(0, 1) == 1,
		loopCells:     pick(0, 0, 1) == 1,
	}
}

// salt returns a number that depends on m and the seed alone.
func (s *style) salt(m move) uint32 {
	h := (uint32(m.from)<<16 | uint32(m.to) + s.seed*0x9E3779B9) * 0x85EBCA6B
	return (h ^ h>>15) * 0xC2B2AE35 >> 16
}

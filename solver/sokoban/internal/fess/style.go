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
	// planless skips the plan, and fills the targets in any order. That suits some levels
	// whose goals are scattered.
	planless bool
	// lookahead is how many steps ahead the follower looks for stranded boxes.
	lookahead int
	// parking keeps the plan's parking, and not just its order.
	parking bool
	// first is the feature that counts most.
	first aim
	// spread is 1 to prefer boxes far from the targets, where they commit to
	// less, -1 to prefer them near, or 0.
	spread int
	// fineCells tells cells apart by more features, and greedy adds the improver
	// to the advisors.
	fineCells, greedy bool
	// draws says how strongly good cells are favoured; see tree.take.
	draws, planDraws int
	// heaviest is the most weight that a followed position keeps. With a low one, a line
	// that took many unadvised moves is soon judged by its features alone.
	heaviest int
}

// never is a quota that keeps every box on the board, so that the plan is a
// real, if partial, solution played backwards.
const never = 101

// An aim is a feature to put first.
type aim int

const (
	packing aim = iota
	rescuing
	joining
)

// styleOf returns the style of attempt number n. The first is the one that does
// best alone, and the rest are drawn by a hash of n, each choice about as often as it
// pays on the levels that the first one fails on.
func styleOf(n int, small bool) style {
	if n == 0 {
		return style{quota: 60, lookahead: 1, parking: true, spread: 1, draws: 4, heaviest: maxWeight}
	}
	h := uint64(n) * 0x9E3779B97F4A7C15
	pick := func(choices ...int) int {
		h = (h ^ h>>31) * 0xD6E8FEB86659FD93
		return choices[(h>>33)%uint64(len(choices))]
	}
	return style{
		seed:      uint32(n),
		pull:      n%8 == 5 || small && n%2 == 1,
		quota:     pick(0, 0, 15, 30, 30, 30, 45, 60, 85, never),
		shuffle:   pick(0, 3, 8, 30, 30),
		lookahead: pick(1, 1, 3, 6),
		parking:   pick(0, 1, 1, 1, 1) == 1,
		first:     aim(pick(0, 0, 1, 1, 2)),
		spread:    pick(-1, 0, 1, 1),
		fineCells: pick(0, 1) == 1,
		greedy:    pick(0, 0, 1) == 1,
		draws:     pick(2, 4, 4, 8),
		planDraws: pick(0, 4),
		heaviest:  pick(0, 1, 3, 3, maxWeight),
		planless:  n%12 == 10,
	}
}

// salt returns a number that depends on m and the seed alone.
func (s *style) salt(m move) uint32 {
	h := (uint32(m.from)<<16 | uint32(m.to) + s.seed*0x9E3779B9) * 0x85EBCA6B
	return (h ^ h>>15) * 0xC2B2AE35 >> 16
}

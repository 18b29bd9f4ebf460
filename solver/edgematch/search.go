package edgematch

// Square cards show half a figure on each side, a head or a tail in some colour. They
// must be laid in a square grid so that touching sides make whole figures.
//
//	7 8 9
//	6 1 2
//	5 4 3
//
// The search fills the places in this order, a spiral from the centre, so that many
// of them touch two earlier cards. Say that card 1 has a red head at the bottom and
// card 3 a blue tail on its left. Place 4 then takes only a card that can be turned
// to show a red tail at the top and a blue head on the right. Each condition is a bit
// set of turned cards, so the candidates are an intersection. The search tries every
// candidate, so it misses no solution.
//
// It meets each distinct solution once. Identical cards are copies of one design, and
// a design that looks the same when turned has fewer orientations, so no two branches
// give the same picture. Turning the whole grid gives up to four pictures of one
// solution. Only the least is kept, comparing pieces in the order in which they are laid.
//
// Three cuts save work. The first two drop only pictures that are not the least.
//
//   - A centre card is never turned: one of the four pictures has it upright.
//   - In a grid without a centre card, turning brings each of the four middle cards to
//     the first place, so the first must have the lowest design among them.
//   - Some sides must face outwards, and there must be room for them; see rim.
//
// A large set with few colours has solutions in plenty, yet a poor start can leave
// cards that never fit together. Such a search starts afresh in another order whenever
// it goes long without a solution, and waits longer each time. The list counts as
// complete only if one run gets to its end.

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/unstuck/unstuck/solver"
)

const (
	pollEvery = 1 << 13
	// plenty is the expected number of solutions above which restarts pay.
	plenty = 1e5
	// firstPatience is how many nodes may pass without a solution in the first run.
	firstPatience = 1 << 14
)

// maxSolutions is where the list is cut off: every solution is replayed, kept
// and shown, and a set with few colours can have more than any disk holds.
func maxSolutions(size int, memory int64) int {
	const bytesPerCard, bytesPerMove = 5, 48
	most := 50_000
	if size > 4 {
		most = 5_000
	}
	return int(max(1, min(int64(most), memory/int64(size*size*bytesPerCard+bytesPerMove))))
}

// Search lists the distinct solutions, counting as one those that differ by
// turning the whole grid or by swapping identical cards. It does so even if the
// cards already fit as they lie.
//
// The list is cut short, and the result is not Optimal, after the first
// solution with opts.Fast, when ctx ends, and after 50,000 solutions, or 5,000
// for grids above 4 by 4.
func (s *Set) Search(ctx context.Context, opts solver.Options) solver.Result {
	if ctx.Err() != nil {
		return solver.Result{Status: solver.GaveUp}
	}
	se := newSearch(ctx, newDeck(s))
	se.most, se.fast = maxSolutions(s.size, opts.Memory), opts.Fast
	complete := se.rim.room < 0 || se.run(se.startingPatience())
	switch {
	case len(se.found) > 0:
		return solver.Result{Status: solver.Solved, Solutions: se.found, Optimal: complete}
	case complete:
		return solver.Result{Status: solver.Unsolvable}
	}
	return solver.Result{Status: solver.GaveUp}
}

type search struct {
	*deck
	ctx   context.Context
	steps []step
	fits  [][sides]pieceSet             // by the mark to fit, and which way it lies
	marks [maxCards * sides][sides]mark // by piece
	turns [maxCards]uint64              // a design's pieces within their word
	left  [maxCards]uint8               // copies of a design not laid yet
	free  pieceSet
	rim   rim
	grid  [maxCards]piece

	nodes     uint
	lastFound uint // nodes when the last solution came
	patience  uint
	stalled   bool
	earlier   map[solver.Move]bool // the solutions of earlier runs

	fast  bool
	most  int
	found []solver.Move
}

func newSearch(ctx context.Context, d *deck) *search {
	se := &search{deck: d, ctx: ctx, rim: newRim(d), steps: spiral(d.size)}
	se.fits = make([][sides]pieceSet, 2*d.colors)
	for i, design := range d.designs {
		se.left[i] = uint8(len(design.copies))
		for turns := range design.period {
			p := piece(i*sides + turns)
			se.marks[p] = turned(design.marks, turns)
			se.turns[i] |= 1 << (p % 64)
			se.free.add(p)
			for dir, m := range se.marks[p] {
				se.fits[m^1][dir].add(p)
			}
		}
	}
	return se
}

func (se *search) startingPatience() uint {
	if se.expectedSolutions() < plenty {
		return math.MaxUint
	}
	return firstPatience
}

// run reports whether it found every solution.
func (se *search) run(patience uint) bool {
	se.patience = patience
	rng := rand.New(rand.NewPCG(1, 1))
	for !se.lay(0) {
		if !se.stalled {
			return false
		}
		if se.earlier == nil {
			se.earlier = map[solver.Move]bool{}
		}
		for _, m := range se.found[len(se.earlier):] {
			se.earlier[m] = true
		}
		se.reorder(rng)
		se.stalled, se.lastFound, se.patience = false, se.nodes, se.patience+se.patience/16+1
	}
	return true
}

// reorder has each place try a different card first.
func (se *search) reorder(rng *rand.Rand) {
	next := 0
	order := rng.Perm(len(se.steps))
	for i, design := range se.designs {
		for range design.copies {
			se.steps[order[next]].first = i*sides + rng.IntN(design.period)
			next++
		}
	}
}

// lay tries every way to fill the places from the given step on, and reports
// whether it got through them all.
func (se *search) lay(depth int) bool {
	if depth == len(se.steps) {
		return se.record()
	}
	if se.nodes++; se.nodes%pollEvery == 0 && se.ctx.Err() != nil {
		return false
	}
	if se.nodes-se.lastFound > se.patience {
		se.stalled = true
		return false
	}
	st := &se.steps[depth]
	all := se.free
	for i := range st.touches {
		dir := st.dir[i]
		all.keep(&se.fits[se.marks[se.grid[st.other[i]]][dir^2]][dir])
	}
	for i := range all {
		word := (i + st.first>>6) & (len(all) - 1)
		for rest := bits.RotateLeft64(all[word], -st.first); rest != 0; rest &= rest - 1 {
			p := piece(word*64 + (bits.TrailingZeros64(rest)+st.first)&63)
			if depth < sides && !se.mayBeLeast(depth, p) {
				continue
			}
			design := p.design()
			se.grid[st.place] = p
			if se.left[design]--; se.left[design] == 0 {
				se.free[word] &^= se.turns[design]
			}
			for _, dir := range st.outer {
				se.rim.put(se.marks[p][dir])
			}
			more := se.rim.room < 0 || se.lay(depth+1)
			for _, dir := range st.outer {
				se.rim.take(se.marks[p][dir])
			}
			se.left[design]++
			se.free[word] |= se.turns[design]
			if !more {
				return false
			}
		}
	}
	return true
}

// mayBeLeast applies the two cuts to one of the first four cards.
func (se *search) mayBeLeast(depth int, p piece) bool {
	if se.size%2 == 1 {
		return depth > 0 || p.turns() == 0
	}
	return depth == 0 || p.design() >= se.grid[se.steps[0].place].design()
}

// isLeast compares the full grid with its three turned copies.
func (se *search) isLeast() bool {
	for turns := 1; turns < sides; turns++ {
		for _, st := range se.steps {
			row, col := int(st.place)/se.size, int(st.place)%se.size
			for range turns {
				row, col = se.size-1-col, row
			}
			mine, theirs := se.grid[st.place], se.turn(se.grid[row*se.size+col], turns)
			if theirs < mine {
				return false
			} else if theirs > mine {
				break
			}
		}
	}
	return true
}

// record keeps the full grid if it is a new solution, and reports whether to go on.
func (se *search) record() bool {
	se.lastFound = se.nodes
	if !se.isLeast() {
		return true
	}
	var buf [maxCards]placement
	m := moveOf(se.arrangement(se.grid[:len(se.steps)], buf[:0]))
	if se.earlier[m] {
		return true
	}
	if len(se.found) == se.most {
		return false
	}
	se.found = append(se.found, m)
	return !se.fast
}

package edgematch

// The search lays cards in a spiral from the centre, so that most places touch
// two earlier cards, and takes each place's candidates from the intersection of
// bit sets. It tries every candidate, so it misses no solution.
//
// It meets each distinct solution once. Identical cards are copies of one
// design, and a design that looks the same when turned has fewer orientations,
// so no two branches give the same picture. Of the up to four pictures that
// differ by turning the grid, only the least is kept, comparing pieces in the
// order they are laid. Two cuts follow from that, and drop only pictures that
// are not the least: a centre card is never turned, and in a grid without one,
// the first of the four middle cards has the lowest design among them.

import (
	"context"
	"math/bits"

	"github.com/unstuck/unstuck/solver"
)

const pollEvery = 1 << 13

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
	complete := se.lay(0)
	switch {
	case len(se.found) > 0:
		return solver.Result{Status: solver.Solved, Solutions: se.found, Optimal: complete}
	case complete:
		return solver.Result{Status: solver.Unsolvable}
	}
	return solver.Result{Status: solver.GaveUp}
}

// A step is one place in the order of laying, and the earlier ones it touches.
type step struct {
	place   uint8
	touches uint8
	dir     [sides]uint8 // which way each lies
	other   [sides]uint8 // and its place
}

type search struct {
	*deck
	ctx   context.Context
	steps []step
	words int                           // of a pieceSet in use
	fits  [][sides]pieceSet             // by the mark to fit, and which way it lies
	marks [maxCards * sides][sides]mark // by piece
	turns [maxCards]uint64              // a design's pieces within their word
	left  [maxCards]uint8               // copies of a design not laid yet
	free  pieceSet
	grid  [maxCards]piece
	nodes uint

	fast  bool
	most  int
	found []solver.Move
}

func newSearch(ctx context.Context, d *deck) *search {
	se := &search{deck: d, ctx: ctx, steps: spiral(d.size), words: (len(d.designs)*sides + 63) / 64}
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

// spiral orders the places clockwise from the centre.
func spiral(size int) []step {
	offsets := [sides][2]int{top: {-1, 0}, right: {0, 1}, bottom: {1, 0}, left: {0, -1}}
	steps := make([]step, 0, size*size)
	var laid uint64
	isLaid := func(row, col int) bool {
		return row >= 0 && row < size && col >= 0 && col < size && laid&(1<<(row*size+col)) != 0
	}
	row, col, heading := (size-1)/2, (size-1)/2, top
	for range size * size {
		st := step{place: uint8(row*size + col)}
		for dir, by := range offsets {
			if isLaid(row+by[0], col+by[1]) {
				st.dir[st.touches], st.other[st.touches] = uint8(dir), uint8((row+by[0])*size+col+by[1])
				st.touches++
			}
		}
		steps, laid = append(steps, st), laid|1<<st.place
		if by := offsets[(heading+1)%sides]; !isLaid(row+by[0], col+by[1]) {
			heading = (heading + 1) % sides
		}
		row, col = row+offsets[heading][0], col+offsets[heading][1]
	}
	return steps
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
	st := &se.steps[depth]
	var needs [sides]*pieceSet
	for i := range st.touches {
		dir := st.dir[i]
		needs[i] = &se.fits[se.marks[se.grid[st.other[i]]][dir^2]][dir]
	}
	for word := range se.words {
		candidates := se.free[word]
		for _, need := range needs[:st.touches] {
			candidates &= need[word]
		}
		for ; candidates != 0; candidates &= candidates - 1 {
			p := piece(word*64 + bits.TrailingZeros64(candidates))
			if depth < sides && !se.mayBeLeast(depth, p) {
				continue
			}
			design := p.design()
			se.grid[st.place] = p
			if se.left[design]--; se.left[design] == 0 {
				se.free[word] &^= se.turns[design]
			}
			more := se.lay(depth + 1)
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
	if !se.isLeast() {
		return true
	}
	if len(se.found) == se.most {
		return false
	}
	var buf [maxCards]placement
	se.found = append(se.found, moveOf(se.arrangement(se.grid[:len(se.steps)], buf[:0])))
	return !se.fast
}

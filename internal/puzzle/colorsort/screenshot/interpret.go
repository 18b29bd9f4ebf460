package screenshot

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

const (
	// clearFill is the least clarity of a fill that can be trusted.
	clearFill = 1.35
	// maxCells bounds the work on a picture full of things like tubes.
	maxCells    = 400
	maxLattices = 4

	// A finer lattice fits up to chanceGain times better by chance, and more than
	// sureGain times better only if it is right.
	chanceGain, sureGain = 1.4, 2.5
	// Two fills are about as clear if their clarities differ by less than asClear
	// times. One that is muchVaguer times less clear is not tried with hidden cells.
	asClear, muchVaguer = 1.3, 1.6
)

// interpret returns the best reading of the rack's contents, or nil.
func interpret(r *rack) *guess {
	lattices := slices.DeleteFunc(findLattices(r), func(l lattice) bool { return l.levels*len(r.tubes) > maxCells })
	var best *guess
	for i, l := range lattices {
		// The unlikely ones matter only as rivals to a lattice that is not pinned.
		if i >= maxLattices && (best == nil || !best.balanced || best.pinned()) {
			break
		}
		g := newGrid(r, l, wholeCell)
		next := g.read()
		if next != nil && g.lowerLiftedBall(next) {
			next = g.read()
		}
		best = better(best, next)
		if best != nil && best.cellDoubt.IsZero() && best.pinned() {
			return best
		}
	}
	for _, how := range []sampler{rimOfCell, blendOfCell} {
		if best != nil && !best.balanced {
			best = better(best, newGrid(r, best.lattice, how).read())
		}
	}
	return best
}

// better chooses between two readings of one rack. Either may be nil.
func better(first, second *guess) *guess {
	switch {
	case first == nil || second == nil:
		return cmp.Or(first, second)
	case first.cellDoubt.IsZero() && second.cellDoubt.IsZero() && first.height != second.height:
		// A nearly sorted board has few boundaries, and may fit two lattices.
		// The finer one fits a little better by chance, or much better if right.
		if second.height < first.height {
			first, second = second, first
		}
		switch gain := max(first.lattice.misfit/second.lattice.misfit, first.lattice.cost/second.lattice.cost); {
		case gain > sureGain && second.height <= first.height+2:
			return second
		case gain > chanceGain:
			first.suspect(say.New("screenshot.unclear_height"))
			first.contested = true
		}
		return first
	case first.rivals(second):
		second.suspect(say.New("screenshot.unclear_height"))
		second.contested = true
		return second
	case second.rivals(first):
		return better(second, first)
	case first.cellDoubt.IsZero() || first.contested, second.ignores(first):
		return first
	case second.cellDoubt.IsZero(), second.merit() > first.merit():
		return second
	}
	return first
}

// read returns the reading of the one fill that passes every check, or else
// the best that fails.
func (g *grid) read() *guess {
	var best *guess
	var chosen fill
	fills := g.findFills()
	for _, f := range fills {
		settled := best != nil && best.cellDoubt.IsZero()
		if settled && f.clarity < max(chosen.clarity/2, clearFill) {
			break
		}
		// Suppose that a clear fill balances, but two of its shades are too close. A
		// vaguer fill might leave those cells out and raise no doubt, but it would be
		// no truer for that, so the doubt stands.
		if !settled && best != nil && best.balanced && f.clarity < chosen.clarity/asClear {
			break
		}
		next := g.count(f)
		// With cells hidden, almost any fill whose total is a multiple of the height
		// passes the checksum. Passing then means little, so only clear fills count.
		if next == nil || best != nil && len(next.hidden) > 0 && f.clarity < fills[0].clarity/muchVaguer {
			continue
		}
		if next.balanced {
			g.review(next, f)
			// A fill can balance by taking a troublesome colour for free space. That
			// hides the earlier fill's problem and does not solve it.
			if best != nil && (g.dropsSurface(fills[0], f) || next.ignores(best)) {
				continue
			}
		}
		switch {
		case settled && next.cellDoubt.IsZero() && len(next.hidden) < len(best.hidden):
		case settled && next.cellDoubt.IsZero():
			best.suspect(say.New("screenshot.like_background"), g.disputed(chosen, f)...)
			return g.finish(best)
		case settled:
		case best == nil || next.cellDoubt.IsZero(), !best.balanced && next.balanced,
			!best.balanced && f.clarity > fills[0].clarity/asClear && next.support() > best.support() && next.merit() >= best.merit():
			best, chosen = next, f
		}
	}
	return g.finish(best)
}

// count sorts the cells of a fill into colours.
func (g *grid) count(f fill) *guess {
	// A tube has room for a cell that would stick out by this share of a pitch.
	const overhang = 0.1
	s := stock{pic: g.pic, counts: f.counts, cellSize: min(g.pitch, float64(g.shape.width())), room: min(1+int(g.first/g.pitch+overhang), maxLevels)}
	s.shortfalls, _ = g.shortfalls()
	for t, n := range f.counts {
		s.cells = append(s.cells, g.cells[t][:n]...)
	}
	for _, p := range g.others {
		if p.cover != nil {
			s.covered++
		}
	}
	result := s.count()
	if result != nil {
		result.grid, result.lattice = g, g.lattice
	}
	return result
}

// dropsSurface reports whether f takes for free space the top cells of a clearer
// fill, although they differ from the background and from what is above them.
func (g *grid) dropsSurface(clearer, f fill) bool {
	plain, dropped := 0, 0
	for t, n := range clearer.counts {
		if n > f.counts[t] {
			if c := g.cells[t][n-1]; c.above > unlike && c.behind > alike+1 {
				plain++
			}
			dropped++
		}
	}
	return 2*plain > dropped
}

// finish adds what all readings of one grid share.
func (g *grid) finish(result *guess) *guess {
	if result == nil {
		return nil
	}
	var sure bool
	if result.rules, sure = g.findRules(result.counts); !sure {
		result.suspect(say.New("screenshot.liquid_or_balls"))
	}
	if result.rules == colorsort.Water && result.balanced {
		if cells := g.straddlers(result.groups); len(cells) > 0 {
			result.suspect(say.New("screenshot.two_colors"), cells...)
		}
	}
	// Another lattice may explain a nearly sorted board as well.
	if result.rules == colorsort.Water && len(result.hidden) == 0 && !g.twoPairs(result) &&
		(commonRun(result) > 1 || !result.pinned() && !g.onLattice(result)) {
		result.suspect(say.New("screenshot.unclear_height"))
	}
	return result
}

// twoPairs reports whether tubes whose runs are all even hold the usual four
// cells. They cannot hold two, and any other height would make the cells flat.
func (g *grid) twoPairs(result *guess) bool {
	const usualHeight = 4
	return result.height == usualHeight && commonRun(result) == 2 && g.pitch < float64(g.shape.width())
}

// disputed returns the cells that one fill has and the other has not.
func (g *grid) disputed(a, b fill) []cell {
	var cells []cell
	for t, tube := range g.cells {
		cells = append(cells, tube[min(a.counts[t], b.counts[t]):max(a.counts[t], b.counts[t])]...)
	}
	return cells
}

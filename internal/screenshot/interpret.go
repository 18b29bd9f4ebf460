package screenshot

import (
	"fmt"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort"
)

const (
	minHeight = 3
	// clearFill is the least clarity of a fill that can be trusted.
	clearFill = 1.35
	// maxCells bounds the work on a picture full of things like tubes.
	maxCells = 400
)

// interpret returns the first sure reading of the rack's contents, or else the
// best one, or nil.
func interpret(r *rack) *guess {
	lattices := findLattices(r)
	var best *guess
	try := func(l lattice, how sampler) bool {
		if l.levels*len(r.tubes) > maxCells {
			return false
		}
		g := newGrid(r, l, how).read()
		if g != nil && (best == nil || g.cellDoubt == "" || g.merit() > best.merit()) {
			best = g
		}
		return best != nil && best.cellDoubt == ""
	}
	for _, l := range lattices[:min(len(lattices), 3)] {
		if try(l, wholeCell) {
			return best
		}
	}
	if len(lattices) > 0 && !try(lattices[0], rimOfCell) {
		try(lattices[0], blendOfCell)
	}
	return best
}

// read takes the clearest fill for which the checksum holds.
func (g *grid) read() *guess {
	var best *guess
	var chosen fill
	for _, f := range g.findFills() {
		if best != nil && best.balanced && f.clarity < max(chosen.clarity/1.3, clearFill) {
			break
		}
		next := g.count(f)
		switch {
		case next == nil:
		case best != nil && best.balanced:
			if next.balanced {
				best.suspect("I can't tell whether some tubes are empty or hold a colour like the background.", g.disputed(chosen, f)...)
			}
		case best == nil || next.balanced || next.merit() > best.merit():
			best, chosen = next, f
		}
	}
	if best != nil {
		g.review(best, chosen)
	}
	return best
}

// disputed returns the cells that one fill has and the other has not.
func (g *grid) disputed(a, b fill) []cell {
	var cells []cell
	for t, tube := range g.cells {
		cells = append(cells, tube[min(a.counts[t], b.counts[t]):max(a.counts[t], b.counts[t])]...)
	}
	return cells
}

// count sorts the cells of a fill into colours and applies the checksum.
func (g *grid) count(f fill) *guess {
	var cells []cell
	for t, n := range f.counts {
		cells = append(cells, g.cells[t][:n]...)
	}
	shown, hidden := splitHidden(cells, f.counts)
	if len(shown) < 2 {
		return nil
	}
	colors := newTree(shown)
	fullest := max(slices.Max(f.counts), minHeight)
	// The fullest tube need not be full.
	room := min(1+int(g.first/g.pitch+0.1), maxLevels)
	var result *guess
	for height := fullest; height <= room; height++ {
		groups, ok := balance(colors, len(cells), height)
		switch {
		case !ok || len(cells) >= height*len(f.counts):
		case result == nil:
			result = &guess{counts: f.counts, height: height, groups: groups, hidden: hidden, balanced: true, support: len(cells)}
		case 2*occurrences(f.counts, fullest) <= len(cells)/fullest:
			result.suspect("With so many cells hidden, I can't tell how many a tube holds.")
		}
	}
	if result == nil {
		return miscount(f, colors, hidden, fullest, room)
	}
	if len(hidden) > 0 && colors.separation(len(result.groups)) < 2.2 {
		result.suspect("Some shades are too close to tell apart while cells are hidden.", closestPair(result.groups)...)
	}
	return result
}

func occurrences(values []int, value int) int {
	n := 0
	for _, v := range values {
		if v == value {
			n++
		}
	}
	return n
}

// balance groups the cells shown, and reports whether total cells, the hidden
// ones included, can then be height of each colour. The checksum sets the
// number of groups but never moves a cell, so it stays a real check.
func balance(colors tree, total, height int) ([]group, bool) {
	if total%height != 0 || total < 2*height {
		return nil, false
	}
	k := total / height
	if len(colors.cells) < total {
		k = colors.natural(len(colors.cells))
	}
	if k > total/height {
		return nil, false
	}
	groups := colors.cut(k)
	return groups, !slices.ContainsFunc(groups, func(g group) bool { return len(g.cells) > height })
}

// miscount is the guess for a fill that fails the checksum.
func miscount(f fill, colors tree, hidden []cell, fullest, room int) *guess {
	g := &guess{counts: f.counts, height: fullest, hidden: hidden, groups: colors.cut(colors.natural(len(f.counts) + 3))}
	var sizes []int
	for _, group := range g.groups {
		sizes = append(sizes, len(group.cells))
	}
	if usual := quantile(sizes, 0.5); usual > fullest && usual <= room {
		g.height = usual
	}
	var wrong []cell
	g.support = len(hidden)
	for _, group := range g.groups {
		n := len(group.cells)
		if abs(n-g.height) <= 1 || len(hidden) > 0 && n < g.height {
			g.support += n
		}
		if n > g.height || n < g.height && len(hidden) == 0 {
			wrong = append(wrong, group.cells...)
		}
	}
	g.suspect(fmt.Sprintf("The colours don't add up: each should fill exactly %d cells.", g.height), wrong...)
	return g
}

func closestPair(groups []group) []cell {
	var cells []cell
	least := 0.0
	for i, a := range groups {
		for _, b := range groups[:i] {
			if d := a.center.distance(b.center); cells == nil || d < least {
				cells, least = slices.Concat(a.cells, b.cells), d
			}
		}
	}
	return cells
}

// review sets the rules and looks for the mistakes that a checksum lets through.
func (g *grid) review(result *guess, f fill) {
	var shown []cell
	for _, group := range result.groups {
		shown = append(shown, group.cells...)
	}
	rules, sure := g.findRules(shown)
	result.rules = rules
	if !result.balanced {
		return
	}
	if cells := outliers(result.groups); len(cells) > 0 {
		result.suspect("Some shades are too close to tell apart.", cells...)
	}
	if f.clarity < clearFill {
		result.suspect("I can't tell the free space from the colours.")
	}
	if cells := g.straddlers(result.groups); len(cells) > 0 {
		result.suspect("Some cells seem to hold two colours.", cells...)
	}
	if !sure {
		result.suspect("I can't tell whether this is liquid or balls.")
	}
	if rules == colorsort.Water && len(result.hidden) == 0 && commonRun(result) > 1 {
		result.suspect("I can't tell how many cells a tube holds.")
	}
}

// straddlers returns the cells whose upper or lower part is another of the
// board's colours, as happens on a wrong lattice or in the middle of a pour.
func (g *grid) straddlers(groups []group) []cell {
	var found []cell
	for _, own := range groups {
		for _, c := range own.cells {
			for _, offset := range []float64{-0.22, 0.22} {
				part := g.along(c, offset)
				away := part.distance(own.center)
				if c.mark.ink < someInk && away > 20 && slices.ContainsFunc(groups, func(o group) bool { return part.distance(o.center) < 4 }) {
					found = append(found, c)
					break
				}
			}
		}
	}
	return found
}

// commonRun returns the greatest common divisor of the lengths of all runs of
// one colour. Above one, a coarser lattice would explain the liquid as well.
func commonRun(g *guess) int {
	divisor := 0
	for _, group := range g.groups {
		for _, c := range group.cells {
			if !slices.ContainsFunc(group.cells, func(d cell) bool { return d.tube == c.tube && d.level == c.level+1 }) {
				for n := c.level + 1; n > 0; {
					divisor, n = n, divisor%n
				}
			}
		}
	}
	return divisor
}

package screenshot

import (
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxSpare is the most tubes that a game offers beyond one for each colour.
const maxSpare = 5

// Two samples of free space are within alike of each other, and a colour of the
// game is further than unlike from it. Between the two, nothing is sure.
const alike, unlike = 4, 9

const (
	// leastHeadroom is the free length above a full tube's contents, in pitches.
	leastHeadroom = 0.3
	// nearWall is the distance from the axis, in widths, at which a cell is sampled
	// on each side of any icon.
	nearWall = 0.27
	// sameColor is the distance within which two samples show one thing.
	sameColor = 6
)

// review looks for the mistakes that a checksum lets through.
func (g *grid) review(result *guess, f fill) {
	if cells := outliers(result.distinctShades()); len(cells) > 0 {
		result.suspect(say.New("screenshot.close_shades"), cells...)
	}
	if cells := g.unclearSurfaces(result); len(cells) > 0 || f.clarity < clearFill {
		result.suspect(say.New("screenshot.free_space"), cells...)
	}
	top := g.first - float64(slices.Max(f.counts)-1)*g.pitch
	if rim := g.tubes[0].Y; rim <= 1 && float64(rim)+top < leastHeadroom*g.pitch {
		result.tubeDoubt, result.cropped = say.New("screenshot.tops_cut"), true
	}
	if result.total() < smallestBoard {
		result.suspect(say.New("screenshot.too_small"))
	}
	if len(result.hidden) > 0 {
		g.reviewHidden(result)
	}
	if result.weakChecksum() {
		result.reviewColors()
	}
	if result.spareTubes() > maxSpare || g.colorsInGaps(result.groups) {
		result.tubeDoubt = say.New("screenshot.gaps")
	}
	if _, whole := g.shortfalls(); !whole || result.hasPointlessSize() || result.halvesCells() {
		result.suspect(say.New("screenshot.unclear_height"))
	}
}

// hasPointlessSize reports whether a tube has a size that no colour could finish.
// A game has one such at most, the short spare at the end. Any other is misread:
// a cork makes it look longer, or its top cell was missed.
func (g *guess) hasPointlessSize() bool {
	for t, size := range g.sizes {
		spare := t == len(g.sizes)-1 && size < g.height
		if size != g.height && !spare && (g.partlyUnseen() || all(g.groups, func(c group) bool { return len(c.cells) != size })) {
			return true
		}
	}
	return false
}

// halvesCells reports whether the cells look like the upper and lower halves of
// real ones: each colour keeps to odd or to even levels, or always comes in pairs.
func (g *guess) halvesCells() bool {
	return g.height%2 == 0 && g.height >= 2*minHeight && !g.partlyUnseen() && all(g.groups, func(c group) bool {
		return all(c.cells, func(a cell) bool { return a.level%2 == c.cells[0].level%2 }) || all(c.cells, func(a cell) bool {
			return slices.ContainsFunc(c.cells, func(b cell) bool { return b.tube == a.tube && b.level == a.level^1 })
		})
	}) && commonRun(g) == 1
}

// unclearSurfaces returns the cells that may be on the wrong side of a surface.
// A whole colour taken for free space, or the reverse, would pass the checksum.
func (g *grid) unclearSurfaces(result *guess) []cell {
	const (
		// A top cell that has this many pitches of tube above its middle is compared
		// with what lies at the height beyond. If the two are identical, it has no surface.
		roomAbove, beyond, identical = 1.1, 0.9, 2.5
		// A group is loose if its radius is this many times the usual one.
		loose = 3
	)
	var found []cell
	var radii []float64
	for _, group := range result.groups {
		radii = append(radii, group.radius())
	}
	for _, group := range result.groups {
		covered := false
		var behind, surfaces []float64
		for _, c := range group.cells {
			behind = append(behind, c.behind)
			if c.level < result.counts[c.tube]-1 {
				covered = covered || !slices.Contains(group.cells, g.cells[c.tube][c.level+1])
				continue
			}
			surfaces = append(surfaces, c.above)
			if g.depth(c.level) > roomAbove*g.pitch && c.color.Distance(g.along(c, -beyond)) < identical {
				found = append(found, c)
			}
		}
		// A colour that lies under another is real. One that is only ever on top must
		// stand out from the background, have a surface, and be uniform.
		if covered || len(surfaces) == 0 {
			continue
		}
		contrast := vision.Quantile(behind, median)
		if contrast < sameColor || slices.Min(surfaces) < alike && contrast < 2*unlike ||
			group.radius() > loose*vision.Quantile(radii, median)+justNoticeable || g.likeFreeCell(group.center, result.counts) {
			found = append(found, group.cells...)
		}
	}
	for t, n := range result.counts {
		odd := 0
		for _, c := range g.cells[t][n:] {
			if c.behind > unlike && !g.likeFreeSpace(c, result.counts) {
				if odd++; c.above > unlike && c.level == n {
					found = append(found, c)
				}
			}
		}
		if 2*odd > g.levels-n {
			found = append(found, g.cells[t][n:]...)
		}
	}
	return found
}

// likeFreeSpace reports whether c has the colour of free space in another tube.
func (g *grid) likeFreeSpace(c cell, counts []int) bool {
	for t, tube := range g.cells {
		if t == c.tube {
			continue
		}
		like := func(free cell) bool { return free.above < sameColor && c.color.Distance(free.color) < sameColor }
		if c.color.Distance(g.along(tube[g.levels-1], -justAbove)) < sameColor+1 || slices.ContainsFunc(tube[counts[t]:], like) {
			return true
		}
	}
	return false
}

func (g *grid) likeFreeCell(color lab, counts []int) bool {
	for t, n := range counts {
		if slices.ContainsFunc(g.cells[t][n:], func(free cell) bool { return color.Distance(free.color) < sameColor }) {
			return true
		}
	}
	return false
}

// colorsInGaps reports whether the board's colours also show between its tubes,
// as they do if tubes touch and only every other one was found.
func (g *grid) colorsInGaps(groups []group) bool {
	seen := map[int]bool{}
	for t := range g.tubes[1:] {
		gap := g.tubes[t+1].X - g.tubes[t].X
		if 10*gap < 19*g.shape.width() { // no room for a tube between them
			continue
		}
		for _, c := range g.cells[t] {
			c.x += float64(gap) / 2
			between := g.sample(c, wholeCell).Lab()
			if i := slices.IndexFunc(groups, func(o group) bool { return between.Distance(o.center) < alike }); i >= 0 {
				seen[i] = true
			}
		}
	}
	return len(seen) >= 2
}

// straddlers returns the cells of liquid whose upper and lower parts differ on
// both sides, as they do on a wrong lattice or in the middle of a pour.
func (g *grid) straddlers(groups []group) []cell {
	const upperHalf = 0.27 // pitches from the middle of a cell to that of its half
	changes := func(c cell, side float64) bool {
		x := c.x + side*nearWall*float64(g.shape.width())
		part := func(pitches float64) lab {
			y := round(c.y + pitches*g.pitch)
			return vision.MedianColor([]rgb{g.pic.At(round(x), y-1), g.pic.At(round(x), y), g.pic.At(round(x-side), y+1)}).Lab()
		}
		// Shading makes the parts of one cell differ by less than this.
		const otherColor = 18
		return part(-upperHalf).Distance(part(upperHalf)) > otherColor
	}
	var found []cell
	for _, group := range groups {
		for _, c := range group.cells {
			if c.level > 0 && changes(c, -1) && changes(c, 1) && changes(c, 0) {
				found = append(found, c)
			}
		}
	}
	return found
}

// boundaries returns, for each level, how many runs of one colour end at its top.
func (g *guess) boundaries() []int {
	ends := make([]int, max(slices.Max(g.sizes), slices.Max(g.counts)))
	for _, group := range g.groups {
		for _, c := range group.cells {
			if !slices.ContainsFunc(group.cells, func(d cell) bool { return d.tube == c.tube && d.level == c.level+1 }) {
				ends[c.level]++
			}
		}
	}
	return ends
}

// pinned reports whether so many boundaries lie on the lattice that no other
// could fit.
func (g *guess) pinned() bool {
	ends := g.boundaries()
	for _, c := range g.hidden {
		ends[c.level]++
	}
	runs := 0
	for _, n := range ends {
		runs += n
	}
	return g.rules == colorsort.Ball || slices.Min(ends[:slices.Max(g.counts)]) >= 2 && runs >= 2*len(g.groups)
}

// onLattice reports whether every run of liquid ends just where it should.
func (g *grid) onLattice(result *guess) bool {
	// A boundary is looked for within this many pitches, and compared with the
	// next cell at nextCell.
	const slack, nextCell = 0.1, 0.4
	margin := max(slack, 2/g.pitch)
	for _, group := range result.groups {
		for _, c := range group.cells {
			// The surface of the liquid may be drawn as an ellipse, but a lone cell below
			// it shows the pitch as well.
			if c.level+1 < g.levels && slices.Contains(group.cells, g.cells[c.tube][c.level+1]) ||
				c.level == result.counts[c.tube]-1 && slices.Min(result.boundaries()[:slices.Max(result.counts)]) > 0 {
				continue
			}
			y := c.y - (g.depth(c.level) - g.first) - float64(c.level)*g.pitch
			at := func(pitches float64) lab { return g.across(c.tube, round(y+pitches*g.pitch)).Lab() }
			if c.color.Distance(at(margin)) > max(sameColor, c.color.Distance(at(-nextCell))/2) || c.color.Distance(at(-margin)) < alike-1 {
				return false
			}
		}
	}
	return true
}

// commonRun returns the greatest common divisor of the lengths of all runs.
func commonRun(g *guess) int {
	divisor := 0
	for level, ends := range g.boundaries() {
		for n := level + 1; n > 0 && ends > 0; {
			divisor, n = n, divisor%n
		}
	}
	return divisor
}

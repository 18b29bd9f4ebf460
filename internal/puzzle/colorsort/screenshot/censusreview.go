package screenshot

import (
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// The inspector's answer is doubted if the others have more than these beliefs.
const rivalKind, rivalStyle = 0.35, 0.2

// review completes a guess, and doubts what the checksum cannot see.
func (c *census) review(g *guess) {
	c.questionLast(g)
	c.questionBlots(g)
	g.locate(c.pic, c.layout)
	sureTubes := slices.DeleteFunc(indexes(len(c.tubes)), func(t int) bool { return g.counts[t] < 2 || c.tubes[t].KindBeliefs[model.Open] < sureBelief })
	g.vouched = len(sureTubes) > minTubes && len(g.groups) >= minTubes
	g.onPoles = c.style == model.Poles
	g.rules = map[model.Style]colorsort.Rules{model.Liquid: colorsort.Water, model.Balls: colorsort.Ball}[c.style]
	if 1-c.styleBelief > rivalStyle || c.style == model.Liquid && !c.fillsCorners(g) {
		g.suspect(say.New("screenshot.liquid_or_balls"))
	}
	if g.total() < 2*minHeight {
		g.suspect(say.New("screenshot.too_small"))
	}
	if _, agreed := c.shortfalls(); !agreed {
		g.suspect(say.New("screenshot.unclear_height"))
	}
	if cells := c.likeFreeSpace(g); len(cells) > 0 {
		g.suspect(say.New("screenshot.like_background"), cells...)
	}
	if c.missesLevel(g) {
		g.suspect(say.New("screenshot.unclear_height"))
	}
	if cells := unmarked(g.hidden); len(cells) > 0 {
		g.suspect(say.New("screenshot.maybe_hidden"), cells...)
	}
	if g.partlyUnseen() && !c.countsAreClear(g) {
		g.suspect(say.New("screenshot.free_space"))
	}
	c.reviewPlaces(g)
}

// unmarked returns the hidden cells that lack the mark which most have. The
// inspector can take a grey piece among hidden ones for one more.
func unmarked(hidden []cell) []cell {
	const trace = 0.25 // as a share of the usual ink
	inks := []float64{0}
	for _, c := range hidden {
		inks = append(inks, c.mark.ink)
	}
	usual := vision.Quantile(inks, median)
	return slices.DeleteFunc(slices.Clone(hidden), func(c cell) bool { return c.mark.ink >= trace*usual })
}

// fillsCorners reports whether most cells reach towards both their neighbours
// and the walls, as liquid does and a ball does not.
func (c *census) fillsCorners(g *guess) bool {
	// Shading and gloss change a cell's colour by less than otherColor.
	const upright, otherColor = 0.27, 22
	corners, reached := 0, 0
	for _, shade := range g.groups {
		for _, at := range shade.cells {
			for _, side := range []float64{-1, 1} {
				if corners++; at.color.Distance(c.pic.colorOf(at.x+side*nearWall*c.width, at.y+side*upright*c.pitch, 1, 1).Lab()) < otherColor {
					reached++
				}
			}
		}
	}
	return 2*reached > corners
}

// likeFreeSpace returns the cells of a colour that never lies under another, and
// that looks like free space. Such a colour can pass the checksum, real or not.
func (c *census) likeFreeSpace(g *guess) []cell {
	for _, shade := range g.groups {
		if g.liesUnderAnother(shade) || g.partlyUnseen() && len(shade.cells) < g.height {
			continue
		}
		// The inspector is surer than this of nearly all real cells.
		const usualBelief = 0.8
		doubtful := 0
		for _, at := range shade.cells {
			own := c.tubes[at.tube]
			likeEmpty := func(t int) bool {
				other := c.tubes[t]
				return g.counts[t] <= at.level && at.color.Distance(c.pic.colorOf(other.X, other.Foot-own.Foot+at.y, c.width/4, c.pitch/2).Lab()) < alike
			}
			if own.Spots[at.level].Belief < usualBelief || !g.onPoles && (at.behind < unlike || slices.ContainsFunc(indexes(len(c.tubes)), likeEmpty)) {
				doubtful++
			}
		}
		if 2*doubtful > len(shade.cells) {
			return shade.cells
		}
	}
	return nil
}

// missesLevel reports whether the board's colours go on below the lowest cells, or
// above the highest. A level with one cell of each colour leaves the counts even.
func (c *census) missesLevel(g *guess) bool {
	// The ends of a tube are lit differently, by up to this much.
	const sameInShade = 12
	shadeAt := func(x, y float64) int {
		seen := c.pic.colorOf(x, y, c.width/3, c.pitch/4).Lab()
		return slices.IndexFunc(g.groups, func(o group) bool { return seen.Distance(o.center) < sameInShade })
	}
	for _, direction := range []float64{1, -1} {
		beyond := map[int]bool{}
		for t, n := range g.counts {
			if n == 0 {
				continue
			}
			end := c.tubes[t].Spots[0]
			if direction < 0 {
				end = c.tubes[t].Spots[n-1]
			}
			// The lowest cell of a rounded tube may be a short one.
			for _, pitches := range []float64{0.75, 1} {
				if shade := shadeAt(end.X, end.Y+direction*pitches*c.pitch); shade >= 0 && shade != shadeAt(end.X, end.Y) {
					beyond[shade] = true
				}
			}
		}
		if len(beyond) >= 2 && 2*len(beyond) > len(g.groups) {
			return true
		}
	}
	return false
}

// countsAreClear reports whether a stricter or laxer threshold finds the same cells.
func (c *census) countsAreClear(g *guess) bool {
	const lax, strict = 0.3, 0.7
	return slices.Equal(c.counts(lax), g.counts) && slices.Equal(c.counts(strict), g.counts)
}

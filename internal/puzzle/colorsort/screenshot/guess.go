package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A guess is one complete reading of a picture.
type guess struct {
	pic    *picture
	layout layout
	// counts and sizes have the cells in each tube that was read, and the most
	// that it holds. The commonest size is the height.
	counts, sizes []int
	height        int
	// covered is the number of further tubes, behind covers.
	covered int
	groups  []group
	// shades is set where one shade is several groups, told apart by icons.
	shades  []group
	hidden  []cell
	repeats bool
	// rules is empty for pieces on poles.
	rules   colorsort.Rules
	onPoles bool
	// wholeTops says that the top pieces are too thick to be the upper faces of others.
	wholeTops bool

	// grid is where the cells of tubes were taken from.
	grid    *grid
	lattice lattice
	area    int // of one tube, in pixels of the screenshot

	// balanced says that the checksum holds.
	balanced bool
	// contested says that another lattice passed every check too.
	contested bool
	// cropped says that the edge of the picture cuts a tube that was read.
	cropped bool
	// spoilt says that the model saw a tube that is partly covered or cut off, and
	// surelySpoilt that it is sure of that.
	spoilt, surelySpoilt bool
	// vouched says that the model is sure of several tubes, whatever their colours.
	vouched bool
	// maybeForSale says that the last tube is empty, and has some trace of a sign or a faint rim.
	maybeForSale bool
	// tiny says that the tubes are the size of letters or icons.
	tiny bool
	// cellDoubt is about the contents, and tubeDoubt about the set of tubes.
	cellDoubt, tubeDoubt say.Text
	suspects             []cell
}

// locate records where the guess was made.
func (g *guess) locate(pic *picture, l layout) {
	g.pic, g.layout = pic, l
	g.area, g.tiny = int(l.width*l.height)*pic.factor*pic.factor, l.height < tinyShare*float64(max(pic.W, pic.H))
}

func (g *guess) sure() bool { return g.cellDoubt.IsZero() && g.tubeDoubt.IsZero() }

// suspect records a doubt about the contents, unless there is one already.
func (g *guess) suspect(doubt say.Text, cells ...cell) {
	if g.cellDoubt.IsZero() {
		g.cellDoubt, g.suspects = doubt, cells
	}
}

// total returns the number of cells in the tubes that were read.
func (g *guess) total() int { return sum(g.counts) }

func (g *guess) free() int { return sum(g.sizes) - g.total() }

// tubes returns the number of tubes, those that were not read included.
func (g *guess) tubes() int { return sum(g.layout.rowLengths()) }

// spareTubes returns how many tubes would be empty once the board is solved.
func (g *guess) spareTubes() int { return len(g.counts) - g.total()/g.height }

// partlyUnseen reports whether some cells are hidden or behind a cover.
func (g *guess) partlyUnseen() bool { return len(g.hidden) > 0 || g.covered > 0 }

// weakChecksum reports whether wrong groups could pass the checksum: it sets no
// number of groups if cells are unseen, or if portions differ.
func (g *guess) weakChecksum() bool {
	return g.partlyUnseen() || !all(g.groups, func(c group) bool { return len(c.cells) == g.height })
}

// distinctShades returns the groups as colour alone tells them apart.
func (g *guess) distinctShades() []group {
	if g.shades != nil {
		return g.shades
	}
	return g.groups
}

const (
	// greyChroma is the most that text, glass and shadows have.
	greyChroma = 10
	// A colour stands out from free space by standsOut, and its cells lie within
	// tightGroup of their centre.
	standsOut, tightGroup = 12, 4
	// smallestBoard is the fewest cells whose counts are not easily chance.
	smallestBoard = 8
	// fewTubes is the most that a first level has.
	fewTubes = 5
)

// boardLike reports whether g is worth showing to someone. Text and icons can
// pass for tubes, but not for tubes in order with colours that come in sets.
func (g *guess) boardLike() bool {
	if len(g.groups)+min(len(g.hidden), 1) < 2 {
		return false
	}
	sets := min(len(g.hidden), 1)
	for _, c := range g.groups {
		if g.supports(c) && c.center.Chroma() > greyChroma {
			sets++
		}
	}
	switch {
	case g.sure(), g.vouched && g.free() > 0:
		return true
	case g.balanced && g.tubeDoubt.IsZero():
		return sets >= 1
	case g.tiny:
		return false
	case g.tubeDoubt.IsZero():
		return sets >= 2 && 2*g.support() >= g.total()
	}
	firstLevel := sets == 2 && g.balanced && g.total() >= smallestBoard && len(g.counts) <= fewTubes
	return (sets >= 3 || firstLevel) && 3*g.support() >= 2*g.total()
}

// colorful reports whether g has tubes of several solid colours, as even a part
// of a board has.
func (g *guess) colorful() bool {
	cells, colors := 0, 0
	for _, c := range g.groups {
		if c.isSolid() && c.center.Chroma() > greyChroma && len(c.cells) > 1 {
			cells, colors = cells+len(c.cells), colors+1
		}
	}
	return !g.tiny && colors >= minTubes && 2*cells >= g.total()
}

// supports reports whether a colour occurs about as often as it should.
func (g *guess) supports(c group) bool {
	if g.balanced && g.cellDoubt.IsZero() {
		return true
	}
	n := len(c.cells)
	return (abs(n-g.height) <= 1 || n%g.height == 0 && g.free() == 0 || g.partlyUnseen() && n < g.height) && c.isSolid()
}

// isSolid reports whether the group looks like a colour of a game: uniform, and
// plainly not free space.
func (g group) isSolid() bool {
	return g.radius() < tightGroup && slices.ContainsFunc(g.cells, func(c cell) bool { return min(c.behind, c.above) > standsOut })
}

// support returns the number of cells that speak for the guess.
func (g *guess) support() int {
	n := len(g.hidden)
	for _, c := range g.groups {
		if g.supports(c) {
			n += len(c.cells)
		}
	}
	return n
}

// ignores reports whether g leaves out cells that an earlier guess saw well.
// Among many guesses, one may pass the checksum just by leaving out a mistake.
func (g *guess) ignores(earlier *guess) bool {
	// Pitches this near divide the tubes into the same cells.
	const samePitch = 0.15
	if earlier.balanced {
		// Two guesses with the same cells may group them differently. If some are
		// hidden, the checksum passes both, so the later has no claim to be better.
		regrouped := len(g.hidden) > 0 && len(g.hidden) == len(earlier.hidden) && g.total() == earlier.total() && len(g.groups) != len(earlier.groups)
		return regrouped || 4*len(g.hidden) < 3*len(earlier.hidden)
	}
	sameCells := math.Abs(g.lattice.pitch/earlier.lattice.pitch-1) < samePitch || g.height == earlier.height
	return g.balanced && sameCells && len(g.hidden) == len(earlier.hidden) && g.total() < earlier.support()
}

// rivals reports whether g, although in doubt, finds another height that fits
// as well as that of a sure guess with few boundaries to go by.
func (g *guess) rivals(sure *guess) bool {
	// A much finer lattice has an unfair lead, since small cells are always more
	// uniform. It must fit this many times better to be free of rivals.
	const finerLead = 8
	if !g.balanced || g.cellDoubt.IsZero() || !sure.cellDoubt.IsZero() || sure.pinned() {
		return false
	}
	worse := g.lattice.cost / sure.lattice.cost
	return abs(g.height-sure.height) == 1 && worse < chanceGain || sure.height > g.height+2 && worse < finerLead
}

// beats reports whether g is a better account of the picture than other, which
// may be nil.
func (g *guess) beats(other *guess) bool {
	switch {
	case other == nil:
		return true
	case g.boardLike() != other.boardLike():
		return g.boardLike()
	case g.onPoles != other.onPoles:
		// Full stacks can pass for tubes, and a streak of gloss for a bare pole. But a
		// pole is not a full stack's outline with nothing inside.
		if g.onPoles && other.balanced && other.tubeDoubt.IsZero() && other.grid.hasClearTube(other.counts) {
			return false
		}
		return g.sure() || g.merit() > other.merit()
	case other.dwarfs(g.area):
		return false
	case g.sure() && other.boardLike() && (g.tubes() < other.tubes() || g.tubes() == other.tubes() && !other.tubeDoubt.IsZero() && !g.onPoles && g.covered <= other.covered):
		// The other saw more tubes, or signs of one more. That g missed those too
		// makes it sure, but no better.
		return false
	case g.ignores(other) && g.tubes() <= other.tubes():
		return false
	case g.sure() && 4*g.tubes() >= 3*other.tubes():
		return true
	}
	return g.merit() > other.merit()
}

// dwarfs reports whether g is a board beside which tubes of some area are too
// small to be another reading. An advert may show a small board that is easier
// to read.
func (g *guess) dwarfs(area int) bool { return 2*area < g.area && g.boardLike() }

// merit ranks unsure guesses. Its unit is one tubeful of cells in a sound colour.
func (g *guess) merit() float64 {
	const (
		forBalance, forLayout = 1.5, 0.5
		// Every board has a tube's worth of free space.
		againstNoRoom = 2
	)
	merit := float64(2*g.support()-g.total())/float64(g.height) + float64(g.covered)
	if g.balanced {
		merit += forBalance
	}
	if g.free() < g.height-1 {
		merit -= againstNoRoom
	}
	if g.tubeDoubt.IsZero() {
		merit += forLayout
	}
	return merit
}

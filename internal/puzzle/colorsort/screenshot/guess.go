package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A guess is one complete reading of a picture.
type guess struct {
	counts  []int // cells in each tube
	height  int
	groups  []group
	hidden  []cell
	rules   colorsort.Rules
	rows    []int
	lattice lattice
	area    int // of one tube, in pixels of the screenshot

	// balanced says that the checksum holds.
	balanced bool
	// contested says that another lattice passed every check too.
	contested bool
	// tiny says that the tubes are the size of letters or icons.
	tiny bool
	// cellDoubt is about the contents, and tubeDoubt about the set of tubes.
	cellDoubt, tubeDoubt say.Text
	suspects             []cell
}

func (g *guess) sure() bool { return g.cellDoubt.IsZero() && g.tubeDoubt.IsZero() }

// suspect records a doubt about the contents, unless there is one already.
func (g *guess) suspect(doubt say.Text, cells ...cell) {
	if g.cellDoubt.IsZero() {
		g.cellDoubt, g.suspects = doubt, cells
	}
}

func (g *guess) total() int {
	n := 0
	for _, count := range g.counts {
		n += count
	}
	return n
}

// boardLike reports whether g is worth showing to someone. Text and icons can
// pass for tubes, but not for tubes in order with colours that come in sets.
func (g *guess) boardLike() bool {
	if len(g.groups)+min(len(g.hidden), 1) < 2 {
		return false
	}
	sets := min(len(g.hidden), 1)
	for _, c := range g.groups {
		if g.supports(c) && c.center.Chroma() > 10 {
			sets++
		}
	}
	switch {
	case g.sure():
		return true
	case g.balanced && g.tubeDoubt.IsZero():
		return sets >= 1
	case g.tiny:
		return false
	case g.tubeDoubt.IsZero():
		return sets >= 2 && 2*g.support() >= g.total()
	}
	return (sets >= 3 || sets == 2 && g.balanced && g.total() >= 8 && len(g.counts) <= 5) && 3*g.support() >= 2*g.total()
}

// supports reports whether a colour occurs about as often as it should.
func (g *guess) supports(c group) bool {
	n := len(c.cells)
	if g.balanced && g.cellDoubt.IsZero() {
		return true
	}
	standsOut := slices.ContainsFunc(c.cells, func(c cell) bool { return min(c.behind, c.above) > 12 })
	return (abs(n-g.height) <= 1 || len(g.hidden) > 0 && n < g.height) && c.radius() < 4 && standsOut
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
	if earlier.balanced {
		// With cells hidden, no checksum could settle a dispute about shades.
		disputed := len(g.hidden) > 0 && len(g.hidden) == len(earlier.hidden) && g.total() == earlier.total() && len(g.groups) != len(earlier.groups)
		return disputed || 4*len(g.hidden) < 3*len(earlier.hidden)
	}
	sameCells := math.Abs(g.lattice.pitch/earlier.lattice.pitch-1) < 0.15 || g.height == earlier.height
	return g.balanced && sameCells && len(g.hidden) == len(earlier.hidden) && g.total() < earlier.support()
}

// rivals reports whether g, although in doubt, finds another height that fits
// as well as that of a sure guess with few boundaries to go by.
func (g *guess) rivals(sure *guess) bool {
	if !g.balanced || g.cellDoubt.IsZero() || !sure.cellDoubt.IsZero() || sure.pinned() {
		return false
	}
	worse := g.lattice.cost / sure.lattice.cost
	return abs(g.height-sure.height) == 1 && worse < 1.4 || sure.height > g.height+2 && worse < 8
}

// beats reports whether g is a better account of the picture than other, which
// may be nil.
func (g *guess) beats(other *guess) bool {
	switch {
	case other == nil:
		return true
	case g.boardLike() != other.boardLike():
		return g.boardLike()
	case 2*g.area < other.area && other.boardLike():
		// An advertisement may show a small board that is easier to read.
		return false
	case g.sure() && other.boardLike() && (len(g.counts) < len(other.counts) || len(g.counts) == len(other.counts) && !other.tubeDoubt.IsZero()):
		// Overlooking what cast doubt on the tubes does not remove the doubt.
		return false
	case g.ignores(other) && len(g.counts) <= len(other.counts):
		return false
	case g.sure() && 4*len(g.counts) >= 3*len(other.counts):
		return true
	}
	return g.merit() > other.merit()
}

func (g *guess) merit() float64 {
	merit := float64(2*g.support()-g.total()) / float64(g.height)
	if g.balanced {
		merit += 1.5
	}
	if free := g.height*len(g.counts) - g.total(); free < g.height-1 {
		merit -= 2 // every board has a tube's worth of free space
	}
	if g.tubeDoubt.IsZero() {
		merit += 0.5
	}
	return merit
}

func (g *guess) reading() reading {
	r := reading{
		Draft:  colorsort.Draft{Height: g.height, Rules: g.rules, Tubes: make([]colorsort.Tube, len(g.counts))},
		Colors: map[string][3]uint8{},
		Rows:   g.rows,
		Doubt:  g.tubeDoubt,
	}
	for t, n := range g.counts {
		r.Draft.Tubes[t].Colors = slices.Repeat([]string{colorsort.Hidden}, n)
	}
	shades := make([]rgb, len(g.groups))
	for i, group := range g.groups {
		shades[i] = group.rgb()
	}
	for i, name := range vision.NameColors(shades) {
		r.Colors[name] = shades[i]
		for _, c := range g.groups[i].cells {
			r.Draft.Tubes[c.tube].Colors[g.counts[c.tube]-1-c.level] = name
		}
	}
	if r.Doubt.IsZero() {
		r.Doubt = g.cellDoubt
	}
	for _, c := range g.suspects {
		r.Draft.Suspects = append(r.Draft.Suspects, colorsort.Cell{Tube: c.tube, Level: c.level})
	}
	if r.Doubt.IsZero() {
		board, err := colorsort.New(r.Draft)
		if err != nil {
			r.Doubt = say.New("screenshot.invalid")
		}
		r.Board = board
	}
	return r
}

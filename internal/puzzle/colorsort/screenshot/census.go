package screenshot

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// A census takes the colours at the spots that a survey found, and counts them.
type census struct {
	*survey
	levels
	layout layout
	// tubes are the reports whose cells are read, in reading order, with a spot
	// for each level.
	tubes   []model.Report
	covered int

	style       model.Style
	styleBelief float64
}

// askModel returns the model's best reading of a picture, or nil.
func askModel(ctx context.Context, photo *vision.Photo) *guess {
	if s := newSurvey(ctx, photo); s != nil {
		return s.read()
	}
	return nil
}

func (s *survey) read() *guess {
	c := newCensus(s)
	if c == nil {
		return nil
	}
	best := c.count(c.counts(even))
	// The inspector may see cells in tinted glass or on a bolt's thread, and may miss
	// dim ones. A full checksum can tell, but a weak one would pass almost anything.
	for _, counts := range c.otherCounts() {
		if best == nil || best.balanced {
			break
		}
		if g := c.count(counts); g != nil && g.balanced && !g.partlyUnseen() && !g.repeats && len(g.groups) >= best.colorsSeen() && c.onlyGlassLeftOut(counts) {
			best = g
		}
	}
	if best != nil {
		c.review(best)
	}
	return best
}

// counts returns the number of cells in each tube, if one needs so much belief.
func (c *census) counts(threshold float64) []int {
	counts := make([]int, len(c.tubes))
	for t, r := range c.tubes {
		counts[t] = len(filled(r.Spots, threshold))
	}
	return counts
}

// otherCounts returns the next likeliest ways to fill the tubes: at stricter and
// laxer thresholds, and as at the start of a level, when each is full or empty.
func (c *census) otherCounts() [][]int {
	likeliest := c.counts(even)
	full, fresh := vision.Quantile(slices.Clone(likeliest), median), slices.Clone(likeliest)
	for t, n := range likeliest {
		if abs(n-full) == 1 && full <= len(c.tubes[t].Spots) {
			fresh[t] = full
		} else if n == 1 {
			fresh[t] = 0
		}
	}
	// Tinted glass gets high beliefs too, so there are more strict thresholds than lax ones.
	const lax, strict, stricter, strictest = 0.25, 0.8, 0.93, 0.98
	ways := [][]int{likeliest}
	for _, counts := range [][]int{c.counts(strict), c.counts(lax), c.counts(stricter), fresh, c.counts(strictest)} {
		if !slices.ContainsFunc(ways, func(known []int) bool { return slices.Equal(known, counts) }) {
			ways = append(ways, counts)
		}
	}
	return ways[1:]
}

// onlyGlassLeftOut reports whether the tubes that counts empties look like the other
// empty ones, or like the background. A finished tube can be left out unnoticed by the checksum.
func (c *census) onlyGlassLeftOut(counts []int) bool {
	// A tint, or a background that changes, makes empty tubes differ by less than this.
	const tint = 25
	for t, n := range c.counts(even) {
		if n < 2 || counts[t] > 0 {
			continue
		}
		own, likeOther := c.cellAt(t, 1, wholeCell), false
		for other, r := range c.tubes {
			seen := c.pic.colorOf(r.X, r.Foot-c.tubes[t].Foot+own.y, c.width/4, c.pitch/2).Lab()
			likeOther = likeOther || other != t && counts[other] == 0 && own.color.Distance(seen) < tint
		}
		if !likeOther && own.behind > tint {
			return false
		}
	}
	return true
}

// colorsSeen returns how many colours an unbalanced guess has under other colours.
// Those are no tinted glass, so a better guess must have as many.
func (g *guess) colorsSeen() int {
	seen := 0
	for _, shade := range g.groups {
		if 2*len(shade.cells) > g.height && g.liesUnderAnother(shade) {
			seen++
		}
	}
	return seen
}

func (g *guess) liesUnderAnother(shade group) bool {
	return slices.ContainsFunc(shade.cells, func(lower cell) bool {
		return lower.level < g.counts[lower.tube]-1 && all(shade.cells, func(other cell) bool { return other.tube != lower.tube || other.level != lower.level+1 })
	})
}

// newCensus returns nil if the survey has no cells.
func newCensus(s *survey) *census {
	found, ok := findLevels(s.reports)
	if !ok {
		return nil
	}
	c := &census{survey: s, levels: found, layout: s.layout()}
	for _, row := range c.layout.rows {
		for i := range row {
			c.settle(&row[i], s.reports[row[i].tube])
		}
	}
	var votes [len(model.Report{}.StyleBeliefs)]float64
	total := 0.0
	for _, r := range c.tubes {
		for style, belief := range r.StyleBeliefs {
			vote := belief * float64(len(r.Spots))
			votes[style], total = votes[style]+vote, total+vote
		}
	}
	if total == 0 {
		return nil
	}
	c.style = model.Style(slices.Index(votes[:], slices.Max(votes[:])))
	c.styleBelief = votes[c.style] / total
	return c
}

// likelyMarked is above the belief in an obstacle that icons and shadows give.
const likelyMarked = 0.7

// settle records at a place what the report says of it.
func (c *census) settle(p *place, r model.Report) {
	// A badge and a sliver below a hem are sampled over these shares of a width.
	const patch, sliver = 0.12, 0.03
	sample := func(at *model.Spot, height float64) *rgb {
		if at == nil {
			return nil
		}
		return new(c.pic.colorOf(at.X-halfway, at.Y-halfway, patch*c.width, height*c.width))
	}
	switch p.tube, r.Spots = noTube, c.align(r); {
	case r.Kind == model.Covered:
		p.cover = &cover{badge: sample(r.Badge, patch), peep: sample(r.Peep, sliver)}
		c.covered++
	case r.Kind == model.Unbought && len(filled(r.Spots, even)) <= 1:
		// A padlock or a faded base can pass for one cell.
		p.unbought = true
	default:
		p.tube, p.unnamed = len(c.tubes), r.KindBeliefs[model.Marked] > likelyMarked || r.Kind == model.Unbought
		c.tubes = append(c.tubes, r)
	}
}

// count sorts so many cells of each tube into colours, with the first sampler
// that raises no doubt. It returns nil if there are too few.
func (c *census) count(counts []int) *guess {
	var best *guess
	for _, how := range []sampler{wholeCell, rimOfCell, blendOfCell, inkOfCell} {
		s := c.stock(counts, how)
		g := s.tally(c.splitHidden(s))
		if g == nil {
			return best
		}
		if cells := outliers(g.distinctShades()); len(cells) > 0 {
			g.suspect(say.New("screenshot.close_shades"), cells...)
		}
		if best != nil && g.weakChecksum() && (how == inkOfCell || len(g.hidden) != len(best.hidden)) {
			continue // a weak checksum would pass a sampler that sees too little
		}
		if g.weakChecksum() {
			g.reviewColors()
		}
		if g.cellDoubt.IsZero() {
			return g
		}
		if best == nil || g.balanced && !best.balanced {
			best = g
		}
	}
	return best
}

func (c *census) stock(counts []int, how sampler) stock {
	s := stock{pic: c.pic, counts: counts, covered: c.covered, cellSize: min(c.pitch, c.width)}
	s.shortfalls, _ = c.shortfalls()
	for t, n := range counts {
		for level := range n {
			s.cells = append(s.cells, c.cellAt(t, level, how))
		}
	}
	// The top cell's middle may be this many pitches below the rim.
	const leastDepth = 0.3
	tallest, _ := c.tallest()
	s.room = min(max(1+int((tallest-c.first)/c.pitch-leastDepth), s.fullest()), maxLevels)
	return s
}

func (c *census) cellAt(t, level int, how sampler) cell {
	// A sample reaches these shares of a pitch up and down, and of a width aside on a pole.
	const inTube, onPole, acrossPole = 0.3, 0.22, 0.3
	at := c.tubes[t].Spots[level]
	// The model's coordinates are of pixels' corners, and a cell's of their middles.
	found := cell{tube: t, level: level, x: at.X - halfway, y: at.Y - halfway}
	across, upright := min(insideWalls*c.width, insideBall*c.pitch), inTube*min(c.pitch, c.width)
	if c.style == model.Poles {
		across, upright = acrossPole*c.width, onPole*c.pitch
	}
	found.rgb = c.pic.sampleEllipse(found.x, found.y, across, upright, how)
	found.color = found.rgb.Lab()
	found.mark = c.pic.findMark(found, c.width, c.pitch)
	found.behind = found.color.Distance(c.pic.colorOf(found.x+c.layout.spacing(nil)/2, found.y, 1, c.pitch).Lab())
	found.above = found.behind
	return found
}

// splitHidden separates the cells that show a question mark from the others.
// Hidden cells are all alike, so those of one colour and mark vote together.
func (c *census) splitHidden(s stock) (shown, hidden []cell) {
	_, byShape := splitHidden(s.cells, s.counts)
	beliefs := make([]float64, len(s.cells))
	for i, at := range s.cells {
		beliefs[i] = c.tubes[at.tube].Spots[at.level].HiddenBelief
		if slices.Contains(byShape, at) {
			beliefs[i] = (1 + beliefs[i]) / 2
		}
	}
	for _, a := range s.cells {
		var total, votes float64
		for i, b := range s.cells {
			if a == b || a.color.Distance(b.color) < sameCover && min(a.mark.ink, b.mark.ink) >= max(a.mark.ink, b.mark.ink)/3 {
				total, votes = total+beliefs[i], votes+1
			}
		}
		if total > even*votes {
			hidden = append(hidden, a)
		} else {
			shown = append(shown, a)
		}
	}
	return shown, hidden
}

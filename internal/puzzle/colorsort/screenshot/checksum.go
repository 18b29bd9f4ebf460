package screenshot

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

const (
	minHeight = 3
	// A hidden cell is never a vivid one, and dullChroma is well above any seen.
	dullChroma = 25
	// clearQuery is a correlation with "?" that few icons reach.
	clearQuery = 0.7
	// Without the checksum, colours count as two only if they are distinctShades
	// apart, and clearSeparation times further than their own cells are.
	distinctShades, clearSeparation = 7, 2.2
	// spareColors is how many more groups than tubes a miscount may show.
	spareColors = 3
)

// A stock is the cells of one way to read a board, before they are sorted into
// colours. Tubes and poles are counted alike.
type stock struct {
	pic *picture
	// counts has the number of cells in each tube, and cells lists them.
	counts []int
	cells  []cell
	// shortfalls has how many cells each tube holds fewer than the tallest.
	shortfalls []int
	// covered is the number of further tubes behind covers, taken to be full.
	covered int
	// room is the most cells that the tallest tube could hold.
	room int
	// cellSize is in pixels.
	cellSize float64
}

// count sorts the cells into colours and applies the checksum. It returns nil
// if there is too little to count.
func (s stock) count() *guess {
	shown, hidden := splitHidden(s.cells, s.counts)
	if len(hidden) > 0 && len(hidden) <= maxLevels && s.covered == 0 {
		// So few marks may be one colour's icon, or a glint.
		plain := s.tally(s.cells, nil)
		if plain != nil && plain.balanced && !plain.repeats && !onlyMarked(hidden, shown, plain.height) {
			if len(hidden) == plain.height && hidden[0].color.Chroma() < dullChroma && hidden[0].mark.query > clearQuery {
				plain.suspect(say.New("screenshot.maybe_hidden"), hidden...)
			}
			return plain
		}
	}
	return s.tally(shown, hidden)
}

// onlyMarked reports whether the hidden cells could be a whole colour, and few
// other cells have any mark.
func onlyMarked(hidden, shown []cell, height int) bool {
	marked := countIf(shown, func(c cell) bool { return c.mark.ink > hidden[0].mark.ink/2 })
	return len(hidden) == height && 4*marked < len(shown)
}

// fullest returns the least that the tallest tube must hold.
func (s stock) fullest() int {
	most := minHeight
	for t, n := range s.counts {
		most = max(most, n+s.shortfalls[t])
	}
	return most
}

// unsorted returns a guess with no colours yet, whose tallest tube holds so many.
func (s stock) unsorted(tallest int, hidden []cell) *guess {
	g := &guess{counts: s.counts, hidden: hidden, covered: s.covered}
	for _, shortfall := range s.shortfalls {
		g.sizes = append(g.sizes, max(tallest-shortfall, 1))
	}
	g.height = slices.MaxFunc(g.sizes, func(a, b int) int {
		return cmp.Or(occurrences(g.sizes, a)-occurrences(g.sizes, b), a-b)
	})
	return g
}

// tally finds the height at which the cells balance, if there is one.
func (s stock) tally(shown, hidden []cell) *guess {
	if len(shown) < 2 {
		return nil
	}
	colors, fullest := newTree(shown), s.fullest()
	var result *guess
	// The fullest tube need not be full.
	for tallest := fullest; tallest <= s.room; tallest++ {
		switch g := s.unsorted(tallest, hidden); {
		case g.free() == 0 || !s.balance(g, colors):
		case result == nil:
			result = g
		case result.repeats && !g.repeats:
			// Eight cells of each colour in tubes with room for eight.
			g.suspect(say.New("screenshot.unclear_height"))
			result = g
		case 2*occurrences(s.counts, fullest) <= result.total()/fullest:
			result.suspect(say.New("screenshot.hidden_height"))
		}
	}
	if result == nil {
		return s.miscount(colors, hidden)
	}
	// Only the checksum can tell very near shades from noise.
	cells, gap := closestPair(result.groups)
	if result.weakChecksum() && (gap < distinctShades || colors.Separation(len(result.groups)) < clearSeparation) {
		result.suspect(say.New("screenshot.close_shades"), cells...)
	}
	return result
}

// balance groups the cells shown, and reports whether every colour can then
// fill whole tubes. The checksum sets the number of groups but never moves a
// cell, so it stays a real check.
func (s stock) balance(g *guess, colors tree) bool {
	tubefuls := g.total()/g.height + g.covered
	whole := g.total()%g.height == 0 && tubefuls >= 2 && g.height >= minHeight
	fits := func(c group) bool { return len(c.cells) <= g.height }
	switch {
	case whole && g.partlyUnseen():
		g.groups = colors.cut(colors.Natural(tubefuls))
		g.balanced = all(g.groups, fits)
	case whole:
		g.groups = colors.cut(tubefuls)
		g.balanced = all(g.groups, fits)
		if !g.balanced || len(outliers(g.groups)) > 0 {
			s.balanceAlike(g, colors)
		}
	}
	if !g.balanced && !g.partlyUnseen() && slices.Min(g.sizes) != slices.Max(g.sizes) {
		g.groups = colors.cut(colors.Natural(len(g.sizes)))
		g.balanced = eachFillsATube(g.groups, g.sizes)
	}
	return g.balanced
}

// balanceAlike regroups a board on which one shade fills several tubes: either
// icons tell its colours apart, or the game repeats a colour.
func (s stock) balanceAlike(g *guess, colors tree) {
	for k := g.total()/g.height - 1; k >= 2; k-- {
		shades := colors.cut(k)
		if !all(shades, func(c group) bool { return len(c.cells)%g.height == 0 }) || len(outliers(shades)) > 0 {
			continue
		}
		var groups []group
		repeats := false
		for _, shade := range shades {
			parts, ok := s.splitByIcon(shade, g.height)
			if !ok || len(parts) == 1 && len(shade.cells) > g.height && !shade.isOneColor(s.counts) {
				return
			}
			groups, repeats = append(groups, parts...), repeats || len(parts[0].cells) > g.height
		}
		g.groups, g.shades, g.repeats, g.balanced = groups, shades, repeats, true
		return
	}
}

// eachFillsATube reports whether every colour has a tube of its own size. A
// single cell is no colour, but something drawn in a one-cell tube.
func eachFillsATube(groups []group, sizes []int) bool {
	sizes = slices.Clone(sizes)
	for _, c := range groups {
		i := slices.Index(sizes, len(c.cells))
		if i < 0 || len(c.cells) == 1 {
			return false
		}
		sizes[i] = 0
	}
	return true
}

// miscount is the guess for a stock that fails the checksum.
func (s stock) miscount(colors tree, hidden []cell) *guess {
	groups := colors.cut(colors.Natural(len(s.counts) + spareColors))
	var portions []int
	for _, c := range groups {
		portions = append(portions, len(c.cells))
	}
	tallest := s.fullest()
	if usual := vision.Quantile(portions, median); usual > tallest && usual <= s.room {
		tallest = usual
	}
	result := s.unsorted(tallest, hidden)
	result.groups = groups
	var wrong []cell
	for _, c := range groups {
		if n := len(c.cells); n > result.height || n < result.height && !result.partlyUnseen() {
			wrong = append(wrong, c.cells...)
		}
	}
	result.suspect(say.New("screenshot.miscount", "Height", result.height), wrong...)
	return result
}

func closestPair(groups []group) (cells []cell, least float64) {
	least = math.Inf(1)
	for i, a := range groups {
		for _, b := range groups[:i] {
			if d := a.center.Distance(b.center); d < least {
				cells, least = slices.Concat(a.cells, b.cells), d
			}
		}
	}
	return cells, least
}

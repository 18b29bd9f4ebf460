package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

const minHeight = 3

// count sorts the cells of a fill into colours and applies the checksum.
func (g *grid) count(f fill) *guess {
	var cells []cell
	for t, n := range f.counts {
		cells = append(cells, g.cells[t][:n]...)
	}
	shown, hidden := splitHidden(cells, f.counts)
	if len(hidden) > 0 && len(hidden) <= maxLevels {
		// So few marks may be one colour's icon, or a glint.
		plain := g.tally(f, cells, nil)
		if plain != nil && plain.balanced && !onlyMarked(hidden, shown, plain.height) {
			if len(hidden) == plain.height && hidden[0].color.Chroma() < 25 && hidden[0].mark.query > 0.7 {
				plain.suspect(say.New("screenshot.maybe_hidden"), hidden...)
			}
			return plain
		}
	}
	return g.tally(f, shown, hidden)
}

// onlyMarked reports whether the hidden cells could be a whole colour, and few
// other cells have any mark.
func onlyMarked(hidden, shown []cell, height int) bool {
	marked := 0
	for _, c := range shown {
		if c.mark.ink > hidden[0].mark.ink/2 {
			marked++
		}
	}
	return len(hidden) == height && 4*marked < len(shown)
}

// tally finds the height at which the cells balance, if there is one.
func (g *grid) tally(f fill, shown, hidden []cell) *guess {
	if len(shown) < 2 {
		return nil
	}
	total := len(shown) + len(hidden)
	colors := newTree(shown)
	fullest := max(slices.Max(f.counts), minHeight)
	// The fullest tube need not be full.
	room := min(1+int(g.first/g.pitch+0.1), maxLevels)
	var result *guess
	for height := fullest; height <= room; height++ {
		groups, ok := balance(colors, total, height)
		switch {
		case !ok || total >= height*len(f.counts):
		case result == nil:
			result = &guess{lattice: g.lattice, counts: f.counts, height: height, groups: groups, hidden: hidden, balanced: true}
		case 2*occurrences(f.counts, fullest) <= total/fullest:
			result.suspect(say.New("screenshot.hidden_height"))
		}
	}
	if result == nil {
		return g.miscount(f, colors, hidden, fullest, room)
	}
	// Only the checksum can tell very near shades from noise.
	if cells, gap := closestPair(result.groups); len(hidden) > 0 && (gap < 7 || colors.Separation(len(result.groups)) < 2.2) {
		result.suspect(say.New("screenshot.close_shades"), cells...)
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
		k = colors.Natural(k)
	}
	groups := colors.cut(k)
	return groups, !slices.ContainsFunc(groups, func(g group) bool { return len(g.cells) > height })
}

// miscount is the guess for a fill that fails the checksum.
func (g *grid) miscount(f fill, colors tree, hidden []cell, fullest, room int) *guess {
	result := &guess{lattice: g.lattice, counts: f.counts, height: fullest, hidden: hidden, groups: colors.cut(colors.Natural(len(f.counts) + 3))}
	var sizes []int
	for _, group := range result.groups {
		sizes = append(sizes, len(group.cells))
	}
	if usual := vision.Quantile(sizes, 0.5); usual > fullest && usual <= room {
		result.height = usual
	}
	var wrong []cell
	for _, group := range result.groups {
		n := len(group.cells)
		if n > result.height || n < result.height && len(hidden) == 0 {
			wrong = append(wrong, group.cells...)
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

package colorsort

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/internal/lexicon"
)

// padded returns the listing with free slots added to tubes that leave them
// out. If no more tubes are short than cells are missing, the writer miscounted
// instead, and so too if each colour would fill several of the tubes as written.
// The height is the one that the text gives, if it gives one.
func (l listing) padded(said int) listing {
	c := takeCensus(l.Tubes)
	height := l.Height
	if _, lack := c.balance(height); len(c.colors) > 0 && (c.hidden == 0 || lack > c.hidden) {
		counts := make([]int, len(c.colors))
		for i, color := range c.colors {
			counts[i] = color.count
		}
		slices.Sort(counts)
		height = counts[len(counts)/2]
	}
	if c.hidden > 0 || l.Repeats {
		height = 0
		for t, n := range l.slots {
			if l.Tubes[t].Size == 0 {
				height = max(height, n)
			}
		}
	}
	height = cmp.Or(said, height)
	if height < minHeight || said == 0 && len(l.unevenTubes()) == 0 && (l.Height < minHeight || height%l.Height == 0 || !c.addsUp(height)) {
		return l
	}
	slots, short, added := slices.Clone(l.slots), 0, 0
	for t, tube := range l.Tubes {
		if n := len(tube.Colors); n > 0 && n == slots[t] && n < height && tube.Size == 0 {
			slots[t] = height
			short++
			added += height - n
		}
	}
	if missing := (height - c.cells%height) % height; short <= missing && !l.hasSizes() || short == 0 {
		return l
	}
	// Mostly air and no full tube: more likely the cells were cut up wrongly.
	// Hidden cells make nearly any cut add up, so they allow less air.
	if slices.Max(l.slots) == 1 && height > minHeight || said == 0 && (added > c.cells && slices.Max(l.slots) < height || c.hidden > 0 && added > max(c.cells/2, 2*height)) {
		return l
	}
	l.slots, l.Height, l.added = slots, height, added
	return l
}

func (l listing) hasSizes() bool {
	return slices.ContainsFunc(l.Tubes, func(t Tube) bool { return t.Size != 0 })
}

// misfit says how far the listing is from adding up: zero if it does, a little
// for a slip or two, and one for text that is no board.
func (l listing) misfit() float64 {
	c := takeCensus(l.Tubes)
	if l.Height < minHeight || c.cells == 0 || len(l.Tubes) < 2 {
		return 1
	}
	if l.Repeats || l.hasSizes() {
		return l.portionMisfit(c)
	}
	off := 0
	_, lack := c.balance(l.Height)
	for _, color := range c.colors {
		if color.count > l.Height || lack > c.hidden {
			// A stray name is one slip, however much it lacks.
			off += min(max(color.count-l.Height, l.Height-color.count), color.count)
		}
	}
	for _, t := range l.unevenTubes() {
		off += min(max(l.slots[t]-l.Height, l.Height-l.slots[t]), l.slots[t])
	}
	if off == 0 && c.cells%l.Height != 0 {
		off = 1
	}
	return min(float64(off)/float64(c.cells), 1)
}

// resemblesABoard tells a board with slips from prose or a list of moves, whose
// letters and numbers also come about as often as one another. A board has room to
// pour, or colours by name, or else tubes of some height that most names fill exactly.
func (l listing) resemblesABoard() bool {
	c, named, exact := takeCensus(l.Tubes), 0, 0
	for _, color := range c.colors {
		if _, isColor := lexicon.HueOf(color.name); isColor {
			named += color.count
		}
		if color.count == l.Height {
			exact += color.count
		}
	}
	hasRoom := slices.ContainsFunc(l.Tubes, func(t Tube) bool { return len(t.Colors) == 0 })
	return hasRoom || 2*(named+c.hidden) > c.cells || l.Height > minHeight && 3*exact >= c.cells
}

// portionMisfit is misfit where colours need not fill one tube of the board's
// height. It counts each fault as a slip.
func (l listing) portionMisfit(c census) float64 {
	faults, _ := l.portionFaults(c)
	return min(float64(2*len(faults)+2*len(l.unevenTubes()))/float64(c.cells), 1)
}

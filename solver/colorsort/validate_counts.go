package colorsort

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
)

// A census counts a draft's cells by colour.
type census struct {
	colors []colorCount // in order of first appearance
	hidden int
	cells  int // the hidden ones included
}

type colorCount struct {
	name      string
	count     int
	firstTube int
}

func takeCensus(tubes []Tube) census {
	var c census
	index := map[string]int{}
	for t, tube := range tubes {
		c.cells += len(tube.Colors)
		for _, name := range tube.Colors {
			if name == Hidden {
				c.hidden++
				continue
			}
			i, seen := index[name]
			if !seen {
				i = len(c.colors)
				index[name] = i
				c.colors = append(c.colors, colorCount{name: name, firstTube: t})
			}
			c.colors[i].count++
		}
	}
	return c
}

// balance returns how many cells the colours have beyond a tubeful each, and
// how many they lack.
func (c census) balance(height int) (surplus, lack int) {
	for _, color := range c.colors {
		surplus += max(color.count-height, 0)
		lack += max(height-color.count, 0)
	}
	return surplus, lack
}

// addsUp reports whether there are several colours, and each fills one tube.
func (c census) addsUp(height int) bool {
	surplus, lack := c.balance(height)
	return len(c.colors) > 1 && surplus == 0 && lack == 0
}

// wrongColors returns the colours whose count no hidden cells can explain, the
// most frequent first.
func (c census) wrongColors(height int) []colorCount {
	_, lack := c.balance(height)
	var wrong []colorCount
	for _, color := range c.colors {
		if color.count > height || color.count < height && lack > c.hidden {
			wrong = append(wrong, color)
		}
	}
	slices.SortStableFunc(wrong, func(a, b colorCount) int { return cmp.Compare(b.count, a.count) })
	return wrong
}

// countFaults says which counts are wrong, and which cells to check.
func (l listing) countFaults(c census, uneven []int) (faults []say.Text, suspects []Cell) {
	if l.Repeats || slices.ContainsFunc(l.Tubes, func(t Tube) bool { return t.Size != 0 && t.Size != l.Height }) {
		return l.portionFaults(c)
	}
	if miscount := c.miscount(l.Height); !miscount.IsZero() {
		suspects = l.suspectCells(c, uneven)
		faults = append(faults, l.withAdvice(miscount, c, suspects, uneven))
	}
	if len(c.colors) > len(l.Tubes) {
		faults = append(faults, say.New("sort_board.too_few_tubes", "Colors", len(c.colors), "Count", len(l.Tubes)))
	}
	return faults, suspects
}

// miscount says which counts are wrong where each colour fills one tube of the
// same height, and is zero if none is.
func (c census) miscount(height int) say.Text {
	wrong := c.wrongColors(height)
	if len(wrong) == 0 {
		if c.cells%height == 0 {
			return say.Text{}
		}
		return say.New("sort_board.odd_total", "Cells", countCells(c.cells), "Height", height)
	}
	if _, lack := c.balance(height); c.hidden > 0 && lack > c.hidden {
		return say.New("sort_board.miscount_hidden", "Counts", countList(wrong), "Height", height, "Count", c.hidden, "Missing", lack)
	}
	return say.New("sort_board.miscount", "Counts", countList(wrong), "Height", height)
}

// countList says "red appears 5 times and blue 3".
func countList(colors []colorCount) say.Text {
	counts := []say.Text{say.New("sort_board.first_count", "Color", shownName(colors[0].name), "Count", colors[0].count)}
	for _, color := range colors[1:] {
		counts = append(counts, say.New("sort_board.next_count", "Color", shownName(color.name), "Times", color.count))
	}
	return andList(counts)
}

// suspectCells returns the cells that most likely cause a miscount. The first suspects
// are those of a colour that has too many cells, or so few that its name looks like a
// typing slip. If there are none, a cell is missing. That points at tubes of the wrong
// height, then at tubes with room for it, and last at the colours that are short.
func (l listing) suspectCells(c census, uneven []int) []Cell {
	wrong, likely := map[string]bool{}, map[string]bool{}
	surplus, lack := c.balance(l.Height)
	for _, color := range c.wrongColors(l.Height) {
		wrong[color.name] = true
		slip := 2*color.count <= l.Height && lack-surplus-c.hidden >= l.Height
		likely[color.name] = color.count > l.Height || slip
	}
	for _, suspect := range []func(t int, name string) bool{
		func(t int, name string) bool { return likely[name] && l.slots[t] > l.Height },
		func(_ int, name string) bool { return likely[name] },
		func(t int, _ string) bool { return slices.Contains(uneven, t) },
		func(t int, _ string) bool { return lack-c.hidden < l.Height && len(l.Tubes[t].Colors) < l.Height },
		func(_ int, name string) bool { return wrong[name] },
	} {
		if cells := l.cellsWhere(suspect); len(cells) > 0 {
			return cells
		}
	}
	return nil
}

func (l listing) cellsWhere(chosen func(t int, name string) bool) (cells []Cell) {
	for t, tube := range l.Tubes {
		for i, name := range tube.Colors {
			if chosen(t, name) {
				cells = append(cells, Cell{Tube: t, Level: len(tube.Colors) - 1 - i})
			}
		}
	}
	return cells
}

func tubesOf(cells []Cell) say.Text {
	tubes := make([]int, len(cells))
	for i, cell := range cells {
		tubes[i] = cell.Tube
	}
	return tubeList(slices.Compact(tubes))
}

func (l listing) withAdvice(miscount say.Text, c census, suspects []Cell, uneven []int) say.Text {
	if len(suspects) == 0 || len(c.colors) == 0 {
		return say.New("sort_board.check_hidden", "Fault", miscount)
	}
	surplus, lack := c.balance(l.Height)
	first := c.colors[0].count
	alike := !slices.ContainsFunc(c.colors, func(color colorCount) bool { return color.count != first })
	switch {
	case len(uneven) > 0:
	case alike && first > l.Height && first <= maxHeight:
		return say.New("sort_board.check_free_slots", "Fault", miscount, "Tubes", tubesOf(suspects), "Height", first)
	case surplus == 0 && lack-c.hidden >= l.Height && len(c.wrongColors(l.Height)) > 2:
		return say.New("sort_board.check_left_out", "Fault", miscount, "Tubes", tubesOf(suspects))
	}
	return say.New("sort_board.check_tubes", "Fault", miscount, "Tubes", tubesOf(suspects))
}

package colorsort

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/unstuck/unstuck/solver/internal/text"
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

// miscount says which counts are wrong, and is empty if none is.
func (c census) miscount(height int) string {
	wrong := c.wrongColors(height)
	if len(wrong) == 0 {
		if c.cells%height == 0 {
			return ""
		}
		return fmt.Sprintf("there are %s, hidden ones included, which cannot fill whole tubes of %d",
			text.Count(c.cells, "cell"), height)
	}
	counts := make([]string, len(wrong))
	for i, color := range wrong {
		counts[i] = fmt.Sprintf("%s %d", shownName(color.name), color.count)
	}
	counts[0] = fmt.Sprintf("%s appears %s", shownName(wrong[0].name), text.Count(wrong[0].count, "time"))
	fault := fmt.Sprintf("%s, but tubes hold %d", andList(counts), height)
	if _, lack := c.balance(height); c.hidden > 0 && lack > c.hidden {
		fault += fmt.Sprintf(" and %s cannot make up the %d missing", text.Count(c.hidden, "hidden cell"), lack)
	}
	return fault
}

// suspectCells returns the cells that most likely cause a miscount: those of a
// colour that has too many, or so few that its name looks like a slip. Failing
// that, a cell is missing, which points at tubes of the wrong height if there
// are any, and else only at the colours that are short.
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
		func(_ int, name string) bool { return wrong[name] },
	} {
		var cells []Cell
		for t, tube := range l.Tubes {
			for i, name := range tube.Colors {
				if suspect(t, name) {
					cells = append(cells, Cell{Tube: t, Level: len(tube.Colors) - 1 - i})
				}
			}
		}
		if len(cells) > 0 {
			return cells
		}
	}
	return nil
}

func (l listing) miscountAdvice(c census, suspects []Cell, uneven []int) string {
	if len(suspects) == 0 || len(c.colors) == 0 {
		return ": check that each hidden cell has its own ?"
	}
	tubes := make([]int, len(suspects))
	for i, cell := range suspects {
		tubes[i] = cell.Tube
	}
	advice := ": check " + tubeList(slices.Compact(tubes))
	surplus, lack := c.balance(l.Height)
	first := c.colors[0].count
	alike := !slices.ContainsFunc(c.colors, func(color colorCount) bool { return color.count != first })
	switch {
	case len(uneven) > 0:
	case alike && first > l.Height && first <= maxHeight:
		advice += fmt.Sprintf(", or if tubes hold %d, write * for each free slot", first)
	case surplus == 0 && lack-c.hidden >= l.Height && len(c.wrongColors(l.Height)) > 2:
		advice += ", and that no tube is left out"
	}
	return advice
}

// Package amend changes a colour-sort draft: it suggests the likeliest repairs
// of an invalid one, and reads the corrections that people type.
package amend

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A Repair is one small change that makes a draft valid.
type Repair struct {
	// Label asks whether the change is right, briefly enough for a button.
	Label say.Text
	Draft colorsort.Draft
}

// maxRepairs is more than anyone reads through before opening the editor.
const maxRepairs = 12

// Repairs returns the likeliest repairs of d first, and none if d is valid or
// more than one slip away from it.
func Repairs(d colorsort.Draft) []Repair {
	if _, err := colorsort.New(d); err == nil || len(d.Tubes) == 0 {
		return nil
	}
	s := countColors(d)
	var repairs []Repair
	for _, kind := range []iter.Seq[Repair]{s.renamings, s.recolorings, s.insertions, s.deletions, s.otherRules} {
		for r := range kind {
			same := func(old Repair) bool { return old.Draft.String() == r.Draft.String() }
			if _, err := colorsort.New(r.Draft); err != nil || slices.ContainsFunc(repairs, same) {
				continue
			}
			if repairs = append(repairs, r); len(repairs) == maxRepairs {
				return repairs
			}
		}
	}
	return repairs
}

// A miscount is a draft with its colours counted.
type miscount struct {
	colorsort.Draft
	counts map[string]int
	// portion is how many cells most colours have.
	portion int
	// short are the colours with too few cells, the nearest to complete first.
	short []string
}

func countColors(d colorsort.Draft) miscount {
	m := miscount{Draft: d, counts: map[string]int{}, portion: d.Height}
	for _, tube := range d.Tubes {
		for _, name := range tube.Colors {
			m.counts[name]++
		}
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(m.counts)), func(name string) bool { return name == colorsort.Hidden })
	// One tube that is too long has raised the draft's height.
	if lower := d.Height - 1; len(m.tubesWith(d.Height)) == 1 && len(m.tubesWith(lower)) > 0 {
		exactly := func(n int) int {
			return len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return m.counts[name] != n }))
		}
		if exactly(lower) >= exactly(d.Height) && exactly(d.Height) <= 1 {
			m.portion = lower
		}
	}
	m.short = slices.DeleteFunc(names, func(name string) bool { return m.counts[name]%m.portion == 0 })
	slices.SortStableFunc(m.short, func(a, b string) int { return cmp.Compare(m.counts[b]%m.portion, m.counts[a]%m.portion) })
	return m
}

func (m miscount) tubesWith(cells int) (tubes []int) {
	for t, tube := range m.Tubes {
		if len(tube.Colors) == cells && tube.Size == 0 {
			tubes = append(tubes, t)
		}
	}
	return tubes
}

// renamings merge a colour that was given two names.
func (m miscount) renamings(yield func(Repair) bool) {
	for i, color := range m.short {
		for _, name := range m.short[i+1:] {
			if m.counts[name] < 2 || m.counts[name]+m.counts[color] != m.portion {
				continue
			}
			d := clone(m.Draft)
			for t, i := range m.cellsOf(name) {
				d.Tubes[t].Colors[i] = color
			}
			if !yield(Repair{say.New("button.repair_rename", "Name", name, "Color", shown(color)), d}) {
				return
			}
		}
	}
}

// recolorings give one cell of a colour that has one to spare to a colour that lacks one.
func (m miscount) recolorings(yield func(Repair) bool) {
	for _, name := range m.spare() {
		for t, i := range m.cellsOf(name) {
			for _, color := range m.lacking() {
				d := clone(m.Draft)
				d.Tubes[t].Colors[i] = color
				label := say.New("button.repair_cell", "Tube", t+1, "Place", whichCell(i, len(d.Tubes[t].Colors)), "Color", shown(color))
				if !yield(Repair{label, d}) {
					return
				}
			}
		}
	}
}

// spare returns the colours with a cell too many, and the names that come once.
func (m miscount) spare() []string {
	return slices.DeleteFunc(slices.Clone(m.short), func(name string) bool { return m.counts[name]%m.portion != 1 })
}

// lacking returns the colours that one more cell would complete.
func (m miscount) lacking() []string {
	names := slices.DeleteFunc(slices.Clone(m.short), func(name string) bool { return (m.counts[name]+1)%m.portion != 0 })
	if m.counts[colorsort.Hidden] > 0 {
		return []string{colorsort.Hidden} // which of the colours it is, the counts cannot tell
	}
	return names
}

// insertions put a missing cell into a tube that has room. People most often
// drop a cell that repeats its neighbour, and next one at the top.
func (m miscount) insertions(yield func(Repair) bool) {
	for _, color := range m.lacking() {
		for _, likely := range []func(colors []string, i int) bool{
			func(colors []string, i int) bool { return i < len(colors) && colors[i] == color },
			func(colors []string, i int) bool { return i == 0 && len(colors) > 0 },
			func(colors []string, _ int) bool { return len(colors) > 0 },
			func([]string, int) bool { return true },
		} {
			for t, tube := range m.Tubes {
				for i := 0; i <= len(tube.Colors) && len(tube.Colors) < size(m.Draft, t); i++ {
					if !likely(tube.Colors, i) {
						continue
					}
					d := clone(m.Draft)
					Splice(&d.Tubes[t], i, i, color)
					label := say.New("button.repair_insert", "Tube", t+1, "Place", whichCell(i, len(tube.Colors)+1), "Color", shown(color))
					if !yield(Repair{label, d}) {
						return
					}
				}
			}
		}
	}
}

// deletions take out a cell that was typed twice, or that is not there.
func (m miscount) deletions(yield func(Repair) bool) {
	for _, name := range append(m.spare(), colorsort.Hidden) {
		for t, i := range m.cellsOf(name) {
			d := clone(m.Draft)
			d.Height = m.portion
			Splice(&d.Tubes[t], i, i+1)
			label := say.New("button.repair_delete", "Tube", t+1, "Place", whichCell(i, len(m.Tubes[t].Colors)), "Color", shown(name))
			if !yield(Repair{label, d}) {
				return
			}
		}
	}
}

// otherRules leave the cells as they are, and offer the rules under which they would
// add up: repeats, another height, or a tube of its own size.
func (m miscount) otherRules(yield func(Repair) bool) {
	repeats := clone(m.Draft)
	repeats.Repeats = true
	offers := []Repair{{say.New("button.repair_repeats"), repeats}}
	for _, n := range slices.Compact(slices.Sorted(maps.Values(m.counts))) {
		d := clone(m.Draft)
		d.Height = n
		offers = append(offers, Repair{say.New("button.repair_height", "Height", n), d})
		for _, t := range m.tubesWith(n) {
			d := clone(m.Draft)
			d.Tubes[t].Size = n
			offers = append(offers, Repair{say.New("button.repair_size", "Tube", t+1, "Size", n), d})
		}
	}
	slices.Values(offers)(yield)
}

// cellsOf yields the tube and the index of each cell of a colour: the draft's
// suspects first, in their order.
func (m miscount) cellsOf(name string) iter.Seq2[int, int] {
	cells := slices.Clone(m.Suspects)
	for t, tube := range m.Tubes {
		for level := range slices.Backward(tube.Colors) {
			if cell := (colorsort.Cell{Tube: t, Level: level}); !slices.Contains(m.Suspects, cell) {
				cells = append(cells, cell)
			}
		}
	}
	return func(yield func(t, i int) bool) {
		for _, cell := range cells {
			if cell.Tube < 0 || cell.Tube >= len(m.Tubes) {
				continue
			}
			colors := m.Tubes[cell.Tube].Colors
			if i := len(colors) - 1 - cell.Level; 0 <= i && i < len(colors) && colors[i] == name && !yield(cell.Tube, i) {
				return
			}
		}
	}
}

func shown(color string) say.Text {
	if color == colorsort.Hidden {
		return say.New("amend.hidden")
	}
	return say.Verbatim(color)
}

// whichCell names cell i, from the top, of a tube with so many cells.
func whichCell(i, cells int) say.Text {
	switch i {
	case 0:
		return say.New("amend.place_top")
	case cells - 1:
		return say.New("amend.place_bottom")
	case 1:
		return say.New("amend.place_second")
	case 2:
		return say.New("amend.place_third")
	}
	return say.New("amend.place_lower", "Cell", i+1)
}

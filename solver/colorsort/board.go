// Package colorsort solves colour-sort puzzles, also sold as water sort and
// ball sort.
package colorsort

import (
	"cmp"
	"slices"
)

const (
	kindName  = "colorsort"
	maxTubes  = 64
	maxHeight = 16
)

// Hidden is the name of a cell whose colour is not known yet.
const Hidden = "?"

// Rules say how much one move carries.
type Rules string

const (
	// Water pours the top run of one colour, as much of it as fits.
	Water Rules = "water"
	// Ball moves one cell.
	Ball Rules = "ball"
)

// A Mark is a demand on how a tube ends.
type Mark string

// The marks, as the text format spells them.
const (
	Unmarked Mark = ""
	EndFull  Mark = "+"
	EndEmpty Mark = "-"
)

// A Tube lists its colours from top to bottom, without its free slots.
type Tube struct {
	Colors []string
	Mark   Mark
	// Size is how many cells the tube holds. Zero means the board's height.
	Size int
	// Barrier limits what goes in and out.
	Barrier Barrier
	// Covered says, for each of Colors, whether the game still covers it, which
	// the text format writes as "?red". It may be short or nil. A [Hidden] cell
	// is covered whatever this says.
	Covered []bool
}

// covers reports whether Colors[i] is known but still covered.
func (t Tube) covers(i int) bool { return i < len(t.Covered) && t.Covered[i] && t.Colors[i] != Hidden }

func (t Tube) clone() Tube {
	t.Colors, t.Covered, t.Barrier = slices.Clone(t.Colors), slices.Clone(t.Covered), t.Barrier.clone()
	return t
}

// A Cell is a place on a board. Both numbers count from zero, and Level counts
// from the bottom, so a cell keeps its place while others are poured off it.
type Cell struct {
	Tube, Level int
}

// A Draft is a board as it was read, which need not be valid.
type Draft struct {
	Tubes []Tube
	// Height is the size of every tube that has none of its own.
	Height int
	// Rules may be empty, which means Water.
	Rules Rules
	// Suspects are the cells most likely to be wrong.
	Suspects []Cell
	// Drain means that a move takes from the bottom of a tube.
	Drain bool
	// Repeats means that a colour may fill several tubes of the board's height.
	Repeats bool
}

func (d Draft) size(t int) int { return cmp.Or(d.Tubes[t].Size, d.Height) }

// hasObstacles reports whether the draft goes beyond the classic game, of which
// marks and hidden cells are a part.
func (d Draft) hasObstacles() bool {
	return d.Drain || d.Repeats || slices.ContainsFunc(d.Tubes, func(t Tube) bool {
		return t.Size != 0 || !t.Barrier.IsZero() || t.coversAny()
	})
}

func (t Tube) coversAny() bool {
	for i := range t.Colors {
		if t.covers(i) {
			return true
		}
	}
	return false
}

// commonestSize returns the size that most tubes have, among those that can be a
// board's height. A tie goes to the preferred size, or else to the smallest.
func commonestSize(sizes []int, preferred int) int {
	var tubes [maxHeight + 1]int
	for _, size := range sizes {
		if minHeight <= size && size <= maxHeight {
			tubes[size]++
		}
	}
	best := preferred
	for size, n := range tubes {
		if n > tubes[best] {
			best = size
		}
	}
	return best
}

// Cell values other than these two are an index into level.names, plus one.
const (
	free   byte = 0
	hidden byte = 0xff
)

// level is what no move changes, shared by all positions of one game.
type level struct {
	height         int
	rules          Rules
	drain, repeats bool
	marks          []Mark // one a tube
	sizes          []int  // one a tube
	tallest        int
	oddSizes       bool // some size is not the height
	// names are in order of first appearance, followed by any that only a
	// barrier names.
	names []string
	// portions has, for each name, the size of the tube that it ends in, or zero
	// while hidden cells leave that open.
	portions []int
}

// A Board is a valid colour-sort position. It implements [solver.Puzzle].
type Board struct {
	*level
	cells []byte // tallest bytes a tube, bottom first
	// covered has a bit for each level of a tube that the game still covers. It
	// is nil on a board that began without any.
	covered []uint16
	// barriers has one a tube, and is nil once none is left. Positions share it,
	// so it is copied before it is changed.
	barriers []Barrier
}

// build packs a draft that is known to be valid, fills in hidden cells whose
// colour the counts force, and removes the barriers whose condition holds.
func build(d Draft) *Board {
	b := &Board{level: levelOf(d)}
	b.cells = make([]byte, len(d.Tubes)*b.tallest)
	ids := map[string]byte{Hidden: hidden}
	id := func(name string) byte {
		if ids[name] == free {
			b.names = append(b.names, name)
			ids[name] = byte(len(b.names))
		}
		return ids[name]
	}
	for t, tube := range d.Tubes {
		for i, name := range tube.Colors {
			level := len(tube.Colors) - 1 - i
			b.cells[t*b.tallest+level] = id(name)
			if name == Hidden || tube.covers(i) {
				if b.covered == nil {
					b.covered = make([]uint16, len(d.Tubes))
				}
				b.covered[t] |= 1 << level
			}
		}
	}
	for t, tube := range d.Tubes {
		if tube.Barrier.IsZero() {
			continue
		}
		if b.barriers == nil {
			b.barriers = make([]Barrier, len(d.Tubes))
		}
		b.barriers[t] = tube.Barrier.clone()
		for _, name := range tube.Barrier.colors() {
			id(name)
		}
	}
	b.deduce()
	b.settle(b.countFinished())
	return b
}

func levelOf(d Draft) *level {
	l := &level{
		height: d.Height, rules: cmp.Or(d.Rules, Water), drain: d.Drain, repeats: d.Repeats,
		marks: make([]Mark, len(d.Tubes)), sizes: make([]int, len(d.Tubes)),
	}
	for t, tube := range d.Tubes {
		l.marks[t], l.sizes[t] = tube.Mark, d.size(t)
	}
	// With repeats the height is also the portion, so it has to stay.
	if !d.Repeats {
		l.height = commonestSize(l.sizes, d.Height)
	}
	l.tallest = slices.Max(l.sizes)
	l.oddSizes = slices.ContainsFunc(l.sizes, func(size int) bool { return size != l.height })
	return l
}

// Kind returns "colorsort".
func (b *Board) Kind() string { return kindName }

// Draft returns the board's contents as a copy that may be changed and passed
// to [New]. Its height is the commonest size, and only other tubes have a Size.
func (b *Board) Draft() Draft {
	d := Draft{Tubes: make([]Tube, len(b.marks)), Height: b.height, Rules: b.rules, Drain: b.drain, Repeats: b.repeats}
	for t := range d.Tubes {
		filled := b.tube(t)
		tube := Tube{Colors: make([]string, len(filled)), Mark: b.marks[t], Barrier: b.barrier(t).clone()}
		if b.sizes[t] != b.height {
			tube.Size = b.sizes[t]
		}
		for level, id := range filled {
			i, name := len(filled)-1-level, b.name(id)
			switch {
			case name == Hidden || !b.isCovered(t, level):
			case !b.spellsCovered() || !isCoverable(name):
				name = Hidden // which the counts force, so nothing is lost
			case tube.Covered == nil:
				tube.Covered = make([]bool, len(filled))
				fallthrough
			default:
				tube.Covered[i] = true
			}
			tube.Colors[i] = name
		}
		d.Tubes[t] = tube
	}
	return d
}

// spellsCovered reports whether the board's text may hold "?red".
func (l *level) spellsCovered() bool { return !l.drain && !l.marked() }

func (l *level) marked() bool {
	return slices.ContainsFunc(l.marks, func(m Mark) bool { return m != Unmarked })
}

// WithRules returns the same position under other rules. Empty means [Water].
func (b *Board) WithRules(r Rules) *Board {
	l, next := *b.level, *b
	l.rules, next.level = cmp.Or(r, Water), &l
	return &next
}

// clone returns a position that may be changed until it is handed out.
func (b *Board) clone() *Board {
	return &Board{level: b.level, cells: slices.Clone(b.cells), covered: slices.Clone(b.covered), barriers: b.barriers}
}

// tube returns the filled cells of tube t, bottom first.
func (b *Board) tube(t int) []byte {
	cells := b.cells[t*b.tallest : (t+1)*b.tallest]
	for len(cells) > 0 && cells[len(cells)-1] == free {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (b *Board) isCovered(t, level int) bool { return b.covered != nil && b.covered[t]>>level&1 != 0 }

func (b *Board) barrier(t int) Barrier {
	if b.barriers == nil {
		return Barrier{}
	}
	return b.barriers[t]
}

func (b *Board) name(id byte) string {
	if id == hidden {
		return Hidden
	}
	return b.names[id-1]
}

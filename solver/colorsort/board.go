// Package colorsort solves colour-sort puzzles, also sold as water sort and
// ball sort.
package colorsort

import (
	"strings"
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
}

// A Cell is a place on a board. Both numbers count from zero, and Level counts
// from the bottom, so a cell keeps its place while others are poured off it.
type Cell struct {
	Tube, Level int
}

// A Draft is a board as it was read, which need not be valid.
type Draft struct {
	Tubes  []Tube
	Height int
	// Rules may be empty, which means Water.
	Rules Rules
	// Suspects are the cells most likely to be wrong.
	Suspects []Cell
}

// Cell values other than these two are an index into level.names, plus one.
const (
	free   byte = 0
	hidden byte = 0xff
)

// level is what no move changes, shared by all positions of one game.
type level struct {
	height int
	rules  Rules
	names  []string // in order of first appearance
	marks  []Mark   // one a tube
}

// A Board is a valid colour-sort position. It implements [solver.Puzzle].
type Board struct {
	*level
	cells []byte // height bytes a tube, bottom first
}

// build packs a draft that is known to be valid, and fills in hidden cells
// whose colour the counts force.
func build(d Draft) *Board {
	b := &Board{
		level: &level{height: d.Height, rules: d.Rules, marks: make([]Mark, len(d.Tubes))},
		cells: make([]byte, len(d.Tubes)*d.Height),
	}
	if b.rules == "" {
		b.rules = Water
	}
	ids := map[string]byte{Hidden: hidden}
	for t, tube := range d.Tubes {
		b.marks[t] = tube.Mark
		for i, name := range tube.Colors {
			if ids[name] == free {
				b.names = append(b.names, name)
				ids[name] = byte(len(b.names))
			}
			b.cells[t*d.Height+len(tube.Colors)-1-i] = ids[name]
		}
	}
	b.resolveForced()
	return b
}

// Kind returns "colorsort".
func (b *Board) Kind() string { return kindName }

// Draft returns the board's contents as a copy that may be changed and passed
// to [New].
func (b *Board) Draft() Draft {
	d := Draft{Tubes: make([]Tube, len(b.marks)), Height: b.height, Rules: b.rules}
	for t := range d.Tubes {
		filled := b.tube(t)
		colors := make([]string, len(filled))
		for i, id := range filled {
			colors[len(filled)-1-i] = b.name(id)
		}
		d.Tubes[t] = Tube{Colors: colors, Mark: b.marks[t]}
	}
	return d
}

// WithRules returns the same position under other rules.
func (b *Board) WithRules(r Rules) *Board {
	l := *b.level
	l.rules = r
	return &Board{level: &l, cells: b.cells}
}

// tube returns the filled cells of tube t, bottom first.
func (b *Board) tube(t int) []byte {
	cells := b.cells[t*b.height : (t+1)*b.height]
	for len(cells) > 0 && cells[len(cells)-1] == free {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (b *Board) name(id byte) string {
	if id == hidden {
		return Hidden
	}
	return b.names[id-1]
}

// String returns the board in the clean format.
func (b *Board) String() string { return b.Draft().String() }

// String returns the draft in the clean format: one tube a line, top first,
// after a line "rules: ball" if those are the rules.
func (d Draft) String() string {
	var lines []string
	if d.Rules == Ball {
		lines = append(lines, "rules: ball")
	}
	// Tubes that are all empty must spell out their height.
	spellOut := true
	for _, tube := range d.Tubes {
		spellOut = spellOut && len(tube.Colors) == 0
	}
	for _, tube := range d.Tubes {
		padding := d.Height - len(tube.Colors)
		if len(tube.Colors) == 0 && !spellOut {
			padding = 1
		}
		words := make([]string, 0, d.Height+1)
		for range padding {
			words = append(words, "*")
		}
		words = append(words, tube.Colors...)
		if tube.Mark != Unmarked {
			words = append(words, string(tube.Mark))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

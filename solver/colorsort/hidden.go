package colorsort

import (
	"bytes"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

func (b *Board) hasHidden() bool { return bytes.IndexByte(b.cells, hidden) >= 0 }

// counts returns how many cells each of the names has, and how many are hidden.
func (b *Board) counts() (counts []int, hiddenCells int) {
	counts = make([]int, len(b.names))
	for _, id := range b.cells {
		if id == hidden {
			hiddenCells++
		} else if id != free {
			counts[id-1]++
		}
	}
	return counts, hiddenCells
}

func (l *level) shelf() shelf { return shelfOf(l.sizes, l.height, l.repeats) }

// possibleColors returns the indexes of the names that a hidden cell may have,
// followed by len(names) if it may have a colour not seen yet.
func (b *Board) possibleColors() []int { return b.shelf().possible(b.counts()) }

// deduce fills in the hidden cells if they can only have one colour, and works
// out the portions. The cells stay covered. A colour that was never seen keeps
// the name Hidden, so that String still round-trips. Neither the board nor its
// level may be shared yet.
func (b *Board) deduce() {
	possible := b.possibleColors()
	if len(possible) == 1 && (possible[0] < len(b.names) || b.oneUnseenColor()) {
		if possible[0] == len(b.names) {
			b.names = append(b.names, Hidden)
		}
		b.cells = bytes.ReplaceAll(b.cells, []byte{hidden}, []byte{byte(possible[0] + 1)})
		possible = nil
	}
	b.portions, _ = b.counts()
	for i := range b.portions {
		if b.repeats || !b.oddSizes {
			b.portions[i] = b.height
		} else if slices.Contains(possible, i) {
			b.portions[i] = 0
		}
	}
}

// oneUnseenColor reports whether the hidden cells, none of which can have a
// known colour, must all be alike.
func (b *Board) oneUnseenColor() bool {
	counts, hiddenCells := b.counts()
	return !slices.Contains(b.shelf().possible(append(counts, 1), hiddenCells-1), len(counts)+1)
}

// Uncovered returns the first hidden cell that the game shows, the known colours
// that it may have, and whether it may have a colour not seen yet. The game shows
// the top of each tube that is not closed, and with drain its bottom too. It
// returns ok false if no such cell is hidden.
func (b *Board) Uncovered() (cell Cell, candidates []string, unseen, ok bool) {
	cells := b.UncoveredCells()
	if len(cells) == 0 {
		return Cell{}, nil, false, false
	}
	for _, i := range b.possibleColors() {
		if unseen = i == len(b.names); !unseen {
			candidates = append(candidates, b.names[i])
		}
	}
	return cells[0], candidates, unseen, true
}

// UncoveredCells returns every hidden cell that the game shows, by tube. Each
// may have any of the colours that [Board.Uncovered] returns.
func (b *Board) UncoveredCells() (cells []Cell) {
	for t := range b.sizes {
		for level, id := range b.tube(t) {
			if id == hidden && !b.isCovered(t, level) {
				cells = append(cells, Cell{Tube: t, Level: level})
			}
		}
	}
	return cells
}

// Reveal returns the board with the colour of one hidden cell filled in, and
// with any others that the counts then force. The cell need not be on top, so
// what a player has seen can be written into the start of the level too, where
// it stays covered. The colour may be a new one while some colour has not been
// seen.
func (b *Board) Reveal(cell Cell, color string) (*Board, error) {
	if cell.Tube < 0 || cell.Tube >= len(b.marks) || cell.Level < 0 || cell.Level >= len(b.tube(cell.Tube)) {
		return nil, say.Error("sort_reveal.no_cell", "Tube", cell.Tube+1, "Level", cell.Level+1)
	}
	if color == Hidden || !isColorWord(color) || rulesLine.MatchString(color) {
		return nil, say.Error("sort_reveal.bad_name", "Name", text.Quote(color))
	}
	at := cell.Tube*b.tallest + cell.Level
	next := b.clone()
	next.level = new(*b.level)
	next.names = slices.Clone(b.names)
	counts, _ := b.counts()
	possible, known := b.possibleColors(), slices.Index(b.names, color)
	switch current := b.name(b.cells[at]); {
	case current == color:
		return b, nil
	case current != Hidden:
		return nil, say.Error("sort_reveal.known", "Tube", cell.Tube+1, "Color", current)
	case known >= 0 && !slices.Contains(possible, known):
		return nil, say.Error("sort_reveal.complete", "Cells", counts[known], "Color", color)
	case known >= 0:
		next.cells[at] = byte(known + 1)
	case b.cells[at] != hidden: // the last colour, which lacked only a name
		next.names[b.cells[at]-1] = color
	case !slices.Contains(possible, len(b.names)):
		return nil, say.Error("sort_reveal.all_seen", "Color", color)
	default:
		next.names = append(next.names, color)
		next.cells[at] = byte(len(next.names))
	}
	if !b.spellsCovered() || !isCoverable(color) {
		next.covered[cell.Tube] &^= 1 << cell.Level // its text could not say that it is covered
	}
	next.deduce()
	next.settle(next.finishedInView(b))
	return next, nil
}

// finishedInView counts the finished tubes that had no hidden cell on an earlier
// board. Counters have counted those already. Any other finished tube has only now
// been revealed as such, and is still to be counted.
func (b *Board) finishedInView(earlier *Board) (n int) {
	for t := range b.sizes {
		if b.Finished(t) && !slices.Contains(earlier.tube(t), hidden) {
			n++
		}
	}
	return n
}

package colorsort

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/unstuck/unstuck/solver/internal/text"
)

// missing returns how many cells of each known colour are hidden, in the order
// of names, and how many colours are hidden altogether.
func (b *Board) missing() (counts []int, unseen int) {
	counts = make([]int, len(b.names))
	rest := bytes.Count(b.cells, []byte{hidden})
	for i := range counts {
		counts[i] = b.height - bytes.Count(b.cells, []byte{byte(i + 1)})
		rest -= counts[i]
	}
	return counts, rest / b.height
}

func (b *Board) hasHidden() bool { return bytes.IndexByte(b.cells, hidden) >= 0 }

// resolveForced fills in the hidden cells if only one colour is short. A colour
// that was never seen keeps the name Hidden, so that String still round-trips.
// The board must not be shared yet.
func (b *Board) resolveForced() {
	if !b.hasHidden() {
		return
	}
	counts, unseen := b.missing()
	var short []byte
	for i, n := range counts {
		if n > 0 {
			short = append(short, byte(i+1))
		}
	}
	if len(short)+unseen != 1 {
		return
	}
	if unseen == 1 {
		b.names = append(b.names, Hidden)
		short = append(short, byte(len(b.names)))
	}
	for i, id := range b.cells {
		if id == hidden {
			b.cells[i] = short[0]
		}
	}
}

// Uncovered returns the first hidden cell that lies on top of a tube, the known
// colours that it may have, and whether it may have a colour not seen yet. It
// returns ok false if there is no such cell.
func (b *Board) Uncovered() (cell Cell, candidates []string, unseen, ok bool) {
	for t := range b.marks {
		tube := b.tube(t)
		if top(tube) != hidden {
			continue
		}
		counts, unseenColors := b.missing()
		for i, n := range counts {
			if n > 0 {
				candidates = append(candidates, b.names[i])
			}
		}
		return Cell{Tube: t, Level: len(tube) - 1}, candidates, unseenColors > 0, true
	}
	return Cell{}, nil, false, false
}

// Reveal returns the board with the colour of one hidden cell filled in, and
// with any others that the counts then force. The cell need not be on top, so
// what a player has seen can be written into the start of the level too. The
// colour may be a new one while some colour has not been seen.
func (b *Board) Reveal(cell Cell, color string) (*Board, error) {
	if cell.Tube < 0 || cell.Tube >= len(b.marks) || cell.Level < 0 || cell.Level >= len(b.tube(cell.Tube)) {
		return nil, fmt.Errorf("tube %d has nothing at level %d", cell.Tube+1, cell.Level+1)
	}
	if color == Hidden || !isColorWord(color) {
		return nil, fmt.Errorf("%q cannot name a colour: use one word, such as red", text.Clip(color))
	}
	at := cell.Tube*b.height + cell.Level
	l := *b.level
	l.names = slices.Clone(l.names)
	next := &Board{level: &l, cells: bytes.Clone(b.cells)}
	counts, unseen := b.missing()
	known := slices.Index(b.names, color)
	switch current := b.name(b.cells[at]); {
	case current == color:
		return b, nil
	case current != Hidden:
		return nil, fmt.Errorf("that cell of tube %d is already known to be %s", cell.Tube+1, current)
	case known >= 0 && counts[known] == 0:
		return nil, fmt.Errorf("all %d cells of %s are already known", b.height, color)
	case known >= 0:
		next.cells[at] = byte(known + 1)
	case b.cells[at] != hidden: // the last colour, which lacked only a name
		l.names[b.cells[at]-1] = color
	case unseen == 0:
		return nil, fmt.Errorf("every colour of this level has been seen, and %s is not one of them", color)
	default:
		l.names = append(l.names, color)
		next.cells[at] = byte(len(l.names))
	}
	next.resolveForced()
	return next, nil
}

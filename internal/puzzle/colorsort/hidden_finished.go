package colorsort

import (
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A full tube may be finished without the board showing it. Its hidden cells may
// be like its top. And where tubes differ in size, four reds fill a tube of four
// only if no fifth is hidden elsewhere. The game shows it, so the player is asked.

func finishedAction(t int) puzzle.Action {
	return puzzle.NewAction(say.New("button.tube_finished", "Tube", t+1), actFinished, strconv.Itoa(t))
}

// mayBeFinished reports whether the player would add something by calling a tube finished.
func mayBeFinished(b *colorsort.Board, t int) bool {
	d := b.Draft()
	if t >= len(d.Tubes) || b.Finished(t) || len(d.Tubes[t].Colors) < sizeOf(d, t) {
		return false
	}
	for _, cell := range hiddenCells(d) {
		if cell.Tube != t {
			continue
		}
		next, err := b.Reveal(cell, d.Tubes[t].Colors[0])
		if err != nil {
			return false
		}
		b = next
	}
	return b.Finished(t) || openedBy(b, t) != nil
}

// openedBy returns b without the barriers that wait for tube t, if that holds all
// that is known of one colour and still does not count as finished. It returns nil
// if there are none.
func openedBy(b *colorsort.Board, t int) *colorsort.Board {
	d := b.Draft()
	color := d.Tubes[t].Colors[0]
	misplaced := func(c colorsort.Cell) bool { return (colorAt(d, c) == color) != (c.Tube == t) }
	if b.Finished(t) || color == colorsort.Hidden || d.Tubes[t].Barrier.Kind == colorsort.Closed ||
		len(hiddenCells(d)) == 0 || slices.ContainsFunc(cellsIn(d), misplaced) {
		return nil
	}
	waited := false
	for i := range d.Tubes {
		switch barrier := &d.Tubes[i].Barrier; {
		case barrier.Until.More > 1:
			barrier.Until.More, waited = barrier.Until.More-1, true
		case barrier.Until.More == 1 || barrier.Until.Color == color || slices.Contains(barrier.Until.Tubes, t):
			*barrier, waited = colorsort.Barrier{}, true
		}
	}
	if !waited {
		return nil
	}
	opened, _ := colorsort.New(d) // a valid board stays so with fewer barriers
	return opened
}

// finished takes the player's word that a tube is.
func (r *report) finished(t int) error {
	d := r.board.Draft()
	for _, cell := range hiddenCells(d) {
		if cell.Tube != t {
			continue
		}
		if err := r.see(cell, d.Tubes[t].Colors[0]); err != nil {
			return err
		}
	}
	if opened := openedBy(r.board, t); opened != nil {
		r.board = opened
		r.Changed = slices.DeleteFunc(slices.Clone(r.Changed), func(changed int) bool { return changed == t })
	}
	r.notes = append(r.notes, say.New("hidden.finished", "Tube", t+1))
	return nil
}

// Package reading makes and weighs [solver.Reading] values. Their public fields
// are English strings and plain interfaces; behind those stand the translatable
// texts and the doubts of this package.
//
// The solver packages import it, so it uses only the standard library and say.
package reading

import (
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// MaxPuzzle is the most bytes that one puzzle's text may take.
const MaxPuzzle = 64 << 10

// ErrTooLong refuses a text of more than MaxPuzzle bytes.
var ErrTooLong = say.Error("text.too_long", "Limit", MaxPuzzle>>10)

// New returns a reading of p with the notes that say something.
func New(p solver.Puzzle, notes ...say.Text) solver.Reading {
	return Noted(solver.Reading{Puzzle: p}, notes...)
}

// Noted returns r with more notes.
func Noted(r solver.Reading, notes ...say.Text) solver.Reading {
	for _, note := range notes {
		if !note.IsZero() {
			r.Notes = append(slices.Clip(r.Notes), note.String())
			r.Remarks = append(slices.Clip(r.Remarks), note)
		}
	}
	return r
}

// AddNote adds a note to each of the readings.
func AddNote(readings []solver.Reading, note say.Text) {
	for i := range readings {
		readings[i] = Noted(readings[i], note)
	}
}

// Notes returns r's notes. One that was given only in English stays so.
func Notes(r solver.Reading) []say.Text {
	var notes []say.Text
	remarks := r.Remarks
	for _, english := range r.Notes {
		note := say.Verbatim(english)
		if len(remarks) > 0 && remarks[0].String() == english {
			if text, ok := remarks[0].(say.Text); ok {
				note = text
			}
			remarks = remarks[1:]
		}
		notes = append(notes, note)
	}
	return notes
}

package colorsort

import (
	"encoding/json"
	"errors"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// drafter is colour sort's [puzzle.Drafter]. A subject's Draft is a [colorsort.Draft].
type drafter struct{}

// draftOf returns a copy of a subject's board, valid or not.
func draftOf(s puzzle.Subject) (d colorsort.Draft) {
	if json.Unmarshal(s.Draft, &d) == nil {
		return d
	}
	if b := boardOf(s); b != nil {
		return b.Draft()
	}
	// Format version 1 kept an invalid board as text alone.
	_, err := colorsort.Parse(s.Position.Text)
	if bad, ok := errors.AsType[*colorsort.BoardError](err); ok {
		return bad.Draft
	}
	return d
}

// setDraft makes d the subject's board, and its puzzle too if it is valid.
func setDraft(s *puzzle.Subject, d colorsort.Draft) {
	s.Position.Kind, s.Position.Text = colorsort.Kind().Name, d.String()
	s.Position.Look = fitRows(s.Position.Look, len(d.Tubes))
	s.Puzzle, s.Answer = nil, nil
	if b, err := colorsort.New(d); err == nil {
		s.Set(b)
	}
	s.Draft, _ = json.Marshal(d) // it holds only strings and numbers
}

func (drafter) Salvage(err error) (s puzzle.Subject, ok bool) {
	bad, ok := errors.AsType[*colorsort.BoardError](err)
	if !ok || len(bad.Draft.Tubes) == 0 {
		return s, false
	}
	setDraft(&s, bad.Draft)
	s.Puzzle = nil // the text was at fault, even if what could be drawn of it is not
	return s, true
}

func (drafter) Sketch(s puzzle.Subject) (puzzle.Sketch, error) {
	return Sketch(draftOf(s), s.Position.Look)
}

package colorsort

import (
	"encoding/json"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxExtraTubes is about as many as games hand out.
const maxExtraTubes = 3

// A wayOut is how a dead board can be solved with more empty tubes. It is an
// answer's Advice.
type wayOut struct {
	Tubes   int  `json:"tubes"`
	Steps   int  `json:"steps"`
	Optimal bool `json:"optimal,omitempty"`
}

// wayOutOf returns nil if no way out is known.
func wayOutOf(s puzzle.Subject) (way *wayOut) {
	if s.Answer == nil || json.Unmarshal(s.Answer.Advice, &way) != nil {
		return nil
	}
	return way
}

// withMoreTubes fails only if they would be too many.
func withMoreTubes(s puzzle.Subject, n int) (*colorsort.Board, error) {
	d := draftOf(s)
	d.Tubes = append(d.Tubes, make([]colorsort.Tube, n)...)
	return colorsort.New(d)
}

// Advise looks for a way out of a dead board.
func (editor) Advise(desk puzzle.Desk, s *puzzle.Subject) error {
	status := s.Answer.Status
	for n := 1; n <= maxExtraTubes && status == solver.Unsolvable; n++ {
		roomier, tooMany := withMoreTubes(*s, n)
		if tooMany != nil {
			break
		}
		res, err := desk.Solve(roomier)
		if status = res.Status; err == nil && status == solver.Solved {
			s.Answer.Advice, err = json.Marshal(wayOut{Tubes: n, Steps: len(res.Moves), Optimal: res.Optimal})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func offerWayOut(offer *puzzle.Offer, s puzzle.Subject) {
	way := wayOutOf(s)
	if way == nil {
		return
	}
	length := puzzle.CountSteps(way.Steps)
	if rulesOf(s) == colorsort.Ball { // where a step may join several moves
		length = puzzle.CountMoves(way.Steps)
	}
	takes := say.New("tubes.way_out", "Count", way.Tubes, "Length", length)
	if !way.Optimal {
		takes = say.New("tubes.way_out_unproved", "Count", way.Tubes, "Length", length)
	}
	offer.Caveat = say.Join(" ", offer.Caveat, takes)
	offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.add_tubes", "Count", way.Tubes), actAddTubes))
}

func takeWayOut(s *puzzle.Subject) error {
	way := wayOutOf(*s)
	if way == nil {
		return puzzle.ErrExpired
	}
	b, err := withMoreTubes(*s, way.Tubes)
	if err != nil {
		return err
	}
	setBoard(s, b)
	s.Notes = append(addedTubeNotes(s.Notes), addedTubes(way.Tubes))
	return nil
}

func addedTubes(n int) say.Text { return say.New("tubes.added", "Count", n) }

// addedTubeNotes returns the notes that must stay for as long as the added tubes
// do, since the steps use them.
func addedTubeNotes(notes []say.Text) []say.Text {
	return slices.DeleteFunc(slices.Clone(notes), func(note say.Text) bool { return note.ID() != addedTubes(1).ID() })
}

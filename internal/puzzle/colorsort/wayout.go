package colorsort

import (
	"encoding/json"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/tubes"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxExtraTubes is about as many as games hand out.
const maxExtraTubes = 3

// An outlook is how a dead board stands once it has more room.
type outlook struct {
	Steps   int  `json:"steps"`
	Optimal bool `json:"optimal,omitempty"`
	// Uncovers is set if the steps lead only as far as a hidden cell.
	Uncovers bool `json:"uncovers,omitempty"`
}

// A wayOut is how a dead board can be saved with extra tubes. It is an answer's Advice.
type wayOut struct {
	// Tubes is the fewest whole ones that will do, or zero if none is known to.
	Tubes int `json:"tubes"`
	outlook
	// Small is set if a tube of one cell will do, which games sell for less.
	Small *outlook `json:"small,omitempty"`
}

// wayOutOf returns nil if no way out is known.
func wayOutOf(s puzzle.Subject) (way *wayOut) {
	if s.Answer == nil || json.Unmarshal(s.Answer.Advice, &way) != nil {
		return nil
	}
	return way
}

// unbought returns the extra tubes that the game already shows, in the order it sells them.
func unbought(d colorsort.Draft) (forSale []int) {
	for t, tube := range d.Tubes {
		if tubes.Unbought(tube) {
			forSale = append(forSale, t)
		}
	}
	return forSale
}

// withTubes returns the board with n more tubes, which hold one cell each if small is
// set. It opens those that the game has for sale first, and adds the rest at the end.
// It returns nil if that makes no valid board.
func withTubes(s puzzle.Subject, n int, small bool) (b *colorsort.Board, notes []say.Text) {
	d := draftOf(s)
	for _, t := range unbought(d) {
		if n > 0 && small == (sizeOf(d, t) == 1) {
			d.Tubes[t].Barrier, n = colorsort.Barrier{}, n-1
			notes = append(notes, say.New("tubes.bought", "Tube", t+1))
		}
	}
	switch {
	case n > 0 && small:
		d.Tubes, notes = append(d.Tubes, colorsort.Tube{Size: 1}), append(notes, say.New("tubes.added_small"))
	case n > 0:
		d.Tubes, notes = append(d.Tubes, make([]colorsort.Tube, n)...), append(notes, say.New("tubes.added", "Count", n))
	}
	b, _ = colorsort.New(d) // too many tubes, or a small one beside marks
	return b, notes
}

// tryTubes solves the board with n more tubes, and returns an outlook if they help. If
// not, stillDead says that this was proved, so that more tubes are worth a try.
func tryTubes(desk puzzle.Desk, s puzzle.Subject, n int, small bool) (o *outlook, stillDead bool, err error) {
	roomier, _ := withTubes(s, n, small)
	if roomier == nil {
		return nil, false, nil
	}
	res, err := desk.Solve(roomier)
	if err != nil || res.Status != solver.Solved && res.Status != solver.Uncover {
		return nil, res.Status == solver.Unsolvable, err
	}
	return &outlook{Steps: len(res.Moves), Optimal: res.Optimal, Uncovers: res.Status == solver.Uncover}, false, nil
}

// findWayOut looks for a way out of a dead board. The small tube comes last, because its
// search is the slowest and may use up the budget.
func findWayOut(desk puzzle.Desk, s *puzzle.Subject) (err error) {
	if s.Answer.Status != solver.Unsolvable {
		return nil
	}
	s.Notes = slices.DeleteFunc(slices.Clone(s.Notes), func(note say.Text) bool { return note.ID() == "hidden.go_on" })
	var way wayOut
	for n, dead := 1, true; n <= maxExtraTubes && dead; n++ {
		var whole *outlook
		if whole, dead, err = tryTubes(desk, *s, n, false); err != nil {
			return err
		} else if whole != nil {
			way.Tubes, way.outlook = n, *whole
		}
	}
	if way.Tubes <= 1 {
		if way.Small, _, err = tryTubes(desk, *s, 1, true); err != nil {
			return err
		}
	}
	if way != (wayOut{}) {
		s.Answer.Advice, err = json.Marshal(way)
	}
	return err
}

func offerWayOut(offer *puzzle.Offer, s puzzle.Subject) {
	way := wayOutOf(s)
	if way == nil {
		return
	}
	length := puzzle.CountSteps
	if rulesOf(s) == colorsort.Ball { // where a step may join several moves
		length = puzzle.CountMoves
	}
	add := func(takes say.Text, action puzzle.Action) { // the cheapest first
		action.Main = !slices.ContainsFunc(offer.Onward, func(a puzzle.Action) bool { return a.Main })
		offer.Caveat, offer.Onward = say.Join("\n", offer.Caveat, takes), append(offer.Onward, action)
	}
	if small := way.Small; small != nil {
		takes := say.New("tubes.small_way_out_unproved", "Length", length(small.Steps))
		if small.Uncovers {
			takes = say.New("tubes.small_way_on")
		} else if small.Optimal {
			takes = say.New("tubes.small_way_out", "Length", length(small.Steps))
		}
		add(takes, puzzle.NewAction(say.New("button.add_small_tube"), actAddTubes, "small"))
	}
	if way.Tubes > 0 {
		takes := say.New("tubes.way_out_unproved", "Count", way.Tubes, "Length", length(way.Steps))
		if way.Uncovers {
			takes = say.New("tubes.way_on", "Count", way.Tubes)
		} else if way.Optimal {
			takes = say.New("tubes.way_out", "Count", way.Tubes, "Length", length(way.Steps))
		}
		add(takes, puzzle.NewAction(say.New("button.add_tubes", "Count", way.Tubes), actAddTubes))
	}
}

func takeWayOut(s *puzzle.Subject, small bool) error {
	way := wayOutOf(*s)
	if way == nil || small && way.Small == nil || !small && way.Tubes == 0 {
		return puzzle.ErrExpired
	}
	n := way.Tubes
	if small {
		n = 1
	}
	b, notes := withTubes(*s, n, small)
	if b == nil {
		return puzzle.ErrExpired
	}
	setBoard(s, b)
	s.Notes = append(addedTubeNotes(s.Notes), notes...)
	return nil
}

// addedTubeNotes returns the notes that must stay for as long as the added tubes
// do, since the steps use them.
func addedTubeNotes(notes []say.Text) []say.Text {
	lasting := []say.ID{"tubes.added", "tubes.added_small", "tubes.bought"}
	return slices.DeleteFunc(slices.Clone(notes), func(note say.Text) bool { return !slices.Contains(lasting, note.ID()) })
}

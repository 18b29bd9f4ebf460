package colorsort

import (
	"encoding/json"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A report gathers what the player tells of a position, and makes the next subject of it.
type report struct {
	exploration
	board *colorsort.Board
	notes []say.Text
}

// newReport begins at a position that follows on from s.
func newReport(s puzzle.Subject, at stop) *report {
	x := explorationOf(s)
	r := &report{board: at.board, notes: addedTubeNotes(s.Notes)}
	r.exploration = exploration{knowledge: x.knowledge, Sent: x.Sent, Unsure: x.Unsure, Previous: s.Code}
	r.Pours, r.Changed = slices.Clone(at.pours), at.changed
	return r
}

// see records a cell's colour.
func (r *report) see(cell colorsort.Cell, color string) error {
	before := r.board.Draft()
	next, err := r.board.Reveal(cell, color)
	if err != nil {
		return err
	}
	r.board = next
	if colorAt(before, cell) != colorsort.Hidden {
		return nil
	}
	if before.Drain {
		// Cells sink as a tube drains, but the hidden ones keep their order.
		start, err := r.start()
		now, first := hiddenCells(before), []colorsort.Cell(nil)
		if err == nil {
			first = hiddenCells(start.Draft())
		}
		if len(first) != len(now) {
			return err
		}
		cell = first[slices.Index(now, cell)]
	}
	r.note(sighting{cell, color})
	return nil
}

func (r *report) note(s sighting) {
	older := r.knowledge
	r.Seen, r.Answered = []sighting{s}, append(r.Answered, s.Cell)
	r.add(older)
}

// showed takes the colour of a cell that is in view.
func (r *report) showed(cell colorsort.Cell, color string) error {
	_, couldHaveGone := r.alongColor(cell.Tube)
	if couldHaveGone == color {
		r.Habit = leavesBehind
	}
	if err := r.see(cell, color); err != nil {
		return err
	}
	r.Pours = slices.DeleteFunc(r.Pours, func(m solver.Move) bool { return source(m) == cell.Tube })
	r.notes = append(r.notes, say.New("hidden.showed", "Tube", cell.Tube+1, "Color", namer(r.board.Draft())(color)))
	return nil
}

func source(m solver.Move) int {
	from, _, _ := colorsort.ParsePour(m)
	return from
}

// alongColor returns the pour that may have taken tube t's top cell along, and
// the colour that the cell then has. It returns nothing if that cannot be.
func (r *report) alongColor(t int) (pour solver.Move, color string) {
	d := r.board.Draft()
	i := slices.IndexFunc(r.Pours, func(m solver.Move) bool { return source(m) == t })
	if i < 0 || d.Rules == colorsort.Ball || d.Drain || len(d.Tubes[t].Colors) == 0 {
		return "", ""
	}
	_, to, _ := colorsort.ParsePour(r.Pours[i])
	if len(d.Tubes[to].Colors) == 0 {
		return "", ""
	}
	color = d.Tubes[to].Colors[0]
	b, err := r.board.Reveal(colorsort.Cell{Tube: t, Level: len(d.Tubes[t].Colors) - 1}, color)
	if err == nil {
		_, err = b.Apply(r.Pours[i])
	}
	if err != nil {
		return "", ""
	}
	return r.Pours[i], color
}

// wentAlong takes it that tube t's top cell went with the pour that uncovered it.
func (r *report) wentAlong(t int) error {
	pour, color := r.alongColor(t)
	if color == "" {
		return say.Error("hidden.not_along", "Tube", t+1)
	}
	err := r.see(colorsort.Cell{Tube: t, Level: len(r.board.Draft().Tubes[t].Colors) - 1}, color)
	if r.Habit = poursAlong; err == nil {
		r.board, err = r.Habit.asPlayed(r.board)
	}
	if err != nil {
		return err
	}
	next, err := r.board.Apply(pour)
	if err != nil {
		return err
	}
	r.Changed = slices.Concat(r.Changed, changedBy(pour, r.board, next.(*colorsort.Board)))
	r.board = next.(*colorsort.Board)
	r.notes = append(r.notes, say.New("hidden.poured_along", "Tube", t+1, "Color", namer(r.board.Draft())(color)))
	return nil
}

// file makes the report's position the subject's. It first adds all that the person
// has seen of the level in any reply, so that an answer to an old question loses nothing.
func (r *report) file(desk puzzle.Desk, s *puzzle.Subject) error {
	known, err := recall(desk, r.Sent)
	if err != nil {
		return err
	}
	r.add(known)
	if err := r.fillIn(); err != nil {
		return err
	}
	if len(r.Answered) > 0 && len(r.board.UncoveredCells()) == 0 {
		r.notes = append(r.notes, say.New("hidden.go_on"))
	}
	setBoard(s, r.board)
	s.Notes, r.Played = r.notes, !r.atStart(r.board)
	return r.record(desk, s)
}

// fillIn gives the position every cell that is known of the start.
func (r *report) fillIn() error {
	start, err := r.start()
	if err != nil {
		return err
	}
	first := start.Draft()
	for _, cell := range hiddenCells(r.board.Draft()) {
		if next, err := r.board.Reveal(cell, colorAt(first, cell)); err == nil && !first.Drain {
			r.board = next
		}
	}
	if r.board, err = r.Habit.asPlayed(r.board); err != nil || r.Habit != poursAlong {
		return err
	}
	// A cell that nobody had to tell of went along too.
	for _, t := range r.mayHaveLostKnownCell() {
		if err := r.wentAlong(t); err != nil {
			return err
		}
	}
	return nil
}

// mayHaveLostKnownCell returns the tubes whose top cell is known only by counting or
// from memory, and is gone if the game pours covered cells along.
func (r *report) mayHaveLostKnownCell() (tubes []int) {
	for t, tube := range r.board.Draft().Tubes {
		if _, color := r.alongColor(t); color != "" && tube.Colors[0] == color {
			tubes = append(tubes, t)
		}
	}
	return tubes
}

// record makes x the subject's exploration, and remembers what it has seen.
func (x *exploration) record(desk puzzle.Desk, s *puzzle.Subject) (err error) {
	if s.Progress, err = json.Marshal(x); err != nil {
		return err
	}
	return desk.Remember(x.Sent, x.knowledge)
}

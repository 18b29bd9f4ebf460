package colorsort

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A board that arrives during an exploration may be the same level: the position
// that the steps led to, another one that the player has reached alone, or the start
// of a level that was first sent in mid-game. What ties them together is that nothing
// is ever poured onto a covered cell:
//
//	at the start   later
//	red            .
//	?              green   poured there, or uncovered
//	?              green   lies on a covered cell, so it has never moved
//	?              ?

const (
	// enoughAgreement is how many cells that have never moved must be as remembered
	// for a board to pass as the same level, if the person has not said that it is.
	enoughAgreement = 2
)

// prepareExploration gives a new or amended subject its exploration, if it needs one.
func prepareExploration(desk puzzle.Desk, s *puzzle.Subject, from puzzle.Source, corrects bool) error {
	earlier, x := from.Asked, explorationOf(*s)
	switch {
	case x != nil && x.Awaits != "":
		awaited, err := desk.Earlier(x.Awaits)
		if _, expired := errors.AsType[*puzzle.Refusal](err); err != nil && !expired {
			return err
		}
		earlier = &awaited
	case x != nil:
		return afterFix(desk, s, x)
	case corrects && from.Correcting.Progress != nil:
		earlier = from.Correcting
	}
	if earlier == nil || explorationOf(*earlier) == nil || boardOf(*earlier) == nil {
		return startExploring(desk, s, knowledge{})
	}
	if s.Puzzle != nil && len(s.Doubts) == 0 {
		if matched, err := matchSteps(desk, s, *earlier); matched || err != nil {
			return err
		}
	}
	if s.Puzzle == nil || len(s.Doubts)+len(s.Questions) > 0 {
		s.Progress, _ = json.Marshal(exploration{Awaits: earlier.Code}) // it holds only a string
		s.Amended = true
		return nil
	}
	if matched, err := matchLevel(desk, s, *earlier, corrects && from.PlayedOn); matched || err != nil {
		return err
	}
	if x := explorationOf(*earlier); corrects && x.Played && earlier == from.Correcting {
		return afterFix(desk, s, x) // sent back as text
	}
	if matched, err := matchOtherLevels(desk, s, explorationOf(*earlier).Sent); matched || err != nil {
		return err
	}
	return startExploring(desk, s, knowledge{})
}

// matchSteps takes s as the answer to a question, if it is where the steps lead.
func matchSteps(desk puzzle.Desk, s *puzzle.Subject, asked puzzle.Subject) (matched bool, err error) {
	q, asking := questionOf(asked)
	if !asking {
		return false, nil
	}
	namings := []naming{namesByPaint(*s, asked)}
	if s.Photographed {
		namings = append(namings, namesByPlace(draftOf(*s), q.board.Draft()))
	}
	for _, names := range namings {
		d, look := names.apply(*s, asked)
		if r := q.report(); r.copy(d) {
			s.Position.Look, s.Questions, s.Photographed = look, nil, s.Photographed || asked.Photographed
			return true, r.file(desk, s)
		}
	}
	return false, nil
}

// copy reads the answers off a board, and reports whether it is this position.
func (r *report) copy(d colorsort.Draft) bool {
	if len(d.Tubes) != len(r.board.Draft().Tubes) {
		return false
	}
	for cells := r.board.UncoveredCells(); len(cells) > 0; cells = r.board.UncoveredCells() {
		var err error
		if color := colorAt(d, cells[0]); color == "" {
			err = r.wentAlong(cells[0].Tube)
		} else {
			err = r.showed(cells[0], color)
		}
		if err != nil {
			return false
		}
	}
	for _, t := range r.mayHaveLostKnownCell() {
		if len(d.Tubes[t].Colors) < len(r.board.Draft().Tubes[t].Colors) && r.wentAlong(t) != nil {
			return false
		}
	}
	if !slices.Equal(cellsIn(d), cellsIn(r.board.Draft())) {
		return false
	}
	for _, cell := range cellsIn(d) {
		if color := colorAt(d, cell); color != colorsort.Hidden && r.see(cell, color) != nil {
			return false
		}
	}
	return true
}

// matchLevel goes on with an exploration if s is any other position of its level.
func matchLevel(desk puzzle.Desk, s *puzzle.Subject, earlier puzzle.Subject, vouched bool) (matched bool, err error) {
	x := explorationOf(earlier)
	d, look := namesByPaint(*s, earlier).apply(*s, earlier)
	b, invalid := colorsort.New(d)
	start, err := x.start()
	if invalid != nil || err != nil {
		return false, err
	}
	enough := enoughAgreement
	if vouched {
		enough = 0
	}
	if agreed, ok := mayFollow(d, parsed(x.Sent), start.Draft()); ok && agreed >= enough && (!x.Unsure || looksPlayed(d)) {
		r := newReport(earlier, stop{board: b})
		r.notes, s.Position.Look = slices.Clip(s.Notes), look
		if r.takeUnmoved(d); cellsOf(b) == x.Sent { // as if it were sent for the first time
			return true, startExploringAs(desk, s, b, knowledge{})
		}
		r.notes = append(r.notes, say.New("hidden.same_level"))
		return true, r.file(desk, s)
	}
	// A start that was misread disagrees here and there, so a majority will do.
	known := knowledge{Habit: x.Habit, Seen: slices.Concat(x.Seen, unmoved(start.Draft()))}
	agreed, disputed := agreement(known.Seen, d)
	if !x.Unsure || len(cellsIn(d)) != len(cellsIn(start.Draft())) || agreed < enoughAgreement || 2*disputed > agreed {
		return false, nil
	}
	known.Seen = slices.DeleteFunc(known.Seen, func(s sighting) bool { return colorAt(d, s.Cell) != colorsort.Hidden })
	s.Position.Look = look
	return true, startExploringAs(desk, s, b, known)
}

func startExploringAs(desk puzzle.Desk, s *puzzle.Subject, b *colorsort.Board, known knowledge) error {
	s.Set(b)
	return startExploring(desk, s, known)
}

// afterFix goes on with an exploration whose board the person has changed.
func afterFix(desk puzzle.Desk, s *puzzle.Subject, x *exploration) error {
	b, sent := boardOf(*s), parsed(x.Sent)
	if b == nil {
		return nil
	}
	d := b.Draft()
	if !x.Played && !playedFrom(d, sent) {
		// It is the start itself that was wrong. What was seen of it is on the board.
		return startExploring(desk, s, knowledge{Habit: x.Habit})
	}
	r := &report{board: b, notes: slices.Clip(s.Notes)}
	r.exploration = exploration{knowledge: x.knowledge, Sent: x.Sent, Unsure: x.Unsure}
	if _, ok := mayFollow(d, sent, sent); ok {
		r.takeUnmoved(d)
	} else {
		r.Unsure = true
	}
	if err := r.file(desk, s); err != nil {
		return err
	}
	// A colour that the start has more of was misread or mistold, nobody knows where.
	start, err := r.start()
	if err != nil {
		return err
	}
	left := cellsOfDraft(r.board.Draft())
	for _, color := range cellsOfDraft(start.Draft()) {
		if i := slices.Index(left, color); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else if color != colorsort.Hidden {
			r.Unsure = true
		}
	}
	return r.record(desk, s)
}

// playedFrom reports whether two or more tubes hold other numbers of cells than at the start.
func playedFrom(d, sent colorsort.Draft) bool {
	changed := 0
	for t := range min(len(d.Tubes), len(sent.Tubes)) {
		if len(d.Tubes[t].Colors) != len(sent.Tubes[t].Colors) {
			changed++
		}
	}
	return changed >= 2
}

// unmoved returns the known cells that are covered or lie on a covered one.
func unmoved(d colorsort.Draft) (cells []sighting) {
	for _, cell := range cellsIn(d) {
		under := colorsort.Cell{Tube: cell.Tube, Level: max(cell.Level-1, 0)}
		if color := colorAt(d, cell); color != colorsort.Hidden && !d.Drain && (isCovered(d, cell) || isCovered(d, under)) {
			cells = append(cells, sighting{cell, color})
		}
	}
	return cells
}

// takeUnmoved notes what a position of the level tells of its start.
func (r *report) takeUnmoved(d colorsort.Draft) {
	sent := parsed(r.Sent)
	for _, s := range unmoved(d) {
		if colorAt(sent, s.Cell) == colorsort.Hidden && !slices.Contains(r.Seen, s) {
			r.note(s)
		}
	}
}

// mayFollow reports whether d can be a position of the level that starts as sent,
// and how many of its unmoved cells are as start, which knows more, has them.
func mayFollow(d, sent, start colorsort.Draft) (agreed int, ok bool) {
	if len(d.Tubes) < len(sent.Tubes) || len(cellsIn(d)) != len(cellsIn(sent)) ||
		slices.ContainsFunc(hiddenCells(d), func(c colorsort.Cell) bool { return !isCovered(sent, c) }) {
		return 0, false
	}
	_, disputed := agreement(unmoved(d), sent)
	agreed, mistold := agreement(unmoved(d), start)
	return agreed - mistold, disputed == 0
}

// agreement counts the sightings that d has too, and those that it has otherwise.
func agreement(sightings []sighting, d colorsort.Draft) (agreed, disputed int) {
	for _, s := range sightings {
		if color := colorAt(d, s.Cell); color == s.Color {
			agreed++
		} else if color != colorsort.Hidden {
			disputed++
		}
	}
	return agreed, disputed
}

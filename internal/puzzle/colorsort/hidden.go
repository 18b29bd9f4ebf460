package colorsort

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// The dialogue about hidden cells goes in rounds. A reply gives steps and asks a
// question (hidden_question.go). The player answers by taps, in a message
// (hidden_typed.go) or with a new board (hidden_match.go). Each way fills in a
// report (hidden_report.go), which adds to what is known of the level
// (hidden_seen.go) and becomes the next reply's subject.

// cellsOf returns a board without its rules, which have no bearing on what is hidden.
func cellsOf(b *colorsort.Board) string { return b.WithRules(colorsort.Water).String() }

// startExploring begins on a board with hidden cells, from all that is known if
// the person has sent this level before.
func startExploring(desk puzzle.Desk, s *puzzle.Subject, known knowledge) error {
	b := boardOf(*s)
	if s.Progress = nil; b == nil {
		return nil
	}
	d := b.Draft()
	if len(hiddenCells(d)) == 0 && !coverSplitsRun(d) {
		return nil
	}
	r := &report{board: b, notes: slices.Clip(s.Notes)}
	r.exploration = exploration{knowledge: known, Sent: cellsOf(b), Unsure: looksPlayed(d)}
	recalled, err := recall(desk, r.Sent)
	if err != nil {
		return err
	}
	if r.add(recalled); len(r.Seen) == 0 && r.Habit != poursAlong {
		return r.record(desk, s)
	}
	if len(r.Seen) > 0 {
		r.notes = append(r.notes, say.New("hidden.recalled"))
	}
	if err := r.restart(); err != nil {
		return err
	}
	return r.file(desk, s)
}

// looksPlayed reports whether some tube is part full, as few are when a level starts.
func looksPlayed(d colorsort.Draft) bool {
	for t, tube := range d.Tubes {
		if n := len(tube.Colors); 0 < n && n < sizeOf(d, t) && tube.Barrier.IsZero() {
			return true
		}
	}
	return false
}

// restart goes back to the level's start. As in the games, added tubes are lost.
func (r *report) restart() error {
	start, err := r.start()
	if err == nil {
		r.board, r.Pours, r.Changed = start.WithRules(r.board.Draft().Rules), nil, nil
	}
	return err
}

// atStart reports whether b is where a restart would lead.
func (x *exploration) atStart(b *colorsort.Board) bool {
	start, err := x.start()
	if err == nil {
		start, err = x.Habit.asPlayed(start)
	}
	return err == nil && cellsOf(start) == cellsOf(b)
}

func offerExploration(offer *puzzle.Offer, s puzzle.Subject) {
	x, b := explorationOf(s), boardOf(s)
	if x == nil || b == nil {
		return
	}
	if q, asking := questionOf(s); asking {
		q.offer(offer, s.Position.Look)
		if s.Answer.Gamble {
			offer.Caveat = say.New("hidden.gamble")
		}
	}
	r := newReport(s, stop{b, x.Pours, x.Changed})
	if x.Habit == unknownHabit && (coverSplitsRun(b.Draft()) || len(r.mayHaveLostKnownCell()) > 0) {
		offer.Caveat = say.Join("\n", offer.Caveat, say.New("hidden.habit_assumed"))
		offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.pours_together"), actPoursAlong))
	}
	dead := s.Answer.Status == solver.Unsolvable || s.Answer.Status == solver.GaveUp && len(hiddenCells(b.Draft())) > 0
	// A board cannot say that a tube was tried, so the same steps would come for ever.
	dead = dead || slices.Contains(x.Fruitless, cellsOf(b))
	switch moved := !x.atStart(b); {
	case x.Unsure && dead:
		offer.Caveat = say.New("hidden.send_restarted")
		fallthrough
	case x.Unsure:
		if moved {
			offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.first_board"), actRestart))
		}
	case moved:
		restart := puzzle.NewAction(say.New("button.restart_level"), actRestart)
		if dead {
			offer.Caveat, restart.Main = say.New("hidden.dead_end"), true
		}
		offer.Onward = append(offer.Onward, restart)
	}
	offerUnnoticedFinish(offer, s)
	switch {
	case x.Previous != "":
		offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.undo"), actUndo))
	case len(x.Seen) > 0:
		offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.forget_seen"), actAfresh))
	}
}

// offerUnnoticedFinish is for a board that is stuck unless a tube is finished already.
// The solver then gives no verdict, as that is a possible colouring.
func offerUnnoticedFinish(offer *puzzle.Offer, s puzzle.Subject) {
	b, offered := boardOf(s), 0
	for t := range b.Draft().Tubes {
		stuck := s.Answer.Status == solver.GaveUp || s.Answer.Status == solver.Unsolvable && slices.Contains(explorationOf(s).Changed, t)
		if stuck && offered < maxFinishedButtons && mayBeFinished(b, t) {
			offer.Onward, offered = append(offer.Onward, finishedAction(t)), offered+1
		}
	}
}

// explore carries out the actions of an exploration.
func explore(desk puzzle.Desk, s puzzle.Subject, input []string) (puzzle.Change, error) {
	x := explorationOf(s)
	if x == nil {
		return puzzle.Change{}, puzzle.ErrExpired
	}
	q, asking := questionOf(s)
	number := puzzle.Number(input, 1)
	r := newReport(s, stop{boardOf(s), x.Pours, x.Changed})
	var err error
	switch verb := input[0]; {
	case verb == actReveal && asking && number < 0:
		return puzzle.Change{Invite: true}, nil
	case verb == actReveal && asking && number < len(q.candidates):
		r = q.report()
		err = q.refusal(r.showed(q.cells[0], q.candidates[number]))
	case verb == actAlong && asking && len(q.cells) > 0:
		r = q.report()
		err = q.refusal(r.wentAlong(q.cells[0].Tube))
	case verb == actFinished && asking && number < 0:
		r = q.report()
		r.Changed, r.Fruitless = nil, append(x.Fruitless, cellsOf(boardOf(s)))
	case verb == actFinished && asking && q.filled[number] != nil:
		r = newReport(s, *q.filled[number])
		err = q.refusal(r.finished(number))
	case verb == actFinished && number >= 0 && mayBeFinished(r.board, number):
		err = r.finished(number)
	case verb == actPoursAlong:
		r.Habit, r.notes = poursAlong, append(r.notes, say.New("hidden.habit_learnt"))
	case verb == actRestart:
		err = r.restartAsAsked(desk)
	case verb == actAfresh:
		r.exploration, r.notes = exploration{Sent: x.Sent, Unsure: x.Unsure}, nil
		if err = desk.Remember(x.Sent, knowledge{}); err == nil {
			err = r.restart()
		}
	case verb == actUndo:
		return puzzle.Change{Next: &s}, undo(desk, &s)
	default:
		err = puzzle.ErrExpired
	}
	if err != nil {
		return puzzle.Change{}, err
	}
	return puzzle.Change{Next: &s}, r.file(desk, &s)
}

func (r *report) restartAsAsked(desk puzzle.Desk) error {
	if r.notes = []say.Text{say.New("hidden.restarted")}; r.Unsure {
		r.notes = []say.Text{say.New("hidden.first_board")}
	}
	known, err := recall(desk, r.Sent)
	if err != nil {
		return err
	}
	known.add(r.knowledge) // this reply may be an old one
	r.knowledge = known
	return r.restart()
}

// undo goes back to the subject before s, and forgets only what s was told.
func undo(desk puzzle.Desk, s *puzzle.Subject) error {
	undone, rules := explorationOf(*s), rulesOf(*s)
	earlier, err := desk.Earlier(undone.Previous)
	if err != nil {
		return err
	}
	known, err := recall(desk, undone.Sent)
	before := explorationOf(earlier)
	if err != nil || before == nil {
		return cmp.Or(err, puzzle.ErrExpired)
	}
	known.Seen = slices.DeleteFunc(known.Seen, func(s sighting) bool {
		return slices.Contains(undone.Answered, s.Cell) && !slices.Contains(before.Seen, s)
	})
	if undone.Habit != before.Habit {
		known.Habit = before.Habit
	}
	if *s = earlier; rulesOf(*s) != rules {
		editor{}.Vary(s, string(rules))
	}
	return desk.Remember(undone.Sent, known)
}

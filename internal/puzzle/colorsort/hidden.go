package colorsort

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// An exploration is what is known of a level with hidden cells: a subject's
// Progress. A hidden cell cannot move before it is seen, so what appears in
// mid-game also holds for the same cell at the level's start.
type exploration struct {
	// Sent is the board as the person sent it, but for its rules.
	Sent string `json:"sent"`
	// Start is Sent with every cell seen since.
	Start string `json:"start"`
	// Previous is the code of the subject before the last answer, to take back a slip.
	Previous string `json:"previous,omitempty"`
	// Along is the last pour, if it took a hidden cell along: it may have taken
	// the next one too.
	Along solver.Move `json:"along,omitempty"`
}

func (x *exploration) fresh() bool { return x.Sent == x.Start }

// explorationOf returns nil for a level without hidden cells.
func explorationOf(s puzzle.Subject) (x *exploration) {
	if json.Unmarshal(s.Progress, &x) != nil {
		return nil
	}
	return x
}

// A seenLevel is the latest Start of one person's exploration of one level.
type seenLevel struct {
	Start string `json:"start"`
}

// record makes x the subject's exploration, and remembers what it has seen.
func (x *exploration) record(desk puzzle.Desk, s *puzzle.Subject) (err error) {
	if s.Progress, err = json.Marshal(x); err != nil {
		return err
	}
	return desk.Remember(x.Sent, seenLevel{Start: x.Start})
}

// cellsOf returns a board without its rules, which have no bearing on what is hidden.
func cellsOf(s puzzle.Subject) string { return boardOf(s).WithRules(colorsort.Water).String() }

// startExploring begins on a board with hidden cells, from all that is known if
// the person has sent this level before.
func startExploring(desk puzzle.Desk, s *puzzle.Subject) error {
	if s.Progress = nil; s.Puzzle == nil || !slices.Contains(strings.Fields(s.Position.Text), colorsort.Hidden) {
		return nil
	}
	sent := cellsOf(*s)
	seen := seenLevel{Start: sent}
	if err := desk.Recall(sent, &seen); err != nil {
		return err
	}
	x := &exploration{Sent: sent, Start: seen.Start}
	if !x.fresh() {
		s.Notes = append(slices.Clip(s.Notes), say.New("hidden.recalled"))
		if err := x.restart(s); err != nil {
			return err
		}
	}
	return x.record(desk, s)
}

// restart goes back to the level's start. As in the games, added tubes are lost.
func (x *exploration) restart(s *puzzle.Subject) error {
	start, err := colorsort.Parse(x.Start)
	if err == nil {
		setBoard(s, start.WithRules(rulesOf(*s)))
	}
	return err
}

func offerExploration(offer *puzzle.Offer, s puzzle.Subject) {
	x := explorationOf(s)
	if x == nil {
		return
	}
	if q, asking := questionOf(s); asking {
		q.offer(offer)
		if s.Answer.Gamble {
			offer.Caveat = say.New("hidden.gamble")
		}
	}
	if x.Start != cellsOf(s) {
		offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.restart_level"), actRestart))
		if s.Answer.Status == solver.Unsolvable {
			offer.Caveat = say.New("hidden.dead_end")
		}
	}
	switch {
	case x.Previous != "":
		offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.undo"), actUndo))
	case !x.fresh():
		offer.Onward = append(offer.Onward, puzzle.NewAction(say.New("button.forget_seen"), actAfresh))
	}
}

// explore carries out the actions of an exploration.
func explore(desk puzzle.Desk, s puzzle.Subject, input []string) (puzzle.Change, error) {
	x := explorationOf(s)
	if x == nil {
		return puzzle.Change{}, puzzle.ErrExpired
	}
	q, asking := questionOf(s)
	choice, notNumber := strconv.ParseUint(input[len(input)-1], 10, 8)
	var err error
	switch verb := input[0]; {
	case verb == actReveal && asking && notNumber != nil:
		return puzzle.Change{Invite: true}, nil
	case verb == actReveal && asking && int(choice) < len(q.candidates):
		err = x.reveal(&s, q, q.candidates[choice])
	case verb == actAlong && asking && q.along() != "":
		err = x.pourAlong(&s, q)
	case verb == actRestart:
		x.Previous, x.Along, s.Notes = s.Code, "", []say.Text{say.New("hidden.restarted")}
		err = x.restart(&s)
	case verb == actAfresh:
		x, s.Notes = &exploration{Sent: x.Sent, Start: x.Sent}, nil
		err = x.restart(&s)
	case verb == actUndo:
		rules := rulesOf(s)
		if s, err = desk.Earlier(x.Previous); err == nil && rulesOf(s) != rules {
			editor{}.Vary(&s, string(rules))
		}
		x = explorationOf(s)
	default:
		err = puzzle.ErrExpired
	}
	if err != nil {
		return puzzle.Change{}, err
	}
	return puzzle.Change{Next: &s}, x.record(desk, &s)
}

// reveal makes s the position after its answer's moves, with the answer to q.
func (x *exploration) reveal(s *puzzle.Subject, q question, color string) error {
	start, err := colorsort.Parse(x.Start)
	if err != nil {
		return err
	}
	now, err := q.board.Reveal(q.cell, color)
	if err == nil {
		start, err = start.Reveal(q.cell, color)
	}
	if err != nil {
		return puzzle.Refuse(say.New("tubes.impossible", "Why", err))
	}
	*x = exploration{Sent: x.Sent, Start: start.String(), Previous: s.Code}
	s.Set(now)
	s.Notes = append(addedTubeNotes(s.Notes), say.New("hidden.showed", "Tube", q.cell.Tube+1, "Color", puzzle.Name(color)))
	return nil
}

// pourAlong is reveal for a cell that went with the pour that uncovered it.
func (x *exploration) pourAlong(s *puzzle.Subject, q question) error {
	if err := x.reveal(s, q, q.along()); err != nil {
		return err
	}
	poured, err := s.Puzzle.Apply(q.pour)
	if err != nil {
		return err
	}
	x.Along = q.pour
	s.Set(poured)
	s.Notes = append(addedTubeNotes(s.Notes), say.New("hidden.poured_along", "Tube", q.cell.Tube+1, "Color", puzzle.Name(q.along())))
	return nil
}

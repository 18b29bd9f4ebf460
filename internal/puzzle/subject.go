package puzzle

import (
	"encoding/json"
	"time"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Subject is the puzzle that one reply is about, and what is known of it.
// Subjects are stored as JSON and outlive releases, so add fields but change none.
type Subject struct {
	Position Position `json:"position"`
	// Notes say how the board was read, and what was done to it since.
	Notes []say.Text `json:"notes,omitempty"`
	// Photographed is set for a board read from a screenshot.
	Photographed bool `json:"photographed,omitempty"`
	// Answer is nil until someone needs it.
	Answer *Answer `json:"answer,omitempty"`
	// Progress is the editor's own record of a dialogue over several replies.
	Progress json.RawMessage `json:"exploration,omitempty"`
	// Draft is the drafter's own form of a board that is not valid or not sure.
	Draft json.RawMessage `json:"draft,omitempty"`
	// Doubts stand until the person vouches for the board or changes it, and
	// Questions until they are answered. Either rules out a verdict.
	Doubts    []Doubt    `json:"doubts,omitempty"`
	Questions []Question `json:"questions,omitempty"`
	// Amended is set when a [Drafter] changes the board, until [Editor.Prepare] has
	// seen it. Meanwhile Progress is still that of the board before the change.
	Amended bool `json:"amended,omitempty"`
	// Assumes holds the lasting answers, by topic, that this reading rests on.
	Assumes map[string]string `json:"assumes,omitempty"`

	// Code is the name under which [Desk.Earlier] finds a stored subject.
	Code string `json:"-"`
	// Puzzle is Position parsed, or nil if that is no valid board.
	Puzzle solver.Puzzle `json:"-"`
}

// Set makes p the subject's puzzle, which has no answer yet.
func (s *Subject) Set(p solver.Puzzle) {
	s.Puzzle, s.Position.Kind, s.Position.Text = p, p.Kind(), p.String()
	s.Answer, s.Draft = nil, nil
}

// A Position is a puzzle in storable form.
type Position struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	Look Look   `json:"look,omitzero"`
}

// An Answer is a search's outcome in storable form.
type Answer struct {
	Status     solver.Status `json:"status"`
	Moves      []solver.Move `json:"moves,omitempty"`
	Solutions  []solver.Move `json:"solutions,omitempty"`
	Count      int           `json:"count,omitempty"` // of solutions found
	Optimal    bool          `json:"optimal,omitempty"`
	LowerBound int           `json:"lower_bound,omitempty"`
	Gamble     bool          `json:"gamble,omitempty"`
	Budget     time.Duration `json:"budget_ns,omitempty"`
	// Advice is the editor's own record of what [Editor.Advise] found.
	Advice json.RawMessage `json:"way_out,omitempty"`
}

// Result returns the answer as the solver gave it.
func (a *Answer) Result() solver.Result {
	return solver.Result{
		Status: a.Status, Moves: a.Moves, Solutions: a.Solutions,
		Optimal: a.Optimal, LowerBound: a.LowerBound, Gamble: a.Gamble,
	}
}

// storedLook is the JSON form of a Look.
type storedLook struct {
	Colors map[string][3]uint8 `json:"colors,omitempty"`
	Rows   []int               `json:"rows,omitempty"`
}

// MarshalJSON writes each colour as three numbers.
func (l Look) MarshalJSON() ([]byte, error) {
	stored := storedLook{Colors: map[string][3]uint8{}, Rows: l.Rows}
	for name, c := range l.Colors {
		stored.Colors[name] = [3]uint8{c.R, c.G, c.B}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (l *Look) UnmarshalJSON(data []byte) error {
	var stored storedLook
	err := json.Unmarshal(data, &stored)
	*l = Sighting{Colors: stored.Colors, Rows: stored.Rows}.Look()
	return err
}

package reading

import (
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Question is what a message may mean, and why that is not certain.
type Question struct {
	// Doubts are whole sentences. There are none if the text is just ambiguous.
	Doubts []say.Text
	// Choices are distinct, and there is at least one.
	Choices []Choice
}

// A Choice is one puzzle that a message may mean.
type Choice struct {
	Puzzle solver.Puzzle
	// Notes say how the text was read.
	Notes []say.Text
	// Prefers is what to remember of a person who picks it, and may be zero.
	Prefers Preference
}

// Settled reports whether the one choice can be answered without asking.
func (q Question) Settled() bool { return len(q.Choices) == 1 && len(q.Doubts) == 0 }

// Weigh gathers the readings of one message, and the alternatives that their
// doubts offer, into a question. Remembered maps a [Preference]'s Topic to the
// person's Answer, and may be nil.
func Weigh(readings []solver.Reading, remembered map[string]string) Question {
	var q Question
	for _, r := range readings {
		q.add(r, remembered)
	}
	if len(q.Choices) == 0 && len(remembered) > 0 {
		return Weigh(readings, nil) // no reading is valid the remembered way
	}
	return q
}

func (q *Question) add(r solver.Reading, remembered map[string]string) {
	choice := Choice{Puzzle: r.Puzzle, Notes: Notes(r)}
	var open []say.Text
	var instead []solver.Reading
	ruledOut := false
	for _, d := range Doubts(r) {
		instead = append(instead, d.Instead...)
		if answer, known := remembered[d.Assumes.Topic]; known {
			ruledOut = ruledOut || answer != d.Assumes.Answer
			continue
		}
		open = append(open, d.Text)
		if d.Assumes != (Preference{}) {
			choice.Prefers = d.Assumes
		}
	}
	if !ruledOut {
		q.offer(choice, open)
	}
	for _, other := range instead {
		q.add(other, remembered)
	}
}

func (q *Question) offer(choice Choice, doubts []say.Text) {
	samePuzzle := func(old Choice) bool {
		return old.Puzzle.Kind() == choice.Puzzle.Kind() && old.Puzzle.String() == choice.Puzzle.String()
	}
	if slices.ContainsFunc(q.Choices, samePuzzle) {
		return
	}
	q.Choices = append(q.Choices, choice)
	for _, doubt := range doubts {
		if !slices.ContainsFunc(q.Doubts, func(old say.Text) bool { return old.String() == doubt.String() }) {
			q.Doubts = append(q.Doubts, doubt)
		}
	}
}

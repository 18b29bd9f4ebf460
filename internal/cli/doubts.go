package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// settle picks the puzzle that a text means, where a chat would ask. Scripts rely on
// the clean format and the documented forms, so doubts about those are warnings. Any
// other doubt is an error.
func (f inputFlags) settle(readings []solver.Reading) (task, error) {
	var answered map[string]string
	if f.Rules != nil {
		answered = map[string]string{reading.MovesOne.Topic: *f.Rules}
	}
	q, first := reading.Weigh(readings, answered), readings[0]
	doubts := say.English.SayEach(q.Doubts)
	switch {
	case len(readings) > 1:
		var choices []reading.Choice
		for _, r := range readings {
			choices = append(choices, reading.Choice{Puzzle: r.Puzzle, Notes: reading.Notes(r)})
		}
		return task{}, unsettled(fmt.Sprintf("the text is ambiguous: it can be read in %d ways", len(choices)), doubts, choices)
	case !reading.Stands(first):
		return task{}, unsettled("the text may not mean what was read", doubts, q.Choices)
	}
	t := task{puzzle: first.Puzzle, notes: slices.Clone(first.Notes)}
	for _, doubt := range doubts {
		t.notes = append(t.notes, "Warning: "+doubt)
	}
	for _, other := range q.Choices {
		if len(doubts) > 0 && other.Puzzle.String() != first.Puzzle.String() {
			t.notes = append(t.notes, "You may mean: "+oneLine(other.Puzzle))
		}
	}
	return t, nil
}

// unsettled shows each choice and how to choose it.
func unsettled(headline string, doubts []string, choices []reading.Choice) error {
	perKind := map[string]int{}
	for _, c := range choices {
		perKind[c.Puzzle.Kind()]++
	}
	lines := append([]string{headline}, doubts...)
	for _, c := range choices {
		kit := all.Of(c.Puzzle)
		if perKind[kit.Name] == 1 && len(perKind) > 1 {
			lines = append(lines, fmt.Sprintf("%s: to choose this, add --kind %s", kit.Title, kit.Name))
			continue
		}
		how := strings.Join(append([]string{kit.Title + "."}, say.English.SayEach(c.Notes)...), " ")
		lines = append(lines, how+" To choose this, write:", "  "+oneLine(c.Puzzle))
	}
	return errors.New(strings.Join(lines, "\n"))
}

func oneLine(p solver.Puzzle) string { return strings.ReplaceAll(p.String(), "\n", " / ") }

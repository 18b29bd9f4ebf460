package colorsort

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A new board inherits what the person has settled before: the rules that they
// chose and, if it corrects an earlier board, the look of that one.

// rulesLine finds rules in a board's text. The board itself cannot tell water
// that was asked for from the default.
var rulesLine = regexp.MustCompile(`(?i)\b(?:rules?|mode)\s*[:=].*?\b(water|ball)`)

func (e editor) Prepare(desk puzzle.Desk, s *puzzle.Subject, from puzzle.Source) (corrects bool, err error) {
	if err := checkNames(draftOf(*s)); err != nil {
		return false, err
	}
	if s.Amended {
		return false, prepareExploration(desk, s, from, false)
	}
	preferred, err := desk.Preference(rulesTopic)
	if err != nil {
		return false, err
	}
	d, earlier := draftOf(*s), from.Correcting
	corrects = earlier != nil && sameLevel(d, draftOf(*earlier), from.PlayedOn)
	if corrects && !s.Photographed {
		s.Position.Look = fitRows(earlier.Position.Look, len(d.Tubes))
	}
	rules := string(rulesOf(*s))
	switch stated := rulesLine.FindStringSubmatch(from.Text); {
	case from.Variant != "":
		rules = from.Variant
	case stated != nil:
		rules = strings.ToLower(stated[1])
	case s.Photographed && corrects && earlier.Photographed && string(rulesOf(*earlier)) == preferred:
		rules = preferred // the person has overruled how this game looks
	case s.Photographed || d.Rules == colorsort.Ball:
	case corrects:
		rules = string(rulesOf(*earlier))
	case preferred != "":
		rules = preferred
	}
	e.Vary(s, rules)
	if err := recallStackRules(desk, s, from.Variant); err != nil {
		return false, err
	}
	return corrects, prepareExploration(desk, s, from, corrects)
}

// recallStackRules answers a picture's question about its rules, if the person
// has named them now or answered it before.
func recallStackRules(desk puzzle.Desk, s *puzzle.Subject, named string) error {
	if !slices.ContainsFunc(s.Questions, asksRules) {
		return nil
	}
	remembered, err := desk.Preference(stackRulesTopic)
	if rules := cmp.Or(named, remembered); rules != "" && err == nil {
		return answerRules(desk, s, rules)
	}
	return err
}

// sameLevel reports whether d is the earlier board with a few corrections or, if
// it may be later in the game, with the same colours in other tubes.
func sameLevel(d, earlier colorsort.Draft, playedOn bool) bool {
	if playedOn {
		known, cells := cellsOfDraft(earlier), cellsOfDraft(d)
		unknown := slices.DeleteFunc(slices.Clone(cells), func(color string) bool { return slices.Contains(known, color) })
		// A misreading may have cost the earlier board a tube's worth.
		return max(len(known)-len(cells), len(cells)-len(known)) <= d.Height && 2*len(unknown) < len(cells)
	}
	// Most tubes must be the same and in order, though some were added or removed:
	// shared[j] is the longest such sequence among earlier's first j tubes.
	now, before := filledTubes(d), filledTubes(earlier)
	shared := make([]int, len(before)+1)
	for _, tube := range now {
		last := slices.Clone(shared)
		for j, old := range before {
			shared[j+1] = max(shared[j], last[j+1])
			if slices.Equal(tube.Colors, old.Colors) {
				shared[j+1] = last[j] + 1
			}
		}
	}
	return 2*shared[len(before)] > max(len(now), len(before))
}

func filledTubes(d colorsort.Draft) []colorsort.Tube {
	return slices.DeleteFunc(slices.Clone(d.Tubes), func(tube colorsort.Tube) bool { return len(tube.Colors) == 0 })
}

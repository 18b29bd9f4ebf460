package colorsort

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// The first word of each action's input. They stand in old buttons, so they stay.
const (
	actFlip       = "f"
	actRules      = "r"
	actAddTubes   = "t" // then "small" for a tube of one cell
	actReveal     = "u" // then the colour's index, or nothing to type it
	actAlong      = "o"
	actRestart    = "l"
	actUndo       = "b"
	actAfresh     = "n"
	actFinished   = "d" // then the tube's index, or nothing if none is
	actPoursAlong = "a"
)

// The preferences that hold the rules a person last chose: for typed boards, and
// for pictures of nuts or hoops, which don't show them.
const (
	rulesTopic      = "rules"
	stackRulesTopic = "stack-rules"
)

// editor is colour sort's [puzzle.Editor]. This file has the rules and flipping,
// prepare.go what a new board inherits, wayout.go the extra tubes, and hidden.go the
// dialogue about hidden cells.
type editor struct{}

// boardOf returns nil for a subject that is no valid board.
func boardOf(s puzzle.Subject) *colorsort.Board {
	b, _ := s.Puzzle.(*colorsort.Board)
	return b
}

// setBoard makes b the subject's board, in the game's rows as far as they fit.
func setBoard(s *puzzle.Subject, b *colorsort.Board) {
	s.Set(b)
	s.Position.Look = fitRows(s.Position.Look, len(b.Draft().Tubes))
}

// fitRows fits a look's rows to another number of tubes, by changing the last.
func fitRows(look puzzle.Look, tubes int) puzzle.Look {
	last := len(look.Rows) - 1
	if last < 0 {
		return look
	}
	look.Rows = slices.Clone(look.Rows)
	for _, row := range look.Rows[:last] {
		tubes -= row
	}
	look.Rows[last] = tubes
	if tubes < 1 {
		look.Rows = nil
	}
	return look
}

func (editor) Variants() []string { return []string{string(colorsort.Water), string(colorsort.Ball)} }

// Vary keeps a solvable board solvable: what can be sorted under one of the
// rules can be under both.
func (editor) Vary(s *puzzle.Subject, variant string) {
	if b := boardOf(*s); b != nil && s.Draft == nil {
		s.Set(b.WithRules(colorsort.Rules(variant)))
		return
	}
	d := draftOf(*s)
	d.Rules = colorsort.Rules(variant)
	setDraft(s, d)
}

func rulesOf(s puzzle.Subject) colorsort.Rules {
	if draftOf(s).Rules == colorsort.Ball {
		return colorsort.Ball
	}
	return colorsort.Water
}

func (editor) Names(p solver.Puzzle, word string) bool {
	b, ok := p.(*colorsort.Board)
	return ok && colorNamed(b.Draft(), word) != ""
}

// colorNamed returns d's spelling of a colour, or nothing if it has no such colour.
func colorNamed(d colorsort.Draft, name string) (found string) {
	joined := strings.NewReplacer("-", "", "_", "", ",", "")
	for _, tube := range d.Tubes {
		for _, color := range tube.Colors {
			if color == name {
				return color
			} else if strings.EqualFold(joined.Replace(color), joined.Replace(name)) {
				found = color
			}
		}
	}
	return found
}

// Deliberate tells tubes from pours such as "1 2, 2 1", which also add up as
// tubes, but leave no room to pour into.
func (editor) Deliberate(s puzzle.Subject) bool {
	d := draftOf(s)
	const fewestTubes = 3 // that make a puzzle
	return len(d.Tubes) >= fewestTubes && slices.ContainsFunc(d.Tubes, func(tube colorsort.Tube) bool {
		return len(tube.Colors) == 0 || s.Puzzle != nil && len(tube.Colors) < d.Height
	})
}

func asksRules(q puzzle.Question) bool { return q.Topic == puzzle.AskRules }

func answerRules(desk puzzle.Desk, s *puzzle.Subject, rules string) error {
	editor{}.Vary(s, rules)
	s.Questions = slices.DeleteFunc(slices.Clone(s.Questions), asksRules)
	return assume(desk, s, stackRulesTopic, rules)
}

// assume rests s on an answer, which then holds for the person's later boards too.
func assume(desk puzzle.Desk, s *puzzle.Subject, topic, answer string) error {
	s.Assumes = map[string]string{topic: answer}
	return desk.Prefer(topic, answer)
}

func (editor) Advise(desk puzzle.Desk, s *puzzle.Subject) error {
	if err := findWayOut(desk, s); err != nil {
		return err
	}
	return noteOpenLevel(desk, *s)
}

func (editor) Offer(s puzzle.Subject) puzzle.Offer {
	offer, otherRules := puzzle.Offer{Variant: say.New("tubes.rules.water")}, say.New("button.ball_rules")
	if rulesOf(s) == colorsort.Ball {
		offer.Variant, otherRules = say.New("tubes.rules.ball"), say.New("button.water_rules")
	}
	offer.Reading = offer.Variant
	if flippable(s) {
		offer.Reading = say.Join(" ", offer.Variant, whichEndIsUp(draftOf(s)))
		offer.Corrections = append(offer.Corrections, puzzle.NewAction(say.New("button.flip"), actFlip))
	}
	offer.Corrections = append(offer.Corrections, puzzle.NewAction(otherRules, actRules))
	offerExploration(&offer, s)
	offerWayOut(&offer, s)
	return offer
}

// whichEndIsUp lets the person spot a board that was typed upside down, which
// gives plausible but illegal steps.
func whichEndIsUp(d colorsort.Draft) say.Text {
	for i, tube := range d.Tubes {
		if n := len(tube.Colors); n > 0 && tube.Colors[0] != tube.Colors[n-1] {
			return say.New("tubes.top_is", "Tube", i+1, "Color", namer(d)(tube.Colors[0]))
		}
	}
	return say.Text{}
}

func flippable(s puzzle.Subject) bool {
	x := explorationOf(s)
	return !s.Photographed && (x == nil || len(x.Seen) == 0 && !x.Played)
}

func (editor) Act(desk puzzle.Desk, s puzzle.Subject, input []string) (puzzle.Change, error) {
	var err error
	switch verb := input[0]; {
	case s.Puzzle == nil:
		err = puzzle.ErrExpired
	case verb == actFlip && flippable(s):
		err = flip(desk, &s)
	case verb == actRules:
		other := string(colorsort.Ball)
		if rulesOf(s) == colorsort.Ball {
			other = string(colorsort.Water)
		}
		err = chooseRules(desk, &s, other)
	case verb == actAddTubes:
		err = takeWayOut(&s, len(input) > 1)
	default:
		return explore(desk, s, input)
	}
	return puzzle.Change{Next: &s}, err
}

func chooseRules(desk puzzle.Desk, s *puzzle.Subject, rules string) error {
	if s.Assumes[stackRulesTopic] != "" || slices.ContainsFunc(s.Questions, asksRules) {
		return answerRules(desk, s, rules)
	}
	editor{}.Vary(s, rules)
	return desk.Prefer(rulesTopic, rules)
}

func flip(desk puzzle.Desk, s *puzzle.Subject) error {
	d := draftOf(*s)
	for _, tube := range d.Tubes {
		slices.Reverse(tube.Colors)
		slices.Reverse(tube.Covered)
	}
	b, err := colorsort.New(d)
	if err != nil {
		return puzzle.Refuse(say.New("tubes.impossible", "Why", err))
	}
	setBoard(s, b)
	s.Notes = addedTubeNotes(s.Notes) // the others may say which end was read first
	if answer, ok := s.Assumes[reading.TopFirst.Topic]; ok {
		other := reading.TopFirst
		if answer == other.Answer {
			other = reading.BottomFirst
		}
		if err := assume(desk, s, other.Topic, other.Answer); err != nil {
			return err
		}
	}
	return startExploring(desk, s, knowledge{})
}

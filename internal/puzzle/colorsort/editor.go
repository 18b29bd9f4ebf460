package colorsort

import (
	"regexp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// The first word of each action's input. They stand in old buttons, so they stay.
const (
	actFlip     = "f"
	actRules    = "r"
	actAddTubes = "t"
	actReveal   = "u" // then the colour's index, or nothing to type it
	actAlong    = "o"
	actRestart  = "l"
	actUndo     = "b"
	actAfresh   = "n"
)

// rulesTopic is the preference that holds the rules a person last chose.
const rulesTopic = "rules"

// editor is colour sort's [puzzle.Editor]. This file has the rules and flipping,
// wayout.go the extra tubes, and hidden.go the dialogue about hidden cells.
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
	if look.Rows[last] = tubes; tubes < 1 {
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
	return slices.ContainsFunc(d.Tubes, func(tube colorsort.Tube) bool {
		return len(tube.Colors) == 0 || s.Puzzle != nil && len(tube.Colors) < d.Height
	})
}

// rulesLine finds rules in a board's text. The board itself cannot tell water
// that was asked for from the default.
var rulesLine = regexp.MustCompile(`(?i)\b(?:rules?|mode)\s*[:=].*?\b(water|ball)`)

func (e editor) Prepare(desk puzzle.Desk, s *puzzle.Subject, from puzzle.Source) (corrects bool, err error) {
	preferred, err := desk.Preference(rulesTopic)
	if err != nil {
		return false, err
	}
	d, earlier := draftOf(*s), from.Correcting
	corrects = earlier != nil && sharesColors(d, draftOf(*earlier))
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
	return corrects, startExploring(desk, s)
}

// sharesColors reports whether most of d's cells have colours that earlier has.
func sharesColors(d, earlier colorsort.Draft) bool {
	known := map[string]bool{}
	for _, tube := range earlier.Tubes {
		for _, name := range tube.Colors {
			known[name] = true
		}
	}
	balance := 0
	for _, tube := range d.Tubes {
		for _, name := range tube.Colors {
			if balance--; known[name] {
				balance += 2
			}
		}
	}
	return balance > 0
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
			return say.New("tubes.top_is", "Tube", i+1, "Color", puzzle.Name(tube.Colors[0]))
		}
	}
	return say.Text{}
}

func flippable(s puzzle.Subject) bool {
	x := explorationOf(s)
	return !s.Photographed && (x == nil || x.fresh())
}

func (e editor) Act(desk puzzle.Desk, s puzzle.Subject, input []string) (puzzle.Change, error) {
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
		e.Vary(&s, other)
		err = desk.Prefer(rulesTopic, other)
	case verb == actAddTubes:
		err = takeWayOut(&s)
	default:
		return explore(desk, s, input)
	}
	return puzzle.Change{Next: &s}, err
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
	return startExploring(desk, s)
}

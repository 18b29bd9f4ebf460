package edgematch

import (
	"slices"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const example = `GT BH RH YT
RT GH YH BT
YH RT BT GH
BH YT GT RH
RH BT YT YH
GH GT RT BH
BT RH GH YT
YT BH RT GT
RH YH BT GT`

// Kind describes edge matching to code that handles every kind of puzzle.
func Kind() solver.Kind {
	return solver.Kind{
		Name:    kindName,
		Title:   "Edge matching",
		Aliases: []string{"edge-match", "edge-matching", "edgematching", "edge", "edges", "cards", "turtle", "turtles", "scramble"},
		Example: example,
		Parse:   text.Parser(Parse),
		Read:    read,
		Score:   score,
	}
}

// read is Parse for text as people type it.
func read(s string) ([]solver.Reading, error) {
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	if set, err := parseLines(lines); err == nil {
		return []solver.Reading{reading.New(set, set.loneColor())}, nil
	}
	cards := skipProse(lines)
	set, err := parseLines(cards)
	if err != nil {
		return nil, err
	}
	return []solver.Reading{reading.New(set, say.New("edgematch.note_skipped"), set.loneColor())}, nil
}

// skipProse drops the lines at either end that are prose, not cards with a slip.
func skipProse(lines []line) []line {
	hasCards := func(l line) bool {
		t := tallyOf(l)
		return t.sure >= 2 && 2*t.sides >= t.words || t.sides >= sides-1 && t.sides >= t.words-1
	}
	first, end := slices.IndexFunc(lines, hasCards), len(lines)
	if first < 0 {
		return lines
	}
	for !hasCards(lines[end-1]) {
		end--
	}
	return lines[first:end]
}

// loneColor points out a colour that is probably a slip, since a slip turns a good
// set into an unsolvable one: the only colour that comes just once.
func (s *Set) loneColor() say.Text {
	uses := map[string]int{}
	for _, card := range s.typed {
		for _, side := range card {
			uses[side.Color]++
		}
	}
	var notes []say.Text
	for i, card := range s.typed {
		for _, side := range card {
			if uses[side.Color] == 1 {
				notes = append(notes, say.New("edgematch.note_lone_color", "Side", text.Quote(side.Text), "Card", i+1))
			}
		}
	}
	if len(notes) != 1 {
		return say.Text{}
	}
	return notes[0]
}

// A tally counts words, those that can be sides, and those that surely are.
type tally struct{ words, sides, sure, heads int }

func tallyOf(lines ...line) (t tally) {
	for _, l := range lines {
		for _, word := range slices.Concat(l.groups...) {
			t.words++
			side, sure, ok := parseSide(word)
			if ok {
				t.sides++
			}
			if sure {
				t.sure++
			}
			if side.Head {
				t.heads++
			}
		}
	}
	return t
}

func score(s string) int {
	lines, err := linesOf(s)
	if err != nil {
		return 0
	}
	lines = skipProse(lines)
	t := tallyOf(lines...)
	if set, err := parseLines(lines); err == nil {
		switch {
		case t.sure == t.words:
			return 100
		case newDeck(set).expectedSolutions() > 0: // some colour has both ends
			return 70
		}
		return 30
	}
	switch {
	case t.sure < sides-1 || t.sure < 2*sides && (t.heads == 0 || t.heads == t.sides):
		return 0
	case 4*t.sure >= 3*t.words:
		return 85
	case t.sure >= 2*sides && 2*t.sure > t.words:
		return 40
	}
	return 0
}

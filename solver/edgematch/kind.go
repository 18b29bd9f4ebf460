package edgematch

import (
	"slices"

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

// signedSide is "-3" or "+a". No colour of a tube is written so.
var signedSide = text.Pattern(`(?:^|[\s,(\[])[-+][\pL\pN]`)

func score(s string) int {
	s = bareCards(s)
	lines, err := linesOf(s)
	if err != nil {
		return 0
	}
	if r, _, ok := readHalves(text.Lines(s)); ok && len(r.Doubts) == 0 {
		if len(signedSide().FindAllString(s, sides)) == sides {
			return 90
		}
		return 80
	} else if ok {
		return 50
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

package edgematch

import (
	"regexp"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A line holds the words of a typed line, in the groups that its brackets or
// separators make. Each group is one or more whole cards.
type line struct {
	number int
	groups [][]string
}

// numbering is a label before a card or a row: "3.", "Card 3:", "#3".
var numbering = regexp.MustCompile(`(?i)^\s*(?:(?:card|tile|row)\s*)?#?\d{1,2}(?:\s*[.):]|\s+[\[(]|\s+(?:\S+\s+){3}\S+\s*$)`)

func stripNumbering(s string) string {
	if !numbering.MatchString(s) {
		return s
	}
	rest := strings.TrimLeft(s[strings.IndexAny(s, "0123456789"):], "0123456789")
	rest = strings.TrimLeft(rest, " \t.):")
	if first := strings.Fields(rest); len(first) > 0 {
		if before, end := cutEnd(first[0]); before == "" && end != "" { // "1.H" has the colour 1
			return s
		}
	}
	return rest
}

func linesOf(s string) ([]line, error) {
	if len(s) > text.MaxPuzzle {
		return nil, text.ErrTooLong
	}
	among := func(marks string) func(rune) bool {
		return func(r rune) bool { return strings.ContainsRune(marks, r) }
	}
	var lines []line
	for i, typed := range text.Lines(s) {
		l := line{number: i + 1}
		for group := range strings.FieldsFuncSeq(stripNumbering(typed), among("[](){}:;|/")) {
			var words []string
			for field := range strings.FieldsFuncSeq(group, among(",'\"`‘’“”\t")) {
				words = append(words, wordsOf(field)...)
			}
			if len(words) > 0 {
				l.groups = append(l.groups, words)
			}
		}
		if l.groups != nil {
			lines = append(lines, l.regroup())
		}
	}
	return lines, nil
}

// regroup joins groups of one word each, whose separator stood between sides.
func (l line) regroup() line {
	var words []string
	for _, group := range l.groups {
		if len(group) > 1 {
			return l
		}
		words = append(words, group[0])
	}
	return line{l.number, [][]string{words}}
}

// Parse reads 4 to 64 cards, enough for a square. A card is its top, right,
// bottom and left sides, and a side is a colour and then H or T, or head or
// tail, in any letter case. A line holds one card, as in "RT OT GH BH" or
// "red-tail orange-tail green-head blue-head", or several, as [Set.String]
// writes them.
func Parse(s string) (*Set, error) {
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	return parseLines(lines)
}

func parseLines(lines []line) (*Set, error) {
	s := &Set{}
	for _, l := range lines {
		for _, group := range l.groups {
			all, err := parseSides(group)
			switch {
			case err != nil:
				return nil, say.Error("edgematch.card_fault", "Line", l.number, "Card", len(s.typed)+len(all)/sides+1, "Fault", err)
			case len(all)%sides != 0 && len(all) < 2*sides-1:
				return nil, say.Error("edgematch.card_sides", "Line", l.number, "Card", len(s.typed)+1, "Count", len(all))
			case len(all)%sides != 0:
				return nil, say.Error("edgematch.line_sides", "Line", l.number, "Count", len(all), "Card", len(s.typed)+1)
			}
			for ; len(all) > 0; all = all[sides:] {
				s.typed = append(s.typed, [sides]Side(all))
			}
		}
	}
	var err error
	if s.size, err = gridSize(len(s.typed)); err != nil {
		return nil, err
	}
	for i := range s.typed {
		s.places = append(s.places, placement{card: uint8(i)})
	}
	return s, nil
}

func gridSize(cards int) (int, error) {
	size := minSize
	for size*size < cards {
		size++
	}
	switch {
	case cards == 0:
		return 0, say.Error("edgematch.no_cards")
	case size > maxSize:
		return 0, say.Error("edgematch.too_many", "Count", cards, "Limit", maxCards, "Side", maxSize)
	case cards < minSize*minSize:
		return 0, say.Error("edgematch.too_few", "Count", cards)
	case size*size != cards:
		return 0, say.Error("edgematch.not_square", "Count", cards, "Fewer", (size-1)*(size-1), "More", size*size)
	}
	return size, nil
}

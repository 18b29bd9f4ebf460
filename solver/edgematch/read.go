package edgematch

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// An aside is a line that holds no cards.
type aside struct {
	text  string
	title bool
}

// read is Parse for text as people type it. Every line holds cards, is followed,
// is found harmless, or is a doubt.
func read(s string) ([]solver.Reading, error) {
	bare := bareCards(s)
	readings, err := readBare(bare)
	if bare != s {
		reading.AddNote(readings, say.New("edgematch.note_labels"))
	}
	return readings, err
}

func readBare(s string) ([]solver.Reading, error) {
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	// "cat-left" ends in t too, so other names for the halves go first.
	typed := text.Lines(s)
	if r, prose, ok := readHalves(typed); ok {
		return []solver.Reading{account(r, prose)}, nil
	}
	if set, err := parseLines(lines); err == nil {
		return []solver.Reading{account(reading.New(set), nil)}, nil
	}
	cards := skipProse(lines)
	set, err := parseLines(cards)
	if err != nil {
		return nil, err
	}
	var prose []aside
	for _, l := range lines {
		if l.number < cards[0].number || l.number > cards[len(cards)-1].number {
			prose = append(prose, aside{typed[l.number-1], l.number < cards[0].number})
		}
	}
	return []solver.Reading{account(reading.New(set), prose)}, nil
}

// account follows a line that gives the order of the sides, and doubts the
// reading for any other that may matter, or for a slip in a colour.
func account(r solver.Reading, prose []aside) solver.Reading {
	set := r.Puzzle.(*Set)
	if prose != nil {
		r = reading.Noted(r, say.New("edgematch.note_skipped"))
	}
	reordered := false
	for _, a := range prose {
		if order, ok := sideOrder(a.text); ok && !reordered {
			if reordered = true; order != [sides]int{top, right, bottom, left} {
				set.reorder(order)
				r = reading.Noted(r, say.New("edgematch.note_order", "Line", text.Quote(a.text)))
			}
			continue
		}
		words := slices.DeleteFunc(lexicon.Words(a.text), func(w lexicon.Word) bool { return w.Is(lexicon.Number) })
		weight := lexicon.Weigh(words, directions, a.title)
		if otherRules().MatchString(a.text) || sidesIn(a.text) != nil && !isTalk(a.text) {
			weight = lexicon.Telling
		}
		if weight != lexicon.Harmless {
			r = reading.Doubted(r, reading.LeftOut(a.text, weight == lexicon.Strange))
		}
	}
	if slip := set.loneColor(); !slip.IsZero() {
		r = reading.Doubted(reading.Noted(r, slip), reading.Doubt{Text: say.New("edgematch.doubt_lone_color"), Documented: true})
	}
	return r
}

const directions = lexicon.Top | lexicon.Right | lexicon.Bottom | lexicon.Left

var (
	otherRules    = text.Pattern(`(?i)\b(rotat|turn(?:ed|ing|s)?\b|flip|border|frame|same colou?r)`)
	widdershins   = text.Pattern(`(?i)\b(?:counter|anti)[- ]?clockwise\b|\bccw\b`)
	compassPoints = map[string]int{"n": top, "e": right, "s": bottom, "w": left}
	sideInitials  = map[string]int{"t": top, "u": top, "r": right, "b": bottom, "d": bottom, "l": left}
)

// isTalk reports whether a line that has the shape of a card is a sentence.
func isTalk(line string) bool {
	words := lexicon.Words(line)
	talk := slices.DeleteFunc(slices.Clone(words), func(w lexicon.Word) bool {
		return !w.Is(lexicon.Talk|lexicon.Filler|lexicon.Level) || len(w.Text) < 3
	})
	return len(talk) > 0 && 3*len(talk) >= len(words)
}

// sideOrder reads a header such as "ID, Top, Bottom, Left, Right" or "N E S W",
// and returns which side each of a card's four words is.
func sideOrder(line string) (order [sides]int, ok bool) {
	if widdershins().MatchString(line) {
		return [sides]int{top, left, bottom, right}, true
	}
	words := lexicon.Words(line)
	named := func(w lexicon.Word) (int, bool) {
		side, ok := map[lexicon.Sense]int{lexicon.Top: top, lexicon.Right: right, lexicon.Bottom: bottom, lexicon.Left: left}[w.Sense&directions]
		return side, ok
	}
	initial := func(initials map[string]int) func(lexicon.Word) (int, bool) {
		return func(w lexicon.Word) (int, bool) {
			side, ok := initials[strings.ToLower(w.Text)]
			return side, ok
		}
	}
	for _, sideOf := range []func(lexicon.Word) (int, bool){named, initial(compassPoints), initial(sideInitials)} {
		var found []int
		for _, w := range words {
			if side, ok := sideOf(w); ok {
				found = append(found, side)
			}
		}
		if slices.Equal(slices.Sorted(slices.Values(found)), []int{top, right, bottom, left}) {
			return [sides]int(found), true
		}
	}
	return order, false
}

// reorder puts the sides of a set that was just read where they belong.
func (s *Set) reorder(order [sides]int) {
	for i, typed := range s.typed {
		for n, side := range order {
			s.typed[i][side] = typed[n]
		}
	}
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

// Package tubetalk reads what people say about a colour-sort board in words:
// "bottom to top", "plus 2 spare tubes", "tube 3 has a red curtain". It knows no
// grammar. It takes the words that make a fact together, and hands back the
// rest, so that its callers can tell what went unexplained.
//
// The solver packages import it, so it uses only the standard library and lexicon.
package tubetalk

import (
	"slices"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
)

// An Order says which end of a tube is listed first.
type Order int

// The orders.
const (
	Unsaid Order = iota
	TopFirst
	BottomFirst
)

// Facts are what a remark says about a whole board. A count of zero is unsaid.
type Facts struct {
	Order Order
	// Columns says that the tubes stand upright, side by side.
	Columns bool
	// Rules is "water", "ball" or empty. NamesBalls is set where balls are only
	// mentioned, as in a game's name.
	Rules      string
	NamesBalls bool

	Tubes, Filled, Colors, Height int
	Empties                       Empties
	// Rest are the words that no fact accounts for.
	Rest []lexicon.Word
}

// Empties are the empty tubes that a remark tells of.
type Empties struct {
	Said bool
	// Count is Several for "the rest are empty".
	Count int
	// Extra says that they come on top of any that are listed.
	Extra bool
	// At has their numbers, from 1, if those are given.
	At []int
}

// Several is a count that is more than nothing, but not given.
const Several = -1

// Telling are the senses that may change a board if they are left unexplained.
const Telling = lexicon.Color | lexicon.Empty | lexicon.Top | lexicon.Bottom | lexicon.Left | lexicon.Right |
	lexicon.Sequence | lexicon.Column | lexicon.Rules | lexicon.Ball | lexicon.Singly | lexicon.PerMove | lexicon.Hidden | Obstacles

// Any reports whether the remark said anything about the board.
func (f Facts) Any() bool {
	return f.Order != Unsaid || f.Columns || f.Rules != "" || f.Empties.Said || f.Tubes+f.Filled+f.Colors+f.Height > 0
}

// Read returns the facts in a remark.
func Read(remark string) Facts {
	var f Facts
	words := phrase(lexicon.Words(remark)).withTubesNumbered(remark)
	words.takeIdle()
	f.takeOrder(words)
	words.markSingly()
	f.takeCounts(words)
	f.takeRules(words)
	if words.has(lexicon.Column) && !words.has(lexicon.Not|lexicon.Row) {
		f.Columns = true
		words.take(lexicon.Column)
	}
	f.Rest = words
	return f
}

// A phrase is a run of words. One that a fact has used becomes filler.
type phrase []lexicon.Word

func (p phrase) has(senses lexicon.Sense) bool { return p.index(senses) >= 0 }

func (p phrase) index(senses lexicon.Sense) int {
	return slices.IndexFunc(p, func(w lexicon.Word) bool { return w.Is(senses) })
}

// is reports whether there is a word i, and it has one of the senses.
func (p phrase) is(i int, senses lexicon.Sense) bool { return 0 <= i && i < len(p) && p[i].Is(senses) }

// take uses up the words that have one of the senses.
func (p phrase) take(senses lexicon.Sense) {
	for i := range p {
		if p[i].Is(senses) {
			p[i].Sense = lexicon.Filler
		}
	}
}

func (p phrase) takeAll() {
	for i := range p {
		p[i].Sense = lexicon.Filler
	}
}

// values returns those of the words that have one of the senses.
func (p phrase) values(senses lexicon.Sense) (values []int) {
	for _, w := range p {
		if w.Is(senses) {
			values = append(values, w.Value)
		}
	}
	return values
}

// clauses cuts at punctuation and at "and", but not within "4, 5 and 6". The
// word that is cut at opens the next clause.
func (p phrase) clauses() (clauses []phrase) {
	const numeral = lexicon.Number | lexicon.Ordinal
	start := 0
	for i := 1; i < len(p); i++ {
		if p.is(i, lexicon.Stop|lexicon.And) && !p.isListJoint(i, numeral) {
			clauses, start = append(clauses, p[start:i]), i
		}
	}
	return append(clauses, p[start:])
}

// isListJoint tells "tubes 4 and 5" from "height 4 and 2 empty tubes".
func (p phrase) isListJoint(i int, numeral lexicon.Sense) bool {
	if !p.is(i-1, numeral) || !p.is(i+1, numeral) {
		return false
	}
	first := i - 1
	for p.is(first-2, numeral) && p.is(first-1, lexicon.Stop|lexicon.And) {
		first -= 2
	}
	return p[i+1].Value > p[i-1].Value && !p.is(first-1, lexicon.Height|lexicon.Colors)
}

// takeIdle uses up what only looks as if it were about the board.
func (p phrase) takeIdle() {
	const place = lexicon.Top | lexicon.Bottom | lexicon.Ordinal | lexicon.Last
	for i, w := range p {
		initial := utf8.RuneCountInString(w.Text) <= 2 && !w.Is(lexicon.Stop|lexicon.And|lexicon.Number|lexicon.Article|lexicon.Color)
		switch {
		case w.Is(lexicon.Left) && p.is(i+1, lexicon.To) && p.is(i+2, lexicon.Right):
			p[i : i+3].takeAll()
		case w.Is(lexicon.Left) && p.is(i+1, lexicon.Right), // "слева направо"
			w.Is(place) && p.is(i+1, lexicon.Row),
			w.Is(lexicon.Row) && p.is(i+1, place|lexicon.Number) && i+2 == len(p),
			w.Is(lexicon.Level) && p.is(i+1, lexicon.Number),
			w.Is(lexicon.Number) && p.is(i+1, lexicon.Time|lexicon.Row),
			// A legend: "r = red", "0 = empty".
			initial && p.is(i+1, lexicon.Color) && p[i+1].Start > w.End+1,
			w.Text == "0" && p.is(i+1, lexicon.Empty) && !p.is(i+2, lexicon.Tube|lexicon.Tubes):
			p[i : i+2].takeAll()
		}
	}
	if i := p.index(lexicon.Colors); i >= 0 && p.is(i+1, lexicon.Color) {
		p.take(lexicon.Color) // a list of the colours
	}
}

// markSingly joins the two ends of "one ball moves at a time".
func (p phrase) markSingly() {
	if i := p.index(lexicon.PerMove); i >= 0 && slices.Equal(p[:i].values(lexicon.Number), []int{1}) {
		p[i].Sense = lexicon.Singly
		p[:i].take(lexicon.Number)
	}
}

func (f *Facts) takeRules(p phrase) {
	balls, water := p.has(lexicon.Ball|lexicon.Singly), p.has(lexicon.Water)
	switch {
	case balls == water || p.has(lexicon.Not):
		return
	case water && p.has(lexicon.Rules):
		f.Rules = "water"
	case balls && p.has(lexicon.Rules|lexicon.Singly):
		f.Rules = "ball"
	case balls:
		f.NamesBalls = true
	}
	p.take(lexicon.Ball | lexicon.Singly | lexicon.Rules | lexicon.Only)
}

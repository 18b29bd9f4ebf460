package tubetalk

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/internal/lexicon"
)

const ends = lexicon.Top | lexicon.Bottom

// takeOrder reads which end comes first, unless the remark says both.
func (f *Facts) takeOrder(p phrase) {
	if !p.has(ends) || p.has(lexicon.Not|lexicon.Color|lexicon.Key) {
		return
	}
	order := Unsaid
	for _, clause := range p.clauses() {
		said := clause.order()
		if said != Unsaid && order != Unsaid && said != order {
			return
		}
		order = cmp.Or(order, said)
	}
	// The header of a table: "top, middle, bottom".
	if f.Order = cmp.Or(order, p.order()); f.Order == Unsaid {
		return
	}
	if p.take(lexicon.Sequence); order == Unsaid {
		p.take(lexicon.Ordinal)
	}
	for _, clause := range p.clauses() {
		if clause.has(ends) {
			clause.take(ends | lexicon.Left | lexicon.Right)
		}
	}
}

// order reads one clause. With both ends in it, the one after "from" is first,
// or else the one named first. A single end needs a word that places it.
func (p phrase) order() Order {
	var at []int
	for i := range p {
		if p.is(i, ends) {
			at = append(at, i)
		}
	}
	if len(at) == 0 {
		return Unsaid
	}
	first, last := at[0], at[len(at)-1]
	if p[first].Sense&ends == p[last].Sense&ends {
		return p.placeOf(p[first])
	}
	switch lead := p[:first]; {
	case p[:first+1].has(lexicon.To) && !lead.has(lexicon.From) && p[first+1:last+1].has(lexicon.From):
		return startingAt(p[last])
	case lead.has(lexicon.Last|lexicon.Right) && !lead.has(lexicon.Left):
		return startingAt(p[last])
	case p[first:last].has(lexicon.Last|lexicon.Right) && !lead.has(lexicon.Left|lexicon.Ordinal) && !p[first:last].has(lexicon.Left|lexicon.Ordinal):
		return startingAt(p[last])
	}
	return startingAt(p[first])
}

// placeOf reads "bottom first", "from the bottom" and "the top is on the right".
func (p phrase) placeOf(end lexicon.Word) Order {
	early := p.has(lexicon.Left) || slices.Contains(p.values(lexicon.Ordinal), 1)
	late := p.has(lexicon.Right | lexicon.Last)
	if !early && !late {
		// "De" and "à" are also "of" and "at", so they count only on their own.
		early, late = p.has(lexicon.From), p.has(lexicon.To)
	}
	switch {
	case early == late:
		return Unsaid
	case early:
		return startingAt(end)
	case end.Is(lexicon.Top):
		return BottomFirst
	}
	return TopFirst
}

func startingAt(end lexicon.Word) Order {
	if end.Is(lexicon.Top) {
		return TopFirst
	}
	return BottomFirst
}

package tubetalk

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
)

const (
	tubeNoun = lexicon.Tube | lexicon.Tubes
	// counted are the things that a number in a remark may count.
	counted = tubeNoun | lexicon.Empty | lexicon.Full | lexicon.Colors | lexicon.Height | lexicon.Ball
	// mostEmpties is more empty tubes than any game has.
	mostEmpties = 16
)

func (f *Facts) takeCounts(p phrase) {
	if p.has(Obstacles &^ lexicon.Only) {
		return
	}
	for _, clause := range p.clauses() {
		for _, part := range clause.counts() {
			f.takeCount(part)
		}
	}
}

// counts cuts a clause such as "5 tubes 2 empty" or "colours 3 height 4" into
// parts with one count each.
func (p phrase) counts() (parts []phrase) {
	numberFirst := p.index(lexicon.Number) < p.index(counted)
	start := 0
	for i := range p {
		part := p[start:i]
		opens := numberFirst && p.is(i, lexicon.Number) && part.has(counted) ||
			!numberFirst && p.is(i, counted) && p[i:].has(lexicon.Number) && (p.is(i, tubeNoun) || p.is(i-1, lexicon.Number) && !p.is(i-2, lexicon.Tube))
		if opens && part.has(lexicon.Number) {
			parts, start = append(parts, part), i
		}
	}
	return append(parts, p[start:])
}

func (f *Facts) takeCount(p phrase) {
	numbers := p.values(lexicon.Number)
	spareTubes := p.has(lexicon.Spare) && (p.has(tubeNoun) || len(numbers) > 0) && !p.has(lexicon.Full|lexicon.Colors|lexicon.Height)
	if p.has(lexicon.Empty) || spareTubes {
		f.takeEmpties(p)
		return
	}
	// The word "one" is mostly a pronoun.
	if len(numbers) != 1 || p.has(lexicon.Not) || numbers[0] == 1 && p[p.index(lexicon.Number)].Text != "1" {
		return
	}
	n := numbers[0]
	switch named := p.is(p.index(lexicon.Number)-1, lexicon.Tube); {
	case named && (!p.has(lexicon.Height) || p.index(lexicon.Height) > p.index(lexicon.Number)):
		return // "tube 3" counts nothing
	case p.has(lexicon.Height | lexicon.Ball):
		f.Height = n
	case p.has(lexicon.Full):
		f.Filled = n
	case p.has(lexicon.Colors) && !p.has(tubeNoun):
		f.Colors = n
	case p.has(lexicon.Tubes):
		f.Tubes = n
	case !p.has(tubeNoun):
		return
	}
	p.take(lexicon.Number)
}

func (f *Facts) takeEmpties(p phrase) {
	if p.has(lexicon.Height|lexicon.Color|ends) || p.is(p.index(lexicon.Empty)+1, lexicon.Empty) && p.has(lexicon.Empty) {
		return // free slots, or a tube
	}
	e := Empties{Said: true, Extra: p.has(lexicon.Spare) && p.has(lexicon.Number|lexicon.Article|lexicon.Tube)}
	numbers, ordinals := p.values(lexicon.Number), p.values(lexicon.Ordinal)
	switch {
	case p.has(lexicon.Not):
		if len(numbers)+len(ordinals) > 0 {
			return
		}
	case len(numbers) == 1 && slices.Equal(ordinals, []int{1}): // "the first two"
		for n := range min(numbers[0], mostEmpties+1) {
			e.At = append(e.At, n+1)
		}
	case len(numbers) > 1 || len(ordinals) > 0 || p.namesOneTube():
		e.At = append(numbers, ordinals...)
	case len(numbers) == 1:
		e.Count = numbers[0]
	case p.has(lexicon.Tube|lexicon.Article) && !p.has(lexicon.Tubes), p.has(lexicon.Last) && !p.has(lexicon.Tubes):
		e.Count = 1
	default:
		e.Count = Several
	}
	e.Count += len(e.At)
	if old := f.Empties; old.Said && e.Count == Several {
		e = old // "two more, with nothing in them"
	} else if old.Said {
		if old.At == nil || e.At == nil {
			return
		}
		e.At, e.Count = append(old.At, e.At...), old.Count+e.Count
	}
	if e.Count <= mostEmpties && !slices.Contains(e.At, 0) {
		f.Empties = e
		p.take(lexicon.Empty | lexicon.Spare | lexicon.Number | lexicon.Ordinal | lexicon.Last | lexicon.Only)
	}
}

// namesOneTube tells "tube 4 is empty" and "4 is empty" from "empty tubes: 4".
func (p phrase) namesOneTube() bool {
	i := p.index(lexicon.Number)
	return p.is(i-1, lexicon.Tube) ||
		i >= 0 && p[i].Value > 1 && i+1 < len(p) && strings.EqualFold(p[i+1].Text, "is")
}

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

// withTubesNumbered gives each empty tube its number in "tubes D and E are empty"
// and "4-6 empty".
func (p phrase) withTubesNumbered(remark string) phrase {
	if !p.has(lexicon.Empty) {
		return p
	}
	// A noun or a sign that is said again would break up the list: "#4, #5", "tube 4 and tube 5".
	for i := len(p) - 2; i > 2; i-- {
		if p.is(i, lexicon.Tube|lexicon.Level) && p.is(i+1, lexicon.Number) && p.is(i-1, lexicon.And|lexicon.Stop) && p.is(i-2, lexicon.Number) && p.is(i-3, lexicon.Tube|lexicon.Level) {
			p = slices.Delete(p, i, i+1)
			p[i-3].Sense = lexicon.Tube
		}
	}
	for i, w := range p {
		inList := p.is(i-1, lexicon.And|lexicon.Stop) && p.is(i-2, lexicon.Number) && p[i-2].Text[0] >= 'A' && len(p[i-2].Text) == 1
		if len(w.Text) == 1 && 'A' <= w.Text[0] && w.Text[0] <= 'Z' && w.Text != "I" && (p.is(i-1, tubeNoun) || inList) {
			p[i].Sense, p[i].Value = lexicon.Number, int(w.Text[0]-'A')+1
		}
	}
	if len(p.values(lexicon.Number)) != 2 {
		return p
	}
	first := p.index(lexicon.Number)
	last := first + 1 + p[first+1:].index(lexicon.Number)
	dashed := strings.TrimSpace(remark[p[first].End:p[last].Start]) == "-" || last == first+2 && p.is(first+1, lexicon.To)
	if !dashed || p[last].Value <= p[first].Value || p[last].Value-p[first].Value > mostEmpties {
		return p
	}
	var list phrase
	for n := p[first].Value; n < p[last].Value; n++ {
		number, and := p[first], p[first]
		number.Value, and.Sense, and.Value = n, lexicon.And, 0
		list = append(list, number, and)
	}
	return slices.Concat(p[:first], list, p[last:])
}

func (f *Facts) takeCounts(p phrase) {
	if p.has(Obstacles &^ lexicon.Only) {
		return
	}
	// The stop in "4 and 5) empty" closes a label, and no clause.
	if last := len(p) - 1; p.is(last, lexicon.Empty) && p.is(last-1, lexicon.Stop) && p.is(last-2, lexicon.Number) && p.is(last-3, lexicon.And) {
		p[last-1].Sense = lexicon.Filler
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

package colorsort

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/unstuck/unstuck/solver/colorsort/internal/typed"
)

// respellings yields a guess with its names merged as far as can be, then less
// and less, each with its notes.
func respellings(g typed.Guess) iter.Seq2[listing, []string] {
	return func(yield func(listing, []string) bool) {
		asTyped := listTubes(g.Tubes)
		// A long text in which few words repeat is not worth the work.
		if c := takeCensus(asTyped.Tubes); len(c.colors) > 3*maxTubes || len(c.colors) > maxTubes && 3*len(c.colors) > 2*c.cells {
			return
		}
		if g.Ball {
			asTyped.Rules = Ball
		}
		for _, key := range []func(string) string{spellingKey, lookKey, strings.Clone} {
			notes := slices.Clone(g.Notes)
			l, merged := asTyped.respelled(key)
			if merged != "" {
				notes = append(notes, merged)
			}
			if l = l.padded(); l.added > 0 {
				notes = append(notes, fmt.Sprintf("Tubes hold %d, and shorter ones have free slots on top.", l.Height))
			}
			if !yield(l, notes) || merged == "" {
				return
			}
		}
	}
}

var (
	selectors = strings.NewReplacer("\ufe0e", "", "\ufe0f", "")
	variants  = strings.NewReplacer("gray", "grey", "ё", "е", "-", "", "_", "")
)

// lookKey is equal for names that look the same.
func lookKey(name string) string { return norm.NFC.String(selectors.Replace(name)) }

func caseKey(name string) string { return strings.ToLower(strings.ToUpper(lookKey(name))) }

// spellingKey also takes "light-grey" and "lightgray" as one.
func spellingKey(name string) string { return variants.Replace(caseKey(norm.NFKC.String(name))) }

// respelled gives all names with the same key one spelling: the first in lower
// case, since phones add capitals, or else the first. The note is empty if
// nothing changed.
func (l listing) respelled(key func(string) string) (respelled listing, note string) {
	colors := takeCensus(l.Tubes).colors
	keys := make(map[string]string, len(colors))
	spelling := make(map[string]string, len(colors))
	for _, color := range colors {
		k := key(color.name)
		keys[color.name] = k
		if old, seen := spelling[k]; !seen || old != strings.ToLower(old) && color.name == strings.ToLower(color.name) {
			spelling[k] = color.name
		}
	}
	if len(spelling) == len(colors) {
		return l, ""
	}
	l.Tubes = slices.Clone(l.Tubes)
	for t := range l.Tubes {
		names := slices.Clone(l.Tubes[t].Colors)
		for i, name := range names {
			if k, known := keys[name]; known && spelling[k] != name {
				names[i] = spelling[k]
				if note == "" {
					note = fmt.Sprintf("Names such as %s and %s count as one colour.", shownName(name), shownName(names[i]))
				}
			}
		}
		l.Tubes[t].Colors = names
	}
	l.Height = l.likeliestHeight()
	return l, note
}

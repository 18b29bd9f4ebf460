package colorsort

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort/internal/typed"
)

// respellings yields a guess with its spellings merged as far as can be, then
// less and less, and last with names merged by their meaning, each with its notes.
func respellings(g typed.Guess) iter.Seq2[listing, []say.Text] {
	return func(yield func(listing, []say.Text) bool) {
		asTyped := listGuess(g)
		// A long text in which few words repeat is not worth the work.
		if c := takeCensus(asTyped.Tubes); len(c.colors) > 3*maxTubes || len(c.colors) > maxTubes && 3*len(c.colors) > 2*c.cells {
			return
		}
		offer := func(l listing, merged namePair) bool {
			notes := append(slices.Clip(g.Notes), merged.note())
			if !g.Exact {
				l = l.padded(g.Height)
			}
			if l.added > 0 {
				notes = append(notes, say.New("typed.padded", "Height", l.Height))
			}
			return yield(l, notes)
		}
		for _, key := range []func(string) string{spellingKey, lookKey, strings.Clone} {
			l, merged := asTyped.respelled(key)
			if !offer(l, merged) {
				return
			}
			if merged == (namePair{}) {
				break
			}
		}
		if key := asTyped.meaningKey(); key != nil {
			offer(asTyped.respelled(key))
		}
	}
}

func listGuess(g typed.Guess) listing {
	l := listTubes(g.Tubes)
	for _, words := range g.Rules {
		l.setRules(words)
	}
	if g.OddBracket {
		l.faults, l.oddBrackets = slices.Concat(l.faults, l.oddBrackets), nil
	}
	l.heightGiven = g.Height != 0
	l.hasStars = g.Starred
	// Outside the documented forms, a dash on its own is just an empty tube.
	if g.Unusual && !l.hasStars && !slices.ContainsFunc(l.Tubes, func(t Tube) bool { return t.Mark == EndFull || t.Mark == EndEmpty && t.Colors != nil }) {
		for t := range l.Tubes {
			l.Tubes[t].Mark = Unmarked
		}
	}
	return l
}

var (
	selectors = strings.NewReplacer("\ufe0e", "", "\ufe0f", "")
	variants  = strings.NewReplacer("gray", "grey", "ё", "е", "-", "", "_", "")
)

// lookKey is equal for names that look the same.
func lookKey(name string) string { return norm.NFC.String(selectors.Replace(name)) }

func caseKey(name string) string { return strings.ToLower(strings.ToUpper(lookKey(name))) }

// spellingKey also takes "light-grey", "lightgray" and "lightgrays" as one.
func spellingKey(name string) string {
	key := variants.Replace(caseKey(norm.NFKC.String(name)))
	if strings.HasPrefix(name, "-") {
		return "-" + key // a sign, as in -3
	}
	if singular, ok := strings.CutSuffix(key, "s"); ok && len(singular) > 2 && lexicon.SameColor(singular, key) {
		return singular
	}
	return key
}

// A wordCount is a colour's name, with what is known of it as a word.
type wordCount struct {
	key   string
	count int
	// hue is zero if the word is no known colour.
	hue lexicon.Hue
}

// meaningKey is equal for names that most likely mean one colour: "red", "rojo"
// and "rde". It never merges more cells than a tube holds, and returns nil if it
// would merge nothing but spellings.
func (l listing) meaningKey() func(string) string {
	c, height := takeCensus(l.Tubes), slices.Max(append(slices.Clone(l.slots), 0))
	if len(c.colors) > maxTubes || !slices.ContainsFunc(c.colors, func(color colorCount) bool { return isSpeltOut(color.name) }) {
		return nil
	}
	var words []wordCount
	for _, color := range c.colors {
		key := spellingKey(color.name)
		if i := slices.IndexFunc(words, func(w wordCount) bool { return w.key == key }); i >= 0 {
			words[i].count += color.count
			continue
		}
		var hue lexicon.Hue
		if !strings.ContainsAny(color.name, ",;:.") {
			hue, _ = lexicon.HueOf(color.name)
		}
		words = append(words, wordCount{key, color.count, hue.Plain()})
	}
	meant := map[string]string{}
	for _, alike := range []func(slip, name wordCount) bool{
		func(a, b wordCount) bool { return a.hue.Base != "" && a.hue == b.hue },
		func(slip, name wordCount) bool { return slip.isSlipFor(name, c.hidden == 0) },
	} {
		for i, slip := range slices.Backward(words) {
			var fits []int
			for j, name := range words {
				if j != i && slip.count+name.count <= height && alike(slip, name) {
					fits = append(fits, j)
				}
			}
			// A slip that is near two different colours is left for the writer to mend.
			if len(fits) == 1 || len(fits) > 1 && slip.hue.Base != "" {
				meant[slip.key] = words[fits[0]].key
				words[fits[0]].count += slip.count
				words = slices.Delete(words, i, i+1)
			}
		}
	}
	if len(meant) == 0 {
		return nil
	}
	return func(name string) string {
		key := spellingKey(name)
		for meant[key] != "" {
			key = meant[key]
		}
		return key
	}
}

// isSpeltOut reports whether a name is a word, and not an initial or a code.
func isSpeltOut(name string) bool {
	return len(name) > 2 && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '_' })
}

// isSlipFor reports whether w, which is no colour itself, is name mistyped or,
// if counts can confirm that, cut short.
func (w wordCount) isSlipFor(name wordCount, counted bool) bool {
	if w.hue.Base != "" || !isSpeltOut(name.key) {
		return false
	}
	isColor := name.hue.Base != ""
	if counted && isColor && w.key != "" && strings.HasPrefix(name.key, w.key) {
		return true
	}
	// One key in a short word, or two in a long one.
	const long = 6
	a, b := []rune(w.key), []rune(name.key)
	return isSpeltOut(w.key) && (isColor && len(a) > 2 || len(a) > 4 && w.count < name.count) && editDistance(a, b) <= 1+min(len(a), len(b), long)/long
}

// editDistance counts the letters that are added, dropped, changed or swapped
// with their neighbour.
func editDistance(a, b []rune) int {
	a, b = a[:min(len(a), longestSlip)], b[:min(len(b), longestSlip)]
	var cost [longestSlip + 1][longestSlip + 1]int
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}

// longestSlip is how many letters of two names are compared.
const longestSlip = 24

// A namePair is an example of two names that were merged, and is zero if none were.
type namePair struct{ was, now string }

func (p namePair) note() say.Text {
	if p == (namePair{}) {
		return say.Text{}
	}
	return say.New("typed.merged", "Name", p.was, "Other", p.now)
}

// respelled gives all names with the same key one spelling, in barriers too.
func (l listing) respelled(key func(string) string) (respelled listing, example namePair) {
	spelling := map[string]string{}
	keys := map[string]string{}
	for _, color := range takeCensus(l.Tubes).colors {
		k := key(color.name)
		keys[color.name] = k
		if old, seen := spelling[k]; !seen || spellsBetter(color.name, old) {
			spelling[k] = color.name
		}
	}
	respell := func(name *string) {
		k, known := keys[*name]
		if !known && *name != "" && *name != Hidden {
			k, known = key(*name), true
		}
		if now := spelling[k]; known && now != "" && now != *name {
			example = cmp.Or(example, namePair{shownName(*name), shownName(now)})
			*name = now
		}
	}
	l.Tubes = slices.Clone(l.Tubes)
	for t := range l.Tubes {
		tube := &l.Tubes[t]
		tube.Colors = slices.Clone(tube.Colors)
		for i := range tube.Colors {
			respell(&tube.Colors[i])
		}
		respell(&tube.Barrier.Color)
		respell(&tube.Barrier.Until.Color)
	}
	if example != (namePair{}) && l.added == 0 {
		l.Height = l.likeliestHeight()
	}
	return l, example
}

// spellsBetter prefers lower case, since phones add capitals. Of two different
// words it prefers a colour to a slip, and then plain English.
func spellsBetter(name, old string) bool {
	if variants.Replace(caseKey(name)) == variants.Replace(caseKey(old)) {
		return old != strings.ToLower(old) && name == strings.ToLower(name)
	}
	rank := func(name string) int {
		switch hue, known := lexicon.HueOf(name); {
		case !known:
			return 0
		case lexicon.Fold(name) != lexicon.Fold(hue.String()):
			return 1
		}
		return 2
	}
	return rank(name) > rank(old)
}

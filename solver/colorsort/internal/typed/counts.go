package typed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// tallest is the most cells that a count can stand for.
const tallest = 16

var (
	timesSign = text.Pattern(`(?i)(\d)\s*[x×*](\s|\pL{3}|[^\pL\s]|$)|(?:\s|\b)?[x×*^:(](\d{1,2})\)?`)
	digitRuns = text.Pattern(`\d+`)
)

// countGuesses reads "2 red 2 blue", "two reds", "r×3" and "r2b2". A count may
// stand before its colour or after it, and the colours add up only one way.
func (l layout) countGuesses() (all []Guess) {
	// Among counts of cells, "4 empty" is one tube if tubes hold four.
	if l.asSlots != nil {
		slots := l
		slots.pieces, slots.asSlots = l.asSlots, nil
		all = slices.DeleteFunc(slots.countGuesses(), func(g Guess) bool {
			return slices.ContainsFunc(g.Tubes, func(words []string) bool { return len(words) > 1 && len(words) != g.height() })
		})
		if len(all) > 0 {
			return all
		}
	}
	l, tags := l.cutTags()
	tubes := mapPieces(l.pieces, func(piece string) []string {
		piece = timesSign().ReplaceAllString(piece, "$1 $2$3")
		return splitWords(digitRuns().ReplaceAllString(piece, " $0 "))
	})
	if joined := joinShades(tubes); joined != nil {
		tubes = joined
	}
	for _, countsLead := range []bool{true, false} {
		if expanded := expandCounts(tubes, countsLead); expanded != nil {
			if g, ok := l.guess(expanded, tags, say.New("typed.counts")); ok {
				all = append(all, g)
			}
		}
	}
	return all
}

// expandCounts returns nil if there is no count, or one has no colour.
func expandCounts(tubes [][]string, countsLead bool) (expanded [][]string) {
	found := false
	for _, words := range tubes {
		var cells []string
		for i := 0; i < len(words); i++ {
			count, name := i, i+1
			if !countsLead {
				count, name = i+1, i
			}
			switch {
			case i+1 < len(words) && countIn(words[count]) > 0 && countIn(words[name]) == 0 && !isMark(words[name]):
				cells, found = append(cells, slices.Repeat(words[name:name+1], countIn(words[count]))...), true
				i++
			case digitRuns().MatchString(words[i]) || countIn(words[i]) > 0:
				return nil
			default:
				cells = append(cells, words[i])
			}
		}
		expanded = append(expanded, cells)
	}
	return pick(found, expanded, nil)
}

// countIn returns the number that a word is, or zero.
func countIn(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil {
		n = cmp.Or(map[string]int{"double": 2, "triple": 3}[strings.ToLower(word)], lexicon.NumberOf(word))
	}
	return pick(0 < n && n <= tallest, n, 0)
}

// withCellCounts reads lines such as "3 r b r" and "0", as programming contests write them.
func withCellCounts(lines []string) []layout {
	l := layout{trail: trail{}.noted(say.New("typed.cell_counts"))}
	for _, line := range lines {
		words := splitWords(withoutTags(line))
		if len(words) == 0 || words[0] != strconv.Itoa(len(words)-1) {
			return nil
		}
		l.pieces = append(l.pieces, cmp.Or(strings.Join(words[1:], " "), star)+tagsIn(line))
	}
	return []layout{l}
}

// mostInHeader is enough numbers for the tubes, the colours, the height and the empty tubes.
const mostInHeader = 4

var numberLine = text.Pattern(`^(?:\pL ?= ?)?\d{1,2}(?:[\s,;x×]+(?:\pL ?= ?)?\d{1,2})*$`)

func isOneNumber(line string) bool { return len(digitRuns().FindAllString(line, 2)) == 1 }

// underHeader reads the tubes below one or more lines of bare numbers.
func underHeader(lines []string) (all []layout) {
	for n := 1; n < len(lines) && numberLine().MatchString(lines[n-1]); n++ {
		numbers := strings.Join(lines[:n], " ")
		if len(digitRuns().FindAllString(numbers, mostInHeader+1)) > mostInHeader || n > 1 && !slices.ContainsFunc(lines[:n], isOneNumber) {
			break
		}
		for _, l := range slices.Concat(layouts(lines[n:]), withCellCounts(lines[n:])) {
			l.trail = l.leaving(aside{numbers, header}).noted(say.New("typed.header"))
			all = append(all, l)
		}
	}
	return all
}

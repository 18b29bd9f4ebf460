package tubetalk

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
)

// Obstacles are the senses of the words that tell of one.
const Obstacles = lexicon.Closed | lexicon.FillOnly | lexicon.Frozen | lexicon.Only | lexicon.Until | lexicon.Key

// A Board is each tube's colours, top first, under the names that it was typed with.
type Board [][]string

// ColorNamed returns the board's name for a colour: "r" or "rojo" for "red". It
// fails if there is none, or if an initial could be that of two.
func (b Board) ColorNamed(word string) (string, bool) {
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(b...))))
	hue, isColor := lexicon.HueOf(word)
	abbreviates := func(short, long string) bool {
		short = lexicon.Fold(short)
		return short != "" && strings.HasPrefix(lexicon.Fold(long), short)
	}
	for _, matches := range []func(name string) bool{
		func(name string) bool { return name == word },
		func(name string) bool { return lexicon.SameColor(name, word) },
		func(name string) bool { return isColor && (abbreviates(name, word) || abbreviates(name, hue.String())) },
		func(name string) bool {
			return !isColor && abbreviates(word, name) && lexicon.Means(name, lexicon.Color)
		},
	} {
		if i := slices.IndexFunc(names, matches); i >= 0 {
			return names[i], !slices.ContainsFunc(names[i+1:], matches)
		}
	}
	return "", false
}

// An Obstacle is what a remark says of one or more tubes.
type Obstacle struct {
	// Tubes count from 1. There are none if the remark stands beside its tube.
	Tubes []int
	// Brackets are what it may mean in the clean format, the likeliest first.
	Brackets []string
	// Endless marks a tube that is closed with no word on what opens it.
	Endless bool
}

// ReadObstacle reads a remark such as "tube 3 has a red curtain", "frozen" or
// "only takes blue". It fails unless it accounts for every word.
func ReadObstacle(remark string, board Board) (o Obstacle, ok bool) {
	p := phrase(lexicon.Words(remark))
	if !p.has(Obstacles|lexicon.Height) || p.has(lexicon.Not|lexicon.Beware|lexicon.Remove) {
		return o, false
	}
	// What comes before the first word for an obstacle names the tubes that have it.
	lead := p[:p.index(Obstacles|lexicon.Height)]
	if i := lead.index(lexicon.Last); i >= 0 && lead.is(i+1, lexicon.Tube) && len(board) > 0 {
		o.Tubes = append(lead.takeTubeNumbers(), len(board))
	} else if lead.has(tubeNoun|lexicon.Ordinal) && !lead.countsTubes() {
		o.Tubes = lead.takeTubeNumbers()
	} else if last := len(p) - 1; p.is(last-1, lexicon.Tube) && !p.has(lexicon.Until|lexicon.Key) {
		o.Tubes = p[last-1:].takeTubeNumbers() // "a red curtain on tube 3"
	}
	what, until := p, phrase(nil)
	if i := p.index(lexicon.Until | lexicon.Key); i >= 0 {
		what, until = p[:i], p[i:]
	}
	color, condition := what.takeColor(remark, board), until.takeCondition(remark, board)
	if len(until) > 0 && condition == "" {
		return o, false
	}
	var kinds []string
	switch {
	case what.has(lexicon.Frozen):
		kinds = []string{"fill-only", "closed"} // games differ
	case what.has(lexicon.FillOnly):
		kinds = []string{"fill-only"}
	case what.has(lexicon.Closed) || len(until) > 0 && !what.has(lexicon.Only):
		kinds, o.Endless = []string{"closed"}, color+condition == ""
	case what.has(lexicon.Only) && color != "":
		kinds, color = []string{"only " + color}, ""
	case what.has(lexicon.Height) && len(what.values(lexicon.Number)) == 1:
		kinds = []string{"size " + strconv.Itoa(what.values(lexicon.Number)[0])}
		what.take(lexicon.Number)
	}
	if color != "" && condition != "" && color != condition {
		return o, false
	}
	for _, kind := range kinds {
		if opener := cmp.Or(condition, color); opener != "" {
			kind += " until " + opener
		}
		o.Brackets = append(o.Brackets, "["+kind+"]")
	}
	p.take(Obstacles)
	return o, len(kinds) > 0 && lexicon.Weigh(p, Telling|lexicon.Ordinal, false) == lexicon.Harmless
}

// countsTubes reports whether p says "2 tubes" rather than "tube 2".
func (p phrase) countsTubes() bool { return p.is(p.index(tubeNoun)-1, lexicon.Number) }

// takeTubeNumbers reads "tube 3", "tubes 3 and 4" or "the third".
func (p phrase) takeTubeNumbers() (tubes []int) {
	for i, w := range p {
		inList := len(tubes) > 0 && p.is(i-1, lexicon.And|lexicon.Or|lexicon.Stop)
		if w.Is(lexicon.Ordinal) || w.Is(lexicon.Number) && (inList || p.is(i-1, tubeNoun|lexicon.Level)) {
			tubes, p[i].Sense = append(tubes, w.Value), lexicon.Filler
		}
	}
	return tubes
}

// takeColor returns the board's name for the first colour in p. One that the
// board lacks stays as it was typed, since a hidden cell may have it.
func (p phrase) takeColor(remark string, board Board) string {
	for i, w := range p {
		if w.Sense != lexicon.Unknown && !w.Is(lexicon.Color) && (i+1 < len(p) || w.Is(lexicon.Number) || len(w.Text) > 2) {
			continue
		}
		first, last := i, i
		if p.is(i-1, lexicon.Light|lexicon.Dark) {
			first--
		} else if p.is(i+1, lexicon.Light|lexicon.Dark) {
			last++
		}
		typed := strings.Join(strings.Fields(remark[p[first].Start:p[last].End]), "-")
		if name, ok := board.ColorNamed(typed); ok || w.Is(lexicon.Color) {
			p[first : last+1].takeAll()
			if !ok {
				return typed
			}
			return name
		}
	}
	return ""
}

// takeCondition returns what follows "until" in a bracket, or nothing.
func (p phrase) takeCondition(remark string, board Board) string {
	if p.has(lexicon.Key) {
		return p.takeKey(board)
	}
	if color := p.takeColor(remark, board); color != "" {
		return color
	}
	if numbers := p.values(lexicon.Number); len(numbers) == 1 && (p.has(lexicon.Spare) || p.countsTubes()) {
		p.take(lexicon.Number)
		return strconv.Itoa(numbers[0]) + " more"
	}
	var tubes []string
	for _, n := range p.takeTubeNumbers() {
		tubes = append(tubes, strconv.Itoa(n))
	}
	if len(tubes) == 0 || p.has(lexicon.And) {
		return "" // a bracket waits for any of its tubes, never for all
	}
	return "tube " + strings.Join(tubes, " or ")
}

// takeKey reads "key in tube 4, second from the bottom".
func (p phrase) takeKey(board Board) string {
	numbers := p.values(lexicon.Number | lexicon.Ordinal)
	if !p.is(p.index(lexicon.Number|lexicon.Ordinal)-1, lexicon.Tube) || len(numbers) > 2 || !p.has(ends) {
		return ""
	}
	tube, level := numbers[0], append(numbers, 1)[1]
	if tube < 1 || tube > len(board) {
		return ""
	}
	if p.has(lexicon.Top) {
		level = len(board[tube-1]) + 1 - level
	}
	p.take(lexicon.Number | lexicon.Ordinal | ends)
	return fmt.Sprintf("key %d:%d", tube, max(level, 0))
}

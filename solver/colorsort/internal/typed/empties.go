package typed

import (
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver/internal/text"
)

var emptyLine = text.Pattern(`(?i)^(?:(?:\+|and|plus|with)\s*)?(?:(\d|an?|one|two|three|four)\s*[x×]?\s*)?(?:empty|empties)` +
	`(?:\s+(?:` + tubeNoun + `|one)e?s?)?(?:\s*[x×]\s*(\d))?$|^(\d)\s*[x×]\s*\*$|^\*\s*[x×]\s*(\d)$`)

func bareLine(line string) string { return strings.Trim(line, "()[]\"',;. ") }

// emptyTubes returns the count in a line such as "2 empty tubes" or "dos
// vacíos", or zero.
func emptyTubes(line string) int {
	line = bareLine(line)
	if m := emptyLine().FindStringSubmatch(line); m != nil {
		count := strings.ToLower(m[1] + m[2] + m[3] + m[4])
		if n, err := strconv.Atoi(count); err == nil {
			return n
		}
		return max(1, map[string]int{"two": 2, "three": 3, "four": 4}[count])
	}
	const longest = 60
	if len(line) > longest || strings.ContainsAny(line, "*?") || strings.ContainsFunc(line, isTag) || !slices.ContainsFunc(strings.Fields(line), saysEmpty) {
		return 0
	}
	const allowed = lexicon.Empty | lexicon.Number | lexicon.Article | lexicon.Tube | lexicon.Tubes | lexicon.And | lexicon.Spare
	words := lexicon.Words(line)
	empties := tubetalk.Read(line).Empties
	if empties.At != nil || slices.ContainsFunc(words, func(w lexicon.Word) bool { return !w.Is(allowed) }) ||
		len(words) > 2 && words[len(words)-1].Is(lexicon.Number) || words[0].Is(lexicon.Empty) && lexicon.Senses(words)&lexicon.Number != 0 {
		return 0
	}
	return max(empties.Count, 0)
}

// spellOutEmpties gives each empty tube that is told in words a line of its own.
// Where as many are listed already, the words may only be counting those, and a
// second layout has that.
func spellOutEmpties(l layout) []layout {
	spelt, counted := l, l
	spelt.pieces, counted.pieces = nil, nil
	told, listed, sentence := 0, 0, ""
	for _, piece := range l.pieces {
		n := emptyTubes(piece)
		if n > 0 {
			spelt.pieces = append(spelt.pieces, slices.Repeat([]string{star}, n)...)
			spelt.trail = spelt.noted(blankNote(bareLine(piece)))
		} else {
			spelt.pieces = append(spelt.pieces, piece)
		}
		if n > 2 && len(strings.Fields(piece)) == 2 {
			spelt.asSlots = l.pieces
		}
		if n > 1 && lexicon.Senses(lexicon.Words(piece))&(lexicon.And|lexicon.Spare) == 0 {
			told, sentence = told+n, piece
			continue
		}
		if counted.pieces = append(counted.pieces, piece); n == 1 || strings.Trim(piece, "* ") == "" {
			listed++
		}
	}
	if told == 0 || told != listed {
		return []layout{spelt}
	}
	spelt.trail = spelt.doubting(reading.Doubt{Text: say.New("typed.doubt_empties", "Line", text.Quote(sentence)), Documented: true})
	counted.trail = counted.noted(say.New("typed.same_empties"))
	counted.Fallback = true
	return []layout{spelt, counted}
}

// withEmptyGaps reads ",rbrb,brbr", where an empty tube is nothing between two
// separators. One at the very end may just close the list.
func withEmptyGaps(lines []string) (all []layout) {
	for _, separator := range []string{",", ";", "/"} {
		if len(lines) != 1 || !strings.Contains(lines[0], separator) {
			continue
		}
		pieces, gaps := strings.Split(lines[0], separator), 0
		for i := range pieces {
			if pieces[i] = strings.TrimSpace(pieces[i]); pieces[i] == "" {
				pieces[i], gaps = star, gaps+1
			}
		}
		if gaps == 0 {
			continue
		}
		t := trail{}.noted(tubeSeparatorNote(separator), say.New("typed.gaps"))
		all = append(all, labelled(pieces, t)...)
		if gaps > 1 && separator != "," && strings.HasSuffix(lines[0], separator) {
			all = append(all, labelled(pieces[:len(pieces)-1], trail{}.noted(tubeSeparatorNote(separator)))...)
		}
	}
	return all
}

// withShortEmptiesSplit reads "empty empty" among taller tubes as two of them.
func (g Guess) withShortEmptiesSplit() []Guess {
	split, height := g, g.height()
	split.Tubes, split.tags = nil, nil
	for t, words := range g.Tubes {
		copies := 1
		if isEmptyTube(words) && len(words) < height && g.tags[t] == "" {
			copies, words = len(words), words[:1]
		}
		for range copies {
			split.Tubes, split.tags = append(split.Tubes, words), append(split.tags, g.tags[t])
		}
		// Three of four is more likely a slip.
		if copies > 1 && (!g.drawnGaps || copies > 2) {
			split.trail = split.doubting(reading.Doubt{Text: say.New("typed.doubt_short_empty")})
		}
	}
	if len(split.Tubes) == len(g.Tubes) {
		return nil
	}
	return []Guess{split}
}

func isEmptyTube(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return word != star && !isMark(word) })
}

// height returns the slots of the tallest tube as it is written.
func (g Guess) height() (height int) {
	for _, words := range g.Tubes {
		height = max(height, len(slices.DeleteFunc(slices.Clone(words), isMark)))
	}
	return height
}

package colorsort

import (
	"regexp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const (
	freeSlot    = "*"
	rulesWord   = "rules:"
	drainWord   = "drain"
	repeatsWord = "repeats"
)

// Parse reads the clean format, which [Board.String] writes: one tube a line,
// its colours from top to bottom, separated by spaces. Each "*" is a free slot
// and a lone one an empty tube, "+" and "-" are a [Mark], "?" is a hidden cell,
// "?red" is red and still covered, and " / " stands for a line break. Brackets
// after the cells give a size, as in "[size 3]", and a [Barrier]. The first line
// may be "rules:" with any of "water" or "ball", "drain" and "repeats". Any
// error is a [*BoardError].
func Parse(s string) (*Board, error) {
	l, err := cleanListing(s)
	if err != nil {
		return nil, err
	}
	return l.board()
}

// A listing is a draft that remembers how it was written.
type listing struct {
	Draft
	// slots counts each tube's colours and free slots. It is zero for an empty
	// tube that leaves its height open.
	slots []int
	// added counts the slots that were not written but inferred.
	added int
	// hasStars says that some free slot was written as one.
	hasStars bool
	// heightGiven says that the text tells the height in words.
	heightGiven bool
	// faults are those that a draft cannot hold, such as two barriers on a tube.
	faults []say.Text
	// oddBrackets says what is wrong with each bracket that makes no sense. Its
	// words count as colours, so it is a fault only if the board is invalid.
	oddBrackets []say.Text
}

func cleanListing(s string) (listing, error) {
	if len(s) > text.MaxPuzzle {
		return listing{}, boardError([]say.Text{say.Cause(text.ErrTooLong)}, Draft{})
	}
	var lines [][]string
	for _, line := range text.Lines(s) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	l := listTubes(lines)
	if len(lines) == 0 {
		return l, nil
	}
	rules, ok := cutRules(strings.Join(lines[0], " "))
	if !ok {
		return l, nil
	}
	// "rules:" is also a word like any other, and so may be a colour.
	if _, err := l.board(); err != nil || takeCensus(l.Tubes).hidden > 0 {
		l = listTubes(lines[1:])
		l.setRules(rules)
	}
	return l, nil
}

var rulesLine = regexp.MustCompile(`(?i)^\s*rules\s*:(.*)`)

// cutRules returns the words of a line that starts with "rules:".
func cutRules(line string) (words []string, ok bool) {
	match := rulesLine.FindStringSubmatch(line)
	if match == nil {
		return nil, false
	}
	return strings.Fields(strings.ReplaceAll(match[1], ",", " ")), true
}

// setRules takes the words of a rules line.
func (l *listing) setRules(words []string) {
	if len(words) == 0 {
		l.faults = append(l.faults, say.New("sort_board.no_rule"))
	}
	for _, word := range words {
		switch rule := Rules(strings.ToLower(word)); {
		case rule == drainWord:
			l.Drain = true
		case rule == repeatsWord:
			l.Repeats = true
		case rule != Water && rule != Ball:
			l.faults = append(l.faults, say.New("sort_board.unknown_rule", "Word", text.Quote(word)))
			return
		case l.Rules != "" && l.Rules != rule:
			l.faults = append(l.faults, say.New("sort_board.water_and_ball"))
			return
		default:
			l.Rules = rule
		}
	}
}

// listTubes takes each tube as words of the clean format. A bracket may be one
// word or several.
func listTubes(lines [][]string) listing {
	l := listing{Draft: Draft{Tubes: make([]Tube, len(lines))}, slots: make([]int, len(lines))}
	for t, words := range lines {
		if slices.ContainsFunc(words, func(word string) bool { return strings.ContainsAny(word, "[]") }) {
			words = l.takeBrackets(t, strings.Join(words, " "))
		}
		l.takeCells(t, words)
	}
	l.readUnspacedConditions()
	l.Height = l.likeliestHeight()
	return l
}

func (l *listing) takeCells(t int, words []string) {
	tube := &l.Tubes[t]
	for _, word := range words {
		switch word {
		case string(EndFull), string(EndEmpty):
			tube.Mark = Mark(word)
		case freeSlot:
			l.slots[t]++
		default:
			if color, ok := cutCover(word); ok {
				tube.Covered = append(tube.Covered, make([]bool, len(tube.Colors)-len(tube.Covered))...)
				tube.Covered, word = append(tube.Covered, true), color
			}
			tube.Colors = append(tube.Colors, word)
			l.slots[t]++
		}
	}
	if len(tube.Colors) == 0 && l.slots[t] == 1 {
		l.slots[t] = 0
	}
}

// cutCover returns the colour of a word such as "?red".
func cutCover(word string) (color string, ok bool) {
	color, ok = strings.CutPrefix(word, Hidden)
	return color, ok && isCoverable(color)
}

// isCoverable leaves "??" and "?*" the odd but valid names that they are.
func isCoverable(name string) bool { return !strings.HasPrefix(name, Hidden) && isWord(name) }

// likeliestHeight returns the height of the tubes without a size or, where they
// disagree, the one among them that most tubes and colour counts agree with.
func (l listing) likeliestHeight() int {
	votes := map[int]int{}
	var sizes []int
	for t, n := range l.slots {
		if size := l.Tubes[t].Size; size != 0 {
			sizes = append(sizes, size)
		} else if n > 0 {
			votes[n]++
		}
	}
	if len(votes) == 0 && sizes != nil {
		return commonestSize(sizes, minHeight)
	}
	if len(votes) > 1 {
		for _, c := range takeCensus(l.Tubes).colors {
			if c.count > 1 && votes[c.count] > 0 {
				votes[c.count]++
			}
		}
		delete(votes, 1)
	}
	height := 0
	for h, n := range votes {
		if n > votes[height] || n == votes[height] && h > height {
			height = h
		}
	}
	return height
}

package colorsort

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver/internal/text"
)

const (
	freeSlot  = "*"
	rulesWord = "rules:"
)

// Parse reads the clean format, which [Board.String] writes: one tube a line,
// its colours from top to bottom, separated by spaces. Each "*" is a free slot
// and a lone one an empty tube, "+" and "-" are a [Mark], "?" is a hidden cell,
// and " / " stands for a line break. The first line may be "rules: ball" or
// "rules: water". Any error is a [*BoardError].
func Parse(s string) (*Board, error) {
	l, err := cleanListing(s)
	if err != nil {
		return nil, err
	}
	return l.board()
}

// A listing is a draft that remembers how tall each tube was written.
type listing struct {
	Draft
	// slots counts each tube's colours and free slots. It is zero for an empty
	// tube that leaves its height open.
	slots []int
	// added counts the slots that were not written but inferred.
	added int
}

func cleanListing(s string) (listing, error) {
	if len(s) > text.MaxPuzzle {
		return listing{}, &BoardError{Faults: []string{text.ErrTooLong.Error()}}
	}
	var lines [][]string
	for _, line := range text.Lines(s) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	l := listTubes(lines)
	if len(lines) == 0 || len(lines[0]) != 2 || lines[0][0] != rulesWord {
		return l, nil
	}
	// "rules:" is also a word like any other, and so may be a colour.
	rules := Rules(lines[0][1])
	if _, err := l.board(); err != nil && (rules == Water || rules == Ball) {
		l = listTubes(lines[1:])
		l.Rules = rules
	}
	return l, nil
}

// listTubes takes each tube as words of the clean format.
func listTubes(lines [][]string) listing {
	l := listing{Draft: Draft{Tubes: make([]Tube, len(lines))}, slots: make([]int, len(lines))}
	for t, words := range lines {
		tube := &l.Tubes[t]
		for _, word := range words {
			switch word {
			case string(EndFull), string(EndEmpty):
				tube.Mark = Mark(word)
			case freeSlot:
				l.slots[t]++
			default:
				tube.Colors = append(tube.Colors, word)
				l.slots[t]++
			}
		}
		if len(tube.Colors) == 0 && l.slots[t] == 1 {
			l.slots[t] = 0
		}
	}
	l.Height = l.likeliestHeight()
	return l
}

// likeliestHeight returns the height of the tubes or, where they disagree, the
// one among them that most tubes and colour counts agree with.
func (l listing) likeliestHeight() int {
	votes := map[int]int{}
	for _, n := range l.slots {
		if n > 0 {
			votes[n]++
		}
	}
	if len(votes) > 1 {
		for _, c := range takeCensus(l.Tubes).colors {
			if c.count > 1 && slices.Contains(l.slots, c.count) {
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

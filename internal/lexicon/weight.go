package lexicon

import "strings"

// A Weight says how much it matters that words were left out of a reading.
type Weight int

// The weights, the lightest first.
const (
	// Harmless words are a plain title, a greeting or thanks.
	Harmless Weight = iota
	// Strange words are not known, and so may say anything.
	Strange
	// Telling words are about the puzzle.
	Telling
)

const (
	// longestName is how many unknown words a title may have, as the name of a
	// game or a level. More are a sentence that was not understood.
	longestName = 4
	// largestCount is the most that a number can be and still count a board's parts.
	largestCount = 64
)

// Weigh judges words that a reading does not use. The telling senses are those
// that matter to the kind of puzzle, and a title stands above the board.
func Weigh(words []Word, telling Sense, title bool) Weight {
	unknown := 0
	for i, w := range words {
		switch {
		case w.Is(Number):
			if countsSomething(words, i, title) {
				return Telling
			}
		case w.Is(telling|Beware|Remove) && !w.Is(Filler|Talk):
			return Telling
		case w.Sense == Unknown:
			unknown++
		}
	}
	// Unknown words are most likely a name if they stand alone above the board, or
	// beside a greeting. Small words among them make a sentence.
	chatty, sentence := Senses(words)&(Talk|Level) != 0, Senses(words)&(Filler|From|To|Not|Last) != 0
	if unknown == 0 || title && unknown <= longestName && (chatty || !sentence) || unknown == 1 && chatty {
		return Harmless
	}
	return Strange
}

// countsSomething tells "2 unopened" from "level 2", "2 days" and "this one".
func countsSomething(words []Word, i int, title bool) bool {
	var before, after Word
	if i > 0 {
		before = words[i-1]
	}
	if i+1 < len(words) {
		after = words[i+1]
	}
	switch w := words[i]; {
	case before.Is(Level|Row) || after.Is(Time|Level) || w.Value > largestCount || w.Value == 1 && w.Text != "1":
		return false
	case strings.EqualFold(after.Text, "x") && i+2 < len(words) && words[i+2].Is(Number), // a size: "6x6"
		strings.EqualFold(before.Text, "x") && i > 1 && words[i-2].Is(Number):
		return false
	case before.Is(Spare):
		return true
	case title:
		return after.Text != "" && after.Sense == Unknown && before.Text == ""
	}
	return true
}

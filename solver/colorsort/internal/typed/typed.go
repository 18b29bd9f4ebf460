// Package typed rewrites a colour-sort board, as someone typed it, into the
// words of the clean format. It knows how people separate and label things but
// not the rules, so it offers every guess and leaves the caller to keep those
// in which the colours add up.
//
// A guess accounts for the whole message. Text takes three steps:
//
//	Level 12, bottom first      remarks.go   sets aside what is said about the board,
//	1. r b r b (frozen)         layouts.go   cuts the rest into tubes, and cells.go into cells,
//	2. b r b r                  account.go   and follows each aside, or doubts the guess.
//	plus 2 spare tubes
//
// No step drops a word: what it cannot use becomes an aside.
package typed

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
)

const (
	star = "*"
	// Twice what the largest board needs; longer texts get no guesses.
	maxLines = 150
	maxWords = 2500
	// maxTokens bounds what a text without separators can be cut into. It allows the
	// largest board four for a cell, as in "c12", with its quotes.
	maxTokens = 4200
	// maxWork bounds the bytes that the rounds of one reader look at.
	maxWork = 24 << 10
)

// A Guess is one way to understand a text.
type Guess struct {
	// Tubes holds each tube's words in the clean format, top first.
	Tubes [][]string
	// Rules holds the words of each line that gives rules.
	Rules [][]string
	trail
	// Height is what the text says that tubes hold, if none is written that tall.
	Height int
	// Starred says that the list itself writes some free slot.
	Starred bool
	// Literal says that every word was taken as a name, which explains nothing.
	Literal bool
	// Exact says that every free slot is written, so short tubes are a fault.
	Exact bool
	// GapSign is the word that was taken for a free slot, if it fills a whole tube.
	GapSign string
	// OddBracket says that a tube has a bracket which is neither well formed nor a colour.
	OddBracket bool

	// tags has the tags of each tube.
	tags        []string
	bottomFirst bool
	// drawnGaps says that free slots were written with something other than stars.
	drawnGaps bool
}

// A trail is what a guess has assumed and left out so far. Its methods return a
// copy, since many guesses grow from one.
type trail struct {
	// Notes tell the writer what was assumed, and may repeat.
	Notes  []say.Text
	Doubts []reading.Doubt
	// Fallback marks a guess that is only offered beside a doubted one.
	Fallback bool
	// Unusual marks a form that is read on a best effort, where scripts rely on no result.
	Unusual bool

	asides []aside
	// bracketed says that the tubes are lists in brackets, as in a program's source.
	bracketed bool
	// fromFile says that they come from a level file.
	fromFile bool
}

func (t trail) noted(notes ...say.Text) trail {
	t.Notes = slices.Concat(t.Notes, notes)
	return t
}

func (t trail) doubting(d reading.Doubt) trail {
	t.Doubts = append(slices.Clip(t.Doubts), d)
	return t
}

func (t trail) and(other trail) trail {
	return trail{
		Notes: slices.Concat(t.Notes, other.Notes), Doubts: slices.Concat(t.Doubts, other.Doubts),
		Fallback: t.Fallback || other.Fallback, Unusual: t.Unusual || other.Unusual,
		asides: slices.Concat(t.asides, other.asides), bracketed: t.bracketed || other.bracketed, fromFile: t.fromFile || other.fromFile,
	}
}

// A BracketCutter returns a line without its well-formed brackets, and those.
type BracketCutter func(line string) (rest string, brackets []string)

// Guesses yields rounds of guesses. Those of one round are equally likely, and
// each round assumes more, or ignores more of the text, than the one before.
func Guesses(s string, cutBrackets BracketCutter) iter.Seq[[]Guess] {
	return func(yield func([]Guess) bool) {
		if len(strings.FieldsFunc(s, separates)) > maxWords || strings.ContainsFunc(s, isTag) {
			return
		}
		if m, file, ok := readLevelFile(s, cutBrackets); ok {
			yield(m.account(file.allGuesses(), m.trail))
			return
		}
		if countTokens(s) > maxTokens {
			return
		}
		m, ok := newMessage(s, cutBrackets, true)
		if !ok || !m.rounds(len(s), yield, m.signposted, usual, literal) || !m.rounds(len(s), yield, unusual) || !m.hasObstacleWords() {
			return
		}
		// A word such as "ice" may also be a colour.
		if m, ok = newMessage(s, cutBrackets, false); ok {
			m.rounds(len(s), yield, usual)
		}
	}
}

// rounds yields the guesses of each reader about all of the lines, and then
// about fewer and fewer. It reports whether the caller wants more.
func (m *message) rounds(size int, yield func([]Guess) bool, readers ...func(lines []string) []Guess) bool {
	work := 0
	for kept, ignored := range withoutProse(m.lines) {
		if work > maxWork {
			break
		}
		work += size
		for _, read := range readers {
			if !yield(m.account(read(kept), m.skipping(ignored...))) {
				return false
			}
		}
	}
	return true
}

func guessesOf(layouts []layout) (guesses []Guess) {
	for _, l := range layouts {
		guesses = append(guesses, l.guesses()...)
	}
	return guesses
}

// signposted reads the forms that show what they are. They go first, because
// their lines can add up as tubes too.
func (m *message) signposted(lines []string) (guesses []Guess) {
	if l, evident, ok := columns(lines); ok && (evident || m.saysColumns()) {
		guesses = l.columnGuesses()
	}
	for _, l := range underHeader(lines) {
		guesses = append(guesses, l.allGuesses()...)
	}
	return markUnusual(guesses)
}

// usual takes punctuation as separators, numbers in front as labels and words
// such as "empty" as what they say.
func usual(lines []string) []Guess { return guessesOf(layouts(lines)) }

// literal takes every word as a name, however odd.
func literal(lines []string) []Guess {
	l, tags := layout{pieces: lines}.cutTags()
	g := Guess{Tubes: mapPieces(l.pieces, strings.Fields), tags: tags, Literal: true}
	g.Starred = g.hasStars()
	return []Guess{g}
}

// unusual reads counts, sentences, rare signs for a free slot, and columns that
// nothing points to.
func unusual(lines []string) (guesses []Guess) {
	for _, l := range layouts(lines) {
		guesses = append(guesses, l.unusualGuesses()...)
	}
	for _, l := range slices.Concat(spoken(lines), withEmptyGaps(lines), withCellCounts(lines)) {
		guesses = append(guesses, l.allGuesses()...)
	}
	if l, evident, ok := columns(lines); ok && !evident {
		guesses = append(guesses, l.unsureColumnGuesses()...)
	}
	return markUnusual(guesses)
}

func (l layout) unusualGuesses() []Guess {
	guesses := l.countGuesses()
	for _, g := range l.guesses() {
		guesses = append(guesses, g.withRareGaps()...)
		guesses = append(guesses, g.withShortEmptiesSplit()...)
	}
	return guesses
}

func (l layout) allGuesses() []Guess { return append(l.guesses(), l.unusualGuesses()...) }

func markUnusual(guesses []Guess) []Guess {
	for i := range guesses {
		guesses[i].Unusual = true
	}
	return guesses
}

// countTokens counts the runs of letters, the runs of digits and the other signs,
// but for separators. A run longer than any name counts by its letters.
func countTokens(s string) (tokens int) {
	const longestName = 40
	run, last := 0, ' '
	for _, r := range s {
		if run++; !sameRun(last, r) {
			run = 1
		}
		if last = r; !separates(r) && (run == 1 || run > longestName) {
			tokens++
		}
	}
	return tokens
}

func sameRun(a, b rune) bool {
	return unicode.IsLetter(a) && unicode.IsLetter(b) || unicode.IsDigit(a) && unicode.IsDigit(b)
}

func separates(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|", r) }

func isMark(word string) bool { return word == "+" || word == "-" }

package edgematch

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const (
	// joiners may stand between a colour and its end.
	joiners      = "-_.–— "
	maxSideRunes = 40
)

// packedCard is a card of one-letter colours without spaces: RTOTGHBH.
var packedCard = regexp.MustCompile(`^(?:[\pL\pN][HhTt]){4}$`)

// cutEnd splits a word into what comes before its end, and the end.
func cutEnd(word string) (before, end string) {
	for _, end := range [...]string{"heads", "tails", "head", "tail", "h", "t"} {
		if at := len(word) - len(end); at >= 0 && strings.EqualFold(word[at:], end) {
			return word[:at], end
		}
	}
	return word, ""
}

// parseSide reads a side. It is sure unless it could be an ordinary word that
// happens to end in h or t, such as "violet".
func parseSide(word string) (side Side, sure, ok bool) {
	before, end := cutEnd(word)
	color := strings.TrimRight(before, joiners)
	if end == "" || color == "" || utf8.RuneCountInString(word) > maxSideRunes || strings.ContainsFunc(word, unprintable) {
		return Side{}, false, false
	}
	last, _ := utf8.DecodeLastRuneInString(color)
	sure = len(end) > 1 || color != before || utf8.RuneCountInString(color) <= 2 ||
		!unicode.IsLetter(last) || unicode.IsLower(last) && unicode.IsUpper(rune(word[len(before)]))
	name := strings.FieldsFunc(strings.ToLower(color), func(r rune) bool { return strings.ContainsRune(joiners, r) })
	return Side{Text: word, Color: strings.Join(name, " "), Head: end[0] == 'h'}, sure, true
}

func unprintable(r rune) bool {
	const zeroWidthJoiner = '\u200d' // part of some emoji
	return r == utf8.RuneError || !unicode.IsGraphic(r) && r != zeroWidthJoiner
}

// wordsOf splits a field, which has no punctuation, into the texts of sides.
func wordsOf(field string) []string {
	var words []string
	for word := range strings.FieldsSeq(field) {
		before, end := cutEnd(word)
		switch {
		case strings.Trim(word, joiners) == "":
		case end != "" && strings.Trim(before, joiners) == "" && len(words) > 0: // "red head"
			words[len(words)-1] += " " + word
		case len(word) >= 2*sides && packedCard.MatchString(word):
			runes := []rune(word)
			for d := range sides {
				words = append(words, string(runes[2*d:2*d+2]))
			}
		default:
			words = append(words, word)
		}
	}
	// A side that lost its end looks like the start of a name, but leaves a card short.
	if joined := joinNames(words); len(joined) == 1 || len(joined)%sides == 0 {
		return joined
	}
	return words
}

func joinNames(words []string) (joined []string) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		if i+1 < len(words) && isOneName(word, words[i+1]) {
			i++
			word += " " + words[i]
		}
		joined = append(joined, word)
	}
	return joined
}

// isOneName recognises a colour of two words: "light blue-head".
func isOneName(first, last string) bool {
	_, firstSure, _ := parseSide(first)
	_, lastSure, _ := parseSide(last)
	before, end := cutEnd(last)
	return !firstSure && lastSure && (len(end) > 1 || utf8.RuneCountInString(before) > 2)
}

// parseSides reads the sides of one or more cards, and returns those before
// the first fault with the error.
func parseSides(words []string) ([]Side, error) {
	var all []Side
	for card := range slices.Chunk(words, sides) {
		spelt := 0
		for _, word := range card {
			if _, end := cutEnd(word); len(end) > 1 {
				spelt++
			}
		}
		for _, word := range card {
			side, sure, ok := parseSide(word)
			// Among sides that spell out head and tail, "violet" has lost its end.
			if !ok || !sure && 2*spelt > len(card) {
				return all, say.Error("edgematch.not_a_side", "Word", text.Quote(word))
			}
			all = append(all, side)
		}
	}
	return all, nil
}

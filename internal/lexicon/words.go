package lexicon

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Word is a word, a phrase, a number or a sign in a line.
type Word struct {
	// Text is as typed, and stands in the line from Start to End.
	Text       string
	Start, End int
	Sense      Sense
	// Value is that of a Number or an Ordinal.
	Value int
}

// Is reports whether the word has one of the senses.
func (w Word) Is(senses Sense) bool { return w.Sense&senses != 0 }

// longestPhrase is the most words that one entry has: "one ball at a time".
const longestPhrase = 5

// Words cuts a line into words and gives them their senses. Languages share
// spellings, as "no" and "dos" show, so it goes by the one that knows most of
// the line, and asks English and then the others about the longer words left.
func Words(line string) []Word {
	words := cut(line)
	folded := make([]string, len(words))
	for i, w := range words {
		if w.Sense == Unknown {
			folded[i] = Fold(w.Text)
		}
	}
	v := likeliestVocabulary(folded)
	var read []Word
	for i := 0; i < len(words); {
		w, e, n := words[i], v[folded[i]], 1
		phrase := folded[i]
		for j := i + 1; j < min(i+longestPhrase, len(words)) && folded[i] != "" && folded[j] != ""; j++ {
			phrase += folded[j]
			if longer, ok := v[phrase]; ok && isPhrase(words[i:j+1]) {
				e, n, w.End = longer, j+1-i, words[j].End
			}
		}
		if e.sense == Unknown && (utf8.RuneCountInString(w.Text) > 2 || !isAlphabetic(w.Text)) {
			e = borrowed(folded[i])
		} else if e.sense == Unknown && len(w.Text) == 2 {
			e = vocabularies()[0][folded[i]]
		}
		w.Text, w.Sense, w.Value = line[w.Start:w.End], w.Sense|e.sense, max(w.Value, e.value)
		read = appendWord(read, w, line)
		i += n
	}
	return read
}

// isPhrase keeps initials such as "r e d" from making a word.
func isPhrase(words []Word) bool {
	long := func(w Word) bool { return utf8.RuneCountInString(w.Text) > 1 }
	return slices.ContainsFunc(words, long) && (len(words) > 2 || long(words[0]) && long(words[1]))
}

func isAlphabetic(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.In(r, unicode.Latin, unicode.Cyrillic)
}

func borrowed(folded string) entry {
	if e, ok := find(folded, ^Unknown); ok {
		return e
	}
	if _, ok := HueOf(folded); ok {
		return entry{sense: Color}
	}
	// Chinese and Japanese have no spaces, so a whole sentence comes as one word.
	if strings.ContainsAny(folded, "上下底顶頂空") {
		return entry{sense: Beware}
	}
	return entry{}
}

// appendWord joins "3" and "rd", and leaves out emoji that are no colour.
func appendWord(words []Word, w Word, line string) []Word {
	if n := len(words) - 1; n >= 0 && w.Is(ordinalEnding) && words[n].Is(Number) && words[n].End == w.Start {
		words[n].Sense, words[n].End, words[n].Text = Ordinal, w.End, line[words[n].Start:w.End]
		return words
	}
	w.Sense &^= ordinalEnding
	if w.Sense == Unknown && !strings.ContainsFunc(w.Text, unicode.IsLetter) {
		return words
	}
	return append(words, w)
}

func likeliestVocabulary(folded []string) vocabulary {
	var best vocabulary
	most := -1
	for _, v := range vocabularies() {
		known := 0
		for _, word := range folded {
			if _, ok := v[word]; ok {
				known += min(utf8.RuneCountInString(word), 4) // short words are shared by chance
			}
		}
		if known > most {
			best, most = v, known
		}
	}
	return best
}

var signs = map[rune]Sense{
	',': Stop, ';': Stop, '.': Stop, '!': Stop, '(': Stop, ')': Stop, '\n': Stop, '|': Stop,
	'+': And | Spare, '&': And, '#': Level, '№': Level, '>': To, '→': To,
	'⬆': To | Top, '↑': To | Top, '⬇': To | Bottom, '↓': To | Bottom, '🔒': Closed, '🧊': Frozen, '❄': Frozen, '🔑': Key,
}

// cut returns the runs of letters and of digits, and each sign and emoji.
func cut(line string) (words []Word) {
	isLetter := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	for at := 0; at < len(line); {
		r, size := utf8.DecodeRuneInString(line[at:])
		w := Word{Start: at, End: at + size, Sense: signs[r]}
		switch {
		case unicode.IsLetter(r):
			w.End = len(line) - len(strings.TrimLeftFunc(line[at:], isLetter))
		case isDigit(r):
			w.End, w.Sense = len(line)-len(strings.TrimLeftFunc(line[at:], isDigit)), Number
			w.Value, _ = strconv.Atoi(line[at:min(w.End, at+9)]) // nine digits cannot overflow
		case w.Sense == Unknown && !unicode.Is(unicode.So, r):
			at = w.End
			continue
		}
		w.Text, at = line[w.Start:w.End], w.End
		words = append(words, w)
	}
	return words
}

// Senses returns all the senses that the words have.
func Senses(words []Word) (all Sense) {
	for _, w := range words {
		all |= w.Sense
	}
	return all
}

package typed

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/say"
)

const quotes = "\"'“”‘’„«»`()[]{}"

// guesses returns every way to cut the layout's pieces into cells.
func (l layout) guesses() (all []Guess) {
	l, tags := l.cutTags()
	add := func(tubes [][]string, notes ...say.Text) {
		if g, ok := l.guess(tubes, tags, notes...); ok {
			all = append(all, g.withPlainGaps()...)
		}
	}
	if dashesPartCells(l.pieces) {
		l.trail = l.noted(separatorNote("-"))
		l.pieces = strings.Split(strings.ReplaceAll(strings.Join(l.pieces, "\n"), " - ", "\t"), "\n")
	}
	whole := strings.Join(l.pieces, "\n")
	words, note := mapPieces(l.pieces, splitWords), say.Text{}
	if i := strings.IndexAny(whole, ",;|"); i >= 0 {
		note = separatorNote(whole[i : i+1])
	}
	if !l.unspaced {
		add(words, note)
		add(joinShades(words), note, shadesNote)
		for _, separator := range []string{",", ";", "|", "\t", "/", ">", ".", "-", ":"} {
			if strings.Contains(whole, separator) {
				phrases := mapPieces(l.pieces, func(piece string) []string { return splitPhrases(piece, separator) })
				add(phrases, separatorNote(separator))
			}
		}
	}
	// Letters between bars run from the bottom up, and have their own layout.
	if !strings.Contains(whole, "|") {
		add(spellOut(words, strings.Contains(whole, "--")), say.New("typed.letters"))
	}
	return all
}

// guess makes one of the words of each piece, and gives the tubes their tags.
func (l layout) guess(tubes [][]string, tags []string, notes ...say.Text) (g Guess, ok bool) {
	g = Guess{trail: l.noted(notes...), bottomFirst: l.bottomFirst}
	cells := 0
	for t, words := range tubes {
		words, blank := withStars(words)
		if blank != "" {
			g.trail = g.noted(blankNote(blank))
			g.drawnGaps = g.drawnGaps || len(words) > 1
		}
		if len(words) > 0 {
			g.Tubes, g.tags = append(g.Tubes, words), append(g.tags, tags[t])
		}
		cells += len(words)
	}
	g.Starred = g.hasStars()
	return g, cells > 0 && cells <= maxWords
}

var shadesNote = say.New("typed.shades")

// dashesPartCells reports whether several tubes have dashes between their
// colours, more than one each, as a mark would not.
func dashesPartCells(pieces []string) bool {
	dashed := 0
	for _, piece := range pieces {
		if strings.Count(piece, " - ") > 1 {
			dashed++
		}
	}
	return dashed > 1
}

func separatorNote(separator string) say.Text {
	if separator == "\t" {
		return say.New("typed.tabs")
	}
	return say.New("typed.separator", "Sign", strconv.Quote(separator))
}

func blankNote(word string) say.Text { return say.New("typed.blank", "Word", strconv.Quote(word)) }

func mapPieces(pieces []string, split func(string) []string) [][]string {
	tubes := make([][]string, len(pieces))
	for i, piece := range pieces {
		tubes[i] = split(piece)
	}
	return tubes
}

func splitWords(piece string) (words []string) {
	for word := range strings.FieldsFuncSeq(piece, separates) {
		if strings.Contains(word, "[]") || strings.Contains(word, "()") {
			word = star
		}
		if bare := strings.Trim(word, "[]{}()"); bare == `""` || bare == "''" {
			words = append(words, "∅")
		} else if word = strings.Trim(word, quotes); word != "" {
			words = append(words, word)
		}
	}
	// A full stop may close the sentence.
	if last := len(words) - 1; last >= 0 && strings.Count(piece, ".") == 1 && words[last] != "." {
		words[last] = strings.TrimSuffix(words[last], ".")
	}
	return words
}

// splitPhrases joins the words between two separators into one name.
func splitPhrases(piece, separator string) (words []string) {
	if separator == "-" {
		// Only a dash between two names separates; any other is a mark.
		fields := strings.Fields(piece)
		if len(fields) == 0 || !strings.Contains(strings.Trim(fields[0], "-"), "-") {
			return fields
		}
		return append(splitWords(strings.ReplaceAll(fields[0], "-", " ")), fields[1:]...)
	}
	for phrase := range strings.SplitSeq(piece, separator) {
		inName := false
		for _, word := range splitWords(phrase) {
			symbol := word == star || word == "?" || isMark(word) || saysEmpty(word)
			if inName && !symbol {
				words[len(words)-1] += "-" + word
			} else {
				words = append(words, word)
			}
			inName = !symbol
		}
	}
	return words
}

// joinShades makes one name of "light blue", and of "sky blue" if "sky" never
// stands without that "blue", and of "azul claro". It returns nil if there is nothing to join.
func joinShades(tubes [][]string) [][]string {
	followers := map[string][]string{}
	for _, words := range tubes {
		for i, word := range words {
			next := ""
			if i+1 < len(words) {
				next = strings.ToLower(words[i+1])
			}
			if word = strings.ToLower(word); among(" sky lime navy mint olive ", word) {
				followers[word] = append(followers[word], next)
			}
		}
	}
	isShade := func(word string) bool {
		after := followers[strings.ToLower(word)]
		return among(shadeWords, word) || lexicon.Means(word, lexicon.Light|lexicon.Dark) || len(after) > 0 && among(" blue green ", after[0]) && len(slices.Compact(slices.Clone(after))) == 1
	}
	shadeFollows := slices.ContainsFunc(tubes, func(words []string) bool { return slices.ContainsFunc(words, followsItsColor) })
	joined, changed := make([][]string, len(tubes)), false
	for t, words := range tubes {
		for i := 0; i < len(words); i++ {
			name := words[i]
			if i+1 < len(words) && (shadeFollows && isShade(words[i+1]) || !shadeFollows && isShade(name) && strings.ContainsFunc(words[i+1], unicode.IsLetter)) {
				i++
				name, changed = name+"-"+words[i], true
			}
			joined[t] = append(joined[t], name)
		}
	}
	if !changed {
		return nil
	}
	return joined
}

// spellOut cuts words into single letters or emoji. It returns nil where the
// words are plainly names or prose, or other cells are already parted by a dash or a gap.
func spellOut(tubes [][]string, dashesAreGaps bool) [][]string {
	spelled := make([][]string, len(tubes))
	long, names := 0, 0
	for t, words := range tubes {
		lettered := 0
		for _, word := range words {
			cells := graphemes(word)
			if len(cells) == 1 || saysEmpty(word) {
				spelled[t] = append(spelled[t], word)
				continue
			}
			long++
			if lexicon.Means(word, lexicon.Color|lexicon.Top|lexicon.Bottom) || len(cells) > 3 && lexicon.Means(word, ^lexicon.Unknown) {
				names++
			}
			if strings.ContainsFunc(word, isAlphanumeric) {
				lettered++
			}
			if dashesAreGaps {
				cells = graphemes(strings.ReplaceAll(word, "-", star))
			}
			if lettered > 1 || lettered > 0 && slices.Contains(words, "?") || len(cells) > 2 && slices.Contains(cells[1:len(cells)-1], "-") {
				return nil
			}
			spelled[t] = append(spelled[t], cells...)
		}
	}
	if 2*names >= long {
		return nil
	}
	return spelled
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// graphemes cuts word into what people see as single characters: a letter with
// its accents, or an emoji with its selectors, skin tone and joined parts.
func graphemes(word string) (cells []string) {
	const joiner = '\u200d'
	start, previous, halfFlag := 0, rune(0), false
	for i, r := range word {
		flag := r >= 0x1f1e6 && r <= 0x1f1ff
		attached := r == joiner || previous == joiner || flag && halfFlag || unicode.IsMark(r) ||
			r >= 0x1f3fb && r <= 0x1f3ff || r >= 0xe0020 && r <= 0xe007f
		if i > 0 && !attached {
			cells, start = append(cells, word[start:i]), i
		}
		previous, halfFlag = r, flag && !halfFlag
	}
	return append(cells, word[start:])
}

// withStars rewrites the words and signs for a free slot or an empty tube, and
// parts runs such as "**" and "???".
func withStars(words []string) (clean []string, blank string) {
	for _, word := range words {
		switch {
		case MeansEmpty(word):
			clean, blank = append(clean, star), word
		case strings.Trim(word, "*?") == "":
			clean = append(clean, strings.Split(word, "")...)
		default:
			clean = append(clean, word)
		}
	}
	return clean, blank
}

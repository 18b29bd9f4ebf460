package typed

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A mistyped tube that is dropped as a title would leave a different board, so
// a line counts as prose only on evidence, and is dropped only if the text is
// not a board with it.
type proseness int

const (
	notProse proseness = iota
	maybeProse
	surelyProse
)

const mostAtAnEnd = 3

// withoutProse yields the lines kept and ignored: all of them kept, then all but
// the sure prose, then also without more and more at the start and end. Among
// hidden cells the counts cannot show that a title is no tube, so neither sure
// prose nor a likely title is ever kept.
func withoutProse(lines []string) iter.Seq2[[]string, []aside] {
	return func(yield func(kept []string, ignored []aside) bool) {
		hidden := slices.ContainsFunc(lines, hasHidden)
		var kept []string
		var sure []aside
		var doubtful []bool
		for i, p := range judge(lines) {
			if p == surelyProse || p == maybeProse && hidden && i == 0 && !hasHidden(lines[i]) {
				sure = append(sure, aside{lines[i], linePlace(len(kept))})
			} else {
				kept, doubtful = append(kept, lines[i]), append(doubtful, p == maybeProse)
			}
		}
		if (!hidden || len(sure) == 0) && !yield(lines, nil) {
			return
		}
		for n := 0; n <= 2*mostAtAnEnd && n < len(kept); n++ {
			for head := min(n, mostAtAnEnd); head >= 0 && n-head <= mostAtAnEnd; head-- {
				end := len(kept) - (n - head)
				if n+len(sure) == 0 || slices.Contains(doubtful[:head], false) || slices.Contains(doubtful[end:], false) {
					continue
				}
				if !yield(kept[head:end], slices.Concat(asides(kept[:head], above), sure, asides(kept[end:], below))) {
					return
				}
			}
		}
	}
}

func linePlace(tubesBefore int) place {
	if tubesBefore == 0 {
		return above
	}
	return below
}

// hasHidden tells a hidden cell from the question mark that ends a sentence.
func hasHidden(line string) bool {
	return strings.Contains(strings.TrimSuffix(line, "?"), "?") || strings.HasSuffix(line, " ?") || strings.HasSuffix(line, ",?")
}

// judge rates each line against the words of the others.
func judge(lines []string) []proseness {
	words := make([][]string, len(lines))
	linesWith := map[string]int{}
	for i, line := range lines {
		words[i] = strings.FieldsFunc(strings.ToLower(line), func(r rune) bool {
			return unicode.IsSpace(r) || unicode.IsPunct(r) || r == '|' || r == '+' || isTag(r)
		})
		for _, word := range distinct(words[i]) {
			linesWith[word]++
		}
	}
	verdicts := make([]proseness, len(lines))
	for i, line := range lines {
		verdicts[i] = judgeLine(line, words[i], linesWith)
		if verdicts[i] == maybeProse && len(words[i]) > 1 && amongEquals(words, i) {
			verdicts[i] = notProse
		}
		// One strange word below the board is more likely an empty tube in
		// another language, and one made of the board's letters is a tube.
		if verdicts[i] == maybeProse && len(words[i]) == 1 &&
			(i > 0 && verdicts[i-1] == notProse || spelledFrom(words[i][0], words[i+1:])) {
			verdicts[i] = notProse
		}
	}
	// Numbers above other words are a title, and so is one long number above any tube.
	if len(lines) > 1 && allNumbers(words[0]) && (!allNumbers(words[1]) || isLevelNumber(lines[0], lines[1])) &&
		!slices.ContainsFunc(words[0], func(word string) bool { return word == "0" || linesWith[word] > 1 }) {
		verdicts[0] = maybeProse
	}
	return verdicts
}

func isLevelNumber(line, next string) bool {
	return len(line) > 1 && allNumbers([]string{line}) && strings.ContainsFunc(next, separates)
}

func allNumbers(words []string) bool {
	return len(words) > 0 && strings.Trim(strings.Join(words, ""), "0123456789") == ""
}

var (
	ruledLine = text.Pattern(`^(?:={3,}|~{3,}|-{8,})$`)
	smiley    = text.Pattern(`^(?:[:;]-?[()DP]+|[\x{1f600}-\x{1f64f}][\x{1f3fb}-\x{1f3ff}]?)$`)
)

func judgeLine(line string, words []string, linesWith map[string]int) proseness {
	if strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "## ") || strings.HasPrefix(line, "//") ||
		ruledLine().MatchString(line) || smiley().MatchString(line) {
		return surelyProse
	}
	if _, _, tube := cutLabel(line); tube || emptyTubes(line) > 0 || slices.Contains(strings.Fields(line), star) || strings.ContainsFunc(line, isTag) {
		return notProse
	}
	var strange, familiar int
	chatty := strings.HasSuffix(line, ":")
	for _, word := range words {
		switch {
		case !strings.ContainsFunc(word, unicode.IsLetter):
		case IsTalk(word) && linesWith[word] < 3:
			chatty = true
			strange++
		case linesWith[word] > 1 || lexicon.Means(word, lexicon.Color) || saysEmpty(word):
			familiar++
		case utf8.RuneCountInString(word) > 1:
			strange++
		}
	}
	switch {
	case strange == 0 || strange < familiar || 4*len(distinct(words)) < 3*len(words):
		return notProse
	case chatty:
		return surelyProse
	}
	return maybeProse
}

// spelledFrom reports whether word could be an unspaced tube among the lines.
func spelledFrom(word string, lines [][]string) bool {
	var unspaced strings.Builder
	for _, words := range lines {
		if len(words) == 1 {
			unspaced.WriteString(words[0])
		}
	}
	letters := strings.Split(word, "")
	shared := 0
	for _, letter := range letters {
		if strings.Contains(unspaced.String(), letter) {
			shared++
		}
	}
	return len(letters) < 4 || 2*shared > len(letters) || 2*len(distinct(letters)) <= len(letters)
}

// amongEquals reports whether the words of line i and of another line all have
// one length, as unspaced tubes and names such as "c1" do.
func amongEquals(lines [][]string, i int) bool {
	n := utf8.RuneCountInString(lines[i][0])
	even := func(words []string) bool {
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return utf8.RuneCountInString(word) != n })
	}
	return even(lines[i]) && (slices.ContainsFunc(lines[:i], even) || slices.ContainsFunc(lines[i+1:], even))
}

func distinct(words []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

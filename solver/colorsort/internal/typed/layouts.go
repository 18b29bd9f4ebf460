package typed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A layout is a text cut into one piece a tube.
type layout struct {
	pieces []string
	trail
	bottomFirst bool
	// unspaced means that only single letters or emoji can be the cells.
	unspaced bool
	// asSlots has the pieces once more, if one such as "4 empty" was taken for tubes.
	asSlots []string
}

// layouts returns every way to cut lines into tubes, the plainest first.
func layouts(lines []string) []layout {
	if len(lines) == 0 {
		return nil
	}
	all := slices.Concat(labelled(lines, trail{}), betweenBars(lines))
	for _, separator := range []string{";", "/", "|", ",", ". "} {
		pieces := splitAt(lines, separator)
		if pieces == nil || separator == "|" && slices.ContainsFunc(lines, isTraceLine) {
			continue
		}
		var title trail
		if len(lines) == 1 {
			pieces, title = withoutTitle(pieces)
		}
		all = append(all, labelled(pieces, title.noted(tubeSeparatorNote(separator)))...)
	}
	if pieces := wideGap().Split(lines[0], maxLines); len(lines) == 1 && len(pieces) > 1 && !strings.ContainsAny(lines[0], ";|") {
		all = append(all, labelled(pieces, trail{}.noted(say.New("typed.wide_gaps")))...)
	}
	if pieces, around := inBrackets(lines); pieces != nil {
		pieces, title := withoutTitle(pieces)
		around.bracketed = true
		all = append(all, labelled(pieces, around.and(title))...)
	}
	if pieces := splitAtLabels(lines); len(pieces) > len(lines) {
		pieces, title := withoutTitle(pieces)
		all = append(all, labelled(pieces, title.noted(labelsNote))...)
	}
	return slices.Concat(all, wordATube(lines), runTogether(lines), afterStarBullets(lines))
}

// afterStarBullets takes the star that starts every line as a bullet, beside the
// layouts that take it as a free slot. The counts tell the two apart unless cells
// are hidden, and there a line of stars alone speaks for the free slots.
func afterStarBullets(lines []string) []layout {
	hidden := slices.ContainsFunc(lines, hasHidden)
	var items []string
	for _, line := range lines {
		item, listed := strings.CutPrefix(line+" ", star+" ")
		if !listed || hidden && isEmptyTube(strings.Fields(line)) {
			return nil
		}
		items = append(items, cmp.Or(strings.TrimSpace(item), star))
	}
	return labelled(items, trail{Unusual: true}.noted(labelsNote))
}

func tubeSeparatorNote(separator string) say.Text {
	return say.New("typed.tube_separator", "Sign", strconv.Quote(strings.TrimSpace(separator)))
}

// withoutTitle drops a title that shared its line with the first tubes.
func withoutTitle(pieces []string) (rest []string, t trail) {
	if len(pieces) < 2 || len(pieces) > maxLines {
		return pieces, t
	}
	if label, _, _ := cutLabel(pieces[0]); label != "" || judge(pieces)[0] != surelyProse {
		return pieces, t
	}
	return pieces[1:], t.skipping(aside{pieces[0], above})
}

// labelled makes layouts of pieces that may carry labels or numbers.
func labelled(pieces []string, before trail) (all []layout) {
	if len(pieces) > maxLines {
		return nil
	}
	add := func(tubes []string, labels trail) {
		all = append(all, spellOutEmpties(layout{pieces: tubes, trail: before.and(labels)})...)
	}
	pieces = closeDashLabels(pieces)
	add(withoutLabels(pieces))
	if tubes, ok := withoutNumbers(pieces); ok {
		add(tubes, trail{}.noted(labelsNote))
	}
	return all
}

// splitAt returns nil if the separator does not occur, or leaves a gap that may
// or may not be an empty tube. Between bars, a gap is one.
func splitAt(lines []string, separator string) (pieces []string) {
	for _, line := range lines {
		line = strings.TrimSuffix(strings.TrimPrefix(line, separator), separator)
		for piece := range strings.SplitSeq(line, separator) {
			piece = strings.TrimSpace(piece)
			if piece == "" && separator != "|" {
				return nil
			}
			if piece == "" {
				piece = star
			}
			pieces = append(pieces, piece)
		}
	}
	if len(pieces) == len(lines) {
		return nil
	}
	return pieces
}

// splitAtLabels cuts before each label, if the labels count up from 1.
func splitAtLabels(lines []string) (pieces []string) {
	for _, line := range lines {
		label := tubeLabel().FindString(line)
		rest := innerLabel().ReplaceAllString(line[len(label):], "\n$1")
		parts := strings.Split(label+rest, "\n")
		if len(parts) > 1 && slices.Contains([]string{star, "•", "-"}, parts[0]) {
			parts = parts[1:] // a bullet before the label, and no empty tube
		}
		pieces = append(pieces, parts...)
	}
	count := 0
	for _, piece := range pieces {
		if label, _, tube := cutLabel(piece); tube {
			count++
			if numberIn(label) != count {
				return nil
			}
		}
	}
	return pieces
}

var (
	wideGap    = text.Pattern(`\s{2,}|\t`)
	barredLine = text.Pattern(`^\|(.*)\|(\s*\d+\s+\d+)?$`)
	innermost  = text.Pattern(`[\[({]([^\[\](){}]*)[\])}]((?: *[-+](?:\s|,|$))*)`)
)

// betweenBars reads the form "|4421|721B|    |  0 38", which lists each tube
// bottom first.
func betweenBars(lines []string) (all []layout) {
	var fields []string
	var t trail
	enclosed := true
	for i, line := range lines {
		if label, rest, tube := cutLabel(line); strings.HasPrefix(rest, "|") {
			if line = rest; label != "" && !tube {
				t = t.leaving(aside{label, labelPlace(i)})
			}
		}
		m := barredLine().FindStringSubmatch(line)
		if m == nil {
			if !strings.Contains(line, "|") || strings.Contains(line, star) {
				return nil
			}
			enclosed = false
			m = []string{line, strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), ""}
		}
		fields = append(fields, strings.Split(m[1], "|")...)
		if m[2] != "" && i == 0 && len(lines) > 1 {
			t = t.noted(say.New("typed.trace"))
			break
		}
	}
	var trimmed, padded []string
	spaced, indented := false, false
	for _, field := range fields {
		piece := strings.TrimSpace(field)
		spaced = spaced || strings.ContainsAny(piece, " ,")
		indented = indented || piece != "" && field[0] == ' '
		if piece == "" {
			piece, field = star, star
		}
		trimmed, padded = append(trimmed, piece), append(padded, strings.ReplaceAll(field, " ", star))
	}
	if spaced && !enclosed || len(fields) > maxLines {
		return nil
	}
	all = []layout{{pieces: trimmed, trail: t, bottomFirst: true, unspaced: !spaced}}
	if !spaced && !indented && !slices.Equal(trimmed, padded) {
		all = append(all, layout{pieces: padded, trail: t, bottomFirst: true, unspaced: true})
	}
	return all
}

// isTraceLine reports whether a line's bars cannot be plain separators between
// tubes that are listed top first.
func isTraceLine(line string) bool {
	start := strings.Index(line, "|")
	if start < 0 || start > 0 && !strings.ContainsAny(line[start-1:start], " :") {
		return false
	}
	m := barredLine().FindStringSubmatch(line[start:])
	if m == nil {
		return false
	}
	spaced := false
	for field := range strings.SplitSeq(m[1], "|") {
		if field = strings.TrimSpace(field); field == "" && start == 0 {
			return true
		}
		spaced = spaced || strings.ContainsAny(field, " ,")
	}
	return !spaced
}

// inBrackets takes each innermost pair of brackets as a tube. What stands
// between them must be punctuation or a label, or it is a piece too.
func inBrackets(lines []string) (pieces []string, around trail) {
	s := strings.Join(lines, "\n")
	groups := innermost().FindAllStringSubmatchIndex(s, maxLines)
	if len(groups) < 2 {
		return nil, around
	}
	between := func(gap string) {
		for line := range strings.Lines(gap) {
			line = strings.Trim(line, "[](){},;-\"' \t\n")
			switch _, rest, tube := cutLabel(line + " "); {
			case rest != "" && !strings.HasSuffix(rest, "="):
				pieces = append(pieces, line)
			case line != "" && !tube:
				around = around.leaving(aside{line, labelPlace(len(pieces))})
			}
		}
	}
	end := 0
	for _, g := range groups {
		between(s[end:g[0]])
		tube := strings.Join(strings.Fields(s[g[2]:g[3]]), " ")
		if strings.Trim(tube, ",\"' ") == "" {
			tube = star
		}
		pieces, end = append(pieces, tube+strings.TrimRight(s[g[4]:g[5]], ", \n")), g[1]
	}
	between(s[end:])
	return pieces, around
}

// wordATube reads "brygr gbrgb * *". Over several lines, words that repeat are
// colours instead.
func wordATube(lines []string) []layout {
	lines, labels := withoutLabels(lines)
	spelt := spellOutEmpties(layout{pieces: lines, trail: labels})[0]
	lines = spelt.pieces
	var pieces, filled []string
	rows := 0
	for _, line := range lines {
		before := len(filled)
		for i, word := range strings.Fields(line) {
			switch {
			case tubeLabel().MatchString(word), isMark(strings.TrimSuffix(word, ";")) && strings.Contains(line, ";"):
				return nil
			case isMark(word) && i > 0:
				pieces[len(pieces)-1] += " " + word
			case word == star || isMark(word) || saysEmpty(word):
				pieces = append(pieces, word)
			default:
				pieces, filled = append(pieces, word), append(filled, word)
			}
		}
		rows += min(len(filled)-before, 1)
	}
	if len(pieces) == len(lines) || len(pieces) > maxLines || rows > 1 && 4*len(distinct(filled)) < 3*len(filled) ||
		!slices.ContainsFunc(filled, func(word string) bool { return utf8.RuneCountInString(word) > 1 }) {
		return nil
	}
	return []layout{{pieces: pieces, trail: spelt.noted(say.New("typed.word_a_tube")), unspaced: true}}
}

// runTogether reads a start position whose line breaks a client turned into
// spaces. The first colour's count is the height.
func runTogether(lines []string) []layout {
	words, _ := withStars(strings.Fields(lines[0]))
	cells := slices.Index(words, star)
	if len(lines) > 1 || cells < 0 || len(distinct(words[cells:])) > 1 {
		return nil
	}
	// Any cut of the cells adds up, so there must be no sign of another one.
	if strings.Join(strings.Fields(lines[0]), " ") != lines[0] || strings.ContainsFunc(strings.Join(words[:cells], ""), isPunctuation) {
		return nil
	}
	height := 0
	for _, word := range words[:cells] {
		if strings.EqualFold(word, words[0]) {
			height++
		}
	}
	if height < 3 || cells == height || cells%height != 0 {
		return nil
	}
	empty := len(words) - cells
	if empty >= height {
		return nil // the stars may be free slots
	}
	l := layout{trail: trail{}.noted(say.New("typed.cut_line", "Height", height))}
	for tube := range slices.Chunk(words[:cells], height) {
		l.pieces = append(l.pieces, strings.Join(tube, " "))
	}
	l.pieces = append(l.pieces, words[cells:]...)
	return []layout{l}
}

func isPunctuation(r rune) bool { return unicode.IsPunct(r) || unicode.Is(unicode.Sm, r) }

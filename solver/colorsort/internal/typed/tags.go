package typed

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A tag is one private-use character that stands for something said of one
// tube, such as a bracket or "(frozen)". It stays with the tube's cells however
// the text is cut, and tag number n is the message's nth tubeRemark.
const (
	firstTag = 0xf0000
	mostTags = 4 * maxLines
)

// A tubeRemark is a bracket to pass on as it is, or words about an obstacle.
type tubeRemark struct {
	text          string
	bracket, sane bool
}

func isTag(r rune) bool { return firstTag <= r && r < firstTag+mostTags }

func withoutTags(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune { return pick(isTag(r), -1, r) }, s))
}

func tagsIn(s string) string {
	return strings.Map(func(r rune) rune { return pick(isTag(r), r, -1) }, s)
}

func pick[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}

func (m *message) tag(r tubeRemark) string {
	m.tagged = append(m.tagged, r)
	return string(rune(firstTag + min(len(m.tagged), mostTags) - 1))
}

func (m *message) hasObstacleWords() bool {
	return slices.ContainsFunc(m.tagged, func(r tubeRemark) bool { return !r.bracket })
}

// cutTags takes the tags out of the pieces. Those that stand alone, as after a
// list's closing bracket, belong to the piece before.
func (l layout) cutTags() (bare layout, tags []string) {
	bare = l
	bare.pieces = nil
	for _, piece := range l.pieces {
		found := tagsIn(piece)
		if found != "" {
			piece = withoutTags(piece)
		}
		if n := len(tags); n > 0 && found != "" && strings.Trim(piece, ",; ") == "" {
			tags[n-1] += found
			continue
		}
		bare.pieces, tags = append(bare.pieces, piece), append(tags, found)
	}
	return bare, tags
}

var (
	squareBracket = text.Pattern(`\s*\[[^\[\]]*\]`)
	// strayBracket follows cells and is no list, so it was meant as an obstacle.
	strayBracket = text.Pattern(`^[^\[\]]*[^\s\[\]:=.)>-]\s+(\[[^\[\],"']*\]?)$`)
)

// tagBrackets replaces a line's well-formed brackets with tags.
func (m *message) tagBrackets(line string, cutBrackets BracketCutter) string {
	if !strings.Contains(line, "[") {
		return line
	}
	return squareBracket().ReplaceAllStringFunc(line, func(written string) string {
		if _, brackets := cutBrackets(written); brackets != nil {
			return m.tag(tubeRemark{brackets[0], true, true})
		}
		return written
	})
}

// tagStrayBracket keeps a bracket that makes no sense from passing as a colour.
func (m *message) tagStrayBracket(line string) string {
	bare := withoutTags(line)
	at := strayBracket().FindStringSubmatchIndex(bare)
	if at == nil {
		return line
	}
	label, cells, _ := cutLabel(strings.TrimSpace(bare[:at[2]]) + " ")
	if cells == "" || IsTalk(strings.Fields(label + cells)[0]) {
		return line
	}
	return strings.TrimSpace(bare[:at[2]]) + tagsIn(line) + m.tag(tubeRemark{bare[at[2]:], true, false})
}

var closingSize = text.Pattern(`[\s,]+[({]?(\pL+[:=]? ?\d{1,2}|\d{1,2} \pL+)[)}]?$`)

// tagSize returns line i with a tag for the end of "r b (size 3)" or "empty, 1 slot".
// Beside colours, "3 cells" may be just a count of them.
func (m *message) tagSize(lines []string, i int) string {
	line := lines[i]
	at := closingSize().FindStringSubmatchIndex(line)
	if at == nil {
		return line
	}
	_, cells, _ := cutLabel(line[:at[0]] + " ")
	tube, _ := withStars(splitWords(withoutTags(cells)))
	size := line[at[2]:at[3]]
	switch words := lexicon.Words(size); {
	case len(tube) == 0 || len(words) != 2:
	case isEmptyTube(tube) && lexicon.Senses(words)&lexicon.Height != 0,
		words[0].Is(lexicon.Height) && strings.ContainsAny(line[at[0]:], "({") && judge(lines)[i] == notProse && !m.factsOf(cells).Any():
		return line[:at[0]] + m.tag(tubeRemark{text: size})
	}
	return line
}

// tagObstacleWords replaces words about an obstacle in a tube's line with a tag:
// "frozen: r b r b", "Tube 2 (locked): r b", "r b r b, only takes blue".
func (m *message) tagObstacleWords(line string) string {
	words := lexicon.Words(line)
	const trigger = tubetalk.Obstacles &^ (lexicon.Until | lexicon.Key)
	i := slices.IndexFunc(words, func(w lexicon.Word) bool { return w.Is(trigger) })
	if i < 0 {
		return line
	}
	start, end := obstacleSpan(line, words, i)
	before, after := strings.TrimRight(line[:start], " \t,-:("), line[end:]
	if label := tubeLabel().FindString(line); label != "" && len(label) <= start && len(before) < len(label) {
		before = label
	}
	isSentence := slices.ContainsFunc(strings.Fields(before), func(word string) bool { return isSmallWord(word) && !lexicon.Means(word, lexicon.Tube) })
	if withoutTags(before+after) == "" || isSentence && lexicon.Senses(lexicon.Words(before))&lexicon.Color == 0 {
		return line
	}
	tag := tagsIn(line[start:end]) + m.tag(tubeRemark{text: withoutTags(strings.Trim(line[start:end], "():, "))})
	if _, cells, _ := cutLabel(before + " "); cells != "" {
		return before + tag + after
	}
	if after == "" && !strings.ContainsAny(line[:start], ":.)=-") {
		return line // "tube 3 is locked" is about a tube, and lists none
	}
	// The tag goes after the first cell, where it is no part of a label.
	after = strings.TrimLeft(after, ": \t")
	first := strings.IndexFunc(after+" ", separates)
	if before != "" && !strings.ContainsAny(before, ":.)") {
		before += ":"
	}
	return strings.TrimSpace(before + " " + after[:first] + tag + after[first:])
}

// obstacleSpan returns the part of a line that belongs with the obstacle in word i.
func obstacleSpan(line string, words []lexicon.Word, i int) (start, end int) {
	at := words[i].Start
	if open := strings.LastIndex(line[:at], "("); open >= 0 && !strings.Contains(line[open:at], ")") {
		if n := strings.Index(line[at:], ")"); n >= 0 {
			return open, at + n + 1
		}
	}
	label := len(tubeLabel().FindString(line))
	label = pick(label <= at, label, 0)
	if n := strings.IndexAny(line[at:], ":;"); n >= 0 && line[at+n] == ':' && withoutTags(line[at+n+1:]) != "" && !strings.Contains(line[:at], ";") {
		return label, at + n + 1
	}
	if strings.TrimSpace(line[label:at]) == "" && words[i].Is(lexicon.Closed|lexicon.Frozen|lexicon.FillOnly) &&
		lexicon.Senses(words[i+1:])&(lexicon.Until|lexicon.Key) == 0 {
		return at, words[i].End
	}
	// "r b r b with a red curtain": a colour belongs to the obstacle if small words
	// lead up to it, or if the cells are not written in words.
	const small = lexicon.Filler | lexicon.Article | lexicon.And
	isSmall := func(w lexicon.Word) bool {
		return w.Is(small) && (len(w.Text) > 1 || w.Text == "a" && i > 0 && words[i-1].Is(lexicon.Color))
	}
	first := i
	if i > 1 && words[i-1].Is(lexicon.Color) && words[i].Is(lexicon.Closed) &&
		(isSmall(words[i-2]) || lexicon.Senses(words[:i-1])&lexicon.Color == 0 || strings.Contains(line[words[i-2].End:words[i-1].Start], "-")) {
		first--
	}
	for first > 0 && (isSmall(words[first-1]) || words[first-1].Is(lexicon.Not) && len(words[first-1].Text) > 1) && words[first-1].Start >= label {
		first--
	}
	return words[first].Start, at + strings.IndexByte(line[at:]+";", ';')
}

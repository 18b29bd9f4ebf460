package typed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// An aside is text that is no tube. Each is followed, found harmless or doubted.
type aside struct {
	text  string
	place place
}

// A place is where an aside stood, which says what may be expected there.
type place int

const (
	above    place = iota // a title
	below                 // talk among or after the tubes
	beside                // a tube's label or comment
	oddLabel              // a label of a kind that the other tubes lack
	header                // bare numbers that give the board's size
)

func asides(lines []string, at place) (all []aside) {
	for _, line := range lines {
		all = append(all, aside{line, at})
	}
	return all
}

func (t trail) leaving(asides ...aside) trail {
	t.asides = slices.Concat(t.asides, asides)
	return t
}

// skipping leaves out whole lines, and says so.
func (t trail) skipping(lines ...aside) trail {
	var quoted []string
	for _, line := range lines[:min(len(lines), mostAtAnEnd)] {
		quoted = append(quoted, text.Quote(line.text))
	}
	switch {
	case len(lines) == 0:
		return t
	case len(lines) == 1:
		return t.leaving(lines...).noted(say.New("typed.skipped_line", "Line", quoted[0]))
	case len(lines) > len(quoted):
		quoted = append(quoted, "…")
	}
	return t.leaving(lines...).noted(say.New("typed.skipped_lines", "Lines", strings.Join(quoted, ", ")))
}

// A message is a text with its remarks set aside, and its tubes still to be cut up.
type message struct {
	lines []string
	rules [][]string
	trail
	tagged []tubeRemark
	// facts remembers what each aside says.
	facts map[string]tubetalk.Facts
}

func (m *message) factsOf(remark string) tubetalk.Facts {
	f, known := m.facts[remark]
	if !known {
		f = tubetalk.Read(remark)
		m.facts[remark] = f
	}
	return f
}

func (m *message) saysColumns() bool {
	return slices.ContainsFunc(m.asides, func(a aside) bool { return m.factsOf(a.text).Columns })
}

var (
	formalRules = text.Pattern(`(?i)^rules\s*:(.*)`)
	shortRules  = text.Pattern(`(?i)^(?:rules?|mode)\s*[:=]?\s*(water|ball)s?$`)
	comment     = text.Pattern(`\s+(?://|#\s|#\pL+(?:\s|$)|<-|←).*$|\s*/\*.*\*/|\s+\([^()]*\pL{2}[^()]*\)$`)
	longWord    = text.Pattern(`\pL{3}`)
	hexColor    = text.Pattern(`#[0-9a-fA-F]{3,8}\b`)
)

// newMessage fails if there are too many lines, or a bracket has no tube.
func newMessage(s string, cutBrackets BracketCutter, obstacleWords bool) (*message, bool) {
	starred, unsure := starredColumns(starredBlanks(unstacked(unbrokenCells(s))))
	lines, note := tidyLines(starred)
	m := &message{trail: trail{Unusual: starred != s}.noted(note), facts: map[string]tubetalk.Facts{}}
	if unsure {
		m.trail = m.doubting(reading.Doubt{Text: say.New("typed.doubt_columns")})
	}
	if len(lines) > maxLines {
		return m, false
	}
	listed := strings.Contains(s, "[") || slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "- ") })
	m.fromFile = listed && slices.ContainsFunc(lines, opensAList) || listInACall().MatchString(s)
	lines = cutBullets(slices.DeleteFunc(lines, m.takeRules))
	for i := range lines {
		lines[i] = m.tagBrackets(lines[i], cutBrackets)
		if withoutTags(lines[i]) == "" && lines[i] != "" {
			return m, false
		}
	}
	for i := range lines {
		lines[i] = m.cutComment(m.tagSize(lines, i))
	}
	for i, line := range lines {
		if m.isStatement(lines, i) {
			m.trail = m.leaving(aside{line, linePlace(len(m.lines))})
			continue
		}
		line = m.tagStrayBracket(line)
		if obstacleWords {
			line = m.tagObstacleWords(line)
		}
		m.lines = append(m.lines, line)
	}
	if last := len(m.lines) - 1; last >= 0 {
		m.lines[0] = m.cutOpening(m.lines[0])
		m.lines[last] = m.cutClosing(m.lines[last])
	}
	return m, len(m.tagged) <= mostTags
}

var (
	yamlKey = text.Pattern(`^([a-z_]+):$`)
	// listInACall finds a program's tubes in "solve([[" or "np.array([[".
	listInACall = text.Pattern(`\w\(\s*\[\s*[\[(]`)
)

// opensAList finds a key of YAML, which only the product has a parser for.
func opensAList(line string) bool {
	match := yamlKey().FindStringSubmatch(line)
	return match != nil && !lexicon.Means(match[1], lexicon.Talk)
}

// takeRules takes a line that gives rules as the clean format does. Its words
// are passed on unread, so that a wrong one is an error.
func (m *message) takeRules(line string) bool {
	line = strings.TrimRight(line, ",;")
	match := shortRules().FindStringSubmatch(line)
	if match == nil {
		match = formalRules().FindStringSubmatch(line)
	}
	if match == nil || strings.Contains(line, ";") || m.factsOf(line).Rules != "" && len(strings.Fields(match[1])) > 3 {
		return false
	}
	m.rules = append(m.rules, strings.Fields(strings.ReplaceAll(match[1], ",", " ")))
	return true
}

// isStatement reports whether line i is about the board, and no tube of it.
func (m *message) isStatement(lines []string, i int) bool {
	line := lines[i]
	if strings.ContainsFunc(line, isTag) || strings.ContainsAny(line, "[]*") || hasHidden(line) || repeatsALabel(lines, i) {
		return false
	}
	if speaksOfATube(lines, i) {
		return true
	}
	f := m.factsOf(line)
	_, cells, _ := cutLabel(line)
	onlyEmpty := !slices.ContainsFunc(splitWords(cells), func(word string) bool { return !MeansEmpty(word) })
	if !f.Any() || onlyEmpty && cells != "" && f.Order == tubetalk.Unsaid && len(f.Empties.At) < 2 || emptyLine().MatchString(bareLine(line)) ||
		emptyTubes(line) > 0 && i > 0 {
		return false
	}
	// Numbers may be colours: "4 4 6 empty".
	return !hasCells(f.Rest) && (f.Empties.At == nil || lexicon.Senses(lexicon.Words(line)) != lexicon.Number|lexicon.Empty || severalLabels().MatchString(line))
}

// speaksOfATube finds "tube 3 only takes b". The tubes are not cut up yet, so
// any word or letter of another line may be the colour.
func speaksOfATube(lines []string, i int) bool {
	words := lexicon.Words(lines[i])
	senses := lexicon.Senses(words)
	if len(words) > 2*longestRemark || senses&(tubetalk.Obstacles|lexicon.Height) == 0 || senses&(lexicon.Tube|lexicon.Tubes|lexicon.Ordinal) == 0 {
		return false
	}
	board := make(tubetalk.Board, len(lines))
	for n, line := range lines {
		if n != i {
			board[n] = append(splitWords(line), distinct(graphemes(line+" "))...)
		}
	}
	o, ok := tubetalk.ReadObstacle(lines[i], board)
	return ok && len(o.Tubes) > 0
}

// repeatsALabel reports whether line i is one of a numbered list of tubes, as
// "Tube 5: locked" is if no other line is tube 5.
func repeatsALabel(lines []string, i int) bool {
	n := labelNumber(lines[i])
	listed := func(n int) bool {
		is := func(line string) bool { return labelNumber(line) == n }
		return slices.ContainsFunc(lines[:i], is) || slices.ContainsFunc(lines[i+1:], is)
	}
	return n > 0 && !listed(n) && (n > 1 && listed(n-1) || listed(n+1)) && !slices.ContainsFunc(lines, func(line string) bool {
		return labelNumber(line) == 0 && strings.ContainsAny(line, star)
	})
}

var (
	anyLabel      = text.Pattern(`^\W*(?:\pL+\s*#?)?(\d{1,2})\s*(?:[:.)(=]|- )`)
	severalLabels = text.Pattern(`^\d{1,2}-\d{1,2}:?\s+\pL+$`)
)

func labelNumber(line string) int {
	if match := anyLabel().FindStringSubmatch(line); match != nil {
		return numberIn(match[1])
	}
	return 0
}

// hasCells reports whether the words that no fact explains may be cells. Single
// letters are also small words of some language, but few of a sentence's.
func hasCells(rest []lexicon.Word) bool {
	letters := 0
	for i, w := range rest {
		pronoun := i > 0 && w.Value == 1 && w.Text != "1" // "the one at the bottom"
		if w.Sense == lexicon.Unknown || w.Is(lexicon.Color|lexicon.Number|lexicon.Empty) && !pronoun {
			return true
		}
		if first, size := utf8.DecodeRuneInString(w.Text); size == len(w.Text) && unicode.IsLetter(first) {
			letters++
		}
	}
	return letters > 2 && 2*letters >= len(rest)-letters
}

// cutComment sets aside what follows "//" or "#" or stands in closing brackets,
// after a tube.
func (m *message) cutComment(line string) string {
	at := comment().FindStringIndex(line)
	// These signs also part tubes, so words must follow that are no cells.
	for _, sign := range []string{"--", ";"} {
		if i := strings.Index(line, " "+sign+" "); at == nil && strings.Count(line, sign) == 1 && strings.Contains(line[:max(i, 0)], " ") &&
			longWord().MatchString(line[i:]) && !hasCells(lexicon.Words(line[i:])) {
			at = []int{i, len(line)}
		}
	}
	if at == nil || strings.HasPrefix(line, "#") || hexColor().MatchString(line[at[0]:]) {
		return line
	}
	rest, remark := line[:at[0]]+line[at[1]:], strings.Trim(line[at[0]:at[1]], " \t/*#<-←();")
	if _, cells, tube := cutLabel(rest + " "); tube && cells == "" || strings.Contains(rest, "(") || rest == "" {
		return line
	}
	if o, ok := tubetalk.ReadObstacle(line, nil); ok && len(o.Tubes) > 0 && labelNumber(line) == 0 {
		return line // "tube 3 is locked (red curtain)"
	}
	if lexicon.Senses(lexicon.Words(remark))&tubetalk.Obstacles != 0 {
		return rest + tagsIn(remark) + m.tag(tubeRemark{text: withoutTags(remark)})
	}
	m.trail = m.leaving(aside{withoutTags(remark), beside}).noted(say.New("typed.comments"))
	m.Unusual = true
	return rest + tagsIn(remark)
}

// isPlainFact reports whether every word of a remark is part of a fact, or small talk.
func (m *message) isPlainFact(remark string) bool {
	f := m.factsOf(remark)
	return f.Any() && !strings.ContainsAny(remark, "*?[]") && !strings.ContainsFunc(remark, isTag) && !hasCells(f.Rest) &&
		lexicon.Senses(f.Rest)&tubetalk.Telling == 0
}

// longestRemark is the most words of a remark that shares its line with tubes.
const longestRemark = 14

// cutOpening sets aside the start of "From the bottom, r b r b; ...".
func (m *message) cutOpening(line string) string {
	words := lexicon.Words(line)
	for i := min(len(words)-2, longestRemark); i > 0; i-- {
		if opening := line[:words[i].End]; words[i].Is(lexicon.Stop) && words[i].Text != "(" && m.isPlainFact(opening) && !m.isEmptyTubes(opening) {
			m.trail = m.leaving(aside{opening, above})
			return strings.TrimLeft(line[len(opening):], " :")
		}
	}
	return line
}

// isEmptyTubes reports whether a remark may as well be tubes in their place.
func (m *message) isEmptyTubes(remark string) bool {
	f := m.factsOf(remark)
	e := f.Empties
	f.Empties = tubetalk.Empties{}
	return e.Said && !f.Any()
}

// endsInATubesNumber finds "tube 4" or "the fourth", after which "and" goes on a list.
func endsInATubesNumber(words []lexicon.Word) bool {
	last := len(words) - 1
	return words[last].Is(lexicon.Ordinal) || last > 0 && words[last].Is(lexicon.Number) && words[last-1].Is(lexicon.Tube|lexicon.Tubes)
}

// cutClosing sets aside the end of "r b; b r and two spare tubes".
func (m *message) cutClosing(line string) string {
	words := lexicon.Words(line)
	for i := max(1, len(words)-longestRemark); i < len(words)-1; i++ {
		w, closing := words[i], line[words[i].Start:]
		opens := w.Is(lexicon.And) && (len(w.Text) > 1 || words[i+1].Is(lexicon.Number)) || w.Is(lexicon.Spare|lexicon.Ball|lexicon.Top|lexicon.Bottom) && w.Text != "+" ||
			w.Is(lexicon.Stop) && !m.isEmptyTubes(closing) || w.Is(lexicon.From) && len(w.Text) > 1
		_, cells, _ := cutLabel(line[:w.Start])
		if e := m.factsOf(closing).Empties; !opens || cells == "" || words[i-1].Is(lexicon.Not) || endsInATubesNumber(words[:i]) || !hasCells(words[:i]) && !strings.Contains(cells, star) || !m.isPlainFact(closing) || e.Count == tubetalk.Several || m.isPlainFact(line) {
			continue
		}
		if last := len(m.lines) - 1; last > 0 && judge(append(slices.Clone(m.lines[:last]), line[:w.Start]))[last] != notProse {
			break // the whole line is talk
		}
		if m.isEmptyTubes(closing) && w.Is(lexicon.And) {
			closing = "+ " + closing // "and" after the last tube says that these are more
		}
		m.trail = m.leaving(aside{closing, below})
		return strings.TrimRight(line[:w.Start], " ,;.(")
	}
	return line
}

package telegram

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	fence = "```"
	// maxWord is the longest code that is taken for a word and not a one-line board.
	maxWord = 24
)

var (
	commandPattern = regexp.MustCompile(`^/([A-Za-z]\w{0,31})(?:@(\w+))?\b`)
	mentionPattern = regexp.MustCompile(`\B@\w+`)
)

// A reading is a message's text, taken apart.
type reading struct {
	message.Content
	command     string
	addressed   bool
	forOtherBot bool
}

// A span is an entity, placed by bytes.
type span struct {
	tgbotapi.MessageEntity
	start, end int
}

func (s span) isCode() bool { return s.Type == "code" || s.Type == "pre" }

// A styled is text with its entities, in order of start and outermost first.
type styled struct {
	text  string
	spans []span
}

// readText takes the command and the bot's mentions out of a text, and puts
// back what the sender's client turned into entities.
func readText(text string, entities []tgbotapi.MessageEntity, self tgbotapi.User) reading {
	var r reading
	s := newStyled(text, entities)
	r.addressed = s.cutMentions(self)
	if m := commandPattern.FindStringSubmatch(s.text); m != nil {
		r.command = strings.ToLower(m[1])
		named := strings.EqualFold(m[2], self.UserName)
		r.addressed = r.addressed || m[2] != "" && named
		r.forOtherBot = m[2] != "" && !named
		s.cut(0, len(m[0])+platform.Gap(s.text[len(m[0]):]))
	}
	fences := s.fences()
	r.Text = s.insert(fences)
	if markers := s.markers(); len(markers) > 0 {
		r.Typed = s.insert(append(markers, fences...))
	}
	return r
}

// newStyled converts offsets in UTF-16 code units to bytes, and drops the entities
// that lie outside the text.
func newStyled(text string, entities []tgbotapi.MessageEntity) *styled {
	s := &styled{text: text}
	if len(entities) == 0 {
		return s
	}
	at := make([]int, 0, len(text)+1)
	for i, r := range text {
		for range utf16.RuneLen(r) {
			at = append(at, i)
		}
	}
	units := len(at)
	at = append(at, len(text))
	for _, e := range entities {
		if e.Offset >= 0 && e.Offset < units && e.Length > 0 {
			s.spans = append(s.spans, span{e, at[e.Offset], at[e.Offset+min(e.Length, units-e.Offset)]})
		}
	}
	slices.SortStableFunc(s.spans, func(p, q span) int { return cmp.Or(p.start-q.start, q.end-p.end) })
	s.cut(0, 0)
	return s
}

// cut removes bytes from the text, and the spans that are left empty.
func (s *styled) cut(from, to int) {
	s.text = s.text[:from] + s.text[to:]
	shift := func(i int) int { return min(i, max(from, i-(to-from))) }
	for i := range s.spans {
		s.spans[i].start, s.spans[i].end = shift(s.spans[i].start), shift(s.spans[i].end)
	}
	s.spans = slices.DeleteFunc(s.spans, func(p span) bool { return p.start == p.end })
}

// cutMentions removes the bot's mentions, and reports whether there were any.
func (s *styled) cutMentions(self tgbotapi.User) (found bool) {
	// Backwards, so that a cut moves none of the matches still to come.
	for _, m := range slices.Backward(mentionPattern.FindAllStringIndex(s.text, -1)) {
		inCode := slices.ContainsFunc(s.spans, func(p span) bool { return p.isCode() && p.start <= m[0] && m[0] < p.end })
		if !inCode && strings.EqualFold(s.text[m[0]+1:m[1]], self.UserName) {
			s.cut(platform.Mention(s.text, m[0], m[1]))
			found = true
		}
	}
	for {
		i := slices.IndexFunc(s.spans, func(p span) bool {
			return p.Type == "text_mention" && p.User != nil && p.User.ID == self.ID
		})
		if i < 0 {
			return found
		}
		s.cut(platform.Mention(s.text, s.spans[i].start, s.spans[i].end))
		found = true
	}
}

// An insertion is text to put back at a byte offset. Those at one offset go in
// order of rank, so that what opened last closes first.
type insertion struct {
	at, rank int
	text     string
}

func (s *styled) insert(insertions []insertion) string {
	slices.SortStableFunc(insertions, func(p, q insertion) int { return cmp.Or(p.at-q.at, p.rank-q.rank) })
	var b strings.Builder
	done := 0
	for _, in := range insertions {
		b.WriteString(s.text[done:in.at])
		b.WriteString(in.text)
		done = in.at
	}
	return b.String() + s.text[done:]
}

// markers returns the pairs of characters that clients swallow as formatting.
func (s *styled) markers() []insertion {
	swallowed := map[string]string{"bold": "**", "italic": "__", "strikethrough": "~~", "spoiler": "||"}
	var out []insertion
	for i, p := range s.spans {
		if marker := swallowed[p.Type]; marker != "" {
			out = append(out, insertion{p.start, i + 1, marker}, insertion{p.end, -i - 1, marker})
		} else if strings.HasPrefix(p.Type, "#") { // a headingEntity
			out = append(out, insertion{p.start, 0, p.Type})
		}
	}
	return out
}

// fences returns the ``` to put back around code that may be a whole puzzle. A single
// word or row gets none, or the rest of the puzzle would be taken for talk.
func (s *styled) fences() []insertion {
	var out []insertion
	innermost := len(s.spans) + 1
	for _, p := range s.codeBlocks() {
		body := s.text[p.start:p.end]
		row := firstRow(p.Language, body)
		separators := "\n/|"
		if p.Type == "pre" {
			separators += " "
		}
		if row == "" && len(body) <= maxWord && !strings.ContainsAny(strings.TrimSpace(body), separators) {
			continue
		}
		opening, closing := fence+"\n"+row, fence
		if p.start > 0 && s.text[p.start-1] != '\n' {
			opening = "\n" + opening
		}
		if !strings.HasSuffix(body, "\n") {
			closing = "\n" + closing
		}
		if p.end < len(s.text) && s.text[p.end] != '\n' {
			closing += "\n"
		}
		out = append(out, insertion{p.start, innermost, opening}, insertion{p.end, -innermost, closing})
	}
	return out
}

// codeBlocks returns the code spans, joining those that only white space parts:
// some clients make one for each line.
func (s *styled) codeBlocks() []span {
	var blocks []span
	for _, p := range s.spans {
		if !p.isCode() {
			continue
		}
		if n := len(blocks); n > 0 {
			last := &blocks[n-1]
			if p.start < last.end || s.continues(*last, p) {
				last.end = max(last.end, p.end)
				continue
			}
		}
		blocks = append(blocks, p)
	}
	// A board's indent may lie outside its entity.
	for i, p := range blocks {
		if start, ok := s.lineStart(p.start); ok && (i == 0 || start >= blocks[i-1].end) {
			blocks[i].start = start
		}
	}
	return blocks
}

// continues reports whether next is more of the same inline code, on the same
// line or after a whole line of it.
func (s *styled) continues(last, next span) bool {
	gap := s.text[last.end:next.start]
	_, whole := s.lineStart(last.start)
	return last.Type == "code" && next.Type == "code" && strings.TrimSpace(gap) == "" && (whole || !strings.Contains(gap, "\n"))
}

// lineStart returns where the spaces before an offset begin, and whether a line does.
func (s *styled) lineStart(offset int) (int, bool) {
	before := strings.TrimRight(s.text[:offset], " ")
	return len(before), before == "" || strings.HasSuffix(before, "\n")
}

// firstRow returns a code block's language as a line if it is really the first
// row of a board, typed right after the opening fence.
func firstRow(language, body string) string {
	switch strings.ToLower(language) {
	case "", "text", "txt", "plain", "plaintext", "copy", "c", "c++", "c#", "go", "js", "sh":
		return ""
	}
	if strings.ContainsFunc(language, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }) {
		return language + "\n"
	}
	// Letters are a row only above others like them: as wide, or of the same letters.
	next, _, _ := strings.Cut(strings.TrimLeft(body, "\n"), "\n")
	next = strings.TrimSpace(next)
	foreign := strings.ContainsFunc(language, func(r rune) bool { return !strings.ContainsRune(body, r) })
	if strings.ContainsAny(next, " #") || foreign && utf8.RuneCountInString(next) != len(language) {
		return ""
	}
	return language + "\n"
}

// Package typed rewrites a colour-sort board, as someone typed it, into the
// words of the clean format. It knows how people separate and label things but
// not the rules, so it offers every guess and leaves the caller to keep those
// in which the colours add up.
package typed

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/unstuck/unstuck/solver/internal/text"
)

const (
	star = "*"
	// Twice what the largest board needs; longer texts get no guesses.
	maxLines = 150
	maxWords = 2500
	// maxWork bounds the bytes that all rounds together look at.
	maxWork = 24 << 10
)

// A Guess is one way to understand a text.
type Guess struct {
	// Tubes holds each tube's words in the clean format, top first.
	Tubes [][]string
	// Ball reports a line that asks for ball rules.
	Ball bool
	// Notes tell the writer what was assumed.
	Notes []string
}

// Guesses yields rounds of guesses. Those of one round are equally likely, and
// each round ignores more of the text than the one before.
func Guesses(s string) iter.Seq[[]Guess] {
	return func(yield func([]Guess) bool) {
		lines, notes := tidyLines(s)
		if len(lines) > maxLines || len(strings.FieldsFunc(s, separates)) > maxWords {
			return
		}
		lines, ball := cutRules(lines)
		upsideDown := bottomFirst().MatchString(s)
		work := 0
		for kept, ignored := range withoutProse(lines) {
			if work > maxWork {
				return
			}
			work += len(s)
			base := with(notes, ignoredNote(ignored))
			for _, guesses := range []func([]string, bool) []Guess{interpreted, literal} {
				round := guesses(kept, upsideDown)
				for i := range round {
					round[i].Ball = ball
					round[i].Notes = with(base, round[i].Notes...)
				}
				if !yield(round) {
					return
				}
			}
		}
	}
}

// interpreted takes punctuation as separators, numbers in front as labels and
// words such as "empty" as what they say.
func interpreted(lines []string, upsideDown bool) (guesses []Guess) {
	for _, l := range layouts(lines) {
		for _, g := range l.guesses() {
			if l.bottomFirst || upsideDown {
				for _, words := range g.Tubes {
					flip(words)
				}
				g.Notes = with(g.Notes, "Each tube was read from the bottom up.")
			}
			guesses = append(guesses, g)
		}
	}
	return guesses
}

// literal takes every word as a name, however odd.
func literal(lines []string, upsideDown bool) []Guess {
	if upsideDown {
		return nil
	}
	var g Guess
	for _, line := range lines {
		g.Tubes = append(g.Tubes, strings.Fields(line))
	}
	return []Guess{g}
}

// flip reverses a tube's words but for a closing pair of marks, of which the
// last must stay last.
func flip(words []string) {
	end := len(words)
	for end > 0 && isMark(words[end-1]) {
		end--
	}
	slices.Reverse(words[:end])
}

// pattern compiles on first use, so that a clean board pays for none of this.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	bottomFirst = pattern(`(?i)\bbottom[ -](first|to[ -]top|up)\b`)
	rulesLine   = pattern(`(?i)^(?:rules?|mode)\s*[:=]?\s*(water|ball)s?$`)
	shortcode   = pattern(`<a?:(\w+):\d+>|:([a-z]\w+_\w+):`)

	// lookalikes are what keyboards and chat clients make of the clean symbols.
	lookalikes = strings.NewReplacer(
		`\*`, "*", "*\ufe0f\u20e3", "*", "＊", "*", "∗", "*", "✱", "*", "⁎", "*",
		`\-`, "-", "–", "-", "—", "-", "−", "-", "‐", "-", "‑", "-", "‒", "-", "－", "-", "➖", "-",
		`\+`, "+", "＋", "+", "➕", "+",
		"？", "?", "❓", "?", "❔", "?",
	)
	punctuation = strings.NewReplacer(
		`\n`, "\n", `\_`, "_", `\|`, "|", "，", ",", "、", ",", "،", ",", "；", ";", "：", ":", "｜", "|",
		"（", "(", "）", ")", "…", "...", "->", ">", "→", ">",
	)
)

// tidyLines returns the lines that are not blank, with plain punctuation.
func tidyLines(s string) (lines, notes []string) {
	if plain := lookalikes.Replace(s); plain != s {
		s, notes = plain, []string{"Look-alike symbols were read as *, +, - or ?."}
	}
	s = punctuation.Replace(s)
	if strings.Count(s, ":") > 1 {
		s = shortcode().ReplaceAllString(s, " $1$2 ")
	}
	if slashesPartCells(s) {
		s = strings.ReplaceAll(s, " / ", "/")
	}
	for _, line := range text.Lines(s) {
		// A spreadsheet saves a blank row as its separators.
		blank := strings.Trim(line, ",;\" \t") == ""
		tableRule := strings.Contains(line, "|") && strings.Contains(line, "---") && strings.Trim(line, "|-: ") == ""
		if !blank && !tableRule {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return cutBullets(lines), notes
}

// slashesPartCells reports whether " / " stands between single words on several
// lines, where it need not mean a line break.
func slashesPartCells(s string) bool {
	slashed := 0
	for line := range strings.Lines(s) {
		if slashes := strings.Count(line, " / "); slashes > 0 {
			if len(strings.Fields(line)) != 2*slashes+1 {
				return false
			}
			slashed++
		}
	}
	return slashed > 1
}

// cutBullets removes a bullet or quote sign that starts every line but perhaps
// the first, which may be a title. No board has "-" on so many tubes.
func cutBullets(lines []string) []string {
	for _, bullet := range []string{">", "•", "-"} {
		unlisted := func(line string) bool { return line != bullet && !strings.HasPrefix(line, bullet+" ") }
		if len(lines) < 4 || slices.ContainsFunc(lines[1:], unlisted) {
			continue
		}
		var cut []string
		for _, line := range lines {
			if rest := strings.TrimSpace(strings.TrimPrefix(line, bullet)); rest != "" {
				cut = append(cut, rest)
			} else if bullet != ">" {
				cut = append(cut, star)
			}
		}
		lines = cut
	}
	return lines
}

func cutRules(lines []string) (rest []string, ball bool) {
	for _, line := range lines {
		if m := rulesLine().FindStringSubmatch(strings.TrimRight(line, ",;")); m != nil {
			ball = strings.EqualFold(m[1], "ball")
		} else {
			rest = append(rest, line)
		}
	}
	return rest, ball
}

// with returns a copy of notes with those of more that are new and not empty.
func with(notes []string, more ...string) []string {
	notes = slices.Clone(notes)
	for _, note := range more {
		if note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func separates(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|", r) }

func isMark(word string) bool { return word == "+" || word == "-" }

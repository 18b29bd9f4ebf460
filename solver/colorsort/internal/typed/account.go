package typed

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// account follows the asides of each guess, which also has those of before. A
// guess grows into several where an aside may mean several things.
func (m *message) account(guesses []Guess, before trail) (all []Guess) {
	for _, g := range guesses {
		g.trail, g.Rules = before.and(g.trail), m.rules
		// A guess that has lost a tag has skipped an obstacle, and so has one with a tag for a tube.
		wordless := slices.ContainsFunc(g.Tubes, func(words []string) bool { return len(words) == 0 })
		if utf8.RuneCountInString(strings.Join(g.tags, "")) != len(m.tagged) || len(g.Tubes) == 0 || wordless {
			continue
		}
		meanings := []Guess{g}
		for _, step := range []func(Guess) []Guess{m.followCounts, m.doubtTheRest, m.followRules, m.followOrder, m.followObstacles} {
			var next []Guess
			for _, g := range meanings[:min(len(meanings), mostMeanings)] {
				next = append(next, step(g)...)
			}
			meanings = next
		}
		all = append(all, meanings...)
	}
	return all
}

// mostMeanings bounds how many readings one guess grows into.
const mostMeanings = 6

func (a aside) quoted() string { return text.Quote(strings.Trim(a.text, " :")) }

// doubtTheRest doubts a guess for each aside with words that no fact explains.
func (m *message) doubtTheRest(g Guess) []Guess {
	if g.repeatsASmallWord() {
		g.trail = g.doubting(reading.Doubt{Text: say.New("typed.doubt_words"), Documented: !g.Unusual})
	}
	for _, a := range g.asides {
		if _, ok := m.obstacleIn(a, g); ok || a.place == header {
			continue
		}
		if weight := m.weigh(a, g); weight != lexicon.Harmless {
			g.trail = g.doubting(reading.LeftOut(a.text, weight == lexicon.Strange))
		}
	}
	return []Guess{g}
}

func (m *message) weigh(a aside, g Guess) lexicon.Weight {
	rest := m.factsOf(a.text).Rest
	// A line of the board's own names or signs is a tube, or a row of another puzzle.
	names := 0
	for _, w := range rest {
		if w.Sense == lexicon.Unknown && slices.ContainsFunc(g.Tubes, func(words []string) bool { return slices.Contains(words, w.Text) }) {
			names++
		}
	}
	if names > 1 || strings.Contains(strings.Trim(a.text, "# "), " ?") && strings.Count(a.text, "?") > 1 || coveredCell().MatchString(a.text) ||
		walledRow().MatchString(a.text) || formalRules().MatchString(a.text) && m.factsOf(a.text).Rules == "" {
		return lexicon.Telling
	}
	if a.place == beside {
		rest = slices.DeleteFunc(slices.Clone(rest), func(w lexicon.Word) bool { return w.Is(lexicon.Number | lexicon.Left | lexicon.Right | lexicon.Filler) })
	}
	// "Sticky: r b r b" says something of that tube, unless it is a title on the board's only line.
	if a.place == oddLabel && lexicon.Senses(rest)&(lexicon.Talk|lexicon.Level|lexicon.Number) == 0 && lexicon.Weigh(rest, tubetalk.Telling, false) == lexicon.Strange {
		return pick(len(m.lines) == 1, lexicon.Strange, lexicon.Telling)
	}
	weight := lexicon.Weigh(rest, tubetalk.Telling, a.place != below)
	// A fact among strange words may not hold, and "the last tube" has something odd about it.
	// So has "a one-cell tube", of which no fact was made.
	senses, said := lexicon.Senses(rest), m.factsOf(a.text).Any()
	sized := senses&lexicon.Tube != 0 && senses&(lexicon.Height|lexicon.Spare) != 0 && !said
	if weight == lexicon.Strange && said || a.place != beside && (sized || singlesOutATube(rest)) {
		return lexicon.Telling
	}
	return weight
}

// repeatsASmallWord reports whether a word such as "next" passes as a colour.
// One that comes once is a slip, which the counts show.
func (g Guess) repeatsASmallWord() bool {
	seen := map[string]int{}
	return slices.ContainsFunc(slices.Concat(g.Tubes...), func(word string) bool {
		seen[word]++
		return seen[word] == 2 && isSmallWord(word)
	})
}

// singlesOutATube finds "the last tube", and "the second one is stuck", where what
// follows the tube is no small talk.
func singlesOutATube(words []lexicon.Word) bool {
	const noun, place = lexicon.Tube | lexicon.Tubes, lexicon.Last | lexicon.Ordinal
	for i := 1; i < len(words); i++ {
		before, w := words[i-1], words[i]
		isOne := w.Is(lexicon.Number) && w.Value == 1 && w.Text != "1"
		named := before.Is(place) && (w.Is(noun) || isOne) || before.Is(lexicon.Tube) && w.Is(lexicon.Number)
		if named && lexicon.Senses(words[i+1:])&lexicon.Talk != 0 {
			return true
		}
	}
	senses := lexicon.Senses(words)
	return senses&noun != 0 && senses&(place|lexicon.Not) != 0 && senses&lexicon.Talk == 0
}

var (
	coveredCell = text.Pattern(`(?:^|\s)\?\pL`)
	walledRow   = text.Pattern(`^#.*[$@&.*+].*#$|^# .{0,20} #$|^#{3,}$`)
)

func (m *message) followRules(g Guess) []Guess {
	var hint *aside
	for _, a := range g.asides {
		switch f := m.factsOf(a.text); {
		case f.Rules != "":
			if g.Rules = append(slices.Clip(g.Rules), []string{f.Rules}); f.Rules == "ball" {
				g.trail = g.noted(say.New("typed.ball_rules"))
			}
		case f.NamesBalls:
			hint = &a
		}
	}
	if hint == nil || g.Rules != nil {
		return []Guess{g}
	}
	doubt := reading.Doubt{Text: say.New("typed.doubt_balls", "Line", hint.quoted()), Documented: true, Assumes: reading.PoursRuns}
	balls := g
	g.trail, doubt.Assumes = g.doubting(doubt), reading.MovesOne
	balls.trail, balls.Rules = balls.doubting(doubt).noted(say.New("typed.ball_rules")), [][]string{{"ball"}}
	balls.Fallback = true
	return []Guess{g, balls}
}

// Where a tube's free slots are written.
const (
	atStart = iota // or nowhere, or all over an empty tube
	atEnd
	inBetween
)

func freeSlotsOf(words []string) int {
	cells := strings.Join(slices.DeleteFunc(slices.Clone(words), isMark), " ") + " "
	for strings.HasPrefix(cells, "* ") {
		cells = cells[2:]
	}
	rest := strings.Fields(cells)
	first := slices.Index(rest, star)
	switch {
	case first < 0:
		return atStart
	case words[0] != star && isEmptyTube(rest[first:]):
		return atEnd
	}
	return inBetween
}

// slotsTrail reports whether free slots come after the colours, wherever a tube has both.
func (g Guess) slotsTrail() (trail bool) {
	for _, words := range g.Tubes {
		switch at := freeSlotsOf(words); {
		case at == atEnd:
			trail = true
		case at == inBetween || words[0] == star && !isEmptyTube(words):
			return false
		}
	}
	return trail
}

// fileKey is how a level file or a program names its list of tubes.
var fileKey = text.Pattern(`^\W*(?:\w+ )*?(?:\w+["']\s*:|\w+(?:\[\])*\s*=|[a-z_]\w*:)\W*$`)

// followOrder turns the tubes top first. What the writer says comes first, then
// what the form or the free slots show.
func (m *message) followOrder(g Guess) []Guess {
	said, unclear, file := tubetalk.Unsaid, false, false
	for _, a := range g.asides {
		f := m.factsOf(a.text)
		if f.Order != tubetalk.Unsaid && said != tubetalk.Unsaid && f.Order != said {
			g.trail, unclear = g.doubting(reading.LeftOut(a.text, false)), true
		}
		said = cmp.Or(said, f.Order)
		_, obstacle := m.obstacleIn(a, g)
		unclear = unclear || !obstacle && lexicon.Senses(f.Rest)&(lexicon.Top|lexicon.Bottom|lexicon.Reversed|lexicon.Sequence|lexicon.Right) != 0 && len(g.Doubts) > 0
		file = file || g.bracketed && fileKey().MatchString(a.text)
	}
	top, bottom := g, g.flipped()
	if g.bracketed {
		top.trail = top.noted(say.New("typed.brackets"))
	}
	switch {
	case unclear:
		return []Guess{top.topFirst(), bottom}
	case said == tubetalk.TopFirst:
		return []Guess{top}
	case said == tubetalk.BottomFirst || g.bottomFirst || g.slotsTrail() && (g.drawnGaps || file || g.fromFile):
		return []Guess{bottom}
	case slices.EqualFunc(top.Tubes, bottom.Tubes, slices.Equal) && (!g.fromFile || g.height() > 1):
		return []Guess{top}
	case g.slotsTrail():
		top.trail, bottom.Fallback = top.doubting(reading.Doubt{Text: say.New("typed.doubt_trailing_slots"), Documented: true}), true
		return []Guess{top, bottom}
	case (file || g.fromFile) && !slices.ContainsFunc(g.Tubes, startsWithGap):
		ask := say.New("typed.doubt_file_order")
		top = g.topFirst()
		top.trail = top.doubting(reading.Doubt{Text: ask, Assumes: reading.TopFirst})
		bottom.trail = bottom.doubting(reading.Doubt{Text: ask, Assumes: reading.BottomFirst})
		return []Guess{bottom, top}
	}
	return []Guess{top}
}

func startsWithGap(words []string) bool { return words[0] == star && !isEmptyTube(words) }

func (g Guess) topFirst() Guess {
	g.trail = g.noted(say.New("typed.top_first"))
	return g
}

// flipped reverses each tube's words but for closing marks, of which the last
// must stay last.
func (g Guess) flipped() Guess {
	g.Tubes = slices.Clone(g.Tubes)
	for t, words := range g.Tubes {
		words = slices.Clone(words)
		end := len(words)
		for end > 0 && isMark(words[end-1]) {
			end--
		}
		slices.Reverse(words[:end])
		g.Tubes[t] = words
	}
	g.trail = g.noted(say.New("typed.bottom_first"))
	return g
}

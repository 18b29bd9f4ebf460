package colorsort

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

var (
	anyBracket = regexp.MustCompile(`\[[^\[\]]*\]`)
	// meantAsBracket finds a keyword that has lost one of its square brackets.
	meantAsBracket = regexp.MustCompile(`(?i)\[ ?(size|closed|fill|only)\b[^\[\]]*|\b(size|closed|fill-only|only|until)\b[^\[\]]*\]`)

	sizeForm    = regexp.MustCompile(`(?i)^size ?(\d{1,9})$`)
	barrierForm = regexp.MustCompile(`(?i)^(?:(closed)|(fill ?-? ?only)|only (\S+))(?: until (.+))?$`)
	moreForm    = regexp.MustCompile(`(?i)^(\d{1,9}) ?more$`)
	keyForm     = regexp.MustCompile(`(?i)^key ?(\d{1,9}) ?: ?(\d{1,9})$`)
	tubesForm   = regexp.MustCompile(`(?i)^tubes? ?\d{1,9}(?: ?(?:or|, ?or|,) ?(?:tube ?)?\d{1,9})*$`)
	digits      = regexp.MustCompile(`\d+`)
)

// A bracket is a well-formed one: a barrier, or else a size. Its numbers and
// colours are not checked yet.
type bracket struct {
	barrier Barrier
	size    int
	// noMore marks "until 0 more", which a Condition cannot tell from none.
	noMore bool
}

// parseBracket reads what stands between "[" and "]".
func parseBracket(inside string) (b bracket, ok bool) {
	inside = strings.Join(strings.Fields(inside), " ")
	if sizeForm.MatchString(inside) {
		return bracket{size: numbersIn(inside)[0]}, true
	}
	match := barrierForm.FindStringSubmatch(inside)
	switch {
	case match == nil:
		return b, false
	case match[1] != "":
		b.barrier.Kind = Closed
	case match[2] != "":
		b.barrier.Kind = FillOnly
	default:
		b.barrier = Barrier{Kind: Only, Color: match[3]}
	}
	if until := match[4]; !strings.Contains(until, " ") {
		b.barrier.Until.Color = until
		return b, true
	}
	b.barrier.Until, ok = parseCondition(match[4])
	b.noMore = b.barrier.Until.count() == 0
	return b, ok
}

// parseCondition reads every condition but a colour.
func parseCondition(s string) (c Condition, ok bool) {
	numbers := numbersIn(s)
	switch {
	case moreForm.MatchString(s):
		c.More = numbers[0]
	case keyForm.MatchString(s):
		c.Key = &Cell{Tube: numbers[0] - 1, Level: numbers[1] - 1}
	case tubesForm.MatchString(s):
		for _, n := range numbers {
			c.Tubes = append(c.Tubes, n-1)
		}
	default:
		return c, false
	}
	return c, true
}

func numbersIn(s string) (numbers []int) {
	for _, number := range digits.FindAllString(s, -1) {
		n, _ := strconv.Atoi(number) // the forms allow too few digits to overflow
		numbers = append(numbers, n)
	}
	return numbers
}

// cutBrackets returns a line without its well-formed brackets, and those as
// they were written.
func cutBrackets(line string) (rest string, brackets []string) {
	if !strings.Contains(line, "[") {
		return line, nil
	}
	rest = anyBracket.ReplaceAllStringFunc(line, func(written string) string {
		if _, ok := parseBracket(written[1 : len(written)-1]); !ok {
			return written
		}
		brackets = append(brackets, written)
		return " "
	})
	return rest, brackets
}

// takeBrackets gives tube t the brackets of its line, and returns the other words.
func (l *listing) takeBrackets(t int, line string) []string {
	rest, brackets := cutBrackets(line)
	tube, words := &l.Tubes[t], strings.Fields(rest)
	if len(words) == 0 {
		l.faults = append(l.faults, say.New("sort_board.bracket_alone", "Tube", t+1, "Bracket", text.Clip(brackets[0])))
	}
	for _, written := range brackets {
		switch b, _ := parseBracket(written[1 : len(written)-1]); {
		case b.noMore:
			l.faults = append(l.faults, say.New("sort_board.bad_counter", "Tube", t+1, "More", 0))
		case !b.barrier.IsZero() && !tube.Barrier.IsZero():
			l.faults = append(l.faults, say.New("sort_board.second_barrier", "Tube", t+1))
		case !b.barrier.IsZero():
			tube.Barrier = b.barrier
		case tube.Size != 0:
			l.faults = append(l.faults, say.New("sort_board.second_size", "Tube", t+1))
		case b.size < 1 || b.size > maxHeight:
			l.faults = append(l.faults, badSize(t, b.size))
		default:
			tube.Size = b.size
		}
	}
	if fault := oddBracket(t, rest); !fault.IsZero() {
		l.oddBrackets = append(l.oddBrackets, fault)
	}
	return words
}

// oddBracket says what to write instead of the first bracket in what is left of
// a line. Brackets around all of it are more likely a list of its colours.
func oddBracket(t int, rest string) say.Text {
	written := anyBracket.FindString(rest)
	if written == "" || written == strings.TrimSpace(rest) {
		written = strings.TrimSpace(meantAsBracket.FindString(rest))
	}
	lower, shown := strings.ToLower(written), text.Quote(written)
	switch {
	case written == "":
		return say.Text{}
	case strings.Contains(lower, "size"):
		return say.New("sort_board.odd_size", "Tube", t+1, "Bracket", shown)
	case strings.Contains(lower, "until"):
		return say.New("sort_board.odd_condition", "Tube", t+1, "Bracket", shown)
	}
	return say.New("sort_board.odd_bracket", "Tube", t+1, "Bracket", shown)
}

// readUnspacedConditions takes "until 2more" or "until tube3" as a condition,
// unless a colour has that name.
func (l *listing) readUnspacedConditions() {
	for t := range l.Tubes {
		until := &l.Tubes[t].Barrier.Until
		if until.Color == "" || t >= maxTubes {
			continue
		}
		isColor := func(tube Tube) bool { return slices.Contains(tube.Colors, until.Color) }
		if c, _ := parseCondition(until.Color); c.count() > 0 && !slices.ContainsFunc(l.Tubes, isColor) {
			*until = c
		}
	}
}

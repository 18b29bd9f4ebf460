package colorsort

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/solver/internal/text"
)

const minHeight = 2

// A BoardError says why a text or a draft is not a valid board.
type BoardError struct {
	// Faults has one sentence for each thing to mend.
	Faults []string
	// Draft is the board as read, with the cells to check as its Suspects. It
	// is as high as its fullest tube, and has no tubes if it cannot be drawn.
	Draft Draft
}

// Error returns the faults, one a line.
func (e *BoardError) Error() string { return strings.Join(e.Faults, "\n") }

// New checks a draft and returns its board. Each colour must fill exactly one
// tube, though hidden cells may stand for some or all of its cells, and its name
// must be one word of the clean format. Any error is a [*BoardError].
func New(d Draft) (*Board, error) {
	l := listing{Draft: d, slots: make([]int, len(d.Tubes))}
	for t, tube := range d.Tubes {
		l.slots[t] = max(len(tube.Colors), d.Height)
	}
	return l.board()
}

func (l listing) board() (*Board, error) {
	c := takeCensus(l.Tubes)
	faults := slices.Concat(l.sizeFaults(c), l.wordFaults(c))
	var suspects []Cell
	if l.Height >= minHeight {
		uneven := l.unevenTubes()
		faults = append(faults, l.heightFaults(uneven)...)
		if miscount := c.miscount(l.Height); miscount != "" {
			suspects = l.suspectCells(c, uneven)
			faults = append(faults, miscount+l.miscountAdvice(c, suspects, uneven))
		}
		if len(c.colors) > len(l.Tubes) {
			faults = append(faults, fmt.Sprintf("there are %d colours but only %s: each colour needs a tube to end in",
				len(c.colors), text.Count(len(l.Tubes), "tube")))
		}
	}
	if len(faults) > 0 {
		return nil, &BoardError{Faults: faults, Draft: l.drawable(suspects)}
	}
	return build(l.Draft), nil
}

func (l listing) sizeFaults(c census) (faults []string) {
	switch {
	case len(l.Tubes) == 0:
		return []string{"there are no tubes: write one tube a line, its colours from top to bottom"}
	case l.Height < minHeight && c.cells == 0:
		faults = append(faults, "every tube is empty: write each tube's colours on its line, from top to bottom")
	case l.Height < minHeight:
		faults = append(faults, "tubes must hold at least 2 cells: write one tube a line, with spaces between its colours")
	case l.Height > maxHeight:
		faults = append(faults, fmt.Sprintf("the tubes are %d cells high, but the limit is %d", l.Height, maxHeight))
	}
	if len(l.Tubes) > maxTubes {
		faults = append(faults, fmt.Sprintf("there are %d tubes, but the limit is %d", len(l.Tubes), maxTubes))
	}
	return faults
}

// wordFaults finds what the clean format could not write and read back.
func (l listing) wordFaults(c census) (faults []string) {
	if l.Rules != "" && l.Rules != Water && l.Rules != Ball {
		faults = append(faults, fmt.Sprintf("the rules are %q, but must be %q or %q", l.Rules, Water, Ball))
	}
	for t, tube := range l.Tubes {
		if tube.Mark != Unmarked && tube.Mark != EndFull && tube.Mark != EndEmpty {
			faults = append(faults, fmt.Sprintf("tube %d has the mark %q, but the marks are + and -", t+1, tube.Mark))
		}
	}
	for _, color := range c.colors {
		// Among hidden cells, counting cannot tell a rules line from a tube.
		if len(faults) < maxTubes && (!isColorWord(color.name) || color.name == rulesWord && c.hidden > 0) {
			faults = append(faults, fmt.Sprintf("%q in tube %d cannot name a colour: use one word other than *, +, - and /",
				text.Clip(color.name), color.firstTube+1))
		}
	}
	return faults
}

func isColorWord(name string) bool {
	switch name {
	case "", freeSlot, string(EndFull), string(EndEmpty), "/":
		return false
	}
	return utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
}

func (l listing) unevenTubes() (tubes []int) {
	for t, n := range l.slots {
		if n != 0 && n != l.Height {
			tubes = append(tubes, t)
		}
	}
	return tubes
}

// heightFaults has one fault for each wrong height.
func (l listing) heightFaults(uneven []int) (faults []string) {
	var heights []int
	byHeight := map[int][]int{}
	for _, t := range uneven {
		n := l.slots[t]
		if byHeight[n] == nil {
			heights = append(heights, n)
		}
		byHeight[n] = append(byHeight[n], t)
	}
	for _, n := range heights {
		verb, advice := "has", "add what is missing, with * for each free slot"
		if len(byHeight[n]) > 1 {
			verb = "have"
		}
		if n > l.Height {
			advice = "remove what is extra"
		}
		faults = append(faults, fmt.Sprintf("%s %s %s, but the height is %d: %s",
			tubeList(byHeight[n]), verb, text.Count(n, "cell"), l.Height, advice))
	}
	return faults
}

func (l listing) drawable(suspects []Cell) Draft {
	d := Draft{Height: l.Height, Rules: l.Rules, Suspects: suspects}
	for _, tube := range l.Tubes {
		d.Height = max(d.Height, len(tube.Colors))
		d.Tubes = append(d.Tubes, Tube{Colors: slices.Clone(tube.Colors), Mark: tube.Mark})
	}
	if len(d.Tubes) > maxTubes || l.Height < minHeight || d.Height > maxHeight {
		return Draft{}
	}
	return d
}

// tubeList names tubes, which count from zero, as in "tubes 2 and 9".
func tubeList(tubes []int) string {
	numbers := make([]string, len(tubes))
	for i, t := range tubes {
		numbers[i] = strconv.Itoa(t + 1)
	}
	if len(numbers) == 1 {
		return "tube " + numbers[0]
	}
	return "tubes " + andList(numbers)
}

// andList joins items as in "a, b and c". It cuts short only lists that are
// longer than any on a real board.
func andList(items []string) string {
	if len(items) > maxTubes {
		items = append(items[:maxTubes:maxTubes], fmt.Sprintf("%d more", len(items)-maxTubes))
	}
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// shownName returns a name that is safe to print.
func shownName(name string) string {
	if !isColorWord(name) {
		return text.Quote(name)
	}
	return text.Clip(name)
}

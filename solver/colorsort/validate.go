package colorsort

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const minHeight = 2

// A BoardError says why a text or a draft is not a valid board.
type BoardError struct {
	// Faults has one sentence for each thing to mend.
	Faults []string
	// Draft is the board as read, with the cells to check as its Suspects. Each
	// tube is high enough for its cells, and there are none if it cannot be drawn.
	Draft Draft

	cause error
}

func boardError(faults []say.Text, d Draft) *BoardError {
	return &BoardError{Faults: say.English.SayEach(faults), Draft: d, cause: say.Join("\n", faults...).Err()}
}

// Error returns the faults, one a line.
func (e *BoardError) Error() string { return strings.Join(e.Faults, "\n") }

// Unwrap returns the same faults in the form that the bot translates.
func (e *BoardError) Unwrap() error { return e.cause }

// New checks a draft and returns its board. Each colour must fill exactly one
// tube, or several with Repeats, though hidden cells may stand for some or all of
// its cells, and its name must be one word of the clean format. Any error is a
// [*BoardError].
func New(d Draft) (*Board, error) {
	l := listing{Draft: d, slots: make([]int, len(d.Tubes))}
	for t, tube := range d.Tubes {
		l.slots[t] = max(len(tube.Colors), d.size(t))
	}
	return l.board()
}

func (l listing) board() (*Board, error) {
	c := takeCensus(l.Tubes)
	faults := slices.Concat(l.faults, l.limitFaults(c), l.wordFaults(c), l.obstacleFaults())
	var suspects []Cell
	if l.Height >= minHeight {
		uneven := l.unevenTubes()
		var miscounts []say.Text
		miscounts, suspects = l.countFaults(c, uneven)
		faults = slices.Concat(faults, l.heightFaults(uneven), miscounts)
	}
	if len(faults) == 0 {
		faults = l.absentColorFaults(c)
	}
	if len(faults) == 0 {
		return build(l.Draft), nil
	}
	if len(l.oddBrackets) > 0 {
		// The other faults most likely come of counting their words as colours.
		faults, suspects = slices.Concat(l.faults, l.oddBrackets), nil
	}
	return nil, boardError(faults[:min(len(faults), maxFaults)], l.drawable(suspects))
}

// maxFaults cuts short only lists that are longer than any on a real board.
const maxFaults = 2 * maxTubes

func (l listing) limitFaults(c census) (faults []say.Text) {
	switch {
	case len(l.Tubes) == 0:
		return []say.Text{say.New("sort_board.no_tubes")}
	case l.Height < minHeight && c.cells == 0:
		faults = append(faults, say.New("sort_board.all_empty"))
	case l.Height < minHeight:
		faults = append(faults, say.New("sort_board.too_low"))
	case l.Height > maxHeight:
		faults = append(faults, say.New("sort_board.too_high", "Height", l.Height, "Limit", maxHeight))
	}
	if len(l.Tubes) > maxTubes {
		faults = append(faults, say.New("sort_board.too_many_tubes", "Tubes", len(l.Tubes), "Limit", maxTubes))
	}
	return faults
}

// wordFaults finds what the clean format could not write and read back.
func (l listing) wordFaults(c census) (faults []say.Text) {
	if l.Rules != "" && l.Rules != Water && l.Rules != Ball {
		faults = append(faults, say.New("sort_board.bad_rules", "Rules", strconv.Quote(string(l.Rules))))
	}
	for t, tube := range l.Tubes {
		if tube.Mark != Unmarked && tube.Mark != EndFull && tube.Mark != EndEmpty {
			faults = append(faults, say.New("sort_board.bad_mark", "Tube", t+1, "Mark", strconv.Quote(string(tube.Mark))))
		}
	}
	// A colour whose name looks like a rules line is allowed only on a classic board
	// without hidden cells. There the counts show which of the two a line is.
	countsTell := c.hidden == 0 && !l.hasObstacles()
	for _, color := range c.colors {
		if len(faults) < maxTubes && (!isColorWord(color.name) || !countsTell && rulesLine.MatchString(color.name)) {
			faults = append(faults, say.New("sort_board.bad_name", "Name", text.Quote(color.name), "Tube", color.firstTube+1))
		}
	}
	return faults
}

// isColorWord reports whether the clean format reads name as that colour.
func isColorWord(name string) bool {
	_, covered := cutCover(name)
	_, brackets := cutBrackets(name)
	return isWord(name) && !covered && brackets == nil
}

func isWord(name string) bool {
	switch name {
	case "", freeSlot, string(EndFull), string(EndEmpty), "/":
		return false
	}
	return utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
}

// unevenTubes returns those that were written higher or lower than they are.
func (l listing) unevenTubes() (tubes []int) {
	for t, n := range l.slots {
		if n != 0 && n != l.size(t) {
			tubes = append(tubes, t)
		}
	}
	return tubes
}

// heightFaults has one fault for each wrong height, and one for each tube whose cells
// disagree with the size that it is given.
func (l listing) heightFaults(uneven []int) (faults []say.Text) {
	var heights []int
	byHeight := map[int][]int{}
	for _, t := range uneven {
		n := l.slots[t]
		if size := l.Tubes[t].Size; size != 0 {
			faults = append(faults, say.New("sort_board.belies_size", "Tube", t+1, "Cells", countCells(n), "Size", size))
			continue
		}
		if byHeight[n] == nil {
			heights = append(heights, n)
		}
		byHeight[n] = append(byHeight[n], t)
	}
	for _, n := range heights {
		count, tubes, cells := len(byHeight[n]), tubeList(byHeight[n]), countCells(n)
		if n > l.Height {
			faults = append(faults, say.New("sort_board.long_tubes", "Count", count, "Tubes", tubes, "Cells", cells, "Height", l.Height))
		} else {
			faults = append(faults, say.New("sort_board.short_tubes", "Count", count, "Tubes", tubes, "Cells", cells, "Height", l.Height))
		}
	}
	return faults
}

func (l listing) drawable(suspects []Cell) Draft {
	d := Draft{Height: l.Height, Rules: l.Rules, Drain: l.Drain, Repeats: l.Repeats, Suspects: suspects}
	tallest := l.Height
	for _, tube := range l.Tubes {
		if tube = tube.clone(); tube.Size == 0 {
			d.Height = max(d.Height, len(tube.Colors))
		} else {
			tube.Size = max(tube.Size, len(tube.Colors), 1)
		}
		tallest = max(tallest, d.Height, tube.Size)
		d.Tubes = append(d.Tubes, tube)
	}
	if len(d.Tubes) > maxTubes || l.Height < minHeight || tallest > maxHeight {
		return Draft{}
	}
	return d
}

func countCells(n int) say.Text { return say.New("sort_board.cells", "Count", n) }

// tubeList names tubes, which count from zero, as in "tubes 2 and 9".
func tubeList(tubes []int) say.Text {
	return say.New("sort_board.tubes", "Count", len(tubes), "Numbers", andList(tubeNumbers(tubes)))
}

func tubeNumbers(tubes []int) []say.Text {
	numbers := make([]say.Text, len(tubes))
	for i, t := range tubes {
		numbers[i] = say.Verbatim(strconv.Itoa(t + 1))
	}
	return numbers
}

// andList joins items as in "a, b and c". It cuts short only lists that are
// longer than any on a real board.
func andList(items []say.Text) say.Text {
	if len(items) > maxTubes {
		items = append(items[:maxTubes:maxTubes], say.New("sort_board.and_more", "Count", len(items)-maxTubes))
	}
	return say.All(items...)
}

// shownName returns a name that is safe to print.
func shownName(name string) string {
	if !isWord(name) {
		return text.Quote(name)
	}
	return text.Clip(name)
}

package colorsort

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/typed"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// isJammed reports whether the board is unsolved and has no free slot, which no
// game would show.
func (b *Board) isJammed() bool {
	for t, size := range b.sizes {
		if len(b.tube(t)) < size {
			return false
		}
	}
	return !b.Solved()
}

// shapeDoubts are the doubts that a valid board raises, however it was written.
// They are documented if its form is.
func (l listing) shapeDoubts(r solver.Reading, documented bool) (doubts []reading.Doubt) {
	doubt := func(why say.Text, instead ...solver.Reading) {
		doubts = append(doubts, reading.Doubt{Text: why, Documented: documented, Instead: instead})
	}
	// An alternative keeps the doubts about what the text said.
	variant := func(d Draft, note say.Text) (readings []solver.Reading) {
		if b, err := New(d); err == nil {
			other := reading.Noted(r, note)
			other.Puzzle = b
			readings = append(readings, other)
		}
		return readings
	}
	if r.Puzzle.(*Board).isJammed() {
		var instead []solver.Reading
		for _, n := range []int{2, 1} {
			d := l.Draft
			d.Tubes = slices.Concat(d.Tubes, make([]Tube, n))
			instead = append(instead, variant(d, say.New("typed.added_empties", "Count", n))...)
		}
		doubt(say.New("typed.doubt_no_free_slot"), instead...)
	}
	if l.dashesMayBeSlots() || l.tooManyDashes() && !slices.ContainsFunc(l.Tubes, isFilledWithoutDash) {
		d := l.Draft
		d.Tubes = slices.Clone(d.Tubes)
		for t := range d.Tubes {
			d.Tubes[t].Mark = Unmarked
		}
		doubt(say.New("typed.doubt_dashes"), variant(d, say.New("typed.plain_tubes"))...)
	}
	if d, ok := l.transposed(); ok {
		if instead := variant(d, say.New("typed.columns")); instead != nil {
			doubt(say.New("typed.doubt_columns"), instead...)
		}
	}
	c := takeCensus(l.Tubes)
	if c.hidden == 0 {
		return doubts
	}
	// Among hidden cells, nearly any word adds up as a colour.
	if key := l.meaningKey(); key != nil {
		merged, names := l.respelled(key)
		if instead := variant(merged.Draft, names.note()); instead != nil {
			doubt(say.New("typed.doubt_names", "Name", names.was, "Other", names.now), instead...)
		}
	}
	if slices.ContainsFunc(c.colors, isStrayWord) {
		doubt(say.New("typed.doubt_words"))
	}
	return doubts
}

// isStrayWord finds a label or a word for an obstacle that passes as a colour.
func isStrayWord(color colorCount) bool {
	return color.count == 1 && len(color.name) > 2 && (strings.HasSuffix(color.name, ":") ||
		lexicon.Means(color.name, tubetalk.Obstacles|lexicon.Level) && !lexicon.Means(color.name, lexicon.Color))
}

// dashesMayBeSlots reports whether dashes stand only where tubes have room, on a
// board that writes free slots in no other way, or leaves some out.
func (l listing) dashesMayBeSlots() (found bool) {
	for t, tube := range l.Tubes {
		switch {
		case tube.Mark == EndFull, tube.Mark == EndEmpty && len(tube.Colors) == l.size(t):
			return false
		case tube.Mark == EndEmpty:
			found = true
		}
	}
	return found && (!l.hasStars || l.added > 0)
}

func isFilledWithoutDash(t Tube) bool { return len(t.Colors) > 0 && t.Mark != EndEmpty }

// tooManyDashes reports whether so many tubes must end empty that some colour has none.
func (l listing) tooManyDashes() bool {
	open := slices.DeleteFunc(slices.Clone(l.Tubes), func(t Tube) bool { return t.Mark == EndEmpty })
	return len(open) < len(l.Tubes) && len(open) < len(takeCensus(l.Tubes).colors)
}

// transposed returns the board whose tubes are this one's lines read downwards,
// if the lines look like that: there is one for each level, and all are equally
// short, or only the first has colours in view.
func (l listing) transposed() (Draft, bool) {
	rows := slices.DeleteFunc(slices.Clone(l.Tubes), func(t Tube) bool { return len(t.Colors) == 0 })
	if len(rows) < minHeight || l.hasObstacles() || slices.ContainsFunc(rows, func(t Tube) bool { return len(t.Colors) != len(rows[0].Colors) }) {
		return Draft{}, false
	}
	below := takeCensus(rows[1:])
	topsOnly := len(rows) > 2 && below.hidden == below.cells && takeCensus(rows[:1]).hidden == 0
	if !topsOnly && (l.added == 0 || l.heightGiven || len(rows) != l.Height) {
		return Draft{}, false
	}
	d := Draft{Height: len(rows), Rules: l.Rules, Tubes: make([]Tube, len(rows[0].Colors))}
	for _, row := range rows {
		for t, name := range row.Colors {
			d.Tubes[t].Colors = append(d.Tubes[t].Colors, name)
		}
	}
	const usualEmpties = 2
	d.Tubes = append(d.Tubes, make([]Tube, cmp.Or(len(l.Tubes)-len(rows), usualEmpties))...)
	return d, true
}

// cleanReading leaves a clean board as it is, unless hidden cells let its
// colours add up with letter case folded as well. Where it may not mean what its
// writer does, the loose readings of the same text are offered beside it.
func cleanReading(s string, l listing, b *Board) solver.Reading {
	r := reading.New(b)
	if takeCensus(l.Tubes).hidden > 0 {
		if folded, names := l.respelled(caseKey); names != (namePair{}) {
			if foldedBoard, err := folded.board(); err == nil {
				l, b, r = folded, foldedBoard, reading.New(foldedBoard, names.note())
			}
		}
	}
	l.hasStars = strings.Contains(s, freeSlot)
	doubts := l.shapeDoubts(r, true)
	if strings.Contains(s, "+ + +") {
		doubts = append(doubts, reading.Doubt{Text: say.New("typed.doubt_marks"), Documented: true})
	}
	if why := l.suspicion(s, b); !why.IsZero() {
		if others := otherReadings(s, b); others != nil {
			doubts = slices.Insert(doubts, 0, reading.Doubt{Text: why, Documented: true, Instead: others})
		}
	}
	return reading.Doubted(reading.Noted(r, l.surprises()...), doubts...)
}

// otherReadings returns what loose reading makes of a clean text, other than
// the same board.
func otherReadings(s string, b *Board) (others []solver.Reading) {
	readings := readLoosely(s, &closestListing{})
	for _, r := range readings {
		if !sameBoardAs(b)(r) {
			others = append(others, r)
			continue
		}
		for _, d := range reading.Doubts(r) {
			others = append(others, d.Instead...)
		}
	}
	return others
}

// suspicion says why a clean text is worth reading loosely too. Most are not,
// and this is all that they pay for.
func (l listing) suspicion(s string, b *Board) say.Text {
	for _, line := range text.Lines(s) {
		line, _ = cutBrackets(line)
		words := strings.Fields(line)
		cells := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == string(EndFull) || word == string(EndEmpty) })
		if strings.Count(" "+strings.Join(words, "  ")+" ", " - ") > 1 {
			return say.New("typed.doubt_dashes")
		}
		if len(cells) > 1 && cells[0] != freeSlot && cells[len(cells)-1] == freeSlot {
			return say.New("typed.doubt_trailing_slots")
		}
	}
	c := takeCensus(l.Tubes)
	isNumbered := slices.ContainsFunc(c.colors, func(color colorCount) bool { return color.name == "1" })
	for _, color := range c.colors {
		switch name := color.name; {
		case (name == "0" && !isNumbered || typed.MeansEmpty(name)) && l.isOutermost(name):
			return say.New("typed.doubt_gap_sign", "Word", text.Quote(name))
		case c.hidden > 0 && (len(name) > 1 || !unicode.IsLetter(rune(name[0]))) && !lexicon.Means(name, lexicon.Color):
			return say.New("typed.doubt_words")
		}
	}
	if b.isJammed() {
		return say.New("typed.doubt_no_free_slot")
	}
	return say.Text{}
}

// isOutermost reports whether a name never lies between two others, as a free slot would not.
func (l listing) isOutermost(name string) bool {
	return !slices.ContainsFunc(l.Tubes, func(t Tube) bool {
		runs := slices.Compact(slices.Clone(t.Colors))
		return len(runs) > 2 && slices.Contains(runs[1:len(runs)-1], name)
	})
}

// surprises point out what a clean board means, where its writer may not know.
func (l listing) surprises() (notes []say.Text) {
	c := takeCensus(l.Tubes)
	if l.tooManyDashes() {
		notes = append(notes, say.New("typed.note_dashes"))
	}
	if c.hidden > 0 && slices.ContainsFunc(l.Tubes[0].Colors, typed.IsTalk) {
		notes = append(notes, say.New("typed.note_title"))
	}
	for _, color := range c.colors {
		if typed.MeansEmpty(color.name) {
			notes = append(notes, say.New("typed.note_empty_name", "Word", text.Quote(color.name)))
		}
	}
	return notes
}

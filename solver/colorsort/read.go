package colorsort

import (
	"math"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/typed"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// readTyped returns the valid readings of s or, if there is none, the error of
// the likeliest reading. The misfit is that reading's, and zero for valid ones.
//
// That each colour fills exactly one tube is a strong checksum, so the reader
// can afford many guesses: a wrong one is hardly ever valid.
func readTyped(s string) (readings []solver.Reading, misfit float64, err error) {
	best, err := cleanListing(s)
	if err != nil {
		return nil, 1, err
	}
	if b, err := best.board(); err == nil {
		return []solver.Reading{cleanReading(best, b)}, 0, nil
	}
	closest := closestListing{best, best.misfit()}
	for round := range typed.Guesses(s) {
		if readings := validReadings(round, &closest); len(readings) > 0 {
			return readings, 0, nil
		}
	}
	_, err = closest.board()
	return nil, closest.off, err
}

// A closestListing is the invalid listing with the least misfit so far.
type closestListing struct {
	listing
	off float64
}

// validReadings returns the distinct valid boards among guesses. Any cut of the
// cells into tubes adds up once it is padded, so it keeps only those that need
// the fewest free slots added.
func validReadings(guesses []typed.Guess, closest *closestListing) (readings []solver.Reading) {
	fewestAdded := math.MaxInt
	for _, guess := range guesses {
		for l, notes := range respellings(guess) {
			var b *Board
			off := l.misfit()
			if off == 0 {
				b, _ = l.board() // nil if it breaks a limit
			}
			if b == nil {
				if off < closest.off || off == closest.off && l.added < closest.added {
					*closest = closestListing{l, off}
				}
				continue
			}
			if l.added < fewestAdded {
				readings, fewestAdded = nil, l.added
			}
			if len(notes) == 0 {
				notes = []string{"The signs around the colours were left out."}
			}
			same := func(r solver.Reading) bool { return b.sameButForNames(r.Puzzle.(*Board)) }
			if l.added == fewestAdded && !slices.ContainsFunc(readings, same) {
				readings = append(readings, solver.Reading{Puzzle: b, Notes: notes})
			}
			break
		}
	}
	return readings
}

// cleanReading leaves a clean board as it is, unless hidden cells let its
// colours add up with letter case folded as well.
func cleanReading(l listing, b *Board) solver.Reading {
	r := solver.Reading{Puzzle: b}
	if takeCensus(l.Tubes).hidden > 0 {
		if folded, note := l.respelled(caseKey); note != "" {
			if b, err := folded.board(); err == nil {
				r = solver.Reading{Puzzle: b, Notes: []string{note}}
			}
		}
	}
	r.Notes = append(r.Notes, l.doubts()...)
	return r
}

// doubts points out where a clean board may not mean what its writer does.
func (l listing) doubts() (notes []string) {
	c, open := takeCensus(l.Tubes), 0
	for _, tube := range l.Tubes {
		if tube.Mark != EndEmpty {
			open++
		}
	}
	if open < len(c.colors) {
		notes = append(notes, `A "-" means that its tube must end empty. If the dashes are bullets or separators, remove them.`)
	}
	if c.hidden > 0 && slices.ContainsFunc(l.Tubes[0].Colors, typed.IsTalk) {
		notes = append(notes, "The first line counts as a tube. If it is a title, remove it.")
	}
	for _, color := range c.colors {
		if typed.MeansEmpty(color.name) {
			notes = append(notes, text.Quote(color.name)+" counts as a colour here. For a free slot, write *.")
		}
	}
	return notes
}

// sameButForNames relies on colours being numbered as they first appear.
func (b *Board) sameButForNames(other *Board) bool {
	return b.height == other.height && slices.Equal(b.cells, other.cells) && slices.Equal(b.marks, other.marks)
}

// padded returns the listing with free slots added to tubes that leave them
// out. If no more tubes are short than cells are missing, the writer miscounted
// instead, and so too if each colour would fill several of the tubes as written.
func (l listing) padded() listing {
	c := takeCensus(l.Tubes)
	height := l.Height
	if _, lack := c.balance(height); len(c.colors) > 0 && (c.hidden == 0 || lack > c.hidden) {
		counts := make([]int, len(c.colors))
		for i, color := range c.colors {
			counts[i] = color.count
		}
		slices.Sort(counts)
		height = counts[len(counts)/2]
	}
	if c.hidden > 0 {
		height = slices.Max(l.slots)
	}
	if height < minHeight || len(l.unevenTubes()) == 0 && (l.Height < minHeight || height%l.Height == 0 || !c.addsUp(height)) {
		return l
	}
	slots, short, added := slices.Clone(l.slots), 0, 0
	for t, tube := range l.Tubes {
		if n := len(tube.Colors); n > 0 && n == slots[t] && n < height {
			slots[t] = height
			short++
			added += height - n
		}
	}
	if missing := (height - c.cells%height) % height; short <= missing {
		return l
	}
	// Mostly air and no full tube: more likely the cells were cut up wrongly.
	// Hidden cells make nearly any cut add up, so they allow less air.
	if added > c.cells && slices.Max(l.slots) < height || c.hidden > 0 && added > max(c.cells/2, 2*height) {
		return l
	}
	l.slots, l.Height, l.added = slots, height, added
	return l
}

// misfit says how far the listing is from adding up: zero if it does, a little
// for a slip or two, and one for text that is no board.
func (l listing) misfit() float64 {
	c := takeCensus(l.Tubes)
	if l.Height < minHeight || c.cells == 0 || len(l.Tubes) < 2 {
		return 1
	}
	off := 0
	_, lack := c.balance(l.Height)
	for _, color := range c.colors {
		if color.count > l.Height || lack > c.hidden {
			// A stray name is one slip, however much it lacks.
			off += min(max(color.count-l.Height, l.Height-color.count), color.count)
		}
	}
	for _, t := range l.unevenTubes() {
		off += min(max(l.slots[t]-l.Height, l.Height-l.slots[t]), l.slots[t])
	}
	if off == 0 && c.cells%l.Height != 0 {
		off = 1
	}
	return min(float64(off)/float64(c.cells), 1)
}

// score is [solver.Kind.Score].
func score(s string) int {
	readings, misfit, _ := readTyped(s)
	points := 0
	switch {
	case len(readings) > 0:
		points = 65
	case misfit < 0.5:
		points = 55 - int(80*misfit)
	}
	if hasFreeSlots(s) || points > 0 && strings.Contains(strings.ToLower(s), "empty") {
		points += 35
	}
	return points
}

// hasFreeSlots looks for stars that stand alone, as in no other kind but Sokoban,
// where they come with walls. One in the middle of a line is not enough.
func hasFreeSlots(s string) bool {
	lines, stars := text.Lines(strings.ReplaceAll(s, `\*`, freeSlot)), 0
	for _, line := range lines {
		for word := range strings.FieldsSeq(line) {
			if word == freeSlot {
				stars++
			}
		}
	}
	return (stars > 1 || stars == 1 && len(lines) > 1) && !strings.Contains(s, "###")
}

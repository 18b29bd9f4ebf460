package colorsort

import (
	"math"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/typed"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// readTyped returns the valid readings of s or, if there is none, the error of
// the likeliest reading. The misfit is that reading's, zero for valid ones, and
// one if it only comes close by chance.
func readTyped(s string) (readings []solver.Reading, misfit float64, err error) {
	clean, err := cleanListing(s)
	if err != nil {
		return nil, 1, err
	}
	if b, err := clean.board(); err == nil {
		return []solver.Reading{cleanReading(s, clean, b)}, 0, nil
	}
	closest := closestListing{clean, clean.misfit()}
	if readings = readLoosely(s, &closest); len(readings) > 0 {
		for i, r := range readings {
			if len(r.Notes) == 0 {
				readings[i] = reading.Noted(r, say.New("typed.signs"))
			}
		}
		return readings, 0, nil
	}
	if _, err = closest.board(); !closest.resemblesABoard() {
		return nil, 1, err
	}
	return nil, closest.off, err
}

// readLoosely returns the readings of the first round of guesses that has any.
// If those are doubted it goes on, since a later round may explain more.
//
// That each colour fills exactly one tube is a strong checksum, so the reader
// can afford many guesses: a wrong one is hardly ever valid. What the checksum
// cannot see is a missing empty tube, a board upside down or an obstacle, and
// those are what the doubts are about.
func readLoosely(s string, closest *closestListing) (first []solver.Reading) {
	for round := range typed.Guesses(s, cutBrackets) {
		if len(round) == 0 || first != nil && round[0].Literal {
			continue
		}
		switch readings := validReadings(round, closest); {
		case len(readings) == 0:
		case first == nil && slices.ContainsFunc(readings, isDoubted):
			first = readings
		case first == nil:
			return readings
		case !slices.ContainsFunc(readings, isDoubted) && !slices.ContainsFunc(first, sameBoardAs(readings[0].Puzzle.(*Board))):
			return readings
		case round[0].Unusual:
			first[0] = withAlternatives(first[0], readings)
		}
	}
	return first
}

func isDoubted(r solver.Reading) bool { return len(r.Doubts) > 0 }

// withAlternatives offers more readings beside a doubted one, ahead of the
// guesses that its doubts came with.
func withAlternatives(r solver.Reading, others []solver.Reading) solver.Reading {
	doubts := reading.Doubts(r)
	if len(doubts) == 0 {
		return r
	}
	doubts[0].Instead = slices.Concat(slices.DeleteFunc(slices.Clone(others), sameBoardAs(r.Puzzle.(*Board))), doubts[0].Instead)
	r.Doubts = nil
	return reading.Doubted(r, doubts...)
}

// A closestListing is the invalid listing with the least misfit so far.
type closestListing struct {
	listing
	off float64
}

// miscounts reports whether name is a colour of the listing that does not fill one tube.
func (l listing) miscounts(name string) bool {
	return name != "" && slices.ContainsFunc(takeCensus(l.Tubes).colors, func(c colorCount) bool { return c.name == name && c.count != l.Height })
}

// validReadings returns the distinct valid boards among guesses. Any cut of the
// cells into tubes adds up once it is padded, so it keeps only those that need
// the fewest free slots added. A board with no free slot yields to one with some,
// and a far-fetched reading to one that raises no doubt.
func validReadings(guesses []typed.Guess, closest *closestListing) (readings []solver.Reading) {
	var fallbacks, jammed []solver.Reading
	fewestAdded := math.MaxInt
	for _, guess := range guesses {
		l, r, ok := firstValidSpelling(guess, closest)
		if !ok {
			continue
		}
		b, kept := r.Puzzle.(*Board), &readings
		switch {
		case guess.Fallback:
			kept = &fallbacks
		case l.added > fewestAdded:
			continue
		case l.added < fewestAdded:
			readings, jammed, fewestAdded = nil, nil, l.added
		}
		if !guess.Fallback && b.isJammed() {
			kept = &jammed
		}
		if i := slices.IndexFunc(*kept, sameBoardAs(b)); i < 0 {
			*kept = append(*kept, r)
		} else if len(r.Doubts) < len((*kept)[i].Doubts) && guess.Unusual {
			(*kept)[i] = r
		}
	}
	if len(readings) == 0 {
		readings = jammed
	}
	if slices.ContainsFunc(readings, func(r solver.Reading) bool { return !isDoubted(r) }) {
		readings = slices.DeleteFunc(readings, func(r solver.Reading) bool { return !reading.Stands(r) })
	}
	if len(readings) > 0 {
		readings[0] = withAlternatives(readings[0], fallbacks)
	}
	return readings
}

// nearMiss is the misfit of a slip or two. An unusual form must come that close
// before it is blamed, since much small talk is some way from a board in one of them.
const nearMiss = 0.25

func firstValidSpelling(guess typed.Guess, closest *closestListing) (listing, solver.Reading, bool) {
	for l, notes := range respellings(guess) {
		off := l.misfit()
		if off == 0 {
			if b, err := l.board(); err == nil {
				r := reading.Doubted(reading.New(b, distinctNotes(notes)...), guess.Doubts...)
				return l, reading.Doubted(r, l.shapeDoubts(r, !guess.Unusual)...), true
			}
		}
		if !guess.Fallback && (!guess.Unusual || off < nearMiss && len(guess.Doubts) == 0) && (off < closest.off || off == closest.off && l.added < closest.added) {
			*closest = closestListing{l, off}
		} else if closest.miscounts(guess.GapSign) { // then it is more likely a free slot than the fault
			closest.listing = l
		}
	}
	return listing{}, solver.Reading{}, false
}

func distinctNotes(notes []say.Text) (kept []say.Text) {
	seen := map[string]bool{"": true}
	for _, note := range notes {
		if english := note.String(); !seen[english] {
			seen[english], kept = true, append(kept, note)
		}
	}
	return kept
}

// sameBoardAs finds readings that differ from b only in the names of colours. It
// relies on colours being numbered as they first appear.
func sameBoardAs(b *Board) func(solver.Reading) bool {
	return func(r solver.Reading) bool {
		other := r.Puzzle.(*Board)
		return b.rules == other.rules && slices.Equal(b.sizes, other.sizes) && slices.Equal(b.cells, other.cells) &&
			slices.Equal(b.marks, other.marks) && slices.EqualFunc(b.barriers, other.barriers, func(x, y Barrier) bool { return x.Kind == y.Kind })
	}
}

// score is [solver.Kind.Score].
func score(s string) int {
	readings, misfit, _ := readTyped(s)
	points := 0
	switch {
	case len(readings) > 0 && !slices.ContainsFunc(readings, reading.Stands):
		points = 55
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

// Package edgematch solves edge-matching card puzzles such as Crazy Turtle and
// Scramble Squares. Square cards are laid in a square grid, turned but never
// flipped, so that every two touching sides are the head and the tail of one
// colour.
//
// A move lays out all the cards at once. It gives, for each place in reading
// order, the number of the place that the card comes from and its quarter turns
// clockwise: "3r1 1r0 4r2 2r3" puts the third card, turned once, at the top left.
package edgematch

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const (
	kindName = "edgematch"
	minSize  = 2
	maxSize  = 8
	maxCards = maxSize * maxSize
)

// A card's sides, clockwise.
const (
	top = iota
	right
	bottom
	left
	sides
)

// A Side is half a picture at one edge of a card.
type Side struct {
	// Text is the side as it was typed, such as "RH" or "Red-Head".
	Text string
	// Color is the colour's name in lower case, such as "r" or "red".
	Color string
	// Head tells a head from a tail.
	Head bool
}

// Fits reports whether the two sides may touch.
func (s Side) Fits(other Side) bool { return s.Color == other.Color && s.Head != other.Head }

// A Card is a card as it lies.
type Card struct {
	// Sides are the top, right, bottom and left sides.
	Sides [4]Side
	// Number counts the cards from 1, in the order they were typed.
	Number int
	// Turns is how many quarter turns clockwise, 0 to 3, the card has had since
	// it was typed.
	Turns int
}

// A placement is a typed card, by index, and its quarter turns clockwise.
type placement struct{ card, turns uint8 }

// A Set is an immutable grid of cards. It implements solver.Puzzle.
type Set struct {
	size   int
	typed  [][sides]Side // shared by all arrangements
	places []placement   // in reading order
}

// Kind returns "edgematch".
func (s *Set) Kind() string { return kindName }

// Size returns the number of cards in a row, and in a column.
func (s *Set) Size() int { return s.size }

// Cards returns the cards in reading order.
func (s *Set) Cards() []Card {
	cards := make([]Card, len(s.places))
	for i, p := range s.places {
		cards[i] = Card{Number: int(p.card) + 1, Turns: int(p.turns)}
		for d := range sides {
			cards[i].Sides[d] = s.side(i, d)
		}
	}
	return cards
}

func (s *Set) side(place, d int) Side {
	p := s.places[place]
	return s.typed[p.card][(d+sides-int(p.turns))%sides]
}

// String returns a row of cards a line, each card in the form
// ['RT', 'OT', 'GH', 'BH'], with the sides spelt as they were typed.
func (s *Set) String() string {
	var out strings.Builder
	for place := range s.places {
		if place%s.size > 0 {
			out.WriteString(" : ")
		} else if place > 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "['%s', '%s', '%s', '%s']",
			s.side(place, top).Text, s.side(place, right).Text, s.side(place, bottom).Text, s.side(place, left).Text)
	}
	return out.String()
}

// Solved reports whether all touching sides fit.
func (s *Set) Solved() bool {
	for place := range s.places {
		if place%s.size > 0 && !s.side(place, left).Fits(s.side(place-1, right)) ||
			place >= s.size && !s.side(place, top).Fits(s.side(place-s.size, bottom)) {
			return false
		}
	}
	return true
}

// Apply lays the cards out anew, whether or not they fit, and returns a *Set.
func (s *Set) Apply(m solver.Move) (solver.Puzzle, error) {
	next := &Set{size: s.size, typed: s.typed, places: make([]placement, 0, len(s.places))}
	var used uint64
	for field := range strings.FieldsSeq(string(m)) {
		number, turns, _ := strings.Cut(field, "r")
		from, err := strconv.Atoi(number)
		switch {
		case err != nil || len(turns) != 1 || turns[0] < '0' || turns[0] >= '0'+sides:
			return nil, say.Error("edgematch.move_form", "Word", text.Quote(field))
		case from < 1 || from > len(s.places):
			return nil, say.Error("edgematch.move_no_card", "Card", from, "Last", len(s.places))
		case used&(1<<(from-1)) != 0:
			return nil, say.Error("edgematch.move_twice", "Card", from)
		}
		used |= 1 << (from - 1)
		p := s.places[from-1]
		next.places = append(next.places, placement{p.card, (p.turns + turns[0] - '0') % sides})
	}
	if len(next.places) != len(s.places) {
		return nil, say.Error("edgematch.move_incomplete", "Placed", len(next.places), "Cards", len(s.places))
	}
	return next, nil
}

// moveOf writes an arrangement whose cards are indexes of places.
func moveOf(arrangement []placement) solver.Move {
	out := make([]byte, 0, maxCards*len("64r3 "))
	for i, p := range arrangement {
		if i > 0 {
			out = append(out, ' ')
		}
		out = append(strconv.AppendInt(out, int64(p.card)+1, 10), 'r', '0'+p.turns)
	}
	return solver.Move(out)
}

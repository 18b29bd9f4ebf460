package uncover

import (
	"math/rand/v2"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// A Deck is one way to share the hidden cells out among the colours.
type Deck struct {
	// Cells has a colour for each hidden cell, in ascending order.
	Cells []byte
	// Portions has the portion of every colour, the unseen ones included.
	Portions []int
}

// Decks are some of a board's decks. Only sizes and repeats make more than one.
type Decks struct {
	List []Deck
	// Complete is set if there is no other.
	Complete bool
}

// maxExhaustive is the most colourings that are all tried, not sampled.
const maxExhaustive = 3000

// A dealer deals out colourings, each a deck in some order: all of them if they
// are few, and otherwise random ones without end.
type dealer struct {
	decks      []Deck
	exhaustive bool
	source     *rand.PCG
	dealt      int
	last       Deck
}

func newDealer(decks Decks) *dealer {
	total := 0
	for _, deck := range decks.List {
		ways, alike := 1, 0 // the multinomial coefficient, until it is too large to matter
		for i, color := range deck.Cells {
			alike++
			if i > 0 && color != deck.Cells[i-1] {
				alike = 1
			}
			if ways = ways * (i + 1) / alike; ways > maxExhaustive {
				break
			}
		}
		total += ways
	}
	return &dealer{decks: decks.List, exhaustive: decks.Complete && total <= maxExhaustive, source: rand.NewPCG(1, 1)}
}

// next returns false once every colouring has been dealt.
func (d *dealer) next() (Deck, bool) {
	deck := d.last
	deck.Cells = slices.Clone(deck.Cells)
	switch {
	case !d.exhaustive:
		deck = d.decks[d.dealt%len(d.decks)]
		deck.Cells = slices.Clone(deck.Cells)
		search.Shuffle(deck.Cells, d.source)
	case nextPermutation(deck.Cells):
	case len(d.decks) == 0:
		return Deck{}, false
	default:
		deck, d.decks = d.decks[0], d.decks[1:]
	}
	d.last = deck
	d.dealt++
	return deck, true
}

// nextPermutation steps to the next order alphabetically, if there is one.
func nextPermutation(s []byte) bool {
	i := len(s) - 2
	for i >= 0 && s[i] >= s[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(s) - 1
	for s[j] <= s[i] {
		j--
	}
	s[i], s[j] = s[j], s[i]
	slices.Reverse(s[i+1:])
	return true
}

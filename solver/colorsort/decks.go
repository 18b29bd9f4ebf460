package colorsort

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
	"github.com/unstuck/unstuck/solver/colorsort/internal/uncover"
)

// maxDecks is enough for a fair sample where sizes or repeats allow many.
const maxDecks = 16

// decks returns the ways to share the hidden cells out among the colours: all of
// them if they are few, and otherwise random ones.
func (b *Board) decks() uncover.Decks {
	counts, hiddenCells := b.counts()
	var decks uncover.Decks
	decks.Complete = b.shelf().share(counts, hiddenCells, uncover.Deck{}, nil, func(deck uncover.Deck) bool {
		decks.List = append(decks.List, deck)
		return len(decks.List) <= maxDecks
	})
	if !decks.Complete {
		source := rand.NewPCG(1, 1)
		for i := range decks.List {
			b.shelf().share(counts, hiddenCells, uncover.Deck{}, source, func(deck uncover.Deck) bool {
				decks.List[i] = deck
				return false
			})
		}
	}
	return decks
}

// share extends a deck by one colour after another, first those of counts and then
// unseen ones, and yields each whole deck until yield returns false. With a source,
// it does so in a random order.
func (s shelf) share(counts []int, hiddenCells int, deck uncover.Deck, source *rand.PCG, yield func(uncover.Deck) bool) bool {
	if len(counts) == 0 && hiddenCells == 0 {
		return yield(deck)
	}
	if len(counts) == 0 {
		counts = []int{0}
	}
	var options []byte // the portion or, with repeats, how many of them
	for n := 1; n <= maxTubes; n++ {
		options = append(options, byte(n))
	}
	if source != nil {
		search.Shuffle(options, source)
	}
	for _, option := range options {
		portion, tubes := int(option), 1
		if s.repeats {
			portion, tubes = s.height, int(option)
		}
		added := portion*tubes - counts[0]
		if s.tubesOf(portion) < tubes || added < 0 || added > hiddenCells {
			continue
		}
		rest := s
		rest.tubes[portion] -= tubes
		next := uncover.Deck{
			Cells:    slices.Concat(deck.Cells, bytes.Repeat([]byte{byte(len(deck.Portions))}, added)),
			Portions: append(slices.Clip(deck.Portions), portion),
		}
		if rest.fits(counts[1:], hiddenCells-added) && !rest.share(counts[1:], hiddenCells-added, next, source, yield) {
			return false
		}
	}
	return true
}

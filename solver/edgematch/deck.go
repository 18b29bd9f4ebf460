package edgematch

import (
	"math"
	"slices"
)

// A mark numbers a side: twice its colour, plus one for a head. The mark that
// fits m is m^1.
type mark uint16

// A piece is a design in one orientation: 4 times the design, plus its quarter
// turns clockwise.
type piece uint8

func (p piece) design() int { return int(p) / sides }
func (p piece) turns() int  { return int(p) % sides }

// A pieceSet has a bit for each piece.
type pieceSet [maxCards * sides / 64]uint64

func (s *pieceSet) add(p piece) { s[p/64] |= 1 << (p % 64) }

// keep drops the pieces that other lacks.
func (s *pieceSet) keep(other *pieceSet) {
	s[0] &= other[0]
	s[1] &= other[1]
	s[2] &= other[2]
	s[3] &= other[3]
}

// A design is what identical cards have in common.
type design struct {
	marks [sides]mark
	// period is the number of quarter turns after which it looks the same.
	period int
	// copies are the places that hold it, and how it is turned there.
	copies []placement
}

// A deck is a set's cards as the search sees them.
type deck struct {
	size    int
	colors  int
	designs []design
}

func newDeck(s *Set) *deck {
	d := &deck{size: s.size, designs: make([]design, 0, len(s.places))}
	colors := make([]string, 0, 2*sides)
	for place := range s.places {
		var marks [sides]mark
		for dir := range marks {
			side := s.side(place, dir)
			color := slices.Index(colors, side.Color)
			if color < 0 {
				color, colors = len(colors), append(colors, side.Color)
			}
			marks[dir] = mark(2 * color)
			if side.Head {
				marks[dir]++
			}
		}
		d.add(place, marks)
	}
	d.colors = len(colors)
	return d
}

func turned(marks [sides]mark, turns int) (out [sides]mark) {
	for dir, m := range marks {
		out[(dir+turns)%sides] = m
	}
	return out
}

func (d *deck) add(place int, marks [sides]mark) {
	for turns := range sides {
		upright := turned(marks, sides-turns)
		for i := range d.designs {
			if known := &d.designs[i]; known.marks == upright {
				known.copies = append(known.copies, placement{uint8(place), uint8(turns)})
				return
			}
		}
	}
	period := 1
	for turned(marks, period) != marks {
		period *= 2
	}
	d.designs = append(d.designs, design{marks, period, []placement{{card: uint8(place)}}})
}

// turn returns the piece that p becomes after more quarter turns.
func (d *deck) turn(p piece, turns int) piece {
	return piece(p.design()*sides + (p.turns()+turns)%d.designs[p.design()].period)
}

// expectedSolutions multiplies the ways to lay the cards by the chance that all
// touching sides would fit if they were drawn at random.
func (d *deck) expectedSolutions() float64 {
	ways, cards := 1.0/sides, 0
	share := make([]float64, 2*d.colors)
	for _, design := range d.designs {
		for i := range design.copies {
			cards++
			ways *= float64(cards*design.period) / float64(i+1)
			for _, m := range design.marks {
				share[m]++
			}
		}
	}
	var fit float64
	for m := range share {
		fit += share[m] * share[m^1]
	}
	return ways * math.Pow(fit/float64(sides*sides*cards*cards), float64(2*d.size*(d.size-1)))
}

// arrangement deals the cards to a grid of pieces, identical ones in order.
func (d *deck) arrangement(grid []piece, out []placement) []placement {
	var dealt [maxCards]uint8
	for _, p := range grid {
		design := &d.designs[p.design()]
		card := design.copies[dealt[p.design()]]
		dealt[p.design()]++
		out = append(out, placement{card.card, uint8((p.turns() + sides - int(card.turns)) % design.period)})
	}
	return out
}

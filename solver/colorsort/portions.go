package colorsort

import (
	"math/big"
	"slices"
)

// A shelf is a board's tubes, as places for the colours to end in. A colour's
// portion is the size of the tube that it ends in.
type shelf struct {
	// tubes counts those of each size.
	tubes   [maxHeight + 1]int
	height  int
	repeats bool
}

func shelfOf(sizes []int, height int, repeats bool) shelf {
	s := shelf{height: height, repeats: repeats}
	for _, size := range sizes {
		s.tubes[size]++
	}
	return s
}

// fits reports whether some colouring of the hidden cells gives every portion a
// tube. counts has the cells known of each colour, which may be none, and hidden
// cells may also belong to colours that are not listed.
func (s shelf) fits(counts []int, hiddenCells int) bool {
	cells, portions := hiddenCells, 0
	for _, n := range counts {
		cells += n
		portions += max(1, (n+s.height-1)/s.height)
	}
	switch {
	case !s.repeats && s.mixedSizes():
		return s.fitsMixedSizes(counts, cells)
	case !s.repeats && portions > len(counts):
		return false
	}
	return cells%s.height == 0 && portions <= cells/s.height && cells/s.height <= s.tubes[s.height]
}

func (s shelf) mixedSizes() bool {
	s.tubes[s.height] = 0
	return slices.Max(s.tubes[:]) > 0
}

// fitsMixedSizes chooses the tubes that end full, from the largest size down.
// Their sizes must add up to the cells, and at each size there must be a chosen
// tube for every colour that already has that many.
func (s shelf) fitsMixedSizes(counts []int, cells int) bool {
	// Bit n of totals[k] is set if k tubes can be chosen that hold n cells.
	totals := []*big.Int{big.NewInt(1)}
	var shifted big.Int
	for size := maxHeight + 1; size >= 1; size-- {
		for range s.tubesOf(size) {
			totals = append(totals, new(big.Int))
			for k := len(totals) - 1; k > 0; k-- {
				totals[k].Or(totals[k], shifted.Lsh(totals[k-1], uint(size)))
			}
		}
		needed := 0
		for _, n := range counts {
			if max(n, 1) >= size {
				needed++
			}
		}
		for _, total := range totals[:min(needed, len(totals))] {
			total.SetInt64(0)
		}
	}
	return slices.ContainsFunc(totals, func(total *big.Int) bool { return total.Bit(cells) == 1 })
}

func (s shelf) tubesOf(size int) int {
	if size > maxHeight {
		return 0
	}
	return s.tubes[size]
}

// possible returns the colours, as indexes of counts, that one of the hidden
// cells may have. The index len(counts) stands for a colour not listed.
func (s shelf) possible(counts []int, hiddenCells int) (colors []int) {
	if hiddenCells == 0 {
		return nil
	}
	counts = slices.Clone(counts)
	for i := range counts {
		counts[i]++
		if s.fits(counts, hiddenCells-1) {
			colors = append(colors, i)
		}
		counts[i]--
	}
	if s.fits(append(counts, 1), hiddenCells-1) {
		colors = append(colors, len(counts))
	}
	return colors
}

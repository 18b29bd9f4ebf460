package search

import (
	"math/rand/v2"
	"slices"
)

// Shuffle puts cells in a random order that depends on the source alone, not on
// the machine or the version of Go.
func Shuffle(cells []byte, source *rand.PCG) {
	for i := len(cells) - 1; i > 0; i-- {
		j := source.Uint64() % uint64(i+1)
		cells[i], cells[j] = cells[j], cells[i]
	}
}

// maxExhaustive is the most completions that are all tried, not sampled.
const maxExhaustive = 3000

// completions deals out the ways to fill in a board's hidden cells: all of them
// if they are few, and otherwise random ones without end.
type completions struct {
	// board is the current completion.
	board      Problem
	exhaustive bool
	holes      []*byte
	colors     []byte // one for each hole
	source     *rand.PCG
	dealt      int
}

func newCompletions(p *Problem) *completions {
	c := &completions{board: *p, source: rand.NewPCG(1, 1)}
	c.board.Tubes = make([][]byte, len(p.Tubes))
	var known [MaxTubes]int
	for t, cells := range p.Tubes {
		c.board.Tubes[t] = slices.Clone(cells)
		for i, color := range cells {
			if color == Unknown {
				c.holes = append(c.holes, &c.board.Tubes[t][i])
			} else {
				known[color]++
			}
		}
	}
	ways := 1 // the multinomial coefficient, until it is too large to matter
	for color, n := range known[:p.Colors] {
		for i := 1; i <= p.Height-n; i++ {
			c.colors = append(c.colors, byte(color))
			ways = min(ways*len(c.colors)/i, maxExhaustive+1)
		}
	}
	c.exhaustive = ways <= maxExhaustive
	return c
}

// next fills in board and reports whether there was another completion.
func (c *completions) next() bool {
	if !c.exhaustive {
		Shuffle(c.colors, c.source)
	} else if c.dealt > 0 && !nextPermutation(c.colors) {
		return false
	}
	for i, hole := range c.holes {
		*hole = c.colors[i]
	}
	c.dealt++
	return true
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

// maySortItself reports whether some completion is sorted as it stands, for a
// board whose tubes are all full.
func (p *Problem) maySortItself() bool {
	var taken set
	for _, cells := range p.Tubes {
		var colors set
		for _, color := range cells {
			if color != Unknown {
				colors |= only(int(color))
			}
		}
		if colors.size() > 1 || colors&taken != 0 {
			return false
		}
		taken |= colors
	}
	return true
}

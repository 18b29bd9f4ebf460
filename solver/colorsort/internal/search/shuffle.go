package search

import "math/rand/v2"

// Shuffle puts cells in a random order that depends on the source alone, not on
// the machine or the version of Go.
func Shuffle(cells []byte, source *rand.PCG) {
	for i := len(cells) - 1; i > 0; i-- {
		j := source.Uint64() % uint64(i+1)
		cells[i], cells[j] = cells[j], cells[i]
	}
}

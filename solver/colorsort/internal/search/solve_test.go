package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func shuffled(colors, height int) *Problem {
	cells := make([]byte, colors*height)
	for i := range cells {
		cells[i] = byte(i / height)
	}
	Shuffle(cells, rand.NewPCG(1, 1))
	tubes := append(slices.Collect(slices.Chunk(cells, height)), nil, nil)
	return &Problem{Height: height, Colors: colors, Tubes: tubes, Ball: true}
}

// Probes that end before they get anywhere must not be repeated for ever.
func TestProbesGrowUntilTheyGetFurther(t *testing.T) {
	p, opts := shuffled(7, 4), Options{Memory: 1 << 20}
	r := newRace(t.Context(), p, opts)
	for range 1 << 12 {
		r.prove(2)
	}
	if want := Solve(t.Context(), p, opts); !r.settled() || r.Bound != want.Bound {
		t.Errorf("got %d moves and the bound %d, want %d", len(r.Moves), r.Bound, want.Bound)
	}
}

func TestBeamsStopWidening(t *testing.T) {
	r := newRace(t.Context(), shuffled(3, 4), Options{Memory: 1 << 30})
	for range 20 {
		r.shorten(1 << 26)
	}
	if again, width := r.shorten(1<<26), r.shorteners[0].beam.width; again || width != maxWidth {
		t.Errorf("the beam is %d wide, and worth running again: %v", width, again)
	}
}

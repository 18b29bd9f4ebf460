package search

import (
	"flag"
	"math/rand/v2"
	"testing"
)

var clumpyBoards = flag.Int("boards", 1500, "how many boards the best-first search is checked on")

// clumpy returns a ball board whose balls tend to lie in runs, in tubes of any fill.
// That makes buried homes and second pure tubes common, as shuffling does not.
func clumpy(seed uint64) *Problem {
	rng := rand.New(rand.NewPCG(seed, 0))
	p := &Problem{Height: 2 + rng.IntN(7), Ball: true}
	p.Colors = 2 + rng.IntN(32/p.Height-1)
	p.Tubes = make([][]byte, p.Colors+1+rng.IntN(3))
	var balls []byte
	for i := range p.Colors * p.Height {
		balls = append(balls, byte(i/p.Height))
	}
	used, clump := p.Colors+rng.IntN(len(p.Tubes)-p.Colors+1), rng.IntN(3)
	for len(balls) > 0 {
		t, i := rng.IntN(used), rng.IntN(len(balls))
		for n := rng.IntN(1 + clump); n >= 0 && i < len(balls) && len(p.Tubes[t]) < p.Height; n-- {
			p.Tubes[t], balls = append(p.Tubes[t], balls[i]), append(balls[:i], balls[i+1:]...)
		}
	}
	return p
}

// solves replays moves by the plain rules.
func solves(p *Problem, moves []Move) bool {
	tubes := make([]string, len(p.Tubes))
	for t, balls := range p.Tubes {
		tubes[t] = string(balls)
	}
	for _, m := range moves {
		from, to := tubes[m.From], tubes[m.To]
		if from == "" || len(to) == p.Height || to != "" && to[len(to)-1] != from[len(from)-1] {
			return false
		}
		tubes[m.From], tubes[m.To] = from[:len(from)-1], to+from[len(from)-1:]
	}
	for _, balls := range tubes {
		if balls != "" && (len(balls) < p.Height || balls[1:] != balls[:len(balls)-1]) {
			return false
		}
	}
	return true
}

// Package colorsort checks both against exhaustive search, on boards too small for
// most of their rules to matter.
func TestBestFirstAgreesWithDepthFirst(t *testing.T) {
	boards := *clumpyBoards
	if testing.Short() {
		boards /= 10
	}
	for seed := range uint64(boards) {
		p, opts := clumpy(seed), Options{Memory: 64 << 20}
		if solves(p, nil) {
			continue
		}
		depthFirst, bestFirst := newRace(t.Context(), p, opts), newRace(t.Context(), p, opts)
		if bestFirst.goBestFirst(); bestFirst.bestFirst == nil {
			continue
		}
		depthFirst.prove(unlimited)
		bestFirst.proveBestFirst(1 << 30)
		if got, want := bestFirst.Moves, depthFirst.Moves; len(got) != len(want) || got != nil && (!solves(p, got) || !bestFirst.settled()) {
			t.Fatalf("seed %d, %v: got %v with the bound %d, want %d moves", seed, p.Tubes, got, bestFirst.Bound, len(want))
		}
		bestFirst.retire()
	}
}

package edgematch

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func mustParse(t fataler, s string) *Set {
	t.Helper()
	set, err := Parse(s)
	if err != nil {
		t.Fatalf("Parse(%q): %v", s, err)
	}
	return set
}

func mustApply(t fataler, s *Set, m solver.Move) *Set {
	t.Helper()
	next, err := s.Apply(m)
	if err != nil {
		t.Fatalf("Apply(%q): %v", m, err)
	}
	return next.(*Set)
}

// shuffled returns the cards as if they were typed in another order and turn.
func shuffled(t fataler, s *Set, rng *rand.Rand) *Set {
	var places []placement
	for _, card := range rng.Perm(len(s.places)) {
		places = append(places, placement{uint8(card), uint8(rng.IntN(sides))})
	}
	return mustParse(t, mustApply(t, s, moveOf(places)).String())
}

func TestPublishedCounts(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range cases.Load(t, "edgematch.tsv") {
		if got := score(c.Puzzle); got != 100 {
			t.Errorf("%s scores %d", c.Name, got)
		}
		set := mustParse(t, c.Puzzle)
		for range 5 {
			res, err := solver.Solve(t.Context(), set, solver.Options{Memory: 1 << 20})
			if got := strconv.Itoa(len(res.Solutions)); err != nil || got != c.Answer || !res.Optimal {
				t.Fatalf("%s: got %s solutions, complete %v, error %v; want %s\n%v", c.Name, got, res.Optimal, err, c.Answer, set)
			}
			set = shuffled(t, set, rng)
		}
	}
}

func TestExampleIsSolvable(t *testing.T) {
	res, err := solver.Solve(t.Context(), mustParse(t, Kind().Example), solver.Options{})
	if err != nil || res.Status != solver.Solved {
		t.Fatalf("got %+v, %v", res, err)
	}
}

package sokoban

import (
	"context"
	"errors"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

func TestGenerate(t *testing.T) {
	for d, seeds := range map[solver.Difficulty]uint64{solver.Easy: 20, solver.Medium: 5, solver.Hard: 1} {
		spec, seen := specFor(d), map[string]bool{}
		for seed := range seeds {
			p, err := generate(context.Background(), seed, d)
			if err != nil {
				t.Fatal(err)
			}
			res := solve(t, mustParse(t, p.String()), solver.Options{})
			if n := len(res.Moves); !res.Optimal || n < spec.MinPushes || n > spec.MaxPushes || seen[p.String()] {
				t.Errorf("%s, seed %d: %d pushes, repeated %v\n%s", d, seed, n, seen[p.String()], p)
			}
			seen[p.String()] = true
		}
	}
}

// People share seeds, so a seed's level must not drift.
func TestGenerateKeepsItsLevels(t *testing.T) {
	const want = "--#####|###---#|#--$--#|#---$$##|#--#.--#|###..--#|--#@---#|--######"
	if p, err := generate(context.Background(), 1, solver.Medium); err != nil || p.String() != lines(want) {
		t.Errorf("got %v\n%v", err, p)
	}
}

func TestGenerateStops(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := generate(ctx, 1, solver.Hard); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

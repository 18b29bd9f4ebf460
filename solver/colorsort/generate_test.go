package colorsort

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

func TestGenerate(t *testing.T) {
	// Shuffles of the last two sizes are almost never solvable.
	for _, size := range []Size{{2, 1, 2}, {12, 2, 4}, {17, 3, 5}, {12, 1, 4}, {5, 1, 12}} {
		b := mustGenerate(t, size, 7)
		if again := mustParse(t, b.String()); again.String() != mustGenerate(t, size, 7).String() {
			t.Errorf("%+v: one seed gave two boards", size)
		}
		if len(b.marks) != size.Colors+size.Empty || b.height != size.Height || len(b.names) != size.Colors {
			t.Errorf("%+v: got\n%v", size, b)
		}
		res := mustSolve(t, b, solver.Options{Fast: true})
		if res.Status != solver.Solved || len(res.Moves) < size.Colors*size.Height/4 {
			t.Errorf("%+v: got %+v for\n%v", size, res, b)
		}
	}
}

func TestGenerateRefusesSizes(t *testing.T) {
	for size, want := range map[Size]string{
		{1, 2, 4}:                     "at least 2 colours",
		{4, 0, 4}:                     "at least 1 empty tube",
		{4, 2, 1}:                     "from 2 to 16",
		{4, 2, 17}:                    "from 2 to 16",
		{63, 2, 4}:                    "limit of 64 tubes",
		{math.MaxInt, math.MaxInt, 4}: "limit of 64 tubes",
	} {
		if _, err := Generate(t.Context(), size, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v", size, err)
		}
	}
}

func TestGradesRise(t *testing.T) {
	longest := 0
	for _, d := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
		easier, seen := longest, map[string]bool{}
		for seed := range uint64(8) {
			p, err := generateGraded(t.Context(), seed, d)
			if err != nil {
				t.Fatal(err)
			}
			res := mustSolve(t, p.(*Board), solver.Options{})
			if !res.Optimal || len(res.Moves) <= easier || seen[p.String()] {
				t.Errorf("%s, seed %d: %d moves, after %d in the grade before", d, seed, len(res.Moves), easier)
			}
			longest, seen[p.String()] = max(longest, len(res.Moves)), true
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, size := range []Size{{12, 2, 4}, {24, 2, 4}, {63, 1, 16}, {62, 2, 16}, {61, 3, 4}, {60, 4, 16}, {58, 6, 16}, {56, 7, 12}} {
		b.Run(fmt.Sprintf("%dx%d+%d", size.Colors, size.Height, size.Empty), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				mustGenerate(b, size, seed)
			}
		})
	}
	b.Run("hard", func(b *testing.B) {
		for seed := uint64(0); b.Loop(); seed++ {
			if _, err := generateGraded(b.Context(), seed, solver.Hard); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func TestGeneratedObstaclesAreThereAndSolvable(t *testing.T) {
	signs := map[Obstacle]string{
		"curtain": "[closed until", "clay": "[fill-only]", "plaster": "[closed until tube", "key": "until key", "tag": "[only",
		"ice": "[fill-only until", "counter": " more]", "covered": " ?", "short": "[size 1]", "sizes": "[size 5]",
		"repeats": "rules: repeats", "drain": "rules: drain", "mixed": "[",
	}
	for seed, name := range Obstacles() {
		for _, d := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
			b, err := GenerateGraded(t.Context(), uint64(seed), d, name)
			again, _ := GenerateGraded(t.Context(), uint64(seed), d, name)
			if err != nil || !strings.Contains(b.String(), signs[name]) || signs[name] == "" || again.String() != b.String() ||
				mustSolve(t, b, solver.Options{}).Status != solver.Solved {
				t.Errorf("%s, %s: %v\n%v", name, d, err, b)
			}
		}
	}
}

func TestGenerateWithSaysWhyNot(t *testing.T) {
	for want, obstacles := range map[string][]Obstacle{
		`"moat" is no obstacle that I can make: choose from curtain, clay`: {"moat"},
		"key does not go with drain":                                       {"key", "drain"},
		"no solvable puzzle":                                               {"curtain", "curtain", "curtain"},
	} {
		if _, err := GenerateWith(t.Context(), Size{3, 1, 3}, 1, obstacles...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", obstacles, err, want)
		}
	}
}

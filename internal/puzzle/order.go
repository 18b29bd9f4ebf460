package puzzle

import (
	"context"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// An Order describes a puzzle to generate.
type Order struct {
	Seed uint64
	// Difficulty, if set, chooses the size.
	Difficulty solver.Difficulty
	// The size of a board of tubes.
	Colors, Empty, Height int
	// Obstacles has words of [Kit.Obstacles], each once for every one wanted.
	Obstacles []string
}

// AnyObstacles is the word, in every kit that has obstacles, that leaves their
// choice to the seed.
const AnyObstacles = "obstacles"

// Obstacle returns the word of [Kit.Obstacles] that a typed one stands for, in
// the singular, the plural or another language.
func (k *Kit) Obstacle(typed string) (word string, ok bool) {
	for _, word := range k.Obstacles {
		if strings.TrimSuffix(strings.ToLower(typed), "s") == strings.TrimSuffix(word, "s") || Echoes(typed, k.ObstacleNames[word]) {
			return word, true
		}
	}
	return "", false
}

// With returns the kind, changed so that it generates levels with obstacles. A
// kit that has none generates as usual.
func (k *Kit) With(obstacles ...string) solver.Kind {
	kind := k.Kind
	if len(obstacles) > 0 && len(k.Obstacles) > 0 {
		kind.Generate = func(ctx context.Context, seed uint64, d solver.Difficulty) (solver.Puzzle, error) {
			p, err := k.Deal(ctx, Order{Seed: seed, Difficulty: d, Obstacles: obstacles})
			if err != nil && ctx.Err() == nil { // the obstacles don't go together
				err = Refuse(say.Cause(err).Sentence())
			}
			return p, err
		}
	}
	return kind
}

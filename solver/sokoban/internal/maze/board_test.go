package maze_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/mazetest"
)

func TestLoadStepAgreesWithLoad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mazetest.Random(rapid.Uint64().Draw(t, "seed"))
		b, got, want, anywhere := m.NewBoard(), m.NewBoard(), m.NewBoard(), &maze.Sides{m.Floor, m.Floor, m.Floor, m.Floor}
		b.Load(m.Start)
		check := func(step maze.Push, pusher maze.Cell) {
			got.LoadStep(b, step, pusher)
			if want.LoadMove(b.Boxes, step.From, step.To(), pusher); !reflect.DeepEqual(got, want) {
				t.Fatalf("after %v: got %v, want %v", step, got, want)
			}
		}
		for _, push := range b.Pushes(nil, anywhere) {
			check(push, push.From)
		}
		for _, pull := range b.Pulls(nil, anywhere) {
			check(pull, pull.To()+pull.Dir.Step())
		}
	})
}

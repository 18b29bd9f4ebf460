// Package kittest helps to test kits, and what is written over them.
package kittest

import (
	"slices"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
)

// Steps compares the texts of the steps, and checks that they hold the moves.
func Steps(t *testing.T, kit *puzzle.Kit, p solver.Puzzle, moves []solver.Move, want ...string) {
	t.Helper()
	var texts []string
	var held []solver.Move
	for _, step := range kit.Steps(p, moves) {
		texts, held = append(texts, step.Text.String()), append(held, step.Moves...)
	}
	if !slices.Equal(texts, want) || !slices.Equal(held, moves) {
		t.Errorf("got %q holding %q, want %q", texts, held, want)
	}
}

// Package draw lays out sheets, frames and animations around any kit's painter.
// Pictures are opaque, and stay legible on a phone.
package draw

import (
	"errors"
	"fmt"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// longestSide is the most pixels that Telegram keeps of a photo.
const longestSide = 2560

// Options adjust a picture. The zero value is a good default.
type Options struct {
	Look puzzle.Look
	// Selected is what a player has picked up in a [Frame].
	Selected string
	// FirstStep is the number of the first step in a [Frame]. Zero means 1.
	FirstStep int
	// Language is that of the headings and captions.
	Language say.Language
	// Proceed, if set, is asked before each sheet or frame is painted, with the
	// pixels that are still to paint in all. Its error ends the drawing.
	Proceed func(pixels int) error
}

// A story is a puzzle and moves that are known to be legal.
type story struct {
	artist
	start, end solver.Puzzle
	steps      []puzzle.Step
}

func newStory(kit *puzzle.Kit, p solver.Puzzle, moves []solver.Move, opts Options) (story, error) {
	if p == nil {
		return story{}, errors.New("there is no puzzle to draw")
	} else if kit.Painter == nil {
		return story{}, fmt.Errorf("puzzles of kind %q cannot be drawn", p.Kind())
	}
	end, err := solver.Replay(p, moves)
	if err != nil {
		return story{}, fmt.Errorf("cannot draw %w", err)
	}
	by := artist{puzzle.Translated(kit.Painter(p, opts.Look), opts.Language), opts.Language, opts.Proceed}
	return story{artist: by, start: p, end: end, steps: kit.Steps(p, moves)}, nil
}

// play yields the steps in order, numbered from 1. It holds no position longer
// than its step, however long the story is.
func (s story) play(yield func(puzzle.MarkedStep) bool) {
	before := s.start
	for i, narrated := range s.steps {
		after, _ := solver.Replay(before, narrated.Moves) // newStory has checked the moves
		if !yield(puzzle.MarkedStep{Step: narrated, Number: i + 1, Before: before, After: after}) {
			return
		}
		before = after
	}
}

// first returns up to n steps from the start.
func (s story) first(n int) []puzzle.MarkedStep {
	steps := make([]puzzle.MarkedStep, 0, min(n, len(s.steps)))
	for st := range s.play {
		if len(steps) == n {
			break
		}
		steps = append(steps, st)
	}
	return steps
}

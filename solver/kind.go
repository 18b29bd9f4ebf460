package solver

import (
	"context"
	"fmt"
)

// A Kind describes one family of puzzles to code that handles them all.
type Kind struct {
	// Name is what the kind's puzzles return from Kind, such as "rushhour".
	Name string
	// Title is the name for people, such as "Rush Hour".
	Title string
	// Aliases are other lower-case words that name the kind.
	Aliases []string
	// Example is a small solvable puzzle.
	Example string
	// Parse reads what a puzzle's String wrote.
	Parse func(text string) (Puzzle, error)
	// Literal says that nearly any word is valid for Parse. Text that it takes
	// then stands as it is, however much it looks like markup or another kind.
	Literal bool
	// Read reads text as people type it and returns every distinct valid
	// reading: at least one, or else an error that leads to the fix.
	Read func(text string) ([]Reading, error)
	// Score rates how much text looks like this kind, valid or not: 0 for not
	// at all, 50 for plausibly, 100 for unmistakably.
	Score func(text string) int
	// Split returns the levels of a collection, and nothing for other text.
	// It is nil for kinds without collections.
	Split func(text string) []Level
	// Generate makes a solvable puzzle, the same for a seed on every machine.
	// It fails only if ctx ends first, and is nil for kinds without one.
	Generate func(ctx context.Context, seed uint64, d Difficulty) (Puzzle, error)
}

// A Reading is one way to understand a text.
type Reading struct {
	Puzzle Puzzle
	// Notes say, in short sentences, what was assumed or repaired.
	Notes []string
	// Remarks are the Notes, in order, in the form that the bot translates.
	Remarks []fmt.Stringer
	// Doubts are reasons to think that the writer meant another puzzle, such as
	// a line that the reading does not explain. Ask before giving a verdict.
	Doubts []error
}

// A Level is one entry of a collection.
type Level struct {
	// Title may be empty.
	Title string
	// Text is the level, ready for its kind's Read.
	Text string
}

// A Difficulty grades a generated puzzle.
type Difficulty string

// The grades, by the length of the shortest solution for the puzzle's kind.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

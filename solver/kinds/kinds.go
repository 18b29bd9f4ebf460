// Package kinds lists the kinds of puzzle and tells them apart in text.
package kinds

import (
	"github.com/unstuck/unstuck/internal/detect"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/edgematch"
	"github.com/unstuck/unstuck/solver/rushhour"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// MaxBytes is the size of the largest text that [Read] and [Levels] take: a
// collection of levels. A single puzzle has a limit of 64 KiB.
const MaxBytes = detect.MaxBytes

// ErrNoPuzzle means that a text looks like no kind of puzzle at all, as small
// talk does. [Read] may wrap it, so test for it with [errors.Is].
var ErrNoPuzzle = detect.ErrNoPuzzle

// All returns every kind of puzzle, colour sort first.
func All() []solver.Kind {
	return []solver.Kind{colorsort.Kind(), rushhour.Kind(), edgematch.Kind(), sokoban.Kind()}
}

// Lookup finds a kind by its name, its title or an alias, in any letter case.
func Lookup(word string) (solver.Kind, bool) { return detect.Kinds(All()).Lookup(word) }

// Parse reads back what the String method of any kind's puzzle wrote. For text
// from people, use [Read].
func Parse(text string) (solver.Puzzle, error) { return detect.Kinds(All()).Parse(text) }

// Read reads one puzzle from the raw bytes of a message or a file: UTF-8 or
// UTF-16, with any line endings, perhaps in a code fence. An empty kind detects
// the kind. It returns one reading, or several if the text is ambiguous, or else
// an error that leads to the fix. Ask the writer if there are several, or if the
// one has [solver.Reading.Doubts].
func Read(text, kind string) ([]solver.Reading, error) { return detect.Kinds(All()).Read(text, kind) }

// Levels returns the levels of a collection, each ready for [Read], and nothing
// for any other text. Like Read, it takes the raw bytes of a message or file.
func Levels(text string) []solver.Level { return detect.Kinds(All()).Levels(text) }
